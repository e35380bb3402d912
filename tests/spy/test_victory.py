"""Objectives, triggers and the End Turn Phase."""

import pytest

from skirmish.engine.events import Told
from skirmish.files.errors import BadInput
from tests.spy.positions import Position, agent, civilian, figure, goon, partition, thing, wall, zone

ZONES = [zone("exit", 0, 0, 4, 4), zone("roof", 0, 20, 4, 4)]
FILM = [thing("film", 12, 10)]
QUIET = ["silenced smg"]
OUT = "vale move 2,2"
BOSS = figure("boss", "volkov", 20, 10, brawn=1)


def goal(kind, target="", **more):
    return {"id": kind, "kind": kind, "target": target, **more}


def theirs(kind, target="", **more):
    return goal(kind, target, side="antagonists", **more) | {"id": f"their {kind}"}


def mission(*goals, others=(), vale=None, **keys):
    return Position(agent(5, 10, weapons=QUIET, **(vale or {})), *others, objectives=list(goals), zones=ZONES, **keys)


def when(event, target="", delay=0, **do):
    return {"when": {"event": event, "target": target, "delay": delay}, "do": do}


@pytest.mark.parametrize(("gun", "grade"), [("silenced smg", "silent"), ("smg", "loud")])
def test_with_no_objective_the_last_side_standing_wins(gun, grade):
    game = Position(agent(5, 10, weapons=[gun]), goon(10, 10), spare=False).play("vale shoot mark", dice=[6])
    assert (game.result, game.grade) == ("agents", grade)


def test_a_side_that_can_still_wake_is_not_beaten():
    position = Position(agent(5, 10), goon(6, 10), spare=False)
    assert position.play("", dice=[4, 2, 6]).result == "none"
    assert position.play("", "vale finish mark", dice=[4, 2, 6]).result == "agents"


def test_both_sides_falling_together_is_a_draw():
    figures = agent(5, 10, brawn=1, weapons=QUIET), goon(10, 10, cool=6, weapons=QUIET)
    game = Position(*figures, spare=False, alarm=True).play("vale shoot mark; mark shoot vale", dice=[6, 6])
    assert (game.result, game.grade) == ("draw", "draw")


def test_running_out_of_turns_is_a_result_of_its_own():
    game = mission(goal("reach", "exit"), turn_limit=2).play("", "", "")
    assert (game.result, game.grade, game.turn) == ("timeout", "timeout", 2)


def test_victory_waits_for_the_end_of_the_turn():
    position = mission(goal("reach", "exit"), others=[goon(10, 4, weapons=["smg"])], alarm=True)
    game = position.play(f"{OUT}; mark shoot vale", dice=[6])
    assert (game.result, game.vale.brawn) == ("agents", 3)


def test_reach_needs_a_move_to_end_in_the_zone():
    assert mission(goal("reach", "exit")).play("vale move 3,3 8,3").result == "none"


def test_take_is_met_by_ending_a_move_at_the_item():
    game = mission(goal("take", "film"), items=FILM).play("vale approach film")
    assert (game.facts["film.holder"], game.result) == ("vale", "agents")


def test_an_item_drops_when_its_holder_falls_and_must_be_taken_again():
    others = [agent(5, 5, "kay"), goon(20, 10, weapons=["smg"])]
    position = mission(
        goal("take", "film"), goal("escape", "exit"), others=others, vale={"brawn": 1}, items=FILM, alarm=True
    )
    fallen = "vale approach film; mark shoot vale"
    game = position.play(fallen, "kay move 2,2", dice=[6])
    assert (game.facts["film.holder"], game.met, game.kay.status) == ("none", (), "active")
    assert position.play(fallen, "kay approach film", "kay move 2,2", dice=[6]).result == "agents"


def test_antagonists_take_only_what_they_are_sent_for():
    keys = {"others": [goon(20, 10)], "items": FILM, "alarm": True}
    assert mission(**keys).play("mark move 13,10").facts["film.holder"] == "none"
    assert mission(theirs("take", "film"), **keys).play("mark move 13,10").result == "antagonists"


def test_use_is_met_by_working_the_terminal():
    position = mission(goal("use", "desk"), terminals=[thing("desk", 6, 10)])
    assert position.play("vale use desk", "vale use desk", dice=[6, 6, 1]).turn == 2
    assert position.play("vale use desk", dice=[1]).result == "agents"


@pytest.mark.parametrize(("order", "dice"), [("shoot volkov", [6]), ("charge volkov", [2, 1, 1])])
def test_defeat_is_met_by_a_kill_or_a_knockout(order, dice):
    assert mission(goal("defeat", "volkov"), others=[BOSS]).play(f"vale {order}", dice=dice).result == "agents"


