"""Adding storeys and stairs to a draft."""

from skirmish.editing.adding import added
from skirmish.editing.shapes import written
from skirmish.editing.tree import MAP, appended, entries, get, number, put
from skirmish.engine.values import Point, Refused
from skirmish.files.document import Data
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Box
from skirmish.geometry.storeys import GROUND_FLOOR
from skirmish.rules.schema import LONGEST_SIDE, Place
from skirmish.rules.system import System

STOREYS, STAIRS = (MAP, "storeys"), (MAP, "stairs")
GUTTER = 1
"""The inches left between two storeys."""
_NAMES = ("Upstairs", "Second floor", "Third floor")


def with_storey(tree: Data, box: Box) -> tuple[Data, Place]:
    """A part of the sheet as a storey, under the first name that is free."""
    taken = [get(entry, ("name",)) for entry in entries(tree, STOREYS)]
    names = (*_NAMES, *(f"Storey {n}" for n in range(len(taken) + 1, 2 * len(taken) + 2)))
    name = next(name for name in names if name not in taken)
    return appended(tree, STOREYS, {"name": name, "rect": [number(side) for side in box]})


def with_storey_beside(tree: Data, board: Board) -> tuple[Data, Place]:
    """The sheet grows by a storey as large as the last. What was there before becomes the ground floor."""
    plan, (wide, deep) = board.plan, board.plan.size
    if plan.image:
        raise Refused("The map’s picture would be stretched. Use a picture with every storey on it, and mark each")
    width, height = plan.storeys[-1].box[2:] if plan.storeys else plan.size
    if wide + GUTTER + width <= LONGEST_SIDE:
        box, size = (wide + GUTTER, 0.0, width, height), (wide + GUTTER + width, deep)
    elif deep + GUTTER + height <= LONGEST_SIDE:
        box, size = (0.0, deep + GUTTER, width, height), (wide, deep + GUTTER + height)
    else:
        raise Refused(f"There is no room for another storey. The table is at most {LONGEST_SIDE}″ a side")
    if not plan.storeys:
        tree = appended(tree, STOREYS, {"name": GROUND_FLOOR, "rect": [0, 0, *written(plan.size)]})[0]
    return with_storey(put(tree, (MAP, "size"), written(size)), box)


def with_stairs(system: System, tree: Data, foot: Point, head: Point) -> tuple[Data, Place]:
    return added(system, tree, STAIRS, "stairs", {"ends": [written(foot), written(head)]})
