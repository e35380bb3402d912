"""Storeys and stairs, as geometry: what they part, and the ways by them."""

from itertools import pairwise, permutations
from math import inf
from random import Random

import pytest

from skirmish.geometry.board import Board
from skirmish.geometry.lattice import lattice_of
from skirmish.geometry.obstacles import Obstacle
from skirmish.geometry.plan import Door, Plan, Stairs, Storey, Wall
from skirmish.geometry.plane import flight, last_heading, length, nearest_on, part_of, point_along, runs_of, samples
from skirmish.geometry.plane import stretches_within as within
from skirmish.geometry.space import Grid, Inches

FOOT, HEAD = (5.5, 5.5), (25.5, 5.5)
CLIMB = ((1.5, 5.5), FOOT, flight(3), HEAD, (25.5, 7.5))
UPSTAIRS = Storey("Upstairs", (20, 0, 20, 12), 1)
MAIN, BACK = Stairs("main", "main stairs", (FOOT, HEAD), 3), Stairs("back", "stairs", ((15.5, 9.5), (35.5, 9.5)), 2)


def house(*stairs, storeys=(UPSTAIRS,), **more):
    """The two storeys touch, and no wall is drawn between them."""
    return Board(Plan((40, 12), storeys=storeys, stairs=stairs or (MAIN,), **more))


def test_a_flight_has_its_length_and_covers_no_ground():
    assert length(CLIMB) == length(CLIMB[::-1]) == 9
    assert [point_along(CLIMB, far)[0] for far in (4, 6.9, 7, 8)] == [FOOT, FOOT, HEAD, (25.5, 6.5)]
    assert nearest_on(CLIMB, (15.5, 5.5)) == (10, 4)
    assert within(CLIMB, (15.5, 5.5), 6) == []
    assert within(CLIMB, HEAD, 1) == [(7, 8)]
    assert {x for x, _ in samples(CLIMB, 4)} == {1.5, 5.5, 25.5}
    assert last_heading(CLIMB[:-1]) == 90


def test_a_part_of_a_path_has_a_flight_only_if_it_gets_to_the_far_end():
    assert part_of(CLIMB, 0, 6) == CLIMB[:2]
    assert part_of(CLIMB, 0, 7) == CLIMB[:4]
    assert part_of(CLIMB, 6, 9) == CLIMB[1:]
    assert part_of(CLIMB, 9, 4) == CLIMB[:0:-1]
    assert part_of(CLIMB, 5, 6) == (FOOT, FOOT)


@pytest.mark.parametrize("measure", [Inches, Grid])
def test_nothing_passes_between_two_storeys(measure):
    board, here, there = house(), (19.5, 2.5), (20.5, 2.5)
    space = measure(board)
    assert not board.sight.sees(here, there, 0)
    assert not board.sight.blasts(here, 10, there, 0)
    assert not space.hears(here, there, 400)
    assert not space.touching(here, there, 0)
    assert not space.touching(FOOT, HEAD, 0)
    assert space.hears(here, FOOT, 400)
    assert measure(Board(Plan((40, 12), storeys=(UPSTAIRS,)))).route((here, there)) is None


def test_a_breach_does_not_join_two_storeys():
    holed = house(walls=(Wall(((20, 0), (20, 12))),)).breached(((20, 2.5),))
    assert not holed.sight.sees((19.5, 2.5), (20.5, 2.5), 0)
    assert holed.squares.way((19.5, 2.5), (20.5, 2.5), 0).cost > 20


@pytest.mark.parametrize("measure", [Inches, Grid])
def test_a_route_takes_the_stairs_at_their_length(measure):
    space = measure(house())
    route = space.route((CLIMB[0], CLIMB[-1]))
    assert route.cost == 9
    assert [(run[0], run[-1]) for _, run in runs_of(space.marked(route.points))] == [CLIMB[:2], CLIMB[3:]]


@pytest.mark.parametrize("measure", [Inches, Grid])
def test_someone_at_either_end_blocks_the_stairs_and_the_others_are_taken(measure):
    for blocker in (FOOT, HEAD):
        assert measure(house()).route((CLIMB[0], CLIMB[-1]), 0, (blocker,)) is None
        assert BACK.ends[1] in measure(house(MAIN, BACK)).route((CLIMB[0], CLIMB[-1]), 0, (blocker,)).points


@pytest.mark.parametrize("measure", [Inches, Grid])
def test_a_locked_door_can_be_gone_round_by_the_storey_above(measure):
    walls = (Wall(((10, 0), (10, 5))), Wall(((10, 7), (10, 12))))
    board = house(MAIN, BACK, walls=walls, doors=(Door("door", "door", ((10, 5), (10, 7)), "locked"),))
    ends = ((4.5, 5.5), (16.5, 9.5))
    assert HEAD not in measure(board).route(ends, 0).points
    assert HEAD in measure(board).route(ends, 1).points


def test_the_way_found_is_the_shortest_by_any_choice_of_stairs():
    walls = (Wall(((10, 0), (10, 10))), Wall(((30, 2), (30, 12))))
    board, flat = house(MAIN, BACK, walls=walls), Board(Plan((40, 12), storeys=(UPSTAIRS,), walls=walls))

    def by(a, b, flights):
        stops = [a, *(p for end in flights for p in (end.at, end.leads_to)), b]
        routes = [flat.paths.route(leg) for leg in list(pairwise(stops))[::2]]
        return sum(route.cost if route else inf for route in routes) + sum(end.stairs.length for end in flights)

    random = Random(1)
    for _ in range(25):
        a, b = ((random.randrange(4) * 10 + random.uniform(1, 9), random.uniform(1, 11)) for _ in range(2))
        best = min(by(a, b, some) for count in range(3) for some in permutations(board.storeys.ends, count))
        assert board.paths.route((a, b)).cost == pytest.approx(best, abs=0.01)
        assert board.storeys.least_walk(a, b) <= best + 0.01


def test_stairs_need_no_storeys():
    board = Board(Plan((40, 12), stairs=(MAIN,), walls=(Wall(((20, 0), (20, 12))),)))
    assert board.measure(CLIMB[0], CLIMB[-1], board.doors).path == 9


def test_the_bots_lattice_takes_the_stairs():
    lattice = lattice_of(house())
    assert lattice.walk(CLIMB[0])[lattice.entry(CLIMB[-1])[0]] == pytest.approx(9)
    assert all(lattice.point(node)[0] < 20 for node in lattice.within((19.5, 2.5), 3))


def test_what_is_left_of_the_sheet_is_the_ground_floor_unless_it_only_lies_between_storeys():
    assert [storey.name for storey in house().storeys.all] == ["Upstairs", "Ground floor"]
    assert house().storeys.way_word(FOOT, HEAD) == "up"
    gapped = house(storeys=(Storey("Hall", (0, 0, 10, 12), 1), UPSTAIRS._replace(level=2)))
    assert [storey.name for storey in gapped.storeys.all] == ["Hall", "Upstairs"]
    assert gapped.footing.obstacle((15, 5), 0) is Obstacle.VOID
    assert gapped.squares.obstacle((15.5, 5.5))
