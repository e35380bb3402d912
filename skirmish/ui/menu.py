"""The menu, and the list of saved games."""

from functools import partial
from math import ceil
from pathlib import Path

import pygame
from pygame import FRect

from skirmish import __version__
from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, RAISED, TEAL
from skirmish.engine.values import counted
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import read_save
from skirmish.files.scenarios.listings import UNREADABLE, Listing, listings
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.autosaves import Kept, kept_saves, last_good_autosave, resumed, to_continue
from skirmish.rules.schema import title_of
from skirmish.rules.system import System
from skirmish.systems import SYSTEMS, short_title, system_named
from skirmish.ui import replay
from skirmish.ui.app import App, Screen
from skirmish.ui.briefing import Briefing, open_lab
from skirmish.ui.dialogs import Message, frame
from skirmish.ui.help import Help
from skirmish.ui.kit import Ui
from skirmish.ui.menu_art import backdrop
from skirmish.ui.settings import SettingsDialog
from skirmish.ui.table import TableScreen

COLUMN = 600


def open_saved(app: App, path: Path, *, watch: bool = False) -> None:
    try:
        save = read_save(path)
        if watch:
            replay.watch(app, save)
        else:
            app.show(TableScreen(app, resumed(save), save.notice))
    except BadInput as error:
        good = last_good_autosave()
        offer = (
            [("Open the last good autosave", partial(open_saved, app, good, watch=watch))]
            if good and good != path
            else []
        )
        app.open(
            Message(
                app,
                "That save will not open",
                str(error).replace(str(path), "The file"),
                [*offer, ("Back", lambda: None)],
                "circle-x",
            )
        )


