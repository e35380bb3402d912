"""Chases as the rest of the program sees them."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

from skirmish.ai.random_bot import random_bot
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Scene
from skirmish.engine.steps import StepRule
from skirmish.engine.values import Fact, Id
from skirmish.engine.world import TIMEOUT, AnyWorld, Table
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Plan
from skirmish.rules.chases import OUT_OF_TIME, chase_title
from skirmish.rules.parameters import Change, Span, removal
from skirmish.rules.system import Authoring, CarryOver, Commands, Presenter, Scenario, Stencil, System, Verdict, Words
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
from skirmish.systems.pointman.options import FORMS, POINTMAN, STANDING_ORDERS, TEAM, TeamTuning
from skirmish.systems.pointman.state import SHARED
from skirmish.systems.pointman.tables import AGENTS, OPPOSITION

CHASE_FORMS = {
    **{verb: Grammar(("id", "kit?"), (0, 0), f"{verb} sedan") for verb in ("shoot", "snipe")},
    **FORMS,
}

STARTER = {
    "figures": [{"id": "driver", **POINTMAN}, {"id": "thug", "side": "opposition", "npc": "thug"}],
    "vehicles": [{"id": "getaway", "driver": "driver"}, {"id": "tail", "driver": "thug"}],
}
STENCILS = tuple(
    Stencil(
        kind.capitalize(),
        icon,
        "vehicles",
        {"kind": kind},
        brings=(("driver", "figures", {"side": "opposition", "npc": "thug"}),),
    )
    for kind, icon in (("sedan", "car"), ("motorcycle", "bike"), ("heavy truck", "truck"))
)


class TrackChase(Scenario):
    steps: Mapping[str, StepRule] = MappingProxyType({**SHARED, **STEPS})

    def __init__(self, system: System, file: TrackFile, board: Board) -> None:
        setting, start = build(file)
        ids = (*start.pieces, *(ride.id for ride in start.ledger.rides), *system.sides)
        super().__init__(system, file, Board(Plan(CHART.size, file.name)), setting=setting, start=start, ids=ids)

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        return world._replace(agenda=(), prior=None)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts = super().facts(world)
        for number, ride in enumerate(world.ledger.rides):
            facts |= {f"{ride.id}.status": ride.status, f"{ride.id}.body": ride.body}
            facts |= {f"{ride.id}.gap": band_name(ride.gap).lower()} if number else {}
        for agent in world.pieces.values():
            facts |= agent_facts(agent)
        return facts | group_facts(world.ledger.group)


class TrackPresenter(Presenter):
    file: TrackFile

    def scene(self, view: AnyWorld) -> Scene:
        return scene(Table(self.setting, view))

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return preview(self.scenario, view, question, order)

    def verdict(self, world: AnyWorld) -> Verdict:
        quarry, rows = world.ledger.rides[0], team.team_rows(self.file, world, self.setting.team)
        if world.result == TIMEOUT:
            return OUT_OF_TIME._replace(account="The team", rows=rows)
        escaped, won = world.result == quarry.side, world.result == AGENTS
        detail = f"{quarry.name} {'shook off the pursuit' if escaped else 'was run down'}."
        return Verdict(chase_title(escaped=escaped, won=won), detail, "ours" if won else "theirs", "The team", rows)


class TrackCommands(Commands):
    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        if figure not in world.pieces:
            return "Orders are given to people, not to their vehicles"
        return super().excuse(world, figure, order)


class TrackTuning(TeamTuning):
    file: TrackFile
    turns = Span(1, 40, nudge=5)

    def piece_changes(self) -> Iterator[Change]:
        chasing = self.start.ledger.rides[1:]
        fixed = {entry.id for entry in self.file.vehicles if entry.apart}
        for ride in chasing:
            for band in (ride.gap - 1, ride.gap + 1):
                if CLOSE <= band <= FAR and ride.id not in fixed:
                    yield Change(f"{ride.name} starts at {BANDS[band]}", f"vehicles.{ride.id}.start={BANDS[band]}")
            if len(chasing) > 1:
                yield removal(ride.name, f"vehicles.{ride.id}")


SYSTEM = System(
    id="pointman-chase",
    title="Pointman Hacker Thief chase",
    sides={AGENTS: "Agents", OPPOSITION: "Opposition"},
    records=(Agent, Ledger),
    scenario=TrackChase,
    forms=CHASE_FORMS,
    bots=lambda side: {"careful": careful, "random": random_bot},
    authoring=Authoring(TrackFile, STENCILS, STARTER),
    presenter=TrackPresenter,
    commands=TrackCommands,
    tuning=TrackTuning,
    carry_over=CarryOver(
        roster=TEAM, kept=lambda scenario, world: team.kept(scenario.file, world, scenario.setting.team)
    ),
    words=Words((CHASES, CHECKS, CHARACTERS)),
    standing_orders=STANDING_ORDERS,
)
