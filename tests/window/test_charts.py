"""Chases and getaways in the window."""

from functools import cache

import numpy as np
import pygame
import pytest

from skirmish.draw import city
from skirmish.draw.camera import Camera
from skirmish.draw.ground import Ground
from skirmish.draw.palette import INK, TEAL
from skirmish.draw.pen import Pen
from skirmish.draw.render_queue import finish_all
from skirmish.draw.tabletop import paint, picture
from skirmish.engine.events import Moved, Rolled
from skirmish.engine.game import Game
from skirmish.engine.rolls import Roll
from skirmish.engine.scene import JUNCTION, Chart, Junction, Road, Scene, Token
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Plan
from skirmish.play.autosaves import saved
from skirmish.play.story import log_line
from skirmish.play.viewpoint import Viewpoint
from skirmish.ui.board.drama.motions import Walk
from skirmish.ui.board.playback import Playback
from skirmish.ui.dialogs.dice import DiceEntry
from skirmish.ui.routes import ToMenu, ToReplay, ToTable
from skirmish.ui.screens.debrief import Debrief
from skirmish.ui.widgets.readouts import die_face
from tests.games import advice, bots, people, shipped
from tests.window.driver import match_of

CORNERS = ((4, 4), (20, 4), (20, 16), (4, 16))
CROSSED = Chart(
    (24, 20),
    tuple(Junction(at, str(n), "Quay") for n, at in enumerate(CORNERS)),
    (Road(CORNERS[:2]), Road(CORNERS[::2], over=True), Road(CORNERS[1::2])),
)


def drawn(chart, *tokens):
    """At 20 pixels to the inch, over a map of another size."""
    surface = picture(Board(Plan((9, 9))), Scene(tokens, chart=chart), [side * 20 for side in chart.size])
    return pygame.surfarray.array3d(surface).astype(int)


@cache
def getaway():
    """A finished game that went on to its chase, and the first step of that."""
    for seed in range(1, 60):
        match = bots(shipped("countdown"), seed)
        match.play()
        if match.game.world.prior:
            return match, next(n for n, entry in enumerate(match.game.journal) if entry.world.prior)
    raise AssertionError("no game came to its getaway")


def test_a_city_is_the_same_each_time_and_darker_than_its_roads():
    pixels = drawn(CROSSED)
    city._laid_out.cache_clear()
    assert (drawn(CROSSED) == pixels).all()
    assert pixels.shape[:2] == (480, 400)
    assert pixels[140:340, 72:88].mean() > 1.6 * pixels[140:340, 10:50].mean()


def test_a_city_fills_a_wide_window_and_only_its_roads_are_drawn_in_the_first_frame():
    camera, ground = Camera((1, 1), pygame.Rect(0, 0, 640, 270)), Ground()
    camera.frame(CROSSED.size, city.OUTSKIRTS)
    pen = Pen(pygame.Surface((640, 270), depth=32), camera, 1)
    colours = []
    for wait in (False, True):
        paint(pen, Board(Plan((9, 9))), Scene(chart=CROSSED), ground=ground, wait=wait)
        finish_all()
        assert pen.surface.get_at(camera.pixel((12, 4.3)))[:3] != INK
        colours.append(len(np.unique(pygame.surfarray.array2d(pen.surface)[:100])))
    assert camera.shown == camera.viewport and colours[0] == 1 and colours[1] > 500


def test_headlights_light_the_road_ahead_until_the_car_drops_out():
    car = Token("car", (10, 4), 90, "Car", "car", "ours", "car")
    bare, lit, dark = (
        drawn(CROSSED, *cars)[225:245, 75:85].mean() for cars in ((), (car,), (car._replace(tone="plain"),))
    )
    assert lit > bare + 30 and dark == bare


@pytest.mark.parametrize("icon", ["octagon-x", "triangle-alert", "package", "users", "cloud-fog", "droplets", "spline"])
def test_what_a_sign_warns_of_is_seen_in_its_junction(icon):
    warning, clear = (Token("sign", (6, 4), 0, "", each, "attention", "sign") for each in (icon, "check"))
    assert abs(drawn(CROSSED, warning) - drawn(CROSSED, clear))[94:104, 66:94].max() > 40


def test_arrows_point_the_way_and_the_upper_road_is_bridged():
    ahead, back = (Road(points, one_way=True) for points in (CORNERS[:2], CORNERS[1::-1]))
    swapped = (CROSSED.roads[0], Road(CORNERS[::2]), Road(CORNERS[1::2], over=True))
    pictures = [drawn(CROSSED._replace(roads=roads)) for roads in ((ahead,), (back,), CROSSED.roads, swapped)]
    assert abs(pictures[0] - pictures[1])[140:340, 74:86].max() > 100
    assert abs(pictures[2] - pictures[3])[210:270, 170:230].max() > 100


@pytest.mark.parametrize(
    "chart",
    [
        Chart((5, 5), (Junction((2.5, 2.5), "A"),), ()),
        Chart(
            (8, 4), (Junction((2, 2), ""), Junction((3, 2), "B")), (Road(((2, 2), (3, 2)), True), Road(((2, 2),) * 2))
        ),
        CROSSED._replace(roads=CROSSED.roads * 2),
        CROSSED._replace(size=(120, 21)),
    ],
)
def test_odd_charts_are_drawn(chart):
    assert drawn(chart).any()


def test_a_car_has_its_colour_and_turns():
    car = Token("car", (12, 4), 90, "Car", "car", "ours", "car")
    east, north = drawn(CROSSED, car), drawn(CROSSED, car._replace(facing=0))
    assert np.abs(east[251, 83] - TEAL).max() < 40 < np.abs(north[251, 83] - TEAL).max()


