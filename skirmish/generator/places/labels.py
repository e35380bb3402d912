"""Where the name of a space is lettered: on bare floor, and in a room at the foot and in the middle if it can be."""

from collections.abc import Callable
from math import ceil, floor

from skirmish.engine.values import Point
from skirmish.generator.places.draft import Misfit, Space, Storey
from skirmish.generator.places.grid import Cell, bounds_of, largest_box

_LETTER = 0.36
"""About the inches that a letter takes."""


def label_of(space: Space, storey: Storey, on_sheet: Callable[[Point], list[float]]) -> list[float]:
    """It is worked out on the sheet, since letters run across that however the place is turned."""
    if not space.cells:  # Another has been laid over the whole of it.
        raise Misfit
    clutter: dict[Cell, float] = {}
    for cell in sorted(space.cells):
        x, y = on_sheet((cell[0] + 0.5, cell[1] + 0.5))
        busy = cell in storey.taken or cell in storey.paths
        clutter[floor(x), floor(y)] = 4 * busy + 3 * (cell in storey.blocked) + (cell in storey.rugs)
    box = largest_box(clutter)
    half = min(ceil(len(space.name) * _LETTER / 2), max(1, box.w // 2))
    foot = box.y + box.h - 1 if space.built else box.middle[1]

    def cost(at: Cell) -> float:
        under = sum(clutter.get((x, at[1]), 20) for x in range(at[0] - half, at[0] + half))
        return under + (1.5 if space.built else 0.2) * abs(at[0] - box.middle[0]) + 0.15 * abs(at[1] - foot)

    x, y = min(sorted(clutter), key=cost)
    whole = bounds_of(clutter)
    # Off the wall's shadow, and true to the middle of a room of odd width.
    lift = 0.3 if y == whole.y + whole.h - 1 else 0.7 if y == whole.y else 0.5
    return [box.middle[0] if abs(x - box.middle[0]) < 1 else x, y + lift]
