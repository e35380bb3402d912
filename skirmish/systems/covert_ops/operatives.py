"""Building an operative: his abilities, background, skills and kit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from skirmish.engine.forms import Draft, Entry, Field, PickForm, Review, amount, picked, sole
from skirmish.engine.questions import Option, Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.scene import Row
from skirmish.engine.values import Id, counted, listed, signed
from skirmish.rules import homemade
from skirmish.rules.builders import dressing, fill_in, look_in, name_field, plain_choices
from skirmish.rules.dice import percentile_table, total_of
from skirmish.rules.verbs import Grammar, by_word
from . import book
from .book import ABILITIES
from .checks import title
from .combat import Mode, damage_words, shot_check
from .file import FIXED, MONEY, PRIORITIZED, Building
from .people import L, People, Person, S, armed

FIXED_SCORES = (65, 60, 55, 50)

PRIMARY, SECONDARY, TYPICAL = (55, 3), (45, 4), (35, 5)
"""The columns of the prioritized table: the lowest score, and the rise with each row."""
_ROWS = (2, 9, 21, 38, 60, 77, 89, 96, 99)
"""The highest roll that reads each row."""

GIFTED = "Gifted"
EXPERIENCED = "Experienced"
WELL_EQUIPPED = "Well-Equipped"
ESTABLISHED = "Established"
QUICK = "Quick"
ALERT = "Alert"
TOUGH = "Tough"
TALENTED = "Talented"
DIVERSE = "Diverse"
BACKGROUNDS = book.TABLES.read("backgrounds", dict[str, str])
_BACKGROUND_ROWS = (19, 34, 44, 54, 64, 74, 84, 94, 99)
"""The highest roll that gives each background, Diverse being the last."""


def rolled_score(person: Person) -> Roll[int]:
    def text(score: int) -> str:
        return f"{person.name} rolls a score of {score}"

    prompt = f"One of {person.name}’s ability scores"
    return total_of((10,) * 5, "ability", person.id, prompt, text, detail="5D+30.", done=lambda total: total + 30)


def prioritized_score(person: Person, ability: str, column: tuple[int, int]) -> Roll[int]:
    (lowest, rise), name, ability = column, person.name, ability.upper()
    rows = [(highest, lowest + rise * row) for row, highest in enumerate(_ROWS)]
    prompt = f"{name}’s {ability}"
    return percentile_table(rows, "ability", person.id, prompt, lambda score: (f"{name} rolls {ability} {score}", ""))


def is_high(question: Roll[int], score: int) -> bool:
    """Whether fewer than one reroll in ten would beat a score. The manual leaves the line to the game master."""
    return question.chance(lambda rolled: rolled > score) < Fraction(1, 10)


def least_raise(question: Roll[int] | None, score: int, step: int) -> int:
    """The lowest that a bone can make of a score. One that was not rolled, or is high already, goes up by `step`."""
    if question is None or is_high(question, score):
        return score + step
    return min(rolled for rolled in question.outcomes() if rolled > score)


def raised(question: Roll[int] | None, score: int, step: int) -> Rule[int]:
    """What a bone makes of a score: it is rolled again until it is higher."""
    if question is None or is_high(question, score):
        return score + step
    while (rolled := (yield from roll(question))) <= score:
        pass
    return rolled


def rolled_backgrounds(person: Person) -> Rule[tuple[str, ...]]:
    """Diverse comes with two more."""
    rows = list(zip(_BACKGROUND_ROWS, (*BACKGROUNDS, DIVERSE), strict=True))
    prompt = f"{person.name}’s background"
    question = percentile_table(
        rows, "background", person.id, prompt, lambda n: (f"{prompt}: {n}", f"{BACKGROUNDS.get(n, 'Two others')}.")
    )
    found = [(yield from roll(question))]
    while found[0] == DIVERSE and len(found) < 3:
        if (another := (yield from roll(question))) != DIVERSE:
            found.append(another)
    return tuple(found)


class Wares(NamedTuple):
    """What a builder offers, which is only what has an effect in the game that follows. By default, everything.

    `abilities` are those that may be raised, and `skills` those that may have levels.
    """

    abilities: tuple[str, ...] = book.ABILITIES
    skills: tuple[str, ...] = tuple(book.SKILLS)
    backgrounds: tuple[str, ...] = tuple(BACKGROUNDS)
    talents: tuple[str, ...] = book.TALENTS
    maneuvers: tuple[str, ...] = tuple(book.MANEUVERS)
    ammunition: tuple[str, ...] = book.AMMUNITION
    grenades: tuple[str, ...] = book.GRENADES
    hand_weapons: tuple[str, ...] = book.HAND_WEAPONS
    lifestyle: bool = True
    special: tuple[homemade.OwnAbility, ...] = ()
    silencer: bool = False
    """It is of use only in a firefight that opens quietly."""


# The form.

HIGHEST_LEVEL = 6
"""Of any one skill."""
RISE = 5
"""What a bone adds to a score that is not rolled again."""
PLACES = ("highest", "second", "third", "lowest")
AS_ROLLED = "as rolled"
_NO_USE = "Of no use in this game"
_USES = book.TABLES.read("abilities", dict[str, str])


class Recruit(NamedTuple):
    """What the dice gave. With `rises` the scores belong to the abilities in order, and each has its own flat step.

    Without, they run from highest to lowest and are his to place. `rerolls` are the dice of each ability, if any.
    """

    person: Person
    scores: tuple[int, ...]
    rises: tuple[int, ...]
    rerolls: tuple[Roll[int] | None, ...]
    backgrounds: tuple[str, ...]
    levels: int
    wares: Wares
    damage_bonus: int | None
    """As the file gives it."""

    def step(self, place: int) -> int:
        return self.rises[place] if self.rises else RISE


def _key(skill: str) -> str:
    return skill.replace(" ", "-")


def _bones_on(recruit: Recruit, draft: Draft) -> list[int]:
    """For each bone that he spends, the place of the ability that it raises."""
    if recruit.rises:
        return [n for n, name in enumerate(ABILITIES) for _ in range(amount(draft, name))]
    return [n for n, name in enumerate(ABILITIES) if name.upper() in picked(draft, "raise")]


def _placed(recruit: Recruit, draft: Draft) -> list[int]:
    if recruit.rises:
        return list(recruit.scores)
    return [recruit.scores[PLACES.index(sole(draft, name))] for name in book.ABILITIES]


def _at_least(recruit: Recruit, draft: Draft) -> list[int]:
    """The scores if every reroll does no more than it must."""
    found = _placed(recruit, draft)
    for n in _bones_on(recruit, draft):
        found[n] = least_raise(recruit.rerolls[n], found[n], recruit.step(n))
    return found


def train(recruit: Recruit, draft: Draft) -> Rule[Person]:
    """Rolls for the bones that he spends on his scores."""
    found = _placed(recruit, draft)
    for n in _bones_on(recruit, draft):
        found[n] = yield from raised(recruit.rerolls[n], found[n], recruit.step(n))
    return _trained(recruit, draft, found)


def _trained(recruit: Recruit, draft: Draft, found: list[int]) -> Person:
    as_rolled = sole(draft, "background") == AS_ROLLED
    backgrounds = recruit.backgrounds if as_rolled else picked(draft, "background")
    if DIVERSE in backgrounds:
        found[found.index(min(found))] -= 5
    found[book.ABILITIES.index(sole(draft, "gift").lower())] += 5 * backgrounds.count(GIFTED)
    strength, dex, log, wil = found
    dossier = book.Dossier(
        (strength, dex, log, wil),
        sole(draft, "primary"),
        sole(draft, "secondary"),
        tuple((skill, level) for skill in book.SKILLS if (level := amount(draft, _key(skill)))),
        damage_bonus=book.dex_bonus(dex) if recruit.damage_bonus is None else recruit.damage_bonus,
        maneuvers=picked(draft, "maneuvers"),
        backgrounds=backgrounds,
        talent=sole(draft, "talent") if TALENTED in backgrounds else "",
    )
    gains = {"bp": 5 * backgrounds.count(TOUGH), "init": backgrounds.count(ALERT), "mov": backgrounds.count(QUICK)}
    dossier = dossier._replace(given=tuple((name, book.scores(dossier)[name] + up) for name, up in gains.items() if up))
    bp = book.scores(dossier)["bp"]
    body = (bp,) * len(recruit.person.body)
    bones = book.BONES - len(_bones_on(recruit, draft)) - (0 if as_rolled else 1)
    return recruit.person._replace(name=str(draft["name"]), dossier=dossier, bp=bp, body=body, bones=bones)


def _fields(recruit: Recruit) -> Iterator[Field]:
    wares = recruit.wares
    yield name_field(recruit.person.name, "Abilities")
    for n, name in enumerate(book.ABILITIES):
        most, use = (book.BONES, _USES[name]) if name in wares.abilities else (0, _NO_USE)
        if recruit.rises:
            label = f"Bones spent on {name.upper()} {recruit.scores[n]}"
            yield Field(name, label, most, page="Abilities", note=use, price=f"+{recruit.rises[n]} or more")
        else:
            yield Field(name, name.upper(), 1, 1, plain_choices(PLACES), "Abilities", use)
    abilities = tuple((name.upper(), "") for name in wares.abilities)
    if not recruit.rises:
        gain = "Reroll until it is higher" if any(recruit.rerolls) else f"+{RISE}"
        yield Field("raise", f"{gain}, for a bone each", book.BONES, 0, abilities, "Abilities")
    rolled = "; ".join(f"{name}: {BACKGROUNDS.get(name, '−5 to the lowest ability')}" for name in recruit.backgrounds)
    others = ((AS_ROLLED, rolled), *((name, BACKGROUNDS[name]) for name in wares.backgrounds))
    yield Field("background", "Background", 1, 1, others, "Background", "Any but the one rolled costs a bone.")
    yield Field("gift", "If Gifted", 1, 1, abilities, "Background")
    yield Field("talent", "If Talented", 1, 1, plain_choices(wares.talents), "Background")
    yield Field("primary", "Primary skill, +20", 1, 1, plain_choices(book.SKILLS), "Skills")
    yield Field("secondary", "Secondary skill, +10", 1, 1, plain_choices(book.SKILLS), "Skills")
    for skill, ability in book.SKILLS.items():
        note = f"Half {ability.upper()}, +10 a level"
        if skill in book.TRAINED_ONLY:
            note += ". 0 without one"
        most, note = (HIGHEST_LEVEL, note) if skill in wares.skills else (0, _NO_USE)
        yield Field(_key(skill), title(skill), most, page="Levels", note=note)
    earned = "Two for each level of Soldier if it is primary, one if secondary, and otherwise one for two levels."
    maneuvers = tuple((name, book.MANEUVERS[name]) for name in wares.maneuvers)
    yield Field("maneuvers", "Firearm maneuvers", 2 * HIGHEST_LEVEL, 0, maneuvers, "Maneuvers", earned)


def _first_draft(recruit: Recruit) -> Draft:
    """As near to the ready-made operative as the dice allow."""
    was = recruit.person.dossier
    ranked = sorted(book.ABILITIES, key=lambda name: -book.scores(was)[name])
    primary = was.primary or next(skill for skill in ("soldier", "thief") if skill != was.secondary)
    secondary = was.secondary or next(skill for skill in ("thief", "soldier") if skill != primary)
    draft: dict[str, Entry] = {name: 0 if recruit.rises else (PLACES[ranked.index(name)],) for name in book.ABILITIES}
    if not recruit.rises:
        draft["raise"] = ()
    draft |= dict.fromkeys(map(_key, book.SKILLS), 0)
    useful = recruit.wares.skills
    first, second, *_ = dict.fromkeys(skill for skill in (primary, secondary, *useful) if skill in useful)
    draft[_key(first)] = min(HIGHEST_LEVEL, (recruit.levels + 1) // 2)
    draft[_key(second)] = min(HIGHEST_LEVEL, recruit.levels // 2)
    draft |= {"name": recruit.person.name, "primary": (primary,), "secondary": (secondary,), "maneuvers": ()}
    gift = next(name for name in ranked if name in recruit.wares.abilities)
    return draft | {"background": (AS_ROLLED,), "gift": (gift.upper(),), "talent": recruit.wares.talents[:1]}


def _review(recruit: Recruit, draft: Draft) -> Review:
    person = _trained(recruit, draft, _at_least(recruit, draft))
    dossier, own = person.dossier, person.scores
    levels = recruit.levels + dossier.backgrounds.count(EXPERIENCED) - sum(level for _, level in dossier.levels)
    ranks = {"primary": dossier.primary == "soldier", "secondary": dossier.secondary == "soldier"}
    maneuvers = book.maneuvers_allowed(dossier.level("soldier"), **ranks) - len(dossier.maneuvers)
    placed = recruit.rises or len({draft[name] for name in book.ABILITIES}) == len(book.ABILITIES)
    left = {"bone": person.bones, "level": levels, "maneuver": maneuvers}
    problems = []
    if not placed:
        problems.append("Give each score to one ability")
    if dossier.primary == dossier.secondary:
        problems.append("The primary and secondary skills must differ")
    problems += [f"That is {counted(-number, what)} too many" for what, number in left.items() if number < 0]
    rows: tuple[Row, ...] = (
        Row("Abilities" if recruit.rises else f"To place: {', '.join(map(str, recruit.scores))}", strong=True),
        *(Row(name.upper(), str(own[name])) for name in (*book.ABILITIES, "bp", "init", "mov")),
        Row("Damage bonus", f"+{dossier.damage_bonus}"),
        Row("Skills", strong=True),
        *(Row(title(skill), str(own[skill])) for skill in book.SKILLS),
    )
    if any(recruit.rerolls) and _bones_on(recruit, draft):
        rows = (Row("At the least: rerolls come next"), *rows)
    return Review(f"{listed(counted(max(0, n), what) for what, n in left.items())} left", tuple(problems), rows)


# The form on which an operative draws his kit, against an allowance or for money.

ISSUED = "Semi-Auto Pistol"
CALIBER = "Heavier Caliber"
SILENCER = "Silencer"
SPARE = "Spare Ammo"
LIFESTYLE = "Traveler’s Lifestyle"
MOST_GUNS = 3
MOST_OF_EACH = 6
"""Of each grenade, and of reloads."""


class Price(NamedTuple):
    points: int
    dollars: int


PRICES = book.TABLES.read("prices", dict[str, Price])
_INCOMES = {18: 100_000, 15: 30_000, 12: 6_000, 9: 1_500, 0: 500}
"""The income that goes with each allowance, from the highest."""
_COUNTED = book.TABLES.read("counted-kit", dict[str, tuple[str, str]])
_ROUNDS = book.TABLES.read("ammunition", dict[str, str])


def starting_money(allowance: int) -> int:
    return 1000 + next(income for least, income in _INCOMES.items() if allowance >= least)


@dataclass(frozen=True)
class Quartermaster:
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
        is_issued, name = name == ISSUED, self.person.like(name)
        if self.cash:
            return PRICES[name].dollars
        return 0 if is_issued else PRICES[name].points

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
            silencer=SILENCER in picked(draft, "extras"),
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
        names = (*book.GUNS, *(own.name for own in homemade.on_sale(self.person.arsenal)))
        guns = tuple(self._priced(name, described(self.person.gun(name), quiet=self.wares.silencer)) for name in names)
        yield Field("guns", "Guns", MOST_GUNS, 0, guns, "Guns", "The first that you pick is the one that he favors.")
        rounds = tuple(pair for pair in _ROUNDS.items() if pair[0] in self.wares.ammunition)
        yield Field("ammunition", "Ammunition", 1, 1, rounds, "Ammunition")
        yield Field("armor", "Armor", 1, 0, tuple(self._priced(n, f"DR {dr}") for n, dr in book.ARMOR.items()), "Armor")
        for key, (name, note) in _COUNTED.items():
            if name == SPARE or name in self.wares.grenades:
                yield Field(key, name, MOST_OF_EACH, page="Extras", note=note, price=self.written(self.cost(name)))
        if hand := tuple(self._priced(name, "1D") for name in self.wares.hand_weapons):
            yield Field("hand", "Hand weapon", 1, 0, hand, "Extras")
        caliber = f"{'Each gun’s price again' if self.cash else '1 point a gun'} · +{book.HEAVIER_CALIBER} damage"
        extras = [(CALIBER, caliber)]
        if self.wares.silencer:
            extras.append(self._priced(SILENCER, "Before the Alarm, a shot may go unheard"))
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
        if person.ammunition == book.TRACER and not any(person.gun(gun).bursts for gun, _ in person.guns):
            problems.append("Tracers help only a gun that fires bursts")
        if person.silencer and not any(person.gun(gun).takes_a_silencer for gun, _ in person.guns):
            problems.append("A silencer fits only a gun that has a magazine")
        if not person.guns and amount(draft, "reloads"):
            problems.append("Spare Ammo is of no use without a gun")
        return Review(f"{self.written(max(0, left))} left", tuple(problems), tuple(rows))


def described(gun: book.Gun, *, quiet: bool) -> str:
    traits = [f"{gun.dice}D{signed(gun.plus) if gun.plus else ''}", gun.reach, f"{gun.rounds} rounds"]
    if gun.accuracy:
        traits.append(f"{signed(gun.accuracy)} to hit")
    if gun.bursts:
        traits.append("bursts")
    if quiet and gun.conceal != 0:
        traits.append("too long to conceal" if gun.conceal is None else f"{signed(gun.conceal)} to conceal")
    return ", ".join(traits)


# The step in which a ready-made operative is replaced by one of the player's own.

BUILD_FORMS = by_word(
    Grammar("build primary=dex secondary=log", "entries?"),
    Grammar("train primary=soldier secondary=thief soldier=1", "entries?"),
    Grammar("outfit guns=m1911 armor=leather-jacket", "entries?"),
)


class Recruiting(NamedTuple):
    """A scenario's terms for building its operatives."""

    building: Building
    wares: Wares
    damage_bonuses: Mapping[Id, int | None]
    """As the file gives them."""


