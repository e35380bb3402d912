"""Guards who go to look, what they find amiss, Unease and the ruses, as the spy game plays them."""

from fractions import Fraction

import pytest

from skirmish.engine.scene import Ghost, Ring
from skirmish.files.errors import BadInput
from tests.spy.positions import STILL, Position, agent, cover, figure, goon, guard, partition, thing, wall, zone

FAR = agent(2, 38)
BEAT = [[10, 10], [20, 10]]


def table(*figures, rules=None, **keys):
    return Position(*figures, rules={"guard_sight": 6, "guards_react": True, **(rules or {})}, **keys)


def uneasy(step, *figures, **keys):
    """The step is in force from turn 2."""
    return table(*figures, rules={"unease": 1, "unease_steps": [step]}, **keys)


def poses(position, who, *turns, dice=()):
    """After each of some turns."""
    figures = (getattr(position.play(*turns[:number], dice=dice), who) for number in range(1, len(turns) + 1))
    return [(*(round(each, 1) for each in figure.at), round(figure.facing)) for figure in figures]


def scene_of(position, game):
    return position.scenario.presenter.scene(position.scenario.view(game.world, "agents"))


# Noises.


def test_he_goes_to_a_noise_searches_and_returns():
    position = table(agent(12, 22), goon(20, 10, facing=90), rules={"guard_sight": 2})
    assert poses(position, "mark", "vale toss 20,17", *[""] * 6) == [
        (20, 15, 180),
        (20, 15.5, 180),
        (20, 15.5, 80),
        (20, 15.5, 280),
        (20, 10.5, 0),
        (20, 10, 90),
        (20, 10, 90),
    ]


def test_a_patrol_is_taken_up_where_it_was_left():
    position = table(agent(4, 20), guard(10, 10, patrol=BEAT), rules={"guard_sight": 2})
    assert poses(position, "gate", "vale toss 10,14", *[""] * 4)[-2:] == [(10, 10, 0), (15, 10, 90)]


def test_only_the_nearest_who_is_free_goes():
    figures = goon(20, 10, "near", holds=True), goon(24, 10, "next"), goon(26, 10, "last")
    game = table(agent(20, 22), *figures, rules={"guard_sight": 2}).play("vale toss 21,13")
    assert (game.near.at, game.last.at) == ((20, 10), (26, 10))
    assert game.next.at != (24, 10)


def test_a_boss_only_turns_his_head():
    position = table(agent(20, 22), figure("boss", "boss", 20, 10, facing=90), rules={"guard_sight": 2})
    assert poses(position, "boss", "vale toss 20,14", "", "") == [(20, 10, 180), (20, 10, 180), (20, 10, 90)]


def test_a_knock_is_heard_through_a_wall_and_he_comes_round_by_the_door():
    game = table(agent(18, 14), goon(23, 14, facing=90), **partition("closed")).play("vale knock; vale move 5,20", "")
    assert game.mark.at[0] < 20
    assert game.facts["vault.state"] == "closed"


@pytest.mark.parametrize(
    ("turns", "reason"),
    [
        (["vale toss 5,20"], "10″ at most"),
        (["vale toss 22,5"], "in the way"),
        (["vale knock; vale toss 12,5"], "already this turn"),
        (["vale toss 12,5"] * 3, "nothing left"),
        (["vale hide"], "no cover"),
        (["vale hide 15,12"], "5″ at most"),
    ],
)
def test_what_is_refused(turns, reason):
    table(agent(15, 5), **partition("closed")).play(*turns, refused=reason)


def test_without_the_rule_there_are_no_ruses_and_no_vigil():
    game = Position(agent(15, 5), goon(18, 5)).play("vale knock", refused="house rule")
    assert (game.world.ledger.vigil, game.mark.at) == (None, (18, 5))


def test_by_the_book_turns_the_rules_off():
    choices = table(FAR, goon(20, 10), rules={"unease": 4}).scenario.tuning.choices()
    by_the_book = {choice.key: choice.by_the_book for choice in choices}
    assert (by_the_book["rules.guards_react"], by_the_book["rules.unease"]) == (False, 0)


def test_a_disturbed_guard_stands_for_a_turn_and_then_comes():
    position = table(agent(10, 15), guard(14, 10, facing=0))
    assert position.play("vale move 14,15", dice=[3]).gate.at == (14, 10)
    game = position.play("vale move 14,15", "", dice=[3])
    assert (game.gate.at, game.alarm) == ((14, 13.5), "Seen")


