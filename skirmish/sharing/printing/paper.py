"""Pages measured in inches, with lettering in any script."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

import pygame
from fpdf import FPDF, ViewerPreferences
from fpdf.enums import StrokeCapStyle, StrokeJoinStyle, TextMode
from PIL import Image

from skirmish import __version__
from skirmish.draw import lettering
from skirmish.draw.fonts import OWN, Face, inked, is_own
from skirmish.draw.palette import Colour, rgb
from skirmish.engine.values import Point
from skirmish.geometry.plan import Box

PAPERS = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11.0)}
MARGIN = 0.38
"""Few printers reach nearer to the edge."""
POINT = 1 / 72
TEXT, GREY, PALE, RED = (rgb(code) for code in ("#1b2230", "#667085", "#c5cad3", "#b3261e"))
_FACES: tuple[Face, ...] = ("text", "bold", "title")
_MEASURED_AT = 100
"""The pixels at which text is measured and broken into lines, by the same code as in the window."""
_KERNING = 1.02
"""The window kerns and the PDF does not, so a line may come out so much longer."""
_PIXELS_A_POINT = 7

Anchor = Literal["left", "centre", "right"]


class Ink(NamedTuple):
    """How a shape is drawn. The `width` of its line and the lengths of its `dash` are in points."""

    line: Colour | None = TEXT
    width: float = 0.6
    fill: Colour | None = None
    dash: tuple[float, float] = (0, 0)
    opacity: float = 1.0
    """Of the fill."""


class Type(NamedTuple):
    size: float = 9
    face: Face = "text"
    colour: Colour = TEXT

    @property
    def leading(self) -> float:
        return 1.33 * self.size * POINT

    def width(self, text: str) -> float:
        return lettering.width_of(text, self.face, _MEASURED_AT) * self.size * POINT / _MEASURED_AT

    def lines(self, text: str, room: float) -> tuple[str, ...]:
        return lettering.wrapped(text, self.face, _MEASURED_AT, self._pixels(room)) if text else ()

    def shortened(self, text: str, room: float) -> str:
        return lettering.shortened(text, self.face, _MEASURED_AT, self._pixels(room))

    def shrunk(self, text: str, room: float, least: float) -> "Type":
        """As much smaller as it takes for a line to fit, down to a size."""
        fitting = self.size * room / (1.01 * _KERNING * max(self.width(text), POINT))
        return self._replace(size=max(least, min(self.size, fitting)))

    def _pixels(self, room: float) -> int:
        return int(room / _KERNING / (self.size * POINT) * _MEASURED_AT)


class _Pdf(FPDF):
    def spell_out(self, text: str, x: float, y: float, width: float) -> None:
        """Say what a picture of some words says, so that they can be searched for, copied and read aloud."""
        self._out(f"/Span <</ActualText <FEFF{inked(text).encode('utf-16-be', 'replace').hex()}>>> BDC")
        with self.local_context(text_mode=TextMode.INVISIBLE):
            self.text(x, y, "x" * max(1, int(width / self.get_string_width("x"))))
        self._out("EMC")


class Paper:
    def __init__(self, kind: str, title: str) -> None:
        self.upright = self.size = PAPERS[kind]
        self.title = title
        self.sections: list[tuple[str, int]] = []
        """Each with its first page."""
        self._pdf = pdf = _Pdf(unit="in", format=self.upright)
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages("")  # Else a name with {nb} in it would become a number.
        pdf.set_title(title)
        pdf.set_creator(f"Skirmish {__version__}")
        pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
        for face in _FACES:
            # fpdf embeds OpenType outlines in a way that viewers complain of, so each has a twin in TrueType.
            pdf.add_font(face, fname=OWN[face].with_suffix(".ttf"))

    @property
    def pages(self) -> int:
        return self._pdf.page

    def finished(self) -> bytes:
        return bytes(self._pdf.output())

    def page(self, heading: str, *, secret: bool = False, sideways: bool = False, section: str = "") -> None:
        """Begin a page, under a line that says what it is and who may see it."""
        self._pdf.add_page(orientation="L" if sideways else "P")
        self.size = width, _ = (self.upright[1], self.upright[0]) if sideways else self.upright
        if section:
            self.sections.append((section, self.pages))
            self._pdf.start_section(section)
        whose = f"Game master only · {self.pages}" if secret else str(self.pages)
        mark = Type(7.5, "bold", RED if secret else GREY)
        self.text(whose, width - MARGIN, 0.36, mark, "right")
        room = width - 2 * MARGIN - mark.width(whose) - 0.2
        room -= self.text(heading, MARGIN, 0.36, Type(7.5, "bold"), room=room * 0.7)
        self.text(self.title, width - MARGIN - mark.width(whose) - 0.1, 0.36, Type(7.5, colour=GREY), "right", room)

    def text(self, text: str, x: float, y: float, style: Type, anchor: Anchor = "left", room: float = 0) -> float:
        """One line, with its baseline at `y`. Gives its width."""
        text = " ".join(text.split())
        text = style.shortened(text, room) if room else text
        if not inked(text):
            return 0
        text, face = lettering.as_set(text, style.face)
        pdf, own = self._pdf, is_own(text)
        pdf.set_font(face, size=style.size)
        width = pdf.get_string_width(text) if own else style.width(text)
        x -= width * {"left": 0, "centre": 0.5, "right": 1}[anchor]
        if own:
            pdf.set_text_color(*style.colour)
            pdf.text(x, y, text)
        else:
            self._shaped(text, x, y, style._replace(face=face))
            pdf.spell_out(text, x, y, width)
        return width

    def _shaped(self, text: str, x: float, y: float, style: Type) -> None:
        """Other scripts are set as in the window, with this machine's fonts, and go in as a fine picture."""
        pixels = round(style.size * _PIXELS_A_POINT)
        line, font = lettering.set_in(text, style.face, pixels, style.colour), lettering.font(style.face, pixels)
        pixel, above = style.size * POINT / pixels, font.get_ascent() + (line.height - font.get_height()) / 2
        if line.width:
            self.picture(line, (x, y - above * pixel, line.width * pixel, line.height * pixel))

    def paragraph(self, text: str, x: float, y: float, room: float, style: Type) -> float:
        """`y` is its top. Gives its bottom."""
        for line in style.lines(text, room):
            self.text(line, x, y + 0.75 * style.leading, style)
            y += style.leading
        return y

    def picture(self, picture: pygame.Surface, box: Box) -> None:
        """With its clear parts clear."""
        self._pdf.image(Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA")), *box)

    def photograph(self, picture: pygame.Surface, box: Box) -> None:
        """As a JPEG, which is far quicker and smaller."""
        data = io.BytesIO()
        Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB")).save(data, "JPEG", quality=88)
        self._pdf.image(data, *box)

    @contextmanager
    def _inked(self, ink: Ink) -> Iterator[str]:
        pdf = self._pdf
        with pdf.local_context(
            fill_opacity=ink.opacity, stroke_join_style=StrokeJoinStyle.ROUND, stroke_cap_style=StrokeCapStyle.BUTT
        ):
            pdf.set_line_width(ink.width * POINT)
            pdf.set_dash_pattern(ink.dash[0] * POINT, ink.dash[1] * POINT)
            pdf.set_draw_color(*(ink.line or TEXT))
            pdf.set_fill_color(*(ink.fill or TEXT))
            yield ("D" if ink.line else "") + ("F" if ink.fill else "")

    def lines(self, lines: Sequence[Sequence[Point]], ink: Ink, *, closed: bool = False) -> None:
        with self._inked(ink) as style:
            for points in lines:
                if len(points) > 1:
                    self._pdf.polyline(list(points), polygon=closed, style=style)

    def boxes(self, boxes: Sequence[Box], ink: Ink) -> None:
        with self._inked(ink) as style:
            for box in boxes:
                self._pdf.rect(*box, style=style)

    def disc(self, at: Point, radius: float, ink: Ink) -> None:
        with self._inked(ink) as style:
            self._pdf.ellipse(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius, style=style)

    @contextmanager
    def within(self, box: Box) -> Iterator[None]:
        # fpdf must be told that colours and fonts go back to what they were.
        with self._pdf.local_context(), self._pdf.rect_clip(*box):
            yield

    @contextmanager
    def turned(self, about: Point, degrees: float) -> Iterator[None]:
        with self._pdf.rotation(degrees, *about):
            yield
