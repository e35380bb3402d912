"""What the verbs give to a bot that searches, and to rules that react to events."""

import pytest

from skirmish.engine.events import DoorChanged, Dropped, Taken
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, ORDERS
from tests.heist.positions import Position, crook, npc, partition, robbery, thing
from tests.heist.test_previews import asked
from tests.play.test_views import points_in


@pytest.mark.parametrize("word", ["move", "sneak", "swing", "throw", "flare", "mine", "activate"])
def test_a_verb_that_needs_a_point_or_a_form_has_a_legal_candidate(word):
    tools = ["Grappling Hook", "Frag Grenade", "Flare", "Claymore Mine"]
    question = asked(Position(crook(tools=tools, wears=["Lucky Cap"]), npc(8))).waiting
    assert [order for order in question.candidates() if order.verb == word and not question.refusal(order)]


def test_loot_and_doors_have_events_of_their_own():
    game = Position(crook(), **robbery()).play("ada take gem; ada give what=gem")
    assert [(event.figure, event.item) for event in game.events(Taken)] == [("ada", "gem")]
    assert [(event.figure, event.item) for event in game.events(Dropped)] == [("ada", "gem")]
    game = Position(crook(), **partition("closed")).play("ada move 12,5")
    assert [(event.door, event.state) for event in game.events(DoorChanged)] == [("vault", "open")]


@pytest.mark.parametrize("plan", [{"crew": True, "days": 1}, {"market": True, "days": 1}])
def test_a_question_before_the_job_holds_no_trap_or_patrol(plan):
    guard = npc(20, patrol=[[20, 5], [27, 9]])
    position = Position(crook(), guard, traps=[thing("wire", 14, 11, kind="tripwire")], plan=plan)
    match = Match(position.loaded, {"crew": HUMAN, "security": ORDERS}, 0)
    match.play()
    secrets = {(14.5, 11.5), (27.5, 9.5)}
    assert match.waiting.key in ("crew", "plan")
    assert secrets <= points_in(match.game.world)
    assert not secrets & points_in(match.waiting)


def test_the_crew_imagines_a_trap_that_it_cannot_see():
    scenario = Position(crook()).scenario
    view = scenario.view(scenario.start, "crew")
    imagined = scenario.sample(view, 1)
    assert [trap.located for trap in imagined.ledger.traps] == [False]
    assert scenario.view(imagined, "crew") == view
