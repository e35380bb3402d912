"""Walls and openings traced in another program, made fit to walk among. Lengths are in inches.

Such programs call every opening a portal, and do not say which are doors and which windows.
"""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.engine.values import Path, Point
from skirmish.geometry.footing import capsules, grown
from skirmish.geometry.jambs import DOOR_WIDTH, FULL_DOOR, cornered, eased
from skirmish.geometry.plane import CLEARANCE
from skirmish.geometry.segments import JOINT, Floats, Shapes, cracks, headings, in_line, lengths, lines_of, pieces_of

TOLERANCE = 0.02
"""How far simplifying may move a wall. It is less than a joint, so whatever met the wall still does."""

_WAY_IN = 0.8
"""A portal that is narrower stays a window, even if it is the only way in. Dungeondraft's windows are up to 0.78."""

# The rest are in cells, since they describe how maps are drawn and not how figures move.
_WINDOW_UNDER = 0.9
"""A portal that is narrower than this is taken for a window."""

_HAIRLINE = 0.1
"""Loose ends this near each other were meant to meet."""

_SHORTFALL = 0.25
"""A wall or a portal that stops this short of a wall was meant to reach it."""

_THICKEST_DOOR = 0.75
"""Portals this near each other, side by side, are the faces of one door."""

_ALONG = 0.12
"""A wall this near a portal, and in line with it, is drawn straight through it."""

Flags = NDArray[np.bool_]


class Tracing(NamedTuple):
    """A mended map. `closed` has a flag for each of `doors`, and `done` counts each kind of repair."""

    walls: list[Path]
    doors: Floats
    closed: Flags
    windows: Floats
    done: Counter[str]


def traced(walls: Floats, portals: Floats, closed: Flags, size: Point, cell: float, open_are_doors: bool) -> Tracing:
    """Mend the segments of an export's walls, and sort those of its portals into doors and windows.

    A portal that is not `closed` is a window, unless it is the only way in or `open_are_doors`.
    """
    done: Counter[str] = Counter()
    walls = _clipped(walls, size, "segment", done)[0]
    walls = _simplified(_bridged(walls, _HAIRLINE * cell, done), done)
    portals, closed = _without_rings(*_portals_on(size, portals, closed, done), cell, done)
    beside, wide = _THICKEST_DOOR / 2 * cell, lengths(portals) >= _WINDOW_UNDER * cell
    is_door = wide & closed
    if open_are_doors:
        # One that a closed door lies along is that door's frame.
        rest, source = _without_doors(portals, portals[is_door], beside)
        is_door |= wide & np.isclose(np.bincount(source, lengths(rest), len(portals)), lengths(portals))
    doors, shut = _widened(portals[is_door], walls, done), closed[is_door]
    walls = _opened(walls, np.concatenate([doors, portals[~is_door]]), _ALONG * cell, done)
    windows, source = _without_doors(portals[~is_door], doors, beside)
    source = np.flatnonzero(~is_door)[source]
    done["frame"] = int((~is_door).sum() - np.isclose(lengths(windows), lengths(portals[source])).sum())
    hung = _hung(np.concatenate([doors, windows]), walls, _SHORTFALL * cell, done).round(3)
    doors, windows = hung[: len(doors)], hung[len(doors) :]
    # These are numbered after the other doors, which so keep their ids whatever is guessed here.
    ways = _ways_in(walls, doors, windows, size, beside)
    doors, shut = np.concatenate([doors, windows[ways]]), np.concatenate([shut, closed[source[ways]]])
    windows, left = _without_doors(windows, windows[ways], beside)
    glazed = np.unique(source[left])
    done.update({"way in": len(ways), "narrow": int((~wide[glazed]).sum()), "clear": int(wide[glazed].sum())})
    walls = _caulked(walls, np.concatenate([doors, windows]), _SHORTFALL * cell, done)
    lines = [tuple(map(tuple, shapely.get_coordinates(line).tolist())) for line in _merged(walls)]
    return Tracing(sorted(lines), doors, shut, windows.round(3), done)


def _portals_on(size: Point, portals: Floats, closed: Flags, done: Counter[str]) -> tuple[Floats, Flags]:
    """The portals on the table. Of two in one place a closed one stays, and goes last if the other came first."""
    once = _distinct(portals.round(3))
    shut = np.flatnonzero(closed)[_distinct(portals[closed].round(3))]
    order = np.concatenate([once, np.setdiff1d(shut, once)])
    done["portal empty"] += len(portals) - len(order)
    found = [(_clipped(portals[order[closed[order] == flag]], size, "portal", done), flag) for flag in (True, False)]
    ranks = np.concatenate([np.flatnonzero(closed[order] == flag)[kept] for (_, kept), flag in found])
    return np.concatenate([parts for (parts, _), _ in found])[ranks.argsort()], closed[order[np.sort(ranks)]]


