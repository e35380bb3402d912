"""Seating the players: their names, colours and figures, and whether a game master sits in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, cycle

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, RAISED
from skirmish.draw.seat_colours import SEAT_COLOURS
from skirmish.engine.scene import Sheet
from skirmish.engine.values import Id
from skirmish.files.saves.party import COLOURS, CURTAINED, LONGEST_NAME, MOST_PLAYERS, NO_MASTER, OPEN, Party, Player
from skirmish.play.seats import DEFAULT_BOT, HUMAN
from skirmish.rules.schema import fold
from skirmish.rules.system import EXPERT
from skirmish.ui.app import App, Dialog
from skirmish.ui.widgets.cards import face
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, equal, padded, row
from skirmish.ui.widgets.text_box import TextBox

_ROW = 40
_MASTERS = ((NO_MASTER, "None"), (OPEN, "In the open"), (CURTAINED, "Behind a curtain"))
_ABOUT_MASTERS = {
    NO_MASTER: "A game master sees everything, and can overrule the rules.",
    OPEN: "Anyone at the screen may see everything, overrule the rules and take back any move.",
    CURTAINED: "For a game master who is not playing. A curtain keeps the players from looking.",
}


@dataclass(eq=False)
class _Seat:
    box: TextBox
    colour: str
    side: str

    @property
    def name(self) -> str:
        return " ".join(self.box.text.split())


class SeatsDialog(Dialog):
    """`done` is given who plays each side, and the party."""

    def __init__(
        self,
        app: App,
        sides: Mapping[str, str],
        figures: Sequence[Sheet],
        *,
        seats: Mapping[str, str],
        party: Party,
        done: Callable[[dict[str, str], Party], object],
    ) -> None:
        super().__init__(app)
        self._sides, self._figures, self._done = sides, figures, done
        self._bots = {side: DEFAULT_BOT if seat == HUMAN else seat for side, seat in seats.items()}
        self.master = party.master
        known = {
            player: _Seat(TextBox(player.name, LONGEST_NAME), player.colour, player.side) for player in party.players
        }
        self.seats = list(known.values())
        for side in (side for side, seat in seats.items() if seat == HUMAN and not party.of_side(side)):
            self._seat_another(side)
        self.owners: dict[Id, _Seat | None] = {}
        """None for a figure that is left to a bot."""
        for sheet in figures:
            player = party.holder(sheet.side, sheet.id)
            first = next(iter(self._of(sheet.side)), None)
            if first:
                self.owners[sheet.id] = None if party.is_left_to_a_bot(sheet.id) else known[player] if player else first
        app.ui.forget_scrolling("figures to seat")

    def _of(self, side: str) -> list[_Seat]:
        return [seat for seat in self.seats if seat.side == side]

    # Changes.

    def _seat_another(self, side: str) -> None:
        if len(self.seats) < MOST_PLAYERS:
            names, colours = {fold(seat.name) for seat in self.seats}, {seat.colour for seat in self.seats}
            name = next(name for number in count(1) if fold(name := f"Player {number}") not in names)
            self.seats.append(_Seat(TextBox(name, LONGEST_NAME), next(c for c in COLOURS if c not in colours), side))

    def add(self) -> None:
        """He joins the first side that has a figure to spare, and his name is ready to be typed over."""
        spare = (side for side in self._sides if sum(s.side == side for s in self._figures) > len(self._of(side)))
        self._seat_another(side := next(spare, next(iter(self._sides))))
        self._deal(side)
        self._name(self.seats[-1])

    def _name(self, seat: _Seat) -> None:
        self.app.ui.focus, seat.box.offered = seat.box, True

    def _remove(self, seat: _Seat) -> None:
        self.seats.remove(seat)
        self._deal(seat.side)

    def _change_sides(self, seat: _Seat, side: str) -> None:
        left, seat.side = seat.side, side
        for changed in (left, side) if left != side else ():
            self._deal(changed)

    def _recolour(self, seat: _Seat) -> None:
        """To the next colour. Whoever had that takes his."""
        colour = COLOURS[(COLOURS.index(seat.colour) + 1) % len(COLOURS)]
        for other in self.seats:
            other.colour = seat.colour if other.colour == colour else other.colour
        seat.colour = colour

    def _deal(self, side: str) -> None:
        """A side's figures go round its players, but for any that were left to a bot."""
        players = self._of(side)
        figures = [sheet.id for sheet in self._figures if sheet.side == side]
        if players:
            self.owners |= zip((who for who in figures if self.owners.get(who, True)), cycle(players), strict=False)
        else:
            self.owners = {who: seat for who, seat in self.owners.items() if who not in figures}

    @property
    def fault(self) -> str:
        names = [fold(seat.name) for seat in self.seats]
        for seat in self.seats:
            if not seat.name:
                return "Every player needs a name"
            if names.count(fold(seat.name)) > 1:
                return f"Two players are called {seat.name}"
            if seat not in self.owners.values() and self._of(seat.side)[1:]:
                return f"{seat.name} has no figure"
        return ""

    def finish(self) -> None:
        if self.fault:
            return
        players = tuple(
            Player(
                name=seat.name,
                colour=seat.colour,
                side=seat.side,
                figures=tuple(who for who, owner in self.owners.items() if owner is seat),
            )
            for seat in self.seats
        )
        bots = tuple(who for who, owner in self.owners.items() if owner is None)
        self.close()
        seats = {side: HUMAN if self._of(side) else bot for side, bot in self._bots.items()}
        self._done(seats, Party(players=players, bots=bots, master=self.master))

    def key(self, key: int, mods: int) -> None:
        boxes, focus = [seat.box for seat in self.seats], self.app.ui.focus
        if key == pygame.K_TAB and boxes:
            self._name(self.seats[(boxes.index(focus) + 1) % len(boxes) if focus in boxes else 0])
        elif key == pygame.K_RETURN and focus:
            self.app.ui.focus = None
        elif key == pygame.K_RETURN:
            self.finish()
        else:
            super().key(key, mods)

    # Drawing.

    def draw(self, ui: Ui) -> None:
        body, foot = column(ui.frame("Players", 1120, 540, "users"), REST, 44, gap=14)
        people, figures = row(body, 500, REST, gap=32)
        self._people(ui, people)
        with ui.scrolling("figures to seat", padded(figures, right=12), gutter=12) as stack:
            for side, name in self._sides.items():
                self._side(ui, stack, side, name)
        words, cancel, done = row(foot, REST, 130, 170, gap=10)
        ui.label(words, self.fault and f"{self.fault}.", 14, GOLD, "medium")
        ui.button(cancel, "Cancel", self.close)
        ui.button(done, "Done", self.finish, "main", barred=self.fault)

    def _people(self, ui: Ui, area: FRect) -> None:
        seats, master = column(area, REST, 116)
        stack = Stack(seats)
        ui.section(stack, f"Who plays · up to {MOST_PLAYERS}", 8, 18)
        for place, seat in enumerate(self.seats, 1):
            swatch, name, side, drop = row(stack.take(_ROW, gap=8), _ROW, REST, 220, _ROW, gap=8)
            ui.hot(
                swatch,
                f"Colour of player {place}",
                partial(self._recolour, seat),
                f"{seat.colour.title()}. Click for another.",
            )
            ui.plate(swatch, SEAT_COLOURS[seat.colour], _ROW / 2)
            ui.entry(name, f"Name of player {place}", seat.box, 15)
            if ui.focus is not seat.box:
                # A first click selects the name, since it is usually there to be typed over.
                ui.hot(name, f"Name of player {place}", partial(self._name, seat))
            ui.choice(
                side, f"Side of player {place}", list(self._sides.items()), seat.side, partial(self._change_sides, seat)
            )
            ui.button(drop, f"Remove player {place}", partial(self._remove, seat), icon="x", tip=f"Remove {seat.name}")
        if len(self.seats) < MOST_PLAYERS:
            ui.button(aligned(stack.take(_ROW), 200, _ROW, "start"), "Add a player", self.add, "on", "user-plus")
        stack = Stack(master)
        ui.section(stack, "Game master", 8, 18)
        ui.choice(stack.take(_ROW, gap=8), "Game master", _MASTERS, self.master, partial(setattr, self, "master"))
        ui.write(stack, _ABOUT_MASTERS[self.master], 13, DIM)

    def _side(self, ui: Ui, stack: Stack, side: str, name: str) -> None:
        ui.section(stack, f"{name} · who has whom" if self._of(side) else name, 8, 18)
        if not (players := self._of(side)):
            bot = "the expert" if self._bots[side] == EXPERT else "a bot"
            ui.write(stack, f"They are played by {bot}. Put a player on this side to take them.", 14, DIM)
        for sheet in (sheet for sheet in self._figures if sheet.side == side and players):
            picture, label, choices = row(stack.take(_ROW, gap=6), _ROW, 130, REST, gap=8)
            face(ui, sheet, picture)
            ui.label(label, sheet.name, 14, CREAM, "medium")
            ui.plate(choices, CARD, 8)
            for cell, seat in zip(row(choices, *equal(len(players) + 1)), (*players, None), strict=True):
                self._owner(ui, cell, sheet, seat)
        stack.skip(18)

    def _owner(self, ui: Ui, cell: FRect, sheet: Sheet, seat: _Seat | None) -> None:
        label, on = seat.name if seat else "Bot", self.owners[sheet.id] is seat
        over = ui.hot(cell, f"{sheet.id}: {label}", partial(self.owners.__setitem__, sheet.id, seat))
        if on or over:
            ui.plate(cell, RAISED if not on else SEAT_COLOURS[seat.colour] if seat else DIM, 8)
        ui.label(padded(cell, x=3), label, 13, INK if on else DIM, "bold", anchor="centre")
