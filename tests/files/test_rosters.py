"""Rosters in files: finding, checking, carrying and keeping them."""

import tomllib
from pathlib import Path

import pytest

from skirmish.files.document import Document
from skirmish.files.errors import BadInput
from skirmish.files.library import home
from skirmish.files.saves.file import read_save
from skirmish.files.scenarios.copying import write_changed
from skirmish.files.scenarios.listings import listings
from skirmish.files.scenarios.loading import assemble, load_scenario
from skirmish.files.scenarios.rosters import keep_roster, kept_rosters, place_for, write_roster
from tests.cli.running import invoke
from tests.files.troupes import TROUPE, TROUPES, stage

SHOW, OWN = "jobs/show.toml", Path("jobs/regulars.toml")


@pytest.fixture(autouse=True)
def staged(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    stage(monkeypatch, tmp_path / "jobs")
    Path("others.toml").write_text(TROUPE.replace("Eve", "Al"))


def leader(loaded):
    member = loaded.scenario.file.troupe.members[0]
    return member.name, member.games


def test_a_roster_is_found_beside_the_scenario_by_path_on_the_shelf_or_in_place():
    keep_roster(TROUPES, {"members": [{"name": "Bo"}]}, "Show")
    loaded = load_scenario(SHOW)
    assert leader(loaded) == ("Eve", 1)
    for change, found in (
        ("troupe=others.toml", ("Al", 1)),
        ("Troupe=SHOW", ("Bo", 0)),
        ('troupe={members=[{name="Cy"}]}', ("Cy", 0)),
        ("troupe.members.eve.games=7", ("Eve", 7)),
    ):
        assert leader(load_scenario(SHOW, [change])) == leader(loaded.changed([change])) == found
    assert leader(loaded) == ("Eve", 1)


def test_a_path_may_have_backslashes():
    Path(SHOW).write_bytes(Path(SHOW).read_bytes().replace(b'"regulars"', rb'"..\jobs\regulars.toml"'))
    assert leader(load_scenario(SHOW)) == ("Eve", 1)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("games", "gmaes", r'regulars.toml, line 7: members\[1\].gmaes: unknown key. Did you mean "games"'),
        ("games = 1", "games = 100", r"regulars.toml, line 7: members\[1\].games: that is too many"),
        ("format = 1", "format = 2", "regulars.toml, line 1: format: this is format 2"),
        ("spy-skirmish", "spy-skirmsh", 'regulars.toml, line 2: system: .* Did you mean "spy-skirmish"'),
        ('system = "spy-skirmish"', "", "regulars.toml: the key system is missing"),
        ("[[members]]", "[[member]]", "regulars.toml is not a troupe"),
        ('"Eve"', '"Eve', "regulars.toml, line 6, column"),
    ],
)
def test_an_error_names_the_rosters_own_file_and_line(old, new, told):
    OWN.write_text(TROUPE.replace(old, new))
    for load in (lambda: load_scenario(SHOW), lambda: load_scenario("first-night").changed([f"troupe={OWN}"])):
        with pytest.raises(BadInput, match=told):
            load()
    assert leader(load_scenario(SHOW, ["troupe=others"])) == ("Al", 1)


def test_a_bad_set_is_laid_at_the_flag():
    with pytest.raises(BadInput, match=r"--set troupe=regulers: There is no file.*regulars"):
        load_scenario(SHOW, ["troupe=regulers"])
    with pytest.raises(BadInput, match=r"--set troupe.members.eve.games=x: expected a whole number"):
        load_scenario(SHOW, ["troupe.members.eve.games=x"])


def test_commands_know_a_roster_from_a_scenario():
    keep_roster(TROUPES, {"members": [{"name": "Bo"}]}, "Mine")
    assert invoke("check others.toml mine").exit_code == 0
    for command in ("run", "play", "render -o x.png"):
        result = invoke(f"{command} others.toml")
        assert (result.exit_code, "this is a troupe, not a scenario" in result.stderr) == (1, True)
    (home() / "scenarios").mkdir(exist_ok=True)
    (home() / "scenarios" / "stray.toml").write_text(TROUPE.replace("games", "gmaes"))
    assert "stray" not in [listing.name for listing in listings()]
    assert "line 7" in invoke("check stray").stderr


def test_saves_and_workers_need_no_file():
    loaded = load_scenario(SHOW)
    changes = loaded.portable(["troupe=others", "turn_limit=3"])
    invoke(f"run {SHOW} --turns 0 --save game.json")
    OWN.unlink()
    Path("others.toml").unlink()
    assert leader(read_save(Path("game.json")).loaded) == ("Eve", 1)
    documents = (Document("show", part.data) for part in (loaded.document, loaded.map_document))
    assert leader(assemble("show", *documents, b"", changes=changes)) == ("Al", 1)


def test_run_keeps_the_roster_over_its_own_file_with_a_backup_but_over_no_other_input():
    for _ in range(2):
        assert invoke(f"run {SHOW} --turns 0 --keep {OWN.as_posix()}").exit_code == 0
    assert leader(load_scenario(SHOW)) == ("Eve", 3)
    assert (OWN.with_suffix(".bak").read_text(), Path("jobs/regulars.toml.2.bak").exists()) == (TROUPE, True)
    for flags in (f"--keep {SHOW}", f"--save {OWN.as_posix()}", "--keep x --save x", "--keep nowhere/x.toml"):
        assert invoke(f"run {SHOW} --turns 0 {flags}").exit_code == 1
    assert "the game is not over" in invoke("run first-night --turns 0 --keep none.toml").stderr
    assert not Path("none.toml").exists()


@pytest.mark.parametrize(
    "changes",
    [
        ["turn_limit=3"],
        ["troupe=others"],
        ["troupe.members.eve.games=5"],
        ["troupe=others", "troupe.members.al.games=5"],
        ['troupe={members=[{name="Cy"}]}'],
    ],
)
def test_a_changed_copy_in_another_folder_has_the_same_roster(changes):
    loaded = load_scenario(SHOW, changes)
    Path("a/b").mkdir(parents=True)
    write_changed(loaded, Path("a/b/copy.toml"))
    assert load_scenario("a/b/copy.toml").scenario.file == loaded.scenario.file
    assert OWN.read_text() == TROUPE


def test_what_is_written_reads_back_the_same():
    member = {"name": 'Zoë "Z"', "kit": {"lock pick": 2}, "perks": ["a long perk"] * 12, "guns": [{"kind": "a"}]}
    data = {"name": "A\\B", "bank": {"cash": 5}, "members": [member, {"name": "Al"}], "jobs": 2}
    write_roster(Path("out.toml"), TROUPES, data | {"nothing": None})
    text = Path("out.toml").read_text(encoding="utf-8")
    assert tomllib.loads(text) == {"format": 1, "system": "spy-skirmish", **data}
    assert text.count("[[members]]") == 2


@pytest.mark.parametrize("name", ["../../up", "a/b\\c", "???", "NUL", ".hidden", "Ünal’s 11"])
def test_any_name_is_kept_on_the_shelf_and_listed_once(name):
    for games in (1, 2):
        path, backup = keep_roster(TROUPES, {"members": [{"name": "Bo", "games": games}]}, name)
    assert path == place_for(TROUPES.carry_over.roster, name)
    assert path.parent == backup.parent == home() / "troupes"
    assert [kept[1:] for kept in kept_rosters(TROUPES)] == [(name, ("Bo",), "")]
