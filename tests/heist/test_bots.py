"""The bots on the shipped jobs."""

import pytest

from skirmish.engine.events import Breached, Rolled
from skirmish.engine.questions import Order
from skirmish.play.match import Match
from skirmish.play.seats import ORDERS, seating
from skirmish.systems.heist.bots.planning import passes
from tests.games import TUTORIALS, scenarios_of, shipped
from tests.heist.positions import Position, as_released, crook, npc, partition, robbery


def played(loaded, bot, seed):
    match = Match(loaded, seating(loaded.scenario, [f"crew={bot}"]), seed)
    match.play()
    return match.game


def verbs(game):
    answers = (given for entry in game.journal for given in entry.answers if isinstance(given.answer, Order))
    return {given.answer.verb for given in answers if given.figure in crew_of(game)}


def got_out(game):
    """Whatever becomes of a getaway afterwards."""
    return game.world.result == "crew" or game.world.stage > 0


def crew_of(game):
    return {figure.id for figure in game.world.pieces.values() if figure.side == "crew"}


@pytest.mark.parametrize("name", [name for name in scenarios_of("heist") if name not in TUTORIALS])
@pytest.mark.parametrize(
    ("style", "uses", "never"),
    [
        ("guile", {"con"}, {"sneak", "shoot"}),
        ("stealth", {"pick"}, {"con", "bluff", "shoot"}),
        ("force", set(), {"sneak", "con"}),
    ],
)
def test_each_job_can_be_done_by_guile_by_stealth_and_by_force(name, style, uses, never, tmp_path):
    if (name, style) == ("lot-forty", "force"):
        pytest.skip("Its crew has nothing to break a wall with.")
    # In the pawnshop of today the nephew would hear any drill or crowbar, and that loses the job.
    loaded = as_released(name, tmp_path) if name == "luckys-loans" else shipped(name)
    wins = (game for seed in range(30) if got_out(game := played(loaded, style, seed)))
    fitting = (game for game in wins if uses <= verbs(game) and not never & verbs(game))
    assert any(style != "force" or any(isinstance(event, Breached) for event in game.events()) for game in fitting)


def test_the_bots_estimate_of_a_check_is_exact():
    for skill in range(-1, 24):
        assert passes(skill) == pytest.approx(sum(a + b < skill for a in range(1, 11) for b in range(1, 11)) / 100)


def test_a_hostile_guard_opens_a_door_that_someone_blocks_from_behind():
    guard = npc(10, role="guard", suspicion=4, weapons=["Glock 17"])
    position = Position(crook(9), guard, **robbery() | partition("closed"), spare=False)
    match = Match(position.loaded, {"crew": ORDERS, "security": "careful"}, 0)
    match.play(2)
    assert any(isinstance(event, Rolled) and event.figure == "mark" for event in match.game.events())
