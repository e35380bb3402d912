"""Generated charts, over many seeds, and the errors of written ones."""

from collections import Counter
from itertools import combinations
from math import dist

import pytest
import shapely

from skirmish.engine.scene import JUNCTION
from skirmish.files.errors import BadInput
from skirmish.geometry.cities import generated, starts_in
from skirmish.systems.covert_ops.chase.pursuit import stocked
from tests.chases.charts import chase_data, loaded_from
from tests.games import bots, shipped

SEEDS = range(1, 401)


def reached(city, start, shut=()):
    """Written apart from the chart's own search."""
    arrows = [(s.start, s.end) for s in city.streets] + [(s.end, s.start) for s in city.streets if not s.one_way]
    found = {start}
    while more := {b for a, b in arrows if a in found and a not in shut} - found:
        found |= more
    return found


def test_a_generated_chart_has_twenty_circles_of_two_to_four_roads_all_within_reach_of_each_other():
    for seed in SEEDS:
        city = generated(seed)
        roads = Counter(end for street in city.streets for end in street[:2])
        assert (len(roads), min(roads.values()) >= 2, max(roads.values()) <= 4) == (20, True, True), seed
        assert len({frozenset(street[:2]) for street in city.streets}) == len(city.streets)
        assert all(len(reached(city, circle)) == 20 for circle in list(city.circles)[seed % 5 :: 5]), seed


def test_a_generated_chart_is_legible():
    for seed in SEEDS:
        chart = generated(seed).chart
        lines = [shapely.LineString(road.points) for road in chart.roads]
        crossings = shapely.STRtree(lines).query(lines, "crosses").T.tolist()
        assert sorted(chart.roads[a].over for a, _ in crossings) == [False, True], seed
        assert min(dist(a.at, b.at) for a, b in combinations(chart.junctions, 2)) > 3 * JUNCTION
        grazed = shapely.STRtree(lines).query(shapely.points([j.at for j in chart.junctions]), "dwithin", JUNCTION + 1)
        assert len(grazed[0]) == 2 * len(lines), seed
        assert all(JUNCTION < j.at[n] < chart.size[n] - JUNCTION for j in chart.junctions for n in (0, 1))


def test_stocking_follows_the_table_and_never_splits_the_chart_or_ends_it_early():
    far_out = Counter()
    for seed in SEEDS:
        city = generated(seed)
        starts = starts_in(city, 3)
        holds = dict(zip(city.circles, stocked(city, starts, seed, city.circles, {}), strict=True))
        dead = {circle for circle, kind in holds.items() if kind == "dead end"}
        assert {holds[circle] for circle in starts} == {"clear"}
        assert all(starts[0] in city.exits[circle] for circle in starts[1:])
        assert all(city.gap(starts[0], circle) > 3 for circle, kind in holds.items() if kind == "lost em"), seed
        assert all(len(reached(city, circle, dead)) == 20 for circle in list(holds.keys() - dead)[:3]), seed
        far_out.update(kind for circle, kind in holds.items() if city.gap(starts[0], circle) > 3)
    shares = {kind: count / far_out.total() for kind, count in far_out.items()}
    table = {"dead end": 0.1, "potential hazard": 0.3, "hazard": 0.3, "innocents": 0.2, "lost em": 0.1}
    assert shares == pytest.approx(table, abs=0.035)


def test_most_charts_have_one_way_roads_and_no_two_are_alike():
    charts = [generated(seed).chart for seed in SEEDS]
    assert len(set(charts)) == len(charts)
    assert sum(any(road.one_way for road in chart.roads) for chart in charts) > 0.95 * len(charts)


def test_each_game_rolls_its_own_city_unless_the_file_gives_a_seed():
    def layouts(name):
        matches = [bots(shipped(name), seed) for seed in range(3)]
        for match in matches:
            match.play(1)
        return {match.game.world.ledger.layout for match in matches}

    assert (len(layouts("night-city")), layouts("border-run")) == (3, {1951})


def without(key, data):
    del data["cars"][0][key]
    return data


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (
            chase_data() | {"roads": [{"between": ["b", "c"]}, {"between": ["c", "z"]}]},
            'roads[2].between[2]: there is no circle "z"',
        ),
        (chase_data(roads="b>c"), 'cars.us.at: the car "us" is stranded at "c": every road there is one-way'),
        (chase_data() | {"roads": [{"between": ["a", "b"]}]}, '"us" is stranded at "c": no road leads from it'),
        (without("driver", chase_data()), 'cars.us: the car "us" has no driver'),
        (without("at", chase_data()), 'the car "us" is nowhere'),
        (chase_data(us={"driver": "max"}), 'there is no figure "max". Did you mean "mav"?'),
        (chase_data(us={"passengers": ["cop"]}), '"cop" is in "us" already'),
        (chase_data(people=[{"id": "bo", "score": 9}]), '"bo" is in no car'),
        (chase_data(them={"side": "quarry"}), "nobody is chasing"),
        (chase_data(roads="b-c c-b"), "are joined already"),
        (chase_data(roads="b-c c-c"), "a road must join two circles"),
        (chase_data(holds={"d": "hazzard"}), 'Did you mean "hazard"?'),
        (chase_data() | {"circles": [], "roads": []}, "or a [chart] table"),
        (chase_data() | {"roads": [{"between": ["a"]}]}, "a road joins two circles"),
    ],
)
def test_a_faulty_chart_is_refused_with_its_place_and_cause(data, words):
    with pytest.raises(BadInput) as error:
        loaded_from(data)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (chase_data(roads="b-c y-z"), 'no road joins "y"'),
        (chase_data(roads="b-c c>d"), "no car can leave"),
        (chase_data(them={"at": "h"}), "starts more than 2 circles behind"),
    ],
)
def test_a_doubtful_chart_is_warned_of(data, words):
    assert words in loaded_from(data).warnings()[0]
