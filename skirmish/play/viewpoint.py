"""A game as one side knows it."""

from skirmish.engine.events import Event, Moved, Noted, Rolled
from skirmish.engine.game import Game
from skirmish.engine.questions import Choose
from skirmish.engine.scene import Scene
from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld
from skirmish.files.saves.file import Save
from skirmish.play.endings import quiet_endings
from skirmish.play.roll_call import Numbers, RollCall
from skirmish.play.seats import HUMAN
from skirmish.rules.system import Scenario

SCENES_KEPT = 8
"""Enough for the steps that are being animated."""


class Viewpoint:
    """A side's views of a game, and the events that it witnessed. With no `side`, everything is seen.

    `start` is the step from which it is to be shown. The defenders are numbered as the `caller` met them, if he is
    given, and otherwise as `side` did.
    """

    def __init__(
        self, scenario: Scenario, game: Game, side: str | None = None, start: int = 0, *, caller: str | None = None
    ) -> None:
        self.scenario, self.side, self.start = scenario, side, start
        self._game, self._roll_call = game, RollCall(scenario, game, caller or side)
        self.hushed: dict[int, int] = {}
        """For a stage that was decided before its end, the step from which the other figures' doings are not shown."""
        self._scenes: dict[int, tuple[AnyWorld, Scene]] = {}
        self._present: tuple[object, object, Scene] = (None, None, Scene())

    @property
    def steps(self) -> int:
        """How many are finished."""
        return len(self._game.journal)

    def stage_after(self, steps: int) -> int:
        return self._game.world_after(steps).stage

    def view_after(self, steps: int) -> AnyWorld:
        return self.view_of(self._game.world_after(steps))

    def numbers_after(self, steps: int) -> Numbers:
        return self._roll_call.after(steps)

    def scene_after(self, steps: int) -> Scene:
        world = self._game.world_after(steps)
        # An undo puts another world at the same step.
        if steps not in self._scenes or self._scenes[steps][0] is not world:
            if len(self._scenes) > SCENES_KEPT:
                self._scenes.clear()
            self._scenes[steps] = (world, self._scene(world, steps))
        scene = self._scenes[steps][1]
        return self._stilled(scene, self.hushed[world.stage]) if steps > self.hushed.get(world.stage, steps) else scene

    def _stilled(self, scene: Scene, since: int) -> Scene:
        """With everyone but the first side where he stood after so many steps."""
        before, world = self.scene_after(since), self._game.world_after(since)
        stilled = (token for token in before.tokens if self._is_stilled(token.id, world))
        others = (token for token in scene.tokens if not self._is_stilled(token.id, world))
        return scene._replace(tokens=(*others, *stilled), marks=before.marks, details=before.details, shut=before.shut)

    def _is_stilled(self, who: Id, world: AnyWorld) -> bool:
        return who in world.pieces and world.pieces[who].side != next(iter(self.scenario.sides))

    def present_scene(self) -> Scene:
        """The last scene. A choice may come part-way through a step, and then its cards show what has been spent."""
        scene, asked = self.scene_after(self.steps), self._game.question
        if not isinstance(asked, Choose) or not self._game.so_far:
            return scene
        if self._present[0] is not asked or self._present[1] is not scene:
            sheets = self._scene(self._game.now, self.steps).sheets
            self._present = (asked, scene, scene._replace(sheets=sheets))
        return self._present[2]

    def events_in(self, step: int) -> list[Event]:
        _, events, after = self._game.journal[step]
        before = self._game.world_after(step)
        if step >= self.hushed.get(before.stage, step + 1):
            idle = (Moved, Noted, Rolled)
            events = tuple(e for e in events if not (isinstance(e, idle) and self._is_stilled(e.figure, before)))
        return [*map(self.numbers_after(step + 1).in_event, self._witnessed(before, after, list(events)))]

    def events_so_far(self) -> list[Event]:
        """What the figure who is asked has done in the unfinished step: he may have to decide on his roll."""
        game = self._game
        if not (asked := game.question):
            return []
        own = [event for event in game.so_far if event.figure == asked.figure and event.text]
        return [*map(self.numbers_after(self.steps).in_event, self._witnessed(game.world, game.world, own))]

    def _scene(self, world: AnyWorld, steps: int) -> Scene:
        return self.numbers_after(steps).in_scene(self.scenario.presenter.scene(self.view_of(world)))

    def view_of(self, world: AnyWorld) -> AnyWorld:
        return self.scenario.view(world, self.side) if self.side else world

    def _witnessed(self, before: AnyWorld, after: AnyWorld, events: list[Event]) -> list[Event]:
        if not self.side:
            return events
        return [seen for event in events if (seen := self.scenario.witnessed(before, after, event, self.side))]


def looking_back(save: Save) -> Viewpoint:
    """All of a saved game, with the numbers and the endings that whoever played it was shown."""
    scenario = save.loaded.scenario
    people = [side for side in scenario.sides if save.seats.get(side) == HUMAN]
    viewpoint = Viewpoint(scenario, save.game, caller=people[0] if people else None)
    if people == list(scenario.sides)[:1]:
        viewpoint.hushed = quiet_endings(scenario, save.game)
    return viewpoint
