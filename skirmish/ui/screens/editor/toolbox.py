"""The editor's left-hand panel: its tools, and whoever has no place on the board to be clicked at."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, INK, RAISED, TEAL
from skirmish.editing.adding import placeless_lists, stamped, stencils_of
from skirmish.editing.fields import spec_at
from skirmish.editing.shapes import lists_of
from skirmish.editing.storeys import STOREYS
from skirmish.editing.tree import MAP, entries, get
from skirmish.rules.schema import Place
from skirmish.rules.system import Stencil
from skirmish.ui.screens.editor.files import FileCommands
from skirmish.ui.screens.editor.storeys import MarkStorey, Stairs, add_a_storey
from skirmish.ui.screens.editor.tools import Scale, Select, Stamp, Tool, map_tools
from skirmish.ui.screens.editor.wording import name_at, spoken, title_at
from skirmish.ui.screens.editor.workspace import Workspace
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import Stack, padded

TOOLBOX = 236
"""Its width."""
_TIMES = (("day", "Day"), ("night", "Night"))
_STEPS = ((0.0, "Off"), (0.25, "¼″"), (0.5, "½″"), (1.0, "1″"))


class _Tile(NamedTuple):
    icon: str
    label: str
    action: Action
    tip: str = ""


class Toolbox:
    def __init__(self, work: Workspace, files: FileCommands, select: Select, use: Callable[[Tool], object]) -> None:
        self.work, self._files, self._use = work, files, use
        self._drawing = [self._tile(*each) for each in (("mouse-pointer-2", select), *map_tools(work))]
        self._placing = [self._stencil(stencil) for stencil in stencils_of(work.system)]

    def _tile(self, icon: str, tool: Tool) -> _Tile:
        return _Tile(icon, tool.label, partial(self._use, tool), tool.hint)

    def _stencil(self, stencil: Stencil) -> _Tile:
        work = self.work
        if spec_at(work.system, (stencil.key, 0, "at")):
            return self._tile(stencil.icon, Stamp(work, stencil))
        tip = "Adds one at once. Its form says where it begins."
        return _Tile(stencil.icon, stencil.label, lambda: work.add(stamped(work.system, work.tree, stencil)), tip)

    def _storeys(self) -> list[_Tile]:
        work, tip = self.work, "Widens the table by another storey, as large as the last"
        more = _Tile("storeys", "Add a storey", partial(add_a_storey, work), tip)
        tiles = [more, self._tile("square-dashed", MarkStorey(work)), self._tile("stairs", Stairs(work))]
        return tiles if work.system.mapped else []

    def _underneath(self) -> list[_Tile]:
        work, files = self.work, self._files
        tiles = [
            _Tile("import", "Import", files.browse_maps, "Begin from a Universal VTT export, with its walls and doors"),
            _Tile("image", "Picture", files.browse_pictures, "Put a PNG, JPEG or WEBP under the map"),
            self._tile("ruler", Scale(work)),
        ]
        if get(work.tree, (MAP, "image")):
            tiles.append(_Tile("x", "No picture", partial(work.set, (MAP, "image"), None)))
        return tiles if work.system.mapped else []

    def draw(self, ui: Ui, panel: FRect, in_use: Tool) -> None:
        work = self.work
        groups = {"Draw": self._drawing, "Place": self._placing}
        groups |= {"Storeys": self._storeys(), "Underneath": self._underneath()}
        with ui.scrolling("editor tools", padded(panel, x=12), margin=12, gutter=12) as stack:
            for heading, tiles in groups.items():
                if tiles:
                    _heading(ui, stack, heading)
                    for cell, tile in zip(stack.grid(len(tiles), 3, 56, gap=5), tiles, strict=True):
                        _draw_tile(ui, cell, tile, on=tile.label == in_use.label)
                if heading == "Storeys":
                    self._list(ui, STOREYS, stack)
            if work.system.mapped:
                _heading(ui, stack, "Time of day")
                ui.choice(stack.take(30, gap=6), "Time of day", _TIMES, work.time, work.set_time)
            if lists_of(work.system):
                _heading(ui, stack, "Snap to")
                ui.choice(stack.take(30, gap=6), "Snap", _STEPS, work.step, partial(setattr, work, "step"))
            for key in placeless_lists(work.system):
                _heading(ui, stack, spoken(key))
                self._list(ui, (key,), stack)

    def _list(self, ui: Ui, where: Place, stack: Stack) -> None:
        work = self.work
        for place in ((*where, n) for n in range(len(entries(work.tree, where)))):
            cell, on = stack.take(27, gap=3), work.selected[: len(place)] == place
            name = name_at(work.tree, place) or title_at(work.tree, place)
            over = ui.hot(cell, f"{spoken(where[-1])}: {name}", partial(work.select, place))
            ui.plate(cell, TEAL if on else RAISED if over else CARD, 7)
            ui.label(padded(cell, x=10), name, 13, INK if on else CREAM, "medium")
        stack.skip(3)


def _heading(ui: Ui, stack: Stack, text: str) -> None:
    with stack.narrowed(4):
        ui.section(stack, text, 18, 16)


def _draw_tile(ui: Ui, area: FRect, tile: _Tile, *, on: bool) -> None:
    over, ink = ui.hot(area, f"Tool: {tile.label}", tile.action, tile.tip), INK if on else CREAM
    ui.plate(area, TEAL if on else RAISED if over else CARD, 8)
    lines = ui.lines(tile.label, area.width - 6, 11, "bold") if " " in tile.label else (tile.label,)
    rise = 5 * (len(lines) - 1)
    ui.icon(tile.icon, area.centerx, area.y + 20 - rise, 20, ink)
    words = Stack(padded(area, x=2, top=37 - 1.6 * rise))
    for line in lines:
        ui.label(words.take(12), line, 11, ink, "bold", anchor="centre")
