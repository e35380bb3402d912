"""Doors, codes, terminals and cameras, and what it is to overcome each by whatever means."""

from collections.abc import Iterable

from skirmish.engine.events import Noted, Thought
from skirmish.engine.values import Id, listed
from skirmish.geometry.plan import Door
from skirmish.rules.mission.doors import doors_in, set_door
from skirmish.rules.mission.state import change_thing, standing, thing_named
from skirmish.rules.mission.subjects import door_of
from skirmish.rules.mission.things import finish_terminal
from skirmish.systems.psirarchy.book import WEIGHT
from skirmish.systems.psirarchy.state import Figure, Op, record


def locked_doors(table: Op, kind: str = "") -> list[Door]:
    locked = doors_in(table, table.ledger.doors.locked)
    return [door for door in locked if kind in ("", table.setting.barriers[door.id].kind)]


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
