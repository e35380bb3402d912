"""A team that is kept from one firefight to the next."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld
from skirmish.rules import homemade
from skirmish.rules.mission.state import DOWN
from skirmish.rules.rosters import as_seen, as_written, kept_file
from skirmish.rules.system import Scenario
from .. import book
from ..people import Person, person_of
from .file import AGENTS, MOST_MEMBERS, Member, OwnWeaponEntry

Arsenal = tuple[homemade.OwnWeapon[book.Gun], ...]


def arsenal_of(entries: Mapping[str, OwnWeaponEntry]) -> Arsenal:
    return homemade.arsenal_of(entries, lambda own: book.GUNS[own.like]._replace(**own.changes), homemade.titled)


def operatives(people: Mapping[Id, Person]) -> list[Person]:
    """Of those who begin a game, the ones who are the team. Minor NPCs and latecomers are only its help."""
    return [each for each in people.values() if each.side == AGENTS and each.standing and not each.dossier.minor]


def operative_of(who: Id, member: Member, arsenal: Arsenal) -> Person:
    person = person_of(who, member, AGENTS, arsenal)
    return person._replace(bp=person.bp - member.wounds, silencer=member.silencer)


def fielded(member: Member, ready: Person, arsenal: Arsenal) -> Person:
    """A member in the place of one of a scenario's own agents."""
    return operative_of(ready.id, member, arsenal)._replace(at=ready.at, facing=ready.facing)


def kit_data(person: Person) -> dict[str, Any]:
    """What a team's file says of all that he carries."""
    armor = next((name for name, dr in book.ARMOR.items() if dr == person.dr), "")
    kit = {
        "weapons": [*dict(person.guns), *filter(None, [person.hand_weapon])],
        "ammunition": person.ammunition != book.FULL_METAL and person.ammunition,
        "armor": armor,
        "dr": 0 if armor else person.dr,
        "grenades": dict(Counter(person.grenades)),
        **as_written(person, "heavier_caliber", "silencer", "lifestyle"),
    }
    reloads = max(1, person.reloads - person.knows(book.CASTING))
    return {key: value for key, value in kit.items() if value} | {"reloads": reloads}


def member_data(person: Person) -> dict[str, Any]:
    """His wounds are left out, since Command’s hospital sees to them."""
    own = person.dossier
    more = {"levels": dict(own.levels), **as_written(own, "primary", "secondary", "maneuvers", "talent")}
    data = as_written(person, "name") | as_seen(person) | dict(zip(book.ABILITIES, own.abilities, strict=True))
    if own.damage_bonus != book.dex_bonus(data["dex"]):
        data["damage_bonus"] = own.damage_bonus
    data |= {key: value for key, value in more.items() if value} | dict(own.given)
    return data | kit_data(person) | homemade.kept_abilities(person)


def is_left_behind(world: AnyWorld, person: Person) -> bool:
    """A team that wins carries its fallen out."""
    return person.status in DOWN and world.result != AGENTS


def kept(scenario: Scenario, world: AnyWorld) -> dict[str, Any] | None:
    """Members for whom the scenario had no place are in the team still."""
    file: Any = scenario.file
    went = [world.pieces[each.id] for each in operatives(scenario.start.pieces)]
    people = [person for person in went if not is_left_behind(world, person)]
    abilities = homemade.abilities_of(homemade.defined(file, homemade.ABILITIES))
    for member in file.team.members[len(went) :] if file.team else ():
        at_home = operative_of("", member, scenario.setting.arsenal)
        people.append(homemade.with_named(at_home, member.abilities, abilities))
    people = people[:MOST_MEMBERS]
    own = homemade.kept_tables(people, (gun for person in people for gun, _ in person.guns), file)
    name = file.team.name if file.team else ""
    return kept_file(world, list(map(member_data, people)), system="covert-ops", kind="team", name=name, **own)


def wounded(world: AnyWorld, who: Id, lost: int) -> AnyWorld:
    """In a getaway."""
    person = world.pieces[who]
    return world._replace(pieces={**world.pieces, who: person._replace(bp=max(0, person.bp - lost))})
