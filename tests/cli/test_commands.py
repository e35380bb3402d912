import json
import os
import struct
import subprocess
import sys
from fractions import Fraction

import pytest

from skirmish.play import forecast
from tests.cli.running import document, invoke
from tests.files.samples import MAP, SCENARIO, png, write


def test_every_listed_scenario_passes_its_check():
    listed = document("list")
    assert all(list(entry) == ["name", "title", "system", "path"] for entry in listed)
    assert "villa-volkov" in invoke("list").stdout
    assert document("check villa-volkov") == [{"file": "villa-volkov", "ok": True, "errors": [], "warnings": []}]


def test_check_goes_on_past_a_bad_file():
    result = invoke("check nothing job yard --json")
    assert result.exit_code == 1
    assert [report["ok"] for report in json.loads(result.stdout)] == [False, True, True]


def test_check_warns_of_gaps_and_unreachable_goals(folder):
    write(folder / "yard.toml", MAP.replace("[[12, 7], [12, 9]]", "[[12, 7], [12, 7.5]]").replace("12, 9", "12, 7.8"))
    gap, goal = document("check job")[0]["warnings"]
    assert "a gap of 0.3″ at 12,7.65" in gap
    assert 'nobody on its side can walk to "film"' in goal


def test_measure_gives_distance_sight_cover_and_path():
    assert document("measure yard 2,14 5,10") == {"distance": 4, "sight": True, "cover": "none", "path": 5}
    assert document("measure yard 2,3 10,3")["cover"] == "hard"
    assert document("measure yard 9,8 15,8") == {"distance": 5, "sight": False, "cover": "none", "path": 6}
    assert document("measure job 9,8 15,8 --set doors.back-door.state=locked")["path"] is None
    assert document("measure yard 9,8 15,8 --set doors.back-door.state=open")["sight"]
    assert document("measure yard 9,8 15,8 --set map.doors.back_door.state=locked")["path"] is None
    assert "would be in a wall" in invoke("measure yard 12,3 20,3").stderr


def test_run_follows_orders_and_dice():
    played = document("run job --orders plan.txt --turns 1 --dice 6,6,6")
    assert (played["facts"]["turn"], played["facts"]["vale.x"], played["facts"]["vale.y"]) == (1, 14.5, 8)
    assert played["log"][0] == "Turn 1"
    assert document("run job --orders plan.txt --turns 0")["facts"]["turn"] == 0


def test_spare_dice_are_reported():
    result = invoke("run job --turns 0 --dice 3,5 --json")
    assert json.loads(result.stdout)["log"] == []
    assert "not rolled: 3,5" in result.stderr


def test_an_impossible_order_is_dropped_and_blocks_no_other(folder):
    write(folder / "plan.txt", "vale move 12,3\nvale move 3,8")
    played = document("run job --orders plan.txt --turns 1 --seed 1")
    assert played["facts"]["vale.x"] == 3
    assert any("Order dropped (line 1)" in line for line in played["log"])


def test_a_seed_gives_one_game_whether_or_not_it_is_saved_halfway():
    whole = document("run job --seed 4 --bot agents=random")
    document("run job --seed 4 --bot agents=random --turns 1 --save half.json")
    assert document("run half.json") == whole
    assert document("check half.json")[0]["ok"]
    assert "steps match" in invoke("replay half.json --verify").stdout


def test_odds_are_fractions_that_sum_to_one():
    odds = document("odds job --orders plan.txt")
    assert (odds["exact"], odds["unexplored"]) == (True, "0")
    assert all(sum(map(Fraction, chances.values())) == 1 for chances in odds["facts"].values())
    assert document("odds job --orders plan.txt --fact alarm")["facts"] == {"alarm": odds["facts"]["alarm"]}
    assert odds["facts"]["alarm"]["true"] in invoke("odds job --orders plan.txt").stdout


def test_a_plan_too_large_to_count_is_sampled(monkeypatch):
    monkeypatch.setattr(forecast, "MOST_STEPS", 1)
    monkeypatch.setattr(forecast, "SAMPLES", 20)
    odds = document("odds job --orders plan.txt --fact alarm")
    low, high = odds["intervals"]["alarm"]["true"]
    assert (odds["exact"], odds["games"]) == (False, 20)
    assert low < Fraction(odds["facts"]["alarm"]["true"]) < high
    assert "95% interval" in invoke("odds job --orders plan.txt").stdout


