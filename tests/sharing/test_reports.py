import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from skirmish.files.saves.file import read_save, write_save
from skirmish.play.review import Estimate, Review, Stretch
from skirmish.sharing.reporting.chances import Trial, _played_for
from skirmish.sharing.reporting.page import report_of, usual_terms
from tests.cli.running import document, invoke

JOB = """\
format = 1
system = "spy-skirmish"
name = "<script>alert(1)</script>"
turn_limit = 4
rules = { fog = true }
figures = [
    { id = "vale", name = "<img src=x> & Co", rank = "agent", at = [2, 2] },
    { id = "lurker", rank = "goon", at = [34, 2], guard = "mobile", patrol = [[34, 2], [34, 6]] },
]
items = [{ id = "film", at = [20, 6] }]
objectives = [{ id = "steal", kind = "take", target = "film" }, { id = "away", kind = "escape", target = "exit" }]
map = { size = [36, 8], walls = [{ points = [[28, 0], [28, 8]] }], zones = [{ id = "exit", rect = [0, 5, 3, 3] }] }
"""


@pytest.fixture(autouse=True)
def job(tmp_path, monkeypatch):
    monkeypatch.setattr("skirmish.sharing.reporting.pictures._STILL", (300, 200))
    monkeypatch.chdir(tmp_path)
    Path("job.toml").write_text(JOB)


def unfinished(name="game.json", lurks_at="[34, 2]", **seats):
    document(f"run job --seed 1 --turns 1 --save {name} --set 'figures.lurker.at={lurks_at}'")
    save = read_save(Path(name))
    write_save(Path(name), save._replace(seats=save.seats | seats))
    return read_save(Path(name))


def test_a_report_is_one_page_with_names_as_text():
    turns = document("run job --seed 1 --save game.json")["facts"]["turn"]
    told = document("report game.json -o game.html --gif game.gif --games 2")
    page = Path("game.html").read_text("utf-8")
    assert "<script" not in page
    assert "<img src=x>" not in page
    assert "&lt;img src=x&gt; &amp; Co" in page
    assert set(re.findall(r'(?:src="|href="|url\()(data:|#|.)', page.replace("src=x", ""))) == {"data:", "#"}
    assert told["pictured"][-1] == turns
    assert page.count('alt="The board') == len(told["pictured"]) > 1
    # Nothing can stop her, so the chance is known.
    assert [(each["turn"], each["chance"]) for each in told["chances"]] == [(turn, 1) for turn in range(turns + 1)]
    assert Image.open(BytesIO(Path("game.gif").read_bytes())).n_frames > turns


def test_an_unfinished_games_report_is_the_same_whatever_is_hidden():
    saves = [unfinished(f"{n}.json", place, agents="human") for n, place in enumerate(("[34, 2]", "[34, 5]"))]
    first, second = (report_of(save, usual_terms(save)._replace(games=1)) for save in saves)
    assert first == second
    assert b"Lurker" not in first.page
    assert b"Seed" not in first.page


def test_two_peoples_secrets_are_shown_only_on_request():
    unfinished(agents="human", antagonists="human")
    refused = invoke("report game.json -o game.html")
    assert (refused.exit_code, "--as SIDE" in refused.stderr, Path("game.html").exists()) == (1, True, False)
    for flag, names in (("--as antagonists", (True, False)), ("--reveal", (True, True))):
        document(f"report game.json -o game.html --games 1 {flag}")
        page = Path("game.html").read_text("utf-8")
        assert ("Lurker" in page, "&amp; Co" in page) == names


def test_the_debriefs_review_is_used_as_it_is():
    turns = document("run job --seed 1 --save game.json")["facts"]["turn"]
    stretches = tuple(Stretch(turn, Estimate(turn / 10, 0.1), None) for turn in range(1, turns + 1))
    save = read_save(Path("game.json"))
    report = report_of(save, usual_terms(save)._replace(review=Review(stretches, won=True, games=40)))
    assert [(p.turn, p.chance.value) for p in report.chances.points[:2]] == [(0, 0.1), (1, 0.2)]
    assert b"up to 40 games" in report.page


def test_more_turns_are_taken_in_as_games_add_up():
    save = unfinished()
    wins = _played_for(save.loaded, Trial("agents", [save.game.world] * 6, blind=False), range(2), float("inf"))
    assert [*map(len, wins)] == [2, 2, 2, 2, 0, 0]
