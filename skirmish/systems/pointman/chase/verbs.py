"""What can be done in a chase: revealing a gadget, and shooting at a vehicle or the people in it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from skirmish.engine.events import Fell, Fired, Hurt
from skirmish.engine.questions import Option, Order, Rule
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import JUNCTION, Line, Preview, Row
from skirmish.engine.values import Id, Refused, listed, percent, signed
from skirmish.engine.world import Step
from skirmish.rules.chases import PUSH, quarry_of, rivals, vehicle_named, vehicle_of
from skirmish.rules.dice import when
from skirmish.rules.mission.previews import chance_preview
from skirmish.rules.reactions import Harm
from skirmish.rules.schema import fold
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, simple_verb
from .. import attacks, book
from ..attacks import Aim, Attack
from ..checks import attempt
from ..state import Agent, change
from ..verbs import BORROW, produce, reveal_verb
from .roads import PUSHED, ROADS, STRAIN, roads_open
from .state import FORKS, STEPS, Ride, Track, aboard, change_ride, personal_band, record, spot

SLICK, NITRO, SHIELD = "oil slick", "nitrous oxide", "bulletproof shield"
ITEMS = book.TABLES.read("concealed-in-a-chase", dict[str, str])
"""What can be revealed in a chase. Each gadget is in a vehicle once."""


def of_use(table: Track, agent: Agent, *, driving: bool) -> dict[str, str]:
    ride = vehicle_of(table, agent.id)
    shown = {item for who in ride.crew for item in table[who].revealed if item != book.PISTOL}
    fitted = bool(ride.make.body)
    wanted = {
        SLICK: fitted and driving and ride.id == quarry_of(table).id,
        NITRO: fitted and driving,
        SHIELD: fitted,
        book.PISTOL: not driving and book.PISTOL not in agent.weapons,
    }
    return {item: effect for item, effect in ITEMS.items() if wanted[item] and item not in shown}


@STEPS.add("reveal")
def reveal(table: Track, who: Id, item: str) -> None:
    ride = vehicle_of(table, who)
    produce(table, who, item)
    if item in (SLICK, NITRO):
        change_ride(table, ride.id, boost=ride.boost + book.FAVOUR)
    elif item == SHIELD:
        change_ride(table, ride.id, shielded=True)


class Gun(NamedTuple):
    weapon: str
    mounted: bool


def guns_of(table: Track, agent: Agent) -> list[Gun]:
    """Each mount fires once a turn, for anyone aboard."""
    ride = vehicle_of(table, agent.id)
    mounts = (Gun(w, True) for w in dict.fromkeys(ride.mounts) if ride.mounts.count(w) > ride.fired.count(w))
    return [*mounts, *(Gun(w, False) for w in dict.fromkeys(agent.weapons) if not agent.weapon(w).held)]


def ride_aimed_at(table: Track, agent: Agent, target: Id) -> Ride:
    for ride in rivals(table, vehicle_of(table, agent.id)):
        if target == ride.id or target in [each.id for each in aboard(table, ride)]:
            return ride
    raise Refused("That is no enemy who is still in the chase")


def shot_at(table: Track, agent: Agent, gun: Gun, target: Id) -> Attack:
    """Something with no Body is only its rider."""
    own, other = vehicle_of(table, agent.id), ride_aimed_at(table, agent, target)
    band, reach = max(own.gap, other.gap) if gun.mounted else personal_band(own, other), agent.weapon(gun.weapon).band
    if band > reach:
        short = f"the {book.title(gun.weapon)} reaches {book.BANDS[reach]}"
        raise Refused(f"That is {book.band_name(band)} range for him, and {short}")
    if target == other.id and other.make.body:
        aim = Aim(target, other.name, (Modifier(f"{other.name}’s Defense", other.defense),))
    else:
        cover = book.HEAVY_COVER if other.shielded else book.MEDIUM_COVER if other.make.body else book.NO_COVER
        aim = attacks.aim_at(agent, table[target] if target != other.id else aboard(table, other)[0], cover)
    busy = when(aboard(table, own)[0].id == agent.id and not gun.mounted, "At the wheel", -book.FAVOUR)
    return attacks.attack_with(table, agent, gun.weapon, [aim], busy, contested=False)


def denting(agent: Agent, ride: Ride, weapon: str, margin: int) -> Step:
    return attacks.damage_by(agent.id, ("dent", ride.id), agent.weapon(weapon), margin, -ride.make.armor, ride.body)


@STEPS.add("fire")
def fire(table: Track, who: Id, weapon: str, mounted: bool, target: Id) -> Rule[None]:
    agent, own = table[who], vehicle_of(table, who)
    attack, other = shot_at(table, agent, Gun(weapon, mounted), target), ride_aimed_at(table, agent, target)
    if table.setting.rules.lookouts:
        change_ride(table, own.id, gunners=(*own.gunners, who))
    if mounted:
        change_ride(table, own.id, fired=(*own.fired, weapon))
    elif weapon in book.THROWN:
        table.put(agent.without(weapon))
    aim = attack.aims[0]
    margin = min((yield from attempt(table, attack.check)) - aim.need, agent.weapon(weapon).most)
    table.emit(Fired(figure=who, target=other.id, start=spot(table, own), end=spot(table, other), hit=margin >= 0))
    if margin >= 0 and aim.whom == other.id:
        table.then(denting(agent, other, weapon, margin))
    elif margin >= 0:
        table.then(attacks.land(who, aim.whom, weapon, margin, True))


@STEPS.add("dent")
def dent(table: Track, which: Id, amount: int) -> None:
    ride = change_ride(table, which, body=vehicle_named(table, which).body - amount)
    if not ride.body:
        stop(table, ride, f"{ride.name} is wrecked")
    elif amount:
        text = f"{ride.name} is down to {ride.body} Body"
        detail = "Severe damage: −2 to Maneuver." if ride.severely_damaged else ""
        table.emit(Hurt(figure=which, at=spot(table, ride), text=text, detail=detail))


def stop(table: Track, ride: Ride, text: str) -> None:
    change_ride(table, ride.id, status="stopped")
    table.emit(Fell(figure=ride.id, at=spot(table, ride), status="stopped", side="", text=text))


@STEPS.add("fall")
def fall(table: Track, who: Id) -> None:
    ride = vehicle_of(table, who)
    driving, agent = aboard(table, ride)[0].id == who, change(table, who, status="dead")
    table.emit(Fell(figure=who, at=spot(table, ride), status="dead", side=agent.side, text=f"{agent.name} is killed"))
    if not aboard(table, ride):
        stop(table, ride, f"{ride.name} has nobody left to drive it")
    elif driving:
        table.note(ride.id, f"{aboard(table, ride)[0].name} takes the wheel")


def _accept_shot(table: Track, agent: Agent, order: Order) -> Plan:
    """A vehicle's id aims at the vehicle, and with the verb `snipe` at its driver."""
    target, guns = first_word(order, "a target"), guns_of(table, agent)
    if order.words[1:]:
        weapon = attacks.weapon_named(order.words[1], (gun.weapon for gun in guns), agent.name)
        guns = [gun for gun in guns if gun.weapon == weapon]
    if order.verb == "snipe":
        drivers = {ride.id: aboard(table, ride)[0].id for ride in rivals(table, vehicle_of(table, agent.id))}
        target = drivers.get(target, target)
    reason = f"{agent.name} has no gun"
    for gun in guns:
        try:
            shot_at(table, agent, gun, target)
        except Refused as refusal:
            reason = str(refusal)
        else:
            return (fire(agent.id, *gun, target),)
    raise Refused(reason)


