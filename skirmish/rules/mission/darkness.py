"""Unlit zones, and switching their lights. A figure is in the dark if the centre of his base is."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from math import dist
from typing import Any

import shapely

from skirmish.engine.values import Id, Path, Point, listed
from skirmish.geometry.board import Board
from skirmish.geometry.plane import BASE, SLACK, between
from skirmish.rules.mission.state import MissionTable, Trail, record, sees
from skirmish.rules.mission.stealth import Lit, Risk
from skirmish.rules.phrases import the
from skirmish.rules.schema import title_of

DARK_SIGHT = 3.0
"""How far a watcher sees into the dark, in a book that has no darkness of its own. A house value."""


def dark_zones(table: MissionTable) -> tuple[Id, ...]:
    """Those that are unlit now."""
    at_first = table.setting.dark
    if not (table.setting.has_switches and (switched := table.ledger.switched)):
        return at_first
    return (*(zone for zone in at_first if zone not in switched), *(zone for zone in switched if zone not in at_first))


def in_darkness(table: MissionTable, at: Point) -> bool:
    """For a book that measures in inches."""
    unlit = dark_zones(table)
    return bool(unlit) and any(zone in unlit for zone in table.setting.board.zones_at(at))


def dark_squares(table: MissionTable) -> frozenset[Point]:
    unlit = dark_zones(table)
    return table.setting.board.cache(_recent_squares)(unlit) if unlit else frozenset()


def _recent_squares(board: Board) -> Callable[[tuple[Id, ...]], frozenset[Point]]:
    return lru_cache(32)(lambda zones: frozenset(p for z in zones for p in board.squares.inside(board.zone_shapes[z])))


def switch_lights(table: MissionTable, zones: Iterable[Id], *, on: bool) -> bool:
    """Whether any of them was not so already."""
    changing = [zone for zone in dict.fromkeys(zones) if (zone in dark_zones(table)) == on]
    if changing:
        record(table, switched=tuple(sorted(set(table.ledger.switched).symmetric_difference(changing))))
        table.note("", f"The lights {'come on' if on else 'go out'} in {rooms_named(table, changing)}")
    return bool(changing)


def rooms_named(table: MissionTable, zones: Iterable[Id]) -> str:
    return listed(the(table.setting.board.zones[zone].name or title_of(zone).lower()) for zone in zones)


def switch_words(table: MissionTable, terminal: Id) -> str:
    """For the note of a terminal that works the lights. Empty for any other."""
    effects = table.setting.terminals[terminal]
    both = (("off", effects.darken), ("on", effects.light))
    return " ".join(f"It turns {way} the lights in {rooms_named(table, zones)}." for way, zones in both if zones)


# For a book whose watchers see only `dark_sight` into the dark.


def is_dim(table: MissionTable, at: Point) -> bool:
    """Whether darkness hides a place from all but those who are near it."""
    return bool(table.setting.dark_sight) and in_darkness(table, at)


def lost_in_the_dark(table: MissionTable, eye: Point, at: Point) -> bool:
    return is_dim(table, at) and dist(eye, at) > table.setting.dark_sight + BASE + SLACK


def makes_out(table: MissionTable, eye: Point, at: Point) -> bool:
    """As `sees`, allowing for darkness."""
    return sees(table, eye, at) and not lost_in_the_dark(table, eye, at)


def lit_and_dark(table: MissionTable, trail: Trail) -> tuple[Trail, Trail]:
    """A trail's stretches in the light, and those in the dark."""
    return table.setting.board.cache(_recent_cuts)(dark_zones(table), trail)


def _recent_cuts(board: Board) -> Callable[[tuple[Id, ...], Trail], tuple[Trail, Trail]]:
    return lru_cache(4_000)(partial(_cut, board))


def _cut(board: Board, zones: tuple[Id, ...], trail: Trail) -> tuple[Trail, Trail]:
    dark = shapely.union_all([board.zone_shapes[zone] for zone in zones])
    stretches: dict[bool, list[tuple[Path, int]]] = {False: [], True: []}
    for path, shut in trail:
        for piece in _pieces(path, dark.boundary):
            middle = between(piece[0], piece[-1], 0.5)
            stretches[bool(shapely.intersects_xy(dark, *middle))].append((piece, shut))
    return tuple(stretches[False]), tuple(stretches[True])


def _pieces(path: Path, edge: shapely.Geometry) -> Iterator[Path]:
    """A path in straight pieces, none of which crosses an edge."""
    if len(set(path)) == 1:
        yield path[:1]
    for a, b in (leg for leg in pairwise(path) if leg[0] != leg[1]):
        crossings = shapely.get_coordinates(shapely.intersection(shapely.LineString((a, b)), edge)).tolist()
        yield from pairwise(sorted({a, b, *((x, y) for x, y in crossings)}, key=partial(dist, a)))


# For a planner.


def by_light(table: MissionTable, lit: Risk, anywhere: Risk) -> Iterator[Risk]:
    """A risk that holds only where it is light, with the lesser one that holds `anywhere`.

    Each zone that a terminal could darken has a part of its own, so that a plan can count on that.
    """
    unlit, lamps = dark_zones(table), {zone for does in table.setting.terminals.values() for zone in does.darken}
    yield anywhere
    yield lit._replace(only=Lit("", tuple(sorted({*unlit, *lamps}))))
    yield from (lit._replace(only=Lit(zone, ())) for zone in sorted(lamps.difference(unlit)))


def is_lit(board: Board, lit: Lit, x: Any, y: Any) -> Any:
    """Of one point, or of arrays of them."""
    if lit.zone:
        return shapely.intersects_xy(board.zone_shapes[lit.zone], x, y)
    return ~shapely.intersects_xy(shapely.union_all([board.zone_shapes[zone] for zone in lit.unlit]), x, y)


def has_darkness(table: MissionTable) -> bool:
    return bool(table.setting.dark or table.setting.has_switches)


def shortened(table: MissionTable, risk: Risk) -> Iterable[Risk]:
    """A risk of being seen, as it is where watchers see only so far into the dark."""
    reach = table.setting.dark_sight
    if not has_darkness(table) or risk.cone.reach <= reach:
        return (risk,)
    return by_light(table, risk, risk._replace(cone=risk.cone._replace(reach=reach)))
