"""The writer of every TOML file."""

import tomllib

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from skirmish.files.document import Document
from skirmish.files.toml_writer import fresh_text, merged_text

KEYS = st.sampled_from(["walls", "figures", "next", "a b", "a.b", "é"])
VALUES = st.recursive(
    st.booleans() | st.integers(-999, 999) | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=12,
)


@settings(deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow])
@given(st.dictionaries(KEYS, VALUES))
@example({"next": 'a\x1b\x7f\\e"', "walls": 'two\nlines"\x1b"" and\r\n"""more\\'})
def test_what_is_written_reads_back_the_same(data):
    assert tomllib.loads(fresh_text(data)) == data


def test_entries_have_headers_and_a_maps_have_a_line_each():
    data = {"figures": [{"kit": {"rope": 1}}], "doors": {"vault": {"state": "open"}}, "map": {"walls": [{"id": "a"}]}}
    assert fresh_text(data | {"format": 1, "name": None}) == (
        "format = 1\n\n[[figures]]\nkit = { rope = 1 }\n\n"
        '[doors.vault]\nstate = "open"\n\n[map]\nwalls = [\n    { id = "a" },\n]\n'
    )


@pytest.mark.parametrize("change", [{"image": "b.png"}, {"floor": "wood"}, {"walls": [{"id": "b"}]}])
def test_a_table_under_two_spellings_keeps_its_comments(change):
    text = '[Map]\nImage = "a.png"  # Drawn by hand.\n\n[[map.walls]]\nid = "a"\n'
    old = Document("", {}).folded(tomllib.loads(text))
    assert "# Drawn by hand." in merged_text(text, old, {"map": old["map"] | change})
