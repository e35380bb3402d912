"""Being held dead to rights."""

from collections.abc import Iterator

from skirmish.engine.events import Fired
from skirmish.engine.questions import Option, Order, Rule
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.state import foes, sees
from skirmish.rules.verbs import Action, Offer, Plan
from skirmish.systems.covert_ops.asking import ask
from skirmish.systems.covert_ops.firefight.shooting import bullet_wounds
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight
from skirmish.systems.covert_ops.firefight.wounds import surrender
from skirmish.systems.covert_ops.locations import CHEST
from skirmish.systems.covert_ops.people import Person, change
from skirmish.systems.covert_ops.shots import (
    Mode,
    spend_rounds,
)


def holder_of(table: Fight, person: Person) -> Person | None:
    """Who has someone dead to rights, and can still see him."""
    holders = (foe for foe in foes(table, person) if foe.drop and foe.drop[0] == person.id)
    return next((foe for foe in holders if sees(table, foe.at, person.at)), None)


@STEPS.add("face_the_drop")
def face_the_drop(table: Fight, who: Id) -> Rule[None]:
    person = table[who]
    if not person.standing or not (holder := holder_of(table, person)) or not holder.drop:
        return
    prompt = f"{holder.name} has {person.name} dead to rights"
    option = Option("surrender", "Surrender", "flag", "He is out of the fight, unhurt.")
    if (yield from ask(person.side, who, prompt, option, "Take the bullet", lambda _: True, key="drop")):
        change(table, holder.id, drop=None)
        surrender(table, who)
    else:
        _let_fly(table, holder.id)
        table.then(face_the_drop(who))


def _let_fly(table: Fight, who: Id) -> None:
    """The held shot has hit already, so there is no roll and no dodge."""
    holder = table[who]
    assert holder.drop
    whom, gun = holder.drop
    change(table, who, drop=None)
    if dict(holder.guns).get(gun):
        spend_rounds(table, who, Mode(gun))
        table.emit(Fired(figure=who, target=whom, start=holder.at, end=table[whom].at, hit=True))
        table.then(bullet_wounds(who, whom, gun, False, 0, CHEST))


fire_held = STEPS.add("fire_held")(_let_fly)


def _why_not(table: Fight, person: Person) -> str:
    target = table.pieces.get(person.drop[0]) if person.drop else None
    if not person.drop or not target or not target.standing or not sees(table, person.at, target.at):
        return f"{person.name} has nobody in sight dead to rights"
    return "" if dict(person.guns).get(person.drop[1]) else f"The {person.drop[1]} must be reloaded"


def _offers(table: Fight, person: Person) -> Iterator[Offer]:
    if not _why_not(table, person):
        yield Offer("Fire", "crosshair", "Fire the held shot now. It hits, cannot be dodged and is not an action.")


def _accept(table: Fight, person: Person, order: Order) -> Plan:
    if reason := _why_not(table, person):
        raise Refused(reason)
    return (fire_held(person.id),)


ACTIONS = {"fire": Action(_offers, _accept, free=True)}
