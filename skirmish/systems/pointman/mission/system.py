"""Missions as the rest of the program sees them."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from skirmish.ai.random_bot import random_bot
from skirmish.engine.values import Fact, Id
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.mission.system import MissionScenario, MissionSystem, MissionTuning
from skirmish.rules.parameters import Parameter, Span
from skirmish.rules.reactions import forms_of, standing_orders
from skirmish.rules.schema import Problem
from skirmish.rules.system import Authoring, Scenario, Stencil, Survivor, Words
from skirmish.systems.pointman.book import BEST_COMPUTER, CIVILIANS, HACKER, NPCS, OPPOSITION, POINTMAN, THIEF, title
from skirmish.systems.pointman.mission.bots import careful
from skirmish.systems.pointman.mission.fighting import DEFENDING, guns
from skirmish.systems.pointman.mission.file import PointmanFile
from skirmish.systems.pointman.mission.present import PointmanPresenter
from skirmish.systems.pointman.mission.rules import Rules
from skirmish.systems.pointman.mission.setup import Builder
from skirmish.systems.pointman.mission.state import Ledger
from skirmish.systems.pointman.mission.stealth import PointmanStealth
from skirmish.systems.pointman.mission.turn import GO
from skirmish.systems.pointman.mission.verbs.attacking import WIDEN_FORMS
from skirmish.systems.pointman.mission.verbs.hacking import beyond_hacking, wounds_left
from skirmish.systems.pointman.present import agent_facts, group_facts
from skirmish.systems.pointman.state import Agent
from skirmish.systems.pointman.system import (
    CHARACTERS,
    CHECKS,
    FIGHTING,
    HACKING,
    KEEPS_THE_TEAM,
    READY_MADE,
    SIDE_NAMES,
    SNEAKING,
    TeamTuning,
)
from skirmish.systems.pointman.training import TEAM_FORMS


def _stock_figure(npc: str) -> Stencil:
    side = CIVILIANS if npc == "civilian" else OPPOSITION
    return Stencil(title(npc), NPCS[npc]["icon"], "figures", {"side": side, "npc": npc})


STENCILS = (
    Stencil("Pointman", "swords", "figures", READY_MADE[POINTMAN]),
    Stencil("Hacker", "glasses", "figures", READY_MADE[HACKER]),
    Stencil("Thief", "venetian-mask", "figures", READY_MADE[THIEF]),
    Stencil("Patrol", "route", "figures", {"side": "opposition", "npc": "thug"}, draws="patrol"),
    *map(_stock_figure, NPCS),
    Stencil("System", "server", "terminals", {"rating": 3}),
    Stencil("Safe", "lock", "terminals", {"skill": "security", "difficulty": "hard", "safe": True}),
    Stencil("Console", "monitor", "terminals", {"skill": "computers"}),
)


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


class PointmanTuning(TeamTuning, MissionTuning):
    file: PointmanFile

    def idle_sliders(self) -> Iterator[str]:
        if self.file.alarm:
            yield "rules.guard_sight"

    def piece_sliders(self) -> Iterator[Parameter[float]]:
        return self.terminal_sliders("rating", "Rating", Span(1, BEST_COMPUTER))


def _survivors(scenario: Scenario, world: AnyWorld) -> tuple[Survivor, ...]:
    def score(agent: Agent, *skills: str) -> int:
        """As a chance in a hundred. House values."""
        return (40 if any(map(agent.dossier.knows, skills)) else 30) + 5 * agent.dossier.pointman

    team = (world.pieces[who] for who in scenario.setting.campaign.team)
    away = (agent for agent in team if agent.status in ("active", "escaped"))
    return tuple(
        Survivor(a.id, a.name, a.icon, score(a, "drive"), score(a, "pistols", "rifles"), 3 * a.hp, bool(guns(a)))
        for a in away
    )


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
    forms={**GO.grammar, **WIDEN_FORMS, **forms_of(DEFENDING), **TEAM_FORMS},
    bots=lambda side: {"careful": careful, "random": random_bot},
    stealth=PointmanStealth(),
    authoring=Authoring(PointmanFile, STENCILS, starter={"alarm": False, "turn_limit": 30}),
    presenter=PointmanPresenter,
    tuning=PointmanTuning,
    carry_over=replace(KEEPS_THE_TEAM, survivors=_survivors, wounded=_wounded),
    words=Words((CHECKS, SNEAKING, FIGHTING, HACKING, CHARACTERS)),
    standing_orders=standing_orders(DEFENDING),
)
