"""A shot on the map, from the order to the wound."""

from collections.abc import Iterator
from math import dist

from skirmish.engine.events import Fired, Noted
from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.values import Id
from skirmish.geometry.plane import bearing
from skirmish.geometry.sight import Cover
from skirmish.geometry.squares import apart
from skirmish.rules.mission.state import foes, sees, standing
from skirmish.rules.verbs import Action, Offer, Plan, placed
from skirmish.systems.covert_ops import maneuvers
from skirmish.systems.covert_ops.checks import (
    action,
)
from skirmish.systems.covert_ops.damage import bullet_roll, damage_words
from skirmish.systems.covert_ops.dodging import DODGED, SHOULDERED, resist_shot
from skirmish.systems.covert_ops.firefight.hits import area_hit
from skirmish.systems.covert_ops.firefight.ranges import CLOSE, check_to_hit, chosen_mode, cover_of
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight, foe_named, turn_on
from skirmish.systems.covert_ops.firefight.wounds import wound
from skirmish.systems.covert_ops.kit import GLASER
from skirmish.systems.covert_ops.locations import CHEST, LEFT_ARM, LEGS
from skirmish.systems.covert_ops.people import Person, change
from skirmish.systems.covert_ops.shots import (
    HELD,
    RAPID,
    STYLES,
    TRICK,
    Mode,
    modes,
    spend_rounds,
)

_BUTTONS = {
    "": ("Shoot", "crosshair", ""),
    "burst": ("Burst", "zap", "Five rounds, for +10 and one more die."),
    **{
        style: (style.title(), icon, maneuvers.MANEUVERS[STYLES[style]])
        for style, icon in ((RAPID, "chevrons-down"), (TRICK, "spline"), (HELD, "hand"))
    },
}


def _shot_offers(table: Fight, person: Person) -> Iterator[Offer]:
    targets = placed(foes(table, person))
    for mode in modes(person, STYLES):
        label, icon, note = _BUTTONS[mode.manner]
        first = mode.gun == person.guns[0][0]
        # A second gun's every manner would crowd out the other buttons; an order can still name it.
        if first or not mode.style:
            label = label if first or mode.burst else mode.gun.split()[0].replace("Submachine", "SMG")
            hint = f"{mode.gun}, {damage_words(person, mode)}. {note}".strip()
            none = "" if mode.manner else "Nobody is in sight and range of a loaded gun"
            yield Offer(label, icon, hint, targets, (mode.word,), none=none)


def _accept_shot(table: Fight, person: Person, order: Order) -> Plan:
    target = foe_named(table, person, order)
    return (fire(person.id, target.id, *chosen_mode(table, person, target, "".join(order.words[1:]))),)


def bystander(table: Fight, person: Person, target: Person) -> Person | None:
    """Who would stop the bullet of a critical failure."""
    near = [p for p in standing(table) if p.id not in (person.id, target.id) and apart(p.at, target.at) <= CLOSE]
    near = [p for p in near if person.ammunition != GLASER and sees(table, person.at, p.at)]
    return min(near, key=lambda p: dist(p.at, target.at), default=None)


@STEPS.add("fire")
def fire(table: Fight, who: Id, whom: Id, gun: str, burst: bool, style: str) -> Rule[None]:
    mode, target = Mode(gun, burst, style), table[whom]
    person = change(table, who, facing=bearing(table[who].at, target.at))
    turn_on(table, who, [whom])
    if style != HELD:
        spend_rounds(table, who, mode)
    result = yield from action(table, who, lambda shooter: check_to_hit(table, shooter, target, mode))
    change(table, who, aimed=False, quick=False, traced=person.traced or burst)
    if style == HELD:
        if result:
            change(table, who, drop=(whom, gun))
            table.emit(Noted(figure=who, text=f"{person.name} has {target.name} dead to rights"))
    elif result:
        table.then(bullet_arrives(who, whom, *mode, result.critical or person.quick, result.ones))
    else:
        other = bystander(table, person, target) if result.critical else None
        struck, text = other or target, f"The shot goes wide, into {other.name}" if other else ""
        table.emit(Fired(figure=who, target=struck.id, start=person.at, end=struck.at, hit=bool(other), text=text))
        if other:
            table.then(bullet_wounds(who, other.id, gun, burst, int(style == TRICK), CHEST))


@STEPS.add("bullet_arrives")
def bullet_arrives(
    table: Fight, who: Id, whom: Id, gun: str, burst: bool, style: str, sudden: bool, ones: int
) -> Rule[None]:
    person, target = table[who], table[whom]
    outcome = yield from resist_shot(table, whom, person, Mode(gun, burst), sudden=sudden)
    table.emit(Fired(figure=who, target=whom, start=person.at, end=target.at, hit=outcome != DODGED))
    if outcome == DODGED:
        return
    area = LEFT_ARM if outcome == SHOULDERED else (yield from area_hit(person, target, "soldier", ones))
    if area in LEGS and style != TRICK and (cover_of(table, person, target) or Cover()).hard:
        table.emit(Noted(figure=whom, text=f"The shot is low, and {target.name}’s cover stops it"))
    else:
        halvings = (style == TRICK) + (outcome == SHOULDERED and not target.body)
        table.then(bullet_wounds(who, whom, gun, burst, halvings, area))


@STEPS.add("bullet_wounds")
def bullet_wounds(table: Fight, who: Id, whom: Id, gun: str, burst: bool, halvings: int, area: int) -> Rule[None]:
    damage = yield from roll(bullet_roll(table[who], Mode(gun, burst), table[whom].dr, halvings=halvings))
    wound(table, whom, damage, area)


ACTIONS = {"shoot": Action(_shot_offers, _accept_shot)}
