"""What is asked twice, what is not asked at all, and what a click on a friend does."""

import pytest

from skirmish.engine.events import Moved
from skirmish.engine.questions import PASS, Order
from skirmish.play.autosaves import saved
from skirmish.play.steward import EVERY_GO
from skirmish.play.viewpoint import looking_back
from skirmish.rules.mission.activation import LOUD_ATTACKS
from tests.covert_ops import fights
from tests.heist import positions as heist
from tests.play.desks import Desk
from tests.pointman import missions as pointman
from tests.psirarchy import positions as psi
from tests.spy import positions as spy

CONES = {"guard_sight": 10}

# Friends.


def test_a_click_on_a_friend_is_no_order_unless_one_is_aimed_at_him():
    desk = Desk(heist.Position(heist.crook(), heist.crook(6, 5, "bo")))
    assert desk.ordering.friend_at((6.5, 5.5)) == "bo" and desk.ordering.handing_over("bo") is None
    assert desk.ordering.friend_at((8.5, 5.5)) == ""
    medic = Desk(fights.fight(fights.agent(grenades={"frag": 1}), fights.agent("bea", (5, 5)), fights.enemy()))
    medic.choose("Frag")
    assert medic.ordering.friend_at((5.5, 5.5)) == ""


@pytest.mark.parametrize(
    "table",
    [
        lambda: psi.operation(*(psi.agent(who, (5, 5 + 2 * n)) for n, who in enumerate("abc")), psi.bystander()),
        lambda: pointman.Mission(
            "pointman", (60, 20), [*(pointman.agent(who, (5, 5 + 2 * n)) for n, who in enumerate("abc")), _FAR], {}
        ),
    ],
)
def test_where_any_order_is_allowed_a_friend_is_given_the_go_and_everyone_goes_once(table):
    desk, went = Desk(table()), []
    for friend in "cb":
        desk.give(*desk.ordering.handing_over(friend)[:1], friend)
    while desk.world.turn == 1:
        went.append(desk.question.figure)
        assert desk.world.ledger.acting in ("", went[-1])
        assert not any(map(desk.ordering.handing_over, went))
        desk.give()
    assert went == ["b", "c", "a"]


_FAR = pointman.enemy(at=(58, 18), facing=90)


def test_a_go_that_has_begun_cannot_be_put_off():
    desk = Desk(psi.operation(psi.agent(), psi.agent("bo", (5, 5)), psi.bystander()), prompts=[EVERY_GO])
    assert desk.give("move", points=((14, 10),)).ordering.handing_over("bo") is None


# Asking twice.


def test_a_certain_alarm_is_armed_by_one_click_and_given_by_a_second_on_the_same_place():
    desk = Desk(spy.Position(spy.agent(10, 10), spy.guard(30, 10, facing=270), rules=CONES))
    assert not desk.click((25, 10)) and desk.ordering.warning == "This raises the Alarm"
    assert not desk.click((26, 11)) and desk.at("vale") == (10, 10)
    assert desk.click((26.1, 11)) and desk.world.ledger.alarm


def test_a_right_click_disarms_and_a_safe_move_needs_one_click():
    desk = Desk(spy.Position(spy.agent(10, 10), spy.guard(30, 10, facing=270), rules=CONES))
    desk.click((25, 10))
    assert desk.ordering.cancel() and not desk.click((25, 10))
    assert desk.click((5, 10))


def test_a_blast_on_a_friend_asks_twice():
    desk = Desk(fights.fight(fights.agent(grenades={"frag": 1}), fights.agent("bea", (7, 5)), fights.enemy()))
    assert desk.ordering.asked.ruin(Order("throw", ("frag",), ((8.5, 5.5),))) == "This catches Bea in the blast"


def test_a_known_trap_asks_twice():
    wire = heist.thing("wire", 7, 5, kind="tripwire", located=True)
    desk = Desk(heist.Position(heist.crook(), traps=[wire]))
    assert desk.ordering.asked.ruin(Order("move", points=((7.5, 5.5),))) == "64% that this sets off a trap"


def test_leaving_without_the_prize_asks_twice():
    job = heist.robbery()
    job["objectives"][0] |= {"optional": True, "text": "Take the gem"}
    desk, leave = Desk(heist.Position(heist.crook(), **job)), Order("move", points=((1.5, 5.5),))
    assert desk.ordering.asked.ruin(leave) == "This takes Ada off the table, with “Take the gem” undone"
    desk.give("take", "gem")
    while not desk.ordering.asked.walks:
        desk.give()
    assert desk.ordering.asked.ruin(leave) == ""


def test_standing_in_a_patrols_way_asks_twice():
    desk = Desk(
        spy.Position(spy.agent(10, 10), spy.guard(24, 10, facing=270, patrol=[[24, 10], [12, 10]]), rules=CONES)
    )
    assert not desk.ordering.confirms(Order(PASS))
    assert desk.ordering.warning == "This raises the Alarm after the Guards move"


def test_taking_a_hit_is_an_answer_of_its_own_and_not_the_usual_one():
    desk = Desk(fights.fight(fights.agent(dex=60), fights.enemy(weapons=["M1911"], score=99)))
    assert not desk.ordering.must_choose
    while desk.question.key != "dodge":
        desk.give()
    assert desk.ordering.must_choose and desk.ordering.options[-1][:2] == (PASS, "Take the hit")


