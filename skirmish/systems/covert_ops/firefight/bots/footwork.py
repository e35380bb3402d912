"""Choosing a square: near the errand, with a shot, and out of harm's way."""

from collections.abc import Iterator

import numpy as np

from skirmish.engine.questions import Order
from skirmish.engine.values import Point
from skirmish.geometry.segments import Floats
from skirmish.rules.mission.squares import doors_at_hand
from skirmish.rules.mission.state import foes
from skirmish.systems.covert_ops.checks import EXTRA_ACTION
from skirmish.systems.covert_ops.firefight.bots.errands import Errand
from skirmish.systems.covert_ops.firefight.bots.ground import ground_of
from skirmish.systems.covert_ops.firefight.movement import furthest
from skirmish.systems.covert_ops.firefight.ranges import HINDERED, REACHES
from skirmish.systems.covert_ops.firefight.state import Fight
from skirmish.systems.covert_ops.kit import BANDS, GUNS
from skirmish.systems.covert_ops.people import Person

CAUTION, ARRIVAL, RESTLESSNESS, LOCKED_OUT, TRIES = 0.35, 0.5, 0.002, 1_000, 4


def _reach(person: Person) -> float:
    return max((REACHES[BANDS.index(GUNS[gun].reach)] for gun, left in person.guns if left), default=0)


def _distances(table: Fight, person: Person, errand: Errand) -> Floats:
    """The walk from each square to the errand. If locks bar every way, it leads up to one of them."""
    squares = table.setting.board.squares
    walks = squares.spread(errand.at, table.ledger.doors.locked)[0]
    if not np.isfinite(walks[squares.index(person.at)]):
        walks = squares.spread(errand.at, table.ledger.jammed)[0]
    return walks


def opening(table: Fight, person: Person, errand: Errand) -> Iterator[Order]:
    """Two who block each other at a shut door would wait for ever, unless one opens it. Fog may hide the other."""
    board, doors = table.setting.board, table.ledger.doors
    for door in (door for door in doors_at_hand(table, person.at) if doors.shut >> door & 1):
        way = board.squares.way(errand.at, person.at, doors.locked) if table.setting.fog else None
        ahead = way and way.path[1:] and board.squares.doors_between(*way.path[-2:]) >> door & 1
        if ahead or any(door in doors_at_hand(table, foe.at) for foe in foes(table, person)):
            yield Order("open", (board.plan.doors[door].id,))


def better_squares(table: Fight, person: Person, errand: Errand) -> Iterator[Point]:
    """The best few that beat standing still."""
    setting, doors = table.setting, table.ledger.doors
    squares, ground, here = setting.board.squares, ground_of(setting.board), setting.board.squares.index(person.at)
    costs = squares.spread(person.at, doors.locked)[0]
    free = (costs <= furthest(person)) & squares.standable
    free[[squares.index(p.at) for p in table.pieces.values() if p.standing and p.id != person.id]] = False
    near = np.flatnonzero(free)
    costs, away = costs[near], np.minimum(_distances(table, person, errand)[near], LOCKED_OUT)
    worth = -errand.urge * np.maximum(0, away - errand.near) - RESTLESSNESS * costs
    if errand.order:
        worth += ARRIVAL * np.array(
            [
                far <= 2.5 and squares.touching(squares.points[n], errand.at, doors.shut)
                for n, far in zip(near.tolist(), away.tolist(), strict=True)
            ]
        )
    if errand.zone:
        worth[away < 4] += [9 * (errand.zone in setting.board.zones_at(squares.points[n])) for n in near[away < 4]]
    skill = person.scores["soldier"] + EXTRA_ACTION * (person.actions + (costs > person.scores["mov"]))
    unlit = np.array([squares.points[n] in setting.dark for n in near.tolist()]) if setting.dark else 0
    best_shot, reach = np.zeros(len(near)), _reach(person)
    for foe in foes(table, person):
        outlook = ground.outlook(foe.at, doors.shut)
        if foe.swayed or not (seen := outlook.seen[near]).any():
            continue
        spaces = outlook.spaces[near]
        ours = skill + HINDERED * (outlook.covering[near] * 1 + (spaces < 2) + (foe.at in setting.dark))
        best_shot = np.maximum(best_shot, ours * (seen & (spaces <= reach)))
        theirs = foe.scores["soldier"] + HINDERED * (outlook.covered[near] * 1 + unlit)
        worth -= CAUTION / 100 * np.maximum(theirs, 5) * (seen & (spaces <= _reach(foe)))
    worth += best_shot / 100
    staying = worth[near == here].max(initial=-np.inf)
    ranked = np.argsort(-worth.round(6), kind="stable")
    ranked = ranked[worth[ranked] > staying + 1e-6]
    yield from (squares.points[near[n]] for n in ranked[:TRIES])
    if len(ranked) > TRIES:
        # Those were refused, so an enemy stops the way up. He goes as far as he can.
        walks = squares.spread(person.at, doors.locked, tuple(foe.at for foe in foes(table, person)))[0][near]
        yield from (squares.points[near[n]] for n in ranked[walks[ranked] <= furthest(person)][:1])
