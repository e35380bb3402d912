"""From a mission's file to a setting and the world at its start, checking that they fit the board."""

from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.setup import Entry, MissionBuilder
from skirmish.rules.mission.state import Thing
from skirmish.rules.schema import Place
from skirmish.systems.pointman.book import CIVILIANS, OPPOSITION, SIDES
from skirmish.systems.pointman.mission.file import FALL, FigureEntry, Hazard, PointmanFile, Task
from skirmish.systems.pointman.mission.rules import Rules
from skirmish.systems.pointman.mission.state import Ledger, MissionWorld, Setting
from skirmish.systems.pointman.mission.turn import set_up
from skirmish.systems.pointman.state import Agent
from skirmish.systems.pointman.team import agent_of, campaign_of, check_characters, fielded, group_of
from skirmish.systems.pointman.training import make_ready


class Builder(MissionBuilder[FigureEntry, Agent]):
    file: PointmanFile
    sides = SIDES
    kinds = ("terminal", "item", "camera")

    def build(self) -> tuple[Setting, MissionWorld]:
        file = self.file
        self.check_worthless()
        check_characters(self.checks, file, file.figures)
        if file.ambush and not file.alarm:
            self.checks.add(("ambush",), "an ambush starts the fight, so it needs alarm = true")
        terms = self.lay_out()
        setting = Rules(
            **terms,
            fog=file.rules.fog,
            campaign=campaign_of(file, file.rules, self.figures),
            rules=file.rules,
            ambush=file.ambush or "",
            tasks={task.id: self._task(("terminals", n), task) for n, task in enumerate(file.terminals)},
            posts={entry.id: entry.at for entry in file.figures if entry.holds and entry.present},
            dark=self.find_all(("dark",), file.dark, "zone"),
            hazards=tuple(self._hazard(("hazards", n), hazard) for n, hazard in enumerate(file.hazards)),
        )
        ledger = Ledger(self.board.doors, self.things, group_of(file), group_of(file), file.alarm)
        return setting, self.first_world(ledger, make_ready(), set_up())

    def figure(self, place: Place, entry: FigureEntry) -> Agent:
        if entry.captive and entry.side != CIVILIANS:
            self.checks.add((*place, "captive"), 'only someone with side = "civilians" can be a captive')
        agent = agent_of(entry.id, self.names["figure"][entry.id], entry.side, entry)
        return agent._replace(captive=entry.captive, duty=self._duty((*place, "patrol"), entry))

    def field_roster(self) -> None:
        for who, agent in fielded(self.file, self.figures).items():
            ready = self.figures[who]
            self.figures[who] = agent._replace(at=ready.at, facing=ready.facing, status=ready.status)

    def thing(self, place: Place, entry: Entry, thing: Thing) -> Thing:
        return thing._replace(icon=_icon(entry)) if isinstance(entry, Task) else thing

    def _duty(self, place: Place, entry: FigureEntry) -> Duty | None:
        if entry.patrol and entry.side != OPPOSITION:
            self.checks.add(place, "only the opposition has patrols")
            return None
        return self.patrol(place, entry.at, entry.patrol)

    def _task(self, place: Place, task: Task) -> Task:
        own = ("skill", "difficulty", "safe", "needs") if task.rating else ("guards", "silent")
        fault = f"this is only for a terminal {'without' if task.rating else 'with'} a rating"
        for key in own:
            if key in task.model_fields_set:
                self.checks.add((*place, key), fault)
        if not task.guards:
            return task
        hosts = [each.id for each in self.file.terminals if each.rating and each.present and not each.guards]
        return task.model_copy(update={"guards": self.checks.find((*place, "guards"), task.guards, hosts, "System")})

    def _hazard(self, place: Place, hazard: Hazard) -> Hazard:
        if "yards" in hazard.model_fields_set and hazard.kind != FALL:
            self.checks.add((*place, "yards"), "only a fall has yards")
        return hazard.model_copy(update={"zone": self.find((*place, "zone"), hazard.zone, "zone")})


def _icon(task: Task) -> str:
    if task.guards:
        return "bug"
    if task.rating:
        return "server"
    return "lock" if task.safe else "monitor"
