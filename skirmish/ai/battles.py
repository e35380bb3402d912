"""A careful bot's footwork in a battle, which is the same for both sides: where to deploy, and where to stand."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from skirmish.ai.goals import Errand, Goals
from skirmish.ai.ground import Ground, Ways, ground_of
from skirmish.ai.positioning import best_few, nearest_few, within_reach
from skirmish.engine.questions import Order
from skirmish.geometry.segments import Floats, Indices
from skirmish.rules.mission.battles import camp_of, middle_of
from skirmish.rules.mission.deploying import DEPLOY
from skirmish.rules.mission.state import F, Figure, MissionTable, TableOf, foes, friends, space_of

LOCK = 1_000.0  # Nobody stops to pick one in a battle, so any way round is better.
TRIES = 4  # The rules may refuse the best spot.
CAUTION = 0.35  # What a hit taken weighs against a hit given. With more, nobody advances.
ARRIVAL = 0.6  # Standing where he is needed is worth most of a sure hit.
STEADY = 0.08  # What standing still is worth, since most books help whoever shoots without moving.
WHIM = 0.05  # Or every game would be the same until its first die.
HUDDLE = 2.0  # Friends who deploy nearer than this are one target for a grenade.
IN_THE_OPEN = 3.0  # The inches of ground that he gives up to deploy out of sight of the enemy's zone.

Threat = Callable[[F, Floats], Floats]
"""About what share of a sure hit a figure's attack is worth, at each of some distances."""


def _apart(ground: Ground, spots: Indices, figure: Figure) -> Floats:
    apart: Floats = np.hypot(*(ground.places[spots] - figure.at).T)
    return apart


def deploying(table: MissionTable, figure: Figure, key: int) -> Iterator[Order]:
    """Well forward, out of sight and spread out. One who is to be escorted keeps to the back."""
    ground, goals = ground_of(table), Goals[Any, Any](table, figure)
    spots = np.array([spot for spot in ground.inside(camp_of(table, figure.side)) if ground.stops[spot]], np.intp)
    errand = goals.errand()
    if not len(spots) or not errand.spots:
        return
    away = np.minimum(ground.towards(errand.spots, 0, LOCK).costs[spots], LOCK)
    worth = (away if errand.vital else -away) + HUDDLE * np.random.default_rng(key).random(len(spots))
    if theirs := camp_of(table, table.setting.opponent(figure.side)):
        lookout = ground.point(ground.beside(middle_of(table, theirs))[0])
        worth -= IN_THE_OPEN * ground.seen(lookout, table.ledger.doors.shut)[spots]
    for friend in friends(table, figure):
        worth -= 2 * np.maximum(0, HUDDLE - _apart(ground, spots, friend))
    yield from (Order(DEPLOY, points=(ground.point(spots[n]),)) for n in best_few(worth, TRIES))


def advancing(table: TableOf[F], figure: F, errand: Errand, far: float, threat: Threat[F], key: int) -> Iterator[Order]:
    """Moves of up to `far` that gain ground, get him a shot, and spoil the enemy's. None if he should stay."""
    ground, barred, shut = ground_of(table), table.setting.barred_doors(table, figure), table.ledger.doors.shut
    here, free = ground.spot(figure.at), within_reach(table, ground, figure, far, barred)
    free[here] = True
    spots, ways = np.flatnonzero(free), ground.towards(errand.spots or (here,), barred, LOCK)
    away = np.minimum(ways.costs[spots], 2 * LOCK)
    worth = -errand.urge * np.maximum(0, away - errand.near) + WHIM * np.random.default_rng(key).random(len(spots))
    worth += STEADY * (spots == here) + (0 if errand.near else ARRIVAL * (away == 0))
    shot, caution = np.zeros(len(spots)), CAUTION * (4 if errand.vital else 1)
    for foe in nearest_few(foes(table, figure), figure.at):
        if (seen := ground.seen(foe.at, shut)[spots]).any():
            apart = _apart(ground, spots, foe)
            shot = np.maximum(shot, seen * threat(figure, apart))
            worth -= caution * seen * threat(foe, apart) * (1 - ground.sheltered(foe.at, shut)[spots] / 2)
    worth += shot
    better = [spots[n] for n in best_few(worth, TRIES, above=worth[spots == here][0])]
    if better or ways.costs[here] > errand.near:
        yield from _opening(table, figure, ways)
    yield from (Order("move", points=(ground.point(spot),)) for spot in better)
    # Those were refused, so someone is in the way. He goes as far as he can.
    onward = [spot for spot in ways.spots(figure.at)[1:] if free[spot]] if better else []
    yield from (Order("move", points=(ground.point(spot),)) for spot in onward[::-1])


def _opening(table: MissionTable, figure: Figure, ways: Ways) -> Iterator[Order]:
    """Two who hold a door against each other would wait for ever, unless one opens it."""
    shut = table.ledger.doors.shut
    at_hand = sum(1 << door for door in space_of(table).doors_at_hand(figure.at)) & shut
    yield from (Order("open", (ways.ground.board.plan.doors[door].id,)) for _, door in ways.doors(figure.at, at_hand))
