"""Profiles, and the abilities that are acts of their own. The rest are tested with the rules that they alter."""

import pytest

from skirmish.engine.events import Fired
from skirmish.files.errors import BadInput
from tests.spy.positions import STILL, Position, agent, civilian, figure, goon, guard, partition, thing, wall

SMG = ["smg"]
CHARM = "vale charm gate"


@pytest.mark.parametrize(
    ("rank", "cap"), [("goon", 6), ("henchman", 7), ("lieutenant", 8), ("rogue", 10), ("boss", 10), ("agent", 10)]
)
def test_each_stat_has_its_ranks_cap_and_there_is_no_budget(rank, cap):
    best = Position(figure(rank, "one", 5, 5, cool=cap, brains=cap, brawn=cap)).play().one
    assert (best.cool, best.brains, best.brawn) == (cap, cap, cap)
    for stat in ("cool", "brains", "brawn"):
        for wrong in (0, cap + 1):
            with pytest.raises(BadInput, match=stat):
                Position(figure(rank, "one", 5, 5, **{stat: wrong}))


def test_stats_left_out_are_the_ranks_profile():
    game = Position(agent(5, 5), goon(9, 9), civilian(20, 20), ranks={"goon": {"cool": 2}}).play()
    profiles = [(f.cool, f.brains, f.brawn) for f in (game.vale, game.mark, game.cook)]
    assert profiles == [(6, 3, 4), (2, 3, 2), (2, 3, 1)]


@pytest.mark.parametrize(("rank", "most"), [("agent", 3), ("rogue", 2), ("boss", 3), ("lieutenant", 0), ("goon", 0)])
def test_each_rank_has_room_for_so_many_abilities(rank, most):
    abilities = ["crackshot", "ruthless", "debonair", "softly softly"]
    assert len(Position(figure(rank, "one", 5, 5, abilities=abilities[:most])).play().one.abilities) == most
    with pytest.raises(BadInput, match="room for"):
        Position(figure(rank, "one", 5, 5, abilities=abilities[: most + 1]))


@pytest.mark.parametrize(("rank", "ability"), [("agent", "quick draw"), ("rogue", "paranoid"), ("boss", "quick draw")])
def test_boss_and_rogue_abilities_are_their_own(rank, ability):
    with pytest.raises(BadInput, match="not open"):
        Position(figure(rank, "one", 5, 5, abilities=[ability]))


def siren(*others, x=10, y=10, **keys):
    vale = agent(x, y, abilities=["sex appeal"], weapons=["silenced pistol"], female=True)
    return Position(vale, guard(20, 10, facing=270), *others, **keys)


def test_a_charmed_guard_ignores_her_by_ear_and_eye():
    assert siren(rules={"guard_sight": 10}).play(f"{CHARM}; vale move 18,10", dice=[STILL]).alarm is None


def test_a_charmed_guard_does_not_let_her_past():
    assert siren().play(f"{CHARM}; vale move 21,12", dice=[STILL], refused="not let her past").vale.at == (10, 10)


def test_she_may_go_round_a_charmed_guard_beyond_five_inches():
    assert siren().play(f"{CHARM}; vale move 15,17 25,17", dice=[STILL]).vale.at == (25, 17)


def test_she_cannot_charm_a_guard_from_one_side_and_pass_him_from_another():
    game = siren(x=20, y=2).play(f"{CHARM}; vale move 12,3 12,8", "vale move 28,8", dice=[STILL] * 2, refused="past")
    assert game.vale.at == (12, 8)


def test_her_approach_is_remembered_while_she_stays_near():
    turns = (f"{CHARM}; vale move 12,3 12,8", "vale move 18,8", "vale move 24,8")
    assert siren(x=20, y=2).play(*turns, dice=[STILL] * 3, refused="past").vale.at == (18, 8)


def test_a_charmed_guard_who_walks_up_to_her_bars_the_way_that_he_came():
    vale = agent(26, 2, abilities=["sex appeal"])
    position = Position(vale, guard(26, 10, patrol=[[26, 10], [14, 10]]))
    assert position.play(f"{CHARM}; vale move 16,8", "vale move 30,8", refused="past").vale.at == (16, 8)


def test_sex_appeal_ends_when_she_attacks():
    position = siren(goon(10, 13), walls=[wall((12, 11), (12, 20)), wall((12, 11), (12, 0))])
    game = position.play(f"{CHARM}; vale shoot mark", dice=[STILL, 6])
    assert (game.alarm, game.vale.charmed) == (None, ())


def test_sex_appeal_ends_at_the_alarm():
    position = siren(agent(20, 14, "kay"))
    assert position.play(f"{CHARM}; kay move 20,15", "vale move 25,12", dice=[1, STILL]).vale.at == (25, 12)


def test_sex_appeal_works_only_on_guards():
    assert siren(goon(30, 30)).play("vale charm mark", dice=[STILL], refused="only on Guards").vale.charmed == ()
    assert siren(cameras=[thing("eye", 2, 10, facing=90)]).play(CHARM, dice=[STILL]).alarm == "On camera"


def test_sex_appeal_must_be_had():
    assert Position(agent(10, 10), guard(20, 10)).play(CHARM, dice=[STILL], refused="Sex Appeal").vale.charmed == ()


def suave(female=True, x=15):
    olga = figure("lieutenant", "olga", x, 10, weapons=SMG, female=female)
    return Position(agent(5, 10, abilities=["debonair"]), agent(5, 15, "kay"), olga, alarm=True)


