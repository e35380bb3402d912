"""Being hurt, leaving the fight, and binding wounds."""

from collections.abc import Iterator

from skirmish.engine.events import Fell, Noted
from skirmish.engine.questions import Order, Rule
from skirmish.engine.values import Id, Refused, listed
from skirmish.rules.mission.state import figure_named, foes, sees
from skirmish.rules.mission.things import leave_the_fight, within_reach
from skirmish.rules.verbs import Action, Offer, Plan, placed
from skirmish.systems.covert_ops.checks import Check, action, attempt, check_of, count_action, extra_actions, talent
from skirmish.systems.covert_ops.damage import hurt
from skirmish.systems.covert_ops.dossier import RESISTING
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight, friends
from skirmish.systems.covert_ops.locations import AREAS, adjusted, vitality
from skirmish.systems.covert_ops.people import Person, change

BINDING = 5


def wound(table: Fight, who: Id, damage: int, area: int) -> None:
    hurt(table, who, damage, area)
    if damage:
        change(table, who, drop=None, swayed=False)
    if not table[who].standing:
        _leave_the_fight(table, who)


def surrender(table: Fight, who: Id) -> None:
    person = change(table, who, status="surrendered")
    table.emit(Fell(figure=who, at=person.at, status=person.status, side=person.side, text=f"{person.name} surrenders"))
    _leave_the_fight(table, who)


def _leave_the_fight(table: Fight, who: Id) -> None:
    change(table, who, working="", drop=None)
    leave_the_fight(table, who)


def disabled_limbs(person: Person) -> list[str]:
    return [AREAS[area] for area, left in enumerate(person.body) if not left]


def bear_the_pain(table: Fight, who: Id) -> Rule[None]:
    """Someone with a disabled limb makes one WIL check a turn, and takes no action in that turn if it fails."""
    person = table[who]
    if person.standing and not person.pain and (limbs := disabled_limbs(person)):
        words = (f"can think only of his {listed(limbs)}", "masters the pain")
        check = check_of(person, "wil", "fights the pain", words, talent(person, RESISTING), kind="pain")
        passed = yield from attempt(table, check)
        change(table, who, pain="mastered" if passed else "overcome")


def lost(person: Person) -> int:
    """The BP gone from his worst wound."""
    return person.scores["bp"] - min((person.bp, *person.body))


def under_fire(table: Fight, person: Person) -> bool:
    return any(sees(table, foe.at, person.at) for foe in foes(table, person))


def _bind_check(person: Person) -> Check:
    words = ("fumbles the dressing", "gets the dressing on")
    return check_of(person, "medic", "binds a wound", words, extra_actions(person), kind="bind")


def _offers(table: Fight, person: Person) -> Iterator[Offer]:
    if person.actions and _bind_check(person).hopeless and under_fire(table, person):
        return
    hint = f"Restore {BINDING} BP, once for each person. In an enemy’s sight it takes a Medic check."
    yield Offer("Bind", "heart-pulse", hint, placed(p for p in (person, *friends(table, person)) if lost(p)))


def _accept(table: Fight, person: Person, order: Order) -> Plan:
    patient = figure_named(table, order.words[0]) if order.words else person
    if patient.side != person.side or not patient.standing:
        raise Refused("Only a friend who is still on his feet can be bound up")
    within_reach(table, person, patient)
    if patient.bound or not lost(patient):
        raise Refused(f"{patient.name} {'has been bound up already' if patient.bound else 'is not hurt'}")
    if under_fire(table, person) and not person.scores["medic"]:
        raise Refused("Only a Medic can bind wounds in an enemy’s sight")
    return (bind(person.id, patient.id),)


@STEPS.add("bind")
def bind(table: Fight, who: Id, whom: Id) -> Rule[None]:
    if under_fire(table, table[who]):
        if not (yield from action(table, who, _bind_check)):
            return
    else:
        count_action(table, who)
    patient = table[whom]
    gain, body = min(BINDING, lost(patient)), patient.body
    body = body and adjusted(body, body.index(min(body)), gain)
    change(table, whom, bound=True, body=body, bp=vitality(body) if body else patient.bp + gain)
    table.emit(Noted(figure=whom, text=f"{patient.name} is bound up, and regains {gain} BP"))


ACTIONS = {"bind": Action(_offers, _accept)}
