"""The card that says what an order risks."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pygame import FRect

from skirmish.draw import vector
from skirmish.draw.fonts import Face
from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, INK, RAISED, TEAL, TONES, VERMILION, Colour
from skirmish.engine.scene import Preview, Row, Share, Tone
from skirmish.play.judging import ruin_in
from skirmish.ui.widgets.canvas import Action, Hot
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import Stack, equal, padded, row

WIDTH = 284
TALLEST = 560
MOST_TOTALS = 3
"""So many of the rows that matter most show while the reasons are folded."""
GOOD_ODDS, POOR_ODDS = 60, 30
"""In percent. A chance of success is teal from the first, and vermilion below the second."""
_PAD = 13
_WHY = 64
_SETTINGS = ((13, 4), (12, 2), (11, 0))
"""The size of the rows and the gap between them, from roomy to tight."""
_PERCENT = re.compile(r"[<>]?(\d+(?:\.\d+)?)%")
_SIGNS: dict[Tone, str] = {"ours": "circle-check", "attention": "triangle-alert", "theirs": "octagon-alert"}


class Odds(NamedTuple):
    """A preview as a card shows it. `act` says what it is of, and `hint` what that is for.

    One that is `still` does not follow the pointer, and so can be clicked.
    """

    preview: Preview
    act: str = ""
    hint: str = ""
    still: bool = False
    warning: str = ""
    """Why the order waits for a second click."""


def says_something(preview: Preview) -> bool:
    return bool(preview.headline or preview.caption or preview.refusal)


def tone_of(preview: Preview) -> Tone:
    """A chance of something good is only as good as it is large, and no good at all if trying is ruinous."""
    if preview.refusal or ruin_in(preview):
        return "theirs"
    number = _PERCENT.fullmatch(preview.headline)
    if preview.tone != "ours" or not number or not preview.bar or preview.bar[0].tone != "ours":
        return preview.tone
    chance = float(number[1])
    return "ours" if chance >= GOOD_ODDS else "attention" if chance >= POOR_ODDS else "theirs"


def colour_of(preview: Preview) -> Colour:
    tone = tone_of(preview)
    return TONES[tone] if tone in _SIGNS else CREAM


def draw_odds(ui: Ui, odds: Odds, pin: Action, *, reasons: bool, pinned: bool) -> FRect:
    """With `reasons` it itemises them. Gives the area used, which is at the window's corner until it is placed."""
    shown, corner = odds.preview, FRect(20, 20, WIDTH, 0)
    stack = Stack(padded(corner, x=_PAD, top=_PAD - 2))
    with ui.explaining(marked=pinned):
        if shown.refusal:
            words = f"{shown.refusal}."
            corner.width = min(WIDTH, ui.measure(words, 13, "medium") + 2 * _PAD + 30)
            ui.icon("circle-x", stack.x + 8, stack.y + 9, 17, VERMILION)
            stack.y = ui.paragraph(words, stack.x + 26, stack.y, corner.width - 2 * _PAD - 26, 13, face="medium")
        else:
            _head(ui, odds, stack)
            if die := _deciding_die(shown):
                _faces(ui, die.faces, TONES[shown.bar[0].tone], stack)
            elif any(share.chance for share in shown.bar):
                _bar(ui, shown.bar, stack)
            _body(ui, odds, stack, TALLEST - stack.y, reasons=reasons, pinned=pinned)
    if odds.warning:
        _warning(ui, odds.warning, stack)
    corner.height = stack.y - corner.y + _PAD - 2
    ui.hots.insert(0, Hot(ui.px(corner), "the odds", pin, ""))
    return corner


def _warning(ui: Ui, words: str, stack: Stack) -> None:
    stack.skip(8)
    area = stack.take(ui.depth(words, stack.width - 20, 13, "bold") + 14, gap=2)
    ui.plate(area, VERMILION, 7)
    ui.write(Stack(padded(area, x=10, top=7)), words, 13, INK, "bold")


def _head(ui: Ui, odds: Odds, stack: Stack) -> None:
    """The sign in the corner says what the colour does."""
    shown, colour = odds.preview, colour_of(odds.preview)
    size = 40 if ui.measure(shown.headline, 40, "title") <= stack.width * 0.42 else 26
    number = min(ui.measure(shown.headline, size, "title"), stack.width * 0.55) + 11 if shown.headline else 0
    sign = _SIGNS.get(tone_of(shown), "") if shown.headline else ""
    width = stack.width - number - (14 if sign else 0)
    # The pointer's tag often repeats the number, the caption or a total.
    totals = tuple(f"{line.value} to " for line in shown.rows if line.strong)
    parts = [part for part in odds.act.split(" · ") if not (shown.headline and shown.headline in part)]
    act = " · ".join(part for part in parts if part and part != shown.caption and not part.startswith(totals))
    deep = ui.depth(shown.caption, width, 13, "bold") + ui.depth(act, width, 12)
    head = stack.take(max(size if shown.headline else 0, deep))
    if shown.headline:
        ui.text(shown.headline, head.x, head.y + min(head.height, 56) / 2, size, colour, face="title", room=number - 9)
    if sign:
        ui.icon(sign, head.right - 4, head.y + 6, 14, colour)
    words = Stack(FRect(head.x + number, head.centery - deep / 2, width, deep))
    ui.write(words, shown.caption, 13, CREAM, "bold")
    ui.write(words, act, 12, DIM)


