"""The balance lab in the window."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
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
from skirmish.lab.batch import Batch
from skirmish.lab.findings import WayIn
from skirmish.lab.heat import Spot, first_shown, step_of
from skirmish.lab.session import LabSession
from skirmish.lab.stages import stages_of
from skirmish.lab.viewing import Viewing
from skirmish.play.viewpoint import Viewpoint
from skirmish.rules.stages import in_stage
from skirmish.ui.app import App
from skirmish.ui.board.panels import draw_title, regions_of
from skirmish.ui.board.screen import BoardScreen
from skirmish.ui.dialogs.messages import Message, guarded
from skirmish.ui.hud.buttons import Button, gold
from skirmish.ui.hud.tools import draw_tools
from skirmish.ui.routes import ToEditFile, ToLabReplay
from skirmish.ui.screens.lab import results, ways
from skirmish.ui.screens.lab.heat_board import HeatBoard
from skirmish.ui.screens.lab.sliders import Sliders
from skirmish.ui.screens.lab.ways import Found
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.keys import COMMAND
from skirmish.ui.widgets.layout import REST, Stack, column, padded, row

_VARIES = "The chart is made afresh for each game, so there is no one map to colour."
PUMPING = 0.003
"""The seconds of each frame that may go on counting games."""
_WAYS, _GAMES, _CHANGES = "Ways in", "Games", "Changes"
"""The pages of the right-hand panel."""


class Lab(BoardScreen):
    def __init__(self, app: App, session: LabSession) -> None:
        scenario = session.study.scenario
        super().__init__(app, session.study.loaded, Viewpoint(scenario, Game(scenario, scenario.start)))
        self.session, self.heat = session, HeatBoard(first_shown(scenario))
        self._held: Token | None = None
        self._kept: list[str] = []
        self._number = 0
        self._page = _WAYS if session.study.at_least else _GAMES
        self._tuned = ""
        """The figure whose sliders are shown, in place of the scenario's own."""
        self._found: tuple[object, Found] = (None, Found.of(session.study))
        self._ways_shown, self._rings_shown = True, False
        self._pointed_way: WayIn | None = None
        self._saving: Iterator[Path | None] | None = None
        self._viewing: tuple[Viewing, Spot | None] | None = None
        self._follow()

    def _follow(self) -> None:
        self.loaded, self.scenario = self.session.study.loaded, self.session.study.scenario
        self.stages = stages_of(self.scenario)
        self.show_stage(min(self._number, len(self.stages) - 1))

    def show_stage(self, number: int) -> None:
        self._number, self.stage = number, self.stages[number]
        self.set_scene(self.stage.scene, number)
        # A getaway is shown with the sliders of its job.
        tuned = number - 1 if self.stage.getaway else number
        tuning = self.scenario.stages[tuned].tuning
        self._own_sliders = tuning.own_sliders()
        if self._tuned not in self._own_sliders:
            self._tuned = ""
        sliders = self._own_sliders.get(self._tuned) or tuning.sliders()
        self.sliders = Sliders(slider._replace(key=in_stage(tuned, slider.key)) for slider in sliders)
        self.hint = (
            f"Click {'a circle or a road' if self.stage.chart else 'a hot spot'}, or any result, to watch a game"
        )
        if self.stage.scenario.tuning.movable():
            self.hint += " · Drag a figure to move him"

    @property
    def settled(self) -> bool:
        return self.heat.settled

    @property
    def found(self) -> Found:
        study = self.session.study
        if self._found[0] != (now := (study, study.progress)):
            self._found = (now, Found.of(study))
        return self._found[1]

    # What the designer can do.

    def _show_sliders_of(self, name: str) -> None:
        self._tuned = name
        self.show_stage(self._number)

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.app.ui.forget_scrolling("lab results")

    def _toggle_ways(self) -> None:
        self._ways_shown = not self._ways_shown

    def watch(self, batch: Batch, number: int, spot: Spot | None = None) -> None:
        """The replay opens once a worker has played the game again."""
        self._stop_waiting()
        self._viewing = (Viewing(self.loaded, batch, number, self.session.viewer), spot)

    def _stop_waiting(self) -> None:
        if self._viewing:
            self._viewing[0].cancel()
        self._viewing = None

    def _open_replay(self, viewing: Viewing, spot: Spot | None) -> None:
        try:
            save = viewing.poll()
        except BadInput as error:
            self._stop_waiting()
            self.app.open(Message(self.app, "That game cannot be shown", str(error), icon="circle-x"))
            return
        if save is None:
            return
        self._stop_waiting()
        route = ToLabReplay(save=save, number=viewing.number)
        if spot:
            layer, step = viewing.batch.layers[spot.layer], step_of(spot, save.loaded.scenario, save.game)
            route = replace(route, step=step, stage=layer.stage.number, at=spot.at, reach=layer.reach)
        self.app.push(route)

    def change(self, words: str, changes: Sequence[str]) -> None:
        try:
            self.session.change(words, changes)
        except BadInput as error:
            self.app.toast(f"That will not do: {error.messages[0].split(': ', 1)[-1]}")
        self._follow()

    def undo(self) -> None:
        if self.session.history:
            self.session.undo()
            self._follow()

    def _write(self, write: Callable[[], Path | None], title: str, text: str) -> bool:
        """Gives whether a file was written."""
        try:
            if path := write():
                self.app.open(Message(self.app, title, f"{text}\n\n{_breakable(path)}", icon="circle-check"))
        except BadInput as error:
            self._saving = None
            self.app.open(Message(self.app, "It could not be saved", str(error), icon="circle-x"))
            return False
        return bool(path)

    def save_report(self) -> None:
        self._saving = self.session.save_report()

    def _go_on_saving(self, saving: Iterator[Path | None]) -> None:
        if self._write(partial(next, saving), "Report saved", "It is one page, which opens in any browser."):
            self._saving = None

    def apply(self) -> None:
        if self._write(
            self.session.save_copy, "Scenario saved", "The changed copy is in the menu, beside the original."
        ):
            self._kept = self.session.changes

    def pause(self) -> None:
        self.before_leaving(self.app.pop)

    def _edit(self) -> None:
        if self.app.behind() == "editor":
            self.pause()
        else:
            edit = partial(self.app.replace, ToEditFile(self.loaded.document.source))
            self.before_leaving(partial(guarded, self.app, "That will not open", edit))

    def before_leaving(self, then: Action) -> None:
        if self.session.changes in ([], self._kept):
            then()
            return
        buttons: list[tuple[str, Action]] = [
            ("Stay in the lab", lambda: None),
            ("Leave without them", then),
        ]
        self.app.open(Message(self.app, "Leave the lab?", "Your changes have not been applied.", buttons))

    def leave(self) -> str:
        self._stop_waiting()
        self.session.close()
        with suppress(BadInput):
            list(self._saving or ())  # A report that was asked for is not lost.
        return ""

    # Input.

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.heat.update(seconds)
        if self._saving:
            self._go_on_saving(self._saving)
            return
        try:
            self.session.pump(PUMPING)
        except BadInput as error:
            self.app.open(Message(self.app, "The games have stopped", str(error), icon="circle-x"))
        if self._viewing and not self.app.dialog:
            self._open_replay(*self._viewing)

    def cancel(self) -> bool:
        busy = bool(self._held or self.sliders.held or self._viewing)
        self._stop_waiting()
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
            words = f"{self._tuned} {parameter.label} {parameter.span.reading(value)}".lstrip()
            self.change(words, [f"{parameter.key}={value:g}"])
        elif token and dist(token.at, to) > 0.6 and self.camera.board_rect.clip(self.camera.viewport).collidepoint(at):
            changes = self.stage.scenario.tuning.moved(token.id, to)
            self.change(f"{token.name} moved", [in_stage(self._number, change) for change in changes])
        elif token and dist(token.at, to) <= 0.6:
            self.click(to)
        self._held = self.sliders.held = None

    @property
    def _movable(self) -> Token | None:
        token = self.pointed_token
        return token if token and token.id in self.stage.scenario.tuning.movable() else None

    def click(self, p: Point) -> None:
        if spot := self.heat.spot_at(p):
            self.watch(self.session.study.base, spot.game, spot)

    # Drawing.

    def draw(self, ui: Ui) -> None:
        regions = regions_of(ui)
        self.camera.resize(ui.px(regions.board), 14 * ui.scale)
        pen = Pen(ui.surface, self.camera, ui.scale)
        self.heat.draw(pen, self.session.study, self.stage)
        ui.surface.set_clip(self.camera.viewport)
        self._ways(pen)
        self._pieces(pen)
        ui.surface.set_clip(None)
        self._header(ui, regions.top)
        ui.panel("lab controls", regions.left, PANEL, None, partial(self._controls, ui, regions.left))
        ui.panel("lab results", regions.right, PANEL, None, partial(self._results, ui, regions.right))
        ui.fill(regions.tools, INK)
        tools = [
            Button(f"Back to the {self.app.behind()} (Esc)", "arrow-left", self.pause),
            Button("Fit the board (0)", "maximize", self.camera.fit),
            Button("Open it in the editor", "pencil", self._edit),
        ]
        draw_tools(ui, self, tools, padded(regions.tools, x=12, bottom=2))
        hint, colour = ("Playing that game again… Esc gives up", GOLD) if self._viewing else (self.hint, DIM)
        ui.label(padded(regions.tools, bottom=2), hint, 13, colour, anchor="centre")

    def _ways(self, pen: Pen) -> None:
        found, pointed = self.found, self._pointed_way
        shown = [
            (number, way)
            for number, way in enumerate(found.ways)
            if (way.batch is pointed.batch if pointed else self._ways_shown) and not self.stage.chart
        ]
        heat.paint_ways(pen, {number: way.routes(self._number) for number, way in shown})
        for feature in found.unused if self._rings_shown else ():
            if feature.stage == self._number:
                pen.ring(feature.at, 1.1, GOLD, 2, (5, 4))

    def _pieces(self, pen: Pen) -> None:
        for mark in self.scene.marks:
            if isinstance(mark, Line):
                pen.line(mark.points, DIM, 1, (4, 5))
        held, p = self._held, None if self.sliders.held else self.pointer
        heat.paint_pieces(pen, (t._replace(at=p) if t == held and p else t for t in self.scene.tokens), wait=False)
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
            layer = self.session.study.base.layers[spot.layer]
            radius = layer.reach if layer.shape == "points" else layer.reach / 4
            pen.ring(spot.at, radius, GOLD, 1, (5, 4))
            pen.label(f"{spot.caption} · click to watch one", spot.at, GOLD, lift=radius + 0.15)

    def _header(self, ui: Ui, area: FRect) -> None:
        session = self.session
        ui.fill(area, PANEL)
        title, progress, status, button = row(padded(area, right=16), REST, 300, 348, 108, gap=14)
        draw_title(ui, padded(title, right=8), "Balance lab", f"{self.loaded.title} · {session.study.lineup.matchup}")
        words, done = session.status
        bar = padded(progress, y=26)
        ui.plate(bar, CARD, 5)
        if done:
            ui.plate(row(bar, max(10, bar.width * done))[0], TEAL if session.running or session.finished else DIM, 5)
        ui.label(status, words, 13, DIM)
        if not session.finished:
            label, action, icon = (
                ("Cancel", session.cancel, "x") if session.running else ("Go on", session.resume, "play")
            )
            ui.button(padded(button, y=14), label, action, icon=icon, size=14)

    def _controls(self, ui: Ui, panel: FRect) -> None:
        with ui.scrolling("lab controls", padded(panel, x=16), margin=16, gutter=16) as stack:
            ui.section(stack, "Show on the board", 18, 14)
            if self.stages[1:]:
                self._stage_picker(ui, stack)
            self._layers(ui, stack)
            ui.section(stack, "Try a change", 22, 14)
            if self._own_sliders:
                self._figure_picker(ui, stack)
            self.sliders.draw(ui, stack)
            stack.skip(6)
            if history := self.session.history:
                heading, undo = row(padded(stack.take(32), top=2, bottom=4), REST, 76)
                ui.label(heading, "Your changes", 12, DIM, "caps")
                ui.button(undo, "Undo", self.undo, icon="undo-2", size=13)
                ui.write(stack, "\n".join(words for words, _ in reversed(history)), 13)
            stack.skip(10)

    def _stage_picker(self, ui: Ui, stack: Stack) -> None:
        """In one row if the names fit, and otherwise one under another."""
        names = [(stage.number, stage.name) for stage in self.stages]
        fits = all((ui.measure(name, 13, "bold") + 6) * len(names) <= stack.width for _, name in names)
        stack.skip(2)
        for line in [names] if fits else [[name] for name in names]:
            ui.choice(stack.take(30, gap=3), "Stage", line, self._number, self.show_stage)
        stack.skip(3)

    def _figure_picker(self, ui: Ui, stack: Stack) -> None:
        names = [("", "Scenario"), *((name, name) for name in self._own_sliders)]
        across = 2 if all(2 * ui.measure(label, 13, "bold") + 18 <= stack.width for _, label in names) else 1
        for cell, name in zip(stack.grid(len(names), across, 26, gap=4), names, strict=True):
            ui.choice(cell, "Sliders", [name], self._tuned, self._show_sliders_of)
        stack.skip(6)

    def _layers(self, ui: Ui, stack: Stack) -> None:
        base = self.session.study.base
        if base.varies(self.stage):
            ui.write(stack, _VARIES, 13, DIM)
        if self.session.study.at_least and not self.stage.chart:
            ui.tick(stack.take(27), "Each way in", self._ways_shown, self._toggle_ways)
        for layer in base.layers_of(self.stage):
            on = layer.key in self.heat.shown
            ui.tick(stack.take(27), layer.label, on, partial(self.heat.toggle, layer.key))
            if on:
                low, ramp, high = row(padded(stack.take(10, gap=5), left=27), 31, REST, 38, gap=6)
                strip = ui.px(padded(ramp, top=2, bottom=1))
                ui.surface.blit(heat.legend(layer.ramp, strip.size), strip)
                least, most = ("Never", "Always") if layer.shape == "area" else ("Rare", "Most")
                ui.text(least, low.x, low.centery, 11, DIM)
                ui.text(most, high.x, high.centery, 11, DIM)

    def _results(self, ui: Ui, panel: FRect) -> None:
        session = self.session
        body, foot = column(padded(panel, x=16, top=8, bottom=14), REST, 42, gap=8)
        with ui.scrolling("lab results", body, margin=16, gutter=14) as stack:
            results.result(ui, session, self.watch, stack)
            ways.notices(ui, "Warning", self.found.cautions, self.watch, stack)
            pages = (_WAYS, _GAMES, _CHANGES) if session.study.at_least else (_GAMES, _CHANGES)
            ui.choice(stack.take(30, gap=8), "Page", [(page, page) for page in pages], self._page, self._turn_to)
            self._draw_page(ui, stack)
        report, apply = row(foot, REST, REST, gap=8)
        if self._saving:
            ui.button(report, "Saving…", self.save_report, barred="Its pictures are being drawn")
        else:
            empty = "" if session.study.base.played else "No game is in yet"
            ui.button(report, "Save report", self.save_report, barred=empty)
        unchanged = "" if self.loaded.sets else "Make a change first"
        tip = "Save a copy of the scenario with your changes"
        gold(ui, apply, Button("Apply", "check", self.apply, tip, unchanged))

    def _draw_page(self, ui: Ui, stack: Stack) -> None:
        study, watch, stealthy = self.session.study, self.watch, self.scenario.stealthy
        self._pointed_way, self._rings_shown = None, False
        if self._page == _WAYS:
            self._pointed_way = ways.ways(ui, self.found, watch, stack, stealthy=stealthy)
            ways.tricks(ui, self.found, watch, stack)
            ways.ladder(ui, self.found, watch, stack)
            self._rings_shown = ways.unused(ui, self.scenario, self.found, stack)
        elif self._page == _GAMES:
            results.stages(ui, study.base, watch, stack)
            if stealthy:
                results.alarm(ui, study.base, watch, stack)
            results.styles(ui, study, watch, stack)
        else:
            results.ranking(ui, study, self.change, watch, stack)
            results.advice(ui, self.session, self.change, stack)
            results.worth(ui, study, watch, stack)


def _breakable(path: Path, room: int = 56) -> str:
    """A path has no spaces to wrap at, and must not be cut short."""
    text = str(path)
    return "\n".join(text[start : start + room] for start in range(0, len(text), room))
