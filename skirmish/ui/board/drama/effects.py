"""How each kind of effect is drawn on the board, at some share of the way through it."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import dist, pi, sin
from random import Random

import numpy as np
import pygame
import shapely

from skirmish.draw import vector
from skirmish.draw.glow import glow, puff
from skirmish.draw.palette import CREAM, GOLD, INK, VERMILION, WHITE, Colour, mix, rgb
from skirmish.draw.pen import Pen
from skirmish.engine.values import Path, Point
from skirmish.geometry.plane import ahead, bearing, between, length, part_of, point_along
from skirmish.ui.board.drama.cues import Effect, Kind

EMBER, FIRE, FLARE = rgb("#e04a12"), rgb("#ff7a26"), rgb("#ffe2a0")
DUST, SMOKE, SOOT = rgb("#cfc6b4"), rgb("#aab2c0"), rgb("#33323a")
GAS, MIND = rgb("#a5dd62"), rgb("#b98cff")
_FLASHING: tuple[Kind, ...] = ("flash", "sweep")
"""These are left out when motion is reduced."""
_PUFFS = 26
"""In a cloud. Each costs a blit."""
_WRECK = 1.5
"""The radius of a blast that has no area of its own."""


def _out(share: float) -> float:
    """Fast at first, and then slowing."""
    return 1 - (1 - min(1.0, max(0.0, share))) ** 3


def _star(pen: Pen, at: Point, radius: float, colour: Colour, turn: float = 0) -> None:
    reaches = (1, 0.4, 0.7, 0.38, 0.95, 0.42, 0.62, 0.36) * 2
    corners = pen.camera.pixels([ahead(at, turn + n * 22.5, radius * far) for n, far in enumerate(reaches)])
    pygame.draw.polygon(pen.surface, colour, corners)
    pygame.draw.aalines(pen.surface, colour, True, corners)


def _scatter(pen: Pen, at: Point, share: float, colour: Colour, reach: float, count: int = 9) -> None:
    """Sparks or chips that fly out, each its own distance."""
    for n in range(count):
        way, far = n * 137.5 + at[0] * 40, reach * _out(share) * (0.55 + n * 0.37 % 0.45)
        pen.line((ahead(at, way, far), ahead(at, way, far + 0.3 * reach * (1 - share) ** 2)), colour, 2)


def _billow(pen: Pen, at: Point, share: float, colour: Colour, reach: float, opacity: float) -> None:
    for n in range(6):
        place = ahead(at, n * 137.5 + at[1] * 40, reach * _out(share) * (0.35 + n * 0.37 % 0.45))
        puff(pen, place, reach * (0.35 + 0.45 * _out(share)), colour, opacity * (1 - share) ** 1.5)


# Guns and fists.


def _flash(pen: Pen, effect: Effect, share: float) -> None:
    muzzle, heading = effect.points[0], bearing(*effect.points)
    glow(pen, muzzle, 3.2, mix(FIRE, FLARE, 0.3), 0.7 * (1 - share))
    for colour, size in ((FIRE, 1 - share / 2), (FLARE, 0.7 - share / 2)):
        tongues = ((0, 1.1), (22, 0.4), (60, 0.5), (120, 0.12), (-120, 0.12), (-60, 0.5), (-22, 0.4))
        corners = [ahead(muzzle, heading + turn, far * size) for turn, far in tongues]
        pygame.draw.polygon(pen.surface, colour, pen.camera.pixels(corners))


def _tracer(pen: Pen, effect: Effect, share: float) -> None:
    """The bullet arrives half way through, and its trail catches it up."""
    start, end = effect.points
    head, tail = min(1.0, 2 * share), max(0.0, 1.5 * share - 0.5)
    pen.line((between(start, end, tail), between(start, end, head)), EMBER, 2)
    pen.line((between(start, end, (tail + head) / 2), between(start, end, head)), EMBER, 6)
    pen.line((between(start, end, (tail + head) / 2), between(start, end, head)), FLARE, 3)
    if head < 1:
        glow(pen, between(start, end, head), 0.6, FLARE)


def _impact(pen: Pen, effect: Effect, share: float) -> None:
    at, size = effect.points[0], 0.75 * sin(pi * share**0.5)
    _star(pen, at, size, GOLD, bearing(*effect.points))
    _star(pen, at, 0.62 * size, WHITE, bearing(*effect.points))
    _scatter(pen, at, share, FLARE, 1.1)


def _sparks(pen: Pen, effect: Effect, share: float) -> None:
    _billow(pen, effect.points[0], share, DUST, 0.55, 0.8)
    _scatter(pen, effect.points[0], share, FLARE, 0.7, 6)


def _wound(pen: Pen, effect: Effect, share: float) -> None:
    puff(pen, effect.points[0], 0.9, VERMILION, 0.75 * (1 - share) ** 2)
    pen.ring(effect.points[0], 0.55 + 0.6 * _out(share), VERMILION, 1 + 4 * (1 - share))


def _dust(pen: Pen, effect: Effect, share: float) -> None:
    _billow(pen, effect.points[0], share, DUST, 1.0, 0.4)


def _smoke(pen: Pen, effect: Effect, share: float) -> None:
    _billow(pen, effect.points[0], share, SMOKE, 1.7, 0.6)


def _tyres(pen: Pen, effect: Effect, share: float) -> None:
    """Two black streaks, laid quickly and slow to fade, with smoke off the wheels."""
    laid = part_of(effect.points, 0, length(effect.points) * min(1.0, round(share * 10, 1)))
    if length(laid) > 0.1:
        line = shapely.LineString(laid)
        tracks = shapely.get_parts([line.offset_curve(side).buffer(0.045, 1) for side in (-0.27, 0.27)])
        outlines = (tuple(map(tuple, shapely.get_coordinates(track).tolist())) for track in tracks)
        pen.wash((outline, INK, round(150 * min(1.0, 2 * (1 - share)))) for outline in outlines)
        _billow(pen, laid[len(laid) // 2], min(1.0, 2.5 * share), SMOKE, 0.9, 0.45)


# Blasts.


def _grenade(pen: Pen, effect: Effect, share: float) -> None:
    at, height = point_along(effect.points, length(effect.points) * share)[0], sin(share * pi)
    puff(pen, at, 0.3, INK, 0.6)
    size = 4 * round(pen.camera.zoom * (0.6 + 0.3 * height) / 4) or 4
    pen.stamp(vector.marker("bomb", GOLD, size), at, (0, -1.3 * height * pen.camera.zoom))


@lru_cache(8)
def _cloud_in(points: Path) -> tuple[tuple[Point, float], ...]:
    """Places and radii for puffs that fill a blast's area and keep within it, so that none is seen through a wall."""
    at, area = points[0], points[1:]
    if len(area) < 3:
        return tuple((ahead(at, n * 137.5, _WRECK * n / 12), 0.8 * _WRECK) for n in range(8))
    chance, edge = Random(len(area)), shapely.LinearRing(area)
    rim = (point_along((*area, area[0]), edge.length * n / _PUFFS)[0] for n in range(_PUFFS))
    places = [at, *(between(at, end, chance.uniform(0.05, 0.75) ** 0.5) for end in rim)]
    return tuple((p, min(2.4, 0.5 + 1.2 * edge.distance(shapely.Point(p)))) for p in places)


