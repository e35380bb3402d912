from io import BytesIO
from itertools import pairwise
from pathlib import Path

import pytest
from pypdf import PdfReader
from pypdf.generic import ContentStream

from skirmish.files.scenarios.loading import load_scenario
from skirmish.sharing.printing.booklet import booklet_of
from skirmish.sharing.printing.tiles import letters
from tests.cli.running import document, invoke

SECRETS = """\
format = 1
system = "heist"
name = "東京 {nb}"
rules = { fog = true }
figures = [
    { id = "ada", name = "Ада", side = "crew", at = [1.5, 1.5] },
    { id = "lurker", role = "guard", at = [7.5, 4.5], patrol = [[7.5, 4.5], [7.5, 1.5]] },
    { id = "latecomer", role = "guard", at = [8.5, 4.5] },
]
traps = [{ id = "surprise", name = "Surprise", kind = "land mine", at = [2.5, 4.5] }]
triggers = [{ when = { event = "turn", turn = 2 }, do = { say = "Rosebud", arrive = ["latecomer"] } }]
map = { size = [9, 6], walls = [{ points = [[5, 0], [5, 6]] }] }
"""


@pytest.fixture(autouse=True)
def few_dots(monkeypatch):
    monkeypatch.setattr("skirmish.sharing.printing.boards._DOTS", 12)
    monkeypatch.setattr("skirmish.sharing.printing.cutouts._DOTS", 30)


def texts(reader):
    return [" ".join(page.extract_text().split()) for page in reader.pages]


def segments(page):
    """The two-point lines of a page, in inches from its top left."""
    steps, height = ContentStream(page.get_contents(), page.pdf).operations, float(page.mediabox.height)
    for (start, moves), (end, draws) in pairwise(steps):
        if (moves, draws) == (b"m", b"l"):
            yield tuple(round(along / 72, 3) for x, y in (start, end) for along in (float(x), height - float(y)))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595.28, 841.89)), ("letter", (612, 792))])
def test_an_inch_is_an_inch_and_sheets_overlap(sources, paper, size):
    walls = "[{points = [[7.25, 1], [7.25, 4]]}]"
    told = document(
        f"print {sources / 'job.toml'} -o job.pdf --paper {paper} --set 'map.size=[14, 9]' --set 'map.walls={walls}'"
    )
    reader = PdfReader("job.pdf")
    tiles = [page for page, text in zip(reader.pages, texts(reader), strict=True) if "The map, sheet" in text]
    assert (told["pages"], len(tiles)) == (len(reader.pages), 2)
    assert (tiles[0].mediabox.width, tiles[0].mediabox.height) == pytest.approx(size)
    # The wall is in the overlap: 7.25″ from the first sheet's frame, and 0.25″ from the second's.
    assert (7.63, 1.6, 7.63, 4.6) in segments(tiles[0])
    assert (0.63, 1.6, 0.63, 4.6) in segments(tiles[1])
    boxes = [operands for operands, op in ContentStream(tiles[0].get_contents(), reader).operations if op == b"re"]
    assert any(width == 3 * 72 for _, _, width, _ in boxes)


def test_secrets_are_only_on_the_game_masters_pages(tmp_path):
    (path := tmp_path / "job.toml").write_text(SECRETS, "utf-8")
    reader = PdfReader(BytesIO(booklet_of(load_scenario(str(path)), "a4").data))
    players, master = (" ".join(t for t in texts(reader) if ("Game master only" in t) == is_his) for is_his in (0, 1))
    for secret in ("Lurker", "Latecomer", "Surprise", "Rosebud", "Patrol: 7.5, 4.5"):
        assert secret in master
        assert secret not in players
    assert "Ада" in players
    assert "東京 {nb}".encode("utf-16-be").hex().encode() in reader.pages[0].get_contents().get_data()


@pytest.mark.parametrize("name", ["parlour-trick", "night-city"])
def test_maps_and_charts_have_every_part(name):
    board = "The map" if name == "parlour-trick" else "The chart"
    sections = [title for title, _ in booklet_of(load_scenario(name), "letter").sections]
    assert sections[:5] == ["Players’ sheet", "Players’ cards", "Rules", board, "Game master’s sheet"]


def test_columns_are_lettered_past_z():
    assert [*map(letters, (0, 25, 26, 52))] == ["A", "Z", "AA", "BA"]


def test_only_a_pdf_is_written(sources):
    assert "must end in .pdf" in invoke(f"print {sources / 'job.toml'} -o job.txt").stderr
    assert not Path("job.txt").exists()
