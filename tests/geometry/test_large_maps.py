"""Paths by way of the mesh, against those of the whole graph."""

from random import Random

import numpy as np
import pytest
import shapely

from benchmarks.plans import big_map
from skirmish.files.scenarios.loading import load_scenario
from skirmish.geometry import footing, paths
from skirmish.geometry.board import Board
from skirmish.geometry.lattice import Lattice
from skirmish.geometry.plane import ahead, between, length, nearest_on, point_along
from skirmish.geometry.segments import lines_of, segments_of
from tests.geometry.boards import SIZE, board, rect, scattered, somewhere, turner


@pytest.fixture
def as_large(monkeypatch):
    """Gives the same board, treated as a large one. The first has by then chosen its own methods."""

    def twin(small):
        assert small.paths.mesh is None
        monkeypatch.setattr(paths, "MOST_CORNERS", 0)
        monkeypatch.setattr(footing, "_CROWDED", 0)
        large = Board(small.plan)
        assert large.paths.mesh
        return large

    return twin


@pytest.mark.parametrize("seed", range(4))
def test_the_mesh_finds_every_way_and_hardly_a_longer_one(as_large, seed):
    lines, random = scattered(seed, 50, 6), Random(seed)
    small = board(lines[6:], [(a, b, "locked") for a, b in lines[:6]], hard=[rect(18, 18, 3, 2)])
    large = as_large(small)
    for _ in range(25):
        spots, locked = [somewhere(random) for _ in "ab"], random.getrandbits(6)
        a, b = (small.footing.nearest_stand(spot, 63) for spot in spots)
        assert large.footing.nearest_stand(spots[0], 63) == pytest.approx(a, abs=0.002)
        best, found = (each.paths.route((a, b), locked) for each in (small, large))
        assert bool(best) == bool(found)
        if best and best.cost > 4:
            assert found.cost == pytest.approx(best.cost, rel=0.02)
            assert small.paths.along(found.points) == found
            assert not found.doors & locked
            enemy = point_along(best.points, length(best.points) / 2)[0]
            if small.paths.route((a, b), locked, (enemy,)):
                assert nearest_on(large.paths.route((a, b), locked, (enemy,)).points, enemy)[0] >= 0.979


@pytest.mark.parametrize("seed", range(2))
def test_a_short_way_is_the_shortest_and_needs_no_rough_one(as_large, seed):
    lines, random = scattered(seed, 50, 6), Random(seed)
    small = board(lines[6:], [(a, b, "locked") for a, b in lines[:6]], hard=[rect(18, 18, 3, 2)])
    large, bent = as_large(small), 0
    for _ in range(40):
        a, locked = small.footing.nearest_stand(somewhere(random), 63), random.getrandbits(6)
        b = small.footing.nearest_stand(ahead(a, random.uniform(0, 360), 5), 63)
        enemies = (between(a, b, 0.5),) if random.random() < 0.5 else ()
        best = small.paths.route((a, b), locked, enemies)
        found = large.paths.route((a, b), locked, enemies, 7)
        assert small.paths.route((a, b), locked, enemies, 7) == (best if best and best.cost <= 7 else None)
        if enemies:
            assert small.paths.gets_round(a, b, *enemies, 7) == bool(small.paths.route((a, b), 0, enemies, 7))
        if best and best.cost <= 7:
            assert found.cost == pytest.approx(best.cost, abs=0.002)
            bent += len(found.points) > 2
        else:
            assert found is None
    assert bent > 5
    assert large.paths.mesh.rough.cache_info().misses == 0


@pytest.mark.parametrize("angle", [0, 17, 45])
def test_a_long_passage_as_narrow_as_a_base_stays_open(as_large, angle):
    at = turner(angle)
    sides = [[(-15, 0), (12, 0), (12, 6)], [(-15, 1.02), (10.98, 1.02), (10.98, 6)], [(-15, 0), (-15, 1.02)]]
    large = as_large(board([[at(*p) for p in side] for side in sides], [(at(10.98, 6), at(12, 6), "closed")]))
    way = (at(-14, 0.51), at(0, 8))
    assert large.paths.route(way).doors == 1
    assert large.paths.route(way, locked=1) is None
    assert large.paths.route(way, 0, (at(0, 0.51),)) is None


def test_the_raster_stops_no_clear_line():
    walls = scattered(1, 60, 4)
    lines = segments_of(scattered(2, 20_000, 3))
    stopped = np.delete(lines, footing.WallRaster(segments_of(walls), SIZE).passing(lines), axis=0)
    assert len(stopped) > 2_000
    assert shapely.intersects(board(walls).footing.solid, lines_of(stopped)).all()


def test_a_large_map_is_crossed_without_trying_every_pair_of_corners(tmp_path):
    scenario = load_scenario(str(big_map(tmp_path, 720, 0))).scenario
    assert not scenario.warnings()
    assert 60 < scenario.board.paths.route(((1, 4), (47, 44))).cost < 75
    lattice = Lattice(scenario.board)
    assert lattice.walk((1, 4))[lattice.entry((47, 44))[0]] < 85
    assert "tangents" not in vars(scenario.board.paths)
