"""The panels from which a game master rules: his tools, their settings, and the way back to the game."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from skirmish.draw.palette import DIM
from skirmish.engine.questions import Order
from skirmish.rules.rulings import ADD, ALARM, OFF, REVEAL
from skirmish.ui.board.gavel import Held
from skirmish.ui.hud.buttons import Button, gold, strip, strip_width, tile
from skirmish.ui.hud.places import BAR, GAP, Places, centred_in
from skirmish.ui.hud.tools import RULER, draw_prompt
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import REST, column, equal, padded, row

if TYPE_CHECKING:
    from skirmish.ui.screens.master import MasterScreen

_TILE = 80
_LINE = 32
_PAD = 6


class Bench:
    def __init__(self, screen: "MasterScreen") -> None:
        self.screen = screen

    def draw(self, ui: Ui, places: Places) -> float:
        """Gives the top of what it has put at the foot of the right-hand column."""
        screen, gavel = self.screen, self.screen.gavel
        bar = self._bar(ui, places.bar)
        if screen.ruler:
            draw_prompt(ui, *RULER, bar, bar.width)
        elif barred := screen.barred:
            draw_prompt(ui, barred, "Go back to the game for that", bar, bar.width, "hourglass")
        else:
            hint = "Right-click to go back" if gavel.held else ""
            draw_prompt(ui, gavel.prompt, hint, self._settings(ui, bar), bar.width, gavel.tool.icon)
        return self._main(ui, places.main)

    def _bar(self, ui: Ui, room: FRect) -> FRect:
        screen, held, offered = self.screen, self.screen.gavel.tool, self.screen.seat.rulings.handlers
        buttons = [
            # The tip of the tool in hand would cover its settings.
            Button(tool.label, tool.icon, partial(screen.take, verb), "" if tool == held else tool.tip, on=tool == held)
            for verb, tool in screen.gavel.tools.items()
            if verb in offered
        ]
        area = centred_in(FRect(0, 0, min(room.width, _TILE * len(buttons) + 2 * _PAD), BAR), room, ui.area)

        def draw() -> FRect:
            cells = row(padded(area, x=_PAD, y=_PAD), *equal(len(buttons)), gap=4)
            for cell, button in zip(cells, buttons, strict=True):
                tile(ui, cell, button)
            return area

        return ui.floating("rulings", (self, [button.look for button in buttons], tuple(area)), draw)

    def _choices(self) -> tuple[str, list[Button]]:
        """What stands over the bar for the tool in hand, under a heading."""
        screen, gavel = self.screen, self.screen.gavel
        tool = gavel.tool
        buttons = [
            Button(label, "", partial(gavel.settings.__setitem__, tool.verb, word), on=word == gavel.setting)
            for word, label in tool.settings
        ]
        if tool.verb == REVEAL:
            buttons.append(self._at_once("Reveal everything", "eye", Order(REVEAL, (gavel.setting,))))
        elif tool.verb == ALARM:
            buttons.append(self._at_once("Call off the Alarm", "circle-off", Order(ALARM, (OFF,))))
        elif tool.verb == ADD and not gavel.held:
            waiting = screen.seat.rulings.waiting_off_table(screen.seat.world)
            return "Or bring on", [
                Button(name, "", partial(screen.hold, Held(who, name, screen.watches(who))), name=f"Bring on {who}")
                for who, name in waiting.items()
            ]
        return tool.heading, buttons

    def _at_once(self, label: str, icon: str, ruling: Order) -> Button:
        return Button(label, icon, partial(self.screen.rule, ruling), barred=self.screen.tried(ruling).refusal)

    def _settings(self, ui: Ui, bar: FRect) -> FRect:
        """Gives what the prompt is to stand on."""
        heading, buttons = self._choices()
        if not buttons:
            return bar
        shows = (self, heading, [button.look for button in buttons], tuple(bar))
        draw = partial(_lines_of, ui, heading, buttons, bar.width)
        return ui.floating(
            "settings", shows, draw, lambda a: a.move_to(x=bar.x, bottom=bar.y - GAP / 2), look=Glass(10)
        )

    def _main(self, ui: Ui, room: FRect) -> float:
        screen, seat = self.screen, self.screen.seat
        above, below = column(room, 36, 56, gap=6, align="end")
        label = {"ruling": "Undo the ruling", "order": "Undo an order"}.get(seat.undoes, "Undo")
        undo = Button(label, "undo-2", screen.undo, "Ctrl+Z", "" if seat.undoes else "Nothing to undo", name="Undo")
        waits = "The game is over" if seat.world.over else "A player must answer first" if seat.needs_a_person else ""
        on = Button("Play on a little", "step-forward", seat.run_on, "Until the next thing has happened", waits)
        back = Button("Back to the game", "chevron-right", screen.stand_up)

        def draw() -> FRect:
            gold(ui, below, back)
            for cell, button in zip(row(above, REST, REST, gap=6), (undo, on), strict=True):
                ui.glass(cell, Glass(9))
                strip(ui, cell, button, None)
            return above.union(below)

        return ui.floating("main", (self, undo.look, on.look), draw, look=None).y


def _lines_of(ui: Ui, heading: str, buttons: Sequence[Button], width: float) -> FRect:
    """As many to a line as fit."""
    area = FRect(20, 20, 0, 0)
    x, y = area.x + _PAD, area.y + _PAD
    if heading:
        x += ui.text(heading, x + 6, y + _LINE / 2, 11, DIM, face="caps") + 16
    for button in buttons:
        wide = min(strip_width(ui, button), width / 2)
        if x + wide > area.x + width - _PAD:
            x, y = area.x + _PAD, y + _LINE + 4
        strip(ui, cell := FRect(x, y, wide, _LINE), button)
        area.union_ip(padded(cell, x=-_PAD, y=-_PAD))
        x += wide + 4
    return area
