"""The dice of creation, and the form on which the scores and background that they give become a dossier."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from skirmish.engine.forms import Draft, Entry, Field, PickForm, Review, amount, picked, sole
from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.scene import Row
from skirmish.engine.values import counted, listed
from skirmish.rules.builders import name_field
from skirmish.rules.dice import percentile_table
from skirmish.systems.covert_ops import book
from skirmish.systems.covert_ops.checks import title
from skirmish.systems.covert_ops.people import Person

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
BACKGROUNDS = {
    GIFTED: "+5 to one ability",
    EXPERIENCED: "One more skill level",
    WELL_EQUIPPED: "+6 allowance",
    ESTABLISHED: "+3 allowance, and a Traveler’s Lifestyle",
    QUICK: "+1 MOV",
    ALERT: "+1 INIT",
    TOUGH: "+5 BP",
    TALENTED: "+10 to one kind of ability check",
}
_BACKGROUND_ROWS = (19, 34, 44, 54, 64, 74, 84, 94, 99)
"""The highest roll that gives each background, Diverse being the last."""


def rolled_score(person: Person) -> Roll[int]:
    return Roll(
        key="ability",
        figure=person.id,
        prompt=f"One of {person.name}’s ability scores",
        dice=(10,) * 5,
        read=lambda total, _: total + 30,
        tell=lambda score: (f"{person.name} rolls a score of {score}", "5D+30."),
        summed=True,
    )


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


# The form.

HIGHEST_LEVEL = 6
"""Of any one skill."""
RISE = 5
"""What a bone adds to a score that is not rolled again."""
PLACES = ("highest", "second", "third", "lowest")
AS_ROLLED = "as rolled"
_NO_USE = "Of no use in this game"
_USES = {
    "str": "BP and Martial Arts. +1 MOV at 65",
    "dex": "Soldier, Thief, Pilot, dodging and damage. +1 MOV and INIT at 65",
    "log": "The five learned skills. +1 INIT at 65",
    "wil": "Leader, intimidating and resisting",
}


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


def _backgrounds(recruit: Recruit, draft: Draft) -> tuple[str, ...]:
    return recruit.backgrounds if sole(draft, "background") == AS_ROLLED else picked(draft, "background")


def _bones_on(recruit: Recruit, draft: Draft) -> list[int]:
    """How many he spends on each ability."""
    if recruit.rises:
        return [amount(draft, name) for name in book.ABILITIES]
    return [picked(draft, "raise").count(name.upper()) for name in book.ABILITIES]


def _bones_left(recruit: Recruit, draft: Draft) -> int:
    on_background = 0 if sole(draft, "background") == AS_ROLLED else 1
    return book.BONES - sum(_bones_on(recruit, draft)) - on_background


def _placed(recruit: Recruit, draft: Draft) -> list[int]:
    if recruit.rises:
        return list(recruit.scores)
    return [recruit.scores[PLACES.index(sole(draft, name))] for name in book.ABILITIES]


def _at_least(recruit: Recruit, draft: Draft) -> list[int]:
    """The scores if every reroll does no more than it must."""
    found = _placed(recruit, draft)
    for n, bones in enumerate(_bones_on(recruit, draft)):
        for _ in range(bones):
            found[n] = least_raise(recruit.rerolls[n], found[n], recruit.step(n))
    return found


def train(recruit: Recruit, draft: Draft) -> Rule[Person]:
    """Rolls for the bones that he spends on his scores."""
    found = _placed(recruit, draft)
    for n, bones in enumerate(_bones_on(recruit, draft)):
        for _ in range(bones):
            found[n] = yield from raised(recruit.rerolls[n], found[n], recruit.step(n))
    return _trained(recruit, draft, found)


def _trained(recruit: Recruit, draft: Draft, found: list[int]) -> Person:
    backgrounds = _backgrounds(recruit, draft)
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
    return recruit.person._replace(
        name=str(draft["name"]), dossier=dossier, bp=bp, body=body, bones=_bones_left(recruit, draft)
    )


def _fields(recruit: Recruit) -> Iterator[Field]:
    wares = recruit.wares
    yield name_field(recruit.person.name, "Abilities")
    for n, name in enumerate(book.ABILITIES):
        most, use = (book.BONES, _USES[name]) if name in wares.abilities else (0, _NO_USE)
        if recruit.rises:
            label = f"Bones spent on {name.upper()} {recruit.scores[n]}"
            yield Field(name, label, most, page="Abilities", note=use, price=f"+{recruit.rises[n]} or more")
        else:
            yield Field(name, name.upper(), 1, 1, tuple((place, "") for place in PLACES), "Abilities", use)
    abilities = tuple((name.upper(), "") for name in wares.abilities)
    if not recruit.rises:
        gain = "Reroll until it is higher" if any(recruit.rerolls) else f"+{RISE}"
        yield Field("raise", f"{gain}, for a bone each", book.BONES, 0, abilities, "Abilities")
    rolled = "; ".join(f"{name}: {BACKGROUNDS.get(name, '−5 to the lowest ability')}" for name in recruit.backgrounds)
    others = ((AS_ROLLED, rolled), *((name, BACKGROUNDS[name]) for name in wares.backgrounds))
    yield Field("background", "Background", 1, 1, others, "Background", "Any but the one rolled costs a bone.")
    yield Field("gift", "If Gifted", 1, 1, abilities, "Background")
    yield Field("talent", "If Talented", 1, 1, tuple((name, "") for name in wares.talents), "Background")
    skills = tuple((skill, "") for skill in book.SKILLS)
    yield Field("primary", "Primary skill, +20", 1, 1, skills, "Skills")
    yield Field("secondary", "Secondary skill, +10", 1, 1, skills, "Skills")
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
    if any(recruit.rerolls) and any(_bones_on(recruit, draft)):
        rows = (Row("At the least: rerolls come next"), *rows)
    return Review(f"{listed(counted(max(0, n), what) for what, n in left.items())} left", tuple(problems), rows)


def training_form(recruit: Recruit) -> PickForm:
    return PickForm(tuple(_fields(recruit)), _first_draft(recruit), lambda draft: _review(recruit, draft))
