"""Doors, codes, terminals and cameras: finding each, and what it is to overcome it by whatever means."""

from collections.abc import Iterable

from skirmish.engine.events import Noted, Thought
from skirmish.engine.values import Id, listed
from skirmish.geometry.plan import Door
from skirmish.geometry.plane import BASE, CONTACT, SLACK, nearest_on
from skirmish.rules.mission.doors import doors_in, set_door
from skirmish.rules.mission.state import THING_RADIUS, Thing, change_thing, standing, thing_named
from skirmish.rules.mission.things import finish_terminal
from skirmish.systems.psirarchy.book import WEIGHT
from skirmish.systems.psirarchy.state import Figure, Op, record

Subject = Figure | Thing | Door
"""Whatever an order can be aimed at."""


def locked_doors(table: Op, kind: str = "") -> list[Door]:
    locked = doors_in(table, table.ledger.doors.locked)
    return [door for door in locked if kind in ("", table.setting.barriers[door.id].kind)]


def door_of(table: Op, which: Id) -> Door | None:
    board = table.setting.board
    return board.plan.doors[board.door_index[which]] if which in board.door_index else None


def thing_of(table: Op, which: Id) -> Thing | None:
    return next((thing for thing in table.ledger.things if thing.id == which and not thing.holder), None)


def subject_of(table: Op, which: Id) -> Subject | None:
    return table.pieces.get(which) or thing_of(table, which) or door_of(table, which)


def gap_to(table: Op, figure: Figure, subject: Subject) -> float:
    """The range, through any wall. A thing that he could lay hands on is at no distance."""
    if isinstance(subject, Door):
        return nearest_on(subject.ends, figure.at)[0] - BASE
    space, arms_length = table.setting.space, BASE + THING_RADIUS + CONTACT + SLACK
    if isinstance(subject, Thing) and space.distance(figure.at, subject.at) <= arms_length:
        return 0.0
    return space.gap(figure.at, subject.at)


def foes_in_view(table: Op, side: str) -> list[Figure]:
    """Those who are only foreseen cannot be named in an order."""
    return [other for other in standing(table) if other.side != side and not other.hidden]


def codes_in(table: Op, source: Id) -> list[Id]:
    """Those that a mind or an object holds, and the cell lacks."""
    return [code for code in table.setting.codes.get(source, ()) if code not in table.ledger.codes]


def codes_named(table: Op, source: Id) -> str:
    return listed(f"the {table.setting.names[code]}" for code in codes_in(table, source))


def lacks_code(table: Op, terminal: Id) -> bool:
    return terminal in table.setting.coded and terminal not in table.ledger.codes


def learn(table: Op, who: Id, codes: Iterable[Id]) -> None:
    for code in codes:
        record(table, codes=tuple(sorted((*table.ledger.codes, code))))
        table.emit(Thought(figure=who, text=f"{table[who].name} learns the code of the {table.setting.names[code]}"))


def unbar(table: Op, who: Id, door: Id) -> None:
    """It is left shut, so that opening it from afar shows nobody to anybody."""
    barrier, name = table.setting.barriers[door], table.setting.names[door]
    done = f"The {barrier.name} is shifted from the {name}" if barrier.kind == WEIGHT else f"The {name} unlocks"
    set_door(table, table.setting.board.door_index[door], "closed", who, done)


def disable(table: Op, who: Id, camera: Id) -> None:
    change_thing(table, camera, done=True)
    table.emit(Noted(figure=who, text=f"The {thing_named(table, camera, 'camera').name} goes dead"))


def work(table: Op, who: Id, which: Id) -> None:
    """Unlock a door, or use a terminal."""
    if door_of(table, which):
        unbar(table, who, which)
    else:
        terminal = thing_named(table, which, "terminal")
        finish_terminal(table, who, terminal, f"{table[who].name} uses the {terminal.name}")
