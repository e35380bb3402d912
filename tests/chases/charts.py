"""Small chases. The usual chart is a street from a to h, with a side street from c through x to d."""

from copy import deepcopy
from fractions import Fraction
from pathlib import Path

from skirmish.files.document import Document
from skirmish.files.scenarios.loading import assemble
from skirmish.play.seats import ORDERS, seating
from tests.positions import Tabletop

PASS, FAIL, FUMBLE = (10, 1), (9, 8), (9, 9)
"""01, 98 and 99."""
ROADS = "a-b b-c c-d d-e e-f f-g g-h c-x x-d"


def percent(number):
    return Fraction(number, 100)


def chase_data(
    roads=ROADS,
    holds=None,
    us=None,
    them=None,
    people=(),
    cars=(),
    mav=None,
    cop=None,
    kinds=None,
    goal="",
    known=(),
    **keys,
):
    """Mav, on Pilot 66 with no bones, is at c. A cop on 55 is at b."""
    pairs = [road.replace(">", "-").split("-") for road in roads.split()]
    names = list(dict.fromkeys(name for pair in pairs for name in pair))
    driver = {"id": "mav", "str": 65, "dex": 71, "primary": "pilot", "levels": {"pilot": 1}, "bones": 0}
    return {
        "format": 1,
        "system": "covert-ops-chase",
        "figures": [driver | (mav or {}), {"id": "cop", "score": 55} | (cop or {}), *people],
        "circles": [
            {"id": name, "at": [4 + 5 * n, 4 + 6 * (n % 2)], "holds": (holds or {}).get(name, "clear")}
            | {"destination": name == goal, "known": name in known}
            for n, name in enumerate(names)
        ],
        "roads": [
            {"between": pair, "one_way": ">" in road, "kind": (kinds or {}).get(road, "street")}
            for pair, road in zip(pairs, roads.split(), strict=True)
        ],
        "cars": [
            {"id": "us", "side": "quarry", "at": "c", "driver": "mav"} | (us or {}),
            {"id": "them", "side": "pursuers", "at": "b", "driver": "cop"} | (them or {}),
            *cars,
        ],
        **keys,
    }


def loaded_from(data):
    return assemble("test", Document("test", deepcopy(data)), Document("map", {"format": 1, "size": [9, 9]}), Path())


class Chase(Tabletop):
    def __init__(self, **parts):
        self.loaded = loaded_from(chase_data(**parts))
        self.scenario = self.loaded.scenario
        self.seats = seating(self.scenario, others=ORDERS)

    def facts(self, *turns, dice=(), **more):
        """`dice` may hold whole rolls, such as PASS, among single faces."""
        faces = [face for roll in dice for face in (roll if isinstance(roll, tuple) else (roll,))]
        return self.play(*turns, dice=faces, **more).facts
