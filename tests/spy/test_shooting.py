"""The Shooting Phase, and being hit."""

import re

import pytest

from skirmish.engine.events import Fired, Rolled
from skirmish.files.errors import BadInput
from tests.spy.positions import Position, agent, cover, figure, goon, partition, wall

SMG, QUIET = ["smg"], ["silenced pistol"]
LOW_WALL, HEDGE = cover("hard", 17, 5, 1, 10), cover("soft", 15, 5, 1, 10)
STEP = "vale move 5,10.01"
"""Just enough not to have stood still."""


def needed(game, who="vale"):
    """The score needed by a figure's last shot."""
    last = [roll for roll in game.events(Rolled) if roll.figure == who][-1]
    return int(re.match(r"Needed (-?\d+)", last.detail.replace("−", "-"))[1])


def duel(*others, mark=None, **keys):
    """Two SMGs at Medium range: 5 to hit."""
    return Position(agent(5, 10, weapons=SMG), goon(20, 10, weapons=SMG, **(mark or {})), *others, alarm=True, **keys)


def range_of(gun, inches, **more):
    return Position(agent(1, 2, weapons=[gun], **more), goon(2 + inches, 2), spare=False, size=(210, 4))


@pytest.mark.parametrize(
    ("gun", "bands"),
    [
        ("pistol", {2: 4, 2.1: 6, 4: 6, 4.1: 8, 5: 8}),
        ("smg", {10: 3, 10.1: 5, 30: 5, 30.1: 9, 50: 9}),
        ("rifle", {20: 4, 20.1: 5, 100: 5, 100.1: 7, 200: 7}),
        ("mg", {20: 4, 20.1: 5, 100: 5, 100.1: 7, 200: 7}),
    ],
)
def test_the_to_hit_chart_with_each_boundary_in_the_nearer_band(gun, bands):
    stood_still = -1
    for inches, score in bands.items():
        assert needed(range_of(gun, inches).play("vale shoot mark", dice=[1])) == score + stood_still
    assert not range_of(gun, max(bands) + 0.1).play("vale shoot mark", refused="reaches").events(Fired)


def test_a_crackshot_has_long_range_to_eight_inches_and_nothing_else():
    for inches, need in {2: 3, 4: 5, 8: 7}.items():
        assert needed(range_of("pistol", inches, abilities=["crackshot"]).play("vale shoot mark", dice=[1])) == need
    assert not range_of("pistol", 8.1, abilities=["crackshot"]).play("vale shoot mark", refused="8″").events(Fired)


@pytest.mark.parametrize(
    ("orders", "keys", "need"),
    [
        (STEP, {}, 5),
        ("", {}, 4),
        ("vale move 5,25", {}, 5),
        ("vale move 5,26", {}, 6),
        (f"{STEP}; mark move 20,26", {}, 6),
        (STEP, {"cover": [LOW_WALL]}, 7),
        (STEP, {"cover": [HEDGE]}, 6),
        (STEP, {"cover": [LOW_WALL, HEDGE]}, 8),
        (STEP, {"walls": [wall((19, 0), (19, 10))]}, 7),
        (STEP, {"cover": [cover("hard", 6.4, 5, 1, 10)]}, 5),
        (STEP, {"cover": [cover("hard", 6.6, 5, 1, 10)]}, 7),
    ],
    ids=[
        "no modifier", "stood still", "walking", "running", "target running", "hard cover", "soft cover",
        "both kinds of cover", "half behind a wall", "shooting over cover", "cover over an inch away",
    ],
)  # fmt: skip
def test_modifiers_to_the_score_needed(orders, keys, need):
    assert needed(duel(**keys).play(f"{orders}; vale shoot mark", dice=[1])) == need


def test_a_scope_takes_two_off():
    assert needed(range_of("scoped rifle", 30).play("vale shoot mark", dice=[1])) == 5 - 2 - 1


