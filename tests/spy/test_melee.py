"""The Melee Phase, the unconscious, and taking weapons."""

import pytest

from skirmish.engine.dice import ScriptedDice
from skirmish.engine.questions import Order
from skirmish.files.errors import BadInput
from skirmish.play.match import Match
from tests.spy.positions import Position, agent, figure, goon, guard, wall

CHARGE = "vale charge mark"
OOF = [4, 2]
"""Brawn 4 beats Brawn 2 by 4."""


def brawl(*others, vale=None, mark=None, **keys):
    return Position(agent(5, 10, **(vale or {})), goon(10, 10, **(mark or {})), *others, **keys)


@pytest.mark.parametrize(
    ("dice", "status", "alarm"),
    [
        ([1, 3], "active", "A noisy melee"),
        ([1, 2], "dead", "A noisy melee"),
        ([2, 1], "dead", "A noisy melee"),
        ([3, 1, 2], "unconscious", None),
        ([5, 1, 2], "unconscious", None),
        ([6, 1], "dead", None),
    ],
    ids=["draw", "unh by 1", "unh by 3", "oof by 4", "oof by 6", "argh by 7"],
)
def test_an_agent_charges_a_goon(dice, status, alarm):
    game = brawl().play(CHARGE, dice=dice)
    assert (game.mark.status, game.alarm) == (status, alarm)


@pytest.mark.parametrize(
    ("dice", "status", "brawn"), [([1, 1], "active", 3), ([1, 3, 2], "unconscious", 4), ([1, 6], "dead", 0)]
)
def test_even_agents_lose_and_that_raises_the_alarm(dice, status, brawn):
    game = brawl(mark={"brawn": 6}).play(CHARGE, dice=dice)
    assert (game.vale.status, game.vale.brawn, game.alarm) == (status, brawn, "A noisy melee")


@pytest.mark.parametrize(("dice", "alarm"), [([*OOF, 2], "A noisy melee"), ([6, 1], None)])
def test_with_loud_knockouts_only_a_kill_is_silent(dice, alarm):
    assert brawl(rules={"silent_knockouts": False}).play(CHARGE, dice=dice).alarm == alarm


def test_a_knockout_can_be_witnessed():
    assert brawl(goon(40, 30, "other")).play(CHARGE, dice=[*OOF, 2]).alarm == "A witness"


@pytest.mark.parametrize(
    ("kit", "bonus"),
    [
        ({"weapons": ["pistol"]}, 0),
        ({"weapons": ["cosh"]}, 1),
        ({"weapons": ["cs gas", "sword"]}, 1),
        ({"abilities": ["ruthless"]}, 1),
        ({"abilities": ["ruthless"], "weapons": ["sword"]}, 2),
    ],
)
def test_ruthless_and_one_melee_weapon_each_add_one(kit, bonus):
    assert brawl(vale=kit).play(CHARGE, dice=[1, 3 + bonus]).log.count("A draw: the melee goes on") == 1


def test_a_melee_goes_on_a_round_a_turn_with_current_brawn():
    game = brawl().play(CHARGE, "", dice=[1, 4, 1, 3])
    assert game.vale.brawn == 2


def test_a_figure_may_walk_out_of_a_melee():
    assert brawl().play(CHARGE, "mark move 20,10", dice=[1, 3]).asked("melee") == ["vale", "mark"]


def test_a_charged_guard_may_walk_off_before_the_fight():
    assert not Position(agent(16, 10), guard(20, 10)).play("vale charge gate", dice=[6, 4]).asked("melee")


def test_a_plain_move_into_contact_starts_a_melee():
    assert brawl().play("vale move 8.9,10", dice=[6, 1]).mark.status == "dead"
    assert brawl().play("vale move 8.8,10").mark.status == "active"


def test_there_is_no_contact_through_a_wall():
    assert not brawl(walls=[wall((9.5, 0), (9.5, 40))]).play("vale move 9,10").asked("melee")


def test_a_henchman_counts_bullets_and_blows_together():
    position = Position(agent(5, 10, weapons=["smg"]), figure("henchman", "ho", 10, 10, brawn=5))
    assert position.play("vale charge ho", dice=[3, 1]).ho.brawn == 3
    assert position.play("vale shoot ho", "vale charge ho", dice=[6, 1, 1]).ho.status == "dead"


def test_each_figure_rolls_once_against_all_whom_he_touches():
    position = Position(agent(10, 10), goon(11, 10), goon(9, 10, "other", brawn=6))
    game = position.play("", dice=[3, 4, 2])
    assert (game.mark.status, game.vale.brawn, game.other.status) == ("dead", 3, "active")


def test_two_narrow_losses_are_two_hits():
    assert Position(agent(10, 10), goon(11, 10), goon(9, 10, "other")).play("", dice=[1, 4, 4]).vale.brawn == 2


