"""The defenders' numbers."""

from copy import deepcopy

from skirmish.engine.events import Noted, Told
from skirmish.engine.game import Position
from skirmish.engine.questions import Order
from skirmish.engine.scene import Preview, Row
from skirmish.files.document import Document
from skirmish.files.scenarios.loading import assemble
from skirmish.play.autosaves import saved
from skirmish.play.roll_call import Numbers
from skirmish.play.viewpoint import Viewpoint, looking_back
from tests.games import people

YARD = {"format": 1, "size": [40, 20], "walls": [{"points": [[0, 10], [8, 10]]}, {"points": [[30, 0], [30, 20]]}]}
FIGURES = [
    {"id": "vale", "rank": "agent", "at": [5, 12]},
    {"id": "hidden", "rank": "goon", "at": [35, 5]},
    {"id": "north", "rank": "goon", "at": [2, 2]},
    {"id": "guest", "rank": "civilian", "at": [25, 18]},
    {"id": "south", "rank": "goon", "at": [20, 18], "facing": 90},
]


def game(*, fog, figures=FIGURES):
    data = {"format": 1, "system": "spy-skirmish", "rules": {"fog": fog}, "figures": deepcopy(figures)}
    match = people(assemble("yard", Document("yard", data), Document("map", deepcopy(YARD)), b""), 1)
    while match.tick():
        pass
    return match, Viewpoint(match.scenario, match.game, "agents")


def numbers(viewpoint):
    return {token.name: token.number for token in viewpoint.present_scene().tokens if token.number}


def test_without_fog_the_defenders_are_numbered_as_they_are_written():
    _, viewpoint = game(fog=False)
    assert numbers(viewpoint) == {"Hidden #1": 1, "North #2": 2, "South #3": 3}
    assert "South #3" in [sheet.name for sheet in viewpoint.present_scene().sheets]


def test_under_fog_they_are_numbered_as_they_are_met_and_a_rewind_forgets_them():
    match, viewpoint = game(fog=True)
    before = len(match.game.journal)
    assert numbers(viewpoint) == {"South #1": 1}
    assert numbers(game(fog=True, figures=[FIGURES[0], *FIGURES[3:]])[1]) == {"South #1": 1}
    match.game.answer(Order("move", points=((9.5, 9.5),)))
    while match.tick():
        pass
    assert numbers(viewpoint) == {"North #2": 2, "South #1": 1}
    assert not any("#" in event.text for event in match.game.events())
    match.game.go_to(Position(before, ()))
    assert numbers(viewpoint) == {"South #1": 1}


def test_a_replay_keeps_the_numbers_of_the_foggy_game():
    match, viewpoint = game(fog=True)
    assert numbers(looking_back(saved(match))) == numbers(viewpoint) == {"South #1": 1}


def test_a_leader_goes_by_his_name_and_nobody_has_two_numbers():
    names = {"orlik": "Orlik", "a": "Twin", "b": "Twin", "loader-1": "Loader 1", "c": "Agent 47"}
    called = Numbers({who: n for n, who in enumerate(names, 1)}, names, leaders=["orlik", "a", "b"])
    assert called.in_text("Orlik, Twin, Loader 1, Agent 47", ["b"]) == "Orlik, Twin #3, Loader #4, Agent 47 #5"
    boss = {"id": "volkov", "rank": "boss", "at": [20, 18]}
    assert numbers(game(fog=False, figures=[FIGURES[0], boss])[1]) == {"Volkov": 1}


def test_the_log_and_previews_use_the_numbers_for_whole_names_only():
    names = {"a": "Krebs", "b": "Guard", "c": "Guard", "d": "Loader 4"}
    called = Numbers({"a": 1, "b": 2, "c": 3, "d": 4}, names, {"Krebs’s driver", "Guard Room"})
    assert (
        called.in_text("Krebs’s driver takes Krebs’s hat to Loader 4")
        == "Krebs’s driver takes Krebs #1’s hat to Loader 4"
    )
    assert called.in_event(Noted(figure="c", text="Guard is in the Guard Room")).text == "Guard #3 is in the Guard Room"
    assert called.in_text("Guard hears") == "Guard hears"
    assert called.in_event(Told(text="Krebs is coming")).text == "Krebs is coming"
    shown = called.in_preview(Preview(caption="to hit Guard", rows=(Row("Krebs may hear"),)), ["b"])
    assert (shown.caption, shown.rows[0].label) == ("to hit Guard #2", "Krebs #1 may hear")
