"""Anyone may be a woman, so what the game says of a figure uses a name or no pronoun."""

import ast
import re
from pathlib import Path

import pytest

from skirmish.engine.world import Table
from skirmish.systems import heist
from skirmish.systems.heist.planning import _wares
from tests.heist.positions import Position, crook

SOURCES = sorted(Path(heist.__file__).parent.rglob("*.py"))


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.name)
def test_no_message_calls_a_figure_he(source):
    nodes = list(ast.walk(ast.parse(source.read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    assert [text for text in texts if re.search(r"\b(he|him|his|himself)\b", text, re.IGNORECASE)] == []


def test_no_ware_doubles_a_full_stop():
    scenario = Position(crook()).loaded.scenario
    assert [ware.note for ware in _wares(Table(scenario.setting, scenario.start)) if ".." in ware.note] == []
