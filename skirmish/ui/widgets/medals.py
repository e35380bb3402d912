"""Medals as they are shown: in a metal that tells the rewinds they were earned with, or hollow until they are."""

from functools import lru_cache

import pygame

from skirmish.draw import vector
from skirmish.draw.palette import BLACK, CREAM, FAINT, GOLD, INK, TEAL, VERMILION, WHITE, Colour, code, mix, rgb
from skirmish.draw.vector import disc, glyph, paint, placed, trace
from skirmish.engine.values import counted
from skirmish.files.record import SILENT, SWIFT, UNHURT, WON, Result
from skirmish.files.saves.stakes import UNLIMITED
from skirmish.play.medals import Medal
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import square_at

MEANINGS = {
    WON: "Win a scenario on your own, as it is written.",
    SILENT: "Win without being found out.",
    UNHURT: "Win with nobody of yours hurt.",
    SWIFT: "Win within the scenario’s par.",
}
"""In no book's words, for where they stand for every scenario's."""
_ICONS = {WON: "star", SILENT: "eye-off", UNHURT: "heart", SWIFT: "zap"}
_METALS = {UNLIMITED: rgb("#d08a52"), "three": rgb("#ccd5e3"), "none": GOLD}
_TAGS = {UNLIMITED: "∞", "three": "3", "none": "0"}
"""So that the metal does not tell it alone."""
WITH_REWINDS = {UNLIMITED: "with unlimited rewinds", "three": "with three rewinds", "none": "with no rewinds"}
_RIBBONED = 40
"""A medal this wide or more hangs from a ribbon."""


@lru_cache(64)
def _sprite(medal: str, metal: Colour | None, hollow: Colour, pixels: int, *, ribbon: bool) -> pygame.Surface:
    if metal is None:
        ring = paint("none", 1, code(hollow), 0.045) + ' stroke-dasharray="0.1 0.075"'
        return vector.centred(disc(0, 0, 0.445, ring) + glyph(_ICONS[medal], hollow, 0.5), 0.5, pixels)
    body, deep = "", mix(metal, BLACK, 0.3)
    if ribbon:
        tail = ((-0.16, 0), (0.16, 0), (0.16, 0.8), (0, 0.68), (-0.16, 0.8))
        body += placed(trace(tail, paint(code(TEAL))), -0.06, 0, 20)
        body += placed(trace(tail, paint(code(VERMILION))), 0.06, 0, -20)
    # A milled edge, a raised field, and the light on its upper half.
    body += "".join(placed(disc(0, 0.41, 0.09, paint(code(deep))), 0, 0, turn) for turn in range(0, 360, 20))
    body += disc(0, 0, 0.43, paint(code(deep))) + disc(0, 0, 0.385, paint(code(metal)))
    body += f'<path d="M-.272 .272A.385 .385 0 0 1 .272 -.272Z" {paint(code(WHITE), 0.26)}/>'
    return vector.centred(body + glyph(_ICONS[medal], mix(metal, BLACK, 0.8), 0.48, 2.5), 0.85, pixels)


def stamp_medal(ui: Ui, medal: str, rewinds: str, x: float, y: float, size: float, hollow: Colour = FAINT) -> None:
    """With no `rewinds` it has not been earned."""
    ui.stamp(_sprite(medal, _METALS.get(rewinds), hollow, round(size * ui.scale), ribbon=size >= _RIBBONED), x, y)


def draw_medal(
    ui: Ui,
    medal: Medal,
    holder: Result | None,
    at: tuple[float, float],
    size: float,
    *,
    hollow: Colour = FAINT,
    action: Action | None = None,
    earlier: Result | None = None,
) -> None:
    """It explains itself when pointed at, and a click on it is the `action` of whatever it is on.

    `holder` is the game that earned it. With none it is hollow, though an `earlier` game may have.
    """
    earned = "Not yet earned."
    if game := holder or earlier:
        when = "" if holder else " before,"
        earned = f"Earned{when} {WITH_REWINDS[game.rewinds]}{', on Hard' if game.hard else ''}."
    ui.hot(square_at(*at, size + 4), f"medal {medal.id}", action, f"{medal.id.title()}: {medal.asks}\n{earned}")
    stamp_medal(ui, medal.id, holder.rewinds if holder else "", *at, size, hollow)
    if holder:
        tag = square_at(at[0] + size * 0.42, at[1] + size * 0.3, max(14, size * 0.36))
        ui.plate(tag, INK, tag.width / 2)
        ui.text(_TAGS[holder.rewinds], *tag.center, tag.width * 0.74, CREAM, face="bold", anchor="centre")


def result_words(result: Result, turn: str) -> str:
    return f"{result.verdict} · {counted(result.turns, turn)}" if result.won else result.verdict
