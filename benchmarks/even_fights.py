"""How fair quick skirmishes are: the first side's share of the games, with a draw counting as half.

    python -m benchmarks.even_fights [mirror|points|raid|escort] [SYSTEM...] [--games N] [--bot NAME] [--seed N]

mirror: the same force at each end of a symmetric map, holding the ground and to the last, with and without fog.
points: each ready-made force against the next, from both ends of that map. The share is the first-named force's.
raid, escort: that fight, with the same force on both sides, on three shipped maps.
"""

import argparse
from collections import Counter
from itertools import product
from time import process_time

from benchmarks.timing import apart
from skirmish.engine.world import DRAW
from skirmish.files.library import SHIPPED
from skirmish.generator.missions import SYSTEMS
from skirmish.generator.missions.sites import site_of
from skirmish.generator.skirmishes.drafting import Skirmish, draft_skirmish, drafted_on, loaded_from
from skirmish.generator.skirmishes.forces import USUAL_POINTS, points_of, ready_forces
from skirmish.generator.skirmishes.grounds import Grounds
from skirmish.generator.skirmishes.weighing import Odds
from skirmish.play.match import Match
from skirmish.play.seats import seating

WIDTH, HEIGHT = 41, 23
EVEN_FIGHTS = list(product(("hold-the-ground", "last-side-standing"), (False, True)))
UNEVEN_FIGHTS = ("raid", "escort")
MAPS = ("villa", "bank", "harbour")


def symmetric():
    """A yard between two sheds. It is the same when it is turned half round."""
    walls = [[[9, 7], [9, 16]], [[12, 0], [12, 3]], [[12, 5], [12, 7], [17, 7]], [[14, 15], [14, 20]]]
    doors, cover = [[[12, 3], [12, 5]]], [[16, 10, 1, 3], [19, 4, 3, 1], [11, 18, 2, 1]]

    def both(lines):
        return [*lines, *([[WIDTH - x, HEIGHT - y] for x, y in line] for line in lines)]

    cover += [[WIDTH - x - wide, HEIGHT - y - deep, wide, deep] for x, y, wide, deep in cover]
    place = {
        "name": "Two sheds",
        "size": [WIDTH, HEIGHT],
        "walls": [{"points": line} for line in both(walls)],
        "doors": [{"points": line} for line in both(doors)],
        "cover": [{"rect": rect} for rect in cover],
    }
    grounds = Grounds(site_of(place))
    ends = (grounds.site.board.squares.index((x, HEIGHT / 2)) for x in (3.5, WIDTH - 3.5))
    middle = grounds.site.board.squares.index((WIDTH / 2, HEIGHT / 2))
    return grounds, grounds.field_between(*ends), grounds.patch(middle, 2, grounds.spots)


def results(drafts, given):
    """Of the games shared among some scenarios, each with the side whose wins are counted."""
    tally, known = Counter(), ()
    for number, (data, side) in enumerate(drafts):
        known = (loaded := loaded_from(data, *known),)
        for seed in range(given.seed + number, given.seed + given.games, len(drafts)):
            match = Match(loaded, seating(loaded.scenario, others=given.bot), seed)
            match.play()
            result = match.game.world.result
            tally[result if result == DRAW else result == list(loaded.scenario.sides)[side]] += 1
    return Odds(tally[True], tally[DRAW], tally.total())


def trials(kind, system, ground):
    ready = ready_forces(system, USUAL_POINTS)
    if kind == "mirror":
        skirmishes = (Skirmish(system, (force, force), fight, fog=fog) for fight, fog in EVEN_FIGHTS for force in ready)
        yield "mirrored", [(drafted_on(*ground, each), 0) for each in skirmishes]
    for pair in zip(ready, (*ready[1:], ready[0]), strict=True) if kind == "points" else ():
        both_ends = product(EVEN_FIGHTS, enumerate((pair, pair[::-1])))
        drafts = [
            (drafted_on(*ground, Skirmish(system, forces, fight, fog=fog)), side)
            for (fight, fog), (side, forces) in both_ends
        ]
        yield " v ".join(f"{force.name} {points_of(system, force.troops)}" for force in pair), drafts
    for fight in (kind,) if kind in UNEVEN_FIGHTS else ():
        plans = (SHIPPED / "maps" / f"{name}.toml" for name in MAPS)
        yield fight, [(draft_skirmish(Skirmish(system, (ready[0], ready[0]), fight, plan)), 0) for plan in plans]


def main():
    parser = argparse.ArgumentParser(description="Measure how fair quick skirmishes are.")
    parser.add_argument("kind", nargs="?", default="mirror", choices=("mirror", "points", *UNEVEN_FIGHTS))
    parser.add_argument("systems", nargs="*", default=SYSTEMS)
    parser.add_argument("--games", type=int, default=240)
    parser.add_argument("--bot", default="expert")
    parser.add_argument("--seed", type=int, default=0)
    given, ground = parser.parse_args(), symmetric()
    for system in given.systems:
        for name, drafts in trials(given.kind, system, ground):
            start, odds = process_time(), results(drafts, given)
            low, high = odds.bounds
            print(
                f"{system:<13} {name:<42} {odds.share:4.0%} ({low:.0%} to {high:.0%})   wins={odds.wins}"
                f" draws={odds.draws} n={odds.games}   {process_time() - start:.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    with apart():
        main()
