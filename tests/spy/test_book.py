"""Debonair against every kind of attack, riding, the book's own settings, and previews that count reactions."""

import pytest

from skirmish.engine.questions import Order
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN
from tests.spy.positions import Position, agent, civilian, figure, goon, guard, thing

SAVED = 6


def lieutenant(x, y, **more):
    return figure("lieutenant", "ilsa", x, y, female=True, cool=3, **more)


def suave(*figures, **keys):
    return Position(agent(10, 10, abilities=["debonair"]), *figures, alarm=True, **keys)


def preview(position, who, key, order):
    match = Match(position.loaded, dict.fromkeys(position.scenario.sides, HUMAN), 1)
    match.play()
    while (match.waiting.figure, match.waiting.key) != (who, key):
        match.give(Order("pass"))
        match.play()
    view = position.scenario.view(match.game.world, match.waiting.seat)
    return position.scenario.presenter.preview(view, match.waiting, order)


@pytest.mark.parametrize(("dice", "left"), [([4], ("frag",)), ([3, SAVED], ())])
def test_a_grenade_that_would_catch_a_debonair_agent_takes_her_roll(dice, left):
    game = suave(lieutenant(25, 10, grenades={"frag": 1}), rules={"grenade_radius": 6}).play(
        "ilsa throw frag 15,10", dice=dice
    )
    assert game.ilsa.grenades == left


def test_a_grenade_that_would_not_catch_him_takes_none():
    game = suave(lieutenant(25, 10, grenades={"frag": 1}), rules={"grenade_radius": 6}).play("ilsa throw frag 34,10")
    assert game.ilsa.grenades == ()


def test_one_failure_bars_every_attack_on_him_that_turn():
    position = suave(lieutenant(25, 10, grenades={"frag": 1}, weapons=["smg"]))
    game = position.play("ilsa shoot vale; ilsa throw frag 15,10", dice=[4], refused="cannot bring herself")
    assert game.ilsa.grenades == ("frag",)


@pytest.mark.parametrize(("die", "status"), [(4, "unconscious"), (3, "dead")])
def test_finishing_him_off_takes_her_roll(die, status):
    position = suave(lieutenant(11, 10, brawn=6, weapons=[]), agent(50, 30, "okoro"))
    assert position.play("", "ilsa finish vale", dice=[1, 4, 6, die]).vale.status == status


@pytest.mark.parametrize("order", ["move 30,16", "charge mark", "board van"])
def test_nobody_is_driven_and_then_moves_on_foot(order):
    vehicles = [thing("car", 10, 12, facing=90), thing("van", 30, 18)]
    position = Position(agent(10, 10), agent(10, 14, "okoro"), goon(36, 12), vehicles=vehicles, alarm=True)
    game = position.play(
        "vale board car; okoro board car", f"vale drive 30,12; okoro {order}", refused="has been driven"
    )
    assert game.okoro.riding == "car"


def by_the_book(*figures):
    dials = Position(*figures).scenario.tuning.choices()
    rules = {dial.key.removeprefix("rules."): dial.by_the_book for dial in dials if dial.by_the_book is not None}
    return Position(*figures, rules=rules)


def test_by_the_book_a_knock_out_is_loud():
    figures = (agent(10, 10), goon(11, 10, weapons=[]))
    assert Position(*figures).play("", dice=[4, 1, 3]).alarm is None
    assert by_the_book(*figures).play("", dice=[4, 1, 3]).alarm == "A noisy melee"


def test_by_the_book_a_civilian_sees_any_distance():
    figures = (agent(5, 10), civilian(55, 10, facing=270))
    assert Position(*figures).play("vale move 6,10", dice=[1, 4]).alarm is None
    assert by_the_book(*figures).play("vale move 6,10", dice=[1, 4]).alarm == "Seen"


def test_the_headline_of_a_shot_counts_debonair():
    # She hits on a 2, having stood still at short range, and resists him on 1 to 3: 5/6 × 1/2.
    assert (
        preview(suave(lieutenant(15, 10, weapons=["smg"])), "ilsa", "shoot", Order("shoot", ("vale",))).headline
        == "42%"
    )


def test_the_headline_of_a_shot_counts_a_human_shield():
    boss = figure("boss", "volkov", 15, 10, abilities=["human shield"])
    position = Position(agent(10, 10, weapons=["smg"]), boss, goon(15, 12))
    assert preview(position, "vale", "shoot", Order("shoot", ("volkov",))).headline == "42%"


def test_the_headline_of_a_charge_counts_debonair():
    position = Position(agent(10, 10, abilities=["debonair"], brawn=1), lieutenant(15, 10, brawn=8), alarm=True)
    assert preview(position, "ilsa", "move", Order("charge", ("vale",))).headline == "50%"


def test_the_headline_of_a_charge_counts_a_guard_who_walks_away():
    position = Position(
        agent(10, 10, abilities=["sex appeal"], female=True), guard(15, 10, patrol=[[15, 10], [28, 10]])
    )
    shown = preview(position, "vale", "move", Order("charge", ("gate",)))
    # Vale puts him down 26 times in 36, if he is still there.
    stays = next(row.value for row in shown.rows if row.label == "He stays to be fought")
    assert (stays, shown.headline) == ("50%", "36%")
