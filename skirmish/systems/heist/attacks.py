"""Shooting, striking and breaching; aiming and reloading."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.engine.events import Fired, Fought, Noted
from skirmish.engine.questions import Modifier, Order, Refused, Rule, roll
from skirmish.engine.values import Id
from skirmish.geometry.plane import bearing
from skirmish.geometry.squares import SIDES, apart
from skirmish.systems.common.names import squashed
from skirmish.systems.common.offers import Offer
from skirmish.systems.common.state import change, figure_named, first_word, sees
from skirmish.systems.heist.checks import Check, attempt, check_of, damage_roll, darkness
from skirmish.systems.heist.explosives import explode
from skirmish.systems.heist.kit import AMMO, GUNS, KINDS, ROCKET, Damage
from skirmish.systems.heist.noticing import observe, tampering
from skirmish.systems.heist.state import STEPS, Action, Figure, Heist, Plan, board_of, others, placed, restock, touching
from skirmish.systems.heist.structures import batter, shielded, structure_at, structures_round
from skirmish.systems.heist.suspicion import din, outrage
from skirmish.systems.heist.tables import ATTACK, END, GENERAL, ITEM, PROOF_AGAINST_SHOT, STANCES
from skirmish.systems.heist.wounds import hurt

BURST, FISTS = 3, "Fists"


class Hand(NamedTuple):
    """Something to hit with: its skill against a person, and against a wall."""

    skill: str
    wrecking: str
    damage: Damage


HANDS = {
    "Chainsaw": Hand("Melee", "Heavy Tool", Damage((6, 6))),
    "Crowbar": Hand("Impromptu", "Light Tool", Damage((6,))),
    FISTS: Hand("Melee", "Melee", Damage((6,))),
}


class Mode(NamedTuple):
    """One way to attack. A hand weapon has no calibre."""

    weapon: str
    calibre: str = ""
    burst: bool = False

    @property
    def word(self) -> str:
        return "-".join(filter(None, (squashed(self.weapon), squashed(self.calibre), "burst" * self.burst)))

    def answers_to(self, name: str) -> bool:
        rates = ("burst", "auto", "3rd") if self.burst else ("", "single", "semi")
        parts = ((squashed(self.weapon), ""), (squashed(self.calibre), ""))
        return any(name == gun + calibre + rate for gun in parts[0] for calibre in parts[1] for rate in rates)


def gun_modes(figure: Figure) -> list[Mode]:
    """Each gun with each calibre that he has rounds of, single shots first."""
    return [
        Mode(name, calibre, burst)
        for name in dict(figure.guns)
        for calibre in GUNS[name].calibres
        if figure.has(calibre)
        for burst in (False, True)[: 1 + GUNS[name].bursts]
    ]


def hand_modes(figure: Figure) -> list[Mode]:
    return [Mode(name) for name in HANDS if name == FISTS or figure.has(name)]


def _named(modes: list[Mode], order: Order, figure: Figure) -> list[Mode]:
    name = squashed("".join(order.words[1:]))
    if found := [mode for mode in modes if mode.answers_to(name)]:
        return found
    raise Refused(
        f"{figure.name} has no such weapon, or no rounds for it" if name else f"{figure.name} has nothing to fire"
    )


def loaded(figure: Figure, mode: Mode) -> int:
    """A pair of the same gun are emptied one after the other."""
    shots = sum(left for name, left in figure.guns if name == mode.weapon)
    return min(shots, figure.has(mode.calibre)) if mode.calibre else 1


def _with_load(figure: Figure, gun: tuple[str, int], shots: int) -> tuple[tuple[str, int], ...]:
    place = figure.guns.index(gun)
    return (*figure.guns[:place], (gun[0], shots), *figure.guns[place + 1 :])


def in_range(figure: Figure, target: Figure, mode: Mode) -> bool:
    return apart(figure.at, target.at) <= KINDS[GUNS[mode.weapon].kind].reach


def _victim(table: Heist, figure: Figure, order: Order) -> Figure:
    target = figure_named(table, first_word(order, "a target"))
    if target.side == figure.side or target.status == "dead":
        raise Refused(f"{target.name} is no target")
    return target


def _shoot_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    modes = gun_modes(figure)
    for mode in modes:
        several = sum(m.weapon == mode.weapon and not m.burst for m in modes) > 1
        short = mode.calibre if several else mode.weapon.split()[0] if figure.guns[1:] else "Shoot"
        label = ("Burst" if short == "Shoot" else f"{short} ×3") if mode.burst else short
        rate = "three shots at −2" if mode.burst else "one shot"
        hint = f"{mode.weapon}, {mode.calibre}: {rate}, for {AMMO[mode.calibre].damage}."
        none = "Nobody is in sight and range" if loaded(figure, mode) else "It must be reloaded"
        yield Offer(label, "crosshair", hint, placed(others(table, figure)), (mode.word,), none=none)


def _accept_shoot(table: Heist, figure: Figure, order: Order) -> Plan:
    target, modes = _victim(table, figure, order), _named(gun_modes(figure), order, figure)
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
    shots = min(BURST if mode.burst else 1, loaded(figure, mode))
    return (*[attack(figure.id, target.id, *mode)] * shots, be_seen_fighting(figure.id, target.id, mode.weapon))


def _strike_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    for mode in hand_modes(figure):
        damage = f"{HANDS[mode.weapon].damage}{', halved' * (mode.weapon == FISTS)}"
        label = "Punch" if mode.weapon == FISTS else mode.weapon
        yield Offer(
            label,
            "swords",
            f"Hit someone on the next square for {damage}.",
            placed(others(table, figure)),
            (mode.word,),
        )


def _accept_strike(table: Heist, figure: Figure, order: Order) -> Plan:
    target, mode = _victim(table, figure, order), _named(hand_modes(figure), order, figure)[0]
    if not touching(table, figure.at, target.at):
        raise Refused(f"{target.name} is not on the next square")
    return (attack(figure.id, target.id, *mode), be_seen_fighting(figure.id, target.id, mode.weapon))


def _gunnery(figure: Figure, mode: Mode) -> tuple[str, str, tuple[Modifier, ...]]:
    """A gun's skill, the purpose that Akimbo helps, and what helps or hinders whatever the target."""
    small = [name for name, _ in figure.guns if GUNS[name].size == "small"]
    extra = (
        Modifier("Aimed", 2 * figure.aimed),
        Modifier("Burst", -2 * mode.burst),
        Modifier("Accessories", int(figure.has("Weapon Accessories") > 0)),
    )
    return KINDS[GUNS[mode.weapon].kind].skill, "akimbo" * (len(small) > 1 and mode.weapon in small), extra


