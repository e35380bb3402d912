"""Dialogs for rosters: picking a kept one before a game, and keeping one after it."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, RAISED, TEAL, VERMILION
from skirmish.engine.values import listed
from skirmish.files.document import Data
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.rosters import keep_roster, kept_rosters, place_for, summary_of
from skirmish.rules.system import Roster, Scenario
from skirmish.ui.app import App, Screen
from skirmish.ui.dialogs import Message, frame
from skirmish.ui.kit import Ui
from skirmish.ui.text_box import TextBox

WIDTH, LONGEST_NAME = 720, 40


class RosterPicker(Screen):
    """`pick` is given a kept roster's file, or None for the scenario's own."""

    def __init__(
        self, app: App, ready: Loaded, roster: Roster, chosen: Path | None, pick: Callable[[Path | None], object]
    ) -> None:
        super().__init__(app)
        self.noun, self.chosen, self.pick = roster.key, chosen, pick
        name, members = summary_of(ready.document.data.get(roster.key), f"The ready {roster.key}")
        self.rows: list[tuple[Path | None, str, str, str]] = [
            (None, name, listed(members) if members else "As the scenario has it.", "")
        ]
        for kept in kept_rosters(ready.scenario.system):
            error = kept.error.replace(str(kept.path), kept.path.name)
            self.rows.append((kept.path, kept.name, error or listed(kept.members), error))

    def _pick(self, path: Path | None) -> None:
        self.app.open(None)
        self.pick(path)

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE:
            self.app.open(None)

    def draw(self, ui: Ui) -> None:
        inner = WIDTH - 56 - 72
        heights = [46 + ui.depth(text, inner, 13) for _, _, text, _ in self.rows]
        room = frame(ui, f"Choose a {self.noun}", WIDTH, sum(heights) + 6 * len(heights) + 56, "users")
        with ui.scrolling("rosters", FRect(room.x, room.y, room.width + 12, room.height - 56)) as y:
            for (path, name, text, error), height in zip(self.rows, heights, strict=True):
                area, on = FRect(room.x, y[0], room.width, height), path == self.chosen
                over = ui.hot(
                    area, f"{name} ({path.name if path else 'ready'})", None if error else partial(self._pick, path)
                )
                ui.plate(area, RAISED if over and not error else CARD, 10, TEAL if on else None)
                icon, colour = ("circle-x", VERMILION) if error else ("circle-check", TEAL) if on else ("circle", DIM)
                ui.icon(icon, area.x + 28, area.centery, 22, colour)
                tag = "Cannot be read" if error else "Kept" if path else "Ready"
                wide = ui.text(tag, area.right - 16, area.y + 21, 11, colour, "caps", "right")
                ui.text(name, area.x + 56, area.y + 21, 16, DIM if error else CREAM, "bold", room=inner - wide - 12)
                ui.paragraph(text, area.x + 56, area.y + 35, inner, 13, DIM)
                y[0] = area.bottom + 6
        ui.button(FRect(room.x, room.bottom - 44, 140, 44), "Back", partial(self.app.open, None))
        advice = f"Keep a {self.noun} from the debrief of a game, and it is listed here."
        ui.text(advice, room.right, room.bottom - 22, 13, DIM, anchor="right")


class KeepRoster(Screen):
    def __init__(self, app: App, scenario: Scenario, roster: Roster, data: Data) -> None:
        super().__init__(app)
        self.scenario, self.roster, self.data = scenario, roster, data
        name, self.members = summary_of(data, f"My {roster.key}")
        self.box = app.ui.focus = TextBox(name, max(LONGEST_NAME, len(name)))

    @property
    def _name(self) -> str:
        return " ".join(self.box.text.split())

    def _ask(self) -> None:
        path = place_for(self.roster, self._name)
        if not os.path.exists(path):  # noqa: PTH110 - it never raises
            self._write()
            return
        text = f"There is already a {self.roster.key} in {path.name}. The old file will be kept beside it as a backup."
        buttons = [("Replace it", self._write), ("Use another name", self._again)]
        self.app.open(Message(self.app, f"Replace that {self.roster.key}?", text, buttons, "save"))

    def _again(self) -> None:
        self.app.open(self)
        self.app.ui.focus = self.box

    def _write(self) -> None:
        try:
            path, backup = keep_roster(self.scenario.system, self.data, self._name)
        except BadInput as error:
            title = f"The {self.roster.key} was not kept"
            self.app.open(Message(self.app, title, str(error), [("Back", self._again)], "circle-x"))
            return
        self.app.open(None)
        older = f" The old file is now {backup.name}." if backup else ""
        self.app.toast(f"Kept in {path}.{older} Choose the {self.roster.key} in your next briefing.")

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE:
            self.app.open(None)
        elif key == pygame.K_RETURN and self._name:
            self._ask()

    def draw(self, ui: Ui) -> None:
        text = f"{listed(self.members)} will be ready for another game, as this one leaves them."
        room = frame(ui, f"Keep the {self.roster.key}", 560, ui.depth(text, 504, 15) + 156, "users")
        y = ui.paragraph(text, room.x, room.y, room.width, 15)
        ui.heading("Name", room.x, y + 26)
        ui.entry(FRect(room.x, y + 42, room.width, 44), "Name", self.box)
        keep = FRect(room.right - 170, room.bottom - 44, 170, 44)
        ui.button(keep, "Keep", self._ask, "main", barred="" if self._name else "Type a name")
        ui.button(FRect(keep.x - 140, keep.y, 130, 44), "Cancel", partial(self.app.open, None))
