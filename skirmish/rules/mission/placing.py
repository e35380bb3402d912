"""Putting a scenario's reserves, patrols and things on the board."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from skirmish.engine.values import Id, Point
from skirmish.geometry.board import Board
from skirmish.geometry.obstacles import Obstacle
from skirmish.rules.mission.file import Effects, Trigger
from skirmish.rules.mission.patrols import Duty, patrol_through
from skirmish.rules.mission.setup import MissionBuilder
from skirmish.rules.mission.state import Kind, Thing
from skirmish.rules.schema import Checks, Place

LONGEST_PATROL = 100.0


def reserves_of(triggers: Iterable[Trigger], terminals: Iterable[Effects]) -> set[Id]:
    """Whoever some effect brings on starts off the table."""
    return {who for effects in (*(trigger.do for trigger in triggers), *terminals) for who in effects.arrive}


def patrol_of(builder: MissionBuilder, place: Place, entry: Any, longest: float = LONGEST_PATROL) -> Duty | None:
    """A figure who cannot stand where he starts has been told so, and his patrol is not faulted as well."""
    if entry.patrol and not builder.board.footing.obstacle(entry.at, 0):
        try:
            return patrol_through(builder.board, entry.at, entry.patrol, longest)
        except ValueError as error:
            builder.checks.add(place, str(error))
    return None


def things_of(builder: MissionBuilder, kinds: Iterable[Kind], icon: Callable[[str, Any], str]) -> Iterator[Thing]:
    """Those that are present and on the table. `icon` takes a kind and an entry."""
    for kind in kinds:
        for number, entry in enumerate(builder.entries[kind]):
            if entry.present and builder.checks.on_table((f"{kind}s", number, "at"), entry.at, builder.board.plan.size):
                name, facing = builder.names[kind][entry.id], getattr(entry, "facing", 0.0)
                yield Thing(entry.id, kind, name, icon(kind, entry), entry.at, facing)


def placed_on(board: Board, checks: Checks, place: Place, at: Point, *, standing: bool = True) -> Point:
    """Whatever a file places goes to the middle of its square. Things may lie on furniture."""
    square = board.squares.place(at)
    obstacle = board.squares.obstacle(square)
    if obstacle and (standing or obstacle is not Obstacle.FURNITURE) and checks.on_table(place, at, board.plan.size):
        x, y = board.squares.nearest_stand(at)
        checks.add(place, f"that square is {obstacle}. The nearest free one is [{x:g}, {y:g}].")
    return square


def square_near(board: Board, at: Point, taken: Iterable[Point], shut: int) -> Point:
    """The free square that is the shortest walk from `at`, since the nearest may be behind a wall."""
    squares, taken = board.squares, set(taken)
    costs = squares.spread(at, shut)[0]
    walked = (squares.points[n] for n in np.argsort(costs, kind="stable") if np.isfinite(costs[n]))
    return next((p for p in walked if p not in taken and not squares.obstacle(p)), squares.nearest_stand(at, taken))
