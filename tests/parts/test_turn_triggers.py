"""Triggers that wait for a turn."""

from fractions import Fraction
from itertools import pairwise

import pytest

from skirmish.files.errors import BadInput
from tests.parts.tables import COVERT_OPS, SPY, cell, every_system, guard, hero, log_of, played, table
from tests.positions import wall, zone


def on_turn(turn, **when):
    return {"when": {"event": "turn", "turn": turn, **when}, "do": {"say": "Midnight."}}


@every_system
@pytest.mark.parametrize("trigger", [on_turn(3), on_turn(1, delay=2)])
def test_it_goes_off_once_as_its_turn_begins(system, trigger):
    log = log_of(played(table(system, hero(system), guard(system), triggers=[trigger]), "", "", "", ""))
    assert log.count("Midnight.") == 1
    assert log[log.index("Midnight.") - 1] in ("Turn 3", "Round 3")


def test_a_side_whose_men_are_still_to_come_is_not_beaten():
    arrival = {"when": {"event": "turn", "turn": 3}, "do": {"arrive": ["jailer"]}}
    fight = table(COVERT_OPS, hero(COVERT_OPS), guard(COVERT_OPS), triggers=[arrival])
    assert played(fight, "", "", "").game.world.pieces["jailer"].status == "active"


@pytest.mark.parametrize(
    ("when", "message"),
    [({"event": "turn"}, "say which turn"), ({"event": "alarm", "turn": 2}, '"alarm" takes no turn')],
)
def test_a_bad_one_is_an_error(when, message):
    with pytest.raises(BadInput, match=message):
        table(SPY, hero(SPY), triggers=[{"when": when, "do": {}}])


@every_system
def test_check_warns_of_one_after_the_last_turn(system):
    [problem] = table(system, hero(system), triggers=[on_turn(21)]).scenario.warnings()
    assert problem.message == "the game ends with turn 20, so this never goes off"


@every_system
@pytest.mark.parametrize("delay", [0, 1])
def test_one_with_a_chance_is_rolled_for_once(system, delay):
    trigger = {"when": {"event": "turn", "turn": 1, "delay": delay, "chance": 35}, "do": {"unlock": ["cell"]}}
    facts = table(system, hero(system), triggers=[trigger], **cell()).odds("", "", "")
    assert facts["cell.state"] == {"closed": Fraction(35, 100), "locked": Fraction(65, 100)}


def test_under_fog_the_defenders_hear_nothing_of_a_roll_for_what_the_intruders_set_off():
    trigger = {"when": {"event": "enter", "target": "mat", "chance": 1}, "do": {"alarm": True}}
    keys = {"zones": [zone("mat", 0, 0, 3, 2)], "walls": [wall((0, 6), (16, 6))], "rules": {"fog": True}}
    match = played(table(SPY, hero(SPY), guard(SPY), triggers=[trigger], **keys), "vale move 2,1")
    before, entry = next(pair for pair in pairwise(match.game.journal) if pair[0].world.agenda[0].name == "chance_it")
    [rolled] = entry.events
    assert match.scenario.witnessed(before.world, entry.world, rolled, "agents") is rolled
    assert match.scenario.witnessed(before.world, entry.world, rolled, "antagonists") is None
