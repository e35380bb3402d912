"""Generating missions: the time for a draft, the time and memory for a measured one, and whether its claim holds.

    python -m benchmarks.generating [SYSTEM...] [--parts unmeasured measured] [--missions N] [--first N]
                                    [--games N] [--log FILE] [--keep FOLDER]

Measured missions take the systems and difficulties in turn, with seeds from `--first`. Each is then remeasured by
`balance`, which plans afresh from the written file and plays other seeds. A mission's line is printed, and added to
the log, as soon as it is known. Each figure is from a fresh process, with start-up included.
"""

import argparse
import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from time import perf_counter
from typing import NamedTuple

import psutil

from benchmarks.timing import apart
from skirmish.generator.difficulties import BANDS
from skirmish.generator.missions import SYSTEMS

PARTS = ("unmeasured", "measured")
DRAFTS = 3
"""Of each system."""
TOLERANCE = 0.10
LOOKING_SECONDS = 0.25


class Run(NamedTuple):
    """`document` is None if the command failed. The processor time and memory are those of all its processes."""

    document: dict | None
    errors: str
    seconds: float
    processor: float
    megabytes: float


def run(*words):
    line = [sys.executable, "-m", "skirmish", *map(str, words), "--json"]
    with TemporaryFile("w+", encoding="utf-8") as output, TemporaryFile("w+", encoding="utf-8") as errors:
        start, peak, times = perf_counter(), 0, {}
        with psutil.Popen(line, stdout=output, stderr=errors) as process:
            while True:
                with suppress(psutil.Error):
                    family = (process, *process.children(recursive=True))
                    times |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
                    peak = max(peak, sum(each.memory_info().rss for each in family))
                with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                    failed = process.wait(LOOKING_SECONDS)
                    break
        seconds = perf_counter() - start
        output.seek(0)
        errors.seek(0)
        return Run(
            None if failed else json.load(output), errors.read().strip(), seconds, sum(times.values()), peak / 1e6
        )


def unmeasured(systems, folder, tell):
    for system in systems:
        runs = [
            run("generate", system, "--seed", n, "--unmeasured", "-o", folder / "draft.toml") for n in range(DRAFTS)
        ]
        assert all(each.document for each in runs), [each.errors for each in runs]
        times = [each.seconds for each in runs]
        tell(f"{system:<13} unmeasured   median {median(times):5.2f} s   worst {max(times):5.2f} s   n={len(times)}")


def measured(systems, seeds, games, folder, tell):
    runs, gaps = [], []
    try:
        for seed in seeds:
            system, difficulty = systems[seed % len(systems)], list(BANDS)[seed % len(BANDS)]
            path = folder / f"{system}-{difficulty}-{seed}.toml"
            runs.append(made := run("generate", system, "--seed", seed, "--difficulty", difficulty, "-o", path))
            line = (
                f"{system:<13} {difficulty} seed {seed:<3} {made.seconds:5.0f} s   {made.processor:4.0f} s of processor"
                f"   {made.megabytes:5.0f} MB   "
            )
            if made.document is None:
                tell(line + made.errors)
                continue
            claim = made.document
            line += f"claimed {claim['expert']:4.0%} of {claim['games']}, careful {claim['careful']:4.0%}"
            if games:
                again = run("balance", path, "--games", games, "--seed", 1_000 + seed, "--jobs", 2).document
                share = next(iter(again["results"].values())) / again["games"]
                gaps.append(abs(share - claim["expert"]))
                line += f"   remeasured {share:4.0%} of {games}   {100 * (share - claim['expert']):+3.0f} points"
                line += f"{'   OUTSIDE' * (gaps[-1] > TOLERANCE)}{'   A CHEAP TRICK' * bool(again['tricks'])}"
            dials = f"at risk {claim['risk']} and pressure {claim['pressure']:g}"
            tried = (f"{each['pressure']:g}: {each['wins']}/{each['games']} {each['flaw']}" for each in claim["tried"])
            tell(f"{line}   {dials}{''.join(f', not {each.strip()}' for each in tried)}")
    finally:
        if runs:
            times, made = [each.seconds for each in runs], sum(each.document is not None for each in runs)
            tell(
                f"{made} of {len(runs)} made   median {median(times):.0f} s   worst {max(times):.0f} s   "
                f"peak {max(each.megabytes for each in runs):.0f} MB in all processes"
            )
        if gaps:
            within = sum(gap <= TOLERANCE for gap in gaps)
            usual, worst = 100 * median(gaps), 100 * max(gaps)
            tell(f"{within} of {len(gaps)} within 10 points   median {usual:.1f}   worst {worst:.1f}")


def main():
    parser = argparse.ArgumentParser(description="Benchmark the generator.")
    parser.add_argument("systems", nargs="*", metavar="SYSTEM")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--missions", type=int, default=30)
    parser.add_argument("--first", type=int, default=0, help="The first seed, to go on from a run that was cut short.")
    parser.add_argument("--games", type=int, default=400, help="Of each remeasurement. With 0 there is none.")
    parser.add_argument("--log", type=Path, help="Add each line to this file.")
    parser.add_argument("--keep", type=Path, help="Leave the missions in this folder.")
    given = parser.parse_args()

    def tell(line):
        print(line, flush=True)
        if given.log:
            with given.log.open("a", encoding="utf-8") as log:
                print(line, file=log)

    systems = given.systems or SYSTEMS
    with apart(), TemporaryDirectory() as scratch:
        if "unmeasured" in given.parts:
            unmeasured(systems, Path(scratch), tell)
        if "measured" in given.parts:
            (folder := given.keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
            measured(systems, range(given.first, given.first + given.missions), given.games, folder, tell)


if __name__ == "__main__":
    main()
