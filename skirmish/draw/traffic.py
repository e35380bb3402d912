"""The pieces of a chart: cars with their lights on, and what lies in the road."""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import dist

import numpy as np
import pygame

from skirmish.draw.glow import glow, puff
from skirmish.draw.palette import BLACK, CREAM, INK, TONES, WHITE, Colour, code, mix, rgb
from skirmish.draw.pen import Pen
from skirmish.draw.streets import Overpass, decks_over
from skirmish.draw.vector import box, centred, disc, glyph, paint, placed, trace
from skirmish.engine.scene import Chart, Token
from skirmish.geometry.plane import ahead, bearing

_GLASS, _RUBBER, _CHROME = "#141c2b", "#07090e", "#e6ebf2"
_BEAM, _TAIL, _SMOKE = rgb("#fff1c9"), rgb("#ff2a1a"), rgb("#aab2c0")
_THROW = 3.6
"""How far headlights reach, in inches."""
_TURN = 4
"""The step in degrees by which a car's sprite turns."""
_SIZE = 1.2
"""A car is drawn a little over its 1.5″, to stand out from the city."""
_ON_WHEELS = ("car", "truck", "bike")
_FLYING = ("helicopter", "plane")


def _path(steps: str, style: str) -> str:
    return f'<path d="{steps}" {style}/>'


def _wheels(out: float, places: tuple[float, ...]) -> str:
    return "".join(box(-out, y, 2 * out, 0.28, paint(_RUBBER), round_by=0.06) for y in places)


def _saloon(shell: str, dark: str, pale: str) -> str:
    body = _wheels(0.41, (-0.56, 0.28))
    body += "".join(box(-0.33, y, 0.66, 0.12, paint(_CHROME), round_by=0.05) for y in (-0.8, 0.67))
    body += _path("M-.28-.75Q0-.8.28-.75Q.39-.7.38-.3L.37.74Q0 .7-.37.74L-.38-.3Q-.39-.7-.28-.75z", shell)
    body += _path("M.2-.74Q.37-.7.36-.3L.35.72H.26z", dark) + _path(
        "M-.17-.7H-.07L-.09-.36H-.21z", paint("#ffffff", 0.3)
    )
    body += "".join(trace([(x, 0.3), (x * 1.22, 0.8), (x * 0.8, 0.72)], pale) for x in (-0.32, 0.32))
    body += _path("M-.31-.24Q0-.38.31-.24L.28.42Q0 .52-.28.42z", paint(_GLASS))
    return (
        body
        + _path("M-.24-.23L-.08-.28-.14-.12H-.22z", paint("#9cc4ee", 0.6))
        + box(-0.24, -0.09, 0.48, 0.4, pale, 0.08)
    )


def _lorry(shell: str, dark: str, pale: str) -> str:
    body = _wheels(0.45, (-0.62, 0.15, 0.46)) + box(-0.37, -0.8, 0.74, 0.62, shell, 0.14)
    body += box(-0.31, -0.58, 0.62, 0.12, paint(_GLASS), 0.04) + box(-0.3, -0.46, 0.6, 0.24, pale, 0.05)
    body += box(-0.41, -0.16, 0.82, 0.96, shell, 0.05)
    return body + "".join(box(-0.39, y, 0.78, 0.04, dark) for y in (0.05, 0.3, 0.55))


def _motorcycle(shell: str, dark: str, pale: str) -> str:
    body = box(-0.06, -0.72, 0.12, 1.44, paint(_RUBBER), 0.06) + box(-0.13, -0.5, 0.26, 1.05, shell, 0.12)
    body += box(-0.3, -0.42, 0.6, 0.05, paint(_CHROME)) + _path(
        "M-.29-.38L-.25.1Q0 .36.25.1L.29-.38 .14-.1H-.14z", shell
    )
    return body + box(-0.09, 0.28, 0.18, 0.2, dark) + disc(0, -0.06, 0.14, pale)


def _tank(shell: str, dark: str, pale: str) -> str:
    body = box(-0.5, -0.72, 1, 1.44, paint(_RUBBER), 0.1) + box(-0.34, -0.68, 0.68, 1.36, shell, 0.08)
    return body + disc(0.03, 0.14, 0.31, dark) + box(-0.045, -0.95, 0.09, 1, pale) + disc(0, 0.1, 0.27, pale)


def _boat(shell: str, dark: str, pale: str) -> str:
    body = _path("M0-.9Q.42-.4.35.75H-.35Q-.42-.4 0-.9z", shell) + box(-0.24, -0.1, 0.48, 0.72, dark, 0.05)
    return body + box(-0.23, -0.22, 0.46, 0.14, paint(_GLASS), 0.05) + box(-0.2, -0.1, 0.4, 0.36, pale, 0.05)


