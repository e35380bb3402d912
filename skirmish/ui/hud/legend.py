"""What the tints of a move's reach mean."""

from collections.abc import Sequence

from pygame import FRect

from skirmish.draw.palette import CREAM
from skirmish.draw.regions import Key, swatch
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass

_ROW = 20
_SWATCH = 13


def draw_legend(ui: Ui, keys: Sequence[Key], **edges: float) -> None:
    """`edges` place it, as `FRect.move_to` does."""

    def draw() -> FRect:
        area = FRect(20, 20, max(ui.measure(key.words, 12) for key in keys) + 44, len(keys) * _ROW + 10)
        for row, (words, grade) in enumerate(keys):
            y, picture = area.y + 5 + (row + 0.5) * _ROW, swatch(grade, round(_SWATCH * ui.scale))
            ui.surface.blit(picture, picture.get_rect(center=((area.x + 17) * ui.scale, y * ui.scale)))
            ui.text(words, area.x + 31, y, 12, CREAM)
        return area

    ui.floating("legend", tuple(keys), draw, lambda area: area.move_to(**edges), look=Glass(10))
