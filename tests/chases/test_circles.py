"""The five kinds of circle, and what is known of them."""

from fractions import Fraction

import pytest

from skirmish.engine.questions import Order
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, ORDERS
from tests.chases.charts import FAIL, FUMBLE, PASS, Chase, percent


def test_a_dead_end_is_left_only_by_the_way_in_even_against_the_arrows():
    chase = Chase(roads="b-c c>d d-e", holds={"d": "dead end"})
    assert chase.facts("us drive d", "us drive e", dice=[PASS], refused="by the way in")["us.circle"] == "d"
    assert chase.facts("us drive d", "us drive c", dice=[PASS, PASS])["us.circle"] == "c"


def test_a_quarry_cornered_in_a_dead_end_is_at_minus_twenty_against_capture():
    odds = Chase(holds={"c": "dead end"}, them={"at": "c"}).odds("")
    assert odds["result"]["pursuers"] == percent(56) * percent(53)


def test_a_hazard_is_checked_on_entry_at_no_penalty():
    odds = Chase(holds={"x": "hazard"}).odds("us drive d x")
    assert odds["us.stuck"][True] == percent(33) * percent(47) * percent(33)


def test_a_stuck_car_spends_its_next_turn_on_the_hazard():
    chase = Chase(holds={"d": "hazard"})
    facts = chase.facts("us drive d", "us drive e", dice=[PASS, FAIL, PASS], refused="stuck")
    assert (facts["us.circle"], facts["us.stuck"]) == ("d", False)
    assert chase.facts("us drive d", "", dice=[PASS, FAIL, FAIL])["us.stuck"]


def test_a_critical_failure_at_a_hazard_does_a_die_to_each_occupant():
    chase = Chase(holds={"d": "hazard"}, people=[{"id": "bo", "score": 40}], us={"passengers": ["bo"]})
    facts = chase.facts("us drive d", dice=[PASS, FUMBLE, 4, 7])
    assert (facts["mav.bp"], facts["bo.bp"]) == (29, 3)
    assert chase.odds("us drive d")["mav.bp"][33] == 1 - percent(67) * percent(3)


def test_a_potential_hazard_is_an_extra_action_and_then_hinders_only_pursuers():
    chase = Chase(holds={"d": "potential hazard"}, them={"at": "x"})
    odds = chase.odds("us drive d; us block; them drive d")
    assert odds["them.stuck"][True] == percent(67) * percent(47) * percent(56) * percent(44)
    assert chase.odds("us drive d; them drive d")["them.stuck"] == {False: 1}


def test_a_potential_hazard_gives_one_try():
    chase = Chase(holds={"d": "potential hazard"})
    turns = ("us drive d; us block", "us drive x", "us drive d; us block")
    assert chase.facts(*turns, dice=[PASS, FAIL, PASS, PASS], refused="turn ended")["us.circle"] == "d"


def test_stopping_for_innocents_loses_the_next_move():
    chase = Chase(holds={"d": "innocents"})
    assert chase.facts("us drive d", "us drive e", dice=[PASS], refused="stopped")["us.circle"] == "d"
    assert chase.facts("us drive d", "", "us drive e", dice=[PASS, PASS])["us.circle"] == "e"


def test_a_failed_swerve_costs_score_and_does_not_stop_the_car():
    facts = Chase(holds={"d": "innocents"}).facts("us drive d; us swerve", "us drive e", dice=[PASS, FAIL, PASS])
    assert (facts["result"], facts["grade"], facts["score"]) == ("quarry", "reckless", 75)


def test_villains_ignore_innocents():
    holds = {"a": "innocents"}
    assert Chase(holds=holds).odds("them drive a")["them.halted"] == {False: 1}
    assert Chase(holds=holds, them={"villains": False}).odds("them drive a")["them.halted"][True] == percent(56)


def test_lost_em_ends_the_chase_for_whoever_enters():
    assert Chase(holds={"d": "lost em"}).odds("us drive d")["result"]["quarry"] == percent(67)
    facts = Chase(holds={"a": "lost em"}).facts("them drive a", dice=[PASS])
    assert (facts["them.status"], facts["result"]) == ("lost", "quarry")


@pytest.mark.parametrize(("reveal", "known"), [("entry", "bc"), ("sight", "abcdex"), ("all", "abcdefghx")])
def test_what_is_revealed(reveal, known):
    scenario = Chase(rules={"chase_reveal": reveal}).scenario
    holds = scenario.view(scenario.start, "quarry").ledger.holds
    assert "".join(name for name, kind in zip("abcdefghx", holds, strict=True) if kind != "?") == known


def test_a_sensor_suite_shows_the_next_circles():
    scenario = Chase(us={"upgrades": ["Sensor Suite"]}).scenario
    assert scenario.view(scenario.start, "quarry").ledger.holds.count("clear") == 4


def asked(chase):
    match = Match(chase.loaded, {"quarry": HUMAN, "pursuers": ORDERS}, 0)
    match.play()
    return match.scenario.view(match.game.world, "quarry"), match.waiting


def test_an_unseen_circle_is_previewed_at_the_tables_odds_and_a_bot_cannot_tell_it_apart():
    shown = []
    for kind in ("lost em", "dead end"):
        chase = Chase(holds={"d": kind})
        view, question = asked(chase)
        bot = chase.scenario.bots("quarry")["careful"]
        shown.append(
            (
                chase.scenario.presenter.preview(view, question, Order("drive", ("d",))),
                bot(chase.scenario.setting, view, question, 1),
            )
        )
    assert shown[0] == shown[1]
    rows = {row.label: row.value for row in shown[0][0].rows}
    # So near the start a Lost 'em is rerolled, which leaves three Hazards in nine.
    assert rows["Gets there and is stuck"] == f"{round(100 * percent(67) * Fraction(3, 8) * percent(33))}%"
    assert (shown[0][0].headline, rows["On a failure, another road at −20"]) == ("67%", "47%")
