"""The form on which a character is built, or spends the points that he has earned."""

from collections.abc import Iterator

from skirmish.engine.forms import Draft, Field, PickForm, Review, amount, picked, sole
from skirmish.engine.scene import Row
from skirmish.engine.values import counted
from skirmish.rules.builders import name_field
from skirmish.systems.heist.burden import squares_for
from skirmish.systems.heist.character import Character, rating
from skirmish.systems.heist.kit import AMMO
from skirmish.systems.heist.people import refitted
from skirmish.systems.heist.state import Figure, Heist
from skirmish.systems.heist.tables import AWAKE, CONFLICTS, HIGHEST_STAT, PERK_COUNT, PERKS, SKILLS, STATS, points_for

_GENDERS = ("man", "woman")
_SHOWN = ("Light Tool", "Sneak", "Handgun", "Speech", "Clothing", "Trap", "Hacking")
_ALSO = {"body": "Strength, Speed, Health", "mind": "Reaction, Intelligence", "sense": "Stress", "con": "Perception"}


def spent_on(character: Character) -> int:
    return sum(points_for(getattr(character, stat)) for stat in STATS)


def built(figure: Figure, draft: Draft) -> Figure:
    before = figure.character
    character = before._replace(
        body=amount(draft, "body"),
        mind=amount(draft, "mind"),
        sense=amount(draft, "sense"),
        con=amount(draft, "con"),
        perks=picked(draft, "perks"),
        veteran=picked(draft, "veteran"),
        trained=sole(draft, "trained"),
        female=sole(draft, "gender") == "woman",
    )
    character = character._replace(points=before.points + spent_on(before) - spent_on(character))
    return refitted(figure._replace(name=str(draft["name"])), character)


def condition_rows(table: Heist, figure: Figure) -> list[Row]:
    state = figure.conditions
    return [
        Row("Conditions", strong=True),
        Row("Strength", f"{state.strength:g} lb"),
        Row("Speed", f"{state.speed:g} ({counted(squares_for(table, figure), 'square')})"),
        *(
            Row(name.title(), f"{getattr(state, name):g}")
            for name in ("endurance", "intelligence", "reaction", "perception")
        ),
        Row("Secondary stats", strong=True),
        *(Row(name.title(), f"{getattr(state, name):g}") for name in ("health", "stress")),
        Row("Armor", f"{figure.armor:g}" if figure.armor == state.armor else f"{figure.armor:g} of {state.armor:g}"),
        Row("Fatigue", f"{state.endurance:g}"),
        Row("Skills", strong=True),
        *(Row(skill, str(rating(figure.character, skill).value)) for skill in _SHOWN),
    ]


def _faults(before: Character, figure: Figure) -> Iterator[str]:
    after, fewest = figure.character, PERK_COUNT[0]
    if not figure.name.strip():
        yield "Give a name"
    if after.points < 0:
        yield f"That is {counted(-after.points, 'point')} too many"
    if figure.health < AWAKE:
        yield f"With Health under {AWAKE} nobody can stay awake"
    if len(after.perks) < fewest and after.perks != before.perks:
        yield f"Choose at least {fewest} perks"
    yield from (f"{a} and {b} cannot be combined" for a, b in CONFLICTS if a in after.perks and b in after.perks)
    if "Veteran" in after.perks and len(after.veteran) != 2:
        yield "Choose a Veteran’s two stats"


def builder(table: Heist, figure: Figure) -> PickForm:
    """Only a new character can lower a stat or change his perks."""
    who = figure.character
    new = not who.jobs

    def stat_field(stat: str) -> Field:
        skills = ", ".join([skill for skill, own in SKILLS.items() if own.stat == stat][:4])
        least = 0 if new else getattr(who, stat)
        return Field(stat, stat.title(), HIGHEST_STAT, least, page="Stats", note=f"{_ALSO[stat]}; {skills}")

    calibres = tuple((name, str(ammo.damage)) for name, ammo in AMMO.items())
    perks = tuple((name, perk.effect) for name, perk in PERKS.items())
    fields = (
        name_field(figure.name, "Stats"),
        *map(stat_field, STATS),
        Field("gender", "Gender", 1, 1, tuple((gender, "") for gender in _GENDERS), "Stats"),
    )
    choices = (
        Field("perks", "Perks", PERK_COUNT[1], 0, perks, "Perks"),
        Field("veteran", "A Veteran’s two stats", 2, 0, tuple((stat, "+2") for stat in STATS), "Perk choices"),
        Field("trained", "The calibre of Weapons Training", 1, 1, calibres, "Perk choices"),
    )

    def review(draft: Draft) -> Review:
        after = built(figure, draft)
        left, perks = after.character.points, after.character.perks
        costs = [Row(f"{stat.title()} {amount(draft, stat)}", f"{points_for(amount(draft, stat))}") for stat in STATS]
        rows = (Row("Points spent", strong=True), *costs, *condition_rows(table, after))
        return Review(
            f"{counted(left, 'point')} left · {counted(len(perks), 'perk')}", tuple(_faults(who, after)), rows
        )

    draft: Draft = {
        "name": figure.name,
        "gender": ("woman" if who.female else "man",),
        **{stat: getattr(who, stat) for stat in STATS},
        "perks": who.perks,
        "veteran": who.veteran,
        "trained": (who.trained,),
    }
    return PickForm((*fields, *choices) if new else fields, draft, review)
