"""The places that a move could end, in inches or on squares, and what the way to each has to do with."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from math import dist
from operator import or_

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.engine.slices import Steps
from skirmish.engine.values import Path, Point, Refused
from skirmish.geometry.footing import capsules
from skirmish.geometry.outlook import fields_from, open_ground
from skirmish.geometry.plan import doors_in, mask_of
from skirmish.geometry.plane import BASE, CLEARANCE
from skirmish.geometry.raster import Flags
from skirmish.geometry.reach import FINE, MARGIN, Bits, Obstacles, Walks
from skirmish.geometry.segments import Floats, Indices, door_segments
from skirmish.rules.mission.darkness import is_lit
from skirmish.rules.mission.inches import in_the_way
from skirmish.rules.mission.squares import reachable, way_through
from skirmish.rules.mission.state import Figure, MissionTable, standing
from skirmish.rules.mission.stealth import SURELY, Lit, Risk

_BITS = 64
_OFF_THE_WALL = 0.24
"""The region stops this far from the middle of a wall, so that its edge shows beside it."""
_TOUCHING = CLEARANCE
"""What a watched area is grown by, to hold the centre of every base that touches it."""


class Places(ABC):
    """Each array has an item for each place. Those that are not `reached` are only there to fill a raster."""

    at: Floats
    cost: Floats
    reached: Flags
    stands: Flags
    """Whether a move can end there, as far as the ground goes."""

    def __init__(self, table: MissionTable, figure: Figure, far: float, *, shutting: bool) -> None:
        """He may be `shutting` doors behind him."""
        self.table, self.figure, self.far, self.shutting = table, figure, far, shutting
        self.board, self.shut = table.setting.board_in(table.ledger), table.ledger.doors.shut

    @abstractmethod
    def search(self) -> Steps[None]:
        """Find the places, and the way to each."""

    @abstractmethod
    def exposures(self, risks: Sequence[Risk]) -> Steps[Bits]:
        """A number that differs between two places if the ways to them differ in which of the risks they meet."""

    @abstractmethod
    def seen_from(self, eye: Point) -> Steps[tuple[Flags, Flags]]:
        """The places that a figure would have sight of, and those of them of which there is no doubt."""

    @abstractmethod
    def ranges(self, eye: Point) -> Floats: ...

    @abstractmethod
    def depths(self, kinds: Indices) -> Floats:
        """How far each place is from any of another kind. The deepest speaks best for its own."""

    @abstractmethod
    def nearest(self, among: Flags) -> Indices: ...

    @abstractmethod
    def within(self, far: float) -> BaseGeometry: ...

    @abstractmethod
    def whole(self) -> Steps[BaseGeometry]: ...

    @abstractmethod
    def ground_of(self, some: Flags) -> BaseGeometry: ...

    def point(self, place: int) -> Point:
        x, y = self.at[place].tolist()
        return (round(x, 3), round(y, 3))


class InchPlaces(Places):
    def search(self) -> Steps[None]:
        table, figure = self.table, self.figure
        locked = table.setting.barred_doors(table, figure)
        self._walks = walks = Walks(self.board, figure.at, self.far, locked, in_the_way(table, figure))
        yield from walks.search()
        self.at, self.cost, self.reached, self.stands = walks.at, walks.cost, walks.reached, walks.stands.copy()
        for other in standing(table):
            if other.id != figure.id and dist(other.at, figure.at) < self.far + 1:
                self.stands &= self.ranges(other.at) > 2 * BASE
        self._doorings: list[tuple[int, Flags]] = []
        yield
        doors = door_segments(self.board.plan.doors)[doors_in(self.shut, len(self.board.plan.doors))]
        walls = self.board.cache(Obstacles).walls_in(shapely.Point(figure.at).buffer(self.far + 1, 2), _TOUCHING + FINE)
        self._by_a_wall = walks.fine.covered([*walls, *capsules(doors, _TOUCHING + FINE)])

    def _touching(self, areas: Sequence[BaseGeometry], grown: Sequence[BaseGeometry]) -> Flags:
        """On the fine raster, where a base touches some areas. Grown, they would reach through a wall that it hugs."""
        fine = self._walks.fine
        return fine.covered(areas) | (fine.covered(grown) & ~self._by_a_wall)

    def _by_doors(self) -> Steps[list[tuple[int, Flags]]]:
        """Each mask of shut doors that a move could leave, with the places at which it does."""
        if self._doorings:
            return self._doorings
        walks, ends = self._walks, door_segments(self.board.plan.doors)
        near = self.board.sight.doors_near(self.figure.at, self.far) & (-1 if self.shutting else self.shut)
        doors = doors_in(near, len(ends))[:_BITS]
        marks = np.zeros(np.prod(walks.fine.shape), dtype=np.uint64)
        for bit, doorway in enumerate(capsules(ends[doors], MARGIN + FINE / 2)):
            marks[walks.fine.covered([doorway])] |= np.uint64(1 << bit)
        yield
        passed = yield from walks.on_the_way(marks)
        held = walks.at_the_end(marks) if self.shutting else passed
        masks: dict[int, Flags] = {}
        for through in np.unique(passed[self.reached]).tolist():
            for opened in np.unique(held[self.reached & (passed == through)]).tolist():
                closing, opening = (mask_of(doors[n] for n in doors_in(bits, len(doors))) for bits in (through, opened))
                shut = (self.shut | closing) & ~opening
                masks[shut] = masks.get(shut, False) | ((passed == through) & (held == opened) & self.reached)
        self._doorings = list(masks.items())
        return self._doorings

    def _near(self, eye: Point, reach: float) -> Steps[Iterator[tuple[int, Flags]]]:
        """`_by_doors` for the places within reach of an eye, with no regard to doors that are not."""
        near, doors = self.ranges(eye) < reach + 2 * BASE, self.board.sight.doors_near(eye, reach + 1)
        masks: dict[int, Flags] = {}
        for shut, places in (yield from self._by_doors()):
            masks[shut & doors] = masks.get(shut & doors, False) | (places & near)
        return ((shut, places) for shut, places in masks.items() if places.any())

    def _watched(self, risk: Risk, owner: Indices) -> Steps[list[Flags]]:
        """On the fine raster, where a base meets a risk. One that is certain may be less so behind cover."""
        fine, cone = self._walks.fine, risk.cone
        if isinstance(risk.only, str):
            return [fine.covered([self.board.zone_shapes[risk.only]])]
        if risk.through_walls:
            return [fine.covered([shapely.Point(risk.at).buffer(cone.reach - FINE / 2, 24)])]
        touched, bare = (np.zeros(len(owner), dtype=bool) for _ in range(2))
        for shut, places in (yield from self._near(risk.at, cone.reach)):
            field = self.board.sight.field(risk.at, risk.facing, cone.arc, cone.reach, shut)
            here = self._touching([field.shape], [field.shape.buffer(_TOUCHING, 3)]) & places[owner]
            touched |= here
            yield
            if risk.passing >= SURELY and here.any():
                for ground in open_ground(self.board, risk.at, risk.facing, cone.reach, shut):
                    bare |= here & fine.covered([ground])
                    yield
        lit = is_lit(self.board, risk.only, *fine.centres.T) if isinstance(risk.only, Lit) else True
        return [touched & lit, bare & lit]

    def exposures(self, risks: Sequence[Risk]) -> Steps[Bits]:
        walks = self._walks
        owner = self.nearest(self.reached)[walks.cells.index(walks.fine.centres)]
        passing, ending, bit = np.zeros(len(owner), np.uint64), np.zeros(len(owner), np.uint64), 0
        yield
        for risk in risks:
            for cells in (yield from self._watched(risk, owner)):
                if cells.any():
                    (passing if risk.passing else ending)[cells] |= np.uint64(1 << bit % _BITS)
                    bit += 1
        return (yield from walks.on_the_way(passing)) | walks.at_the_end(ending)

    def seen_from(self, eye: Point) -> Steps[tuple[Flags, Flags]]:
        fine, reach = self._walks.fine, dist(eye, self.figure.at) + self.far + 1
        seen, plain = (np.zeros(len(self.at), dtype=bool) for _ in range(2))
        under, before = fine.index(self.at), None
        for shut, places in (yield from self._near(eye, reach)):
            middle = self.board.sight.field(eye, 0, 360, reach, shut)
            # Most doors make no difference to any one eye.
            if middle.outline != before:
                before, shapes, grown = middle.outline, [], []
                for field in fields_from(self.board, eye, shut, reach):
                    shapes.append(field.shape)
                    grown.append(field.shape.simplify(0.02).buffer(_TOUCHING - FINE / 2, 2))
                    yield
                touched, inside = self._touching(shapes, grown)[under], fine.covered([middle.shape])[under]
            seen |= touched & places
            plain |= inside & places
            yield
        return seen, plain

    def ranges(self, eye: Point) -> Floats:
        ranges: Floats = np.hypot(*(self.at - eye).T)
        return ranges

    def depths(self, kinds: Indices) -> Floats:
        return self._walks.cells.depth(np.where(self.stands, kinds, -1))

    def nearest(self, among: Flags) -> Indices:
        return self._walks.cells.nearest(among)

    def within(self, far: float) -> BaseGeometry:
        return self._walks.within(far)

    def whole(self) -> Steps[BaseGeometry]:
        ground = self.within(self.far)
        yield
        return (yield from self._walks.trimmed(ground, _OFF_THE_WALL))

    def ground_of(self, some: Flags) -> BaseGeometry:
        return self._walks.cells.above_zero(np.where(some, 0.5, -0.5), 1.5)


class SquarePlaces(Places):
    def search(self) -> Steps[None]:
        table, figure, squares = self.table, self.figure, self.board.squares
        self._ways: list[tuple[Path, int]] = []
        """The path to each place, and the doors that are shut once he is there."""
        costs = []
        for number, square in enumerate(reachable(table, figure, self.far)):
            with suppress(Refused):
                path, cost = way_through(table, figure, (square,))
                if cost <= self.far:
                    opened = 0 if self.shutting else reduce(or_, map(squares.doors_between, path, path[1:]), 0)
                    self._ways.append((path, self.shut & ~opened))
                    costs.append(cost)
            if not number % 20:
                yield
        ends, taken = [path[-1] for path, _ in self._ways], {each.at for each in standing(table)}
        self.at, self.cost, self.reached = np.array(ends).reshape(-1, 2), np.array(costs), np.ones(len(ends), bool)
        self.stands = np.array([end not in taken and not squares.obstacle(end) for end in ends], dtype=bool)

    def point(self, place: int) -> Point:
        return self._ways[place][0][-1]

    def _watched(self, risk: Risk, shut: int) -> frozenset[Point]:
        squares, cone = self.board.squares, risk.cone
        if risk.through_walls:
            ends = (path[-1] for path, _ in self._ways)
            watched = frozenset(end for end in ends if self.table.setting.space.distance(risk.at, end) <= cone.reach)
        else:
            watched = squares.covered_by(self.board.sight.field(risk.at, risk.facing, cone.arc, cone.reach, shut))
        if isinstance(risk.only, str):
            return watched.intersection(squares.inside(self.board.zone_shapes[risk.only]))
        if isinstance(risk.only, Lit):
            return frozenset(square for square in watched if is_lit(self.board, risk.only, *square))
        return watched if risk.only is None else watched & risk.only

    def exposures(self, risks: Sequence[Risk]) -> Steps[Bits]:
        found = [0] * len(self._ways)
        for bit, risk in enumerate(risks):
            doors, watched = self.board.sight.doors_near(risk.at, risk.cone.reach + 1), {}
            for place, (path, shut) in enumerate(self._ways):
                if shut & doors not in watched:
                    watched[shut & doors] = self._watched(risk, shut)
                    yield
                if not watched[shut & doors].isdisjoint(path):
                    found[place] |= 1 << bit % _BITS
        return np.array(found, dtype=np.uint64)

    def seen_from(self, eye: Point) -> Steps[tuple[Flags, Flags]]:
        seen = np.zeros(len(self._ways), dtype=bool)
        for place, (path, shut) in enumerate(self._ways):
            seen[place] = self.board.sight.sees(eye, path[-1], shut)
            if not place % 10:
                yield
        return seen, seen

    def ranges(self, eye: Point) -> Floats:
        return np.array([self.table.setting.space.distance(eye, path[-1]) for path, _ in self._ways])

    def depths(self, kinds: Indices) -> Floats:
        return np.ones(len(kinds))

    def nearest(self, among: Flags) -> Indices:
        found, some = np.arange(len(among)), np.flatnonzero(among)
        found[~among] = some[np.hypot(*(self.at[~among, None] - self.at[some]).T).argmin(axis=0)]
        return found

    def within(self, far: float) -> BaseGeometry:
        return self.ground_of(self.cost <= far)

    def whole(self) -> Steps[BaseGeometry]:
        ground = self.within(self.far)
        yield
        walls = shapely.union_all(self.board.cache(Obstacles).walls_in(ground, _OFF_THE_WALL))
        yield
        return ground.difference(walls).buffer(-0.2, join_style="mitre").buffer(0.18, 3)  # Its corners are rounded.

    def ground_of(self, some: Flags) -> BaseGeometry:
        x, y = np.floor(self.at[some]).T
        return shapely.union_all(shapely.box(x, y, x + 1, y + 1)).simplify(0)
