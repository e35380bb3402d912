"""Writing a mission's objectives, things and locks, and what the briefing says of each."""

from typing import Any

from skirmish.engine.values import Id, Point
from skirmish.files.document import Data
from skirmish.generator.missions.books import Premise
from skirmish.generator.missions.casting import Cast, facts_of
from skirmish.generator.missions.layout import SECOND_JOBS
from skirmish.generator.missions.rooms import Room, in_prose
from skirmish.generator.missions.script import Script
from skirmish.generator.missions.watch import Eye
from skirmish.generator.missions.ways import Way
from skirmish.rules.phrases import the

MAIN = "main"
"""The id of the objective that a mission is about."""
_ITEMS = ("theft", "papers", "bonus", "key")
_AT_THE_EXIT = 8
"""The figures that the way out has room for. A team waits there for whoever it escorts, and must not keep him out."""
_PREPOSITIONS = ("Behind", "Below", "Beyond", "By", "Under")
_DARK = 0.5


class Writer:
    def __init__(self, script: Script, cast: Cast, premise: Premise, eyes: tuple[Eye, ...]) -> None:
        self.script, self.cast, self.premise = script, cast, premise
        self.layout, self.stations, self.map = script.layout, script.layout.stations, script.map
        self.inner = [self.map.door_id(door) for door in self.layout.inner]
        self.outer = [] if self.layout.outer is None else [self.map.door_id(self.layout.outer)]
        self._eyes = eyes[: script.how_many(script.book.eyes, "eyes")]
        self._tasks: list[Id] = []
        """The safe or computer that the keeper knows the secret of."""

    def write_things(self) -> None:
        self._second()
        self._main()
        self._way_out()
        self._bonus()
        self._ways()
        self._locks()
        self._console([self._eye(eye) for eye in self._eyes])
        self._lights()
        self._trespass()
        if spare := self.stations.get("spare"):
            self._thing("spare", self.script.phrase("spares"), spare.at)

    def _thing(self, part: str, name: str, at: Point, own: Data | None = None, **facts: Any) -> Id:
        """It is left out, and its id is empty, if the book has no such part."""
        script = self.script
        if part not in script.book.things:
            return ""
        which, guarded = script.new_id(name), "keeper" in self.cast.needed
        extra = script.fill(script.book.things[part], part, guarded=guarded, **facts)
        kind = extra.pop("list", "items" if part in _ITEMS else "terminals")
        script.add({kind: [{"id": which, "name": name, "at": list(at)} | extra | (own or {})]})
        return which

    def _objective(self, which: Id, kind: str, target: Id, text: str, **more: Any) -> None:
        about = {"target": target} if target else {}
        self.script.add({"objectives": [{"id": which, "kind": kind, **about, **more, "text": self.script.text(text)}]})

    def _second(self) -> None:
        script, shape = self.script, self.layout.shape
        if not (station := self.stations.get("second")):
            return
        second = self.premise.second or script.lots.about("second").one(script.words.seconds[shape])
        if SECOND_JOBS[shape] == "papers":
            papers = self._thing("papers", second.thing, station.at, {"icon": "file-text"})
            self._objective("second", "take", papers, second.goal)
        else:
            self._objective("second", "use", self._thing("second", second.thing, station.at), second.goal)
        script.lines["second"] = script.text(second.line, there=script.inside(station.room))

    def _main(self) -> None:
        script, premise, shape, target = self.script, self.premise, self.layout.shape, self.layout.target
        where = f"where_{shape}"
        if shape == "theft":
            safe = self._thing("safe", script.phrase("safes"), target.at)
            which = self._thing(shape, premise.thing, target.at, {"icon": premise.icon}, safe=safe)
            self._tasks += [safe] if safe else []
            self._objective(MAIN, "take", which, premise.goal)
        elif shape == "rescue":
            self._objective(MAIN, "escort", self.cast.needed["captive"].id, premise.goal)
        elif shape == "capture":
            self._objective(MAIN, "defeat", self.cast.needed["villain"].id, premise.goal)
        elif self.layout.overheard:
            script.facts["meeting_room"] = script.inside(self.layout.overheard)
            self._objective(MAIN, "reach", self.map.zone_round("Listening post", target.stand), premise.goal)
        else:
            which = self._thing(shape, premise.thing, target.at)
            self._tasks += [which] if shape == "hack" else []
            self._objective(MAIN, "use", which, premise.goal)
        script.tell("where", where)

    def _way_out(self) -> None:
        script, layout = self.script, self.layout
        zone = layout.exit.zone or self.map.zone_round("Way out", layout.exit.square, _AT_THE_EXIT)
        name = script.survey.board.zones[zone].name if layout.exit.zone else "Way out"
        side = script.survey.side_of(script.survey.walks.points[layout.exit.square])
        script.facts |= {"exit": in_prose(the(name)), "side": side}
        named = name not in ("Way out", "") and name.split()[0] not in _PREPOSITIONS
        self._objective("away", "escape", zone, "Get to {exit}" if named else "Get away")
        if layout.exit != layout.start:
            script.tell("exit", "exit_named" if named else "exit_side")
        elif script.lots.about("exit").chance(0.5):
            script.tell("exit", "exit_same")
        if layout.shape in script.book.hushed:
            self._objective("unseen", "quiet", "", "Raise no Alarm")
            script.tell("hushed")
        else:
            self._objective("unseen", "quiet", "", script.phrase("quiet_goals"), optional=True)

    def _bonus(self) -> None:
        script = self.script
        if station := self.stations.get("bonus"):
            name = script.lots.about("bonus").one(list(script.words.bonuses))
            which = self._thing("bonus", name, station.at, {"icon": script.words.bonuses[name]})
            self._objective("bonus", "take", which, f"Take the {name}", optional=True)
            script.tell("bonus", bonus=name, there=script.inside(station.room))

    def _ways(self) -> None:
        names = [self._name_of(way) for way in self.layout.ways]
        if self.outer:
            self.script.tell("ways", "ways_locked" if names[1] else "way_locked", locked=names[0], open=names[1])
        elif len(names) > 1 and all(names):
            self.script.tell("ways", "ways_open", first=names[0], second=names[1])

    def _name_of(self, way: Way) -> str:
        if way.door is not None and way.door not in self.layout.inner:
            return self.map.the_door(way.door)
        return f"the way through {way.room.the}" if way.room and not way.room.outdoors else ""

    def _locks(self) -> None:
        script, layout = self.script, self.layout
        kinds = dict.fromkeys(self.outer, "outer") | dict.fromkeys(self.inner, "sealed" if layout.sealed else "inner")
        for door, kind in kinds.items():
            script.add(script.fill(script.book.locks.get(kind, {}), door, door=door, id=script.new_id(f"{door} lock")))
        if self.inner:
            script.tell("lock", f"{'sealed' if layout.sealed else 'picked'}_{'doors' if self.inner[1:] else 'door'}")
        if station := self.stations.get("key"):
            name = script.phrase("keys")
            self._thing("key", name, station.at, doors=self.inner)
            script.tell("key", key=name, there=script.inside(station.room))

    def _eye(self, eye: Eye) -> Id:
        name = self.script.phrase("eyes", room=eye.room.name)
        return self._thing("eye", name, eye.at, facing=eye.facing, beam=list(eye.beam[0]), to=list(eye.beam[1]))

    def _console(self, eyes: list[Id]) -> None:
        """It always opens a lock, so that it is worth a visit however few cameras there are."""
        script, station = self.script, self.stations.get("console")
        doors = self.inner or self.outer
        if not station or not (doors or eyes):
            return
        effects = {key: value for key, value in (("unlock", doors), ("disable", eyes)) if value}
        name = script.phrase("consoles")
        self._thing("console", name, station.at, {"do": effects})
        opens = self.layout.target.room.the if self.inner else self._name_of(self.layout.ways[0])
        topic = "console_eyes" if not doors else "console_both" if eyes else "console_locks"
        them = script.phrase("some_eyes" if eyes[1:] else "one_eye") if eyes else ""
        script.tell("console", topic, console=name, there=script.inside(station.room), opens=opens, eyes=them)

    def _lights(self) -> None:
        """By night a room on the way may be unlit, and a fuse box may put out the last before the target."""
        script, layout = self.script, self.layout
        at_work = [station.room for station in self.stations.values()]
        passed = script.survey.rooms_on(square for way in layout.ways for square in way.route)
        rooms = [room for room in passed if not room.outdoors and room not in (*at_work, layout.overheard)]
        lots = script.lots.about("lights")
        if rooms and script.survey.board.plan.time == "night" and lots.chance(_DARK):
            rooms.remove(unlit := lots.one(rooms))
            script.add({"dark": [self.map.zone_of(unlit)]})
            script.facts["unlit"] = unlit.the
        if rooms and (station := self.stations.get("fuses")):
            self._fuses(station.at, station.room, max(rooms, key=lambda room: len(room.spots)))

    def _fuses(self, at: Point, there: Room, lit: Room) -> None:
        self._thing("console", "fuse box", at, {"do": {"darken": [self.map.zone_of(lit)]}})
        self.script.tell("fuses", there=self.script.inside(there), lit=lit.the)

    def _trespass(self) -> None:
        script = self.script
        private = [room for room in script.survey.rooms if not (room.outdoors or room.public)]
        if private and script.book.trespass:
            zones = list(dict.fromkeys(map(self.map.zone_of, private)))
            script.add(script.fill(script.book.trespass, "trespass", zones=zones))

    def write_people(self) -> None:
        script, cast = self.script, self.cast
        for role in (*cast.needed.values(), *cast.guards, *cast.reserves):
            if role.watcher.part != "keeper":
                cast.write(role)
        if keeper := cast.needed.get("keeper"):
            cast.write(keeper, doors=self.inner or self.outer, tasks=self._tasks)
            script.facts |= facts_of(keeper.person, "keeper")
            if (self.inner or self.outer) and "key" not in script.lines:
                script.tell("key", "keeper", there=script.inside(keeper.watcher.room))
        second = next((role for role in cast.guards if role.watcher.part == "lieutenant"), None)
        if second and script.lots.about("lieutenant").chance(0.6):
            room, bonus = second.watcher.room, self.stations.get("bonus")
            topic = "lieutenant_tempts" if bonus and bonus.room is room else "lieutenant"
            script.tell("lieutenant", topic, there=script.inside(room))
        if cast.reserves and script.book.reinforced:
            when = script.fill(script.book.reinforced, "reinforced")
            effects = {"arrive": [role.id for role in cast.reserves], "say": script.phrase("reinforced")}
            script.add({"triggers": [{"id": "reinforcements", "when": when, "do": effects}]})
