"""The flowchart chase's house rules: kinds of road, a destination, pushing, bystanders and lookouts."""

from collections import Counter
from fractions import Fraction

import pytest

from skirmish.engine.questions import Order
from skirmish.engine.values import percent as shown_as
from skirmish.files.errors import BadInput
from skirmish.geometry.cities import starts_in
from skirmish.geometry.routes import GRID, with_routes
from skirmish.play.match import Match
from skirmish.play.seats import seating
from skirmish.systems.covert_ops.chase.book import HAZARD, INNOCENTS, KINDS, POTENTIAL
from tests.chases.charts import FAIL, PASS, Chase, percent
from tests.games import bots, shipped

ALL = {"routes": True, "pushing": True, "bystanders": True, "lookouts": True}


def route(**parts):
    """Mav has 67% on a street, and is making for h."""
    return Chase(**{"rules": ALL, "goal": "h"} | parts)


@pytest.mark.parametrize(("kind", "chance"), [("fast", 57), ("street", 67), ("Slow", 87)])
def test_each_kind_of_road_has_its_own_chance_unless_the_rule_is_off(kind, chance):
    assert route(kinds={"c-d": kind}).odds("us drive d")["us.circle"]["d"] == percent(chance)
    by_the_book = route(kinds={"c-d": kind}, rules={"routes": False})
    assert by_the_book.odds("us drive d")["us.circle"]["d"] == percent(67)
    assert not by_the_book.loaded.warnings()


def test_fast_roads_take_no_time_and_a_failure_on_one_ends_the_move():
    chase = route(kinds={"c-d": "fast", "d-e": "fast"})
    assert chase.odds("us drive d; us drive e; us drive f")["us.circle"]["f"] == percent(57) ** 2 * percent(67)
    assert chase.odds("us drive d x")["us.circle"] == {"c": percent(43), "d": percent(57)}


def test_a_hazard_at_the_end_of_a_fast_road_stops_the_car_there():
    chase = route(kinds={"c-d": "fast"}, holds={"d": "hazard"})
    assert chase.facts("us drive d; us drive e", dice=[PASS, FAIL], refused="stuck")["us.circle"] == "d"


def test_a_push_is_at_the_usual_odds_and_its_failure_damages_the_car_for_good():
    odds = route().odds("us drive d; us push e")
    assert (odds["us.circle"]["e"], odds["us.damage"][1]) == (percent(67) ** 2, percent(67) * percent(33))
    facts = route().facts("us drive d; us push e", "us drive e", dice=[PASS, FAIL, (6, 2)])
    assert (facts["us.circle"], facts["us.damage"]) == ("d", 1)


@pytest.mark.parametrize(
    ("parts", "why"),
    [
        ({"kinds": {"c-d": "slow"}}, "along a street"),
        ({"kinds": {"d-e": "slow"}}, "along a slow road"),
        ({"rules": {"routes": True}}, "rules.pushing"),
    ],
)
def test_a_push_needs_its_rule_and_no_slow_road(parts, why):
    assert route(**parts).facts("us drive d; us push e", dice=[PASS], refused=why)["us.circle"] == "d"


def test_a_car_goes_no_further_after_a_push_even_by_a_fast_road():
    chase = route(kinds={"d-e": "fast"})
    assert chase.facts("us drive d; us push e; us drive f", dice=[PASS, PASS], refused="drives")["us.circle"] == "e"


def test_only_the_destination_wins_and_the_radio_keeps_a_pursuer_in_the_chase():
    away = ("us drive d; us push e", "us drive f; us push g; them drive c")
    assert route().facts(*away, dice=[PASS] * 4 + [(6, 5)])["them.circle"] == "c"
    game = route().play(*away, "us drive h", dice=[*PASS * 6])
    assert (game.result, route().scenario.presenter.verdict(game.world).detail) == (
        "quarry",
        "Us got through to circle H.",
    )


def test_no_roll_stocks_a_route_with_a_dead_end_or_a_way_out():
    chase = route(holds={"g": None}, us={"at": "f"}, them={"at": "a"})
    assert chase.odds("us drive g")["result"] == {"none": 1}
    assert "Dead End at circle G" not in chase.play("us drive g", dice=[*PASS, 1]).log


def test_a_hurt_bystander_shakes_the_driver_and_the_rest_get_out_of_the_road():
    turns, dice = ("us drive d; us swerve", "us drive e"), [PASS, FAIL, (6, 10)]
    assert route(holds={"d": "innocents"}).facts(*turns, dice=dice)["us.circle"] == "d"
    assert route(holds={"d": "innocents"}, rules={"routes": True}).facts(*turns, dice=dice)["us.circle"] == "e"
    back = ("us drive d; us swerve", "us drive x", "us drive d")
    assert not route(holds={"d": "innocents"}).facts(*back, dice=[PASS] * 4)["us.halted"]


