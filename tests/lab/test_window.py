import multiprocessing
import random
import time

import pygame
import pytest

from skirmish.files.library import home
from skirmish.files.scenarios.listings import listings
from skirmish.files.scenarios.loading import load_scenario
from skirmish.lab.session import LabSession
from skirmish.lab.workers import Workers
from skirmish.play.seats import seating
from skirmish.systems import SYSTEMS
from skirmish.ui.routes import ToLab, ToMenu
from skirmish.ui.screens.lab.screen import Lab
from skirmish.ui.screens.menu import Menu
from skirmish.ui.screens.replay import LabReplay
from skirmish.ui.screens.table import TableScreen
from tests.files.samples import write
from tests.lab.samples import VAULT
from tests.lab.test_batches import LOUD
from tests.window.monkey import fiddle


@pytest.fixture
def lab(window):
    sessions = []

    def open_lab(name, *changes, games=10, careful=True, **how):
        loaded = load_scenario(name, changes)
        sessions.append(LabSession(loaded, seating(loaded.scenario) if careful else None, games=games, jobs=1))
        sessions[-1].viewer = Workers(1)
        return window(ToLab(sessions[-1]), **how)

    yield open_lab
    for session in sessions:
        session.close()


def wait(opened, until):
    session = opened.screen.session
    while not until(session):
        assert session.running
        session.pump(1)
        time.sleep(0.005)
    opened.frames(2, 1.0)


def test_a_hot_spot_replays_its_game_and_leads_back(lab):
    opened = lab("job", *LOUD)
    wait(opened, lambda session: session.study.base.done)
    screen, spot = opened.screen, opened.screen.heat.spots[0]
    opened.click("Cancel")
    assert not screen.session.running
    opened.click_at(spot.at)
    assert isinstance(opened.screen, LabReplay)
    assert opened.screen.save.seed == screen.session.study.base.seed_of(spot.game)
    opened.click("Back to the lab")
    opened.click("Go on")
    assert opened.screen is screen and screen.session.running
    opened.click("Save report")
    while not opened.app.dialog:
        opened.frames()
    assert (home() / "reports" / "job.html").is_file()


def test_the_ways_in_are_listed_and_any_result_leads_to_a_game_of_its_kind(lab, folder, hasty):
    write(folder / "vault.toml", VAULT)
    opened = lab("vault", games=6, careful=False)
    session = opened.screen.session
    session.cancel()
    session.workers.close()
    session.workers = session.viewer
    session.resume()
    wait(opened, lambda session: session.study.other_ways and all(b.done for b in session.study.bots.values()))
    opened.click("Cancel")
    assert opened.screen.found.ways[0].routes(0) and not opened.app.ui.cut
    for name, bot, grade in (("Way 1", "expert", "silent"), ("Player: random", "random", None)):
        opened.click(name)
        opened.frames()
        save = opened.screen.save
        assert save.seats["agents"] == bot and (save.game.world.grade == "silent") == bool(grade)
        opened.click("Back to the lab")
    opened.click("Sliders: Vale")
    track, first = opened.screen.sliders.tracks["figures.vale.brains"], session.study.lineup
    opened.click_pixel(track.center, release=(track.right + 40, track.centery))
    assert session.changes == ["figures.vale.brains=10"] and session.study.lineup.planning.base is first.planning


def test_taking_over_a_game_asks_before_dropping_changes(lab):
    opened = lab("job", *LOUD)
    screen = opened.screen
    screen.change("Turn limit 5", ["turn_limit=5"])
    wait(opened, lambda session: session.study.base.done)
    opened.click_at(screen.heat.spots[0].at)
    opened.click("To the start")
    opened.click("Both")
    opened.click("Stay in the lab")
    assert isinstance(opened.screen, LabReplay) and screen.session.changes
    opened.click("Both")
    opened.click("Leave without them")
    assert isinstance(opened.screen, TableScreen)


