"""Showing a game a step at a time, with its events acted out."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from skirmish.engine.events import Alerted, Burst, Ended, Event, Fell, Fired, Fought, Moved, Rolled, Thought, TurnBegan
from skirmish.engine.scene import Scene
from skirmish.engine.values import Id
from skirmish.play.viewpoint import Viewpoint
from skirmish.rules.system import Scenario
from skirmish.ui.board.drama.acts import Context, act_of, changes_between, is_shown, token_of
from skirmish.ui.board.drama.cues import Act, Banner, Callout, Cue, Gesturing, Part, Pop, Sound
from skirmish.ui.board.drama.motions import Motions, Walk

MOST_CALLOUTS = 4
"""More words than this at once could not be read."""
_BEFORE_ITS_EFFECT = (Moved, Rolled, Fired, Fought, Burst)
_NOT_SKIPPED_PAST = (TurnBegan, Alerted, Ended)


class Beat(NamedTuple):
    """An event being shown, over the scene in which it happens. One that takes no time has no scene."""

    event: Event
    act: Act
    scene: Scene | None = None


class Playback:
    """What one viewpoint has been shown so far. `on_event` is called as each event begins.

    Events take their turns, as beats. What a beat sets going, such as a walk or a cloud of gas, runs on by the `clock`.
    """

    def __init__(self, viewpoint: Viewpoint, on_event: Callable[[Event], None] | None = None) -> None:
        self.viewpoint, self._on_event = viewpoint, on_event
        self.log: list[Event] = []
        self.steps, self.clock = 0, 0.0
        self.skipping = False
        self._beats: deque[Beat] = deque()
        self._elapsed = 0.0
        """Of the first beat."""
        self._logged = [0]
        self._openings: dict[int, str] = {}
        """The titles of later stages, by the step with which each began."""
        self._rolls, self._thinker = 0, ""
        self._rolled_early: list[Rolled] = []
        self._steps_then = 0
        """As time last passed."""
        self._clear_the_stage()
        self.go_to(min(viewpoint.start, viewpoint.steps))

    def _clear_the_stage(self) -> None:
        self._motions = Motions()
        self._cues: list[tuple[float, Cue]] = []
        self._waiting: list[tuple[float, Cue]] = []
        """Each with the time at which it is to begin."""
        self._begun: list[Cue] = []
        self._shown: Scene | None = None
        """The last scene, before anything in it was moved."""

    @property
    def busy(self) -> bool:
        return bool(self._beats) or self.steps < self.viewpoint.steps

    @property
    def beat(self) -> Beat | None:
        return self._beats[0] if self._beats else None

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
        self._rolled_early = []
        self._clear_the_stage()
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

    # Time.

    def skip(self) -> None:
        """Pass over all until the game waits for someone, or until the next turn, the Alarm or the end."""
        if self._beats:
            self.skipping, self._steps_then = True, -1

    def advance(self, seconds: float, limit: int | None = None) -> None:
        """Let time pass, going no further than `limit` steps."""
        self._elapsed += seconds
        self.clock += seconds
        if seconds:
            self._rolls = self._rolls if self.busy else 0
            # A game is played on only as fast as it is shown, so it is waiting if a whole frame has added nothing.
            self.skipping = self.skipping and self.steps != self._steps_then
            self._steps_then = self.steps
        while True:
            if self.skipping:
                self._clear_the_stage()
                self._elapsed = self._beats[0].act.seconds if self._beats else 0.0
            if self._beats and self._elapsed < self._beats[0].act.seconds:
                break
            if self._beats:
                self._elapsed -= self._beats.popleft().act.seconds
            if not self._beats and self.steps >= (self.viewpoint.steps if limit is None else limit):
                self._elapsed = 0.0
                break
            if not self._beats:
                self._queue()
            if self._beats:
                self._begin(self._beats[0])
        if seconds and not self.busy:
            self._roll_early()
        self._raise_cues()

    def _roll_early(self) -> None:
        """Someone who is asked about a roll, part-way through a step, sees his dice first."""
        rolls = [event for event in self.viewpoint.events_so_far() if isinstance(event, Rolled)]
        for roll in rolls[len(self._rolled_early) :]:
            self._start(act_of(roll, self._context(self.steps)).parts, self.clock)
        self._rolled_early = rolls

    def _begin(self, beat: Beat) -> None:
        now = self.clock - self._elapsed
        if beat.act.waits and (left := self._motions.still_to_walk(now)) > 1e-6:
            self._beats.appendleft(Beat(Event(), Act(left), self._shown or beat.scene))
            return
        if isinstance(beat.event, _NOT_SKIPPED_PAST):
            self.skipping = False
        self._start(beat.act.parts, now)
        if beat.event.text:
            self.log.append(beat.event)
        if self._on_event:
            self._on_event(beat.event)

    def _start(self, parts: Iterable[tuple[float, Part]], now: float) -> None:
        for delay, part in parts:
            if isinstance(part, Walk):
                self._motions.walk(part, now + delay)
            elif isinstance(part, Gesturing):
                self._motions.make(part.figure, part.gesture, now + delay)
            else:
                self._waiting.append((now + delay, part))

    def _raise_cues(self) -> None:
        due = [(began, cue) for began, cue in self._waiting if began <= self.clock]
        self._waiting = [(began, cue) for began, cue in self._waiting if began > self.clock]
        for began, cue in due:
            self._cues = [*(each for each in self._cues if not _gives_way(each[1], cue)), (began, cue)]
            if self.clock < began + cue.seconds:
                self._begun.append(cue)
        crowded = [each for each in self._cues if isinstance(each[1], Callout) and each[1].text][:-MOST_CALLOUTS]
        self._cues = [each for each in self._cues if self.clock < each[0] + each[1].seconds and each not in crowded]

    def cues(self) -> list[tuple[Cue, float]]:
        """Those that are playing, each with its age in seconds."""
        return [(cue, self.clock - began) for began, cue in self._cues]

    def take_begun(self) -> list[Cue]:
        """Those that have begun since this was last asked."""
        begun, self._begun = self._begun, []
        return begun

    # From a step to its beats.

    def _queue(self) -> None:
        step, stage = self.steps, self.stage
        events, early, self._rolled_early = self._take_step(), self._rolled_early, []
        if self.stage is not stage:
            self._clear_the_stage()
        if not any(map(is_shown, events)):  # A scene takes time to make, and no frame would show it.
            self._beats.extend(Beat(event, Act()) for event in events)
            return
        context = self._context(step if self.stage is stage else self.steps)
        scene, done = context.before, False
        for place, event in enumerate(events):
            if not is_shown(event) or event in early:
                self._beats.append(Beat(event, Act()))
                continue
            later = events[place + 1 :]
            done = done or not isinstance(event, _BEFORE_ITS_EFFECT)
            scene = _short_of(later, context) if done else scene
            act = act_of(event, context._replace(later=later, rolls=self._rolls, thinker=self._thinker))
            self._beats.append(Beat(event, act, scene))
            if isinstance(event, Moved):
                # The next event may be shown over the scene before the step, but he must not spring back.
                scene = _with_token_from(context.after, event.figure, scene)
            self._rolls = self._rolls + 1 if isinstance(event, Rolled) else 0
            if not isinstance(event, Rolled):
                self._thinker = event.figure if isinstance(event, Thought) else ""

    def _context(self, step: int) -> Context:
        before, after = self.viewpoint.scene_after(step), self.viewpoint.scene_after(self.steps)
        cars: dict[Id, Id] = {}
        if after.chart:
            cars = {who: car.id for car in self.viewpoint.view_after(self.steps).ledger.vehicles for who in car.crew}
        sides = tuple(self.stage.sides)
        side = self.viewpoint.side or sides[0]
        return Context(before, after, self.stage.board.plan.doors, cars=cars, side=side, sides=sides)

    # What is shown.

    def scene(self) -> Scene:
        """The scene at this instant, with whoever is moving part-way along his path."""
        if self._beats and self._beats[0].scene:
            scene = self._beats[0].scene
        elif self.busy:
            scene = self.viewpoint.scene_after(self.steps)
        else:
            scene = self.viewpoint.present_scene()
        if self._shown is not None and self._shown is not scene:
            changes = changes_between(self._shown, scene, self.stage.board.plan.doors)
            self._start(((0, part) for part in changes), self.clock)
        self._shown = scene
        posed = self._motions.posed(scene, self.clock)
        self._begun += [Sound("shut" if posed.shut >> door & 1 else "open") for door in self._motions.take_swung()]
        return posed


def _gives_way(old: Cue, new: Cue) -> bool:
    """A figure has one sign and one callout at a time, and the window one banner."""
    if isinstance(old, Pop | Callout) and isinstance(new, Pop | Callout):
        return type(old) is type(new) and old.figure == new.figure
    return isinstance(old, Banner) and isinstance(new, Banner)


def _short_of(later: Sequence[Event], context: Context) -> Scene:
    """The scene after a step, less what its later events have still to show."""
    scene = context.after
    for event in later:
        if isinstance(event, Fell | Moved):
            scene = _with_token_from(context.before, event.figure, scene)
        elif isinstance(event, Alerted):
            scene = scene._replace(alarm=context.before.alarm, meter=context.before.meter)
    return scene


def _with_token_from(other: Scene, who: Id, scene: Scene) -> Scene:
    """A scene with one figure as he is in another, or without him if he is not seen there."""
    token = token_of(other, who)
    return scene._replace(tokens=(*(each for each in scene.tokens if each.id != who), *([token] if token else ())))
