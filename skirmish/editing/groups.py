"""Several entries on the board at once: finding those in a box, and moving, copying or removing them."""

from collections.abc import Sequence

import shapely

from skirmish.editing.adding import copied
from skirmish.editing.fields import values_in
from skirmish.editing.references import referents, removed
from skirmish.editing.shapes import Finder, lists_of, shape_at, transformed
from skirmish.editing.tree import get, put
from skirmish.engine.values import Point
from skirmish.files.document import Data
from skirmish.rules.schema import Place, fold
from skirmish.rules.system import System

Group = tuple[Place, ...]


def boxed(system: System, tree: Data, finder: Finder, a: Point, b: Point) -> Group:
    """What lies wholly within the box with these corners."""
    box, found = shapely.MultiPoint([a, b]).envelope, list[Place]()
    for where in lists_of(system):
        shapes, index = finder.shapes(tree, where)
        found += (shapes[n].place for n in sorted(index.query(box, "covers").tolist()))
    return tuple(found)


def everything(system: System, tree: Data, finder: Finder) -> Group:
    return tuple(shape.place for where in lists_of(system) for shape in finder.shapes(tree, where)[0])


def bounds(tree: Data, group: Sequence[Place]) -> tuple[Point, Point]:
    """The top left and bottom right of the box round some entries."""
    xs, ys = zip(*(p for place in group if (shape := shape_at(tree, place)) for p in shape.points), strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def moved(system: System, tree: Data, group: Sequence[Place], shift: Point) -> Data:
    for place in group:
        tree = transformed(system, tree, place, shift)
    return tree


def without(system: System, tree: Data, group: Sequence[Place]) -> Data:
    """Later entries go first, so that the places of the rest hold; and links before the ends that would take them."""
    for place in sorted(group, key=lambda place: (get(tree, (*place, "between")) is None, -int(place[-1]))):
        tree = removed(system, tree, place)
    return tree


def duplicated(system: System, tree: Data, group: Sequence[Place]) -> tuple[Data, Group]:
    """With copies on top of the originals. A copy that named another of the group names that one's copy."""
    copies, twins = [], list[tuple[str, str, str]]()
    for place in group:
        tree, copy = copied(tree, place)
        copies.append(copy)
        if (old := get(tree, (*place, "id"))) is not None:
            twins.append((str(old), str(place[-2]).removesuffix("s"), get(tree, (*copy, "id"))))
    for copy in copies:
        for at, name in list(values_in(system, get(tree, copy), "reference", copy)):
            for old, kind, new in twins:
                if fold(str(name)) == fold(old) and (old, kind) in referents(system, tree, at):
                    tree = put(tree, at, new)
    return tree, tuple(copies)
