"""A visibility polygon on a floor plan of 1,000 segments, against a shapely union of shadows."""

from math import hypot
from random import Random

import numpy as np
import shapely

from benchmarks.timing import percentile, report, timed
from skirmish.geometry.segments import segments_of, split_at_crossings
from skirmish.geometry.sweep import columns, sweep

ROOMS, SIDE = 17, 6.0
SIZE, chance = ROOMS * SIDE, Random(1)

walls = [((0, 0), (SIZE, 0), (SIZE, SIZE), (0, SIZE), (0, 0))]
for line in range(1, ROOMS):
    for room in range(ROOMS):
        for flip in (1, -1):
            start, door = room * SIDE, room * SIDE + chance.uniform(1, 3.5)
            for a, b in ((start, door), (door + 1.5, start + SIDE))[: 2 if chance.random() < 0.73 else 1]:
                walls.append(((line * SIDE, a)[::flip], (line * SIDE, b)[::flip]))
segments = split_at_crossings(segments_of(walls))
prepared, table = columns(segments), shapely.box(0, 0, SIZE, SIZE)


def swept(eye):
    return shapely.polygons(np.array(sweep(prepared, eye, 0, 360, hypot(SIZE, SIZE))))


def unshadowed(eye):
    away = segments - eye
    away /= np.hypot(away[..., 0], away[..., 1])[..., None]
    middle = away.sum(axis=1, keepdims=True)
    middle /= np.hypot(middle[..., 0], middle[..., 1])[..., None]
    far = eye + np.concatenate([away[:, 1:], middle, away[:, :1]], axis=1) * 4 * SIZE
    return table.difference(shapely.union_all(shapely.polygons(np.concatenate([segments, far], axis=1))))


eyes = [(chance.uniform(1, SIZE - 1), chance.uniform(1, SIZE - 1)) for _ in range(40)]
# Taken in turn, and each the best of three, so that a busy moment falls on both alike.
ours, theirs = zip(
    *([min(timed(way, eye) for _ in range(3)) for way in (swept, unshadowed)] for eye in eyes), strict=True
)
report(f"Visibility polygon, {len(segments)} segments", ours)
report("Baseline: shapely union of shadows", theirs)
worst = max(abs(swept(eye).area / unshadowed(eye).area - 1) for eye in eyes)
print(f"{percentile(theirs, 0.5) / percentile(ours, 0.5):.0f} times faster; areas differ by at most {worst:.1e}")
