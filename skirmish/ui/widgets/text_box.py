"""Text that is being typed: its caret, its selection and the keys that edit it."""

import sys
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from contextlib import suppress

import pygame

from skirmish.draw.runs import letter_edges, runs_backwards
from skirmish.ui.widgets.keys import COMMAND, is_command

_NOT_OURS = (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_TAB)


def _in_word(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "LMN" or letter in "_'’"


class TextBox:
    """At most `most` letters. It outlives the frames that draw it."""

    def __init__(self, text: str, most: int, changed: Callable[[str], object] = lambda text: None) -> None:
        self.text, self.most, self.changed, self.caret = text, most, changed, len(text)
        self.anchor: int | None = None
        """The other end of the selection from the caret."""
        self.composing = ""
        """What an input method has so far. It is shown at the caret, but is not yet text."""
        self.slid = 0.0
        """How far a line too long for its box has been moved left, in pixels."""
        self.place_below: Callable[[int], int] | None = None
        """Set by a box of several lines as it is drawn: the place that is so many lines under the caret."""
        self.followed: tuple[int, str] | None = None
        """The caret and text when a box of several lines last scrolled to show them."""
        self._undone: list[tuple[str, int]] = []
        self._past: list[tuple[str, int]] = []

    @property
    def selection(self) -> tuple[int, int]:
        anchor = self.caret if self.anchor is None else self.anchor
        return min(anchor, self.caret), max(anchor, self.caret)

    @property
    def offered(self) -> bool:
        """All of the text is selected, so that the first letter typed replaces it."""
        return self.selection == (0, len(self.text))

    @offered.setter
    def offered(self, on: bool) -> None:
        if on:
            self.anchor, self.caret = 0, len(self.text)
        else:
            self.anchor = None

    def move(self, place: int, *, selecting: bool = False) -> None:
        if not selecting:
            self.anchor = None
        elif self.anchor is None:
            self.anchor = self.caret
        self.caret = place

    def point(self, place: int, clicks: int) -> None:
        """Two clicks select a word and three select all. With none, the selection is drawn out to the place."""
        self.move(place, selecting=not clicks)
        if clicks == 2:
            self.anchor, self.caret = self._past_all(place, -1, word=True), self._past_all(place, 1, word=True)
        elif clicks > 2:
            self.offered = True

    def break_line(self) -> None:
        self._put("\n")

    def type(self, letters: str) -> None:
        """In a box of one line, a line break that is pasted becomes a space."""
        lines = letters.replace("\t", " ").splitlines()
        kept = ("".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cs")) for line in lines)
        self.composing = ""
        if letters := ("\n" if self.place_below else " ").join(kept):
            self._put(letters)

    def key(self, key: int, mods: int) -> bool:
        """Whether the key was the box's. Letters are, though they arrive as text, so that none is a shortcut too."""
        if self.composing:
            return True
        shift, (start, end) = bool(mods & pygame.KMOD_SHIFT), self.selection
        command = is_command(mods)
        if (place := self._place_for(key, mods)) is not None:
            self.move(place, selecting=shift)
        elif command and key == pygame.K_a:
            self.offered = True
        elif command and key in (pygame.K_c, pygame.K_INSERT):
            self._copy()
        elif (command and key == pygame.K_x) or (shift and key == pygame.K_DELETE and start < end):
            if self._copy():
                self._put("")
        elif (command and key == pygame.K_v) or (shift and key == pygame.K_INSERT):
            with suppress(pygame.error, UnicodeError):  # The clipboard holds no text.
                self.type(pygame.scrap.get_text())
        elif command and (key == pygame.K_y or (key == pygame.K_z and shift)):
            self._restore(self._undone, self._past)
        elif command and key == pygame.K_z:
            self._restore(self._past, self._undone)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end:
                self.anchor = self._step(-1 if key == pygame.K_BACKSPACE else 1, mods)
            self._put("")
        return key not in _NOT_OURS

    def _put(self, letters: str) -> None:
        """In place of the selection."""
        start, end = self.selection
        room, edges = max(0, self.most - len(self.text) + end - start), letter_edges(letters)
        letters = letters[: edges[bisect_right(edges, room) - 1]]
        text = self.text[:start] + letters + self.text[end:]
        if text != self.text:
            self._past.append((self.text, self.caret))
            self._undone.clear()
        self._become(text, start + len(letters))

    def _restore(self, source: list[tuple[str, int]], other: list[tuple[str, int]]) -> None:
        if source:
            other.append((self.text, self.caret))
            self._become(*source.pop())

    def _become(self, text: str, caret: int) -> None:
        self.move(caret)
        if text != self.text:
            self.text = text
            self.changed(text)

    def _copy(self) -> bool:
        """Whether anything was copied."""
        start, end = self.selection
        with suppress(pygame.error):
            if start < end:
                pygame.scrap.put_text(self.text[start:end])
                return True
        return False

    def _place_for(self, key: int, mods: int) -> int | None:
        """Where a key takes the caret, if it is one that does."""
        start, end = self.selection
        if key in (pygame.K_LEFT, pygame.K_RIGHT):
            paragraph = self.text[self._line_end(-1) : self._line_end(1)]
            way = 1 if (key == pygame.K_RIGHT) != runs_backwards(paragraph) else -1
            if start < end and not mods & (pygame.KMOD_SHIFT | pygame.KMOD_ALT | COMMAND):
                return end if way > 0 else start
            return self._step(way, mods)
        if key in (pygame.K_UP, pygame.K_DOWN) and self.place_below and not mods & COMMAND:
            return self.place_below(1 if key == pygame.K_DOWN else -1)
        if key in (pygame.K_HOME, pygame.K_END) and not mods & COMMAND:
            return self._line_end(1 if key == pygame.K_END else -1)
        return {pygame.K_HOME: 0, pygame.K_UP: 0, pygame.K_END: len(self.text), pygame.K_DOWN: len(self.text)}.get(key)

    def _step(self, way: int, mods: int) -> int:
        """A letter from the caret, or a word with Ctrl or Alt. On a Mac, Cmd goes to the end of the line."""
        if mods & pygame.KMOD_GUI and sys.platform == "darwin":
            return self._line_end(way)
        if mods & (COMMAND | pygame.KMOD_ALT):
            return self._past_all(self._past_all(self.caret, way, word=False), way, word=True)
        edges = letter_edges(self.text)
        if way < 0:
            return edges[max(0, bisect_left(edges, self.caret) - 1)]
        return edges[min(len(edges) - 1, bisect_right(edges, self.caret))]

    def _past_all(self, place: int, way: int, *, word: bool) -> int:
        """Past the letters of a word, or past all that are not."""
        ahead = self.text[place:] if way > 0 else self.text[:place][::-1]
        return place + way * next((n for n, letter in enumerate(ahead) if _in_word(letter) != word), len(ahead))

    def _line_end(self, way: int) -> int:
        if way < 0:
            return self.text.rfind("\n", 0, self.caret) + 1
        return (self.text + "\n").index("\n", self.caret)
