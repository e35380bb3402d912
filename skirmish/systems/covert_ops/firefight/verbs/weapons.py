"""Before the Alarm: putting weapons out of sight, or doing without them."""

from skirmish.engine.questions import Order
from skirmish.engine.scene import Peril, Preview, Row
from skirmish.engine.values import Id, Refused, listed, percent
from skirmish.rules.verbs import Grammar, Offer, Plan, simple_verb
from ...checks import count_action
from ...people import Person, change
from .. import quiet
from ..state import STEPS, Fight


def _check_it_matters(table: Fight, person: Person) -> None:
    if table.ledger.alarm or not table.setting.public:
        raise Refused("Nobody could pass for one of the public here")
    if not quiet.weapons_of(person):
        raise Refused(f"{person.name} has no weapon")


def _accept_conceal(table: Fight, person: Person, order: Order) -> Plan:
    _check_it_matters(table, person)
    if person.concealed:
        raise Refused(f"{person.name}’s weapons are concealed already")
    if gun := quiet.too_long(person):
        raise Refused(f"The {gun} is too long to conceal")
    return (conceal(person.id),)


@STEPS.add("conceal")
def conceal(table: Fight, who: Id) -> None:
    count_action(table, who)
    table.note(who, f"{change(table, who, concealed=True).name} conceals his weapons")


def _accept_ditch(table: Fight, person: Person, order: Order) -> Plan:
    _check_it_matters(table, person)
    return (ditch(person.id),)


@STEPS.add("ditch")
def ditch(table: Fight, who: Id) -> None:
    count_action(table, who)
    person = change(table, who, guns=(), hand_weapon="", grenades=(), drop=None, concealed=False)
    table.note(who, f"{person.name} ditches his weapons")


def _ditch_preview(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    searchers = [guard for guard in quiet.watchers(table) if quiet.checkpoint_of(table, guard)]
    rows = [Row("Gone for good", listed(dict.fromkeys(quiet.weapons_of(person))))]
    rows += [Row(f"If kept, {each.name} finds them", percent(quiet.chance_found(person, each))) for each in searchers]
    return Preview(
        "Unarmed",
        "and so sure to pass any search",
        rows=tuple(rows),
        tag="Unarmed",
        perils=(Peril(f"leaves {person.name} unarmed for good"),),
    )


_CONCEAL = Offer("Conceal", "eye-off", "An action. With no weapon in sight, he draws no notice on public ground.")
CONCEAL = simple_verb(Grammar("conceal"), _CONCEAL, _accept_conceal)
_DITCH = Offer("Ditch", "trash-2", "An action. His weapons are gone for good, and no search can find them.")
DITCH = simple_verb(Grammar("ditch"), _DITCH, _accept_ditch, preview=_ditch_preview)
