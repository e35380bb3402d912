"""Whatever an order can be aimed at, be it a figure, a thing or a door: finding it, and walking up to it in inches."""

from itertools import combinations
from math import dist

from skirmish.engine.values import Id, Path, Point, Refused
from skirmish.geometry.board import Board
from skirmish.geometry.paths import Route
from skirmish.geometry.plan import Door
from skirmish.geometry.plane import BASE, CONTACT, SLACK, ahead, bearing, between, nearest_on
from skirmish.rules.mission.inches import route_to_door, route_to_touch
from skirmish.rules.mission.state import THING_RADIUS, F, Figure, MissionTable, TableOf, Thing, foes, space_of, touching

Subject = Figure | Thing | Door


def door_of(table: MissionTable, which: Id) -> Door | None:
    board: Board = table.setting.board
    return board.plan.doors[board.door_index[which]] if which in board.door_index else None


def thing_of(table: MissionTable, which: Id) -> Thing | None:
    """One that nobody holds."""
    return next((thing for thing in table.ledger.things if thing.id == which and not thing.holder), None)


def subject_of(table: TableOf[F], which: Id) -> F | Thing | Door | None:
    return table.pieces.get(which) or thing_of(table, which) or door_of(table, which)


def gap_to(table: MissionTable, figure: Figure, subject: Subject) -> float:
    """The range, through any wall. A thing that he could lay hands on is at no distance."""
    if isinstance(subject, Door) and not table.setting.board.storeys.part(figure.at, subject.at):
        return nearest_on(subject.ends, figure.at)[0] - BASE
    space, arms_length = table.setting.space, BASE + THING_RADIUS + CONTACT + SLACK
    if isinstance(subject, Thing) and space.distance(figure.at, subject.at) <= arms_length:
        return 0.0
    return space.gap(figure.at, subject.at)


def blast_aims(table: MissionTable, figure: Figure, radius: float) -> list[Point]:
    """For a bot with a grenade: at each foe, just short of him, and between any two that one blast could catch."""
    places = [foe.at for foe in foes(table, figure)]
    short = [ahead(at, bearing(at, figure.at), 0.8 * radius) for at in places if dist(at, figure.at) > 2 * radius]
    pairs = [between(a, b, 0.5) for a, b in combinations(places, 2) if dist(a, b) <= 2 * radius]
    return [*places, *pairs, *short]


def radius_of(subject: Figure | Thing) -> float:
    return THING_RADIUS if isinstance(subject, Thing) else BASE


def touches_door(table: MissionTable, door: Door, at: Point) -> bool:
    return table.setting.board.door_index[door.id] in space_of(table).doors_at_hand(at)


def is_beside(table: MissionTable, figure: Figure, subject: Subject) -> bool:
    if isinstance(subject, Door):
        return touches_door(table, subject, figure.at)
    return touching(table, figure.at, subject.at, radius_of(subject))


def route_to_subject(table: MissionTable, figure: Figure, subject: Subject, allowance: float, via: Path = ()) -> Route:
    """The shortest legal move that ends beside it."""
    if isinstance(subject, Door):
        return route_to_door(table, figure, table.setting.board.door_index[subject.id], allowance, via)
    return route_to_touch(table, figure, subject.at, allowance, radius_of(subject), via)


class Unreached(Refused):
    """All that is wrong is that he is not beside the `subject` yet, so a book may have him walk there first."""

    def __init__(self, reason: str, subject: Subject) -> None:
        super().__init__(reason)
        self.subject = subject


def within_reach(table: MissionTable, figure: Figure, other: Figure | Thing) -> None:
    """Refuse an order that needs a figure to be beside someone or something, if he is not."""
    if not is_beside(table, figure, other):
        name = f"the {other.name}" if isinstance(other, Thing) else other.name
        raise Unreached(f"{figure.name} must be beside {name}", other)
