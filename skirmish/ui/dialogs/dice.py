"""Typing in the faces of real dice."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

import pygame

from skirmish.draw.palette import CARD, DIM, TEAL
from skirmish.engine.rolls import Roll
from skirmish.ui.app import App, Dialog
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import Stack, equal, row
from skirmish.ui.widgets.readouts import die_face


class DiceEntry(Dialog):
    """For people who roll their own."""

    takes_digits = True

    def __init__(
        self, app: App, roll: Roll[Any], give: Callable[[tuple[int, ...]], None], menu: Action, undo: Action | None
    ) -> None:
        super().__init__(app)
        self.roll, self.give, self.menu, self.undo = roll, give, menu, undo
        self.faces: list[int] = []
        self.typed = ""

    def _undo(self) -> None:
        self.close()
        if self.undo:
            self.undo()

    def _enter(self, face: int) -> None:
        self.typed = ""
        if face in self.roll.faces(self.roll.dice[len(self.faces)]):
            self.faces.append(face)
        if len(self.faces) == len(self.roll.dice):
            self.close()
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
        prompt = f"{self.roll.prompt}."
        room = ui.frame(title, width, ui.depth(prompt, width - 56, 16) + 46 + pitch * down, "dices")
        stack = Stack(room)
        ui.write(stack, prompt, 16)
        stack.skip(14)
        lines = [stack.take(pitch - 6, gap=6) for _ in range(down)]
        tiles = [tile for line in lines for tile in row(line, *equal(across, pitch - 6), gap=6)]
        for face in faces:
            tile = tiles[face % sides if percentile else face - faces[0]]
            over = ui.hot(tile, f"face {face}", partial(self._enter, face))
            ui.plate(tile, TEAL if over or str(face) == self.typed else CARD)
            digit = len(self.faces) if percentile else None
            ui.stamp(die_face(face, round((pitch - 22) * ui.scale), sides, digit), *tile.center)
        for place, face in enumerate(reversed(self.faces[-4:])):
            number = len(self.faces) - 1 - place
            shown = die_face(face, round(32 * ui.scale), dice[number], number if percentile else None)
            ui.stamp(shown, room.right - 16 - 37 * place, room.y - 35)
        stack.skip(4)
        foot = stack.take(28)
        ui.text(self._advice(sides), foot.x, foot.centery, 13, DIM)
        undo, menu = row(foot, 76, 76, gap=6, align="end")
        ui.button(menu, "Menu", self.menu, size=13)
        if self.undo:
            ui.button(undo, "Undo", self._undo, tip="Back to your last choice (Ctrl+Z)", size=13)

    def _advice(self, sides: int) -> str:
        if self.typed:
            return f"{self.typed}: type the next digit, or press Enter."
        if self.roll.percentile:
            return "Click the faces, or type the two digits: 07 is 0, then 7."
        if sides == 10:
            return "Click the face, or type it. A die’s 0 is 10."
        return "Click the face, or type it."
