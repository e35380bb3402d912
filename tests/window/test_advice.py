"""The expert in the window: chosen on the briefing, asked for advice, and reviewing the game."""

import pygame

from skirmish.ai.expert.advice import Advice, Adviser
from skirmish.ai.expert.expert import StageExpert
from skirmish.ai.expert.ways import IMPROVISED
from skirmish.engine.questions import PASS, Order
from skirmish.play import review
from skirmish.rules.system import EXPERT
from skirmish.ui.routes import ToBriefing, ToTable
from skirmish.ui.screens.debrief import Debrief
from skirmish.ui.screens.table import TableScreen
from tests.games import people
from tests.thinking import ONE_TRY, Doomed, think_with, written
from tests.window.driver import match_of


def seated(window, match):
    window = window(ToTable(match))
    window.settle()
    return window


def test_he_is_chosen_on_the_briefing_and_the_window_goes_on_while_he_thinks(window, tmp_path):
    window = window(ToBriefing(written(tmp_path, ONE_TRY)))
    window.click("Agents: Expert")
    window.click("Watch the bots")
    window.frames(12, 0.5)
    assert match_of(window.screen).seats["agents"] == EXPERT
    assert window.screen.desk.thinking.startswith("The expert is planning")
    window.click("Menu")
    window.click("Leave for the menu")
    assert not isinstance(window.screen, TableScreen)


def test_if_he_cannot_go_on_the_ordinary_bot_is_offered(window, tmp_path, monkeypatch):
    think_with(monkeypatch, Doomed)
    match = people(written(tmp_path, ONE_TRY), 1, "antagonists")
    match.seats["agents"] = EXPERT
    window = seated(window, match)
    window.click("Let the ordinary bot take over")
    window.settle()
    assert isinstance(window.screen, Debrief)


def test_advice_is_shown_and_taken_with_the_mouse_or_keys(window, thinkers_at_once, tmp_path):
    window = seated(window, match := people(written(tmp_path, ONE_TRY), 1))
    table, plain = window.screen, window.pixels()
    window.key(pygame.K_h)
    advising = table.advising
    assert advising.card.headline.startswith("Move") and advising.marks and window.pixels() != plain
    window.key(pygame.K_h)
    window.key(pygame.K_h, pygame.KMOD_SHIFT)
    assert not table.advising and not match.marks
    window.click("Advice")
    window.frames()
    window.click("Take the advice")
    window.settle()
    assert match.game.journal[match.marks[0].steps].answers[0].answer == advising.order
    assert not table.advising and not window.app.ui.cut


def test_he_fills_in_a_form_or_says_to_leave_it(window, thinkers_at_once, monkeypatch, tmp_path):
    monkeypatch.setattr(StageExpert, "find_ways", lambda expert: (IMPROVISED,))
    window = seated(window, people(written(tmp_path, ONE_TRY, "deployment.team=true"), 1))
    form = window.app.dialog

    def advised(order):
        monkeypatch.setattr(Adviser, "advise", lambda *_: Advice(order))
        window.click("Advice")
        window.frames()
        return form.hint

    assert advised(Order(PASS)) == "The expert would choose “Take as written”"
    assert advised(Order(form.option.verb, ("brains=2",))) == "This is the expert’s choice"
    assert form.draft["brains"] == 2


def test_the_debrief_fills_in_and_a_click_replays_the_decision_that_lost(
    window, thinkers_at_once, monkeypatch, tmp_path
):
    monkeypatch.setattr(review, "MOST_GAMES", 24)
    window = seated(window, people(written(tmp_path, ONE_TRY), 1))
    while isinstance(window.screen, TableScreen):
        window.screen.give(Order(PASS))
        window.settle()
    debrief = window.screen
    assert not debrief.reviewing.review.finished
    while not debrief.reviewing.review.finished:
        debrief.update(0)
    window.frames()
    assert "chance 2" in window.names and not window.app.ui.cut
    window.click("Replay decision 1")
    window.settle()
    window.frames()
    assert len(window.app.screens) == 1 and match_of(window.screen).game.world.turn == 1
    assert window.screen.advising.card.headline.startswith("Move")
