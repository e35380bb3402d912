"""The storeys and stairs of a map's file."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import dist, inf
from typing import Annotated

from pydantic import Field

from skirmish.engine.values import Point, inches
from skirmish.geometry.board import Board
from skirmish.geometry.plan import ALL_DOORS, COLOURS, Box, Stairs, Storey
from skirmish.geometry.plane import SLACK
from skirmish.rules.phrases import common_noun
from skirmish.rules.schema import (
    LONGEST_SIDE,
    Bearing,
    Checks,
    Coordinate,
    Label,
    Model,
    Name,
    Number,
    Problem,
    Spot,
    Whole,
    numbers,
    one_of,
    title_of,
)

NEAREST_ENDS = 2.5
"""Ends that were nearer together would be a plain step apart."""
USUAL_MOVE = 5
"""The inches that a figure walks, drags a body or patrols in a turn, in most books."""

Breadth = Annotated[Number, Field(ge=2, le=LONGEST_SIDE)]


class StoreyEntry(Model):
    rect: Annotated[tuple[Coordinate, Coordinate, Breadth, Breadth], numbers("x", "y", "width", "height")]
    name: Label = ""
    id: Name | None = None
    level: Annotated[Whole, Field(ge=-200, le=200)] | None = None


class StairsEntry(Model):
    ends: Annotated[tuple[Spot, ...], Field(min_length=2, max_length=2)]
    id: Name | None = None
    name: Label = ""
    length: Annotated[Number, Field(ge=0.1, le=40)] = 3
    facing: Bearing = 0
    colour: Annotated[str, one_of("colour", COLOURS)] | None = None


def _overlap(one: Box, other: Box) -> bool:
    return all(min(one[n] + one[n + 2], other[n] + other[n + 2]) - max(one[n], other[n]) > SLACK for n in (0, 1))


def storeys_of(entries: Sequence[StoreyEntry], size: Point, checks: Checks) -> tuple[Storey, ...]:
    """With no `level`, each is one above the last."""
    storeys: list[Storey] = []
    for number, entry in enumerate(entries):
        name = entry.name or title_of(entry.id or f"storey-{number + 1}")
        above_the_last = storeys[-1].level + 1 if storeys else 1
        storeys.append(Storey(name, entry.rect, above_the_last if entry.level is None else entry.level))
        x, y, width, height = entry.rect
        if min(x, y) < 0 or x + width > size[0] + SLACK or y + height > size[1] + SLACK:
            advice = "Storeys lie side by side, so the map’s size must take in them all"
            checks.add(
                ("storeys", number, "rect"), f"it runs off the table, which is {size[0]:g} by {size[1]:g}. {advice}"
            )
    for (_, one), (number, other) in combinations(enumerate(storeys), 2):
        if _overlap(one.box, other.box):
            checks.add(("storeys", number, "rect"), f'it overlaps "{one.name}". Lay storeys side by side on the sheet')
        if one.name.casefold() == other.name.casefold():
            checks.add(("storeys", number, "name"), f'another storey is called "{one.name}"')
    checks.distinct((("storeys", n, "id"), entry.id) for n, entry in enumerate(entries) if entry.id)
    return tuple(storeys)


def stairs_of(entries: Sequence[StairsEntry], size: Point, checks: Checks) -> tuple[Stairs, ...]:
    found = []
    for number, entry in enumerate(entries):
        first, second = entry.ends
        name = entry.name or common_noun(entry.id or "stairs")
        stairs = Stairs(entry.id or f"stairs-{number + 1}", name, (first, second), entry.length)
        found.append(stairs._replace(facing=entry.facing, colour=entry.colour or ""))
        for which, end in enumerate(entry.ends):
            checks.on_table(("stairs", number, "ends", which), end, size)
    checks.distinct((("stairs", n, "id"), stairs.id) for n, stairs in enumerate(found))
    return tuple(found)


def check_landings(board: Board, checks: Checks) -> None:
    """A base must fit at each end of the stairs."""
    for number, stairs in enumerate(board.plan.stairs):
        if dist(*stairs.ends) < NEAREST_ENDS and not board.storeys.part(*stairs.ends):
            checks.add(("stairs", number, "ends"), "its two ends are at the same place. Put one on each storey")
            continue
        for which, end in enumerate(stairs.ends):
            if obstacle := board.footing.obstacle(end, ALL_DOORS):
                x, y = board.footing.nearest_stand(end, ALL_DOORS)
                advice = f" The nearest free spot is [{x:g}, {y:g}]." if (x, y) != end else ""
                checks.add(("stairs", number, "ends", which), f"a 1″ base at this end would be {obstacle}.{advice}")


def storey_warnings(board: Board) -> Iterator[Problem]:
    plan, storeys = board.plan, board.storeys
    for number, stairs in enumerate(plan.stairs):
        if stairs.length > USUAL_MOVE:
            why = "A flight is taken in one move, so nobody can take these at a slower pace"
            yield Problem(
                ("stairs", number, "length"), f"{inches(stairs.length)} is more than many figures walk. {why}."
            )
    middles = [(x + width / 2, y + height / 2) for x, y, width, height in (storey.box for storey in plan.storeys)]
    start = plan.stairs[0].ends[0] if plan.stairs else None
    for number, middle in enumerate(middles if storeys.all[1:] else ()):
        if start is None or storeys.least_walk(start, middle) == inf:
            advice = "Add stairs with one end on it, and the other on another storey."
            yield Problem(("storeys", number), f'no stairs join "{plan.storeys[number].name}" to the rest. {advice}')
