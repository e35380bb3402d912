import pytest

from skirmish.ai.expert import race
from skirmish.ai.expert.expert import StageExpert
from tests.files.samples import folder, write
from tests.lab.samples import DUEL
from tests.window.conftest import window

__all__ = ["folder", "window"]


@pytest.fixture
def hasty(monkeypatch):
    """A tiny scenario needs little of the expert's search and race. Other processes are not reached."""
    find = StageExpert.find_ways
    monkeypatch.setattr(StageExpert, "find_ways", lambda self, budget=0: find(self, 6000))
    monkeypatch.setattr(race, "MOST_GAMES", 8)


@pytest.fixture(autouse=True)
def duel(folder):
    write(folder / "duel.toml", DUEL)
    return folder / "duel.toml"
