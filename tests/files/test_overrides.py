import pytest

from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.overrides import value_of
from tests.files.samples import MAP, SCENARIO, write


def door_state(loaded):
    return loaded.scenario.board.plan.doors[0].state


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("8", 8),
        ("true", True),
        ("locked", "locked"),
        ("The Big Job", "The Big Job"),
        ("[20,13]", [20, 13]),
        ('["a, b]", "c"]', ["a, b]", "c"]),
        ("[silenced pistol, cosh]", ["silenced pistol", "cosh"]),
        ("{event=alarm, delay=2, on=true}", {"event": "alarm", "delay": 2, "on": True}),
    ],
)
def test_a_value_is_toml_and_bare_words_are_text(text, value):
    assert value_of(text) == value


def test_each_kind_of_key_reaches_its_place():
    changes = ["rules.guard_sight=8", "Turn-Limit = 3", "figures.VALE.cool=9", "ranks.goon.cool=5"]
    loaded = load_scenario("job", [*changes, "doors.back_door.state=locked", "map.size=[30,16]"])
    scenario = loaded.scenario
    assert (scenario.file.rules.guard_sight, scenario.file.turn_limit) == (8, 3)
    assert [figure.cool for figure in scenario.start.pieces.values()] == [9, 5]
    assert (door_state(loaded), scenario.board.plan.size) == ("locked", (30, 16))
    assert list(loaded.changed(["figures.gate-guard.present=false"]).scenario.start.pieces) == ["vale"]


def test_a_scenario_can_hold_a_change_to_its_map_and_set_outranks_it(folder):
    write(folder / "job.toml", SCENARIO + '[doors."Back Door"]\nstate = "locked"\n')
    assert door_state(load_scenario("job")) == "locked"
    opened = load_scenario("job", ["doors.back-door.state=open"])
    assert door_state(opened) == door_state(opened.changed([])) == "open"


def test_a_door_with_no_id_is_known_by_its_number(folder):
    write(folder / "yard.toml", MAP.replace('id = "back-door"', ""))
    assert door_state(load_scenario("job", ["doors.door-1.state=open"])) == "open"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("rules.guard_sigth=3", 'Did you mean "guard_sight"?'),
        ("rulse.guard_sight=3", 'Did you mean "rules"?'),
        ("figures.gate.cool=3", 'Did you mean "gate-guard"?'),
        ("figures.vale.cool=30", "at most 10"),
        ("figures.vale.at=[12,3]", "in a wall"),
        ("ranks.gon.cool=5", 'Did you mean "goon"?'),
        ("cameras.eye.facing=3", "There are none."),
        ("windows.big.material=x", "There are none."),
        ("map.size=[3]", "expected 2 numbers"),
        ("map=nowhere", "no map of that name"),
        ("format=2", "this is format 2"),
        ("system=chess", 'there is no system "chess"'),
        ("turn_limit.x=3", "a single value"),
        ("turn_limit", "write KEY=VALUE"),
        ("map.=3", "write KEY=VALUE"),
    ],
)
def test_a_bad_change_is_blamed_on_its_flag(change, message):
    with pytest.raises(BadInput) as caught:
        load_scenario("job", [change])
    assert str(caught.value).startswith(f"--set {change}: ")
    assert message in str(caught.value)
