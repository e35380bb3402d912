"""The table: a game played with the mouse and keys, and the order being given drawn on its board."""

import pygame
from pygame import FRect

from skirmish.draw.palette import CREAM, GOLD
from skirmish.draw.pen import Pen, Stroke
from skirmish.engine.questions import PickPath, PickPoint, PickTarget
from skirmish.engine.scene import Ghost, Mark
from skirmish.engine.values import Point
from skirmish.ui import table_controls
from skirmish.ui.game_screen import GameScreen
from skirmish.ui.keys import COMMAND
from skirmish.ui.kit import Ui
from skirmish.ui.options import label_reach, pointed_option, reach_strokes
from skirmish.ui.ordering import Ordering

_HINTS: dict[type, str] = {
    PickPath: "Click where the path ends · Space or Ctrl+click adds a waypoint",
    PickTarget: "Point at a target, and click it",
    PickPoint: "Click a point on the board",
}


class TableScreen(GameScreen):
    _last_look: tuple[object, object] = (None, None)
    """The camera's centre and the mouse, in the last frame."""

    def cancel(self) -> bool:
        return (not self.ruler and self.ordering is not None and self.ordering.cancel()) or super().cancel()

    def _on_himself(self, ordering: Ordering, p: Point) -> bool:
        """Pointing at the figure who acts gives no order, unless the chosen option can be aimed there."""
        token, pick = self.pointed_token, ordering.option.pick if ordering.option else None
        return bool(token and token.id == self.acting and not isinstance(pick, PickPoint) and not ordering.aims_at(p))

    def click(self, p: Point) -> None:
        ordering = self.ordering
        if ordering is None or self._on_himself(ordering, p):
            super().click(p)
        elif pygame.key.get_mods() & COMMAND:
            ordering.add_waypoint(p)
        elif order := ordering.click(p):
            self.give(order)
        elif not ordering.waypoints:
            super().click(p)

    def key(self, key: int, mods: int) -> None:
        ordering = self.ordering
        if self.blind:
            if key == pygame.K_ESCAPE:
                self.pause()
        elif mods & COMMAND:
            redo = key == pygame.K_y or (key == pygame.K_z and mods & pygame.KMOD_SHIFT)
            (self.redo if redo else {pygame.K_z: self.undo, pygame.K_s: self.save}.get(key, lambda: None))()
        elif ordering and key == pygame.K_RETURN:
            self.end_turn() if mods & pygame.KMOD_SHIFT else self.give(ordering.usual)
        elif ordering and key == pygame.K_SPACE and (p := self.pointer):
            ordering.add_waypoint(p)
        elif ordering and key == pygame.K_BACKSPACE:
            ordering.waypoints = ordering.waypoints[:-1]
        elif ordering and pygame.K_1 <= key < pygame.K_1 + min(9, len(ordering.options)):
            self.press(ordering.options[key - pygame.K_1])
        else:
            super().key(key, mods)

    def draw(self, ui: Ui) -> None:
        if self.handover and self.handover.drawn:
            self.handover.draw(ui, self.lift_curtain, self.pause)
            return
        self.hint = "Shift hurries the animation · Right-drag pans · The wheel zooms"
        if ordering := self.ordering:
            over = pointed_option(ui, ordering)
            if (p := self.pointer) and not self.ruler and not self._on_himself(ordering, p):
                # While the board slides under a still pointer, a new preview each frame would make it stutter.
                if self._last_look[0] == self.camera.centre or self._last_look[1] != ui.mouse:
                    ordering.point_at(p)
            else:
                ordering.consider(over and ordering.at_once(over))
            self.hint = _HINTS.get(type(ordering.option.pick) if ordering.option else type(None), "Choose on the right")
            if self.scene.chart and ordering.goes_places:
                self.hint = "Point at a gold circle, and click to drive there"
            self.hint += f" · Right-drag pans · Enter: {ordering.usual_label}"
        self._last_look = (self.camera.centre, ui.mouse)
        super().draw(ui)

    def marks(self) -> list[Mark]:
        return self.ordering.marks() if self.ordering and not self.ruler else []

    @property
    def _reaching(self) -> Ordering | None:
        return self.ordering if self.ordering and not self.ordering.waypoints and not self.ruler else None

    def strokes(self) -> list[Stroke]:
        return list(reach_strokes(self._reaching, self.scene)) if self._reaching else []

    def underlay(self, pen: Pen) -> None:
        if self._reaching:
            label_reach(pen, self._reaching, self.scene, self.pointer)

    def overlay(self, pen: Pen) -> None:
        ordering = self.ordering
        if self.ruler or not (p := self.pointer):
            return
        token = self.pointed_token
        # A tag must clear the gauge of the figure that it names.
        lift = 1.0 + (20 * pen.scale / self.camera.zoom if token and token.gauge else 0)
        if ordering and ordering.tag:
            ends = [mark.at for mark in ordering.preview.marks if isinstance(mark, Ghost)]
            pen.label(ordering.tag, ends[-1] if ends else p, GOLD if ordering.preview.refusal else CREAM, lift=lift)
        elif token and token.name:
            pen.label(token.name, p, lift=lift)

    def switched(self) -> tuple[object, ...]:
        return table_controls.state_of_switches(self)

    def switches(self, ui: Ui, x: float, y: float, width: float) -> float:
        return table_controls.draw_switches(ui, self, x, y, width)

    def controls(self) -> tuple[object, ...]:
        return table_controls.state_of_controls(self)

    def side_panel(self, ui: Ui, area: FRect) -> FRect:
        return table_controls.draw_controls(ui, self, area)
