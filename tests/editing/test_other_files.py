"""Saving leaves other scenarios, other people's changes and other editors' work alone, and brings what it needs."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from skirmish.editing import recovery
from skirmish.editing.draft import open_draft
from skirmish.editing.merging import merged
from skirmish.editing.saving import map_in_question, own_path, save, trial_copy
from skirmish.editing.tree import get
from skirmish.files.library import SHIPPED, home
from skirmish.files.scenarios.copying import write_changed
from skirmish.files.scenarios.listings import listings
from skirmish.files.scenarios.loading import load_scenario
from tests.editing.test_saving import changed
from tests.files.samples import CREW, MAP, SCENARIO, folder, write
from tests.play.missions import PICTURES, write_mission

__all__ = ["folder"]
DOOR = ("map", "doors", 0, "state")


def door_of(name):
    return load_scenario(str(name)).scenario.board.plan.doors[0].state


def edit_outside(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    write(Path(name), text.replace(old, new))


def test_a_tuned_copy_and_its_original_do_not_change_each_other():
    write_changed(load_scenario("job"), Path("tuned.toml"))
    save(draft := changed(open_draft("tuned.toml"), (DOOR, "open")))
    assert (door_of("job"), door_of("tuned"), Path("yard.toml").read_text("utf-8")) == ("closed", "open", MAP)
    write_changed(load_scenario("tuned"), Path("again.toml"))
    save(changed(draft, (DOOR, "locked")))
    assert [door_of(name) for name in ("job", "tuned", "again")] == ["closed", "locked", "open"]


def test_a_user_of_the_map_in_an_unknown_folder_is_safe(tmp_path, folder):
    write(far := tmp_path / "far" / "other.toml", SCENARIO.replace("yard.toml", (folder / "yard.toml").as_posix()))
    save(changed(open_draft("job.toml"), (("map", "zones", 0), None)))
    assert [zone.id for zone in load_scenario(str(far)).scenario.board.plan.zones] == ["exit"]


def test_a_map_that_becomes_a_scenario_leaves_the_maps_file_alone():
    draft = changed(open_draft("yard.toml"), (DOOR, "open"), (("figures",), open_draft("job.toml").tree["figures"]))
    save(draft, path := own_path("scenarios", "New"))
    assert (door_of("job"), door_of(path)) == ("closed", "open")


def test_the_maps_file_changes_when_that_is_asked_or_it_is_opened_alone(folder):
    draft = changed(open_draft("job.toml"), (DOOR, "open"))
    assert map_in_question(draft) == folder / "yard.toml"
    save(draft, map_too=True)
    assert (Path("job.toml").read_text("utf-8"), door_of("job"), map_in_question(draft)) == (SCENARIO, "open", None)
    save(changed(open_draft("yard.toml"), (DOOR, "locked")))
    assert Path("yard.toml").read_text("utf-8") == MAP.replace('"closed"', '"locked"')


def test_a_scenario_named_after_a_map_does_not_hide_it_from_the_others():
    save(open_draft("villa-volkov"), first := own_path("scenarios", "First"))
    save(open_draft("job.toml"), own_path("scenarios", "Villa"))
    assert load_scenario(str(first)).scenario.board.plan == load_scenario("villa-volkov").scenario.board.plan
    assert open_draft(str(first)).plan.path == SHIPPED / "maps" / "villa.toml"


@pytest.fixture
def inbox(tmp_path):
    """A HEIST job with its map, picture, crew and getaway, in a folder that will not last."""
    inbox = tmp_path / "inbox"
    source = open_draft("luckys-loans")
    write(inbox / "maps" / "shop.toml", 'image = "../art/floor.png"\n' + source.plan.text)
    (inbox / "art").mkdir()
    Image.new("RGB", (8, 8), "red").save(inbox / "art" / "floor.png")
    write(inbox / "gang.toml", f'format = 1\nsystem = "heist"\n{CREW}')
    shutil.copy(SHIPPED / "scenarios" / "border-run.toml", inbox / "away.toml")
    text = source.scenario.text.replace(
        f'map = "{source.scenario.data["map"]}"', 'map = "maps/shop.toml"\ncrew = "gang"'
    )
    write(inbox / "job.toml", text + '\n[next]\nscenario = "away"\n')
    return inbox


def essence(path):
    loaded = load_scenario(str(path))
    return loaded.pictures, loaded.document.data["crew"], [stage.board.plan.size for stage in loaded.scenario.stages]


@pytest.mark.parametrize("changes", [(), ((DOOR, "open"),)], ids=["as it is", "with a changed map"])
def test_save_as_brings_all_that_it_needs_and_editing_goes_on(inbox, changes):
    before, listed = essence(inbox / "job.toml"), len(listings())
    draft = changed(open_draft(str(inbox / "job.toml")), (("turn_limit",), 7), *changes)
    save(draft, copy := own_path("scenarios", "Mine"))
    shutil.rmtree(inbox)
    assert (essence(copy), draft.dirty, len(listings())) == (before, False, listed + 1)
    draft.undo()
    assert essence(trial_copy(draft)) == before
    save(draft)
    assert essence(copy) == before


def test_the_labs_copy_does_too(inbox):
    before = essence(inbox / "job.toml")
    write_changed(load_scenario(str(inbox / "job.toml"), ["turn_limit=7"]), copy := own_path("scenarios", "Tuned"))
    shutil.rmtree(inbox)
    assert essence(copy) == before


def test_a_map_alone_brings_its_picture(inbox):
    picture = (inbox / "art" / "floor.png").read_bytes()
    save(open_draft(str(inbox / "maps" / "shop.toml")), copy := own_path("maps", "Shop"))
    shutil.rmtree(inbox)
    assert Path(open_draft(str(copy)).tree["map"]["image"]).read_bytes() == picture


def test_later_stages_bring_their_own_maps_and_pictures(tmp_path, monkeypatch):
    (inbox := tmp_path / "inbox").mkdir()
    save(open_draft(str(write_mission(monkeypatch, inbox))), copy := own_path("scenarios", "Mine"))
    shutil.rmtree(inbox)
    assert load_scenario(str(copy)).pictures == PICTURES


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("job.toml", "turn_limit = 6", "turn_limit = 9  # longer"),
        ("job.toml", "turn_limit = 6", "turn_limit = = half typed"),
        ("yard.toml", '"closed"', '"locked"'),
        ("yard.toml", "size = [24, 16]", "size = [24,"),
    ],
)
def test_saving_with_no_edits_keeps_an_outside_change(name, old, new, folder):
    draft = open_draft("job.toml")
    edit_outside(name, old, new)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for _ in range(2):
        save(draft)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_edits_elsewhere_in_the_file_join_an_outside_change():
    draft = changed(open_draft("job.toml"), (("figures", 1, "facing"), 90))
    edit_outside("job.toml", "at = [16, 12]", "at = [17, 12]  # by the gate")
    edit_outside("job.toml", "[rules]", '[[figures]]\nid = "new"\nrank = "goon"\nat = [20, 3]\n\n[rules]')
    theirs = Path("job.toml").read_text("utf-8")
    save(draft)
    save(changed(draft, (("turn_limit",), 8)))
    assert open_draft("job.toml").tree == draft.tree
    assert sorted(Path("job.toml").read_text("utf-8").split()) == sorted(
        theirs.replace("= 180", "= 90").replace("limit = 6", "limit = 8").split()
    )
    assert not list(Path().glob("*.bak"))


@pytest.mark.parametrize("map_too", [False, True])
def test_so_do_edits_to_the_map(map_too):
    draft = changed(open_draft("job.toml"), (("map", "walls", 0, "material"), "brick"))
    edit_outside("yard.toml", "[12, 16]]", "[12, 15]]")
    save(draft, map_too=map_too)
    assert get(open_draft("job.toml").tree, ("map", "walls")) == [
        {"points": [[12, 0], [12, 7]], "material": "brick"},
        {"points": [[12, 9], [12, 15]]},
    ]


A, B, C = ({"id": name, "at": [0, 0]} for name in "abc")


@pytest.mark.parametrize(
    ("ours", "theirs", "joined", "clashed"),
    [
        ([B], [A, B, C], [B, C], False),
        ([A, B | {"cool": 1}], [B, A], [B | {"cool": 1}, A], False),
        ([A, B, C], [A, B, C], [A, B, C], False),
        ([B], [A | {"cool": 1}, B], [B], True),
        ([A | {"at": [1, 0]}, B], [A | {"at": [0, 1]}], [A | {"at": [1, 0]}], True),
    ],
)
def test_entries_are_matched_by_their_ids(ours, theirs, joined, clashed):
    assert merged(*({"figures": each} for each in ([A, B], ours, theirs))) == ({"figures": joined}, clashed)


def test_a_live_editors_work_is_left_alone_until_its_process_dies():
    recovery.keep_unsaved(changed(open_draft("job.toml"), (("turn_limit",), 9)), path := recovery.new_path())
    program = (
        "import pathlib, sys; from skirmish.editing.recovery import Claim\n"
        "print((claim := Claim(pathlib.Path(sys.argv[1]))).take(), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program, path], cwd=Path(__file__).parents[2], **pipes) as editor:
        assert editor.stdout.readline().strip() == b"True"
        recovery.Claim(path).discard()
        assert (recovery.unsaved_drafts(), path.exists()) == ([], True)
        editor.kill()
    assert recovery.unsaved_drafts() == [path]
    recovery.Claim(path).discard()
    assert not list(path.parent.iterdir())


def test_a_draft_with_no_lock_beside_it_opens_and_saves():
    draft = open_draft("job.toml")
    sources = [[str(source.path), source.text, source.data] for source in (draft.scenario, draft.plan)]
    kept = {"format": 1, "tree": draft.tree | {"turn_limit": 9}, "sources": sources}
    write(home() / "drafts" / "unsaved-0123abcd.json", json.dumps(kept))
    save(recovery.recovered(*recovery.unsaved_drafts()))
    assert Path("job.toml").read_text("utf-8") == SCENARIO.replace("limit = 6", "limit = 9")
