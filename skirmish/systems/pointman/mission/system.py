"""Missions as the rest of the program sees them."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Scene
from skirmish.engine.values import Fact, Id, sentence
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.mission.system import VERDICTS, MissionPresenter, MissionScenario, MissionSystem, MissionTuning
from skirmish.rules.parameters import Parameter, Span
from skirmish.rules.schema import Problem, title_of
from skirmish.rules.system import Authoring, CarryOver, Scenario, Stencil, Survivor, Verdict, Words
from skirmish.rules.verbs import Grammar
from skirmish.systems.pointman import team
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.cards import agent_facts, group_facts
from skirmish.systems.pointman.help import CHARACTERS, CHECKS
from skirmish.systems.pointman.kit import BEST_COMPUTER
from skirmish.systems.pointman.mission.bots import BOTS
from skirmish.systems.pointman.mission.fighting import guns
from skirmish.systems.pointman.mission.hacking import beyond_hacking, wounds_left
from skirmish.systems.pointman.mission.help import TOPICS
from skirmish.systems.pointman.mission.model import PointmanFile
from skirmish.systems.pointman.mission.previews import preview
from skirmish.systems.pointman.mission.rules import Rules
from skirmish.systems.pointman.mission.scene import scene
from skirmish.systems.pointman.mission.setup import Builder
from skirmish.systems.pointman.mission.state import Ledger
from skirmish.systems.pointman.options import FORMS, HACKER, POINTMAN, STANDING_ORDERS, TEAM, THIEF, TeamTuning
from skirmish.systems.pointman.tables import AGENTS, NPCS, OPPOSITION, title

MISSION_FORMS = {
    "move": Grammar(("shut?",), (1, 100), "move 10,5 12,8"),
    **{verb: Grammar(("id", "kit?"), (0, 0), f"{verb} guard") for verb in ("shoot", "strike")},
    "split": Grammar(("id", "id?"), (0, 0), "split guard porter"),
    "burst": Grammar(("id", "id?", "id?"), (0, 0), "burst guard porter driver"),
    "throw": Grammar(("grenade|frag?",), (1, 1), "throw 15,12"),
    **{verb: Grammar(("id",), (0, 0), f"{verb} guard") for verb in ("spray", "add", "bluff", "threaten", "free")},
    **{verb: Grammar(("id",), (0, 0), f"{verb} mainframe") for verb in ("hack", "use", "take")},
    **{verb: Grammar(("id",), (0, 0), f"{verb} gate") for verb in ("open", "close", "pick", "blow")},
    **{verb: Grammar((), (0, 0), verb) for verb in ("restart", "parry", "dodge", "shield")},
    "call": Grammar(("entries",), (0, 0), "call at=head"),
    **FORMS,
}

STENCILS = (
    Stencil("Pointman", "swords", "figures", POINTMAN),
    Stencil("Hacker", "glasses", "figures", HACKER),
    Stencil("Thief", "venetian-mask", "figures", THIEF),
    Stencil("Patrol", "route", "figures", {"side": "opposition", "npc": "thug"}, draws="patrol"),
    *(
        Stencil(
            title(npc),
            stock["icon"],
            "figures",
            {"side": "civilians" if npc == "civilian" else "opposition", "npc": npc},
        )
        for npc, stock in NPCS.items()
    ),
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
        lacks = (
            f'no agent has a computer with which to hack "{system.id}". Give one computer = 3' for system in unbroken
        )
        return [*super().warnings(), *(Problem(("figures",), lack) for lack in lacks)]


class PointmanPresenter(MissionPresenter):
    file: PointmanFile
    verdicts = VERDICTS | {
        "silent": VERDICTS["silent"]._replace(title="Never there"),
        "loud": Verdict("Mission accomplished", "The job is done, though not quietly.", "ours"),
    }

    def scene(self, view: AnyWorld) -> Scene:
        return scene(self.table(view))

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return preview(self.table(view).setting, view, question, order)

    def verdict(self, world: AnyWorld) -> Verdict:
        rows = team.team_rows(self.file, world, self.setting.team)
        return super().verdict(world)._replace(account="The team", rows=rows)


class PointmanTuning(TeamTuning, MissionTuning):
    file: PointmanFile

    def idle_sliders(self) -> Iterator[str]:
        if self.file.alarm:
            yield "rules.guard_sight"

    def piece_sliders(self) -> Iterator[Parameter[float]]:
        for task in self.file.terminals:
            if task.rating and task.present:
                label = f"{sentence(task.name or title_of(task.id))}’s Rating"
                yield Parameter(f"terminals.{task.id}.rating", label, task.rating, span=Span(1, BEST_COMPUTER))


def _survivors(scenario: Scenario, world: AnyWorld) -> tuple[Survivor, ...]:
    def score(agent: Agent, *skills: str) -> int:
        return 30 + 5 * agent.dossier.pointman + 10 * any(map(agent.dossier.knows, skills))

    away = (a for a in map(world.pieces.__getitem__, scenario.setting.team) if a.status in ("active", "escaped"))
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
    sides={AGENTS: "Agents", OPPOSITION: "Opposition"},
    records=(Agent, Ledger),
    rules=Rules,
    builder=Builder,
    scenario=PointmanMission,
    forms=MISSION_FORMS,
    bots=lambda side: BOTS,
    authoring=Authoring(PointmanFile, STENCILS, starter={"alarm": False, "turn_limit": 30}),
    presenter=PointmanPresenter,
    tuning=PointmanTuning,
    carry_over=CarryOver(
        roster=TEAM,
        kept=lambda scenario, world: team.kept(scenario.file, world, scenario.setting.team),
        survivors=_survivors,
        wounded=_wounded,
    ),
    words=Words((CHECKS, *TOPICS, CHARACTERS)),
    standing_orders={**STANDING_ORDERS, "defend": "Parry and dodge for me"},
)
