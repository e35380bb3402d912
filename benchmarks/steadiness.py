"""How far the verdict moves under changes that can only help, and under nudges of 0.3″, beside careful play's result.

    python -m benchmarks.steadiness [SCENARIO...] [--helpful N] [--nudges N] [--games N] [--jobs N]

A variant is planned as in a ranking, with the smaller search and the scenario's own ways carried. N is for each
scenario. The usual ones give 47 helpful changes across the systems, and 20 nudges of those that are played in inches.
"""

import argparse
from itertools import chain, cycle, islice, zip_longest

from skirmish.files.scenarios.loading import load_scenario
from skirmish.geometry.plane import ahead
from skirmish.lab.lineup import lab_seating
from skirmish.lab.probes import NUDGE
from skirmish.lab.study import Study
from skirmish.lab.workers import Workers

SCENARIOS = (
    "villa-volkov", "room-service", "countdown", "luckys-loans", "night-freight", "northlight", "the-ledger",
    "harbour-run",
)  # fmt: skip
MOST_HARM, MOST_MOVEMENT = 0.08, 0.10


def helpful(scenario):
    """By turns, something taken out of the first side's way, and one of its own figures made better."""
    tuning = scenario.stages[0].tuning
    cleared = [(label, [change]) for label, change, helps in tuning.changes() if helps]
    bettered = [
        (f"{name} {slider.label} up", [f"{slider.key}={slider.value + slider.span.step:g}"])
        for name, sliders in tuning.own_sliders().items()
        for slider in sliders
        if slider.value < slider.span.most
    ]
    side = next(iter(scenario.sides))
    easier = [(f"Easier by {level}", tuning.handicap(side, -level)) for level in (1, 2, 3)]
    return filter(None, chain.from_iterable(zip_longest(cleared, bettered, easier)))


def nudges(scenario):
    """One defender at a time, each in another direction."""
    stage = scenario.stages[0]
    for who, bearing in zip(() if stage.system.squared else stage.tuning.movable(), cycle((90, 180, 270, 0))):
        figure = stage.start.pieces[who]
        yield f"{figure.name} nudged", stage.tuning.moved(who, ahead(figure.at, bearing, NUDGE))


def shifts(loaded, bots, changes, given):
    """The scenario's own batch, and the shift of each change; None where it is refused."""
    study = Study(loaded, lab_seating(loaded.scenario, bots), 0, given.games)
    batches = [study.lineup.variant(label, given.games, sets) for label, sets in changes]
    with Workers(given.jobs) as workers:
        for _ in workers.play([study.base, *batches]):
            pass
    return study.base, [None if batch.refusal else batch.shift_from(study.base) for batch in batches]


def main():
    parser = argparse.ArgumentParser(description="Benchmark how steady the lab's verdict is.")
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS)
    parser.add_argument("--helpful", type=int, default=6)
    parser.add_argument("--nudges", type=int, default=4)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    helped, nudged = [], []
    for name in given.scenarios:
        loaded = load_scenario(name)
        kinds = [(helped, change) for change in islice(helpful(loaded.scenario), given.helpful)]
        kinds += [(nudged, change) for change in islice(nudges(loaded.scenario), given.nudges)]
        changes, careful = [change for _, change in kinds], [f"{side}=careful" for side in loaded.scenario.sides]
        (base, ours), (usual, theirs) = (shifts(loaded, bots, changes, given) for bots in ([], careful))
        print(f"{name}: at least {base.share().text}; baseline, careful {usual.share().text}   n={given.games}")
        for (kind, (label, _)), shift, baseline in zip(kinds, ours, theirs, strict=True):
            if shift and baseline:
                kind.append((shift.value, baseline.value))
                print(f"  {label:<44} {shift.text:>4} ({shift.span})   careful {baseline.text:>4}", flush=True)
            else:
                print(f"  {label:<44} refused", flush=True)
    for place, who in enumerate(("The verdict", "Baseline, careful")):
        harms, moves = [-pair[place] for pair in helped], [abs(pair[place]) for pair in nudged]
        print(
            f"{who}: {sum(harm > MOST_HARM for harm in harms)} of {len(harms)} helpful changes lower it by over "
            f"{100 * MOST_HARM:.0f} points (at worst {100 * max([0, *harms]):.0f}), and "
            f"{sum(move > MOST_MOVEMENT for move in moves)} of {len(moves)} nudges move it by over "
            f"{100 * MOST_MOVEMENT:.0f} (at worst {100 * max([0, *moves]):.0f})"
        )


if __name__ == "__main__":
    main()
