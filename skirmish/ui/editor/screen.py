"""The editor: tools on the left, the board, and the form of what is selected on the right."""

from functools import partial
from math import dist
from pathlib import Path

import pygame
from pygame import FRect

from skirmish.draw.ground import Ground
from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, PANEL, RAISED, TEAL, VERMILION
from skirmish.draw.pen import Pen
from skirmish.draw.tabletop import paint
from skirmish.editing import recovery
from skirmish.editing.draft import Draft
from skirmish.editing.review import Fault, entry_of
from skirmish.editing.saving import trial_copy
from skirmish.editing.tree import MAP, get
from skirmish.engine.values import Point, counted
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.match import Match, fresh_seed
from skirmish.play.seats import HUMAN, seating
from skirmish.rules.schema import Place
from skirmish.ui import panels
from skirmish.ui.app import App, Screen
from skirmish.ui.briefing import open_lab
from skirmish.ui.dialogs import Message, to_menu
from skirmish.ui.editor import toolbox
from skirmish.ui.editor.bench import Workbench
from skirmish.ui.editor.commands import commands
from skirmish.ui.editor.filing import Filing, guarded
from skirmish.ui.editor.inspector import Inspector
from skirmish.ui.editor.overlay import draw_overlay, traced
from skirmish.ui.editor.tools import Points, Select, Tool
from skirmish.ui.editor.wording import printable, title_at
from skirmish.ui.keys import COMMAND
from skirmish.ui.kit import Action, Ui
from skirmish.ui.table import TableScreen

TOP, LEFT, RIGHT, BOTTOM = 62, toolbox.WIDTH, 340, 40
SHELTERING = 0.5
"""Seconds after a change that unsaved work is put on disk."""


