"""Advice is for the position as it is, from what the side knows, and says why."""

import pytest

from skirmish.ai.expert.advice import Adviser, shortlist
from skirmish.ai.expert.expert import expert_of
from skirmish.ai.expert.jobs import Job
from skirmish.ai.expert.lines import Move, traits_of
from skirmish.ai.expert.race import Race, Run
from skirmish.ai.expert.ways import IMPROVISED, Way
from skirmish.engine.game import Game
from skirmish.engine.questions import PASS, Order
from skirmish.play.mind import Mind
from skirmish.play.moments import Moment
from skirmish.play.wording import order_in_words
from tests.games import moved, people
from tests.thinking import ONE_TRY, PATROL, TWO_DOORS, written

pytestmark = pytest.mark.usefixtures("quick_plans")


def advice_in(match, mind, ways):
    match.play()
    return mind.advice(Moment.of(match.game, match.waiting), ways)


def test_it_tells_the_job_in_hand_and_what_follows(tmp_path):
    mind = Mind(loaded := written(tmp_path, ONE_TRY))
    match, ways = people(loaded, 1), mind.best_ways("agents", 0)
    advice = advice_in(match, mind, ways)
    assert "on the way to pick" in advice.reasons[0] and "must take" in advice.reasons[1]
    while advice.order.verb != "pick":
        match.give(advice.order)
        advice = advice_in(match, mind, ways)
    assert match.game.world.turn == 2 and advice.reasons[0].startswith("It is the moment to pick")
    view = loaded.scenario.view(match.game.world, "agents")
    assert order_in_words(loaded.scenario, view, match.waiting, advice.order).lower().endswith(": vault door")


def test_a_move_that_shuts_doors_says_so(tmp_path):
    match = people(loaded := written(tmp_path, TWO_DOORS), 1)
    match.play()
    view = loaded.scenario.view(match.game.world, "agents")
    orders = (Order("move", words=words, points=((4, 4),)) for words in ((), ("shut",)))
    said = [order_in_words(loaded.scenario, view, match.waiting, order) for order in orders]
    assert said == ["Move", "Move: shut doors behind"]


def test_it_says_why_to_wait_and_taking_it_wins(tmp_path):
    mind = Mind(loaded := written(tmp_path, PATROL))
    match, ways, waits = people(loaded, 1), mind.best_ways("agents", 0), []
    match.play()
    while match.waiting:
        advice = advice_in(match, mind, ways)
        if advice.put_off:
            assert advice.order.verb == PASS and not match.waiting.refusal(advice.put_off)
            waits.append(advice.reasons[0])
        match.give(advice.order)
        match.play()
    assert waits and "watchers" in waits[0]
    assert match.game.world.grade == "silent"


def test_someone_who_has_gone_to_the_other_door_is_not_sent_back(tmp_path):
    loaded = written(tmp_path, TWO_DOORS)
    scenario = loaded.scenario
    expert = expert_of(scenario, "agents").stages[0]
    ways = {way.jobs[0].subject: way._replace(spares=()) for way in reversed(expert.entrants) if way.jobs}
    adviser = Adviser(expert, (ways["north"], ways["south"]))

    def door_from(at):
        match = people(loaded, 1)
        match.game = Game(scenario, moved(scenario.start, "quill", at)._replace(turn=2))
        match.play()
        return adviser.way_from(scenario.view(match.game.world, "agents"), match.waiting).jobs[0].subject

    assert door_from((2, 4)) == "north"
    assert door_from((5.4, 26)) == "south"


def test_it_is_the_same_wherever_an_unseen_guard_really_is(tmp_path):
    loaded = written(tmp_path, PATROL, "rules.fog=true")
    mind, scenario = Mind(loaded), loaded.scenario
    match, ways = people(loaded, 1), mind.first_way("agents", 0)
    match.play()
    moment = Moment.of(match.game, match.waiting)
    elsewhere = moment._replace(world=moved(moment.world, "sentry", (10, 18)))
    assert scenario.view(elsewhere.world, "agents") == scenario.view(moment.world, "agents")
    assert Mind(loaded.changed([])).advice(elsewhere, ways) == mind.advice(moment, ways)


def test_only_ways_that_raced_well_and_differ_in_their_jobs_are_kept():
    best, near, poor = (Way((Job((("ada", Order(verb)),)),)) for verb in ("pick", "shoot", "bluff"))
    wins = {best: 4, best._replace(hurried=True): 4, IMPROVISED: 4, poor: 1, near: 3}
    race = Race(list(wins))
    for heat in race.heats():
        race.record(heat, [Run(game < wins[heat.entrant], False, 1) for game in heat.games])
    assert shortlist(race) == (best, near)


def test_a_line_is_followed_only_by_someone_who_is_on_it(tmp_path):
    loaded = written(tmp_path, ONE_TRY)
    expert = expert_of(loaded.scenario, "agents").stages[0]
    match = people(loaded, 1)
    match.play()
    view, question = loaded.scenario.view(match.game.world, "agents"), match.waiting
    order = Order("approach", ("vault",))
    line = Way((), line=(Move("quill", question.key, 1, traits_of(view, expert.briefing.start), order),))
    plain = next(way for way in expert.entrants if way.jobs)
    adviser = Adviser(expert, (line, plain))
    advice = adviser.advise(loaded.scenario.setting_for(view), view, question)
    assert advice.order == order and advice.reasons[0].startswith("His plan")
    assert adviser.way_from(moved(view, "quill", (4, 8)), question) == plain
