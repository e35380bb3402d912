"""The villain's page of the dossier: his poster, his plot with its clock, and his lieutenants."""

from functools import lru_cache
from math import cos, sin, tau

import pygame
from pygame import FRect

from skirmish.campaign.cards import Dossier, LieutenantCard
from skirmish.draw import vector
from skirmish.draw.lettering import set_in
from skirmish.draw.palette import CREAM, DIM, GOLD, INK, RAISED, VERMILION, code, mix
from skirmish.draw.vector import disc, paint, trace
from skirmish.engine.values import Point
from skirmish.ui.widgets.cards import draw_portrait
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.dossier import PAPER, PENCIL, SHADED, STAMP, heading
from skirmish.ui.widgets.layout import REST, Stack, column, equal, padded, row, square_at

_PLOT, LIEUTENANTS = 226, 212
"""The heights of those parts. The poster has what they leave."""
TALLEST_POSTER = 330
_CLOCK = 150
_STRANGER = (
    ((-62, 100), (-56, 52), (-18, 36), (-20, 18), (20, 18), (18, 36), (56, 52), (62, 100)),
    ((-48, -26), (-27, -36), (-22, -66), (0, -60), (22, -66), (27, -36), (48, -26), (0, -18)),
)


def draw_villain(ui: Ui, area: FRect, dossier: Dossier, hours: int, stamp: str = "") -> None:
    """`hours` are what the chosen mission would add to the clock, if it were won."""
    stack = Stack(area)
    below = (_PLOT if dossier.hours else 0) + (LIEUTENANTS if dossier.lieutenants else 0)
    poster = stack.take(min(TALLEST_POSTER, area.height - below - 14), gap=14)
    _poster(ui, poster, dossier, out=bool(stamp))
    if stamp:
        draw_stamp(ui, stamp, (poster.x + poster.width * 0.28, poster.bottom - 56), 26)
    with stack.narrowed(5):
        if dossier.hours:
            _plot(ui, stack.take(_PLOT), dossier, hours)
        if dossier.lieutenants:
            draw_lieutenants(ui, stack, dossier)


def draw_lieutenants(ui: Ui, stack: Stack, dossier: Dossier) -> None:
    ui.fill(stack.take(1.5, gap=10), SHADED)
    heading(ui, stack, dossier.lieutenants_heading)
    cells = row(stack.take(LIEUTENANTS - 32), *equal(max(3, len(dossier.lieutenants))), gap=9)
    for cell, lieutenant in zip(cells, dossier.lieutenants, strict=False):
        _lieutenant(ui, cell, lieutenant)


