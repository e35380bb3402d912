"""A walk of several turns, cut into each turn's leg. It is worked out on a view, in inches or on squares."""

from math import inf
from typing import Any, NamedTuple

from skirmish.engine.questions import Option, Order, PickPath
from skirmish.engine.scene import Line, Mark, Ring
from skirmish.engine.values import Path, Point, Refused
from skirmish.engine.world import Table
from skirmish.geometry.plane import BASE, length, part_of
from skirmish.geometry.squares import Way
from skirmish.play.judging import Asked
from skirmish.rules.mission.moving import move_pick, way_however_long
from skirmish.rules.mission.squares import as_far_as

WORTH_A_TURN = 1.5
"""A click less than this beyond his reach means only "as far as he can"."""
ARRIVED = 0.3
MOST_LEGS = 40
_SHORTER = 0.25


class Journey(NamedTuple):
    """What is left of a walk to `goal` once this turn's order is carried out. It has one leg at the least."""

    goal: Point
    legs: tuple[Path, ...]

    @property
    def length(self) -> float:
        return sum(map(length, self.legs))

    def marks(self, first: int) -> list[Mark]:
        """Each leg's end is numbered, from `first`."""
        ends = (Ring(leg[-1], BASE, "later", str(number)) for number, leg in enumerate(self.legs, first))
        return [*(Line(leg, "later") for leg in self.legs), *ends]


def _laid_out(asked: Asked) -> Table[Any, Any, Any]:
    return Table(asked.stage.setting_for(asked.view), asked.view)


def way_to(asked: Asked, goal: Point, start: Point | None = None) -> Path:
    """The whole way to the nearest place by a point where he could stand, as a line. It is empty if there is none."""
    return _marked(asked, _steps_to(asked, goal, start))


def _marked(asked: Asked, way: Path) -> Path:
    line: Path = asked.stage.setting.space.marked(way)
    return line


def _steps_to(asked: Asked, goal: Point, start: Point | None) -> Path:
    table = _laid_out(asked)
    figure = table[asked.question.figure]
    figure = figure._replace(at=start) if start else figure
    try:
        return way_however_long(table, figure, move_pick(table, figure, ((inf, ""),)).snap((goal,)))
    except Refused:
        return ()


def journey_after(asked: Asked, option: Option, order: Order, goal: Point, least: float = ARRIVED) -> Journey | None:
    """The rest of the way, if an order to walk leaves him at `least` so far short of where he is going."""
    if not isinstance(option.pick, PickPath) or not option.pick.reach or not order.points:
        return None
    if asked.stage.board.storeys.least_walk(order.points[-1], goal) < least or asked.question.refusal(order):
        return None
    way = _steps_to(asked, goal, order.points[-1])
    if not way or length(_marked(asked, way)) < least:
        return None
    legs: list[Path] = []
    while length(way) >= ARRIVED and len(legs) < MOST_LEGS:
        leg, way = _first_leg(asked, way, option.pick.reach[-1][0])
        if length(leg) < ARRIVED:  # Cover or stairs that are too long to cross in one move.
            return Journey(legs[-1][-1], tuple(legs)) if legs else None
        legs.append(_marked(asked, leg))
    return Journey(goal, tuple(legs)) if legs else None


def _first_leg(asked: Asked, way: Path, allowance: float) -> tuple[Path, Path]:
    """As much of a way as one move covers, and the rest."""
    if asked.stage.system.squared:
        table = _laid_out(asked)
        leg = as_far_as(table, table[asked.question.figure], Way(way, 0), allowance)
        return leg, way[len(leg) - 1 :]
    board, whole = asked.stage.board, length(way)
    far = min(whole, allowance)
    while far > 0:
        leg = part_of(way, 0, far)
        route = board.paths.along(leg)
        over = route.cost - allowance if route else 0
        if over < ARRIVED / 10 and not board.footing.obstacle(leg[-1], 0):
            return leg, part_of(way, far, whole)
        # Cover counts double, so half of what is over is the least that must go.
        far -= max(_SHORTER, over / 2)
    return way[:1], way
