"""The chart behind a campaign's screen, with a pin over each offer's card."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import dist

from pygame import FRect

from skirmish.campaign.cards import OfferCard, Overview
from skirmish.draw import vector
from skirmish.draw.coast import HOME, Coast
from skirmish.draw.palette import CREAM, DIM, GOLD, INK, TEAL, Colour, code, mix
from skirmish.engine.values import Id, Point
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import padded, square_at

_RUNS_ON = 1.6
"""How far the chart goes on under the cards, in heights of the part that shows."""
_PINS = (0.52, 0.7)
"""They stand between these depths, clear of the lands' names above and the base below."""
_REGIONS = ((3, 34, 0.37, False), (48, 84, 0.38, False), (38, 84, 0.94, True))
"""For two lands and a sea: the hundredths of the width between which the name begins, its depth, and if it is wet."""
_NAME = 0.15


def draw_coast(ui: Ui, area: FRect, seed: int) -> None:
    """`area` is the part that nothing covers. The chart is as wide as the window."""
    unit = ui.px(area).size
    size = (ui.surface.width, round(unit[1] * _RUNS_ON))
    ui.surface.blit(ui.picture("coast", (seed, size, unit), lambda: Coast(seed).picture(size, unit)))


def draw_letter(ui: Ui, letter: str, at: Point, size: float, colour: Colour) -> None:
    ui.plate(square_at(*at, size), colour, size / 2)
    ui.text(letter, *at, size * 0.64, INK, face="title", anchor="centre")


@lru_cache(64)
def _shore(seed: int, x: float) -> float:
    return Coast(seed).shore(x)


def draw_pins(
    ui: Ui, area: FRect, seed: int, overview: Overview, cards: Sequence[FRect], choose: Callable[[Id], object]
) -> None:
    pins = []
    for offer, card in zip(overview.offers, cards, strict=True):
        x = card.x + card.width * (0.16 + 0.26 * offer.at[0])
        south = max(_PINS[0], min(_PINS[1], _shore(seed, x / area.width) - 0.02))
        pins.append((x, area.height * (_PINS[0] + (south - _PINS[0]) * offer.at[1])))
    _names(ui, area, seed, overview.regions, pins)
    home = (HOME[0] * area.width, HOME[1] * area.height)
    for offer, pin in zip(overview.offers, pins, strict=True):
        if offer.chosen:
            _route(ui, home, pin)
    ui.plate(square_at(*home, 28), INK, 14)
    ui.plate(square_at(*home, 22), TEAL, 11)
    ui.icon("flag", *home, 13, INK)
    ui.text(overview.home, home[0], home[1] + 29, 12, CREAM, face="bold", anchor="centre")
    for offer, card, pin in zip(overview.offers, cards, pins, strict=True):
        _pin(ui, offer, card, pin, partial(choose, offer.id))


@lru_cache(16)
def _stretch(seed: int, starts: tuple[float, ...], y: float, *, wet: bool) -> float:
    return Coast(seed).best_stretch(starts, _NAME, y, wet=wet)


def _names(ui: Ui, area: FRect, seed: int, regions: Sequence[str], pins: Sequence[Point]) -> None:
    """Each keeps clear of the pins and their lines, and the sea's of the base."""
    for name, (first, last, y, wet) in zip(regions, _REGIONS, strict=False):
        taken = [x / area.width for x, _ in pins] + [HOME[0]] * wet
        starts = tuple(step / 100 for step in range(first, last, 2))
        clear = tuple(x for x in starts if not any(x - 0.035 < each < x + _NAME + 0.02 for each in taken))
        x = _stretch(seed, clear or starts, y, wet=wet) * area.width
        for letter in name.upper():
            x += ui.text(letter, x, y * area.height, 11, TEAL if wet else mix(DIM, CREAM, 0.3)) + 4.5


def _route(ui: Ui, start: Point, end: Point) -> None:
    length = dist(start, end)
    dots = max(2, round(length / 9))
    for share in (dot / dots for dot in range(dots)):
        x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
        ui.plate(square_at(x, y + min(22, length / 8) * 4 * share * (1 - share), 4), GOLD, 2)


def _pin(ui: Ui, offer: OfferCard, card: FRect, at: Point, choose: Callable[[], object]) -> None:
    colour = GOLD if offer.chosen else CREAM
    ui.fill(FRect(at[0] - 0.8, at[1], 1.6, card.y - at[1]), GOLD if offer.chosen else mix(DIM, INK, 0.25))
    if offer.chosen:
        rings = vector.disc(0, 0, 36, vector.paint(code(GOLD), 0.16)) + "".join(
            vector.disc(0, 0, radius, vector.paint("none", alpha, code(GOLD), 1.2))
            for radius, alpha in ((27, 0.8), (36, 0.4))
        )
        ui.stamp(vector.centred(rings, 38, ui.scale), *at)
    ui.plate(square_at(*at, 36), INK, 18)
    draw_letter(ui, offer.letter, at, 29, colour)
    left = at[0] + (42 if offer.chosen else 24)
    pill = FRect(left, at[1] - 12, min(ui.measure(offer.place, 13, "bold") + 24, card.right + 30 - left), 24)
    ui.plate(pill, INK, 12)
    ui.label(padded(pill, x=10), offer.place, 13, colour, "bold", anchor="centre")
    ui.hot(pill.union(square_at(*at, 36)), f"Pin {offer.letter}", choose)
