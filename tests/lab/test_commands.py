import csv
import json
import os
import signal
import subprocess
import sys
import time
from html.parser import HTMLParser
from pathlib import Path

import psutil
import pytest

from skirmish.files.scenarios.copying import write_changed
from skirmish.files.scenarios.loading import load_scenario
from skirmish.lab.report import write_report
from tests.cli.running import document, invoke
from tests.files.samples import write
from tests.lab.samples import begun

SEALED = "--set figures.gate-guard.present=false --set turn_limit=1 --games 10 --jobs 1 --bot agents=careful"
"""One turn is too few for the job, and with nobody to stop her any more than five is plenty."""


def test_balance_prints_a_summary_or_one_document():
    text = invoke("balance duel --games 20 --jobs 1 --bot agents=careful --vary figures.vale.cool=1,9 --rank").stdout
    assert "95% interval" in text and "figures.vale.cool=9" in text and "Turn limit +3" in text
    found = document(f"balance job {SEALED} --games 2 --vary figures.vale.at=[2,8],[3,8] --vary turn_limit=1,2")
    assert found["games"] == sum(found["results"].values()) == 2
    assert found["variants"][3]["set"] == {"figures.vale.at": [3, 8], "turn_limit": 2}


def test_a_row_of_the_csv_is_the_game_that_run_plays():
    invoke("balance duel --games 4 --jobs 1 --bot agents=careful --vary figures.vale.cool=9 --csv games.csv")
    rows = list(csv.DictReader(Path("games.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["variant"] for row in rows] == [""] * 4 + ["figures.vale.cool=9"] * 4
    facts = document(f"run duel --seed {rows[6]['seed']} --set {rows[6]['variant']}")["facts"]
    assert {name: rows[6][name] for name in facts} == {name: str(value).lower() for name, value in facts.items()}


def test_names_stay_text_in_html_and_csv(monkeypatch, hasty):
    name = "=1+1 <b id=mine>Tom & {{ 7*7 }}</b>"
    system = type(load_scenario("job").scenario)
    facts = system.facts
    monkeypatch.setattr(system, "facts", lambda self, world: facts(self, world) | {"+name": self.file.name, "less": -1})
    sets = f"--set 'name={name}' --set 'zones.exit.name={name}' --vary 'figures.vale.name=\"{name}\"'"
    assert invoke(f"balance job --games 3 --jobs 1 --no-probe {sets} --csv a.csv --report a.html").exit_code == 0
    row = next(csv.DictReader(Path("a.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (row["'+name"], row["less"]) == (f"'{name}", "-1")
    tags, words, page = [], [], HTMLParser()
    page.handle_starttag, page.handle_data = lambda tag, attributes: tags.append(dict(attributes)), words.append
    page.feed(Path("a.html").read_text(encoding="utf-8"))
    assert name in words and "Other styles of play" in words and "Ground watched" in words
    assert not any("id" in tag or "href" in tag or not tag.get("src", "data:").startswith("data:") for tag in tags)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("balance job --vary rules.guard_sight", "write KEY=A,B"),
        ("balance job --vary rules.guard_sigth=1,2", '--vary rules.guard_sigth=1: unknown key. Did you mean "guard_s'),
        ("balance job --vary turn_limit=3,0", "at least 1"),
        ("balance job --vary turn_limit=3 --vary turn-limit=4", "varied twice"),
        ("balance job --csv job.toml", "own inputs"),
        ("balance job --report nowhere/a.html", "no folder"),
        ("balance job --csv a --report a", "same file"),
        ("balance job --bot agents=carefull", 'Did you mean "careful"'),
        ("tune job --target agents=50 --vary turn_limit=3", "from 0 to 1"),
        ("tune job --target agnts=0.5 --vary turn_limit=3", 'Did you mean "agents"'),
        ("tune job --target agents=0.5 --vary turn_limit=3 -o job.toml", "own inputs"),
        (f"tune job --target agents=1 --vary rules.guard_sight=3 {SEALED}", "nothing was written"),
    ],
)
def test_bad_input_is_told_plainly(line, words, folder):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    result = invoke(line)
    assert result.exit_code == 1 and words in result.stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_tune_takes_the_smallest_change_and_confirms_it_on_fresh_seeds():
    found = document(f"tune job --target agents=1 --vary turn_limit=30,12 --vary rules.guard_sight=3 {SEALED}")
    assert found["changes"] == ["turn_limit=12"] and found["tried"][0]["changes"] == []
    assert found["confirmed"]["games"] == 20 and found["confirmed"]["seed"] != found["tried"][-1]["search"]["seed"]
    assert found["path"] == "job-tuned.toml" and load_scenario("job-tuned").scenario.file.turn_limit == 12


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("duel", ["Turn-Limit=4", "figures.vale.cool=5", "ranks.goon.brains=1", "rules.fog=true", "map.floor=wood"]),
        ("job", ["doors.back-door.state=locked", "figures.gate_guard.at=[17, 12]", "blurb=Two words"]),
        ("job", ["map.size=[30, 16]", "figures.vale.grenades.gas=1", "doors.back-door.state=open"]),
        ("job", ['figures.gate-guard={id="other", rank="goon", at=[16, 12]}']),
        ("first-night", ["rules.guard_sight=5", "alarm=true"]),
    ],
)
def test_a_changed_copy_loads_from_anywhere_and_keeps_its_comments(name, changes, folder):
    write(folder / "far" / "yard.toml", "format = 1\nsize = [5, 5]\n")
    loaded = load_scenario(name, changes)
    write_changed(loaded, folder / "far" / "copy.toml", "A note")
    copy = load_scenario("far/copy.toml")
    assert (copy.scenario.file, copy.scenario.board.plan) == (loaded.scenario.file, loaded.scenario.board.plan)
    comments = [line[line.index("# ") :] for line in loaded.document.text.splitlines() if "# " in line]
    assert all(comment in copy.document.text for comment in ["# A note", *comments])


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process group there")
@pytest.mark.parametrize("busy_for", [0, 1.5])
def test_ctrl_c_prints_what_has_finished_and_leaves_no_worker(busy_for):
    line = [sys.executable, "-m", "skirmish", "balance", "duel", "--games", "9000000", "--jobs", "2", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            while True:
                children = psutil.Process(process.pid).children()
                workers = [child for child in children if "resource_tracker" not in " ".join(child.cmdline())]
                if len(workers) == 2 and min(worker.cpu_times().user for worker in workers) >= busy_for:
                    break
                assert process.poll() is None
                time.sleep(0.02)
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    found = json.loads(out)
    assert process.returncode == 130 and err.startswith(b"Stopped after") and b"Traceback" not in err
    assert not found["complete"] and found["games"] == sum(found["results"].values())
    assert not any(worker.is_running() for worker in workers)


def test_a_report_of_no_games_says_so(folder):
    write_report(begun(heat=True), folder / "empty.html")
    assert "No game was finished" in (folder / "empty.html").read_text(encoding="utf-8")
