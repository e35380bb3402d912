"""The Psirarchy through the window, by mouse and key events."""

import pygame

from skirmish.engine.dice import ScriptedDice
from skirmish.ui.routes import ToTable
from skirmish.ui.screens.debrief import Debrief
from tests.games import people
from tests.positions import zone
from tests.psirarchy.positions import EMPTY, FULL, agent, operation, watcher


def table_of(open_window, tabletop, dice):
    match = people(tabletop.loaded, 1)
    match.dice = dice and ScriptedDice(dice)
    opened = open_window(ToTable(match))
    opened.settle()
    return opened, match


def press(table, *names):
    for name in names:
        table.click(name)
        table.settle()


def test_the_dial_is_set_beside_the_board_and_then_aimed(window):
    table, match = table_of(window, operation(agent(), watcher()), FULL)
    press(table, "Mind Scan", "Time: 1,000 s", "Time: 100 s")
    table.point_at((20, 10))
    assert (table.app.dialog, table.screen.ordering.tag, table.app.ui.cut) == (None, "4 pts", set())
    table.click_at((20, 10))
    table.settle()
    assert match.game.world.pieces["ana"].points == 4


def test_a_power_with_no_target_waits_for_its_button(window):
    table, match = table_of(window, operation(agent(), watcher()), FULL)
    press(table, "Precognition", "Time: 100 s")
    table.click_at((30, 20))
    assert match.game.world.pieces["ana"].points == 8
    press(table, "Use Precognition")
    assert match.game.world.pieces["ana"].points == 6


def test_a_notch_chosen_twice_is_freed_and_escape_closes_the_dial(window):
    table, _ = table_of(window, operation(agent(), watcher()), FULL)
    press(table, "Psychic Shield", "Time: 100 s", "Time: 100 s")
    assert table.screen.ordering.order.words == ("psychic-shield",)
    table.key(pygame.K_ESCAPE)
    assert (table.screen.ordering.option.verb, table.screen.ordering.dialling.knobs) == ("move", ())


def test_an_agent_who_is_short_is_offered_pushes_with_their_risks(window):
    table, match = table_of(window, operation(agent(stress=4), watcher()), (*EMPTY, 2, 0, 1))
    press(table, "Mind Scan")
    table.click_at((20, 10))
    table.settle()
    press(table, "3 dice: 63%, 26% burn")
    assert (match.game.world.pieces["ana"].stress, len(match.game.world.ledger.lasting)) == (5, 1)


def test_one_s_own_dice_are_entered_as_blank_one_and_two(window):
    table, match = table_of(window, operation(agent(), watcher()), None)
    assert [name for name in table.names if name.startswith("face")] == ["face 0", "face 1", "face 2"]
    table.key(pygame.K_0)
    press(table, "face 0", "face 1", "face 2")
    assert match.game.world.pieces["ana"].points == 3


def test_advancement_is_asked_even_after_passing_the_rest_of_the_turn(window):
    keys = {"zones": [zone("here", 14, 9, 2, 2)], "objectives": [{"id": "there", "kind": "reach", "target": "here"}]}
    table, match = table_of(window, operation(agent(), watcher(), prize="travel agency", **keys), FULL)
    assert "Everyone else stands still" not in table.names
    table.key(pygame.K_RETURN, pygame.KMOD_SHIFT)
    table.settle()
    press(table, "An ordinary Talent", "Diplomat", "Done")
    assert (isinstance(table.screen, Debrief), match.game.world.pieces["ana"].talents) == (True, ("Diplomat",))
