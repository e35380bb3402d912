"""Dialogs: messages, the game menu, typed-in dice and forms."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, PANEL, RAISED, TEAL, VERMILION
from skirmish.engine.questions import PASS, Answer, Choose, Field, Order, PickForm, Roll
from skirmish.systems.base import Scenario
from skirmish.ui.app import App, Screen
from skirmish.ui.effects import die_face
from skirmish.ui.help import Help
from skirmish.ui.kit import Action, Ui


def frame(ui: Ui, title: str, width: float, height: float, icon: str = "") -> FRect:
    """Draws a dialog's box, and gives the room inside it."""
    box = FRect(0, 0, width, min(height + 104, ui.height - 40))
    box.center = (ui.width / 2, ui.height / 2)
    ui.plate(box, PANEL, 16, RAISED)
    if icon:
        ui.icon(icon, box.x + 42, box.y + 41, 26, GOLD)
    ui.text(title, box.x + 28 + 40 * bool(icon), box.y + 42, 26, CREAM, "title", room=width - 96)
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
    app.show(Menu(app))


def game_menu(app: App, scenario: Scenario, save: Action | None = None) -> Message:
    buttons: list[tuple[str, Action]] = [
        ("Back to the table", lambda: None),
        *([("Save the game", save)] if save else []),
        ("Briefing", lambda: app.open(Message(app, "Briefing", scenario.file.briefing or "This scenario has none."))),
        ("Rules and controls", lambda: app.open(Help(app, scenario))),
        ("Full screen", app.toggle_full_screen),
        ("Leave for the menu", partial(to_menu, app)),
        ("Quit", app.quit),
    ]
    return Message(app, "Paused", "", buttons)


class DiceEntry(Screen):
    """For people who roll their own. Under fog it does not say whose roll it is."""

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
        self.undo = undo
        self.prompt = "The rules call for a roll." if secret else f"{roll.prompt}."

    def _undo(self) -> None:
        self.app.open(None)
        if self.undo:
            self.undo()

    def _enter(self, face: int) -> None:
        if 1 <= face <= self.roll.dice[len(self.faces)]:
            self.faces.append(face)
        if len(self.faces) == len(self.roll.dice):
            self.app.open(None)
            self.give(tuple(self.faces))

    def key(self, key: int, mods: int) -> None:
        if (name := pygame.key.name(key).strip("[]")).isdecimal():
            self._enter(int(name) or 10)
        elif key == pygame.K_z and self.undo:
            self._undo()
        elif key == pygame.K_BACKSPACE:
            self.faces = self.faces[:-1]
        elif key == pygame.K_ESCAPE:
            self.menu()

    def draw(self, ui: Ui) -> None:
        dice, sides = self.roll.dice, self.roll.dice[len(self.faces)]
        title = f"Roll a d{sides}" + (f" ({len(self.faces) + 1} of {len(dice)})" if dice[1:] else "")
        width = max(470, 68 * sides + 50)
        room = frame(ui, title, width, ui.depth(self.prompt, width - 56, 16) + 110, "dices")
        y = ui.paragraph(self.prompt, room.x, room.y, room.width, 16) + 14
        for face in range(1, sides + 1):
            tile = FRect(room.x + 68 * (face - 1), y, 62, 62)
            ui.plate(tile, TEAL if ui.hot(tile, f"face {face}", partial(self._enter, face)) else CARD)
            ui.stamp(die_face(face, round(46 * ui.scale)), *tile.center)
        ui.text("Click the face, or type it.", room.x, y + 86, 13, DIM)
        ui.button(FRect(room.right - 76, y + 72, 76, 28), "Menu", self.menu, size=13)
        if self.undo:
            tip = "Back to your last choice (Ctrl+Z)"
            ui.button(FRect(room.right - 158, y + 72, 76, 28), "Undo", self._undo, tip=tip, size=13)


class FormDialog(Screen):
    def __init__(
        self, app: App, question: Choose[Any], verb: str, form: PickForm, give: Callable[[Answer], None]
    ) -> None:
        super().__init__(app)
        self.question, self.verb, self.form, self.give, self.draft = question, verb, form, give, dict(form.draft)

    def _set(self, field: Field, change: int | str) -> None:
        value = self.draft[field.key]
        if isinstance(value, int) and isinstance(change, int):
            self.draft[field.key] = min(field.most, max(field.least, value + change))
        elif isinstance(value, tuple) and isinstance(change, str):
            self.draft[field.key] = (
                tuple(v for v in value if v != change) if change in value else (*value, change)[-field.most :]
            )

    def _finish(self, order: Order) -> None:
        self.app.open(None)
        self.give(order)

    def draw(self, ui: Ui) -> None:
        numbers = [field for field in self.form.fields if not field.choices]
        lists = [field for field in self.form.fields if field.choices]
        room = frame(ui, self.question.prompt, 760, 150 + sum(34 + 27 * len(field.choices) for field in lists))
        each = room.width / max(1, len(numbers))
        for place, field in enumerate(numbers):
            x = room.x + place * each
            ui.heading(field.label, x, room.y + 20)
            ui.button(
                FRect(x + 76, room.y + 2, 36, 36), f"Less {field.label}", partial(self._set, field, -1), icon="minus"
            )
            ui.text(str(self.draft[field.key]), x + 136, room.y + 20, 28, CREAM, "title", "centre")
            ui.button(
                FRect(x + 160, room.y + 2, 36, 36), f"More {field.label}", partial(self._set, field, 1), icon="plus"
            )
        with ui.scrolling("form", FRect(room.x, room.y + 56, room.width, room.height - 140)) as y:
            for field in lists:
                ui.heading(f"{field.label}: up to {field.most}", room.x, y[0] + 14)
                y[0] += 30
                picked = self.draft[field.key]
                for name, effect in field.choices:
                    label = " ".join(word.upper() if word == "smg" else word.title() for word in name.split())
                    ui.tick(
                        FRect(room.x, y[0], 190, 25),
                        label,
                        isinstance(picked, tuple) and name in picked,
                        partial(self._set, field, name),
                    )
                    ui.text(effect, room.x + 200, y[0] + 12, 13, DIM, room=room.width - 210)
                    y[0] += 27
        review = self.form.review(self.draft)
        ui.text(
            review.problems[0] if review.problems else review.summary,
            room.x,
            room.bottom - 66,
            15,
            VERMILION if review.problems else TEAL,
            "bold",
        )
        done = partial(self._finish, Order(self.verb, self.form.words(self.draft)))
        ui.button(
            FRect(room.right - 200, room.bottom - 44, 200, 44),
            "Done",
            done,
            "main",
            barred="".join(review.problems[:1]),
        )
        ui.button(
            FRect(room.x, room.bottom - 44, 200, 44), self.question.pass_label, partial(self._finish, Order(PASS))
        )
