"""Small things that several screens show: the logo, a die, the phases, the meter and a list of goals."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from skirmish.draw import vector
from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, TEAL, TONES, VERMILION
from skirmish.engine.scene import Goal, Meter, Scene
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import Stack, aligned, equal, padded, row, square_at


def logo(ui: Ui, x: float, y: float, radius: float) -> None:
    for share, colour in ((1, VERMILION), (0.58, INK), (0.25, CREAM)):
        ui.plate(square_at(x, y, 2 * radius * share), colour, radius)


def die_face(face: int, size: int, sides: int = 6, digit: int | None = None) -> pygame.Surface:
    """`digit` is its place among percentile dice. Those show a 10 as 0, and the tens die is gold."""
    return vector.die(face if digit is None else face % 10, size, sides, GOLD if digit == 0 else CREAM)


def phases(ui: Ui, scene: Scene, area: FRect) -> None:
    lead = min(max(120.0, ui.measure(scene.clock, 15, "bold") + 16), area.width / 3)
    each = min(112.0, (area.width - lead) / max(1, len(scene.phases)))
    clock, *cells = row(area, lead, *equal(len(scene.phases), each), align="centre")
    ui.label(padded(clock, left=-2, right=16), scene.clock, 15, CREAM, "bold", anchor="right")
    for cell, phase in zip(cells, scene.phases, strict=True):
        pill, now = aligned(cell, each - 6, 32, "start"), phase == scene.phase
        ui.plate(pill, TEAL if now else CARD, 16)
        ui.label(padded(pill, x=4), phase, 13, INK if now else DIM, "bold" if now else "text", anchor="centre")


def meter(ui: Ui, shown: Meter, area: FRect) -> None:
    urgent = shown.tone != "ours"
    ink = INK if urgent else TONES[shown.tone]
    ui.plate(area, TONES[shown.tone] if urgent else CARD, area.height / 2)
    ui.icon(shown.icon, area.x + 23, area.centery - 1, 20, ink)
    wide = ui.text(shown.label, area.x + 42, area.centery, 14, ink, face="caps")
    ui.label(padded(area, left=48 + wide, right=14), shown.detail, 12, INK if urgent else DIM, anchor="right")


def goals(ui: Ui, shown: Sequence[Goal], stack: Stack) -> None:
    looks = {"open": ("circle", DIM, CREAM), "met": ("circle-check", TEAL, DIM), "failed": ("circle-x", VERMILION, DIM)}
    for goal in shown:
        icon, colour, ink = looks[goal.state]
        ui.icon(icon, stack.x + 9, stack.y + 10, 18, colour)
        stack.y = ui.paragraph(goal.text, stack.x + 27, stack.y, stack.width - 27, 14, colour=ink) + 8
