"""`skirmish generate`."""

import base64
import json
from datetime import date
from pathlib import Path

import pytest

from skirmish.files.scenarios.loading import load_scenario
from skirmish.generator import generating
from skirmish.generator.commissions import seed_of_day
from tests.cli.running import document, invoke
from tests.files.samples import CREW, folder, png, write
from tests.generator.stand_ins import draft_with, one_lock

__all__ = ["folder"]


def export(walls=True):
    """A house of four rooms in a yard, with a door between each and the next, and two to the outside."""
    lines = [(6, 4, 26, 4), (26, 4, 26, 20), (26, 20, 6, 20), (6, 20, 6, 4), (16, 4, 16, 20), (6, 12, 26, 12)]
    doors = [(6, 7, 6, 9), (16, 7, 16, 9), (20, 12, 22, 12), (16, 15, 16, 17), (10, 12, 12, 12), (10, 20, 12, 20)]

    def ends(line):
        return [{"x": line[0], "y": line[1]}, {"x": line[2], "y": line[3]}]

    return json.dumps(
        {
            "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 32, "y": 26}, "pixels_per_grid": 1},
            "line_of_sight": [ends(line) for line in lines] * walls,
            "portals": [{"bounds": ends(door), "closed": True} for door in doors] * walls,
            "image": base64.b64encode(png()).decode(),
        }
    )


def test_a_measured_mission_is_written_and_its_code_gives_it_again(folder, monkeypatch):
    draft_with(monkeypatch)
    write(folder / "new.toml", "mine")
    made = document("generate spy-skirmish --today --difficulty easy --jobs 1 -o new.toml")
    assert (made["path"], made["games"], made["seed"]) == ("new.toml", 20, seed_of_day(date.today()))
    assert 0.8 <= made["expert"] <= 0.95 and 0.5 < made["careful"] <= 1
    assert (folder / "new.bak").read_text() == "mine"
    again = document(f"generate --code {made['code']} -o again.toml")
    assert (folder / "again.toml").read_text() == (folder / "new.toml").read_text()
    assert again["expert"] == made["expert"]
    draft_with(monkeypatch, lambda system, seed, **how: one_lock(system, seed + 1, **how))
    assert "from another release" in invoke(f"generate --code {made['code']} -o other.toml").stderr


def test_an_export_is_filled_for_a_kept_crew_with_its_picture_beside_it(folder):
    write(folder / "house.dd2vtt", export())
    write(folder / "mine.toml", f'format = 1\nsystem = "heist"\n{CREW}')
    (folder / "out").mkdir()
    made = document("generate heist --seed 1 --map house.dd2vtt --team mine.toml --unmeasured -o out/job.toml")
    assert (made["games"], made["expert"], made["code"]) == (0, None, None)
    Path("out").rename("moved")
    loaded = load_scenario("moved/job.toml")
    assert loaded.pictures[0] == png()
    assert loaded.document.data["crew"]["members"]
    assert "has not been measured" in loaded.scenario.file.briefing


@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        ("hiest -o a.toml", 1, 'Did you mean "heist"?'),
        ("heist --place vila -o a.toml", 1, 'Did you mean "villa"?'),
        ("heist --map bare.dd2vtt -o a.toml", 1, "bare.dd2vtt: there is no room for a mission"),
        ("heist --map yard.toml -o yard.toml", 1, "own inputs"),
        ("heist -o nowhere/a.toml", 1, "there is no folder"),
        ("heist -o a.png", 1, "must end in .toml"),
        ("spy-skirmish --team mine -o a.toml", 1, "keeps no team"),
        ("--code 1234 -o a.toml", 1, "16 letters and digits"),
        ("heist --code 1234 -o a.toml", 2, "--code cannot go with SYSTEM"),
        ("heist --seed 0 --today -o a.toml", 2, "--seed cannot go with --today"),
        ("-o a.toml", 2, "Give a SYSTEM"),
    ],
)
def test_what_cannot_be_done_is_refused_and_nothing_is_written(folder, words, status, told):
    write(folder / "bare.dd2vtt", export(walls=False))
    write(folder / "yard.toml", "format = 1\nsize = [9, 9]\n")
    before = sorted(folder.iterdir())
    result = invoke(f"generate {words}")
    assert (result.exit_code, sorted(folder.iterdir())) == (status, before)
    assert told in result.stderr


def test_ctrl_c_writes_nothing(folder, monkeypatch):
    def interrupted(*words, **how):
        raise KeyboardInterrupt

    monkeypatch.setattr(generating, "draft_mission", interrupted)
    assert invoke("generate heist -o a.toml").exit_code == 130
    assert not (folder / "a.toml").exists()
