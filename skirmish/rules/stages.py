"""A chain of stages played as one game, such as a job and its getaway, or the operations of one mission.

The stages share one journal, so undo, saves, replays, odds and the lab need know nothing of the joins.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from skirmish.engine.events import Ended, Event
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Scene
from skirmish.engine.values import Fact, Id, Point
from skirmish.engine.world import NEXT_STAGE, AnyWorld
from skirmish.rules.joins import LATER, NEVER, Join, in_stage, is_getaway
from skirmish.rules.schema import Problem
from skirmish.rules.system import Bot, Dial, Lever, Scenario, Tweak, Verdict
from skirmish.rules.verbs import Grammar

_SHARED = (
    "system", "system_title", "sides", "model", "forms", "records", "roster", "suspicious", "stealthy", "steps",
    "setting", "start", "house_rules", "optional_prompts", "endings", "turn_word", "alarm_words",
)  # fmt: skip


class Operation(Scenario):
    """What is asked without a world is answered by the first stage."""

    def __init__(self, joins: Sequence[Join]) -> None:
        first = joins[0].earlier
        super().__init__(first.file, first.board)
        self._joins, self._stages = tuple(joins), (first, *(join.later for join in joins))
        vars(self).update(
            {name: getattr(first, name) for name in _SHARED},
            topics=tuple(dict.fromkeys(topic for stage in self._stages for topic in stage.topics)),
            standing_orders={key: label for stage in self._stages for key, label in stage.standing_orders.items()},
        )
        self.ids = tuple(dict.fromkeys(name for stage in self._stages for name in stage.ids))
        self.fog = any(stage.fog for stage in self._stages)

    @property
    def stages(self) -> tuple[Scenario, ...]:
        return self._stages

    def at(self, world: AnyWorld) -> Scenario:
        return self._stages[world.stage]

    def onward(self, before: AnyWorld, after: AnyWorld, events: list[Event]) -> AnyWorld:
        if after.stage == len(self._joins):
            return after
        join = self._joins[after.stage]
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
        if self.fog and world.prior:
            return view._replace(prior=self.view(world.prior, side))
        return view if view.prior is world.prior else view._replace(prior=world.prior)

    def revealed(self, world: AnyWorld) -> AnyWorld:
        return self.at(world).revealed(world)

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        return self.at(after).witnessed(before, after, event, side) if before.prior is after.prior else event

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        """An earlier stage's facts stand until a later one has another of the same name."""
        if not world.prior:
            return self._stages[0].facts(world) | {"stage": 1}
        join = self._joins[world.stage - 1]
        return self.facts(join.settled(world)) | join.facts(world) | {"stage": world.stage + 1}

    def scene(self, view: AnyWorld) -> Scene:
        return self.at(view).scene(view)

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return self.at(view).preview(view, question, order)

    def verdict(self, world: AnyWorld) -> Verdict:
        return (self._joins[world.stage - 1] if world.prior else self._stages[0]).verdict(world)

    def kept(self, world: AnyWorld) -> dict[str, Any] | None:
        return (self._joins[world.stage - 1] if world.prior else self._stages[0]).kept(world) if world.over else None

    def bots(self, side: str) -> Mapping[str, Bot]:
        return {name: partial(self._bot, side, name) for name in self._stages[0].bots(side)}

    def _bot(self, side: str, name: str, setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        stage = self.at(view)
        bots = stage.bots(side)
        return bots.get(name, bots["careful"])(stage.setting, view, question, key)

    def forms_for(self, figure: Id) -> Mapping[str, Grammar]:
        """Whoever is in one stage may be carried on to the rest."""
        joined = next(number for number, stage in enumerate(self._stages) if figure in stage.ids)
        return {verb: form for stage in self._stages[joined:][::-1] for verb, form in stage.forms_for(figure).items()}

    def _open_joins(self) -> Sequence[Join]:
        """As far as the first that is never taken."""
        shut = (number for number, join in enumerate(self._joins, 1) if join.terms.when == NEVER)
        return self._joins[: next(shut, None)]

    def dials(self) -> tuple[Dial, ...]:
        """A house rule that a later stage of the same system shares is changed there too."""
        first = self._stages[0]
        later = [(n, stage.dials()) for n, stage in enumerate(self._stages) if n and stage.system == first.system]
        own = (
            dial._replace(also=tuple(in_stage(number, dial.key) for number, dials in later if dial in dials))
            if dial.by_the_book is not None
            else dial
            for dial in first.dials()
        )
        return (*own, *(join.dial(in_stage(n, "next.when")) for n, join in enumerate(self._open_joins())))

    def handicap(self, side: str, level: int) -> list[str]:
        return [in_stage(n, change) for n, stage in enumerate(self._stages) for change in stage.handicap(side, level)]

    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        stage = self.at(world)
        present = figure in stage.ids or figure in world.pieces
        return stage.excuse(world, figure, order) if present else "That is not in this stage"

    def questions_ahead(self, world: AnyWorld, side: str) -> list[Choose[Any]]:
        return self.at(world).questions_ahead(world, side)

    def levers(self) -> tuple[Lever, ...]:
        return self._stages[0].levers()

    def tweaks(self) -> tuple[Tweak, ...]:
        taken = [join for join in self._open_joins() if join.terms.when != NEVER]
        cuts = (Tweak(join.without, in_stage(number, f"next.when={NEVER}")) for number, join in enumerate(taken))
        later = (
            Tweak(f"{stage.title}: {label}", in_stage(number, change))
            for number, stage in enumerate(self._stages[: len(taken) + 1])
            if number and not is_getaway(self, number)
            for label, change in stage.tweaks()
        )
        return (*self._stages[0].tweaks(), *later, *cuts)

    def movable(self) -> tuple[Id, ...]:
        return self._stages[0].movable()

    def moved(self, piece: Id, to: Point) -> list[str]:
        return self._stages[0].moved(piece, to)

    def warnings(self) -> list[Problem]:
        return [
            Problem((*LATER * number, *place), message)
            for number, stage in enumerate(self._stages)
            for place, message in stage.warnings()
        ]