def _helicopter(shell: str, dark: str, pale: str) -> str:
    body = box(-0.05, 0, 0.1, 0.9, shell) + box(-0.2, 0.72, 0.4, 0.09, dark) + box(-0.26, -0.65, 0.52, 0.9, shell, 0.26)
    blades = "".join(placed(box(-0.03, -0.8, 0.06, 1.6, pale), 0, -0.12, turn) for turn in (35, 125))
    return body + box(-0.19, -0.6, 0.38, 0.28, paint(_GLASS), 0.14) + disc(0, -0.12, 0.8, paint(_CHROME, 0.14)) + blades


def _aeroplane(shell: str, dark: str, pale: str) -> str:
    body = box(-0.9, -0.35, 1.8, 0.32, shell, 0.14) + box(-0.34, 0.56, 0.68, 0.17, shell, 0.08)
    body += _path("M0-.8Q.22-.6.14 0L.04.78H-.04L-.14 0Q-.22-.6 0-.8z", pale)
    return body + box(-0.1, -0.5, 0.2, 0.16, paint(_GLASS), 0.05) + box(-0.28, -0.82, 0.56, 0.04, dark)


_MAKES = {
    "car": _saloon, "truck": _lorry, "bike": _motorcycle, "shield": _tank, "ship": _boat, "helicopter": _helicopter,
    "plane": _aeroplane,
}  # fmt: skip
"""By the icon that the rules give a vehicle."""


def _lamps_of(icon: str) -> tuple[float, ...]:
    """How far each headlight is from the middle."""
    return (0,) if icon in ("bike", "ship") else () if icon in _FLYING else (-0.24, 0.24)


@lru_cache(16)
def _model(icon: str, colour: Colour, scale: int, lit: bool) -> pygame.Surface:
    """Facing north, and twice the size, so that it is still sharp when it is turned."""
    colour = colour if lit else mix(colour, INK, 0.45)
    shell, dark = paint(code(colour), 1, code(INK), 0.04), paint(code(mix(colour, BLACK, 0.3)))
    body = _MAKES.get(icon, _saloon)(shell, dark, paint(code(mix(colour, WHITE, 0.62 if lit else 0.1))))
    for x in _lamps_of(icon) if lit else ():
        body += disc(x, -0.72, 0.07, paint(code(_BEAM))) + disc(x * 1.3, 0.76, 0.055, paint("#ff6a55"))
    return centred(body, 1, 2 * scale * _SIZE)


@lru_cache(256)
def _car(icon: str, colour: Colour, scale: int, facing: int, lit: bool) -> pygame.Surface:
    return pygame.transform.rotozoom(_model(icon, colour, scale, lit), -facing, 0.5)


@lru_cache(4)
def _headlights(lamps: tuple[float, ...]) -> pygame.Surface:
    """Their light on the road, small and facing north, with the lamps at the foot."""
    side = 48
    x, y = np.meshgrid(np.linspace(-_THROW / 2, _THROW / 2, side), np.linspace(_THROW, 0, side), indexing="ij")
    light = sum(np.exp(-(((x - lamp) / (0.09 + 0.24 * y)) ** 2)) for lamp in lamps) * (1 - y / _THROW) ** 1.5
    sprite = pygame.Surface((side, side), depth=32)
    pygame.surfarray.pixels3d(sprite)[:] = np.minimum(1, 0.62 * light)[..., None] * _BEAM
    return sprite


@lru_cache(48)
def _beams(lamps: tuple[float, ...], scale: int, facing: int) -> pygame.Surface:
    small = _headlights(lamps)
    return pygame.transform.rotozoom(small, -facing, _THROW * scale / small.width)


def car(token: Token, scale: int) -> pygame.Surface:
    """One that has dropped out has no lights."""
    return _car(token.icon, TONES[token.tone], scale, _stepped(token.facing), token.tone != "plain")


def _stepped(facing: float) -> int:
    return round(facing / _TURN) * _TURN % 360


def _light_round(pen: Pen, token: Token) -> None:
    """A car's shadow, the light that it throws before and behind, and any smoke that it is making."""
    facing = _stepped(token.facing)
    for x, y in (ahead(token.at, facing, along) for along in (-0.4, 0, 0.4)):
        puff(pen, (x + 0.08, y + 0.12), 0.72, BLACK, 0.45)
    if token.tone != "plain" and (lamps := _lamps_of(token.icon)):
        beams = _beams(lamps, max(1, round(pen.camera.zoom)), facing)
        place = beams.get_rect(center=pen.camera.pixel(ahead(token.at, facing, 0.85 + _THROW / 2)))
        pen.surface.blit(beams, place, special_flags=pygame.BLEND_RGB_ADD)
        for lamp in lamps if token.icon in _ON_WHEELS else ():
            glow(pen, ahead(ahead(token.at, facing, -1), facing + 90, 1.3 * lamp), 0.55, _TAIL, 0.7)
    if token.badge == "wind":
        for n in range(7):
            puff(pen, ahead(token.at, facing + 110 + 23 * n, 0.9 + n % 2 * 0.5), 0.9, _SMOKE, 0.5)


# What lies in the road. Each is drawn with the middle of its junction down the page.


