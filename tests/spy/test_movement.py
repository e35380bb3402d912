"""The turn sequence, movement on foot, doors and vehicles."""

import pytest

from skirmish.engine.events import Moved, Rolled
from skirmish.geometry.plane import ahead, nearest_on
from tests.spy.positions import STILL, Position, agent, cover, goon, guard, partition, thing, wall

CAR = [thing("car", 10, 10, facing=90)]


def test_before_the_alarm_agents_move_and_then_guards_each_by_highest_brains():
    figures = guard(30, 10, "dim", brains=1), guard(40, 10, "wit", brains=6), agent(2, 2), agent(2, 5, "kay", brains=4)
    game = Position(*figures).play("", dice=[STILL, STILL])
    assert game.asked("")[:4] == ["kay", "vale", "wit", "dim"]


def test_after_the_alarm_all_move_by_brains_with_ties_to_agents_and_then_the_order_of_the_file():
    game = Position(goon(30, 10), goon(40, 10, "wit", brains=6), agent(2, 2), alarm=True).play("")
    assert game.asked("move") == ["wit", "vale", "mark", "spare"]


@pytest.mark.parametrize("order", ["mark move 12,10", "mark charge vale", "mark board car"])
def test_before_the_alarm_antagonists_are_not_free_to_move(order):
    assert Position(agent(2, 2), goon(14, 10), vehicles=CAR).play(order, refused="keep to their posts").mark.at == (
        14,
        10,
    )


def test_an_alarm_in_the_movement_phase_frees_guns_this_turn_and_feet_the_next():
    position = Position(agent(16, 10), guard(20, 10), goon(30, 20, weapons=["smg"]))
    first = "vale move 16,11; mark move 30,25; mark shoot vale"
    game = position.play(first, "mark move 35,20", dice=[1, 1, 6], refused="keep to their posts")
    assert (game.gate.at, game.vale.brawn, game.mark.at) == ((20, 8), 3, (35, 20))


def test_the_alarm_never_ends():
    assert Position(agent(2, 2), alarm=True).play("", "", "").facts["alarm"]


@pytest.mark.parametrize(("x", "running"), [(17, False), (17.1, True), (22, True)])
def test_a_move_over_fifteen_inches_is_running(x, running):
    vale = Position(agent(2, 2)).play(f"vale move {x},2").vale
    assert (vale.at, vale.running) == ((x, 2), running)


def test_nobody_runs_more_than_twenty_inches():
    assert Position(agent(2, 2)).play("vale move 22.1,2", refused="the most is 20″").vale.at == (2, 2)


def test_a_figure_moves_once_a_turn():
    assert Position(agent(2, 2)).play("vale move 5,2; vale move 9,2", refused="turn ended").vale.at == (5, 2)


def test_a_figure_passes_through_a_friend_but_not_an_enemy():
    corridor = [wall((0, 9.4), (60, 9.4)), wall((0, 10.6), (60, 10.6))]
    assert Position(agent(2, 10), agent(5, 10, "kay"), walls=corridor).play("vale move 8,10").vale.at == (8, 10)
    blocked = Position(agent(2, 10), goon(5, 10), walls=corridor).play("vale move 8,10", refused="blocks")
    assert blocked.vale.at == (2, 10)


@pytest.mark.parametrize(("end", "reason"), [("5,10", "standing there"), ("8.5,10", "cannot end"), ("-1,10", "cannot")])
def test_a_move_ends_on_neither_a_figure_nor_cover_nor_off_the_table(end, reason):
    position = Position(agent(2, 10), agent(5, 10, "kay"), cover=[cover("hard", 8, 0, 1, 40)])
    assert position.play(f"vale move {end}", refused=reason).vale.at == (2, 10)


def test_crossing_cover_costs_two_inches_more():
    assert Position(agent(2, 10), cover=[cover("hard", 8, 0, 1, 40)]).play("vale move 12,10").vale.moved == 12


def test_a_window_stops_a_move_but_not_a_shot():
    position = Position(agent(8, 10, weapons=["pistol"]), goon(12, 10), windows=[wall((10, 0), (10, 40))])
    assert position.play("vale move 12,12; vale shoot mark", dice=[6], refused="no way").mark.status == "dead"