def _front(pen: Pen, points: Path, share: float, colour: Colour, opacity: float = 0) -> None:
    """The edge of a blast as it spreads, which stops at walls just as the rules have it."""
    at, area = points[0], points[1:]
    if len(area) > 2:
        reach = max(dist(at, p) for p in area) * _out(share)
        outline = tuple(between(at, p, min(1.0, reach / (dist(at, p) or 1))) for p in area)
        if opacity > 0.02:
            pen.wash([(outline, colour, round(255 * opacity))])
        pen.line((*outline, outline[0]), colour, 2)


def _frag(pen: Pen, effect: Effect, share: float) -> None:
    at = effect.points[0]
    if share < 0.45:
        _front(pen, effect.points, share / 0.3, FLARE, 0.35 * (1 - share / 0.3))
    for n, (place, radius) in enumerate(_cloud_in(effect.points)):
        here, size = between(at, place, _out(share * 2.2)), radius * (0.5 + 0.5 * _out(share * 2))
        # The fire burns out soonest at the edge, and leaves smoke.
        heat = 1 - share * (2 + n % 3 * 0.5 + dist(at, place) / 5)
        if heat < 0.5:
            puff(pen, here, size, SOOT, 0.7 * (1 - share))
        puff(pen, here, size, FIRE, 1.6 * heat)
        glow(pen, here, size, FLARE, heat)
    if share < 0.4:
        _scatter(pen, at, share / 0.4, FLARE, 3, 14)


