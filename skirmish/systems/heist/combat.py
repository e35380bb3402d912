"""The ways in which a figure can attack, with their skill, damage and rounds, and the wounds that they leave."""

from functools import lru_cache
from math import floor
from typing import NamedTuple

from skirmish.engine.events import Fell, Hurt
from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.rolls import D6, Modifier
from skirmish.engine.values import Id, Refused, counted
from skirmish.rules import homemade
from skirmish.rules.dice import total_of, when
from skirmish.rules.mission.state import Status, active, distance, room_near, sees
from skirmish.rules.mission.things import let_fall
from skirmish.rules.mission.triggers import spring
from skirmish.rules.names import squashed
from . import book
from .book import SECURITY
from .checks import damage_roll, strain
from .state import STEPS, Figure, Heist, change, restock
from .suspicion import suspect

BURST = 3
"""The shots in a burst."""
FISTS = "Fists"


class Hand(NamedTuple):
    """Something to hit with: its skill against a person, and against a wall."""

    skill: str
    wrecking: str
    damage: book.Damage


HANDS = book.TABLES.read("hand-weapons", dict[str, Hand])


class Mode(NamedTuple):
    """One way to attack. A hand weapon has no calibre."""

    weapon: str
    calibre: str = ""
    burst: bool = False

    @property
    def word(self) -> str:
        return "-".join(filter(None, (squashed(self.weapon), squashed(self.calibre), "burst" if self.burst else "")))

    def is_usual(self, figure: Figure) -> bool:
        """Whether it is the weapon's first rate of fire."""
        return not self.calibre or self.burst == (figure.gun(self.weapon).rates[0] in book.BURSTING)

    def answers_to(self, figure: Figure, name: str) -> bool:
        """With no rate named, a gun fires at the first that it has."""
        rates = ["burst", "auto", "3rd"] if self.burst else ["single", "semi"]
        if self.is_usual(figure):
            rates.append("")
        parts = ((squashed(self.weapon), ""), (squashed(self.calibre), ""))
        return any(name == gun + calibre + rate for gun in parts[0] for calibre in parts[1] for rate in rates)


def gun_modes(figure: Figure) -> list[Mode]:
    """Each gun with each calibre that he has rounds of, single shots first."""
    return [
        Mode(name, calibre, rate in book.BURSTING)
        for name in dict(figure.guns)
        for calibre in figure.gun(name).calibres
        if figure.has(calibre)
        for rate in figure.gun(name).rates
    ]


def hand_modes(figure: Figure) -> list[Mode]:
    return [Mode(name) for name in HANDS if name == FISTS or figure.has(name)]


def modes_named(modes: list[Mode], order: Order, figure: Figure) -> list[Mode]:
    name = squashed("".join(order.words[1:]))
    if found := [mode for mode in modes if mode.answers_to(figure, name)]:
        return found
    for mode in modes:
        if mode.calibre and mode._replace(burst=not mode.burst).answers_to(figure, name):
            raise Refused(f"The {mode.weapon} fires only {'bursts' if mode.burst else 'single shots'}")
    lack = "no such weapon, or no rounds for it" if name else "nothing to fire"
    raise Refused(f"{figure.name} has {lack}")


def loaded(figure: Figure, mode: Mode) -> int:
    """A pair of the same gun are emptied one after the other."""
    shots = sum(left for name, left in figure.guns if name == mode.weapon)
    return min(shots, figure.has(mode.calibre)) if mode.calibre else 1


def shots_of(figure: Figure, mode: Mode) -> int:
    return min(BURST if mode.burst else 1, loaded(figure, mode))


def check_rate(figure: Figure, mode: Mode) -> None:
    """Selecting a rate of fire is a general action. Until it is first fired, a gun is set as its owner wants it."""
    if figure.step > book.GENERAL and dict(figure.rates).get(mode.weapon, mode.burst) != mode.burst:
        raise Refused(f"Changing the {mode.weapon}’s rate of fire takes the General step, which is over")


def akimbo(figure: Figure) -> str:
    """The purpose that the perk helps, if he has any two weapons."""
    others = sum(map(figure.has, (*HANDS, *book.EXPLOSIVES)))
    return "akimbo" if len(figure.guns) + others > 1 else ""