def _dressed(person: Person, draft: Draft) -> Person:
    return person._replace(look=look_in(draft, person))


def build_operative(table: People[S, L], who: Id, terms: Recruiting) -> Rule[None]:
    person = table[who]
    if not (recruit := (yield from _recruit(person, terms))):
        return
    fields, review = tuple(_fields(recruit)), partial(_review, recruit)
    form = PickForm(fields, _first_draft(recruit), review, dressing(person, _dressed))
    form = homemade.offering(form, person, terms.wares.special)
    option = Option("train", "Dossier", "file-text", "Abilities, background, skills and maneuvers", form)
    draft = yield from fill_in(person, f"{person.name}’s dossier", option, "As offered")
    person = _dressed((yield from train(recruit, draft or form.draft)), draft or form.draft)
    person = homemade.with_chosen(person, draft or form.draft, terms.wares.special)
    stores = Quartermaster(person, terms.building, terms.wares)
    form = stores.form()
    option = Option("outfit", "Outfit", "shopping-bag", "Guns, ammunition and armor", form)
    draft = yield from fill_in(person, f"{person.name}’s kit", option, "Pistol only")
    table.put(stores.outfitted(draft or form.draft))
    table.note(who, f"{person.name} reports for duty")


def _priorities(person: Person) -> PickForm:
    def review(draft: Draft) -> Review:
        problems = ("Choose two abilities",) if draft["primary"] == draft["secondary"] else ()
        return Review("The other two run from 35 to 75", problems)

    names = tuple((name.upper(), "") for name in ABILITIES)
    first, second, *_ = sorted(ABILITIES, key=lambda name: -person.scores[name])
    fields = Field("primary", "Primary, 55 to 79", 1, 1, names), Field("secondary", "Secondary, 45 to 77", 1, 1, names)
    return PickForm(fields, {"primary": (first.upper(),), "secondary": (second.upper(),)}, review)


