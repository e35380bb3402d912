import pytest

from tests.games import SCENARIOS
from tests.golden.games import FOLDER, digests


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_recorded_games_have_not_moved(name):
    """See tests/golden/games.py for how to find what moved, and to record them again."""
    assert list(digests(name)) == (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()
