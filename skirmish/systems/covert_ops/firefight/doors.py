"""Opening and closing doors, and getting through locks by pick or by bullet."""

from collections.abc import Iterator
from functools import partial

from skirmish.engine.questions import Order, Rule
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.doors import door_at_hand, set_door, swing
from skirmish.rules.mission.state import space_of, touching
from skirmish.rules.verbs import Action, Offer, Plan
from skirmish.systems.covert_ops.checks import Check, action, check_of, extra_actions
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight, friends, needs, record
from skirmish.systems.covert_ops.firefight.tasks import help_from
from skirmish.systems.covert_ops.kit import SHORT
from skirmish.systems.covert_ops.maneuvers import MANEUVERS, MASTER_KEY
from skirmish.systems.covert_ops.people import Person
from skirmish.systems.covert_ops.shots import gun_parts, mode_for, spend_rounds

_VERBS = {
    "open": ("closed", "Open", "door-open", "Open a door without going through. It is not an action."),
    "close": ("open", "Close", "door-closed", "Close a door. It is not an action."),
    "pick": ("locked", "Pick", "key-round", "A Thief check. A friend beside you whose Thief is within 20 adds +10."),
    "blast": ("locked", "Blast", "lock", MANEUVERS[MASTER_KEY]),
}


def _offers(table: Fight, person: Person, verb: str) -> Iterator[Offer]:
    board, (_, label, icon, hint) = table.setting.board, _VERBS[verb]
    if verb == "pick" and person.actions and pick_check(table, person).hopeless:
        return
    doors = (board.plan.doors[number] for number in space_of(table).doors_at_hand(person.at))
    yield Offer(label, icon, hint, [(door.id, door.at) for door in doors])


def _accept(table: Fight, person: Person, order: Order) -> Plan:
    board, verb, number = table.setting.board, order.verb, door_at_hand(table, person, order)
    name, state = board.plan.doors[number].name, table.ledger.doors.state(number)
    if state != _VERBS[verb][0]:
        raise Refused(f"The {name} is {state}")
    if state != "locked":
        return (swing(person.id, number, "open" if verb == "open" else "closed"),)
    if table.ledger.jammed >> number & 1:
        raise Refused(f"The lock of the {name} is ruined")
    if verb == "pick":
        return (pick(person.id, number),)
    needs(person, MASTER_KEY)
    mode_for(person, "", SHORT)
    return (shoot_lock(person.id, number),)


def pick_check(table: Fight, person: Person, name: str = "door") -> Check:
    helped = help_from((p for p in friends(table, person) if touching(table, p.at, person.at)), person, "thief")
    words = (f"cannot unlock the {name}", f"unlocks the {name}")
    return check_of(person, "thief", "picks a lock", words, *helped, extra_actions(person), kind="pick")


@STEPS.add("pick")
def pick(table: Fight, who: Id, number: int) -> Rule[None]:
    check = pick_check(table, table[who], table.setting.board.plan.doors[number].name)
    if (yield from action(table, who, lambda _: check)):
        set_door(table, number, "closed", who)


@STEPS.add("shoot_lock")
def shoot_lock(table: Fight, who: Id, number: int) -> Rule[None]:
    person, name = table[who], table.setting.board.plan.doors[number].name
    mode, words = mode_for(person, "", SHORT), (f"jams the {name}", f"blows the lock of the {name}")
    check = check_of(
        person, "soldier", "shoots a lock", words, *gun_parts(person, mode), extra_actions(person), kind="blast"
    )
    spend_rounds(table, who, mode)
    if (yield from action(table, who, lambda _: check)):
        set_door(table, number, "closed", who)
    else:
        record(table, jammed=table.ledger.jammed | 1 << number)


ACTIONS = {
    verb: Action(partial(_offers, verb=verb), _accept, free=state != "locked") for verb, (state, *_) in _VERBS.items()
}