def test_a_slider_and_a_dragged_guard_start_again_beside_the_last_result(lab, folder):
    opened, original = lab("job"), (folder / "job.toml").read_bytes()
    wait(opened, lambda session: session.study.base.done)
    session, track = opened.screen.session, opened.screen.sliders.tracks["rules.guard_sight"]
    first = session.study.base
    opened.click_pixel(track.center, release=(track.right + 40, track.centery))
    assert session.last is first and session.study.scenario.file.rules.guard_sight == 20
    opened.click_pixel(opened.screen.camera.pixel((16, 12)), release=opened.screen.camera.pixel((20, 10)))
    opened.click("Apply")
    copy = load_scenario("job-tuned")
    assert copy.scenario.start.pieces["gate-guard"].at == pytest.approx((20, 10), abs=0.11)
    assert copy.title == "The Café Job (tuned)" and (folder / "job.toml").read_bytes() == original
    opened.key(pygame.K_RETURN)
    opened.click("Undo")
    assert session.changes == ["rules.guard_sight=20"]


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_it_ranks_changes_and_advises_with_no_text_cut(lab, size):
    opened = lab("duel", games=40, size=size)
    wait(opened, lambda session: session.finished)
    session = opened.screen.session
    for layer in session.study.base.layers.values():
        opened.click(layer.label)
    assert session.study.tuning or session.study.target.met_by(session.study.base)
    best = session.study.ranking()[0][0]
    opened.click("Page: Changes")
    opened.click(best.label)
    assert session.changes == list(best.job.recipe.changes)
    wait(opened, lambda session: session.study.base.done)
    assert not opened.app.ui.cut


def test_the_menu_and_the_briefing_lead_to_it_and_leaving_ends_the_workers(window):
    opened = window(ToMenu())
    title = opened.screen.listings[0].title
    for way in ([f"Balance lab: {title}"], [title, "Balance lab"]):
        for name in way:
            opened.click(name)
        opened.frames(2)
        assert isinstance(opened.screen, Lab) and multiprocessing.active_children()
        opened.key(pygame.K_ESCAPE)
        assert isinstance(opened.screen, Menu) and not multiprocessing.active_children()


def test_a_guard_dropped_where_he_cannot_patrol_stays_put_with_a_reason(lab):
    opened = lab("job", "figures.gate-guard.guard=mobile", "figures.gate-guard.patrol=[[16, 12], [22, 12]]")
    toasts = []
    opened.app.toast = toasts.append
    opened.click_pixel(opened.screen.camera.pixel((16, 12)), release=opened.screen.camera.pixel((9, 0.6)))
    assert not opened.screen.session.changes
    assert toasts[0].startswith("That will not do: the patrol is")


LEAVING = ("Back to the menu", "Open it in the editor", "Save report", "Both", "Game master")


def things_in(screen):
    if not isinstance(screen, Lab):
        return []
    points = [thing.at for thing in (*screen.scene.tokens, *screen.heat.spots)]
    return [*map(screen.camera.pixel, points), *(track.center for track in screen.sliders.tracks.values())]


@pytest.mark.parametrize("system", SYSTEMS)
def test_random_clicks_and_keys_crash_nothing(window, system):
    loaded = load_scenario(next(each.name for each in listings() if each.system == system), ["turn_limit=2"])
    session = LabSession(loaded, seating(loaded.scenario), games=1)
    session.workers = session.viewer = Workers(1)
    session.pump(0)
    session.pump = lambda seconds: None
    opened = window(ToLab(session))
    fiddle(
        opened,
        random.Random(system),
        15,
        (*LEAVING, *session.study.scenario.sides.values()),
        lambda: things_in(opened.screen),
    )
    assert isinstance(opened.screen, Lab | LabReplay) and not session.study.base.errors


def test_closing_the_window_asks_before_dropping_changes(lab):
    opened = lab("duel")
    opened.screen.change("Longer", ["turn_limit=2"])
    opened.app.quit()
    opened.frames()
    assert opened.app.running
    opened.click("Leave without them")
    assert not opened.app.running
