"""The surface that screens draw on, in units that scale with the window.

Each frame draws everything afresh, or a kept panel of it, and notes where it can be clicked.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

import pygame
from pygame import FRect

from skirmish.draw import vector
from skirmish.draw.fonts import Face
from skirmish.draw.lettering import set_in, shortened, stretches, width_of, wrapped
from skirmish.draw.palette import CREAM, FAINT, INK, Colour
from skirmish.draw.runs import runs_backwards
from skirmish.engine.values import Point
from skirmish.play.terms import Glossary, Term
from skirmish.ui.widgets import terms
from skirmish.ui.widgets.layout import Stack, padded
from skirmish.ui.widgets.text_box import TextBox

Action = Callable[[], object]
Anchor = Literal["left", "centre", "right"]

SMALLEST = (1500, 840)
"""Screens are laid out in units, scaled so that at least this many fit."""


class Hot(NamedTuple):
    """A place that answers to the mouse, in pixels."""

    area: pygame.Rect
    name: str
    action: Action | None
    tip: str
    point: Callable[[int], object] | None = None
    """Called as the button goes down, with the count of clicks, and then with 0 as the pointer is dragged."""
    term: bool = False
    """A word that explains itself. Clicks pass through it, to whatever it is written on."""


class _Kept(NamedTuple):
    """A panel as it was drawn, with the places that answer to the mouse and the names of the lists that scroll."""

    shows: tuple[object, ...]
    box: pygame.Rect
    hots: list[Hot]
    lists: list[str]


class Canvas:
    def __init__(self, surface: pygame.Surface) -> None:
        self.mouse: Point = (-1.0, -1.0)
        self.hots: list[Hot] = []
        self.cut: set[str] = set()
        """Text that had to be shortened to fit."""
        self._scrolled: dict[str, tuple[float, float, pygame.Rect]] = {}
        self._live: list[str] = []
        self._panels: dict[str, _Kept] = {}
        """Those that are on the surface, with nothing drawn over them."""
        self._pictures: dict[str, tuple[object, pygame.Surface]] = {}
        self.focus: TextBox | None = None
        self.caret: pygame.Rect | None = None
        """Where the box with the focus was drawn in this frame, if it was."""
        self.begin(surface)

    def begin(self, surface: pygame.Surface, magnified: float = 1) -> None:
        self.surface, self._kept, self._panels = surface, self._panels, {}
        self.scale = magnified * min(surface.width / SMALLEST[0], surface.height / SMALLEST[1])
        self.width, self.height = surface.width / self.scale, surface.height / self.scale
        self.area = FRect(0, 0, self.width, self.height)
        self.over = self.hot_at(self.mouse)
        self.hots, self._live, self.caret = [], [], None
        self.glossary = Glossary()
        """The terms of the game that is shown. A screen sets it as it begins to draw, and its dialogs share it."""
        self._explaining: terms.Manner | None = None

    def px(self, area: FRect) -> pygame.Rect:
        left, top, right, bottom = (round(edge * self.scale) for edge in (*area.topleft, *area.bottomright))
        return pygame.Rect(left, top, max(0, right - left), max(0, bottom - top))

    def hot_at(self, pixel: Point) -> Hot | None:
        return next((hot for hot in reversed(self.hots) if not hot.term and hot.area.collidepoint(pixel)), None)

    def hot(self, area: FRect, name: str, action: Action | None = None, tip: str = "") -> bool:
        """Whether the pointer is over it."""
        hot = Hot(self.px(area).clip(self.surface.get_clip()), name, action, tip)
        self.hots.append(hot)
        return self.over is not None and self.over[:2] == hot[:2]

    def fill(self, area: FRect, colour: Colour) -> None:
        self.surface.fill(colour, self.px(area))

    def picture(self, name: str, key: object, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        """A picture that is slow to make, kept under a name for as long as its key is the same."""
        if name not in self._pictures or self._pictures[name][0] != key:
            self._pictures[name] = (key, make())
        return self._pictures[name][1]

    def forget_pictures(self) -> None:
        """The palette has changed, and so all that was kept must be drawn again."""
        self._pictures.clear()
        self.forget_panels()

    def dim(self, depth: int, but: FRect | None = None) -> None:
        """Darken all that is drawn so far, `but` for one panel, and put it out of reach."""

        def veil() -> pygame.Surface:
            surface = pygame.Surface(self.surface.size, pygame.SRCALPHA)
            surface.fill((*INK, depth))
            if spared:
                pygame.draw.rect(surface, (0, 0, 0, 0), spared, border_radius=round(12 * self.scale))
            return surface

        self.forget_panels()
        spared = tuple(self.px(but)) if but else ()
        self.surface.blit(self.picture("veil", (self.surface.size, depth, spared), veil))
        self.hots, self._live = [Hot(self.surface.get_rect(), "veil", None, "")], []

    def plate(self, area: FRect, fill: Colour | None, radius: float = 10, edge: Colour | None = None) -> None:
        box = self.px(area)
        self.surface.blit(
            vector.plate(box.size, fill, round(radius * self.scale), edge, max(1, round(1.6 * self.scale))), box
        )

    def stamp(self, sprite: pygame.Surface, x: float, y: float) -> None:
        self.surface.blit(sprite, sprite.get_rect(center=(round(x * self.scale), round(y * self.scale))))

    def icon(self, name: str, x: float, y: float, size: float = 20, colour: Colour = CREAM) -> None:
        self.stamp(vector.icon(name, colour, round(size * self.scale)), x, y)

    def measure(self, text: str, size: float = 14, face: Face = "text") -> float:
        return width_of(text, face, round(size * self.scale)) / self.scale

    @contextmanager
    def explaining(self, *, named: bool = True, marked: bool = True) -> Iterator[None]:
        """For a while, each of the `glossary`'s terms in the text that is drawn explains itself when pointed at.

        `named` is false where the text can hold nobody's name, as a stat's label cannot. `marked` underlines the terms.
        """
        before, self._explaining = self._explaining, terms.Manner(named, marked)
        yield
        self._explaining = before

    def _terms_in(self, text: str) -> Sequence[Term]:
        return self.glossary.find(text, named=self._explaining.named) if self._explaining else ()

    def _explain(self, term: Term, box: pygame.Rect, colour: Colour) -> None:
        self.hots.append(Hot(box.clip(self.surface.get_clip()), f"term {term.words}", None, term.meaning, term=True))
        if self._explaining and self._explaining.marked:
            self.surface.blit(terms.dots(box.width, colour, max(1, round(self.scale))), (box.x, box.bottom - 1))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 14,
        colour: Colour = CREAM,
        *,
        face: Face = "text",
        anchor: Anchor = "left",
        room: float = 0,
        found: Sequence[Term] | None = None,
    ) -> float:
        """One line, centred on `y`. It shrinks a little to fit `room`, and then is cut. Gives its width.

        A line of a paragraph is given the terms that were `found` in the whole.
        """
        points, pixels = round(size * self.scale), int(room * self.scale)
        while room and points > size * self.scale * 0.8 and width_of(text, face, points) > pixels:
            points -= 1
        if room and (short := shortened(text, face, points, pixels)) != text:
            self.cut.add(text)
            text = short
        letters = set_in(text, face, points, colour)
        left = x * self.scale - letters.width * {"left": 0, "centre": 0.5, "right": 1}[anchor]
        lower = 0.1 * points if face == "title" else 0
        top = round(y * self.scale - letters.height / 2 + lower)
        self.surface.blit(letters, (round(left), top))
        for term in self._terms_in(text) if found is None else found:
            for start, end in stretches(text, face, points, term.start, term.end):
                self._explain(term, pygame.Rect(round(left) + start, top, end - start, letters.height), colour)
        return letters.width / self.scale

    def lines(self, text: str, width: float, size: float = 14, face: Face = "text") -> tuple[str, ...]:
        return wrapped(text, face, round(size * self.scale), int(width * self.scale)) if text else ()

    def depth(self, text: str, width: float, size: float = 14, face: Face = "text") -> float:
        return sum(size * (1.42 if line else 0.7) for line in self.lines(text, width, size, face))

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        size: float = 14,
        *,
        colour: Colour = CREAM,
        face: Face = "text",
    ) -> float:
        """Wrapped text whose top is at `y`. Gives its bottom."""
        lines = self.lines(text, width, size, face)
        for line, found in zip(lines, terms.by_line(lines, self._terms_in(" ".join(lines))), strict=True):
            # A lone line is a label, and stays beside what it labels.
            if len(lines) > 1 and runs_backwards(line):
                self.text(line, x + width, y + size * 0.71, size, colour, face=face, anchor="right", found=found)
            else:
                self.text(line, x, y + size * 0.71, size, colour, face=face, found=found)
            y += size * (1.42 if line else 0.7)
        return y

    def _bring_into_view(self, name: str, area: FRect, top: float, bottom: float) -> None:
        """Scroll a list no further than shows what lies between these depths in it."""
        offset = min(top, max(self._scrolled.get(name, (0.0,))[0], bottom - area.height))
        self._scrolled[name] = (offset, offset, self.px(area))

    @contextmanager
    def scrolling(self, name: str, area: FRect, *, margin: float = 0, gutter: float = 0) -> Iterator[Stack]:
        """A stack that scrolls in an area. Its bar stands in the `gutter`, on the right; `margin` is on the left."""
        offset, clip = self._scrolled.get(name, (0.0,))[0], self.surface.get_clip()
        stack, whole = Stack(area), padded(area, left=-margin, right=-gutter)
        stack.skip(-offset)
        self.surface.set_clip(self.px(whole).clip(clip))
        yield stack
        self.surface.set_clip(clip)
        spare = max(0.0, stack.y + offset - whole.bottom)
        self._scrolled[name] = (min(offset, spare), spare, self.px(whole))
        self._live.append(name)
        if spare > 1:
            length = max(24.0, whole.height**2 / (whole.height + spare))
            top = whole.y + (whole.height - length) * min(1, offset / spare)
            self.plate(FRect(whole.right - 5, top, 4, length), FAINT, 2)

    def panel(self, name: str, area: FRect, colour: Colour, shows: tuple[object, ...] | None, draw: Action) -> None:
        """A filled area that is left as the last frame drew it, unless something has changed.

        `shows` is all that `draw` depends on, or None if that cannot be said.
        """
        box, kept = self.px(area), self._kept.get(name)
        over = self.over[:2] if self.over and self.over.area.colliderect(box) else None
        now = (box, self.scale, over, [self._scrolled.get(each) for each in kept.lists] if kept else [], shows)
        if kept and shows is not None and kept.shows == now:
            self.hots += kept.hots
            self._live += kept.lists
            self._panels[name] = kept
            return
        hots, lists = len(self.hots), len(self._live)
        self.surface.fill(colour, box)
        draw()
        self._panels[name] = _Kept(now, box, self.hots[hots:], self._live[lists:])

    def forget_panels(self, under: FRect | None = None) -> None:
        """Something has covered them, or all, and so they must be drawn again."""
        self._panels = {
            n: kept for n, kept in self._panels.items() if under and not kept.box.colliderect(self.px(under))
        }

    @contextmanager
    def unseen(self, width: float) -> Iterator[Stack]:
        """A stack on which nothing shows or can be clicked. Its `y` then measures what was drawn."""
        clip, hots, cut = self.surface.get_clip(), self.hots, self.cut
        self.surface.set_clip((0, 0, 0, 0))
        self.hots, self.cut = [], set()
        yield Stack(FRect(0, 0, width, 0))
        self.surface.set_clip(clip)
        self.hots, self.cut = hots, cut

    def forget_scrolling(self, prefix: str) -> None:
        """Lists whose names begin so start at the top again."""
        self._scrolled = {name: place for name, place in self._scrolled.items() if not name.startswith(prefix)}
        self._live = [name for name in self._live if name in self._scrolled]

    def scroll(self, notches: float) -> bool:
        for name in reversed(self._live):
            offset, spare, area = self._scrolled[name]
            if area.collidepoint(self.mouse):
                self._scrolled[name] = (min(spare, max(0.0, offset - 48 * notches)), spare, area)
                return True
        return False

    def show_tip(self) -> None:
        top = next((hot for hot in reversed(self.hots) if hot.area.collidepoint(self.mouse)), None)
        if top and top.term:
            self._show_meaning(top)
            return
        if not (self.over and self.over.tip and any(hot[:2] == self.over[:2] for hot in self.hots)):
            return
        tip = terms.with_footnotes(self.over.tip, self.glossary)
        width = min(280.0, max(self.measure(line, 13) for line in tip.split("\n")) + 3)
        box = FRect(0, 0, width + 22, self.depth(tip, width, 13) + 14)
        self._place_tip(box, self.over.area)
        box.clamp_ip(padded(self.area, x=4, y=4))
        self.forget_panels(box)
        self.plate(box, CREAM, 7)
        self.paragraph(tip, box.x + 11, box.y + 7, width, 13, colour=INK)

    def _show_meaning(self, term: Hot) -> None:
        """Above the word, and over the tip of anything that the word is written on."""
        words, under = term.name.removeprefix("term "), self.hot_at(self.mouse)
        also = under.tip if under and under.tip != term.tip else ""
        width = min(300.0, max(self.measure(each, 13, "bold") for each in (words, term.tip, also)) + 3)
        depth = 21 + self.depth(term.tip, width, 13) + (self.depth(also, width, 13) + 8 if also else 0)
        box = FRect(0, 0, width + 24, depth + 18)
        self._place_tip(box, (under if under and also else term).area)
        box.clamp_ip(padded(self.area, x=4, y=4))
        self.forget_panels(box)
        self.plate(box, CREAM, 9, INK)
        self.text(words[0].upper() + words[1:], box.x + 12, box.y + 19, 14, INK, face="bold", room=width)
        below = self.paragraph(term.tip, box.x + 12, box.y + 30, width, 13, colour=INK)
        self.paragraph(also, box.x + 12, below + 8, width, 13, colour=INK, face="medium")

    def _place_tip(self, box: FRect, about: pygame.Rect) -> None:
        """Above its widget, but beside a side panel, where it would hide the words that the widget answers."""
        sides = (kept.box for kept in self._panels.values() if kept.box.height > kept.box.width)
        if side := next((side for side in sides if side.contains(about)), None):
            box.centery = about.centery / self.scale
            box.left = side.right / self.scale + 6 if side.left == 0 else side.left / self.scale - 6 - box.width
            return
        box.midbottom = (about.centerx / self.scale, about.top / self.scale - 6)
        if box.top < 4:
            box.top = about.bottom / self.scale + 6
