"""Firefights through the window, by mouse and key events."""

from skirmish.engine.dice import ScriptedDice
from skirmish.ui.routes import ToTable
from skirmish.ui.screens.debrief import Debrief
from tests.covert_ops.fights import agent, d00, enemy, fight
from tests.games import people
from tests.window.driver import match_of


def table_of(open_window, tabletop):
    opened = open_window(ToTable(people(tabletop.loaded, 1)))
    opened.settle()
    return opened


def press(table, *names):
    for name in names:
        table.click(name)
        table.settle()


def test_an_operative_is_built_and_outfitted_by_clicks(window):
    table = table_of(window, fight(agent(dex=60), enemy(), build={"abilities": "prioritized", "kit": "money"}))
    press(table, "Done", "Page: Maneuvers", "Rapid-fire", "Done", "Shotgun", "Done")
    ann = match_of(table.screen).game.world.pieces["ann"]
    assert (ann.dossier.maneuvers, [gun for gun, _ in ann.guns]) == (("Rapid-fire",), ["Semi-Auto Pistol", "Shotgun"])


def test_a_safe_is_cracked_by_clicks(window):
    safe, goal = {"id": "safe", "at": [6, 5], "points": 1}, {"id": "crack", "kind": "use", "target": "safe"}
    table = table_of(window, fight(agent(score=99), enemy(at=(79, 5), mov=0), terminals=[safe], objectives=[goal]))
    match = match_of(table.screen)
    match.dice = ScriptedDice(d00(50))
    for square in ((5.5, 5.5), (6.5, 5.5)):
        table.click_at(square)
        table.settle()
    press(table, "End go")
    assert (isinstance(table.screen, Debrief), match.game.world.result) == (True, "agents")


def test_every_button_of_a_well_stocked_operative_fits(window):
    maneuvers = ["rapid fire", "trick shot", "dead to rights"]
    ann = agent(weapons=["pistol", "smg", "shotgun"], maneuvers=maneuvers, grenades={"frag": 1, "flash": 1})
    table = table_of(window, fight(ann, enemy(at=(3, 5), score=0), rules={"hit_locations": True}))
    table.point_at((3.5, 5.5))
    assert table.screen.ordering.order.verb == "shoot"
    assert (len(table.screen.ordering.options), table.app.ui.cut) == (15, set())
