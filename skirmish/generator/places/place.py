"""A generated map, with what a mission needs to know that its geometry cannot say."""

from typing import Literal, NamedTuple

from skirmish.engine.values import Id
from skirmish.files.document import Data

Access = Literal["public", "staff", "secure"]
Transport = Literal["foot", "road", "boat", "cable car"]


class Room(NamedTuple):
    """A room or a part of the grounds. Its `id` and `name` are its zone's.

    Its `purpose` is what it is for, such as `vault`, `study`, `kitchen` or `corridor`. `storey` is a level: 0 for the
    ground floor, 1 above it and -1 below.
    """

    id: Id
    name: str
    purpose: str
    access: Access
    outdoors: bool
    storey: int


class Arrival(NamedTuple):
    """A small zone on the edge of the grounds, clear of cover, where a team could arrive or leave."""

    id: Id
    name: str
    by: Transport


class Place(NamedTuple):
    """`map` is the data of a map's file. Its zones that are neither `rooms` nor `arrivals` are only scenery.

    There is always a secure room, and there are at least two arrivals. The doors of secure rooms and the back door
    are locked, and can be picked.
    """

    kind: str
    name: str
    map: Data
    rooms: dict[Id, Room]
    arrivals: tuple[Arrival, ...]
