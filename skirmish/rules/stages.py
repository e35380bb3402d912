"""A chain of stages played as one game, such as a job and its getaway, or the operations of one mission.

The stages share one journal, so undo, saves, replays, odds and the lab need know nothing of the joins.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any, ClassVar

from pydantic import Field

from skirmish.engine.events import Achieved, Ended, Event, Noted, Told
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Scene
from skirmish.engine.values import Fact, Id, Point
from skirmish.engine.world import NEXT_STAGE, NONE, AnyWorld
from skirmish.rules.parameters import SWITCH, Change, Parameter
from skirmish.rules.schema import Checks, Invalid, Model, Problem, Text, one_of
from skirmish.rules.system import Bot, Commands, GetawayRules, Presenter, Scenario, Survivor, System, Tuning, Verdict
from skirmish.rules.verbs import Grammar

NEXT = "next"
LATER = (NEXT, "scenario")
"""Where a scenario holds the stage after it."""
NEVER = "never"


def in_stage(number: int, change: str) -> str:
    """A stage's own `--set` or key, as the whole chain spells it."""
    return ".".join((*LATER * number, change))


class Next(Model):
    """`scenario` is a file's name, which the loader replaces with its data. `sides` maps this stage's to that one's."""

    when: Annotated[str, one_of("kind of win", ("loud", "silent", "win", NEVER))] = "loud"
    scenario: dict[str, Any]
    sides: dict[str, str] = Field(default_factory=dict)
    say: Text = ""


@dataclass(frozen=True)
class Join(ABC):
    """How one stage leads to the next. Unless a subclass says otherwise, the later stage speaks for both."""

    usual: ClassVar[str] = "win"
    """When it is taken, if a player switches on one that the file has switched off."""

    earlier: Scenario
    later: Scenario
    terms: Next

    @property
    def side(self) -> str:
        return next(iter(self.earlier.sides))

    @property
    def label(self) -> str:
        return f"Then: {self.later.title}"

    @property
    def without(self) -> str:
        return f"Stop before {self.later.title}"

    def choice(self, key: str) -> Parameter[Fact]:
        when = self.terms.when
        played = self.usual if when == NEVER else when
        return Parameter(key, self.label, when, ((NEVER, "Skip it"), (played, "Play it")))

    @abstractmethod
    def begin(self, end: AnyWorld) -> AnyWorld:
        """The later stage's first world, from the earlier stage's last."""

    def is_taken(self, end: AnyWorld) -> bool:
        return end.result == self.side and self.terms.when in ("win", end.grade)

    def interval(self, end: AnyWorld) -> Event:
        """What the log has in place of the earlier stage's end."""
        return Achieved(text=f"{self.earlier.title} is won")

    def opening(self) -> list[Event]:
        events: list[Event] = [Noted(text=f"{self.later.title} begins")]
        if self.terms.say:
            events.append(Told(text=self.terms.say))
        return events

    def settled(self, world: AnyWorld) -> AnyWorld:
        """The earlier stage's end, in the light of a world of the later one."""
        prior: AnyWorld = world.prior
        return prior

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        return self.later.facts(world)

    def verdict(self, world: AnyWorld) -> Verdict:
        return self.later.presenter.verdict(world)

    def kept(self, world: AnyWorld) -> dict[str, Any] | None:
        return self.later.kept(world)


@dataclass(frozen=True)
class Sequel(Join):
    """The mission goes on, by the same book and with the same sides."""

    carry: Callable[[Scenario, AnyWorld], AnyWorld]

    def begin(self, end: AnyWorld) -> AnyWorld:
        return self.carry(self.later, end)


