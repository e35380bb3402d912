"""Dialogs of words: a message with its buttons, the game's menu, the radio, and a later stage's briefing."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame

from skirmish.draw.palette import CARD, DIM, GOLD
from skirmish.engine.values import counted
from skirmish.engine.world import AnyWorld
from skirmish.files.errors import BadInput
from skirmish.rules.system import Scenario
from skirmish.ui.app import App, Dialog
from skirmish.ui.dialogs.help import Help
from skirmish.ui.dialogs.settings import SettingsDialog
from skirmish.ui.routes import ToTable
from skirmish.ui.widgets import readouts
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, padded

if TYPE_CHECKING:  # The menu must open without the expert being imported.
    from skirmish.play.session import Session

BUTTON = 44
RADIO_WIDTH = 340
BRIEFING_WIDTH = 660


class Message(Dialog):
    """Some text over a column of buttons. The first is the main one, and Esc just closes."""

    def __init__(
        self, app: App, title: str, text: str, buttons: Sequence[tuple[str, Action]] = (), icon: str = ""
    ) -> None:
        super().__init__(app)
        self.title, self.text, self.icon = title, text, icon
        self.buttons = buttons or [("Go on", lambda: None)]

    def _press(self, action: Action) -> None:
        self.close()
        action()

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_RETURN:
            self._press(self.buttons[0][1])
        else:
            super().key(key, mods)

    def draw(self, ui: Ui) -> None:
        tall = min(BUTTON, (ui.height - 140) / len(self.buttons) - 8)
        width, buttons = 600 if self.text else 380, (tall + 8) * len(self.buttons) - 8
        depth = ui.depth(self.text, width - 66, 16) + 20 if self.text else 0
        words, foot = column(ui.frame(self.title, width, depth + buttons, self.icon), REST, buttons)
        with ui.scrolling("message", padded(words, right=10), gutter=10) as stack, ui.explaining():
            ui.write(stack, self.text, 16)
        stack = Stack(foot)
        for place, (label, action) in enumerate(self.buttons):
            ui.button(stack.take(tall, gap=8), label, partial(self._press, action), "plain" if place else "main")


def guarded(app: App, title: str, action: Action) -> None:
    """Do something, and show any bad input that it meets as a message."""
    try:
        action()
    except BadInput as error:
        app.open(Message(app, title, "\n\n".join(error.messages), icon="circle-x"))


def _ask_to_restart(app: App, session: Session) -> None:
    def restart() -> None:
        app.replace(ToTable(session.restarted()))
        guarded(app, "The old game is still there", session.give_up)

    if session.over or not session.has_history:
        restart()
    else:
        text = "This game is given up, and another begins with the same set-up and new dice."
        app.open(Message(app, "Restart?", text, [("Play on", lambda: None), ("Give up and restart", restart)]))


def game_menu(
    app: App,
    scenario: Scenario,
    save: Action | None = None,
    session: Session | None = None,
    more: Sequence[tuple[str, Action]] = (),
    save_as: Action | None = None,
) -> Message:
    buttons: list[tuple[str, Action]] = [
        ("Back to the table", lambda: None),
        *([("Save the game", save)] if save else []),
        *([("Save as", save_as)] if save_as else []),
        *([("Restart", partial(_ask_to_restart, app, session))] if session else []),
        *more,
        ("Briefing", lambda: app.open(Message(app, "Briefing", scenario.file.briefing or "This scenario has none."))),
        ("Rules and controls", lambda: app.open(Help(app, *(stage.system for stage in scenario.stages)))),
        ("Settings", lambda: app.open(SettingsDialog(app))),
        ("Full screen", app.toggle_full_screen),
        (f"Leave for the {app.behind()}", app.pop),
        ("Quit", app.quit),
    ]
    return Message(app, "Paused", "", buttons)


class Radio(Dialog):
    """A message from the scenario. It keeps to one side, since it is usually about what is on the board."""

    veil = 40
    closing_keys = (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_SPACE)

    def __init__(self, app: App, text: str) -> None:
        super().__init__(app)
        self.text = text

    def draw(self, ui: Ui) -> None:
        room = padded(ui.area, left=10, top=70, bottom=20)
        height = min(room.height, ui.depth(self.text, RADIO_WIDTH - 44, 15) + 136)
        box = aligned(room, RADIO_WIDTH, height, "start", "start")
        ui.plate(box, CARD, 14, GOLD)
        head, words, button = column(padded(box, x=22, top=16, bottom=20), 30, REST, BUTTON, gap=10)
        ui.icon("radio", head.x + 12, head.centery, 22, GOLD)
        ui.label(padded(head, left=34), "Message", 13, GOLD, "caps")
        with ui.scrolling("radio", words, margin=22, gutter=16) as stack, ui.explaining():
            ui.write(stack, self.text, 15)
        ui.button(button, "Go on", self.close, "main")


class StageBriefing(Dialog):
    """The briefing that opens a later stage of a mission, over its board.

    `said` are the scenario's messages on the way here, which would otherwise be dialogs of their own.
    """

    closing_keys = (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_SPACE)

    def __init__(self, app: App, scenario: Scenario, view: AnyWorld, side: str, said: Sequence[str]) -> None:
        super().__init__(app)
        self.stage, self.said = scenario.at(view), "\n\n".join(said)
        self.kicker = (
            f"Stage {view.stage + 1} of {len(scenario.stages)} · {scenario.stages[view.stage - 1].title} is won"
        )
        goals = self.stage.presenter.scene(view).goals
        self.goals = [goal for goal in goals if goal.side == side] or list(goals)
        self.whose = scenario.sides[self.goals[0].side] if goals else ""

    def draw(self, ui: Ui) -> None:
        with ui.unseen(BRIEFING_WIDTH - 66) as measured:
            self._words(ui, measured)
        room = ui.frame(self.stage.title.upper(), BRIEFING_WIDTH, measured.y + 16 + BUTTON)
        words, button = column(room, REST, BUTTON, gap=8)
        with ui.scrolling("stage briefing", padded(words, right=10), gutter=10) as stack:
            self._words(ui, stack)
        ui.button(button, "Go on", self.close, "main")

    def _words(self, ui: Ui, stack: Stack) -> None:
        file = self.stage.file
        ui.label(stack.take(16, gap=12), self.kicker, 13, GOLD, "caps")
        if self.said:
            ui.write(stack, self.said, 15, DIM)
            stack.skip(12)
        ui.write(stack, file.briefing or file.blurb, 16)
        if self.goals:
            limit = counted(file.turn_limit, self.stage.system.words.turn)
            ui.section(stack, f"{self.whose} · mission · {limit}", 26, 18)
            readouts.goals(ui, self.goals, stack)