def with_load(figure: Figure, gun: tuple[str, int], shots: int) -> tuple[tuple[str, int], ...]:
    place = figure.guns.index(gun)
    return (*figure.guns[:place], (gun[0], shots), *figure.guns[place + 1 :])


def in_range(table: Heist, figure: Figure, target: Figure, mode: Mode) -> bool:
    gun = figure.gun(mode.weapon)
    return distance(table, figure.at, target.at) <= (gun.reach or book.KINDS[gun.kind].reach)


def gunnery(figure: Figure, mode: Mode) -> tuple[str, str, tuple[Modifier, ...]]:
    """A gun's skill, the purpose that Akimbo helps, and what helps or hinders whatever the target."""
    extra = (
        when(figure.aimed, "Aimed", 2),
        when(mode.burst, "Burst", -2),
        when(figure.has("Weapon Accessories"), "Accessories", 1),
        Modifier(mode.weapon, figure.gun(mode.weapon).accuracy),
        *homemade.helping(figure, homemade.SHOOTING),
    )
    return book.KINDS[figure.gun(mode.weapon).kind].skill, akimbo(figure), extra


def damage_of(figure: Figure, mode: Mode) -> tuple[book.Damage, int, bool]:
    """The dice, the percentage that his perks add, and whether they are halved."""
    perks, fists = figure.character.perks, mode.weapon == FISTS
    if mode.calibre:
        trained = "Weapons Training" in perks and figure.character.trained == mode.calibre
        own = figure.gun(mode.weapon).damage if mode.weapon else None
        return own or book.AMMO[mode.calibre].damage, 20 if trained else 0, False
    bonus = (50 if "CQC" in perks else 0) + (100 if fists and "Martial Arts" in perks else 0)
    return HANDS[mode.weapon].damage, bonus, fists


def roll_damage(figure: Figure, mode: Mode) -> Rule[int]:
    return roll(damage_roll(figure.id, mode.calibre or mode.weapon.lower(), *damage_of(figure, mode)))


def spend_round(table: Heist, who: Id, mode: Mode) -> Figure:
    if mode.calibre:
        restock(table, who, mode.calibre, -1)
        gun = next(gun for gun in table[who].guns if gun[0] == mode.weapon and gun[1])
        change(table, who, guns=with_load(table[who], gun, gun[1] - 1), drawn=mode.weapon)
        if table[who].gun(mode.weapon).rates[1:]:
            change(table, who, rates=tuple({**dict(table[who].rates), mode.weapon: mode.burst}.items()))
    return change(table, who, sneaking=False)


def reloadable(figure: Figure) -> list[str]:
    spare = {name: sum(map(figure.has, figure.gun(name).calibres)) for name, _ in figure.guns}
    for name, left in figure.guns:
        spare[name] -= left
    return [name for name, left in figure.guns if left < figure.gun(name).magazine and spare[name] > 0]


# Damage, armour, unconsciousness and dying, and how wounds and load slow a figure.

ROUNDS_A_PIP = {"unconscious": 3, "dying": 2}
"""How long each lasts, for each pip of a d6."""


def hurt(table: Heist, who: Id, damage: int, by: Id = "") -> None:
    """Each point of armour soaks two of damage."""
    before = table[who]
    soaked, lost = min(before.armor, damage / 2), max(0.0, damage - 2 * before.armor)
    figure = change(table, who, armor=before.armor - soaked, health=before.health - lost)
    timeless = by and figure.side == SECURITY and "Timeless" in table[by].conditions.styles
    if timeless and by not in figure.hurt_by:
        change(table, who, stunned=True, hurt_by=(*figure.hurt_by, by))
    losses = [f"{amount:g} {what}" for amount, what in ((soaked, "Armor"), (lost, "Health")) if amount]
    table.emit(Hurt(figure=who, at=figure.at, text=f"{figure.name} loses {' and '.join(losses) or 'nothing'}"))
    status = "dying" if figure.health <= 0 else "unconscious" if figure.health < book.AWAKE else figure.status
    if status != figure.status and figure.status in ("active", "unconscious"):
        fall(table, who, status)


