"""The pill at the top, with the turn, the phase and the Alarm, and the order of play."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from skirmish.draw.palette import CREAM, DIM, FAINT, GOLD, INK, RAISED, TEAL, TONES, VERMILION, mix
from skirmish.engine.scene import Meter, Scene, Sheet, Token, Track
from skirmish.engine.values import Id
from skirmish.ui.hud.places import GAP, PILL, STRIP
from skirmish.ui.widgets.cards import face
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import aligned, equal, padded, row, square_at

_DOT = 14
_PITCH = 34.0
_TRACK = 32
_STEP = 44.0
"""The width of one step of a track."""
_MOST_NOTCHES = 8


class _Player(NamedTuple):
    id: Id
    name: str
    sheet: Sheet | None


def draw_status(ui: Ui, scene: Scene, top: FRect, choose: Callable[[Id], None]) -> None:
    """The order of play stands beside the pill if there is room, since beneath it hides more of the board."""
    beside = padded(top, right=_PITCH * len(scene.order) + 12 + GAP) if scene.order else top
    pill = FRect(0, 0, 0, 0)

    def centred(area: FRect) -> FRect:
        return area.move_to(centerx=ui.area.centerx)

    def place_pill(area: FRect) -> FRect:
        return centred(area).clamp(beside) if scene.order and area.width <= beside.width else centred(area)

    def place_strip(area: FRect) -> FRect:
        return area.move_to(midright=top.midright) if pill.width <= beside.width else centred(area)

    if scene.clock or scene.meter:
        shows = (scene.clock, scene.phases, scene.phase, scene.meter)
        pill = ui.floating("status", shows, partial(_pill, ui, scene, top), place_pill, look=Glass(PILL / 2))
    if scene.track:
        below = FRect(top.x, top.bottom + GAP / 2, top.width, _TRACK)
        ui.floating("track", scene.track, partial(_track, ui, scene.track, below), centred, look=Glass(_TRACK / 2))
    if scene.order:
        known = {sheet.id: sheet for sheet in scene.sheets}
        names = {each.id: each.name for each in scene.sheets} | {each.id: each.name for each in scene.tokens}
        players = [_Player(piece, names.get(piece, "Someone unseen"), known.get(piece)) for piece in scene.order]
        room = FRect(top.x, top.bottom + GAP / 2, top.width - 40, STRIP)
        draw = partial(_strip, ui, players, scene.acting, room, choose)
        ui.floating("order", (choose, players, scene.acting), draw, place_strip, look=Glass(10))


def _pill(ui: Ui, scene: Scene, top: FRect) -> FRect:
    now, of, limit = scene.clock.partition(" of ")
    x, y = top.x + 22, top.centery
    x += ui.text(now.upper(), x, y, 22, CREAM, face="title", room=200) + 8
    if of:
        x += ui.text(f"of {limit}", x, y + 1, 13, DIM, room=120) + 8
    if scene.phase in scene.phases:
        x = _phases(ui, scene, x + 8, y)
    if scene.meter:
        x = _meter(ui, scene.meter, FRect(x + 10, top.y, top.right - x - 10, top.height))
    else:
        x += 14
    return FRect(top.x, top.y, x - top.x, top.height)


def _phases(ui: Ui, scene: Scene, x: float, y: float) -> float:
    """The present one is named, and the others are dots before and after it. Gives where they end."""
    now = scene.phases.index(scene.phase)
    for place, phase in enumerate(scene.phases):
        if place == now:
            pill = FRect(x + 3, y - 14, ui.measure(phase, 13, "bold") + 24, 28)
            ui.plate(pill, TEAL, 14)
            ui.hot(pill, f"phase {phase}", tip=f"In order: {', '.join(scene.phases)}")
            ui.label(pill, phase, 13, INK, "bold", anchor="centre")
            x = pill.right + 3
        else:
            ui.hot(FRect(x, y - 14, _DOT, 28), f"phase {phase}", tip=f"{'Done' if place < now else 'To come'}: {phase}")
            ui.plate(square_at(x + _DOT / 2, y, 7), mix(TEAL, INK, 0.45) if place < now else FAINT, 4)
            x += _DOT
    return x


def _meter(ui: Ui, meter: Meter, room: FRect) -> float:
    """At its worst it is a solid capsule, and so differs by more than colour. Gives where the pill ends."""
    worst, colour = meter.tone == "theirs", TONES[meter.tone]
    size = 20 if worst else 13
    label = ui.measure(meter.label.upper(), size, "title" if worst else "caps")
    detail = min(ui.measure(meter.detail, 13, "medium") + 12, room.width - label - 70) if meter.detail else 0
    capsule = FRect(room.x, room.y + 6, 42 + label + detail + 16, room.height - 12)
    if worst:
        ui.plate(capsule, colour, capsule.height / 2)
    else:
        ui.fill(FRect(room.x, room.y + 12, 1.2, room.height - 24), RAISED)
    ink = INK if worst else colour
    ui.icon(meter.icon, capsule.x + 24, room.centery - 1, 19, ink)
    with ui.explaining(marked=False):
        words = meter.label.upper() if worst else meter.label
        ui.text(words, capsule.x + 42, room.centery, size, ink, face="title" if worst else "caps")
        if meter.detail:
            cell = FRect(capsule.x + 52 + label, room.y, detail - 8, room.height)
            ui.label(cell, meter.detail, 13, INK if worst else DIM, "medium")
    return capsule.right + 6


def _track(ui: Ui, track: Track, room: FRect) -> FRect:
    """A bar for each step, which explains itself when pointed at. The one that is filling is notched."""
    x, y = room.x + 16, room.centery
    colour = VERMILION if track.level == len(track.steps) else GOLD if track.level else CREAM
    with ui.explaining(marked=False):
        x += ui.text(track.label, x, y, 12, colour, face="caps") + 7
    x += ui.text(str(track.level), x, y, 18, colour, face="title") + 10
    for place, (name, means) in enumerate(track.steps):
        bar, done = FRect(x, y - 5, _STEP, 10), place < track.level
        ui.hot(bar.inflate(4, 20), f"step {name}", tip=f"{name}{', in force' if done else ''}. {means}")
        ui.plate(bar, VERMILION if done else RAISED, 3)
        if place == track.level:
            if track.gathered:
                ui.plate(FRect(x, bar.y, _STEP * track.gathered / track.needed, bar.height), GOLD, 3)
            for notch in range(1, track.needed if track.needed <= _MOST_NOTCHES else 0):
                ui.fill(FRect(x + _STEP * notch / track.needed - 0.6, bar.y, 1.2, bar.height), INK)
        x += _STEP + 4
    x += 8 + ui.text(track.coming, x + 8, y, 13, CREAM, face="medium")
    return FRect(room.x, room.y, x + 16 - room.x, room.height)


def _name(piece: Id) -> str:
    return f"turn of {piece}"


def pointed_in_strip(ui: Ui, scene: Scene) -> Token | None:
    return next((token for token in scene.tokens if ui.over and ui.over.name == _name(token.id)), None)


def _strip(ui: Ui, players: list[_Player], acting: Id, room: FRect, choose: Callable[[Id], None]) -> FRect:
    pitch = min(_PITCH, (room.width - 12) / len(players))
    order = [player.id for player in players]
    now = order.index(acting) if acting in order else -1
    for place, (cell, (piece, name, sheet)) in enumerate(
        zip(row(padded(room, left=6), *equal(len(players), pitch)), players, strict=True)
    ):
        when = "has gone" if place < now else "acts now" if place == now else "is next" if place == now + 1 else ""
        over = ui.hot(cell, _name(piece), partial(choose, piece), f"{name} {when}".strip())
        # Size tells those who have gone from those to come, as well as shade.
        size = pitch * (0.62 if place < now else 0.82)
        picture = aligned(cell, size, size)
        if place == now or over:
            ui.plate(picture.inflate(5, 5), CREAM if place == now else FAINT, 7)
        if sheet:
            face(ui, sheet, picture, faded=place < now)
        else:
            ui.icon("circle-help", *picture.center, size * 0.8, FAINT)
    return FRect(room.x, room.y, pitch * len(players) + 12, room.height)
