"""The expert's choices before the first turn: what he buys, whom he brings and how he builds them."""

from functools import cache
from pathlib import Path

import pytest

from skirmish.ai.expert.advice import Adviser
from skirmish.ai.expert.briefing import briefings_of
from skirmish.ai.expert.expert import StageExpert
from skirmish.ai.expert.set_up import outfitting
from skirmish.ai.expert.set_up.drafts import ALL_IN, Drafting
from skirmish.ai.expert.set_up.set_ups import rehearse_set_up
from skirmish.ai.expert.telling import name_of, steps_of
from skirmish.ai.expert.ways import IMPROVISED, Preparation
from skirmish.engine.forms import Field, PickForm, Review
from skirmish.engine.questions import Order
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.orders import parse_orders
from skirmish.play.match import Match
from skirmish.play.plans import Strategy, orders_of, played

PUZZLES = Path(__file__).parent / "puzzles"


@cache
def opened(name, *changes):
    loaded = load_scenario(str(next(PUZZLES.glob(f"*/{name}.toml"))), changes)
    return loaded, briefings_of(loaded.scenario, next(iter(loaded.scenario.sides)))[0]


def chosen(name, *changes):
    briefing = opened(name, *changes)[1]
    return outfitting.outfitter_of(briefing).best_way([], StageExpert)


def crew(*orders):
    """A way with a set-up of the crew's, from pairs of a question and an order."""
    set_up = (Preparation("crew", key, Order(text.split()[0], tuple(text.split()[1:]))) for key, text in orders)
    return IMPROVISED._replace(set_up=tuple(set_up))


def game(loaded, way, seed=0):
    first, second = loaded.scenario.sides
    return played(loaded, {first: "expert", second: "careful"}, seed, Strategy((way,))).game


def before_play(loaded, way, seed=0):
    lines = orders_of(loaded.scenario, game(loaded, way, seed)).splitlines()
    return [line for line in lines if line.startswith("crew ")]


@pytest.mark.parametrize(
    ("name", "word"),
    [("night-school", "skill=forgery"), ("horses-for-courses", "hacker=6"), ("born-to-it", "talents=hacker+mind-scan")],
)
def test_he_builds_the_figure_that_the_job_needs(name, word):
    way = chosen(name)
    assert [word in each.order.words for each in way.set_up] == [True]
    assert chosen(name) == way


def test_he_haggles_for_what_he_could_not_afford_and_does_no_more():
    way, briefing = chosen("a-hard-bargain"), opened("a-hard-bargain")[1]
    assert [str(each.order) for each in way.set_up] == ["haggle black", "shop ada codebreaker=1"]
    assert name_of(briefing, way).startswith("Haggle black, shop Ada (Code Breaker); then ")
    assert steps_of(briefing, way)[1] == "Crew, before play: shop Ada (Code Breaker)"


def test_he_keeps_the_usual_set_up_unless_another_is_clearly_better():
    assert chosen("night-school", "terminals.press.difficulty=4") is None


def test_a_set_up_is_raced_beside_the_usual_one():
    loaded, briefing = opened("stay-at-home")
    ways = StageExpert(briefing).find_ways(budget=30_000)
    assert IMPROVISED in ways
    assert game(loaded, ways[0]).world.result == "crew"
    assert game(loaded, ways[0]).world.pieces["grandpa"].status == "reserve"


def test_an_order_that_could_be_given_again_is_given_once():
    loaded = opened("a-partner-with-savings", "plan.days=3")[0]
    orders = ["hire", "hire name=cy", "case patrols", "shop recruit-1 lockpick=1", "case traps", "pass"]
    way = crew(*((("crew" if "hire" in order else "plan"), order) for order in orders))
    for seed in range(4):
        assert before_play(loaded, way, seed) == [f"crew {order}" for order in orders[:-1]]


def test_orders_that_undo_each_other_or_do_nothing_make_no_loop():
    loaded = opened("stay-at-home")[0]
    way = crew(("crew", "build ada"), ("crew", "dismiss who=grandpa"), ("crew", "recall who=grandpa"))
    assert before_play(loaded, way) == []


def test_what_the_dice_put_out_of_reach_is_gone_without():
    loaded, way = opened("a-hard-bargain")[0], crew(("plan", "haggle black"), ("plan", "shop ada codebreaker=1"))
    bought = {bool(game(loaded, way, seed).world.pieces["ada"].stock) for seed in range(30)}
    assert bought == {True, False}


