"""The words and dice of an act: what pops over a head, what is said beside it, and banners."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import cos, exp, sin, tau

import pygame
from pygame import Rect

from skirmish.draw import vector
from skirmish.draw.lettering import set_in, shortened
from skirmish.draw.palette import CREAM, DIM, FAINT, INK, TONES, WHITE, Colour, code, mix
from skirmish.draw.pen import Pen
from skirmish.draw.places import name_place
from skirmish.engine.events import Rolled
from skirmish.engine.scene import Scene, Token
from skirmish.geometry.plane import samples
from skirmish.ui.board.drama.cues import Banner, Callout, Pop
from skirmish.ui.widgets.readouts import die_face

TUMBLE = 0.2
"""The seconds for which dice roll before they show their faces."""
DICE_ACROSS = 6
DIE, PAD, TYPE, LONGEST = 24, 6, 13, 300
"""In the interface's units: a die, the margin round a callout, its letters, and the most room that they get."""
_FADE = 0.15
"""The seconds in which words come and go."""
_BALLOON = (
    "M-.42-.95h.84a.2.2 0 0 1 .2.2v.9a.2.2 0 0 1-.2.2h-.22l-.2.3-.2-.3h-.22a.2.2 0 0 1-.2-.2v-.9a.2.2 0 0 1 .2-.2z"
)


def _opacity(age: float, seconds: float) -> float:
    return max(0.0, min(1.0, 2 * age / _FADE + 0.3, (seconds - age) / _FADE))


def _blit_faded(surface: pygame.Surface, sprite: pygame.Surface, place: Rect, opacity: float) -> None:
    if opacity < 1:
        sprite = sprite.copy()
        sprite.set_alpha(round(255 * opacity))
    surface.blit(sprite, place)


# Over a head.


