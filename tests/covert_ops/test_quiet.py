"""The quiet opening: rounds, cones, concealed weapons, checkpoints and silencers."""

from fractions import Fraction

import pytest

from skirmish.engine.questions import Order
from skirmish.files.errors import BadInput
from skirmish.play.match import Match
from skirmish.play.seats import seating
from tests.covert_ops.fights import agent, asked, d00, enemy, fight, needed
from tests.positions import cover, wall, zone

WEST, EAST = 270, 90


def quiet(*figures, **keys):
    return fight(*figures, alarm=False, **keys)


def checkpoint(**keys):
    guard = enemy(at=(10, 3), facing=180, score=50, checkpoint="gate")
    return quiet(agent(**keys), guard, zones=[zone("gate", 9, 0, 2, 12), zone("hall", 0, 0, 30, 12)], public=["hall"])


def shown(tabletop, order):
    question, view = asked(tabletop)
    return tabletop.scenario.presenter.preview(view, question, order)


def test_guards_walk_their_rounds_and_nobody_rolls_initiative():
    game = quiet(agent(dex=70), enemy(at=(30, 2), patrol=[[30, 2], [38, 2]])).play("", "", "")
    assert (game.bob.at, game.bob.facing, game.alarm) == ((33.5, 2.5), WEST, None)


@pytest.mark.parametrize(("rolls", "alarm"), [((71,), None), ((70, 40), None), ((70, 41), "Seen")])
def test_a_guard_notices_only_by_winning_the_contest_and_looks_once_a_turn(rolls, alarm):
    game = quiet(agent(), enemy(at=(12, 5), facing=WEST, score=50)).play("ann move 6.5,5.5", dice=d00(*rolls))
    assert game.alarm == alarm


def test_cover_takes_away_the_guards_advantage():
    tabletop = quiet(agent(), enemy(at=(8, 5), facing=WEST, score=50), cover=[cover("hard", 3, 3, 1, 5)])
    assert needed(tabletop.play("", dice=d00(10, 10))) == [50, 60]


def test_a_moves_preview_is_its_exact_chance_of_the_alarm():
    tabletop = quiet(agent(), enemy(at=(12, 5), facing=WEST, score=50))
    chance = Fraction(71 * 59, 100 * 100)
    assert shown(tabletop, Order("move", points=((6.5, 5.5),))).danger == chance
    assert tabletop.odds("ann move 6.5,5.5")["alarm"][True] == chance


@pytest.mark.parametrize(
    ("weapons", "found"),
    [([], 0), (["pistol"], 39), (["walther ppk"], 29), (["walther ppk", "smg", "knife"], 79), (["rifle"], 100)],
)
def test_a_search_finds_weapons_by_their_bulk(weapons, found):
    odds = checkpoint(at=(7, 9), weapons=weapons).odds("ann move 12.5,9.5")
    assert odds["alarm"].get(True, 0) == Fraction(found, 100)


def test_he_is_searched_once_and_passes_for_sure_with_his_weapons_ditched():
    assert checkpoint().play("ann move 10.5,5.5", "ann move 9.5,6.5", dice=d00(60)).alarm is None
    assert checkpoint(weapons=["rifle"], at=(1, 9)).play("ann ditch; ann move 10.5,5.5").alarm is None


def test_a_shot_from_concealment_counts_as_two_actions_without_quick_draw():
    assert needed(checkpoint().play("ann shoot bob", dice=d00(91))) == [40]
    assert needed(checkpoint(maneuvers=["quick draw"]).play("ann shoot bob", dice=d00(91))) == [60]


def test_a_silenced_shot_may_go_unheard_and_a_plain_one_never_does():
    others = (enemy(facing=EAST, bp=1), enemy("cy", (2, 11), facing=180, score=50))
    hit = (*d00(10), 5, 5)
    assert quiet(agent(), *others).play("ann shoot bob", dice=hit).alarm == "Gunfire"
    silenced = quiet(agent(silencer=True), *others)
    assert [silenced.play("ann shoot bob", dice=(*hit, *d00(n))).alarm for n in (30, 31)] == ["Heard", None]
    walled = quiet(agent(silencer=True), *others, walls=[wall((0, 9), (20, 9))])
    assert walled.play("ann shoot bob", dice=(*hit, *d00(11))).alarm is None


def test_a_guard_who_is_left_standing_shouts_and_the_preview_says_so():
    tabletop = quiet(agent(silencer=True), enemy(facing=EAST, bp=1))
    assert tabletop.play("ann shoot bob", dice=d00(91)).alarm == "A shout"
    rows = {row.label: row.value for row in shown(tabletop, Order("shoot", ("bob",))).rows}
    assert (rows["Alarm at once"], rows["Alarm after the guards move"]) == ("0%", "39%")


def test_a_witness_or_a_body_raises_the_alarm():
    ann, bob, blow = agent(at=(7, 5), weapons=["club"]), enemy(facing=EAST, bp=1), (*d00(10), 5)
    assert quiet(ann, bob, enemy("cy", (14, 5), facing=WEST)).play("ann strike bob", dice=blow).alarm == "A witness"
    patrol = enemy("cy", (20, 5), facing=WEST, patrol=[[20, 5], [15, 5]])
    assert quiet(ann, bob, patrol).play("ann strike bob", dice=blow).alarm == "A body found"


def test_the_careful_bot_goes_round_a_cone_and_wins_silently():
    goals = [{"id": "in", "kind": "reach", "target": "office"}]
    guard = enemy(at=(14, 1), facing=180)
    tabletop = quiet(agent(), guard, zones=[zone("office", 24, 3, 3, 4)], objectives=goals, rules={"guard_sight": 6})
    match = Match(tabletop.loaded, seating(tabletop.scenario), 0)
    match.play()
    assert match.game.world.grade == "silent"
    assert "keeps watch" not in " ".join(event.text for event in match.game.events())


@pytest.mark.parametrize(
    ("figure", "words"),
    [
        (agent(weapons=["revolver"], silencer=True), "no gun that takes one"),
        (agent(patrol=[[1, 1], [5, 1]]), "only for the opposition"),
        (enemy(checkpoint="nowhere"), "checkpoint"),
    ],
)
def test_a_bad_key_is_refused(figure, words):
    with pytest.raises(BadInput, match=words):
        quiet(figure)
