"""The form on which an operative draws his kit, against an allowance or for money."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.engine.forms import Draft, Field, PickForm, Review, amount, picked, sole
from skirmish.engine.scene import Row
from skirmish.engine.values import counted, signed
from skirmish.systems.covert_ops import book
from skirmish.systems.covert_ops.combat import Mode, damage_words, shot_check
from skirmish.systems.covert_ops.file import MONEY, Building
from skirmish.systems.covert_ops.operatives.training import ESTABLISHED, WELL_EQUIPPED, Wares
from skirmish.systems.covert_ops.people import Person, armed

ISSUED = "Semi-Auto Pistol"
CALIBER = "Heavier Caliber"
SPARE = "Spare Ammo"
LIFESTYLE = "Traveler’s Lifestyle"
MOST_GUNS = 3
MOST_OF_EACH = 6
"""Of each grenade, and of reloads."""


class Price(NamedTuple):
    points: int
    dollars: int


PRICES = {
    ISSUED: Price(3, 600), "Glock 38": Price(3, 600), "M1911": Price(4, 800), "Ruger SR22": Price(2, 400),
    "SIG Sauer 250C": Price(5, 1000), "S&W .357 Magnum": Price(2, 400), "Walther PPK": Price(4, 800),
    "Revolver": Price(2, 500), "Submachine Gun": Price(5, 900), "Shotgun": Price(3, 500), "Rifle": Price(4, 800),
    "Leather Jacket": Price(1, 100), "Bardentic Clothes": Price(2, 500), "Bullet Proof Vest": Price(3, 500),
    "Impact Suit": Price(5, 750), "Body Armor": Price(8, 2500), "Club": Price(1, 10), "Knife": Price(1, 50),
    book.FRAG: Price(2, 50), book.FLASH_BANG: Price(1, 25), SPARE: Price(1, 50), LIFESTYLE: Price(3, 2000),
}  # fmt: skip
_INCOMES = {18: 100_000, 15: 30_000, 12: 6_000, 9: 1_500, 0: 500}
"""The income that goes with each allowance, from the highest."""
_COUNTED = {
    "frag": (book.FRAG, "A grenade: 4D within 3 spaces"),
    "flash": (book.FLASH_BANG, "A grenade: everyone within 3 spaces loses a go"),
    "reloads": (SPARE, "One more reload"),
}
_ROUNDS = (
    "The usual bullet",
    "−2 damage, and ignores DR",
    "+2 against the unarmored, but DR counts double",
    "+3 damage, but halved against any DR",
    "−1 against armor, and never hits a bystander",
    "+10 on each burst after the first in a turn",
)


def starting_money(allowance: int) -> int:
    return 1000 + next(income for least, income in _INCOMES.items() if allowance >= least)


class Quartermaster(NamedTuple):
    """Prices kit for one operative, and hands it over."""

    person: Person
    building: Building
    wares: Wares

    @property
    def cash(self) -> bool:
        return self.building.kit == MONEY

    @property
    def budget(self) -> int:
        has = self.person.dossier.backgrounds.count
        allowance = self.building.allowance + 6 * has(WELL_EQUIPPED) + 3 * has(ESTABLISHED)
        return starting_money(allowance) if self.cash else allowance

    @property
    def established(self) -> bool:
        return ESTABLISHED in self.person.dossier.backgrounds

    def written(self, cost: int) -> str:
        return f"${cost:,}" if self.cash else counted(cost, "point")

    def cost(self, name: str) -> int:
        """Command issues the plain pistol, but a freelancer buys his own."""
        if name == LIFESTYLE and self.established:
            return 0
        if self.cash:
            return PRICES[name].dollars
        return 0 if name == ISSUED else PRICES[name].points

    def bill(self, draft: Draft) -> list[tuple[str, int]]:
        guns, extras = picked(draft, "guns"), picked(draft, "extras")
        bought = (*guns, *picked(draft, "armor"), *picked(draft, "hand"), *(e for e in extras if e != CALIBER))
        lines = [(name, self.cost(name)) for name in bought]
        if CALIBER in extras:
            lines.append((CALIBER, sum(map(self.cost, guns)) if self.cash else len(guns)))
        many = ((name, amount(draft, key)) for key, (name, _) in _COUNTED.items())
        return lines + [(f"{name} ×{count}", count * self.cost(name)) for name, count in many if count]

    def outfitted(self, draft: Draft) -> Person:
        person = self.person._replace(
            dr=book.ARMOR.get(sole(draft, "armor"), 0),
            ammunition=sole(draft, "ammunition"),
            heavier_caliber=CALIBER in picked(draft, "extras"),
            lifestyle=book.TRAVELER if self.established or LIFESTYLE in picked(draft, "extras") else "",
        )
        grenades = {book.FRAG: amount(draft, "frag"), book.FLASH_BANG: amount(draft, "flash")}
        weapons = (*picked(draft, "guns"), *picked(draft, "hand"))
        issued = 0 if self.cash else 1
        return armed(person, weapons, grenades, amount(draft, "reloads") + issued)

    def form(self) -> PickForm:
        draft: Draft = {"guns": (ISSUED,), "ammunition": (book.FULL_METAL,), "armor": (), "hand": (), "extras": ()}
        return PickForm(tuple(self._shelves()), {**draft, **dict.fromkeys(_COUNTED, 0)}, self._review)

    def _priced(self, name: str, effect: str) -> tuple[str, str]:
        return name, f"{self.written(self.cost(name)) if self.cost(name) else 'Free'} · {effect}"

    def _shelves(self) -> Iterator[Field]:
        guns = tuple(self._priced(name, _described(name)) for name in book.GUNS)
        yield Field("guns", "Guns", MOST_GUNS, 0, guns, "Guns", "The first that you pick is the one that he favors.")
        rounds = tuple(pair for pair in zip(book.AMMUNITION, _ROUNDS, strict=True) if pair[0] in self.wares.ammunition)
        yield Field("ammunition", "Ammunition", 1, 1, rounds, "Ammunition")
        yield Field("armor", "Armor", 1, 0, tuple(self._priced(n, f"DR {dr}") for n, dr in book.ARMOR.items()), "Armor")
        for key, (name, note) in _COUNTED.items():
            if name == SPARE or name in self.wares.grenades:
                yield Field(key, name, MOST_OF_EACH, page="Extras", note=note, price=self.written(self.cost(name)))
        if hand := tuple(self._priced(name, "1D") for name in self.wares.hand_weapons):
            yield Field("hand", "Hand weapon", 1, 0, hand, "Extras")
        caliber = f"{'Each gun’s price again' if self.cash else '1 point a gun'} · +{book.HEAVIER_CALIBER} damage"
        extras = [(CALIBER, caliber)]
        if self.wares.lifestyle:
            extras.append(self._priced(LIFESTYLE, f"+{book.LIFESTYLES[book.TRAVELER]} to persuade, with a bribe"))
        yield Field("extras", "Besides", len(extras), 0, tuple(extras), "Extras")

    def _review(self, draft: Draft) -> Review:
        person, bill = self.outfitted(draft), self.bill(draft)
        left = self.budget - sum(cost for _, cost in bill)
        rows = [Row("To spend", self.written(self.budget), True), *(Row(n, self.written(cost)) for n, cost in bill)]
        rows += [Row("In his hands", strong=True), Row("DR", str(person.dr)), Row("Reloads", str(person.reloads))]
        for mode in (Mode(gun) for gun, _ in person.guns):
            rows.append(Row(mode.gun, f"{shot_check(person, person, mode).target}, {damage_words(person, mode)}"))
        problems = [f"That is {self.written(-left)} too much"] if left < 0 else []
        if person.ammunition == book.TRACER and not any(book.GUNS[gun].bursts for gun, _ in person.guns):
            problems.append("Tracers help only a gun that fires bursts")
        if not person.guns and amount(draft, "reloads"):
            problems.append("Spare Ammo is of no use without a gun")
        return Review(f"{self.written(max(0, left))} left", tuple(problems), tuple(rows))


def _described(name: str) -> str:
    gun = book.GUNS[name]
    traits = [f"{gun.dice}D{signed(gun.plus) if gun.plus else ''}", gun.reach, f"{gun.rounds} rounds"]
    if gun.accuracy:
        traits.append(f"{signed(gun.accuracy)} to hit")
    if gun.bursts:
        traits.append("bursts")
    return ", ".join(traits)
