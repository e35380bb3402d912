"""Trying steps out on a table."""

import pytest

from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import begin, chance_that, lowest_or_pass, next_is, rehearse
from skirmish.engine.world import Table
from tests.pointman.missions import agent, enemy, fight


def a_shot():
    mission = fight(agent(), enemy())
    question, view = mission.asked()
    return Table(mission.scenario.setting, view), question.plan(Order("shoot", ("bob",)))


def test_a_rehearsal_stops_at_a_question_and_leaves_its_table_alone():
    table, plan = a_shot()
    made = rehearse(table, *plan)
    assert [question.figure for question in made.asked] == ["ann"]
    assert (made.table["ann"].acted, table["ann"].acted) == (True, False)


def test_steps_can_be_held_back():
    table, plan = a_shot()
    made = rehearse(table, *plan, answer=lowest_or_pass, holding=("fire",))
    assert made.asked == ()
    assert made.held == begin(table, plan[-1]).held != ()


def test_the_chance_of_reaching_a_step():
    table, plan = a_shot()
    hurt = 1 - fight(agent(), enemy()).odds("ann shoot bob")["bob.hp"][table["bob"].hp]
    assert chance_that(next_is("hit"), table, *plan) == pytest.approx(hurt, abs=1e-6)