def test_defeat_is_lost_when_the_target_gets_away():
    position = mission(goal("defeat", "volkov"), theirs("escape", "exit"), others=[BOSS], alarm=True)
    assert position.play("volkov move 3,3").result == "antagonists"


def test_protect_is_lost_with_the_figure_and_won_when_time_runs_out():
    position = mission(theirs("protect", "volkov"), others=[BOSS], turn_limit=2)
    assert position.play("vale shoot volkov", dice=[6]).result == "agents"
    assert [position.play(*[""] * turns).result for turns in (1, 2)] == ["none", "antagonists"]


def test_a_mission_finished_on_the_last_turn_beats_a_side_that_only_protects():
    position = mission(goal("reach", "exit"), theirs("protect", "volkov"), others=[BOSS], turn_limit=1)
    assert position.play(OUT).result == "agents"


def test_both_missions_finished_in_one_turn_is_a_draw():
    position = mission(goal("reach", "exit"), theirs("reach", "roof"), others=[goon(8, 22)], alarm=True)
    assert position.play(f"{OUT}; mark move 2,22").result == "draw"


@pytest.mark.parametrize(("turns", "last"), [(2, 2), (0, 3)])
def test_survive_is_met_after_so_many_turns_or_at_the_limit(turns, last):
    game = mission(goal("survive", turns=turns), turn_limit=3).play("", "", "")
    assert (game.result, game.turn) == ("agents", last)


@pytest.mark.parametrize(("optional", "result"), [(False, "antagonists"), (True, "agents")])
def test_quiet_is_lost_at_the_alarm_which_matters_unless_it_is_optional(optional, result):
    position = mission(goal("reach", "exit"), goal("quiet", optional=optional), others=[goon(10, 4)])
    assert position.play(f"{OUT}; vale shoot mark", dice=[1]).result == result


def test_an_objective_waits_for_those_that_come_before_it():
    position = mission(goal("take", "film"), goal("reach", "exit", after=["take"]), items=FILM)
    assert position.play(OUT, "vale approach film").met == ("take",)
    assert position.play("vale approach film", OUT).result == "agents"


def test_objectives_cannot_wait_for_each_other():
    with pytest.raises(BadInput, match="wait for each other"):
        mission(goal("reach", "exit", after=["survive"]), goal("survive", after=["reach"]))


def test_nobody_escapes_until_the_job_is_done():
    position = mission(goal("take", "film"), goal("escape", "exit"), items=FILM)
    assert position.play(OUT).vale.status == "active"
    game = position.play("vale approach film", OUT)
    assert (game.vale.status, game.result, game.grade) == ("escaped", "agents", "silent")


def test_escape_needs_everyone_still_standing_to_leave():
    position = mission(goal("escape", "exit"), others=[agent(9, 9, "kay")])
    assert [position.play(OUT, last).result for last in ("", "kay move 2,2")] == ["none", "agents"]


def test_killing_every_antagonist_does_not_finish_a_mission():
    position = mission(goal("reach", "exit"), others=[goon(10, 10)], spare=False)
    assert position.play("vale shoot mark", dice=[6]).result == "none"


def test_a_side_wiped_out_with_its_mission_unfinished_loses():
    position = mission(goal("reach", "exit"), others=[goon(10, 10, weapons=["smg"])], vale={"brawn": 1}, alarm=True)
    assert position.play("mark shoot vale", dice=[6]).result == "antagonists"


def rescue(*goals, others=(), **keys):
    return mission(*goals, others=[civilian(10, 10, "prof", captive=True), *others], **keys)


FREE = "vale approach prof"


def test_a_captive_stays_put_until_an_agent_frees_him_and_is_then_escorted_out():
    position = rescue(goal("escort", "prof"), goal("escape", "exit"))
    assert position.play("", "prof move 2,2", refused="turn ended").prof.at == (10, 10)
    game = position.play(FREE, f"prof move 3,1; {OUT}")
    assert (game.prof.status, game.vale.status, game.result, game.grade) == ("escaped", "escaped", "agents", "silent")


def test_a_freed_captive_can_be_seen_like_an_agent():
    position = rescue(goal("escort", "prof", to="exit"), cameras=[thing("eye", 10, 15, facing=180)])
    assert position.play(FREE, "prof move 10,20").alarm == "On camera"


def test_an_escort_is_lost_with_its_charge():
    position = rescue(goal("escort", "prof", to="exit"), others=[goon(20, 10, weapons=["smg"])], alarm=True)
    assert position.play(f"{FREE}; mark shoot prof", dice=[6]).result == "antagonists"


