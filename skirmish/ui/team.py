"""The left-hand panel: a side's cards and mission, and the card of whatever is pointed at."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from skirmish.draw.palette import CARD, DIM, PANEL
from skirmish.engine.scene import Scene, Token
from skirmish.engine.values import Id
from skirmish.rules.system import Scenario
from skirmish.ui import panels
from skirmish.ui.cards import card, card_height
from skirmish.ui.kit import Ui

TALLEST_CARD, MOST_WHOLE = 330, 2


class Team:
    """In a large one, whoever is acting comes first and the rest have brief cards."""

    def __init__(self, stage: Scenario, scene: Scene, side: str, acting: Id) -> None:
        self.stage, self.side, self.acting = stage, side, acting
        self.sheets = [sheet for sheet in scene.sheets if sheet.side == side]
        self.goals = [goal for goal in scene.goals if goal.side == side] or list(scene.goals)
        self.large = len(self.sheets) > MOST_WHOLE
        if self.large:
            self.sheets.sort(key=lambda sheet: (sheet.id != acting, sheet.out))

    def shows_whole(self, piece: Id) -> bool:
        return piece == self.acting or (not self.large and any(sheet.id == piece for sheet in self.sheets))

    def draw(self, ui: Ui, x: float, y: float, width: float, choose: Callable[[Id], None]) -> float:
        """Gives the `y` below it."""
        ui.heading(self.stage.sides[self.side], x + 4, y + 18)
        y += 34
        for sheet in self.sheets:
            acting, brief, action = sheet.id == self.acting, not self.shows_whole(sheet.id), partial(choose, sheet.id)
            y = card(ui, sheet, x, y, width, chosen=acting, brief=brief, action=action, tallest=TALLEST_CARD)
        if self.goals:
            ui.heading("Mission" if self.goals[0].side == self.side else "They must", x + 4, y + 16)
            y = panels.goals(ui, self.goals, x + 4, y + 34, width - 8)
        if self.stage.tuning.house_rules():
            ui.heading("House rules", x + 4, y + 16)
            y += 32
            for rule in self.stage.tuning.house_rules():
                y = ui.paragraph(rule, x + 4, y, width - 8, 13, DIM) + 6
        return y


def draw_inspected(ui: Ui, scene: Scene, token: Token, panel: FRect) -> None:
    """Over the foot of the panel."""
    sheet = next((sheet for sheet in scene.sheets if sheet.id == token.id), None)
    x, width, tallest = panel.x + 12, panel.width - 24, panel.height - 48
    note = ui.depth(token.note, width - 30)
    height = card_height(ui, sheet, width, tallest) if sheet else 28 + (note + 26) * bool(note)
    area = FRect(panel.x, panel.bottom - height - 20, panel.width, height + 20)
    ui.fill(area, PANEL)
    ui.hot(area, "inspector")  # The cards that it covers must not answer to the mouse.
    if sheet:
        card(ui, sheet, x, area.y + 8, width, tallest=tallest)
        return
    ui.heading(token.name, x + 4, area.y + 20, width - 8)
    if note:
        ui.plate(FRect(x, area.y + 36, width, note + 26), CARD)
        ui.paragraph(token.note, x + 15, area.y + 49, width - 30)