@pytest.mark.parametrize(("dice", "alarm"), [([6, 1, 3], None), ([6, 1, 1], "A noisy melee")])
def test_a_clean_blow_does_not_hush_a_clumsy_one(dice, alarm):
    game = Position(agent(9, 10), agent(11, 10, "kay"), goon(10, 10)).play("", dice=dice)
    assert (game.mark.status, game.alarm) == ("dead", alarm)


def test_all_melees_are_simultaneous_so_the_fallen_witness_nothing():
    position = brawl(agent(5, 20, "kay"), goon(10, 20, "other"))
    assert position.play(f"{CHARGE}; kay charge other", dice=[6, 1, 6, 1]).alarm is None


def test_the_unconscious_wake_after_their_turns_and_raise_the_alarm():
    asleep = brawl().play(CHARGE, "", dice=[*OOF, 2])
    assert (asleep.mark.status, asleep.alarm) == ("unconscious", None)
    awake = brawl().play(CHARGE, "", "", dice=[*OOF, 2])
    assert (awake.mark.status, awake.mark.brawn, awake.alarm) == ("active", 2, "A sleeper woke")


def test_finishing_off_is_silent_and_comes_before_waking():
    game = brawl().play(CHARGE, "vale finish mark", dice=[*OOF, 1])
    assert (game.mark.status, game.alarm) == ("dead", None)


def test_finishing_off_takes_a_turn_begun_in_contact():
    game = brawl().play(CHARGE, "vale move 5,10", "vale finish mark", dice=[*OOF, 6], refused="touching")
    assert game.mark.status == "unconscious"


def test_an_antagonist_finishes_off_an_agent():
    assert brawl(mark={"brawn": 6}).play(CHARGE, "mark finish vale", dice=[1, 3, 6]).vale.status == "dead"


def test_the_unconscious_can_be_shot():
    game = brawl(vale={"weapons": ["silenced pistol"]}).play(CHARGE, "vale shoot mark", dice=[*OOF, 6, 2])
    assert (game.mark.status, game.alarm) == ("dead", None)


def test_the_winner_takes_weapons_at_once_and_any_number_of_grenades():
    position = brawl(vale={"weapons": ["pistol"]}, mark={"weapons": ["smg"], "grenades": {"frag": 9}})
    game = position.play(f"{CHARGE}; vale loot smg; vale loot grenades", dice=[*OOF, 6])
    assert (game.vale.weapons, len(game.vale.grenades)) == (("pistol", "smg"), 9)
    assert (game.mark.weapons, game.mark.grenades) == ((), ())


def test_a_melee_weapon_counts_towards_the_two_that_may_be_carried():
    position = brawl(vale={"weapons": ["pistol", "cosh"]}, mark={"weapons": ["smg"]})
    game = position.play(f"{CHARGE}; vale loot smg; vale loot smg cosh", dice=[6, 1], refused="already carries 2")
    assert (game.vale.weapons, game.mark.weapons, game.asked("loot")) == (("pistol", "smg"), ("cosh",), ["vale"])
    with pytest.raises(BadInput, match="weapons"):
        brawl(vale={"weapons": ["pistol", "cosh", "smg"]})


def test_searching_a_body_takes_a_full_turn_in_contact():
    position = brawl(vale={"weapons": ["silenced pistol"]}, mark={"weapons": ["smg"]})
    turns = ("vale shoot mark", "vale search mark; vale approach mark", "vale search mark; vale loot smg")
    assert position.play(*turns, dice=[6], refused="touching").vale.weapons == ("silenced pistol", "smg")


def test_a_friends_weapon_can_be_taken():
    position = Position(agent(5, 10), agent(6, 10, "kay", brawn=1, weapons=["cosh"]), goon(7, 10))
    assert position.play("", "vale search kay; vale loot cosh", dice=[1, 2]).vale.weapons == ("cosh",)


def test_a_body_dragged_away_is_not_searched():
    position = Position(agent(9, 10), agent(10, 11, "kay", brains=1), goon(10, 10, weapons=["smg"]))
    game = position.play("", "vale search mark; kay drag mark 10,16", dice=[6, 1, 6])
    assert game.asked("loot") == ["vale", "kay"]


def test_dropping_a_weapon_is_free():
    vale = brawl(vale={"weapons": ["cosh"]}).play("vale drop cosh; vale move 5,20").vale
    assert (vale.weapons, vale.at) == ((), (5, 20))


def test_nobody_is_asked_to_swap_a_weapon_for_one_no_better():
    for carried, asked in ((["knife"], False), (["smg"], True)):
        position = Position(agent(10, 10, brawn=10, weapons=["cosh"]), goon(11, 10, weapons=carried))
        match = Match(position.loaded, {"agents": "human", "antagonists": "orders"}, 1)
        match.dice = ScriptedDice([6, 1])
        match.play(1)
        match.give(Order("pass"))
        match.play(1)
        assert (match.waiting is not None) == asked
