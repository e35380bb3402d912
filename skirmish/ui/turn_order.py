"""The strip above the board that shows who takes a turn when."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from skirmish.draw.palette import CREAM, FAINT, INK, TONES, mix
from skirmish.engine.scene import Scene, Sheet, Token
from skirmish.engine.values import Id
from skirmish.ui.kit import Ui

HEIGHT = 36
_PITCH = 32.0


def _name(piece: Id) -> str:
    return f"turn of {piece}"


def pointed_in_strip(ui: Ui, scene: Scene) -> Token | None:
    return next((token for token in scene.tokens if ui.over and ui.over.name == _name(token.id)), None)


def draw_strip(ui: Ui, scene: Scene, area: FRect, choose: Callable[[Id], None]) -> None:
    known: dict[Id, Sheet | Token] = {sheet.id: sheet for sheet in scene.sheets}
    known |= {token.id: token for token in scene.tokens}
    pitch = min(_PITCH, (area.width - 24) / max(1, len(scene.order)))
    now = scene.order.index(scene.acting) if scene.acting in scene.order else -1
    for place, piece in enumerate(scene.order):
        who = known.get(piece) or Token(piece, (0, 0), 0, "Someone unseen", "circle-help", "plain")
        slot = FRect(area.centerx + (place - len(scene.order) / 2) * pitch, area.y + 4, pitch, area.height - 4)
        when = "has gone" if place < now else "acts now" if place == now else "is next" if place == now + 1 else ""
        over = ui.hot(slot, _name(piece), partial(choose, piece), f"{who.name} {when}".strip())
        # Size tells those who have gone from those to come, as well as colour.
        size = pitch * (0.62 if place < now else 0.8)
        disc = FRect(slot.centerx - size / 2, slot.centery - size / 2, size, size)
        if place == now or over:
            ui.plate(disc.inflate(6, 6), CREAM if place == now else FAINT, size)
        ui.plate(disc, mix(TONES[who.tone], INK, 0.65 * (place < now)), size)
        ui.icon(who.icon, *disc.center, size * 0.6, mix(CREAM, INK, 0.5 * (place < now)))
