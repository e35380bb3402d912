"""Showing a game a step at a time, with its events animated."""

from collections import deque
from collections.abc import Callable
from math import dist
from typing import NamedTuple

from skirmish.engine.events import (
    Achieved,
    Alerted,
    Breached,
    Burst,
    Event,
    Fell,
    Fired,
    Fought,
    Hurt,
    Moved,
    Rolled,
    Suspected,
    Told,
    TurnBegan,
)
from skirmish.engine.scene import Scene, Token
from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.plane import ahead, bearing, length, nearest_on, part_of, point_along
from skirmish.play.viewpoint import Viewpoint
from skirmish.rules.system import Scenario

PACE = 15.0
"""Inches a second."""
DRIVING = 10.0
"""On a chart one move is a whole turn, and there is time to watch it."""

LONGEST_STROLL = 0.5
STAGGER = 0.04
"""A move that the log passes over holds up what follows only this long, and goes on beside it."""

QUICKEST_ROLL = 0.14
QUICKENING = 0.7
"""Each roll of an unbroken run takes this share of the time of the one before."""

_SECONDS = {
    Rolled: 0.5,
    Fired: 0.35,
    Fought: 0.5,
    Burst: 1.1,
    Hurt: 0.45,
    Fell: 0.55,
    Alerted: 1.5,
    Suspected: 0.45,
    Breached: 0.6,
    Achieved: 0.9,
    Told: 0.01,
}
_BEFORE_ITS_EFFECT = (Moved, Rolled, Fired, Fought, Burst)
_AIMED = (Fired, Fought, Burst, Hurt, Fell)
"""These are drawn at the places where figures ended up, so everybody must be there."""


class Beat(NamedTuple):
    """An event being shown, over the scene in which it happens."""

    event: Event
    seconds: float
    scene: Scene
    at: Point | None = None
    """Where its figure is, if he rides in a car and has no token of his own."""


class Stroll(NamedTuple):
    """A move that is shown while later events are."""

    mover: Token
    path: Path
    began: float

    def share(self, now: float) -> float:
        return min(1.0, (now - self.began) / min(LONGEST_STROLL, max(0.2, length(self.path) / PACE)))


