"""The waypoints between which a planner moves, and the ground that each risk covers."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from math import dist
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.ai.cones import Pose, gaze, watched
from skirmish.ai.expert.practice import AnyTable
from skirmish.ai.expert.routes.forecast import Go
from skirmish.ai.expert.routes.moves import Chances, Moves
from skirmish.ai.ground import Ground, LatticeGround, Spots, SquareGround, Ways, in_inches, in_squares
from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.lattice import Flags
from skirmish.geometry.plane import BASE, CONTACT, SLACK
from skirmish.geometry.segments import line_through
from skirmish.geometry.space import Grid
from skirmish.geometry.storeys import ELSEWHERE, Storeys
from skirmish.rules.mission.darkness import is_lit
from skirmish.rules.mission.state import THING_RADIUS, active
from skirmish.rules.mission.stealth import SURELY, Lit, Pace, Risk
from skirmish.rules.mission.watching import may_touch

Only = frozenset[Point] | Id | Lit | None

MOST_MOVES = 110_000  # Waypoints are thinned until a pace has about so many moves.
MOST_SEARCHED = 8_000_000  # Waypoints times spots. A larger board is not planned on.
CROWDING = 1.6  # Times the square of a pace, it is the spots within a move on a usual map.
DETOUR = 6.0  # The inches that the roundabout form of a move goes out of its way to miss one that is always watched.
BY_A_DOOR = 1.3  # Someone who passes a door is this near to it while it is open.
IN_THE_WAY = 0.996  # What a turn spent there leaves of a plan's worth.
WHOLE_TABLE = 25.0  # Sight that reaches further than this is looked up, and not drawn afresh.


class TooLarge(Exception):
    """A scenario is more than the planner takes on."""


class Terrain:
    def __init__(self, table: AnyTable, goes: Iterable[Go], wanderers: Mapping[Id, tuple[Pose, ...]]) -> None:
        """`goes` are some that the team will have, from which it learns how far it moves and what is often watched."""
        self.squared = table.setting.measure is Grid
        self.ground = self.ground_on(table.setting.board)
        self.figures, self._wanderers = frozenset(table.pieces), wanderers
        self._locked = table.ledger.doors.locked
        self._all = self.ground.lattice.at if isinstance(self.ground, LatticeGround) else self.ground.board.squares.at
        self._storeys: Storeys = table.setting.board.storeys
        self._storey = self._storeys.numbers(self._all)
        self._covered = lru_cache(6000)(self._find_covered)
        self._blurred = lru_cache(3000)(self._find_blurred)
        self._on_a_spot = lru_cache(4000)(lambda at: self.ground.point(self.ground.spot(at)))
        self.moves = lru_cache(12)(self._moves)
        self._past_each = lru_cache(2000)(self._find_past_each)
        self._past = lru_cache(200)(self._find_past)
        self._crossed = lru_cache(3000)(self._find_crossed)
        self._often_crossed = lru_cache(40)(self._find_often_crossed)
        self._met_from = lru_cache(6000)(self._find_met_from)
        self._possible = lru_cache(32)(Moves.possible)
        self.passing = lru_cache(150)(self._passing)
        self.unnoticed = lru_cache(6000)(self._unnoticed)
        self.unfound = lru_cache(6000)(self._unfound)
        self.clear_of = lru_cache(1000)(self._clear_of)
        self.nearest = lru_cache(4000)(self._nearest)
        self.apart = lru_cache(1000)(self._apart)
        self.work = 0
        """Roughly, the thousands of entries in all the arrays that have been worked through."""
        goes = list(goes)
        self.waypoints = self._choose_waypoints(table, max((pace.far for go in goes for pace in go.paces), default=1))
        if len(self.waypoints) * len(self._all) > MOST_SEARCHED or len(self._all) > np.iinfo(np.int16).max:
            raise TooLarge
        self.at = self._all[self.waypoints]
        self.room = np.ones(len(self.waypoints), np.float32)
        """A little under 1 where someone who lingers may be in the way of his friends."""
        for door in table.setting.board.plan.doors if len(active(table, table.setting.sides[0])) > 1 else ():
            self.room[self.apart(door.at) < BY_A_DOOR] = IN_THE_WAY
        self._dread = np.ones(len(self._all))
        self.haunts = {who: np.zeros(len(self._all), bool) for who in wanderers}
        """The spots on which each wanderer has been known to notice anyone."""
        self.dangers: dict[Id, set[Risk]] = {who: set() for who in wanderers}
        """The kinds of risk that each is, wherever he is."""
        for go in goes:
            for risk in next(iter(go.risks.values())):
                if risk.who in wanderers:
                    self.dangers[risk.who].add(risk._replace(at=(0, 0), facing=0))
                if risk.passing:
                    region = self.region(go, risk)
                    self._dread += DETOUR * risk.passing * region / len(goes)
                    if risk.who in wanderers:
                        self.haunts[risk.who] |= region > 0

    def ground_on(self, board: Board) -> Ground:
        return in_squares(board) if self.squared else in_inches(board)

    def _choose_waypoints(self, table: AnyTable, far: float) -> NDArray[np.intp]:
        """One to each cell of a grid, and every spot at which there may be something to do."""
        ground, stops = self.ground, np.flatnonzero(self.ground.stops)
        moves = len(stops) * min(len(stops), CROWDING * far**2)
        side = max(1, min(int(np.ceil((moves / MOST_MOVES) ** 0.25)), int(far / 2)))
        if side == 1:
            return stops
        cells, within = np.divmod(self._all[stops], side)
        central = np.argsort(np.abs(within - side / 2 - 0.1).sum(axis=1), kind="stable")
        chosen = set(stops[central[np.unique(cells[central], axis=0, return_index=True)[1]]].tolist())
        for figure in table.pieces.values():
            chosen.add(ground.spot(figure.at))
        chosen.update(ground.spot(end.at) for end in self._storeys.ends)
        for thing in table.ledger.things:
            chosen.update(ground.beside(thing.at, THING_RADIUS))
        for door in ground.board.plan.doors:
            chosen.update(np.flatnonzero(np.hypot(*(self._all - door.at).T) < 0.8 + CONTACT).tolist())
        for zone in ground.board.zones:
            chosen.update(ground.inside(zone)[:1])
        # Someone may stand so far from every waypoint that nothing could be tried on him, such as asking for his keys.
        for figure in table.pieces.values():
            if figure.side != table.setting.sides[0] and getattr(figure, "keys", ()):
                beside = [spot for spot in ground.beside(figure.at) if spot != ground.spot(figure.at)]
                chosen.update(beside if chosen.isdisjoint(beside) else ())
        return np.array(sorted(spot for spot in chosen if ground.stops[spot]))

    # Places.

    def point(self, waypoint: int) -> Point:
        return self.ground.point(int(self.waypoints[waypoint]))

    def among(self, spots: Iterable[int]) -> Flags:
        """Which waypoints are some spots."""
        flags = np.zeros(len(self._all), bool)
        flags[list(spots)] = True
        return flags[self.waypoints]

    def _nearest(self, at: Point, board: Board, barred: int) -> int:
        """The waypoint that is the shortest walk from a place."""
        ground = self.ground_on(board)
        exact = np.flatnonzero(self.waypoints == ground.spot(at))
        return int(exact[0] if len(exact) else ground.walk(at, barred)[self.waypoints].argmin())

    def _apart(self, at: Point) -> NDArray[np.float64]:
        return self._distances(at)[self.waypoints]

    def distance(self, a: Point, b: Point) -> float:
        across, down = sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))
        return (down + across / 2 if self.squared else dist(a, b)) + ELSEWHERE * self._storeys.part(a, b)

    def _distances(self, at: Point) -> NDArray[np.float64]:
        """To every spot, as the book measures."""
        sizes = np.abs(self._all - at)
        found: NDArray[np.float64] = sizes.max(axis=1) + sizes.min(axis=1) / 2 if self.squared else np.hypot(*sizes.T)
        if self._storeys.all:
            found[self._storey != self._storeys.number(at)] += ELSEWHERE
        return found

    def towards(self, ground: Ground, ends: Spots, barred: int, shunned: int, toll: float) -> Ways:
        """The ways to some spots. A barred door costs a toll, and one that is also `shunned` cannot be passed."""
        from scipy.sparse.csgraph import dijkstra

        if isinstance(ground, LatticeGround):
            graph = ground.lattice.graph(barred, toll).multiply(ground.lattice.graph(shunned) > 0).tocsr()
        else:
            tolls = {door: toll for door in range(barred.bit_length()) if barred >> door & 1}
            tolls |= {door: np.inf for door in tolls if shunned >> door & 1}
            assert isinstance(ground, SquareGround)
            graph = ground.graph(*ground.squares.priced(tolls))
        costs, onward, _ = dijkstra(graph, indices=list(ends), min_only=True, return_predecessors=True)
        return Ways(ground, costs, onward.astype(np.intp))

    def path(self, moves: Moves, move: int) -> Path:
        return tuple(map(self.ground.point, moves.spots(move)))

    # Risks.

    def region(self, go: Go, risk: Risk) -> NDArray[Any]:
        """For every spot, whether a risk covers it. For a wanderer's, how often it does."""
        if risk.who in go.blurred:
            return self.over(go, risk, self._wanderers[risk.who])
        shut = 0 if risk.through_walls else go.shut & go.board.sight.doors_near(risk.at, risk.cone.reach + 1)
        return self._covered(go.board, risk.at, risk.facing, risk.cone, shut, risk.through_walls, risk.only)

    def over(self, go: Go, risk: Risk, poses: tuple[Pose, ...]) -> Chances:
        """How often a risk would cover each spot, if its watcher took each of some poses."""
        return self._blurred(go.board, poses, risk.cone, risk.through_walls, risk.only)

    def _find_blurred(
        self, board: Board, poses: tuple[Pose, ...], cone: Cone, through_walls: bool, only: Only
    ) -> Chances:
        total = np.zeros(len(self._all), np.float32)
        for pose, times in Counter(self._rounded(*pose, cone) for pose in poses).items():
            total += np.float32(times) * self._covered(board, *pose, cone, board.doors.shut, through_walls, only)
        return total / np.float32(len(poses))

    def _rounded(self, at: Point, facing: float, cone: Cone) -> Pose:
        """So that poses share their answers."""
        return self._on_a_spot(at), 0 if cone.arc >= 360 else round(facing / 15) * 15

    def _find_covered(
        self,
        board: Board,
        at: Point,
        facing: float,
        cone: Cone,
        shut: int,
        through_walls: bool,
        only: Only,
    ) -> Flags:
        ground = self.ground_on(board)
        covered: Flags
        if through_walls and isinstance(only, str):
            covered = np.ones(len(self._all), bool)  # A zone has no place of its own, and may be on any storey.
        elif through_walls:
            covered = self._distances(at) <= cone.reach + (SLACK if self.squared else CONTACT)
        elif cone.arc >= 360 and cone.reach > WHOLE_TABLE:
            covered = ground.seen(at, shut)
        elif isinstance(ground, LatticeGround) and cone.arc >= 360:
            covered = ground.lattice.glimpsed(at, cone.reach + CONTACT, shut)
        elif isinstance(ground, LatticeGround):
            covered = watched(ground.lattice, gaze(ground.lattice, at, facing, cone, shut))
        else:
            covered = self._flags(board.squares.covered_by(board.sight.field(at, facing, cone.arc, cone.reach, shut)))
        if isinstance(only, Lit):
            return np.where(is_lit(board, only, *self._all.T), covered, False)
        if isinstance(only, str):
            return covered & np.isin(np.arange(len(covered)), ground.inside(only))
        return covered & self._flags(only) if only else covered

    def _flags(self, squares: Iterable[Point]) -> Flags:
        flags = np.zeros(len(self._all), bool)
        flags[[self.ground.spot(square) for square in squares]] = True
        return flags

    def _unnoticed(self, go: Go, pace: Pace, way: str, silenced: frozenset[Id]) -> Chances:
        """At each waypoint, the chance of escaping every risk of one kind: `standing` or `working`."""
        chances = np.ones(len(self.waypoints), np.float32)
        for risk in go.risks[pace]:
            if (chance := getattr(risk, way)) and silenced.isdisjoint(risk.sources):
                chances *= 1 - np.float32(chance) * self.region(go, risk)[self.waypoints]
        return chances

    def _clear_of(self, walk: Path) -> Chances:
        """At each waypoint, the chance of not being walked into by a watcher."""
        gaps = shapely.distance(shapely.points(self.at), line_through(walk))
        return np.where(gaps < (BASE if self.squared else 2 * BASE + CONTACT), 1 - SURELY, 1).astype(np.float32)

    def _unfound(self, go: Go, at: Point, silenced: frozenset[Id]) -> float:
        """The chance that nobody finds a body at a place. So much hangs on it that it is not left to the lattice."""
        chance = 1.0
        for risk in next(iter(go.risks.values())):
            if not risk.finding or not silenced.isdisjoint(risk.sources):
                continue
            if isinstance(risk.only, Lit) and not is_lit(go.board, risk.only, *at):
                continue
            poses = self._wanderers[risk.who][::5] if risk.who in go.blurred else ((risk.at, risk.facing),)
            facing_it = (eye for eye, facing in poses if may_touch(eye, facing, risk.cone, at))
            chance *= 1 - risk.finding * sum(go.board.sight.sees(eye, at, go.shut) for eye in facing_it) / len(poses)
        return chance

    # Moves.

    def _moves(self, board: Board, far: float) -> Moves:
        ground = self.ground_on(board)
        terms = (self.waypoints, far, self._dread, self._locked)
        if isinstance(ground, LatticeGround):
            moves = Moves(ground.lattice.graph, *terms, strides=ground.lattice.strides)
        else:
            moves = Moves(board.squares.graph, *terms, strides=None)
        self.work += len(moves.ends) // 12
        return moves

    def _passing(self, moves: Moves, go: Go, pace: Pace, silenced: frozenset[Id], barred: int, loud: float) -> Chances:
        """What each move leaves of a plan's worth, given what the Alarm would leave."""
        chances = np.full(len(moves.ends), 1 - loud, np.float32)
        for sources, past in self._past_each(moves, go, pace):
            if silenced.isdisjoint(sources):
                chances *= past()
                self.work += 1
        chances += np.float32(loud)
        chances *= self._possible(moves, barred)
        return chances

    def passing_from(
        self, here: int, moves: Moves, go: Go, pace: Pace, *, silenced: frozenset[Id], barred: int, loud: float
    ) -> Chances:
        """The same for the moves from one waypoint alone."""
        mine = slice(moves.first[here], moves.first[here + 1])
        chances = np.full(mine.stop - mine.start, 1 - loud, np.float32)
        for sources, risks in _by_watcher(go.risks[pace]).items():
            if not silenced.isdisjoint(sources):
                continue
            if risks[0].who in self._wanderers:
                # He is seldom met twice in one place, so his pose is rounded. The rules check the move that is chosen.
                for risk in risks:
                    pose = self._rounded(risk.at, risk.facing, risk.cone)
                    met = self._met_from(here, moves, go.board, pose, risk.cone, risk.through_walls, risk.only)
                    chances[met] *= 1 - np.float32(risk.passing)
            else:
                chances *= self._past(moves, go.board, _doors_by(go, risks), False, risks)[mine]
        return (chances + np.float32(loud)) * self._possible(moves, barred)[mine]

    def _find_met_from(
        self, here: int, moves: Moves, board: Board, pose: Pose, cone: Cone, through_walls: bool, only: Only
    ) -> Flags:
        """Which of the moves from a waypoint touch the ground that a wanderer covers."""
        covered = self._blurred(board, (pose,), cone, through_walls, only) > 0
        return np.asarray(covered.take(moves.paths[:, moves.first[here] : moves.first[here + 1]]).any(axis=0))

    def _find_past_each(self, moves: Moves, go: Go, pace: Pace) -> list[tuple[tuple[Id, ...], Callable[[], Chances]]]:
        return [
            (sources, partial(self._past, moves, go.board, _doors_by(go, risks), risks[0].who in go.blurred, risks))
            for sources, risks in _by_watcher(go.risks[pace]).items()
        ]

    def _find_past(self, moves: Moves, board: Board, shut: int, blurred: bool, risks: tuple[Risk, ...]) -> Chances:
        """For each move, the chance that one watcher does not notice it."""
        chances = np.ones(len(moves.ends), np.float32)
        shares: NDArray[Any]
        for risk in risks:
            if blurred:
                shares = self._often_crossed(moves, board, risk._replace(at=(0, 0), facing=0, passing=0))
                self.work += 7
            else:
                crossed = self._crossed(moves, board, 0 if risk.through_walls else shut, _ground_of(risk))
                shares = np.unpackbits(crossed, count=len(moves.ends))
            caught = np.multiply(shares, np.float32(risk.passing), dtype=np.float32)
            chances *= np.subtract(1, caught, out=caught)
            self.work += 1
        return chances

    def _find_crossed(self, moves: Moves, board: Board, shut: int, risk: Risk) -> NDArray[np.uint8]:
        """As bits, since watchers who leave their rounds take far more poses than there is room to keep chances for."""
        self.work += 7
        return np.packbits(self._crossing(moves, board, shut, risk))

    def _find_often_crossed(self, moves: Moves, board: Board, risk: Risk) -> Chances:
        """For each move, the share of a wanderer's poses in which he covers any of it. A long one meets many."""
        poses, shares = self._wanderers[risk.who], np.zeros(len(moves.ends), np.float32)
        for pose, times in Counter(self._rounded(*pose, risk.cone) for pose in poses).items():
            covered = self._covered(board, *pose, risk.cone, board.doors.shut, risk.through_walls, risk.only)
            shares += np.float32(times / len(poses)) * moves.touching(covered)
            self.work += 2
        return shares

    def _crossing(self, moves: Moves, board: Board, shut: int, risk: Risk) -> Flags:
        """The moves that touch a risk's ground."""
        terms = (board, risk.at, risk.facing, risk.cone)
        covered = self._covered(*terms, 0 if risk.through_walls else shut, risk.through_walls, risk.only)
        touched = moves.touching(covered)
        if self.squared or risk.through_walls:
            return touched
        # He shuts doors behind him, so an open one shows him only while he is passing it.
        for number, door in enumerate(board.plan.doors):
            if shut >> number & 1 and covered[doorway := self._distances(door.at) < BY_A_DOOR].any():
                through = moves.passing_door(number)
                shown = doorway & self._covered(*terms, shut & ~(1 << number), False, risk.only)
                touched[through] |= moves.touching(shown)[through]
        return touched


def _ground_of(risk: Risk) -> Risk:
    """Without its chances, so that those which cover the same ground are equal."""
    return risk._replace(who="", passing=0.0, standing=0.0, working=0.0, finding=0.0)


def _by_watcher(risks: Iterable[Risk]) -> dict[tuple[Id, ...], tuple[Risk, ...]]:
    """By their `sources`."""
    found: dict[tuple[Id, ...], tuple[Risk, ...]] = {}
    for risk in risks:
        if risk.passing:
            found[risk.sources] = (*found.get(risk.sources, ()), risk)
    return found


def _doors_by(go: Go, risks: tuple[Risk, ...]) -> int:
    """The shut doors that could matter to a watcher."""
    return go.shut & go.board.sight.doors_near(risks[0].at, max(risk.cone.reach for risk in risks) + 1)
