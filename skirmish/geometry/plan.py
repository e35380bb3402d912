"""A map as plain records: what stands where. `Board` adds the measuring."""

from collections.abc import Iterable
from typing import NamedTuple

from skirmish.engine.values import Id, Path, Point

ALL_DOORS = -1
"""The mask that has every door in it."""

COLOURS = ("red", "gold", "teal", "blue", "green", "cream", "brown", "grey", "black")
"""Those that furniture and a stair carpet may have."""


class Wall(NamedTuple):
    """A wall or a window, through two or more points."""

    points: Path
    material: str = ""


class Door(NamedTuple):
    """A door, with the `state` that it starts in: open, closed or locked."""

    id: Id
    name: str
    ends: tuple[Point, Point]
    state: str = "closed"
    material: str = ""
    pickable: bool = True

    @property
    def at(self) -> Point:
        (ax, ay), (bx, by) = self.ends
        return ((ax + bx) / 2, (ay + by) / 2)


class Furniture(NamedTuple):
    """Low cover of a `kind`, hard or soft; with no kind it is only decoration."""

    outline: Path
    kind: str = ""
    look: str = ""
    facing: float = 0.0
    colour: str = ""


class Zone(NamedTuple):
    """An area such as a room. Nobody can walk on one that is not `passable`."""

    id: Id
    name: str
    outline: Path
    floor: str = ""
    passable: bool = True
    label: Point | None = None


class Lamp(NamedTuple):
    """A light, which no rule heeds. Its `colour` is written #rrggbb. One that is `bare` has no fitting to draw."""

    at: Point
    radius: float
    colour: str
    brightness: float
    bare: bool = False


Box = tuple[float, float, float, float]
"""x, y, width and height."""


class Storey(NamedTuple):
    """A part of the sheet that is one floor of a building. Its `level` says only which is above which."""

    name: str
    box: Box
    level: int


class Stairs(NamedTuple):
    """A step at one end comes out at the other, and costs `length`. `facing` and `colour` are only drawn."""

    id: Id
    name: str
    ends: tuple[Point, Point]
    length: float
    facing: float = 0.0
    colour: str = ""


class Plan(NamedTuple):
    """A whole map."""

    size: Point
    name: str = ""
    floor: str = "baize"
    image: bytes = b""
    walls: tuple[Wall, ...] = ()
    doors: tuple[Door, ...] = ()
    windows: tuple[Wall, ...] = ()
    cover: tuple[Furniture, ...] = ()
    decor: tuple[Furniture, ...] = ()
    zones: tuple[Zone, ...] = ()
    time: str = "day"
    lamps: tuple[Lamp, ...] = ()
    storeys: tuple[Storey, ...] = ()
    stairs: tuple[Stairs, ...] = ()
    ignored_gaps: Path = ()

    @property
    def unpickable(self) -> int:
        """The mask of doors that cannot be picked."""
        return mask_of(number for number, door in enumerate(self.doors) if not door.pickable)


def mask_of(doors: Iterable[int]) -> int:
    """Some doors, given by their numbers, as an int with a bit for each."""
    mask = 0
    for door in doors:
        mask |= 1 << door
    return mask


def doors_in(mask: int, count: int) -> list[int]:
    """The numbers of the doors in a mask, of the first `count`."""
    return [door for door in range(count) if mask >> door & 1]


class Doors(NamedTuple):
    """The state of every door, a bit for each in the map's order. A locked door is also shut."""

    shut: int = 0
    locked: int = 0

    def state(self, door: int) -> str:
        if self.locked >> door & 1:
            return "locked"
        return "closed" if self.shut >> door & 1 else "open"

    def with_state(self, door: int, state: str) -> "Doors":
        bit = 1 << door
        shut = self.shut & ~bit if state == "open" else self.shut | bit
        return Doors(shut, self.locked | bit if state == "locked" else self.locked & ~bit)
