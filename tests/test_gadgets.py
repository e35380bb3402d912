"""Each gadget, in every system that has a map."""

from itertools import dropwhile

import pytest

from skirmish.engine.events import Alerted, Rolled, Suspected, TurnBegan
from skirmish.engine.questions import Order
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.orders import parse_orders
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, ORDERS, Orders, seating
from skirmish.play.slots import slots_in
from skirmish.rules.mission.gadgets import GADGETS
from tests.positions import Tabletop, wall, zone

CASTS = {
    "spy-skirmish": ({"rank": "agent"}, {"rank": "goon"}, {"rules": {"guard_sight": 8}}),
    "heist": (
        {"side": "crew"},
        {"side": "security", "role": "guard"},
        {"rules": {"sight": 8, "arc": 90}, "restricted": [{"zones": ["all"]}]},
    ),
    "covert-ops": ({"side": "agents", "score": 50}, {"side": "opposition", "score": 50}, {"alarm": False, "rules": {}}),
    "pointman": (
        {"side": "agents", "npc": "thug"},
        {"side": "opposition", "npc": "thug"},
        {"alarm": False, "rules": {"guard_sight": 8}},
    ),
    "psirarchy": ({"side": "cell"}, {"side": "opposition"}, {"rules": {"fog": False}}),
}
every_system = pytest.mark.parametrize("system", CASTS)


def position(system, gadgets, *, ann=(2.5, 6.5), bob=(8.5, 6.5), facing=90, rules=(), bobs=(), **keys):
    ours, theirs, usual = CASTS[system]
    figures = [
        {"id": "ann", "at": list(ann), "gadgets": gadgets, **ours},
        {"id": "bob", "at": list(bob), "facing": facing, **theirs, **dict(bobs)},
    ]
    keys = {**usual, "rules": usual["rules"] | dict(rules), "objectives": [{"id": "hold", "kind": "survive"}], **keys}
    return Tabletop(system, (30, 14), figures, keys | {"zones": [zone("all", 0, 0, 30, 14), *keys.get("zones", ())]})


def play(tabletop, *turns):
    """With seeded dice, since books roll for all sorts of things."""
    scenario = tabletop.scenario
    text = "".join(f"turn {n}\n{orders}\n".replace(";", "\n") for n, orders in enumerate(turns, 1))
    match = Match(tabletop.loaded, seating(scenario, others=ORDERS), 1, Orders(parse_orders(text, scenario)))
    match.play(len(turns))
    return match.game


def dropped(game):
    return " ".join(event.detail for event in game.events() if event.text.startswith("Order dropped"))


def is_risked(game):
    """Whether anyone has noticed her, or has rolled to."""
    in_play = dropwhile(lambda event: not isinstance(event, TurnBegan), game.events())
    rolls = [event for event in in_play if isinstance(event, Rolled) and event.side]
    return bool(rolls) or any(isinstance(event, Alerted | Suspected) for event in game.events())


def first_go(tabletop):
    scenario = tabletop.scenario
    match = Match(tabletop.loaded, seating(scenario) | {next(iter(scenario.sides)): HUMAN}, 1)
    match.play()
    while match.waiting.key not in scenario.setting.activation.keys:
        match.give(Order("pass"))
        match.play()
    return match.waiting, scenario.view(match.game.world, match.waiting.seat)


@every_system
def test_a_dart_puts_a_guard_to_sleep_for_good_and_is_spent(system):
    game = play(position(system, ["dart"]), "ann dart bob", *[""] * 12)
    assert (game.world.pieces["bob"].status, game.world.ledger.gadgets, is_risked(game)) == ("unconscious", (), False)


@every_system
def test_a_dart_does_not_reach_far_or_settle_an_objective(system):
    assert "carries 6″" in dropped(play(position(system, ["dart"], bob=(10.5, 6.5)), "ann dart bob"))
    goals = [{"id": "hit", "kind": "defeat", "target": "bob"}]
    assert "too wary" in dropped(play(position(system, ["dart"], objectives=goals), "ann dart bob"))


@every_system
def test_a_laser_cuts_one_lock(system):
    doors = [wall((3, 6), (3, 7), id="vault", state="locked"), wall((2, 6), (2, 7), id="cell", state="locked")]
    game = play(position(system, ["laser"], doors=doors), "ann laser vault", "ann laser cell")
    assert [game.world.ledger.doors.state(n) for n in (0, 1)] == ["closed", "locked"]
    assert "has no watch laser" in dropped(game)


@every_system
def test_a_line_crosses_a_window_or_a_drop_again_and_again_and_nothing_else(system):
    keys = {"windows": [wall((0, 5), (6, 5))], "zones": [zone("moat", 0, 8, 6, 2, passable=False)]}
    tabletop = position(system, ["grapple"], bob=(25.5, 6.5), **keys)
    game = play(tabletop, "ann grapple 2.5,3.5", "ann grapple 2.5,6.5", "ann grapple 2.5,11.5; ann move 4.5,11.5")
    assert game.world.pieces["ann"].at == (2.5, 11.5)
    assert "must go through a window" in dropped(play(tabletop, "ann grapple 5.5,6.5"))


