"""The log: events with their dice."""

from collections.abc import Collection, Iterator, Sequence
from math import ceil

from pygame import FRect

from skirmish.draw import vector
from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, RAISED, TEAL, VERMILION, rgb
from skirmish.engine.events import (
    Achieved,
    Alerted,
    Breached,
    Ended,
    Event,
    Fell,
    Moved,
    Overruled,
    Rolled,
    Suspected,
    Told,
    TurnBegan,
)
from skirmish.engine.values import Id
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import Stack
from skirmish.ui.widgets.readouts import die_face

_INKS = {
    Alerted: VERMILION,
    Suspected: rgb("#f58a3c"),
    Breached: rgb("#8fb8f0"),
    Achieved: TEAL,
    Ended: GOLD,
    Told: GOLD,
    Overruled: GOLD,
}
_SMALL_DIE = 23
_GUTTER = 44


def draw_log(ui: Ui, events: Sequence[Event], area: FRect, cars: Collection[Id] = ()) -> None:
    """The newest first, each turn in which anything has happened under its heading."""
    with ui.scrolling("log", area, gutter=10) as stack:
        for event in _newest_first(events):
            log_entry(ui, event, stack, area, driven=event.figure in cars)
            # One screenful past the edge is enough to show that there is more, and to scroll to it.
            if stack.y > area.bottom + area.height:
                break


def _newest_first(events: Sequence[Event]) -> Iterator[Event]:
    turn: list[Event] = []
    for event in reversed(events):
        if isinstance(event, TurnBegan):
            yield from (event, *turn) if turn else ()
            turn = []
        else:
            turn.append(event)
    if turn and len(turn) < len(events):
        yield TurnBegan(turn=0, text="Set-up")
    yield from turn


def _icon_of(event: Event, *, driven: bool) -> str:
    if isinstance(event, Fell) and event.status != "dead":
        return "user-minus"
    return "car" if driven and isinstance(event, Moved) else event.icon


def log_entry(ui: Ui, event: Event, stack: Stack, within: FRect, *, driven: bool = False) -> None:
    """An event with its dice. Outside `within` it only takes its room."""
    x, y, width = stack.x, stack.y, stack.width
    if isinstance(event, TurnBegan):
        wide = ui.text(event.text, x, y + 8, 10, DIM, face="caps", room=width - 8)
        ui.fill(FRect(x + wide + 8, y + 8, width - wide - 8, 1.2), RAISED)
        stack.skip(26)
        return
    dice = list(zip(event.faces, event.dice, strict=True)) if isinstance(event, Rolled) else []
    reading = "".join(str(face % 10) for face, _ in dice) if isinstance(event, Rolled) and event.percentile else ""
    dice = [] if reading else dice
    # One or two dice stand beside the words; a handful lies in rows beneath them.
    beside, beneath = (dice, []) if len(dice) <= 2 else ([], dice)
    room, size = width - _GUTTER, 30 if len(dice) == 1 else 19
    across = max(1, int(room // _SMALL_DIE))
    words = ui.depth(event.text, room, 13, "medium") + ui.depth(event.detail, room, 12)
    height = max(30.0, words + (_SMALL_DIE + 2) * ceil(len(beneath) / across))
    if y + height > within.top and y < within.bottom:
        colour = _INKS.get(type(event))
        for place, (face, sides) in enumerate(beside):
            ui.stamp(
                die_face(face, round(size * ui.scale), sides),
                x + (16 if len(beside) == 1 else 9.5 + 19 * place),
                y + 16,
            )
        if reading:
            ui.plate(FRect(x, y + 2, 32, 28), CREAM, 6)
            ui.text(reading, x + 16, y + 16, 17, INK, face="bold", anchor="centre", room=28)
        elif not beside:
            ui.stamp(vector.plate((round(30 * ui.scale),) * 2, CARD, round(6 * ui.scale)), x + 16, y + 16)
            ui.icon("dices" if dice else _icon_of(event, driven=driven), x + 16, y + 16, 17, colour or DIM)
        lone = 6 if not event.detail and height <= 30 and len(ui.lines(event.text, room, 13, "medium")) == 1 else 0
        below = ui.paragraph(event.text, x + _GUTTER, y + lone, room, 13, colour=colour or CREAM, face="medium")
        below = ui.paragraph(event.detail, x + _GUTTER, below, room, 12, colour=DIM)
        for place, (face, sides) in enumerate(beneath):
            left, top = x + _GUTTER + place % across * _SMALL_DIE, below + 2 + place // across * (_SMALL_DIE + 2)
            sprite = die_face(face, round((_SMALL_DIE - 2) * ui.scale), sides)
            ui.stamp(sprite, left + _SMALL_DIE / 2, top + _SMALL_DIE / 2)
    stack.skip(height + 11)
