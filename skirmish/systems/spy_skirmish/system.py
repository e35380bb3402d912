"""Sixties' Spy Skirmish as the rest of the program sees it."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from skirmish.ai.random_bot import random_bot
from skirmish.engine.events import Event
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Scene
from skirmish.engine.values import Fact, Id, signed
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.mission.reports import witnessed
from skirmish.rules.mission.system import (
    VERDICTS,
    MissionCommands,
    MissionPresenter,
    MissionScenario,
    MissionSystem,
    MissionTuning,
)
from skirmish.rules.parameters import Change, Parameter, Span
from skirmish.rules.schema import Problem
from skirmish.rules.system import Authoring, Bot, CarryOver, Scenario, Stencil, Survivor, Verdict, Words
from skirmish.rules.verbs import Grammar
from skirmish.systems.spy_skirmish.bots import scripted
from skirmish.systems.spy_skirmish.bots.styles import STYLES
from skirmish.systems.spy_skirmish.help import TOPICS
from skirmish.systems.spy_skirmish.model import Profile, SpyFile
from skirmish.systems.spy_skirmish.movement import move_question
from skirmish.systems.spy_skirmish.previews import preview
from skirmish.systems.spy_skirmish.rules import Rules
from skirmish.systems.spy_skirmish.scene import scene
from skirmish.systems.spy_skirmish.setup import Builder, filmed_starts
from skirmish.systems.spy_skirmish.shooting import QUIET_GRENADES
from skirmish.systems.spy_skirmish.state import Figure, Ledger
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS, RANKS, WEAPONS

_WAYPOINTS = 100
_USUAL: dict[str, Bot] = {"careful": scripted, "random": random_bot}
_BOTS = {AGENTS: _USUAL | {name: partial(scripted, style=style) for name, style in STYLES.items()}, ANTAGONISTS: _USUAL}

FORMS = {
    "move": Grammar(("shut?",), (1, _WAYPOINTS), "move 10,5 12,8"),
    "charge": Grammar(("id", "shut?"), (0, _WAYPOINTS), "charge gate"),
    "approach": Grammar(("id", "shut?"), (0, _WAYPOINTS), "approach vault"),
    "board": Grammar(("id", "shut?"), (0, _WAYPOINTS), "board car"),
    "drag": Grammar(("id", "shut?"), (1, _WAYPOINTS), "drag gate 12,8"),
    "drive": Grammar((), (1, _WAYPOINTS), "drive 30,5 30,20"),
    "face": Grammar((), (1, 1), "face 10,5"),
    "shoot": Grammar(("id", "kit?"), (0, 0), "shoot gate"),
    "throw": Grammar(("frag|gas|stun",), (1, 1), "throw frag 15,12"),
    "monologue": Grammar((), (0, 0), "monologue"),
    "go": Grammar(("north|east|south|west",), (0, 0), "go north"),
    "loot": Grammar(("name", "name?"), (0, 0), "loot smg silenced-pistol"),
    "build": Grammar(("entries",), (0, 0), "build cool=6 brains=3 brawn=4 abilities=ruthless+crackshot"),
    "nominate": Grammar(("id",), (0, 0), "nominate gate"),
    "post": Grammar((), (2, 2), "post 20,13 25,13"),
    "patrol": Grammar((), (2, _WAYPOINTS), "patrol 20,13 35,13"),
    "camera": Grammar((), (2, 2), "camera 36,10 30,10"),
    "suggested": Grammar((), (0, 0), "suggested"),
    "drop": Grammar(("kit",), (0, 0), "drop cosh"),
    **{verb: Grammar(("id",), (0, 0), f"{verb} vault") for verb in ("pick", "open", "close", "use")},
    **{verb: Grammar(("id",), (0, 0), f"{verb} gate") for verb in ("search", "finish", "charm")},
}

_PISTOL = {"weapons": ["pistol"]}

STENCILS = (
    Stencil("Agent", "glasses", "figures", {"rank": "agent", "weapons": ["silenced pistol"]}),
    Stencil("Guard", "shield", "figures", {"rank": "goon", "guard": "static", **_PISTOL}),
    Stencil("Patrol", "route", "figures", {"rank": "goon", "guard": "mobile", **_PISTOL}, draws="patrol"),
    Stencil("Sentry", "eye", "figures", {"rank": "goon", **_PISTOL}),
    Stencil("Boss", "crown", "figures", {"rank": "boss", **_PISTOL}),
    Stencil("Civilian", "user", "figures", {"rank": "civilian"}),
)


class SpyScenario(MissionScenario):
    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        """Unlike other rolls made out of sight, a hidden Guard's Disturbed roll is heard."""
        return witnessed(self.setting, before, after, event, side)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts = super().facts(world) | {f"{f.id}.brawn": f.brawn for f in world.pieces.values()}
        for thing in world.ledger.things:
            own = {
                "camera": {"disabled": thing.done},
                "vehicle": {"x": thing.at[0], "y": thing.at[1], "facing": thing.facing},
            }.get(thing.kind, {})
            facts |= {f"{thing.id}.{name}": value for name, value in own.items()}
        return facts

    def warnings(self) -> list[Problem]:
        return super().warnings() + filmed_starts(self.setting, self.start)


