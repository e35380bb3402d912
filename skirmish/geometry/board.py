"""A plan with the means to measure it."""

from functools import cached_property, lru_cache
from math import dist
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.breaches import with_holes
from skirmish.geometry.caches import HasCaches
from skirmish.geometry.footing import Footing
from skirmish.geometry.paths import Paths
from skirmish.geometry.plan import Doors, Plan, doors_in
from skirmish.geometry.plane import BASE, CONTACT, SLACK, ahead, gap, nearest_on, rounded, runs_of
from skirmish.geometry.segments import gaps, is_among, line_through, prepared, segments_of
from skirmish.geometry.sight import Sight
from skirmish.geometry.squares import Squares
from skirmish.geometry.storeys import Storeys

NARROWEST_WAY = 0.9
"""A gap between walls that is narrower than this was probably not meant."""


class Measurement(NamedTuple):
    """What the ruler says of two bases. `path` is the length of the walk between them, if there is one.

    There is no `distance` between two storeys.
    """

    distance: float | None
    sight: bool
    cover: str
    path: float | None


class Board(HasCaches):
    """A map, and everything measured on it. Its parts are built when first needed, so reading a map costs little."""

    def __init__(self, plan: Plan, whole: "Board | None" = None) -> None:
        """`whole` is the board as it was before any breach."""
        super().__init__()
        self.plan, self._whole = plan, whole
        self.door_index = {door.id: n for n, door in enumerate(plan.doors)}
        self.zones = {zone.id: zone for zone in plan.zones}
        self.storeys: Storeys = whole.storeys if whole else Storeys(plan)
        self.doors = Doors()
        for n, door in enumerate(plan.doors):
            self.doors = self.doors.with_state(n, door.state)
        self.doors_touched = lru_cache(5_000)(self._doors_touched)
        self.stands_in = lru_cache(64)(self._stands_in)
        self._unparted = lru_cache(10_000)(self._nothing_between)
        self.zones_at = lru_cache(5_000)(self._zones_at)
        self.place_name = lru_cache(2_000)(self._place_name)
        self._holed = lru_cache(12)(lambda panels: Board(with_holes(plan, panels), self))

    def breached(self, panels: Path) -> "Board":
        """This board with a hole at each of some panels. Its doors and zones are the same."""
        return self._holed(panels) if panels else self

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.plan)

    @cached_property
    def footing(self) -> Footing:
        return Footing(self.plan)

    @cached_property
    def paths(self) -> Paths:
        return Paths(self.footing, self.storeys)

    @cached_property
    def squares(self) -> Squares:
        # A breach leaves the places off the centres of squares where they were, since someone may be standing on one.
        return Squares(self.plan, self.footing, self._whole.squares.nooks if self._whole else {})

    @cached_property
    def zone_shapes(self) -> dict[Id, BaseGeometry]:
        return {zone.id: prepared(shapely.Polygon(zone.outline)) for zone in self.plan.zones}

    @cached_property
    def low_cover(self) -> BaseGeometry:
        """All the low cover as one shape."""
        return prepared(shapely.union_all([shapely.Polygon(piece.outline) for piece in self.plan.cover]))

    @cached_property
    def _panes(self) -> BaseGeometry:
        return prepared(shapely.MultiLineString([window.points for window in self.plan.windows]))

    def in_contact(self, a: Point, b: Point, shut: int, radius: float = BASE) -> bool:
        """Whether a base at `a` touches a disc at `b`, with no wall, shut door or window between."""
        return dist(a, b) <= BASE + radius + CONTACT + SLACK and self._unparted(a, b, shut)

    def _nothing_between(self, a: Point, b: Point, shut: int) -> bool:
        return a == b or (self.sight.clear(a, b, shut) and not self._panes.intersects(shapely.LineString([a, b])))

    def measure(self, a: Point, b: Point, doors: Doors, figures: tuple[Point, ...] = ()) -> Measurement:
        """The range, sight, cover and walk from one base to another."""
        cover = self.sight.cover(a, b, doors.shut, figures)
        walkable = self.footing.leg(a, a) and self.footing.leg(b, b)
        route = self.paths.route((a, b), doors.locked) if walkable else None
        distance = None if self.storeys.part(a, b) else round(gap(a, b), 3)
        return Measurement(distance, cover is not None, cover.name if cover else "none", route.cost if route else None)

    def _stands_in(self, zone: Id) -> list[Point]:
        """Some of the places in a zone where a base fits, the most central first."""
        shape = self.zone_shapes[zone]
        left, top, right, bottom = shape.bounds
        middle = rounded(*shape.point_on_surface().coords[0])
        shares = [n / 8 for n in range(1, 8)]
        grid = [rounded(left + (right - left) * x, top + (bottom - top) * y) for x in shares for y in shares]
        inside = [p for p in (middle, *grid) if zone in self.zones_at(p) and not self.footing.obstacle(p, 0)]
        return sorted(set(inside), key=lambda p: (dist(p, middle), p))

    def stands_near(self, at: Point, radius: float) -> list[Point]:
        """Some of the places from which a base touches a disc."""
        ring = [ahead(at, turn, radius + BASE) for turn in range(0, 360, 30)]
        return [p for p in ring if not self.footing.obstacle(p, 0) and self.in_contact(p, at, 0, radius)]

    def enters(self, zone: Id, path: Path) -> bool:
        """Whether a path touches a zone anywhere."""
        return bool(self.zone_shapes[zone].intersects(line_through(path)))

    def passes_through(self, zone: Id, path: Path) -> bool:
        """Whether a path runs some way in a zone. A diagonal step that only brushes its corner does not."""
        return any(self.zone_shapes[zone].intersection(line_through(run)).length for _, run in runs_of(path))

    def _place_name(self, p: Point) -> str:
        """The name of the topmost named zone at a point; empty if there is none."""
        return next((self.zones[z].name for z in reversed(self.zones_at(p)) if self.zones[z].name), "")

    def gaps(self) -> list[tuple[Point, float]]:
        """Where walls nearly meet: sight slips through, but no base does. Those that the map ignores are left out."""
        lines = [wall.points for wall in (*self.plan.walls, *self.plan.windows)]
        found = gaps(segments_of([*lines, *(door.ends for door in self.plan.doors)]), NARROWEST_WAY)
        return [(at, width) for at, width in found if not is_among(at, self.plan.ignored_gaps)]

    def _zones_at(self, p: Point) -> tuple[Id, ...]:
        """The zones that a point is in, from the bottom up."""
        return tuple(zone for zone, shape in self.zone_shapes.items() if shapely.intersects_xy(shape, *p))

    def _doors_touched(self, p: Point) -> tuple[int, ...]:
        """The numbers of the doors that a base is touching."""
        reach = BASE + CONTACT + SLACK
        near = doors_in(self.sight.doors_near(p, reach + SLACK), len(self.plan.doors))
        return tuple(n for n in near if nearest_on(self.plan.doors[n].ends, p)[0] <= reach)
