"""From a mission's file to a setting and the world at its start, checking that they fit the board."""

from typing import Any

from skirmish.engine.values import Id, Point
from skirmish.engine.world import NEXT_TURN, World
from skirmish.geometry.board import Board
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.placing import patrol_of, reserves_of, things_of
from skirmish.rules.mission.setup import MissionBuilder
from skirmish.rules.schema import Place
from skirmish.systems.pointman.agents import Agent, agent_of
from skirmish.systems.pointman.mission.model import FALL, FigureEntry, Hazard, PointmanFile, Task
from skirmish.systems.pointman.mission.rules import Rules
from skirmish.systems.pointman.mission.state import Ledger, MissionWorld, Setting
from skirmish.systems.pointman.mission.turn import set_up
from skirmish.systems.pointman.tables import AGENTS, CIVILIANS, GENRES, OPPOSITION, SIDES
from skirmish.systems.pointman.team import check_characters, fielded, group_of, make_ready


class Builder(MissionBuilder):
    def __init__(self, file: PointmanFile, board: Board) -> None:
        entries = {"figure": file.figures, "item": file.items, "terminal": file.terminals, "camera": file.cameras}
        super().__init__(file, board, SIDES, entries)
        self.file = file

    def build(self) -> tuple[Setting, MissionWorld]:
        file = self.file
        self.check_ids()
        self.check_worthless()
        check_characters(self.checks, file, file.figures)
        if file.ambush and not file.alarm:
            self.checks.add(("ambush",), "an ambush starts the fight, so it needs alarm = true")
        triggers, terminals = self.triggers(), self.terminals()
        people = self._people(reserves_of(triggers, terminals.values()))
        things = tuple(things_of(self, ("terminal", "item", "camera"), _icon))
        setting = Rules(
            board=self.board,
            sides=SIDES,
            turn_limit=file.turn_limit,
            fog=file.rules.fog,
            objectives=self.objectives((*people, *(thing.id for thing in things))),
            triggers=tuple(trigger for trigger in triggers if trigger.present),
            terminals=terminals,
            campaign=file,
            rules=file.rules,
            genre=GENRES[file.genre],
            team=tuple(who for who, agent in people.items() if agent.side == AGENTS),
            tasks={task.id: self._task(("terminals", n), task) for n, task in enumerate(file.terminals)},
            inside=self.stores(),
            posts={entry.id: entry.at for entry in file.figures if entry.holds},
            dark=self.find_all(("dark",), file.dark, "zone"),
            hazards=tuple(self._hazard(("hazards", n), hazard) for n, hazard in enumerate(file.hazards)),
        )
        self.checks.close()
        ledger = Ledger(self.board.doors, things, group_of(file), group_of(file), file.alarm)
        return setting, World(people, ledger, (make_ready(), set_up(), NEXT_TURN))

    def _people(self, reserves: set[Id]) -> dict[Id, Agent]:
        entries = {entry.id: (("figures", n), entry) for n, entry in enumerate(self.file.figures) if entry.present}
        people = {who: agent_of(who, self.names["figure"][who], e.side, e) for who, (_, e) in entries.items()}
        people |= fielded(self.file, (agent for agent in people.values() if agent.side == AGENTS))
        taken: dict[Id, Point] = {}
        for who, (place, entry) in entries.items():
            self.check_room((*place, "at"), entry.at, {} if who in reserves else taken)
            taken |= {} if who in reserves else {who: entry.at}
            if entry.captive and entry.side != CIVILIANS:
                self.checks.add((*place, "captive"), 'only someone with side = "civilians" can be a captive')
            people[who] = people[who]._replace(
                at=entry.at,
                facing=entry.facing,
                status="reserve" if who in reserves else "active",
                captive=entry.captive,
                duty=self._duty((*place, "patrol"), entry),
            )
        if not taken:
            self.checks.add(("figures",), "nobody is on the table. Add a [[figures]] entry with id, side and at")
        return people

    def _duty(self, place: Place, entry: FigureEntry) -> Duty | None:
        if entry.patrol and entry.side != OPPOSITION:
            self.checks.add(place, "only the opposition has patrols")
            return None
        return patrol_of(self, place, entry)

    def _task(self, place: Place, task: Task) -> Task:
        own = ("skill", "difficulty", "safe", "needs") if task.rating else ("guards", "silent")
        for key in (key for key in own if key in task.model_fields_set):
            self.checks.add(
                (*place, key), f"this is only for a terminal {'without' if task.rating else 'with'} a rating"
            )
        if not task.guards:
            return task
        hosts = [each.id for each in self.file.terminals if each.rating and each.present and not each.guards]
        return task.model_copy(update={"guards": self.checks.find((*place, "guards"), task.guards, hosts, "System")})

    def _hazard(self, place: Place, hazard: Hazard) -> Hazard:
        if "yards" in hazard.model_fields_set and hazard.kind != FALL:
            self.checks.add((*place, "yards"), "only a fall has yards")
        return hazard.model_copy(update={"zone": self.find((*place, "zone"), hazard.zone, "zone")})


def _icon(kind: str, entry: Any) -> str:
    if kind == "terminal":
        return "bug" if entry.guards else "server" if entry.rating else "lock" if entry.safe else "monitor"
    return "cctv" if kind == "camera" else str(entry.icon)