class SpyPresenter(MissionPresenter):
    verdicts = VERDICTS | {"loss": Verdict("Mission failed", "The Antagonists have won.", "theirs")}

    def scene(self, view: AnyWorld) -> Scene:
        return scene(self.table(view))

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return preview(self.table(view).setting, view, question, order)


class SpyCommands(MissionCommands):
    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        piece = world.pieces.get(figure)
        if piece and piece.status == "blinded":
            return f"{piece.name} is blinded"
        if piece and piece.standing and piece.side == ANTAGONISTS and not world.ledger.roused:
            firing = order.verb in ("shoot", "throw", "monologue")
            return (
                "Antagonists hold their fire until the Alarm"
                if firing
                else "Antagonists keep to their posts until the turn after the Alarm"
            )
        return super().excuse(world, figure, order)

    def questions_ahead(self, world: AnyWorld, side: str) -> list[Choose[Any]]:
        table = Table(self.setting, world)
        movers = [table[step.args[0]] for step in world.agenda if step.name == "move"]
        free = [f for f in movers if f.side == side and f.status == "active" and f.spellbound != world.turn]
        return [move_question(table, figure) for figure in free]

    def optional_prompts(self) -> Mapping[str, str]:
        if any(figure.grenades and figure.side == AGENTS for figure in self.start.pieces.values()):
            return {QUIET_GRENADES: AGENTS}
        return {}


class SpyTuning(MissionTuning):
    file: SpyFile
    turns = Span(1, 30, nudge=3)

    def idle_sliders(self) -> Iterator[str]:
        if not self.defenders():
            yield from ("rules.guard_sight", "rules.guard_arc")
        if not (self.file.deployment.guards or any(entry.patrol for entry in self.file.figures)):
            yield "rules.patrol_speed"

    def piece_sliders(self) -> Iterator[Parameter[float]]:
        usual, goon = self.file.ranks.get("goon", Profile()), RANKS["goon"]
        for stat, fallback in zip(("cool", "brains"), goon.profile, strict=False):
            if any(entry.rank == "goon" and getattr(entry, stat) is None for entry in self.file.figures):
                value = getattr(usual, stat) or fallback
                yield Parameter(f"ranks.goon.{stat}", f"Goon {stat.title()}", value, span=Span(1, goon.cap))

    def piece_changes(self) -> Iterator[Change]:
        yield from self.figures_removed(self.movable())
        yield from self.cameras_removed()
        for trigger in self.file.triggers:
            if trigger.id and trigger.present and trigger.do.arrive:
                later = trigger.when.delay + 2
                yield Change("Reinforcements 2 turns later", f"triggers.{trigger.id}.when.delay={later}")
        yield from self.doors_unlocked()
        for figure in self.start.pieces.values():
            for nudge in (-1, 1):
                brawn = figure.brawn + nudge
                if figure.side == AGENTS and 1 <= brawn <= RANKS[figure.rank].cap:
                    yield Change(f"{figure.name} Brawn {signed(nudge)}", f"figures.{figure.id}.brawn={brawn}")

    def harder(self, level: int) -> list[str]:
        """Each level against the Agents is −1 Brawn for them, and +1 Cool and 2" of sight for the Antagonists."""
        sight = self.file.rules.guard_sight
        changes = [f"rules.guard_sight={min(400, max(1, sight + 2 * level))}"] if sight else []
        for figure in self.start.pieces.values():
            cap = RANKS[figure.rank].cap
            if figure.rank == "agent":
                changes.append(f"figures.{figure.id}.brawn={min(cap, max(1, figure.brawn - level))}")
            elif figure.side == ANTAGONISTS:
                changes.append(f"figures.{figure.id}.cool={min(cap, max(1, figure.cool + level))}")
        return changes


def _survivors(scenario: Scenario, world: AnyWorld) -> tuple[Survivor, ...]:
    away = (f for f in world.pieces.values() if f.side == AGENTS and (f.standing or f.status == "escaped"))
    return tuple(
        Survivor(
            f.id,
            f.name,
            f.icon,
            40 + 5 * f.cool,
            25 + 5 * f.cool,
            10 + 5 * f.brawn,
            any(WEAPONS[w].ranges for w in f.weapons),
        )
        for f in away
    )


SYSTEM = MissionSystem(
    id="spy-skirmish",
    title="Sixties’ Spy Skirmish",
    sides={AGENTS: "Agents", ANTAGONISTS: "Antagonists"},
    records=(Figure, Ledger),
    rules=Rules,
    builder=Builder,
    scenario=SpyScenario,
    forms=FORMS,
    bots=lambda side: _BOTS[side],
    authoring=Authoring(SpyFile, STENCILS, starter={"rules": {"guard_sight": 10}}),
    presenter=SpyPresenter,
    commands=SpyCommands,
    tuning=SpyTuning,
    carry_over=CarryOver(survivors=_survivors),
    words=Words(TOPICS),
    standing_orders={"shoot": "Fire at will"},
)
