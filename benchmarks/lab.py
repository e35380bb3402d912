"""The lab's games a second beside catanatron's, two workers against one, and a worker's memory.

    python -m benchmarks.lab [GAMES]

catanatron is only a yardstick, and no dependency: `pip install catanatron` to have its lines. Its two processes share
the same games and never talk, so they show what this machine's second core is worth.
"""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from statistics import median
from time import perf_counter

SCENARIO = "villa-volkov"
BOTS = ("--bot", "agents=careful", "--bot", "antagonists=careful")
PAIRS = 5
"""The two are run by turns, so that a slow spell of the machine falls on both."""

CATAN = """
import sys
from catanatron import Color, Game, RandomPlayer
for seed in range(*map(int, sys.argv[1:])):
    Game([RandomPlayer(colour) for colour in Color], seed=seed + 1).play()
"""
MEMORY = """
import sys, skirmish
from benchmarks.timing import peak_megabytes
from skirmish.lab.study import Study
from skirmish.lab.workers import Workers
from skirmish.play.seats import seating
loaded = skirmish.load(sys.argv[1])
study = Study(loaded, seating(loaded.scenario, others="careful"), 0, int(sys.argv[2]), heat=True)
with Workers(2) as workers:
    for _ in study.work(workers):
        pass
    print(max(workers._local.submit(peak_megabytes).result() for _ in range(8)))
"""


def run(*words, one_core=False):
    """What a fresh Python process printed, and its seconds from start to exit."""

    def pin():
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    start = perf_counter()
    done = subprocess.run(
        [sys.executable, *map(str, words)],
        check=True,
        stdout=subprocess.PIPE,
        preexec_fn=pin if one_core and sys.platform == "linux" else None,
    )
    return done.stdout, perf_counter() - start


def lab_rate(games, jobs):
    line = ("-m", "skirmish", "balance", SCENARIO, "--games", games, "--jobs", jobs, *BOTS, "--json")
    output, seconds = run(*line, one_core=jobs == 1)
    assert sum(json.loads(output)["results"].values()) == games, "some games met a fault"
    return games / seconds


def catan_rate(games, processes):
    def share(number):
        run("-c", CATAN, number, games, processes, one_core=processes == 1)

    start = perf_counter()
    if processes == 1:
        share(0)
    else:
        with ThreadPoolExecutor(processes) as threads:
            list(threads.map(share, range(processes)))
    return games / (perf_counter() - start)


def one_core_rates(games):
    """The medians of the lab's games a second and of catanatron's, which is None if it is not installed."""
    if not find_spec("catanatron"):
        print("Baseline: catanatron is not installed. To compare, run: pip install catanatron")
        return lab_rate(games, 1), None
    pairs = []
    for number in range(1, PAIRS + 1):
        ours, theirs = lab_rate(games, 1), catan_rate(games, 1)
        pairs.append((ours, theirs))
        print(f"{f'Pair {number}':<58} {ours:8.2f} games/s   {ours / theirs:.2f} times {theirs:.2f}", flush=True)
    ratio = median(ours / theirs for ours, theirs in pairs)
    print(f"{f'The lab against catanatron, median of {PAIRS} pairs':<58} {ratio:8.2f} times")
    return median(ours for ours, _ in pairs), median(theirs for _, theirs in pairs)


def main():
    parser = argparse.ArgumentParser(description="Benchmark the balance lab.")
    parser.add_argument("games", nargs="?", type=int, default=1000)
    parser.add_argument("--no-memory", action="store_true", help="skip the runs of N and 10N games")
    given = parser.parse_args()
    games = given.games
    one, rate = one_core_rates(games)
    print(f"{f'{SCENARIO}, careful against careful, one core':<58} {one:8.2f} games/s   n={games}", flush=True)
    if rate:
        print(f"{'Baseline: catanatron, four random players, one core':<58} {rate:8.2f} games/s   n={games}")
    two = lab_rate(games, 2)
    print(f"{'Two workers':<58} {two:8.2f} games/s   {two / one:.2f} times one", flush=True)
    if rate:
        both = catan_rate(games, 2)
        print(f"{'Control: catanatron in two processes':<58} {both:8.2f} games/s   {both / rate:.2f} times one")
    for count in () if given.no_memory else (games, 10 * games):
        peak = float(run("-c", MEMORY, SCENARIO, count)[0])
        print(f"{'Peak memory of one of two workers, with heat maps':<58} {peak:8.0f} MB        n={count}", flush=True)


if __name__ == "__main__":
    main()
