"""The lab's verdicts: how soon they come, how the expert does beside careful play, a worker's memory, and the rate.

    python -m benchmarks.verdicts [SCENARIO...] [--parts time sides memory rate] [--games N] [--rate-games N]

With no scenario named, it takes every shipped one. Each figure is from a fresh process, with start-up included.
"""

import argparse
import json
from importlib.util import find_spec

from benchmarks.lab import SCENARIO, catan_rate, run
from skirmish.files.library import SHIPPED
from skirmish.files.scenarios.loading import load_scenario
from skirmish.lab.batch import Share

PARTS = ("time", "sides", "memory", "rate")
MEMORY = """
import sys, skirmish
from benchmarks.timing import peak_megabytes
from skirmish.lab.lineup import lab_seating
from skirmish.lab.study import Study
from skirmish.lab.workers import Workers
loaded, games = skirmish.load(sys.argv[1]), int(sys.argv[2])
study = Study(loaded, lab_seating(loaded.scenario), 0, games, heat=True)
study.add_single_changes(min(games, 40))
del study.single_changes[int(sys.argv[3]) :]
with Workers(1) as workers:
    for _ in study.work(workers):
        pass
print(peak_megabytes())
"""
VARIANTS = 6
"""A worker's memory is taken after it has planned so many besides the scenario, as it would in a ranking."""


def balance(name, games, *flags, jobs=2):
    """The document, and the seconds from start to exit."""
    line = ("-m", "skirmish", "balance", name, "--games", games, "--jobs", jobs, "--json", *flags)
    output, seconds = run(*line, one_core=jobs == 1)
    found = json.loads(output)
    assert not found["errors"], f"some games of {name} met a fault: {found['failed'][0]}"
    return found, seconds


def wins(found):
    return Share(next(iter(found["results"].values())), found["games"])


def first_verdict(name, games):
    found, seconds = balance(name, games)
    usual, baseline = balance(name, games, *(f"--bot={side}=careful" for side in found["bots"]))
    told = f"{wins(usual).text:>4}   at least {wins(found).text:>4} ({wins(found).span})   {found['ways'][0]['name']}"
    print(f"{name:<20} {seconds:6.1f} s on two cores   baseline, careful {baseline:5.1f} s   {told}", flush=True)


def sides(name, games):
    """All three are the first side's wins, so the expert should raise the second figure and lower the third."""
    first, second = load_scenario(name).scenario.sides
    shares = [
        wins(balance(name, games, f"--bot={first}={ours}", f"--bot={second}={theirs}")[0])
        for ours, theirs in (("careful", "careful"), ("expert", "careful"), ("careful", "expert"))
    ]
    careful, attacking, defending = shares
    worse = attacking.bounds[1] < careful.bounds[0] or defending.bounds[0] > careful.bounds[1]
    labels = ("baseline, both careful", f"expert {first}", f"expert {second}")
    told = "   ".join(f"{label} {share.text:>4} ({share.span})" for label, share in zip(labels, shares, strict=True))
    print(f"{name:<20} {told}   n={games}{'   THE EXPERT IS WORSE' if worse else ''}", flush=True)


def memory(name, games):
    peak = float(run("-c", MEMORY, name, games, VARIANTS)[0])
    print(f"{name:<20} {peak:6.0f} MB in one worker, with heat maps and {VARIANTS} variants   n={games}", flush=True)


def rate(name, games):
    ours = games / balance(name, games, jobs=1)[1]
    print(f"{name:<20} {ours:6.1f} games/s on one core, planning included   n={games}", flush=True)
    if find_spec("catanatron"):
        theirs = catan_rate(games, 1)
        print(f"{'Baseline: catanatron':<20} {theirs:6.1f} games/s   the lab is {ours / theirs:.2f} times that")
    else:
        print("Baseline: catanatron is not installed. To compare, run: pip install catanatron")


def main():
    parser = argparse.ArgumentParser(description="Benchmark the lab's verdicts.")
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--rate-games", type=int, default=2000)
    given = parser.parse_args()
    names = given.scenarios or sorted(path.stem for path in (SHIPPED / "scenarios").glob("*.toml"))
    for part, measure in (("time", first_verdict), ("sides", sides), ("memory", memory)):
        for name in names if part in given.parts else ():
            measure(name, given.games)
    if "rate" in given.parts:
        rate(given.scenarios[0] if given.scenarios else SCENARIO, given.rate_games)


if __name__ == "__main__":
    main()
