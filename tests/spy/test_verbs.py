"""What a bot that searches is given: candidates for the verbs that need a point, and views to play on."""

from skirmish.engine.game import Game
from skirmish.engine.questions import PASS, Order
from tests.spy.positions import Position, agent, goon, guard, thing


def until(key, position, world=None):
    """A game in which everyone has passed, up to the first question of that key."""
    game = Game(position.scenario, world or position.scenario.start)
    while not (game.question and game.question.key == key):
        if game.question:
            game.answer(Order(PASS))
        else:
            game.advance()
    return game


def legal(question):
    return {order.verb for order in question.candidates() if not question.refusal(order)}


def test_moves_and_throws_are_among_the_candidates():
    position = Position(agent(10, 10, grenades={"gas": 1}), goon(18, 10))
    assert legal(until("move", position).question) == {"move", "charge"}
    assert legal(until("shoot", position).question) == {"throw"}


def test_a_rider_has_drives_among_his_candidates():
    position = Position(agent(27, 20), vehicles=[thing("car", 30, 20, facing=90)])
    assert "drive" in legal(until("move", position, position.play("vale board car").world).question)


def test_one_who_touches_a_body_has_drags_among_his_candidates():
    position = Position(agent(10, 10, brawn=9), goon(14, 10))
    assert "drag" in legal(until("move", position, position.play("vale charge mark", dice=[6, 1]).world).question)


def test_a_view_taken_in_the_shooting_phase_keeps_the_rest_of_it():
    gun = {"weapons": ["smg"]}
    position = Position(agent(10, 10, **gun), goon(18, 10, **gun), alarm=True, rules={"fog": True})
    game = until("shoot", position)
    view = position.scenario.view(game.world, "agents")
    assert [step.args for step in view.agenda if step.name in ("declare", "volley", "take_aim")] == [
        ("mark",),
        (),
        (("vale",),),
    ]


def test_under_fog_the_agents_are_not_told_the_suggested_posts_and_cameras():
    free = {"guards": True, "cameras": True}
    keys = {"cameras": [thing("eye", 50, 5)], "deployment": free, "rules": {"fog": True}}
    setting = Position(agent(10, 10), guard(40, 10), **keys).scenario.setting
    ours, theirs = setting.known_to("agents"), setting.known_to("antagonists")
    assert (ours.suggested_duties, ours.suggested_cameras) == ({}, ())
    assert (list(theirs.suggested_duties), len(theirs.suggested_cameras)) == (["gate"], 1)
