"""The rows of the tables in `data`, from which places are made. Sizes are in inches."""

from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from skirmish.generator.places.place import Access, Transport
from skirmish.rules.tables import Tables

T = TypeVar("T")
Words = tuple[str, ...]


class Site(NamedTuple):
    """The grounds. Each side lists its strips from the building outwards, and `wide` and `narrow` are the flanks.

    `aprons` gives what lies outside the `front`, `service` and `garden` doors, and `path` is the floor of the paths
    between them. One of `nooks` fills each large bay in the building's outline.
    """

    floor: str
    front: Words
    back: Words
    wide: Words
    narrow: Words
    aprons: dict[str, str]
    path: str = ""
    outbuildings: Words = ()
    nooks: Words = ()


class Kind(NamedTuple):
    """A building has all that its kind `needs`, and as many `extras` as fill it. A `formal` one is kept symmetrical."""

    names: Words
    plans: Words
    hall: str
    great: Words
    corridor: str
    needs: Words
    extras: Words
    colours: Words
    sites: tuple[Site, ...]
    landing: str = "landing"
    formal: bool = False


class Plan(NamedTuple):
    """A sketch of each storey, on columns and rows of about these sizes."""

    across: tuple[int, ...]
    down: tuple[int, ...]
    ground: str
    upstairs: str = ""
    cellar: str = ""
    optional: str = ""


class Purpose(NamedTuple):
    """What a room or a part of the grounds is for. The head of rooms.toml and of grounds.toml explains each field."""

    names: Words
    access: Access
    floors: Words = ()
    furniture: Words = ()
    filler: Words = ()
    light: str = "warm"
    area: tuple[int, int] = (30, 80)
    storeys: tuple[int, ...] = (0,)
    beside: Words = ()
    windows: bool = True
    glazed: bool = False
    stairs: bool = False
    exit: Literal["", "service", "garden"] = ""
    walls: str = ""
    outdoors: bool = False
    depth: tuple[int, int] = (3, 3)
    width: int = 0
    passable: bool = True
    shore: Words = ()
    fence: bool = False
    lane: bool = False
    landing: str = ""
    arrival: tuple[str, Transport] | None = None


class Part(NamedTuple):
    """A piece of a group, by its middle. With no `h` it is round, and `w` across. A look that is a floor is a zone."""

    look: str
    x: float
    y: float
    w: float
    h: float = 0
    facing: int = 180
    colour: str = ""


class Glow(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str = "warm"
    brightness: int = 6
    fitting: bool = False


class Group(NamedTuple):
    """Furniture that belongs together. The head of furniture.toml explains each field."""

    place: Literal[
        "middle", "facing", "flanks", "rows", "wall", "border", "corner", "anywhere", "door", "axis", "window", "end"
    ]
    size: tuple[float, float]
    parts: tuple[Part, ...] = ()
    pairs: tuple[Part, ...] = ()
    lamps: tuple[Glow, ...] = ()
    smaller: str = ""
    copies: int = 1
    longest: float = 0
    aisle: float = 2
    margin: float = 1
    low: bool = False
    loose: bool = False


def _read(name: str, row: type[T]) -> T:
    return Tables(str(Path(__file__).parent / "data" / name)).read(name, row)


KINDS = _read("kinds", dict[str, Kind])
PLANS = _read("plans", dict[str, Plan])
GROUPS = _read("furniture", dict[str, Group])
PURPOSES = _read("rooms", dict[str, Purpose]) | {
    name: ground._replace(outdoors=True) for name, ground in _read("grounds", dict[str, Purpose]).items()
}