def attack_check(table: Heist, figure: Figure, target: Figure, mode: Mode) -> Check:
    dark, words = darkness(table, figure, target.at), (f"misses {target.name}", f"hits {target.name}")
    skill, purpose, extra = _gunnery(figure, mode) if mode.calibre else (HANDS[mode.weapon].skill, "", ())
    if mode.calibre:
        cover = board_of(table).sight.cover(figure.at, target.at, table.ledger.doors.shut)
        extra += (
            Modifier("Partial cover", -2 * bool(cover and (cover.hard or cover.soft))),
            Modifier(f"Target {target.stance}", STANCES[target.stance].to_be_shot),
        )
    return check_of(table, figure, skill, f"attacks {target.name}", words, (*extra, *dark), purpose, target.id)


def damage_of(figure: Figure, mode: Mode) -> tuple[Damage, int, bool]:
    """The dice, the percentage that his perks add, and whether they are halved."""
    perks, fists = figure.character.perks, mode.weapon == FISTS
    if mode.calibre:
        trained = "Weapons Training" in perks and figure.character.trained == mode.calibre
        return AMMO[mode.calibre].damage, 20 * trained, False
    return HANDS[mode.weapon].damage, 50 * ("CQC" in perks) + 100 * (fists and "Martial Arts" in perks), fists


def _damage(figure: Figure, mode: Mode) -> Rule[int]:
    return roll(damage_roll(figure.id, mode.calibre or mode.weapon.lower(), *damage_of(figure, mode)))


def _spend_round(table: Heist, who: Id, mode: Mode) -> Figure:
    if mode.calibre:
        restock(table, who, mode.calibre, -1)
        gun = next(gun for gun in table[who].guns if gun[0] == mode.weapon and gun[1])
        change(table, who, guns=_with_load(table[who], gun, gun[1] - 1), drawn=mode.weapon)
    return change(table, who, sneaking=False)


@STEPS.add
def attack(table: Heist, who: Id, whom: Id, weapon: str, calibre: str, burst: bool) -> Rule[None]:
    mode, target = Mode(weapon, calibre, burst), table[whom]
    if table[who].at != target.at:
        change(table, who, facing=bearing(table[who].at, target.at))
    figure = _spend_round(table, who, mode)
    hit = yield from attempt(table, attack_check(table, figure, target, mode))
    if calibre == ROCKET and hit:
        table.then(explode(who, ROCKET, figure.at, target.at, 0, None))
        return
    if calibre:
        table.emit(Fired(figure=who, target=whom, start=figure.at, end=target.at, hit=hit))
    elif hit:
        table.emit(Fought(figure=who, other=whom, at=target.at))
    if hit:
        hurt(table, whom, (yield from _damage(figure, mode)), who)