def test_a_figure_in_between_is_soft_cover_and_is_never_hit():
    game = duel(goon(15, 10, "other")).play(f"{STEP}; vale shoot mark", dice=[1])
    assert (needed(game), game.other.status) == (6, "active")


def test_a_body_blocks_nothing():
    assert needed(duel(goon(15, 10, "other")).play("vale shoot other", "vale shoot mark", dice=[6, 1])) == 4


@pytest.mark.parametrize("state", ["closed", "locked"])
def test_a_target_fully_obscured_cannot_be_shot(state):
    position = Position(agent(15, 10, weapons=SMG), goon(25, 10), **partition(state))
    assert position.play("vale shoot mark", refused="out of sight").alarm is None


@pytest.mark.parametrize(("die", "status"), [(2, "active"), (3, "dead")])
def test_brian_mcmaster_needs_nine_and_so_a_three(die, status):
    game = duel(cover=[LOW_WALL]).play(f"{STEP}; mark shoot vale; vale shoot mark", dice=[1, die])
    assert (needed(game), game.mark.status) == (9, status)


def test_under_fire_from_anyone_counts_the_target_twice():
    position = duel(cover=[LOW_WALL], rules={"under_fire": "anyone"})
    assert needed(position.play(f"{STEP}; mark shoot vale; vale shoot mark", dice=[1, 1])) == 11


@pytest.mark.parametrize(("firers", "need"), [("left", 6), ("left right", 6), ("mark left right", 8)])
def test_being_under_fire_counts_once_and_adds_to_the_target_firing_back(firers, need):
    position = duel(goon(20, 5, "left", weapons=SMG), goon(20, 15, "right", weapons=SMG))
    orders = "".join(f"{who} shoot vale;" for who in firers.split())
    assert needed(position.play(f"{orders} vale shoot mark", dice=[1] * (len(firers.split()) + 1))) == need


@pytest.mark.parametrize(("lull", "need"), [((), 6), (("",), 4)])
def test_fire_is_remembered_for_one_turn(lull, need):
    assert needed(duel().play("mark shoot vale", *lull, "vale shoot mark", dice=[1, 1])) == need


def test_a_shot_not_yet_made_is_no_distraction():
    assert needed(duel().play("mark shoot vale; vale shoot mark", dice=[1, 1]), "mark") == 4


def test_a_grenade_is_not_fire():
    game = duel(mark={"grenades": {"stun": 1}}).play("mark throw stun 10,10; vale shoot mark", dice=[6, 1])
    assert needed(game) == 4


def test_a_one_always_misses():
    assert range_of("smg", 2, cool=10).play("vale shoot mark", dice=[1]).mark.status == "active"


def test_a_six_does_not_always_hit():
    assert range_of("smg", 40, cool=1).play("vale shoot mark", dice=[6]).mark.status == "active"


@pytest.mark.parametrize(("order", "shooters"), [("lowest-cool", ["mark", "vale"]), ("highest-cool", ["vale", "mark"])])
def test_shooting_goes_in_order_of_cool(order, shooters):
    game = duel(rules={"shooting_order": order}).play("mark shoot vale; vale shoot mark", dice=[1, 1])
    assert [shot.figure for shot in game.events(Fired)] == shooters


def test_a_casualty_does_not_fire_back():
    position = duel(rules={"shooting_order": "highest-cool"})
    assert position.play("mark shoot vale; vale shoot mark", dice=[6], refused="is dead").vale.brawn == 4


def test_figures_of_equal_cool_fire_together():
    game = duel(mark={"cool": 6}).play("mark shoot vale; vale shoot mark", dice=[6, 6])
    assert (game.mark.status, game.vale.brawn, needed(game, "mark")) == ("dead", 3, 4)


def test_one_weapon_is_fired_in_a_turn():
    position = Position(agent(5, 10, weapons=["smg", "rifle"]), goon(20, 10))
    assert (
        len(position.play("vale shoot mark; vale shoot mark rifle", dice=[1], refused="one weapon").events(Fired)) == 1
    )


