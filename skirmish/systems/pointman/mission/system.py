"""Missions as the rest of the program sees them."""

from collections.abc import Mapping
from math import ceil
from typing import Any, ClassVar

from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Scene, Tone
from skirmish.engine.values import Fact, Id
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.board import Board
from skirmish.rules.mission.scene import mission_facts
from skirmish.rules.mission.system import MissionScenario
from skirmish.rules.schema import Problem
from skirmish.rules.system import Bot, Dial, Lever, Roster, Survivor, Tweak, Verdict
from skirmish.rules.verbs import Grammar
from skirmish.systems.pointman import team
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.cards import agent_facts, group_facts
from skirmish.systems.pointman.help import CHARACTERS, CHECKS
from skirmish.systems.pointman.mission import options
from skirmish.systems.pointman.mission.bots import BOTS
from skirmish.systems.pointman.mission.fighting import guns
from skirmish.systems.pointman.mission.hacking import beyond_hacking, wounds_left
from skirmish.systems.pointman.mission.help import TOPICS
from skirmish.systems.pointman.mission.model import PointmanFile
from skirmish.systems.pointman.mission.previews import preview
from skirmish.systems.pointman.mission.scene import scene
from skirmish.systems.pointman.mission.setup import Builder
from skirmish.systems.pointman.mission.state import STEPS, Ledger, view
from skirmish.systems.pointman.mission.stencils import STENCILS
from skirmish.systems.pointman.model import TeamFile
from skirmish.systems.pointman.options import FORMS, STANDING_ORDERS, handicap
from skirmish.systems.pointman.state import SHARED
from skirmish.systems.pointman.tables import AGENTS, OPPOSITION

_VERDICTS: dict[str, tuple[str, str, Tone]] = {
    "silent": ("Never there", "The job is done, and the Alarm never sounded.", "ours"),
    "loud": ("Mission accomplished", "The job is done, though not quietly.", "ours"),
    "loss": ("Mission failed", "The opposition has won.", "theirs"),
    "timeout": ("Out of time", "The last turn ended with the job unfinished.", "attention"),
    "draw": ("A draw", "Neither side came out ahead.", "attention"),
}


class PointmanMission(MissionScenario):
    system = "pointman"
    system_title = "Pointman Hacker Thief"
    sides: ClassVar = {AGENTS: "Agents", OPPOSITION: "Opposition"}
    model = PointmanFile
    topics = (CHECKS, *TOPICS, CHARACTERS)
    records = (Agent, Ledger)
    roster = Roster("team", TeamFile)
    stencils = STENCILS
    starter: ClassVar = {"alarm": False, "turn_limit": 30}
    standing_orders: ClassVar = {**STANDING_ORDERS, "defend": "Parry and dodge for me"}
    forms: ClassVar = {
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

    def __init__(self, file: PointmanFile, board: Board) -> None:
        super().__init__(file, board)
        builder = Builder(file, board)
        self.steps, self._file = {**SHARED, **STEPS}, file
        self.setting, self.start = builder.build()
        self.ids = builder.ids
        self.house_rules = tuple(options.house_rules(file))
        self.fog = file.rules.fog

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        seen = view(self.setting, world, side)
        if self.fog and side == OPPOSITION:
            # ICE that warns its administrators does so by raising the Alarm.
            return seen._replace(ledger=seen.ledger._replace(ice=()))
        return seen

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts = mission_facts(self.board, world) | group_facts(world.ledger.group)
        for agent in world.pieces.values():
            facts |= agent_facts(agent)
        for thing in world.ledger.things:
            if thing.kind == "terminal" and self.setting.tasks[thing.id].rating:
                facts[f"{thing.id}.wounds"] = wounds_left(Table(self.setting, world), thing)
                facts[f"{thing.id}.ice"] = thing.id in world.ledger.ice
        return facts

    def scene(self, view: AnyWorld) -> Scene:
        return scene(Table(self.setting, view))

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return preview(self, view, question, order)

    def verdict(self, world: AnyWorld) -> Verdict:
        return Verdict(*_VERDICTS[world.grade], "The team", team.team_rows(self._file, world, self.setting.team))

    def kept(self, world: AnyWorld) -> dict[str, Any] | None:
        return team.kept(self._file, world, self.setting.team)

    def survivors(self, world: AnyWorld) -> tuple[Survivor, ...]:
        def score(agent: Agent, *skills: str) -> int:
            return 30 + 5 * agent.dossier.pointman + 10 * any(map(agent.dossier.knows, skills))

        away = (a for a in map(world.pieces.__getitem__, self.setting.team) if a.status in ("active", "escaped"))
        return tuple(
            Survivor(a.id, a.name, a.icon, score(a, "drive"), score(a, "pistols", "rifles"), 3 * a.hp, bool(guns(a)))
            for a in away
        )

    def wounded(self, world: AnyWorld, who: Id, lost: int) -> AnyWorld:
        """A hit point for each 3 BP or part of 3. A chase only knocks people out, so it leaves him one."""
        agent = world.pieces[who]
        return world._replace(pieces={**world.pieces, who: agent._replace(hp=max(1, agent.hp - ceil(lost / 3)))})

    def bots(self, side: str) -> Mapping[str, Bot]:
        return BOTS

    def dials(self) -> tuple[Dial, ...]:
        return options.dials(self._file)

    def handicap(self, side: str, level: int) -> list[str]:
        return handicap(self._file.rules, level if side == AGENTS else -level)

    def levers(self) -> tuple[Lever, ...]:
        return options.levers(self._file)

    def warnings(self) -> list[Problem]:
        unbroken = [] if self._file.build else beyond_hacking(Table(self.setting, self.start))
        lacks = (
            f'no agent has a computer with which to hack "{system.id}". Give one computer = 3' for system in unbroken
        )
        return [*super().warnings(), *(Problem(("figures",), lack) for lack in lacks)]

    def tweaks(self) -> tuple[Tweak, ...]:
        return options.tweaks(self._file, self.board, self.start)
