"""Shooting and striking; aiming and reloading."""

from collections.abc import Iterator

from skirmish.engine.events import Fired, Fought, Noted
from skirmish.engine.questions import Order, Rule
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Refused
from skirmish.geometry.plane import bearing
from skirmish.geometry.squares import apart
from skirmish.rules.mission.state import figure_named, foes, sees, touching
from skirmish.rules.names import squashed
from skirmish.rules.verbs import Offer, Plan, first_word, placed
from skirmish.systems.heist.checks import Check, attempt, check_of, damage_words, darkness
from skirmish.systems.heist.explosives import explode
from skirmish.systems.heist.kit import AMMO, GUNS, ROCKET
from skirmish.systems.heist.noticing import observe
from skirmish.systems.heist.state import STEPS, Action, Figure, Heist, board_of, change
from skirmish.systems.heist.structures import shielded
from skirmish.systems.heist.suspicion import din, outrage
from skirmish.systems.heist.tables import ATTACK, END, GENERAL, ITEM, STANCES
from skirmish.systems.heist.weapons import (
    FISTS,
    HANDS,
    Mode,
    akimbo,
    check_rate,
    damage_of,
    gun_modes,
    gunnery,
    hand_modes,
    in_range,
    loaded,
    modes_named,
    reloadable,
    roll_damage,
    shots_of,
    spend_round,
    with_load,
)
from skirmish.systems.heist.wounds import hurt


def _victim(table: Heist, figure: Figure, order: Order) -> Figure:
    target = figure_named(table, first_word(order, "a target"))
    if target.side == figure.side or target.status == "dead":
        raise Refused(f"{target.name} is no target")
    return target


def _shoot_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    modes = gun_modes(figure)
    for mode in modes:
        several = sum(m.weapon == mode.weapon and m.usual for m in modes) > 1
        short = mode.calibre if several else mode.weapon.split()[0] if figure.guns[1:] else "Shoot"
        label = ("Burst" if short == "Shoot" else f"{short} ×3") if mode.burst else short
        rate = "three shots at −2" if mode.burst else "one shot"
        hint = f"{mode.weapon}, {mode.calibre}: {rate}, for {AMMO[mode.calibre].damage}."
        none = "Nobody is in sight and range" if loaded(figure, mode) else "It must be reloaded"
        try:
            check_rate(figure, mode)
        except Refused as reason:
            none = str(reason)
        yield Offer(label, "crosshair", hint, placed(foes(table, figure)), (mode.word,), none=none)


def _accept_shoot(table: Heist, figure: Figure, order: Order) -> Plan:
    target, modes = _victim(table, figure, order), modes_named(gun_modes(figure), order, figure)
    if not sees(table, figure.at, target.at):
        raise Refused(f"{target.name} is out of sight")
    if shielded(table, figure.at, target.at):
        raise Refused(f"{target.name} is behind bulletproof glass")
    reaching = [mode for mode in modes if in_range(figure, target, mode)]
    if not reaching:
        raise Refused(f"{target.name} is {apart(figure.at, target.at):g} squares away, out of range")
    mode = next((mode for mode in reaching if loaded(figure, mode)), None)
    if mode is None:
        raise Refused(f"The {reaching[0].weapon} must be reloaded")
    check_rate(figure, mode)
    shots = (attack(figure.id, target.id, *mode) for _ in range(shots_of(figure, mode)))
    return (*shots, be_seen_fighting(figure.id, target.id, mode.weapon))


def _strike_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    for mode in hand_modes(figure):
        damage = damage_words(*damage_of(figure, mode))
        label = "Punch" if mode.weapon == FISTS else mode.weapon
        yield Offer(
            label,
            "swords",
            f"Hit someone on the next square for {damage}.",
            placed(foes(table, figure)),
            (mode.word,),
        )


def _accept_strike(table: Heist, figure: Figure, order: Order) -> Plan:
    target, mode = _victim(table, figure, order), modes_named(hand_modes(figure), order, figure)[0]
    if not touching(table, figure.at, target.at):
        raise Refused(f"{target.name} is not on the next square")
    return (attack(figure.id, target.id, *mode), be_seen_fighting(figure.id, target.id, mode.weapon))