def test_a_passenger_helps_for_as_long_as_he_holds_his_fire():
    chase = route(people=[{"id": "ilse", "weapons": ["pistol"], "bones": 0}], us={"passengers": ["ilse"]})
    assert chase.odds("us drive d")["us.circle"]["d"] == percent(72)
    assert chase.facts("", "us drive d", dice=[(7, 1)])["us.circle"] == "d"
    assert chase.facts("ilse shoot cop", "us drive d", dice=[FAIL, (7, 1)])["us.circle"] == "c"


def test_handling_counts_on_every_check():
    odds = Chase(us={"handling": -20}, holds={"d": "hazard"}).odds("us drive d")
    assert odds["us.stuck"][True] == percent(47) * percent(53)


@pytest.mark.parametrize(
    ("holds", "known", "through"), [("hazard", ["d"], 67), ("hazard", [], 90), ("clear", ["d"], 100)]
)
def test_a_road_shows_the_chance_of_getting_through_what_is_known_to_be_there(holds, known, through):
    chase = route(kinds={"c-d": "slow"}, holds={"d": holds}, known=known)
    match = Match(chase.loaded, {"quarry": "human", "pursuers": "human"}, 0)
    match.play()
    view = chase.scenario.view(match.game.world, "quarry")
    preview = chase.scenario.presenter.preview(view, match.waiting, Order("drive", ("d",)))
    exact = percent(87) * (percent(through) if known else 1 - Fraction(3, 10) * percent(33))
    assert (preview.chance, preview.brief) == (exact, f"Slow · {shown_as(exact)}")


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"kinds": {"c-d": "fsat"}}, 'Did you mean "fast"'),
        ({"goal": "c"}, "where the quarry is to get to"),
        ({"known": ["d"], "holds": {"d": None}}, "Say what is known to be there"),
    ],
)
def test_a_faulty_route_is_refused(parts, words):
    with pytest.raises(BadInput, match=words):
        route(**parts)


def test_a_route_without_its_rule_or_with_no_way_there_is_warned_of():
    assert "rules.routes = true" in route(rules={}).loaded.warnings()[0]
    assert "from ever reaching" in route(roads="b-c c-d h>d").loaded.warnings()[0]


@pytest.mark.parametrize("seed", range(1, 13))
def test_a_generated_city_has_a_far_destination_by_fast_roads_and_by_slow(seed):
    city = with_routes(seed)
    assert city.holds_together()
    assert 9 <= city.to_go(GRID.start) <= 11
    for shunned in ("fast", "slow"):
        costs = city.costs_to(city.destinations, lambda a, b, shunned=shunned: city.kinds[a, b] == shunned)
        assert costs[GRID.start] == 0
    _, behind, ahead = starts_in(city, 3, GRID.start)
    assert (city.gap(behind, GRID.start), ahead) == (1, city.destinations[0])


def test_nothing_in_the_road_is_told_of_twice_in_a_chase():
    assert all(len(set(KINDS[kind].colour)) >= len(GRID.ids) for kind in (POTENTIAL, HAZARD, INNOCENTS))
    colour = {line for kind in (POTENTIAL, HAZARD, INNOCENTS) for line in KINDS[kind].colour}
    for seed in range(5):
        match = bots(shipped("night-city"), seed)
        match.play()
        assert set(Counter(event.detail for event in match.game.events() if event.detail in colour).values()) == {1}


def test_the_styles_that_differ_in_pushing_are_there_only_with_the_rule():
    assert set(route().scenario.bots("quarry")) - set(Chase().scenario.bots("quarry")) == {"push", "coast"}

    def pushes(style):
        match = Match(route().loaded, seating(route().scenario, [f"quarry={style}"]), 1)
        match.play()
        return sum(
            given.figure == "us" and given.key == "push" and given.answer.verb == "push"
            for e in match.game.journal
            for given in e.answers
        )

    assert pushes("push") > pushes("coast") == 0


def test_by_the_book_reaches_a_getaways_rules():
    (switch,) = (each for each in shipped("countdown").scenario.tuning.choices() if "getaway’s" in each.label)
    plain = shipped("countdown", *(f"{key}=false" for key in (switch.key, *switch.also)))
    assert switch.by_the_book is False
    assert not plain.scenario.stages[1].tuning.house_rules()
