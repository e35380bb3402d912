"""A question in the middle of a step."""

from skirmish.engine.dice import ScriptedDice
from skirmish.engine.events import Rolled
from skirmish.files.scenarios.loading import load_scenario
from skirmish.ui.routes import ToTable
from tests.chases.charts import FAIL
from tests.games import people
from tests.window.driver import match_of


def test_the_failed_roll_is_in_the_log_when_a_bone_is_offered_and_once_after(window):
    table = window(ToTable(people(load_scenario("harbour-run"), 4)))
    table.settle()
    screen = table.screen
    match_of(screen).dice = ScriptedDice(FAIL)
    table.click_at(next(j.at for j in screen.scene.chart.junctions if j.label == "3"))
    table.settle()
    failed = screen.playback.lines[-1]
    assert (match_of(screen).game.question.key, type(failed)) == ("bone", Rolled)
    table.click("Let it stand")
    table.settle()
    assert screen.playback.lines.count(failed) == 1