@STEPS.add
def be_seen_fighting(table: Heist, who: Id, whom: Id, weapon: str) -> None:
    """Only after the damage, so that whoever is felled at once calls nobody."""
    outrage(table, who, (table[who].at, table[whom].at), loud=weapon in GUNS)
    if weapon == "Chainsaw":
        din(table, who, table[who].at)
    observe(table)


def _wreckers(figure: Figure) -> list[Mode]:
    """Tools first, then guns, then fists."""
    *tools, fists = hand_modes(figure)
    return [*tools, *(m for m in gun_modes(figure) if not m.burst and m.calibre != ROCKET), fists]


def _breach_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    walls = [(side, wall.panel) for side, wall in structures_round(table, figure.at).items()]
    hint = f"Attack the wall, window or door beside {figure.name}, with the {_wreckers(figure)[0].weapon}. Noisy."
    yield Offer("Breach", "hammer", hint, walls)


def _accept_breach(table: Heist, figure: Figure, order: Order) -> Plan:
    side = first_word(order, "north, east, south or west")
    if side not in SIDES or not (wall := structure_at(table, figure.at, side)):
        raise Refused("No wall or shut door is on that side")
    modes = [mode for mode in _named(_wreckers(figure), order, figure) if loaded(figure, mode)]
    if not modes:
        raise Refused("It must be reloaded")
    if wall.material in PROOF_AGAINST_SHOT and (modes[0].calibre or modes[0].weapon == FISTS):
        raise Refused(f"Only explosives and tools harm {wall.material}")
    return (wreck(figure.id, side, *modes[0][:2]), *tampering(table, figure))


@STEPS.add
def wreck(table: Heist, who: Id, side: str, weapon: str, calibre: str) -> Rule[None]:
    mode, wall = Mode(weapon, calibre), structure_at(table, table[who].at, side)
    if wall is None:
        return
    figure, words = _spend_round(table, who, mode), (f"makes no mark on the {wall.name}", f"damages the {wall.name}")
    skill, purpose, extra = _gunnery(figure, mode) if calibre else (HANDS[weapon].wrecking, "destruction", ())
    extra += darkness(table, figure, figure.at)
    if (yield from attempt(table, check_of(table, figure, skill, f"attacks the {wall.name}", words, extra, purpose))):
        batter(table, who, wall, (yield from _damage(figure, mode)))
    if calibre:
        outrage(table, who, (figure.at,), loud=True)
    else:
        din(table, who, figure.at)


def _aim_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if gun_modes(figure) and not figure.moved and any(sees(table, figure.at, f.at) for f in others(table, figure)):
        yield Offer("Aim", "locate-fixed", "+2 to shoot this turn, for a figure that has not moved.")


def _accept_aim(table: Heist, figure: Figure, order: Order) -> Plan:
    if figure.moved:
        raise Refused(f"{figure.name} has moved, and cannot aim")
    return (aim(figure.id),)


@STEPS.add
def aim(table: Heist, who: Id) -> None:
    table.emit(Noted(figure=who, text=f"{change(table, who, aimed=True).name} takes aim"))


def reloadable(figure: Figure) -> list[str]:
    spare = {name: sum(map(figure.has, GUNS[name].calibres)) for name, _ in figure.guns}
    for name, left in figure.guns:
        spare[name] -= left
    return [name for name, left in figure.guns if left < GUNS[name].magazine and spare[name] > 0]


def _reload_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if reloadable(figure):
        yield Offer("Reload", "rotate-cw", "Fill the emptiest gun. It takes the rest of the turn.")


def _accept_reload(table: Heist, figure: Figure, order: Order) -> Plan:
    name = squashed("".join(order.words))
    guns = [gun for gun in reloadable(figure) if name in ("", squashed(gun))]
    if not guns:
        raise Refused(f"{figure.name} has nothing to reload, or no rounds for it")
    return (reload(figure.id, min((left, gun) for gun, left in figure.guns if gun in guns)[1]),)


@STEPS.add
def reload(table: Heist, who: Id, gun: str) -> None:
    guns = _with_load(table[who], min(held for held in table[who].guns if held[0] == gun), GUNS[gun].magazine)
    table.emit(Noted(figure=who, text=f"{change(table, who, guns=guns, step=END).name} reloads the {gun}"))


ACTIONS = {
    "reload": Action(ITEM, _reload_offers, _accept_reload),
    "aim": Action(GENERAL, _aim_offers, _accept_aim),
    "shoot": Action(ATTACK, _shoot_offers, _accept_shoot),
    "strike": Action(ATTACK, _strike_offers, _accept_strike),
    "breach": Action(ATTACK, _breach_offers, _accept_breach),
}
