"""The panels that float over the board."""

from fractions import Fraction

import pygame
import pytest

from skirmish.engine.questions import Option
from skirmish.engine.scene import Preview, Share
from skirmish.files.library import ASSETS
from skirmish.play.slots import filled, slots_of
from skirmish.systems import SYSTEMS, system_named
from skirmish.ui.hud.beside import Beside, to_keep_clear
from skirmish.ui.hud.odds import tone_of
from skirmish.ui.routes import ToTable
from tests.games import people
from tests.heist.positions import Position, crook, npc, partition
from tests.psirarchy.positions import FULL, agent, operation, watcher
from tests.window.driver import match_of
from tests.window.test_psirarchy import table_of
from tests.window.test_scenes import crowded, sheet, staged, walk


def bar_of(window):
    bar = window.hot("panel bar").area
    return [hot.area for hot in window.app.ui.hots if bar.contains(hot.area)]


def card_of(window):
    """The odds are the last panel to be drawn."""
    return window.app.ui.covered[-1]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_verb_of_a_bar_is_the_systems_own_and_has_one_slot(system):
    slots = slots_of(system)
    verbs = [verb for slot in slots for verb in slot.verbs]
    assert 0 < len(slots) <= 9 and len(verbs) == len(set(verbs))
    assert set(verbs) <= set(system_named(system).forms)
    assert all((ASSETS / "icons" / f"{slot.icon}.svg").exists() for slot in slots)


def test_a_verb_with_no_slot_goes_in_the_last_unless_no_verb_has_one():
    move, odd = Option("move", "Move", "footprints"), Option("dance", "Dance", "star")
    first, *_, last = filled(slots_of("heist"), [odd, move])
    assert (first.options, last.options) == ((move,), (odd,))
    assert not any(slot.options for slot in filled(slots_of("heist"), [odd]))


def test_buttons_keep_their_places_from_go_to_go_and_nothing_selects_itself(window):
    crew = crook(weapons=["Glock 17"], tools=["C4"]), crook(5, 9, "bo")
    window = window(ToTable(people(Position(*crew, npc(30), **partition("closed")).loaded, 1)))
    window.settle()
    places, acting = bar_of(window), window.screen.acting
    window.click_at((9.5, 5.5))  # Beside the door, so that her go is not over.
    window.settle()
    assert (window.screen.acting, window.screen.ordering.option) == (acting, None) and window.hot("Plant C4").action
    moving = window.hot("Move")
    assert bar_of(window) == places and not moving.action and moving.tip
    window.key(pygame.K_RETURN)
    window.settle()
    assert window.screen.acting != acting and bar_of(window) == places


def test_numbers_open_a_list_and_choose_from_it(window):
    window, _ = table_of(window, operation(agent(), watcher()), FULL)
    table = window.screen
    window.key(pygame.K_2)
    assert table.flyout == "Powers" and "Mind Scan (Powers 1)" in window.names
    window.key(pygame.K_1)
    assert (table.flyout, table.ordering.option.label) == ("", "Mind Scan")


def test_a_click_that_closes_a_list_or_lands_on_a_panel_gives_no_order(window):
    window, match = table_of(window, operation(agent(), watcher()), FULL)
    window.key(pygame.K_2)
    window.click_at((12, 5))
    assert not window.screen.flyout
    for name in ("panel bar", "panel status", "panel goals", "panel tools", "panel prompt"):
        area = window.hot(name).area
        window.click_pixel((area.centerx, area.top + 1))
    assert not match.marks
    window.click_at((12, 5))
    assert match.marks


