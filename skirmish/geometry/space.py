"""How a book measures the board: in inches, or in squares. Rules ask distances, routes and hearing of this alone."""

from abc import ABC, abstractmethod
from math import dist, inf

from skirmish.engine.values import Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.paths import Route
from skirmish.geometry.plane import BASE, SLACK, gap
from skirmish.geometry.squares import apart
from skirmish.geometry.storeys import ELSEWHERE


class Space(ABC):
    """A board and a way of measuring it. `shut` and `locked` are masks of its doors.

    Places on two storeys are further apart than anything reaches, however near they lie on the sheet.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self._storeys = board.storeys if board.storeys.all else None

    @abstractmethod
    def distance(self, a: Point, b: Point) -> float:
        """From centre to centre."""

    @abstractmethod
    def gap(self, a: Point, b: Point) -> float:
        """The range from one figure to another."""

    def hears(self, listener: Point, noise: Point, carries: float) -> bool:
        """Whether a noise that carries so far reaches a place. Walls do not stop it, but a floor does."""
        return self.gap(listener, noise) <= carries + SLACK

    def marked(self, path: Path) -> Path:
        """A walk as a line, with a `flight` wherever it takes stairs. A route in inches is one already."""
        return path

    @abstractmethod
    def touching(self, a: Point, b: Point, shut: int, radius: float = BASE) -> bool:
        """Whether a figure at `a` can lay hands on something of that radius at `b`."""

    @abstractmethod
    def doors_at_hand(self, at: Point) -> tuple[int, ...]:
        """The doors that a figure can work from where he stands."""

    @abstractmethod
    def route(self, points: Path, locked: int = 0, figures: Path = ()) -> Route | None:
        """The shortest legal way through some points, going round `figures`."""

    @abstractmethod
    def free_near(self, at: Point, shut: int, taken: Path) -> Point:
        """Where a figure who appears at a place stands, if someone is there already."""


class Inches(Space):
    """Free movement of round bases, with ranges from edge to edge."""

    def distance(self, a: Point, b: Point) -> float:
        return dist(a, b) + ELSEWHERE if self._storeys and self._storeys.part(a, b) else dist(a, b)

    def gap(self, a: Point, b: Point) -> float:
        return gap(a, b) + ELSEWHERE if self._storeys and self._storeys.part(a, b) else gap(a, b)

    def touching(self, a: Point, b: Point, shut: int, radius: float = BASE) -> bool:
        return self.board.in_contact(a, b, shut, radius)

    def doors_at_hand(self, at: Point) -> tuple[int, ...]:
        return self.board.doors_touched(at)

    def route(self, points: Path, locked: int = 0, figures: Path = ()) -> Route | None:
        return self.board.paths.route(points, locked, figures)

    def free_near(self, at: Point, shut: int, taken: Path) -> Point:
        return self.board.footing.nearest_stand(at, shut, taken)


class Grid(Space):
    """Steps from square to square. Everything fills its square, so a radius makes no difference."""

    def distance(self, a: Point, b: Point) -> float:
        return apart(a, b) + ELSEWHERE if self._storeys and self._storeys.part(a, b) else apart(a, b)

    gap = distance

    def marked(self, path: Path) -> Path:
        return self.board.squares.marked(path)

    def touching(self, a: Point, b: Point, shut: int, radius: float = BASE) -> bool:
        return apart(a, b) < 2 and self.board.squares.touching(a, b, shut)

    def doors_at_hand(self, at: Point) -> tuple[int, ...]:
        beside = self.board.squares.doors_beside(at)
        numbers = {number for number in range(beside.bit_length()) if beside >> number & 1}
        return tuple(sorted(numbers.union(self.board.doors_touched(at))))

    def route(self, points: Path, locked: int = 0, figures: Path = (), shunned: Path = ()) -> Route | None:
        """It keeps off the `shunned` squares where there is another way."""
        squares, path, cost = self.board.squares, points[:1], 0.0
        for point in points[1:]:
            way = squares.way(path[-1], squares.place(point), locked, figures, shunned)
            if way is None:
                return None
            path, cost = (*path, *way.path[1:]), cost + way.cost
        doors = 0
        for passed in map(squares.doors_between, path, path[1:]):
            doors |= passed
        return Route(path, cost, doors)

    def reach(self, start: Point, far: float, locked: int, figures: Path) -> list[Point]:
        """The squares within so long a walk."""
        costs = self.board.squares.spread(start, locked, figures, limit=far)[0]
        return [self.board.squares.points[n] for n in (costs <= far).nonzero()[0].tolist()]

    def free_near(self, at: Point, shut: int, taken: Path) -> Point:
        return self.nearest_by_walking(at, shut, taken) if at in taken else at

    def nearest_by_walking(self, at: Point, shut: int, taken: Path) -> Point:
        """The free square that is the shortest walk away, since the nearest may be behind a wall."""
        squares = self.board.squares
        costs = squares.spread(at, shut)[0]
        for number in costs.argsort(kind="stable").tolist():
            square: Point = squares.points[number]
            if costs[number] < inf and square not in taken and not squares.obstacle(square):
                return square
        return squares.nearest_stand(at, taken)
