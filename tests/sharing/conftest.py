import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

YARD = """\
format = 1
size = [12, 8]
image = "art/floor.png"
walls = [{ points = [[6, 0], [6, 3]] }, { points = [[6, 5], [6, 8]] }]
doors = [{ id = "back-door", points = [[6, 3], [6, 5]], state = "locked" }]
zones = [{ id = "exit", rect = [0, 5, 3, 3] }]
"""
JOB = """\
# Written at {folder}
format = 1
system = "spy-skirmish"
map = "{folder}/yard.toml"
turn_limit = 3
figures = [
    {{ id = "vale", rank = "agent", at = [2, 2], picture = "art/vale.png" }},
    {{ id = "gate-guard", rank = "goon", at = [10, 6] }},
]
objectives = [{{ id = "away", kind = "escape", target = "exit" }}]
"""


@pytest.fixture
def sources(tmp_path, monkeypatch):
    """A scenario that names its map by a whole path. Its backdrop has a note of where it was painted."""
    folder, note = tmp_path / "senders-desk", PngInfo()
    (folder / "art").mkdir(parents=True)
    note.add_text("Source", str(folder))
    Image.linear_gradient("L").convert("RGB").save(folder / "art" / "floor.png", pnginfo=note)
    Image.new("RGB", (500, 500), "red").save(folder / "art" / "vale.png")
    (folder / "yard.toml").write_text(YARD)
    (folder / "job.toml").write_text(JOB.format(folder=folder.as_posix()))
    monkeypatch.chdir(tmp_path)
    return folder
