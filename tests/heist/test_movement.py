"""Squares, speed, load and the steps of a turn."""

import pytest

from tests.heist.positions import FAIL, PASS, Position, checks, crook, idle, npc, partition, robbery
from tests.positions import cover, wall, zone


@pytest.mark.parametrize(
    ("order", "end", "refused"),
    [
        ("move 17,5", (17.5, 5.5), None),
        ("move 18,5", (5.5, 5.5), "can move 12"),
        ("move 13,13", (13.5, 13.5), None),
        ("move 14,13", (5.5, 5.5), "That is 13 squares"),
        ("move 11,5 11,11", (11.5, 11.5), None),
        ("sneak 11,5", (11.5, 5.5), None),
        ("sneak 12,5", (5.5, 5.5), "can sneak 6"),
        ("crouch; ada move 15,5", (5.5, 5.5), "can move 9"),
        ("prone; ada move 9,5", (5.5, 5.5), "can move 3"),
        ("move 5,-1", (5.5, 5.5), "off the table"),
    ],
)
def test_h14_squares_a_turn(order, end, refused):
    assert Position(crook()).play(f"ada {order}", refused=refused).ada.at == end


def test_h14_a_longer_turn_goes_further():
    assert Position(crook(), rules={"turn_seconds": 4}).play("ada move 29,5").facts["ada.squares"] == 24


def test_h14_no_corner_is_cut_and_no_wall_crossed():
    position = Position(crook(), walls=[wall((6, 0), (6, 6))], rules={"turn_seconds": 0.5})
    assert position.play("ada move 6,5").log[-1] == "Ada moves 3 squares east"
    Position(crook(), **partition()).play("ada move 10,5", refused="no way there")


def test_low_cover_costs_one_more_and_cannot_be_stopped_on():
    position = Position(crook(), cover=[cover("hard", 8, 0, 1, 16)])
    assert position.play("ada move 16,5").ada.at == (16.5, 5.5)
    position.play("ada move 17,5", refused="That is 13 squares")
    position.play("ada move 8,5", refused="on furniture")


def test_people_pass_each_other_unless_one_is_hostile():
    corridor = {"walls": [wall((0, 5), (40, 5)), wall((0, 6), (40, 6))]}
    assert Position(crook(), npc(7), **corridor).play("ada move 9,5").ada.at == (9.5, 5.5)
    Position(crook(), npc(7), **corridor).play("ada move 7,5", refused="Mark is on that square")
    Position(crook(), npc(7, suspicion=4), **corridor).play("ada move 9,5", refused="no way there")


@pytest.mark.parametrize(("damage", "squares"), [(7, 21), (8, 17), (14, 17), (15, 12), (22, 12), (23, 8), (27, 4)])
def test_h30_wounds_slow_at_or_under_each_share(damage, squares):
    """Health 30, and 21 squares when unhurt. The last row is for someone who is already unconscious."""
    position = Position(crook(weapons=["Panzerfaust"]), npc(15, body=20, mind=0))
    dice = [(damage + n) // 4 for n in range(4)]
    game = position.play("ada shoot mark", dice=[PASS, *dice, *[1] * (damage > 26)])
    assert game.facts["mark.squares"] == squares


def test_h30_a_wound_shortens_the_next_move():
    position = Position(crook(), npc(9, weapons=["Glock 17"]))
    game = position.play("mark shoot ada", "ada move 5,15", dice=[PASS, 5], refused="can move 9")
    assert game.ada.health == 12.5


@pytest.mark.parametrize(
    ("pounds", "perks", "squares"),
    [(40, [], 12), (41, [], 9), (49, [], 9), (50, [], 7), (65, [], 4), (90, [], 1), (139, [], 1), (140, [], 0),
     (48, ["Pack Rat"], 12), (49, ["Pack Rat"], 9)],
)  # fmt: skip
def test_h31_loot_past_strength_slows(pounds, perks, squares):
    position = Position(crook(perks=perks), **robbery(weight=pounds))
    game = position.play("ada take gem", "ada move 25,5", refused=f"can move {squares}")
    assert game.facts["ada.squares"] == squares


def test_h32_a_full_stoner_belt_is_too_heavy():
    assert Position(crook(weapons=["Stoner 63"])).play().facts["ada.squares"] == 4


def test_h16_one_of_each_step_in_a_fixed_order():
    position = Position(crook(weapons=["Glock 17"], tools=["Wire"]), npc(17), rules={"sight": 1})
    game = position.play("ada shoot mark; ada locate; ada wire; ada move 9,5", dice=[PASS, PASS, FAIL])
    assert [line.split()[1] for line in game.log[1:6]] == ["moves", "sets", "searches", "finds", "misses"]
    position.play("ada move 6,5; ada move 7,5", refused="Move step of this turn is over")
    position.play("ada locate; ada locate", dice=[PASS], refused="General step of this turn is over")


def test_h16_stance_is_free():
    position = Position(crook())
    assert position.play("ada move 17,5; ada crouch").ada.stance == "crouched"
    assert position.play("ada crouch", "ada stand").ada.stance == "standing"
    assert position.play("ada crouch; ada prone; ada stand").ada.stance == "standing"


def test_doors_open_as_the_crew_pass_and_shut_if_told():
    position = Position(crook(), **partition("closed"))
    assert position.play("ada move 12,5").facts["vault.state"] == "open"
    assert position.play("ada move shut 12,5").facts["vault.state"] == "closed"
    assert position.play("ada move 9,5; ada open vault").facts["vault.state"] == "open"
    position.play("ada open vault", refused="not touching the vault door")


def test_a_patrol_walks_its_corners_and_leaves_doors_as_it_found_them():
    position = Position(crook(0, 0), npc(8, patrol=[[8, 5], [14, 5]], keys=["vault"]), **partition("locked"))
    games = [position.play(*idle(turns)) for turns in (1, 2, 3)]
    assert [(game.mark.at[0], game.facts["vault.state"]) for game in games] == [
        (x, "locked") for x in (12.5, 14.5, 10.5)
    ]


def test_an_npc_goes_back_to_his_post_except_in_a_plain_fight():
    assert Position(crook(), npc(20), **robbery()).play("mark move 24,5", "").mark.at == (20.5, 5.5)
    assert Position(crook(), npc(20)).play("mark move 30,5", "").mark.at == (30.5, 5.5)


def test_a_grappling_hook_crosses_a_drop_but_no_wall():
    ada, gap = crook(8, tools=["Grappling Hook"]), [zone("gap", 9, 0, 3, 16, passable=False)]
    position = Position(ada, zones=gap)
    game = position.play("ada swing 12,5", dice=[PASS])
    assert (game.ada.at, checks(game)) == ((12.5, 5.5), [("Light Tool", 10)])
    assert position.play("ada swing 12,5", dice=[FAIL]).ada.at == (8.5, 5.5)
    position.play("ada swing 13,5", refused="within 4")
    Position(ada, **partition()).play("ada swing 12,5", refused="in the way")


def test_entering_a_zone_springs_its_trigger():
    trigger = {"when": {"event": "enter", "target": "hall"}, "do": {"arrive": ["mark"]}}
    position = Position(crook(), npc(30), zones=[zone("hall", 8, 0, 1, 16)], triggers=[trigger])
    assert [position.play(f"ada move {x},5").mark.status for x in (7, 9)] == ["reserve", "active"]
