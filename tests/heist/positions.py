"""Small HEIST positions. Squares are given by their top left corners, as orders may give them too.

Everyone has 10 in every stat unless a test says otherwise: Health 17.5, 12 squares a turn, and every skill 10.
"""

import re
import tarfile
from fractions import Fraction
from pathlib import Path

from skirmish.engine.events import Rolled
from skirmish.files.scenarios.loading import load_scenario
from tests.positions import Tabletop, wall, zone

PASS, FAIL = (1, 1), (10, 10)
"""The dice of a check."""

_CLOSET = wall((38, 16), (38, 14), (40, 14))
_SPARE = {"id": "spare", "at": [39.5, 15.5]}


def thing(name, x, y, **more):
    return {"id": name, "at": [x + 0.5, y + 0.5], **more}


def crook(x=5, y=5, name="ada", **more):
    return thing(name, x, y, side="crew", **more)


def npc(x, y=5, name="mark", **more):
    return thing(name, x, y, side="security", **more)


def weakling(x, y=5, name="mark", side="security", **more):
    """Health 8, so that 5 damage knocks him out and 8 leaves him dying."""
    return thing(name, x, y, side=side, body=4, mind=8, **more)


def partition(state=None, material="", door_material=""):
    """A wall between columns 9 and 10. With a `state` it has a door called vault in row 5."""
    if state is None:
        return {"walls": [wall((10, 0), (10, 16), material=material)]}
    door = {"id": "vault", "points": [[10, 5], [10, 6]], "state": state, "material": door_material}
    return {"walls": [wall((10, 0), (10, 5)), wall((10, 6), (10, 16))], "doors": [door]}


def staff_only(*dress):
    """Columns 8 to 19 are restricted."""
    return {"zones": [zone("office", 8, 0, 12, 16)], "restricted": [{"zones": ["office"], "dress": list(dress)}]}


def unlit():
    return {"zones": [zone("hall", 0, 0, 40, 16)], "dark": ["hall"]}


def robbery(**gem):
    """A gem at 6,5 to take, and a way out in columns 0 and 1."""
    return {
        "zones": [zone("van", 0, 0, 2, 16)],
        "items": [thing("gem", 6, 5, **{"value": 1000} | gem)],
        "objectives": [
            {"id": "steal", "kind": "take", "target": "gem"},
            {"id": "away", "kind": "escape", "target": "van"},
        ],
    }


def as_released(name, folder):
    """A shipped job as it was first released, written into a folder."""
    with tarfile.open(Path(__file__).parents[1] / "released" / "format-1" / "scenarios.tar.xz") as archive:
        (path := folder / f"{name}.toml").write_bytes(archive.extractfile(f"scenarios/{name}.toml").read())
    return load_scenario(str(path))


def percent(number):
    return Fraction(number, 100)


def checks(game):
    """Each check's skill, and the number that it had to be under."""
    found = (re.match(r"Needed under (-?\d+): (\D+) \d", event.detail) for event in game.events(Rolled))
    return [(match[2], int(match[1])) for match in found if match]


def dice_of(game):
    return [event.dice for event in game.events(Rolled)]


def idle(turns):
    return [""] * turns


class Position(Tabletop):
    """A table of 40 by 16 squares. A spare NPC, walled into a corner, keeps the game going when the others fall."""

    def __init__(self, *figures, spare=True, **keys):
        if spare:
            figures, keys["walls"] = (*figures, _SPARE), [*keys.get("walls", ()), _CLOSET]
        super().__init__("heist", (40, 16), figures, keys)

    def play(self, *turns, dice=(), **more):
        """`dice` may hold whole rolls, such as PASS, among single faces."""
        faces = [face for roll in dice for face in (roll if isinstance(roll, tuple) else (roll,))]
        return super().play(*turns, dice=faces, **more)
