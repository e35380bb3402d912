"""The ways in which a figure can attack, with their skill, damage and rounds."""

from typing import NamedTuple

from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.state import distance
from skirmish.rules.names import squashed
from skirmish.systems.heist.book.kit import AMMO, BURSTING, EXPLOSIVES, GUNS, KINDS, Damage
from skirmish.systems.heist.book.tables import GENERAL
from skirmish.systems.heist.checks import damage_roll
from skirmish.systems.heist.state import Figure, Heist, change, restock

BURST = 3
"""The shots in a burst."""
FISTS = "Fists"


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
        return "-".join(filter(None, (squashed(self.weapon), squashed(self.calibre), "burst" if self.burst else "")))

    @property
    def usual(self) -> bool:
        """Whether it is the weapon's first rate of fire."""
        return not self.calibre or self.burst == (GUNS[self.weapon].rates[0] in BURSTING)

    def answers_to(self, name: str) -> bool:
        """With no rate named, a gun fires at the first that it has."""
        rates = ["burst", "auto", "3rd"] if self.burst else ["single", "semi"]
        if self.usual:
            rates.append("")
        parts = ((squashed(self.weapon), ""), (squashed(self.calibre), ""))
        return any(name == gun + calibre + rate for gun in parts[0] for calibre in parts[1] for rate in rates)


def gun_modes(figure: Figure) -> list[Mode]:
    """Each gun with each calibre that he has rounds of, single shots first."""
    return [
        Mode(name, calibre, rate in BURSTING)
        for name in dict(figure.guns)
        for calibre in GUNS[name].calibres
        if figure.has(calibre)
        for rate in GUNS[name].rates
    ]


def hand_modes(figure: Figure) -> list[Mode]:
    return [Mode(name) for name in HANDS if name == FISTS or figure.has(name)]


def modes_named(modes: list[Mode], order: Order, figure: Figure) -> list[Mode]:
    name = squashed("".join(order.words[1:]))
    if found := [mode for mode in modes if mode.answers_to(name)]:
        return found
    for mode in modes:
        if mode.calibre and mode._replace(burst=not mode.burst).answers_to(name):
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
    if figure.step > GENERAL and dict(figure.rates).get(mode.weapon, mode.burst) != mode.burst:
        raise Refused(f"Changing the {mode.weapon}’s rate of fire takes the General step, which is over")


def akimbo(figure: Figure) -> str:
    """The purpose that the perk helps, if he has any two weapons."""
    others = sum(map(figure.has, (*HANDS, *EXPLOSIVES)))
    return "akimbo" if len(figure.guns) + others > 1 else ""


def with_load(figure: Figure, gun: tuple[str, int], shots: int) -> tuple[tuple[str, int], ...]:
    place = figure.guns.index(gun)
    return (*figure.guns[:place], (gun[0], shots), *figure.guns[place + 1 :])


def in_range(table: Heist, figure: Figure, target: Figure, mode: Mode) -> bool:
    return distance(table, figure.at, target.at) <= KINDS[GUNS[mode.weapon].kind].reach


def gunnery(figure: Figure, mode: Mode) -> tuple[str, str, tuple[Modifier, ...]]:
    """A gun's skill, the purpose that Akimbo helps, and what helps or hinders whatever the target."""
    extra = (
        Modifier("Aimed", 2 if figure.aimed else 0),
        Modifier("Burst", -2 if mode.burst else 0),
        Modifier("Accessories", 1 if figure.has("Weapon Accessories") else 0),
    )
    return KINDS[GUNS[mode.weapon].kind].skill, akimbo(figure), extra


def damage_of(figure: Figure, mode: Mode) -> tuple[Damage, int, bool]:
    """The dice, the percentage that his perks add, and whether they are halved."""
    perks, fists = figure.character.perks, mode.weapon == FISTS
    if mode.calibre:
        trained = "Weapons Training" in perks and figure.character.trained == mode.calibre
        return AMMO[mode.calibre].damage, 20 if trained else 0, False
    bonus = (50 if "CQC" in perks else 0) + (100 if fists and "Martial Arts" in perks else 0)
    return HANDS[mode.weapon].damage, bonus, fists


def roll_damage(figure: Figure, mode: Mode) -> Rule[int]:
    return roll(damage_roll(figure.id, mode.calibre or mode.weapon.lower(), *damage_of(figure, mode)))


def spend_round(table: Heist, who: Id, mode: Mode) -> Figure:
    if mode.calibre:
        restock(table, who, mode.calibre, -1)
        gun = next(gun for gun in table[who].guns if gun[0] == mode.weapon and gun[1])
        change(table, who, guns=with_load(table[who], gun, gun[1] - 1), drawn=mode.weapon)
        if GUNS[mode.weapon].rates[1:]:
            change(table, who, rates=tuple({**dict(table[who].rates), mode.weapon: mode.burst}.items()))
    return change(table, who, sneaking=False)


def reloadable(figure: Figure) -> list[str]:
    spare = {name: sum(map(figure.has, GUNS[name].calibres)) for name, _ in figure.guns}
    for name, left in figure.guns:
        spare[name] -= left
    return [name for name, left in figure.guns if left < GUNS[name].magazine and spare[name] > 0]
