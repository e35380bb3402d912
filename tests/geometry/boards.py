"""Small boards, and strategies for awkward ones."""

from itertools import pairwise
from math import cos, radians, sin
from random import Random

from hypothesis import settings
from hypothesis import strategies as st

from skirmish.geometry.board import Board
from skirmish.geometry.plan import Door, Furniture, Plan, Wall, Zone
from skirmish.geometry.plane import rounded

SIZE = (40.0, 40.0)
MIDDLE = (20.0, 20.0)

angles = st.one_of(st.sampled_from([0, 45, 90, 135, 180, 270]), st.floats(0, 360))
seeds = st.integers(0, 10**6)


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, database=None, deadline=None)


def board(walls=(), doors=(), windows=(), hard=(), soft=(), water=()):
    """A door is its two ends and its state."""
    return Board(
        Plan(
            SIZE,
            walls=tuple(Wall(tuple(points)) for points in walls),
            doors=tuple(Door(f"door-{n}", "door", (a, b), state) for n, (a, b, state) in enumerate(doors)),
            windows=tuple(Wall(tuple(points)) for points in windows),
            cover=(*(Furniture(shape, "hard") for shape in hard), *(Furniture(shape, "soft") for shape in soft)),
            zones=tuple(Zone(f"water-{n}", "", shape, passable=False) for n, shape in enumerate(water)),
        )
    )


def rect(x, y, width, height):
    return ((x, y), (x + width, y), (x + width, y + height), (x, y + height))


def turner(angle):
    """Places points given about the middle of the table, turned by `angle` degrees."""
    c, s = cos(radians(angle)), sin(radians(angle))
    return lambda x, y: rounded(MIDDLE[0] + x * c - y * s, MIDDLE[1] + x * s + y * c)


def somewhere(random):
    return rounded(random.uniform(1, 39), random.uniform(1, 39))


def scattered(seed, count, longest=8, grid=False):
    """Walls dropped anywhere, crossing as they fall. On a grid they also overlap and share ends."""
    random, walls = Random(seed), []
    for _ in range(count):
        x, y = somewhere(random)
        ends = [(x, y), rounded(x + random.uniform(-longest, longest), y + random.uniform(-longest, longest))]
        walls.append([(float(round(x)), float(round(y))) for x, y in ends] if grid else ends)
    return walls


def jittered_room(seed, angle, jitter):
    """A shut 12" room drawn a wall at a time, with L, T and X joints and a door that all miss a little."""
    random, at = Random(seed), turner(angle)

    def near(x, y):
        return at(x + random.uniform(-jitter, jitter), y + random.uniform(-jitter, jitter))

    runs = [
        [(-6, -6), (0, -6), (6, -6), (6, 0)],
        [(6, 0), (6, 6)],
        [(-8, 6), (6, 6), (8, 6)],
        [(6, 6), (6, 8)],
        [(-6, 6), (-6, 1)],
        [(-6, -1), (-6, -8)],
        [(6, 0), (9, 0)],
    ]
    walls = [(near(*a), near(*b)) for run in runs for a, b in pairwise(run)]
    return board(walls, doors=[(near(-6, -1), near(-6, 1), "closed")])
