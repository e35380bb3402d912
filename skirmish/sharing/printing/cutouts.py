"""What is cut out: a card for each figure, figures that stand up, and counters for things."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

import pygame

from skirmish.draw.cast import portrait
from skirmish.draw.palette import TONES, WHITE, mix
from skirmish.draw.tokens import sprite_of
from skirmish.engine.scene import Sheet, Token
from skirmish.engine.values import Point
from skirmish.sharing.printing.boards import paled
from skirmish.sharing.printing.columns import BOTTOM, TOP
from skirmish.sharing.printing.paper import GREY, MARGIN, PALE, TEXT, Ink, Paper, Type
from skirmish.sharing.printing.sheets import draw_badge

_CARD = (2.5, 3.25)
_PAD = 0.12
_WIDE, _FACE, _FLAP = 1.0, 1.15, 0.45
"""Of a stand-up figure. It is as wide as a base."""
_DOTS = 240
_MOST_BOXES = 45
"""More health than this is written as a number."""
_CUT, _FOLD = Ink(GREY, 0.4), Ink(GREY, 0.4, dash=(2, 2))


class Card(NamedTuple):
    sheet: Sheet
    label: str


class Cutter:
    """Finds room for one piece after another, in rows, on as many pages as it takes."""

    def __init__(self, paper: Paper, heading: str, advice: str = "", *, secret: bool) -> None:
        self._paper, self._heading, self._advice, self._secret = paper, heading, advice, secret
        self._begun = False
        self._x = self._y = self._row = 0.0

    def take(self, size: Point) -> Point:
        paper = self._paper
        if self._x + size[0] > paper.upright[0] - MARGIN + 0.001 or size[1] != self._row:
            self._x, self._y, self._row = MARGIN, self._y + self._row, size[1]
        if not self._begun or self._y + size[1] > paper.upright[1] - BOTTOM:
            paper.page(self._heading, secret=self._secret, section="" if self._begun else self._heading)
            room = paper.upright[0] - 2 * MARGIN
            self._begun, self._x = True, MARGIN
            self._y = paper.paragraph(self._advice, MARGIN, TOP - 0.08, room, Type(8)) + 0.08
        self._x += size[0]
        return (self._x - size[0], self._y)


def print_cards(paper: Paper, cards: Sequence[Card], heading: str, *, secret: bool) -> Iterator[None]:
    cutter = Cutter(paper, heading, secret=secret)
    for card in cards:
        _card(paper, card, *cutter.take(_CARD))
        yield


def _card(paper: Paper, card: Card, left: float, top: float) -> None:
    sheet, (width, height) = card.sheet, _CARD
    x, room = left + _PAD, width - 2 * _PAD
    paper.boxes([(left, top, width, height)], _CUT)
    beside = 0.0
    if sheet.look:
        paper.photograph(portrait(sheet.look, _pixels(), sheet.tone), (x, top + _PAD, 0.7, 0.7 * _FACE))
        beside = 0.8
    if card.label:
        draw_badge(paper, card.label, sheet.tone, left + width - _PAD - 0.07, top + _PAD + 0.07, square=False)
    names = (Type(size, "bold") for size in (13, 10, 8))
    name = next((each for each in names if len(each.lines(sheet.name, room - beside)) * each.leading < 0.6), None)
    y = paper.paragraph(sheet.name, x + beside, top + _PAD + 0.15, room - beside, name or Type(6, "bold"))
    paper.text(sheet.state, x + beside, y + 0.11, Type(7.5, colour=GREY), room=room - beside)
    y = top + 1.0
    for number, (label, value) in enumerate(sheet.stats):
        cell = room / len(sheet.stats)
        middle = x + (number + 0.5) * cell
        paper.boxes([(x + number * cell + 0.015, y, cell - 0.03, 0.42)], Ink(None, fill=_tint(sheet)))
        paper.text(value, middle, y + 0.23, Type(14, "bold").shrunk(value, cell - 0.06, 5), "centre")
        paper.text(label, middle, y + 0.36, Type(6.5, colour=GREY).shrunk(label, cell - 0.06, 4), "centre")
    y += 0.5 if sheet.stats else 0
    y = _health(paper, sheet, x, y, room)
    bars = " · ".join(f"{label} {value:g}/{most:g}" for label, value, most in sheet.bars)
    texts = [text for text in (bars, sheet.traits, sheet.kit) if text]

    def fits(style: Type) -> bool:
        return y + sum(len(style.lines(text, room)) * style.leading + 0.05 for text in texts) < top + height - 0.05

    style = next(filter(fits, (Type(size) for size in (8.5, 7.5, 6.5, 5.5))), Type(4.5))
    with paper.within((left, top, width, height)):
        for text in texts:
            paper.lines([((x, y), (x + room, y))], Ink(PALE, 0.4))
            y = paper.paragraph(text, x, y + 0.02, room, style) + 0.03


def _tint(sheet: Sheet) -> tuple[int, int, int]:
    return mix(TONES[sheet.tone], WHITE, 0.86)


def _pixels() -> tuple[int, int]:
    return (round(_WIDE * _DOTS), round(_FACE * _DOTS))


def _health(paper: Paper, sheet: Sheet, x: float, y: float, room: float) -> float:
    """Boxes to cross off. Gives the bottom."""
    (now, most), step = sheet.health, 0.122
    words = f"{now:g}/{most:g}"
    paper.text(words, x, y + 0.09, Type(7.5, "bold").shrunk(words, 0.41, 4))
    count, across = ceil(now) if now <= _MOST_BOXES else 0, int((room - 0.42) / step)
    paper.boxes(
        [(x + 0.44 + n % across * step, y + n // across * step, 0.1, 0.1) for n in range(count)], Ink(TEXT, 0.5)
    )
    return y + max(1, ceil(count / across)) * step + 0.06


def print_pieces(paper: Paper, pieces: Sequence[tuple[Token, str]], heading: str) -> Iterator[None]:
    """Each comes with its label."""
    advice = "Cut on the solid lines. Fold on the dashed ones, and glue the flaps together. The grey side is his back."
    cutter = Cutter(paper, heading, advice if any(token.look for token, _ in pieces) else "", secret=True)
    for token, label in sorted(pieces, key=lambda piece: not piece[0].look):
        if token.look:
            _stand_up(paper, token, label, *cutter.take((_WIDE, 2 * (_FACE + _FLAP))))
        else:
            _counter(paper, token, label, *cutter.take((_WIDE, _WIDE)))
        yield


def _stand_up(paper: Paper, token: Token, label: str, x: float, top: float) -> None:
    assert token.look
    ridge = top + _FLAP + _FACE
    for back in (False, True):
        with paper.turned((x + _WIDE / 2, ridge), 180 * back):
            face = portrait(token.look, _pixels(), token.tone)
            paper.photograph(paled(pygame.transform.grayscale(face), 0.45) if back else face, (x, ridge, _WIDE, _FACE))
            paper.boxes([(x, ridge + _FACE - 0.17, _WIDE, 0.17)], Ink(None, fill=WHITE))
            _caption(paper, token, label, x, ridge + _FACE - 0.085)
    paper.boxes([(x, top, _WIDE, 2 * (_FACE + _FLAP))], _CUT)
    paper.lines([((x, y), (x + _WIDE, y)) for y in (ridge - _FACE, ridge, ridge + _FACE)], _FOLD)


def _counter(paper: Paper, token: Token, label: str, x: float, y: float) -> None:
    sprite = sprite_of(token._replace(facing=0), _DOTS // 2)
    sprite = sprite.subsurface(sprite.get_bounding_rect(40))
    width, height = (0.66 * side / max(1, *sprite.size) for side in sprite.size)
    if width and height:
        paper.picture(sprite, (x + (_WIDE - width) / 2, y + 0.42 - height / 2, width, height))
    _caption(paper, token, label, x, y + _WIDE - 0.11)
    paper.boxes([(x, y, _WIDE, _WIDE)], _CUT)


def _caption(paper: Paper, token: Token, label: str, x: float, y: float) -> None:
    draw_badge(paper, label, token.tone, x + 0.1, y, square=label.isalpha())
    paper.text(token.name, x + 0.2, y + 0.03, Type(6.5, "bold").shrunk(token.name, 0.77, 4.5), room=0.77)
