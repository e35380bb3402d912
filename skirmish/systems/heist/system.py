"""HEIST as the rest of the program sees it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Scene
from skirmish.engine.values import Fact, Id, Point
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.board import Board
from skirmish.rules.mission.scene import mission_facts
from skirmish.rules.mission.system import MissionScenario
from skirmish.rules.schema import Problem
from skirmish.rules.system import Bot, Dial, Lever, Roster, Survivor, Tweak, Verdict
from skirmish.rules.verbs import Grammar
from skirmish.systems.heist import getaway, levers, secrets, takings
from skirmish.systems.heist.acting import STEER
from skirmish.systems.heist.bots import BOTS
from skirmish.systems.heist.burden import squares_for
from skirmish.systems.heist.help import TOPICS
from skirmish.systems.heist.locks import METHODS
from skirmish.systems.heist.model import CrewFile, HeistFile
from skirmish.systems.heist.options import dials, handicap, house_rules
from skirmish.systems.heist.previews import preview
from skirmish.systems.heist.scene import scene
from skirmish.systems.heist.setup import Builder, out_of_reach
from skirmish.systems.heist.state import STEPS, Figure, Heist, Ledger
from skirmish.systems.heist.stencils import STENCILS
from skirmish.systems.heist.tables import CREW, SECURITY
from skirmish.systems.heist.talk import TALKS

_WAYPOINTS = 100
_SIDE = "north|east|south|west"
_BARE = ("stand", "crouch", "prone", "aim", "locate", "wire", "detonate", "stop", "rest", "reroll", "gamble")


def _forms(
    verbs: tuple[str, ...], words: tuple[str, ...], example: str, points: tuple[int, int] = (0, 0)
) -> dict[str, Grammar]:
    return {verb: Grammar(words, points, f"{verb} {example}".strip()) for verb in verbs}


class HeistJob(MissionScenario):
    system = "heist"
    system_title = "HEIST"
    sides: ClassVar = {CREW: "Crew", SECURITY: "Security"}
    model = HeistFile
    topics = TOPICS
    records = (Figure, Ledger)
    roster = Roster("crew", CrewFile)
    suspicious = True
    squared = True
    turn_word = "round"
    stencils = STENCILS
    starter: ClassVar = {"turn_limit": 30, "rules": {"sight": 8, "arc": 120}}
    forms: ClassVar = {
        **_forms(("move", "sneak"), ("shut?",), "10.5,5.5 12.5,8.5", (1, _WAYPOINTS)),
        **_forms(("swing", "throw", "flare", "mine"), (), "10.5,5.5", (1, 1)),
        **_forms(("shoot", "strike"), ("id", "kit?"), "mark"),
        **_forms((*TALKS, "tie", "aid", "operate", "rouse"), ("id",), "mark"),
        **_forms((*METHODS, "open", "close", "take", "defuse"), ("id",), "vault"),
        **_forms(_BARE, (), ""),
        "breach": Grammar((_SIDE, "kit?"), (0, 0), "breach north chainsaw"),
        "frisk": Grammar(("id", "guns?"), (0, 0), "frisk mark guns"),
        "plant": Grammar((_SIDE,), (0, 0), "plant north"),
        "reload": Grammar(("kit?",), (0, 0), "reload"),
        "give": Grammar(("entries?",), (0, 0), "give to=ada what=lockpick"),
        "activate": Grammar(("entries?",), (0, 0), "activate style=lucky stat=body"),
        "hire": Grammar(("entries?",), (0, 0), "hire name=kit body=12 perks=lockpicker+wallflower"),
        "build": Grammar(("id", "entries?"), (0, 0), "build ada body=12 mind=8"),
        "dismiss": Grammar(("entries?",), (0, 0), "dismiss who=ada"),
        "recall": Grammar(("entries?",), (0, 0), "recall who=ada"),
        "shop": Grammar(("id", "entries?"), (0, 0), "shop ada lockpick=1 head=cap"),
        "haggle": Grammar(("open|black", "id?"), (0, 0), "haggle black"),
        "case": Grammar(("traps|patrols", "id?"), (0, 0), "case traps"),
    }

    def __init__(self, file: HeistFile, board: Board) -> None:
        super().__init__(file, board)
        builder = Builder(file, board)
        self.steps, self._file = STEPS, file
        self.setting, self.start = builder.build()
        self.ids = builder.ids
        self.house_rules = tuple(house_rules(file.rules))
        self.fog = file.rules.fog
        self.optional_prompts = {STEER: SECURITY}

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        return secrets.view(self.setting, world, side)

    def revealed(self, world: AnyWorld) -> AnyWorld:
        traps = tuple(trap._replace(located=True) for trap in world.ledger.traps)
        return world._replace(ledger=world.ledger._replace(traps=traps, cased=True))

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        table: Heist = Table(self.setting, world)
        facts = mission_facts(self.board, world) | {"take": takings.take_of(world), "money": world.ledger.money}
        for f in world.pieces.values():
            state = f.conditions
            own = {"health": f.health, "armor": f.armor, "suspicion": f.suspicion, "stress": f.stress}
            own |= {"strength": state.strength, "speed": state.speed, "reaction": state.reaction}
            own["squares"] = squares_for(table, f)
            facts |= {f"{f.id}.{name}": int(value) if value == int(value) else value for name, value in own.items()}
        return facts | {f"{trap.id}.armed": trap.armed for trap in world.ledger.traps if trap.side == SECURITY}

    def scene(self, view: AnyWorld) -> Scene:
        return scene(Table(self.setting, view))

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return preview(self, view, question, order)

    def verdict(self, world: AnyWorld) -> Verdict:
        return takings.verdict(self.setting, world)

    def kept(self, world: AnyWorld) -> dict[str, Any] | None:
        return takings.kept(self.setting, world)

    def survivors(self, world: AnyWorld) -> tuple[Survivor, ...]:
        return getaway.survivors(self.setting, world)

    def bots(self, side: str) -> Mapping[str, Bot]:
        return BOTS[side]

    def dials(self) -> tuple[Dial, ...]:
        return dials(self._file)

    def handicap(self, side: str, level: int) -> list[str]:
        return handicap(self._file, level if side == CREW else -level)

    def levers(self) -> tuple[Lever, ...]:
        return levers.levers(self._file)

    def tweaks(self) -> tuple[Tweak, ...]:
        return levers.tweaks(self._file, self.board, self.start, self.movable())

    def moved(self, piece: Id, to: Point) -> list[str]:
        return levers.moved(self._file, self.board, self.start, piece, to)

    def warnings(self) -> list[Problem]:
        return out_of_reach(self.setting, self.start)
