"""Doors: opening and closing one by hand, and unlocking one by any means."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from skirmish.engine.events import DoorChanged
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Refused
from skirmish.geometry.plan import Door
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.memory import remember_door
from skirmish.rules.mission.state import CORE, Figure, MissionTable, doorway_blocked, record, space_of, standing
from skirmish.rules.mission.triggers import spring
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed, refusal


def door_named(table: MissionTable, order: Order) -> int:
    door = table.setting.board.door_index.get(first_word(order, "a door"))
    if door is None:
        raise Refused("There is no such door")
    return door


def door_at_hand(table: MissionTable, figure: Figure, order: Order) -> int:
    """The door that an order names, if the figure can work it from where he stands."""
    door = door_named(table, order)
    if door not in space_of(table).doors_at_hand(figure.at):
        raise Refused(f"{figure.name} is not touching the {table.setting.board.plan.doors[door].name}")
    return door


def doors_beside(table: MissionTable, figure: Figure) -> list[Door]:
    """Those that he can work from where he stands."""
    return [table.setting.board.plan.doors[number] for number in space_of(table).doors_at_hand(figure.at)]


def doors_in(table: MissionTable, mask: int) -> list[Door]:
    return [door for number, door in enumerate(table.setting.board.plan.doors) if mask >> number & 1]


def set_door(table: MissionTable, door: int, state: str, who: Id = "", text: str = "") -> None:
    """Every change that is meant, rather than made in passing, comes through here. With no text it is not logged."""
    door_id = table.setting.board.plan.doors[door].id
    unlocked = table.ledger.doors.state(door) == "locked" and state != "locked"
    record(table, doors=table.ledger.doors.with_state(door, state))
    table.emit(DoorChanged(figure=who, door=door_id, state=state, text=text))
    if who and table.setting.fog and table[who].side in table.setting.sides:
        remember_door(table, table[who].side, door)
    if unlocked:
        spring(table, "unlock", door_id)


def turn_key(table: MissionTable, figure: Figure, door: int, state: str) -> None:
    """He has come to a locked door that is not locked to him, and leaves it in a state."""
    name = table.setting.board.plan.doors[door].name
    set_door(table, door, state, figure.id, f"{figure.name} unlocks the {name} with its key")


@CORE.add("swing")
def swing(table: MissionTable, who: Id, door: int, state: str) -> None:
    done = "opens" if state == "open" else "closes"
    set_door(table, door, state, who, f"{table[who].name} {done} the {table.setting.board.plan.doors[door].name}")
    observe(table)
    table.setting.door_swung(table, state)


def accept_swing(table: MissionTable, figure: Figure, order: Order) -> Plan:
    """An order to `open` or `close`."""
    door = door_at_hand(table, figure, order)
    is_open = table.ledger.doors.state(door) == "open"
    if is_open == (order.verb == "open"):
        raise Refused("It is already open" if is_open else "It is already shut")
    if table.setting.barred_doors(table, figure) >> door & 1:
        raise Refused("It is locked")
    if table.setting.is_broken(table, door):
        raise Refused("It is broken")
    if is_open and doorway_blocked(table, door, (other.at for other in standing(table))):
        raise Refused("Someone is in the doorway")
    return (swing(figure.id, door, "closed" if is_open else "open"),)


_ICONS = {"open": "door-open", "close": "door-closed"}


def _buttons(word: str, table: MissionTable, figure: Figure) -> Iterator[Offer]:
    """A button for each door that he could swing."""
    for door in doors_beside(table, figure):
        if not refusal(accept_swing, table, figure, Order(word, (door.id,))):
            hint = f"{word.title()} the {door.name}. It costs no movement."
            yield Offer(f"{word.title()} door", _ICONS[word], hint, words=(door.id,))


def _targets(word: str, hint: str, table: MissionTable, figure: Figure) -> Iterator[Offer]:
    yield Offer(word.title(), _ICONS[word], hint, placed(doors_beside(table, figure)))


def door_verbs(hints: tuple[str, str] | None = None) -> list[Verb[Any, Any]]:
    """`open` and `close`, which are free. With a hint for each, the door is clicked; else it has its own button."""
    return [
        Verb(
            Grammar(f"{word} gate", "id"),
            partial(_targets, word, hints[number]) if hints else partial(_buttons, word),
            accept_swing,
            free=True,
        )
        for number, word in enumerate(_ICONS)
    ]


def finds_locked(table: MissionTable, figure: Figure, door: int) -> None:
    """Under fog an order is judged on what the side remembers, so a walk may meet a door locked since."""
    name = table.setting.board.plan.doors[door].name
    table.note(figure.id, f"{figure.name} finds the {name} locked")
