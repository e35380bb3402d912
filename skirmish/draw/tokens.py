"""Drawing the pieces of a scene: people, things and vehicles, with their rings, badges and numbers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import dist

import pygame

from skirmish.draw import furniture, traffic, vector
from skirmish.draw.cast import markings, miniature, outline, thing
from skirmish.draw.palette import DIM, INK, TONES, Colour, mix
from skirmish.draw.pen import Pen
from skirmish.draw.streets import Overpass, decks_over
from skirmish.engine.scene import Token
from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.plane import BASE, ahead

_TAG = 0.4
"""The width of a badge or a number, in inches. One of this size fits where four bases meet."""
_LEAST_TAG, _MOST_TAG = 13, 30
"""In the interface's units."""
_TAG_REACH = 0.68
_CORNERS = {"badge": (45, 315, 135, 225), "number": (225, 135, 315, 45)}
"""The bearings at which each is put, the best first."""
_STATE_BADGES = {"dead": "skull", "unconscious": "moon", "suspicious": "?", "alerted": "!"}


def paint_tokens(pen: Pen, tokens: Sequence[Token], overpasses: Iterable[Overpass] = (), *, wait: bool = True) -> None:
    """Rings go under every piece and tags between them, so that nothing hides a figure.

    Unless you `wait`, a miniature may be rough for a few frames after the zoom has changed.
    """
    zoom = max(1, round(pen.camera.zoom))
    view = pen.camera.viewport.inflate(5 * zoom, 5 * zoom)
    shown = [token for token in tokens if view.collidepoint(pen.camera.pixel(token.at))]
    for token in shown:
        for ring in _rings(token, zoom):
            pen.stamp(ring, token.at)
    for token in shown:
        sprite = sprite_of(token, zoom, wait=wait)
        # A car is hidden where it passes under a bridge.
        for deck in decks_over(overpasses, token.at, token.facing) if token.shape == "car" else ():
            sprite = _hidden_by(deck, sprite, token.at, pen.camera.zoom)
        pen.stamp(sprite, token.at)
    size = round(min(max(_TAG * zoom, _LEAST_TAG * pen.scale), _MOST_TAG * pen.scale))
    for token, kind, at in tags_of(tuple(shown), round(size / zoom / 2, 2)):
        tag = markings.number_tag(token.number, size) if kind == "number" else markings.badge(_badge_of(token), size)
        pen.stamp(tag, at)


def ring_bases(pen: Pen, tokens: Iterable[Token], colours: Mapping[Id, Colour]) -> None:
    """The dark ring sets the colour off from any floor."""
    unit = pen.scale / pen.camera.zoom
    for token in tokens if colours else ():
        if token.id in colours and token.shape == "figure" and pen.camera.holds(token.at):
            pen.ring(token.at, BASE + 6 * unit, INK, 6)
            pen.ring(token.at, BASE + 5 * unit, colours[token.id], 3.5)


def mark_out(pen: Pen, token: Token, *, acting: bool) -> None:
    """Put brackets round the piece that is acting, or dashes round one that is chosen."""
    size = round(pen.camera.zoom * (1.45 if token.shape == "car" else 1))
    pen.stamp(markings.brackets(max(1, size), TONES[token.tone], acting=acting), token.at)


def sprite_of(token: Token, zoom: int, *, wait: bool = True) -> pygame.Surface:
    """A piece by itself, at so many pixels to the inch. It is kept, so it must not be drawn on."""
    colour = TONES[token.tone]
    if token.look and token.shape == "memory":
        return outline(token.look, zoom, token.facing)
    if token.look:
        return miniature(token.look, zoom, token.facing, token.tone, pose=token.pose, stride=token.stride, wait=wait)
    if token.shape == "figure":
        return vector.figure(token.icon, colour, zoom, round(token.facing / 5) * 5)
    if token.shape == "vehicle":
        return _vehicle(round(token.facing), zoom)
    if token.shape == "car":
        return traffic.car(token, zoom)
    if token.shape == "sign":
        return traffic.sign(token.icon, colour, zoom)
    if token.shape == "thing":
        return thing(token.icon, token.tone, zoom, token.facing)
    return vector.marker(token.icon, mix(colour, DIM, 0.4), zoom, 0.7)


@lru_cache(64)
def _vehicle(facing: int, zoom: float) -> pygame.Surface:
    return vector.centred(furniture.vehicle(facing), 2.3, zoom)


def _hidden_by(deck: Path, sprite: pygame.Surface, at: Point, zoom: float) -> pygame.Surface:
    corners = [((x - at[0]) * zoom + sprite.width / 2, (y - at[1]) * zoom + sprite.height / 2) for x, y in deck]
    sprite = sprite.copy()
    pygame.draw.polygon(sprite, (0, 0, 0, 0), corners)
    return sprite


def _rings(token: Token, zoom: int) -> Iterator[pygame.Surface]:
    if token.shape == "memory":
        yield markings.empty_base(zoom)
    elif token.gauge and token.mood != "alerted" and (token.gauge[0] or not token.look):
        yield markings.gauge(*token.gauge, zoom)
    elif token.mood:
        yield markings.mood_ring(token.mood, zoom)


def _badge_of(token: Token) -> str:
    if token.shape == "memory":
        return "history"
    return token.badge or _STATE_BADGES.get(token.mood or token.pose, "")


@lru_cache(4)
def tags_of(tokens: tuple[Token, ...], radius: float) -> list[tuple[Token, str, Point]]:
    """Where each badge and number goes: in the corner of its base that is most free of pieces and of other tags."""
    taken = defaultdict[tuple[int, int], list[tuple[Point, float]]](list)
    for token in tokens:
        taken[_patch(token.at)].append((token.at, BASE))
    wanted = [(token, "number") for token in tokens if token.number]
    wanted += [(token, "badge") for token in tokens if _badge_of(token)]
    tags = []
    for token, kind in wanted:
        x, y = _patch(token.at)
        near = [each for dx in (-1, 0, 1) for dy in (-1, 0, 1) for each in taken[x + dx, y + dy] if each[0] != token.at]
        at = _freest_corner(token, _CORNERS[kind], near, radius)
        # In a crush a badge is left off sooner than hide another tag. His card still tells it.
        if kind == "number" or all(dist(at, other) > radius for other, _ in near):
            taken[_patch(at)].append((at, radius))
            tags.append((token, kind, at))
    return tags


def _patch(at: Point) -> tuple[int, int]:
    """The board is cut into patches of 2″, so that in a crowd each piece is compared only with its neighbours."""
    return int(at[0] // 2), int(at[1] // 2)


def _freest_corner(token: Token, corners: Iterable[int], near: list[tuple[Point, float]], radius: float) -> Point:
    def covered(at: Point) -> float:
        return round(sum(max(0, size + radius - dist(at, other) - 0.04) for other, size in near), 2)

    reach = _TAG_REACH if token.look or token.shape == "car" else _TAG_REACH - 0.15
    return min((ahead(token.at, corner, reach) for corner in corners), key=covered)
