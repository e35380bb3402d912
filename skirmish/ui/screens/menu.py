"""The menu, and the list of saved games."""

from collections.abc import Callable
from functools import partial
from math import ceil
from pathlib import Path

import pygame
from pygame import FRect

from skirmish import __version__
from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, RAISED, TEAL
from skirmish.engine.values import counted
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import Save, read_save
from skirmish.files.scenarios.listings import UNREADABLE, Listing, listings
from skirmish.files.scenarios.loading import Loaded, load_scenario
from skirmish.play.autosaves import Kept, kept_saves, last_good_autosave, resumed, unfinished
from skirmish.rules.schema import title_of
from skirmish.rules.system import System
from skirmish.systems import SYSTEMS, short_title, system_named
from skirmish.ui.app import App, Dialog, Screen
from skirmish.ui.dialogs.help import Help
from skirmish.ui.dialogs.messages import Message, guarded
from skirmish.ui.dialogs.settings import SettingsDialog
from skirmish.ui.routes import Route, ToBriefing, ToEditFile, ToNewLab, ToNewScenario, ToReplay, ToTable
from skirmish.ui.widgets.backdrop import draw_backdrop
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, Stretch, column, padded, row

COLUMN = 600


class Menu(Screen):
    def __init__(self, app: App, watch: Save | None = None) -> None:
        super().__init__(app)
        self._to_watch = watch
        self.listings, self.saves = sorted(listings(), key=lambda listing: (listing.order, listing.title)), kept_saves()
        self.titles = {listing.name: listing.title for listing in self.listings}
        groups = {
            system: [each for each in self.listings if each.system == system] for system in (*SYSTEMS, UNREADABLE)
        }
        self.groups = {system: group for system, group in groups.items() if group or system in SYSTEMS}
        self.system = next(iter(self.groups))

    def opened(self) -> None:
        if self._to_watch:
            self._watch(self._to_watch)

    @property
    def _system_id(self) -> str:
        return self.system if self.system in SYSTEMS else next(iter(SYSTEMS))

    @property
    def _rules(self) -> System:
        """A system is imported only when its tab is chosen."""
        return system_named(self._system_id)

    def title_of(self, kept: Kept) -> str:
        return self.titles.get(kept.scenario, title_of(kept.scenario))

    def reached(self, kept: Kept) -> str:
        """How far a save got, in its book's word, which is known here without opening it."""
        system = next((listing.system for listing in self.listings if listing.name == kept.scenario), "")
        return f"{system_named(system).words.turn if system in SYSTEMS else 'turn'} {max(1, kept.turn)}"

    def _help(self) -> None:
        self.app.open(Help(self.app, self._rules))

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_F1:
            self._help()

    def dropped(self, path: Path) -> None:
        self._make()
        self.app.screen.dropped(path)

    def _open(self, route: Callable[[Loaded], Route], path: str) -> None:
        guarded(self.app, "That scenario has faults", lambda: self.app.replace(route(load_scenario(path))))

    def _edit(self, path: str) -> None:
        guarded(self.app, "That will not open", partial(self.app.replace, ToEditFile(path)))

    def _make(self) -> None:
        self.app.replace(ToNewScenario(self._system_id))

    def open_save(self, path: Path, *, watch: bool = False) -> None:
        try:
            save = read_save(path)
            if watch:
                self._watch(save)
            else:
                self.app.replace(ToTable(resumed(save), save.notice))
        except BadInput as error:
            buttons: list[tuple[str, Action]] = [("Back", lambda: None)]
            if (good := last_good_autosave()) and good != path:
                buttons.insert(0, ("Open the last good autosave", partial(self.open_save, good, watch=watch)))
            text = str(error).replace(str(path), "The file")
            self.app.open(Message(self.app, "That save will not open", text, buttons, "circle-x"))

    def _watch(self, save: Save) -> None:
        """Show a replay, asking first if that would spoil the game."""
        show = partial(self.app.replace, ToReplay(save))
        if save.keeps_secrets:
            warning = "This game has secrets and is not over. A replay shows everything."
            buttons: list[tuple[str, Action]] = [("Back", lambda: None), ("Show everything", show)]
            self.app.open(Message(self.app, "It will spoil the game", warning, buttons, "eye"))
        else:
            show()

    def draw(self, ui: Ui) -> None:
        draw_backdrop(ui)
        stack = Stack(row(padded(ui.area, left=84, top=max(0.0, (ui.height - 840) / 2) + 40), COLUMN)[0])
        ui.label(stack.take(92), "SKIRMISH", 92, CREAM, "title")
        ui.label(padded(stack.take(32, gap=22), left=4), "A tabletop that knows its odds", 15, GOLD, "caps")
        if last := next(iter(unfinished(self.saves)), None):
            label = f"Continue {self.title_of(last)}, {self.reached(last)}"
            ui.button(stack.take(48, gap=12), label, partial(self.open_save, last.path), "main", "play", size=16)
        self._tabs(ui, stack)
        # Room for the longest list, so that the buttons stay put from tab to tab.
        height = min(ui.height - 76 - stack.y, 74 * max(map(len, self.groups.values())))
        with ui.scrolling(f"scenarios {self.system}", stack.take(height, gap=6), gutter=12) as scenarios:
            for listing in self.groups[self.system]:
                self._scenario(ui, scenarios.take(66, gap=8), listing)
        self._buttons(ui, stack.take(44))
        ui.text(f"Version {__version__} · Unofficial and free", ui.width - 24, ui.height - 22, 12, DIM, anchor="right")

    def _tabs(self, ui: Ui, stack: Stack) -> None:
        systems = list(self.groups)
        across = ceil(len(systems) / ceil(len(systems) / 4))
        for first in range(0, len(systems), across):
            line = systems[first : first + across]
            needs = [Stretch(ui.measure(short_title(system), 14, "bold") + 60) for system in line]
            for tab, system in zip(row(stack.take(38, gap=6), *needs, gap=6), line, strict=True):
                kind = "on" if system == self.system else "plain"
                ui.button(tab, short_title(system), partial(setattr, self, "system", system), kind, size=14)
        title, count = row(padded(stack.take(32, gap=2), x=4), REST, 122)
        ui.label(title, self._rules.title if self.system in SYSTEMS else "Files that cannot be read", 12, DIM, "caps")
        ui.label(count, counted(len(self.groups[self.system]), "scenario"), 13, DIM, anchor="right")

    def _scenario(self, ui: Ui, area: FRect, listing: Listing) -> None:
        main, lab, edit = row(area, REST, 58, 58, gap=8)
        over = ui.hot(main, listing.title, partial(self._open, ToBriefing, listing.path))
        ui.plate(main, RAISED if over else CARD, 10, TEAL if over else None)
        title, blurb = column(padded(main, left=20, top=11, right=10), 24, 24)
        ui.label(padded(title, right=50), listing.title, 22, CREAM, "title")
        ui.label(blurb, listing.blurb, 13, DIM)
        ui.icon("arrow-right", title.right - 16, title.centery, 20, TEAL if over else DIM)
        over = ui.hot(
            lab, f"Balance lab: {listing.title}", partial(self._open, ToNewLab, listing.path), "See who wins, and why"
        )
        _draw_tile(ui, lab, "Lab", "flask-conical", over=over)
        over = ui.hot(edit, f"Edit: {listing.title}", partial(self._edit, listing.path), "Open it in the editor")
        _draw_tile(ui, edit, "Edit", "pencil", over=over)

    def _buttons(self, ui: Ui, area: FRect) -> None:
        saves, make, rules, settings, leave = row(area, 174, 158, 134, 44, REST, gap=8)
        barred = "" if self.saves else "No game is saved yet"
        ui.button(saves, "Saves and replays", partial(self.app.open, SavedGames(self)), icon="save", barred=barred)
        ui.button(make, "Make your own", self._make, icon="pencil")
        ui.button(rules, "How to play", self._help, icon="circle-help")
        ui.button(settings, "Settings", partial(self.app.open, SettingsDialog(self.app)), icon="settings")
        ui.button(leave, "Quit", self.app.quit)


