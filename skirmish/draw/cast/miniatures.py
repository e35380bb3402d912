"""Miniatures at any size and facing, cheaply enough to turn and zoom in every frame.

A model is sculpted at a few fixed sizes, and lit from a few sides. A sprite is the nearest of those, turned and scaled.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from functools import lru_cache
from time import perf_counter
from typing import Generic, TypeVar

import pygame

from skirmish.draw.cast.lighting import Relief, hollow, lit, relief_of, resized
from skirmish.draw.cast.pictures import counter
from skirmish.draw.cast.sculpting import BASED, Layer, Model, ground_of, layers_of
from skirmish.draw.palette import CREAM, TONES, code
from skirmish.draw.render_queue import RenderQueue
from skirmish.engine.looks import Look, Pose
from skirmish.engine.scene import Tone
from skirmish.files.likenesses import likeness

_SIZES = (44, 88, 176)
"""The bases, in pixels, at which a model is sculpted."""
_SHARPEST = 1.4
"""A sprite is sharp if it is scaled down from one at least this much larger."""
_TURN, _LIGHT_TURN = 5, 30
"""The steps in degrees by which a sprite turns, and by which its light does."""
_MOST_WANTED = 24
"""In a crowd, any more wait their turn as plain grey figures, since even rough ones would hold up a frame."""

K = TypeVar("K")
T = TypeVar("T")
_Key = tuple[Model, int]


class _Shelf(Generic[K, T]):
    """Keeps what was last used, up to so many pixels: a few large pictures, or a crowd of small ones."""

    def __init__(self, most_pixels: int, pixels: Callable[[T], int]) -> None:
        self._room, self._pixels = most_pixels, pixels
        self._kept: OrderedDict[K, T] = OrderedDict()

    def __contains__(self, key: K) -> bool:
        return key in self._kept

    def __iter__(self) -> Iterator[K]:
        return iter(self._kept)

    def get(self, key: K, make: Callable[[], T]) -> T:
        if key not in self._kept:
            self.put(key, make())
        self._kept.move_to_end(key)
        return self._kept[key]

    def put(self, key: K, value: T) -> None:
        if key not in self._kept:
            self._kept[key] = value
            self._room -= self._pixels(value)
        while self._room < 0 and len(self._kept) > 1:
            self._room += self._pixels(self._kept.popitem(last=False)[1])


def _area(sprite: pygame.Surface) -> int:
    return sprite.width * sprite.height


def _sculpt(key: _Key) -> Relief:
    model, base = key
    return relief_of([ground_of(model), *([Layer("")] if model.look.picture else layers_of(model))], base)


class _Workshop:
    """Keeps models as they are sculpted, lit and turned, in 70 MB at most. It has new ones sculpted on a thread."""

    def __init__(self) -> None:
        self._reliefs = _Shelf[_Key, Relief](4_000_000, lambda relief: relief.cover.size)
        self._lit = _Shelf[tuple[_Key, int], pygame.Surface](5_000_000, _area)
        self._sprites = _Shelf[tuple[_Key, int, int], pygame.Surface](4_000_000, _area)
        self._wanted: dict[_Key, float] = {}
        self._queue = RenderQueue(_sculpt)

    def sprite(self, model: Model, size: int, facing: int, *, wait: bool) -> pygame.Surface:
        key = (model, next((base for base in _SIZES if base >= size * _SHARPEST), _SIZES[-1]))
        if not (wait or (key, size, facing) in self._sprites):
            key = self._at_hand(key)
        return self._sprites.get((key, size, facing), lambda: self._turned(key, size, facing))

    def _at_hand(self, key: _Key) -> _Key:
        """That model at that size, or else the best that can be had at once while it is made."""
        for made, relief in self._queue.take(_MOST_WANTED):
            self._reliefs.put(made, relief)
            self._wanted.pop(made, None)
        if key in self._reliefs:
            return key
        # What was last asked for a second ago has been zoomed past, or has left the screen.
        (model, base), now = key, perf_counter()
        self._wanted = {each: at for each, at in self._wanted.items() if now - at < 1}
        rough = still = model._replace(stride=0)
        if key in self._wanted or len(self._wanted) < _MOST_WANTED:
            self._wanted[key] = now
            self._queue.want(self._wanted)
        else:
            rough = still._replace(look=Look())
        others = ((each, size) for size in (base, *reversed(_SIZES)) for each in (model, still))
        if found := next((other for other in others if other in self._reliefs), None):
            return found
        # A change of palette would otherwise have everyone sculpted again in one frame.
        recoloured = (other for other in self._reliefs if other[0][:-1] == still[:-1]) if rough is still else ()
        return next(iter(recoloured), (rough, _SIZES[0]))

    def _turned(self, key: _Key, size: int, facing: int) -> pygame.Surface:
        (model, base), light = key, _stepped(facing, _LIGHT_TURN)
        relief = self._reliefs.get(key, lambda: _sculpt(key))
        sprite = resized(self._lit.get((key, light), lambda: lit(relief, light)), size / base, facing)
        if model.look.picture:
            face = counter(model.look.picture, size, fallen=model.pose not in BASED)
            sprite.blit(face, face.get_rect(center=sprite.get_rect().center))
        return sprite


_WORKSHOP = _Workshop()


def miniature(
    look: Look,
    size: float,
    facing: float = 0,
    tone: Tone = "plain",
    *,
    pose: Pose = "standing",
    stride: int = 0,
    wait: bool = True,
) -> pygame.Surface:
    """A sprite that is centred on its base, which is `size` pixels across. It is kept, so it must not be drawn on.

    `stride` is 1 or -1 for a foot forward. Unless you `wait`, a rougher one stands in until it has been made.
    """
    base = tone if tone in ("ours", "theirs", "chief") else "neutral"
    pictured = bool(look.picture and likeness(look.picture))
    look = Look(picture=look.picture) if pictured else look._replace(picture="")
    model = Model(look, pose, stride if pose == "standing" and not pictured else 0, base, code(TONES[tone]))
    return _WORKSHOP.sprite(model, max(2, round(size)), _stepped(facing, _TURN), wait=wait)


def outline(look: Look, size: float, facing: float = 0) -> pygame.Surface:
    """The hollow shape of someone who is only remembered or foreseen."""
    shape = Look(body=look.body, coat=look.coat, hair=look.hair, hat=look.hat, held=look.held)
    return _turned_outline(shape, max(2, round(size)), _stepped(facing, _TURN))


def _stepped(facing: float, step: int) -> int:
    return round(facing / step) * step % 360


@lru_cache(32)
def _outline(look: Look) -> pygame.Surface:
    return hollow(layers_of(Model(look, "standing", 0, "", ""))[1:], _SIZES[1], CREAM)


@lru_cache(64)
def _turned_outline(look: Look, size: int, facing: int) -> pygame.Surface:
    return resized(_outline(look), size / _SIZES[1], facing)
