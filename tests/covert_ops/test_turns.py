"""Initiative, movement, talk, doors and missions."""

from fractions import Fraction

import pytest

from skirmish.files.errors import BadInput
from skirmish.play.match import Match
from skirmish.play.seats import seating
from tests.covert_ops.fights import agent, d00, enemy, fight, needed
from tests.games import shipped
from tests.positions import wall, zone

CARDS = {"initiative_cards": True}
SKIP, WILD = 1, 22
"""Their places in a full deck."""
GATE = {
    "walls": [wall((3, 0), (3, 5)), wall((3, 6), (3, 12))],
    "doors": [{"id": "gate", "points": [[3, 5], [3, 6]], "state": "locked"}],
}
SAFE = {"id": "safe", "at": [2, 4], "points": 1}


def test_initiative_is_rolled_every_turn_and_operatives_win_ties():
    assert fight(enemy(), agent(dex=50)).play("", "", dice=[5, 4]).asked("turn") == ["ann", "bob", "bob", "ann"]


def test_the_best_of_two_dice_beats_a_minor_npc_84_times_in_100():
    odds = fight(agent(dex=65, at=(6, 5)), enemy()).odds("ann move 7,5; bob move 7,5")
    assert odds["ann.x"][7.5] == Fraction(84, 100)


def test_a_snap_shot_adds_a_die_and_costs_ten():
    game = fight(agent(dex=60, maneuvers=["snap shot"]), enemy()).play("ann snap; ann shoot bob", dice=[1, 9, *d00(90)])
    assert (game.asked("turn")[0], needed(game)) == ("ann", [20])


def test_skip_loses_the_turn_unless_a_bone_replaces_it():
    table = fight(agent(dex=50, bones=1), enemy(), rules=CARDS)
    assert table.play("", dice=[SKIP]).asked("turn") == ["bob"]
    game = table.play("ann redraw", dice=[SKIP, 20])
    assert (game.asked("turn"), game.ann.bones, len(game.world.ledger.deck)) == (["ann", "bob"], 0, 20)


def test_wild_goes_when_it_likes_or_jams_a_gun():
    table = fight(agent(dex=50), enemy(), enemy("cy", (9, 9)), rules=CARDS)
    assert table.play("ann wait", dice=[WILD]).asked("turn") == ["ann", "bob", "ann", "cy"]
    game = table.play("ann jam bob", dice=[WILD, 2])
    assert (game.facts["bob.rounds"], game.asked("turn")) == (0, ["bob", "cy", "ann"])


def test_an_empty_deck_is_shuffled():
    game = fight(agent(dex=65, log=65), enemy(), rules=CARDS).play(*[""] * 8, dice=[1] * 24)
    assert len(game.world.ledger.deck) == 19


def test_a_walk_is_mov_and_a_run_twice_that():
    table = fight(agent(), enemy(at=(30, 5)))
    assert needed(table.play("ann move 10,5; ann shoot bob", dice=d00(90))) == [60]
    assert needed(table.play("ann move 18,5; ann shoot bob", dice=d00(90))) == [40]
    assert table.play("ann move 19,5", refused="can go 16").ann.at == (2.5, 5.5)


def test_a_threat_wins_ties_or_loses_and_works_once():
    table = fight(agent(), enemy())
    assert table.play("ann intimidate bob", dice=d00(10, 90)).bob.status == "surrendered"
    for tie in (d00(10, 10), d00(90, 90)):
        game = table.play("ann intimidate bob; ann intimidate bob; bob shoot ann", dice=tie + d00(90), refused="before")
        assert needed(game)[-1] == 40
    assert fight(agent(), enemy(wil=50)).play("ann intimidate bob", dice=[1, *d00(10, 90)]).bob.guns == ()


def test_deceit_costs_a_go_and_persuasion_lasts_until_he_is_hurt():
    table = fight(agent(), enemy())
    assert table.play("ann deceive bob", "", dice=d00(10, 90)).asked("turn").count("bob") == 1
    game = table.play("ann persuade bob", "", "ann shoot bob", dice=[*d00(10, 90, 10), 1, 1])
    assert game.asked("turn") == ["ann"] * 5 + ["bob"]


@pytest.mark.parametrize(("lifestyle", "target"), [("traveler's", 70), ("extravagant", 80)])
def test_a_lifestyle_sweetens_persuasion_and_nothing_else(lifestyle, target):
    game = fight(agent(lifestyle=lifestyle), enemy()).play("ann persuade bob", "ann deceive bob", dice=d00(*[90] * 4))
    assert needed(game) == [target, 60, 60, 60]


@pytest.mark.parametrize(("rolls", "target"), [((10, 90), 80), ((11, 90), 60), ((10, 10), 60)])
def test_a_captive_who_cracks_but_is_not_broken_helps_with_the_safe(rolls, target):
    table = fight(agent(), enemy(at=(3, 5), knows=["safe"]), enemy("cy", (70, 5)), terminals=[SAFE])
    game = table.play("ann intimidate bob; ann interrogate bob; ann work safe", "", dice=d00(10, 90, *rolls, 10))
    assert needed(game)[-1] == target