def _gas(pen: Pen, effect: Effect, share: float, colour: Colour = GAS) -> None:
    at, fading = effect.points[0], min(1.0, 2 * (1 - share))
    if share < 0.6:
        _front(pen, effect.points, share * 2.5, colour)
    for n, (place, radius) in enumerate(_cloud_in(effect.points)):
        here = ahead(between(at, place, _out(share * 2.5)), n * 137.5 + 200 * share, 0.3)
        puff(pen, here, radius * (0.4 + 0.6 * _out(share * 2)), colour, 0.34 * fading)


def _stun(pen: Pen, effect: Effect, share: float) -> None:
    if share < 0.6:
        _front(pen, effect.points, share * 5, WHITE, 0.5 * (1 - share / 0.6) ** 2)
    if share < 0.3:
        _star(pen, effect.points[0], 2 * sin(pi * (share / 0.3) ** 0.5), WHITE)
    _billow(pen, effect.points[0], share, SMOKE, 1.6, 0.6)
    _scatter(pen, effect.points[0], share, WHITE, 2.5, 12)


def _rubble(pen: Pen, effect: Effect, share: float) -> None:
    _billow(pen, effect.points[0], share, DUST, 2.0, 0.95)
    _scatter(pen, effect.points[0], share, SOOT, 2.4, 16)
    _scatter(pen, effect.points[0], share, DUST, 1.7, 7)


# Gadgets.


def _laser(pen: Pen, effect: Effect, share: float) -> None:
    """A red thread, which throws sparks as it works along the lock."""
    start, end = effect.points
    tip = ahead(end, bearing(start, end) + 90, 0.3 * sin(2 * pi * share))
    pen.line((start, tip), VERMILION, 4)
    pen.line((start, tip), WHITE, 1)
    glow(pen, tip, 1.6, VERMILION, sin(pi * share))
    _scatter(pen, tip, 3 * share % 1, FLARE, 1.0)


def _rope(pen: Pen, effect: Effect, share: float) -> None:
    start, end = effect.points
    hook = between(start, end, _out(3 * share))
    pen.line((start, hook), INK, 4)
    pen.line((start, hook), CREAM, 2)
    pen.stamp(vector.marker("anchor", GOLD, 4 * round(pen.camera.zoom * 0.6 / 4) or 4), hook)


# Minds, looks and things.


def _mind(pen: Pen, effect: Effect, share: float) -> None:
    glow(pen, effect.points[0], 2.6, MIND, 0.8 * sin(pi * share))
    for wave in range(3):
        if 0 < (spread := 1.5 * share - 0.25 * wave) < 1:
            pen.ring(effect.points[0], 0.6 + 2.2 * _out(spread), mix(MIND, WHITE, 0.3), 4 * (1 - spread))


def _bolt(pen: Pen, effect: Effect, share: float) -> None:
    """Two strands that wind about each other from a mind to its mark."""
    start, end = effect.points
    head, across = min(1.0, 3 * share), bearing(start, end) + 90
    steps = [head * n / 32 for n in range(33)]
    for side, colour in ((1, MIND), (-1, WHITE)):
        sway = (side * 0.3 * sin(pi * s) * sin(2.5 * s * dist(start, end) - 20 * share) for s in steps)
        strand = tuple(ahead(between(start, end, s), across, far) for s, far in zip(steps, sway, strict=True))
        pen.line(strand, colour, 3 * (1 - share / 2))
    glow(pen, between(start, end, head), 1.8, MIND, 1 - share**2)