def test_a_female_lieutenant_must_roll_her_cool_or_less_to_attack_a_debonair_agent():
    assert suave().play("olga shoot vale", dice=[4, 6]).vale.brawn == 3
    game = suave().play("olga shoot vale; olga shoot kay", dice=[5, 6])
    assert (game.vale.brawn, game.kay.brawn) == (4, 3)


def test_debonair_does_nothing_to_a_man():
    assert suave(female=False).play("olga shoot vale", dice=[6]).vale.brawn == 3


def test_she_rolls_once_a_turn_for_charging_and_shooting_alike():
    game = suave().play("olga charge vale; olga shoot vale", "olga shoot vale", dice=[5, 1, 6], refused="bring herself")
    assert (game.olga.at, game.vale.brawn) == ((15, 10), 3)


def test_she_cannot_dodge_the_roll_by_strolling_into_contact():
    assert suave().play("olga move 6,10", refused="must charge").olga.at == (15, 10)


def test_nor_by_charging_the_man_beside_him():
    olga = figure("lieutenant", "olga", 15, 10.5, female=True)
    position = Position(agent(5.9, 11, abilities=["debonair"]), agent(5, 10, "kay"), olga, alarm=True)
    assert position.play("olga charge kay", dice=[6, 1]).asked("melee") == ["kay", "olga"]


def test_she_may_stand_beside_a_debonair_friend():
    friends = figure("lieutenant", "olga", 15, 10, female=True), figure("boss", "volkov", 5, 10, abilities=["debonair"])
    assert Position(agent(2, 2), *friends, alarm=True).play("olga move 6,10").olga.at == (6, 10)


def test_she_defends_herself_against_him_without_a_roll():
    assert suave().play("vale charge olga", dice=[1, 6]).vale.brawn == 3


def lair(ability, *others, **more):
    boss = figure("boss", "volkov", 14, 10, abilities=[ability], **more)
    return Position(agent(5, 10, weapons=SMG), boss, *others, alarm=True)


@pytest.mark.parametrize(
    ("y", "dice", "brawn", "status"), [(13, [6, 4], 4, "dead"), (13, [6, 3], 3, "active"), (13.1, [6], 3, "active")]
)
def test_a_human_shield_within_two_inches_takes_the_hit_on_a_four(y, dice, brawn, status):
    game = lair("human shield", goon(14, y)).play("vale shoot volkov", dice=dice)
    assert (game.volkov.brawn, game.mark.status) == (brawn, status)


def test_a_monologue_holds_an_agent_who_fails_cool_on_two_dice_for_one_turn():
    turns = ("volkov monologue", "vale move 5,20", "vale move 5,15")
    assert lair("monologue").play(*turns, dice=[3, 4], refused="turn ended").vale.at == (5, 15)
    assert lair("monologue").play(*turns[:2], dice=[3, 3]).vale.at == (5, 20)


def test_a_monologue_reaches_agents_in_sight_within_ten_inches():
    position = lair("monologue", agent(25, 10, "kay"), agent(14, 21.1, "far"))
    assert position.play("volkov monologue", dice=[1] * 4).asked("monologue") == ["vale", "kay"]


def test_a_monologue_is_once_a_game_and_in_place_of_shooting():
    position = lair("monologue", weapons=SMG)
    assert not position.play("volkov monologue; volkov shoot vale", dice=[1, 1], refused="one weapon").events(Fired)
    assert position.play("volkov monologue", "volkov monologue", dice=[1, 1], refused="once a game").volkov.spent


def test_a_spellbound_agent_may_still_shoot_or_pick_a_lock():
    assert lair("monologue").play("volkov monologue", "vale shoot volkov", dice=[6, 6, 6]).volkov.brawn == 3
    boss = figure("boss", "volkov", 14, 10, abilities=["monologue"])
    position = Position(agent(19.5, 10), boss, alarm=True, **partition("locked"))
    assert position.play("volkov monologue", "vale pick vault", dice=[6, 6, 1]).facts["vault.state"] == "closed"


def test_an_escape_hatch_is_used_once_after_a_hit():
    position = lair("escape hatch", hatch=[30, 10])
    assert position.play("vale shoot volkov", dice=[1]).volkov.at == (14, 10)
    assert position.play("vale shoot volkov", dice=[6]).volkov.at == (30, 10)
    again = position.play("vale shoot volkov", "volkov move 20,10; vale shoot volkov", dice=[6, 6]).volkov
    assert (again.at, again.brawn) == ((20, 10), 2)


def test_a_boss_hit_while_unconscious_does_not_use_his_hatch_later_without_a_hit():
    turns = ("vale charge volkov", "vale move 5,10; vale shoot volkov", "vale shoot volkov")
    volkov = lair("escape hatch", hatch=[30, 10]).play(*turns, dice=[5, 1, 1, 6, 1]).volkov
    assert (volkov.status, volkov.brawn, volkov.at) == ("active", 3, (14, 10))


@pytest.mark.parametrize("order", ["lowest-cool", "highest-cool"])
def test_quick_draw_shoots_before_everyone_else(order):
    yuri = figure("rogue", "yuri", 20, 10, cool=5, abilities=["quick draw"], weapons=SMG)
    figures = agent(5, 10, weapons=SMG), goon(20, 20, weapons=SMG), yuri
    position = Position(*figures, alarm=True, rules={"shooting_order": order})
    game = position.play("vale shoot yuri; mark shoot vale; yuri shoot vale", dice=[1, 1, 1])
    assert game.events(Fired)[0].figure == "yuri"
