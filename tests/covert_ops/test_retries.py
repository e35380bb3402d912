"""Nobody is invited to try again on only the rolls that always pass, on foot or in a car."""

import pytest

from skirmish.engine.dice import ScriptedDice
from skirmish.engine.game import Game
from skirmish.engine.questions import PASS, Order
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN
from tests.chases.charts import Chase
from tests.covert_ops.fights import agent, d00, enemy, fight, needed
from tests.positions import Played

MISS = d00(98)


def failing(table, who, seats=None):
    """A game in which someone's gun is empty and every roll fails."""
    start = table.scenario.start
    person = start.pieces[who]
    start = start._replace(pieces={**start.pieces, who: person._replace(guns=((person.guns[0][0], 0),))})
    seats = dict.fromkeys(table.scenario.sides, HUMAN) | (seats or {})
    match = Match(table.loaded, seats, 0, game=Game(table.scenario, start))
    match.dice = ScriptedDice(MISS * 40)
    return match


def reloads_offered(match):
    """Takes each one that is offered in the first turn, and passes everything else."""
    count = 0
    match.play()
    while match.game.world.turn == 1:
        offered = any(option.verb == "reload" for option in match.waiting.options())
        count += offered
        match.give(Order("reload" if offered else PASS))
        match.play()
    return count


def test_a_reload_is_offered_only_while_there_is_hope():
    assert reloads_offered(failing(fight(agent(score=45), enemy()), "ann")) == 2
    assert reloads_offered(failing(Chase(cop={"score": 45, "weapons": ["Revolver"]}), "cop")) == 2


def test_a_bot_gives_up_reloading_for_the_turn():
    chase = Chase(cop={"weapons": ["Revolver"]}, roads="b-c c-d")
    match = failing(chase, "cop", {"quarry": "careful", "pursuers": "careful"})
    match.play(1)
    assert needed(Played(chase.scenario, match.game))[-2:] == [55, 35]


@pytest.mark.parametrize(("gun", "load"), [("Revolver", "cartridges"), ("Shotgun", "shells"), ("M1911", "magazine")])
def test_the_words_fit_the_gun(gun, load):
    game = fight(agent(weapons=[gun]), enemy()).play("ann shoot bob; ann reload", dice=MISS * 2)
    assert f"Ann fumbles the {load}" in game.log


@pytest.mark.parametrize(("score", "key"), [(6, "bone"), (5, "turn")])
def test_a_bone_is_not_asked_for_on_a_hopeless_check(score, key):
    match = failing(fight(agent(score=score, bones=2), enemy()), "ann")
    match.play()
    match.give(Order("reload"))
    match.play()
    assert match.waiting.key == key
