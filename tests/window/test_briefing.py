"""A briefing hides its options until asked, and says which have been changed."""

import pygame

from skirmish.ui.routes import ToBriefing
from tests.games import shipped


def buttons(window):
    return {hot.name for hot in window.app.ui.hots if hot.action}


def test_the_options_are_one_click_away_and_changes_are_told_until_they_are_reset(window):
    window = window(ToBriefing(shipped("first-night")))
    briefing = window.screen
    assert buttons(window) == {"Players", "Back", "How to play", "Options", "Begin"}
    assert briefing.note() == ""
    for name in ("Options", "Difficulty: Easy", "Fog of war: On", "Antagonists: Expert", "Rewinds: Three"):
        window.click(name)
    window.key(pygame.K_ESCAPE)
    assert buttons(window) == {"Players", "Back", "How to play", "Options", "Begin"}
    changed, medals = briefing.note().split("\n")
    assert changed == "Changed: Antagonists: expert · Easy · Rewinds: three · Fog of war: on."
    assert medals.startswith("No medals")
    window.click("Reset")
    assert briefing.note() == ""


def test_pointing_at_a_portrait_shows_his_sheet_whose_terms_can_then_be_reached(window):
    window = window(ToBriefing(shipped("cold-reading")))
    assert not window.hot("term Pyrokinesis")
    window.hover(window.hot("card juno").area.center)
    window.hover(window.hot("term TP").area.center)
    assert "Burns out a camera" in window.hot("term Pyrokinesis").tip