def test_the_orders_of_a_game_hold_its_set_up_and_play_the_same():
    loaded, way = opened("born-to-it")[0], chosen("born-to-it")
    first = game(loaded, way)
    again = played(
        loaded, dict.fromkeys(loaded.scenario.sides, "careful"), 0, Strategy(orders=orders_of(loaded.scenario, first))
    )
    assert not again.dropped
    assert again.game.world.pieces["tove"].talents == first.world.pieces["tove"].talents == ("Hacker", "Mind Scan")


def test_a_score_is_raised_as_far_as_others_can_pay():
    def review(draft):
        return Review("", () if sum(draft.values()) == 9 else ("Place 9",))

    form = PickForm(tuple(Field(key, key, 6, 1) for key in "abc"), {"a": 1, "b": 1, "c": 1}, review)
    drafting = Drafting(form, form.draft)
    drafts = {edit.name: [tuple(draft.values()) for draft in edit.drafts] for edit in drafting.edits([])}
    assert drafting.draft == {"a": 3, "b": 3, "c": 3}
    assert drafts["a", "b"] == [(5, 1, 3), (4, 2, 3)]
    assert drafts["a", ALL_IN][0] == (6, 1, 2)


def test_orders_may_name_someone_who_was_hired():
    loaded = opened("a-partner-with-savings")[0]
    text = "turn 0\ncrew hire\ncrew hire name=cy\ncrew shop Cy lockpick=1\nturn 1\ncy move 4.5,3.5"
    match = played(loaded, dict.fromkeys(loaded.scenario.sides, "careful"), 0, Strategy(orders=text))
    cy = next(entry.world for entry in match.game.journal if entry.world.turn == 2).pieces["recruit-2"]
    assert (cy.name, cy.at, cy.has("Lockpick"), match.dropped) == ("cy", (4.5, 3.5), True, [])
    with pytest.raises(BadInput, match="there is no figure"):
        parse_orders("cy pass", loaded.scenario)


def test_advice_covers_the_set_up():
    loaded, briefing = opened("night-school")
    match = Match(loaded, {**dict.fromkeys(loaded.scenario.sides, "careful"), "agents": "human"}, 0)
    match.play()
    adviser = Adviser(StageExpert(briefing), [chosen("night-school")])
    advice = adviser.advise(briefing.setting, loaded.scenario.view(match.game.world, "agents"), match.waiting)
    assert str(advice.order) == "advance skill=forgery"
    assert advice.reasons == ("His plan: Advance (forgery); then improvise.",)


def test_in_a_long_mission_he_takes_what_is_sure_to_help_and_gives_nothing_up():
    briefing = opened("made-for-the-job", "figures.ada.con=10", "figures.ada.jobs=0")[1]
    set_up = outfitting.outfitter_of(briefing).sure_set_up()
    was, now = (
        briefing.start.pieces["ada"].character,
        rehearse_set_up(briefing, set_up).briefing.start.pieces["ada"].character,
    )
    assert {*was.perks, "Tech Junkie"} <= set(now.perks)
    assert (now.body, now.mind, now.sense) == (was.body, was.mind, was.sense)


def test_in_a_long_mission_he_buys_what_it_cannot_be_won_without():
    set_up = outfitting.outfitter_of(opened("the-right-tool")[1]).sure_set_up()
    assert {"lockpick=1", "crowbar=1"} & {word for each in set_up for word in each.order.words}


def test_he_takes_along_what_only_a_line_of_play_can_use():
    way = chosen("a-winning-smile", "deployment.team=true", "figures.lux.abilities=[]")
    assert [str(each.order) for each in way.set_up] == ["build abilities=sex-appeal"]


UNDER_FIRE = """
format = 1
system = "heist"
name = "Under Fire"
turn_limit = 4
plan = { market = true }
figures = [
    { id = "ada", side = "crew", at = [1.5, 1.5], body = 12, mind = 2 },
    { id = "gus", role = "guard", at = [6.5, 1.5], facing = 180, mind = 16, body = 20, suspicion = 4 },
]
roles = { guard = { weapons = ["S&W Model 29"] } }
objectives = [{ id = "last", kind = "survive" }]

[map]
size = [8, 3]
"""


def test_he_buys_armour_though_the_luckiest_game_has_no_use_for_it(tmp_path):
    (path := tmp_path / "under-fire.toml").write_text(UNDER_FIRE)
    briefing = briefings_of(load_scenario(str(path)).scenario, "crew")[0]
    way = outfitting.outfitter_of(briefing).best_way([], StageExpert)
    assert rehearse_set_up(briefing, way.set_up).briefing.start.pieces["ada"].armor > 0
