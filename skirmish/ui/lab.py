"""The balance lab in the window."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist
from pathlib import Path

import pygame
from pygame import FRect

from skirmish.draw import heat
from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, PANEL, TEAL
from skirmish.draw.pen import Pen
from skirmish.engine.game import Game
from skirmish.engine.scene import Line, Token
from skirmish.engine.values import Point
from skirmish.files.errors import BadInput
from skirmish.lab.heat import first_shown
from skirmish.lab.session import LabSession
from skirmish.lab.stages import stages_of
from skirmish.rules.stages import in_stage
from skirmish.ui import lab_results, panels
from skirmish.ui.app import App
from skirmish.ui.board_screen import BOTTOM, LEFT, RIGHT, TOP, BoardScreen
from skirmish.ui.dialogs import Message, to_menu
from skirmish.ui.keys import COMMAND
from skirmish.ui.kit import Action, Ui
from skirmish.ui.lab_board import HeatBoard
from skirmish.ui.lab_replay import LabReplay
from skirmish.ui.lab_sliders import Sliders

_VARIES = "The chart is made afresh for each game, so there is no one map to colour."
PUMPING = 0.003
"""The seconds of each frame that may go on counting games."""


class Lab(BoardScreen):
    def __init__(self, app: App, bench: LabSession) -> None:
        scenario = bench.study.scenario
        super().__init__(app, bench.study.loaded, Game(scenario, scenario.start), None)
        self.bench, self.heat = bench, HeatBoard(first_shown(scenario))
        self._held: Token | None = None
        self._kept: list[str] = []
        self._number = 0
        self._follow()

    def _follow(self) -> None:
        self.loaded, self.scenario = self.bench.study.loaded, self.bench.study.scenario
        self.stages = stages_of(self.scenario)
        self.show_stage(min(self._number, len(self.stages) - 1))

    def show_stage(self, number: int) -> None:
        self._number, self.stage = number, self.stages[number]
        self.set_scene(self.stage.scene, number)
        # A getaway is shown with the sliders of its job.
        tuned = number - self.stage.getaway
        self.sliders = Sliders(
            v._replace(key=in_stage(tuned, v.key)) for v in self.scenario.stages[tuned].tuning.sliders()
        )
        self.hint = f"Click {'a circle or a road' if self.stage.chart else 'a hot spot'} to watch a game"
        if self.stage.scenario.tuning.movable():
            self.hint += " · Drag a figure to move him"

    # What the designer can do.

    def change(self, words: str, changes: Sequence[str]) -> None:
        try:
            self.bench.change(words, changes)
        except BadInput as error:
            self.app.toast(f"That will not do: {error.messages[0].split(': ', 1)[-1]}")
        self._follow()

    def undo(self) -> None:
        if self.bench.history:
            self.bench.undo()
            self._follow()

    def _write(self, write: Callable[[], Path], title: str, text: str) -> bool:
        try:
            self.app.open(Message(self.app, title, f"{text}\n\n{_breakable(write())}", icon="circle-check"))
        except BadInput as error:
            self.app.open(Message(self.app, "It could not be saved", str(error), icon="circle-x"))
            return False
        return True

    def save_report(self) -> None:
        self._write(self.bench.save_report, "Report saved", "It is one page, which opens in any browser.")

    def apply(self) -> None:
        if self._write(self.bench.save_copy, "Scenario saved", "The changed copy is in the menu, beside the original."):
            self._kept = self.bench.changes

    def pause(self) -> None:
        self._going(partial(to_menu, self.app))

    def _edit(self) -> None:
        from skirmish.ui.editor.opening import edit_file  # It is the editor that opens this screen.

        self._going(
            partial(to_menu, self.app)
            if self.app.workshop
            else partial(edit_file, self.app, self.loaded.document.source)
        )

    def _going(self, go: Action) -> None:
        if self.bench.changes in ([], self._kept):
            go()
            return
        buttons: list[tuple[str, Action]] = [
            ("Stay in the lab", lambda: None),
            ("Leave without them", go),
        ]
        self.app.open(Message(self.app, "Leave the lab?", "Your changes have not been applied.", buttons))

    def before_closing(self, then: Action) -> None:
        self._going(then)

    def leave(self) -> str:
        self.bench.close()
        return ""

    # Input.

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.heat.update(seconds)
        try:
            self.bench.pump(PUMPING)
        except BadInput as error:
            self.app.open(Message(self.app, "The games have stopped", str(error), icon="circle-x"))

    def cancel(self) -> bool:
        busy = bool(self._held or self.sliders.held)
        self._held = self.sliders.held = None
        return busy

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_z and mods & COMMAND:
            self.undo()
        elif key not in (pygame.K_m, pygame.K_TAB):
            super().key(key, mods)

    def mouse(self, event: pygame.Event) -> None:
        at, left = self.app.ui.mouse, getattr(event, "button", 0) == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN and left:
            self.sliders.grasp(at)
            self._held = self._movable
        if event.type == pygame.MOUSEBUTTONUP and left and (self.sliders.held or self._held):
            self._let_go(at)
        elif not (left and (self.sliders.held or self._held)):
            super().mouse(event)

    def _let_go(self, at: Point) -> None:
        parameter, token, to = self.sliders.held, self._held, self.camera.inches(at)
        if parameter and (value := self.sliders.reading(self.app.ui, parameter)) != parameter.value:
            self.change(f"{parameter.label} {parameter.span.reading(value)}", [f"{parameter.key}={value:g}"])
        elif token and dist(token.at, to) > 0.6 and self.camera.board_rect.clip(self.camera.viewport).collidepoint(at):
            changes = self.stage.scenario.tuning.moved(token.id, to)
            self.change(f"{token.name} moved", [in_stage(self._number, change) for change in changes])
        elif token and dist(token.at, to) <= 0.6:
            self.click(to)
        self.cancel()

    @property
    def _movable(self) -> Token | None:
        token = self.pointed_token
        return token if token and token.id in self.stage.scenario.tuning.movable() else None

    def click(self, p: Point) -> None:
        if spot := self.heat.spot_at(p):
            # Not `show`, which would have this screen leave and end its workers.
            self.app.screen = LabReplay(self, self.bench.study, spot, self._going)

    # Drawing.

    def draw(self, ui: Ui) -> None:
        self.camera.resize(ui.px(FRect(LEFT, TOP, ui.width - LEFT - RIGHT, ui.height - TOP - BOTTOM)), 14 * ui.scale)
        pen = Pen(ui.surface, self.camera, ui.scale)
        self.heat.draw(pen, self.bench.study, self.stage)
        ui.surface.set_clip(self.camera.viewport)
        self._pieces(pen)
        ui.surface.set_clip(None)
        self._header(ui)
        self._controls(ui)
        self._results(ui)
        y = ui.height - BOTTOM
        ui.fill(FRect(LEFT, y, ui.width - LEFT - RIGHT, BOTTOM), INK)
        ui.button(
            FRect(LEFT + 12, y + 6, 35, 34),
            f"Back to the {'editor' if self.app.workshop else 'menu'} (Esc)",
            self.pause,
            icon="arrow-left",
        )
        ui.button(FRect(LEFT + 52, y + 6, 35, 34), "Fit the board (0)", self.camera.fit, icon="maximize")
        ui.button(FRect(LEFT + 92, y + 6, 35, 34), "Open it in the editor", self._edit, icon="pencil")
        ui.text(self.hint, (LEFT + ui.width - RIGHT) / 2, y + 23, 13, DIM, anchor="centre")

    def _pieces(self, pen: Pen) -> None:
        for mark in self.scene.marks:
            if isinstance(mark, Line):
                pen.line(mark.points, DIM, 1, (4, 5))
        held, p = self._held, None if self.sliders.held else self.pointer
        heat.paint_pieces(pen, (t._replace(at=p) if t == held and p else t for t in self.scene.tokens))
        if token := held or self._movable:
            at = p if held and p else token.at
            if cone := token.cone:
                field = self.board.sight.field(at, token.facing, cone.arc, cone.reach, self.scene.shut)
                pen.wash([(field.outline, GOLD, 70)])
            pen.ring(at, 0.72, CREAM, 2)
            pen.label(token.name if held else f"{token.name} · drag to move", at, lift=0.9)
        elif (sign := self.pointed_token) and sign.shape == "sign":
            pen.label(sign.name, sign.at, lift=0.7)
        # On a chart the figures are written in already.
        elif spot := (p and self.heat.spot_at(p)) or (not self.stage.chart and next(iter(self.heat.spots), None)):
            layer = self.bench.study.base.layers[spot.layer]
            radius = layer.reach if layer.shape == "points" else layer.reach / 4
            pen.ring(spot.at, radius, GOLD, 1, (5, 4))
            pen.label(f"{spot.caption} · click to watch one", spot.at, GOLD, lift=radius + 0.15)

    def _header(self, ui: Ui) -> None:
        bench, x = self.bench, ui.width - 800
        ui.fill(FRect(0, 0, ui.width, TOP), PANEL)
        panels.logo(ui, 32, 31, 14)
        ui.text("BALANCE LAB", 58, 24, 22, CREAM, "title")
        ui.text(f"{self.loaded.title} · {bench.study.matchup}", 58, 46, 12, DIM, room=x - 80)
        words, done = bench.status
        ui.plate(FRect(x, 26, 300, 10), CARD, 5)
        if done:
            ui.plate(FRect(x, 26, max(10, 300 * done), 10), TEAL if bench.running or bench.finished else DIM, 5)
        ui.text(words, x + 314, 31, 13, DIM, room=350)
        if not bench.finished:
            label, action, icon = ("Cancel", bench.cancel, "x") if bench.running else ("Go on", bench.resume, "play")
            ui.button(FRect(ui.width - 124, 14, 108, 34), label, action, icon=icon, size=14)

    def _controls(self, ui: Ui) -> None:
        panel, x, width = FRect(0, TOP, LEFT, ui.height - TOP), 16, LEFT - 32
        ui.fill(panel, PANEL)
        with ui.scrolling("lab controls", panel) as top:
            ui.heading("Show on the board", x, top[0] + 18)
            y = top[0] + 32
            if self.stages[1:]:
                y = self._stage_picker(ui, x, y + 2, width)
            if self.bench.study.base.varies(self.stage):
                y = ui.paragraph(_VARIES, x, y, width, 13, DIM)
            for layer in self.bench.study.base.layers_of(self.stage):
                on = layer.key in self.heat.shown
                ui.tick(FRect(x, y, width, 27), layer.label, on, partial(self.heat.toggle, layer.key))
                y += 27
                if on:
                    low, high = ("Never", "Always") if layer.shape == "area" else ("Rare", "Most")
                    strip = ui.px(FRect(x + 64, y + 2, width - 108, 7))
                    ui.surface.blit(heat.legend(layer.ramp, strip.size), strip)
                    ui.text(low, x + 27, y + 5, 11, DIM)
                    ui.text(high, x + width - 38, y + 5, 11, DIM)
                    y += 15
            ui.heading("Try a change", x, y + 22)
            y = self.sliders.draw(ui, x, y + 36, width)
            y = lab_results.styles(ui, self.bench.study, x, y + 6, width)
            if history := self.bench.history:
                ui.heading("Your changes", x, y + 15)
                ui.button(FRect(x + width - 76, y + 2, 76, 26), "Undo", self.undo, icon="undo-2", size=13)
                y = ui.paragraph("\n".join(words for words, _ in reversed(history)), x, y + 32, width, 13)
            top[0] = y + 10

    def _stage_picker(self, ui: Ui, x: float, y: float, width: float) -> float:
        """In one row if the names fit, and otherwise one under another."""
        names = [(stage.number, stage.name) for stage in self.stages]
        fits = all((ui.measure(name, 13, "bold") + 6) * len(names) <= width for _, name in names)
        for row in [names] if fits else [[name] for name in names]:
            ui.choice(FRect(x, y, width, 30), "Stage", row, self._number, self.show_stage)
            y += 33
        return y + 3

    def _results(self, ui: Ui) -> None:
        bench, x, width = self.bench, ui.width - RIGHT + 16, RIGHT - 32
        ui.fill(FRect(ui.width - RIGHT, TOP, RIGHT, ui.height - TOP), PANEL)
        with ui.scrolling("lab results", FRect(ui.width - RIGHT, TOP + 8, RIGHT - 2, ui.height - TOP - 72)) as y:
            y[0] = lab_results.result(ui, bench, x, y[0], width)
            y[0] = lab_results.stages(ui, bench.study.base, x, y[0], width)
            if self.scenario.system.stealthy:
                y[0] = lab_results.alarm(ui, bench.study.base, x, y[0], width)
            y[0] = lab_results.ranking(ui, bench.study, self.change, x, y[0], width)
            y[0] = lab_results.advice(ui, bench, self.change, x, y[0], width)
        button = FRect(x, ui.height - 56, width / 2 - 4, 42)
        ui.button(
            button, "Save report", self.save_report, barred="" if bench.study.base.played else "No game is in yet"
        )
        unchanged = "" if self.loaded.sets else "Make a change first"
        tip = "Save a copy of the scenario with your changes"
        ui.button(button.move(width / 2 + 4, 0), "Apply", self.apply, "main", barred=unchanged, tip=tip)


def _breakable(path: Path, room: int = 56) -> str:
    """A path has no spaces to wrap at, and must not be cut short."""
    text = str(path)
    return "\n".join(text[start : start + room] for start in range(0, len(text), room))
