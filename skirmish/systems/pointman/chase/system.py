"""Chases as the rest of the program sees them."""

from collections.abc import Iterator

from skirmish.ai.random_bot import random_bot
from skirmish.engine.questions import Order
from skirmish.engine.values import Fact, Id
from skirmish.engine.world import AnyWorld
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Plan
from skirmish.rules.parameters import Change, Span, removal
from skirmish.rules.reactions import forms_of, standing_orders
from skirmish.rules.system import Authoring, Commands, Scenario, Stencil, System, Words
from skirmish.rules.verbs import grammar_of
from skirmish.systems.pointman.attacks import REACTIONS
from skirmish.systems.pointman.book import BANDS, CLOSE, FAR, POINTMAN, band_name
from skirmish.systems.pointman.chase.bots import careful
from skirmish.systems.pointman.chase.file import TrackFile
from skirmish.systems.pointman.chase.present import TrackPresenter
from skirmish.systems.pointman.chase.setup import build
from skirmish.systems.pointman.chase.state import CHART, Ledger
from skirmish.systems.pointman.chase.verbs import SHOOTER
from skirmish.systems.pointman.present import agent_facts, group_facts
from skirmish.systems.pointman.state import Agent
from skirmish.systems.pointman.system import (
    CHARACTERS,
    CHASES,
    CHECKS,
    KEEPS_THE_TEAM,
    READY_MADE,
    SIDE_NAMES,
    TeamTuning,
)
from skirmish.systems.pointman.training import TEAM_FORMS

_THUG = {"side": "opposition", "npc": "thug"}
STARTER = {
    "figures": [{"id": "driver", **READY_MADE[POINTMAN]}, {"id": "thug", **_THUG}],
    "vehicles": [{"id": "getaway", "driver": "driver"}, {"id": "tail", "driver": "thug"}],
}
STENCILS = tuple(
    Stencil(kind.capitalize(), icon, "vehicles", {"kind": kind}, brings=(("driver", "figures", _THUG),))
    for kind, icon in (("sedan", "car"), ("motorcycle", "bike"), ("heavy truck", "truck"))
)


class TrackChase(Scenario):
    def __init__(self, system: System, file: TrackFile, board: Board) -> None:
        setting, start = build(file)
        ids = (*start.pieces, *(ride.id for ride in start.ledger.rides), *system.sides)
        super().__init__(system, file, Board(Plan(CHART.size, file.name)), setting=setting, start=start, ids=ids)

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        """A chase has no secrets."""
        return world._replace(prior=None, viewer=side)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts = super().facts(world)
        for number, ride in enumerate(world.ledger.rides):
            facts |= {f"{ride.id}.status": ride.status, f"{ride.id}.body": ride.body}
            facts |= {f"{ride.id}.gap": band_name(ride.gap).lower()} if number else {}
        for agent in world.pieces.values():
            facts |= agent_facts(agent)
        return facts | group_facts(world.ledger.group)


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
    sides=SIDE_NAMES,
    records=(Agent, Ledger),
    scenario=TrackChase,
    forms=grammar_of(SHOOTER) | forms_of(REACTIONS) | TEAM_FORMS,
    bots=lambda side: {"careful": careful, "random": random_bot},
    authoring=Authoring(TrackFile, STENCILS, STARTER),
    presenter=TrackPresenter,
    commands=TrackCommands,
    tuning=TrackTuning,
    carry_over=KEEPS_THE_TEAM,
    words=Words((CHASES, CHECKS, CHARACTERS)),
    standing_orders=standing_orders(REACTIONS),
)
