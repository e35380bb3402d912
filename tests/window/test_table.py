"""The table's controls."""

from itertools import product
from math import dist

import pygame
import pytest

from skirmish.draw.palette import TEAL
from skirmish.engine.events import Noted, TurnBegan
from skirmish.engine.questions import Order
from skirmish.ui.dialogs.dice import DiceEntry
from skirmish.ui.dialogs.help import Help
from skirmish.ui.widgets.log import _newest_first
from tests.games import ONE_OF_EACH, SCENARIOS, shipped
from tests.window.driver import match_of


def at(window, who):
    return match_of(window.screen).game.world.pieces[who].at


def rows(window):
    return {row.label: row.value for row in window.screen.ordering.preview.rows}


def test_pointing_previews_a_move_with_its_exact_odds(table):
    window = table()
    window.point_at((12, 19))
    assert window.screen.ordering.preview.headline == "33%"
    assert "Alarm 33%" in window.screen.ordering.tag
    assert (rows(window)["Moved over 5″"], rows(window)["Softly Softly"]) == ("−1", "+1")


def test_waypoints_bend_the_path_and_backspace_takes_one_away(table):
    window = table()
    window.point_at((2, 25))
    window.key(pygame.K_SPACE)
    window.point_at((6, 24))
    assert len(window.screen.ordering.order.points) == 2
    window.key(pygame.K_BACKSPACE)
    assert len(window.screen.ordering.order.points) == 1
    assert at(window, "okoro") == (3.8, 28.2)


def test_a_figure_can_be_dragged_and_the_move_undone_and_redone(table):
    window = table()
    camera = window.screen.camera
    window.click_pixel(camera.pixel((3.8, 28.2)), release=camera.pixel((5, 24)))
    window.settle()
    assert dist(at(window, "okoro"), (5, 24)) < 0.1
    window.click("Undo")
    window.settle()
    assert at(window, "okoro") == (3.8, 28.2)
    assert [event.text for event in window.screen.playback.log] == ["Turn 1"]
    window.key(pygame.K_z, pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT)
    window.settle()
    assert dist(at(window, "okoro"), (5, 24)) < 0.1


def test_a_click_out_of_reach_goes_as_far_as_a_run_allows(table):
    window = table()
    window.point_at((4, 1))
    assert window.screen.ordering.preview.rows[1].label.startswith("Runs")
    assert not window.screen.ordering.preview.refusal


def test_pointing_at_an_enemy_offers_a_charge_and_its_witnesses(table):
    window = table()
    window.point_at((15, 23.3))
    assert window.screen.ordering.order == Order("charge", ("pool",))
    assert any(label.startswith("Seen by") and "Gate Guard" in label for label in rows(window))
    assert rows(window)["He stays to be fought"] != "100%"


def test_shot_and_blast_previews_are_itemised(table):
    window = table()
    window.click("Offer loud attacks before the Alarm")
    for _ in range(2):
        window.click("Stand still")
        window.settle()
    window.point_at(at(window, "pool"))
    assert rows(window)["Stood still"] == "−1"
    assert rows(window)["Chance of the Alarm"] == "100%"
    window.click("Frag ×1")
    window.point_at((5, 22))
    assert rows(window)["Jack Okoro (yours)"] == "83%"


def test_without_premeasuring_there_are_no_odds_and_no_ruler(table):
    window = table("rules.premeasure=false")
    window.key(pygame.K_m)
    assert window.screen.ruler is None
    for _ in range(2):
        window.key(pygame.K_RETURN)
        window.settle()
    window.point_at(at(window, "pool"))
    assert (window.screen.ordering.preview.headline, rows(window)) == ("?", {})


def test_the_ruler_agrees_with_the_rules(table):
    window = table()
    window.click("Ruler")
    window.point_at((15, 23.3))
    measured = window.screen.board.measure((3.8, 28.2), (15, 23.3), window.screen.board.doors)
    assert window.screen.ruler.preview.headline == f"{measured.distance:.1f}″"
    assert f"{measured.cover} cover" in window.screen.ruler.preview.caption


