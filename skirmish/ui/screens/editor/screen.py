"""The editor: tools on the left, the board, and the form of what is selected on the right."""

from contextlib import suppress
from functools import lru_cache, partial
from math import ceil, dist
from pathlib import Path

import pygame
from pygame import FRect

from skirmish.draw.ground import Ground
from skirmish.draw.items import Item
from skirmish.draw.palette import CREAM, DIM, INK, PANEL
from skirmish.draw.pen import Pen
from skirmish.draw.tabletop import paint, patrols_of
from skirmish.editing import recovery
from skirmish.editing.draft import Draft
from skirmish.editing.groups import everything
from skirmish.editing.review import entry_of
from skirmish.editing.saving import trial_copy
from skirmish.editing.tree import MAP, get
from skirmish.engine.values import Point
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.match import Match, fresh_seed
from skirmish.play.seats import HUMAN, seating
from skirmish.rules.schema import Place
from skirmish.ui.app import App, Screen
from skirmish.ui.board.panels import draw_title, regions_of
from skirmish.ui.dialogs.messages import Message, guarded
from skirmish.ui.dialogs.sharing import offer_to_share
from skirmish.ui.hud.buttons import Button, gold
from skirmish.ui.routes import ToDraft, ToNewLab, ToTable
from skirmish.ui.screens.editor.files import FileCommands
from skirmish.ui.screens.editor.inspector import Inspector, commands
from skirmish.ui.screens.editor.overlay import draw_overlay, traced
from skirmish.ui.screens.editor.problems import draw_problems, height_of_problems
from skirmish.ui.screens.editor.toolbox import TOOLBOX, Toolbox
from skirmish.ui.screens.editor.tools import Points, Select, Tool
from skirmish.ui.screens.editor.wording import printable, title_at
from skirmish.ui.screens.editor.workspace import Workspace
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.keys import COMMAND
from skirmish.ui.widgets.layout import REST, Stack, column, equal, padded, row

FORM = 340
"""The width of the right-hand panel."""
KEEPING_DELAY = 0.5
"""Seconds after a change that unsaved work is put on disk."""


