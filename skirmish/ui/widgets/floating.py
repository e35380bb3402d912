"""Panels that float over a moving picture. Each is kept as a surface, and drawn again only when it changes."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import FRect

from skirmish.draw import vector
from skirmish.draw.palette import INK, RAISED, Colour, code
from skirmish.ui.widgets.canvas import Canvas, Hot

SHADOW = 12
"""How far a panel's shadow spreads."""
_OPACITY = 0.98
_SHADOW_RINGS = 8
_RECOLOURED = 3
"""How many panels are drawn again in one frame, once the palette has changed."""


class Glass(NamedTuple):
    """The look of a floating panel. With an `edge` it stands out from the others."""

    radius: float = 12
    edge: Colour | None = None


class _Float(NamedTuple):
    """A panel as it was drawn, before it was moved to its place."""

    shows: tuple[object, ...]
    area: FRect
    picture: pygame.Surface
    corner: tuple[int, int]
    hots: list[Hot]
    lists: list[str]
    shift: tuple[int, int] = (0, 0)
    in_old_colours: bool = False


@lru_cache(32)
def _pane(radius: int, spread: int, edge: Colour, width: float) -> pygame.Surface:
    """The smallest pane with these corners, over its shadow."""
    side = 2 * radius + 2
    rings = (spread * 0.75 * ring / _SHADOW_RINGS for ring in range(1, _SHADOW_RINGS + 1))
    shade = vector.paint("#000000", 0.045)
    body = "".join(vector.box(-far, -far * 0.7, side + 2 * far, side + 2 * far, shade, radius + far) for far in rings)
    style = vector.paint(code(INK), _OPACITY, code(edge), width)
    body += vector.box(width / 2, width / 2, side - width, side - width, style, radius - width / 2)
    return vector.rasterise(body, (side + 2 * spread,) * 2, (spread, spread))


class Floating(Canvas):
    """A canvas with floating panels."""

    def __init__(self, surface: pygame.Surface) -> None:
        self._floats: dict[str, _Float] = {}
        self._layer = pygame.Surface((0, 0))
        """What a panel is drawn on. It is wiped after each."""
        super().__init__(surface)

    def begin(self, surface: pygame.Surface, magnified: float = 1) -> None:
        super().begin(surface, magnified)
        self._floated, self._floats = self._floats, {}
        self._recoloured = 0
        self.covered: list[pygame.Rect] = []
        """Where panels have floated so far in this frame."""

    def forget_pictures(self) -> None:
        super().forget_pictures()
        self._floats = {name: kept._replace(in_old_colours=True) for name, kept in self._floats.items()}

    def glass(self, area: FRect, look: Glass) -> None:
        """A pane, with its shadow."""
        pane = self._glass(self.px(area), look)
        self.surface.blit(pane, pane.get_rect(center=self.px(area).center))

    def _glass(self, box: pygame.Rect, look: Glass) -> pygame.Surface:
        spread = round(SHADOW * self.scale)
        radius = max(1, min(round(look.radius * self.scale), box.width // 2, box.height // 2))
        width = max(1, round((1.6 if look.edge else 1) * self.scale))
        small = _pane(radius, spread, look.edge or RAISED, width)
        return vector.stretched(small, box.inflate(2 * spread, 2 * spread).size)

    def floating(
        self,
        name: str,
        shows: tuple[object, ...],
        draw: Callable[[], FRect],
        place: Callable[[FRect], FRect] | None = None,
        *,
        look: Glass | None = Glass(),  # noqa: B008
        solid: bool = True,
    ) -> FRect:
        """A panel that is as large as what is drawn on it. Gives its place.

        `draw` gives the area that it has used, and `shows` is all that it depends on. A pane is slid behind that, and
        `place` may then move it, for nothing. With no `look`, `draw` brings its own panes, and notes where they are.
        The mouse goes through a panel that is not `solid`.
        """
        kept, over = self._floated.get(name), self.over
        if kept and over:
            over = over._replace(area=over.area.move(-kept.shift[0], -kept.shift[1]))
        pointed = over[:2] if kept and over and over.area.colliderect(self.px(kept.area)) else None
        scrolled = [self._scrolled.get(each) for each in kept.lists] if kept else []
        now = (self.surface.size, self.scale, self.glossary, look, pointed, scrolled, shows)
        if kept and kept.in_old_colours and self._recoloured < _RECOLOURED:
            kept, self._recoloured = None, self._recoloured + 1
        if kept is None or kept.shows != now:
            kept = self._drawn_apart(now, draw, look, over)
        area = place(kept.area.copy()) if place else kept.area
        shift = (round((area.x - kept.area.x) * self.scale), round((area.y - kept.area.y) * self.scale))
        self._floats[name] = kept._replace(shift=shift)
        self.surface.blit(kept.picture, (kept.corner[0] + shift[0], kept.corner[1] + shift[1]))
        box = self.px(kept.area).move(shift)
        self.covered.append(box)
        if solid:
            self.hots += [Hot(box, f"panel {name}", None, "")] if look else []
            self.hots += [hot._replace(area=hot.area.move(shift)) for hot in kept.hots] if any(shift) else kept.hots
            self._live += kept.lists
        return area

    def prepare_layer(self) -> None:
        """Memory is slow the first time that it is written to, so this may be done before any panel is wanted."""
        if self._layer.size != self.surface.size:
            self._layer = pygame.Surface(self.surface.size, pygame.SRCALPHA)
            self._layer.fill((0, 0, 0, 0))

    def _drawn_apart(
        self, shows: tuple[object, ...], draw: Callable[[], FRect], look: Glass | None, over: Hot | None
    ) -> _Float:
        self.prepare_layer()
        before = (self.surface, self.hots, self._live, self.over)
        self.surface, self.hots, self._live, self.over = self._layer, [], [], over
        area = draw()
        hots, lists = self.hots, self._live
        self.surface, self.hots, self._live, self.over = before
        spread = round(SHADOW * self.scale)
        whole = self.px(area).inflate(2 * spread, 2 * spread)
        picture = self._glass(self.px(area), look) if look else pygame.Surface(whole.size, pygame.SRCALPHA)
        used = whole.clip(self._layer.get_rect())
        picture.blit(self._layer, (used.x - whole.x, used.y - whole.y), used)
        self._layer.fill((0, 0, 0, 0), used)
        return _Float(shows, area, picture, whole.topleft, hots, lists)