def test_odds_know_of_a_camera_placed_during_set_up(folder):
    write(folder / "job.toml", SCENARIO + '[deployment]\ncameras = true\n[[cameras]]\nid = "eye"\nat = [22, 14]\n')
    write(folder / "plan.txt", "turn 0\nantagonists suggested")
    assert "eye.disabled" in document("odds job --orders plan.txt --turns 0")["facts"]
    assert document("odds job --orders plan.txt --turns 0 --fact eye.disabled")["facts"] == {
        "eye.disabled": {"false": "1"}
    }


@pytest.mark.parametrize("source", ["yard", "job", "game.json"])
def test_render_draws_a_map_a_scenario_or_a_save(folder, source):
    document("run job --turns 0 --save game.json")
    assert document(f"render {source} -o board.png --size 240") == {"path": "board.png", "width": 240, "height": 160}
    assert struct.unpack_from(">II", (folder / "board.png").read_bytes(), 16) == (240, 160)


@pytest.mark.parametrize(
    "line",
    [
        "run job --save job.toml",
        "run job --save yard.toml",
        "run job --save yard.png",
        "run job --orders plan.txt --save ./plan.txt",
        "render job -o yard.png",
    ],
)
def test_no_command_overwrites_its_input(folder, line):
    write(folder / "yard.toml", 'image = "yard.png"\n' + MAP)
    (folder / "yard.png").write_bytes(png())
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert invoke(line).exit_code == 1
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("run villa-volkof", 1, 'Did you mean "villa-volkov"?'),
        ("run yard", 1, "this is a map, not a scenario"),
        ("run .", 1, "a folder"),
        ("run " + "x" * 300, 1, "There is no file"),
        ("run job --orders none.txt", 1, "none.txt: it cannot be read"),
        ("run job --bot agents=rnd", 1, 'Did you mean "random"?'),
        ("run job --orders plan.txt --dice 9", 1, "A d6 cannot show 9"),
        ("run job --orders plan.txt --dice ''", 1, "No dice are left"),
        ("run job --dice x", 1, "whole numbers"),
        ("run job --turns 0 --save .", 1, "this is a folder"),
        ("run job --turns 0 --save none/game.json", 1, "there is no folder none"),
        ("run job --turns 0 --save " + "x" * 300, 1, "cannot be written"),
        ("run game.json --set turn_limit=3", 1, "a game already begun"),
        ("odds game.json", 1, "this is a save"),
        ("odds job --fact alram", 1, 'Did you mean "alarm"?'),
        ("measure yard -2,3 4,4", 1, "off the table"),
        ("measure yard 2,3 4,4 --set doors.bak-door.state=open", 1, 'Did you mean "back-door"?'),
        ("measure yard 2,3 4,4 --set turn_limit=3", 1, "--set turn_limit=3: unknown key"),
        ("measure ring-road 2,3 4,4", 1, "no map to measure on"),
        ("run ring-road --set map.floor=wood", 1, "no map to change"),
        ("check plan.txt", 1, "--orders"),
        ("measure yard 2 4,4", 1, "is not a point"),
        ("render yard -o board.jpg", 1, "must end in .png"),
        ("resume", 1, "no autosave yet"),
        ("replay job.toml", 1, "not a save"),
        ("play job --human spies", 1, "Use agents or antagonists"),
        ("play job --watch --human agents", 2, "cannot go with"),
        ("measure yard --jsn 4,4", 2, "--jsn"),
        ("run job --turns -1", 2, "--turns"),
        ("render yard", 2, "-o"),
        ("rnu job", 2, 'Did you mean "run"?'),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_gets_its_status_and_a_message_on_standard_error(line, status, message):
    document("run job --turns 0 --save game.json")
    result = invoke(line)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("line", ["", "play job", "resume game.json", "replay game.json"])
def test_without_a_display_the_window_commands_name_those_that_need_none(folder, line):
    document("run job --turns 1 --save game.json")
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "SDL_VIDEO_DRIVER")
    env = {key: value for key, value in os.environ.items() if key not in screens} | {"XDG_RUNTIME_DIR": str(folder)}
    command = [sys.executable, "-m", "skirmish", *line.split()]
    done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    assert "no display" in done.stderr
    assert "check, run, odds, measure, render" in done.stderr
