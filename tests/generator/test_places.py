"""Generated places: sound as maps, walkable by the game's own geometry, and laid out as their tables ask."""

import json
import os
import subprocess
import sys
import tomllib
from collections import Counter
from functools import cache
from itertools import combinations, repeat

import pytest
import shapely

from skirmish.files.document import Document
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.maps import FLOORS, LIGHTS, LOOKS, board_of, map_warnings
from skirmish.files.toml_writer import fresh_text
from skirmish.generator.places import KINDS, catalogue, make_place
from skirmish.geometry.plan import COLOURS, mask_of

WITH_STAIRS = [(kind, "with stairs") for kind in ("villa", "bank", "mountain-lair")]
SAMPLE = [(kind, 1) for kind in KINDS] + WITH_STAIRS
each_place = pytest.mark.parametrize(("kind", "seed"), SAMPLE)


@cache
def built(kind, seed):
    if seed == "with stairs":
        place = next(each for each in map(make_place, repeat(kind), range(2, 30)) if "stairs" in each.map)
    else:
        place = make_place(kind, seed)
    return place, board_of(Document(kind, place.map), b"")


def doors_of(board, zone):
    shape = board.zone_shapes[zone]
    return [n for n, door in enumerate(board.plan.doors) if shape.distance(shapely.Point(door.at)) < 0.01]


def walked(board, start, locked=0):
    """The squares that can be walked to without climbing over anything."""
    squares = board.squares
    steps = squares.graph(locked).tolil().rows
    found, waiting = {squares.index(start)}, [squares.index(start)]
    while waiting:
        more = {n for n in steps[waiting.pop()] if squares.standable[n]} - found
        found |= more
        waiting += more
    return [squares.points[n] for n in found]


def zones_of(board, points):
    return {zone for point in points for zone in board.zones_at(point)}


@each_place
def test_a_place_is_an_ordinary_map_with_no_warning(kind, seed):
    place, board = built(kind, seed)
    assert map_warnings(board) == []
    assert tomllib.loads(fresh_text(place.map)) == place.map
    assert all(board.zones[room.id].name == room.name != "" for room in place.rooms.values())
    assert {room.storey for room in place.rooms.values()} == {storey.level for storey in board.plan.storeys} | {0}


@each_place
def test_walls_are_on_whole_inches_and_doors_are_two_wide(kind, seed):
    plan = built(kind, seed)[1].plan
    lines = [*(wall.points for wall in (*plan.walls, *plan.windows)), *(door.ends for door in plan.doors)]
    assert all(value == int(value) for line in lines for point in line for value in point)
    assert {shapely.LineString(door.ends).length for door in plan.doors} == {2}
    assert {"front-door", "back-door"} <= {door.id for door in plan.doors}


@each_place
def test_every_room_and_door_can_be_walked_to_on_squares(kind, seed):
    place, board = built(kind, seed)
    reached = walked(board, board.stands_in(place.arrivals[0].id)[0])
    assert {*place.rooms, *(arrival.id for arrival in place.arrivals)} <= zones_of(board, reached)
    floor = shapely.MultiPoint(reached)
    for door in board.plan.doors:
        assert len(floor.intersection(shapely.Point(door.at).buffer(0.8)).geoms) == 4, door.id


@each_place
def test_every_room_can_be_walked_to_in_inches_without_crossing_cover(kind, seed):
    place, board = built(kind, seed)
    table = shapely.box(0.48, 0.48, *(side - 0.48 for side in board.plan.size))
    pieces = shapely.get_parts(table - board.footing.solid - board.footing.hurdles)
    ends = [end for stairs in board.plan.stairs for end in stairs.ends]
    marks = shapely.MultiPoint([board.stands_in(place.arrivals[0].id)[0], *ends])
    ground = [piece for piece in pieces if piece.intersects(marks)]
    free = shapely.MultiPolygon(ground)
    assert all(free.covers(shapely.Point(p)) for p in (*ends, *(door.at for door in board.plan.doors)))
    assert all(free.intersection(board.zone_shapes[room]).area > 3 for room in place.rooms)


@each_place
def test_a_secure_room_is_locked_has_two_ways_in_and_bars_the_way_to_no_other(kind, seed):
    place, board = built(kind, seed)
    start = board.stands_in(place.arrivals[0].id)[0]
    secure = [room.id for room in place.rooms.values() if room.access == "secure"]
    doors = [door for room in secure for door in doors_of(board, room)]
    assert secure
    assert {board.plan.doors[door].state for door in doors} == {"locked"}
    assert place.rooms.keys() - zones_of(board, walked(board, start, mask_of(doors))) == set(secure)
    goal = board.stands_in(secure[0])[0]
    assert all(board.squares.way(start, goal, 1 << door) for door in range(len(board.plan.doors)))


