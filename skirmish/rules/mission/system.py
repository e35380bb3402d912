"""The parts that a system played on a map gets by default. It subclasses one only to say what differs."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, Protocol

from skirmish.engine.events import Event, Rolled
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Ghost, Mark, Preview, Row
from skirmish.engine.values import Fact, Id, Point, Refused, inches, sentence
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.board import Board
from skirmish.geometry.space import Grid
from skirmish.rules.looks import kept_look
from skirmish.rules.mission import views
from skirmish.rules.mission.activation import LOUD_ATTACKS
from skirmish.rules.mission.battle_scene import battle_verdict
from skirmish.rules.mission.darkness import is_dim
from skirmish.rules.mission.deploying import DEPLOYED, DEPLOYING, DEPLOYING_GRAMMAR, deployment_preview
from skirmish.rules.mission.file import MissionFile
from skirmish.rules.mission.gadgets import CRICKET, GRAPPLE
from skirmish.rules.mission.moving import way_however_long
from skirmish.rules.mission.previews import barred_marks, extended, leaving_perils, refused
from skirmish.rules.mission.reachable import unreachable_goals
from skirmish.rules.mission.reports import witnessed
from skirmish.rules.mission.rulings import MissionRulings
from skirmish.rules.mission.schemes import Scheming
from skirmish.rules.mission.showing import mission_facts
from skirmish.rules.mission.signs import doors_left_open
from skirmish.rules.mission.state import F, Figure, MissionSetting
from skirmish.rules.mission.stealth import Stealth
from skirmish.rules.mission.varying import DOORS, named_in
from skirmish.rules.mission.varying_setup import over_all_set_ups
from skirmish.rules.mission.vigil import Vigil, reacting
from skirmish.rules.parameters import Change, Parameter, Span, removal
from skirmish.rules.rulings import Rulings
from skirmish.rules.schema import Problem, title_of
from skirmish.rules.system import Commands, Presenter, Scenario, Survivor, System, Tuning, Verdict
from skirmish.rules.verbs import Grammar

VERDICTS = {
    "silent": Verdict("Silent win", "The job is done, and the Alarm never sounded.", "ours"),
    "loud": Verdict("Loud win", "The job is done, though everybody knows it.", "ours"),
    "loss": Verdict("Mission failed", "The opposition has won.", "theirs"),
    "timeout": Verdict("Out of time", "The last turn ended with the job unfinished.", "attention"),
    "draw": Verdict("A draw", "Neither side came out ahead.", "attention"),
}
"""By the grade of a finished game."""


class MissionScenario(Scenario):
    def __init__(self, system: "MissionSystem", file: MissionFile, board: Board) -> None:
        builder = system.builder(file, board)
        setting, start = builder.build()
        super().__init__(system, file, board, setting=setting, start=start, ids=builder.ids)
        self.fog = setting.fog

    @property
    def stealthy(self) -> bool:
        return super().stealthy and not self.setting.battle

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        return views.view(self.setting, world, side)

    def setting_for(self, view: AnyWorld) -> Any:
        return self.setting.known_to(view.viewer)

    def sample(self, view: AnyWorld, key: int) -> AnyWorld:
        return views.sample(self.setting, view, key)

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        seen = witnessed(self.setting, before, after, event, side)
        # A roll made out of sight is someone making up his mind, which shows nothing.
        return None if isinstance(seen, Rolled) and seen is not event else seen

    def met(self, world: AnyWorld, side: str) -> Iterable[Id]:
        if self.setting.battle:
            return ()
        defenders = [f for f in world.pieces.values() if f.side == self.setting.sides[1] and f.status != "reserve"]
        if not self.fog or side != self.setting.sides[0]:
            return [figure.id for figure in defenders]
        seen = {lead.figure for lead in world.ledger.sightings if lead.side == side}
        return [figure.id for figure in defenders if figure.id in seen]

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts, vigilance = mission_facts(self.board, world), self.setting.vigilance
        for number, variation in enumerate(self.setting.variations):
            pick = world.ledger.drawn[number][0] if world.ledger.drawn else ()
            drawn = [f"place-{n + 1}" for n in pick] if variation.places else named_in(variation, pick)
            facts[f"{variation.id}.drawn"] = "+".join(drawn) or "none"
        if vigilance and vigilance.rise:
            vigil = world.ledger.vigil or Vigil()
            facts |= {"unease": vigil.unease, "unease.level": vigil.level}
        return facts

    def warnings(self) -> list[Problem]:
        # A grapple line may go where no walk does.
        can_swing = self.setting.has_gadgets and any(kind == GRAPPLE for _, kind in self.start.ledger.gadgets)
        too_far = [] if can_swing else over_all_set_ups(self.setting, self.start, self.out_of_reach)
        return too_far + self.idle_crickets() + self.late_triggers()

    def out_of_reach(self, start: AnyWorld) -> list[Problem]:
        return unreachable_goals(self.setting, start)

    def late_triggers(self) -> list[Problem]:
        limit = self.setting.turn_limit
        return [
            Problem(("triggers", number, "when", "turn"), f"the game ends with turn {limit}, so this never goes off")
            for number, trigger in enumerate(dict(self.file)["triggers"])
            if trigger.present and trigger.when.turn and trigger.when.turn + trigger.when.delay > limit
        ]

    def idle_crickets(self) -> list[Problem]:
        words = "nobody goes to look at a cricket unless rules.guards_react is true"
        entries = enumerate(dict(self.file)["figures"] if self.setting.has_gadgets and not reacting(self) else ())
        return [Problem(("figures", n, "gadgets"), words) for n, entry in entries if CRICKET in entry.gadgets]


class MissionPresenter(Presenter):
    verdicts: ClassVar[Mapping[str, Verdict]] = VERDICTS

    def table(self, view: AnyWorld) -> Table[Any, Any, Any]:
        """A view laid out with the setting as its side knows it."""
        return Table(self.scenario.setting_for(view), view)

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        table = self.table(view)
        try:
            plan = question.plan(order)
        except Refused as reason:
            return refused(reason, self.barred_marks(table, question, order))
        if question.key in (DEPLOYING, DEPLOYED):
            return deployment_preview(table, table[question.figure], plan)
        activation = table.setting.activation
        if plan is not None and question.key in activation.keys:
            figure = table[question.figure]
            shown: Preview = activation.preview(table, figure, order, plan)
            if order.verb in activation.walks and figure.side == table.setting.sides[0]:
                shown = extended(shown, doors_left_open(table, plan))
            ends = [mark.at for mark in shown.marks if isinstance(mark, Ghost) and mark.style != "shot"]
            if ends and figure.side == table.setting.sides[0] and is_dim(table, ends[0]):
                shown = extended(shown, [Row("Ends in the dark: seen within", inches(table.setting.dark_sight))])
            return extended(shown, perils=leaving_perils(table, figure, ends[0])) if ends else shown
        return self.preview_of_answer(table, question, order, plan)

    def barred_marks(self, table: Any, question: Choose[Any], order: Order) -> Iterable[Mark]:
        """How a refused order is shown on the board."""
        if question.key not in table.setting.activation.keys:
            return ()
        figure = table[question.figure]
        is_move = order.verb in table.setting.activation.walks
        return barred_marks(figure, order, partial(way_however_long, table, figure, order.points) if is_move else None)

    def preview_of_answer(self, table: Any, question: Choose[Any], order: Order, plan: Any) -> Preview:
        """Of a pass, or of an answer to a question that is not a figure's go."""
        return Preview()

    def verdict(self, world: AnyWorld) -> Verdict:
        return battle_verdict(Table(self.setting, world)) if self.setting.battle else self.mission_verdict(world)

    def mission_verdict(self, world: AnyWorld) -> Verdict:
        """Of any game but a battle."""
        return self.verdicts[world.grade]


