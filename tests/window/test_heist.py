"""HEIST through the window, by mouse and key events."""

from skirmish.engine.questions import Order
from skirmish.ui.routes import ToBriefing, ToTable
from skirmish.ui.screens.debrief import Debrief
from tests.games import people, shipped
from tests.heist.positions import Position, as_released, crook, npc, robbery
from tests.window.driver import match_of
from tests.window.test_games import play


def table_of(window, loaded):
    window = window(ToTable(people(loaded, 1)))
    window.settle()
    return window


def test_the_first_job_is_won_by_clicks(window, tmp_path):
    window = table_of(window, as_released("luckys-loans", tmp_path))
    match = match_of(window.screen)
    play(window)
    assert isinstance(window.screen, Debrief)
    assert match.scenario.facts(match.game.world)["take"] == 9000
    assert (window.screen.turn_word, window.screen.turns[1]) == ("round", "Round 1")


def test_a_character_is_hired_and_equipped_before_the_bank(window):
    window = table_of(window, shipped("first-mercantile"))
    match = match_of(window.screen)
    for name in ("Hire", "Done", "Take this crew", "Recruit", "Page: Clothes", "Sunglasses", "Done"):
        window.click(name)
        window.settle()
    assert "Sunglasses" in match.game.world.pieces["recruit-1"].character.wears


def test_a_stray_click_on_an_npc_attacks_nobody_until_the_gun_is_chosen(window):
    window = table_of(window, Position(crook(weapons=["Glock 17"]), npc(14), **robbery()).loaded)
    window.point_at((14.5, 5.5))
    assert window.screen.ordering.order.verb == "move"
    window.click("Shoot")
    window.point_at((14.5, 5.5))
    assert window.screen.ordering.order.verb == "shoot"


def test_pointing_too_far_goes_as_far_that_way_as_he_can(window):
    window = table_of(window, Position(crook(), npc(30, 12), **robbery()).loaded)
    window.point_at((35.5, 5.5))
    assert window.screen.ordering.order == Order("move", (), ((17.5, 5.5),))


def test_stand_by_skips_a_figure_until_he_is_unticked(window):
    window = table_of(window, Position(crook(), crook(5, 9, "bo"), npc(30), **robbery()).loaded)
    asked = []
    for names in (["Wait till needed"], ["End turn"], ["Ada waits till needed", "End turn"]):
        for name in names:
            window.click(name)
        window.settle()
        asked.append(window.screen.acting)
    assert asked == ["bo", "bo", "ada"]


def test_a_scenarios_own_setting_is_offered_in_the_units_of_the_others(window):
    window = window(ToBriefing(shipped("luckys-loans", "rules.arc=150")))
    window.click("Options")
    assert "Width of their view: 150°" in window.names
