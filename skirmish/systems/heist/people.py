"""Making a figure from what a file says of him."""

from collections import Counter
from typing import Any

from skirmish.engine.values import Id, Point
from skirmish.systems.heist.character import Character, armor_left, conditions
from skirmish.systems.heist.kit import AMMO, GUNS, stocked
from skirmish.systems.heist.model import Person, Profile
from skirmish.systems.heist.state import Figure
from skirmish.systems.heist.tables import BASE_STAT, CREW, ROLES, STATS


def figure_of(who: Id, name: str, at: Point, person: Person, role: str = "", usual: Profile | None = None) -> Figure:
    """With no `ammo` given, each gun has one full load of its first calibre."""

    def given(key: str) -> Any:
        return next((value for source in (person, usual) if (value := getattr(source, key, None)) is not None), None)

    defaults = ROLES[role].stats if role else (BASE_STAT,) * len(STATS)
    body, mind, sense, con = (
        default if given(s) is None else given(s) for s, default in zip(STATS, defaults, strict=True)
    )
    weapons = given("weapons") or ()
    guns = tuple((gun, GUNS[gun].magazine) for gun in weapons if gun in GUNS)
    stock = Counter([*(given("tools") or ()), *(weapon for weapon in weapons if weapon not in GUNS)])
    if (ammo := given("ammo")) is not None:
        stock.update(ammo)
    else:
        for gun, rounds in guns:
            stock[GUNS[gun].calibres[0]] += rounds
    character = Character(
        body,
        mind,
        sense,
        con,
        perks=tuple(dict.fromkeys(given("perks") or ())),
        wears=given("wears") or (),
        veteran=person.veteran,
        trained=person.trained or (GUNS[guns[0][0]].calibres[0] if guns else next(iter(AMMO))),
        female=person.female,
        points=person.points,
        jobs=person.jobs,
        stock=role == "civilian",
        armor_lost=tuple(person.armor_lost.items()),
    )
    icon = person.icon or (ROLES[role].icon if role else "venetian-mask")
    figure = Figure(who, name, CREW, role, icon, at=at, facing=0, character=character, health=0, armor=0)
    return refitted(figure._replace(guns=guns, stock=stocked(stock)), character)


def refitted(figure: Figure, character: Character) -> Figure:
    """At full Health, as a character with other stats or clothes. Lost Armor stays lost while its garment is worn."""
    state = conditions(character)
    lost = tuple((garment, points) for garment, points in character.armor_lost if garment in state.garments)
    character = character._replace(armor_lost=lost)
    return figure._replace(character=character, health=state.health, armor=armor_left(character))
