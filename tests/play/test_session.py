"""People at one screen, without a window."""

import pytest

from skirmish.engine.game import Game
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Refused
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.autosaves import kept_saves
from skirmish.play.match import Match
from skirmish.play.session import Session
from tests.games import advice, bots, moved, people, shipped
from tests.play.missions import write_mission

TO_THE_GOAL = Order("move", points=((11, 4),))


def hot_seat(loaded=None):
    loaded = loaded or shipped("villa-volkov", "rules.fog=true")
    match = people(loaded, 1, *loaded.scenario.sides)
    return match, Session(match)


def asked(session):
    while session.tick():
        pass
    return session.next_question()


def questions(match, session):
    """Plays on as the careful bot would, stopping at each question before it is answered."""
    while (question := asked(session)) or not session.over:
        if question:
            yield question
            session.give(question, advice(match, question))
        else:
            session.lift_curtain()


@pytest.fixture
def mission(monkeypatch, tmp_path):
    gate = write_mission(monkeypatch, tmp_path)
    return lambda *changes: load_scenario(str(gate), changes)


def test_one_player_sees_with_his_own_eyes_and_a_watcher_sees_all():
    loaded = shipped("villa-volkov", "rules.fog=true")
    solo, watcher = Session(people(loaded, 1)), Session(bots(loaded, 1))
    assert (solo.curtain, watcher.curtain) == (False, False)
    assert "boris" not in solo.viewpoint.view_after(0).pieces
    assert "boris" in watcher.viewpoint.view_after(0).pieces


def test_two_players_need_no_curtain_without_fog():
    match, session = hot_seat(shipped("villa-volkov", "turn_limit=2"))
    for question in questions(match, session):
        assert (session.curtain, session.viewpoint.side, session.side) == (False, None, question.seat)
    assert match.marks


def test_in_fog_nothing_is_asked_until_the_curtain_is_lifted():
    match, session = hot_seat()
    assert (asked(session), session.curtain, session.sent_for) == (None, True, match.waiting.seat)
    session.lift_curtain()
    assert (asked(session), session.curtain) == (match.waiting, False)


def test_each_player_is_asked_only_his_own_questions_and_keeps_his_viewpoint():
    match, session = hot_seat(shipped("pier-four", "turn_limit=2"))
    viewpoints = {}
    for question in questions(match, session):
        assert not session.curtain and question.seat == session.viewpoint.side == session.view_for(question).viewer
        assert viewpoints.setdefault(question.seat, session.viewpoint) is session.viewpoint
    assert set(viewpoints) == set(match.seats)


def test_what_a_player_is_given_does_not_depend_on_a_secret():
    loaded, given = shipped("villa-volkov", "rules.fog=true"), []
    for secret in ((33.4, 17.2), (12.0, 18.5)):
        game = Game(loaded.scenario, moved(loaded.scenario.start, "boris", secret))
        session = Session(Match(loaded, dict.fromkeys(loaded.scenario.sides, "human"), 1, game=game))
        asked(session)
        session.lift_curtain()
        viewpoint = session.viewpoint
        events = [viewpoint.events_in(step) for step in range(viewpoint.steps)]
        given.append((session.view_for(asked(session)), viewpoint.present_scene(), events))
    assert given[0] == given[1]


@pytest.mark.parametrize("queueing", [True, False])
def test_moves_are_asked_ahead_only_of_those_who_queue_them(queueing):
    match, session = hot_seat(shipped("pier-four"))
    ahead = []
    for question in questions(match, session):
        switch = session.handover_switches()[0]
        if switch.on != queueing:
            switch.toggle()
        ahead.append(session.is_ahead(question))
    assert any(ahead) == queueing


def test_a_refused_order_changes_nothing():
    match = people(shipped("villa-volkov"), 1)
    question = asked(session := Session(match))
    with pytest.raises(Refused):
        session.give(question, Order("fly"))
    assert asked(session) is question and not session.has_history


@pytest.mark.parametrize("fog", [True, False])
def test_a_roll_in_fog_does_not_say_whose_it_is(fog):
    match = people(shipped("villa-volkov", f"rules.fog={str(fog).lower()}"), 1)
    match.dice, session = None, Session(match)
    while isinstance(question := asked(session), Choose):
        session.give(question, Order(PASS))
    assert isinstance(question, Roll) and question.dice == match.waiting.dice
    assert (question.prompt == match.waiting.prompt, bool(question.figure)) == (not fog, not fog)


def test_the_curtain_comes_and_goes_with_each_stages_fog(mission):
    _, session = hot_seat(mission("next.scenario.rules.fog=true"))
    assert not session.taking_turns
    session.give(asked(session), TO_THE_GOAL)
    assert asked(session) is None and session.curtain and not session.needs_briefing(1)
    session.lift_curtain()
    assert session.needs_briefing(1)
    session.mark_briefed(1)
    assert not session.needs_briefing(1)
    session.give(asked(session), TO_THE_GOAL)
    assert asked(session) and not session.taking_turns and session.viewpoint.side is None


def test_watchers_are_not_briefed(mission):
    assert Session(people(mission(), 1)).needs_briefing(1)
    assert not Session(bots(mission(), 1)).needs_briefing(1)


def test_an_autosave_is_due_once_a_turn_and_an_ending_is_kept_once():
    match = people(shipped("villa-volkov", "turn_limit=2"), 1)
    session, turns = Session(match), []
    assert session.autosave() is None
    for _ in questions(match, session):
        if session.autosave_due:
            turns.append(match.game.world.turn)
            session.autosave()
    assert turns == [1, 2]
    assert session.autosave() == session.autosave()
    assert [kept.over for kept in kept_saves()] == [True, False]


def test_the_match_is_revealed_only_at_its_end():
    match, session = hot_seat(shipped("villa-volkov", "rules.fog=true", "turn_limit=1"))
    for _ in questions(match, session):
        with pytest.raises(Refused):
            session.reveal()
    assert session.reveal() is match and not session.curtain and session.viewpoint.side is None