def _shot_offers(table: Track, agent: Agent, *, sniping: bool = False) -> Iterator[Offer]:
    others = rivals(table, vehicle_of(table, agent.id))
    places = [(ride.id, spot(table, ride)) for ride in others]
    for weapon in dict.fromkeys(gun.weapon for gun in guns_of(table, agent)):
        name, code, words = book.title(weapon), agent.weapon(weapon).code, (fold(weapon),)
        if not sniping:
            yield Offer(name, "crosshair", f"{code} at the vehicle, less its Armor.", places, words)
        elif any(ride.make.body for ride in others):
            yield Offer(f"{name}: driver", "scan-eye", f"{code} at the driver, who has cover.", places, words)


def _shot_candidates(table: Track, agent: Agent) -> Iterator[Order]:
    """Naming a driver is the same as to snipe. No button names a passenger."""
    for ride in rivals(table, vehicle_of(table, agent.id)):
        for target in (ride.id, *(each.id for each in aboard(table, ride))):
            yield from (Order("shoot", (target, fold(gun.weapon))) for gun in guns_of(table, agent))


def _harm(table: Track, agent: Agent, attack: Attack) -> Harm:
    """To someone aboard, who cannot dodge there, but cheats death if he can."""
    aim = attack.aims[0]
    victim = table[aim.whom]
    return Harm.over(
        (attacks.harm_of(table, attacks.wounding(agent, victim, attack.weapon, total - aim.need), victim), share)
        for total, share in attack.check.totals().items()
        if total >= aim.need
    )


