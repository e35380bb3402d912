"""Finding a place for a card beside the thing that it is about, where it hides nothing that matters."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from pygame import Rect

from skirmish.draw.camera import Camera
from skirmish.engine.scene import Ghost, Line, Mark, Ring, Token
from skirmish.engine.values import Point
from skirmish.geometry.plane import between, legs_of

_SIDES: tuple[Point, ...] = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 1), (-1, -1), (-1, 1))
_WAYS = (*_SIDES, *((x, y / 2) for x, y in _SIDES[4:]), *((x / 2, y) for x, y in _SIDES[4:]))
"""In order of preference."""
_REMOVES = (0, 0.12, 0.25, 0.45, 0.8, 1.3, 2)
"""How much further off it is tried, in its own widths."""
_STEADINESS = 0.3
"""It keeps to the side that it was on unless another is so much nearer, lest it flit about as the pointer moves."""
_HIDING = 10
_OVER_A_PANEL = 4
_FIGURE = 0.75
"""In inches: a base, with its badges."""
_WIDEST_RING = 2.5
"""A ring that is wider is a range, and what is inside it may be covered."""


def to_keep_clear(camera: Camera, tokens: Iterable[Token], marks: Iterable[Mark]) -> Iterator[Rect]:
    """The pixels of every figure, target and path."""
    (left, top), zoom = camera.pixel((0, 0)), camera.zoom

    def around(at: Point, radius: float) -> Rect:
        side = 2 * radius * zoom
        return Rect(left + (at[0] - radius) * zoom, top + (at[1] - radius) * zoom, side, side)

    for token in tokens:
        yield around(token.at, 2 * _FIGURE if token.shape in ("car", "vehicle") else _FIGURE)
    for mark in marks:
        if isinstance(mark, Ghost):
            yield around(mark.at, _FIGURE)
        elif isinstance(mark, Ring) and mark.radius <= _WIDEST_RING:
            yield around(mark.at, mark.radius)
        elif isinstance(mark, Line):
            for a, b, far, is_flight in legs_of(mark.points):
                steps = 1 if is_flight else max(1, ceil(far * zoom / 24))
                for step in range(steps):
                    yield around(between(a, b, step / steps), 12 / zoom)


class Beside:
    """It remembers the side that it last chose."""

    def __init__(self) -> None:
        self._way = _WAYS[0]

    def place(
        self, size: tuple[int, int], about: Rect, window: Rect, clear: Sequence[Rect], panels: Sequence[Rect]
    ) -> Rect:
        """The nearest place to `about` that covers neither it nor anything that is to be kept `clear`."""
        best, least, chosen = Rect((0, 0), size), float("inf"), self._way
        for remove in _REMOVES:
            for rank, way in enumerate(_WAYS):
                cost = remove + rank / 100 + (0 if way == self._way else _STEADINESS)
                if cost >= least:
                    continue
                x, y = (about.center[n] + way[n] * ((about.size[n] + size[n]) / 2 + remove * size[0]) for n in (0, 1))
                card = Rect((0, 0), size).move_to(center=(x + way[0], y + way[1])).clamp(window)
                cost += _HIDING * (len(card.collidelistall(clear)) + 100 * card.colliderect(about))
                cost += _OVER_A_PANEL * len(card.inflate(12, 12).collidelistall(panels))
                if cost < least:
                    best, least, chosen = card, cost, way
        self._way = chosen
        return best
