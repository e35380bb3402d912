"""Undo, rewinds and the dice that they meet."""

from skirmish.engine.events import Rolled
from skirmish.engine.questions import PASS, Order
from tests.games import advice, bots, people, shipped


def rolls(game, who=None):
    return [(e.figure, e.faces) for e in game.events() if isinstance(e, Rolled) and who in (None, e.figure)]


def test_undo_restores_the_whole_world_all_the_way_back():
    match, seen = people(shipped("villa-volkov"), 1), []
    match.play()
    while match.waiting:
        seen.append((match.game.world, list(match.game.journal), match.waiting.key))
        match.give(advice(match))
        match.play()
    assert len(seen) > 10
    for expected in reversed(seen):
        match.undo()
        assert (match.game.world, match.game.journal, match.waiting.key) == expected
    assert match.undo_kind == ""


def test_it_is_an_undo_until_a_die_is_rolled_and_then_a_rewind_for_solo_players_only():
    for sides, after_dice in ((["agents"], "rewind"), (["agents", "antagonists"], "")):
        match = people(shipped("villa-volkov"), 1, *sides)
        match.play()
        match.give(Order("move", points=((4.0, 25.0),)))
        match.play()
        assert match.undo_kind == "undo"
        match.give(Order(PASS))
        match.play()
        assert match.undo_kind == after_dice


def stand_still(match):
    """For the rest of the first turn, as one choice."""
    match.give(Order(PASS))
    while not match.game.world.has_ended(1) or match.game.question:
        match.tick(Order(PASS) if match.waiting else None)


def test_a_rewind_meets_the_same_dice_whatever_is_done_differently():
    match = people(shipped("villa-volkov"), 7)
    match.play()
    stand_still(match)
    first = rolls(match.game, "gate")
    match.undo()
    match.give(Order("move", points=((6.0, 19.0),)))
    match.play()
    stand_still(match)
    assert len(rolls(match.game)) > len(first) > 0
    assert rolls(match.game, "gate")[:1] == first


def test_redo_gives_the_undone_order_again():
    match = people(shipped("villa-volkov"), 1)
    match.play()
    match.give(Order("move", points=((4.0, 25.0),)))
    match.play()
    after = match.game.world
    match.undo()
    match.redo()
    match.play()
    assert match.game.world == after
    assert not match.can_redo


def test_removing_a_guard_leaves_the_dice_of_the_others_alone():
    games = [bots(shipped("room-service", *changes), 3) for changes in ((), ("figures.doorman.present=false",))]
    for match in games:
        match.play(2)
    assert rolls(games[0].game, "bellboy") == rolls(games[1].game, "bellboy") != []