def _draw_tile(ui: Ui, area: FRect, label: str, icon: str, *, over: bool) -> None:
    ui.plate(area, RAISED if over else CARD, 10, GOLD if over else None)
    ui.icon(icon, area.centerx, area.y + 25, 22, GOLD)
    ui.label(padded(area, top=32), label, 12, CREAM if over else DIM, "bold", anchor="centre")


class SavedGames(Dialog):
    def __init__(self, menu: Menu) -> None:
        super().__init__(menu.app)
        self.menu = menu

    def draw(self, ui: Ui) -> None:
        room = ui.frame("Saves and replays", 780, 64 * min(8, len(self.menu.saves)) + 56, "save")
        saves, foot = column(room, REST, 44, gap=12)
        with ui.scrolling("saves", saves, gutter=12) as stack:
            for kept in self.menu.saves:
                self._save(ui, stack.take(58, gap=6), kept)
        ui.button(row(foot, 140)[0], "Back", self.close)

    def _save(self, ui: Ui, area: FRect, kept: Kept) -> None:
        ui.plate(area, CARD)
        words, watch, go_on = row(padded(area, left=16, right=10, y=11), REST, 116, 116, gap=8)
        title, detail = column(words, 16, 16, gap=6)
        state = "Finished" if kept.over else self.menu.reached(kept).capitalize()
        kind = "autosave" if kept.automatic else "saved by you"
        ui.label(padded(title, right=30), self.menu.title_of(kept), 16, CREAM, "bold")
        ui.label(detail, f"{state} · {kept.when} · {'trial in the editor' if kept.trial else kind}", 13, DIM)
        ui.button(watch, "Watch", partial(self.menu.open_save, kept.path, watch=True), "on")
        ui.button(go_on, "Continue", partial(self.menu.open_save, kept.path), "main")
