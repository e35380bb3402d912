"""Getting ready to shoot: the quick draw, aiming and reloading."""

from collections.abc import Iterator

from skirmish.engine.events import Noted
from skirmish.engine.questions import Order, Rule
from skirmish.engine.values import Id, Refused
from skirmish.rules.verbs import Action, Offer, Plan
from skirmish.systems.covert_ops import reloading
from skirmish.systems.covert_ops.checks import (
    attempt,
    check_of,
)
from skirmish.systems.covert_ops.firefight.ranges import AIMED
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight
from skirmish.systems.covert_ops.people import Person, change

reload = STEPS.add("reload")(reloading.reload)


@STEPS.add("quick_draw")
def quick_draw(table: Fight, who: Id) -> Rule[None]:
    words = ("is no faster than anyone else", "has a gun out before anyone can blink")
    check = check_of(table[who], "soldier", "draws", words, kind="quick_draw")
    change(table, who, quick=bool((yield from attempt(table, check))))


def _aim_offers(table: Fight, person: Person) -> Iterator[Offer]:
    if person.guns and not person.moved:
        yield Offer("Aim", "eye", f"Give up this turn’s move, for +{AIMED} on the next shot.")


def _accept_aim(table: Fight, person: Person, order: Order) -> Plan:
    if person.moved or not person.guns:
        raise Refused("Aiming takes the place of the move" if person.guns else f"{person.name} has no gun")
    return (aim(person.id),)


@STEPS.add("aim")
def aim(table: Fight, who: Id) -> None:
    table.emit(Noted(figure=who, text=f"{change(table, who, aimed=True, moved=True).name} takes aim"))


def _reload_offers(table: Fight, person: Person) -> Iterator[Offer]:
    if reloading.worth_reloading(person):
        yield Offer("Reload", "rotate-cw", reloading.reload_hint(person))


def _accept_reload(table: Fight, person: Person, order: Order) -> Plan:
    if reason := reloading.why_no_reload(person):
        raise Refused(reason)
    return (reload(person.id),)


ACTIONS = {"aim": Action(_aim_offers, _accept_aim, free=True), "reload": Action(_reload_offers, _accept_reload)}
