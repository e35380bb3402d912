"""Lockpicking and security terminals."""

import pytest

from tests.spy.positions import Position, agent, figure, goon, partition, thing

PICK = "vale pick vault"


def at_the_vault(*others, **more):
    return Position(agent(19.5, 10, **more), *others, **partition("locked"))


@pytest.mark.parametrize(
    ("brains", "dice", "state", "alarm"),
    [
        (3, [3], "closed", None),
        (3, [4, 2], "locked", None),
        (3, [4, 1], "locked", "A fumble"),
        (10, [5], "closed", None),
        (10, [6, 2], "locked", None),
    ],
)
def test_a_lock_needs_brains_or_less_and_a_six_always_fails(brains, dice, state, alarm):
    game = at_the_vault(brains=brains).play(PICK, dice=dice)
    assert (game.facts["vault.state"], game.alarm) == (state, alarm)


def test_he_may_keep_trying_and_then_walk_through():
    assert at_the_vault().play(PICK, PICK, PICK, "vale move 25,10", dice=[6, 6, 6, 6, 1]).vale.at == (25, 10)


def test_the_turn_must_begin_at_the_lock():
    position = Position(agent(15, 10), **partition("locked"))
    game = position.play(f"{PICK}; vale approach vault", PICK, dice=[1], refused="not touching")
    assert game.facts["vault.state"] == "closed"


@pytest.mark.parametrize(("order", "reason"), [("move 10,10", "turn ended"), ("shoot mark", "busy")])
def test_he_does_nothing_else_that_turn(order, reason):
    game = at_the_vault(goon(10, 20), weapons=["smg"]).play(f"{PICK}; vale {order}", dice=[1], refused=reason)
    assert (game.vale.at, game.mark.status) == ((19.5, 10), "active")


def test_a_melee_spoils_the_attempt():
    position = Position(agent(19.5, 10), goon(10, 10), alarm=True, **partition("locked"))
    assert position.play(f"{PICK}; mark charge vale", dice=[6, 1]).facts["vault.state"] == "locked"


def test_being_shot_does_not():
    position = Position(agent(19.5, 10), goon(10, 10, weapons=["smg"]), alarm=True, **partition("locked"))
    game = position.play(f"{PICK}; mark shoot vale", dice=[6, 1])
    assert (game.vale.brawn, game.facts["vault.state"]) == (3, "closed")


def test_only_agents_roll():
    position = Position(agent(2, 2), figure("rogue", "yuri", 19.5, 10), alarm=True, **partition("locked"))
    assert position.play("yuri pick vault", refused="Only Agents").facts["vault.state"] == "locked"


def control_room(**do):
    terminals, cameras = [thing("desk", 6, 10, do=do)], [thing("eye", 10, 30, facing=90)]
    return Position(agent(5, 10), terminals=terminals, cameras=cameras, **partition("locked"))


def test_a_terminal_does_what_the_scenario_says():
    facts = control_room(unlock=["vault"], disable=["eye"]).play("vale use desk", dice=[3]).facts
    assert (facts["desk.used"], facts["vault.state"], facts["eye.disabled"]) == (True, "closed", True)


def test_a_terminal_is_rolled_for_like_a_lock():
    game = control_room(unlock=["vault"]).play("vale use desk", dice=[4, 1])
    assert (game.facts["desk.used"], game.facts["vault.state"], game.alarm) == (False, "locked", "A fumble")


def test_a_terminal_is_used_once_and_from_beside_it():
    assert control_room().play("vale use desk", "vale use desk", dice=[1], refused="already").facts["desk.used"]
    assert not control_room().play("vale move 2,2", "vale use desk", refused="must start").facts["desk.used"]
