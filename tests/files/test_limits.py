"""The quick count that comes before parsing must agree with the parser."""

import pytest

from skirmish.files import limits
from skirmish.files.limits import excess_in

WALL = "points = [[1, 2], [3.5, 4e0]]"
LAYOUTS = {
    "headers": lambda count: f"[[walls]]\n{WALL}\n" * count,
    "a map in place": lambda count: f"[[ Map.Walls ]] # [[\n{WALL}\n" * count,
    "inline tables": lambda count: "walls = [\n" + f"{{ {WALL}, id = '[' }},\n" * count + "]",
    "one line of points": lambda count: "[[walls]]\npoints = [\n" + "[1, 2],\n" * (count + 1) + "]",
    "windows too": lambda count: f"[[walls]]\n{WALL}\n" * (count - 1) + f"[[windows]]\n{WALL}\n",
}
NOT_WALLS = f'''
briefing = """
[[walls]]
{WALL}
"""
# walls = [{{ {WALL} }}]
doors = [{{ {WALL} }}]
next.scenario.map.walls = [{{ {WALL} }}]
'''


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "_QUICKLY_PARSED", 0)
    monkeypatch.setattr(limits, "MOST_SEGMENTS", 5)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_segments_pass_at_the_limit_and_not_one_beyond(layout):
    assert excess_in(NOT_WALLS + LAYOUTS[layout](5)) == ""
    assert "the limit is 5 segments" in excess_in(LAYOUTS[layout](6))


def test_each_stage_has_its_own_count_of_figures():
    assert excess_in("[[figures]]\n[[next.scenario.figures]]\n" * 500) == ""
    assert excess_in("[[figures]]\n" * 600).startswith("line 501: figures: it must hold at most 500")
