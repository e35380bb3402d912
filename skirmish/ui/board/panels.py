"""The panels round a board: where they lie, the title, a side's cards, and the strip of who acts when."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, INK, PANEL, TONES, mix
from skirmish.engine.scene import Scene, Sheet, Token
from skirmish.engine.values import Id
from skirmish.rules.system import Scenario
from skirmish.ui.widgets import readouts
from skirmish.ui.widgets.cards import card, card_height
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, equal, padded, row

TOP_BAR = 62
STRIP = 36
TALLEST_CARD = 330
MOST_WHOLE = 2
"""A larger team has brief cards."""
_PITCH = 32.0


class Regions(NamedTuple):
    """The parts of a screen with a board in its middle."""

    top: FRect
    left: FRect
    strip: FRect
    board: FRect
    tools: FRect
    right: FRect


def regions_of(ui: Ui, *, left: float = 252, right: float = 306, tools: float = 48, strip: float = 0) -> Regions:
    top, body = column(ui.area, TOP_BAR, REST)
    left_panel, middle, right_panel = row(body, left, REST, right)
    above, board, below = column(middle, strip, REST, tools)
    return Regions(top, left_panel, above, board, below, right_panel)


def tool_cells(area: FRect, count: int) -> list[FRect]:
    """For the small buttons under the board."""
    return row(padded(area, left=12, top=6, bottom=8), *equal(count, 35), gap=5)


def draw_title(ui: Ui, area: FRect, title: str, subtitle: str) -> None:
    """With the logo, at the left of the top bar."""
    readouts.logo(ui, area.x + 32, area.centery, 14)
    upper, lower = column(padded(area, left=58, top=13), 22, 22)
    ui.label(upper, title.upper(), 22, CREAM, "title")
    ui.label(lower, subtitle, 12, DIM)


class Team:
    """A side's cards, mission and house rules. In a large team, whoever acts comes first, and the rest are brief."""

    def __init__(self, stage: Scenario, scene: Scene, side: str, acting: Id) -> None:
        self.stage, self.side, self.acting = stage, side, acting
        self.sheets = [sheet for sheet in scene.sheets if sheet.side == side]
        self.goals = [goal for goal in scene.goals if goal.side == side] or list(scene.goals)
        self.large = len(self.sheets) > MOST_WHOLE
        if self.large:
            self.sheets.sort(key=lambda sheet: (sheet.id != acting, sheet.out))

    def shows_whole(self, piece: Id) -> bool:
        return piece == self.acting or (not self.large and any(sheet.id == piece for sheet in self.sheets))

    def draw(self, ui: Ui, stack: Stack, choose: Callable[[Id], None]) -> None:
        ui.section(stack, self.stage.sides[self.side], 18, 16)
        with stack.narrowed(-4):
            for sheet in self.sheets:
                acting, brief = sheet.id == self.acting, not self.shows_whole(sheet.id)
                card(
                    ui, sheet, stack, chosen=acting, brief=brief, action=partial(choose, sheet.id), tallest=TALLEST_CARD
                )
        if self.goals:
            ui.section(stack, "Mission" if self.goals[0].side == self.side else "They must", 16, 18)
            readouts.goals(ui, self.goals, stack)
        if rules := self.stage.tuning.house_rules():
            ui.section(stack, "House rules", 16, 16)
            for rule in rules:
                ui.write(stack, rule, 13, DIM)
                stack.skip(6)


def draw_inspected(ui: Ui, scene: Scene, token: Token, panel: FRect) -> None:
    """The card of whatever is pointed at, over the foot of the panel."""
    sheet = next((sheet for sheet in scene.sheets if sheet.id == token.id), None)
    width, tallest = panel.width - 24, panel.height - 48
    note = ui.depth(token.note, width - 30) + 26 if token.note else 0
    height = card_height(ui, sheet, width, tallest) if sheet else 28 + note
    _, area = column(panel, REST, height + 20)
    ui.fill(area, PANEL)
    ui.hot(area, "inspector")  # The cards that it covers must not answer to the mouse.
    stack = Stack(padded(area, x=12, top=8))
    if sheet:
        card(ui, sheet, stack, tallest=tallest)
        return
    with stack.narrowed(4):
        ui.section(stack, token.name, 12, 16)
    if note:
        ui.plate(plate := stack.take(note), CARD)
        ui.write(Stack(padded(plate, x=15, top=13)), token.note)


def _name(piece: Id) -> str:
    return f"turn of {piece}"


def pointed_in_strip(ui: Ui, scene: Scene) -> Token | None:
    return next((token for token in scene.tokens if ui.over and ui.over.name == _name(token.id)), None)


def draw_strip(ui: Ui, scene: Scene, area: FRect, choose: Callable[[Id], None]) -> None:
    known: dict[Id, Sheet | Token] = {sheet.id: sheet for sheet in scene.sheets}
    known |= {token.id: token for token in scene.tokens}
    pitch = min(_PITCH, (area.width - 24) / max(1, len(scene.order)))
    now = scene.order.index(scene.acting) if scene.acting in scene.order else -1
    slots = row(padded(area, top=4), *equal(len(scene.order), pitch), align="centre")
    for place, (slot, piece) in enumerate(zip(slots, scene.order, strict=True)):
        who = known.get(piece) or Token(piece, (0, 0), 0, "Someone unseen", "circle-help", "plain")
        when = "has gone" if place < now else "acts now" if place == now else "is next" if place == now + 1 else ""
        over = ui.hot(slot, _name(piece), partial(choose, piece), f"{who.name} {when}".strip())
        # Size tells those who have gone from those to come, as well as colour.
        size = pitch * (0.62 if place < now else 0.8)
        disc = aligned(slot, size, size)
        if place == now or over:
            ui.plate(disc.inflate(6, 6), CREAM if place == now else FAINT, size)
        ui.plate(disc, mix(TONES[who.tone], INK, 0.65 if place < now else 0), size)
        ui.icon(who.icon, *disc.center, size * 0.6, mix(CREAM, INK, 0.5 if place < now else 0))