# Things amiss.


def test_he_shuts_a_door_that_was_left_open():
    position = table(agent(19.5, 10), guard(35, 10, patrol=[[35, 10], [24, 10]]), **partition("closed"))
    game = position.play("vale open vault; vale move 15,25", "", "", "")
    assert "Gate sees that the vault door is open" in game.log
    assert game.facts["vault.state"] == "closed"


def test_a_missing_prize_is_noticed_once_and_adds_three():
    position = table(
        agent(26, 13),
        guard(10, 10, patrol=[[10, 10], [22, 10]]),
        items=[thing("film", 25, 11)],
        rules={"unease": 50},
    )
    game = position.play("vale move 25,12.4", "vale move 40,20", *[""] * 8)
    assert game.log.count("Gate sees that the film has gone") == 1
    assert game.world.ledger.vigil.unease == 9 + 3


def test_a_colleague_is_missed_once_his_body_is_hidden():
    position = table(
        agent(25, 13, weapons=["silenced pistol"]),
        goon(25, 12, facing=0),
        guard(7, 10, patrol=[[7, 10], [22, 10]]),
        containers=[thing("chest", 25, 16)],
        walls=[wall((20, 0), (20, 9)), wall((20, 11), (20, 40))],
        doors=[{"id": "vault", "points": [[20, 9], [20, 11]]}],
        rules={"guard_arc": 60},
    )
    game = position.play("vale shoot mark", "vale drag mark 25,17.4", "", dice=[6])
    assert "Gate sees that Mark is not at his post" in game.log


def test_he_notices_the_edge_of_a_room_whose_lights_go_out():
    blackout = {"when": {"event": "turn", "turn": 2}, "do": {"darken": ["hall"]}}
    game = table(FAR, goon(16, 10, facing=90), zones=[zone("hall", 20, 0, 20, 20)], triggers=[blackout]).play(
        "", "", ""
    )
    assert "Mark sees that the lights are out in the hall" in game.log
    assert game.mark.at == (21, 10)


# Unease.


def test_the_track_shows_its_next_step():
    position = table(FAR, goon(20, 10), rules={"unease": 3})
    tracks = [scene_of(position, position.play(*[""] * turns)).track for turns in (1, 3, 4)]
    assert [(track.level, track.gathered, track.coming) for track in tracks] == [
        (0, 0, "Patrols lengthen in 3 turns"),
        (0, 2, "Patrols lengthen next turn"),
        (1, 0, "Sentries turn in 3 turns"),
    ]


def test_patrols_lengthen_as_far_as_there_is_room():
    position = uneasy("patrols lengthen", FAR, guard(10, 10, patrol=BEAT), walls=[wall((7, 0), (7, 20))])
    patrol = position.play("", "").gate.duty.patrol
    assert (patrol[0], patrol[-1]) == (pytest.approx((7.98, 10), abs=0.02), (24, 10))


def test_sentries_turn():
    facings = [pose[2] for pose in poses(uneasy("sentries turn", FAR, goon(20, 10, facing=90)), "mark", *[""] * 5)]
    assert facings == [90, 90, 180, 90, 0]


def test_guards_pair_up_and_the_second_watches_behind():
    second = guard(10, 14, "second", patrol=[[10, 14], [20, 14]])
    game = uneasy("guards pair up", FAR, guard(10, 10, patrol=BEAT), second).play("", "", "")
    assert (game.gate.at, game.gate.facing, game.second.facing) == ((15, 10), 270, 90)
    assert abs(game.second.at[0] - 16.5) < 0.1


def test_posts_hold():
    assert uneasy("posts hold", agent(20, 23), goon(20, 10)).play("", "vale toss 22,14").mark.at == (20, 10)


def test_the_last_step_may_be_the_alarm():
    position = uneasy("alarm", FAR, goon(20, 10))
    assert (position.play("").alarm, position.play("", "").alarm) == (None, "The scenario")


# Hiding, lying in wait and peeking.

CRATE = [cover("hard", 8, 9.5, 1, 1)]


@pytest.mark.parametrize(
    ("x", "orders", "alarm"), [(15, "", "Seen"), (15, "vale hide", None), (12.5, "vale hide", "Seen")]
)
def test_hiding_works_beyond_two_inches(x, orders, alarm):
    assert table(agent(9.6, 10), goon(x, 10, facing=270), cover=CRATE).play(orders).alarm == alarm


