"""Making room at doors that are drawn a little narrower than a base, and were meant to be passed all the same.

A door's jambs are the ends of the walls on either side of it.
"""

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.engine.values import Path
from skirmish.geometry.segments import JOINT, Floats, headings, in_line, lengths, lines_of, segments_of

DOOR_WIDTH = 1.0
"""What a narrow door is widened to."""

FULL_DOOR = 0.99
"""A base passes a door of this width as it is drawn."""

NARROWEST_DOOR = 0.7
"""A door that is narrower than this was not meant for a base, and is left as it is."""

_BESIDE = 0.15
"""A wall this far to one side of a door's line still counts as its jamb."""


def cornered(doors: Floats, walls: Floats) -> NDArray[np.bool_]:
    """For both ends of each door, whether a wall meets it at an angle, so that it cannot give way there."""
    end, wall = shapely.STRtree(lines_of(walls)).query(shapely.points(doors.reshape(-1, 2)), "dwithin", JOINT)
    across = ~in_line(doors[end // 2], walls[wall])
    return np.isin(np.arange(2 * len(doors)), end[across]).reshape(-1, 2)


def eased(barriers: list[Path], doors: Floats) -> list[Path]:
    """Walls and windows as a moving base meets them: drawn back from each narrow door until it fits."""
    widths = lengths(doors)
    doors = doors[(widths >= NARROWEST_DOOR - 1e-9) & (widths < FULL_DOOR - 1e-9)]
    if not len(doors) or not barriers:
        return barriers
    walls = segments_of(barriers)
    giving = ~cornered(doors, walls)
    shares = (DOOR_WIDTH - lengths(doors)) / np.maximum(1, giving.sum(axis=1))
    outward = headings(doors)[:, None] * np.array([[-1], [1]])
    jambs = np.stack([doors - outward * JOINT, doors + outward * shares[:, None, None]], axis=2)[giving]
    cuts, lines = shapely.buffer(lines_of(jambs), _BESIDE, cap_style="flat"), lines_of(walls)
    jamb, wall = shapely.STRtree(lines).query(cuts, "intersects")
    along = in_line(jambs[jamb], walls[wall])
    for number, cut in zip(wall[along], cuts[jamb[along]], strict=True):
        lines[number] = lines[number].difference(cut)
    return [tuple(line.coords) for line in shapely.get_parts(lines) if line.length]
