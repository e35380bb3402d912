"""A user's own picture, as a portrait and as the counter that stands on a base."""

import io
from functools import lru_cache

import pygame

from skirmish.draw.palette import CREAM, INK, WHITE, code
from skirmish.draw.vector import centred, disc, paint, rasterise
from skirmish.files.likenesses import likeness

_COUNTER = 0.74
"""Its width, in bases. The base's rim still shows round it, to tell the side."""


@lru_cache(64)
def _loaded(key: str) -> pygame.Surface:
    picture = pygame.image.load(io.BytesIO(likeness(key)), "picture.png")
    return picture.convert(pygame.Surface((1, 1), pygame.SRCALPHA))


def _is_cut_out(picture: pygame.Surface) -> bool:
    """Whether it has a shape of its own, as a token from another program has."""
    return picture.get_at((0, 0)).a == picture.get_at((picture.width - 1, 0)).a == 0


def fitted(key: str, size: tuple[int, int]) -> pygame.Surface:
    """The whole of one that is cut out, and otherwise as much as fills the size, from near the top, where a face is."""
    picture, frame = _loaded(key), pygame.Surface(size, pygame.SRCALPHA)
    if _is_cut_out(picture):
        room = picture.get_rect().fit(frame.get_rect())
        frame.blit(pygame.transform.smoothscale(picture, (max(1, room.width), max(1, room.height))), room)
        return frame
    part = frame.get_rect().fit(picture.get_rect())
    part.update(part.left, part.top // 2, max(1, part.width), max(1, part.height))
    return pygame.transform.smoothscale(picture.subsurface(part.clip(picture.get_rect())), size)


@lru_cache(128)
def counter(key: str, base: int, *, fallen: bool) -> pygame.Surface:
    """It stays upright however he turns. That of someone who has fallen is grey, and lies on its side."""
    side = max(2, round(base * _COUNTER))
    face = fitted(key, (side, side))
    if not _is_cut_out(_loaded(key)):
        hole = rasterise(disc(0.5, 0.5, 0.5, paint(code(WHITE))), (side, side), scale=side)
        face.blit(hole, special_flags=pygame.BLEND_RGBA_MULT)
        framed = centred(disc(0, 0, 0.54, paint(code(INK))), 0.55, side)
        framed.blit(face, face.get_rect(center=framed.get_rect().center))
        rim = centred(disc(0, 0, 0.49, paint("none", 1, code(CREAM), 0.03)), 0.55, side)
        framed.blit(rim)
        face = framed
    return pygame.transform.rotate(pygame.transform.grayscale(face), 90) if fallen else face
