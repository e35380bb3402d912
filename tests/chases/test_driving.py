"""Moving, the gap, capture and escape."""

import pytest

from tests.chases.charts import FAIL, PASS, Chase, percent


@pytest.mark.parametrize(
    ("score", "chances"),
    [(36, (37.0, 47.7, 50.8)), (55, (56.0, 71.8, 76.3)), (66, (67.0, 82.5, 87.2)), (75, (76.0, 89.4, 93.2))],
)
def test_each_further_road_is_at_another_minus_twenty(score, chances):
    chase = Chase(roads="a-b b-c b-d b-e", cop={"score": score})
    for count, chance in enumerate(chances, 1):
        stays = chase.odds(f"them drive {' '.join('ade'[:count])}")["them.circle"]["b"]
        assert round(float(100 * (1 - stays)), 1) == chance


def test_a_car_goes_one_circle_a_turn_and_may_stay_put():
    assert Chase().facts("us drive d; us drive e", dice=[PASS], refused="Only a car")["us.circle"] == "d"
    assert Chase().facts("")["us.circle"] == "c"


def test_roads_may_be_tried_one_order_at_a_time_but_each_only_once():
    assert Chase().facts("us drive d; us drive x", dice=[FAIL, PASS])["us.circle"] == "x"
    assert Chase().facts("us drive d; us drive d", dice=[FAIL], refused="has been tried")["us.circle"] == "c"


@pytest.mark.parametrize(("roads", "reason"), [("b-c d>c", "one-way"), ("b-c b-d", "No road leads")])
def test_a_road_that_is_not_there_or_runs_the_other_way_is_refused(roads, reason):
    assert Chase(roads=roads).facts("us drive d", refused=reason)["us.circle"] == "c"


def test_the_gap_is_counted_only_once_the_pursuer_has_moved():
    odds = Chase(them={"at": "a"}).odds("us drive d; them drive b")
    assert odds["result"]["quarry"] == percent(67) * percent(44)
    assert odds["mav.status"]["escaped"] == odds["result"]["quarry"]


def test_the_gap_ignores_the_arrows():
    assert Chase(roads="a-b c>b c-d a-y y-z z-w w-c").facts("us drive d", dice=[PASS])["them.gap"] == 2


def test_the_quarry_escapes_only_when_every_pursuer_is_lost():
    second = {"id": "van", "side": "pursuers", "at": "a", "driver": "bob"}
    chase = Chase(people=[{"id": "bob", "score": 50}], cars=[second])
    facts = chase.facts("us drive d", dice=[PASS])
    assert (facts["van.status"], facts["them.status"], facts["result"]) == ("lost", "active", "none")
    assert chase.facts("us drive d", "us drive e", dice=[PASS, PASS])["result"] == "quarry"


def test_a_capture_needs_the_pursuer_to_pass_and_the_quarry_to_fail_with_no_penalty_for_driving():
    odds = Chase().odds("them drive c")
    assert odds["result"]["pursuers"] == percent(56) * percent(56) * percent(33)


def test_the_turn_limit_is_a_time_out():
    facts = Chase(turn_limit=2).facts("", "")
    assert (facts["result"], facts["grade"]) == ("timeout", "timeout")


def test_a_bone_buys_a_reroll_and_is_declined_by_default():
    chase = Chase(mav={"bones": 3})
    assert chase.odds("us drive d")["us.circle"]["d"] == percent(67)
    odds = chase.odds("us drive d; mav reroll")
    assert (odds["us.circle"]["c"], odds["mav.bones"][2]) == (percent(33) ** 2, percent(33))


def test_a_scenario_written_for_the_pursuers_is_graded_for_them():
    chase = Chase(play="pursuers", them={"at": "c"})
    assert list(chase.scenario.sides) == ["pursuers", "quarry"]
    assert chase.facts("", dice=[PASS, FAIL])["grade"] == "clean"