def _barrier() -> str:
    stripes = "".join(_path(f"M{0.29 * n - 0.7:.2f} .1l.1-.2h.14l-.1.2z", paint("#d8352a")) for n in range(5))
    feet = "".join(box(x, -0.2, 0.08, 0.4, paint("#3a3026")) for x in (-0.6, 0.52))
    return feet + box(-0.75, -0.1, 1.5, 0.2, paint("#f4efe2", 1, _RUBBER, 0.03)) + stripes


def _roadworks() -> str:
    body = _path("M-.5-.1L-.2-.26.3-.22.52 0 .25.24-.3.2z", paint("#15131a", 1, "#6b543c", 0.09))
    for x, y in ((-0.75, 0.05), (-0.3, 0.4), (0.3, 0.4), (0.75, 0.05)):
        body += box(x - 0.12, y - 0.12, 0.24, 0.24, paint("#a8420f"), 0.04) + disc(x, y, 0.1, paint("#ff8a2a"))
        body += disc(x, y, 0.05, paint("none", 1, "#fff6e6", 0.03))
    return body


def _cargo() -> str:
    crate = box(-0.2, -0.2, 0.4, 0.4, paint("#b98a52", 1, "#4a3018", 0.04))
    crate += _path("M-.2-.2L.2.2M.2-.2L-.2.2", paint("none", 1, "#6b4724", 0.04))
    keg = disc(0, 0, 0.16, paint("#8f5f33", 1, "#2c2420", 0.04)) + disc(0, 0, 0.09, paint("none", 1, "#c9a06a", 0.02))
    return (
        placed(crate, -0.5, 0, 12) + placed(crate, -0.05, 0.08, -8) + placed(keg, 0.38, -0.08) + placed(keg, 0.62, 0.16)
    )


def _crowd() -> str:
    body = ""
    for n, coat in enumerate(("#f48bb0", "#f6f1e4", "#8760d8", "#dcbd88", "#78c2f0")):
        shoulders = box(-0.18, -0.09, 0.36, 0.18, paint(coat, 1, _RUBBER, 0.025), 0.09)
        body += placed(shoulders + disc(0, 0, 0.085, paint("#4a3020")), 0.35 * n - 0.7, 0.26 * (n % 2), 25 * n - 50)
    return body


def _mist() -> str:
    banks = ((-0.7, 0.2), (0, 0.5), (0.7, 0.2), (-0.3, 0), (0.35, 0))
    return "".join(disc(x, y, radius, paint("#dfe8f5", 0.07)) for x, y in banks for radius in (0.3, 0.45, 0.6, 0.75))


def _oil() -> str:
    slick = _path("M-.7 0Q-.6-.35-.15-.25T.55-.2.6.25 0 .35-.7 0z", paint("#08080d", 0.92))
    return slick + _path("M-.45 0Q-.1-.2.35-.05M-.2.15Q.1.05.35.15", paint("none", 0.7, "#8a6fe0", 0.04))


def _spikes() -> str:
    teeth = "".join(_path(f"M{0.2 * n - 0.66:.2f} 0l.06-.2.06.2-.06.2z", paint(_CHROME)) for n in range(7))
    return box(-0.75, -0.07, 1.5, 0.14, paint(_RUBBER)) + teeth


_PROPS = {
    "octagon-x": _barrier, "triangle-alert": _roadworks, "package": _cargo, "users": _crowd, "cloud-fog": _mist,
    "droplets": _oil, "spline": _spikes,
}  # fmt: skip
"""By the icon on the sign."""


@lru_cache(32)
def _prop(icon: str, scale: int, facing: int) -> pygame.Surface:
    return centred(placed(_PROPS[icon](), 0, 0, facing + 180, 1.15), 1.7, scale)


@lru_cache(64)
def sign(icon: str, colour: Colour, scale: float) -> pygame.Surface:
    """A diamond plate, so that it is not taken for a figure's base."""
    plate = box(-0.4, -0.4, 0.8, 0.8, paint(code(colour), 1, code(INK), 0.05), round_by=0.12)
    plate += box(-0.35, -0.35, 0.7, 0.7, paint("none", 0.7, code(CREAM), 0.025), round_by=0.09)
    return centred(placed(plate, 0, 0, 45) + glyph(icon, INK, 0.52, 2.6), 0.65, scale)


def paint_road(pen: Pen, chart: Chart, tokens: Sequence[Token], overpasses: Sequence[Overpass]) -> None:
    """All that is under the pieces: whatever each sign warns of, and the lights and shadows of the cars."""
    for token in tokens:
        if token.shape in ("sign", "thing") and token.icon in _PROPS:
            facing = bearing(token.at, min((each.at for each in chart.junctions), key=partial(dist, token.at)))
            pen.stamp(_prop(token.icon, max(1, round(pen.camera.zoom)), round(facing)), ahead(token.at, facing, 0.9))
    for token in tokens:
        if token.shape == "car" and not any(decks_over(overpasses, token.at, token.facing)):
            _light_round(pen, token)
