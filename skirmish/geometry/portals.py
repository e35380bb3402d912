"""Telling an export's doors from its windows, where widths and flags do not. Lengths are in inches."""

from itertools import combinations

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.engine.values import Path, Point
from skirmish.geometry.footing import capsules, grown
from skirmish.geometry.jambs import IN_LINE, eased, headings, lengths
from skirmish.geometry.plane import CLEARANCE
from skirmish.geometry.segments import JOINT, Floats, lines_of, pieces_of

_WAY_IN = 0.8
"""A portal that is narrower stays a window, even if it is the only way in. Dungeondraft's windows are up to 0.78."""


def without_doors(frames: Floats, doors: Floats, beside: float) -> tuple[Floats, NDArray[np.intp]]:
    """What is left of some portals where no door lies along them, and the portal that each piece is from."""
    lines, openings = lines_of(frames), shapely.buffer(lines_of(doors), beside, cap_style="flat")
    door, frame = shapely.STRtree(lines).query(openings, "intersects")
    along = np.abs((headings(doors[door]) * headings(frames[frame])).sum(axis=1)) > IN_LINE
    along &= shapely.length(shapely.intersection(lines[frame], openings[door])) > JOINT
    for number, opening in zip(frame[along], openings[door[along]], strict=True):
        lines[number] = lines[number].difference(opening)
    parts, source = shapely.get_parts(lines, return_index=True)
    kept = shapely.length(parts) > np.where(np.isin(source, frame[along]), JOINT / 2, 0)
    return pieces_of(parts[kept]), source[kept]


def ways_in(walls: Floats, doors: Floats, windows: Floats, size: Point, beside: float) -> list[int]:
    """The fewest of the windows that must be doors, for no ground to be sealed off. The widest are taken first."""
    from scipy.cluster.hierarchy import DisjointSet

    widths = lengths(windows).round(2)
    wide = [n for n in np.argsort(-widths, kind="stable").tolist() if widths[n] >= _WAY_IN]
    if not wide:
        return []
    panes = without_doors(np.delete(windows, wide, axis=0), windows[wide], beside)[0]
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
