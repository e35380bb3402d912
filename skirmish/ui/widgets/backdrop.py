"""A sixties title sequence of rings, bars and a running spy: behind hot-seat's curtain, and as the menu's poster."""

import pygame
from pygame import FRect

from skirmish.draw.palette import CREAM, GOLD, INK, PANEL, TEAL, VERMILION, code
from skirmish.draw.vector import box, disc, paint, placed, rasterise, trace
from skirmish.ui.widgets.controls import Ui

_SPY = (
    ((-38, -128), (-20, -134), (-14, -160), (22, -166), (32, -140), (56, -142), (54, -134), (-36, -120)),
    ((-10, -126), (30, -134), (32, -108), (16, -96), (-6, -104)),
    ((-16, -106), (30, -98), (44, -76), (22, 0), (42, 52), (-34, 46), (-96, 28), (-44, -24), (-36, -80)),
    ((24, -96), (84, -70), (136, -84), (140, -70), (84, -48), (26, -62)),
    ((128, -96), (174, -100), (174, -90), (146, -86), (144, -68), (132, -68)),
    ((-22, -100), (-84, -76), (-106, -24), (-92, -18), (-68, -60), (-30, -68)),
    ((-4, 20), (30, 14), (84, 70), (70, 148), (102, 158), (100, 168), (52, 164), (54, 84)),
    ((-34, 30), (4, 40), (-38, 108), (-116, 126), (-122, 156), (-132, 154), (-134, 108), (-58, 84)),
)


def draw_backdrop(ui: Ui) -> None:
    size = ui.surface.size
    ui.surface.blit(ui.picture("backdrop", size, lambda: _backdrop(size)))


def draw_poster(ui: Ui, area: FRect) -> None:
    place = ui.px(area)
    scale = place.height / 660
    middle = (place.width / scale / 2, place.height / scale / 2)
    ui.surface.blit(ui.picture("poster", place.size, lambda: _painted(place.size, *middle, scale)), place)


def _backdrop(size: tuple[int, int]) -> pygame.Surface:
    scale = min(size[0] / 1500, size[1] / 840)
    return _painted(size, size[0] / scale - 370, size[1] / scale / 2, scale)


def _painted(size: tuple[int, int], x: float, y: float, scale: float) -> pygame.Surface:
    bars = ((-330, -300, TEAL), (-190, -262, GOLD), (-400, 250, GOLD), (-260, 288, VERMILION))
    body = "".join(disc(0, 0, radius, paint("none", 1, code(PANEL), 26)) for radius in (330, 390, 450))
    body += "".join(box(left, top, 900, 18, paint(code(colour))) for left, top, colour in bars)
    body += (
        disc(0, 0, 285, paint(code(VERMILION)))
        + disc(0, 0, 240, paint(code(INK)))
        + disc(0, 0, 222, paint(code(CREAM)))
    )
    body += placed("".join(trace(part, paint(code(INK))) for part in _SPY), -12, 0, 0, 1.02)
    surface = pygame.Surface(size, depth=32)
    surface.fill(INK)
    surface.blit(rasterise(placed(body, x, y), size, (0, 0), scale))
    return surface
