"""Warning of objectives that nobody could walk to, by the system's own way of moving."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from skirmish.engine.values import Path, Point, listed
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.plane import ahead
from skirmish.geometry.space import Grid, Space
from skirmish.geometry.squares import DIAGONAL
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.locked_out import never_opened
from skirmish.rules.mission.setup import TARGETS
from skirmish.rules.mission.state import THING_RADIUS, MissionSetting
from skirmish.rules.mission.varying import objectives_of
from skirmish.rules.schema import Problem


def unreachable_goals(setting: MissionSetting[Any, Any], world: AnyWorld) -> list[Problem]:
    """Objectives that nobody of their side could walk to, even with every lock picked and every key fetched."""
    space, problems = setting.space, list(_between_storeys(setting, world))
    starts = {side: tuple(f.at for f in world.pieces.values() if f.side == side) for side in setting.sides}
    walkers = {side: _walker(space, starts[side]) for side in {goal.side for goal in setting.objectives}}
    sealed = {side: never_opened(setting, world, partial(_gets_to, space, starts[side])) for side in walkers}
    in_play = {goal.id for goal in objectives_of(Table(setting, world))}
    for number, goal in enumerate(setting.objectives):
        if goal.id not in in_play:
            continue
        place, walks_to = ("objectives", number), walkers[goal.side]
        stands = _stands_for(space, world, goal)
        if stands is not None and not walks_to(stands):
            problems.append(Problem(place, f'nobody on its side can walk to "{goal.target}"'))
        elif stands and sealed[goal.side] and not _walker(space, starts[goal.side], sealed[goal.side])(stands):
            doors = [f'"{door.id}"' for n, door in enumerate(space.board.plan.doors) if sealed[goal.side] >> n & 1]
            cause = f"{listed(doors)} cannot be picked, and no key or terminal is within reach"
            problems.append(Problem(place, f'{cause}, so nobody on its side can walk to "{goal.target}"'))
        elif goal.value:
            walks_to = _walker(space, starts[goal.side], sealed[goal.side]) if sealed[goal.side] else walks_to
            loot = [thing for thing in world.ledger.things if thing.value]
            handy = sum(thing.value for thing in loot if walks_to(_stands_by(space, thing.at)))
            if handy < goal.value <= sum(thing.value for thing in loot):
                problems.append(Problem(place, f"its side can walk to only ${handy:,} of the loot"))
    return problems


def _between_storeys(setting: MissionSetting[Any, Any], world: AnyWorld) -> Iterator[Problem]:
    """A thing on the line between two storeys may not be on the one that was meant."""
    for thing in world.ledger.things:
        if any(setting.board.storeys.part(thing.at, ahead(thing.at, turn, 0.01)) for turn in (135, 315)):
            yield Problem((f"{thing.kind}s",), f'"{thing.id}" is on the very edge of a storey. Move it 0.1″ inside.')


def _gets_to(space: Space, starts: Path, locked: int, at: Point) -> bool:
    return at in starts or _walker(space, starts, locked)(_stands_by(space, at))


def _walker(space: Space, starts: Path, locked: int = 0) -> Callable[[Iterable[Point]], bool]:
    """A test of whether someone at one of `starts` could walk to any of some places, and stop there."""
    if not isinstance(space, Grid):
        return lambda stands: any(space.route((start, stand), locked) for stand in stands for start in starts)
    squares = space.board.squares
    reached = np.zeros(len(squares.points), bool)
    for start in starts:
        if not reached[squares.index(start)]:
            reached |= np.isfinite(squares.spread(start, locked)[0])
    ends = {squares.points[n] for n in np.flatnonzero(reached & squares.standable)}
    return lambda stands: not ends.isdisjoint(stands)


def _stands_for(space: Space, world: AnyWorld, goal: Objective) -> list[Point] | None:
    """The places from which an objective is met, if it is one that has to be walked to."""
    board = space.board
    if TARGETS.get(goal.kind) == "zone":
        if isinstance(space, Grid):
            return board.squares.inside(board.zone_shapes[goal.target])
        return list(board.stands_in(goal.target))
    places = {each.id: each.at for each in (*world.ledger.things, *world.pieces.values())}
    if goal.kind in ("take", "deliver", "use", "escort") and goal.target in places:
        return _stands_by(space, places[goal.target])
    return None


def _stands_by(space: Space, at: Point) -> list[Point]:
    """The places from which something can be touched."""
    if isinstance(space, Grid):
        squares = space.board.squares
        return [square for square in squares.stands_round(at, DIAGONAL) if squares.touching(square, at, 0)]
    return space.board.stands_near(at, THING_RADIUS)
