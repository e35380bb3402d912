"""What the table shows of the people at it: whose go it is, and who has which figure."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pygame import FRect

from skirmish.draw.palette import DIM, INK, Colour
from skirmish.draw.seat_colours import SEAT_COLOURS
from skirmish.engine.scene import Sheet
from skirmish.engine.values import Id
from skirmish.files.saves.party import Party, Player
from skirmish.ui.hud.buttons import Button, strip
from skirmish.ui.hud.places import GAP
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import column, padded

PLATE = 58
_BUTTON = 36


class Owner(NamedTuple):
    name: str
    colour: Colour


_BOT = Owner("Bot", DIM)


def owners_of(party: Party, sheets: Iterable[Sheet], drivers: Mapping[Id, Id]) -> dict[Id, Owner]:
    """Of those figures that have a player with a name, or are left to a bot. A car's card may be its driver's."""
    owners: dict[Id, Owner] = {}
    for sheet in sheets if party.players or party.bots else ():
        who = drivers.get(sheet.id, sheet.id) if sheet.look else ""
        if who and (player := party.holder(sheet.side, who)):
            owners[sheet.id] = Owner(player.name, SEAT_COLOURS[player.colour])
        elif party.is_left_to_a_bot(who):
            owners[sheet.id] = _BOT
    return owners


def bases_of(owners: Mapping[Id, Owner]) -> dict[Id, Colour]:
    return {who: owner.colour for who, owner in owners.items() if owner is not _BOT}


def draw_plate(ui: Ui, room: FRect, title: str, words: str, colour: Colour, *, solid: bool) -> float:
    """It heads the left-hand column. Only a player’s is `solid`. Gives where the next panel begins."""
    area = FRect(room.x, room.y, room.width, PLATE)

    def draw() -> FRect:
        if solid:
            ui.plate(area, colour, 12)
        upper, lower = column(padded(area, x=14, top=7), 28, 18)
        ui.label(upper, title.upper(), 26, INK if solid else colour, "title")
        ui.label(lower, words, 13, INK if solid else DIM, "medium")
        return area

    return ui.floating("plate", (title, words, colour, tuple(area)), draw, look=Glass(12, colour)).bottom + GAP


def draw_whose_go(ui: Ui, room: FRect, player: Player | None, doing: str) -> float:
    if player is None:
        return draw_plate(ui, room, "Nobody’s go", doing, DIM, solid=False)
    return draw_plate(ui, room, f"{player.name}’s go", doing, SEAT_COLOURS[player.colour], solid=True)


def draw_button(ui: Ui, room: FRect, owner: object, button: Button) -> float:
    """One of its own, in the left-hand column. Gives where the next panel begins."""
    area = FRect(room.x, room.y, room.width, _BUTTON)

    def draw() -> FRect:
        strip(ui, area, button, None)
        return area

    return ui.floating(button.label, (owner, button.look, tuple(area)), draw, look=Glass(9)).bottom + GAP