def _recruit(person: Person, terms: Recruiting) -> Rule[Recruit | None]:
    way = terms.building.abilities
    hints = {PRIORITIZED: "Name two abilities, and roll for all four.", FIXED: "Place 65, 60, 55 and 50."}
    hint = hints.get(way, "Roll four scores of 5D+30, and place them.")
    option = Option("build", "Build", "user-plus", hint, _priorities(person) if way == PRIORITIZED else None)
    draft = yield from fill_in(person, f"Build an operative in place of {person.name}?", option, "Keep this one")
    if draft is None:
        return None
    rises: tuple[int, ...] = ()
    dice: list[Roll[int] | None] = [None for _ in ABILITIES]
    if way == PRIORITIZED:
        named = {sole(draft, "primary"): PRIMARY, sole(draft, "secondary"): SECONDARY}
        columns = {ability: named.get(ability.upper(), TYPICAL) for ability in ABILITIES}
        dice = [prioritized_score(person, ability, column) for ability, column in columns.items()]
        rises = tuple(rise for _, rise in columns.values())
    elif way != FIXED:
        dice = [rolled_score(person) for _ in ABILITIES]
    scores = list(FIXED_SCORES) if way == FIXED else []
    for question in filter(None, dice):
        scores.append((yield from roll(question)))
    return Recruit(
        person,
        scores=tuple(scores if rises else sorted(scores, reverse=True)),
        rises=rises,
        rerolls=tuple(dice),
        backgrounds=(yield from rolled_backgrounds(person)),
        levels=terms.building.levels,
        wares=terms.wares,
        damage_bonus=terms.damage_bonuses[person.id],
    )
