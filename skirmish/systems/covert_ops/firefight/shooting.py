"""Shots on the map: range, cover, maneuvers, criticals, aiming and reloading."""

from collections.abc import Iterator
from math import dist

from skirmish.engine.events import Fired, Noted
from skirmish.engine.questions import Choose, Modifier, Option, Order, Refused, Rule, choose, roll
from skirmish.engine.values import Id, counted
from skirmish.geometry.plane import bearing
from skirmish.geometry.sight import Cover
from skirmish.geometry.squares import apart
from skirmish.systems.common.offers import Action, Offer, Plan, placed
from skirmish.systems.common.state import change, sees, standing
from skirmish.systems.covert_ops import maneuvers
from skirmish.systems.covert_ops.checks import EXTRA_ACTION, Check, action, attempt, check_of, extra_actions
from skirmish.systems.covert_ops.firefight.hits import area_hit, calling, is_located
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight, count_action, foe_named, foes, friends, touching
from skirmish.systems.covert_ops.firefight.wounds import surrender, wound
from skirmish.systems.covert_ops.kit import BANDS, GLASER
from skirmish.systems.covert_ops.locations import CHEST, LEFT_ARM, LEGS
from skirmish.systems.covert_ops.people import Person
from skirmish.systems.covert_ops.shots import (
    DODGED,
    HELD,
    RAPID,
    SHOULDERED,
    TRICK,
    Mode,
    bullet_roll,
    damage_words,
    mode_for,
    modes,
    refill,
    resist,
    shot_check,
    spend_rounds,
)

REACHES = (10, 25, 60, 120)
"""In spaces: Short, Medium, Long, and the band beyond that Extended Range gives a rifle."""
HINDERED, AIMED, CLOSE, EARSHOT = -20, 10, 2, 5

_STYLES = {RAPID: maneuvers.RAPID_FIRE, TRICK: maneuvers.TRICK_SHOT, HELD: maneuvers.DEAD_TO_RIGHTS}
_BUTTONS = {
    "": ("Shoot", "crosshair", ""),
    "burst": ("Burst", "zap", "Five rounds, for +10 and one more die."),
    **{
        style: (style.title(), icon, maneuvers.MANEUVERS[_STYLES[style]])
        for style, icon in ((RAPID, "chevrons-down"), (TRICK, "spline"), (HELD, "hand"))
    },
}


def modes_of(person: Person) -> list[Mode]:
    styles = [style for style, maneuver in _STYLES.items() if person.knows(maneuver)]
    return [*modes(person), *(Mode(gun, style=style) for style in styles for gun, _ in person.guns)]


def band_to(person: Person, target: Person) -> str:
    """The band that his gun must reach."""
    spaces, longer = apart(person.at, target.at), person.aimed and person.knows(maneuvers.EXTENDED_RANGE)
    for band, reach in zip(BANDS, REACHES[longer:], strict=False):
        if spaces <= reach:
            return band
    raise Refused(f"{target.name} is beyond Long range")


def cover_of(table: Fight, person: Person, target: Person) -> Cover | None:
    return table.setting.board.sight.cover(person.at, target.at, table.ledger.doors.shut)


def chosen_mode(table: Fight, person: Person, target: Person, named: str) -> Mode:
    mode = mode_for(person, named, band_to(person, target), modes_of(person))
    if not sees(table, person.at, target.at):
        raise Refused(f"{person.name} cannot see {target.name}")
    return mode


def check_to_hit(table: Fight, person: Person, target: Person, mode: Mode) -> Check:
    spaces, knows = apart(person.at, target.at), person.knows
    covered = mode.style != TRICK and any(cover_of(table, person, target) or ())
    dark = target.at in table.setting.dark and not (knows(maneuvers.IN_THE_DARK) and spaces <= EARSHOT)
    beset = not knows(maneuvers.FROM_MELEE) and any(touching(table, person.at, p.at) for p in foes(table, person))
    tangled = not knows(maneuvers.INTO_MELEE) and any(touching(table, target.at, p.at) for p in friends(table, person))
    parts = (
        Modifier("Cover", HINDERED * covered),
        Modifier("Darkness", HINDERED * dark),
        Modifier("From melee", HINDERED * beset),
        Modifier("Into melee", HINDERED * tangled),
        Modifier("Aimed", AIMED * person.aimed),
        Modifier("Point blank", 10 * (spaces <= CLOSE and knows(maneuvers.POINT_BLANK))),
        Modifier(maneuvers.ON_THE_RUN, -EXTRA_ACTION * (person.ran and knows(maneuvers.ON_THE_RUN))),
        *calling(person, target),
    )
    return shot_check(person, target, mode, *parts, located=is_located(person, target))


def _shot_offers(table: Fight, person: Person) -> Iterator[Offer]:
    targets = placed(foes(table, person))
    for mode in modes_of(person):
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


@STEPS.add
def fire(table: Fight, who: Id, whom: Id, gun: str, burst: bool, style: str) -> Rule[None]:
    mode, target = Mode(gun, burst, style), table[whom]
    person = change(table, who, facing=bearing(table[who].at, target.at), drop=None)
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
            table.then(bullet_wounds(who, other.id, gun, burst, 0, CHEST))