class Menu(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.listings, self.saves = sorted(listings(), key=lambda listing: (listing.order, listing.title)), kept_saves()
        self.titles = {listing.name: listing.title for listing in self.listings}
        groups = {
            system: [each for each in self.listings if each.system == system] for system in (*SYSTEMS, UNREADABLE)
        }
        self.groups = {system: group for system, group in groups.items() if group or system in SYSTEMS}
        self.system = next(iter(self.groups))

    @property
    def _rules(self) -> System:
        """A system is imported only when its tab is chosen."""
        return system_named(self.system if self.system in SYSTEMS else next(iter(SYSTEMS)))

    def reached(self, kept: Kept) -> str:
        """How far a save got, in its book's word, which is known here without opening it."""
        system = next((listing.system for listing in self.listings if listing.name == kept.scenario), "")
        return f"{system_named(system).words.turn if system in SYSTEMS else 'turn'} {max(1, kept.turn)}"

    def _brief(self, path: str, *, lab: bool = False) -> None:
        try:
            if lab:
                open_lab(self.app, load_scenario(path))
            else:
                self.app.show(Briefing(self.app, load_scenario(path)))
        except BadInput as error:
            self.app.open(Message(self.app, "That scenario has faults", "\n\n".join(error.messages), icon="circle-x"))

    def _help(self) -> None:
        self.app.open(Help(self.app, self._rules))

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_F1:
            self._help()

    def _edit(self, path: str = "") -> None:
        from skirmish.ui.editor import opening  # Only now, so that the menu opens quickly.

        system = self.system if self.system in SYSTEMS else next(iter(SYSTEMS))
        opening.edit_file(self.app, path) if path else opening.edit_new(self.app, system)

    def dropped(self, path: Path) -> None:
        self._edit()
        self.app.screen.dropped(path)

    def _side_buttons(self, ui: Ui, beside: FRect, listing: Listing) -> None:
        lab = (
            "Balance lab",
            "Lab",
            "flask-conical",
            partial(self._brief, listing.path, lab=True),
            "See who wins, and why",
        )
        edit = ("Edit", "Edit", "pencil", partial(self._edit, listing.path), "Open it in the editor")
        for place, (name, label, icon, action, tip) in enumerate((lab, edit)):
            area = FRect(beside.right + 8 + 66 * place, beside.y, 58, 66)
            over = ui.hot(area, f"{name}: {listing.title}", action, tip)
            ui.plate(area, RAISED if over else CARD, 10, GOLD if over else None)
            ui.icon(icon, area.centerx, area.y + 25, 22, GOLD)
            ui.text(label, area.centerx, area.y + 49, 12, CREAM if over else DIM, "bold", "centre")

    def _tabs(self, ui: Ui, x: float, y: float) -> float:
        down = ceil(len(self.groups) / 4)
        across = ceil(len(self.groups) / down)
        for place, system in enumerate(systems := list(self.groups)):
            row, column = divmod(place, across)
            needs = [
                ui.measure(short_title(each), 14, "bold") + 60 for each in systems[row * across : (row + 1) * across]
            ]
            widths = [(COLUMN + 6) * need / sum(needs) for need in needs]
            area = FRect(x + sum(widths[:column]), y + row * 44, widths[column] - 6, 38)
            kind = "on" if system == self.system else "plain"
            ui.button(area, short_title(system), partial(setattr, self, "system", system), kind, size=14)
        y += 44 * down
        title = self._rules.title if self.system in SYSTEMS else "Files that cannot be read"
        ui.heading(title, x + 4, y + 16, COLUMN - 130)
        ui.text(counted(len(self.groups[self.system]), "scenario"), x + COLUMN - 4, y + 16, 13, DIM, anchor="right")
        return y + 34

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(backdrop(ui.surface.size))
        x, y = 84, max(0.0, (ui.height - 840) / 2) + 86
        ui.text("SKIRMISH", x, y, 92, CREAM, "title")
        ui.text("A tabletop that knows its odds", x + 4, y + 62, 15, GOLD, "caps")
        y += 100
        if last := to_continue(self.saves):
            label = f"Continue {self.titles.get(last.scenario, title_of(last.scenario))}, {self.reached(last)}"
            ui.button(FRect(x, y, COLUMN, 48), label, partial(open_saved, self.app, last.path), "main", "play", size=16)
            y += 60
        y = self._tabs(ui, x, y)
        # Room for the longest list, so that the buttons stay put from tab to tab.
        bottom = min(ui.height - 76, y + 74 * max(map(len, self.groups.values())))
        with ui.scrolling(f"scenarios {self.system}", FRect(x, y, COLUMN + 12, bottom - y)) as top:
            for listing in self.groups[self.system]:
                area = FRect(x, top[0], COLUMN - 132, 66)
                over = ui.hot(area, listing.title, partial(self._brief, listing.path))
                ui.plate(area, RAISED if over else CARD, 10, TEAL if over else None)
                ui.text(listing.title, x + 20, area.y + 23, 22, CREAM, "title", room=area.width - 80)
                ui.text(listing.blurb, x + 20, area.y + 47, 13, DIM, room=area.width - 30)
                ui.icon("arrow-right", area.right - 26, area.y + 23, 20, TEAL if over else DIM)
                self._side_buttons(ui, area, listing)
                top[0] += 74
        saved = partial(self.app.open, SavedGames(self))
        ui.button(
            FRect(x, bottom + 6, 174, 44),
            "Saves and replays",
            saved,
            icon="save",
            barred="" if self.saves else "No game is saved yet",
        )
        ui.button(FRect(x + 182, bottom + 6, 158, 44), "Make your own", self._edit, icon="pencil")
        ui.button(FRect(x + 348, bottom + 6, 134, 44), "How to play", self._help, icon="circle-help")
        ui.button(
            FRect(x + 490, bottom + 6, 44, 44),
            "Settings",
            partial(self.app.open, SettingsDialog(self.app)),
            icon="settings",
        )
        ui.button(FRect(x + 542, bottom + 6, 58, 44), "Quit", self.app.quit)
        ui.text(f"Version {__version__} · Unofficial and free", ui.width - 24, ui.height - 22, 12, DIM, anchor="right")


class SavedGames(Screen):
    def __init__(self, menu: Menu) -> None:
        super().__init__(menu.app)
        self.menu = menu

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE:
            self.app.open(None)

    def draw(self, ui: Ui) -> None:
        room = frame(ui, "Saves and replays", 780, 64 * min(8, len(self.menu.saves)) + 56, "save")
        with ui.scrolling("saves", FRect(room.x, room.y, room.width + 12, room.height - 56)) as y:
            for kept in self.menu.saves:
                ui.plate(FRect(room.x, y[0], room.width, 58), CARD)
                ui.text(
                    self.menu.titles.get(kept.scenario, title_of(kept.scenario)),
                    room.x + 16,
                    y[0] + 19,
                    16,
                    CREAM,
                    "bold",
                    room=420,
                )
                state = "Finished" if kept.over else self.menu.reached(kept).capitalize()
                kind = "autosave" if kept.automatic else "saved by you"
                ui.text(
                    f"{state} · {kept.when} · {'trial in the editor' if kept.trial else kind}",
                    room.x + 16,
                    y[0] + 41,
                    13,
                    DIM,
                )
                ui.button(
                    FRect(room.right - 250, y[0] + 11, 116, 36),
                    "Watch",
                    partial(open_saved, self.app, kept.path, watch=True),
                    "on",
                )
                ui.button(
                    FRect(room.right - 126, y[0] + 11, 116, 36),
                    "Continue",
                    partial(open_saved, self.app, kept.path),
                    "main",
                )
                y[0] += 64
        ui.button(FRect(room.x, room.bottom - 44, 140, 44), "Back", partial(self.app.open, None))
