"""Where a shot or a blow lands, when hit locations are in use."""

from collections.abc import Iterator

from skirmish.engine.forms import Field, PickForm, Review, sole
from skirmish.engine.questions import Choose, Option, Order, Rule, choose
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.state import foes
from skirmish.rules.names import squashed
from skirmish.rules.verbs import Action, Offer, Plan
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight
from skirmish.systems.covert_ops.locations import AREAS, CHEST, area_at, called_shot, within_bump
from skirmish.systems.covert_ops.people import Person, change

ANYWHERE = "anywhere"


def is_located(person: Person, target: Person) -> bool:
    """Whether the ones die of the roll to hit will matter."""
    return bool(target.body) and not person.called


def calling(person: Person, target: Person) -> list[Modifier]:
    return [called_shot(AREAS.index(person.called))] if target.body and person.called else []


def area_hit(person: Person, target: Person, skill: str, ones: int) -> Rule[int]:
    """The question's plan is the area that he bumps the hit to, counting from 1."""
    if not is_located(person, target):
        return AREAS.index(person.called) if target.body else CHEST
    rolled = area_at(ones)
    others = {squashed(AREAS[a]): a for a in within_bump(ones, person.dossier.level(skill)) if a != rolled}

    def accept(order: Order) -> int:
        if (name := squashed("".join(order.words))) not in others:
            raise Refused(f"{person.name} cannot bump a hit in the {AREAS[rolled]} that far")
        return others[name] + 1

    bumped = yield from choose(
        Choose(
            key="bump",
            seat=person.side,
            figure=person.id,
            prompt=f"{person.name} hits {target.name} in the {AREAS[rolled]}. Bump it?",
            verbs=frozenset({"bump"}),
            options=lambda: tuple(
                Option("bump", AREAS[area].capitalize(), "locate-fixed", f"{target.body[area]} BP left.", words=(word,))
                for word, area in others.items()
            ),
            accept=accept,
            pass_label=f"The {AREAS[rolled]}",
            forced=not others,
        )
    )
    return bumped - 1 if bumped else rolled


def _form(person: Person) -> PickForm:
    choices = ((ANYWHERE, "No penalty"), *((name, str(called_shot(n).amount)) for n, name in enumerate(AREAS)))
    review = Review("It holds for the rest of this turn", ())
    return PickForm((Field("area", "Aim at", 1, 1, choices),), {"area": (person.called or ANYWHERE,)}, lambda _: review)


def _offers(table: Fight, person: Person) -> Iterator[Offer]:
    if any(foe.body for foe in foes(table, person)):
        yield Offer("Call", "locate-fixed", "Choose where your hits will land, at a penalty.", pick=_form(person))


def _accept(table: Fight, person: Person, order: Order) -> Plan:
    if not table.setting.rules.hit_locations:
        raise Refused("Hit locations are not in use")
    area = sole(_form(person).filled(order.words), "area")
    return (call(person.id, area * (area != ANYWHERE)),)


@STEPS.add("call")
def call(table: Fight, who: Id, area: str) -> None:
    change(table, who, called=area)


ACTIONS = {"call": Action(_offers, _accept, free=True)}
