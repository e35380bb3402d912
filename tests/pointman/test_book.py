"""The book's worked examples, and its tables."""

from fractions import Fraction

import icepool
import pytest

from skirmish.systems.pointman.book import BANDS, TEMPLATES, VEHICLES
from skirmish.systems.pointman.chase.state import personal_band
from skirmish.systems.pointman.chase.turn import bands_gained
from skirmish.systems.pointman.file import Character
from skirmish.systems.pointman.team import agent_of
from tests.pointman.missions import TORSO, Chase, agent, enemy, fight, sneak, totals


def test_two_borrowed_points_add_two_to_one_roll_and_are_gone():
    terminal = {"id": "pc", "at": [11, 10], "skill": "computers", "difficulty": 11}
    game = fight(agent(), enemy(), terminals=[terminal]).play("ann borrow 2; ann use pc", "ann use pc", dice=[1, 1])
    assert totals(game) == ["6 against 11", "4 against 11"]
    assert game.facts["group.hacker"] == 1


def test_every_template_totals_ten():
    assert sorted(TEMPLATES.values()) == [(1, 8, 1), (3, 3, 4), (4, 3, 3), (5, 3, 2)]
    assert {sum(points) for points in TEMPLATES.values()} == {10}


@pytest.mark.parametrize(("die", "alarm"), [(6, None), (5, "Seen")])
def test_a_thief_must_beat_the_guards_hacker_and_perception(die, alarm):
    guard = enemy(at=(18, 10), facing=270, skills=["perception"])
    game = sneak(agent(), guard).play("", dice=[3, die])
    assert totals(game) == [f"{die + 4 - 2} against 8"]
    assert game.alarm == alarm


def test_a_passive_guard_takes_three():
    guard = enemy(at=(18, 10), facing=270, skills=["perception"])
    game = sneak(agent(), guard, rules={"passive_guards": True}).play("", dice=[5])
    assert (totals(game), game.alarm) == (["7 against 7"], None)


def test_thief_four_conceals_four_items():
    wanted = (
        "ann reveal pistol; ann reveal garrotte; ann reveal combat knife; ann reveal suppressor; ann reveal lockpicks"
    )
    door = {"id": "gate", "points": [[50, 1], [52, 1]], "state": "locked"}
    game = sneak(agent(weapons=[]), enemy(at=(90, 10)), doors=[door]).play(wanted, refused="nothing more concealed")
    assert len(game.ann.revealed) == 4


def test_attack_nine_on_defense_six_with_a_roll_of_seven_does_ten():
    game = fight(agent(), enemy(pointman=2, thief=2, hp=20)).play("ann shoot bob", dice=[4, TORSO, 3, 4])
    assert totals(game) == ["9 against 6"]
    assert game.bob.hp == 10


@pytest.mark.parametrize(
    ("npc", "hp", "defense", "fate"),
    [
        ("young hacker", 8, 6, 2),
        ("thug", 11, 10, 0),
        ("civilian", 8, 6, 0),
        ("special forces", 16, 10, 2),
        ("jewel thief", 9, 8, 4),
    ],
)
def test_stock_npcs_are_as_printed(npc, hp, defense, fate):
    made = agent_of("x", "X", "opposition", Character(npc=npc))
    assert (made.hp, made.dossier.defense, made.fate) == (hp, defense, fate)


@pytest.mark.parametrize(
    ("levels", "armor", "derived"),
    [
        ((2, 5, 3), "none", (8, 6, 3)),
        ((5, 2, 3), "bulletproof jacket", (11, 9, 3)),
        ((6, 3, 2), "none", (12, 8, 2)),
        ((3, 4, 6), "heavy tactical gear", (9, 11, 6)),
        ((6, 4, 0), "hidden-armored suit", (12, 9, 1)),
    ],
)
def test_anyone_else_follows_the_formulas(levels, armor, derived):
    made = agent_of("x", "X", "agents", Character(pointman=levels[0], hacker=levels[1], thief=levels[2], armor=armor))
    assert (made.hp, made.dossier.defense, made.fate) == derived


def rides(ours, theirs, **where):
    vehicles = [{"id": "car", "kind": ours, "driver": "ann"}, {"id": "tail", "kind": theirs, "driver": "bob", **where}]
    return Chase([agent(), enemy()], vehicles).scenario.start.ledger.rides


def test_sedans_at_close_put_their_passengers_at_medium():
    assert BANDS[personal_band(*rides("sedan", "sedan", start="close"))] == "Medium"


def test_riders_at_medium_start_their_motorcycles_at_close():
    car, tail = rides("motorcycle", "motorcycle", apart="medium")
    assert (BANDS[tail.gap], BANDS[personal_band(car, tail)]) == ("Close", "Medium")


def test_long_for_the_speedboat_is_medium_for_the_gunboat():
    speedboat, gunboat = rides("speedboat", "gunboat", start="medium")
    assert (BANDS[personal_band(speedboat, gunboat)], BANDS[personal_band(gunboat, speedboat)]) == ("Long", "Medium")


def test_the_chase_table():
    assert [bands_gained(lead) for lead in range(-6, 7)] == [-2, -2, -1, -1, 0, 0, 0, 0, 0, 1, 1, 2, 2]
    assert bands_gained(7) >= len(BANDS) <= -bands_gained(-7)


def test_there_are_sixteen_vehicles_and_the_helicopters_columns_are_mended():
    assert sum(1 for vehicle in VEHICLES.values() if vehicle.body) == 16
    assert VEHICLES["standard helicopter"][:4] == (5, 25, 1, 1)
    assert VEHICLES["assault chopper"][:4] == (10, 30, 1, 1)


def test_a_pistols_odds_agree_with_icepool():
    die = icepool.d6.explode(depth=12)
    margin = die + 5 - 8
    left = icepool.map(lambda over, dice: 11 if over < 0 else max(0, 11 - dice - min(over, 12)), margin, die + die)
    odds = fight(agent(), enemy()).odds("ann shoot bob")["bob.hp"]
    for hp in range(12):
        assert abs(odds.get(hp, 0) - Fraction(left.quantity(hp), left.denominator())) < 1e-6
