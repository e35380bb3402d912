"""The Psirarchy as the rest of the program sees it."""

from collections.abc import Iterator

from skirmish.engine.events import Event
from skirmish.engine.questions import Order
from skirmish.engine.values import Fact, Id, sentence
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.help import read_help
from skirmish.rules.mission.system import MissionCommands, MissionScenario, MissionSystem, MissionTuning
from skirmish.rules.parameters import Change, Parameter, Span, removal
from skirmish.rules.schema import Problem, named
from skirmish.rules.system import AlarmWords, Authoring, CarryOver, Roster, Stencil, Words, facts_of
from skirmish.systems.psirarchy.book import ASSETS, CAMERA, CELL, OPPOSITION, ORDINARY, POWERS, STATS, uses_of
from skirmish.systems.psirarchy.bots import BOTS
from skirmish.systems.psirarchy.cell import CELL_GRAMMAR, kept
from skirmish.systems.psirarchy.file import CellFile, OperationFile
from skirmish.systems.psirarchy.powers import stat_of
from skirmish.systems.psirarchy.present import PsiPresenter
from skirmish.systems.psirarchy.rules import Rules
from skirmish.systems.psirarchy.secrets import follows, is_private
from skirmish.systems.psirarchy.setup import Builder, carried_on, unanswered
from skirmish.systems.psirarchy.state import Figure, Ledger
from skirmish.systems.psirarchy.stealth import PsiStealth
from skirmish.systems.psirarchy.turn import GO
from skirmish.systems.psirarchy.verbs.psi import PUSH_GRAMMAR

_POWERS = {
    power.name: f"{power.stat.upper()}; {', '.join(each.name for each in power.measures)}. {power.effect}"
    for power in POWERS.values()
}
TOPICS = read_help(__file__, powers=_POWERS, means={n: f"{uses_of(tags)}." for n, tags in (ASSETS | ORDINARY).items()})

_TELEPATH = {"tp": 1, "pk": -1, "talents": ["Mental Probe", "Memory Editing", "Diplomat"]}
_SEER = {"esp": 1, "tp": -1, "talents": ["Precognition", "Psychometry", "Hacker"]}
_KINETIC = {"pk": 1, "esp": -1, "talents": ["Psychic Strength", "Remote Manipulation", "Thief"]}
_STALKER = {"role": "stalker", "tp": 1, "esp": -1, "talents": ["Neuro-Location"]}

STENCILS = (
    Stencil("Telepath", "brain", "figures", {"side": "cell", **_TELEPATH}),
    Stencil("Seer", "telescope", "figures", {"side": "cell", **_SEER}),
    Stencil("Kinetic", "dumbbell", "figures", {"side": "cell", **_KINETIC}),
    Stencil("Sentry", "user", "figures", {"side": "opposition"}),
    Stencil("Patrol", "route", "figures", {"side": "opposition"}, draws="patrol"),
    Stencil("Stalker", "radar", "figures", {"side": "opposition", **_STALKER}),
    Stencil("Null", "circle-off", "figures", {"side": "opposition", "role": "null"}),
    Stencil("Camera", "cctv", "cameras", {"facing": 180}),
    Stencil("Terminal", "monitor", "terminals", {}),
    Stencil("Switch", "zap", "terminals", {"grams": 100}),
    Stencil("Object", "package", "props", {}),
)


class PsiScenario(MissionScenario):
    file: OperationFile

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        table = Table(self.setting, after)
        if is_private(table, side, event):
            return None
        return event if follows(table, side, event) else super().witnessed(before, after, event, side)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        table, ledger = Table(self.setting, world), world.ledger
        facts = super().facts(world) | {"notices": len(ledger.notices), "assets": len(ledger.assets)}
        facts |= {f"{thing.id}.disabled": thing.done for thing in ledger.things if thing.kind == CAMERA}
        for figure in world.pieces.values():
            own = {"hits": figure.hits}
            if figure.psychic:
                own |= {"points": figure.points, "stress": figure.stress, "burnouts": figure.burnouts}
                own |= {stat: stat_of(table, figure, stat) for stat in STATS}
            facts |= facts_of(figure.id, own)
        return facts

    def warnings(self) -> list[Problem]:
        return [*super().warnings(), *unanswered(self.file, self.setting, self.start)]


class PsiCommands(MissionCommands):
    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        piece = world.pieces.get(figure)
        if piece and piece.burnt_out:
            return f"{piece.name} has burnt out"
        if piece and piece.standing and not piece.psychic:
            return f"{piece.name} takes orders only in the turns after being roused"
        if piece and piece.standing and order.verb == "push":
            return "No power fell short. To push anyway, add push=N to the power’s own order"
        return super().excuse(world, figure, order)


class PsiTuning(MissionTuning):
    file: OperationFile
    turns = Span(1, 40, nudge=3)

    def choices(self) -> tuple[Parameter[Fact], ...]:
        """A kept cell is already built."""
        return tuple(choice for choice in super().choices() if not (choice.key == "build" and self.file.cell))

    def piece_changes(self) -> Iterator[Change]:
        yield from self.figures_removed(figure.id for figure in self.defenders())
        yield from self.cameras_removed()
        for obstacle in self.file.obstacles:
            if obstacle.present:
                barrier = self.setting.barriers[named(obstacle.door, self.board.door_index, "door")]
                yield removal(sentence(barrier.name), f"obstacles.{obstacle.id}")
        yield from self.doors_unlocked()

    def harder(self, level: int) -> list[str]:
        """Each level against the cell is one notice fewer before it is exposed."""
        return [f"rules.notices={max(1, min(20, self.file.rules.notices - level))}"]


SYSTEM = MissionSystem(
    id="psirarchy",
    title="The Psirarchy",
    sides={CELL: "Cell", OPPOSITION: "Opposition"},
    records=(Figure, Ledger),
    rules=Rules,
    builder=Builder,
    scenario=PsiScenario,
    forms={**GO.grammar, "push": PUSH_GRAMMAR, **CELL_GRAMMAR},
    bots=lambda side: BOTS,
    stealth=PsiStealth(),
    authoring=Authoring(OperationFile, STENCILS),
    presenter=PsiPresenter,
    commands=PsiCommands,
    tuning=PsiTuning,
    carry_over=CarryOver(
        roster=Roster("cell", CellFile),
        kept=lambda scenario, world: kept(world),
        sequel=lambda scenario, end: carried_on(scenario.setting, scenario.start, scenario.ids, end),
    ),
    words=Words(TOPICS, alarm=AlarmWords("the first notice", "comes", "notices", "Where the Cell is noticed")),
)
