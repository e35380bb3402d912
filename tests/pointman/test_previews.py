"""An attack's preview allows for how the target would react."""

import pytest

from skirmish.engine.questions import PASS, Order
from skirmish.engine.rehearsal import next_is, outcomes
from skirmish.engine.values import percent
from skirmish.engine.world import Table
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN
from tests.pointman.missions import Chase, agent, duel, enemy, sneak


def shown_and_played(table, key, order):
    """The preview's tag, and the same from playing the order out against the careful bot."""
    scenario = table.scenario
    for seed in range(50):
        match = Match(table.loaded, dict.fromkeys(scenario.sides, HUMAN), seed)
        match.play()
        while match.waiting and match.waiting.key != key:
            match.give(Order(PASS))
            match.play()
        if match.waiting and match.waiting.figure == "ann":
            break
    question, world = match.waiting, match.game.world
    careful = scenario.bots("opposition")["careful"]

    def decide(world, asked, note):
        return Order(PASS) if asked.seat == question.seat else careful(scenario.setting, world, asked, 0), note

    hurting, plan = next_is("harm"), question.plan(order)
    after = outcomes(Table(scenario.setting, world), *plan, decide=decide, until=hurting)

    def hurt_by(least):
        return after.chance(lambda w: hurting(w) and w.agenda[0].args[0] == "bob" and w.agenda[0].args[1] >= least)

    hit, kill = hurt_by(0), hurt_by(world.pieces["bob"].hp)
    shown = scenario.presenter.preview(scenario.view(world, question.seat), question, order)
    assert shown.headline == percent(hit)
    assert "To hit, if nobody reacts" in [row.label for row in shown.rows]
    return shown.tag, f"{percent(hit)} to hit · {percent(kill)} to kill"


@pytest.mark.parametrize(
    ("bob", "others"),
    [
        ({"talents": ["nimble"], "thief": 4}, []),
        ({"weapons": ["knife"], "pointman": 5}, []),
        ({"fate": 1}, []),
        ({}, [enemy("cy", (11, 12), talents=["look out"], thief=6)]),
    ],
    ids=["dodge", "parry", "cheat death", "shield"],
)
def test_a_blow_allows_for_reactions(bob, others):
    table = duel(agent(weapons=["knife"]), enemy(at=(11, 10), hp=5, **bob), *others)
    shown, played = shown_and_played(table, "turn", Order("strike", ("bob",)))
    assert shown == played


def test_a_shot_in_a_chase_allows_for_cheating_death():
    vehicles = [{"id": "car", "driver": "ann"}, {"id": "tail", "driver": "bob", "start": "close"}]
    table = Chase([agent(), enemy(hp=8, fate=1, defense=2)], vehicles)
    shown, played = shown_and_played(table, "shoot", Order("shoot", ("bob",)))
    assert shown == played
    assert shown.endswith(" 0% to kill")


@pytest.mark.parametrize(
    ("weapon", "order"),
    [("garrotte", "strike bob"), ("combat knife", "strike bob"), ("pistol", "shoot bob"), ("grenade", "throw 14,10")],
)
def test_an_ambush_allows_for_a_sixth_sense(weapon, order):
    def preview(talents):
        bob = enemy(at=(11, 10), facing=0, talents=talents, weapons=["knife"])
        verb, aim = order.split()
        given = Order(verb, points=((14, 10),)) if verb == "throw" else Order(verb, (aim,))
        return sneak(agent(weapons=[weapon], pointman=9), bob).preview(given)

    unaware, wary = preview([]), preview(["sixth sense"])
    warning = ("A Sixth Sense lets them act first", "50%")
    assert warning in [row[:2] for row in wary.rows]
    assert warning not in [row[:2] for row in unaware.rows]
    if weapon == "garrotte":
        assert (unaware.headline, wary.headline) == ("100%", "50%")
