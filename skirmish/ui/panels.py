"""The pieces of the panels round the board. Each that is given a `y` returns the `y` below it."""

from collections.abc import Collection, Iterator, Sequence

from pygame import FRect

from skirmish.draw import vector
from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, INK, RAISED, TEAL, TONES, VERMILION, mix, rgb
from skirmish.engine.events import Achieved, Alerted, Breached, Ended, Event, Moved, Rolled, Suspected, Told, TurnBegan
from skirmish.engine.scene import Goal, Meter, Preview, Row, Scene
from skirmish.engine.values import Id
from skirmish.ui.cards import card as card
from skirmish.ui.effects import die_face
from skirmish.ui.kit import Ui

_INKS = {
    Alerted: VERMILION,
    Suspected: rgb("#f58a3c"),
    Breached: rgb("#8fb8f0"),
    Achieved: TEAL,
    Ended: GOLD,
    Told: GOLD,
}
_SMALL_DIE = 23


def logo(ui: Ui, x: float, y: float, radius: float) -> None:
    for share, colour in ((1, VERMILION), (0.58, INK), (0.25, CREAM)):
        ui.plate(FRect(x - radius * share, y - radius * share, 2 * radius * share, 2 * radius * share), colour, radius)


def phases(ui: Ui, scene: Scene, area: FRect) -> None:
    lead = min(max(120.0, ui.measure(scene.clock, 15, "bold") + 16), area.width / 3)
    each = min(112.0, (area.width - lead) / max(1, len(scene.phases)))
    x = area.centerx - (lead + each * len(scene.phases)) / 2
    ui.text(scene.clock, x + lead - 16, area.centery, 15, CREAM, "bold", "right", lead - 14)
    for place, phase in enumerate(scene.phases):
        pill, now = FRect(x + lead + place * each, area.centery - 16, each - 6, 32), phase == scene.phase
        ui.plate(pill, TEAL if now else CARD, 16)
        ui.text(phase, *pill.center, 13, INK if now else DIM, "bold" if now else "text", "centre", pill.width - 8)


def meter(ui: Ui, shown: Meter, area: FRect) -> None:
    urgent = shown.tone != "ours"
    ink = INK if urgent else TONES[shown.tone]
    ui.plate(area, TONES[shown.tone] if urgent else CARD, area.height / 2)
    ui.icon(shown.icon, area.x + 23, area.centery - 1, 20, ink)
    wide = ui.text(shown.label, area.x + 42, area.centery, 14, ink, "caps")
    ui.text(
        shown.detail,
        area.right - 14,
        area.centery,
        12,
        INK if urgent else DIM,
        anchor="right",
        room=area.width - 62 - wide,
    )


def goals(ui: Ui, shown: Sequence[Goal], x: float, y: float, width: float) -> float:
    looks = {"open": ("circle", DIM, CREAM), "met": ("circle-check", TEAL, DIM), "failed": ("circle-x", VERMILION, DIM)}
    for goal in shown:
        icon, colour, ink = looks[goal.state]
        ui.icon(icon, x + 9, y + 10, 18, colour)
        y = ui.paragraph(goal.text, x + 27, y, width - 27, 14, ink) + 8
    return y


def _row_depth(ui: Ui, row: Row, width: float) -> float:
    room = width - ui.measure(row.value, 13, "bold") - 8 * bool(row.value)
    return ui.depth(row.label, room, 13, "bold" if row.strong else "text") + 5


def preview(ui: Ui, shown: Preview, x: float, y: float, width: float) -> float:
    inner = width - 30
    if shown.refusal:
        area = FRect(x, y, width, ui.depth(f"{shown.refusal}.", inner - 28) + 26)
        ui.plate(area, CARD)
        ui.icon("circle-x", x + 24, y + 23, 18, VERMILION)
        ui.paragraph(f"{shown.refusal}.", x + 43, y + 13, inner - 28)
        return area.bottom + 10
    beside = inner - ui.measure(shown.headline, 42, "title") - 14 * bool(shown.headline)
    head = max(46.0 * bool(shown.headline), ui.depth(shown.caption, beside))
    area = FRect(x, y, width, 26 + head + 22 * bool(shown.bar) + sum(_row_depth(ui, row, inner) for row in shown.rows))
    ui.plate(area, CARD)
    ui.text(shown.headline, x + 15, y + 13 + head / 2, 42, TONES[shown.tone], "title")
    ui.paragraph(shown.caption, x + 15 + inner - beside, y + 13 + (head - ui.depth(shown.caption, beside)) / 2, beside)
    y += 17 + head
    if shown.bar:
        ui.plate(FRect(x + 15, y, inner, 10), mix(FAINT, CARD, 0.3), 5)
        left = x + 15
        for share in shown.bar:
            ui.plate(FRect(left, y, inner * float(share.chance), 10), TONES[share.tone], 5)
            left += inner * float(share.chance)
        y += 22
    for row in shown.rows:
        wide = ui.text(row.value, x + 15 + inner, y + 9, 13, CREAM, "bold", "right")
        ui.paragraph(
            row.label,
            x + 15,
            y,
            inner - wide - 8 * bool(row.value),
            13,
            CREAM if row.strong else DIM,
            "bold" if row.strong else "text",
        )
        y += _row_depth(ui, row, inner)
    return area.bottom + 10


