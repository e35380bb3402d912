"""Dialogs for rosters: picking a kept one before a game, and keeping one after it."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from skirmish.draw.palette import CARD, CREAM, DIM, RAISED, TEAL, VERMILION
from skirmish.engine.values import listed
from skirmish.files.document import Data
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.rosters import keep_roster, kept_rosters, place_for, summary_of
from skirmish.rules.system import Roster, Scenario
from skirmish.ui.app import App, Dialog
from skirmish.ui.dialogs.messages import Message
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, row
from skirmish.ui.widgets.text_box import TextBox

WIDTH = 720
LONGEST_NAME = 40


class RosterPicker(Dialog):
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
        self.close()
        self.pick(path)

    def draw(self, ui: Ui) -> None:
        inner = WIDTH - 56 - 72
        heights = [46 + ui.depth(text, inner, 13) for _, _, text, _ in self.rows]
        room = ui.frame(f"Choose a {self.noun}", WIDTH, sum(heights) + 6 * len(heights) + 56, "users")
        rosters, foot = column(room, REST, 44, gap=12)
        with ui.scrolling("rosters", rosters, gutter=12) as stack:
            for (path, name, text, error), height in zip(self.rows, heights, strict=True):
                area, on = stack.take(height, gap=6), path == self.chosen
                over = ui.hot(
                    area, f"{name} ({path.name if path else 'ready'})", None if error else partial(self._pick, path)
                )
                ui.plate(area, RAISED if over and not error else CARD, 10, TEAL if on else None)
                icon, colour = ("circle-x", VERMILION) if error else ("circle-check", TEAL) if on else ("circle", DIM)
                ui.icon(icon, area.x + 28, area.centery, 22, colour)
                tag = "Cannot be read" if error else "Kept" if path else "Ready"
                wide = ui.text(tag, area.right - 16, area.y + 21, 11, colour, face="caps", anchor="right")
                ui.text(
                    name, area.x + 56, area.y + 21, 16, DIM if error else CREAM, face="bold", room=inner - wide - 12
                )
                ui.paragraph(text, area.x + 56, area.y + 35, inner, 13, colour=DIM)
        back, note = row(foot, 140, REST)
        ui.button(back, "Back", self.close)
        advice = f"Keep a {self.noun} from the debrief of a game, and it is listed here."
        ui.label(note, advice, 13, DIM, anchor="right")


class KeepRoster(Dialog):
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
        self.app.ui.focus = self.box

    def _write(self) -> None:
        try:
            path, backup = keep_roster(self.scenario.system, self.data, self._name)
        except BadInput as error:
            title = f"The {self.roster.key} was not kept"
            self.app.open(Message(self.app, title, str(error), [("Back", self._again)], "circle-x"))
            return
        self.close()
        older = f" The old file is now {backup.name}." if backup else ""
        self.app.toast(f"Kept as {path.name}.{older} Choose the {self.roster.key} in your next briefing.")

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE:
            self.close()
        elif key == pygame.K_RETURN and self._name:
            self._ask()

    def draw(self, ui: Ui) -> None:
        text = f"{listed(self.members)} will be ready for another game, as this one leaves them."
        room = ui.frame(f"Keep the {self.roster.key}", 560, ui.depth(text, 504, 15) + 156, "users")
        body, foot = column(room, REST, 44)
        stack = Stack(body)
        ui.write(stack, text, 15)
        ui.section(stack, "Name", 26, 16)
        ui.entry(stack.take(44), "Name", self.box)
        cancel, keep = row(foot, 130, 170, gap=10, align="end")
        ui.button(keep, "Keep", self._ask, "main", barred="" if self._name else "Type a name")
        ui.button(cancel, "Cancel", self.close)
