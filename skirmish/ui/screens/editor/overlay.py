"""What the editor draws over the board: the selection, problems, and whatever has not been built yet."""

from collections.abc import Iterator

from skirmish.draw import vector
from skirmish.draw.cast import outline
from skirmish.draw.cast.markings import empty_base
from skirmish.draw.palette import CREAM, DIM, GOLD, INK, TEAL, VERMILION, Colour
from skirmish.draw.pen import Pen, Stroke
from skirmish.editing.adding import stencils_of
from skirmish.editing.gaps import ignored_in
from skirmish.editing.groups import bounds
from skirmish.editing.review import entry_of
from skirmish.editing.shapes import Shape, handles, lists_of, shape_at
from skirmish.editing.tree import MAP, entries, get
from skirmish.engine.scene import JUNCTION
from skirmish.files.document import Data
from skirmish.files.scenarios.maps import WIDEST_LAMP, LampEntry
from skirmish.geometry.plan import Plan
from skirmish.rules.schema import Place
from skirmish.ui.screens.editor.workspace import Workspace

_MOST_SKETCHED = 400
_MOST_TRACED = 1_000
"""Beyond these, drawing them would slow every frame."""


def traced(plan: Plan) -> tuple[Stroke, ...]:
    """In play a picture's own walls are left to show, but here it matters where the real ones are."""
    walls = plan.walls if plan.image and len(plan.walls) <= _MOST_TRACED else ()
    return tuple(Stroke(wall.points, TEAL, 1) for wall in walls)


def _sketch(
    pen: Pen, shape: Shape, colour: Colour, dash: tuple[float, float] | None = None, radius: float = 0.72
) -> None:
    if shape.points[1:]:
        points = (*shape.points, shape.points[0]) if shape.closed else shape.points
        pen.line(points, INK, 5, dash)
        pen.line(points, colour, 3, dash)
    else:
        pen.ring(shape.points[0], radius, colour, 3, dash)


def _only_in(tree: Data, other: Data, where: Place) -> Iterator[Shape]:
    if get(tree, where) is not get(other, where):
        shared = set(map(id, entries(other, where)))
        places = [(*where, n) for n, entry in enumerate(entries(tree, where)) if id(entry) not in shared]
        yield from filter(None, (shape_at(tree, place) for place in places[:_MOST_SKETCHED]))


def _draw_group(pen: Pen, work: Workspace) -> None:
    for shape in filter(None, (shape_at(work.tree, place) for place in work.group[:_MOST_SKETCHED])):
        _sketch(pen, shape, GOLD, radius=0.72 if work.system.mapped else JUNCTION)
    if len(work.group) > _MOST_SKETCHED:
        (left, top), (right, bottom) = bounds(work.tree, work.group)
        _sketch(pen, Shape((), ((left, top), (right, top), (right, bottom), (left, bottom)), True), GOLD, (6, 4))


def draw_overlay(pen: Pen, work: Workspace) -> None:
    tree, built, pixel = work.tree, work.build.built, pen.scale / pen.camera.zoom
    shown = {token.at for token in built.scene.tokens}
    pieces = built.scenario.start.pieces.values() if built.scenario else ()
    waiting = {piece.at: piece for piece in pieces if piece.at not in shown}
    icons = {stencil.key: stencil.icon for stencil in stencils_of(work.system)} | {"figures": "user"}
    for where in lists_of(work.system):
        if where[0] == MAP:
            for shape in _only_in(built.tree, tree, where):
                _sketch(pen, shape, VERMILION, (3, 6))
            for shape in _only_in(tree, built.tree, where):
                _sketch(pen, shape, TEAL)
        elif not built.scene.chart:
            # Reserves, and whatever has a fault, are in no scene.
            for shape in work.finder.shapes(tree, where)[0]:
                if shape.points[1:]:
                    _sketch(pen, shape, DIM)
                elif reserve := waiting.get(shape.points[0]) if where == ("figures",) else None:
                    pen.stamp(empty_base(round(pen.camera.zoom)), reserve.at)
                    pen.stamp(outline(reserve.appearance, pen.camera.zoom, reserve.facing), reserve.at)
                elif shape.points[0] not in shown:
                    pen.stamp(
                        vector.marker(icons.get(str(where[0]), "map-pin"), DIM, round(pen.camera.zoom), 0.8),
                        shape.points[0],
                    )
    for lamp in work.finder.shapes(tree, (MAP, "lamps"))[0]:
        pen.stamp(
            vector.marker("lightbulb", GOLD, round(min(pen.camera.zoom * 0.8, 20 * pen.scale)), 0.7), lamp.points[0]
        )
        radius = get(tree, (*lamp.place, "radius"), LampEntry.model_fields["radius"].default)
        if lamp.place == entry_of(work.selected) and type(radius) in (int, float) and 0 < radius <= WIDEST_LAMP:
            pen.ring(lamp.points[0], radius, GOLD, 1, (3, 5))
    for zone in work.finder.shapes(tree, (MAP, "zones"))[0]:
        if not get(tree, (*zone.place, "floor")):
            pen.line((*zone.points, zone.points[0]), CREAM, 1, (2, 5))
    if selected := shape_at(tree, entry := entry_of(work.selected)) if work.selected else None:
        _sketch(pen, selected, GOLD, radius=0.72 if work.system.mapped else JUNCTION)
        grips = list(handles(work.system, tree, entry))[:_MOST_SKETCHED]
        # Not every system's scene shows a patrol.
        if not selected.points[1:] and (route := [h.at for h in grips if isinstance(h.place[-1], int)]):
            pen.line((selected.points[0], *route), GOLD, 2, (6, 4))
        for handle in grips:
            if handle.place[-1] == "facing":
                pen.line((selected.points[0], handle.at), GOLD, 1, (3, 3))
            pen.ring(handle.at, 6 * pixel, INK, 6)
            pen.ring(handle.at, 5 * pixel, CREAM, 4)
    _draw_group(pen, work)
    for gap in ignored_in(tree)[:_MOST_SKETCHED]:
        pen.ring(gap, max(0.5, 7 * pixel), DIM, 1, (3, 4))
    for rider in work.riders():
        if rider.place == entry_of(work.selected):
            pen.ring(rider.points[0], 1.3, GOLD, 3)
    for fault in work.build.faults[:_MOST_SKETCHED]:
        if fault.at:
            colour = VERMILION if fault.fatal else GOLD
            pen.ring(fault.at, max(0.95, 14 * pixel), colour, 3)
            pen.stamp(
                vector.marker("triangle-alert", colour, round(26 * pen.scale)),
                fault.at,
                (0, -max(0.95 * pen.camera.zoom, 14 * pen.scale)),
            )
