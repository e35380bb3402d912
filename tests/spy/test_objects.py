"""Shooting at things that are not figures."""

from tests.spy.positions import Position, agent, partition, thing


def test_a_door_may_be_shot_at_to_no_effect_but_the_noise():
    position = Position(agent(5, 10, weapons=["smg"]), **partition("locked"))
    door = position.scenario.board.plan.doors[0].id
    game = position.play(f"vale shoot {door}", dice=[6])
    assert (game.alarm, game.facts[f"{door}.state"]) == ("A gunshot", "locked")


def test_only_a_fragile_terminal_is_worked_by_a_hit():
    for fragile in (False, True):
        position = Position(agent(5, 10, weapons=["silenced smg"]), terminals=[thing("relay", 12, 10, fragile=fragile)])
        game = position.play("vale shoot relay", dice=[6])
        assert (game.alarm, game.facts["relay.used"]) == (None, fragile)


def test_a_camera_that_covers_the_start_is_warned_of():
    position = Position(agent(5, 10), cameras=[thing("eye", 15, 10, facing=270)])
    assert ["covers where" in warning for warning in position.loaded.warnings()] == [True]