def test_the_board_fills_the_window_and_the_odds_cover_no_figure_or_path(table):
    window = table(size=(1920, 1080))
    screen, camera = window.screen, window.screen.camera
    assert camera.viewport.size == (1920, 1080) and camera.zoom == pytest.approx(46)
    for token in screen.team_in(screen.scene):
        assert not window.app.ui.hot_at(camera.pixel(token.at))
    for p in ((12, 19), (13, 23), (5, 17), (15, 23.3)):
        window.point_at(p)
        clear = list(to_keep_clear(camera, screen.scene.tokens, screen.marks()))
        card = card_of(window)
        assert card.collidelist(clear) < 0 and card.inflate(900, 900).collidepoint(camera.pixel(p))


def test_a_base_grows_with_the_window(table):
    window = table()
    window.app.window.size = (1920, 1080)
    window.frames(3)
    assert window.screen.camera.zoom == pytest.approx(46)


def test_pinned_odds_stay_while_the_pointer_goes_to_them_and_a_click_only_lets_go(table):
    window = table()
    window.point_at((12, 19))
    folded, order = card_of(window), window.screen.ordering.order
    window.key(pygame.K_q)
    assert card_of(window).height > folded.height
    window.hover(card_of(window).center)
    window.point_at((5, 24))
    assert window.screen.ordering.order == order
    window.click_at((5, 24))
    assert window.screen.ordering.order != order and not match_of(window.screen).marks


def test_the_warning_of_a_ruinous_move_is_on_its_card(table):
    window = table()
    window.click_at((19, 24))
    odds, _ = window.screen.odds(window.app.ui)
    assert "raises the Alarm" in odds.warning and "panel notice" not in window.names
    window.point_at((5, 24))
    assert not window.screen.odds(window.app.ui)[0].warning and "panel notice" in window.names


def test_a_pointer_leads_to_a_goal_that_is_off_the_screen(table):
    window = table()
    film = next(token.at for token in window.screen.scene.tokens if token.name == "Microfilm")
    assert not window.screen.camera.viewport.collidepoint(window.screen.camera.pixel(film))
    window.click("pointer to Microfilm")
    window.frames(3, 1)
    assert window.screen.camera.clear.collidepoint(window.screen.camera.pixel(film))
    assert "pointer to Microfilm" not in window.names


@pytest.mark.parametrize("count", [4, 12, 30])
def test_a_long_team_stays_clear_of_the_tools_and_its_sheets_open(table, count):
    scene = crowded()._replace(sheets=tuple(sheet(f"agent-{n}") for n in range(count)))
    window = staged(table(), scene, walk("Walk", 3))
    window.click(f"card agent-{count - 1}")
    window.frames()
    last, opened = window.hot(f"card agent-{count - 1}").area, window.hot("panel sheet").area
    cards = [hot.area for hot in window.app.ui.hots if hot.name.startswith("card ") and hot.area]
    assert last.bottom < window.hot("panel tools").area.top and opened.collidelist(cards) < 0
    assert window.app.surface.get_rect().contains(opened) and not window.app.ui.cut


def test_a_still_table_draws_no_panel_again(table, monkeypatch):
    window = table()
    window.point_at((12, 19))
    window.frames(2)
    monkeypatch.setattr(window.app.ui, "_drawn_apart", None)
    window.frames(2)
    assert len(window.app.ui.covered) > 6


@pytest.mark.parametrize(
    ("headline", "of", "tone"),
    [("0%", "ours", "theirs"), ("42%", "ours", "attention"), (">99%", "ours", "ours"), ("0%", "theirs", "ours")],
)
def test_the_colour_of_a_chance_follows_what_it_is_a_chance_of(headline, of, tone):
    assert tone_of(Preview(headline, "", "ours", (Share("", Fraction(0), of),))) == tone


def test_a_card_goes_round_what_must_stay_clear_and_then_keeps_its_side():
    beside, about, window = Beside(), pygame.Rect(500, 300, 40, 40), pygame.Rect(0, 0, 1280, 720)
    card = beside.place((200, 100), about, window, [pygame.Rect(560, 0, 700, 720)], [])
    assert card.right <= about.left
    assert beside.place((200, 100), about, window, [], []) == card