class Editor(Screen):
    name = "editor"

    def __init__(
        self, app: App, draft: Draft, claim: recovery.Claim | None = None, *, offers_unsaved: bool = False
    ) -> None:
        super().__init__(app)
        self._offers_unsaved = offers_unsaved
        self._traced = lru_cache(1)(traced)
        self.work = work = Workspace(app, draft)
        self.files, self.inspector = FileCommands(work, self._begin), Inspector(work, self._draw_points)
        self._select = Select(work)
        self.tool: Tool = self._select
        self._toolbox = Toolbox(work, self.files, self._select, self._use)
        self._ground, self._shown = Ground(), work.selected
        self._panning: tuple[Point, float] | None = None
        self.claim = claim or recovery.Claim(recovery.new_path())
        self._kept, self._since = draft.tree, 0.0

    def _begin(self, draft: Draft) -> None:
        self.app.replace(ToDraft(draft))

    def _use(self, tool: Tool) -> None:
        self.tool.finish()
        self.tool = tool.then = tool

    def _draw_points(self, place: Place) -> None:
        self._use(Points(self.work, place, self._select))

    # Keeping and leaving.

    def opened(self) -> None:
        if self.work.draft.game_assumed:
            self.files.choose_game()
        for path in recovery.unsaved_drafts() if self._offers_unsaved else ():
            with suppress(BadInput):
                self._offer(recovery.recovered(path), recovery.Claim(path))
                break

    def _offer(self, draft: Draft, claim: recovery.Claim) -> None:
        name = printable(draft.tree.get("name") or "a new scenario")
        buttons: list[tuple[str, Action]] = [
            ("Carry on with it", partial(guarded, self.app, "It will not open", partial(self._carry_on, claim))),
            ("Throw it away", claim.discard),
            ("Not now", lambda: None),
        ]
        text = f"The editor closed while {name} had changes."
        self.app.open(Message(self.app, "There is unsaved work", text, buttons, "save"))

    def _carry_on(self, claim: recovery.Claim) -> None:
        """Another editor may have taken it, or added to it, since it was offered."""
        if not claim.take():
            raise BadInput("It is now open in another editor.")
        try:
            self.app.replace(ToDraft(recovery.recovered(claim.path), claim))
        except BadInput:
            claim.release()
            raise

    def update(self, seconds: float) -> None:
        work = self.work
        self.tool = self.tool.then
        work.forget_what_has_gone()
        work.build.update(work.tree, seconds, held=self.tool.held)
        self._since = self._since + seconds if work.tree is not self._kept and not self.tool.held else 0
        if self._since >= KEEPING_DELAY:
            self._keep_unsaved()

    def _keep_unsaved(self) -> None:
        draft, self._kept = self.work.draft, self.work.tree
        try:
            if draft.dirty:
                self.claim.take()
                recovery.keep_unsaved(draft, self.claim.path)
            else:
                self.claim.discard()
        except BadInput as error:
            self.app.toast(f"Unsaved work cannot be kept against a crash. {error}")

    def leave(self) -> str:
        """The next editor offers what is kept, so there is no place to name."""
        self._keep_unsaved()
        return ""

    def before_leaving(self, then: Action) -> None:
        self.app.pop_to(self)
        self.files.asking(then)

    def dropped(self, path: Path) -> None:
        self.files.take(path)

    def _save(self) -> None:
        self.files.save(self._keep_unsaved)

    def _try(self, *, lab: bool) -> None:
        """On a copy, so that nothing is saved unasked. Leaving the game or the lab comes back here."""
        loaded = load_scenario(str(trial_copy(self.work.draft)))
        self._keep_unsaved()
        if lab:
            self.app.push(ToNewLab(loaded))
        else:
            seats = seating(loaded.scenario) | {next(iter(loaded.scenario.sides)): HUMAN}
            match = Match(loaded, seats, fresh_seed())
            match.trial = True
            self.app.push(ToTable(match))

    def _share(self) -> None:
        """As it stands, whether or not it is saved."""
        copy = trial_copy(self.work.draft)
        offer_to_share(self.app, load_scenario(str(copy)).title, copy)

    def _file_menu(self) -> None:
        files = self.files
        buttons: list[tuple[str, Action]] = [
            ("Back to the editor", lambda: None),
            ("New", files.new),
            ("New, on a map", files.new_on_a_map),
            *([("Use this map in another game", files.choose_game)] if self.work.draft.bare else []),
            ("Open", files.open),
            ("Import a Universal VTT map", files.browse_maps),
            ("Save as", partial(files.save_as, self._keep_unsaved)),
            ("Share or print", partial(guarded, self.app, "It has faults", self._share)),
            ("Leave for the menu", partial(files.asking, self.app.pop)),
            ("Quit", self.app.quit),
        ]
        self.app.open(Message(self.app, "Editor", "", buttons))

    # Input.

    def _cancel(self) -> bool:
        if self.tool.finish():
            return True
        busy = self.tool is not self._select or bool(self.work.selected or self.work.group)
        self.work.select(() if self.tool is self._select else self.work.selected)
        self.tool = self._select
        return busy

    def key(self, key: int, mods: int) -> None:
        camera = self.work.camera
        if mods & COMMAND:
            self._shortcut(key, mods)
        elif key == pygame.K_ESCAPE and not self._cancel():
            self._file_menu()
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.tool.finish()
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            self.work.delete()
        elif key in (pygame.K_0, pygame.K_KP0):
            camera.fit()
        elif key in (pygame.K_EQUALS, pygame.K_PLUS, pygame.K_MINUS):
            camera.zoom_by(0.8 if key == pygame.K_MINUS else 1.25, camera.viewport.center)

    def _shortcut(self, key: int, mods: int) -> None:
        if key == pygame.K_y or (key == pygame.K_z and mods & pygame.KMOD_SHIFT):
            self.work.draft.redo()
        elif key == pygame.K_z:
            self.work.draft.undo()
        elif key == pygame.K_s:
            self._save()
        elif key == pygame.K_o:
            self.files.open()
        elif key == pygame.K_d:
            self.work.duplicate()
        elif key == pygame.K_a:
            self._use(self._select)
            self.work.select_all(everything(self.work.system, self.work.tree, self.work.finder))

    def mouse(self, event: pygame.Event) -> None:
        camera, at, self.tool = self.work.camera, self.app.ui.mouse, self.tool.then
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

    # Drawing.

    def draw(self, ui: Ui) -> None:
        work, camera, built = self.work, self.work.camera, self.work.build.built
        if not self.tool.held:
            camera.size = work.size
        regions = regions_of(ui, left=TOOLBOX, right=FORM, tools=40)
        camera.resize(ui.px(regions.board), 22 * ui.scale)
        ui.fill(regions.board.union(regions.tools), INK)
        pen, chosen = Pen(ui.surface, camera, ui.scale), get(work.tree, (*entry_of(work.selected), "id"))
        details = [mark for piece, mark in built.scene.details if piece == chosen]
        kept: tuple[Item, ...] = (*self._traced(built.ground.board.plan), *patrols_of(built.scene))
        paint(pen, built.ground.board, built.scene, details, self._ground, kept)
        ui.surface.set_clip(camera.viewport)
        draw_overlay(pen, work)
        if camera.viewport.collidepoint(ui.mouse) and not self.app.dialog:
            self.tool.draw(pen, camera.inches(ui.mouse))
        ui.surface.set_clip(None)
        ui.label(padded(regions.tools, x=12), f"{self.tool.hint} · Right-drag pans", 13, DIM, anchor="centre")
        draft, state = work.draft, (self.tool.label, work.step, id(work.tree), work.tree)
        shows: tuple[object, ...] = (self, state, draft.dirty, draft.can_redo, built.faults)
        ui.panel("editor top", regions.top, PANEL, shows, partial(self._top_bar, ui, regions.top))
        shows = (self, state, work.selected)
        ui.panel("editor tools", regions.left, PANEL, shows, partial(self._toolbox.draw, ui, regions.left, self.tool))
        shows = (self, state, work.selected, work.group, work.build.faults, built.tree is work.tree)
        ui.panel("editor form", regions.right, PANEL, shows, partial(self._form, ui, regions.right))

    def _top_bar(self, ui: Ui, area: FRect) -> None:
        work, draft = self.work, self.work.draft
        name = printable(work.tree.get("name") or get(work.tree, (MAP, "name")) or "New scenario")
        unsaved = " · not saved" if draft.dirty else ""
        draw_title(ui, padded(area, right=894), name, f"Editor · {work.system.title}{unsaved}")
        fill, files, undo, redo, fit, save, share, lab, play = row(
            padded(area, y=12, right=16), 156, 104, 44, 44, 44, 104, 44, 104, 120, gap=8, align="end"
        )
        button = partial(ui.button, size=14)
        if work.system.mapped:
            tip = "Stock it with a whole mission, as hard as you ask"
            button(fill, "Fill this map", self.files.fill, icon="dices", tip=tip)
        button(files, "Files", self._file_menu, icon="menu")
        button(undo, "Undo (Ctrl+Z)", draft.undo, icon="undo-2", barred="" if draft.can_undo else "Nothing to undo")
        button(
            redo, "Redo (Ctrl+Shift+Z)", draft.redo, icon="redo-2", barred="" if draft.can_redo else "Nothing to redo"
        )
        button(fit, "Fit the board (0)", work.camera.fit, icon="maximize")
        button(save, "Save", self._save, icon="save")
        faulty = f"Mend this first. {work.build.built.faults[0].text}" if work.build.built.faults else ""
        attempt = partial(guarded, self.app, "It has faults")
        button(share, "Share", partial(attempt, self._share), icon="share-2", barred=faulty, tip="Share or print")
        button(lab, "Lab", partial(attempt, partial(self._try, lab=True)), icon="flask-conical", barred=faulty)
        gold(ui, play, Button("Play", "play", partial(attempt, partial(self._try, lab=False)), barred=faulty))

    def _form(self, ui: Ui, panel: FRect) -> None:
        work, area = self.work, padded(panel, x=16, top=6, bottom=4)
        if work.selected != self._shown:
            self._shown = work.selected
            ui.forget_scrolling("editor form")
        buttons = list(commands(work))
        listed = height_of_problems(ui, work, area.width)
        head, fields, foot, problems = column(area, 40, REST, 4 + 37 * ceil(len(buttons) / 2), listed)
        title = head = padded(head, bottom=8)
        if (place := work.selected) or work.group:
            back, title = row(head, 36, REST, gap=8)
            ui.button(
                back, "Back", partial(work.select, () if place == entry_of(place) else place[:-1]), icon="arrow-left"
            )
        name = f"{len(work.group)} selected" if work.group else title_at(work.tree, place)
        ui.text(name, title.x, title.centery, 17, CREAM, face="bold", room=head.width - 44)
        with ui.scrolling("editor form", fields, gutter=12) as stack:
            self.inspector.draw(ui, stack)
        stack = Stack(padded(foot, top=8))
        for first in range(0, len(buttons), 2):
            pair = buttons[first : first + 2]
            for cell, (label, icon, action) in zip(
                row(stack.take(32, gap=5), *equal(len(pair)), gap=6), pair, strict=True
            ):
                ui.button(cell, label, action, icon=icon, size=13)
        draw_problems(ui, work, problems)
