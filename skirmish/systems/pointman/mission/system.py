"""Missions: from a file to a scenario, checking that it is sound, and the parts that each client is given."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from math import ceil
from typing import ClassVar

from skirmish.ai.choosing import bots_with
from skirmish.engine.values import Fact, Id
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules import homemade
from skirmish.rules.mission.intents import REACTING_HELP
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.setup import Entry, MissionBuilder
from skirmish.rules.mission.state import Thing
from skirmish.rules.mission.system import MissionScenario, MissionSystem, MissionTuning, survivor
from skirmish.rules.mission.vigil_file import vigilance_of
from skirmish.rules.parameters import Parameter, Span
from skirmish.rules.reactions import forms_of, standing_orders
from skirmish.rules.schema import Place, Problem
from skirmish.rules.system import Scenario, Survivor, Words
from skirmish.rules.tables import read_authoring
from .. import team
from ..book import BEST_COMPUTER, CIVILIANS, OPPOSITION, SIDES, WEAPONS, Weapon
from ..present import CHARACTERS, CHECKS, FIGHTING, HACKING, SIDE_NAMES, SNEAKING, agent_facts, group_facts
from ..state import Agent
from .bots import PointmanStealth, careful
from .fighting import DEFENDING, guns
from .file import FALL, FigureEntry, Hazard, PointmanFile, Task
from .present import PointmanPresenter
from .rulings import PointmanRulings
from .sneaking import PointmanVigilance
from .state import Ledger, MissionWorld, Setting
from .turn import GO, Rules, set_up
from .verbs.attacks import WIDEN_FORMS
from .verbs.tasks import beyond_hacking, wounds_left


class Builder(MissionBuilder[FigureEntry, Agent]):
    file: PointmanFile
    sides = SIDES
    kinds = ("terminal", "item", "camera")
    book_names: ClassVar[Mapping[str, Iterable[str]]] = {"weapons": WEAPONS}

    @cached_property
    def arsenal(self) -> tuple[homemade.OwnWeapon[Weapon], ...]:
        return team.arsenal_of(self.file)

    def build(self) -> tuple[Setting, MissionWorld]:
        file = self.file
        self.check_worthless()
        team.check_characters(self.checks, file, file.figures)
        if file.ambush and not file.alarm:
            self.checks.add(("ambush",), "an ambush starts the fight, so it needs alarm = true")
        terms = self.lay_out()
        campaign = team.campaign_of(file, file.rules, self.figures)
        needed = tuple(task.needs for task in file.terminals if task.needs and task.present)
        setting = Rules(
            **terms,
            fog=file.rules.fog,
            campaign=campaign._replace(abilities=self.abilities, needed=needed),
            rules=file.rules,
            vigilance=vigilance_of(PointmanVigilance, file.rules, file.figures),
            ambush=file.ambush or "",
            tasks={task.id: self._task(("terminals", n), task) for n, task in enumerate(file.terminals)},
            posts={entry.id: entry.at for entry in file.figures if entry.holds and entry.present},
            hazards=tuple(self._hazard(("hazards", n), hazard) for n, hazard in enumerate(file.hazards)),
        )
        ledger = Ledger(self.board.doors, self.things, team.group_of(file), team.group_of(file), file.alarm)
        return setting, self.first_world(ledger, team.make_ready(), set_up())

    def figure(self, place: Place, entry: FigureEntry) -> Agent:
        if entry.captive and entry.side != CIVILIANS:
            self.checks.add((*place, "captive"), 'only someone with side = "civilians" can be a captive')
        agent = team.agent_of(entry.id, self.names["figure"][entry.id], entry.side, entry)
        return agent._replace(arsenal=self.arsenal, captive=entry.captive, duty=self._duty(place, entry))

    def field_roster(self) -> None:
        for who, agent in team.fielded(self.file, self.figures).items():
            ready = self.figures[who]
            self.figures[who] = agent._replace(at=ready.at, facing=ready.facing, status=ready.status)

    def thing(self, place: Place, entry: Entry, thing: Thing) -> Thing:
        return thing._replace(icon=_icon(entry)) if isinstance(entry, Task) else thing

    def _duty(self, place: Place, entry: FigureEntry) -> Duty | None:
        if entry.patrol and entry.side != OPPOSITION:
            self.checks.add((*place, "patrol"), "only the opposition has patrols")
            return None
        return self.rounds(place, entry)

    def _task(self, place: Place, task: Task) -> Task:
        own = ("skill", "other_skills", "difficulty", "safe", "needs") if task.rating else ("guards", "silent")
        fault = f"this is only for a terminal {'without' if task.rating else 'with'} a rating"
        for key in own:
            if key in task.model_fields_set:
                self.checks.add((*place, key), fault)
        if task.other_skills and not (task.skill or task.rating):
            self.checks.add((*place, "other_skills"), "these are besides its skill, so give it one")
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


# The parts that each client is given.


class PointmanMission(MissionScenario):
    file: PointmanFile

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts = super().facts(world) | group_facts(world.ledger.group)
        for agent in world.pieces.values():
            facts |= agent_facts(agent)
        for thing in world.ledger.things:
            if thing.kind == "terminal" and self.setting.tasks[thing.id].rating:
                facts[f"{thing.id}.wounds"] = wounds_left(Table(self.setting, world), thing)
                facts[f"{thing.id}.ice"] = thing.id in world.ledger.ice
        return facts

    def warnings(self) -> list[Problem]:
        unbroken = [] if self.file.build else beyond_hacking(Table(self.setting, self.start))
        lack = 'no agent has a computer with which to hack "{}". Give one computer = 3'
        return [*super().warnings(), *(Problem(("figures",), lack.format(system.id)) for system in unbroken)]


class PointmanTuning(team.TeamTuning, MissionTuning):
    file: PointmanFile

    def idle_sliders(self) -> Iterator[str]:
        if self.file.alarm:
            yield "rules.guard_sight"

    def piece_sliders(self) -> Iterator[Parameter[float]]:
        return self.terminal_sliders("rating", "Rating", Span(1, BEST_COMPUTER))


def _survivors(scenario: Scenario, world: AnyWorld) -> tuple[Survivor, ...]:
    agents = (world.pieces[who] for who in scenario.setting.campaign.team)
    return tuple(_survivor(agent) for agent in agents if agent.status in ("active", "escaped"))


def _survivor(agent: Agent) -> Survivor:
    """His skills as chances in a hundred. House values."""
    driving, shooting = (
        (40 if any(map(agent.dossier.knows, skills)) else 30) + 5 * agent.dossier.pointman
        for skills in (("drive",), ("pistols", "rifles"))
    )
    return survivor(agent, driving=driving, shooting=shooting, health=3 * agent.hp, armed=bool(guns(agent)))


def _wounded(world: AnyWorld, who: Id, lost: int) -> AnyWorld:
    """A hit point for each 3 BP or part of 3. A chase only knocks people out, so it leaves him one."""
    agent = world.pieces[who]
    return world._replace(pieces={**world.pieces, who: agent._replace(hp=max(1, agent.hp - ceil(lost / 3)))})


SYSTEM = MissionSystem(
    id="pointman",
    title="Pointman Hacker Thief",
    sides=SIDE_NAMES,
    records=(Agent, Ledger),
    rules=Rules,
    builder=Builder,
    scenario=PointmanMission,
    forms={**GO.grammar, **WIDEN_FORMS, **forms_of(DEFENDING), **team.TEAM_FORMS},
    bots=bots_with(careful),
    stealth=PointmanStealth(),
    authoring=read_authoring(PointmanFile, __file__),
    presenter=PointmanPresenter,
    tuning=PointmanTuning,
    rulings=PointmanRulings,
    carry_over=replace(team.KEEPS_THE_TEAM, survivors=_survivors, wounded=_wounded),
    words=Words((CHECKS, SNEAKING, FIGHTING, HACKING, CHARACTERS, *REACTING_HELP)),
    standing_orders=standing_orders(DEFENDING),
)
