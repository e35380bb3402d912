"""Playing out a playback's cues: drawing them, sounding them, and following them with the camera."""

from math import dist, sin

from pygame import Rect

from skirmish.draw.camera import Camera
from skirmish.draw.pen import Pen
from skirmish.engine.scene import Scene
from skirmish.engine.values import Point
from skirmish.ui.app import App
from skirmish.ui.board.drama.cruising import draw_slipstream, weaving
from skirmish.ui.board.drama.cues import Banner, Callout, Effect, Focus, Pop, Shake, Sound
from skirmish.ui.board.drama.effects import draw_effect
from skirmish.ui.board.drama.words import draw_banner, draw_callout, draw_pop, place_for
from skirmish.ui.board.playback import Playback
from skirmish.ui.sound.music import ALARMED, CALM, WARY

HANDS_OFF = 3.0
"""The seconds for which the camera stays where a player has put it, whatever happens."""
DOUBLE_CLICK = 0.35
"""For this long after a skip, a click or key is taken to be part of it, and gives no order."""
_BESIDE = 1.5
"""A place this near to a piece that the side can see is taken to be seen too."""


def tension_of(scene: Scene) -> int:
    """How tight the music is. A chase is never calm."""
    if scene.alarm or (scene.meter and scene.meter.tone == "theirs"):
        return ALARMED
    doubting = any(token.mood in ("suspicious", "alerted") for token in scene.tokens)
    return WARY if doubting or scene.chart or (scene.meter and scene.meter.tone == "attention") else CALM


def _known(point: Point, scene: Scene) -> bool:
    """Under fog, the camera goes only to the pieces that are in sight."""
    return not scene.fog or any(dist(point, t.at) < _BESIDE for t in scene.tokens if t.shape != "memory")


def _is_in_view(cue: object, scene: Scene, camera: Camera) -> bool:
    """False for what happens on another storey than the one that is shown."""
    if isinstance(cue, Effect):
        return all(map(camera.holds, cue.points[:1]))
    if isinstance(cue, Pop):
        return camera.holds(next((token.at for token in scene.tokens if token.id == cue.figure), cue.at))
    return not (isinstance(cue, Callout) and cue.at) or camera.holds(cue.at)


class Director:
    def __init__(self, app: App, camera: Camera) -> None:
        self._app, self._camera = app, camera
        self._handled, self._hands_off = camera.handled, 0.0
        self._since_skip, self._now = DOUBLE_CLICK, 0.0
        self._panels: list[Rect] = []
        """As they were in the last frame, since they are drawn after the callouts."""
        self._places: dict[Callout, Rect] = {}
        """Where each callout was put, from its figure."""

    def skip(self, playback: Playback) -> bool:
        """Whether there was anything to skip, or was a moment ago."""
        if playback.beat:
            self._since_skip = 0.0
            playback.skip()
        return self.just_skipped

    @property
    def just_skipped(self) -> bool:
        return self._since_skip < DOUBLE_CLICK

    def update(self, seconds: float, playback: Playback) -> None:
        """`seconds` are real ones, whatever the speed of the animation."""
        camera, reduced = self._camera, self._app.settings.reduced_motion
        self._hands_off = HANDS_OFF if camera.handled != self._handled else self._hands_off - seconds
        self._handled, camera.glides = camera.handled, not reduced
        self._since_skip += seconds
        self._now += seconds
        self._panels = list(self._app.ui.covered)
        begun = playback.take_begun()
        for noise in dict.fromkeys(cue.noise for cue in begun if isinstance(cue, Sound)):
            self._app.play_sound(noise)
        for cue in begun:
            if isinstance(cue, Focus) and (cue.insistent or self._hands_off <= 0):
                scenes = (playback.scene(), playback.viewpoint.scene_after(playback.steps))
                camera.keep_in_view(*(p for p in cue.points if any(_known(p, scene) for scene in scenes)))
        camera.advance(seconds * max(1.0, self._app.settings.speed))
        shakes = [cue.far * (1 - age / cue.seconds) ** 2 for cue, age in playback.cues() if isinstance(cue, Shake)]
        far = 0 if reduced else max(shakes, default=0) * camera.zoom
        camera.jolt = (round(far * sin(75 * playback.clock)), round(far * sin(61 * playback.clock + 1)))

    def staged(self, scene: Scene) -> Scene:
        """As it is painted. What is pointed at keeps still."""
        return scene if self._app.settings.reduced_motion else weaving(scene, self._now)

    def draw(self, pen: Pen, playback: Playback, scene: Scene) -> None:
        cues, reduced = playback.cues(), self._app.settings.reduced_motion
        cues = [(cue, age) for cue, age in cues if _is_in_view(cue, scene, pen.camera)]
        pen.surface.set_clip(pen.camera.viewport)
        if not reduced:
            draw_slipstream(pen, scene, self._now)
        for cue, age in cues:
            if isinstance(cue, Effect):
                draw_effect(pen, cue, age / cue.seconds, reduced=reduced)
        self._draw_callouts(pen, [(cue, age) for cue, age in cues if isinstance(cue, Callout)], scene)
        for cue, age in cues:
            if isinstance(cue, Pop):
                draw_pop(pen, cue, age, scene.tokens, reduced=reduced)
        for cue, age in cues:
            if isinstance(cue, Banner):
                draw_banner(pen, cue, age, reduced=reduced)
        pen.surface.set_clip(None)

    def _draw_callouts(self, pen: Pen, callouts: list[tuple[Callout, float]], scene: Scene) -> None:
        """Each is placed once, and then goes with the board."""
        earlier, self._places, taken = self._places, {}, list(self._panels)
        for callout, age in callouts:
            x, y = pen.camera.pixel(callout.at) if callout.at else (0, 0)
            offset = earlier.get(callout) or place_for(pen, callout, scene, taken).move(-x, -y)
            self._places[callout] = offset
            taken.append(offset.move(x, y))
            draw_callout(pen, callout, taken[-1], age, reduced=self._app.settings.reduced_motion)
