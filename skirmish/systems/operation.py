"""A scenario and the stage that may follow it, such as a job and its getaway, played as one game.

Both stages share one journal, so undo, saves, replays, odds and the lab need know nothing of the join.
"""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from skirmish.engine.events import Ended, Event, Noted, Told
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Scene
from skirmish.engine.values import Fact, Id, Point
from skirmish.engine.world import NEXT_STAGE, NONE, AnyWorld
from skirmish.systems.base import Bot, Dial, Form, Lever, Scenario, Tweak, Verdict
from skirmish.systems.schema import Checks, Model, Problem, Text, one_of

_SHARED = (
    "system", "system_title", "sides", "model", "forms", "records", "standing_orders", "roster", "suspicious",
    "stealthy", "steps", "setting", "start", "house_rules", "optional_prompts", "fog", "endings",
)  # fmt: skip


class Next(Model):
    """`scenario` is a file's name, which the loader replaces with its data. `sides` maps this stage's to that one's."""

    when: Annotated[str, one_of("kind of win", ("loud", "silent", "win", "never"))] = "loud"
    scenario: dict[str, Any]
    sides: dict[str, str] = Field(default_factory=dict)
    say: Text = ""


def _seats(first: Scenario, second: Scenario, given: Mapping[str, str]) -> dict[str, str]:
    """The first stage's name for each of the second's sides. Whatever is not given is paired in order."""
    checks, pairs = Checks(), {}
    for ours, theirs in given.items():
        place = ("next", "sides", ours)
        pairs[checks.find(place, ours, first.sides, "side")] = checks.find(place, theirs, second.sides, "side")
    if not checks.problems and len(set(pairs.values())) < len(pairs):
        checks.add(("next", "sides"), "both sides are given the same part. Give each its own")
    checks.close()
    spare = (side for side in second.sides if side not in pairs.values())
    return {pairs.get(side) or next(spare): side for side in first.sides}


class Operation(Scenario):
    def __init__(self, first: Scenario, second: Scenario, terms: Next) -> None:
        super().__init__(first.file, first.board)
        vars(self).update({name: getattr(first, name) for name in _SHARED}, topics=(*first.topics, *second.topics))
        self._first, self._second, self._terms = first, second, terms
        self._side, self.sequel = next(iter(first.sides)), second
        begin, checks = second.following(_seats(first, second, terms.sides)), Checks()
        if begin is None:
            checks.add(("next", "scenario"), f"a scenario of {second.system_title} cannot follow another. Name a chase")
        elif type(first).survivors is Scenario.survivors:
            checks.add(("next",), f"nothing can follow a scenario of {first.system_title}")
        checks.close()
        assert begin
        self._begin, self.ids = begin, tuple(dict.fromkeys((*first.ids, *second.ids)))

    def at(self, world: AnyWorld) -> Scenario:
        return self._second if world.prior else self._first

    def onward(self, before: AnyWorld, after: AnyWorld, events: list[Event]) -> AnyWorld:
        if before.agenda[0] == NEXT_STAGE:
            events.append(Told(text=self._terms.say or self._second.file.blurb or "They are coming after you."))
            return self._begin(self._first.survivors(before), before.turn)._replace(prior=before)
        wanted = after.result == self._side and self._terms.when in ("win", after.grade)
        if after.prior or not wanted or not self._first.survivors(after):
            return after
        events[:] = [Noted(text="Out, but not yet away") if isinstance(event, Ended) else event for event in events]
        return after._replace(agenda=(NEXT_STAGE,))

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        return self.at(world).view(world, side)

    def revealed(self, world: AnyWorld) -> AnyWorld:
        return self.at(world).revealed(world)

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        return self.at(after).witnessed(before, after, event, side)

    def _grade(self, world: AnyWorld) -> str:
        return str(world.prior.grade if world.result == self._side else world.grade)

    def _settled(self, world: AnyWorld) -> AnyWorld:
        """The first stage's end, with the second's result. Those who did not get clear have not escaped after all."""
        prior: AnyWorld = world.prior
        if world.result in (self._side, NONE):
            return prior
        caught = {
            each.id: prior.pieces[each.id]._replace(status="unconscious") for each in self._first.survivors(prior)
        }
        return prior._replace(pieces={**prior.pieces, **caught}, result=world.result, grade=world.grade)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        if not world.prior:
            return self._first.facts(world) | {"stage": 1}
        return (
            self._first.facts(self._settled(world))
            | self._second.facts(world)
            | {"grade": self._grade(world), "stage": 2}
        )

    def scene(self, view: AnyWorld) -> Scene:
        return self.at(view).scene(view)

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return self.at(view).preview(view, question, order)

    def verdict(self, world: AnyWorld) -> Verdict:
        if not world.prior:
            return self._first.verdict(world)
        job, chase = self._first.verdict(self._settled(world)), self._second.verdict(world)
        told = job if job.rows else chase
        title = job.title if world.result == self._side else f"{chase.title} in the getaway"
        detail = (
            f"{self._first.verdict(world.prior).detail} {chase.detail}" if world.result == self._side else chase.detail
        )
        return Verdict(title, detail, chase.tone, told.account, told.rows)

    def kept(self, world: AnyWorld) -> dict[str, Any] | None:
        return self._first.kept(self._settled(world) if world.prior else world) if world.over else None

    def bots(self, side: str) -> Mapping[str, Bot]:
        later = self._second.bots(side)
        return {
            name: partial(self._bot, bot, later.get(name, later["careful"]))
            for name, bot in self._first.bots(side).items()
        }

    def _bot(self, first: Bot, second: Bot, setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        return (second if view.prior else first)(self.at(view).setting, view, question, key)

    def forms_for(self, figure: Id) -> Mapping[str, Form]:
        if figure not in self._first.ids:
            return self._second.forms
        return {**self._second.forms, **self._first.forms}

    def dials(self) -> tuple[Dial, ...]:
        when = self._terms.when
        return (
            *self._first.dials(),
            Dial(
                "next.when",
                "The getaway",
                when,
                (("never", "Skip it"), ("loud" if when == "never" else when, "Play it")),
            ),
        )

    def handicap(self, side: str, level: int) -> list[str]:
        return [
            *self._first.handicap(side, level),
            *(f"next.scenario.{change}" for change in self._second.handicap(side, level)),
        ]

    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        return self.at(world).excuse(world, figure, order)

    def questions_ahead(self, world: AnyWorld, side: str) -> list[Choose[Any]]:
        return self.at(world).questions_ahead(world, side)

    def levers(self) -> tuple[Lever, ...]:
        return self._first.levers()

    def tweaks(self) -> tuple[Tweak, ...]:
        return (*self._first.tweaks(), *[Tweak("No getaway", "next.when=never")] * (self._terms.when != "never"))

    def movable(self) -> tuple[Id, ...]:
        return self._first.movable()

    def moved(self, piece: Id, to: Point) -> list[str]:
        return self._first.moved(piece, to)

    def warnings(self) -> list[Problem]:
        later = (Problem(("next", "scenario", *place), message) for place, message in self._second.warnings())
        return [*self._first.warnings(), *later]
