"""The manual's example passes what every shipped system must, and the shared bot wins it."""

import inspect
from pathlib import Path

import pytest

from skirmish.systems import SYSTEMS
from tests.games import bots, shipped
from tests.play import test_conformance, test_views
from tests.toy import burglars

SCENARIO = str(Path(__file__).with_name("the-study.toml"))
LEFT_OUT = (
    test_conformance.test_a_game_is_the_same_in_another_process,  # Only this process knows the system.
    test_conformance.test_a_move_preview_gives_the_odds_that_the_whole_turn_would,  # The spy game's own.
)
CONFORMANCE = [
    test
    for module in (test_conformance, test_views)
    for name, test in vars(module).items()
    if name.startswith("test_") and test not in LEFT_OUT
]


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "burglars", burglars.__name__)


@pytest.mark.parametrize("check", CONFORMANCE, ids=lambda check: check.__name__)
def test_it_conforms(check, tmp_path):
    given = {"name": SCENARIO, "bot": "careful", "tmp_path": tmp_path}
    check(**{name: given[name] for name in inspect.signature(check).parameters})


@pytest.mark.parametrize("changes", [(), ("rules.fog=true",)])
def test_the_shared_bot_wins_most_games(changes):
    results = []
    for seed in range(10):
        match = bots(shipped(SCENARIO, *changes), seed)
        match.play()
        results.append(match.game.world.result)
    assert results.count("burglars") >= 7


def test_its_house_rule_is_offered_everywhere_from_its_one_declaration():
    tuning = shipped(SCENARIO, "rules.sight=12").scenario.tuning
    assert "rules.sight" in {each.key for each in tuning.choices()} & {each.key for each in tuning.sliders()}
    assert tuning.house_rules() == ("The watch see 12″",)


def test_the_manual_quotes_it_truly():
    source = inspect.getsource(burglars)
    page = (Path(__file__).parents[2] / "docs" / "adding-a-system.md").read_text("utf-8")
    quoted = [block.partition("```")[0] for block in page.split("```python\n")[1:]]
    assert quoted
    assert all(block in source for block in quoted)
    assert len(source.splitlines()) < 400