def test_an_escort_must_reach_its_own_zone_and_not_just_any_exit():
    position = rescue(goal("escort", "prof", to="roof"), goal("escape", "exit", after=["reach"]), goal("reach", "exit"))
    game = position.play(FREE, f"{OUT}; prof move 3,1")
    assert (game.prof.status, game.result) == ("active", "none")
    assert position.play(FREE, f"{OUT}; prof move 2,22").result == "agents"


def test_a_captive_who_gets_away_alone_is_not_the_agents_escape():
    position = rescue(goal("escape", "exit"), others=[goon(20, 14, weapons=["smg"])], vale={"brawn": 1}, alarm=True)
    assert position.play(f"{FREE}; mark shoot vale", "prof move 2,2", dice=[6]).result == "antagonists"


def test_antagonists_can_escort_their_boss():
    position = mission(theirs("escort", "volkov", to="exit"), others=[BOSS], alarm=True)
    assert position.play("volkov move 3,3").result == "antagonists"


@pytest.mark.parametrize(
    ("event", "target", "orders", "dice"),
    [
        ("alarm", "", "vale shoot mark", [1]),
        ("fall", "mark", "vale shoot mark", [6]),
        ("enter", "roof", "vale move 3.5,21", []),
        ("objective", "take", "vale approach film", []),
        ("unlock", "vault", "vale pick vault", [1]),
        ("unlock", "vault", "vale use desk", [1]),
    ],
)
def test_a_trigger_goes_off_once_when_its_event_happens(event, target, orders, dice):
    position = Position(
        agent(19.5, 10, weapons=QUIET),
        goon(15, 5),
        items=FILM,
        zones=ZONES,
        terminals=[thing("desk", 19, 11, do={"unlock": ["vault"]})],
        objectives=[goal("take", "film", optional=True)],
        triggers=[when(event, target, say="Now")],
        **partition("locked"),
    )
    assert [len(game.events(Told)) for game in (position.play(""), position.play(orders, "", dice=dice))] == [0, 1]


@pytest.mark.parametrize("delay", [0, 2])
def test_a_trigger_can_run_on_a_clock_from_the_start(delay):
    position = mission(triggers=[when("start", delay=delay, alarm=True)])
    assert [turns for turns in range(3) if position.play(*[""] * turns).alarm] == list(range(delay, 3))


def test_reinforcements_arrive_at_the_start_of_their_turn_and_move_in_it():
    position = mission(
        others=[goon(10, 10), goon(30, 30, "backup")], triggers=[when("alarm", "", 2, arrive=["backup"])]
    )
    assert position.play("vale shoot mark", "", dice=[1]).backup.status == "reserve"
    assert position.play("vale shoot mark", "", "backup move 30,20", dice=[1]).backup.at == (30, 20)


def test_reinforcements_make_room_for_someone_standing_there():
    game = mission(others=[goon(5, 10, "backup")], triggers=[when("start", arrive=["backup"])]).play()
    assert game.backup.status == "active"
    assert game.backup.at != game.vale.at


def test_a_side_with_help_on_the_way_is_not_beaten():
    others, triggers = [goon(10, 10), goon(30, 30, "backup")], [when("fall", "mark", 3, arrive=["backup"])]
    assert mission(others=others, triggers=triggers, spare=False).play("vale shoot mark", dice=[6]).result == "none"


def test_a_trigger_locks_a_door_and_one_left_out_does_nothing():
    lockdown = when("start", lock=["vault"])
    assert mission(triggers=[lockdown], **partition("open")).play().facts["vault.state"] == "locked"
    assert mission(triggers=[lockdown | {"present": False}], **partition("open")).play().facts["vault.state"] == "open"


def test_fog_shows_a_side_only_the_enemies_in_its_sight():
    others, walls = [goon(10, 10), goon(30, 10, "hidden")], [wall((20, 0), (20, 40))]
    for fog in (False, True):
        position = mission(others=others, walls=walls, rules={"fog": fog})
        seen = position.scenario.view(position.play("").world, "agents").pieces
        assert ("mark" in seen, "hidden" in seen) == (True, not fog)


def test_the_antagonists_know_where_the_alarm_was_caused_and_where_they_last_saw_an_agent():
    position = mission(others=[goon(30, 10)], rules={"fog": True}, walls=[wall((8, 12), (8, 40))])
    ledger = position.scenario.view(
        position.play("vale shoot mark", "vale move 5,25", dice=[1]).world, "antagonists"
    ).ledger
    assert ledger.trouble == (5, 10)
    assert [(lead.figure, lead.at[1] < 15) for lead in ledger.sightings] == [("vale", True)]
