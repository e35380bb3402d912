"""The table's own parts of the panels: the question and its buttons on the right, and the switches on the left.

A panel is drawn again only when its state changes, so each `state_of` must hold all that its `draw` reads.
"""

from functools import partial

from pygame import FRect

from skirmish.draw.palette import CREAM, DIM
from skirmish.engine.questions import PASS, Order
from skirmish.engine.scene import Preview
from skirmish.ui.board_screen import LEAST_LOG
from skirmish.ui.game_screen import GameScreen
from skirmish.ui.kit import Ui
from skirmish.ui.options import draw_tiles
from skirmish.ui.ordering import Ordering
from skirmish.ui.preview_card import draw_preview

USUAL_PREVIEW = 150
"""This much is kept for it, so that the log does not jump about as the pointer moves."""


def state_of_switches(table: GameScreen) -> tuple[object, ...]:
    match, queueing = table.match, table.handover and set(table.handover.queueing)
    return (set(match.prompts), set(match.standing_by), set(match.delegated), queueing)


def draw_switches(ui: Ui, table: GameScreen, x: float, y: float, width: float) -> float:
    match = table.match
    for prompt, side in table.playback.stage.commands.optional_prompts().items():
        if side == table.side and side in match.humans:
            toggle = partial(match.prompts.symmetric_difference_update, {prompt})
            ui.tick(FRect(x, y, width, 26), prompt, prompt in match.prompts, toggle)
            y += 28
    for sheet in table.scene.sheets:
        if sheet.id in match.standing_by and sheet.side == table.side and not sheet.out:
            wake = partial(match.standing_by.discard, sheet.id)
            ui.tick(FRect(x, y, width, 26), f"{sheet.name} stands by", True, wake)
            y += 28
    return table.handover.switches(ui, x, y, width) if table.handover else y


def state_of_controls(table: GameScreen) -> tuple[object, ...]:
    match, ordering = table.match, table.ordering
    asked = ordering and (ordering, ordering.option, ordering.order, ordering.preview, set(ordering.flags))
    knobs = ordering and ordering.dialling.knobs
    history = (match.undo_kind, match.can_redo, bool(match.marks), _finished(table))
    return (asked, knobs, history, table.ruler and table.ruler.preview, table.paused)


def draw_controls(ui: Ui, table: GameScreen, area: FRect) -> FRect:
    """Gives the room that is left for the log."""
    y, ordering, main = area.y, table.ordering, FRect(area.x, area.bottom - 44, area.width, 44)
    shown = table.ruler.preview if table.ruler else _preview_of(ordering) if ordering else Preview()
    floor = main.y - 10 - 44 * bool(table.match.humans)
    if ordering:
        queued = "Ahead: " * (ordering.question is not table.match.game.question)
        y = ui.paragraph(queued + ordering.question.prompt, area.x, y, area.width, 16, CREAM, "bold") + 8
        y = draw_tiles(ui, ordering, table.press, area.x, y, area.width, said=shown.caption)
    if _says_something(shown):
        room = floor - y - LEAST_LOG - 11
        y = max(draw_preview(ui, shown, area.x, y, area.width, room), y + min(room, USUAL_PREVIEW))
    _main_button(ui, table, main)
    if table.match.humans:
        _history_buttons(ui, table, FRect(area.x, main.y - 44, area.width, 36))
    return FRect(area.x, y, area.width, floor - y)


def _finished(table: GameScreen) -> bool:
    return table.match.game.world.over and not table.playback.busy


def _says_something(preview: Preview) -> bool:
    return bool(preview.headline or preview.caption or preview.refusal)


def _preview_of(ordering: Ordering) -> Preview:
    """With nothing pointed at, the risk of passing if there is one, or else what the chosen option is for."""
    shown = ordering.preview
    if ordering.order is None and shown.bar:
        return shown._replace(caption=f"{shown.caption} if you {ordering.question.pass_label.lower()}")
    if ordering.order and _says_something(shown):
        return shown
    return Preview(caption=ordering.option.hint if ordering.option else "")


def _main_button(ui: Ui, table: GameScreen, area: FRect) -> None:
    if _finished(table):
        ui.button(area, "Debrief", table.debrief, "main")
    elif not table.match.humans:
        label, icon = ("Go on", "play") if table.paused else ("Pause", "pause")
        ui.button(area, label, table.toggle_pause, icon=icon)
    elif ordering := table.ordering:
        small = FRect(area.x, area.y, 104, area.height)
        if ordering.advised:
            ui.button(small, ordering.question.pass_label, partial(table.give, Order(PASS)), size=13)
        elif ordering.question.routine:
            tip = "Pass this figure’s turns until something happens, or until it is unticked on the left"
            ui.button(small, "Stand by", table.stand_by, tip=tip, size=13)
        if ordering.advised or ordering.question.routine:
            area = FRect(area.x + 110, area.y, area.width - 110, area.height)
        ui.button(area, ordering.usual_label, partial(table.give, ordering.usual), "main")
    else:
        ui.text("Hold Shift to hurry", *area.center, 13, DIM, anchor="centre")


def _history_buttons(ui: Ui, table: GameScreen, row: FRect) -> None:
    match, kind = table.match, table.match.undo_kind
    undo, redo, rest = (
        FRect(row.x + x, row.y, wide, row.height) for x, wide in ((0, 104), (110, 38), (154, row.w - 154))
    )
    tip = "Dice have been rolled, and the same choices will meet the same dice" if kind == "rewind" else "Ctrl+Z"
    barred = "" if kind else "Dice have been rolled or something seen since" if match.marks else "Nothing to undo"
    ui.button(undo, (kind or "undo").title(), table.undo, "plain", "undo-2", barred, tip, 13)
    barred = "" if table.ordering and match.can_redo else "Nothing to redo"
    ui.button(redo, "Redo (Ctrl+Shift+Z)", table.redo, "plain", "redo-2", barred)
    tip = f"Pass this and everything else this {table.playback.stage.system.words.turn}, shots too (Shift+Enter)"
    ui.button(rest, "Pass the rest", table.end_turn, barred="" if table.ordering else "Not your go", tip=tip, size=13)
