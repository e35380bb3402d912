"""What the editor draws over the board: the selection, problems, and whatever has not been built yet."""

from collections.abc import Iterator
from functools import lru_cache

from skirmish.draw import vector
from skirmish.draw.palette import CREAM, DIM, GOLD, INK, TEAL, VERMILION, Colour
from skirmish.draw.pen import Pen, Stroke
from skirmish.editing.adding import stencils_of
from skirmish.editing.review import entry_of
from skirmish.editing.shapes import Shape, handles, lists_of, shape_at
from skirmish.editing.tree import MAP, entries, get
from skirmish.engine.scene import JUNCTION
from skirmish.files.document import Data
from skirmish.geometry.plan import Plan
from skirmish.rules.schema import Place
from skirmish.ui.editor.bench import Workbench

_MOST_SKETCHED, _MOST_TRACED = 400, 1_000


@lru_cache(1)
def traced(plan: Plan) -> tuple[Stroke, ...]:
    """In play a picture's own walls are left to show, but here it matters where the real ones are."""
    walls = plan.walls if plan.image and len(plan.walls) <= _MOST_TRACED else ()
    return tuple(Stroke(wall.points, TEAL, 1) for wall in walls)


def _sketch(
    pen: Pen, shape: Shape, colour: Colour, dash: tuple[float, float] | None = None, radius: float = 0.72
) -> None:
    if shape.points[1:]:
        points = (*shape.points, *shape.points[: shape.closed])
        pen.line(points, INK, 5, dash)
        pen.line(points, colour, 3, dash)
    else:
        pen.ring(shape.points[0], radius, colour, 3, dash)


def _only_in(tree: Data, other: Data, where: Place) -> Iterator[Shape]:
    if get(tree, where) is not get(other, where):
        shared = set(map(id, entries(other, where)))
        places = [(*where, n) for n, entry in enumerate(entries(tree, where)) if id(entry) not in shared]
        yield from filter(None, (shape_at(tree, place) for place in places[:_MOST_SKETCHED]))


def draw_overlay(pen: Pen, bench: Workbench) -> None:
    tree, built, pixel = bench.tree, bench.watch.built, pen.scale / pen.camera.zoom
    shown = {token.at for token in built.scene.tokens}
    icons = {stencil.key: stencil.icon for stencil in stencils_of(bench.system)} | {"figures": "user"}
    for where in lists_of(bench.system):
        if where[0] == MAP:
            for shape in _only_in(built.tree, tree, where):
                _sketch(pen, shape, VERMILION, (3, 6))
            for shape in _only_in(tree, built.tree, where):
                _sketch(pen, shape, TEAL)
        elif not built.scene.chart:
            # Reserves, and whatever has a fault, are in no scene.
            for shape in bench.finder.shapes(tree, where)[0]:
                if shape.points[1:]:
                    _sketch(pen, shape, DIM)
                elif shape.points[0] not in shown:
                    pen.stamp(
                        vector.marker(icons.get(str(where[0]), "map-pin"), DIM, round(pen.camera.zoom), 0.8),
                        shape.points[0],
                    )
    for zone in bench.finder.shapes(tree, (MAP, "zones"))[0]:
        if not get(tree, (*zone.place, "floor")):
            pen.line((*zone.points, zone.points[0]), CREAM, 1, (2, 5))
    if selected := shape_at(tree, entry := entry_of(bench.selected)) if bench.selected else None:
        _sketch(pen, selected, GOLD, radius=0.72 if bench.system.mapped else JUNCTION)
        grips = list(handles(bench.system, tree, entry))[:_MOST_SKETCHED]
        # Not every system's scene shows a patrol.
        if not selected.points[1:] and (route := [h.at for h in grips if isinstance(h.place[-1], int)]):
            pen.line((selected.points[0], *route), GOLD, 2, (6, 4))
        for handle in grips:
            if handle.place[-1] == "facing":
                pen.line((selected.points[0], handle.at), GOLD, 1, (3, 3))
            pen.ring(handle.at, 6 * pixel, INK, 6)
            pen.ring(handle.at, 5 * pixel, CREAM, 4)
    for rider in bench.riders():
        if rider.place == entry_of(bench.selected):
            pen.ring(rider.points[0], 1.3, GOLD, 3)
    for fault in bench.watch.faults[:_MOST_SKETCHED]:
        if fault.at:
            colour = VERMILION if fault.fatal else GOLD
            pen.ring(fault.at, max(0.95, 14 * pixel), colour, 3)
            pen.stamp(
                vector.marker("triangle-alert", colour, round(26 * pen.scale)),
                fault.at,
                (0, -max(0.95 * pen.camera.zoom, 14 * pen.scale)),
            )
