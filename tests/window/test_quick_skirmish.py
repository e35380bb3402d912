"""Quick skirmish, by mouse and key events."""

import pytest

from skirmish.generator.missions import SYSTEMS
from skirmish.generator.skirmishes.forces import kept_forces, points_of
from skirmish.lab.workers import Workers
from skirmish.systems import short_title
from skirmish.ui.routes import ToDebrief, ToEditFile, ToMenu, ToQuickSkirmish
from skirmish.ui.screens import quick_skirmish
from tests.files.samples import write
from tests.games import advice
from tests.generator.test_skirmishes import YARD
from tests.window.driver import match_of


@pytest.fixture
def on_the_yard(monkeypatch, tmp_path):
    """A small map is dropped on the screen before it can make a place. The lab is never waited for."""
    monkeypatch.setattr(quick_skirmish, "SETTLING", 1e9)
    monkeypatch.setattr(quick_skirmish, "Workers", lambda **_: Workers(1))
    monkeypatch.setattr(quick_skirmish.QuickSkirmish, "opened", lambda screen: screen.dropped(tmp_path / "yard.toml"))
    write(tmp_path / "yard.toml", YARD)


@pytest.mark.parametrize("system", SYSTEMS)
def test_four_clicks_lead_from_the_menu_to_the_first_turn(window, on_the_yard, system):
    opened = window(ToMenu())
    for name in (short_title(system), "Quick skirmish", "Deploy and fight"):
        opened.click(name)
    opened.settle()
    opened.click("Ready")
    opened.settle()
    match = match_of(opened.screen)
    assert (match.scenario.system.id, match.game.world.turn) == (system, 1)


def test_a_force_is_built_to_its_points_and_kept(window, on_the_yard):
    opened = window(ToQuickSkirmish("spy-skirmish"))
    opened.click("Build a force: Agents")
    assert not opened.hot("One Bruiser more").action
    for name in ("One Agent fewer", "One Goon more", "Keep it"):
        opened.click(name)
    opened.type("Wolves")
    opened.click("Done")
    force = opened.screen.wanted.forces[0]
    assert [kept.force for kept in kept_forces("spy-skirmish")] == [force]
    assert (force.name, points_of("spy-skirmish", force.troops) <= 100) == ("Wolves", True)


def test_a_figure_is_deployed_by_a_click_and_a_rematch_changes_sides(window, on_the_yard):
    opened = window(ToQuickSkirmish("spy-skirmish"))
    for name in ("Size: 60 points", "Fog: Fog of war", "Deploy and fight"):
        opened.click(name)
    opened.settle()
    match = match_of(opened.screen)
    who, board = match.waiting.figure, match.scenario.board
    taken = [figure.at for figure in match.game.world.pieces.values()]
    spot = max(board.stands_in("agents-start"), key=lambda at: min(abs(at[0] - x) + abs(at[1] - y) for x, y in taken))
    opened.click_at(spot)
    opened.settle()
    assert match.game.world.pieces[who].at == pytest.approx(spot, abs=0.2)
    while match.play() or match.waiting:
        match.give(advice(match))
    opened.app.push(ToDebrief(match))
    opened.frames(2, 5.0)
    opened.click("Rematch")
    again = match_of(opened.screen)
    assert (again.humans, sum(again.scenario.setting.battle.wins.values()) + again.scenario.setting.battle.draws) == (
        ["antagonists"],
        1,
    )


def test_a_kept_skirmish_opens_in_the_editor_where_its_battle_can_be_changed(window, on_the_yard, own_home):
    opened = window(ToQuickSkirmish("spy-skirmish"))
    opened.click("Keep")
    (path,) = (own_home / "scenarios").iterdir()
    opened.app.replace(ToEditFile(str(path)))
    work = opened.screen.work
    work.set(("battle", "deploy", "antagonists"), None)
    work.select(("battle", "deploy"))
    opened.frames(2)
    for name in ("Add", "antagonists", "Antagonists", "antagonists-start"):
        opened.click(name)
    assert work.tree["battle"]["deploy"] == {"agents": "agents-start", "antagonists": "antagonists-start"}
    work.select(("map", "zones", 0))
    opened.frames(2)
    opened.click("Goal: hold this")
    assert work.tree["objectives"][-1]["turns"] == 3


def test_two_people_deploy_behind_the_curtain_after_going_by_the_briefing(window, on_the_yard):
    opened = window(ToQuickSkirmish("heist"))
    for name in ("Security: Person", "Fog: Fog of war", "Briefing", "Begin hot-seat"):
        opened.click(name)
    for side in ("crew", "security"):
        opened.settle()
        opened.click("Lift the curtain")
        opened.settle()
        viewpoint = opened.screen.session.viewpoint
        assert {figure.side for figure in viewpoint.view_after(viewpoint.steps).pieces.values()} == {side}
        opened.click("Next figure")
        opened.settle()
        opened.click("Ready")
    opened.settle()
    assert match_of(opened.screen).game.world.turn == 1
