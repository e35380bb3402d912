"""What is saved, and what is left alone."""

import random
import shutil

import pytest

from skirmish.editing import recovery
from skirmish.editing.adding import stamped, stencils_of
from skirmish.editing.draft import new_draft, open_draft
from skirmish.editing.fields import values_in
from skirmish.editing.references import removed
from skirmish.editing.saving import adopt_picture, needs_a_name, own_path, save, trial_copy
from skirmish.editing.tree import get, put
from skirmish.files.errors import BadInput
from skirmish.files.library import SHIPPED, home, library_files
from skirmish.files.scenarios.listings import listings
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.toml_writer import merged_text
from tests.games import SCENARIOS

HANDWRITTEN = """\
# My first job.
format = 1
system = "spy-skirmish"
Turn-Limit = 12   # short on purpose

[map]
size = [20, 20]
walls = [
    # The only wall.
    { points = [[10, 0], [10, 8]] },
]

# Ours.
[[figures]]
rank = "agent"  # the hero
id = "vale"
at = [2, 2]

# Theirs.
[[figures]]
id = "gate"
rank = "goon"
at = [15, 15]

# The reserve.
[[figures]]
id = "spare"
rank = "goon"
at = [18, 18]

# What to do.
[[objectives]]
id = "last"
kind = "survive"
"""


def changed(draft, *changes):
    for place, value in changes:
        draft.change(put(draft.tree, place, value))
    return draft


def comments(text):
    return [line.partition("#")[2].strip() for line in text.splitlines() if "#" in line]


@pytest.fixture
def mine(tmp_path):
    (path := tmp_path / "mine.toml").write_text(HANDWRITTEN, "utf-8")
    return path


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_shipped_scenario_opens_and_saves_byte_for_byte(name):
    draft = open_draft(name)
    assert needs_a_name(draft)
    save(draft, copy := own_path("scenarios", name))
    assert copy.read_bytes() == (SHIPPED / "scenarios" / f"{name}.toml").read_bytes()
    assert not (home() / "maps").exists()
    assert (library_files("scenarios")[name].parent, load_scenario(copy.stem).title) == (
        SHIPPED / "scenarios",
        load_scenario(name).title,
    )


@pytest.mark.parametrize("name", sorted(path.stem for path in (SHIPPED / "maps").glob("*.toml")))
def test_every_shipped_map_does_too(name):
    save(open_draft(str(original := SHIPPED / "maps" / f"{name}.toml")), copy := own_path("maps", name))
    assert copy.read_bytes() == original.read_bytes()


def test_a_shipped_scenario_and_its_map_are_copied_never_changed():
    before = [(SHIPPED / part).read_bytes() for part in ("scenarios/villa-volkov.toml", "maps/villa.toml")]
    draft = changed(open_draft("villa-volkov"), (("map", "doors", 0, "state"), "open"), (("name",), "Mine"))
    with pytest.raises(BadInput, match="never changed"):
        save(open_draft("villa-volkov"))
    save(draft, own_path("scenarios", "Mine"))
    assert [(SHIPPED / part).read_bytes() for part in ("scenarios/villa-volkov.toml", "maps/villa.toml")] == before
    assert load_scenario("mine").scenario.board.plan.doors[0].state == "open"
    assert "Mine" in [listing.title for listing in listings()]


def test_one_change_is_one_line(mine):
    save(changed(open_draft(str(mine)), (("figures", 1, "at"), [14, 15.5]), (("turn_limit",), 9)))
    assert mine.read_text("utf-8") == HANDWRITTEN.replace("[15, 15]", "[14, 15.5]").replace("= 12 ", "= 9 ")


def test_comments_and_order_outlast_adding_and_removing(mine):
    draft = open_draft(str(mine))
    draft.change(
        stamped(draft.system, removed(draft.system, draft.tree, ("figures", 1)), stencils_of(draft.system)[1], (5, 12))[
            0
        ]
    )
    changed(
        draft,
        (("map", "walls", 1), {"points": [[0, 9], [4, 9]]}),
        (("briefing",), 'Two\n\n"lines" \\'),
        (("rules", "fog"), True),
    )
    assert save(changed(draft, (("figures", 0, "cool"), 7))) == [f"Saved as {mine}."]
    text = mine.read_text("utf-8")
    assert comments(text) == comments(HANDWRITTEN)
    assert text.index('rank = "agent"') < text.index('id = "vale"') < text.index("cool = 7") < text.index("# Theirs")
    assert "# What to do.\n[[objectives]]" in text
    file = load_scenario(str(mine)).scenario.file
    assert ([f.id for f in file.figures], file.briefing, file.rules.fog) == (
        ["vale", "spare", "guard"],
        'Two\n\n"lines" \\',
        True,
    )


