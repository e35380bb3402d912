"""Buttons, choices, ticks, boxes to type in, and the frame of a dialog."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from pygame import FRect

from skirmish.draw.fonts import Face
from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, INK, PANEL, RAISED, TEAL, WHITE, Colour, mix
from skirmish.ui.widgets import text_rows
from skirmish.ui.widgets.canvas import Action, Anchor
from skirmish.ui.widgets.floating import Floating
from skirmish.ui.widgets.layout import Stack, aligned, equal, padded, row
from skirmish.ui.widgets.text_box import TextBox

T = TypeVar("T")

_KINDS: dict[str, tuple[Colour, Colour]] = {"plain": (CARD, CREAM), "main": (GOLD, INK), "on": (TEAL, INK)}
_ICON_ROOM = 26
_FRAME_HEAD = 76
_FRAME_MARGIN = 28


class Ui(Floating):
    """A canvas with controls."""

    def label(
        self,
        area: FRect,
        text: str,
        size: float = 14,
        colour: Colour = CREAM,
        face: Face = "text",
        *,
        anchor: Anchor = "left",
    ) -> float:
        """One line that fits a cell. Gives its width."""
        x = {"left": area.x, "centre": area.centerx, "right": area.right}[anchor]
        return self.text(text, x, area.centery, size, colour, face=face, anchor=anchor, room=area.width)

    def write(self, stack: Stack, text: str, size: float = 14, colour: Colour = CREAM, face: Face = "text") -> None:
        """A paragraph, as the next cell of a stack."""
        stack.y = self.paragraph(text, stack.x, stack.y, stack.width, size, colour=colour, face=face)

    def section(self, stack: Stack, text: str, above: float, below: float) -> None:
        """A heading in a stack, with so much room on each side of its middle."""
        self.heading(text, stack.x, stack.y + above, stack.width)
        stack.skip(above + below)

    def frame(self, title: str, width: float, height: float, icon: str = "", tallest: float = 0) -> FRect:
        """Draws a dialog's box, and gives the room inside it. If it may grow to `tallest`, its top stays put."""
        border = _FRAME_HEAD + _FRAME_MARGIN
        top = max(20, (self.height - max(height, tallest) - border) / 2)
        box = aligned(padded(self.area, top=top), width, min(height + border, self.height - 40), down="start")
        self.plate(box, PANEL, 16, RAISED)
        left, room = box.x + _FRAME_MARGIN, width - 96
        if icon:
            self.icon(icon, left + 14, box.y + 41, 26, GOLD)
            left += 40
        if self.measure(title, 22, "title") <= room:
            self.text(title, left, box.y + 42, 26, CREAM, face="title", room=room)
        else:
            self.paragraph(
                title, left, box.y + 41 - self.depth(title, room, 16, "bold") / 2, room, 16, colour=CREAM, face="bold"
            )
        return padded(box, x=_FRAME_MARGIN, top=_FRAME_HEAD, bottom=_FRAME_MARGIN)

    def heading(self, text: str, x: float, y: float, room: float = 0) -> None:
        self.text(text, x, y, 12, DIM, face="caps", room=room)

    def button(
        self,
        area: FRect,
        label: str,
        action: Action,
        kind: str = "plain",
        icon: str = "",
        *,
        barred: str = "",
        tip: str = "",
        size: float = 15,
    ) -> None:
        """With an icon and no room for it, the label becomes the tip."""
        bare = bool(icon) and area.width < 56
        fill, ink = (mix(CARD, INK, 0.3), FAINT) if barred else _KINDS[kind]
        if bare and not tip:
            tip = label
        if self.hot(area, label, None if barred else action, barred or tip) and not barred:
            fill = RAISED if kind == "plain" else mix(fill, WHITE, 0.18)
        self.plate(area, fill, 9)
        lead = _ICON_ROOM if icon else 0
        if icon:
            wide = -8 if bare else min(self.measure(label, size, "bold"), area.width - 12 - lead)
            self.icon(icon, area.centerx - wide / 2 - 4, area.centery, 18, ink)
        if not bare:
            self.text(
                label,
                area.centerx + lead / 2,
                area.centery,
                size,
                ink,
                face="bold",
                anchor="centre",
                room=area.width - 12 - lead,
            )

    def choice(
        self, area: FRect, name: str, choices: Sequence[tuple[T, str]], value: T, choose: Callable[[T], object]
    ) -> None:
        """A row of buttons of which one is on."""
        self.plate(area, CARD, 8)
        for part, (option, label) in zip(row(area, *equal(len(choices))), choices, strict=True):
            over = self.hot(part, f"{name}: {label}", partial(choose, option))
            if over or option == value:
                self.plate(part, TEAL if option == value else RAISED, 8)
            self.label(padded(part, x=3), label, 13, INK if option == value else DIM, "bold", anchor="centre")

    def _box(self, area: FRect, name: str, box: TextBox, place: Callable[[], int]) -> None:
        """`place` gives the place in the text that the pointer is at."""

        def focus() -> None:
            self.focus = box

        def point(clicks: int) -> None:
            focus()
            if not box.composing:
                box.point(min(place(), len(box.text)), clicks)

        over = self.hot(area, name, focus)
        self.hots[-1] = self.hots[-1]._replace(point=point)
        self.plate(area, INK, 9, TEAL if self.focus is box else DIM if over else FAINT)

    def entry(self, area: FRect, name: str, box: TextBox, size: float = 17) -> None:
        """A line to type in."""
        inner, focused, clip = self.px(area.inflate(-28, 0)), self.focus is box, self.surface.get_clip()
        line = text_rows.one_row(box, round(size * self.scale), inner, focused=focused)
        self._box(area, name, box, lambda: line._replace(left=inner.x - box.slid).place_at(self.mouse[0]))
        self.surface.set_clip(inner.inflate(4, 0).clip(clip))
        text_rows.draw_row(self.surface, box, line, inner.centery, focused=focused)
        if focused:
            self.caret = text_rows.draw_caret(self.surface, box, line, inner.centery)
        elif not box.text:
            self.text("Click to type", area.x + 14, area.centery, 14, DIM)
        self.surface.set_clip(clip)

    def page(self, area: FRect, name: str, box: TextBox, size: float = 16) -> None:
        """Several lines to type in. They scroll to follow the caret."""
        inner, focused, pitch = area.inflate(-8, -16), self.focus is box, size * 1.44
        rows = text_rows.rows_of(box, round(size * self.scale), self.px(area.inflate(-40, 0)))
        text, caret = text_rows.as_shown(box)
        number = text_rows.row_with(rows, caret)
        if box.followed != (caret, text):
            box.followed = (caret, text)
            self._bring_into_view(name, inner, number * pitch, (number + 1) * pitch)

        def pointed() -> int:
            down = self.mouse[1] / self.scale - inner.y + self._scrolled[name][0]
            return text_rows.place_in(rows, int(down // pitch), self.mouse[0])

        def below(lines: int) -> int:
            now = text_rows.rows_of(box, round(size * self.scale), self.px(area.inflate(-40, 0)))
            here = text_rows.row_with(now, box.caret)
            return text_rows.place_in(now, here + lines, now[here].x_of(box.caret))

        box.place_below = below
        self._box(area, name, box, pointed)
        with self.scrolling(name, inner) as stack:
            for place, line in enumerate(rows):
                middle = (stack.y + pitch / 2) * self.scale
                if inner.y - pitch < stack.y < inner.bottom:
                    text_rows.draw_row(self.surface, box, line, middle, focused=focused)
                if focused and place == number:
                    self.caret = text_rows.draw_caret(self.surface, box, line, middle).clamp(self.px(inner))
                stack.skip(pitch)

    def tick(self, area: FRect, label: str, on: bool, action: Action, tip: str = "") -> None:
        over = self.hot(area, label, action, tip)
        self.plate(aligned(area, 18, 18, "start"), TEAL if on else RAISED, 5)
        if on:
            self.icon("check", area.x + 9, area.centery, 14, INK)
        self.label(padded(area, left=27), label, 13, CREAM if on or over else DIM)
