"""Opening and closing a door by hand, on a board measured in inches."""

from collections.abc import Iterator
from typing import Any

from skirmish.engine.events import Noted
from skirmish.engine.questions import Option, Order
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.state import MissionTable, doorway_blocked, record, standing
from skirmish.rules.mission.walking import locked_to
from skirmish.rules.verbs import first_word


def door_named(table: MissionTable, order: Order) -> int:
    door: int | None = table.setting.board.door_index.get(first_word(order, "a door"))
    if door is None:
        raise Refused("There is no such door")
    return door


def door_touched(table: MissionTable, figure: Any, order: Order) -> int:
    board, door = table.setting.board, door_named(table, order)
    if door not in board.doors_touched(figure.at):
        raise Refused(f"{figure.name} is not touching the {board.plan.doors[door].name}")
    return door


def swung_state(table: MissionTable, figure: Any, order: Order) -> str:
    """The state in which an order to `open` or `close` would leave its door."""
    door = door_touched(table, figure, order)
    is_open = table.ledger.doors.state(door) == "open"
    if is_open == (order.verb == "open"):
        raise Refused(f"It is already {'open' if is_open else 'shut'}")
    if locked_to(table, figure) >> door & 1:
        raise Refused("It is locked")
    if is_open and doorway_blocked(table, door, (other.at for other in standing(table))):
        raise Refused("Someone is in the doorway")
    return "closed" if is_open else "open"


def swing_options(table: MissionTable, figure: Any, verb: str) -> Iterator[Option]:
    board = table.setting.board
    for door in (board.plan.doors[number] for number in board.doors_touched(figure.at)):
        try:
            swung_state(table, figure, Order(verb, (door.id,)))
        except Refused:
            continue
        hint = f"{verb.title()} the {door.name}. It costs no movement."
        yield Option(
            verb, f"{verb.title()} door", "door-open" if verb == "open" else "door-closed", hint, words=(door.id,)
        )


def swing_door(table: MissionTable, who: Id, door: int, state: str) -> None:
    record(table, doors=table.ledger.doors.with_state(door, state))
    done = "opens" if state == "open" else "closes"
    table.emit(Noted(figure=who, text=f"{table[who].name} {done} the {table.setting.board.plan.doors[door].name}"))