def test_he_stays_hidden_until_he_moves():
    position = table(agent(9.6, 10), goon(15, 10, facing=270), cover=CRATE)
    assert position.play("vale hide", "", "").alarm is None
    assert position.play("vale hide", "vale move 9.6,10.2").alarm == "Seen"


def test_lying_in_wait_lasts_until_he_comes():
    position = table(agent(20, 13.5), guard(10, 10, patrol=BEAT), rules={"guard_sight": 2})
    game = position.play("vale ambush gate", "", dice=[3, 3, 6])
    assert (game.gate.status, game.alarm, game.vale.at) == ("unconscious", None, (20, 13.5))


def test_a_peek_shows_one_side_what_is_beyond_a_door():
    position = table(agent(19.5, 10), goon(24, 10, facing=270), rules={"fog": True}, **partition("locked"))

    def sees(side, who, *turns):
        return who in position.scenario.view(position.play(*turns).world, side).pieces

    assert not sees("agents", "mark", "")
    assert sees("agents", "mark", "vale peek vault")
    assert not sees("antagonists", "vale", "vale peek vault")
    assert not sees("agents", "mark", "vale peek vault", "vale move 18,10")


# Patrols and posts.


def test_a_loop_goes_on_round_and_needs_no_other_rule():
    position = Position(FAR, guard(10, 10, patrol=[[10, 10], [15, 10], [15, 15], [10, 15]], loop=True))
    assert [pose[:2] for pose in poses(position, "gate", *[""] * 5)] == [
        (15, 10),
        (15, 15),
        (10, 15),
        (10, 10),
        (15, 10),
    ]


def test_a_patrol_pauses_and_looks_about_at_each_point():
    position = Position(FAR, guard(10, 10, patrol=[[10, 10], [17, 10]], look_about=True))
    assert poses(position, "gate", *[""] * 7) == [
        (15, 10, 90),
        (17, 10, 90),
        (17, 10, 0),
        (17, 10, 180),
        (12, 10, 270),
        (10, 10, 270),
        (10, 10, 180),
    ]


def test_nobody_is_left_staring_at_a_wall():
    keys = {"walls": [wall((21, 0), (21, 20))]}
    assert Position(FAR, goon(20, 10, facing=90), **keys).play("").mark.facing == 90
    assert table(FAR, goon(20, 10, facing=90), **keys).scenario.start.pieces["mark"].facing == 180
    assert table(FAR, guard(17, 10, facing=0), **keys).play("", dice=[4]).gate.facing == 180


def test_a_post_that_is_chosen_in_deployment_turns_from_a_wall():
    position = table(FAR, goon(30, 10), spare=False, deployment={"guards": True}, walls=[wall((21, 0), (21, 20))])
    assert position.play("", before="mark post 20,10 25,10", dice=[1, STILL]).mark.facing == 180


@pytest.mark.parametrize(
    ("someone", "rules", "words"),
    [
        (goon(20, 10, pause=1), {}, "only for someone who has a patrol"),
        (goon(20, 10, loop=True), {}, "only for someone who has a patrol"),
        (agent(20, 10, "okoro", look_about=True), {}, "only for the defenders"),
        (goon(20, 10), {"unease_steps": ["sentrys turn"]}, 'Did you mean "sentries turn"'),
        (goon(20, 10), {"unease_steps": ["alarm", "Alarm"]}, "listed twice"),
    ],
)
def test_bad_keys_are_named(someone, rules, words):
    with pytest.raises(BadInput, match=words):
        table(FAR, someone, rules=rules)


# What is drawn.


def test_every_branch_of_a_next_move_is_drawn_with_its_odds():
    position = table(FAR, guard(20, 10, facing=90))
    marks = scene_of(position, position.play("", dice=[STILL])).marks
    drawn = {mark.at: mark.label for mark in marks if isinstance(mark, Ghost)}
    assert drawn == {(22, 10): "33%", (20, 7): "17%", (20, 13): "17%"}
    assert position.odds("")["gate.x"][22] == Fraction(1, 3)


def test_a_search_is_drawn_as_it_will_be_played():
    position = table(agent(12, 22), goon(20, 10, facing=90), rules={"guard_sight": 2})
    marks = scene_of(position, position.play("vale toss 20,17")).marks
    assert [mark.at for mark in marks if isinstance(mark, Ring)] == [(20, 17)]
    assert [mark.facing for mark in marks if isinstance(mark, Ghost)] == [180]
