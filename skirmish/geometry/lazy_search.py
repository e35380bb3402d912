"""An A* search for when testing a link costs far more than following it. Only the links that it takes are tested."""

from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from math import dist

from skirmish.engine.values import Path, Point


def lazy_search(
    points: Sequence[Point], pairs: Iterable[Sequence[int]], cost_of: Callable[[Point, Point], float], longest: float
) -> Path | None:
    """The cheapest way from the first of some points to the second, if one costs no more than `longest`.

    `pairs` are those that may be linked. `cost_of` gives at least the distance, and infinity where there is no link.
    """
    linked: list[list[int]] = [[] for _ in points]
    for first, second in pairs:
        linked[first].append(second)
        linked[second].append(first)
    # Each entry has the least that a way through it can cost, the cost so far, its node, and the node before.
    waiting = [(0.0, 0.0, 0, 0)]
    ways: dict[int, tuple[float, Path]] = {}
    while waiting:
        least, hoped, node, before = heappop(waiting)
        if least > longest:
            break
        if node in ways:
            continue
        at = points[node]
        if node:
            so_far, way = ways[before]
            if (cost := so_far + cost_of(way[-1], at)) > hoped:
                heappush(waiting, (least + cost - hoped, cost, node, before))
                continue
        else:
            cost, way = 0.0, ()
        if node == 1:
            return (*way, at)
        ways[node] = (cost, (*way, at))
        for onward in linked[node]:
            if onward not in ways:
                hoped = cost + dist(at, points[onward])
                heappush(waiting, (hoped + dist(points[onward], points[1]), hoped, onward, node))
    return None
