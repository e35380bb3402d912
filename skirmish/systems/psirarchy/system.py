"""The Psirarchy as the rest of the program sees it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar

from skirmish.engine.events import Event
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Scene
from skirmish.engine.values import Fact, Id
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.board import Board
from skirmish.rules.mission.scene import mission_facts
from skirmish.rules.mission.system import MissionScenario
from skirmish.rules.schema import Problem
from skirmish.rules.system import AlarmWords, Bot, Dial, Lever, Roster, Scenario, Tweak, Verdict
from skirmish.rules.verbs import Grammar
from skirmish.systems.psirarchy import options, outcome, secrets
from skirmish.systems.psirarchy.bots import BOTS
from skirmish.systems.psirarchy.help import TOPICS
from skirmish.systems.psirarchy.model import CellFile, OperationFile
from skirmish.systems.psirarchy.previews import preview
from skirmish.systems.psirarchy.psi import stat_of
from skirmish.systems.psirarchy.scene import scene
from skirmish.systems.psirarchy.setup import Builder, carried_on, unanswered
from skirmish.systems.psirarchy.state import STEPS, Figure, Ledger
from skirmish.systems.psirarchy.stencils import STENCILS
from skirmish.systems.psirarchy.tables import CAMERA, CELL, OPPOSITION, POWERS, STATS


class Psirarchy(MissionScenario):
    system = "psirarchy"
    system_title = "The Psirarchy"
    sides: ClassVar = {CELL: "Cell", OPPOSITION: "Opposition"}
    model = OperationFile
    topics = TOPICS
    records = (Figure, Ledger)
    roster = Roster("cell", CellFile)
    stencils = STENCILS
    alarm_words = AlarmWords("the first notice", "comes", "notices", "Where the Cell is noticed")
    forms: ClassVar = {
        "move": Grammar(("shut?",), (1, 100), "move 10,5 12,8"),
        "psi": Grammar(("|".join(POWERS), "id?", "entries?"), (0, 1), "psi mind-scan guard time=100 push=2"),
        "push": Grammar(("name",), (0, 0), "push 3"),
        "call": Grammar(("id", "kit"), (0, 0), "call vault criminal contact"),
        "refresh": Grammar(("kit",), (0, 0), "refresh criminal contact"),
        **{
            verb: Grammar(("id", "shut?"), (0, 100), f"{verb} {what}")
            for verb, what in (("use", "console"), ("take", "ledger"), ("strike", "ana"))
        },
        **{verb: Grammar(("id",), (0, 0), f"{verb} gate") for verb in ("open", "close")},
        "build": Grammar(("entries?",), (0, 0), "build best=tp worst=pk talents=mind-scan+thief"),
        "awaken": Grammar(("entries",), (0, 0), "awaken talent=dowsing"),
        "train": Grammar(("entries",), (0, 0), "train talent=thief"),
        "recover": Grammar((), (0, 0), "recover"),
    }

    def __init__(self, file: OperationFile, board: Board) -> None:
        super().__init__(file, board)
        builder = Builder(file, board)
        self.steps, self._file = STEPS, file
        self.setting, self.start = builder.build()
        self.ids = builder.ids
        self.house_rules = tuple(options.house_rules(file.rules))
        self.fog = file.rules.fog

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        return secrets.view(self.setting, world, side)

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        table = Table(self.setting, after)
        if secrets.is_private(table, side, event):
            return None
        return event if secrets.follows(table, side, event) else super().witnessed(before, after, event, side)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        table, ledger = Table(self.setting, world), world.ledger
        facts = mission_facts(self.board, world) | {"notices": len(ledger.notices), "assets": len(ledger.assets)}
        facts |= {f"{thing.id}.disabled": thing.done for thing in ledger.things if thing.kind == CAMERA}
        for figure in world.pieces.values():
            own = {"hits": figure.hits}
            if figure.psychic:
                own |= {"points": figure.points, "stress": figure.stress, "burnouts": figure.burnouts}
                own |= {stat: stat_of(table, figure, stat) for stat in STATS}
            facts |= {f"{figure.id}.{name}": value for name, value in own.items()}
        return facts

    def scene(self, view: AnyWorld) -> Scene:
        return scene(Table(self.setting, view))

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return preview(self, view, question, order)

    def verdict(self, world: AnyWorld) -> Verdict:
        return outcome.verdict(self.setting, world)

    def kept(self, world: AnyWorld) -> dict[str, Any] | None:
        return outcome.kept(world)

    def continuing(self, earlier: Scenario) -> Callable[[AnyWorld], AnyWorld] | None:
        return partial(carried_on, self.setting, self.start, self.ids) if earlier.system == self.system else None

    def bots(self, side: str) -> Mapping[str, Bot]:
        return BOTS

    def dials(self) -> tuple[Dial, ...]:
        return options.dials(self._file)

    def handicap(self, side: str, level: int) -> list[str]:
        return options.handicap(self._file, level if side == CELL else -level)

    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        piece = world.pieces.get(figure)
        if piece and piece.burnt_out:
            return f"{piece.name} has burnt out"
        if piece and piece.standing and not piece.psychic:
            return f"{piece.name} takes orders only in the turns after being roused"
        if piece and piece.standing and order.verb == "push":
            return "No power fell short. To push anyway, add push=N to the power’s own order"
        return super().excuse(world, figure, order)

    def levers(self) -> tuple[Lever, ...]:
        return options.levers(self._file)

    def tweaks(self) -> tuple[Tweak, ...]:
        return options.tweaks(self.setting, self.board, self.start)

    def warnings(self) -> list[Problem]:
        return [*super().warnings(), *unanswered(self.setting, self.start)]
