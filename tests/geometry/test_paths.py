from math import dist
from random import Random

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from skirmish.geometry import footing
from skirmish.geometry.plane import CLEARANCE, length, nearest_on
from skirmish.geometry.reach import Walks
from tests.geometry.boards import (
    MIDDLE,
    angles,
    board,
    jittered_room,
    rect,
    scattered,
    seeded,
    seeds,
    somewhere,
    turner,
)


def room_with_a_door(angle, width, state="closed"):
    at = turner(angle)
    jambs = (at(-width / 2, 0), at(width / 2, 0))
    return board([(jambs[0], at(-6, 0), at(-6, 8), at(6, 8), at(6, 0), jambs[1])], doors=[(*jambs, state)])


@seeded(25)
@given(seeds, st.booleans())
def test_a_swept_base_keeps_its_clearance(seed, grid):
    random, walls = Random(seed), scattered(seed, 14, grid=grid)
    table, solid = board(walls[2:], windows=walls[:2]), shapely.MultiLineString([w for w in walls if w[0] != w[1]])
    for _ in range(6):
        a, b = (table.footing.nearest_stand(somewhere(random), 0) for _ in "ab")
        there, back = table.paths.route((a, b)), table.paths.route((b, a))
        assert (there is None) == (back is None)
        if there:
            assert (there.points[0], there.points[-1]) == (a, b)
            assert shapely.LineString(there.points).distance(solid) >= CLEARANCE - 1e-5
            assert there.cost == pytest.approx(back.cost, abs=0.01)
        assert shapely.LineString([a, table.footing.slide(a, b, 0)]).distance(solid) >= CLEARANCE - 1e-5


@pytest.mark.parametrize("width", [1, 0.99])
@seeded(60)
@given(angle=angles, outside=st.floats(-5, 5), inside=st.floats(-5, 5), near=st.sampled_from([0.49, 0.6, 3]))
def test_a_base_passes_a_narrow_door_at_any_angle(width, angle, outside, inside, near):
    at, table = turner(angle), room_with_a_door(angle, width)
    a, b = at(outside, -near), at(inside, near)
    route = table.paths.route((a, b))
    assert route.doors == 1
    assert route.cost <= dist(a, MIDDLE) + dist(MIDDLE, b) + 1.3
    assert table.paths.route((a, b), locked=1) is None


@seeded(30)
@given(angles, st.floats(-4, 4), st.floats(-4, 4))
def test_a_base_passes_a_narrow_gap_in_a_thick_wall(angle, outside, inside):
    at = turner(angle)
    ring = [(-0.495, 0), (-6, 0), (-6, 8), (6, 8), (6, 0), (0.495, 0)]
    table = board([[at(-0.495, 2), *(at(*p) for p in ring), at(0.495, 2)]])
    assert table.paths.route((at(outside, -2), at(inside, 5))) is not None


@seeded(15)
@given(angles)
def test_a_base_passes_a_door_of_nine_tenths_but_no_such_gap(angle):
    at, room = turner(angle), room_with_a_door(angle, 0.9, "open")
    assert room.paths.route((at(0, -3), at(0, 3))).doors == 1
    assert board([wall.points for wall in room.plan.walls]).paths.route((at(0, -3), at(0, 3))) is None


@seeded(15)
@given(seeds, angles)
def test_the_only_way_out_of_a_jittered_room_is_its_door(seed, angle):
    room, outside = jittered_room(seed, angle, 0.015), turner(angle)(10, -10)
    assert room.paths.route((MIDDLE, outside)).doors == 1
    assert room.paths.route((MIDDLE, outside), locked=1) is None


@seeded(6)
@given(st.lists(st.tuples(st.integers(0, 1), st.sampled_from(["open", "closed", "locked"])), min_size=4, max_size=6))
def test_remembered_answers_equal_fresh_ones_after_doors_change(changes):
    def built():
        walls = [((20, 0), (20, 10)), ((20, 12), (20, 28)), ((20, 30), (20, 40))]
        return board(walls, doors=[((20, 10), (20, 12), "closed"), ((20, 28), (20, 30), "locked")])

    def answers(table, doors):
        return [
            (
                table.measure(a, b, doors),
                table.sight.field(a, 90, 120, 15, doors.shut).outline,
                table.sight.throw(a, b, doors.shut, 15),
                table.sight.rays(a, b, doors.shut),
                table.paths.route((a, b), doors.locked, ((18, 11),)),
                table.footing.slide(a, b, doors.shut),
                table.footing.nearest_stand((20.1, a[1]), doors.shut),
            )
            for a, b in [((15, 11), (25, 11)), ((15, 29), (24, 26))]
        ]

    used = built()
    doors = used.doors
    for door, state in changes:
        doors = doors.with_state(door, state)
        assert doors.state(door) == state
        assert answers(used, doors) == answers(built(), doors)