def fall(table: Heist, who: Id, status: Status) -> None:
    was_up = table[who].standing
    figure = change(table, who, status=status, task=None, sneaking=False, stance="standing", stunned=False)
    words = "is dying" if status == "dying" else "falls unconscious"
    side = figure.side if was_up else ""  # So that he counts as one loss, however often he falls.
    table.emit(Fell(figure=who, at=figure.at, status=status, side=side, text=f"{figure.name} {words}"))
    let_fall(table, who)
    for ally in active(table, figure.side) if was_up else ():
        if sees(table, ally.at, figure.at):
            strain(table, ally.id, 2)
    spring(table, "fall", who)
    table.then(count_rounds(who, status))


@STEPS.add("count_rounds")
def count_rounds(table: Heist, who: Id, status: Status) -> Rule[None]:
    figure, each = table[who], ROUNDS_A_PIP[status]
    if figure.status == status:
        key, fate = ("death", "will die") if status == "dying" else ("waking", "will wake")
        prompt, how = f"How long {figure.name} is {status}", f"1d6 × {each}."
        fated = f"{figure.name} {fate} in"
        die = total_of(D6, key, who, prompt, lambda n: f"{fated} {counted(n * each, 'round')}", detail=how)
        pips = yield from roll(die)
        change(table, who, until=table.turn + pips * each)


def wake(table: Heist, who: Id, health: float) -> None:
    """Someone may be standing over him, and then he gets up beside them."""
    at = room_near(table, table[who].at)
    figure = change(table, who, status="active", until=0, at=at, health=max(table[who].health, health), fatigue=0)
    table.note(who, f"{figure.name} comes round", f"Health {figure.health:g}.")
    if figure.side == SECURITY:
        suspect(table, who, "", book.HOSTILE, "A victim come round")


def pass_time(table: Heist) -> None:
    """As a round ends."""
    for figure in table.pieces.values():
        if figure.status == "dying" and figure.until <= table.turn:
            change(table, figure.id, status="dead", until=0)
            table.emit(Fell(figure=figure.id, at=figure.at, status="dead", side="", text=f"{figure.name} dies"))
        elif figure.status == "unconscious" and figure.until <= table.turn:
            restored = book.to_half(figure.conditions.health * table.setting.rules.wake_health)
            wake(table, figure.id, max(book.AWAKE, restored))


# Load and speed.

Counts = tuple[tuple[str, int], ...]


def kit_weight(figure: Figure) -> float:
    """In pounds."""
    return _weight(figure.character, figure.stock) + sum([figure.gun(name).pounds for name, _ in figure.guns])


@lru_cache(4_000)
def _weight(character: book.Character, stock: Counts) -> float:
    worn = sum(book.GARMENTS[garment].pounds for garment in book.conditions(character).garments)
    goods = sum(
        count * (book.AMMO[name].ounces / 16 if name in book.AMMO else book.GOODS[name].pounds) for name, count in stock
    )
    return worn + goods


def load(table: Heist, figure: Figure) -> float:
    loot = sum(thing.weight for thing in table.ledger.things if thing.holder == figure.id)
    return kit_weight(figure) + loot


def laden_share(figure: Figure, pounds: float) -> float:
    excess = pounds - figure.conditions.carry
    return 1.0 if excess <= 0 else next((share for under, share in book.LADEN_SPEED if excess < under), 0.0)


def slowed_by(table: Heist, figure: Figure) -> dict[str, float]:
    """Each thing that slows him, with the share of his Speed that it leaves."""
    full = figure.conditions.health
    shares = {
        "Wounded": next((share for most, share in book.WOUNDED_SPEED if figure.health <= most * full), 1.0),
        "Overloaded": laden_share(figure, load(table, figure)),
        figure.stance.title(): book.STANCES[figure.stance].speed,
    }
    return {reason: share for reason, share in shares.items() if share < 1}


def squares_for(table: Heist, figure: Figure, *, sneaking: bool = False) -> int:
    speed = figure.conditions.speed / (2 if sneaking else 1)
    for share in slowed_by(table, figure).values():
        speed *= share
    return floor(speed * table.setting.rules.turn_seconds / book.METRES_A_SQUARE + 1e-9)
