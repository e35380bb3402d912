"""Writing a mission's figures: the team, the villain's people and the household."""

from collections.abc import Sequence
from math import sqrt
from typing import Any, NamedTuple

from skirmish.engine.values import Id, Point
from skirmish.files.document import Data
from skirmish.generator.missions.books import Premise
from skirmish.generator.missions.people import Foe, Namer, Person, pronouns
from skirmish.generator.missions.script import Script
from skirmish.generator.missions.templates import merge
from skirmish.generator.missions.watch import Watch, Watcher
from skirmish.geometry.plane import bearing

_FULL_SIZE = 600
"""The spots on a map that has all the guards that its book asks for."""
_WOMEN_ON_GUARD = 0.15


class Role(NamedTuple):
    id: Id
    person: Person
    watcher: Watcher


class Cast:
    """Everyone is named whatever the pressure, so that he is the same person at any."""

    def __init__(
        self, script: Script, watch: Watch, foe: Foe, premise: Premise, kept: Sequence[str], captive: Person | None
    ) -> None:
        self._script, self._foe, self._premise, self._captive = script, foe, premise, captive
        self._namer = Namer(script.words, script.lots.about("names"), (foe.villain.name, foe.lieutenant.name, *kept))
        self._titles: list[str] = []
        self._team = [self._namer.person("team") for _ in script.book.team]
        self.needed = {each.part: self._role(each) for each in watch.needed}
        guards, reserves = ([self._role(each) for each in some] for some in (watch.guards, watch.reserves))
        self.relief = watch.relief and self._role(watch.relief._replace(part="relief"))
        size = min(1.0, sqrt(script.survey.spots.sum() / _FULL_SIZE))
        wanted = round(script.how_many(script.book.guards, "guards") * size)
        self.guards = guards[: max(1, wanted)]
        self.reserves = reserves[: round(script.how_many(script.book.reserves, "reserves") * size)]

    def _role(self, watcher: Watcher) -> Role:
        person = self._person(watcher)
        return Role(self._script.new_id(person.short), person, watcher)

    def _person(self, watcher: Watcher) -> Person:
        script, namer, part, room = self._script, self._namer, watcher.part, watcher.room
        if part in ("villain", "lieutenant"):
            return self._foe.villain if part == "villain" else self._foe.lieutenant
        if part == "captive" and self._captive:
            return self._captive
        if part in ("captive", "visitor"):
            person = namer.person(part)
            return person._replace(look=person.look | {"like": self._premise.look})
        if part == "keeper":
            return namer.person(part)
        female = script.lots.about("sex", watcher.at).chance(0.5 if part == "staff" else _WOMEN_ON_GUARD)
        person = namer.person("reserve" if part == "reserve" else "guard", female=female)
        title = ""
        if part == "staff":
            title, like = script.words.staff[room.sort]
            person = person._replace(look=person.look | {"like": like})
        elif part != "reserve" and " " not in room.name:
            title = script.phrase(f"{'post' if part == 'post' else 'patrol'}_titles", room=room.name)
        if not title or title in self._titles:
            return person
        self._titles.append(title)
        return person._replace(name=title, short=title)

    def write_team(self, *, kept: bool) -> None:
        """A kept team takes their places, so the briefing then calls on nobody by name."""
        script, layout = self._script, self._script.layout
        points, route = script.survey.walks.points, layout.ways[0].route
        facing = round(bearing(points[route[0]], points[route[min(4, len(route) - 1)]]) / 45) * 45 % 360
        for template, person, square in zip(script.book.team, self._team, layout.team, strict=True):
            entry = self._entry(script.new_id(person.short), person, points[square], facing, template)
            job = entry.pop("job")
            script.facts[job] = script.phrase(f"some_{job}") if kept else person.short
            script.add({"figures": [entry]})

    def write(self, role: Role, *, doors: Sequence[Id] = (), tasks: Sequence[Id] = ()) -> None:
        """`doors` are those that he has keys or codes for, and `tasks` the things that he knows how to work."""
        script, watcher = self._script, role.watcher
        figures = script.book.figures
        template = figures.get(watcher.part) or figures["patrol" if watcher.patrol else "post"]
        own = [] if watcher.door is None else [script.map.door_id(watcher.door)]
        facts = {"doors": [*doors, *own], "tasks": list(tasks)}
        entry = self._entry(role.id, role.person, watcher.at, watcher.facing, template, **facts)
        if watcher.patrol:
            entry["patrol"] = [list(point) for point in watcher.patrol]
        if watcher.still:
            entry.pop("look_about", None)
        script.add({"figures": [entry]})

    def _entry(self, who: Id, person: Person, at: Point, facing: int, template: Data, **facts: Any) -> Data:
        entry = {"id": who, "name": person.name, "at": list(at), "facing": facing}
        own = self._script.fill(template, who, female=person.female, colour=self._foe.colour, **facts)
        merge(entry, {key: value for key, value in own.items() if (key, value) != ("female", False)})
        merge(entry, {"look": person.look})
        return entry


def facts_of(person: Person, name: str) -> dict[str, str]:
    """For `keeper`: `{keeper}`, `{keeper_short}`, `{keeper_about}`, `{keeper_he}` and so on."""
    own = {"short": person.short, "about": person.about} | pronouns(female=person.female)
    return {name: person.name} | {f"{name}_{key}": value for key, value in own.items()}
