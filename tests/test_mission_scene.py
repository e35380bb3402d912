"""What a system gets of the shared scene and previews for next to nothing."""

from skirmish.engine.questions import Order
from skirmish.engine.world import Table
from skirmish.rules.mission.previews import move_preview
from skirmish.rules.mission.showing import figure_sheet, mission_scene
from tests.pointman.missions import agent, enemy, fight


def asked():
    mission = fight(agent(), enemy(), items=[{"id": "case", "at": [4, 4]}])
    question, view = mission.asked()
    return Table(mission.scenario.setting, view), question


def test_a_sheet_is_all_that_a_scene_needs():
    table, _ = asked()
    scene = mission_scene(table, lambda _, figure: figure_sheet(figure, "chief", (figure.hp, 20)))
    assert [(token.id, token.shape, token.tone) for token in scene.tokens] == [
        ("case", "thing", "attention"),
        ("ann", "figure", "chief"),
        ("bob", "figure", "chief"),
    ]
    assert [sheet.name for sheet in scene.sheets] == ["Ann", "Bob"]
    assert scene.meter.label == "Alarm"
    assert scene.clock.startswith("Turn 1 of ")


def test_any_move_has_a_preview_of_its_route():
    table, question = asked()
    order = Order("move", (), ((10, 13),))
    shown = move_preview(table, table["ann"], order, question.plan(order))
    assert (shown.tag, shown.marks[-1].at) == ("3″", (10, 13))
