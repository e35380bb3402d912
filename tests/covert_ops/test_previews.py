"""A preview gives the odds that playing the order would."""

from fractions import Fraction

import pytest

from skirmish.engine.odds import spread
from skirmish.engine.questions import PASS, Order
from skirmish.engine.values import percent
from skirmish.engine.world import Table
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, bot_order
from skirmish.systems.covert_ops.firefight.turn import GO
from tests.covert_ops.fights import agent, asked, enemy, fight
from tests.positions import cover


def shown(table, order):
    question, view = asked(table)
    preview = table.scenario.presenter.preview(view, question, order)
    return preview, {row.label: row.value for row in preview.rows}


def test_a_shot_is_itemised_and_agrees_with_the_odds():
    table = fight(agent(weapons=["M1911"]), enemy(armor="vest"), cover=[cover("soft", 7, 3, 1, 5)])
    preview, rows = shown(table, Order("shoot", ("bob",)))
    assert (rows["00–45 on d00"], rows["Soldier"], rows["M1911"], rows["Cover"]) == ("46%", "60", "+5", "−20")
    dodged = table.odds("ann shoot bob; bob dodge")
    assert preview.headline == percent(1 - dodged["bob.bp"][10]) == "33%"
    assert rows["Falls (10 BP left)"] == percent(dodged["bob.status"]["unconscious"])
    assert rows["Undodged: hurt / falls"] == f"46% / {percent(Fraction(46 * 45, 100 * 100))}"


@pytest.mark.parametrize("verb", ["shoot", "strike"])
@pytest.mark.parametrize(
    "keys", [{}, {"bones": 1}, {"score": 30, "bp": 40}, {"maneuvers": ["Take it in the Shoulder"]}]
)
def test_the_headline_is_what_happens_against_the_bot(verb, keys):
    table = fight(agent(), enemy(at=(3, 5), **keys))
    preview, _ = shown(table, Order(verb, ("bob",)))
    seats = {"opposition": "careful"}
    match = Match(table.loaded, {"agents": HUMAN} | seats, 0)
    match.play()
    start = match.game.world

    def decide(world, question, given):
        if question.seat == "opposition":
            return bot_order(table.scenario, seats, 0, world, question), given
        return Order(PASS) if given else Order(verb, ("bob",)), True

    after = spread(table.scenario, start, decide, lambda world: world.ledger.acting != "ann")
    assert preview.headline == percent(after.chance(lambda world: world.pieces["bob"].bp < start.pieces["bob"].bp))
    assert preview.bar[0].chance == after.chance(lambda world: not world.pieces["bob"].standing)


def test_a_threat_agrees_with_the_odds():
    table = fight(agent(), enemy(score=40))
    preview, _ = shown(table, Order("intimidate", ("bob",)))
    assert (
        preview.bar[0].chance
        == table.odds("ann intimidate bob")["bob.status"]["surrendered"]
        == Fraction(71 * 59, 10_000)
    )


def test_a_run_shows_the_shots_that_would_follow():
    preview, rows = shown(fight(agent(), enemy(at=(35, 5), score=50)), Order("move", points=((12, 5),)))
    assert (preview.headline, rows["Bob"]) == ("Run 10", "41% / 51%")
    assert preview.caption == "ends under fire from 1 enemy"
    assert (rows["Your best shot from there"], rows["Their best shot at you"]) == ("41%", "51%")


def test_an_enemy_who_cannot_shoot_back_is_not_counted_as_fire():
    preview, rows = shown(fight(agent(), enemy(at=(20, 5), weapons=[])), Order("move", points=((4, 5),)))
    assert preview.caption == "ends out of every line of fire"
    assert "Your best shot from there" in rows and "Their best shot at you" not in rows


def test_a_grenade_warns_of_friends():
    table = fight(agent(grenades={"frag": 1}), agent("cy", (9, 5), bp=41), enemy())
    preview, rows = shown(table, Order("throw", ("frag",), ((8, 5),)))
    falls = percent(table.odds("ann throw frag 8,5; bob dodge")["bob.status"]["unconscious"])
    assert (preview.tag, rows["Cy (yours) falls"], rows["Bob falls"]) == (
        "2 in the blast, 1 of them yours",
        "0%",
        falls,
    )


def test_work_shows_each_turns_chances():
    table = fight(agent(), enemy(), terminals=[{"id": "safe", "at": [3, 5], "points": 3, "modifier": -20}])
    preview, rows = shown(table, Order("work", ("safe",)))
    assert (preview.headline, rows["Two points at once"], rows["Beaten for good"]) == ("41%", "4%", "6%")


def test_a_shot_at_hit_locations_agrees_with_the_odds():
    table = fight(agent(), enemy(str=20), rules={"hit_locations": True})
    view = table.scenario.view(table.scenario.start, "agents")
    question = GO.ask(Table(table.scenario.setting, view), view.pieces["ann"])
    rows = {
        row.label: row.value for row in table.scenario.presenter.preview(view, question, Order("shoot", ("bob",))).rows
    }
    falls = table.odds("ann shoot bob")["bob.status"]["unconscious"]
    assert (falls, rows["Undodged: hurt / falls"]) == (Fraction(25 * 79, 10_000), f"61% / {percent(falls)}")
    assert rows["Falls (10 BP left)"] == percent(table.odds("ann shoot bob; bob dodge")["bob.status"]["unconscious"])