def test_crossing_cover_costs_two_inches_unless_going_round_is_shorter():
    across = board(hard=[rect(19, 0, 1, 40)]).paths.route(((15, 20), (25, 20)))
    assert (across.points, across.cost) == (((15, 20), (25, 20)), 12)
    around = board(soft=[rect(19, 19, 1, 2)]).paths.route(((15, 20), (25, 20)))
    assert 10 < around.cost < 11
    assert around.cost == pytest.approx(length(around.points), abs=0.001)


@pytest.mark.parametrize(("between", "cost"), [(0.5, 12), (2, 14)])
def test_cover_with_no_room_between_is_crossed_as_one(between, cost):
    table = board(hard=[rect(17, 0, 1, 40), rect(18 + between, 0, 1, 40)])
    assert table.paths.route(((15, 20), (25, 20))).cost == cost


def test_impassable_ground_stops_movement_only():
    river = board(water=[rect(18, -1, 4, 42)])
    assert river.measure((15, 20), (25, 20), river.doors) == (9, True, "none", None)
    assert river.sight.throw((15, 20), (25, 20), 0, 10) is not None
    pond = board(water=[rect(18, 18, 4, 4)]).paths.route(((15, 20), (25, 20)))
    assert shapely.LineString(pond.points).distance(shapely.Polygon(rect(18, 18, 4, 4))) >= CLEARANCE - 1e-5


@pytest.mark.parametrize(
    ("spot", "reason"),
    [
        ((0.2, 20), "off the table"),
        ((10.2, 5), "in a wall"),
        ((10, 11), "in a shut doorway"),
        ((21, 21), "on cover"),
        ((31, 31), "on impassable ground"),
    ],
)
def test_a_base_is_told_why_it_cannot_stand_and_where_it_can(spot, reason):
    table = board(
        [((10, 0), (10, 10))], [((10, 10), (10, 12), "closed")], hard=[rect(20, 20, 2, 2)], water=[rect(30, 30, 2, 2)]
    )
    assert str(table.footing.obstacle(spot, 1)) == reason
    free = table.footing.nearest_stand(spot, 1)
    assert table.footing.obstacle(free, 1) is None
    assert dist(spot, free) < 1.6


def test_a_base_in_a_wall_has_no_path():
    table = board([((20, 10), (20, 30))])
    assert table.measure((20, 20), (25, 20), table.doors).path is None
    assert table.paths.route(((25, 20), (20.1, 20))) is None
    assert table.paths.route(((25, 20), (45, 20))) is None


def test_no_path_leaves_the_table():
    table = board([((20, 0.9), (20, 39.1))])
    assert table.paths.route(((15, 2), (25, 2))) is None
    assert table.paths.route(((15, 2), (15, 0.1))) is None
    assert board([((10, 0), (10, 5))]).paths.route(((5, 2), (15, -3))) is None


@seeded(30)
@given(seeds, st.integers(1, 4), st.booleans())
def test_a_path_goes_round_enemy_bases(seed, count, walled):
    random = Random(seed)
    table = board([((20, 5), (20, 20))] if walled else [])
    enemies = tuple((round(random.uniform(13, 27), 3), round(random.uniform(19.5, 21.5), 3)) for _ in range(count))
    route = table.paths.route(((10, 20), (30, 20)), 0, enemies)
    assert route.cost < 24
    assert all(nearest_on(route.points, enemy)[0] >= 0.98 - 1e-6 for enemy in enemies)


def test_an_enemy_in_the_doorway_bars_it():
    table = room_with_a_door(0, 1.5, "open")
    assert table.paths.route(((20, 15), (20, 25)), 0, ((20, 20),)) is None


def test_a_base_in_contact_can_walk_away_or_round():
    paths = board().paths
    assert paths.route(((19, 20), (15, 20)), 0, ((20, 20),)).cost == 4
    assert 6 < paths.route(((19, 20), (25, 20)), 0, ((20, 20),)).cost < 7.5


def test_lines_tried_in_batches_give_the_same_paths(monkeypatch):
    def routes():
        lines = scattered(1, 12)
        table = board(lines[3:], doors=[(a, b, "locked") for a, b in lines[:3]], hard=[rect(18, 18, 3, 2)])
        return [table.paths.route(((1, y), (39, 40 - y)), locked) for y in range(1, 40, 4) for locked in (0, 7)]

    whole = routes()
    monkeypatch.setattr(footing, "_LINES_AT_ONCE", 20)
    assert routes() == whole


def test_a_path_visits_its_waypoints():
    route = board().paths.route(((5, 5), (5, 5), (8, 9), (5, 5)))
    assert (route.points, route.cost) == (((5, 5), (8, 9), (5, 5)), 10)


@pytest.mark.parametrize("walls", [[], [((23, 15), (23, 25))]])
def test_the_reach_line_is_close_to_the_walked_distance(walls):
    table = board(walls)
    list((walks := Walks(table, MIDDLE, 10, 0, ())).search())
    costs = [route.cost for p in walks.within(10).boundary.coords if (route := table.paths.route((MIDDLE, p)))]
    assert len(costs) > 10
    assert all(abs(cost - 10) < 0.6 for cost in costs)
