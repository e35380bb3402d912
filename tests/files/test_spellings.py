"""Every system reads its scenarios and rosters alike, however their keys, names and numbers are typed."""

import tomllib
from copy import deepcopy

import pytest

from skirmish.files.document import Document
from skirmish.files.scenarios.loading import assemble
from tests.files.samples import ONE_OF_EACH, ROSTERS
from tests.games import shipped

PROSE = ("name", "blurb", "briefing", "say", "text")


def retyped(value, key=""):
    """An id is kept as it is spelt, so only what refers to it is changed. A coach's conditions are whole phrases."""
    if key in ("map", "coach"):
        return value
    if isinstance(value, dict):
        return {name.upper().replace("_", " "): retyped(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [retyped(item, key) for item in value]
    if isinstance(value, str) and key not in PROSE:
        return f" {value.upper().translate({} if key == 'id' else str.maketrans(' -', '_ '))} "
    return float(value) if type(value) is int else value


def starts(loaded, data):
    document = Document("job", {})
    document.data = document.folded(deepcopy(data))
    scenario = assemble("job", document, deepcopy(loaded.map_document), b"", known=[loaded]).scenario
    return [stage.start for stage in scenario.stages]


@pytest.mark.parametrize(
    ("name", "kept"), [*((name, "") for name in ONE_OF_EACH), *ROSTERS.items()], ids=lambda v: v[:12]
)
def test_case_spaces_and_decimal_points_do_not_count(name, kept):
    loaded = shipped(name)
    data = loaded.document.data | ({loaded.scenario.system.carry_over.roster.key: tomllib.loads(kept)} if kept else {})
    assert starts(loaded, retyped(data)) == starts(loaded, data)
