"""Miniatures at any size and facing, cheaply enough to turn and zoom in every frame.

A model is sculpted at a few fixed sizes, and lit from a few sides. A sprite is the nearest of those, turned and scaled.
"""

from collections import OrderedDict
from functools import lru_cache
from time import perf_counter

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
_MOST_PIXELS = 4_000_000
"""Of all the reliefs that are kept, at eight bytes each."""

_Key = tuple[Model, int]


def _sculpt(key: _Key) -> Relief:
    model, base = key
    return relief_of([ground_of(model), *([Layer("")] if model.look.picture else layers_of(model))], base)


class _Workshop:
    """Keeps the models that have been sculpted, and has others made on a thread."""

    def __init__(self) -> None:
        self._made: OrderedDict[_Key, Relief] = OrderedDict()
        self._wanted: dict[_Key, float] = {}
        self._queue = RenderQueue(_sculpt)

    def nearest(self, model: Model, base: int, *, wait: bool) -> _Key:
        """That model at that size, or else the best that can be had at once while it is made."""
        for key, relief in self._queue.take(len(self._wanted)):
            self._keep(key, relief)
        if wait or (model, base) in self._made:
            return model, base
        # What was last asked for a second ago has been zoomed past, or has left the screen.
        now = perf_counter()
        self._wanted = {key: at for key, at in self._wanted.items() if now - at < 1} | {(model, base): now}
        self._queue.want(self._wanted)
        still = model._replace(stride=0)
        others = ((each, size) for size in (base, *reversed(_SIZES)) for each in (model, still))
        return next((key for key in others if key in self._made), (still, _SIZES[0]))

    def relief(self, key: _Key) -> Relief:
        if key not in self._made:
            self._keep(key, _sculpt(key))
        self._made.move_to_end(key)
        return self._made[key]

    def _keep(self, key: _Key, relief: Relief) -> None:
        self._made[key] = relief
        self._wanted.pop(key, None)
        while sum(each.cover.size for each in self._made.values()) > _MOST_PIXELS:
            self._made.popitem(last=False)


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
    key = _WORKSHOP.nearest(model, _sculpted_size(size), wait=wait)
    return _turned(key, max(2, round(size)), _stepped(facing, _TURN))


def outline(look: Look, size: float, facing: float = 0) -> pygame.Surface:
    """The hollow shape of someone who is only remembered or foreseen."""
    shape = Look(body=look.body, coat=look.coat, hair=look.hair, hat=look.hat, held=look.held)
    return _turned_outline(shape, max(2, round(size)), _stepped(facing, _TURN))


def _sculpted_size(size: float) -> int:
    return next((base for base in _SIZES if base >= size * _SHARPEST), _SIZES[-1])


def _stepped(facing: float, step: int) -> int:
    return round(facing / step) * step % 360


@lru_cache(128)
def _lit(key: _Key, facing: int) -> pygame.Surface:
    return lit(_WORKSHOP.relief(key), facing)


@lru_cache(384)
def _turned(key: _Key, size: int, facing: int) -> pygame.Surface:
    model, base = key
    sprite = resized(_lit(key, _stepped(facing, _LIGHT_TURN)), size / base, facing)
    if model.look.picture:
        face = counter(model.look.picture, size, fallen=model.pose not in BASED)
        sprite.blit(face, face.get_rect(center=sprite.get_rect().center))
    return sprite


@lru_cache(32)
def _outline(look: Look) -> pygame.Surface:
    return hollow(layers_of(Model(look, "standing", 0, "", ""))[1:], _SIZES[1], CREAM)


@lru_cache(64)
def _turned_outline(look: Look, size: int, facing: int) -> pygame.Surface:
    return resized(_outline(look), size / _SIZES[1], facing)