def test_the_wheel_zooms_toward_the_pointer_and_a_right_drag_pans(table):
    window = table()
    camera = window.screen.camera
    window.key(pygame.K_0)
    fitted = (camera.zoom, camera.centre)
    window.point_at((15, 10))
    window.send(pygame.MOUSEWHEEL, y=4)
    assert camera.zoom > 2 * fitted[0]
    assert dist(camera.inches(window.app.ui.mouse), (15, 10)) < 0.1
    before = camera.pixel((15, 10))
    window.click_pixel((600, 300), button=3, release=(560, 330))
    assert camera.pixel((15, 10)) == pytest.approx((before[0] - 40, before[1] + 30), abs=1)
    window.key(pygame.K_0)
    assert (camera.zoom, camera.centre) == fitted


@pytest.mark.parametrize("density", [1, 1.5, 2])
def test_a_click_hits_the_base_that_is_drawn_at_any_density(table, density):
    window = table(density=density)
    x, y = window.screen.camera.pixel((1.7, 27.3))
    assert window.app.surface.get_at((round(x), round(y)))[:3] == pytest.approx(TEAL, abs=50)  # Its rim is shaded.
    window.hover((x, y))
    assert window.screen.pointed_token.id == "vale"
    window.click_at((5, 24))
    window.settle()
    assert dist(at(window, "okoro"), (5, 24)) < 0.1


def test_resizing_refits_the_board(table):
    window = table()
    window.key(pygame.K_0)
    zoom = window.screen.camera.zoom
    window.app.window.size = (1920, 1080)
    window.frames(3)
    assert window.screen.camera.zoom == pytest.approx(zoom * 1.5, rel=0.02)


def test_help_has_every_topic_and_closes(table):
    window = table()
    window.key(pygame.K_F1)
    assert isinstance(window.app.dialog, Help)
    for topic in window.app.dialog.topics:
        window.click(topic.title)
        assert window.app.dialog.topic == topic
    window.key(pygame.K_ESCAPE)
    assert (window.app.dialog, window.app.ui.cut) == (None, set())


def test_people_can_type_in_their_own_dice(table):
    window = table()
    match_of(window.screen).dice = None
    window.click("Everyone else stands still")
    window.settle()
    assert isinstance(window.app.dialog, DiceEntry)
    window.key(pygame.K_9)
    assert window.app.dialog is not None
    window.click("face 3")
    window.settle()
    assert match_of(window.screen).game.world.pieces["gate"].facing == 180


@pytest.mark.parametrize(("name", "size"), [*product(SCENARIOS, [(1280, 720)]), *product(ONE_OF_EACH, [(1920, 1080)])])
def test_no_text_is_cut_short(table, name, size):
    planning = {"spy-skirmish": ["rules.fog=false", "deployment.team=false"]}
    window = table(*planning.get(shipped(name).scenario.system.id, ()), name=name, size=size)
    for _ in range(4):
        if not window.app.dialog and match_of(window.screen).game.world.turn:
            break
        window.key(pygame.K_RETURN)
        window.settle()
    for token in window.screen.scene.tokens:
        window.point_at(token.at)
    assert window.app.ui.cut == set()


def test_a_mistyped_die_can_be_taken_back(table):
    window = table(name="room-service")
    match_of(window.screen).dice = None
    window.click("Everyone else stands still")
    window.settle()
    window.click("face 3")
    window.settle()
    window.click("Undo")
    window.settle()
    assert (window.app.dialog, window.screen.ordering.question.key) == (None, "move")


def test_the_log_puts_each_turn_under_its_own_heading():
    events = [
        TurnBegan(turn=1, text="Turn 1"),
        Noted(text="a"),
        Noted(text="b"),
        TurnBegan(turn=2, text="Turn 2"),
        Noted(text="c"),
        TurnBegan(turn=3, text="Turn 3"),
    ]
    assert [event.text for event in _newest_first(events)] == ["Turn 2", "c", "Turn 1", "b", "a"]
