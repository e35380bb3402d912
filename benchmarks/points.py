"""Fit the points of the quick skirmishes' troops to games that bots play.

    python -m benchmarks.points [SYSTEM...] [--games N] [--bot NAME] [--write]

Two forces are drawn that are about equal by the points so far, and play a game from each end. The model is that a
force's odds of winning are (its points / the other's) to the power `slope`. It is fitted again every few games, and the
points are scaled so that the average troop costs 20. `--write` puts them in the generator's points.toml.
"""

import argparse
import tomllib
from itertools import product
from random import Random
from time import process_time

import numpy as np
from scipy.optimize import minimize

from benchmarks.timing import apart
from skirmish.files.library import SHIPPED
from skirmish.generator.missions import SYSTEMS
from skirmish.generator.skirmishes.books import POINTS, book_of
from skirmish.generator.skirmishes.drafting import Skirmish, draft_skirmish, loaded_from
from skirmish.generator.skirmishes.forces import MOST_FIGURES, USUAL_POINTS, Force
from skirmish.play.match import Match
from skirmish.play.seats import seating

TRIALS = list(product(("villa", "freight-yard", "museum"), (("hold-the-ground", True), ("last-side-standing", False))))
"""Each map, with a kind of fight and whether there is fog."""
USUAL = 20
SPREAD = 0.2
"""How far a force's points may be from the usual, either way. Without some difference no slope could be fitted."""
DOUBT = 0.8
"""The standard deviation of the log of a troop's points, before any game."""
REFIT = 20
HEAD = "# Written by `python -m benchmarks.points --write`, which says how they are fitted. No book gives any.\n"


def drawn(chance, points):
    """A count of each troop. Few kinds are mixed, which tells most about each."""
    kinds, counts = chance.sample(range(len(points)), chance.choice((1, 2, 2, 3))), np.zeros(len(points), int)
    wanted = USUAL_POINTS * chance.uniform(1 - SPREAD, 1 + SPREAD)
    while counts.sum() < MOST_FIGURES:
        kind = chance.choice(kinds)
        if counts.any() and counts @ points + points[kind] / 2 > wanted:
            break
        counts[kind] += 1
    return counts


def fitted(games):
    """The points, the slope, and the standard error of each troop's points, as a share of them."""
    first, second, won = (np.array(column, float) for column in zip(*games, strict=True))

    def misfit(guess):
        points = np.exp(guess[1:])
        lean = guess[0] * np.log(first @ points / (second @ points))
        return (
            (np.logaddexp(0, lean) - won * lean).sum()
            + (guess[1:] ** 2).sum() / (2 * DOUBT**2)
            + (guess[0] - 5) ** 2 / 18
        )

    best = minimize(misfit, np.array([5.0, *np.zeros(first.shape[1])]))
    points, centring = np.exp(best.x[1:]), np.eye(first.shape[1]) - 1 / first.shape[1]
    errors = np.sqrt(np.diag(centring @ best.hess_inv[1:, 1:] @ centring))
    return USUAL * points / points.mean(), best.x[0], errors


def fit(system, count, bot):
    kinds, chance, games, start = list(book_of(system).troops), Random(system), [], process_time()
    points = np.full(len(kinds), float(USUAL))
    for number, (plan, (fight, fog)) in enumerate(TRIALS, 1):
        known = ()
        while len(games) < count * number / len(TRIALS):
            pair = (drawn(chance, points), drawn(chance, points))
            for counts in (pair, pair[::-1]):
                forces = tuple(Force("Drawn", tuple(np.repeat(kinds, each).tolist())) for each in counts)
                skirmish = Skirmish(system, forces, fight, SHIPPED / "maps" / f"{plan}.toml", fog=fog)
                known = (loaded := loaded_from(draft_skirmish(skirmish), *known),)
                match = Match(loaded, seating(loaded.scenario, others=bot), len(games))
                match.play()
                scores = dict(zip(loaded.scenario.sides, (1, 0), strict=True))
                games.append((*counts, scores.get(match.game.world.result, 0.5)))
            if len(games) % REFIT == 0:
                points = fitted(games)[0]
    points, slope, errors = fitted(games)
    costs = ", ".join(f"{k} {p:.0f} ±{e:.0%}" for k, p, e in zip(kinds, points, errors, strict=True))
    print(f"{system:<13} {costs}; slope {slope:.1f}; n={len(games)}; {process_time() - start:.0f} s", flush=True)
    return {"games": len(games), "slope": round(slope, 1), "points": dict(zip(kinds, map(round, points), strict=True))}


def write(system, row):
    lines = [HEAD]
    for name, each in (tomllib.loads(POINTS.read_text("utf-8")) | {system: row}).items():
        points = ", ".join(f"{kind} = {cost}" for kind, cost in each["points"].items())
        lines.append(f"[{name}]\ngames = {each['games']}\nslope = {each['slope']}\npoints = {{ {points} }}\n")
    POINTS.write_text("\n".join(lines), "utf-8")


def main():
    parser = argparse.ArgumentParser(description="Fit the points of the quick skirmishes' troops.")
    parser.add_argument("systems", nargs="*", default=SYSTEMS)
    parser.add_argument("--games", type=int, default=360)
    parser.add_argument("--bot", default="careful")
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()
    for system in given.systems:
        row = fit(system, given.games, given.bot)
        if given.write:
            write(system, row)


if __name__ == "__main__":
    with apart():
        main()
