"""What a player gives his orders from: the panels of a game in play, and hot-seat’s curtain."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, TONES
from skirmish.engine.questions import PASS, Order
from skirmish.engine.scene import Preview
from skirmish.play.session import Switch
from skirmish.ui.board.options import draw_tiles
from skirmish.ui.board.ordering import Ordering
from skirmish.ui.board.preview_card import draw_preview
from skirmish.ui.board.screen import LEAST_LOG
from skirmish.ui.widgets.backdrop import draw_backdrop
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, padded, row

if TYPE_CHECKING:
    from skirmish.ui.screens.table import TableScreen

NOTICED = 0.3
"""The seconds that an expert may take before he is shown to be thinking, lest the words flicker."""
USUAL_PREVIEW = 150
"""This much height is kept for it, so that the log does not jump about as the pointer moves."""
LEAST_PREVIEW = 130
"""If advice leaves less room than this, it is left out."""

_HANDOVER = (
    "Hand the screen to whoever plays this side. They will first be shown what their side has seen "
    "since they last looked."
)


class Desk:
    def __init__(self, table: "TableScreen") -> None:
        self.table = table

    def draw_curtain(self, ui: Ui) -> None:
        """Nothing here may depend on the state of the game, but for whose go it is."""
        sides, wanted = self.table.scenario.sides, self.table.session.sent_for
        if not wanted:
            ui.surface.fill(INK)
            return
        draw_backdrop(ui)
        kicker, name, words, buttons = column(aligned(padded(ui.area, left=110), 480, 304, "start"), 44, 100, REST, 52)
        ui.label(kicker, "Eyes only", 16, DIM, "caps")
        colour = TONES["ours" if wanted == next(iter(sides)) else "theirs"]
        ui.text(sides[wanted].upper(), name.x, name.y + 42, 84, colour, face="title")
        ui.write(Stack(words), _HANDOVER, 18)
        lift, menu = row(buttons, 300, 120, gap=12)
        ui.button(lift, "Lift the curtain", self.table.lift_curtain, "main", "eye", size=17)
        ui.button(menu, "Menu", self.table.pause)

    # The switches, on the left.

    def _own_switches(self) -> list[Switch]:
        names = {
            sheet.id: sheet.name for sheet in self.table.scene.sheets if sheet.side == self.table.side and not sheet.out
        }
        return [
            *self.table.session.prompt_switches(self.table.playback.stage_number),
            *self.table.session.stand_by_switches(names),
        ]

    def switched(self) -> tuple[object, ...]:
        return tuple(
            (switch.label, switch.on) for switch in (*self._own_switches(), *self.table.session.handover_switches())
        )

    def switches(self, ui: Ui, stack: Stack) -> None:
        _draw_switches(ui, self._own_switches(), stack)
        if handovers := self.table.session.handover_switches():
            ui.section(stack, "Fewer handovers", 14, 14)
            _draw_switches(ui, handovers, stack)

    # The question and its buttons, on the right.

    @property
    def _finished(self) -> bool:
        return self.table.session.over and not self.table.playback.busy

    def controls(self) -> tuple[object, ...]:
        session, ordering = self.table.session, self.table.ordering
        asked = ordering and (ordering, ordering.option, ordering.order, ordering.preview, set(ordering.flags))
        knobs = ordering and ordering.dialling.knobs
        history = (session.undo_kind, session.can_redo, session.has_history, self._finished)
        advice = self.table.advising and self.table.advising.card
        return (
            asked,
            knobs,
            history,
            advice,
            self._thinking,
            self.table.ruler and self.table.ruler.preview,
            self.table.paused,
        )

    @property
    def _thinking(self) -> str:
        """The dots come and go, to show that the window is alive."""
        if self.table.waited < NOTICED or not self.table.session.thinking:
            return ""
        return f"The expert is {self.table.session.thinking}{'.' * (1 + int(2 * self.table.waited) % 3)}"

    def side_panel(self, ui: Ui, area: FRect) -> FRect:
        rows = 44 if self.table.session.humans else 0
        room, advice, history, main = column(area, REST, rows, rows, 44)
        room = padded(room, bottom=10)
        stack, ordering, advising = Stack(room), self.table.ordering, self.table.advising
        shown = _preview_of(ordering) if ordering else Preview()
        if self.table.ruler:
            shown = self.table.ruler.preview
        elif advising and advising.order and not advising.ordering.order:
            shown = advising.preview
        if thinking := self._thinking:
            _draw_thinking(ui, thinking, stack)
        if ordering:
            prompt = ordering.question.prompt
            ui.write(
                stack,
                f"Ahead: {prompt}" if self.table.session.is_ahead(ordering.question) else prompt,
                16,
                CREAM,
                "bold",
            )
            stack.skip(8)
            draw_tiles(ui, ordering, self.table.press, stack, said=shown.caption)
        if advising:
            advising.draw(ui, stack, room.bottom - stack.y)
        if _says_something(shown) and not (advising and room.bottom - stack.y < LEAST_PREVIEW):
            # The log gives way to advice.
            tallest = room.bottom - stack.y - (0 if advising else LEAST_LOG) - 11
            usual = stack.y + min(tallest, USUAL_PREVIEW)
            draw_preview(ui, shown, stack, tallest)
            stack.y = max(stack.y, usual)
        self._main_button(ui, main)
        if self.table.session.humans:
            self._advice_buttons(ui, padded(advice, bottom=8))
            self._history_buttons(ui, padded(history, bottom=8))
        return stack.take(room.bottom - stack.y)

    def _main_button(self, ui: Ui, area: FRect) -> None:
        if self._finished:
            ui.button(area, "Debrief", self.table.debrief, "main")
        elif not self.table.session.humans:
            label, icon = ("Go on", "play") if self.table.paused else ("Pause", "pause")
            ui.button(area, label, self.table.toggle_pause, icon=icon)
        elif ordering := self.table.ordering:
            if ordering.advised:
                small, area = row(area, 104, REST, gap=6)
                ui.button(small, ordering.question.pass_label, partial(self.table.give, Order(PASS)), size=13)
            elif ordering.question.routine:
                small, area = row(area, 104, REST, gap=6)
                tip = "Pass this figure’s turns until something happens, or until it is unticked on the left"
                ui.button(small, "Stand by", self.table.stand_by, tip=tip, size=13)
            ui.button(area, ordering.usual_label, partial(self.table.give, ordering.usual), "main")
        else:
            ui.label(area, "Hold Shift to hurry", 13, DIM, anchor="centre")

    def _advice_buttons(self, ui: Ui, area: FRect) -> None:
        ask, take = row(area, 104, REST, gap=6)
        kind, barred = "on" if self.table.advising else "plain", "" if self.table.ordering else "Not your go"
        tip = "" if self.table.advising else "What the expert would do, from what your side knows (H)"
        ui.button(ask, "Advice", self.table.toggle_advice, kind, "compass", barred=barred, tip=tip, size=13)
        barred = "" if self.table.advising and self.table.advising.order else "Press Advice first"
        ui.button(take, "Take the advice", self.table.take_advice, "on", barred=barred, tip="Shift+H", size=13)

    def _history_buttons(self, ui: Ui, area: FRect) -> None:
        session, kind = self.table.session, self.table.session.undo_kind
        undo, redo, rest = row(area, 104, 38, REST, gap=6)
        tip = "Dice have been rolled, and the same choices will meet the same dice" if kind == "rewind" else "Ctrl+Z"
        why_not = "Dice have been rolled or something seen since" if session.has_history else "Nothing to undo"
        ui.button(
            undo,
            (kind or "undo").title(),
            self.table.undo,
            icon="undo-2",
            barred="" if kind else why_not,
            tip=tip,
            size=13,
        )
        barred = "" if self.table.ordering and session.can_redo else "Nothing to redo"
        ui.button(redo, "Redo (Ctrl+Shift+Z)", self.table.redo, icon="redo-2", barred=barred)
        tip = (
            f"Pass this and everything else this {self.table.playback.stage.system.words.turn}, shots too (Shift+Enter)"
        )
        ui.button(
            rest,
            "Pass the rest",
            self.table.end_turn,
            barred="" if self.table.ordering else "Not your go",
            tip=tip,
            size=13,
        )


def _draw_thinking(ui: Ui, words: str, stack: Stack) -> None:
    area = stack.take(48, gap=10)
    ui.plate(area, CARD, 10, GOLD)
    ui.icon("brain", area.x + 26, area.centery, 20, GOLD)
    ui.label(padded(area, left=48, right=10), words, 14, CREAM, "bold")


def _draw_switches(ui: Ui, switches: list[Switch], stack: Stack) -> None:
    for switch in switches:
        ui.tick(stack.take(26, gap=2), switch.label, switch.on, switch.toggle, switch.tip)


def _says_something(preview: Preview) -> bool:
    return bool(preview.headline or preview.caption or preview.refusal)


def _preview_of(ordering: Ordering) -> Preview:
    """With nothing pointed at, the risk of passing if there is one, or else what the chosen option is for."""
    shown = ordering.preview
    if ordering.order is None and shown.bar:
        # A button has no room for the article that a sentence needs: "End go".
        passing = ordering.question.pass_label.replace("End ", "End the ").lower()
        return shown._replace(caption=f"{shown.caption} if you {passing}")
    if ordering.order and _says_something(shown):
        return shown
    return Preview(caption=ordering.option.hint if ordering.option else "")
