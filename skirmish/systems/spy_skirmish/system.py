"""Sixties' Spy Skirmish as the rest of the program sees it."""

from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar

from skirmish.ai.random_bot import random_bot
from skirmish.engine.events import Event
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Scene
from skirmish.engine.values import Fact, Id
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.board import Board
from skirmish.rules.mission.fog import witnessed
from skirmish.rules.mission.scene import mission_facts
from skirmish.rules.mission.system import MissionScenario
from skirmish.rules.schema import Problem
from skirmish.rules.system import Bot, Dial, Lever, Survivor, Tweak, Verdict
from skirmish.rules.verbs import Grammar
from skirmish.systems.spy_skirmish import fog, levers
from skirmish.systems.spy_skirmish.bots import scripted
from skirmish.systems.spy_skirmish.bots.styles import STYLES
from skirmish.systems.spy_skirmish.help import TOPICS
from skirmish.systems.spy_skirmish.model import SpyFile
from skirmish.systems.spy_skirmish.movement import move_question
from skirmish.systems.spy_skirmish.options import dials, handicap, house_rules
from skirmish.systems.spy_skirmish.previews import preview
from skirmish.systems.spy_skirmish.scene import scene
from skirmish.systems.spy_skirmish.setup import Builder, filmed_starts
from skirmish.systems.spy_skirmish.shooting import QUIET_GRENADES
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Ledger
from skirmish.systems.spy_skirmish.stencils import STENCILS
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS, WEAPONS

_VERDICTS = {
    "silent": Verdict("Silent win", "The job is done, and the Alarm never sounded.", "ours"),
    "loud": Verdict("Loud win", "The job is done, though everybody knows it.", "ours"),
    "loss": Verdict("Mission failed", "The Antagonists have won.", "theirs"),
    "timeout": Verdict("Out of time", "The last turn ended with the job unfinished.", "attention"),
    "draw": Verdict("A draw", "Neither side came out ahead.", "attention"),
}
_WAYPOINTS = 100
_USUAL: dict[str, Bot] = {"careful": scripted, "random": random_bot}
_BOTS = {AGENTS: _USUAL | {name: partial(scripted, style=style) for name, style in STYLES.items()}, ANTAGONISTS: _USUAL}


class SpySkirmish(MissionScenario):
    system = "spy-skirmish"
    system_title = "Sixties’ Spy Skirmish"
    sides: ClassVar = {AGENTS: "Agents", ANTAGONISTS: "Antagonists"}
    model = SpyFile
    topics = TOPICS
    records = (Figure, Ledger)
    stencils = STENCILS
    starter: ClassVar = {"rules": {"guard_sight": 10}}
    standing_orders: ClassVar = {"shoot": "Fire at will"}
    forms: ClassVar = {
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

    def __init__(self, file: SpyFile, board: Board) -> None:
        super().__init__(file, board)
        builder = Builder(file, board)
        self.steps, self._file = STEPS, file
        self.setting, self.start = builder.build()
        self.ids = builder.ids
        self.house_rules = tuple(house_rules(file.rules))
        self.fog = file.rules.fog
        if any(figure.grenades and figure.side == AGENTS for figure in self.start.pieces.values()):
            self.optional_prompts = {QUIET_GRENADES: AGENTS}

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        return fog.view(self.setting, world, side)

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        """Unlike other rolls made out of sight, a hidden Guard's Disturbed roll is heard."""
        return witnessed(self.setting, self.view, before, after, event, side)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts = mission_facts(self.board, world) | {f"{f.id}.brawn": f.brawn for f in world.pieces.values()}
        for thing in world.ledger.things:
            own = {
                "camera": {"disabled": thing.done},
                "vehicle": {"x": thing.at[0], "y": thing.at[1], "facing": thing.facing},
            }.get(thing.kind, {})
            facts |= {f"{thing.id}.{name}": value for name, value in own.items()}
        return facts

    def scene(self, view: AnyWorld) -> Scene:
        return scene(Table(self.setting, view))

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return preview(self, view, question, order)

    def verdict(self, world: AnyWorld) -> Verdict:
        return _VERDICTS[world.grade]

    def survivors(self, world: AnyWorld) -> tuple[Survivor, ...]:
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

    def bots(self, side: str) -> Mapping[str, Bot]:
        return _BOTS[side]

    def dials(self) -> tuple[Dial, ...]:
        return dials(self.setting)

    def handicap(self, side: str, level: int) -> list[str]:
        return handicap(self.setting, self.start, level if side == AGENTS else -level)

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

    def levers(self) -> tuple[Lever, ...]:
        return levers.levers(self._file, self.start)

    def tweaks(self) -> tuple[Tweak, ...]:
        return levers.tweaks(self._file, self.board, self.start)

    def warnings(self) -> list[Problem]:
        return super().warnings() + filmed_starts(self.setting, self.start)
