"""The ground as a bot sees it: numbered spots, on the lattice or on squares, and the ways between them.

An array of costs or flags has one entry for each spot. All of it is an estimate; the rules decide.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.ai.caching import kept
from skirmish.ai.cones import Gaze, watched
from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.lattice import Flags, Lattice, lattice_of
from skirmish.geometry.paths import way_back
from skirmish.geometry.plane import BASE, CONTACT
from skirmish.geometry.segments import Floats, Indices
from skirmish.geometry.space import Grid
from skirmish.geometry.squares import DIAGONAL
from skirmish.rules.mission.state import MissionTable

ELBOW_ROOM = 1.05  # Between centres: two bases, and a little to spare.
LONGEST_SIGHT = 60  # In squares. No gun reaches further.
UNPICKABLE = 150.0  # The further detour that is worth making to avoid a door that cannot be picked.
REMEMBERED = 4_000_000  # Squares in all the fields of sight that one board keeps.

Spots = tuple[int, ...]


class Ways(NamedTuple):
    """What it costs to reach some goal from each spot, and the spot to go to next."""

    ground: "Ground"
    costs: Floats
    onward: Indices

    def cost(self, at: Point) -> float:
        return float(self.costs[self.ground.spot(at)])

    def spots(self, start: Point) -> list[int]:
        return way_back(self.onward, self.ground.spot(start))[::-1]

    def path(self, start: Point) -> Path:
        return tuple(map(self.ground.point, self.spots(start)))

    def doors(self, start: Point, among: int) -> Iterator[tuple[Point, int]]:
        """Each door of a mask that is on the way, in order, and the last place before it."""
        for a, b in pairwise(self.path(start) if among else ()):
            doors = self.ground.doors_between(a, b) & among
            among &= ~doors
            yield from ((a, door) for door in range(doors.bit_length()) if doors >> door & 1)


class Ground(ABC):
    """`places` are where the spots are, and `stops` flags those where a move may end."""

    board: Board
    places: Floats
    stops: Flags

    @abstractmethod
    def spot(self, at: Point) -> int:
        """The spot of a figure who stands at a point."""

    @abstractmethod
    def point(self, spot: int) -> Point: ...

    @abstractmethod
    def beside(self, at: Point, radius: float = BASE) -> Spots:
        """The spots from which something of that radius is touched."""

    @abstractmethod
    def inside(self, zone: Id) -> Spots: ...

    @abstractmethod
    def filled_by(self, at: Point) -> NDArray[np.integer[Any]]:
        """The spots that a figure leaves no room on."""

    @abstractmethod
    def walk(self, at: Point, locked: int = 0, limit: float = np.inf) -> Floats:
        """How far each spot is on foot. It is infinite for those further than `limit`."""

    @abstractmethod
    def seen(self, at: Point, shut: int) -> Flags: ...

    @abstractmethod
    def sheltered(self, at: Point, shut: int) -> Flags:
        """The spots that have low cover from a place."""

    @abstractmethod
    def doors_between(self, a: Point, b: Point) -> int:
        """The mask of doors that one step of a way passes."""

    @abstractmethod
    def towards(self, goals: Spots, locked: int, toll: float) -> Ways:
        """The ways to the nearest of some spots. Passing a locked door costs `toll`."""

    def ways(self, graph: Any, goals: Spots) -> Ways:
        from scipy.sparse.csgraph import dijkstra

        costs, onward, _ = dijkstra(graph, indices=list(goals), min_only=True, return_predecessors=True)
        return Ways(self, costs, onward.astype(np.intp))


class Near(NamedTuple):
    at: Point
    radius: float


class InZone(NamedTuple):
    zone: Id


class InCones(NamedTuple):
    gazes: tuple[Gaze, ...]


Shunned = tuple[tuple[Near | InZone | InCones, float], ...]
"""Ground to keep off, each part with the inches of detour that are worth making to save one inch in it."""


class LatticeGround(Ground):
    """For books that measure in inches."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.lattice: Lattice = lattice_of(board)
        self.places = self.lattice.at
        self.stops = self.lattice.standable & ~self.lattice.in_doorway

    def spot(self, at: Point) -> int:
        return self.lattice.entry(at)[0]

    def point(self, spot: int) -> Point:
        return self.lattice.point(spot)

    @kept(1024)
    def beside(self, at: Point, radius: float = BASE) -> Spots:
        near = [n for n in self.lattice.within(at, radius + BASE + CONTACT).tolist() if n < self.lattice.spots]
        return tuple(n for n in near if self.board.in_contact(self.point(n), at, 0, radius)) or (self.spot(at),)

    @kept(256)
    def in_view_of(self, at: Point, far: float) -> Spots:
        """The spots that are near a place and see it."""
        near = self.lattice.within(at, far)
        return tuple(near[(self.lattice.standable & self.seen(at, -1))[near]].tolist()) or (self.spot(at),)

    def inside(self, zone: Id) -> Spots:
        return self.lattice.inside(zone)

    def filled_by(self, at: Point) -> NDArray[np.integer[Any]]:
        return self.lattice.within(at, ELBOW_ROOM)

    def walk(self, at: Point, locked: int = 0, limit: float = np.inf) -> Floats:
        return self.lattice.walk(at, locked, limit)

    def seen(self, at: Point, shut: int) -> Flags:
        return self.lattice.seen(at, shut)

    def sheltered(self, at: Point, shut: int) -> Flags:
        return self.lattice.sheltered(self.spot(at))

    def doors_between(self, a: Point, b: Point) -> int:
        leg = self.board.footing.leg(a, b)
        return leg.doors if leg else 0

    @kept(512)
    def towards(self, goals: Spots, locked: int, toll: float, shunned: Shunned = ()) -> Ways:
        lattice, dread = self.lattice, np.ones(len(self.stops))
        for part, weight in shunned:
            match part:
                case Near(at, radius):
                    dread[lattice.within(at, radius)] += weight
                case InZone(zone):
                    dread[list(lattice.inside(zone))] += weight
                case InCones(gazes) if gazes:
                    dread[np.logical_or.reduce([watched(lattice, each) for each in gazes])] += weight
        if not (sealed := locked & self.board.plan.unpickable):
            return Ways(self, *lattice.towards(goals, locked, toll, dread))
        graph = lattice.graph(locked, toll) + (lattice.graph(sealed, UNPICKABLE) - lattice.graph(0))
        return self.ways(lattice.weighted(graph, dread), goals)