@pytest.mark.parametrize(("order", "state"), [("move 25,10", "open"), ("move shut 25,10", "closed")])
def test_an_unlocked_door_opens_for_free_and_may_be_shut_behind(order, state):
    game = Position(agent(15, 10), **partition("closed")).play(f"vale {order}")
    assert (game.vale.moved, game.facts["vault.state"]) == (10, state)


def test_a_door_may_be_opened_without_going_through():
    game = Position(agent(15, 10), **partition("closed")).play("vale move 19.5,10; vale open vault")
    assert (game.vale.at, game.facts["vault.state"]) == ((19.5, 10), "open")


def test_a_door_cannot_be_shut_on_someone():
    position = Position(agent(19.5, 9.5), agent(20.2, 10.4, "kay"), **partition("open"))
    assert position.play("vale close vault", refused="doorway").facts["vault.state"] == "open"


@pytest.mark.parametrize("order", ["move 25,10", "open vault"])
def test_a_locked_door_stops_an_agent(order):
    assert Position(agent(19.5, 10), **partition("locked")).play(f"vale {order}", refused="locked").vale.at[0] < 20


def test_antagonists_have_keys_and_lock_up_after_them():
    game = Position(agent(2, 2), goon(25, 10), alarm=True, **partition("locked")).play("mark move 15,10")
    assert (game.mark.at, game.facts["vault.state"]) == ((15, 10), "locked")


def driven(*turns, others=(), **keys):
    return Position(agent(7, 10), *others, vehicles=CAR).play("vale board car", *turns, **keys)


def car(game):
    return pytest.approx((game.facts["car.x"], game.facts["car.y"], game.facts["car.facing"]), abs=0.02)


def test_boarding_ends_a_move_and_is_quiet():
    game = Position(agent(7, 10), vehicles=CAR).play("vale board car; vale drive 20,10", refused="turn ended")
    assert (game.vale.riding, game.alarm) == ("car", None)


def test_a_vehicle_goes_forty_inches_and_raises_the_alarm():
    game = driven("vale drive 50,10")
    assert (car(game), game.alarm) == ((50, 10, 90), "A vehicle")
    assert car(driven("vale drive 50.1,10", refused="the most is 40″")) == (10, 10, 90)


def test_yuri_grigovitch_goes_back_for_the_plans():
    assert car(driven("vale drive 30,10 10,10; vale face 20,10")) == (10, 10, 90)


def test_a_vehicle_earns_a_turn_only_after_five_inches():
    assert car(driven("vale drive 15,10 15,14")) == (15, 14, 180)
    assert driven("vale drive 15,10; vale face 5,10", refused="one turn").facts["car.facing"] == 90


def test_turns_are_not_kept_from_one_drive_to_the_next():
    path = driven("vale drive 30,10", "vale drive 35,20").events(Moved)[-1].path
    assert path[1] == pytest.approx((35, 10), abs=0.01)


def test_a_vehicle_is_driven_once_a_turn():
    position = Position(agent(7, 10), agent(7, 12, "kay"), vehicles=CAR)
    game = position.play("vale board car; kay board car", "vale drive 20,10; kay drive 30,10", refused="already")
    assert (car(game), game.kay.running) == ((20, 10, 90), True)


def test_there_is_no_ramming():
    assert driven("vale drive 30,10", others=[goon(20, 10)], refused="in the way").mark.status == "active"


def test_a_rider_gets_out_by_moving():
    vale = driven("vale move 10,20").vale
    assert (vale.at, vale.riding) == ((10, 20), "")


@pytest.mark.parametrize(("order", "need"), [("", 6), ("vale drive 15,10", 7)])
def test_a_rider_has_hard_cover_and_is_running_if_the_vehicle_moved(order, need):
    position = Position(agent(7, 10), goon(12, 25, weapons=["smg"]), vehicles=CAR, alarm=True)
    game = position.play("vale board car", f"{order}; mark shoot vale", dice=[1])
    assert game.events(Rolled)[-1].detail.startswith(f"Needed {need}:")


@pytest.mark.parametrize("turn", range(0, 360, 25))
def test_a_walker_goes_round_a_parked_vehicle(turn):
    start, end = (ahead((10, 10), way, 4) for way in (turn, turn + 180))
    [move] = Position(agent(*start), vehicles=CAR).play(f"vale move {end[0]},{end[1]}").events(Moved)
    assert (move.path[-1], nearest_on(move.path, (10, 10))[0] > 1.4) == (end, True)