@pytest.mark.parametrize("name", SCENARIOS)
def test_random_edits_of_a_shipped_file_keep_its_layout(name):
    draft, dice = open_draft(name), random.Random(name)
    old = new = draft.scenario.data
    for _ in range(6):
        places = [place for kind in ("spot", "number", "line") for place, _ in values_in(draft.system, new, kind)]
        place = dice.choice(places)
        new = (
            put(new, place[:2], None)
            if isinstance(place[1:2] and place[1], int) and dice.random() < 0.3
            else put(new, place, dice.choice([3, "x"]))
        )
    for stencil in stencils_of(draft.system)[:1]:
        new = stamped(draft.system, new, stencil, (3, 3))[0]
    assert merged_text(draft.scenario.text, old, new) is not None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_windows_file_is_copied_as_it_is_and_keeps_its_line_ends_when_changed(mine, encoding):
    mine.write_bytes(data := HANDWRITTEN.replace("\n", "\r\n").encode(encoding))
    draft = open_draft(str(mine))
    save(draft)
    assert mine.read_bytes() == data
    save(changed(draft, (("turn_limit",), 9)))
    assert mine.read_bytes() == HANDWRITTEN.replace("= 12 ", "= 9 ").replace("\n", "\r\n").encode()


def test_a_file_whose_outside_change_clashes_with_the_editors_is_kept(mine):
    draft = changed(open_draft(str(mine)), (("turn_limit",), 9))
    mine.write_text(theirs := HANDWRITTEN.replace("= 12 ", "= 4 "), "utf-8")
    assert "kept as mine.bak" in save(draft)[-1]
    assert mine.with_suffix(".bak").read_text("utf-8") == theirs


def test_a_failed_save_loses_nothing(mine, tmp_path):
    draft = changed(open_draft(str(mine)), (("turn_limit",), 9))
    with pytest.raises(BadInput, match="no folder"):
        save(draft, tmp_path / "gone" / "x.toml")
    assert (draft.dirty, mine.read_text("utf-8")) == (True, HANDWRITTEN)


def test_a_copy_still_finds_the_picture_and_the_getaway(mine, tmp_path):
    shutil.copy(SHIPPED / "scenarios" / "border-run.toml", tmp_path / "away.toml")
    picture = adopt_picture(SHIPPED / "docs" / "table.png")
    draft = changed(open_draft(str(mine)), (("map", "image"), str(picture)), (("next", "scenario"), "away.toml"))
    copies = [trial_copy(draft), own_path("scenarios", "copy")]
    save(draft, copies[1])
    for loaded in map(load_scenario, map(str, copies)):
        assert (loaded.scenario.board.plan.image, bool(loaded.scenario.stages[1])) == (picture.read_bytes(), True)
    assert str(picture) not in copies[1].read_text("utf-8")


def test_unsaved_work_comes_back_and_still_saves_into_its_file(mine):
    recovery.keep_unsaved(changed(open_draft(str(mine)), (("turn_limit",), 9)), path := recovery.new_path())
    assert recovery.unsaved_drafts() == [path]
    draft = recovery.recovered(path)
    assert draft.dirty
    save(draft)
    assert mine.read_text("utf-8") == HANDWRITTEN.replace("= 12 ", "= 9 ")
    path.write_text('{"format": 1, "tree"')
    with pytest.raises(BadInput, match="cannot be read"):
        recovery.recovered(path)


def test_undo_and_redo_and_a_stroke_that_is_undone_whole():
    draft = new_draft("heist")
    for limit in (5, 6, 7):
        draft.change(put(draft.tree, ("turn_limit",), limit), "typing")
    changed(draft, (("night",), True))
    seen = []
    for step in (draft.undo, draft.undo, draft.redo):
        step()
        seen.append((get(draft.tree, ("turn_limit",)), "night" in draft.tree, draft.dirty))
    assert seen == [(7, False, True), (30, False, False), (7, False, True)]
