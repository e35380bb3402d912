"""The questions of a chase: what a driver does before his roll, and whom each person shoots at."""

from collections.abc import Iterator

from skirmish.engine.questions import Choose, Option, Order, Rule, choose
from skirmish.engine.values import Id, Refused
from skirmish.rules.schema import fold
from skirmish.rules.verbs import Offer, Plan, first_word, offered
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.attacks import weapon_named
from skirmish.systems.pointman.chase.gunfire import fire, guns_of, shot_at
from skirmish.systems.pointman.chase.state import (
    STEPS,
    Track,
    aboard,
    change_ride,
    quarry_of,
    ride_named,
    ride_of,
    rivals,
    spot,
)
from skirmish.systems.pointman.checks import borrow, borrow_option, points_to_borrow
from skirmish.systems.pointman.concealment import item_revealed, produce, reveal_option
from skirmish.systems.pointman.kit import PISTOL, WEAPONS
from skirmish.systems.pointman.tables import FAVOUR, title

SLICK, NITRO, SHIELD = "oil slick", "nitrous oxide", "bulletproof shield"
ITEMS = {
    SLICK: "+2 to this turn’s roll, for the quarry.",
    NITRO: "+2 to this turn’s roll.",
    SHIELD: "Everyone aboard has Heavy cover from now on.",
    PISTOL: "2d6, out to Medium range.",
}
"""What can be revealed in a chase. Each gadget is in a vehicle once."""


def _of_use(table: Track, agent: Agent, *, driving: bool) -> dict[str, str]:
    ride = ride_of(table, agent.id)
    shown = {item for who in ride.crew for item in table[who].revealed if item != PISTOL}
    fitted = bool(ride.make.body)
    wanted = {
        SLICK: fitted and driving and ride.id == quarry_of(table).id,
        NITRO: fitted and driving,
        SHIELD: fitted,
        PISTOL: not driving and PISTOL not in agent.weapons,
    }
    return {item: effect for item, effect in ITEMS.items() if wanted[item] and item not in shown}


@STEPS.add("reveal")
def reveal(table: Track, who: Id, item: str) -> None:
    ride = ride_of(table, who)
    produce(table, who, item)
    change_ride(
        table, ride.id, boost=ride.boost + FAVOUR * (item in (SLICK, NITRO)), shielded=ride.shielded or item == SHIELD
    )


def _extra(table: Track, agent: Agent, order: Order, *, driving: bool) -> Plan:
    if order.verb == "borrow":
        return (borrow(agent.id, points_to_borrow(table, agent, order)),)
    return (reveal(agent.id, item_revealed(table, agent, order, _of_use(table, agent, driving=driving))),)


def _extras(table: Track, agent: Agent, *, driving: bool) -> list[Option]:
    return [*borrow_option(table, agent), *reveal_option(table, agent, _of_use(table, agent, driving=driving))]


@STEPS.add("take_the_wheel")
def take_the_wheel(table: Track, which: Id) -> Rule[None]:
    ride = ride_named(table, which)
    driver = aboard(table, ride)[0]
    options = [o for o in _extras(table, driver, driving=True) if o.verb != "borrow" or table.ledger.group[0]]
    question = Choose(
        key="drive",
        seat=ride.side,
        figure=driver.id,
        prompt=f"{driver.name} is about to roll",
        verbs=frozenset({"borrow", "reveal"}),
        options=lambda: tuple(options),
        accept=lambda order: _extra(table, driver, order, driving=True),
        pass_label="Roll",
        forced=not options and not driver.borrowed and not ride.boost,
    )
    if plan := (yield from choose(question)):
        table.then(*plan, take_the_wheel(which))


def _shot(table: Track, agent: Agent, order: Order) -> Plan:
    """A vehicle's id aims at the vehicle, and with the verb `snipe` at its driver."""
    target, guns = first_word(order, "a target"), guns_of(table, agent)
    if order.words[1:]:
        weapon = weapon_named(order.words[1], (gun.weapon for gun in guns), agent.name)
        guns = [gun for gun in guns if gun.weapon == weapon]
    if order.verb == "snipe":
        target = next(
            (aboard(table, r)[0].id for r in rivals(table, ride_of(table, agent.id)) if r.id == target), target
        )
    reason = f"{agent.name} has no gun"
    for gun in guns:
        try:
            shot_at(table, agent, gun, target)
        except Refused as refusal:
            reason = str(refusal)
        else:
            return (fire(agent.id, *gun, target),)
    raise Refused(reason)


def _shots(table: Track, agent: Agent) -> Iterator[Option]:
    others = rivals(table, ride_of(table, agent.id))
    places = [(ride.id, spot(table, ride)) for ride in others]
    for weapon in dict.fromkeys(gun.weapon for gun in guns_of(table, agent)):
        code, words = WEAPONS[weapon].code, (fold(weapon),)
        offers = {
            "shoot": Offer(title(weapon), "crosshair", f"{code} at the vehicle, less its Armor.", places, words),
            "snipe": Offer(
                f"{title(weapon)}: driver", "scan-eye", f"{code} at the driver, who has cover.", places, words
            ),
        }
        for verb, offer in offers.items():
            if verb == "shoot" or any(ride.make.body for ride in others):
                yield from offered(verb, offer, lambda order: _shot(table, agent, order))


@STEPS.add("take_aim")
def take_aim(table: Track, who: Id) -> Rule[None]:
    agent, ride = table[who], ride_of(table, who)
    if not agent.standing or "stopped" in (ride.status, quarry_of(table).status) or ride.status == "lost":
        return
    shots = tuple(_shots(table, agent))
    extras = _extras(table, agent, driving=False)
    question = Choose(
        key="shoot",
        seat=agent.side,
        figure=who,
        prompt=f"{agent.name} shoots",
        verbs=frozenset({"shoot", "snipe", "borrow", "reveal"}),
        options=lambda: (*shots, *(option for option in extras if shots or option.verb == "reveal")),
        accept=lambda order: (
            _shot(table, agent, order)
            if order.verb in ("shoot", "snipe")
            else (*_extra(table, agent, order, driving=False), take_aim(who))
        ),
        pass_label="Hold fire",
        forced=not shots and bool(guns_of(table, agent) or not any(option.verb == "reveal" for option in extras)),
    )
    table.then(*(yield from choose(question)) or ())