@every_system
@pytest.mark.parametrize(("use", "turns"), [("smoke 9.5,6.5", 3), ("uniform", 4)])
def test_smoke_and_a_uniform_hide_her_in_a_cone_until_they_wear_off(system, use, turns):
    tabletop = position(system, [use.split()[0]], ann=(1.5, 6.5), bob=(11.5, 6.5), facing=270)
    orders = [f"ann {use}; ann move 5.5,6.5", *[""] * turns]
    assert [is_risked(play(tabletop, *orders[:count])) for count in (turns, turns + 1)] == [False, True]


@every_system
def test_a_uniform_does_not_stand_a_close_look(system):
    tabletop = position(system, ["uniform"], ann=(5.5, 6.5), bob=(11.5, 6.5), facing=270)
    assert is_risked(play(tabletop, "ann uniform; ann move 9.5,6.5"))


@every_system
def test_a_cricket_on_its_timer_draws_a_guard_later_and_holds_him(system):
    tabletop = position(system, ["cricket"], ann=(1.5, 12.5), bob=(14.5, 4.5), rules={"guards_react": True})
    orders = ["ann cricket 8.5,6.5 later; ann move 1.5,13.5", *[""] * 6]
    places = [play(tabletop, *orders[:count]).world.pieces["bob"].at for count in (2, 4, 7)]
    assert places[0] == (14.5, 4.5) != places[1] == places[2]


@every_system
def test_every_gadget_has_a_button_a_preview_and_a_place_on_her_card(system):
    keys = {"doors": [wall((2, 6), (2, 7), id="vault", state="locked")], "windows": [wall((0, 5), (6, 5))]}
    tabletop = position(system, list(GADGETS), rules={"guards_react": True}, **keys)
    (question, view), scenario = first_go(tabletop), tabletop.scenario
    assert {option.verb for option in question.options() if not option.barred} >= set(slots_in(scenario)[-1].verbs)
    assert all(option.rash for option in question.options() if option.verb in GADGETS)
    aimed = [Order(verb, points=((4.5, 3.5),)) for verb in ("grapple", "smoke", "cricket")]
    for order in (Order("dart", ("bob",)), Order("laser", ("vault",)), Order("uniform"), *aimed):
        shown = scenario.presenter.preview(view, question, order)
        assert (shown.refusal, bool(shown.headline), shown.rows[0].strong) == ("", True, True)
    assert "Watch laser" in scenario.presenter.scene(view).sheets[0].kit


@every_system
def test_a_guard_with_smoke_in_his_eyes_finds_nothing_amiss(system):
    keys = {
        "doors": [wall((5, 6), (5, 7), id="gate")],
        "walls": [wall((5, 0), (5, 6))],
        "rules": {"guards_react": True},
    }
    tabletop = position(system, ["smoke"], ann=(5.5, 6.5), bob=(10.5, 6.5), facing=270, **keys)
    game = play(tabletop, "ann smoke 9.5,6.5; ann open gate", "")
    assert (dropped(game), game.world.ledger.vigil.searches) == ("", ())


def test_only_one_is_used_in_a_turn():
    assert "this turn" in dropped(play(position("spy-skirmish", ["uniform", "dart"]), "ann uniform; ann dart bob"))


def test_under_fog_neither_side_learns_of_the_other_by_a_gadget():
    keys = {"rules": {"fog": True}, "walls": [wall((9, 0), (9, 6))]}
    tabletop = position("spy-skirmish", ["smoke", "dart"], ann=(6.5, 1.5), bob=(10.5, 6.5), **keys)
    world = play(tabletop, "ann smoke 8.4,7.5").world
    ours, theirs = (tabletop.scenario.view(world, side).ledger for side in ("agents", "antagonists"))
    assert (world.ledger.deployed[0].caught, ours.deployed[0].caught, theirs.gadgets) == (("bob",), (), ())


def test_the_spy_builder_hands_out_as_many_as_the_scenario_allows():
    tabletop = position("spy-skirmish", [], deployment={"team": True, "gadgets": 1})
    assert tabletop.play("", before="ann build gadgets=laser").world.ledger.gadgets == (("ann", "laser"),)
    assert "Order dropped" in " ".join(tabletop.play("", before="ann build gadgets=laser+dart", refused="Gadgets").log)


def test_names_are_read_alike_and_bad_ones_are_refused():
    assert position("heist", ["Watch Laser"]).scenario.start.ledger.gadgets == (("ann", "laser"),)
    with pytest.raises(BadInput, match="laser"):
        position("heist", ["lazer"])
    with pytest.raises(BadInput, match="only the crew can have gadgets"):
        position("heist", [], bobs={"gadgets": ["dart"]})
    assert "guards_react" in position("heist", ["cricket"]).scenario.warnings()[-1].message
