"""Encodings, units, other scripts, file names and backups."""

import os
import sys
import time
from pathlib import Path

import pytest

from skirmish.editing.saving import own_path
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.orders import parse_orders
from skirmish.files.storage import RECENT_BACKUPS, stem_for, unused, write_atomically, write_with_backup
from skirmish.files.text import read_text
from tests.files.samples import SCENARIO, write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "€", '{"name":"©€"}', "½ pass\n", "# coding: cp1252\n# Zoë’s £5\n"])
def test_text_is_read_rightly_however_odd_it_looks(text, encoding):
    Path("a.txt").write_bytes(text.encode(encoding))
    assert read_text(Path("a.txt")) == text


@pytest.mark.parametrize(
    "value", ['10"', "10in", "10 inches", "10″", "10”", "10''", "10°", "10cm", "10%", "$10", '"10in"']
)
def test_a_unit_is_to_be_left_out(value):
    with pytest.raises(BadInput, match="Leave the unit out: write 10,"):
        load_scenario("job", [f"rules.guard_sight={value}"])
    write(Path("job.toml"), SCENARIO.replace("guard_sight = 10", f"guard_sight = {value}"))
    with pytest.raises(BadInput, match=r"(?s)line 8.*Leave the unit out: write 10,"):
        load_scenario("job")


@pytest.mark.parametrize("point", ['2.5",8"', "2.5in,8in", "2.5 in, 8 in", "8,2.5″"])
def test_in_a_point_too(point):
    advice = r"Leave the unit out: write 2\.5,"
    with pytest.raises(BadInput, match=advice):
        parse_orders(f"vale move {point}", load_scenario("job").scenario)
    with pytest.raises(BadInput, match=advice):
        load_scenario("job", [f"figures.vale.at=[{point}]"])
    write(Path("job.toml"), SCENARIO.replace("[2, 8]", f"[{point}]"))
    with pytest.raises(BadInput, match=advice):
        load_scenario("job")


def test_kit_that_looks_like_a_measure_is_no_unit():
    scenario = load_scenario("luckys-loans").scenario
    who = scenario.file.figures[0].id
    assert parse_orders(f"{who} give what=9mm 9mm=20", scenario)[0].order.words == ("what=9mm", "9mm=20")


@pytest.mark.parametrize("name", ["कोमल", "น้ำฝน", "முத்து", "דָּוִד"])
def test_an_id_may_have_combining_marks(name):
    write(Path("job.toml"), SCENARIO.replace('"vale"', f'"{name}"'))
    scenario = load_scenario("job", [f"figures.{name}.at=[3,8]"]).scenario
    figure = scenario.file.figures[0]
    assert (parse_orders(f"{name} pass", scenario)[0].figure, figure.at) == (figure.id, (3, 8))
    assert stem_for(name, "crew") == figure.id
    assert load_scenario("job", [f"figures.gate-guard={{id={name}-2,rank=goon,at=[9,9]}}"]).scenario.file.figures[
        1
    ].id == (f"{figure.id}-2")


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Con", "con-crew"),
        ("LPT1.", "lpt1-crew"),
        ("com²", "com2-crew"),
        ("nul.txt", "nul-txt"),
        ("a/b:c", "a-b-c"),
        ("?", "crew"),
    ],
)
def test_a_name_becomes_one_that_windows_takes(name, stem):
    assert stem_for(name, "crew") == stem


def test_no_new_file_has_a_devices_name(monkeypatch):
    assert (own_path("scenarios", "AUX").name, unused(Path(), "con.v2", ".html").name) == (
        "aux-scenario.toml",
        "my-con.v2.html",
    )
    assert len(stem_for("𠮷" * 99, "crew").encode()) <= 180
    with monkeypatch.context() as patch, pytest.raises(BadInput, match="for a device"):
        patch.setattr(sys, "platform", "win32")
        write_atomically(Path("nul.json"), b"")


@pytest.mark.parametrize(("refusals", "left"), [(3, b"new"), (99, b"old")])
def test_replacing_is_tried_again_while_another_program_has_the_file(monkeypatch, refusals, left):
    tries, replace = [], Path.replace

    def busy(part, target):
        tries.append(part)
        if len(tries) <= refusals:
            raise PermissionError(13, "Access is denied")
        return replace(part, target)

    (path := Path("a.txt")).write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", busy)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    try:
        write_atomically(path, b"new")
    except BadInput as error:
        assert "Access is denied" in str(error)
    assert (path.read_bytes(), list(Path().glob("*.part"))) == (left, [])


def test_backups_keep_the_first_and_the_latest_and_do_not_pile_up():
    path = Path("out.csv")
    assert [write_with_backup(path, b"0") for _ in range(2)] == [None, None]
    for number in range(1, 21):
        assert write_with_backup(path, b"%d" % number).read_bytes() == b"%d" % (number - 1)
    assert sorted(int(each.read_bytes()) for each in Path().glob("out*.bak")) == [0, 1, *range(20 - RECENT_BACKUPS, 20)]


def test_files_that_differ_only_in_suffix_keep_their_own_backups():
    for number in range(9):
        for name in ("out.csv", "out.html"):
            write_with_backup(Path(name), f"{name} {number}".encode())
    kept = {each.read_text() for each in Path().glob("out*.bak")}
    assert kept >= {"out.csv 0", "out.html 0", "out.csv 7", "out.html 7"}


def test_a_file_that_cannot_be_backed_up_is_not_replaced(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space"):
        write_with_backup(Path("job.toml"), b"new")
    assert Path("job.toml").read_text("utf-8") == SCENARIO


def test_a_file_given_in_pieces_is_backed_up_only_if_it_differs(folder):
    path = Path("rows.csv")
    assert [write_with_backup(path, iter((b"a", b"b"))) for _ in range(2)] == [None, None]
    assert write_with_backup(path, iter((b"a", b"c"))).read_bytes() == b"ab"
    assert path.read_bytes() == b"ac"
