import pytest

from skirmish.engine.questions import Order
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.orders import parse_orders, read_orders


def parsed(text):
    return [entry[1:] for entry in parse_orders(text, load_scenario("job").scenario, "plan.txt")]


@pytest.mark.parametrize(
    "text",
    [
        "turn 2\nvale move 10,8 14.5,8\nvale shoot gate-guard",
        "TURN 2:\n\n\tVale  MOVE 10.0, 8  14.5 ,8 # quietly\nvale shoot Gate Guard\n",
        "\ufeffturn 2\rvale move 10,8 14.5,8\r\nvale shoot gate-guard",
        "turn 2.0\nvale\xa0move 10,8 14.5,8\nvale shoot gate_guard",
    ],
)
def test_orders_typed_in_other_ways_are_read_alike(text):
    assert parsed(text) == [
        (2, "vale", Order("move", (), ((10, 8), (14.5, 8)))),
        (2, "vale", Order("shoot", ("gate-guard",))),
    ]


def test_spaces_inside_an_entry_do_not_count():
    assert parsed("vale build Cool = 6 abilities= ruthless + debonair") == [
        (1, "vale", Order("build", ("cool=6", "abilities=ruthless+debonair")))
    ]


def test_orders_before_any_turn_line_are_for_the_first():
    assert parsed("vale pass") == [(1, "vale", Order("pass"))]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("vael move 1,1", 'Did you mean "vale"?'),
        ("vale mvoe 1,1", 'Did you mean "move"?'),
        ("vale", "say what vale does"),
        ("vale move", "Write it like: vale move"),
        ("vale move 10 5", "does not belong here"),
        ("vale move 1,5,2,5", "is not a point"),
        ("vale move nan,5", "is not a point"),
        ("vale shoot", "incomplete"),
        ("vale throw gaz 1,1", 'Did you mean "gas"?'),
        ("vale drop \x1b[2J", "invisible character, U+001B"),
        ("turn two", "a turn begins with its number"),
        ("turn 1001", "up to 1000"),
    ],
)
def test_every_malformed_line_is_an_error(line, message):
    with pytest.raises(BadInput) as caught:
        parsed(f"turn 1\n{line}\n{line}")
    assert [told.split(": ")[0] for told in caught.value.messages] == ["plan.txt, line 2", "plan.txt, line 3"]
    assert message in caught.value.messages[0]


def test_a_scenario_is_not_orders(folder):
    with pytest.raises(BadInput, match="not orders"):
        read_orders(folder / "job.toml", load_scenario("job").scenario)
