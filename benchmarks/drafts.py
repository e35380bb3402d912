"""Drafting missions: whether every one passes `check`, has two ways in, and can be played by careful bots.

    python -m benchmarks.drafts [SYSTEM...] [--seeds N] [--first N] [--games N] [--pressure P] [--map MAP]

With no `--pressure`, the seeds take five from the least to the most in turn.
"""

import argparse
from collections import Counter
from statistics import median
from time import process_time

from skirmish.api import play
from skirmish.generator.missions import SYSTEMS, draft_mission

PRESSURES = (0.5, 1.0, 0.25, 0.75, 0.0)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("systems", nargs="*", default=SYSTEMS)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--games", type=int, default=0)
    parser.add_argument("--pressure", type=float)
    parser.add_argument("--map")
    given = parser.parse_args()
    counts, seconds = {system: Counter() for system in given.systems}, []
    for seed in range(given.first, given.first + given.seeds):
        pressure = PRESSURES[seed % len(PRESSURES)] if given.pressure is None else given.pressure
        for system, count in counts.items():
            began = process_time()
            mission = draft_mission(system, seed, pressure=pressure, map=given.map)
            if system == given.systems[0]:  # The others have its place ready made.
                seconds.append(process_time() - began)
            loaded = mission.load()
            for warning in (warnings := loaded.warnings()):
                print(f"{system} {seed}: {warning}", flush=True)
            count.update(drafts=1, warned=bool(warnings), one_way=mission.story.ways < 2)
            count.update(play(loaded, seed=game).facts["grade"] for game in range(given.games))
    for system, count in counts.items():
        print(f"{system}: {', '.join(f'{name} {int(number)}' for name, number in count.items())}")
    print(
        f"A draft with its place: {median(seconds):.2f} s of processor time at the median, {max(seconds):.2f} s at most"
    )


if __name__ == "__main__":
    main()
