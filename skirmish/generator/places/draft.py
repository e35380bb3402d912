"""A place as it is being built. Its front is to the south, and every storey is over the same origin."""

from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple

from skirmish.engine.values import Path, Point
from skirmish.generator.places.catalogue import PURPOSES, Glow, Kind, Part, Purpose, Site
from skirmish.generator.places.grid import Box, Cell, Edge, Run, bounds_of, runs_of, step
from skirmish.generator.places.place import Transport

Role = Literal["room", "hall", "great", "corridor", "courtyard", "balcony", "strip", "apron"]
HUBS = ("hall", "great", "corridor")
"""The rooms from which the others open."""


class Misfit(Exception):
    """This attempt has come to nothing: the kitchen will not go by the dining room, say."""


@dataclass(eq=False)
class Space:
    """A room, or a part of the grounds. A strip keeps the `outline` that it had before aprons were laid on it."""

    cells: set[Cell]
    role: Role
    level: int = 0
    purpose: str = ""
    name: str = ""
    floor: str = ""
    outline: Path = ()
    doorways: list[Run] = field(default_factory=list)

    @property
    def use(self) -> Purpose:
        return PURPOSES[self.purpose]

    @property
    def built(self) -> bool:
        """Whether it is a part of a building."""
        return self.role not in ("strip", "apron")

    @property
    def middle(self) -> Point:
        return bounds_of(self.cells).middle


class Door(NamedTuple):
    """Its `run` is on the side of the room that it leads `into`. An outer door has a `use`, such as `front`."""

    run: Run
    into: Space
    state: str
    use: str = ""
    material: str = ""


class Patch(NamedTuple):
    """A zone that is only scenery. It lies over the strips, unless it goes `under` them as a path does."""

    outline: Path
    floor: str
    under: bool = False


class Flight(NamedTuple):
    at: Point
    facing: int
    rooms: tuple[Space, Space]


class Entry(NamedTuple):
    box: Box
    name: str
    by: Transport


@dataclass
class Storey:
    """`clear` cells must be left free to walk on, `taken` ones have furniture, and on `blocked` ones it is cover.

    Only the centrepiece of a room may stand `near_doors`.
    """

    level: int
    spaces: list[Space] = field(default_factory=list)
    owner: dict[Cell, Space] = field(default_factory=dict)
    doors: list[Door] = field(default_factory=list)
    windows: list[Run] = field(default_factory=list)
    fences: list[Run] = field(default_factory=list)
    openings: set[Edge] = field(default_factory=set)
    patches: list[Patch] = field(default_factory=list)
    paths: dict[Cell, str] = field(default_factory=dict)
    parts: list[Part] = field(default_factory=list)
    lamps: list[Glow] = field(default_factory=list)
    clear: set[Cell] = field(default_factory=set)
    taken: set[Cell] = field(default_factory=set)
    blocked: set[Cell] = field(default_factory=set)
    stairs: set[Cell] = field(default_factory=set)
    rugs: set[Cell] = field(default_factory=set)
    near_doors: set[Cell] = field(default_factory=set)

    def add(self, space: Space) -> Space:
        """It takes its cells from whatever had them."""
        for other in self.spaces:
            other.cells -= space.cells
        self.spaces.append(space)
        self.owner.update(dict.fromkeys(sorted(space.cells), space))
        return space

    @property
    def rooms(self) -> list[Space]:
        return [space for space in self.spaces if space.built]

    def is_built(self, cell: Cell) -> bool:
        return cell in self.owner and self.owner[cell].built

    def outer_walls(self, room: Space) -> list[Run]:
        return runs_of(room.cells, lambda cell, side: not self.is_built(step(cell, side)))

    def party_walls(self, room: Space) -> list[tuple[Run, Space]]:
        """Each wall that it shares, and with what."""
        shared = runs_of(room.cells, lambda cell, side: self.owner.get(step(cell, side)))
        return [(run, other) for run in shared if (other := self.owner[step(run.cells[0], run.side)]).built]


@dataclass
class Draft:
    kind: Kind
    site: Site
    chance: Random
    storeys: list[Storey]
    """The ground floor is first."""
    flights: list[Flight] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    @property
    def ground(self) -> Storey:
        return self.storeys[0]

    @property
    def spaces(self) -> list[Space]:
        return [space for storey in self.storeys for space in storey.spaces]

    @property
    def front_door(self) -> Door:
        return next(door for door in self.ground.doors if door.use == "front")

    def appoint(self, space: Space, purpose: str) -> Space:
        """Give a space its purpose, a floor, and a name that no other has. With none left, grounds go unnamed."""
        used = {other.name for other in self.spaces}
        names = [name for name in PURPOSES[purpose].names if name not in used]
        if space.built and not names:
            raise Misfit
        space.purpose, space.name = purpose, self.chance.choice(names or [""])
        space.floor = self.chance.choice(space.use.floors or [""])
        return space