# Needless questions.


@pytest.mark.parametrize(
    ("gun", "prompts", "is_asked"),
    [("silenced pistol", (), True), ("pistol", (), False), ("pistol", [LOUD_ATTACKS], True)],
)
def test_a_shot_that_would_raise_the_alarm_is_offered_only_on_request(gun, prompts, is_asked):
    desk = Desk(spy.Position(spy.agent(10, 10, weapons=[gun]), spy.goon(14, 10, facing=90)), prompts=prompts)
    assert (desk.give().asked == (1, "vale", "shoot")) == is_asked
    desk.give()
    assert sum(LOUD_ATTACKS in notice for notice in desk.notices) == (not is_asked)


def test_a_shot_that_cannot_hit_is_not_offered():
    poor = spy.agent(10, 10, weapons=["pistol"], cool=1)
    table = spy.Position(poor, spy.goon(15.5, 10, facing=90), cover=[spy.cover("hard", 14.4, 8, 0.5, 4)])
    desk = Desk(table, prompts=[LOUD_ATTACKS])
    desk.session.give(desk.question, Order(PASS))
    desk.match.play()
    assert desk.match.waiting.key == "shoot"
    assert desk.wait().asked == (2, "vale", "move")


@pytest.mark.parametrize(
    ("watcher", "prompts", "turn"), [((40, 10), (), 2), ((22, 10), (), 1), ((40, 10), [EVERY_GO], 1)]
)
def test_a_go_ends_with_its_move_unless_something_is_at_hand(watcher, prompts, turn):
    desk = Desk(psi.operation(psi.agent(), psi.watcher(at=watcher)), prompts=prompts)
    assert desk.give("move", points=((18, 10),)).world.turn == turn


def test_a_crook_is_asked_again_only_if_he_has_come_to_something():
    desk = Desk(heist.Position(heist.crook(12, 5), **heist.robbery()))
    assert desk.give("move", points=((10.5, 5.5),)).asked == (2, "ada", "turn")
    assert desk.give("move", points=((7.5, 5.5),)).asked == (2, "ada", "turn")


def test_an_agent_with_only_incidentals_left_is_not_asked():
    desk = Desk(pointman.Mission("pointman", (60, 20), [pointman.agent(weapons=[]), _FAR], {}))
    assert desk.give("move", points=((12, 10),)).asked == (2, "ann", "turn")


def test_undo_goes_back_to_the_last_click_and_asks_it_again():
    desk = Desk(psi.operation(psi.agent(), psi.bystander()))
    desk.give("move", points=((18, 10),)).session.undo()
    assert desk.wait().asked == (1, "ana", "go") and desk.at("ana") == (15, 10)


def test_pushes_are_offered_only_until_one_is_all_but_sure():
    desk = Desk(psi.operation(psi.agent(), psi.watcher()))
    desk.give("psi", "mark", "psychic-strength", "distance=1000", "mass=10000")
    assert desk.question.key == "push"
    *_, last_but_one, last, _ = desk.ordering.options
    chances = [desk.ordering.asked.preview(Order("push", option.words)).chance for option in (last_but_one, last)]
    assert chances[0] < 0.95 <= chances[1]


def test_standing_still_keeps_the_shots():
    gun = {"weapons": ["silenced pistol"]}
    desk = Desk(spy.Position(spy.agent(10, 30), spy.agent(10, 10, "bo", **gun), spy.goon(14, 10, facing=90)))
    assert desk.session.stand_still(desk.question)
    assert desk.wait().asked == (1, "bo", "shoot") and not desk.session.can_stand_still(desk.question)
    assert desk.give().asked == (2, "vale", "move")


def test_standing_still_keeps_a_go_that_has_a_shot_in_it():
    idle = [fights.agent(who, (70, row), weapons=[]) for who, row in (("ann", 1), ("bea", 3))]
    desk = Desk(fights.fight(*idle, fights.agent("cy", weapons=["M1911"]), fights.enemy(mov=0)))
    desk.session.stand_still(desk.question)
    assert desk.wait().asked == (1, "cy", "turn") and not desk.session.stand_still(desk.question)


@pytest.mark.parametrize("is_seen", [False, True])
def test_guards_are_not_shown_moving_once_the_game_is_won_unless_it_matters(is_seen):
    guard = spy.guard(
        24 if is_seen else 40, 10, facing=270, patrol=[[24 if is_seen else 40, 10], [12 if is_seen else 30, 10]]
    )
    goal = {"id": "in", "kind": "reach", "target": "goal"}
    desk = Desk(
        spy.Position(spy.agent(7, 10), guard, zones=[spy.zone("goal", 9, 9, 2, 2)], objectives=[goal], rules=CONES)
    )
    start, viewpoint = desk.at("gate"), desk.give("move", points=((10, 10),)).session.viewpoint
    assert desk.world.grade == ("loud" if is_seen else "silent") and desk.at("gate") != start
    events = [event for step in range(viewpoint.steps) for event in viewpoint.events_in(step)]
    shown = next(token.at for token in viewpoint.present_scene().tokens if token.id == "gate")
    assert any(isinstance(event, Moved) and event.figure == "gate" for event in events) == is_seen == (shown != start)
    assert looking_back(saved(desk.match)).hushed == viewpoint.hushed