@lru_cache(32)
def _sign(sign: str, colour: Colour, size: int) -> pygame.Surface:
    if len(sign) == 1:
        balloon = f'<path d="{_BALLOON}" {vector.paint(code(colour), 1, code(INK), 0.08)}/>'
        return vector.centred(vector.placed(balloon, 0, 0.3) + vector.glyph(sign, INK, 1.1, 3.6), 1, size)
    letters, shade = (set_in(sign.upper(), "title", round(size * 0.8), ink) for ink in (colour, INK))
    rim = max(1, size // 12)
    word = pygame.Surface((letters.width + 2 * rim, letters.height + 2 * rim), pygame.SRCALPHA)
    word.blits([(shade, (x * rim, y * rim)) for x in range(3) for y in range(3)])
    word.blit(letters, (rim, rim))
    return pygame.transform.rotozoom(word, 7, 1)


def draw_pop(pen: Pen, pop: Pop, age: float, tokens: Sequence[Token], *, reduced: bool) -> None:
    """It goes with its figure, if he moves."""
    at = next((token.at for token in tokens if token.id == pop.figure), pop.at)
    colour = CREAM if pop.tone == "plain" else TONES[pop.tone]
    sprite = _sign(pop.sign, colour, round((22 if pop.tone == "plain" else 30) * pen.scale))
    if not reduced and age < 0.4:
        sprite = pygame.transform.rotozoom(sprite, 0, max(0.1, 1 - exp(-11 * age) * cos(22 * age)))
    x, y = pen.camera.pixel(at)
    place = sprite.get_rect(midbottom=(x, y - 0.5 * pen.camera.zoom))
    _blit_faded(pen.surface, sprite, place, _opacity(age, pop.seconds))


# Beside the act.


def _dice(roll: Rolled, size: int, tumble: int) -> list[pygame.Surface]:
    """`tumble` counts down to 0, when they lie still."""
    faces = []
    for place, (face, sides) in enumerate(zip(roll.faces, roll.dice, strict=True)):
        shown = (face + tumble * (place + 2)) % sides + roll.lowest if tumble else face
        sprite = die_face(shown, size, sides, place if roll.percentile else None)
        faces.append(pygame.transform.rotozoom(sprite, 25 * tumble, 0.9) if tumble else sprite)
    return faces


@lru_cache(32)
def _card(callout: Callout, scale: float, tumble: int) -> pygame.Surface:
    """The outcome is kept back until the dice have stopped, but has its room from the start."""
    die, pad, points = (round(units * scale) for units in (DIE, PAD, TYPE))
    dice = _dice(callout.roll, die, tumble) if callout.roll else []
    pitch, rows = die + pad // 2, -(-len(dice) // DICE_ACROSS)
    words = set_in(shortened(callout.text, "bold", points, round(LONGEST * scale)), "bold", points, CREAM)
    left = pad + min(len(dice), DICE_ACROSS) * pitch
    width = left + (words.width + 3 * pad if callout.text else pad // 2)
    height = max(rows * pitch - pad // 2, words.height) + 2 * pad
    edge = FAINT if tumble or callout.tone == "plain" else TONES[callout.tone]
    card = vector.plate((width, height), INK, round(9 * scale), edge, max(1, round(1.5 * scale))).copy()
    for place, sprite in enumerate(dice):
        row, column = divmod(place, DICE_ACROSS)
        card.blit(sprite, sprite.get_rect(center=(pad + column * pitch + die / 2, pad + row * pitch + die / 2)))
    if callout.text and not tumble:
        card.blit(words, words.get_rect(midleft=(left + pad, height / 2)))
    return card


def place_for(pen: Pen, callout: Callout, scene: Scene, taken: Iterable[Rect]) -> Rect:
    """The place round its figure that least covers the figures, the act, the junctions' names and what is `taken`."""
    camera, card = pen.camera, _card(callout, pen.scale, 0).get_rect()
    if callout.at is None:
        return card.move_to(midtop=(camera.clear.centerx, camera.clear.top + 8 * pen.scale))
    (x, y), base = camera.pixel(callout.at), Rect(0, 0, 1.4 * camera.zoom, 1.4 * camera.zoom)
    covered = [base.move_to(center=camera.pixel(token.at)) for token in scene.tokens if token.shape != "memory"]
    names = (camera.pixel(name_place(junction)) for junction in (scene.chart.junctions if scene.chart else ()))
    covered += [Rect(0, 0, 3.4 * camera.zoom, 0.5 * camera.zoom).move_to(center=name) for name in names]
    covered += [base.move_to(center=camera.pixel(p)) for p in (samples(callout.act, 1) if callout.act else ())]
    # What pops over his head needs its room too.
    covered += [base.move_to(midbottom=(x, y - camera.zoom / 2)), *taken]
    # From straight below him, round both ways to straight above.
    turns = [tau * n / 12 for n in (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6)]
    places = []
    for gap in (0.95 * camera.zoom, 1.9 * camera.zoom, 3 * camera.zoom):
        for turn in turns:
            longer = max(abs(sin(turn)), abs(cos(turn)))
            across, down = sin(turn) / longer * (gap + card.width / 2), cos(turn) / longer * (gap + card.height / 2)
            places.append(card.move_to(center=(x + across, y + down)))

    def hidden(place: Rect) -> int:
        shown = place.clip(camera.viewport)
        overlaps = (place.clip(other) for other in covered)
        return sum(each.width * each.height for each in (place, *overlaps)) - shown.width * shown.height

    return min(places, key=hidden)


def draw_callout(pen: Pen, callout: Callout, place: Rect, age: float, *, reduced: bool) -> None:
    tumble = 0 if reduced or not callout.roll else max(0, round(4 * (1 - age / TUMBLE)))
    _blit_faded(pen.surface, _card(callout, pen.scale, tumble), place, _opacity(age, callout.seconds))


# Across the window.


@lru_cache(4)
def _strip(banner: Banner, colour: Colour, scale: float, room: int) -> pygame.Surface:
    """A slanted block, as in a film's titles, with its small print on a dark one beneath."""
    large, small = round((54 if banner.grand else 32) * scale), round(15 * scale)
    title = set_in(shortened(banner.text.upper(), "title", large, room - 4 * large), "title", large, INK)
    detail = set_in(shortened(banner.detail, "medium", small, room - 4 * small), "medium", small, CREAM)
    high, low = round(1.75 * large), round(2.2 * small) if banner.detail else 0
    wide, narrow = title.width + round(3.4 * large), detail.width + 4 * small
    width = max(wide, narrow) + large

    def block(across: float, top: float, height: float, fill: Colour) -> str:
        left, right, lean = (width - across) / 2, (width + across) / 2, height / 5
        corners = ((left + lean, top), (right + lean, top), (right - lean, top + height), (left - lean, top + height))
        return vector.trace(corners, vector.paint(code(fill)))

    body = block(wide + large / 4, 0, high, INK) + block(wide, 0, high, colour)
    strip = vector.rasterise(body + (block(narrow, high, low, INK) if low else ""), (width, high + low))
    icon = vector.icon(banner.icon, INK, large)
    left = (width - title.width - 1.4 * large) / 2
    strip.blit(icon, icon.get_rect(midleft=(left, high / 2)))
    inked = title.get_bounding_rect()
    strip.blit(title, (left + 1.4 * large, (high - inked.height) / 2 - inked.top))
    if low:
        strip.blit(detail, detail.get_rect(center=(width / 2, high + low / 2)))
    return strip


def draw_banner(pen: Pen, banner: Banner, age: float, *, reduced: bool) -> None:
    clear, opacity = pen.camera.clear, _opacity(age, banner.seconds)
    strip = _strip(banner, TONES[banner.tone], pen.scale, clear.width)
    place = strip.get_rect(midtop=(clear.centerx, clear.top + 14 * pen.scale))
    if banner.grand:
        shade = mix(WHITE, DIM, min(1.0, age / 0.4))
        pen.surface.fill(shade, special_flags=pygame.BLEND_RGB_MULT)
    if not reduced:
        place.x -= round(160 * pen.scale * exp(-14 * age))
    _blit_faded(pen.surface, strip, place, opacity)