@pytest.mark.parametrize(("order", "alarm"), [("", None), ("smg", "A gunshot")])
def test_the_first_weapon_that_reaches_is_used_unless_another_is_named(order, alarm):
    position = Position(agent(5, 10, weapons=["silenced pistol", "smg"]), goon(8, 10))
    assert position.play(f"vale shoot mark {order}", dice=[6]).alarm == alarm


def test_a_figure_in_melee_may_shoot_and_be_shot():
    position = Position(agent(5, 10, weapons=SMG), goon(6, 10, weapons=SMG), alarm=True)
    game = position.play("mark shoot vale; vale shoot mark", dice=[6, 6])
    assert (game.vale.brawn, game.mark.status) == (3, "dead")


@pytest.mark.parametrize("order", ["mark shoot vale", "mark throw frag 15,10"])
def test_antagonists_hold_their_fire_until_the_alarm(order):
    position = Position(agent(5, 10), goon(20, 10, weapons=SMG, grenades={"frag": 1}))
    assert position.play(order, refused="hold their fire").alarm is None


@pytest.mark.parametrize(
    ("cool", "dice", "alarm"), [(4, [], None), (3, [2], None), (3, [1], "A jumpy shot")], ids=["cool", "holds", "fires"]
)
def test_agent_72_declares_a_target_out_of_range_and_loses_her_shot(cool, dice, alarm):
    position = Position(agent(5, 10, weapons=QUIET, cool=cool), goon(20, 10), rules={"premeasure": False})
    game = position.play("vale shoot mark; vale shoot mark", dice=dice, refused="one weapon")
    assert (game.alarm, game.mark.status) == (alarm, "active")


def test_with_measuring_first_another_target_may_be_picked():
    position = Position(agent(5, 10, weapons=QUIET, cool=3), goon(20, 10), goon(5, 12, "near"))
    assert position.play("vale shoot mark; vale shoot near", dice=[6], refused="reaches").near.status == "dead"


def test_agent_29_drops_a_guard_with_a_silenced_smg():
    game = range_of("silenced smg", 8).play("vale shoot mark", dice=[2])
    assert (game.mark.status, game.alarm) == ("dead", None)


@pytest.mark.parametrize("gun", ["silenced rifle", "silenced mg"])
def test_silencers_fit_only_pistols_and_smgs(gun):
    with pytest.raises(BadInput, match="weapon"):
        range_of(gun, 5)


def test_agent_nutbrown_drops_from_seven_to_six():
    position = Position(agent(5, 10, brawn=7), goon(20, 10, weapons=SMG), alarm=True)
    assert position.play("mark shoot vale", dice=[6]).vale.brawn == 6


def test_a_goon_dies_of_one_hit_and_lies_where_he_fell():
    mark = duel(mark={"brawn": 6}).play("vale shoot mark", dice=[6]).mark
    assert (mark.status, mark.brawn, mark.at) == ("dead", 0, (20, 10))


@pytest.mark.parametrize(("brawn", "halved"), [(5, 3), (6, 3), (1, 1)])
def test_a_henchman_is_halved_by_one_hit_and_killed_by_the_second(brawn, halved):
    position = Position(agent(5, 10, weapons=SMG), figure("henchman", "ho", 20, 10, brawn=brawn))
    once = position.play("vale shoot ho", dice=[6]).ho
    assert (once.status, once.brawn) == ("active", halved)
    assert position.play("vale shoot ho", "vale shoot ho", dice=[6, 6]).ho.status == "dead"


@pytest.mark.parametrize("rank", ["lieutenant", "rogue", "boss"])
def test_the_other_ranks_lose_a_point_of_brawn_until_none_is_left(rank):
    position = Position(agent(5, 10, weapons=SMG), figure(rank, "foe", 20, 10, brawn=3))
    assert position.play(*["vale shoot foe"] * 2, dice=[6, 6]).foe.brawn == 1
    assert position.play(*["vale shoot foe"] * 3, dice=[6, 6, 6]).foe.status == "dead"
