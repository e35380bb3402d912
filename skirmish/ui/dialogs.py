"""Dialogs: messages, the game menu and typed-in dice."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import Any

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, PANEL, RAISED, TEAL
from skirmish.engine.questions import Answer
from skirmish.engine.rolls import Roll
from skirmish.rules.system import Scenario
from skirmish.ui.app import App, Screen
from skirmish.ui.effects import die_face
from skirmish.ui.help import Help
from skirmish.ui.kit import Action, Ui


def frame(ui: Ui, title: str, width: float, height: float, icon: str = "", tallest: float = 0) -> FRect:
    """Draws a dialog's box, and gives the room inside it. If it may grow to `tallest`, its top stays put."""
    box = FRect(0, 0, width, min(height + 104, ui.height - 40))
    box.midtop = (ui.width / 2, max(20, (ui.height - max(height, tallest) - 104) / 2))
    ui.plate(box, PANEL, 16, RAISED)
    if icon:
        ui.icon(icon, box.x + 42, box.y + 41, 26, GOLD)
    left, room = box.x + 28 + 40 * bool(icon), width - 96
    if ui.measure(title, 22, "title") <= room:
        ui.text(title, left, box.y + 42, 26, CREAM, "title", room=room)
    else:
        ui.paragraph(title, left, box.y + 41 - ui.depth(title, room, 16, "bold") / 2, room, 16, CREAM, "bold")
    return FRect(box.x + 28, box.y + 76, width - 56, box.height - 104)


class Message(Screen):
    """Some text over a column of buttons. The first is the main one, and Esc just closes."""

    def __init__(
        self, app: App, title: str, text: str, buttons: Sequence[tuple[str, Action]] = (), icon: str = ""
    ) -> None:
        super().__init__(app)
        self.title, self.text, self.icon = title, text, icon
        self.buttons = buttons or [("Go on", lambda: None)]

    def _press(self, action: Action) -> None:
        self.app.open(None)
        action()

    def key(self, key: int, mods: int) -> None:
        if key in (pygame.K_ESCAPE, pygame.K_RETURN):
            self._press(self.buttons[0][1] if key == pygame.K_RETURN else lambda: None)

    def draw(self, ui: Ui) -> None:
        width, buttons = 600 if self.text else 380, 52 * len(self.buttons) - 8
        room = frame(
            ui, self.title, width, ui.depth(self.text, width - 66, 16) + 20 * bool(self.text) + buttons, self.icon
        )
        with ui.scrolling("message", FRect(room.x, room.y, room.width, room.height - buttons)) as y:
            y[0] = ui.paragraph(self.text, room.x, y[0], width - 66, 16)
        for place, (label, action) in enumerate(self.buttons):
            area = FRect(room.x, room.bottom - buttons + 52 * place, room.width, 44)
            ui.button(area, label, partial(self._press, action), "plain" if place else "main")


def to_menu(app: App) -> None:
    from skirmish.ui.menu import Menu  # The menu opens every other screen, so it is imported last.

    app.screen.leave()
    app.screen = Screen(app)
    workshop, app.workshop = app.workshop, None
    app.show(workshop or Menu(app))


def game_menu(app: App, scenario: Scenario, save: Action | None = None) -> Message:
    from skirmish.ui.settings import SettingsDialog  # It is drawn with this module's frame.

    buttons: list[tuple[str, Action]] = [
        ("Back to the table", lambda: None),
        *([("Save the game", save)] if save else []),
        ("Briefing", lambda: app.open(Message(app, "Briefing", scenario.file.briefing or "This scenario has none."))),
        ("Rules and controls", lambda: app.open(Help(app, *(stage.system for stage in scenario.stages)))),
        ("Settings", lambda: app.open(SettingsDialog(app))),
        ("Full screen", app.toggle_full_screen),
        (f"Leave for the {'editor' if app.workshop else 'menu'}", partial(to_menu, app)),
        ("Quit", app.quit),
    ]
    return Message(app, "Paused", "", buttons)


