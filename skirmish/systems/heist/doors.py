"""Which doors are at hand or broken, and swinging one by hand."""

from collections.abc import Iterator
from functools import partial

from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Point, Refused
from skirmish.geometry.plane import nearest_on
from skirmish.rules.mission import doors
from skirmish.rules.mission.triggers import spring
from skirmish.rules.verbs import Offer, Plan, first_word, placed
from skirmish.systems.heist.noticing import observe
from skirmish.systems.heist.state import STEPS, Action, Figure, Heist, board_of
from skirmish.systems.heist.tables import FREE


def doors_beside(table: Heist, at: Point) -> int:
    return board_of(table).squares.doors_beside(at)


def broken_doors(table: Heist) -> list[int]:
    numbered = enumerate(table.setting.board.plan.doors)
    return [n for n, door in numbered if any(nearest_on(door.ends, panel)[0] < 0.5 for panel in table.ledger.broken)]


def _door_offers(verb: str, table: Heist, figure: Figure) -> Iterator[Offer]:
    near = doors_beside(table, figure.at)
    beside = placed(door for n, door in enumerate(table.setting.board.plan.doors) if near >> n & 1)
    yield Offer(
        verb.title(), "door-open" if verb == "open" else "door-closed", f"{verb.title()} the door. Free.", beside
    )


def _accept_door(table: Heist, figure: Figure, order: Order) -> Plan:
    which = first_word(order, "a door")
    number = table.setting.board.door_index.get(which)
    if number is None or not doors_beside(table, figure.at) >> number & 1:
        raise Refused(f"That is not a door beside {figure.name}")
    state, wanted = table.ledger.doors.state(number), "open" if order.verb == "open" else "closed"
    if (state == "open") == (wanted == "open"):
        raise Refused(f"It is already {wanted}")
    if state == "locked" and which not in figure.keys:
        raise Refused("It is locked")
    if number in broken_doors(table):
        raise Refused("It is broken")
    return (swing_door(figure.id, number, wanted),)


@STEPS.add("swing_door")
def swing_door(table: Heist, who: Id, number: int, state: str) -> None:
    if table.ledger.doors.state(number) == "locked":
        spring(table, "unlock", table.setting.board.plan.doors[number].id)
    doors.swing_door(table, who, number, state)
    observe(table)


ACTIONS = {verb: Action(FREE, partial(_door_offers, verb), _accept_door) for verb in ("open", "close")}