def log(ui: Ui, events: Sequence[Event], area: FRect, cars: Collection[Id] = ()) -> None:
    """The newest first, each turn under its heading."""
    with ui.scrolling("log", area) as y:
        for event in _newest_first(events):
            y[0] = log_entry(ui, event, area.x, y[0], area.width - 10, area, driven=event.figure in cars)
            # One screenful past the edge is enough to show that there is more, and to scroll to it.
            if y[0] > area.bottom + area.height:
                break


def _newest_first(events: Sequence[Event]) -> Iterator[Event]:
    turn: list[Event] = []
    for event in reversed(events):
        if isinstance(event, TurnBegan):
            yield from (event, *turn)
            turn = []
        else:
            turn.append(event)
    if turn and len(turn) < len(events):
        yield TurnBegan(turn=0, text="Set-up")
    yield from turn


def log_entry(ui: Ui, event: Event, x: float, y: float, width: float, within: FRect, *, driven: bool = False) -> float:
    if isinstance(event, TurnBegan):
        wide = ui.text(event.text, x, y + 8, 10, DIM, "caps")
        ui.fill(FRect(x + wide + 8, y + 8, width - wide - 8, 1.2), RAISED)
        return y + 26
    dice = list(zip(event.faces, event.dice, strict=True)) if isinstance(event, Rolled) else []
    reading = "".join(str(face % 10) for face, _ in dice) if isinstance(event, Rolled) and event.percentile else ""
    dice = [] if reading else dice
    # One or two dice stand beside the words; a handful lies in rows beneath them.
    beside, beneath = (dice, []) if len(dice) <= 2 else ([], dice)
    room, size = width - 42, 30 if len(dice) == 1 else 26
    across = max(1, int(room // _SMALL_DIE))
    words = ui.depth(event.text, room, 13, "medium") + ui.depth(event.detail, room, 12)
    height = max(30.0, (size + 2) * len(beside) - 2, words + (_SMALL_DIE + 2) * -(-len(beneath) // across))
    if y + height > within.top and y < within.bottom:
        colour = _INKS.get(type(event))
        for place, (face, sides) in enumerate(beside):
            ui.stamp(die_face(face, round(size * ui.scale), sides), x + 16, y + 1 + size / 2 + (size + 2) * place)
        if reading:
            ui.plate(FRect(x, y + 2, 32, 28), CREAM, 6)
            ui.text(reading, x + 16, y + 16, 17, INK, "bold", "centre", 28)
        elif not beside:
            ui.stamp(vector.plate((round(30 * ui.scale),) * 2, CARD, round(6 * ui.scale)), x + 16, y + 16)
            icon = "dices" if dice else "car" if driven and isinstance(event, Moved) else event.icon
            ui.icon(icon, x + 16, y + 16, 17, colour or DIM)
        lone = 6 if not event.detail and height <= 30 and len(ui.lines(event.text, room, 13, "medium")) == 1 else 0
        below = ui.paragraph(event.text, x + 42, y + lone, room, 13, colour or CREAM, "medium")
        below = ui.paragraph(event.detail, x + 42, below, room, 12, DIM)
        for place, (face, sides) in enumerate(beneath):
            left, top = x + 42 + place % across * _SMALL_DIE, below + 2 + place // across * (_SMALL_DIE + 2)
            sprite = die_face(face, round((_SMALL_DIE - 2) * ui.scale), sides)
            ui.stamp(sprite, left + _SMALL_DIE / 2, top + _SMALL_DIE / 2)
    return y + height + 11
