"""What a tile is cut from: many drawings, of which it needs only a few, or a picture."""

from collections.abc import Iterable
from math import ceil, floor

import pygame
import shapely

from skirmish.draw.floors import Drawing


class Layer:
    """Drawings that can be rasterised an area at a time."""

    def __init__(self, drawings: Iterable[Drawing]) -> None:
        shapes, self._drawings = zip(*[(shapely.Point(-9, -9), ""), *drawings], strict=True)
        self._index = shapely.STRtree(shapes)

    def within(self, zoom: float, area: pygame.Rect) -> str:
        left, top, right, bottom = (edge / zoom for edge in (*area.topleft, *area.bottomright))
        near = self._index.query(shapely.box(left - 0.7, top - 0.7, right + 0.4, bottom + 0.4))
        return "".join(self._drawings[n] for n in sorted(near.tolist()))


def part_of_picture(
    picture: pygame.Surface, whole: tuple[int, int], area: pygame.Rect, *, smooth: bool
) -> pygame.Surface:
    """One area of a picture as it would be if stretched to `whole`."""
    across, down = picture.width / whole[0], picture.height / whole[1]
    left, top = floor(area.left * across), floor(area.top * down)
    source = pygame.Rect(left, top, ceil(area.right * across) - left, ceil(area.bottom * down) - top).clip(
        picture.get_rect()
    )
    size = (ceil(source.width / across), ceil(source.height / down))
    scaled = (pygame.transform.smoothscale if smooth else pygame.transform.scale)(picture.subsurface(source), size)
    offset = (area.left - round(left / across), area.top - round(top / down))
    return scaled.subsurface(pygame.Rect(offset, area.size).clip(scaled.get_rect()))
