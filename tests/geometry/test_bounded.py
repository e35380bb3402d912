"""Queries that look at only part of a map, against those that look at all of it."""

from math import dist, inf
from random import Random

import numpy as np
import pytest
import shapely

from skirmish.geometry import mesh, paths, squares
from skirmish.geometry.board import Board
from skirmish.geometry.lattice import Lattice, lattice_of
from skirmish.geometry.plane import nearest_on
from skirmish.geometry.segments import beside_path, lines_of
from skirmish.geometry.sight import rays_between
from tests.geometry.boards import board, scattered, somewhere


def cluttered(seed, grid=False):
    lines = [(a, b) for a, b in scattered(seed, 50, 6, grid) if a != b]
    return board(lines[6:], [(a, b, "locked") for a, b in lines[:6]])


def test_each_board_keeps_its_own_tables():
    one, other = board(), board()
    assert lattice_of(one) is one.cache(Lattice)
    assert lattice_of(other).board is other


@pytest.mark.parametrize("grid", [False, True])
def test_sight_is_as_if_every_line_were_traced(grid):
    walls, random = scattered(3, 30, 9, grid), Random(3)
    table, solid = board(walls), shapely.MultiLineString(walls)
    pairs = [sorted((somewhere(random), somewhere(random))) for _ in range(400)]
    traced = [not shapely.intersects(solid, lines_of(rays_between(a, b))).all() for a, b in pairs]
    assert [table.sight.sees(a, b, 0) for a, b in pairs] == traced
    assert 40 < sum(traced) < 360


def test_remembering_who_sees_a_place_changes_no_answer():
    sight, random = cluttered(3).sight, Random(3)
    places, eyes = ([somewhere(random) for _ in range(count)] for count in (12, 3))
    answers = []
    for _ in range(20):
        eyes[random.randrange(len(eyes))], shut = somewhere(random), random.choice((0, 63))
        for at in places:
            answers.append(sight.seen_from(set(eyes), at, shut))
            assert answers[-1] == sight.sees_any(at, eyes, shut)
    assert any(answers) and not all(answers)


def test_a_limited_walk_is_exact_within_its_limit():
    lattice, random = lattice_of(cluttered(1)), Random(1)
    for _ in range(10):
        p = somewhere(random)
        whole, near = lattice.walk(p, 63), lattice.walk(p, 63, limit=8)
        assert np.array_equal(near[whole <= 8], whole[whole <= 8])
        assert (near[whole > 8] == inf).all()
        assert [lattice.reaches(p, node, 63, 8) for node in range(len(whole))] == (whole <= 8).tolist()


def test_the_nodes_in_view_are_those_in_the_field():
    table, random = cluttered(2), Random(2)
    lattice = lattice_of(table)
    for shut in (0, 21, 63):
        for _ in range(8):
            eye = lattice.point(random.randrange(lattice.spots))
            inside = shapely.intersects_xy(table.sight.field(eye, 0, 360, 80, shut).shape, lattice.x, lattice.y)
            assert np.array_equal(lattice.seen(eye, shut), inside)
            assert np.array_equal(lattice.in_view(eye, shut), np.flatnonzero(inside))


def test_on_a_large_map_what_is_near_is_found_as_by_searching_all_of_it():
    random, lattice = Random(3), lattice_of(Board(cluttered(3).plan._replace(size=(80, 80))))
    for _ in range(12):
        p, *places = (somewhere(random) for _ in range(5))
        whole, near = lattice.in_view(p, 21), lattice.in_view(p, 21, 6)
        assert set(whole[lattice.apart(p)[whole] <= 6]) <= set(near) <= set(whole)
        walks = lattice.walk(p)
        assert np.array_equal(lattice.walk(p, limit=13), np.where(walks <= 13, walks, inf))
        assert lattice.nearest(p, places) == min(places, key=lambda place: walks[lattice.entry(place)[0]])


def test_the_mesh_gives_the_same_ways_however_far_it_looks_first(monkeypatch):
    monkeypatch.setattr(paths, "MOST_CORNERS", 0)
    plan, found = cluttered(4).plan, []
    for radius in (2.0, 1000.0):
        monkeypatch.setattr(mesh, "_FIRST_RADIUS", radius)
        table, random = Board(plan), Random(4)
        ends = [tuple(table.footing.nearest_stand(somewhere(random), 63) for _ in "ab") for _ in range(25)]
        found.append([table.paths.route(pair, 21) for pair in ends])
    assert found[0] == found[1]
    assert sum(len(route.points) > 2 for route in found[0] if route) > 10


def test_squares_give_the_same_ways_when_they_look_near_first(monkeypatch):
    plan, found = cluttered(5, grid=True).plan, []
    monkeypatch.setattr(squares, "_NEARBY", 15)
    for large in (0, inf):
        monkeypatch.setattr(squares, "_LARGE", large)
        grid, random = Board(plan).squares, Random(5)
        ends = [[grid.nearest_stand(somewhere(random)) for _ in "ab"] for _ in range(80)]
        found.append([grid.way(a, b, 21) for a, b in ends])
    assert found[0] == found[1]
    assert any(way.cost > 15 > dist(way.path[0], way.path[-1]) for way in found[0] if way)


def test_no_point_beside_a_path_is_missed():
    random = Random(6)
    path, points = (tuple(somewhere(random) for _ in range(count)) for count in (5, 300))
    near = [n for n, p in enumerate(points) if nearest_on(path, p)[0] <= 2]
    assert near and beside_path(path, points, 2) == near
    assert beside_path(path, (), 2) == []
