"""What playing and replaying share: the board, its camera and ruler, and the panels round it."""

from functools import partial
from math import dist

import pygame
from pygame import FRect

from skirmish.draw.camera import Camera
from skirmish.draw.ground import Ground, board_under, round_about
from skirmish.draw.palette import CREAM, DIM, INK, PANEL
from skirmish.draw.pen import Pen, Stroke
from skirmish.draw.shades import shades_at
from skirmish.draw.tabletop import paint
from skirmish.draw.tokens import mark_out
from skirmish.draw.walls import material_at
from skirmish.engine.events import Event, Moved
from skirmish.engine.scene import Chart, Mark, Scene, Token
from skirmish.engine.values import Id, Point
from skirmish.files.scenarios.loading import Loaded
from skirmish.play.terms import glossary_of
from skirmish.play.viewpoint import Viewpoint
from skirmish.rules.stages import is_mission
from skirmish.ui.app import App, Screen
from skirmish.ui.board.effects import SOUNDS, draw_effect
from skirmish.ui.board.panels import (
    STRIP,
    Regions,
    Team,
    draw_inspected,
    draw_strip,
    draw_title,
    pointed_in_strip,
    regions_of,
    tool_cells,
)
from skirmish.ui.board.playback import Playback
from skirmish.ui.board.ruler import Ruler
from skirmish.ui.dialogs.help import Help
from skirmish.ui.widgets import readouts
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.keys import COMMAND
from skirmish.ui.widgets.layout import REST, Stack, padded, row
from skirmish.ui.widgets.log import draw_log

HURRY = 5
"""How many times as fast the animation goes while Shift is held."""
LEAST_LOG = 70
"""With less room than this, the log is left out."""

_GRIPS = {"vehicle": 1.2, "car": 0.75}
_PAN_KEYS = {
    pygame.K_a: (1, 0), pygame.K_LEFT: (1, 0), pygame.K_d: (-1, 0), pygame.K_RIGHT: (-1, 0),
    pygame.K_w: (0, 1), pygame.K_UP: (0, 1), pygame.K_s: (0, -1), pygame.K_DOWN: (0, -1),
}  # fmt: skip