def attack_check(table: Heist, figure: Figure, target: Figure, mode: Mode) -> Check:
    dark, words = darkness(table, figure, target.at), (f"misses {target.name}", f"hits {target.name}")
    if mode.calibre:
        skill, purpose, extra = gunnery(figure, mode)
        cover = board_of(table).sight.cover(figure.at, target.at, table.ledger.doors.shut)
        extra += (
            Modifier("Partial cover", -2 * bool(cover and (cover.hard or cover.soft))),
            Modifier(f"Target {target.stance}", STANCES[target.stance].to_be_shot),
        )
    else:
        skill, purpose, extra = HANDS[mode.weapon].skill, "" if mode.weapon == FISTS else akimbo(figure), ()
    return check_of(table, figure, skill, f"attacks {target.name}", words, (*extra, *dark), purpose, target.id)


@STEPS.add("attack")
def attack(table: Heist, who: Id, whom: Id, weapon: str, calibre: str, burst: bool) -> Rule[None]:
    mode, target = Mode(weapon, calibre, burst), table[whom]
    if table[who].at != target.at:
        change(table, who, facing=bearing(table[who].at, target.at))
    figure = spend_round(table, who, mode)
    hit = yield from attempt(table, attack_check(table, figure, target, mode))
    if calibre == ROCKET and hit:
        table.then(explode(who, ROCKET, figure.at, target.at, 0, None))
        return
    if calibre:
        table.emit(Fired(figure=who, target=whom, start=figure.at, end=target.at, hit=hit))
    elif hit:
        table.emit(Fought(figure=who, other=whom, at=target.at))
    if hit:
        hurt(table, whom, (yield from roll_damage(figure, mode)), who)


@STEPS.add("be_seen_fighting")
def be_seen_fighting(table: Heist, who: Id, whom: Id, weapon: str) -> None:
    """Only after the damage, so that whoever is felled at once calls nobody."""
    outrage(table, who, (table[who].at, table[whom].at), loud=weapon in GUNS)
    if weapon == "Chainsaw":
        din(table, who, table[who].at)
    observe(table)


def _aim_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if gun_modes(figure) and not figure.moved and any(sees(table, figure.at, f.at) for f in foes(table, figure)):
        yield Offer("Aim", "locate-fixed", "+2 to shoot this turn, for a figure that has not moved.")


def _accept_aim(table: Heist, figure: Figure, order: Order) -> Plan:
    if figure.moved:
        raise Refused(f"{figure.name} has moved, and cannot aim")
    return (aim(figure.id),)


@STEPS.add("aim")
def aim(table: Heist, who: Id) -> None:
    table.emit(Noted(figure=who, text=f"{change(table, who, aimed=True).name} takes aim"))


def _reload_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if reloadable(figure):
        yield Offer("Reload", "rotate-cw", "Fill the emptiest gun. It takes the rest of the turn.")


def _accept_reload(table: Heist, figure: Figure, order: Order) -> Plan:
    name = squashed("".join(order.words))
    guns = [gun for gun in reloadable(figure) if name in ("", squashed(gun))]
    if not guns:
        raise Refused(f"{figure.name} has nothing to reload, or no rounds for it")
    return (reload(figure.id, min((left, gun) for gun, left in figure.guns if gun in guns)[1]),)


@STEPS.add("reload")
def reload(table: Heist, who: Id, gun: str) -> None:
    guns = with_load(table[who], min(held for held in table[who].guns if held[0] == gun), GUNS[gun].magazine)
    table.emit(Noted(figure=who, text=f"{change(table, who, guns=guns, step=END).name} reloads the {gun}"))


ACTIONS = {
    "reload": Action(ITEM, _reload_offers, _accept_reload),
    "aim": Action(GENERAL, _aim_offers, _accept_aim),
    "shoot": Action(ATTACK, _shoot_offers, _accept_shoot),
    "strike": Action(ATTACK, _strike_offers, _accept_strike),
}