class DiceEntry(Screen):
    """For people who roll their own. Under fog it does not say whose roll it is."""

    takes_digits = True

    def __init__(
        self,
        app: App,
        roll: Roll[Any],
        give: Callable[[Answer], None],
        menu: Action,
        undo: Action | None,
        *,
        secret: bool,
    ) -> None:
        super().__init__(app)
        self.roll, self.give, self.menu, self.faces = roll, give, menu, list[int]()
        self.undo, self.typed = undo, ""
        self.prompt = "The rules call for a roll." if secret else f"{roll.prompt}."

    def _undo(self) -> None:
        self.app.open(None)
        if self.undo:
            self.undo()

    def _enter(self, face: int) -> None:
        self.typed = ""
        if face in self.roll.faces(self.roll.dice[len(self.faces)]):
            self.faces.append(face)
        if len(self.faces) == len(self.roll.dice):
            self.app.open(None)
            self.give(tuple(self.faces))

    def _type(self, digit: str) -> None:
        """A face is taken as soon as no further digit could follow. Up to a d10, one key does, with 0 for 10."""
        sides = self.roll.dice[len(self.faces)]
        face = int(self.typed + digit) if sides > 10 else int(digit) or 10 * self.roll.lowest
        if sides > 10 and 0 < face * 10 <= sides:
            self.typed = str(face)
        else:
            self._enter(face)

    def key(self, key: int, mods: int) -> None:
        if pygame.K_0 <= key <= pygame.K_9:
            self._type(chr(key))
        elif key == pygame.K_RETURN and self.typed:
            self._enter(int(self.typed))
        elif key == pygame.K_z and self.undo:
            self._undo()
        elif key == pygame.K_BACKSPACE and self.typed:
            self.typed = self.typed[:-1]
        elif key == pygame.K_BACKSPACE:
            self.faces = self.faces[:-1]
        elif key == pygame.K_ESCAPE:
            self.menu()

    def draw(self, ui: Ui) -> None:
        dice, sides = self.roll.dice, self.roll.dice[len(self.faces)]
        faces = self.roll.faces(sides)
        die = f"d{sides}" if faces[0] == 1 else f"{'-'.join(map(str, faces))} die"
        title = f"Roll a {die}" + (f" ({len(self.faces) + 1} of {len(dice)})" if dice[1:] else "")
        percentile = self.roll.percentile
        title = f"Roll d100: the {'ones' if self.faces else 'tens'} die" if percentile else title
        across = sides if sides <= 12 else 13 if sides % 13 == 0 else 10
        pitch, down = 68 if sides <= 60 else 54, ceil(sides / across)
        width = max(470, pitch * across + 50)
        room = frame(ui, title, width, ui.depth(self.prompt, width - 56, 16) + 46 + pitch * down, "dices")
        y = ui.paragraph(self.prompt, room.x, room.y, room.width, 16) + 14
        for face in faces:
            row, column = divmod(face % sides if percentile else face - faces[0], across)
            tile = FRect(room.x + pitch * column, y + pitch * row, pitch - 6, pitch - 6)
            over = ui.hot(tile, f"face {face}", partial(self._enter, face))
            ui.plate(tile, TEAL if over or str(face) == self.typed else CARD)
            digit = len(self.faces) if percentile else None
            ui.stamp(die_face(face, round((pitch - 22) * ui.scale), sides, digit), *tile.center)
        for place, face in enumerate(reversed(self.faces[-4:])):
            number = len(self.faces) - 1 - place
            shown = die_face(face, round(32 * ui.scale), dice[number], number if percentile else None)
            ui.stamp(shown, room.right - 16 - 37 * place, room.y - 35)
        y += pitch * down + 4
        advice = "Click the face, or type it." + " A die’s 0 is 10." * (sides == 10 and not percentile)
        advice = "Click the faces, or type the two digits: 07 is 0, then 7." if percentile else advice
        advice = f"{self.typed}: type the next digit, or press Enter." if self.typed else advice
        ui.text(advice, room.x, y + 14, 13, DIM)
        ui.button(FRect(room.right - 76, y, 76, 28), "Menu", self.menu, size=13)
        if self.undo:
            tip = "Back to your last choice (Ctrl+Z)"
            ui.button(FRect(room.right - 158, y, 76, 28), "Undo", self._undo, tip=tip, size=13)
