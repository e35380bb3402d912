"""How each event looks and sounds while it is being shown."""

from math import dist, pi, sin

import pygame

from skirmish.draw import vector
from skirmish.draw.fonts import Face
from skirmish.draw.lettering import set_in, shortened
from skirmish.draw.palette import CREAM, GOLD, INK, TEAL, VERMILION, Colour, rgb
from skirmish.draw.pen import Pen, circle
from skirmish.engine.events import (
    Achieved,
    Alerted,
    Breached,
    Burst,
    Event,
    Fell,
    Fired,
    Fought,
    Hurt,
    Rolled,
    Suspected,
)
from skirmish.engine.values import Point
from skirmish.geometry.plane import ahead, bearing, between, length, point_along
from skirmish.ui.board.playback import Beat
from skirmish.ui.widgets.readouts import die_face

SOUNDS: dict[type[Event], str] = {
    Rolled: "dice",
    Fired: "shot",
    Fought: "blow",
    Burst: "blast",
    Alerted: "alarm",
    Suspected: "doubt",
    Breached: "crash",
    Achieved: "chime",
}
_BLASTS = {"gas": rgb("#9fd36a"), "stun": CREAM}
_DUST = rgb("#cfc6b4")
FLIGHT = 0.4
DICE_ACROSS = 5


def draw_effect(pen: Pen, beat: Beat, progress: float) -> None:
    event = beat.event
    pen.surface.set_clip(pen.camera.viewport)
    if isinstance(event, Rolled):
        _dice(pen, beat, event, progress)
    elif isinstance(event, Fired):
        end = (
            event.end
            if event.hit
            else ahead(event.start, bearing(event.start, event.end) + 9, dist(event.start, event.end) + 1)
        )
        pen.line(
            (
                between(event.start, end, max(0.0, progress * 1.6 - 0.6)),
                between(event.start, end, min(1.0, progress * 2)),
            ),
            GOLD,
            4,
        )
        _star(pen, event.start if progress < 0.5 or not event.hit else end, 0.9 * abs(1 - 2 * progress), CREAM)
    elif isinstance(event, Fought):
        _star(pen, event.at, 0.6 + progress, GOLD)
        if (first := event.text.partition(" ")[0]).endswith("!"):
            pen.label(first, event.at, GOLD, 20, 0.9 + progress / 2, "title")
        elif event.text:
            pen.label(event.text, event.at, GOLD, 13, 0.9 + progress / 2)
    elif isinstance(event, Suspected):
        _suspicion(pen, beat, event, progress)
    elif isinstance(event, Breached):
        _breach(pen, event.at, progress)
    elif isinstance(event, Burst):
        _burst(pen, event, progress)
    elif isinstance(event, Hurt | Fell):
        pen.ring(event.at, 0.5 + progress, VERMILION, 1 + 4 * (1 - progress))
        pen.label(event.text, event.at, CREAM, 13, 0.8 + progress / 2)
    elif isinstance(event, Alerted):
        for ripple in range(3):
            pen.ring(event.at, 0.5 + 7 * ((progress * 2 + ripple / 3) % 1), VERMILION, 3)
        _banner(pen, event, VERMILION, progress)
    elif isinstance(event, Achieved):
        _banner(pen, event, TEAL, progress)
    pen.surface.set_clip(None)


def _dice(pen: Pen, beat: Beat, event: Rolled, progress: float) -> None:
    middle = pen.camera.inches(pen.camera.viewport.center)
    at = next((token.at for token in beat.scene.tokens if token.id == event.figure), beat.at or middle)
    size = round(28 * pen.scale)
    for place, (face, sides) in enumerate(zip(event.faces, event.dice, strict=True)):
        tumbling = progress < 0.4
        shown = (face + int(progress * 16) + 1) % sides + event.lowest if tumbling else face
        sprite = die_face(shown, size, sides, place if event.percentile else None)
        if tumbling:
            sprite = pygame.transform.rotozoom(sprite, (0.4 - progress) * 500, 1)
        row, column = divmod(place, DICE_ACROSS)
        across = min(DICE_ACROSS, len(event.faces) - row * DICE_ACROSS)
        offset = ((column - (across - 1) / 2) * size * 1.2, -pen.camera.zoom * 0.7 - size * (0.6 + 1.2 * row))
        pen.stamp(vector.plate((size + 6, size + 6), INK, size // 4), at, offset)
        pen.stamp(sprite, at, offset)


def _suspicion(pen: Pen, beat: Beat, event: Suspected, progress: float) -> None:
    """A look darts from whoever grew suspicious, and closes on the place."""
    for token in beat.scene.tokens:
        if token.id == event.figure and token.at != event.at:
            look = (token.at, between(token.at, event.at, min(1.0, progress * 3)))
            pen.line(look, INK, 4)
            pen.line(look, GOLD, 2, (6, 4))
    pen.ring(event.at, 1.5 - 0.8 * min(1.0, progress * 2), VERMILION, 3)
    pen.label(f"Suspicion {event.level}", event.at, GOLD, 13, 0.9 + progress / 2)


def _breach(pen: Pen, at: Point, progress: float) -> None:
    spread = 1 - (1 - progress) ** 3
    puffs = (circle(ahead(at, n * 72, spread * 0.8), 0.3 + spread * 0.6, 20) for n in range(5))
    pen.wash((puff, _DUST, round(210 * (1 - progress))) for puff in puffs)
    for chip in range(12):
        far = spread * (1.2 + chip % 3 * 0.5)
        pen.line((ahead(at, chip * 31, far), ahead(at, chip * 31, far + 0.35 * (1 - progress))), INK, 3)


def _star(pen: Pen, at: Point, radius: float, colour: Colour) -> None:
    pen.wash([(tuple(ahead(at, n * 22.5, radius * (0.45 if n % 2 else 1)) for n in range(16)), colour, 210)])


def _burst(pen: Pen, event: Burst, progress: float) -> None:
    if progress < FLIGHT:
        at = point_along(event.path, length(event.path) * progress / FLIGHT)[0]
        pen.stamp(
            vector.marker("bomb", GOLD, round(pen.camera.zoom)), at, (0, -sin(progress / FLIGHT * pi) * pen.camera.zoom)
        )
        return
    centre, spread = event.path[-1], (progress - FLIGHT) / (1 - FLIGHT)
    front = max(dist(centre, p) for p in event.area) * min(1.0, spread * 2.5)
    outline = tuple(between(centre, p, min(1.0, front / (dist(centre, p) or 1))) for p in event.area)
    pen.wash([(outline, _BLASTS.get(event.kind, rgb("#ff8a3c")), round(220 * (1 - spread**2)))])


def _banner(pen: Pen, event: Event, colour: Colour, progress: float) -> None:
    view, scale = pen.camera.viewport, pen.scale
    height = round(88 * scale * min(1.0, progress * 8, (1 - progress) * 8))
    band = pygame.Rect(view.x, view.y + 60 * scale - height / 2, view.width, height)
    pen.surface.set_clip(band)
    pen.surface.fill(colour, band)
    lines: tuple[tuple[str, Face, int, int], ...] = (
        (event.text.upper(), "title", 36, -9),
        (event.detail, "bold", 15, 25),
    )
    for text, face, size, y in lines:
        points = round(size * scale)
        letters = set_in(shortened(text, face, points, view.width - points), face, points, INK)
        pen.surface.blit(letters, letters.get_rect(center=(band.centerx, band.centery + y * scale)))
