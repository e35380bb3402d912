"""Shooting, throwing and striking: the orders, and the weapon and targets that each means."""

from collections.abc import Iterator
from functools import partial

from skirmish.engine.forms import Field, PickForm, Review, sole
from skirmish.engine.questions import Choose, Option, Order, PickPoint, PickTarget, Rule, Target, choose
from skirmish.engine.values import Id, Refused, signed
from skirmish.rules.mission.state import foe_named, foes
from skirmish.rules.mission.views import known
from skirmish.rules.schema import fold
from skirmish.rules.verbs import Action, Offer, Plan, placed
from skirmish.systems.pointman.agents import Agent, change
from skirmish.systems.pointman.attacks import weapon_named
from skirmish.systems.pointman.kit import (
    AUTO,
    BANDS,
    BURST,
    GARROTTE,
    GRENADE,
    KNIFE,
    MELEE,
    SEMI,
    SINGLE,
    SPLITS,
    UNARMED,
    WEAPONS,
)
from skirmish.systems.pointman.mission.aiming import (
    HAND,
    others_in_shot,
    out_of_shot,
    throw_to,
)
from skirmish.systems.pointman.mission.firing import open_fire, throw
from skirmish.systems.pointman.mission.state import STEPS, Job, aware, beside, ids_in
from skirmish.systems.pointman.tables import CALLED_SHOT, LOCATIONS, title

RATES = {"split": SEMI, "burst": BURST, "spray": AUTO}
_RATE_OFFERS = {
    SEMI: ("Two targets", "One roll at −2, against two targets."),
    BURST: ("Burst", "One roll at −3, against up to three targets and any friend between them."),
    AUTO: ("Spray", "One roll against everyone in a 45° arc, at a further −2 for each after the nearest."),
}


def guns(agent: Agent) -> list[str]:
    """Whatever is fired or thrown at one person. A knife comes last, since throwing it loses it."""
    ranged = (w for w in dict.fromkeys(agent.weapons) if WEAPONS[w].band > MELEE and w != GRENADE)
    return sorted(ranged, key=lambda weapon: weapon == KNIFE)


def hand_weapons(agent: Agent) -> list[str]:
    return [weapon for weapon in dict.fromkeys(agent.weapons) if WEAPONS[weapon].held]


def _first_that_reaches(table: Job, agent: Agent, target: Agent, weapons: list[str]) -> str:
    if not weapons:
        raise Refused(f"{agent.name} has no weapon for that")
    reasons = {weapon: out_of_shot(table, agent, target, weapon) for weapon in weapons}
    if weapon := next((weapon for weapon, reason in reasons.items() if not reason), ""):
        return weapon
    raise Refused(reasons[max(weapons, key=lambda weapon: WEAPONS[weapon].band)])


def _shoot_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    for weapon in guns(agent):
        kind, label = WEAPONS[weapon], "Throw knife" if weapon == KNIFE else title(weapon)
        hint, none = f"{kind.code}, out to {BANDS[kind.band]} range.", "Nobody is in range and in sight"
        yield Offer(
            label, "crosshair", hint, placed(foes(table, agent)), (fold(weapon),), none=none * (weapon != KNIFE)
        )


def _accept_shot(table: Job, agent: Agent, order: Order) -> Plan:
    whom, *words = ids_in(order)
    weapons = [weapon_named(words[0], guns(agent), agent.name)] if words else guns(agent)
    weapon = _first_that_reaches(table, agent, foe_named(table, agent, whom), weapons)
    return (open_fire(agent.id, weapon, SINGLE, (whom,)),)


def _rate_offers(table: Job, agent: Agent, rate: str) -> Iterator[Offer]:
    if any(WEAPONS[weapon].rate == rate for weapon in agent.weapons):
        yield Offer(_RATE_OFFERS[rate][0], "locate-fixed", _RATE_OFFERS[rate][1], placed(foes(table, agent)))


def _accept_rate(table: Job, agent: Agent, order: Order) -> Plan:
    rate, ids = RATES[order.verb], tuple(dict.fromkeys(ids_in(order)))
    first, *others = (foe_named(table, agent, who) for who in ids)
    weapon = _first_that_reaches(table, agent, first, [gun for gun in guns(agent) if WEAPONS[gun].rate == rate])
    for other in others:
        _first_that_reaches(table, agent, other, [weapon])
    if rate == AUTO:
        return (open_fire(agent.id, weapon, rate, ids[:1]),)
    if not others and not others_in_shot(table, agent, weapon, ids):
        raise Refused("There is nobody else in range and in sight")
    return (open_fire(agent.id, weapon, rate, ids) if others else widen(agent.id, weapon, rate, ids),)


