"""Small positions on an empty table, played with written orders and scripted dice.

Bases are 1" across, so two figures whose centres are 6" apart have 5" between them.
"""

from tests.positions import Tabletop, wall
from tests.positions import cover as cover
from tests.positions import zone as zone

STILL = 6
"""The die that keeps a Static Guard where he is."""

NOTHING = 6
"""The Disturbed roll for "It was nothing"."""

_CLOSET = {"points": [[57, 40], [57, 37], [60, 37]]}
_SPARE = {"id": "spare", "rank": "goon", "at": [58.5, 38.5]}


def figure(rank, name, x, y, **more):
    return {"id": name, "rank": rank, "at": [x, y], **more}


def agent(x, y, name="vale", **more):
    """Cool 6, Brains 3, Brawn 4."""
    return figure("agent", name, x, y, **more)


def goon(x, y, name="mark", **more):
    """Cool 4, Brains 3, Brawn 2."""
    return figure("goon", name, x, y, **more)


def guard(x, y, name="gate", **more):
    return goon(x, y, name, guard="mobile" if "patrol" in more else "static", **more)


def civilian(x, y, name="cook", **more):
    return figure("civilian", name, x, y, **more)


def thing(name, x, y, **more):
    return {"id": name, "at": [x, y], **more}


def partition(state):
    """A wall down the table at x = 20, with a door called vault from y = 9 to 11."""
    door = {"id": "vault", "points": [[20, 9], [20, 11]], "state": state}
    return {"walls": [wall((20, 0), (20, 9)), wall((20, 11), (20, 40))], "doors": [door]}


class Position(Tabletop):
    """A 60" by 40" table. A spare Goon, walled into a corner, keeps the game going when the others fall."""

    def __init__(self, *figures, spare=True, size=(60, 40), **keys):
        if spare:
            figures, keys["walls"] = (*figures, _SPARE), [*keys.get("walls", ()), _CLOSET]
        super().__init__("spy-skirmish", size, figures, keys)
