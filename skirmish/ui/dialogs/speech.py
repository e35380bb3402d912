"""What a game master says to the players."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame

from skirmish.engine.questions import Order
from skirmish.rules.rulings import LONGEST_SPEECH, SAY, TELL
from skirmish.ui.app import App, Dialog
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, row
from skirmish.ui.widgets.text_box import TextBox

STOCK_LINES = ("Mwa-ha-ha-ha!", "I have been expecting you.", "You hear footsteps.", "Time is running out.")


class SpeechDialog(Dialog):
    """With no `sides`, nothing can be kept from anyone at the screen."""

    def __init__(self, app: App, sides: Mapping[str, str], speak: Callable[[Order], object]) -> None:
        super().__init__(app)
        self._audiences, self._speak = [("", "Everyone"), *((s, f"Only the {n}") for s, n in sides.items())], speak
        self.box, self.side = TextBox("", LONGEST_SPEECH), ""
        app.ui.focus = self.box

    def _use(self, line: str) -> None:
        self.box.offered = True
        self.box.type(line)

    def say(self) -> None:
        if speech := self.box.text.strip():
            self.close()
            self._speak(Order(TELL, (self.side, speech)) if self.side else Order(SAY, (speech,)))

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_RETURN:
            self.say()
        else:
            super().key(key, mods)

    def draw(self, ui: Ui) -> None:
        private = bool(self._audiences[1:])
        stack = Stack(ui.frame("Speak", 640, 206 + 52 * private, "megaphone"))
        ui.entry(stack.take(46, gap=12), "What is said", self.box)
        for cell, line in zip(stack.grid(len(STOCK_LINES), 2, 36, 8), STOCK_LINES, strict=True):
            ui.button(cell, line, partial(self._use, line), size=13)
        stack.skip(8)
        if private:
            ui.choice(stack.take(38, gap=14), "To", self._audiences, self.side, partial(setattr, self, "side"))
        _, cancel, say = row(stack.take(44), REST, 120, 150, gap=10)
        ui.button(cancel, "Cancel", self.close)
        ui.button(say, "Say it", self.say, "main", barred="" if self.box.text.strip() else "Type a line, or click one")