def _poster(ui: Ui, area: FRect, dossier: Dossier, *, out: bool) -> None:
    ui.fill(area, INK)
    picture, words = row(area, area.width * 0.58, REST)
    draw_portrait(ui, picture, dossier.look, "theirs", out=out, radius=0)
    edge = ui.px(padded(picture, left=picture.width - 26))
    slant = trace([(edge.width, 0), edge.size, (0, edge.height)], paint(code(INK)))
    ui.surface.blit(vector.rasterise(slant, edge.size), edge)
    words = padded(words, left=2, right=12, top=14, bottom=10)
    stack, name = Stack(words), dossier.name.upper()
    size = 25 if max(ui.measure(word, 25, "title") for word in name.split() or [""]) <= words.width else 19
    for line in ui.lines(name, words.width, size, "title")[:4]:
        ui.label(stack.take(size + 2), line, size, CREAM, "title", anchor="right")
    for line in ui.lines(dossier.organisation, words.width, 12, "bold")[:2]:
        ui.label(stack.take(17), line, 12, mix(VERMILION, CREAM, 0.3), "bold", anchor="right")
    stack.skip(6)
    if dossier.stats:
        cells = row(stack.take(42, gap=4), *equal(len(dossier.stats)))
        for cell, (label, value) in zip(cells, dossier.stats, strict=True):
            figure, caption = column(cell, 26, REST)
            ui.label(figure, value, 23, GOLD, "title", anchor="centre")
            ui.label(padded(caption, x=2), label, 11, DIM, "medium", anchor="centre")
    lines, room = ui.lines(dossier.about, words.width, 12), max(0, int((words.bottom - stack.y) // 16))
    ui.hot(area, "villain", tip=dossier.about if len(lines) > room else "")
    if len(lines) <= room:
        for cell, line in zip(column(words, *equal(len(lines), 16), align="end"), lines, strict=True):
            ui.label(cell, line, 12, mix(DIM, CREAM, 0.6), anchor="right")


def _plot(ui: Ui, area: FRect, dossier: Dossier, hours: int) -> None:
    stack = Stack(area)
    heading(ui, stack, dossier.plot_heading)
    stack.skip(-5)
    ui.label(stack.take(28, gap=10), dossier.plot.upper(), 24, INK, "title")
    face, steps = row(stack.take(_CLOCK + 10), _CLOCK, REST, gap=16)
    draw_clock(ui, face, dossier, hours)
    stack = Stack(steps)
    coming = next((step for step in dossier.steps if not step.done), None)
    for step in dossier.steps:
        line = stack.take(134 / max(4, len(dossier.steps)))
        fill = VERMILION if step.done else INK if step is coming else SHADED
        ui.plate(square_at(line.x + 11, line.centery, 22), fill, 11)
        ink = CREAM if step is coming else INK
        ui.text(str(step.hour), line.x + 11, line.centery, 11, ink, face="bold", anchor="centre")
        room = line.width - (46 if step.done else 29)
        colour = INK if step is coming else PENCIL
        size = 13 if ui.measure(step.text, 13, "bold") <= room else 11.5
        top = line.centery - ui.depth(step.text, room, size, "bold" if step is coming else "text") / 2
        ui.paragraph(step.text, line.x + 29, top, room, size, colour=colour, face="bold" if step is coming else "text")
        if step.done:
            ui.icon("check", line.right - 7, line.centery, 14, STAMP)
    if hours := max(hours, -dossier.clock):
        line = stack.take(26)
        ui.plate(square_at(line.x + 11, line.centery, 11), GOLD, 6, INK)
        words = "A win takes these back" if hours < 0 else "It takes these as well"
        ui.label(padded(line, left=29), words, 12, PENCIL)


def draw_clock(ui: Ui, area: FRect, dossier: Dossier, hours: int = 0) -> None:
    side = min(area.size)
    ui.stamp(_clock(dossier.clock, dossier.hours, hours, side * ui.scale / 2), *area.center)
    ui.text(
        str(dossier.clock), area.centerx, area.centery - side * 0.04, side * 0.31, CREAM, face="title", anchor="centre"
    )
    words = padded(square_at(area.centerx, area.centery + side * 0.15, side * 0.56), y=side * 0.2)
    ui.label(words, dossier.clock_words if side >= _CLOCK else f"of {dossier.hours}", 9, DIM, "caps", anchor="centre")


@lru_cache(8)
def _clock(gone: int, hours: int, change: int, radius: float) -> pygame.Surface:
    def at(hour: float, far: float) -> Point:
        return (far * sin(tau * hour / hours), -far * cos(tau * hour / hours))

    body = disc(0, 0, 100, paint(code(INK)))
    for hour in range(hours):
        arc = [hour + 0.05 + 0.9 * step / 6 for step in range(7)]
        outline = [*(at(each, 93) for each in arc), *(at(each, 63) for each in reversed(arc))]
        body += trace(outline, paint(code(VERMILION if hour < gone else RAISED)))
        if min(gone, gone + change) <= hour < max(gone, gone + change):
            body += disc(*at(hour + 0.5, 78), 6, paint(code(GOLD), 1, code(INK), 1.5))
    return vector.centred(body, 100, radius / 100)


def _lieutenant(ui: Ui, area: FRect, lieutenant: LieutenantCard) -> None:
    poster, name, where, trait = column(area, REST, 22, 15, 30)
    ui.hot(area, f"lieutenant {lieutenant.name}", tip="\n".join(filter(None, lieutenant[:1] + lieutenant[3:])))
    if lieutenant.look:
        draw_portrait(ui, poster, lieutenant.look, "theirs", out=bool(lieutenant.stamp), radius=0)
    else:
        ui.surface.blit(_stranger(ui.px(poster).size), ui.px(poster))
    if lieutenant.stamp:
        draw_stamp(ui, lieutenant.stamp, (poster.centerx, poster.bottom - 30), 14)
    ui.label(padded(name, top=5), lieutenant.name.upper(), 14, INK, "title")
    ui.label(where, lieutenant.whereabouts, 11, PENCIL)
    first, *rest = ui.lines(lieutenant.trait, trait.width, 11) or ("",)
    for line, words in zip(column(trait, 14, 14), (first, " ".join(rest)), strict=True):
        ui.label(line, words, 11, STAMP)


@lru_cache(2)
def _stranger(size: tuple[int, int]) -> pygame.Surface:
    body = vector.box(-400, -100, 800, 200, paint(code(VERMILION))) + disc(0, -2, 29, paint(code(INK)))
    body += "".join(trace(part, paint(code(INK))) for part in _STRANGER)
    body += vector.placed(vector.glyph("?", GOLD, 42, 3.2), 0, 6)
    return vector.rasterise(body, size, (size[0] / 2, size[1] / 2), size[1] / 160)


def draw_stamp(ui: Ui, words: str, at: Point, size: float) -> None:
    ui.stamp(_stamp(words.upper(), round(size * ui.scale)), *at)


@lru_cache(16)
def _stamp(words: str, size: int) -> pygame.Surface:
    """It is made at twice the size, so that its edges are smooth once it is turned."""
    letters = set_in(words, "title", 2 * size, STAMP)
    label = vector.plate((letters.width + 2 * size, 4 * size), PAPER, size // 2, STAMP, max(2, size // 4)).copy()
    whole = pygame.Surface((label.width + 8, label.height + 8), pygame.SRCALPHA)
    whole.fill((*STAMP, 0))
    whole.blit(label, (4, 4))
    whole.blit(letters, letters.get_rect(center=(whole.width / 2, whole.height / 2 + size * 0.2)))
    return pygame.transform.smoothscale_by(pygame.transform.rotozoom(whole, 13, 1), 0.5)
