"""Exact odds from the rules, against tables worked out on paper and against icepool."""

from fractions import Fraction
from itertools import product

import pytest
from icepool import d6

from skirmish.engine.world import Table
from skirmish.systems.spy_skirmish.guards import Reaction, disturbed_roll
from tests.spy.positions import Position, agent, cover, figure, goon, guard, partition, wall

DISTURBED = {1: (0, 1, 2, 1, 2), 0: (1, 1, 2, 1, 1), -1: (2, 1, 2, 1, 0), -2: (3, 1, 2, 0, 0)}
"""Sixths for each result from the Alarm to nothing, by the net modifier."""

MELEE = {
    -3: (3, 12, 15, 3, 3, 0, 0),
    -2: (1, 9, 16, 4, 6, 0, 0),
    -1: (0, 6, 15, 5, 9, 1, 0),
    0: (0, 3, 12, 6, 12, 3, 0),
    1: (0, 1, 9, 5, 15, 6, 0),
    2: (0, 0, 6, 4, 16, 9, 1),
    3: (0, 0, 3, 3, 15, 12, 3),
    4: (0, 0, 1, 2, 12, 15, 6),
    5: (0, 0, 0, 1, 9, 16, 10),
    6: (0, 0, 0, 0, 6, 15, 15),
}
"""Thirty-sixths for each result from being killed to killing, by the difference in Brawn."""


def chance(odds, fact, value=True):
    return odds[fact].get(value, 0)


@pytest.mark.parametrize(("softly", "far", "listening"), list(product((False, True), repeat=3)))
def test_the_disturbed_roll(softly, far, listening):
    scenario = Position(agent(16, 10, abilities=["softly softly"] * softly), guard(20, 10)).scenario
    table, net = Table(scenario.setting, scenario.start), softly - far - listening
    gate = table["gate"]._replace(duty=table["gate"].duty._replace(listening=listening))
    ways = disturbed_roll(table, gate, table["vale"]._replace(moved=6 if far else 5)).outcomes()
    oracle = (d6 + net).clip(1, 6).map({4: 3})
    assert tuple(ways.get(result, ((), 0))[1] for result in Reaction) == DISTURBED[net]
    assert tuple(oracle.quantity(int(result)) for result in Reaction) == DISTURBED[net]


@pytest.mark.parametrize(
    ("softly", "hidden", "dash", "creeps"),
    [
        (False, False, "1/2", "1/3 11/18 7/9"),
        (False, True, "1/3", "1/6 13/36 37/72"),
        (True, False, "1/3", "1/6 13/36 37/72"),
        (True, True, "1/6", "0 1/18 1/9"),
    ],
)
def test_the_alarm_in_passing_one_guard(softly, hidden, dash, creeps):
    position = Position(
        agent(16, 10, abilities=["softly softly"] * softly),
        guard(20, 10, patrol=[[20, 10], [30, 10]]),
        walls=[wall((18, 0), (18, 30))] * hidden,
        rules={"patrol_speed": 0},
    )
    assert chance(position.odds("vale move 16,20"), "alarm") == Fraction(dash)
    moves = ["vale move 16,11", "vale move 16,12", "vale move 16,13"]
    assert [chance(position.odds(*moves[:n]), "alarm") for n in (1, 2, 3)] == list(map(Fraction, creeps.split()))


@pytest.mark.parametrize("difference", MELEE)
def test_one_round_of_melee(difference):
    theirs = 3 if difference >= 0 else 6
    ours = theirs + difference
    figures = agent(9, 10, brawn=ours), figure("rogue", "yuri", 10, 10, brawn=theirs)
    odds = Position(*figures).odds("")
    lost = [chance(odds, "vale.status", "dead"), chance(odds, "vale.status", "unconscious")]
    won = [chance(odds, "yuri.status", "unconscious"), chance(odds, "yuri.status", "dead")]
    hurt = chance(odds, "vale.brawn", ours - 1), chance(odds, "yuri.brawn", theirs - 1)
    found = (*lost, hurt[0], 1 - sum((*lost, *won, *hurt)), hurt[1], *won)
    assert tuple(36 * share for share in found) == MELEE[difference]
    bands = (d6 - d6 + difference).map(lambda by: sum(by > edge for edge in (-7, -4, -1, 0, 3, 6)))
    assert found == tuple(bands.probability(band) for band in range(7))
    assert chance(odds, "alarm", False) == sum(won)
    assert chance(Position(*figures, rules={"silent_knockouts": False}).odds(""), "alarm", False) == won[1]


@pytest.mark.parametrize(
    ("brains", "opens", "alarm", "alarm_first"),
    [
        (1, "1/6", "5/36", "5/11"),
        (2, "1/3", "1/9", "1/4"),
        (3, "1/2", "1/12", "1/7"),
        (4, "2/3", "1/18", "1/13"),
        (5, "5/6", "1/36", "1/31"),
        (6, "5/6", "1/36", "1/31"),
        (10, "5/6", "1/36", "1/31"),
    ],
)
def test_locks(brains, opens, alarm, alarm_first):
    position = Position(agent(19.5, 10, brains=brains), **partition("locked"))
    odds = position.odds("vale pick vault")
    opened, rang = chance(odds, "vault.state", "closed"), chance(odds, "alarm")
    assert (opened, rang, rang / (opened + rang)) == (Fraction(opens), Fraction(alarm), Fraction(alarm_first))
    assert opened == d6.map(lambda face: face <= brains and face != 6).probability(True)
    assert chance(position.odds(*["vale pick vault"] * 2), "alarm") == rang + (1 - opened - rang) * rang


@pytest.mark.parametrize(("cool", "inches", "need"), [(1, 5, 8), (2, 5, 8), (3, 3, 6), (4, 5, 8), (6, 1, 4)])
def test_a_pistol_shot(cool, inches, need):
    position = Position(agent(5, 9, cool=cool, weapons=["silenced pistol"]), goon(6 + inches, 10))
    odds = position.odds("vale move 5,10; vale shoot mark")
    hits = d6.map(lambda face: face != 1 and face + cool >= need).probability(True)
    assert (chance(odds, "mark.status", "dead"), chance(odds, "alarm")) == (hits, 1 - hits)


def test_brian_mcmaster_hits_two_times_in_three():
    figures = agent(5, 9, weapons=["smg"]), goon(20, 10, weapons=["rifle"])
    position = Position(*figures, cover=[cover("hard", 17, 5, 1, 10)], alarm=True)
    odds = position.odds("vale move 5,10; mark shoot vale; vale shoot mark")
    assert chance(odds, "mark.status", "dead") == Fraction(2, 3)


def test_a_gassed_goon_is_still_asleep_two_turns_later():
    odds = Position(agent(5, 10, grenades={"gas": 1}), goon(20, 10)).odds("vale throw gas 15,10", "", "")
    assert chance(odds, "mark.status", "unconscious") == ((d6 < 6) & (d6 > 2)).probability(True)
