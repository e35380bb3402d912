"""Small pieces that several screens share: the logo, the phases, the meter and a list of goals."""

from collections.abc import Sequence

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, INK, TEAL, TONES, VERMILION
from skirmish.engine.scene import Goal, Meter, Scene
from skirmish.ui.kit import Ui


def logo(ui: Ui, x: float, y: float, radius: float) -> None:
    for share, colour in ((1, VERMILION), (0.58, INK), (0.25, CREAM)):
        ui.plate(FRect(x - radius * share, y - radius * share, 2 * radius * share, 2 * radius * share), colour, radius)


def phases(ui: Ui, scene: Scene, area: FRect) -> None:
    lead = min(max(120.0, ui.measure(scene.clock, 15, "bold") + 16), area.width / 3)
    each = min(112.0, (area.width - lead) / max(1, len(scene.phases)))
    x = area.centerx - (lead + each * len(scene.phases)) / 2
    ui.text(scene.clock, x + lead - 16, area.centery, 15, CREAM, "bold", "right", lead - 14)
    for place, phase in enumerate(scene.phases):
        pill, now = FRect(x + lead + place * each, area.centery - 16, each - 6, 32), phase == scene.phase
        ui.plate(pill, TEAL if now else CARD, 16)
        ui.text(phase, *pill.center, 13, INK if now else DIM, "bold" if now else "text", "centre", pill.width - 8)


def meter(ui: Ui, shown: Meter, area: FRect) -> None:
    urgent = shown.tone != "ours"
    ink = INK if urgent else TONES[shown.tone]
    ui.plate(area, TONES[shown.tone] if urgent else CARD, area.height / 2)
    ui.icon(shown.icon, area.x + 23, area.centery - 1, 20, ink)
    wide = ui.text(shown.label, area.x + 42, area.centery, 14, ink, "caps")
    ui.text(
        shown.detail,
        area.right - 14,
        area.centery,
        12,
        INK if urgent else DIM,
        anchor="right",
        room=area.width - 62 - wide,
    )


def goals(ui: Ui, shown: Sequence[Goal], x: float, y: float, width: float) -> float:
    looks = {"open": ("circle", DIM, CREAM), "met": ("circle-check", TEAL, DIM), "failed": ("circle-x", VERMILION, DIM)}
    for goal in shown:
        icon, colour, ink = looks[goal.state]
        ui.icon(icon, x + 9, y + 10, 18, colour)
        y = ui.paragraph(goal.text, x + 27, y, width - 27, 14, ink) + 8
    return y