@STEPS.add
def bullet_arrives(
    table: Fight, who: Id, whom: Id, gun: str, burst: bool, style: str, sudden: bool, ones: int
) -> Rule[None]:
    person, target = table[who], table[whom]
    what = f"{person.name}’s {gun} ({damage_words(person, Mode(gun, burst))}){', too fast to dodge' * sudden}"
    outcome = yield from resist(table, whom, what, shoulder=target.knows(maneuvers.SHOULDER), only_bones=sudden)
    table.emit(Fired(figure=who, target=whom, start=person.at, end=target.at, hit=outcome != DODGED))
    if outcome == DODGED:
        return
    area = LEFT_ARM if outcome == SHOULDERED else (yield from area_hit(person, target, "soldier", ones))
    if area in LEGS and style != TRICK and (cover_of(table, person, target) or Cover()).hard:
        table.emit(Noted(figure=whom, text=f"The shot is low, and {target.name}’s cover stops it"))
    else:
        halvings = (style == TRICK) + (outcome == SHOULDERED and not target.body)
        table.then(bullet_wounds(who, whom, gun, burst, halvings, area))


@STEPS.add
def bullet_wounds(table: Fight, who: Id, whom: Id, gun: str, burst: bool, halvings: int, area: int) -> Rule[None]:
    damage = yield from roll(bullet_roll(table[who], Mode(gun, burst), table[whom].dr, halvings=halvings))
    wound(table, whom, damage, area)


def holder_of(table: Fight, person: Person) -> Person | None:
    """Who has someone dead to rights, and can still see him."""
    holders = (foe for foe in foes(table, person) if foe.drop and foe.drop[0] == person.id)
    return next((foe for foe in holders if sees(table, foe.at, person.at)), None)


@STEPS.add
def face_the_drop(table: Fight, who: Id) -> Rule[None]:
    person = table[who]
    if not person.standing or not (holder := holder_of(table, person)) or not holder.drop:
        return
    gun = holder.drop[1]
    yields = yield from choose(
        Choose(
            key="drop",
            seat=person.side,
            figure=who,
            prompt=f"{holder.name} has {person.name} dead to rights",
            verbs=frozenset({"surrender"}),
            options=lambda: (Option("surrender", "Surrender", "flag", "He is out of the fight, unhurt."),),
            accept=lambda _: True,
            pass_label="Take the bullet",
        )
    )
    change(table, holder.id, drop=None)
    if yields:
        surrender(table, who)
    elif dict(holder.guns).get(gun):
        spend_rounds(table, holder.id, Mode(gun))
        table.emit(Fired(figure=holder.id, target=who, start=holder.at, end=person.at, hit=True))
        table.then(bullet_wounds(holder.id, who, gun, False, 0, CHEST), face_the_drop(who))


@STEPS.add
def quick_draw(table: Fight, who: Id) -> Rule[None]:
    words = ("is no faster than anyone else", "has a gun out before anyone can blink")
    change(table, who, quick=bool((yield from attempt(table, check_of(table[who], "soldier", "draws", words)))))


def _aim_offers(table: Fight, person: Person) -> Iterator[Offer]:
    if person.guns and not person.moved:
        yield Offer("Aim", "eye", f"Give up this turn’s move, for +{AIMED} on the next shot.")


def _accept_aim(table: Fight, person: Person, order: Order) -> Plan:
    if person.moved or not person.guns:
        raise Refused("Aiming takes the place of the move" if person.guns else f"{person.name} has no gun")
    return (aim(person.id),)


@STEPS.add
def aim(table: Fight, who: Id) -> None:
    table.emit(Noted(figure=who, text=f"{change(table, who, aimed=True, moved=True).name} takes aim"))


def _why_no_reload(person: Person) -> str:
    if all(left == person.magazine(gun) for gun, left in person.guns):
        return f"{person.name} has nothing to reload"
    return "" if person.reloads else f"{person.name} has no spare ammunition"


def _reload_offers(table: Fight, person: Person) -> Iterator[Offer]:
    if not _why_no_reload(person):
        how = "An action" if person.knows(maneuvers.SWIFT_LOAD) else "A DEX check"
        yield Offer("Reload", "rotate-cw", f"{how}. {counted(person.reloads, 'reload')} left.")


def _accept_reload(table: Fight, person: Person, order: Order) -> Plan:
    if reason := _why_no_reload(person):
        raise Refused(reason)
    return (reload(person.id),)


@STEPS.add
def reload(table: Fight, who: Id) -> Rule[None]:
    words = ("fumbles the magazine", "finds a magazine")
    if table[who].knows(maneuvers.SWIFT_LOAD):
        count_action(table, who)
    elif not (yield from action(table, who, lambda p: check_of(p, "dex", "reloads", words, extra_actions(p)))):
        return
    change(table, who, reloads=table[who].reloads - 1)
    refill(table, who)


ACTIONS = {
    "shoot": Action(_shot_offers, _accept_shot),
    "aim": Action(_aim_offers, _accept_aim, free=True),
    "reload": Action(_reload_offers, _accept_reload),
}