def with_the_nearest(table: Job, agent: Agent, weapon: str, rate: str, chosen: tuple[Id, ...]) -> tuple[Id, ...]:
    others = others_in_shot(table, agent, weapon, chosen) if rate in SPLITS else []
    return (*chosen, *(other.id for other in others))[: SPLITS.get(rate, (1, 0))[0]]


@STEPS.add("widen")
def widen(table: Job, who: Id, weapon: str, rate: str, chosen: tuple[Id, ...]) -> Rule[None]:
    """He is asked for further targets only where there are more than he can take."""
    agent, seen = table[who], known(table, table[who].side)
    others, room = others_in_shot(seen, agent, weapon, chosen), SPLITS[rate][0] - len(chosen)

    def accept(order: Order) -> Plan:
        if (whom := ids_in(order)[0]) not in [other.id for other in others]:
            raise Refused("Name another enemy who is in range and in sight")
        return (widen(who, weapon, rate, (*chosen, whom)),)

    pick = PickTarget(tuple(Target(other.id, other.at) for other in others))
    question = Choose(
        key="widen",
        seat=agent.side,
        figure=who,
        prompt=f"{agent.name} fires at {table[chosen[-1]].name}, and at whom else?",
        verbs=frozenset({"add"}),
        options=lambda: (Option("add", "Add a target", "locate-fixed", _RATE_OFFERS[rate][1], pick),),
        accept=accept,
        pass_label="The nearest",
    )
    plan = (yield from choose(question)) if 0 < room < len(others) else None
    table.then(*plan or [open_fire(who, weapon, rate, with_the_nearest(seen, agent, weapon, rate, chosen))])


def _strike_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    for weapon in hand_weapons(agent) + [UNARMED] * (hand_weapons(agent) in ([], [GARROTTE])):
        hint = f"{WEAPONS[weapon].code}, and quiet. He walks up first, if he has not moved."
        yield Offer(
            "Strike" if weapon == UNARMED else title(weapon),
            "swords",
            hint,
            placed(foes(table, agent)),
            (fold(weapon),),
        )


def _accept_blow(table: Job, agent: Agent, order: Order) -> Plan:
    whom, *words = ids_in(order)
    foe, weapons = foe_named(table, agent, whom), [*hand_weapons(agent), UNARMED]
    usable = (weapon for weapon in weapons if weapon != GARROTTE or not aware(table, foe))
    weapon = weapon_named(words[0], weapons, agent.name) if words else next(usable)
    if weapon == GARROTTE and aware(table, foe):
        raise Refused(f"{foe.name} is on his guard, and a garrotte needs him unaware")
    beside(table, agent, foe)
    return (open_fire(agent.id, weapon, HAND, (whom,)),)


def _throw_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    if GRENADE in agent.weapons:
        hint = "4d6 to everyone within 5″ of where it lands. It flies only as far, but may bounce round one corner."
        yield Offer("Grenade", "bomb", hint, pick=PickPoint())


def _accept_throw(table: Job, agent: Agent, order: Order) -> Plan:
    if GRENADE not in agent.weapons or not order.points:
        raise Refused("Say where to throw it" if GRENADE in agent.weapons else f"{agent.name} has no grenade")
    return (throw(agent.id, throw_to(table, agent, order.points[0])),)


def _call_form() -> PickForm:
    parts = tuple((part, "") for part in dict.fromkeys(LOCATIONS.values()))
    summary = f"The attack is at {signed(CALLED_SHOT)}. Where it lands changes only the story"
    return PickForm((Field("at", "Location", 1, 1, parts),), {"at": ("head",)}, lambda _: Review(summary, ()))


def _call_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    if table.ledger.alarm and not (agent.acted or agent.called):
        yield Offer("Call a shot", "scan-eye", "Call the location of this turn’s attack.", pick=_call_form())


def _accept_call(table: Job, agent: Agent, order: Order) -> Plan:
    if agent.called:
        raise Refused(f"{agent.name} has called his shot already")
    return (call(agent.id, sole(_call_form().filled(order.words), "at")),)


@STEPS.add("call")
def call(table: Job, who: Id, part: str) -> None:
    change(table, who, called=part)


ACTIONS = {
    "shoot": Action(_shoot_offers, _accept_shot),
    **{verb: Action(partial(_rate_offers, rate=rate), _accept_rate) for verb, rate in RATES.items()},
    "strike": Action(_strike_offers, _accept_blow),
    "throw": Action(_throw_offers, _accept_throw),
}
CALLS = {"call": Action(_call_offers, _accept_call, free=True)}
