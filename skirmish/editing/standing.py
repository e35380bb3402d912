"""Finding a figure somewhere to stand, so that one who is dropped on a wall or on another is no problem."""

from collections.abc import Iterable, Sequence

from skirmish.editing.shapes import point_in, written
from skirmish.editing.tree import entries, get, put
from skirmish.engine.values import Point
from skirmish.files.document import Data
from skirmish.geometry.board import Board
from skirmish.rules.schema import Place
from skirmish.rules.system import System

FIGURES = "figures"


def free_spot(system: System, board: Board, p: Point, taken: Sequence[Point] = ()) -> Point:
    """The nearest place to `p` where a figure can stand, clear of those at `taken`. It is `p` if that will do."""
    wide, deep = board.plan.size
    inside = (min(max(p[0], 0), wide), min(max(p[1], 0), deep))
    if not system.squared:
        return board.footing.nearest_stand(inside, board.doors.shut, tuple(taken))
    squares = board.squares
    square = squares.place(p)
    if squares.obstacle(square) or square in map(squares.place, taken):
        return squares.nearest_stand(inside, taken)
    return p


def places_taken(tree: Data, but: Iterable[Place] = ()) -> list[Point]:
    """Where the figures who are in the game stand."""
    left_out = set(but)
    figures = (entry for n, entry in enumerate(entries(tree, (FIGURES,))) if (FIGURES, n) not in left_out)
    return [at for entry in figures if get(entry, ("present",), True) and (at := point_in(get(entry, ("at",))))]


def settled(system: System, tree: Data, board: Board, group: Sequence[Place]) -> Data:
    """With each figure among some entries on the nearest free spot. Those whose own is free keep it."""
    figures = {
        place: at
        for place in group
        if system.mapped and place[:-1] == (FIGURES,) and (at := point_in(get(tree, (*place, "at"))))
    }
    taken = places_taken(tree, but=figures)
    for place, at in sorted(figures.items(), key=lambda each: free_spot(system, board, each[1], taken) != each[1]):
        taken.append(spot := free_spot(system, board, at, taken))
        if spot != at:
            tree = put(tree, (*place, "at"), written(spot))
            if point_in(get(tree, (*place, "patrol", 0))) == at:
                tree = put(tree, (*place, "patrol", 0), written(spot))
    return tree