class Editor(Screen):
    def __init__(self, app: App, draft: Draft, claim: recovery.Claim | None = None) -> None:
        super().__init__(app)
        self.bench = bench = Workbench(app, draft)
        self.filing, self.inspector = Filing(bench, self._begin), Inspector(bench, self._draw_points)
        self._select = Select(bench)
        self.tool: Tool = self._select
        self._toolbox = toolbox.Toolbox(bench, self.filing, self._select, self._use)
        self._ground, self._shown = Ground(), bench.selected
        self._panning: tuple[Point, float] | None = None
        self.claim = claim or recovery.Claim(recovery.new_path())
        self._sheltered, self._since = draft.tree, 0.0

    def _begin(self, draft: Draft) -> None:
        self.app.show(Editor(self.app, draft))

    def _use(self, tool: Tool) -> None:
        self.tool.finish()
        self.tool = tool.then = tool

    def _draw_points(self, place: Place) -> None:
        self._use(Points(self.bench, place, self._select))

    # Keeping and leaving.

    def update(self, seconds: float) -> None:
        bench = self.bench
        self.tool = self.tool.then
        bench.forget_what_has_gone()
        bench.watch.update(bench.tree, seconds, held=self.tool.held)
        self._since = self._since + seconds if bench.tree is not self._sheltered and not self.tool.held else 0
        if self._since >= SHELTERING:
            self.leave()

    def leave(self) -> str:
        """The menu offers what is kept here, so there is no place to name."""
        draft, self._sheltered = self.bench.draft, self.bench.tree
        try:
            if draft.dirty:
                self.claim.take()
                recovery.keep_unsaved(draft, self.claim.path)
            else:
                self.claim.discard()
        except BadInput as error:
            self.app.toast(f"Unsaved work cannot be kept against a crash. {error}")
        return ""

    def before_closing(self, then: Action) -> None:
        self.filing.asking(then)

    def dropped(self, path: Path) -> None:
        self.filing.take(path)

    def _save(self) -> None:
        self.filing.save(self.leave)

    def _try(self, *, lab: bool) -> None:
        """On a copy, so that nothing is saved unasked. Leaving the game or the lab comes back here."""
        loaded = load_scenario(str(trial_copy(self.bench.draft)))
        if lab:
            open_lab(self.app, loaded)
        else:
            seats = seating(loaded.scenario) | {next(iter(loaded.scenario.sides)): HUMAN}
            match = Match(loaded, seats, fresh_seed())
            match.trial = True
            self.app.show(TableScreen(self.app, match))
        self.app.workshop = self

    def _file_menu(self) -> None:
        filing = self.filing
        buttons: list[tuple[str, Action]] = [
            ("Back to the editor", lambda: None),
            ("New", filing.new),
            ("Open", filing.open),
            ("Import a Universal VTT map", filing.browse_maps),
            ("Save as", partial(filing.save_as, self.leave)),
            ("Leave for the menu", partial(filing.asking, partial(to_menu, self.app))),
            ("Quit", self.app.quit),
        ]
        self.app.open(Message(self.app, "Editor", "", buttons))

    # Input.

    def _cancel(self) -> bool:
        if self.tool.finish():
            return True
        busy = self.tool is not self._select or bool(self.bench.selected)
        self.bench.select(() if self.tool is self._select else self.bench.selected)
        self.tool = self._select
        return busy

    def key(self, key: int, mods: int) -> None:
        draft, camera = self.bench.draft, self.bench.camera
        if mods & COMMAND:
            redo = key == pygame.K_y or (key == pygame.K_z and mods & pygame.KMOD_SHIFT)
            keys = {
                pygame.K_z: draft.undo,
                pygame.K_s: self._save,
                pygame.K_o: self.filing.open,
                pygame.K_d: self.bench.duplicate,
            }
            (draft.redo if redo else keys.get(key, lambda: None))()
        elif key == pygame.K_ESCAPE and not self._cancel():
            self._file_menu()
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.tool.finish()
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            self.bench.delete()
        elif key in (pygame.K_0, pygame.K_KP0):
            camera.fit()
        elif key in (pygame.K_EQUALS, pygame.K_PLUS, pygame.K_MINUS):
            camera.zoom_by(0.8 if key == pygame.K_MINUS else 1.25, camera.viewport.center)

    def mouse(self, event: pygame.Event) -> None:
        camera, at, self.tool = self.bench.camera, self.app.ui.mouse, self.tool.then
        inside, p, left = (
            camera.viewport.collidepoint(at),
            camera.inches(at),
            getattr(event, "button", 0) == pygame.BUTTON_LEFT,
        )
        if event.type == pygame.MOUSEWHEEL and inside:
            camera.zoom_by(1.2**event.y, at)
        elif event.type == pygame.MOUSEBUTTONDOWN and inside and left:
            self.tool.press(p)
        elif (
            event.type == pygame.MOUSEBUTTONDOWN
            and inside
            and event.button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
        ):
            self._panning = (at, 0.0)
        elif event.type == pygame.MOUSEMOTION and self._panning:
            last, travelled = self._panning
            camera.pan(at[0] - last[0], at[1] - last[1])
            self._panning = (at, travelled + dist(at, last))
        elif event.type == pygame.MOUSEMOTION:
            self.tool.move(p)
        elif event.type == pygame.MOUSEBUTTONUP and left:
            self.tool.release(p)
        elif event.type == pygame.MOUSEBUTTONUP and self._panning:
            if event.button == pygame.BUTTON_RIGHT and self._panning[1] < 5:
                self._cancel()
            self._panning = None

    def _go_to(self, fault: Fault) -> None:
        self.bench.select(entry_of(fault.place) or fault.place[:-1])
        if fault.at:
            self.bench.camera.keep_in_view(fault.at)

    # Drawing.

    def draw(self, ui: Ui) -> None:
        bench, camera, built = self.bench, self.bench.camera, self.bench.watch.built
        if not self.tool.held:
            camera.size = bench.size
        camera.resize(ui.px(FRect(LEFT, TOP, ui.width - LEFT - RIGHT, ui.height - TOP - BOTTOM)), 22 * ui.scale)
        ui.fill(FRect(LEFT, TOP, ui.width - LEFT - RIGHT, ui.height - TOP), INK)
        pen, chosen = Pen(ui.surface, camera, ui.scale), get(bench.tree, (*entry_of(bench.selected), "id"))
        details = [mark for piece, mark in built.scene.details if piece == chosen]
        paint(pen, built.ground.board, built.scene, details, self._ground, strokes=traced(built.ground.board.plan))
        ui.surface.set_clip(camera.viewport)
        draw_overlay(pen, bench)
        if camera.viewport.collidepoint(ui.mouse) and not self.app.dialog:
            self.tool.draw(pen, camera.inches(ui.mouse))
        ui.surface.set_clip(None)
        middle, room = (LEFT + ui.width - RIGHT) / 2, ui.width - LEFT - RIGHT - 24
        ui.text(f"{self.tool.hint} · Right-drag pans", middle, ui.height - 20, 13, DIM, anchor="centre", room=room)
        draft, state = bench.draft, (self.tool.label, bench.step, id(bench.tree), bench.tree)
        ui.panel(
            "editor top",
            FRect(0, 0, ui.width, TOP),
            PANEL,
            (self, state, draft.dirty, draft.can_redo, built.faults),
            partial(self._top_bar, ui),
        )
        side = FRect(0, TOP, LEFT, ui.height - TOP)
        ui.panel(
            "editor tools", side, PANEL, (self, state, bench.selected), partial(self._toolbox.draw, ui, side, self.tool)
        )
        shows = (self, state, bench.selected, bench.watch.faults, built.tree is bench.tree)
        ui.panel(
            "editor form", FRect(ui.width - RIGHT, TOP, RIGHT, ui.height - TOP), PANEL, shows, partial(self._form, ui)
        )

    def _top_bar(self, ui: Ui) -> None:
        bench, draft = self.bench, self.bench.draft
        panels.logo(ui, 32, 31, 14)
        name = str(bench.tree.get("name") or get(bench.tree, (MAP, "name")) or "New scenario")
        ui.text(printable(name).upper(), 58, 24, 22, CREAM, "title", room=ui.width - 900)
        ui.text(f"Editor · {bench.system.title}{' · not saved' * draft.dirty}", 58, 46, 12, DIM)
        faulty = f"Mend this first. {bench.watch.built.faults[0].text}" if bench.watch.built.faults else ""
        buttons: tuple[tuple[str, str, Action, str, float], ...] = (
            ("Files", "menu", self._file_menu, "", 104),
            ("Undo (Ctrl+Z)", "undo-2", draft.undo, "Nothing to undo" * (not draft.can_undo), 44),
            ("Redo (Ctrl+Shift+Z)", "redo-2", draft.redo, "Nothing to redo" * (not draft.can_redo), 44),
            ("Fit the board (0)", "maximize", bench.camera.fit, "", 44),
            ("Save", "save", self._save, "", 104),
            (
                "Lab",
                "flask-conical",
                partial(guarded, self.app, "It has faults", partial(self._try, lab=True)),
                faulty,
                104,
            ),
            ("Play", "play", partial(guarded, self.app, "It has faults", partial(self._try, lab=False)), faulty, 120),
        )
        x = ui.width - 8 - sum(width + 8 for *_, width in buttons)
        for label, icon, action, barred, width in buttons:
            ui.button(
                FRect(x, 12, width, 38), label, action, "main" if label == "Play" else "plain", icon, barred, size=14
            )
            x += width + 8

    def _form(self, ui: Ui) -> None:
        bench, x, width, faults = self.bench, ui.width - RIGHT + 16, RIGHT - 32, self.bench.watch.faults
        if bench.selected != self._shown:
            self._shown = bench.selected
            ui.forget_scrolling("editor form")
        if place := bench.selected:
            outer = () if place == entry_of(place) else place[:-1]
            ui.button(FRect(x, TOP + 6, 36, 32), "Back", partial(bench.select, outer), icon="arrow-left")
        ui.text(title_at(bench.tree, place), x + 44 * bool(place), TOP + 22, 17, CREAM, "bold", room=width - 44)
        split = ui.height - 44 - min(250, sum(ui.depth(fault.text, width - 44, 13) + 16 for fault in faults[:8]))
        buttons = list(commands(bench))
        foot = split - 37 * -(-len(buttons) // 2)
        with ui.scrolling("editor form", FRect(x, TOP + 46, width + 12, foot - TOP - 50)) as y:
            y[0] = self.inspector.draw(ui, x, y[0], width)
        for n, (label, icon, action) in enumerate(buttons):
            alone = n % 2 == 0 and n == len(buttons) - 1
            area = FRect(x + n % 2 * (width / 2 + 3), foot + 4 + n // 2 * 37, width if alone else width / 2 - 3, 32)
            ui.button(area, label, action, icon=icon, size=13)
        colour = VERMILION if bench.watch.built.faults else GOLD if faults else TEAL
        ui.text(counted(len(faults), "problem") if faults else "No problems", x, split + 18, 12, colour, "caps")
        with ui.scrolling("editor problems", FRect(x, split + 36, width + 12, ui.height - split - 40)) as y:
            for n, fault in enumerate(faults[:100]):
                row = FRect(x, y[0], width, ui.depth(fault.text, width - 44, 13) + 12)
                ui.plate(row, RAISED if ui.hot(row, f"Problem {n + 1}", partial(self._go_to, fault)) else CARD, 7)
                ui.icon("triangle-alert", x + 17, row.y + 15, 15, VERMILION if fault.fatal else GOLD)
                ui.paragraph(fault.text, x + 34, row.y + 6, width - 44, 13)
                y[0] = row.bottom + 4