def separate_walls(walls: Floats, size: Point) -> int:
    """A quick count, by their loose ends, of the walls on the table, to refuse too many before the long work."""
    ends = _clipped(walls, size, "segment", Counter())[0] @ (1, 1j)
    return int((np.unique(ends, return_counts=True)[1] == 1).sum() // 2)


def _distinct(segments: Floats) -> NDArray[np.intp]:
    """Which segments have some length, and repeat no earlier one in either direction."""
    ends = np.sort(segments[..., 0] + 1j * segments[..., 1], axis=1)
    order = np.lexsort(ends.view(float).T)
    first = np.sort(order[np.diff(ends[order], axis=0, prepend=np.nan).any(axis=1)])
    return first[lengths(segments[first]) > 0]


def _clipped(segments: Floats, size: Point, kind: str, done: Counter[str]) -> tuple[Floats, NDArray[np.intp]]:
    """The parts on the table, and which segment each came from. A wall along the very edge stays."""
    segments = segments.round(3) + 0.0
    start, run = segments[:, 0], segments[:, 1] - segments[:, 0]
    with np.errstate(divide="ignore", invalid="ignore"):
        shares = np.stack([-start / run, (np.array(size) - start) / run])
    enters = np.where(run != 0, shares.min(axis=0), 0).max(axis=1).clip(0)
    leaves = np.where(run != 0, shares.max(axis=0), 1).min(axis=1).clip(None, 1)
    on = (enters < leaves) & ((run != 0) | ((start >= 0) & (start <= size))).all(axis=1)
    parts = start[on, None] + run[on, None] * np.stack([enters[on], leaves[on]], axis=1)[..., None]
    parts = parts.round(3) + 0.0
    kept = _distinct(parts)
    done[f"{kind} outside"] += int((~on).sum())
    done[f"{kind} cut"] += int((leaves - enters < 1)[on][kept].sum())
    done[f"{kind} empty"] += len(parts) - len(kept)
    return parts[kept], np.flatnonzero(on)[kept]


def _merged(segments: Floats) -> Shapes:
    """Segments joined end to end into as few lines as can be."""
    if not len(segments):
        return lines_of(segments)
    return np.asarray(shapely.get_parts(shapely.line_merge(shapely.multilinestrings(lines_of(segments)))))


def _bridged(walls: Floats, within: float, done: Counter[str]) -> Floats:
    """Loose ends that are each other's nearest, and all but meet, are joined."""
    ends, uses = np.unique(walls.reshape(-1, 2), axis=0, return_counts=True)
    loose = shapely.points(ends[uses == 1])
    if len(loose) < 2:
        return walls
    end, other = shapely.STRtree(loose).query_nearest(loose, within, exclusive=True, all_matches=False)
    nearest = np.full(len(loose), -1)
    nearest[end] = other
    pairs = np.stack([end, other], axis=1)[(end < other) & (nearest[other] == end)]
    joined = np.concatenate([walls, ends[uses == 1][pairs]])
    joined = joined[_distinct(joined)]
    done["bridged"] += len(joined) - len(walls)
    return joined


def _caulked(walls: Floats, portals: Floats, within: float, done: Counter[str]) -> Floats:
    """A wall that stops just short of another is carried on to meet it."""
    found = np.array(cracks(np.concatenate([walls, portals]), min(within, DOOR_WIDTH / 2))).reshape(-1, 2, 2).round(3)
    found = found[_distinct(found)]
    done["bridged"] += len(found)
    return np.concatenate([walls, found])


def _simplified(walls: Floats, done: Counter[str]) -> Floats:
    """The walls without the points that hardly bend them."""
    lines = _merged(walls)
    plain = shapely.simplify(lines, TOLERANCE, preserve_topology=False)
    simple = pieces_of(plain)
    simple = simple[_distinct(simple)]
    done.update({"dense": len(walls), "simple": len(simple)})
    return simple


def _without_rings(portals: Floats, closed: Flags, cell: float, done: Counter[str]) -> tuple[Floats, Flags]:
    """Four portals round a thin box are one thick door, which becomes the line along the box's middle."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    if len(portals) < 4:
        return portals, closed
    meeting = KDTree(portals.reshape(-1, 2)).query_pairs(JOINT * cell, output_type="ndarray")
    met = (np.bincount(meeting.ravel(), minlength=2 * len(portals)).reshape(-1, 2) == 1).all(axis=1)
    links = coo_array((np.ones(len(meeting)), tuple(meeting.T // 2)), shape=(len(portals),) * 2)
    group = connected_components(links, directed=False)[1]
    portals, closed, kept = portals.copy(), closed.copy(), np.ones(len(portals), dtype=bool)
    for number in np.flatnonzero(np.bincount(group) == 4):
        ring = np.flatnonzero(group == number)
        ring = ring[np.argsort(lengths(portals[ring]))]
        jambs = portals[ring[:2]]
        if met[ring].all() and lengths(jambs).max() < _THICKEST_DOOR * cell:
            portals[ring[0]], closed[ring[0]], kept[ring[1:]] = jambs.mean(axis=1), closed[ring].any(), False
            done["ring"] += 1
    return portals[kept], closed[kept]


def _widened(doors: Floats, walls: Floats, done: Counter[str]) -> Floats:
    """The doors, with those widened that a base only just fails to pass."""
    widths = lengths(doors)
    tight = (widths < FULL_DOOR) & (widths >= _WINDOW_UNDER * DOOR_WIDTH)
    done["widened"] += int(tight.sum())
    giving = ~cornered(doors, walls) & tight[:, None]
    shares = giving * ((DOOR_WIDTH - widths) / np.maximum(1, giving.sum(axis=1)))[:, None] * (-1, 1)
    widened: Floats = doors + shares[..., None] * headings(doors)[:, None]
    return widened


def _opened(walls: Floats, portals: Floats, beside: float, done: Counter[str]) -> Floats:
    """The walls without the stretches that run along a portal. A wall that meets one at an angle is left."""
    lines, openings = lines_of(walls), shapely.buffer(lines_of(portals), beside, cap_style="flat")
    portal, wall = shapely.STRtree(lines).query(openings, predicate="intersects")
    along = in_line(portals[portal], walls[wall])
    inside = shapely.length(shapely.intersection(lines[wall], openings[portal]))
    through = along & (inside > 0.004)
    for number, opening in zip(wall[through], openings[portal[through]], strict=True):
        lines[number] = lines[number].difference(opening)
    done["opened"] += len(set(portal[through & (inside > JOINT)].tolist()))
    left = pieces_of(lines).round(3) + 0.0
    return left[_distinct(left)]


def _hung(portals: Floats, walls: Floats, within: float, done: Counter[str]) -> Floats:
    """Each end that meets no other portal is moved onto a wall near it, unless that would narrow the way."""
    if not len(portals) or not len(walls):
        return portals
    lines, ends = lines_of(walls), portals.reshape(-1, 2).copy()
    points = np.asarray(shapely.points(ends))
    end, portal = shapely.STRtree(lines_of(portals)).query(points, predicate="dwithin", distance=JOINT)
    paired = set(end[end // 2 != portal].tolist())
    end, wall = shapely.STRtree(lines).query_nearest(points, within, all_matches=False)
    onto = shapely.get_coordinates(shapely.shortest_line(points[end], lines[wall]))[1::2]
    for number, to in zip(end.tolist(), onto, strict=True):
        here, far = ends[number], ends[number ^ 1]
        if number not in paired and np.hypot(*(to - far)) >= min(np.hypot(*(here - far)) - 0.002, DOOR_WIDTH):
            done["hung"] += int(np.hypot(*(to - here)) > TOLERANCE)
            ends[number] = to
    return ends.reshape(-1, 2, 2)


def _without_doors(frames: Floats, doors: Floats, beside: float) -> tuple[Floats, NDArray[np.intp]]:
    """What is left of some portals where no door lies along them, and the portal that each piece is from."""
    lines, openings = lines_of(frames), shapely.buffer(lines_of(doors), beside, cap_style="flat")
    door, frame = shapely.STRtree(lines).query(openings, "intersects")
    along = in_line(doors[door], frames[frame])
    along &= shapely.length(shapely.intersection(lines[frame], openings[door])) > JOINT
    for number, opening in zip(frame[along], openings[door[along]], strict=True):
        lines[number] = lines[number].difference(opening)
    parts, source = shapely.get_parts(lines, return_index=True)
    kept = shapely.length(parts) > np.where(np.isin(source, frame[along]), JOINT / 2, 0)
    return pieces_of(parts[kept]), source[kept]


def _ways_in(walls: Floats, doors: Floats, windows: Floats, size: Point, beside: float) -> list[int]:
    """The fewest of the windows that must be doors, for no ground to be sealed off. The widest are taken first."""
    from scipy.cluster.hierarchy import DisjointSet

    widths = lengths(windows).round(2)
    wide = [n for n in np.argsort(-widths, kind="stable").tolist() if widths[n] >= _WAY_IN]
    if not wide:
        return []
    panes = _without_doors(np.delete(windows, wide, axis=0), windows[wide], beside)[0]
    drawn: list[Path] = [tuple(map(tuple, ends)) for ends in np.concatenate([walls, panes]).tolist()]
    solid = grown(eased(drawn, np.concatenate([doors, windows[wide]])), [], CLEARANCE)
    ground = shapely.box(CLEARANCE, CLEARANCE, size[0] - CLEARANCE, size[1] - CLEARANCE).difference(solid)
    gates = capsules(windows[wide], CLEARANCE)
    rooms = shapely.STRtree(shapely.get_parts(ground.difference(shapely.union_all(gates))))
    # A thick wall may have a portal in each face, and then it takes both to make a way.
    pairs = [(a, b) for a, b in shapely.STRtree(gates).query(gates, "intersects").T.tolist() if a < b]
    joined, chosen = DisjointSet(range(len(rooms))), []
    for group in [*((n,) for n in range(len(wide))), *sorted(pairs)]:
        opening = shapely.union_all(gates[list(group)])
        for sill in shapely.get_parts(shapely.clip_by_rect(ground, *opening.bounds).buffer(0).intersection(opening)):
            for a, b in combinations(rooms.query(sill, "dwithin", 1e-6).tolist(), 2):
                if joined.merge(a, b):
                    chosen += [wide[n] for n in group]
    return sorted(set(chosen))
