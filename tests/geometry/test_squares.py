"""Walking by squares, and holes in walls."""

from itertools import pairwise
from random import Random

import pytest
import shapely
from hypothesis import given

from skirmish.geometry.obstacles import Obstacle
from skirmish.geometry.squares import apart, around, centre, outlines
from tests.geometry.boards import board, rect, scattered, seeded, seeds, somewhere

WEST, EAST = (18.5, 20.5), (21.5, 20.5)
DIVIDE = [(20, 0), (20, 40)]


def test_a_diagonal_is_a_square_and_a_half():
    assert centre((3.99, 0.0)) == (3.5, 0.5)
    assert apart((0.5, 0.5), (4.5, 2.5)) == 5
    assert len(list(around((0.5, 0.5), 1))) == 5 and len(list(around((0.5, 0.5), 1.5))) == 9


def test_outlines_are_closed_and_show_holes():
    ring = [p for p in around((5.5, 5.5), 1.5) if p != (5.5, 5.5)]
    found = outlines(ring)
    assert sorted(shapely.Polygon(line).area for line in found) == [1, 9]
    assert all(line[0] == line[-1] for line in found)
    assert outlines([]) == []


def test_squares_that_meet_only_at_corners_have_outlines():
    found = outlines(p for p in around((5.5, 5.5), 1) if p != (5.5, 5.5))
    assert sum(shapely.LineString(line).length for line in found) == 16


@seeded(10)
@given(seeds)
def test_a_way_over_open_ground_costs_the_distance(seed):
    random = Random(seed)
    a, b = centre(somewhere(random)), centre(somewhere(random))
    assert board().squares.way(a, b, 0).cost == apart(a, b)


@pytest.mark.parametrize("grid", [True, False])
@seeded(8)
@given(seeds)
def test_a_step_is_clear_of_walls_or_else_a_short_walk_for_a_base(grid, seed):
    walls, random = scattered(seed, 45, grid=grid), Random(seed)
    table = board(walls)
    squares, solid = table.squares, shapely.MultiLineString(walls)
    for _ in range(6):
        a, b = (squares.nearest_stand(somewhere(random)) for _ in range(2))
        there, back = squares.way(a, b, 0), squares.way(b, a, 0)
        assert (there and there.cost) == (back and back.cost)
        for p, q in pairwise(there.path if there else ()):
            if solid.intersects(shapely.LineString((p, q))) or apart(p, q) > 1.5:
                assert table.paths.route((p, q)).cost < apart(p, q) + 3


def test_no_step_cuts_a_corner():
    assert board([[(20, 0), (20, 20)]]).squares.way((19.5, 19.5), (20.5, 20.5), 0).cost == 2


def test_only_a_locked_door_bars_the_way():
    squares = board([[(20, 0), (20, 20)], [(20, 21), (20, 40)]], [((20, 20), (20, 21), "locked")]).squares
    assert squares.way(WEST, EAST, 0).cost == 3 and squares.way(WEST, EAST, 1) is None
    assert squares.doors_between((20.5, 20.5), (19.5, 20.5)) == 1
    assert squares.touching((19.5, 20.5), (20.5, 20.5), 0) and not squares.touching((19.5, 20.5), (20.5, 20.5), 1)


def test_furniture_is_clambered_over_and_never_stood_on():
    squares = board(hard=[rect(20, 0, 1, 40)], water=[rect(2, 2, 2, 2)]).squares
    assert squares.way(WEST, EAST, 0).cost == 4
    reasons = [squares.obstacle(p) for p in (WEST, (20.5, 20.5), (2.5, 2.5), (-0.5, 3.5))]
    assert reasons == [None, Obstacle.FURNITURE, Obstacle.DROP, Obstacle.EDGE]


def test_a_way_goes_round_blocked_squares():
    squares = board().squares
    assert (19.5, 20.5) not in squares.way(WEST, EAST, 0, ((19.5, 20.5),)).path
    assert squares.way(WEST, EAST, 0, (EAST,)) is None


def test_nothing_leads_onto_the_table_from_off_it():
    squares = board().squares
    assert squares.way((-0.5, 0.5), WEST, 0) is None
    assert not squares.touching((-0.5, 0.5), (55.5, 0.5), 0)
    assert squares.way((37.5, 39.5), (39.5, 39.5), 0, ((-0.5, 0.5), (38.5, 39.5)))


@seeded(12)
@given(seeds)
def test_a_hole_opens_sight_and_movement(seed):
    random = Random(seed)
    line, along, turn = random.randrange(3, 37), random.randrange(3, 37) + 0.5, random.choice((1, -1))
    whole = board([[(line, 0)[::turn], (line, 40)[::turn]]])
    holed = whole.breached(((line, along)[::turn],))
    a, b = (line - 1.5, along)[::turn], (line + 1.5, along)[::turn]
    assert holed.sight.sees(a, b, 0) and holed.squares.way(a, b, 0).cost == 3
    assert not whole.sight.sees(a, b, 0) and whole.squares.way(a, b, 0) is None
    assert not holed.squares.touching((line - 0.5, along + 1)[::turn], (line + 0.5, along + 1)[::turn], 0)
    assert whole.breached(()) is whole


@pytest.mark.parametrize("row", range(1, 38, 4))
def test_holes_side_by_side_leave_nothing_between_them(row):
    assert len(board([DIVIDE]).breached(((20, row + 0.5), (20, row + 1.5))).plan.walls) == 2


def test_a_hole_spares_the_walls_beside_it():
    holed = board([DIVIDE, [(0, 20), (40, 20)]]).breached(((20, 20.5),))
    assert holed.squares.way(WEST, EAST, 0) and holed.squares.way(WEST, (18.5, 18.5), 0) is None