def _gaze(pen: Pen, effect: Effect, share: float) -> None:
    """A look darts from whoever grew suspicious, and closes on the place."""
    start, end = effect.points
    look = (
        between(start, end, min(0.5, 0.6 / (dist(start, end) or 1))),
        between(start, end, 0.5 + _out(share * 3) / 2),
    )
    pen.line(look, INK, 4)
    pen.line(look, GOLD, 2, (6, 4))
    pen.ring(end, 1.5 - 0.8 * _out(share * 2), GOLD, 3)


def _ripple(pen: Pen, effect: Effect, share: float) -> None:
    glow(pen, effect.points[0], 1.8, GOLD, 0.6 * sin(pi * share))
    pen.ring(effect.points[0], 0.5 + _out(share), CREAM, 4 * (1 - share))


def _prize(pen: Pen, effect: Effect, share: float) -> None:
    """It hops from where it lay to whoever has it now, glinting."""
    x, y = between(effect.points[0], effect.points[1], _out(share))
    at, size = (x, y - 1.1 * sin(pi * share**0.7)), min(1.0, 4 * (1 - share))
    glow(pen, at, 1.6, GOLD, 0.7 * size)
    _scatter(pen, effect.points[0], share, GOLD, 1.2, 8)
    pen.stamp(vector.marker(effect.icon, GOLD, 4 * round(pen.camera.zoom * size / 4) or 4), at)


@lru_cache(2)
def _beam(size: tuple[int, int], colour: Colour) -> pygame.Surface:
    """An upright band of colour, strongest along its middle. Added light would only whiten a pale floor."""
    row = pygame.Surface((size[0], 1), pygame.SRCALPHA)
    row.fill(colour)
    pygame.surfarray.pixels_alpha(row)[:, 0] = 130 * np.sin(np.linspace(0, pi, size[0])) ** 3
    return pygame.transform.scale(row, size)


def _sweep(pen: Pen, effect: Effect, share: float) -> None:
    """A beacon's beam crosses the whole board twice, and rings spread from where the Alarm was raised."""
    view = pen.camera.viewport
    beam = _beam((view.width // 3, view.height), VERMILION)
    x = view.x - beam.width + (view.width + beam.width) * (2 * share % 1)
    pen.surface.blit(beam, (x, view.y))
    for at in effect.points:
        for wave in range(3):
            if 0 < (spread := 1.6 * share - 0.3 * wave) < 1:
                pen.ring(at, 0.7 + 7 * _out(spread), VERMILION, 5 * (1 - spread))


_PAINTERS: dict[Kind, Callable[[Pen, Effect, float], None]] = {
    "flash": _flash, "tracer": _tracer, "bolt": _bolt, "sparks": _sparks, "impact": _impact, "wound": _wound,
    "dust": _dust, "smoke": _smoke, "grenade": _grenade, "frag": _frag, "gas": _gas, "stun": _stun, "rubble": _rubble,
    "mind": _mind, "gaze": _gaze, "ripple": _ripple, "prize": _prize, "tyres": _tyres, "sweep": _sweep,
    "laser": _laser, "rope": _rope, "fog": partial(_gas, colour=SMOKE),
}  # fmt: skip
_STILLS: dict[Kind, Colour] = {"frag": FIRE, "stun": SMOKE}
"""With reduced motion these are only their area, in a steady colour."""


def draw_effect(pen: Pen, effect: Effect, share: float, *, reduced: bool) -> None:
    if reduced and effect.kind in _STILLS:
        _front(pen, effect.points, 1, _STILLS[effect.kind], 0.35 * sin(pi * share))
        _billow(pen, effect.points[0], share, SMOKE, 1.6, 0.6)
    elif not (reduced and effect.kind in _FLASHING):
        _PAINTERS[effect.kind](pen, effect, share)