def test_a_lock_is_picked_with_help_and_the_door_opens_in_passing():
    table = fight(agent(), agent("cy", (2, 6), score=40), enemy(), **GATE)
    assert table.play("ann move 5,5", refused="locked door").facts["gate.state"] == "locked"
    game = table.play("ann pick gate; ann move 5,5; ann close gate", dice=d00(70), refused="not touching")
    assert (needed(game), game.facts["gate.state"]) == ([70], "open")


def test_the_master_key_opens_a_lock_or_ruins_it():
    table = fight(agent(maneuvers=["9mm master key"]), enemy(), **GATE)
    assert table.play("ann blast gate", dice=d00(10)).facts["gate.state"] == "closed"
    assert table.play("ann blast gate; ann pick gate", dice=d00(90), refused="ruined").facts["gate.state"] == "locked"


def test_work_is_the_first_action_of_a_turn_and_moving_ends_it():
    table = fight(agent(), enemy(), terminals=[SAFE])
    assert needed(table.play("ann work safe", "ann shoot bob; ann move 4,5", "", dice=d00(90, 90))) == [60, 40]


def test_a_mission_is_won_with_the_prize_and_lost_with_the_team():
    goals = [{"id": "get", "kind": "take", "target": "film"}, {"id": "go", "kind": "escape", "target": "exit"}]
    film, zones = {"id": "film", "at": [2, 4], "inside": "safe"}, [zone("exit", 0, 9, 4, 3)]
    table = fight(agent(), enemy(), terminals=[SAFE], items=[film], objectives=goals, zones=zones)
    game = table.play(
        "ann take film; ann work safe", "ann take film; ann move 2,10", dice=d00(10), refused="in the safe"
    )
    assert (game.result, game.ann.status) == ("agents", "escaped")
    game = table.play("ann work safe", "ann take film; bob shoot ann", dice=[*d00(10, 10), 9, 9])
    assert (game.result, game.facts["film.holder"]) == ("opposition", "none")


def test_a_charge_who_falls_loses_the_mission():
    table = fight(agent(), agent("cy", (2, 9)), enemy(), objectives=[{"id": "keep", "kind": "protect", "target": "cy"}])
    assert table.play("bob shoot cy", dice=[*d00(10), 9, 9]).result == "opposition"


def test_in_fog_a_hidden_enemy_cannot_be_named_and_stops_a_move():
    doors = [{"id": "gate", "points": [[3, 5], [3, 6]]}]
    table = fight(agent(at=(1, 5)), enemy(at=(3, 5)), walls=GATE["walls"], doors=doors, rules={"fog": True})
    assert table.play("ann shoot bob; ann move 6,5", refused="no such figure").ann.at == (2.5, 5.5)


@pytest.mark.parametrize(
    ("figures", "keys", "words"),
    [
        ((agent(), enemy(at=(2, 5))), {}, "on that square already"),
        ((agent(maneuvers=["rapid fier"]),), {}, "Rapid-fire"),
        ((agent(knows=["vault"]),), {}, 'no terminal "vault"'),
        ((agent(),), {"objectives": [{"id": "shh", "kind": "quiet"}]}, "has no Alarm"),
        ((agent(),), {"triggers": [{"when": {"event": "start"}, "do": {"alarm": True}}]}, "has no Alarm"),
        ((), {}, "nobody is on the table"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(figures, keys, words):
    with pytest.raises(BadInput, match=words):
        fight(*figures, **keys)


def test_a_safe_behind_a_wall_is_warned_of():
    goal, safe = {"id": "crack", "kind": "use", "target": "safe"}, SAFE | {"at": [9, 9]}
    table = fight(agent(), walls=[wall((5, 0), (5, 12))], terminals=[safe], objectives=[goal])
    assert ["nobody on its side can walk" in warning for warning in table.loaded.warnings()] == [True]


@pytest.mark.parametrize("name", ["house-always-wins", "night-freight"])
@pytest.mark.parametrize("bot", ["careful", "random"])
def test_bots_finish_with_every_option_on(name, bot):
    rules = [f"rules.{rule}=true" for rule in ("fog", "hit_locations", "initiative_cards")]
    loaded = shipped(name, *rules, "build.abilities=rolled", "turn_limit=8")
    match = Match(loaded, seating(loaded.scenario, others=bot), 1)
    match.play()
    assert loaded.scenario.presenter.verdict(match.game.world).title


def test_careful_bots_settle_a_plain_fight_even_bare_handed_and_in_fog():
    walls = [wall((20, 0), (20, 9))]
    loaded = fight(
        agent(weapons=[]), enemy(at=(30, 2), weapons=[]), walls=walls, rules={"fog": True}, turn_limit=80
    ).loaded
    match = Match(loaded, seating(loaded.scenario), 1)
    match.play()
    assert match.game.world.result in ("agents", "opposition")
