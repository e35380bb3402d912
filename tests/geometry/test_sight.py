from math import dist
from random import Random

import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

from skirmish.geometry.plane import CLEARANCE, ahead, bearing, length, rounded
from skirmish.geometry.sight import Field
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

jitters = st.sampled_from([0, 0.001, 0.003, 0.015])


def through_every_vertex(room, eye):
    """Far points behind each end of a wall or door, and behind the middle of each pair of near ends."""
    ends = [p for wall in room.plan.walls for p in wall.points] + [p for door in room.plan.doors for p in door.ends]
    gaps = {((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a in ends for b in ends if dist(a, b) < 0.1}
    return [(eye[0] + (x - eye[0]) * 4, eye[1] + (y - eye[1]) * 4) for x, y in sorted(gaps)]


@seeded(60)
@given(seeds, angles, jitters, st.integers(-4, 4), st.integers(-4, 4))
def test_no_sight_line_leaves_a_room_with_jittered_joints(seed, angle, jitter, x, y):
    room, eye = jittered_room(seed, angle, jitter), turner(angle)(x, y)
    for far in through_every_vertex(room, eye):
        assert not room.sight.clear(eye, far, room.doors.shut)
        assert not room.sight.sees(eye, far, room.doors.shut)


@seeded(100)
@given(seeds, angles, jitters, st.integers(-5, 5), st.integers(-5, 5))
def test_no_field_leaves_a_room_with_jittered_joints(seed, angle, jitter, x, y):
    room, at = jittered_room(seed, angle, jitter), turner(angle)
    field = room.sight.field(at(x, y), angle, 360, 30, room.doors.shut)
    inside = shapely.Polygon([at(*corner) for corner in rect(-6.1, -6.1, 12.2, 12.2)])
    assert inside.contains(shapely.MultiPoint(field.outline))
    assert field.shape.area == pytest.approx(144, abs=1)


@seeded(60)
@given(angles, st.floats(CLEARANCE + 0.002, 0.55), st.floats(-1, 1), st.booleans())
def test_bases_on_two_faces_have_no_sight_contact_or_blast(angle, off, along, is_door):
    at = turner(angle)
    ends = (at(-15, 0), at(15, 0))
    table = board(doors=[(*ends, "closed")]) if is_door else board([ends])
    a, b, shut = at(0, -off), at(along, off), table.doors.shut
    assert not table.sight.sees(a, b, shut)
    assert not table.in_contact(a, b, shut)
    assert not table.sight.touches(table.sight.field(a, 0, 360, 10, shut), (b,), shut)
    assert not table.sight.touches(table.sight.field(a, 0, 360, 10, shut), (b, at(along + 3, off)), shut)


@seeded(40)
@given(angles, st.floats(0, 1))
def test_a_base_hard_against_a_wall_is_not_blasted_through_it(angle, along):
    at = turner(angle)
    table = board([(at(-15, 0), at(15, 0))])
    b = table.footing.slide(at(along, 3), at(along, -3), 0)
    assert not table.sight.touches(table.sight.field(at(0, -1), 0, 360, 10, 0), (b,), 0)
    assert table.sight.touches(table.sight.field(at(0, 3), 0, 360, 10, 0), (b,), 0)


@seeded(30)
@given(seeds, st.booleans())
def test_sight_is_symmetric_and_the_ruler_agrees(seed, grid):
    random, lines = Random(-seed - 1), scattered(seed, 16, grid=grid)
    table = board(lines[3:], doors=[(a, b, "closed") for a, b in lines[:3] if a != b], hard=[rect(18, 18, 3, 2)])
    for _ in range(8):
        a, b, shut = somewhere(random), somewhere(random), random.randrange(8)
        seen, rays = table.sight.sees(a, b, shut), table.sight.rays(a, b, shut)
        assert table.sight.sees(b, a, shut) == seen
        assert (table.sight.cover(a, b, shut) is not None) == seen
        assert len(rays) == 25
        assert any(ray.stop is None for ray in rays) == seen
        assert all(dist(ray.start, a) < 0.5 and dist(ray.end, b) < 0.5 for ray in rays)
        assert all((ray.stop is None) == table.sight.clear(ray.start, ray.end, shut) for ray in rays)


@seeded(30)
@given(seeds, st.booleans())
def test_the_painted_field_agrees_with_single_lines(seed, grid):
    random, lines = Random(-seed - 1), scattered(seed, 25, grid=grid)
    table = board(lines[3:], doors=[(a, b, "closed") for a, b in lines[:3] if a != b])
    eye, shut = somewhere(random), random.randrange(8)
    field = table.sight.field(eye, 0, 360, 60, shut).shape
    points = [p for p in (somewhere(random) for _ in range(40)) if field.boundary.distance(shapely.Point(p)) > 1e-6]
    assert [field.contains(shapely.Point(p)) for p in points] == [table.sight.clear(eye, p, shut) for p in points]


def unshadowed(walls, eye, facing, arc, reach):
    """The slow way: a sector, less the union of every wall's shadow."""
    rim = [ahead(eye, facing - arc / 2 + arc * n / 720, reach) for n in range(721)]
    shadows = []
    for a, b in walls:
        u, v = (((x - eye[0]) / dist((x, y), eye), (y - eye[1]) / dist((x, y), eye)) for x, y in (a, b))
        w = (u[0] + v[0], u[1] + v[1])
        far = [(eye[0] + 500 * x / dist((x, y), (0, 0)), eye[1] + 500 * y / dist((x, y), (0, 0))) for x, y in (u, v, w)]
        shadows.append(shapely.MultiPoint([a, b, *far]).convex_hull)
    sector = shapely.Polygon([eye, *rim] if arc < 360 else rim[:-1])
    return sector.difference(shapely.union_all([shadow for shadow in shadows if shadow.area]))


@pytest.mark.parametrize(("count", "longest"), [(12, 8), (150, 1.5), (300, 4)])
@seeded(15)
@given(seed=seeds, grid=st.booleans(), facing=angles, arc=st.sampled_from([10, 90, 200, 360]))
def test_the_sweep_equals_a_union_of_shadows(count, longest, seed, grid, facing, arc):
    walls, eye = scattered(seed, count, longest, grid), somewhere(Random(-seed - 1))
    eye = rounded(eye[0] / 2 + 10.0013, eye[1] / 2 + 10.0027)
    assume(shapely.MultiLineString(walls).distance(shapely.Point(eye)) > 0.003)
    field = board(walls).sight.field(eye, facing, arc, 25, 0).shape
    expected = unshadowed(walls, eye, facing, arc, 25)
    assert field.area == pytest.approx(expected.area, rel=0.004, abs=0.02)


@seeded(30)
@given(angles, st.sampled_from([0, 0.001, 0.002, 0.01]), st.sampled_from([0, 0.001, -0.001]))
def test_doubled_zero_length_and_nearly_coincident_walls_act_as_one(angle, apart, skew):
    at = turner(angle)
    wall = (at(-5, 0), at(5, 0))
    twins = [wall, wall[::-1], (at(-5, apart), at(5, apart + skew)), (at(-2, 0), at(1, 0), at(1, 0), at(-2, 0))]
    table = board([*twins, (at(0, 0), at(0, 0)), (at(5, 0), at(5.001, 0))], windows=[(at(2, 0), at(2, 0))])
    a, b = at(0, -3), at(0, 3)
    found, single = table.measure(a, b, table.doors), board([wall]).measure(a, b, table.doors)
    assert found[:3] == single[:3]
    assert found.path == pytest.approx(single.path, abs=0.1)
    assert not table.sight.touches(table.sight.field(a, 0, 360, 20, 0), (b,), 0)
    assert all(ray.stop for ray in table.sight.rays(a, b, 0))
    assert table.sight.throw(a, b, 0, 15) is not None
    assert table.in_contact(a, at(1, -3), 0)
    assert table.gaps() == []


@seeded(40)
@given(angles, st.floats(1, 5), st.floats(2, 9))
def test_a_thin_cone_is_touched_by_a_path_with_both_ends_unseen(facing, arc, out):
    sight = board().sight
    cone, crossing = sight.field(MIDDLE, facing, arc, 10, 0), ahead(MIDDLE, facing, out)
    a, b = ahead(crossing, facing - 90, 4), ahead(crossing, facing + 90, 4)
    assert not sight.touches(cone, (a,), 0)
    assert not sight.touches(cone, (b,), 0)
    assert sight.touches(cone, (a, b), 0)


@seeded(40)
@given(angles, st.floats(-3, 3), st.sampled_from([-80, -45, 0, 60, 80]), st.booleans())
def test_a_camera_mounted_on_a_wall_sees_only_the_side_that_it_faces(angle, along, swing, is_door):
    at = turner(angle)
    ends = (at(-15, 0), at(15, 0))
    table = board(doors=[(*ends, "closed")]) if is_door else board([ends])
    cone = table.sight.field(at(along, 0), angle + swing, 45, 10, table.doors.shut).shape
    assert cone.area > 20
    assert not cone.intersects(shapely.Polygon([at(*corner) for corner in rect(-15, 0.01, 30, 15)]))


def test_a_cone_detects_any_part_of_a_base():
    sight = board().sight
    cone = sight.field(MIDDLE, 0, 90, 10, 0)
    assert sight.touches(cone, ((20, 9.51),), 0)
    assert not sight.touches(cone, ((20, 9.49),), 0)


def test_a_rim_beside_a_wall_is_seen_if_it_also_pokes_into_the_open():
    sight = board([((10, 20), (20, 20))]).sight
    field = sight.field((20.49, 15), 0, 360, 10, 0)
    assert sight.touches(field, ((19.9, 20.49),), 0)


@pytest.mark.parametrize(
    ("hard", "soft", "name"),
    [
        ([], [], "none"),
        ([rect(15, 18, 1, 4)], [], "hard"),
        ([], [rect(15, 18, 1, 4)], "soft"),
        ([rect(15, 18, 1, 4)], [rect(17, 18, 1, 4)], "both"),
        ([rect(11, 18, 1, 4)], [], "none"),
        ([rect(15, 22, 1, 4)], [], "none"),
    ],
)
def test_low_cover_counts_unless_the_shooter_leans_on_it(hard, soft, name):
    table = board(hard=hard, soft=soft)
    assert table.sight.cover((10, 20), (20, 20), 0).name == name


def test_a_corner_is_hard_cover_for_the_one_behind_it():
    sight = board([((19, 20), (19, 30))]).sight
    assert sight.cover((10, 20), (20, 20), 0).name == "hard"
    assert sight.cover((20, 20), (10, 20), 0).name == "none"


def test_a_figure_in_the_way_is_soft_cover():
    sight = board().sight
    assert sight.cover((10, 20), (20, 20), 0, [(15, 20)]).name == "soft"
    assert sight.cover((10, 20), (20, 20), 0, [(15, 22), (23, 20)]).name == "none"


def test_a_window_stops_movement_and_contact_only():
    table = board(windows=[((20, 0), (20, 40))])
    a, b = (19.5, 20), (20.5, 20)
    assert table.measure(a, b, table.doors) == (0, True, "none", None)
    assert not table.in_contact(a, b, 0)
    assert table.sight.throw(a, b, 0, 10) == (a, b)
    assert table.sight.touches(table.sight.field(a, 0, 360, 5, 0), (b,), 0)


@seeded(30)
@given(angles)
def test_a_throw_bends_once_round_a_corner(angle):
    at = turner(angle)
    sight = board([(at(0, -10), at(0, 2))]).sight
    a, b = at(-3, 0), at(3, 0)
    way = sight.throw(a, b, 0, 10)
    assert (way[0], way[2]) == (a, b)
    assert length(way) == pytest.approx(2 * dist(a, at(0, 2)), abs=0.1)
    assert sight.throw(a, b, 0, 7) is None


def test_a_throw_never_bends_twice_or_passes_a_shut_door():
    assert board([rect(19, 10, 2, 11)[::-1]]).sight.throw((18.4, 14), (21.6, 14), 0, 10) is None
    table = board([((20, 0), (20, 19)), ((20, 21), (20, 40))], doors=[((20, 19), (20, 21), "closed")])
    assert table.sight.throw((18, 17), (22, 17), 1, 10) is None
    assert len(table.sight.throw((18, 17), (22, 17), 0, 10)) == 3


@seeded(40)
@given(seeds, st.booleans())
def test_a_throw_is_always_clear_and_within_reach(seed, grid):
    random, sight = Random(-seed - 1), board(scattered(seed, 40, grid=grid)).sight
    a = somewhere(random)
    b = ahead(a, bearing(a, MIDDLE), random.uniform(0, 8))
    a, b = ((float(round(x)), float(round(y))) if grid else (x, y) for x, y in (a, b))
    way = sight.throw(a, b, 0, 10) or ()
    assert length(way) <= 10.002
    assert all(map(sight.clear, way, way[1:], (0, 0)))


def test_an_empty_table_hides_nothing():
    table = board()
    assert table.measure((5, 5), (8, 9), table.doors) == (4, True, "none", 5)
    assert table.measure((5, 5), (5, 5), table.doors) == (0, True, "none", 0)
    assert all(ray.stop is None for ray in table.sight.rays((5, 5), (8, 9), 0))
    assert table.sight.field(MIDDLE, 0, 360, 10, 0).shape.area == pytest.approx(314.1, abs=0.1)
    assert table.gaps() == []


def test_a_wall_that_overshoots_another_leaves_no_gap():
    assert board([((5, 5), (10.4, 5)), ((10, 2), (10.2, 9))]).gaps() == []


def test_a_throw_passes_the_edge_of_an_opening_wherever_a_shot_does():
    sight = board([((20, 0), (20, 20)), ((20, 21), (20, 40))]).sight
    start, end = (19.5, 19.6), (29.3, 20.9)
    assert not sight.clear(start, end, 0) and sight.clear((19.5, 20.07), end, 0)
    assert sight.throw(start, end, 0, dist(start, end))[-1] == end


def test_a_gap_too_narrow_for_a_base_is_reported():
    assert board([((5, 5), (10, 5)), ((10.3, 5), (15, 5))]).gaps() == [((10.15, 5), 0.3)]
    assert board([((5, 5), (10, 5)), ((10.02, 5), (15, 5)), ((16, 5), (20, 5))]).gaps() == []


@pytest.mark.parametrize("last", [(0.1, 4.0), (0.1, 0.2)])
def test_a_field_gives_back_its_outline_whether_or_not_that_is_closed(last):
    outline = ((0.1, 0.2), (3.0, 0.2), (3.0, 4.0), last)
    assert Field(outline).outline == outline
