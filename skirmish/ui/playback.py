"""Showing a game's journal a step at a time, as one side would see it."""

from collections import deque
from collections.abc import Callable
from math import dist
from typing import NamedTuple

from skirmish.engine.events import Achieved, Alerted, Burst, Event, Fell, Fired, Fought, Hurt, Moved, Rolled, Told
from skirmish.engine.game import Game
from skirmish.engine.scene import Scene, Token
from skirmish.engine.world import AnyWorld
from skirmish.geometry.plane import length, nearest_on, point_along
from skirmish.systems.base import Scenario

PACE = 15.0
"""Inches a second."""

_SECONDS = {
    Rolled: 0.5,
    Fired: 0.35,
    Fought: 0.5,
    Burst: 1.1,
    Hurt: 0.45,
    Fell: 0.55,
    Alerted: 1.5,
    Achieved: 0.9,
    Told: 0.01,
}
_BEFORE_ITS_EFFECT = (Moved, Rolled, Fired, Fought, Burst)


class Beat(NamedTuple):
    """An event being shown, over the scene in which it happens."""

    event: Event
    seconds: float
    scene: Scene


class Playback:
    """`viewer` is the side that is looking, or None to see everything."""

    def __init__(self, scenario: Scenario, game: Game, viewer: str | None, on_event: Callable[[Event], None]) -> None:
        self.scenario, self.game, self.viewer, self._on_event = scenario, game, viewer, on_event
        self.log: list[Event] = []
        self.steps, self._elapsed = 0, 0.0
        self._beats: deque[Beat] = deque()
        self._scenes: dict[int, tuple[AnyWorld, Scene]] = {}
        self._logged = [0]

    @property
    def busy(self) -> bool:
        return bool(self._beats) or self.steps < len(self.game.journal)

    @property
    def beat(self) -> Beat | None:
        return self._beats[0] if self._beats else None

    @property
    def progress(self) -> float:
        return min(1.0, self._elapsed / self._beats[0].seconds) if self._beats and self._beats[0].seconds else 0.0

    def view(self, world: AnyWorld) -> AnyWorld:
        return self.scenario.view(world, self.viewer) if self.viewer else world

    def seen_in(self, step: int) -> list[Event]:
        before, (_, events, after) = self.game.world_after(step), self.game.journal[step]
        known = (self.scenario.witnessed(before, after, e, self.viewer) if self.viewer else e for e in events)
        return [event for event in known if event]

    def go_to(self, steps: int) -> None:
        """Jump, with no animation."""
        self._beats.clear()
        self.steps = min(self.steps, steps)
        self._logged[self.steps + 1 :] = []
        self.log[self._logged[-1] :] = []
        if self.steps:  # The last step may have been only part shown.
            self.log[self._logged[-2] :] = [event for event in self.seen_in(self.steps - 1) if event.text]
        while self.steps < steps:
            self.log += [event for event in self._take_step() if event.text]

    def _take_step(self) -> list[Event]:
        events = self.seen_in(self.steps)
        self.steps += 1
        self._logged.append(self._logged[-1] + sum(bool(event.text) for event in events))
        return events

    def advance(self, seconds: float, limit: int | None = None) -> None:
        """Let time pass, going no further than `limit` steps."""
        self._elapsed += seconds
        while not self._beats or self._elapsed >= self._beats[0].seconds:
            if self._beats:
                self._elapsed -= self._beats.popleft().seconds
            if not self._beats:
                if self.steps >= (len(self.game.journal) if limit is None else limit):
                    self._elapsed = 0.0
                    return
                self._queue()
            if self._beats:
                event = self._beats[0].event
                self.log += [event] * bool(event.text)
                self._on_event(event)

    def _queue(self) -> None:
        step = self.steps
        for event in self._take_step():
            step = step if isinstance(event, _BEFORE_ITS_EFFECT) else self.steps
            seconds = (
                max(0.2, length(event.path) / PACE) if isinstance(event, Moved) else _SECONDS.get(type(event), 0.0)
            )
            if isinstance(event, Rolled) and not event.side:
                seconds /= 2
            self._beats.append(Beat(event, min(seconds, 1.6), self.scene_after(step)))

    def scene_after(self, steps: int) -> Scene:
        world = self.game.world_after(steps)
        if steps not in self._scenes or self._scenes[steps][0] is not world:
            if len(self._scenes) > 8:
                self._scenes.clear()
            self._scenes[steps] = (world, self.scenario.scene(self.view(world)))
        return self._scenes[steps][1]

    def scene(self) -> Scene:
        """The scene at this instant, with whoever is moving part-way along his path."""
        if not (beat := self.beat):
            return self.scene_after(self.steps)
        event, scene = beat.event, beat.scene
        if not isinstance(event, Moved):
            return scene
        share = self.progress**2 * (3 - 2 * self.progress)
        at, facing = point_along(event.path, share * length(event.path))
        everyone = (*self.scene_after(self.steps).tokens, *scene.tokens)
        mover = next((token for token in everyone if token.id == event.figure and token.shape != "memory"), None)
        mover = mover or Token(event.figure, at, facing, "", "circle-help", "plain")
        carried = mover.shape == "vehicle"
        tokens = [t for t in scene.tokens if t.id != event.figure and not (carried and dist(t.at, event.path[0]) < 1)]
        opened = sum(
            1 << n
            for n, door in enumerate(self.scenario.board.plan.doors)
            if dist(door.at, at) < 2
            and nearest_on(event.path, door.at)[0] < dist(*door.ends) / 2
            and nearest_on(door.ends, at)[0] < 0.9
        )
        marks = tuple(mark for mark in scene.marks if getattr(mark, "at", None) != event.path[0])
        moving = mover._replace(at=at, facing=facing)
        return scene._replace(
            tokens=(*tokens, moving), marks=marks, shut=scene.shut & ~opened, locked=scene.locked & ~opened
        )