@dataclass(frozen=True)
class Getaway(Join):
    """Those who got out are chased. The job keeps its own grade, take and roster, unless they are caught."""

    usual = "loud"
    label = "The getaway"
    without = "No getaway"

    rules: GetawayRules[Scenario]
    survivors: Callable[[Scenario, AnyWorld], tuple[Survivor, ...]]

    def begin(self, end: AnyWorld) -> AnyWorld:
        return self.rules.begin(self.later, self.survivors(self.earlier, end), end)

    def is_taken(self, end: AnyWorld) -> bool:
        return super().is_taken(end) and bool(self.survivors(self.earlier, end))

    def interval(self, end: AnyWorld) -> Event:
        return Noted(text="Out, but not yet away")

    def opening(self) -> list[Event]:
        return [Told(text=self.terms.say or self.later.file.blurb or "They are coming after you.")]

    def settled(self, world: AnyWorld) -> AnyWorld:
        """The chase's wounds go back to the job, and those who did not get clear have not escaped after all."""
        prior: AnyWorld = world.prior
        survivors = self.survivors(self.earlier, prior)
        carry_over = self.earlier.system.carry_over
        if self.rules.brought_home:
            prior = self.rules.brought_home(self.later, world, survivors, prior)
        elif wounded := carry_over.wounded:
            for who, lost in self.rules.wounds(self.later, world, survivors).items():
                prior = wounded(prior, who, lost)
        if world.result in (self.side, NONE):
            return prior
        living = (piece for each in survivors if (piece := prior.pieces[each.id]).status != "dead")
        caught = {piece.id: piece._replace(status=carry_over.caught) for piece in living}
        return prior._replace(pieces={**prior.pieces, **caught}, result=world.result, grade=world.grade)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        return self.later.facts(world) | {"grade": world.prior.grade if world.result == self.side else world.grade}

    def verdict(self, world: AnyWorld) -> Verdict:
        job, chase = self.earlier.presenter.verdict(self.settled(world)), self.later.presenter.verdict(world)
        told = job if job.rows else chase
        if world.result == self.side:
            return Verdict(job.title, f"{job.detail} {chase.detail}", chase.tone, told.account, told.rows)
        return Verdict(f"{chase.title} in the getaway", chase.detail, chase.tone, told.account, told.rows)

    def kept(self, world: AnyWorld) -> dict[str, Any] | None:
        return self.earlier.kept(self.settled(world))


def is_chase(system: System) -> bool:
    return system.carry_over.getaway is not None


def is_getaway(scenario: Scenario, number: int) -> bool:
    """Whether a scenario has a stage of that number, counted from 0, in which those who got out are chased."""
    return 0 < number < len(scenario.stages) and is_chase(scenario.stages[number].system)


def is_mission(scenario: Scenario) -> bool:
    """Whether it has several stages, besides any getaway."""
    return len(scenario.stages) > 1 and not is_getaway(scenario, 1)


def may_follow(earlier: System, later: System) -> bool:
    if getaway := later.carry_over.getaway:
        return earlier.carry_over.survivors is not None and getaway.only_after in ("", earlier.id)
    return later is earlier and later.carry_over.sequel is not None


def possible_sequels(system: System) -> list[str]:
    """What may follow a scenario of a system, in words."""
    fits = []
    if system.carry_over.sequel:
        fits.append(f"a scenario of {system.title} that is written to follow this one")
    if system.carry_over.survivors:
        fits.append("a chase that can be a getaway")
    return fits


def _seats(earlier: Scenario, later: Scenario, given: Mapping[str, str]) -> dict[str, str]:
    """The earlier stage's name for each of the later one's sides. Whatever is not given is paired in order."""
    checks, pairs = Checks(), {}
    for ours, theirs in given.items():
        place = (NEXT, "sides", ours)
        pairs[checks.find(place, ours, earlier.sides, "side")] = checks.find(place, theirs, later.sides, "side")
    if not checks.problems and len(set(pairs.values())) < len(pairs):
        checks.add((NEXT, "sides"), "both sides are given the same part. Give each its own")
    checks.close()
    spare = (side for side in later.sides if side not in pairs.values())
    return {pairs.get(side) or next(spare): side for side in earlier.sides}


