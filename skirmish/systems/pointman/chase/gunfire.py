"""Shooting from one vehicle at another, or at the people in it."""

from typing import NamedTuple

from skirmish.engine.events import Fell, Fired, Hurt, Noted
from skirmish.engine.questions import Rule
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Refused
from skirmish.engine.world import Step
from skirmish.systems.pointman.agents import Agent, change
from skirmish.systems.pointman.attacks import Aim, Attack, aim_at, attack_with
from skirmish.systems.pointman.chase.state import (
    STEPS,
    Ride,
    Track,
    aboard,
    change_ride,
    personal_band,
    ride_named,
    ride_of,
    rivals,
    spot,
)
from skirmish.systems.pointman.checks import attempt
from skirmish.systems.pointman.damage import land, weapon_damage
from skirmish.systems.pointman.kit import BANDS, THROWN, WEAPONS, band_name
from skirmish.systems.pointman.tables import FAVOUR, title

VEHICLE_DEFENSE, MEDIUM_COVER, HEAVY_COVER = 7, 2, 3


class Gun(NamedTuple):
    weapon: str
    mounted: bool


def guns_of(table: Track, agent: Agent) -> list[Gun]:
    """Each mount fires once a turn, for anyone aboard."""
    ride = ride_of(table, agent.id)
    mounts = (Gun(w, True) for w in dict.fromkeys(ride.mounts) if ride.mounts.count(w) > ride.fired.count(w))
    return [*mounts, *(Gun(w, False) for w in dict.fromkeys(agent.weapons) if not WEAPONS[w].held)]


def ride_aimed_at(table: Track, agent: Agent, target: Id) -> Ride:
    for ride in rivals(table, ride_of(table, agent.id)):
        if target == ride.id or target in [each.id for each in aboard(table, ride)]:
            return ride
    raise Refused("That is no enemy who is still in the chase")


def shot_at(table: Track, agent: Agent, gun: Gun, target: Id) -> Attack:
    """Something with no Body is only its rider."""
    own, other = ride_of(table, agent.id), ride_aimed_at(table, agent, target)
    band, reach = max(own.gap, other.gap) if gun.mounted else personal_band(own, other), WEAPONS[gun.weapon].band
    if band > reach:
        raise Refused(f"That is {band_name(band)} range for him, and the {title(gun.weapon)} reaches {BANDS[reach]}")
    if target == other.id and other.make.body:
        aim = Aim(target, other.name, (Modifier(f"{other.name}’s Defense", VEHICLE_DEFENSE + other.maneuver),))
    else:
        cover = HEAVY_COVER if other.shielded else MEDIUM_COVER * bool(other.make.body)
        aim = aim_at(agent, table[target] if target != other.id else aboard(table, other)[0], cover)
    busy = Modifier("He is driving", -FAVOUR * (aboard(table, own)[0].id == agent.id and not gun.mounted))
    return attack_with(table, agent, gun.weapon, [aim], busy, contested=False)


def denting(who: Id, ride: Ride, weapon: str, margin: int) -> Step:
    return weapon_damage(who, ("dent", ride.id), weapon, margin, -ride.make.armor, ride.body)


@STEPS.add("fire")
def fire(table: Track, who: Id, weapon: str, mounted: bool, target: Id) -> Rule[None]:
    agent, own = table[who], ride_of(table, who)
    attack, other = shot_at(table, agent, Gun(weapon, mounted), target), ride_aimed_at(table, agent, target)
    if mounted:
        change_ride(table, own.id, fired=(*own.fired, weapon))
    elif weapon in THROWN:
        place = agent.weapons.index(weapon)
        change(table, who, weapons=agent.weapons[:place] + agent.weapons[place + 1 :])
    aim = attack.aims[0]
    margin = min((yield from attempt(table, attack.check)) - aim.need, WEAPONS[weapon].most)
    table.emit(Fired(figure=who, target=other.id, start=spot(table, own), end=spot(table, other), hit=margin >= 0))
    if margin >= 0:
        table.then(
            denting(who, other, weapon, margin) if aim.whom == other.id else land(who, aim.whom, weapon, margin, True)
        )


@STEPS.add("dent")
def dent(table: Track, which: Id, amount: int) -> None:
    ride = change_ride(table, which, body=ride_named(table, which).body - amount)
    if not ride.body:
        stop(table, ride, f"{ride.name} is wrecked")
    elif amount:
        text, detail = (
            f"{ride.name} is down to {ride.body} Body",
            "Severe damage: −2 to Maneuver." * ride.severely_damaged,
        )
        table.emit(Hurt(figure=which, at=spot(table, ride), text=text, detail=detail))


def stop(table: Track, ride: Ride, text: str) -> None:
    change_ride(table, ride.id, status="stopped")
    table.emit(Fell(figure=ride.id, at=spot(table, ride), status="stopped", side="", text=text))


@STEPS.add("fall")
def fall(table: Track, who: Id) -> None:
    ride = ride_of(table, who)
    driving, agent = aboard(table, ride)[0].id == who, change(table, who, status="dead")
    table.emit(Fell(figure=who, at=spot(table, ride), status="dead", side=agent.side, text=f"{agent.name} is killed"))
    if not aboard(table, ride):
        stop(table, ride, f"{ride.name} has nobody left to drive it")
    elif driving:
        table.emit(Noted(figure=ride.id, text=f"{aboard(table, ride)[0].name} takes the wheel"))
