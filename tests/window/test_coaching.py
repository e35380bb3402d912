"""The first scenarios, played by clicking wherever the coach points."""

import re

import pygame
import pytest

from skirmish.files.saves.file import read_save, write_save
from skirmish.play.autosaves import resumed, saved
from skirmish.ui.board.coaching import FOLD
from skirmish.ui.dialogs.forms import spoken
from skirmish.ui.routes import ToTable
from tests.games import TUTORIALS
from tests.window.driver import match_of


def do_as_he_says(window):
    """One click, or the few that fill in a form."""
    table, ui = window.screen, window.app.ui
    if window.app.dialog:
        choice = spoken(" ".join(table.coach.card.order.words), ui.glossary)
        assert choice in table.coach.words
        window.click(choice)
        window.click("Done")
    elif button := table.coach.next_button(ui):
        window.click_pixel(button.center)
    else:
        window.click_at(table.coach.place)
    window.settle()


@pytest.mark.parametrize("name", TUTORIALS)
def test_following_the_arrow_wins_and_his_words_name_the_buttons_that_it_points_at(table, name):
    window = table(name=name, seed=0, size=(960, 540))
    window.app.change_setting("reduced_motion", True)
    playing, match = window.screen, match_of(window.screen)
    for _ in range(40):
        if match.game.world.over:
            break
        button = None if window.app.dialog else playing.coach.next_button(window.app.ui)
        if button and (quoted := re.findall("“(.*?)”", playing.coach.words)):
            pointed = window.app.ui.hot_at(button.center).name
            assert pointed.startswith(tuple(quoted)) or pointed.partition(": ")[2] in playing.coach.words
        assert "planned" not in playing.coach.words
        do_as_he_says(window)
    assert match.game.world.result == next(iter(match.seats))
    assert not window.app.ui.cut


def test_he_keeps_up_with_an_undo_and_a_save_and_can_be_folded_away(table, window, tmp_path):
    playing = table(name="first-night")
    coach = playing.screen.coach
    do_as_he_says(playing)
    assert coach.card.title == "Locks"
    write_save(tmp_path / "game.json", saved(match_of(playing.screen)))
    playing.key(pygame.K_z, pygame.KMOD_CTRL)
    playing.settle()
    assert coach.card.title == "Moving"
    playing.click(FOLD)
    assert coach.place is None
    again = window(ToTable(resumed(read_save(tmp_path / "game.json"))))
    again.settle()
    assert again.screen.coach.card.title == "Locks"