class Playback:
    """What one viewpoint has been shown so far. `on_event` is called as each event begins."""

    def __init__(self, viewpoint: Viewpoint, on_event: Callable[[Event], None]) -> None:
        self.viewpoint, self._on_event = viewpoint, on_event
        self.log: list[Event] = []
        self.steps, self._elapsed = 0, 0.0
        self._beats: deque[Beat] = deque()
        self._logged = [0]
        self._openings: dict[int, str] = {}
        """The titles of later stages, by the step with which each began."""
        self._strolls: dict[Id, Stroll] = {}
        self._clock, self._rolls = 0.0, 0
        self.go_to(min(viewpoint.start, viewpoint.steps))

    @property
    def busy(self) -> bool:
        return bool(self._beats) or self.steps < self.viewpoint.steps

    @property
    def beat(self) -> Beat | None:
        return self._beats[0] if self._beats else None

    @property
    def progress(self) -> float:
        return min(1.0, self._elapsed / self._beats[0].seconds) if self._beats and self._beats[0].seconds else 0.0

    @property
    def stage_number(self) -> int:
        """As the step that is being shown leaves it."""
        return self.viewpoint.stage_after(self.steps)

    @property
    def stage(self) -> Scenario:
        return self.viewpoint.scenario.stages[self.stage_number]

    @property
    def lines(self) -> list[Event]:
        """The log, with what is known of the unfinished step."""
        lines = list(self.log)
        if not self.busy:
            lines += self.viewpoint.events_so_far()
        # A later stage's set-up belongs to no turn, and would otherwise be read as part of the last one before it.
        for step, title in reversed(self._openings.items()):
            lines.insert(self._logged[step], TurnBegan(turn=0, text=title))
        return lines

    def go_to(self, steps: int) -> None:
        """Jump, with no animation."""
        self._beats.clear()
        self._strolls.clear()
        self.steps = min(self.steps, steps)
        self._logged[self.steps + 1 :] = []
        self._openings = {step: title for step, title in self._openings.items() if step < self.steps}
        self.log[self._logged[-1] :] = []
        if self.steps:  # The last step may have been only part shown.
            self.log[self._logged[-2] :] = [event for event in self.viewpoint.events_in(self.steps - 1) if event.text]
        while self.steps < steps:
            self.log += [event for event in self._take_step() if event.text]

    def _take_step(self) -> list[Event]:
        events, stage = self.viewpoint.events_in(self.steps), self.stage
        self.steps += 1
        if self.stage is not stage:
            self._openings[self.steps - 1] = self.stage.title
        self._logged.append(self._logged[-1] + sum(bool(event.text) for event in events))
        return events

    def advance(self, seconds: float, limit: int | None = None) -> None:
        """Let time pass, going no further than `limit` steps."""
        self._elapsed += seconds
        self._clock += seconds
        if seconds and not self.busy:
            self._rolls = 0
        while not self._beats or self._elapsed >= self._beats[0].seconds:
            if self._beats:
                self._elapsed -= self._beats.popleft().seconds
            if not self._beats:
                if self.steps >= (self.viewpoint.steps if limit is None else limit):
                    self._elapsed = 0.0
                    return
                self._queue()
            if self._beats:
                self._begin(self._beats[0])

    def _begin(self, beat: Beat) -> None:
        event, now = beat.event, self._clock - self._elapsed
        if isinstance(event, Moved) and not event.text:
            path, last = event.path, self._strolls.get(event.figure)
            if last and last.path[-1] == path[0] and last.share(now) < 1:
                whole = length(last.path)
                path = (*part_of(last.path, _eased(last.share(now)) * whole, whole), *path[1:])
            self._strolls[event.figure] = Stroll(self._mover(event, beat.scene), path, now)
        elif isinstance(event, Moved):
            self._strolls.pop(event.figure, None)
        elif isinstance(event, _AIMED):
            self._strolls.clear()
        if event.text:
            self.log.append(event)
        self._on_event(event)

    def _queue(self) -> None:
        step, walked, stage = self.steps, dict[Id, Path](), self.stage
        events = self._take_step()
        if self.stage is not stage:
            self._strolls.clear()
        for event in events:
            step = step if isinstance(event, _BEFORE_ITS_EFFECT) else self.steps
            if not _SECONDS.get(type(event)) and not isinstance(event, Moved):
                # It is over before any frame can show it, and a scene takes time to make.
                self._beats.append(Beat(event, 0.0, Scene()))
                continue
            scene = self.viewpoint.scene_after(step)
            if walked and step < self.steps:
                # This is the scene before the step, but those who have already walked must not spring back.
                scene = scene._replace(tokens=tuple(_arrived(token, walked.get(token.id)) for token in scene.tokens))
            rider = self.viewpoint.view_after(step).pieces.get(event.figure) if scene.chart else None
            self._beats.append(Beat(event, self._seconds(event, scene), scene, rider.at if rider else None))
            if isinstance(event, Moved):
                walked[event.figure] = event.path

    def _seconds(self, event: Event, scene: Scene) -> float:
        if isinstance(event, Moved) and not event.text:
            return STAGGER
        pace = DRIVING if scene.chart else PACE
        seconds = max(0.2, length(event.path) / pace) if isinstance(event, Moved) else _SECONDS.get(type(event), 0.0)
        if isinstance(event, Rolled):
            seconds = max(QUICKEST_ROLL, seconds * (1 if event.side else 0.5) * QUICKENING**self._rolls)
            self._rolls += 1
        elif seconds:
            self._rolls = 0
        return min(seconds, 1.6)

    def scene(self) -> Scene:
        """The scene at this instant, with whoever is moving part-way along his path."""
        beat = self.beat
        if beat:
            scene = beat.scene
        elif self.busy:
            scene = self.viewpoint.scene_after(self.steps)
        else:
            scene = self.viewpoint.present_scene()
        for stroll in self._strolls.values():
            if (share := stroll.share(self._clock)) < 1:
                scene = self._under_way(scene, stroll.mover, stroll.path, share)
        if beat and isinstance(beat.event, Moved) and beat.event.text:
            scene = self._under_way(scene, self._mover(beat.event, scene), beat.event.path, self.progress)
        return scene

    def _mover(self, event: Moved, scene: Scene) -> Token:
        def within(scene: Scene) -> Token | None:
            return next((token for token in scene.tokens if token.id == event.figure and token.shape != "memory"), None)

        # Strolls come many to the second, and the scene after each would be made only for this.
        mover = (
            (None if event.text else within(scene)) or within(self.viewpoint.scene_after(self.steps)) or within(scene)
        )
        return mover or Token(event.figure, event.path[0], 0, "", "circle-help", "plain")

    def _under_way(self, scene: Scene, mover: Token, path: Path, share: float) -> Scene:
        at, facing = point_along(path, _eased(share) * length(path))
        if mover.shape == "car":
            facing = _steered(path, _eased(share) * length(path), mover.facing)
        carried = mover.shape == "vehicle"
        tokens = [t for t in scene.tokens if t.id != mover.id and not (carried and dist(t.at, path[0]) < 1)]
        opened = sum(
            1 << n
            for n, door in enumerate(self.stage.board.plan.doors)
            if dist(door.at, at) < 2
            and nearest_on(path, door.at)[0] < dist(*door.ends) / 2
            and nearest_on(door.ends, at)[0] < 0.9
        )
        marks = tuple(mark for mark in scene.marks if getattr(mark, "at", None) != path[0])
        moving = mover._replace(at=at, facing=facing)
        return scene._replace(
            tokens=(*tokens, moving), marks=marks, shut=scene.shut & ~opened, locked=scene.locked & ~opened
        )


def _eased(share: float) -> float:
    return share**2 * (3 - 2 * share)


def _steered(path: Path, walked: float, parked: float) -> float:
    """From tail to nose, so that a car swings round each corner and into the way that it ends up facing."""
    longer = (*path, ahead(path[-1], parked, 2))
    return bearing(point_along(longer, max(0.0, walked - 0.8))[0], point_along(longer, walked + 0.8)[0])


def _arrived(token: Token, path: Path | None) -> Token:
    return token._replace(at=path[-1], facing=point_along(path, length(path))[1]) if path else token
