"""Chases as the rest of the program sees them."""

from collections.abc import Mapping
from typing import Any, ClassVar

from skirmish.ai.random_bot import random_bot
from skirmish.engine.events import Event
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Scene
from skirmish.engine.values import Fact, Id
from skirmish.engine.world import TIMEOUT, AnyWorld, Table
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Plan
from skirmish.rules.mission.levers import nudges, widened
from skirmish.rules.schema import Problem
from skirmish.rules.system import Bot, Dial, Lever, Roster, Scenario, Tweak, Verdict
from skirmish.rules.verbs import Grammar
from skirmish.systems.pointman import team
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.cards import agent_facts, group_facts
from skirmish.systems.pointman.chase.bots import careful
from skirmish.systems.pointman.chase.model import TrackFile
from skirmish.systems.pointman.chase.previews import preview
from skirmish.systems.pointman.chase.scene import scene
from skirmish.systems.pointman.chase.setup import build
from skirmish.systems.pointman.chase.state import STEPS, Ledger
from skirmish.systems.pointman.chase.track import CHART
from skirmish.systems.pointman.help import CHARACTERS, CHASES, CHECKS
from skirmish.systems.pointman.kit import BANDS, CLOSE, FAR, band_name
from skirmish.systems.pointman.model import TeamFile
from skirmish.systems.pointman.options import FORMS, STANDING_ORDERS, bonus_lever, handicap, shared_rules, team_dials
from skirmish.systems.pointman.state import SHARED
from skirmish.systems.pointman.stencils import CHASE, PURSUERS
from skirmish.systems.pointman.tables import AGENTS, OPPOSITION


class TrackChase(Scenario):
    system = "pointman-chase"
    system_title = "Pointman Hacker Thief chase"
    sides: ClassVar = {AGENTS: "Agents", OPPOSITION: "Opposition"}
    model = TrackFile
    topics = (CHASES, CHECKS, CHARACTERS)
    records = (Agent, Ledger)
    roster = Roster("team", TeamFile)
    stealthy = False
    mapped = False
    starter = CHASE
    stencils = PURSUERS
    standing_orders: ClassVar = STANDING_ORDERS
    forms: ClassVar = {
        **{verb: Grammar(("id", "kit?"), (0, 0), f"{verb} sedan") for verb in ("shoot", "snipe")},
        **FORMS,
    }

    def __init__(self, file: TrackFile, board: Board) -> None:
        super().__init__(file, Board(Plan(CHART.size, file.name)))
        self.steps, self._file = {**SHARED, **STEPS}, file
        self.setting, self.start = build(file)
        self.ids = (*self.start.pieces, *(ride.id for ride in self.start.ledger.rides), *self.sides)
        self.house_rules = tuple(shared_rules(file, file.rules))

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        return world._replace(agenda=(), prior=None)

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        return event

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts: dict[str, Fact] = {"turn": world.turn, "result": world.result, "grade": world.grade}
        for number, ride in enumerate(world.ledger.rides):
            facts |= {f"{ride.id}.status": ride.status, f"{ride.id}.body": ride.body}
            facts |= {f"{ride.id}.gap": band_name(ride.gap).lower()} if number else {}
        for agent in world.pieces.values():
            facts |= agent_facts(agent)
        return facts | group_facts(world.ledger.group)

    def scene(self, view: AnyWorld) -> Scene:
        return scene(Table(self.setting, view))

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return preview(self, view, question, order)

    def verdict(self, world: AnyWorld) -> Verdict:
        quarry, rows = world.ledger.rides[0], team.team_rows(self._file, world, self.setting.team)
        if world.result == TIMEOUT:
            return Verdict("Out of time", "The last turn ended with the chase still on.", "attention", "The team", rows)
        escaped, won = world.result == quarry.side, world.result == AGENTS
        title = ("Away" if won else "They got away") if escaped else "Got them" if won else "Caught"
        detail = f"{quarry.name} {'shook off the pursuit' if escaped else 'was run down'}."
        return Verdict(title, detail, "ours" if won else "theirs", "The team", rows)

    def kept(self, world: AnyWorld) -> dict[str, Any] | None:
        return team.kept(self._file, world, self.setting.team)

    def bots(self, side: str) -> Mapping[str, Bot]:
        return {"careful": careful, "random": random_bot}

    def dials(self) -> tuple[Dial, ...]:
        return team_dials(self._file)

    def handicap(self, side: str, level: int) -> list[str]:
        return handicap(self._file.rules, level if side == AGENTS else -level)

    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        if figure not in world.pieces:
            return "Orders are given to people, not to their vehicles"
        return super().excuse(world, figure, order)

    def levers(self) -> tuple[Lever, ...]:
        return widened([bonus_lever(self._file.rules), Lever("turn_limit", "Turn limit", self._file.turn_limit, 1, 40)])

    def tweaks(self) -> tuple[Tweak, ...]:
        found, chasing = list(nudges(self.levers(), {"turn_limit": 5})), self.start.ledger.rides[1:]
        fixed = {entry.id for entry in self._file.vehicles if entry.apart}
        for ride in chasing:
            bands = (band for band in (ride.gap - 1, ride.gap + 1) if CLOSE <= band <= FAR and ride.id not in fixed)
            found += (Tweak(f"{ride.name} starts at {BANDS[b]}", f"vehicles.{ride.id}.start={BANDS[b]}") for b in bands)
            found += [Tweak(f"{ride.name} removed", f"vehicles.{ride.id}.present=false")] * (len(chasing) > 1)
        return tuple(found)

    def warnings(self) -> list[Problem]:
        return []