class MissionCommands(Commands):
    def forms_for(self, figure: Id) -> Mapping[str, Grammar]:
        forms = super().forms_for(figure)
        return {**forms, **DEPLOYING_GRAMMAR} if self.setting.battle else forms

    def optional_prompts(self) -> Mapping[str, str]:
        return {LOUD_ATTACKS: self.setting.sides[0]} if self.scenario.stealthy else {}

    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        piece = world.pieces.get(figure)
        if piece and not piece.standing:
            return f"{piece.name} is {'in reserve' if piece.status == 'reserve' else piece.status}"
        return super().excuse(world, figure, order)


class MissionTuning(Tuning):
    file: MissionFile

    def defenders(self) -> list[Figure]:
        return [figure for figure in self.start.pieces.values() if figure.side == self.setting.sides[1]]

    def movable(self) -> tuple[Id, ...]:
        return tuple(figure.id for figure in self.defenders() if figure.standing)

    def moved(self, piece: Id, to: Point) -> list[str]:
        """A patrol goes with its figure, each of its points to the nearest place where he can stand."""
        entry = next(entry for entry in dict(self.file)["figures"] if entry.id == piece)
        others = tuple(f.at for f in self.start.pieces.values() if f.id != piece and f.standing)
        stand: Callable[[Point], Point]
        if self.scenario.system.squared:
            stand = self.board.squares.nearest_stand
            start, end = self.start.pieces[piece].at, self.board.squares.nearest_stand(to, others)
        else:
            footing, shut = self.board.footing, self.board.doors.shut
            stand = partial(footing.nearest_stand, shut=shut)
            start, end = entry.at, footing.nearest_stand((round(to[0], 1), round(to[1], 1)), shut, others)
        changes = [f"figures.{piece}.at=[{end[0]:g}, {end[1]:g}]"]
        if patrol := getattr(entry, "patrol", ()):
            points = (stand((round(x + end[0] - start[0], 3), round(y + end[1] - start[1], 3))) for x, y in patrol)
            written = ", ".join(f"[{x:g}, {y:g}]" for x, y in points)
            changes.append(f"figures.{piece}.patrol=[{written}]")
        return changes

    def piece_changes(self) -> Iterator[Change]:
        yield from self.doors_unlocked()
        yield from self.figures_removed(figure.id for figure in self.defenders())
        yield from self.cameras_removed()

    def terminal_sliders(self, key: str, label: str, span: Span) -> Iterator[Parameter[float]]:
        """For a number that terminals may have, a slider for each that has it."""
        for entry in dict(self.file)["terminals"]:
            if entry.present and (value := getattr(entry, key)):
                name = sentence(entry.name or title_of(entry.id))
                yield Parameter(f"terminals.{entry.id}.{key}", f"{name}’s {label}", value, span=span)

    def doors_unlocked(self) -> Iterator[Change]:
        varied = {door for each in self.setting.variations if each.kind == DOORS for door in each.among}
        for door in self.board.plan.doors:
            if door.state == "locked" and door.id not in varied:
                yield Change(f"{sentence(door.name)} unlocked", f"doors.{door.id}.state=closed", helps=True)

    def figures_removed(self, figures: Iterable[Id]) -> Iterator[Change]:
        """All but those whom an objective needs."""
        needed = {goal.target for goal in self.file.objectives}
        for who in figures:
            if who not in needed:
                yield removal(self.start.pieces[who].name, f"figures.{who}")

    def cameras_removed(self) -> Iterator[Change]:
        for thing in self.start.ledger.things:
            if thing.kind == "camera":
                yield removal(sentence(thing.name), f"cameras.{thing.id}")


