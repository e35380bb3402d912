"""A small map, scenario, plan and rosters, and a folder to hold them."""

import struct
import zlib

import pytest

from skirmish.files.opening import open_any

MAP = """\
format = 1
name = "The Café Yard"
size = [24, 16]

[[walls]]
points = [[12, 0], [12, 7]]

[[walls]]
points = [[12, 9], [12, 16]]

[[doors]]
id = "back-door"
points = [[12, 7], [12, 9]]
state = "closed"

[[cover]]
kind = "hard"
rect = [6, 2, 1.5, 3]
look = "low wall"

[[zones]]
id = "exit"
rect = [0, 12, 4, 4]
"""

SCENARIO = """\
format = 1
system = "spy-skirmish"
name = "The Café Job"
map = "yard.toml"
turn_limit = 6

[rules]
guard_sight = 10

[[figures]]
id = "vale"
rank = "agent"
at = [2, 8]
abilities = ["softly softly"]
weapons = ["silenced pistol"]

[[figures]]
id = "gate-guard"
rank = "goon"
at = [16, 12]
facing = 180
guard = "static"

[[items]]
id = "film"
at = [20, 3]

[[objectives]]
id = "steal"
kind = "take"
target = "film"

[[objectives]]
id = "away"
kind = "escape"
target = "exit"
"""

ORDERS = """\
turn 1   # in
vale move 10,8 14.5,8
vale shoot gate-guard

turn 2
vale move 20,4
"""

ONE_OF_EACH = ("first-night", "luckys-loans", "night-freight", "harbour-run", "heron-lake", "ring-road", "the-ledger")
"""A shipped scenario of every system. The last has a later stage."""

TEAM = """\
group = [3, 3, 4]
[[members]]
name = "Jun"
pointman = 2
hacker = 5
thief = 3
skills = ["hacking", "security", "drive"]
talents = ["clever shot"]
weapons = ["pistol", "combat knife"]
armor = "hidden-armored suit"
computer = 4
advances = 1
fate = 3
"""
CREW = """\
money = 9000
[[members]]
id = "lefty"
name = "Lefty Novak"
body = 14
mind = 10
sense = 10
con = 13
points = 6
perks = ["Lockpicker", "Pack Rat"]
wears = ["Cap", "Work Pants"]
tools = ["Crowbar", "First Aid Kit"]
"""
CELL = """\
assets = ["Criminal Contact"]
[[members]]
id = "ana"
name = "Ana"
tp = 1
esp = 0
pk = -1
talents = ["Mental Probe", "Memory Editing", "Journalist"]
burnouts = 0
"""
ROSTERS = {"luckys-loans": CREW, "heron-lake": TEAM, "ring-road": TEAM, "kingmaker": CELL}


def png(width=1, height=1):
    """One grey pixel, whatever size its header claims."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0),
        b"IDAT" + zlib.compress(b"\0\x80"),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


def load_map(path):
    return open_any(str(path)).board


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder, holding yard.toml, job.toml and plan.txt, with a home of its own."""
    work = tmp_path / "my jobs é"
    for name, text in (("yard.toml", MAP), ("job.toml", SCENARIO), ("plan.txt", ORDERS)):
        write(work / name, text)
    monkeypatch.chdir(work)
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "home"))
    return work