def _shot_preview(table: Track, agent: Agent, order: Order, plan: Plan) -> Preview:
    _, weapon, mounted, target = plan[0].args
    gun = Gun(weapon, mounted)
    attack, other = shot_at(table, agent, gun, target), ride_aimed_at(table, agent, target)
    aim, code = attack.aims[0], f"{agent.weapon(gun.weapon).code} + margin"
    hits = attack.check.chance()
    if aim.whom == other.id:
        ends, what = attacks.chance_by(attack, aim.need, partial(denting, agent, other, gun.weapon)), "wreck"
        rows = [
            Row(f"Damage, less Armor {other.make.armor}", code),
            Row(f"Wrecked ({other.body} Body left)", percent(ends), True),
        ]
    else:
        victim = table[aim.whom]
        harm = _harm(table, agent, attack)
        rows = [Row("Damage", code), *attacks.harm_rows(victim, harm, hits)]
        hits, ends, what = harm.hurt, harm.felled, "kill"
    shown = chance_preview(hits, f"to hit {aim.name}", (*attack.check.itemised(), *aim.itemised(), *rows))
    line = Line((spot(table, vehicle_of(table, agent.id)), spot(table, other)), "shot")
    return shown._replace(marks=(line,), tag=f"{shown.headline} to hit · {percent(ends)} to {what}")


_snipe_offers = partial(_shot_offers, sniping=True)
_SHOOT = Grammar("shoot sedan", "id", "kit?")
SHOTS: tuple[Verb[Track, Agent], ...] = (
    Verb(_SHOOT, _shot_offers, _accept_shot, preview=_shot_preview, candidates=_shot_candidates),
    Verb(_SHOOT.like("snipe sedan"), _snipe_offers, _accept_shot, preview=_shot_preview, candidates=lambda *_: ()),
)


def _borrow_to_drive(table: Track, driver: Agent) -> Iterable[Offer | Option]:
    """He rolls Pointman, so the group's other points are of no use to him."""
    return BORROW.offers(table, driver) if table.ledger.group[book.ATTRIBUTES.index(book.POINTMAN)] else ()


# The house rules' choices: a road, and pushing the vehicle.


def _road_offers(table: Track, driver: Agent) -> Iterator[Offer]:
    ends = [(word, FORKS[word]) for word in roads_open(bystanders=table.setting.rules.bystanders)]
    yield Offer("Road", "route", "Click the road to take this turn.", ends, radius=JUNCTION)


def _accept_road(table: Track, driver: Agent, order: Order) -> Plan:
    word, roads = first_word(order, "a road"), roads_open(bystanders=table.setting.rules.bystanders)
    if word not in roads:
        raise Refused(f"The roads here are {listed(roads)}")
    return (take_road(word),)


@STEPS.add("take_road")
def take_road(table: Track, word: str) -> None:
    record(table, road=word)


ROAD: Verb[Track, Agent] = Verb(Grammar("road fast", "|".join(ROADS)), _road_offers, _accept_road)


def pushes_left(table: Track, ride: Ride) -> int:
    """Before it would be severely damaged."""
    return max(0, (2 * ride.body - ride.make.body - 1) // (2 * STRAIN)) if table.setting.rules.pushing else 0


def _accept_push(table: Track, driver: Agent, order: Order) -> Plan:
    ride = vehicle_of(table, driver.id)
    if not table.setting.rules.pushing:
        raise Refused("Pushing is a house rule, and is not in use")
    if ride.pushed:
        raise Refused(f"{ride.name} is being pushed already")
    if ride.body <= STRAIN:
        raise Refused(f"{ride.name} has too little Body to be pushed")
    return (push(ride.id),)


@STEPS.add("push")
def push(table: Track, which: Id) -> None:
    ride = change_ride(table, which, pushed=True, body=vehicle_named(table, which).body - STRAIN)
    severe = " Severe damage: −2 to Maneuver." if ride.severely_damaged else ""
    table.note(
        which,
        f"{ride.name} is pushed to its limit",
        f"{signed(PUSHED)} to this roll, and {ride.body} Body left.{severe}",
    )


_PUSH = Offer("Push", "zap", f"{signed(PUSHED)} to this roll, for {STRAIN} of the vehicle’s Body.")

DRIVER = {
    PUSH: simple_verb(Grammar(PUSH), _PUSH, _accept_push, free=True),
    "borrow": replace(BORROW, offers=_borrow_to_drive),
    "reveal": reveal_verb(partial(of_use, driving=True), reveal),
}
"""The verbs of a driver who is about to roll."""
SHOOTER = {verb.word: verb for verb in (*SHOTS, BORROW, reveal_verb(partial(of_use, driving=False), reveal))}
"""Those of anyone whose turn it is to shoot."""
