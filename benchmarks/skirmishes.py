"""A quick skirmish, as the window sets it up: laying it out, and the lab's estimate with any change that it offers.

python -m benchmarks.skirmishes [SYSTEM...] [--jobs N]

The forces are uneven on purpose, so that changes are tried too.
"""

import argparse
from time import perf_counter, sleep

from benchmarks.timing import apart, peak_megabytes
from skirmish.generator.missions import SYSTEMS
from skirmish.generator.skirmishes.drafting import Skirmish, draft_skirmish, loaded_from
from skirmish.generator.skirmishes.forces import usual_forces
from skirmish.generator.skirmishes.weighing import SECONDS, Weighing
from skirmish.lab.workers import Workers

FRAME = 1 / 60


def measure(system, jobs):
    skirmish = Skirmish(system, (usual_forces(system, 100)[0], usual_forces(system, 70)[1]), seed=1, fog=True)
    start = perf_counter()
    weighing = Weighing(skirmish, loaded_from(draft_skirmish(skirmish)).scenario, seconds=SECONDS)
    laid_out, start, weighed = perf_counter() - start, perf_counter(), 0.0
    with Workers(jobs, background=True, urgent=True) as workers:
        for progress in weighing.work(workers):
            weighed = weighed if weighing.weighed else perf_counter() - start
            sleep(0 if progress else FRAME)
        whole, start = perf_counter() - start, perf_counter()
    print(
        f"{system:<13} laid out in {laid_out:.1f} s; {weighing.odds.share:.0%} of {weighing.odds.games} games in"
        f" {weighed:.1f} s; done in {whole:.1f} s; workers stopped in {1000 * (perf_counter() - start):.0f} ms;"
        f" {peak_megabytes():.0f} MB here. {weighing.remedy_words}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description="Benchmark a quick skirmish's estimate.")
    parser.add_argument("systems", nargs="*", default=SYSTEMS)
    parser.add_argument("--jobs", type=int, default=2)
    given = parser.parse_args()
    for system in given.systems:
        measure(system, given.jobs)


if __name__ == "__main__":
    with apart():
        main()