def joined(earlier: Scenario, later: Scenario, terms: Next) -> Join:
    """Raises `Invalid`, with places in the earlier stage's file, if the two do not fit."""
    ours, theirs = earlier.system, later.system
    if theirs is ours and ours.carry_over.sequel:
        if any(side != seat for side, seat in _seats(earlier, later, terms.sides).items()):
            raise Invalid([Problem((NEXT, "sides"), "the mission goes on with the same sides. Remove the key")])
        return Sequel(earlier, later, terms, ours.carry_over.sequel)
    if ours.carry_over.survivors and (rules := theirs.carry_over.getaway) and may_follow(ours, theirs):
        chase = rules.seated(later, _seats(earlier, later, terms.sides))
        return Getaway(earlier, chase, terms, rules, ours.carry_over.survivors)
    fits = possible_sequels(ours)
    if not fits:
        raise Invalid([Problem((NEXT,), f"nothing can follow a scenario of {ours.title}")])
    other = "another" if theirs is ours else f"one of {ours.title}"
    raise Invalid([Problem(LATER, f"a scenario of {theirs.title} cannot follow {other}. Name {', or '.join(fits)}")])


class Operation(Scenario):
    """Several stages as one scenario. What is asked without a world is answered by the first stage."""

    def __init__(self, joins: Sequence[Join]) -> None:
        first = joins[0].earlier
        self.joins = tuple(joins)
        self._stages = (first, *(join.later for join in joins))
        ids = dict.fromkeys(name for stage in self._stages for name in stage.ids)
        super().__init__(first.system, first.file, first.board, setting=first.setting, start=first.start, ids=ids)
        self.fog = any(stage.fog for stage in self._stages)

    @property
    def stages(self) -> tuple[Scenario, ...]:
        return self._stages

    @property
    def stealthy(self) -> bool:
        return self._stages[0].stealthy

    def at(self, world: AnyWorld) -> Scenario:
        return self._stages[world.stage]

    def onward(self, before: AnyWorld, after: AnyWorld, events: list[Event]) -> AnyWorld:
        if after.stage == len(self.joins):
            return after
        join = self.joins[after.stage]
        if before.agenda[0] == NEXT_STAGE:
            events += join.opening()
            return join.begin(before)._replace(prior=before)
        if not join.is_taken(after):
            return after
        events[:] = [join.interval(after) if isinstance(event, Ended) else event for event in events]
        return after._replace(agenda=(NEXT_STAGE,))

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        """A view must still say which stage it is of, though a system that never sees a join may not keep that."""
        view = self.at(world).view(world, side)
        return view._replace(prior=self.view(world.prior, side)) if world.prior else view

    def setting_for(self, view: AnyWorld) -> Any:
        return self.at(view).setting_for(view)

    def sample(self, view: AnyWorld, key: int) -> AnyWorld:
        return self.at(view).sample(view, key)

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        return self.at(after).witnessed(before, after, event, side) if before.prior is after.prior else event

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        """An earlier stage's facts stand until a later one has another of the same name."""
        if not world.prior:
            return self._stages[0].facts(world) | {"stage": 1}
        join = self.joins[world.stage - 1]
        return self.facts(join.settled(world)) | join.facts(world) | {"stage": world.stage + 1}

    def warnings(self) -> list[Problem]:
        return [
            Problem((*LATER * number, *place), message)
            for number, stage in enumerate(self._stages)
            for place, message in stage.warnings()
        ]

    def kept(self, world: AnyWorld) -> dict[str, Any] | None:
        if not world.over:
            return None
        return self.joins[world.stage - 1].kept(world) if world.prior else self._stages[0].kept(world)

    def bots(self, side: str) -> Mapping[str, Bot]:
        return {name: partial(self._bot, side, name) for name in self._stages[0].bots(side)}

    def _bot(self, side: str, name: str, setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        stage = self.at(view)
        bots = stage.bots(side)
        return bots.get(name, bots["careful"])(setting, view, question, key)

    @cached_property
    def presenter(self) -> Presenter:
        return _StagedPresenter(self)

    @cached_property
    def commands(self) -> Commands:
        return _StagedCommands(self)

    @cached_property
    def tuning(self) -> Tuning:
        return _StagedTuning(self)


class _StagedPresenter(Presenter):
    scenario: Operation

    def scene(self, view: AnyWorld) -> Scene:
        return self.scenario.at(view).presenter.scene(view)

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return self.scenario.at(view).presenter.preview(view, question, order)

    def revealed(self, world: AnyWorld) -> AnyWorld:
        return self.scenario.at(world).presenter.revealed(world)

    def verdict(self, world: AnyWorld) -> Verdict:
        if world.prior:
            return self.scenario.joins[world.stage - 1].verdict(world)
        return self.scenario.stages[0].presenter.verdict(world)


class _StagedCommands(Commands):
    def forms_for(self, figure: Id) -> Mapping[str, Grammar]:
        """Whoever is in one stage may be carried on to the rest."""
        stages = self.scenario.stages
        first = next(number for number, stage in enumerate(stages) if figure in stage.ids)
        forms: dict[str, Grammar] = {}
        for stage in reversed(stages[first:]):
            forms |= stage.commands.forms_for(figure)
        return forms

    def newcomers(self, set_up: Sequence[Order]) -> dict[str, Id]:
        return self.scenario.stages[0].commands.newcomers(set_up)

    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        stage = self.scenario.at(world)
        if figure in stage.ids or figure in world.pieces:
            return stage.commands.excuse(world, figure, order)
        return "That is not in this stage"

    def questions_ahead(self, world: AnyWorld, side: str) -> list[Choose[Any]]:
        return self.scenario.at(world).commands.questions_ahead(world, side)

    def optional_prompts(self) -> Mapping[str, str]:
        stages = self.scenario.stages
        return {prompt: side for stage in stages for prompt, side in stage.commands.optional_prompts().items()}


class _StagedTuning(Tuning):
    def __init__(self, scenario: Operation) -> None:
        super().__init__(scenario)
        self._stages = scenario.stages
        self._first = scenario.stages[0].tuning
        shut = (number for number, join in enumerate(scenario.joins, 1) if join.terms.when == NEVER)
        self._joins = scenario.joins[: next(shut, None)]
        """As far as the first that is never taken."""

    def choices(self) -> tuple[Parameter[Fact], ...]:
        joins = (join.choice(in_stage(number, "next.when")) for number, join in enumerate(self._joins))
        return (*map(self._shared, self._first.choices()), *self._getaways_rules(), *joins)

    def _getaways_rules(self) -> Iterator[Parameter[Fact]]:
        """One switch for all that a getaway has on, so that "By the book" reaches them too."""
        last = len(self._stages) - 1
        rules = self._stages[last].tuning.choices() if is_getaway(self.scenario, last) else ()
        if keys := [in_stage(last, rule.key) for rule in rules if rule.by_the_book is False and rule.value]:
            switch = tuple(SWITCH.items())
            yield Parameter(keys[0], "The getaway’s house rules", True, switch, by_the_book=False, also=tuple(keys[1:]))

    def _shared(self, choice: Parameter[Fact]) -> Parameter[Fact]:
        """A house rule that a later stage of the same system shares is changed there too."""
        if choice.by_the_book is None:
            return choice
        keys = (
            in_stage(number, choice.key)
            for number, stage in enumerate(self._stages)
            if number and stage.system is self.scenario.system and choice in stage.tuning.choices()
        )
        return choice._replace(also=tuple(keys))

    def sliders(self) -> tuple[Parameter[float], ...]:
        return self._first.sliders()

    def house_rules(self) -> tuple[str, ...]:
        return self._first.house_rules()

    def changes(self) -> tuple[Change, ...]:
        taken = [join for join in self._joins if join.terms.when != NEVER]
        later = (
            Change(f"{join.later.title}: {label}", in_stage(number, assignment), helps)
            for number, join in enumerate(taken, 1)
            if isinstance(join, Sequel)
            for label, assignment, helps in join.later.tuning.changes()
        )
        cuts = (Change(join.without, in_stage(number, f"next.when={NEVER}")) for number, join in enumerate(taken))
        return (*self._first.changes(), *later, *cuts)

    def handicap(self, side: str, level: int) -> list[str]:
        stages = enumerate(self._stages)
        return [in_stage(number, change) for number, stage in stages for change in stage.tuning.handicap(side, level)]

    def movable(self) -> tuple[Id, ...]:
        return self._first.movable()

    def moved(self, piece: Id, to: Point) -> list[str]:
        return self._first.moved(piece, to)
