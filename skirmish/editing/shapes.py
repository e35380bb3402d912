"""Where a scenario's entries lie on the board: finding them, and moving them by their handles."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from math import dist
from typing import Any, NamedTuple

import shapely

from skirmish.editing.fields import fields_of, spec_at, top_fields, values_in
from skirmish.editing.tree import MAP, entries, get, number, put
from skirmish.engine.values import Path, Point
from skirmish.files.document import Data
from skirmish.geometry.plane import ahead, bearing
from skirmish.rules.schema import Place
from skirmish.rules.system import System

LINES = ("doors", "windows", "walls")
AREAS = ("cover", "decor", "zones")
_POINTER = 1.4
"""Inches from a piece to the handle that turns it."""


class Shape(NamedTuple):
    """Where an entry lies. One point for a piece, and otherwise a line or, if `closed`, an area.

    The points of one that is `apart` are the two ends of some stairs, and nothing lies between them.
    """

    place: Place
    points: Path
    closed: bool = False
    apart: bool = False

    @property
    def geometry(self) -> Any:
        if len(self.points) == 1:
            return shapely.Point(self.points[0])
        if self.apart:
            return shapely.MultiPoint(self.points)
        return shapely.Polygon(self.points) if self.closed and self.points[2:] else shapely.LineString(self.points)

    @property
    def middle(self) -> Point:
        if self.apart:
            return self.points[0]
        xs, ys = zip(*self.points, strict=True)
        return self.points[0] if len(xs) > 2 and not self.closed else ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)


class Handle(NamedTuple):
    """A point by which an entry is dragged. `part` is which corner of a rect, where the place is one."""

    place: Place
    at: Point
    part: int = 0


def numbers_in(value: Any, count: int) -> tuple[float, ...] | None:
    """A value as so many numbers, if it is that. A file that is being mended may hold anything anywhere."""
    fits = (
        isinstance(value, list) and len(value) == count and all(type(n) in (int, float) and abs(n) < 1e6 for n in value)
    )
    return tuple(value) if fits else None


def point_in(value: Any) -> Point | None:
    found = numbers_in(value, 2)
    return (found[0], found[1]) if found else None


def _points_in(value: Any) -> Path:
    return tuple(filter(None, map(point_in, value))) if isinstance(value, list) else ()


def _named(tree: Data, name: Any) -> Path:
    """Where the entry with an id stands."""
    listed = (entry for value in tree.values() if isinstance(value, list) for entry in value if isinstance(entry, dict))
    return _points_in([entry.get("at") for entry in listed if str(entry.get("id")) == str(name)])[:1]


def shape_at(tree: Data, place: Place) -> Shape | None:
    entry = get(tree, place)
    if not isinstance(entry, dict):
        return None
    if rect := numbers_in(entry.get("rect"), 4):
        x, y, wide, deep = rect
        return Shape(place, ((x, y), (x + wide, y), (x + wide, y + deep), (x, y + deep)), True)
    if circle := numbers_in(entry.get("circle"), 3):
        return Shape(place, tuple(ahead((circle[0], circle[1]), 90 + 15 * n, circle[2]) for n in range(24)), True)
    if landings := _points_in(entry.get("ends")):
        return Shape(place, landings, apart=True)
    points = _points_in(entry.get("polygon")) or _points_in(entry.get("points")) or _points_in([entry.get("at")])
    if isinstance(ends := entry.get("between"), list) and len(ends) == 2:
        points = (*_named(tree, ends[0]), *_points_in(entry.get("via")), *_named(tree, ends[1]))
    return Shape(place, points, "polygon" in entry) if points else None


def lists_of(system: System) -> list[Place]:
    """The lists whose entries lie on the board, the smallest things first."""
    own = [
        (key,) for key in top_fields(system) if spec_at(system, (key, 0, "at")) or spec_at(system, (key, 0, "between"))
    ]
    return [*own, *((MAP, key) for key in ("lamps", "stairs", *LINES, *AREAS, "storeys") if system.mapped)]


class Finder:
    """An index of each list, made again only when that list has changed."""

    def __init__(self) -> None:
        self._indexes: dict[Place, tuple[object, list[Shape], shapely.STRtree]] = {}
        self._known: dict[Place, dict[int, tuple[object, Shape, Any]]] = {}

    def _index(self, tree: Data, where: Place) -> tuple[list[Shape], shapely.STRtree]:
        """A list's shapes, and their index.

        An edit leaves a map's other entries the same objects, so their shapes are kept.
        """
        before, known = self._known.get(where, {}) if where[0] == MAP else {}, {}
        shapes, geometries = [], []
        for n, entry in enumerate(entries(tree, where)):
            kept = before.get(id(entry))
            if kept is None and (shape := shape_at(tree, (*where, n))):
                kept = (entry, shape, shape.geometry)
            if kept:
                known[id(entry)] = kept
                shapes.append(kept[1] if kept[1].place[-1] == n else kept[1]._replace(place=(*where, n)))
                geometries.append(kept[2])
        self._known[where] = known
        return shapes, shapely.STRtree(geometries)

    def shapes(self, tree: Data, where: Place) -> tuple[list[Shape], shapely.STRtree]:
        # A road's shape depends on other lists too, but a scenario's own are short.
        source = get(tree, where) if where[0] == MAP else tree
        if where not in self._indexes or self._indexes[where][0] is not source:
            self._indexes[where] = (source, *self._index(tree, where))
        return self._indexes[where][1:]

    def near(self, tree: Data, where: Place, p: Point, reach: float) -> list[Shape]:
        """The shapes near a point: the nearest first, and of areas that hold the point the smallest."""
        shapes, index = self.shapes(tree, where)
        point = shapely.Point(p)
        close = index.query(shapely.box(p[0] - reach, p[1] - reach, p[0] + reach, p[1] + reach)).tolist()
        ranked = sorted((index.geometries[n].distance(point), index.geometries[n].area, n) for n in close)
        return [shapes[n] for away, _, n in ranked if away <= reach]

    def pick(self, system: System, tree: Data, p: Point, grip: float, piece: float) -> Shape | None:
        """The shape under the pointer, which must be within `grip` of a line.

        `piece` is the radius of whatever stands at one point.
        """
        for where in lists_of(system):
            if spec_at(system, (*where, 0, "at")):
                reach = piece
            elif where[-1] == "stairs":
                reach = max(piece, 1.0)
            elif where[-1] in (*AREAS, "storeys"):
                reach = 0
            else:
                reach = grip
            if found := self.near(tree, where, p, reach):
                return found[0]
        return None

    def joint(self, tree: Data, p: Point, reach: float, but: Place = ()) -> Point | None:
        """The nearest corner of a wall, window or door."""
        shapes = (shape for key in LINES for shape in self.near(tree, (MAP, key), p, reach) if shape.place != but)
        return min(
            (q for shape in shapes for q in shape.points if dist(q, p) <= reach), key=lambda q: dist(q, p), default=None
        )


def handles(system: System, tree: Data, place: Place) -> Iterator[Handle]:
    entry, spec, shape = get(tree, place), spec_at(system, place) if place else None, shape_at(tree, place)
    if not shape or not spec or not spec.model:
        return
    if "facing" in fields_of(spec.model) and len(shape.points) == 1:
        facing = entry.get("facing", 0)
        yield Handle(
            (*place, "facing"), ahead(shape.points[0], facing if type(facing) in (int, float) else 0, _POINTER)
        )
    yield from (
        Handle(at, p)
        for at, value in values_in(system, entry, "spot", place)
        if at[-1] != "at" and (p := point_in(value))
    )
    if numbers_in(entry.get("rect"), 4):
        yield from (Handle((*place, "rect"), corner, n) for n, corner in enumerate(shape.points))
    elif numbers_in(entry.get("circle"), 3):
        yield Handle((*place, "circle"), shape.points[0])


def written(p: Point) -> list[float]:
    """A point as a file has it."""
    return [number(p[0]), number(p[1])]


def rect_between(a: Point, b: Point) -> list[float]:
    return [*written((min(a[0], b[0]), min(a[1], b[1]))), *(number(max(0.1, abs(a[n] - b[n]))) for n in (0, 1))]


def dragged(tree: Data, handle: Handle, to: Point) -> Data:
    """A tree with a handle moved to a point."""
    key, shape = handle.place[-1], shape_at(tree, handle.place[:-1])
    value: Any = written(to)
    if key == "facing" and shape:
        value = round(bearing(shape.points[0], to) / 15) * 15 % 360
    elif key == "rect" and shape:
        value = rect_between(shape.points[(handle.part + 2) % 4], to)
    elif key == "circle":
        x, y, _ = get(tree, handle.place)
        value = [x, y, number(max(0.1, dist((x, y), to)))]
    changed: Data = put(tree, handle.place, value)
    return changed


def reshaped(tree: Data, shape: Shape, key: str) -> Data:
    """An area as a rect, a circle or a polygon."""
    left, top, right, bottom = shape.geometry.bounds
    wide, deep = right - left, bottom - top
    entry = get(tree, shape.place)
    forms = {
        "rect": [number(n) for n in (left, top, wide, deep)],
        "circle": [number(n) for n in (*shape.middle, min(wide, deep) / 2)],
        "polygon": [written(p) for p in shape.points[:: 3 if "circle" in entry else 1]],
    }
    changed: Data = put(tree, shape.place, {k: v for k, v in entry.items() if k not in forms} | {key: forms[key]})
    return changed


def transformed(system: System, tree: Data, place: Place, shift: Point = (0, 0), scale: float = 1) -> Data:
    """Everything at or under a place, scaled about the table's corner and then moved."""
    found = [
        *values_in(system, get(tree, place), "spot", place),
        *values_in(system, get(tree, place), "numbers", place),
    ]
    copied = deepcopy(get(tree, place))
    for at, value in found:
        with suppress(TypeError):
            offsets = (0, 0) if at[-1] == "size" else shift
            moved = [number(n * scale + offset) for n, offset in zip(value, (*offsets, 0, 0), strict=False)]
            get(copied, at[len(place) : -1])[at[-1]] = moved
    changed: Data = put(tree, place, copied)
    return changed
