"""The editor's left-hand panel: its tools, and whoever has no place on the board to be clicked at."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, INK, RAISED, TEAL
from skirmish.editing.adding import placeless_lists, stamped, stencils_of
from skirmish.editing.fields import spec_at
from skirmish.editing.shapes import lists_of
from skirmish.editing.tree import MAP, entries, get
from skirmish.rules.system import Stencil
from skirmish.ui.editor.bench import Workbench
from skirmish.ui.editor.filing import Filing
from skirmish.ui.editor.tools import Scale, Select, Stamp, Tool, map_tools
from skirmish.ui.editor.wording import name_at, spoken
from skirmish.ui.kit import Action, Ui

WIDTH = 236
_STEPS = ((0.0, "Off"), (0.25, "¼″"), (0.5, "½″"), (1.0, "1″"))


class _Tile(NamedTuple):
    icon: str
    label: str
    action: Action
    tip: str = ""


class Toolbox:
    def __init__(self, bench: Workbench, filing: Filing, select: Select, use: Callable[[Tool], object]) -> None:
        self.bench, self._filing, self._use = bench, filing, use
        self._drawing = [self._tile(*each) for each in (("mouse-pointer-2", select), *map_tools(bench))]
        self._placing = [self._stencil(stencil) for stencil in stencils_of(bench.system)]

    def _tile(self, icon: str, tool: Tool) -> _Tile:
        return _Tile(icon, tool.label, partial(self._use, tool), tool.hint)

    def _stencil(self, stencil: Stencil) -> _Tile:
        bench = self.bench
        if spec_at(bench.system, (stencil.key, 0, "at")):
            return self._tile(stencil.icon, Stamp(bench, stencil))
        tip = "Adds one at once. Its form says where it begins."
        return _Tile(stencil.icon, stencil.label, lambda: bench.add(stamped(bench.system, bench.tree, stencil)), tip)

    def _underneath(self) -> list[_Tile]:
        bench, filing = self.bench, self._filing
        tiles = [
            _Tile(
                "import", "Import", filing.browse_maps, "Begin from a Universal VTT export, with its walls and doors"
            ),
            _Tile("image", "Picture", filing.browse_pictures, "Put a PNG, JPEG or WEBP under the map"),
            self._tile("ruler", Scale(bench)),
        ]
        if get(bench.tree, (MAP, "image")):
            tiles.append(_Tile("x", "No picture", partial(bench.set, (MAP, "image"), None)))
        return tiles if bench.system.mapped else []

    def draw(self, ui: Ui, area: FRect, in_use: Tool) -> None:
        bench = self.bench
        with ui.scrolling("editor tools", area) as y:
            for heading, tiles in (
                ("Draw", self._drawing),
                ("Place", self._placing),
                ("Underneath", self._underneath()),
            ):
                if tiles:
                    ui.heading(heading, 16, y[0] + 18)
                    y[0] = _tiles(ui, tiles, y[0] + 34, in_use.label)
            if lists_of(bench.system):
                ui.heading("Snap to", 16, y[0] + 18)
                snap = partial(setattr, bench, "step")
                ui.choice(FRect(12, y[0] + 34, WIDTH - 24, 30), "Snap", _STEPS, bench.step, snap)
                y[0] += 70
            for key in placeless_lists(bench.system):
                y[0] = self._roll(ui, key, y[0])

    def _roll(self, ui: Ui, key: str, y: float) -> float:
        bench = self.bench
        ui.heading(spoken(key), 16, y + 18)
        y += 34
        for n in range(len(entries(bench.tree, (key,)))):
            row, name, on = FRect(12, y, WIDTH - 24, 27), name_at(bench.tree, (key, n)), bench.selected[:2] == (key, n)
            over = ui.hot(row, f"{spoken(key)}: {name}", partial(bench.select, (key, n)))
            ui.plate(row, TEAL if on else RAISED if over else CARD, 7)
            ui.text(name, row.x + 10, row.centery, 13, INK if on else CREAM, "medium", room=row.width - 20)
            y += 30
        return y + 3


def _tiles(ui: Ui, tiles: list[_Tile], y: float, lit: str) -> float:
    each = (WIDTH - 19) / 3
    for n, (icon, label, action, tip) in enumerate(tiles):
        tile, on = FRect(12 + n % 3 * each, y + n // 3 * 61, each - 5, 56), label == lit
        over, ink = ui.hot(tile, f"Tool: {label}", action, tip), INK if on else CREAM
        ui.plate(tile, TEAL if on else RAISED if over else CARD, 8)
        lines = ui.lines(label, tile.width - 6, 11, "bold") if " " in label else (label,)
        rise = 5 * (len(lines) - 1)
        ui.icon(icon, tile.centerx, tile.y + 20 - rise, 20, ink)
        for row, line in enumerate(lines):
            ui.text(line, tile.centerx, tile.y + 43 - 1.6 * rise + 12 * row, 11, ink, "bold", "centre", tile.width - 4)
    return y - (-len(tiles) // 3) * 61
