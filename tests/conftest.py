import gc
import os
import sys
from functools import partialmethod

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["SKIRMISH_HOME"] = os.devnull  # The palette is read from the settings as it is imported.

# The shipped scenarios stay loaded with all their caches, which Python's usual pace of collecting scans too often.
gc.set_threshold(50_000, 10, 10)


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own saves."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SKIRMISH_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def usual_palette():
    """A test that changes the colours leaves them as it found them."""
    yield
    if palette := sys.modules.get("skirmish.draw.palette"):
        palette.use("usual")


@pytest.fixture(autouse=True)
def no_thinkers(monkeypatch):
    """Every table would start two processes and plan its scenario. The tests that want the expert bring him back."""
    from tests.thinking import Absent, think_with

    think_with(monkeypatch, Absent)


@pytest.fixture(autouse=True)
def no_covers(monkeypatch):
    """Every menu would start a process and paint every scenario. The tests that want covers bring that back."""
    from tests.thinking import Absent

    monkeypatch.setattr("skirmish.draw.covers.Local", Absent)


@pytest.fixture
def quick_plans(monkeypatch):
    """For a scenario so small that the least search finds its way."""
    from skirmish.ai.expert.expert import StageExpert

    monkeypatch.setattr(StageExpert, "find_ways", partialmethod(StageExpert.find_ways, budget=3000))


@pytest.fixture
def thinkers_at_once(no_thinkers, quick_plans, monkeypatch):
    from tests.thinking import AtOnce, think_with

    think_with(monkeypatch, AtOnce)
