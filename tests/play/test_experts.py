"""The expert at the table: he thinks in other processes, and plays and advises as he would in this one."""

import multiprocessing
from concurrent.futures import Future

import pytest

from skirmish.ai.expert.expert import StageExpert
from skirmish.ai.expert.ways import IMPROVISED
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.files.saves.file import read_save
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.autosaves import resumed
from skirmish.play.executors import Local
from skirmish.play.match import Match
from skirmish.play.moments import Moment
from skirmish.play.seats import HUMAN, seating
from skirmish.play.session import Session
from skirmish.play.thinker import DYING
from skirmish.rules.system import EXPERT
from tests.games import bots, choices, people, shipped
from tests.play.missions import write_mission
from tests.thinking import ONE_TRY, PATROL, Absent, AtOnce, Doomed, think_with, until, written


def step(session):
    session.experts.listen()
    assert not session.experts_fault
    return session.tick()


def play_out(session):
    def is_over():
        while step(session):
            pass
        return session.over

    until(is_over)


def test_a_game_is_the_one_that_run_plays_though_a_process_is_killed_and_none_is_left(monkeypatch, tmp_path):
    think_with(monkeypatch, Local)
    loaded, before = written(tmp_path, PATROL), set(multiprocessing.active_children())
    match, alone = bots(loaded, 3, EXPERT), bots(loaded, 3, EXPERT)
    session = Session(match)
    try:
        session.start_planning()
        while step(session):
            pass
        assert session.thinking == "planning"
        for process in set(multiprocessing.active_children()) - before:
            process.kill()
        play_out(session)
    finally:
        session.experts.close()
    alone.play()
    assert match.game.world.result == "agents"
    assert match.game.journal == alone.game.journal
    assert set(multiprocessing.active_children()) == before


def test_he_plans_each_stage_of_a_mission(thinkers_at_once, monkeypatch, tmp_path):
    loaded = load_scenario(str(write_mission(monkeypatch, tmp_path)))
    match, alone = bots(loaded, 1, EXPERT), bots(loaded, 1, EXPERT)
    play_out(Session(match))
    alone.play()
    assert match.game.world.stage == 2
    assert match.game.journal == alone.game.journal


def test_a_defender_is_planned_for_once_and_not_again_where_he_answers(thinkers_at_once, monkeypatch, tmp_path):
    loaded = written(tmp_path, PATROL, "alarm=true")
    match, alone = (Match(loaded, {"agents": "random", "antagonists": EXPERT}, 1) for _ in range(2))
    alone.play()
    session = Session(match)
    session.start_planning()
    session.experts.listen()
    session.experts.close()
    monkeypatch.setattr(StageExpert, "find_ways", None)
    play_out(Session(match))
    answers = (given for entry in match.game.journal for given in entry.answers)
    assert any(given.figure == "sentry" and isinstance(given.answer, Order) for given in answers)
    assert match.game.journal == alone.game.journal


def test_a_save_made_while_he_thinks_resumes_with_him(quick_plans, monkeypatch, tmp_path):
    loaded = written(tmp_path, ONE_TRY)
    match = Match(loaded, {"agents": EXPERT, "antagonists": HUMAN}, 2)
    session = Session(match)
    while step(session):
        pass
    assert session.thinking
    path = session.save()
    think_with(monkeypatch, AtOnce)
    again = resumed(read_save(path))
    assert again.seats == match.seats
    play_out(Session(again))
    match.play()
    assert again.game.journal == match.game.journal


def test_an_answer_to_a_question_that_has_been_undone_is_not_played(monkeypatch):
    asked = []

    class Held(Absent):
        def submit(self, fn, /, *args):
            asked.append(Future())
            return asked[-1]

    think_with(monkeypatch, Held)
    loaded = shipped("harbour-run")
    first, second = loaded.scenario.sides
    match = Match(loaded, {first: EXPERT, second: HUMAN}, 1)
    match.plan = (IMPROVISED,)
    session = Session(match)

    def go_on_to_the_expert():
        """After a choice of the person's. Until then the expert passes at once."""
        marks = len(match.marks)
        while not (session.thinking and len(match.marks) > marks):
            if step(session):
                continue
            if session.thinking:
                asked[-1].set_result(Order(PASS))
            else:
                session.give(session.next_question(), Order(PASS))
        assert not session.tick()

    go_on_to_the_expert()
    stale, position = asked[-1], match.game.position
    session.undo()
    assert not session.thinking
    stale.set_result(Order("nonsense"))
    go_on_to_the_expert()
    assert not step(session)
    assert asked[-1] is not stale and match.game.position == position


@pytest.mark.parametrize("remedy", ["try again", "dismiss"])
def test_a_process_that_keeps_dying_is_told_of_and_the_game_can_go_on(thinkers_at_once, monkeypatch, tmp_path, remedy):
    think_with(monkeypatch, Doomed)
    match = bots(written(tmp_path, ONE_TRY), 1, EXPERT)
    session = Session(match)
    while session.tick():
        pass
    session.experts.listen()
    assert session.experts_fault == DYING
    if remedy == "dismiss":
        session.dismiss_the_expert()
    else:
        think_with(monkeypatch, AtOnce)
        session.experts.try_again()
    play_out(session)
    assert match.seats["agents"] == ("careful" if remedy == "dismiss" else EXPERT)


def test_advice_before_the_plan_is_ready_says_so_and_a_second_game_needs_no_planning(
    quick_plans, monkeypatch, tmp_path
):
    loaded = written(tmp_path, ONE_TRY)

    def first_advice(planner):
        think_with(monkeypatch, lambda size, polite, urgent: (AtOnce if urgent else planner)(size))
        session = Session(match := people(loaded, 1))
        match.play()
        session.start_planning()
        return session.consult(session.next_question())

    early = first_advice(Absent)
    assert early.early and early.advice.order.verb != PASS and not early.advice.reasons
    planned = first_advice(AtOnce)
    assert not planned.early and "pick" in planned.advice.reasons[0]
    second = first_advice(Absent)
    assert not second.early and second.advice == planned.advice


@pytest.mark.parametrize("name", ["pier-four", "luckys-loans", "northlight", "harbour-run", "ring-road"])
def test_every_question_can_be_put_again_from_its_moment(name):
    loaded = shipped(name, "turn_limit=3")
    match, put = Match(loaded, seating(loaded.scenario), 4), 0
    for question in choices(match):
        ahead = loaded.scenario.commands.questions_ahead(match.game.world, question.seat)
        for asked in (question, *ahead[:1]):
            again = Moment.of(match.game, asked).question(loaded.scenario)
            assert isinstance(again, Choose) and (again.prompt, again.verbs) == (asked.prompt, asked.verbs)
            put += 1
    assert put > 3
