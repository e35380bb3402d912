import pytest

from tests.files.samples import folder, write
from tests.lab.samples import DUEL
from tests.window.conftest import window

__all__ = ["folder", "window"]


@pytest.fixture(autouse=True)
def duel(folder):
    write(folder / "duel.toml", DUEL)
    return folder / "duel.toml"