def survivors_by(rate: Callable[[Any, F], Survivor]) -> Callable[[Scenario, AnyWorld], tuple[Survivor, ...]]:
    """A system's `survivors`: those of the first side who left on their feet. `rate` is given the table, and each."""

    def survivors(scenario: Scenario, world: AnyWorld) -> tuple[Survivor, ...]:
        table, side = Table(scenario.setting, world), scenario.setting.sides[0]
        ours = (figure for figure in world.pieces.values() if figure.side == side)
        return tuple(rate(table, figure) for figure in ours if figure.standing or figure.status == "escaped")

    return survivors


def survivor(figure: Any, *, driving: int, shooting: int, health: int, armed: bool) -> Survivor:
    """A figure as another book takes him on, with the ratings that his own gives him."""
    return Survivor(figure.id, figure.name, figure.icon, driving, shooting, health, armed, look=kept_look(figure))


class Builder(Protocol):
    """Makes a setting and a first world from a file and a board."""

    @property
    def ids(self) -> Iterable[Id]: ...
    def build(self) -> tuple[MissionSetting[Any, Any], AnyWorld]: ...


@dataclass(frozen=True, eq=False, kw_only=True)
class MissionSystem(System):
    """A system that is played on a map."""

    rules: type[MissionSetting[Any, Any]]
    builder: Callable[[Any, Board], Builder]
    scenario: Callable[[Any, Any, Board], Scenario] = MissionScenario
    commands: type[Commands] = MissionCommands
    tuning: type[Tuning] = MissionTuning
    rulings: type[Rulings] = MissionRulings
    stealthy: bool = True
    stealth: Stealth = field(default_factory=Stealth)
    scheming: Scheming | None = None

    @property
    def mapped(self) -> bool:
        return True

    @property
    def squared(self) -> bool:
        return self.rules.measure is Grid