def _deciding_die(shown: Preview) -> Row | None:
    """The row of a d6, if the whole chance hangs on that."""
    chance = sum(share.chance for share in shown.bar)
    return next((line for line in shown.rows if line.faces and Fraction(len(line.faces), 6) == chance), None)


def _faces(ui: Ui, faces: range, colour: Colour, stack: Stack) -> None:
    """Those on which it happens are larger, as well as lit."""
    stack.skip(6)
    for face, cell in enumerate(row(stack.take(32), *equal(6)), 1):
        size, shade = (32, colour) if face in faces else (25, FAINT)
        ui.stamp(vector.die(face, round(size * ui.scale), 6, shade), *cell.center)


def _bar(ui: Ui, shares: Sequence[Share], stack: Stack) -> None:
    """Where there are several shares, each is named beneath, in the same order."""
    stack.skip(7)
    bar, shares = stack.take(10), [share for share in shares if share.chance]
    ui.plate(bar, RAISED, 5)
    # The shares of some previews overlap, and come to more than the whole.
    whole = max(Fraction(1), sum((share.chance for share in shares), Fraction(0)))
    for part, share in zip(row(bar, *(bar.width * float(s.chance / whole) for s in shares)), shares, strict=True):
        ui.plate(FRect(part.x, part.y, max(3, part.width - (1.5 if len(shares) > 1 else 0)), 10), TONES[share.tone], 5)
    if len(shares) > 1:
        line, x = stack.take(20), bar.x
        for share in shares:
            ui.plate(FRect(x, line.centery - 1, 7, 7), TONES[share.tone], 2)
            x += ui.text(share.label, x + 11, line.centery + 2, 11, DIM, room=max(20, line.right - x - 11)) + 22


def _body(ui: Ui, odds: Odds, stack: Stack, tallest: float, *, reasons: bool, pinned: bool) -> None:
    shown = odds.preview
    totals = [line for line in shown.rows if line.strong and line.value not in ("", shown.headline)]
    rows = shown.rows if reasons else tuple(line for line in totals if line != _deciding_die(shown))[:MOST_TOTALS]
    if rows:
        stack.skip(7)
        _rows(ui, rows, stack, tallest - 60)
    if odds.hint and odds.hint != shown.caption:
        stack.skip(5)
        ui.write(stack, odds.hint, 12, DIM)
    if pinned:
        stack.skip(4)
        ui.label(stack.take(18), "Pinned · Q or a click lets go", 12, GOLD, "medium")
    elif len(shown.rows) > len(rows):
        stack.skip(5)
        *above, last = _modifiers(ui, shown.rows, stack.width)
        for text in above:
            ui.label(stack.take(17), text, 12, CREAM)
        line = stack.take(19)
        key = FRect(line.right - 18, line.y, 18, 18)
        ui.plate(key, CARD, 4, RAISED)
        ui.label(key, "Q", 11, CREAM, "bold", anchor="centre")
        ui.text("Why?", key.x - 5, line.centery, 12, TEAL, face="bold", anchor="right")
        ui.label(line, last, 12, CREAM)


def _modifiers(ui: Ui, rows: Sequence[Row], width: float) -> list[str]:
    """As many as fit on two lines, the last of which leaves room for the key. With none, the first reason."""
    signed = [f"{line.label} {line.value}" for line in rows if line.value[:1] in ("+", "−")]
    # A pair of numbers means nothing without its heading.
    reasons = (line for line in rows if not line.strong and " / " not in line.value)
    items = signed or [": ".join(filter(None, line[:2])) for line in reasons][:1]
    for count in range(len(items), 0, -1):
        kept = items[:count] + ([f"and {len(items) - count} more"] if count < len(items) else [])
        for first in (0, *range(len(kept), 0, -1)):
            above, last = " · ".join(kept[:first]), " · ".join(kept[first:])
            if ui.measure(above, 12) <= width and ui.measure(last, 12) <= width - _WHY:
                return [above, last] if above else [last]
    return [""]


def _face(line: Row) -> Face:
    return "bold" if line.strong else "text"


def _label_room(ui: Ui, line: Row, width: float, size: int) -> float:
    return width - ui.measure(line.value, size, "bold") - (8 if line.value else 0)


def _depth(ui: Ui, rows: tuple[Row, ...], width: float, size: int, gap: int) -> float:
    return sum(ui.depth(line.label, _label_room(ui, line, width, size), size, _face(line)) + gap for line in rows)


def _fitted(ui: Ui, rows: tuple[Row, ...], width: float, tallest: float) -> tuple[tuple[Row, ...], int, int]:
    """The pointer is on the board while this is read, so it cannot scroll. Details give way before totals."""
    for size, gap in _SETTINGS:
        if _depth(ui, rows, width, size, gap) <= tallest:
            return rows, size, gap
    kept, shown = list(rows), rows
    while kept and _depth(ui, shown, width, size, gap) > tallest:
        del kept[max(range(len(kept)), key=lambda place: (not kept[place].strong, place))]
        shown = (*kept, Row(f"And {len(rows) - len(kept)} more"))
    return shown, size, gap


def _rows(ui: Ui, rows: tuple[Row, ...], stack: Stack, tallest: float) -> None:
    rows, size, gap = _fitted(ui, rows, stack.width, tallest)
    for line in rows:
        ui.text(line.value, stack.x + stack.width, stack.y + size * 0.71, size, CREAM, face="bold", anchor="right")
        room, ink = _label_room(ui, line, stack.width, size), CREAM if line.strong else DIM
        stack.y = ui.paragraph(line.label, stack.x, stack.y, room, size, colour=ink, face=_face(line)) + gap
    stack.skip(-gap)