def test_a_road_is_picked_anywhere_in_its_circle_and_the_car_drives_along_it(table):
    window = table(name="harbour-run")
    screen = window.screen
    target = next(t for t in reversed(screen.ordering.option.pick.targets) if not t.barred)
    assert all(mark.label.endswith("%") for mark in screen.marks())
    window.point_at((target.at[0] + JUNCTION * 0.9, target.at[1]))
    assert screen.ordering.order.words == (target.id,)
    for _ in range(2000):
        if (beat := screen.playback.beat) and isinstance(beat.event, Moved):
            window.frames(1, 0.4)
            break
        window.give(advice(match_of(screen))) if screen.ordering else window.frames(1, 0.1)
    car = next(token for token in screen.scene.tokens if token.id == beat.event.figure)
    assert car.shape == "car" and car.at not in beat.event.path


@pytest.mark.parametrize("name", ["harbour-run", "hot-pursuit", "night-city"])
def test_a_chase_is_played_by_clicking_to_its_debrief(table, name):
    window = table(name=name)
    screen = window.screen
    while window.screen is screen:
        assert screen.camera.size == screen.scene.chart.size
        window.key(pygame.K_RETURN) if window.app.dialog else window.give(advice(match_of(screen)))
        window.settle()
    assert isinstance(window.screen, Debrief) and len(window.screen.parts) == 1


def test_a_replay_is_scrubbed_between_the_map_and_the_chart(window):
    match, first = getaway()
    window = window(ToReplay(saved(match)))
    screen = window.screen
    screen.seek(first - 5)
    screen.camera.fit()
    before = window.pixels()
    screen.camera.zoom_by(2, (600, 300))
    screen.seek(first + 5)
    window.frames()
    assert screen.camera.fitted and screen.camera.size == screen.scene.chart.size
    window.key(pygame.K_F1)
    assert window.app.dialog.title == match.scenario.stages[1].system.title
    window.key(pygame.K_F1)
    screen.seek(first - 5)
    window.frames()
    assert screen.board is match.scenario.board and screen.camera.size == screen.board.plan.size
    screen.camera.fit()
    assert window.pixels() == before


def test_the_table_goes_on_to_the_getaway_and_the_debrief_shows_both(window):
    whole, first = getaway()
    match = people(whole.loaded, whole.seed)
    match.game = Game(match.game.rules, match.game.start, whole.game.journal[:first])
    window = window(ToTable(match))
    screen = window.screen
    while window.screen is screen:
        window.settle()
        if window.app.dialog:
            window.key(pygame.K_RETURN)
        elif window.screen is screen:
            assert screen.scene.chart and screen.playback.stage is match.scenario.stages[1]
            window.give(advice(match))
    job, chase = window.screen.parts
    assert job.routes and chase.routes and chase.scene.chart and not job.scene.chart
    assert not {stroke.points for stroke in job.routes} & {stroke.points for stroke in chase.routes}


def test_percentile_dice_read_as_tens_and_ones(window):
    assert log_line(Rolled(faces=(10, 7), dice=(10, 10), text="A check", percentile=True)) == "[07] A check"
    assert log_line(Rolled(faces=(10, 7), dice=(10, 10), text="Damage")) == "[10 7] Damage"
    window, given = window(ToMenu()), []
    assert die_face(10, 30, 10, 1) is die_face(0, 30, 10, 1)
    roll = Roll(key="k", figure="", prompt="A check", dice=(10, 10), read=max, tell=str, percentile=True)
    window.app.open(DiceEntry(window.app, roll, given.append, print, None))
    window.frames()
    assert [name for name in window.names if name.startswith("face")]
    window.key(pygame.K_0)
    window.key(pygame.K_7)
    assert given == [(10, 7)]


def test_undo_goes_back_from_the_chart_to_the_map(window):
    whole, first = getaway()
    match = people(whole.loaded, whole.seed)
    while not match.game.world.prior:
        if not match.tick():
            match.give(advice(match))
    window = window(ToTable(match))
    screen = window.screen
    window.settle()
    assert screen.scene.chart and len(match.game.journal) > first
    window.key(pygame.K_z, pygame.KMOD_CTRL)
    window.frames()
    assert not screen.scene.chart and screen.camera.size == match.scenario.board.plan.size


def test_a_foggy_hot_seat_game_needs_no_curtain_in_its_getaway(window):
    whole, first = getaway()
    loaded = shipped("countdown", "rules.fog=true")
    match = people(loaded, whole.seed, *loaded.scenario.sides)
    match.game = Game(match.game.rules, match.game.start, whole.game.journal[: first + 1])
    window = window(ToTable(match))
    window.settle()
    assert match.scenario.fog and window.screen.session.taking_turns is False and window.screen.ordering


def test_nobody_strolls_from_the_map_onto_the_chart():
    match, first = getaway()
    playback = Playback(Viewpoint(match.scenario, match.game), lambda _: None)
    playback.go_to(first - 1)
    guard = next(token for token in playback.scene().tokens if "Guard" in token.name)
    playback._motions.walk(Walk(guard, (guard.at, (0, 0)), 0.1), 99)
    while not playback.scene().chart:
        playback.advance(0.01)
    assert guard.id not in [token.id for token in playback.scene().tokens]


def test_a_car_is_hidden_by_a_bridge_only_on_the_lower_road():
    def middle(*tokens):
        return drawn(CROSSED, *tokens)[235:245, 195:205]

    upper, lower = (Token("car", (12, 10), facing, "Car", "car", "ours", "car") for facing in (127, 233))
    assert (middle(lower) == middle()).all()
    assert (middle(upper) != middle()).any()
