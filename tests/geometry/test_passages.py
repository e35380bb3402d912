"""A figure on squares goes wherever a base does, however the map lies on the grid."""

from itertools import pairwise
from math import dist
from random import Random

import pytest
import shapely

from skirmish.geometry.plane import rounded
from tests.geometry.boards import board, rect, scattered, somewhere, turner


def placer(random):
    """Anywhere and at any angle, with the half squares and right angles of real maps among them."""
    turned = turner(random.choice([0, 90, 45, random.uniform(0, 360), random.uniform(0, 360)]))
    dx, dy = (random.choice([0, 0.5, random.random(), random.random()]) for _ in range(2))
    return lambda x, y: rounded(turned(x, y)[0] + dx, turned(x, y)[1] + dy)


def room(at, width):
    """A shut room to the east of a door."""
    outline = [(0, width), (0, 4), (5, 4), (5, -3), (0, -3), (0, 0)]
    return [[at(*p) for p in outline]], [(at(0, 0), at(0, width), "closed")]


def stops(squares, way):
    return [p for p in way.path if not squares.obstacle(p)]


@pytest.mark.parametrize("seed", range(80))
def test_any_door_is_passed_locked_and_at_hand_from_both_sides(seed):
    random = Random(seed)
    at, width = placer(random), random.choice([1, 1, 0.99, random.uniform(0.72, 1), random.uniform(1, 3)])
    walls, doors = room(at, width)
    table = board(walls, doors)
    squares = table.squares
    outside, inside = (squares.nearest_stand(at(x, width / 2)) for x in (-2.5, 2.5))
    assert table.paths.route((outside, inside)).doors == 1 and table.paths.route((outside, inside), 1) is None
    way = squares.way(outside, inside, 0)
    assert way.cost <= 10 and squares.way(outside, inside, 1) is None
    through = [(a, b) for a, b in pairwise(way.path) if squares.doors_between(a, b)]
    for square in (through[0][0], through[-1][1]):
        assert not squares.obstacle(square) and squares.doors_beside(square) == 1
    assert not any(squares.touching(a, b, 1) for a, b in through)
    assert all(dist(p, at(0, width / 2)) < width / 2 + 2.5 for p in squares.points if squares.doors_beside(p))


@pytest.mark.parametrize("seed", range(30))
def test_a_long_narrow_corridor_has_places_to_stop_that_see_through_no_wall(seed):
    at = placer(Random(seed))
    outline = [(-7, 0), (7, 0), (7, -3), (12, -3), (12, 4), (7, 4), (7, 1), (-7, 1)]
    table = board([[at(*p) for p in outline]])
    squares = table.squares
    way = squares.way(squares.nearest_stand(at(-9, 0.5)), squares.nearest_stand(at(9, 0.5)), 0)
    assert way.cost < 26 and max(map(dist, stops(squares, way), stops(squares, way)[1:])) < 4
    for stop in stops(squares, way):
        assert shapely.LineString(table.plan.walls[0].points).distance(shapely.Point(stop)) > 0.477
        if dist(stop, at(0, 0.5)) < 4:
            assert not table.sight.sees_any(stop, (at(0, -2), at(0, 3)), 0)


@pytest.mark.parametrize("seed", range(20))
def test_a_closet_with_room_for_one_base_can_be_entered(seed):
    at = placer(Random(seed))
    squares = board([[at(0, 0), at(1.05, 0), at(1.05, 1), at(0, 1)]], [(at(0, 0), at(0, 1), "closed")]).squares
    outside, inside = squares.nearest_stand(at(-3, 0.5)), squares.nearest_stand(at(0.52, 0.5))
    assert dist(inside, at(0.52, 0.5)) < 0.1
    assert squares.way(outside, inside, 0) and not squares.way(outside, inside, 1)
    assert squares.doors_beside(inside) == 1


@pytest.mark.parametrize("seed", range(5))
def test_among_scattered_walls_squares_reach_what_a_base_does_and_no_shut_room(seed):
    random, walls = Random(seed), scattered(seed, 70)
    table = board(walls)
    squares, drawn = table.squares, shapely.union_all([shapely.LineString(wall) for wall in walls])
    shut_in = shapely.get_parts(shapely.polygonize(shapely.get_parts(drawn)))
    for _ in range(25):
        a, b = (squares.nearest_stand(somewhere(random)) for _ in range(2))
        if way := squares.way(a, b, 0):
            assert all(len({room.contains(shapely.Point(p)) for p in way.path}) == 1 for room in shut_in)
        else:
            assert table.paths.route((a, b)) is None


def test_a_door_on_half_squares_is_one_step_from_both_rows():
    squares = board([[(5, 0), (5, 2.5)], [(5, 3.5), (5, 40)]], [((5, 2.5), (5, 3.5), "closed")]).squares
    assert [squares.way((4.5, y), (5.5, y), 0).cost for y in (1.5, 2.5, 3.5, 4.5)] == [3, 1, 1, 3]


def test_each_leaf_of_a_double_door_is_passed_while_the_other_is_locked():
    leaves = [((5.3, 2.4), (5.3, 3.45), "closed"), ((5.3, 3.45), (5.3, 4.5), "closed")]
    squares = board([[(5.3, 0), (5.3, 2.4)], [(5.3, 4.5), (5.3, 40)]], leaves).squares
    assert [bool(squares.way((2.5, 3.5), (8.5, 3.5), locked)) for locked in range(4)] == [True, True, True, False]


def test_a_narrow_door_in_a_corner_is_passed_and_a_slit_is_not():
    def passed(width):
        table = board([[(0, 9), (40, 9)], [(5, 9 + width), (5, 40)]], [((5, 9), (5, 9 + width), "closed")])
        return bool(table.paths.route(((2, 12), (8, 12))))

    assert passed(0.8) and not passed(0.5)


def test_a_slanted_causeway_is_walked():
    at = turner(45)
    water = [[at(*p) for p in rect(-3, y, 6, 40)] for y in (1.05, -40)]
    squares = board(water=water).squares
    assert squares.way(squares.nearest_stand(at(-6, 0.5)), squares.nearest_stand(at(6, 0.5)), 0).cost < 18


def test_a_breach_leaves_a_nook_where_it_was():
    whole = board([[(x, 5), (x, 15)] for x in (4.5, 5.5)])
    nook = whole.squares.place((5, 10.5))
    holed = whole.breached(((6, 10.5),)).squares
    assert nook != (5.5, 10.5) and not holed.obstacle(nook) and holed.way(nook, (7.5, 10.5), 0).cost == 2