class BoardScreen(Screen):
    mode = ""
    hint = ""

    def __init__(self, app: App, loaded: Loaded, viewpoint: Viewpoint) -> None:
        super().__init__(app)
        self.loaded, self.scenario, self.board = loaded, loaded.scenario, loaded.scenario.board
        self.playback = Playback(viewpoint, self.happened)
        self.camera = Camera(self.board.plan.size, app.surface.get_rect())
        self.ruler: Ruler | None = None
        self.chosen: Id = ""
        self.scene = Scene()
        self._dragged: tuple[Point, float] | None = None
        self._clicking, self._ground = False, Ground()
        self._strip = 0
        self._place: tuple[int, Chart | None] = (0, None)

    # What a subclass supplies.

    def side_panel(self, ui: Ui, area: FRect) -> FRect:
        """Draw the right-hand panel's controls, and give the room left for the log."""
        return area

    def controls(self) -> tuple[object, ...]:
        """All that the look of `side_panel` depends on. With nothing, it is drawn in every frame."""
        return ()

    def switches(self, ui: Ui, stack: Stack) -> None:
        """Draw what goes above the cards."""

    def switched(self) -> tuple[object, ...]:
        """All that the look of the switches depends on."""
        return ()

    def strokes(self) -> list[Stroke]:
        """Lines on the ground that seldom change."""
        return []

    def marks(self) -> list[Mark]:
        return []

    def underlay(self, pen: Pen) -> None:
        """Draw on the ground, under the figures."""

    def overlay(self, pen: Pen) -> None:
        """Draw over the board."""

    def click(self, p: Point) -> None:
        self.chosen = token.id if (token := self.pointed_token) else ""

    def cancel(self) -> bool:
        """Back out of whatever is under way. False if nothing is."""
        busy = bool(self.ruler or self.chosen)
        self.ruler, self.chosen = None, ""
        return busy

    def pause(self) -> None:
        raise NotImplementedError

    @property
    def acting(self) -> Id:
        return ""

    @property
    def side(self) -> str:
        """Whose cards and objectives are shown."""
        return next(iter(self.scenario.sides))

    # Input.

    @property
    def pointer(self) -> Point | None:
        """Where on the board the mouse is, if it is there and not over a widget."""
        ui = self.app.ui
        free = self.camera.viewport.collidepoint(ui.mouse) and not ui.over and not self.app.dialog
        return self.camera.inches(ui.mouse) if free else None

    @property
    def pointed_token(self) -> Token | None:
        p = self.pointer
        return next(
            (t for t in reversed(self.scene.tokens) if p and dist(t.at, p) < _GRIPS.get(t.shape, 0.6)),
            None,
        )

    def happened(self, event: Event) -> None:
        self.app.play_sound(SOUNDS.get(type(event), ""))
        if isinstance(event, Moved) and event.text and self.scenario.fog:
            self.camera.keep_in_view(event.path[-1])

    def update(self, seconds: float) -> None:
        held = self.app.held()
        for key, (dx, dy) in _PAN_KEYS.items():
            if key in held and not pygame.key.get_mods() & COMMAND:
                self.camera.pan(dx * seconds * 800 * self.app.ui.scale, dy * seconds * 800 * self.app.ui.scale)

    def hurried(self, seconds: float) -> float:
        return seconds * self.app.settings.speed * (HURRY if pygame.key.get_mods() & pygame.KMOD_SHIFT else 1)

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE and not self.cancel():
            self.pause()
        elif key == pygame.K_F1:
            self.help()
        elif key == pygame.K_m:
            self.toggle_ruler()
        elif key == pygame.K_0:
            self.camera.fit()
        elif key in (pygame.K_EQUALS, pygame.K_PLUS, pygame.K_MINUS):
            self.camera.zoom_by(0.8 if key == pygame.K_MINUS else 1.25, self.camera.viewport.center)
        elif key == pygame.K_TAB and (ids := [t.id for t in self.scene.tokens if t.shape in ("figure", "car")]):
            step = -1 if mods & pygame.KMOD_SHIFT else 1
            self.choose(ids[(ids.index(self.chosen) + step) % len(ids) if self.chosen in ids else 0])

    def mouse(self, event: pygame.Event) -> None:
        at, inside = self.app.ui.mouse, self.camera.viewport.collidepoint(self.app.ui.mouse)
        if event.type == pygame.MOUSEWHEEL and inside:
            self.camera.zoom_by(1.2**event.y, at)
        elif event.type == pygame.MOUSEBUTTONDOWN and inside:
            self._clicking = event.button == pygame.BUTTON_LEFT
            self._dragged = (at, 0.0) if event.button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT) else self._dragged
        elif event.type == pygame.MOUSEMOTION and self._dragged:
            last, travelled = self._dragged
            self.camera.pan(at[0] - last[0], at[1] - last[1])
            self._dragged = (at, travelled + dist(at, last))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            # Acting on release makes dragging a figure the same as clicking where he should go.
            clicked, self._clicking = self._clicking and inside, False
            if clicked and self.ruler:
                self.ruler.start = self.ruler.snapped(self.scene, self.camera.inches(at))
            elif clicked:
                self.click(self.camera.inches(at))
        elif event.type == pygame.MOUSEBUTTONUP and event.button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT):
            if event.button == pygame.BUTTON_RIGHT and self._dragged and self._dragged[1] < 5:
                self.cancel()
            self._dragged = None

    def choose(self, piece: Id) -> None:
        self.chosen = piece
        for token in self.scene.tokens:
            if token.id == piece:
                self.camera.keep_in_view(token.at)

    def help(self) -> None:
        self.app.open(Help(self.app, self.playback.stage.system))

    def toggle_ruler(self) -> None:
        start = next((token.at for token in self.scene.tokens if token.id == (self.chosen or self.acting)), None)
        self.ruler = Ruler(self.board, start) if self.ruler is None and self.scene.measuring else None

    # Drawing.

    def set_scene(self, scene: Scene, stage: int) -> None:
        """If it is on another board than the last, the camera turns to that."""
        self.scene, self.board = scene, board_under(self.scenario.stages[stage].board, scene)
        if (stage, scene.chart) != self._place:
            self._place, self.ruler, self.chosen, self._strip = (stage, scene.chart), None, "", 0
            self.camera.frame(self.board.plan.size)

    def draw(self, ui: Ui) -> None:
        self.set_scene(scene := self.playback.scene(), self.playback.stage_number)
        ui.glossary = glossary_of(self.playback.stage, scene)
        # The strip's room is kept once it has been needed, so that the board does not jump between rounds.
        self._strip = STRIP if scene.order else self._strip
        regions = regions_of(ui, strip=self._strip)
        self.camera.resize(ui.px(regions.board), 14 * ui.scale)
        for bare in round_about(self.camera.viewport, self.camera.shown):
            ui.surface.fill(INK, bare)
        pen, listed = Pen(ui.surface, self.camera, ui.scale), pointed_in_strip(ui, scene)
        pointed = listed or self.pointed_token
        focus = pointed.id if pointed else self.chosen
        paint(
            pen,
            self.board,
            scene,
            [*(mark for piece, mark in scene.details if piece == focus), *self.marks()],
            self._ground,
            self.underlay,
            self.strokes(),
        )
        ui.surface.set_clip(self.camera.viewport)
        # Someone who rides in a car has no token of his own.
        acting = self.acting if any(token.id == self.acting for token in scene.tokens) else scene.acting
        for token in scene.tokens:
            if token.id in (self.chosen, acting) or token == listed:
                mark_out(pen, token, acting=token.id == acting)
        self.overlay(pen)
        if (p := self.pointer) and not pointed and not self.ruler:
            self._name_place(pen, p)
        if self.ruler:
            self.ruler.draw(pen, scene, self.pointer)
        ui.surface.set_clip(None)
        if beat := self.playback.beat:
            draw_effect(pen, beat, self.playback.progress)
        self._panels(ui, regions, pointed or next((t for t in scene.tokens if t.id == self.chosen), None))

    def _panels(self, ui: Ui, regions: Regions, inspected: Token | None) -> None:
        scene, stage = self.scene, self.playback.stage
        shows: tuple[object, ...] = (self, stage, self.mode, scene.clock, scene.phases, scene.phase, scene.meter)
        ui.panel("top", regions.top, PANEL, shows, partial(self._top_bar, ui, regions))
        shows = (self, scene.order, scene.acting, scene.sheets, [(t.id, t.name, t.icon, t.tone) for t in scene.tokens])
        ui.panel("strip", regions.strip, INK, shows, partial(draw_strip, ui, scene, regions.strip, self.choose))
        shows = (self, stage, self.side, self.acting, scene.sheets, scene.goals, inspected, self.switched())
        ui.panel("left", regions.left, PANEL, shows, partial(self._left_panel, ui, regions.left, inspected))
        shows = (self, self.hint, self.ruler, scene.measuring, scene.chart, self.app.settings.sound)
        ui.panel("tools", regions.tools, INK, shows, partial(self._tools, ui, regions.tools))
        cars, controls = {token.id for token in scene.tokens if token.shape == "car"}, self.controls()
        shows = (self, controls, self.playback.lines, cars)
        draw = partial(self._right_panel, ui, regions.right, cars)
        ui.panel("right", regions.right, PANEL, shows if controls else None, draw)

    def _right_panel(self, ui: Ui, panel: FRect, cars: set[Id]) -> None:
        room = self.side_panel(ui, padded(panel, x=16, top=8, bottom=16))
        if room.height >= LEAST_LOG and (lines := self.playback.lines):
            ui.heading("Log", room.x, room.y + 10)
            draw_log(ui, lines, padded(room, top=26), cars)

    def _name_place(self, pen: Pen, p: Point) -> None:
        """Below the pointer, since an order's tag is above it."""
        holes = self.scene.breaches
        standing = all(dist(p, panel) > 0.5 for panel in holes)
        material = material_at(self.board.breached(holes), p) if standing else ""
        if name := material or " · ".join(shades_at(self.scene.marks, p)):
            pen.label(name, (p[0], p[1] + 32 * pen.scale / self.camera.zoom), CREAM, 12)

    def _top_bar(self, ui: Ui, regions: Regions) -> None:
        stage, number = self.playback.stage, self.playback.stage_number
        title = stage.file.name if number and stage.file.name else self.loaded.title
        place = f" · stage {number + 1} of {len(self.scenario.stages)}" if is_mission(self.scenario) else ""
        words, phases, meter = row(regions.top, 400, REST, regions.right.width)
        draw_title(ui, padded(words, right=12), title, f"{stage.system.title}{place} · {self.mode}")
        readouts.phases(ui, self.scene, padded(phases, right=8))
        if self.scene.meter:
            readouts.meter(ui, self.scene.meter, padded(meter, x=16, y=13))

    def _left_panel(self, ui: Ui, panel: FRect, inspected: Token | None) -> None:
        team = Team(self.playback.stage, self.scene, self.side, self.acting)
        with ui.scrolling("cards", padded(panel, x=16), margin=16, gutter=16) as stack:
            # Below the cards the switches would be out of sight.
            stack.skip(4)
            self.switches(ui, stack)
            stack.skip(-4)
            team.draw(ui, stack, self.choose)
        if inspected and not team.shows_whole(inspected.id):
            draw_inspected(ui, self.scene, inspected, panel)

    def _tools(self, ui: Ui, area: FRect) -> None:
        sound = self.app.settings.sound
        unmeasured = "" if self.scene.measuring else "By this house rule, nothing is measured beforehand"
        unmeasured = "On a chart, distance is counted in circles" if self.scene.chart else unmeasured
        menu, rules, ruler, fit, speaker = tool_cells(area, 5)
        ui.button(menu, "Menu (Esc)", self.pause, icon="menu")
        ui.button(rules, "Rules (F1)", self.help, icon="circle-help")
        ui.button(ruler, "Ruler (M)", self.toggle_ruler, "on" if self.ruler else "plain", "ruler", barred=unmeasured)
        ui.button(fit, "Fit the board (0)", self.camera.fit, icon="maximize")
        toggle = partial(self.app.change_setting, "sound", not sound)
        ui.button(speaker, "Sound on or off", toggle, icon="volume-2" if sound else "volume-x")
        hint = "Click to move the ruler’s start · M or Esc puts it away" if self.ruler else self.hint
        ui.label(padded(area, left=speaker.right - area.x + 23, right=6, bottom=2), hint, 13, DIM, anchor="centre")