@each_place
def test_a_building_can_be_crossed_without_going_outside_or_through_a_secure_room(kind, seed):
    place, board = built(kind, seed)
    rooms = [room for room in place.rooms.values() if not room.outdoors or room.purpose in ("courtyard", "balcony")]
    ordinary = [room.id for room in rooms if room.access != "secure"]
    sides = Counter(door for room in ordinary for door in doors_of(board, room))
    barred = mask_of(door for door in range(len(board.plan.doors)) if sides[door] < 2)
    for building in shapely.get_parts(shapely.union_all([board.zone_shapes[room.id] for room in rooms])):
        first, *rest = (board.stands_in(room)[0] for room in ordinary if building.covers(board.zone_shapes[room]))
        assert all(board.squares.way(first, other, barred) for other in rest)


@each_place
def test_rooms_lie_beside_those_that_they_serve(kind, seed):
    place, board = built(kind, seed)
    assert set(catalogue.KINDS[kind].needs) <= {room.purpose for room in place.rooms.values()}
    for room in place.rooms.values():
        if beside := catalogue.PURPOSES[room.purpose].beside:
            others = [board.zone_shapes[other.id] for other in place.rooms.values() if other.purpose in beside]
            assert any(board.zone_shapes[room.id].intersection(other).length >= 3 for other in others), room.id


@each_place
def test_arrivals_are_clear_and_no_cover_is_in_a_wall_or_in_other_cover(kind, seed):
    place, board = built(kind, seed)
    assert len(place.arrivals) >= 2
    cover = board.low_cover.buffer(-0.03)  # It may touch.
    assert not any(cover.intersects(board.zone_shapes[each.id]) for each in place.arrivals)
    assert not cover.intersects(shapely.MultiLineString([wall.points for wall in board.plan.walls]))
    pieces = [shapely.Polygon(piece.outline) for piece in board.plan.cover]
    assert sum(piece.area for piece in pieces) - board.low_cover.area < 0.5


def test_storeys_line_up():
    for _, board in (built(*each) for each in WITH_STAIRS):
        assert len(board.plan.stairs) == 2 * (len(board.plan.storeys) - 1)
        for one, other in combinations(board.plan.stairs, 2):
            if board.storeys.of(one.ends[1]) == board.storeys.of(other.ends[1]):
                shifts = [[far - near for near, far in zip(*each.ends, strict=True)] for each in (one, other)]
                assert shifts[0] == pytest.approx(shifts[1])


def test_one_storey_can_be_asked_for():
    assert not any("stairs" in make_place("villa", seed, one_storey=True).map for seed in range(5))


def test_no_two_places_have_the_same_walls():
    assert len({json.dumps(built(*each)[0].map["walls"]) for each in SAMPLE}) == len(SAMPLE)


def test_a_seed_gives_the_same_place_whatever_the_hash_seed():
    script = "from skirmish.generator.places import *; print(ascii([make_place(kind, 1) for kind in KINDS[:3]]))"
    other = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": "7"}, capture_output=True, check=True
    )
    here = ascii([built(kind, 1)[0] for kind in KINDS[:3]]).encode()
    assert other.stdout.strip() == here


def test_an_unknown_kind_is_refused_with_the_nearest():
    with pytest.raises(BadInput, match="casino"):
        make_place("casnio", 1)


def test_the_tables_name_only_what_exists_and_hold_nothing_unused():
    def split(lists):
        return {name for names in lists for choices in names for name in choices.split("|") if name}

    kinds, purposes, groups = catalogue.KINDS.values(), catalogue.PURPOSES.values(), catalogue.GROUPS.values()
    sites = [site for kind in kinds for site in kind.sites]
    rooms = [(k.hall, k.landing, k.corridor, *k.great, *k.needs, *k.extras) for k in kinds]
    grounds = [(*s.front, *s.back, *s.wide, *s.narrow, *s.aprons.values(), *s.outbuildings, *s.nooks) for s in sites]
    others = [("courtyard", "balcony"), *((use.landing, *use.beside) for use in purposes)]
    assert split(rooms + grounds + others) == catalogue.PURPOSES.keys()
    assert split(kind.plans for kind in kinds) == catalogue.PLANS.keys()
    furniture = [*(use.furniture + use.filler for use in purposes), [group.smaller for group in groups]]
    assert split(furniture) == catalogue.GROUPS.keys()
    parts = [part for group in groups for part in group.parts + group.pairs]
    assert {part.look for part in parts} <= {*LOOKS, *FLOORS, "rock"}
    assert split([[part.colour for part in parts], *(kind.colours for kind in kinds)]) <= {
        *COLOURS,
        "main",
        "second",
        "any",
    }
    assert split([*(use.floors + use.shore for use in purposes), *((s.floor, s.path) for s in sites)]) <= set(FLOORS)
    assert {*(use.light for use in purposes), *(lamp.colour for g in groups for lamp in g.lamps)} <= LIGHTS.keys()


def test_a_draft_in_which_one_space_covers_another_is_started_again():
    assert make_place("mountain-lair", 410000535).rooms
