"""The files that `balance` and `tune` write."""

import codecs
import csv

import pytest

from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.lab.spreadsheet import Spreadsheet
from tests.cli.running import invoke

BALANCE = "balance duel --games 2 --jobs 1 --bot agents=careful --no-styles"
TUNE = "tune duel --target agents=0.5 --tolerance 1 --vary turn_limit=2 --games 2 --jobs 1 --bot agents=careful"


@pytest.mark.parametrize("line", [f"{BALANCE} --csv", f"{BALANCE} --json --report", f"{TUNE} -o"])
def test_what_an_output_replaces_is_kept_and_named(line, folder):
    (folder / "mine.txt").write_bytes(b"A week's work")
    result = invoke(f"{line} mine.txt")
    assert result.exit_code == 0 and "mine.bak" in result.stderr
    assert (folder / "mine.bak").read_bytes() == b"A week's work" != (folder / "mine.txt").read_bytes()


def test_two_names_of_one_file_are_refused_before_any_game(folder):
    (folder / "a.csv").write_bytes(b"Mine")
    (folder / "b.html").hardlink_to(folder / "a.csv")
    result = invoke(f"{BALANCE} --csv a.csv --report b.html")
    assert result.exit_code == 1 and "same file" in result.stderr and not result.stdout


def test_an_output_that_fails_does_not_cost_the_other(monkeypatch, folder):
    def full(self, path):
        raise BadInput(f"{path}: the disk is full.")

    monkeypatch.setattr(Spreadsheet, "write", full)
    result = invoke(f"{BALANCE} --csv a.csv --report a.html")
    assert result.exit_code == 1 and "a.csv: the disk is full" in result.stderr
    assert "2 games in" in result.stdout and "Wrote a.html" in result.stdout and (folder / "a.html").exists()


def test_the_csv_tells_excel_its_encoding_and_holds_no_formula(monkeypatch, folder):
    texts = {"plain": 'Zoë, "渡辺"\nनमस्ते', "wide": "\uff1d1+1", "tabbed": "\t@SUM(A1)"}
    monkeypatch.setattr(type(load_scenario("duel").scenario), "facts", lambda self, world: texts)
    assert invoke(f"{BALANCE} --csv a.csv").exit_code == 0
    assert (folder / "a.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"game,")
    with (folder / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        row = next(csv.DictReader(file))
    assert [row[key] for key in texts] == [texts["plain"], "'" + texts["wide"], "'" + texts["tabbed"]]