class Outlook(NamedTuple):
    """From one square, of some others: how far each is, whether it has cover, and whether this has from it."""

    spaces: NDArray[np.float32]
    covered: Flags
    covering: Flags


class SquareGround(Ground):
    """For books that count squares."""

    def __init__(self, board: Board) -> None:
        self.board, self.squares = board, board.squares
        self.places, self.stops = self.squares.at, self.squares.standable
        self._seen = lru_cache(max(16, REMEMBERED // len(self.stops)))(self._seen_from)

    def spot(self, at: Point) -> int:
        return self.squares.index(at)

    def point(self, spot: int) -> Point:
        return self.squares.points[spot]

    def beside(self, at: Point, radius: float = BASE) -> Spots:
        return tuple(map(self.spot, self.squares_beside(at))) or (self.spot(self.squares.nearest_stand(at)),)

    @kept(512)
    def squares_beside(self, at: Point) -> Path:
        """Those from which a place is touched, whatever doors are shut."""
        return tuple(p for p in self.squares.stands_round(at, DIAGONAL) if self.squares.touching(p, at, -1))

    def inside(self, zone: Id) -> Spots:
        return tuple(map(self.spot, self.squares_inside(zone)))

    @kept(64)
    def squares_inside(self, zone: Id) -> Path:
        return tuple(p for p in self.squares.inside(self.board.zone_shapes[zone]) if not self.squares.obstacle(p))

    def filled_by(self, at: Point) -> NDArray[np.integer[Any]]:
        return np.array([self.spot(at)])

    def walk(self, at: Point, locked: int = 0, limit: float = np.inf) -> Floats:
        return self.squares.spread(at, locked, limit=limit)[0]

    def seen(self, at: Point, shut: int) -> Flags:
        return self._seen(at, shut)

    def sheltered(self, at: Point, shut: int) -> Flags:
        return self.outlook(at, np.arange(len(self.stops))).covered

    def doors_between(self, a: Point, b: Point) -> int:
        return self.squares.doors_between(a, b)

    @kept(256)
    def towards(self, goals: Spots, locked: int, toll: float) -> Ways:
        return self.ways(self._tolled(locked, toll), goals)

    @kept(8)
    def _tolled(self, locked: int, toll: float) -> Any:
        tolls = {door: toll for door in range(locked.bit_length()) if locked >> door & 1}
        tolls |= {door: toll + UNPICKABLE for door in tolls if not self.board.plan.doors[door].pickable}
        return self.graph(*self.squares.priced(tolls))

    def graph(self, steps: Indices, costs: Floats) -> Any:
        """Of some pairs of squares. It is reversed, so that one search from a goal serves every start."""
        from scipy.sparse import csr_array

        return csr_array((costs, (steps[:, 1], steps[:, 0])), shape=(len(self.stops),) * 2)

    def joined(self, a: Point, b: Point, locked: int) -> bool:
        """Whether two squares can be walked between."""
        regions = self._regions(locked)
        return regions[self.spot(a)] == regions[self.spot(b)]

    @kept(64)
    def _regions(self, locked: int) -> list[int]:
        from scipy.sparse.csgraph import connected_components

        return list(connected_components(self.squares.graph(locked), directed=False)[1].tolist())

    def _seen_from(self, eye: Point, shut: int) -> Flags:
        field, (x, y) = self.board.sight.field(eye, 0, 360, LONGEST_SIGHT, shut).shape, self.squares.at.T
        left, top, right, bottom = field.bounds
        seen: Flags = (x > left) & (x < right) & (y > top) & (y < bottom)
        seen[seen] = shapely.contains_xy(field, x[seen], y[seen])
        return seen

    def outlook(self, eye: Point, spots: Indices) -> Outlook:
        squares = self.squares
        offsets = np.floor(squares.at[spots]) - np.floor(eye)
        across, down = np.abs(offsets).T
        longer = np.maximum(across, down)
        # Only the low cover on the next square along the line is counted, which is the kind that matters most.
        steps = (np.rint(offsets / np.maximum(longer, 1)[:, None]) @ (1, squares.columns)).astype(np.intp)
        return Outlook(
            (longer + np.minimum(across, down) / 2).astype(np.float32),
            squares.high[spots - steps] & (longer > 2),
            squares.high[squares.index(eye) + steps] & (longer > 2),
        )


def in_inches(board: Board) -> LatticeGround:
    return board.cache(LatticeGround)


def in_squares(board: Board) -> SquareGround:
    return board.cache(SquareGround)


def ground_of(table: MissionTable) -> Ground:
    """As the system measures it, and as play has left it."""
    board = table.setting.board_in(table.ledger)
    return in_squares(board) if issubclass(table.setting.measure, Grid) else in_inches(board)
