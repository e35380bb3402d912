"""The lab on chases, and on scenarios that go on to one."""

from collections import Counter
from functools import cache

import pygame

from skirmish.engine.events import Ended, Moved
from skirmish.lab.heat import step_of
from skirmish.lab.report import write_report
from skirmish.lab.session import LabSession
from skirmish.lab.stages import stages_of
from skirmish.lab.study import Study
from skirmish.lab.workers import Workers
from skirmish.play.seats import seating
from skirmish.ui.routes import ToLab
from skirmish.ui.screens.replay import LabReplay
from tests.games import shipped
from tests.lab.samples import replayed
from tests.window.driver import Window


@cache
def studied(name, games):
    loaded = shipped(name)
    study = Study(loaded, seating(loaded.scenario), 0, games, heat=True)
    with Workers(1) as workers:
        list(study.work(workers))
    assert not study.base.errors
    return study


def games_of(study):
    return [replayed(study.loaded, study.seats, study.base.seed_of(n)).game for n in range(study.base.played)]


def report_of(study, tmp_path):
    write_report(study, tmp_path / "report.html")
    return (tmp_path / "report.html").read_text("utf-8")


def test_circles_count_the_endings_and_roads_the_chases_that_used_them():
    study = studied("harbour-run", 30)
    (stage,), games, layers = stages_of(study.scenario), games_of(study), study.base.layers
    for result in study.scenario.presenter.endings():
        ends = Counter(e.at for game in games for e in game.events() if isinstance(e, Ended) and e.result == result)
        layer = layers[f"ended-{result}"]
        assert {stage.places[part]: n for part, n in enumerate(layer.counts) if n} == ends
        spot = layer.spots()[0]
        assert spot.share == max(ends.values()) / ends.total()
        assert step_of(spot, study.scenario, games[spot.game]) == len(games[spot.game].journal) - 1
    for side in study.scenario.sides:
        cars, taken = {sheet.id for sheet in stage.scene.sheets if sheet.side == side}, Counter()
        for game in games:
            moves = [e.path for e in game.events() if isinstance(e, Moved) and e.figure in cars]
            taken.update({frozenset(stage.places[stage.junction_near(path[n])] for n in (0, -1)) for path in moves})
        counts = layers[f"used-{side}"].counts[len(stage.chart.junctions) :]
        roads = (frozenset((road.points[0], road.points[-1])) for road in stage.chart.roads)
        assert {road: n for road, n in zip(roads, counts, strict=True) if n} == taken


def test_a_chase_has_no_alarm_and_no_guards(tmp_path):
    page = report_of(studied("harbour-run", 30), tmp_path)
    assert "Where the quarry is caught" in page and "Roads used by the Pursuers" in page
    assert not any(word in page for word in ("the Alarm", "Ground watched", " Guard"))


def test_a_chart_that_differs_in_each_game_is_not_mapped(tmp_path):
    page = report_of(studied("night-city", 6), tmp_path)
    assert "made afresh" in page and "Roads used" not in page


def test_each_stage_takes_only_its_own_events(tmp_path):
    study = studied("countdown", 12)
    base, games = study.base, games_of(study)
    assert (
        0
        < base.by_stage()[1].reached.hits
        == sum(bool(game.world.prior) for game in games)
        == base.layers["next-fire"].total
    )
    assert base.layers["won"].total + base.layers["lost"].total == base.played
    for spot in base.layers["fire"].spots() + base.layers["won"].spots():
        assert not games[spot.game].journal[step_of(spot, study.scenario, games[spot.game])].world.prior
    page = report_of(study, tmp_path)
    assert page.index("Where the Alarm starts") < page.index("The getaway <") < page.index("Roads used by the Quarry")


def test_the_window_switches_to_the_getaway_and_plays_a_game_from_a_circle():
    session = LabSession(shipped("countdown"), seating(shipped("countdown").scenario), games=12, jobs=1)
    session.cancel()
    session.study, session.viewer = studied("countdown", 12), Workers(1)
    window = Window(ToLab(session))
    try:
        lab = window.screen
        window.click("Stage: The getaway")
        window.frames()
        assert lab.camera.size == lab.stage.chart.size and "Drag" not in lab.hint
        assert "Roads used by the Quarry" in window.names and "Ground watched" not in window.names
        window.click_at(lab.heat.spots[0].at)
        window.frames()
        assert isinstance(window.screen, LabReplay) and window.screen.scene.chart
        window.key(pygame.K_ESCAPE)
        window.click("Stage: The mission")
        assert lab.camera.size == lab.scenario.board.plan.size
    finally:
        session.close()
        window.app.window.destroy()
