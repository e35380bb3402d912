"""The tabs of a map's storeys, the highest first. Each says who and what is known to be there."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from skirmish.draw.palette import CREAM, DIM, GOLD, RAISED, TEAL, TONES
from skirmish.engine.scene import Scene, Sheet, Tone
from skirmish.engine.values import counted, listed
from skirmish.geometry.storeys import Storeys
from skirmish.ui.hud.mission import Bearing
from skirmish.ui.widgets.cards import face
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import square_at

_ROW = 34.0
_ALL_ROWS = 190.0
"""With many storeys the rows are thinner, so that together they are no deeper than this."""
_EDGE = 5
_MOST_FACES = 3


class Tab(NamedTuple):
    number: int
    name: str
    team: tuple[Sheet, ...]
    foes: int
    foes_tone: Tone
    bystanders: int
    goals: tuple[str, ...]

    @property
    def tip(self) -> str:
        people = [sheet.name for sheet in self.team]
        if self.foes:
            people.append(f"{self.foes} of the other side")
        if self.bystanders:
            people.append(counted(self.bystanders, "bystander"))
        lines = [f"Here: {listed(people)}." if people else "Nobody is known to be here.", *self.goals]
        return "\n".join((*lines, "Page Up and Page Down change storey."))


def tabs_of(storeys: Storeys, scene: Scene, side: str, goals: Sequence[Bearing]) -> tuple[Tab, ...]:
    """They are read from the scene, and so betray nothing."""
    ours = {sheet.id: sheet for sheet in scene.sheets if sheet.side == side}
    hostile: tuple[Tone, ...] = ("theirs", "chief") if any(s.tone == "ours" for s in ours.values()) else ("ours",)
    tabs = []
    for number in storeys.from_the_top:
        here = [token for token in scene.tokens if storeys.number(token.at) == number]
        others = [token for token in here if token.shape in ("figure", "memory") and token.id not in ours]
        foes = sum(token.tone in hostile for token in others)
        tabs.append(
            Tab(
                number,
                storeys.all[number].name,
                team=tuple(ours[token.id] for token in here if token.id in ours),
                foes=foes,
                foes_tone=hostile[0],
                bystanders=len(others) - foes,
                goals=tuple(each.goal.text for each in goals if storeys.number(each.at) == number),
            )
        )
    return tuple(tabs)


def draw_tabs(ui: Ui, tabs: tuple[Tab, ...], shown: int, room: FRect, turn_to: Callable[[int], None]) -> float:
    """At the top of some room. Gives their bottom."""
    depth = min(_ROW, _ALL_ROWS / len(tabs))

    def draw() -> FRect:
        for place, tab in enumerate(tabs):
            cell = FRect(room.x + _EDGE, room.y + _EDGE + place * depth, room.width - 2 * _EDGE, depth)
            _draw_tab(ui, tab, cell, partial(turn_to, tab.number), is_shown=tab.number == shown)
        return FRect(room.x, room.y, room.width, depth * len(tabs) + 2 * _EDGE)

    return ui.floating("storeys", (turn_to, tabs, shown, room.topleft), draw).bottom


def _draw_tab(ui: Ui, tab: Tab, cell: FRect, press: Callable[[], None], *, is_shown: bool) -> None:
    over = ui.hot(cell, f"storey {tab.name}", press, tab.tip)
    if is_shown or over:
        ui.plate(cell, RAISED, 8, TEAL if is_shown else None)
    size, y, x = min(22.0, cell.height - 4), cell.centery, cell.right - 8
    for count, icon, colour in ((tab.foes, "shield", TONES[tab.foes_tone]), (tab.bystanders, "user", DIM)):
        if count:
            x -= ui.text(str(count), x, y, 13, colour, face="bold", anchor="right") + 1
            ui.icon(icon, x - 7, y, 14, colour)
            x -= 18
    if tab.goals:
        ui.icon("flag", x - 7, y, 14, GOLD)
        x -= 20
    faces = tab.team if len(tab.team) <= _MOST_FACES else tab.team[: _MOST_FACES - 1]
    if more := len(tab.team) - len(faces):
        x -= ui.text(f"+{more}", x, y, 12, CREAM, face="bold", anchor="right") + 3
    for sheet in reversed(faces):
        face(ui, sheet, square_at(x - size / 2, y, size), faded=sheet.out)
        x -= size + 2
    ink = CREAM if is_shown or over else DIM
    ui.text(tab.name, cell.x + 10, y, 13, ink, face="bold" if is_shown else "medium", room=x - cell.x - 14)
