"""The map that a mission is set on, whether it is generated, shipped, a user's own or imported."""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from skirmish.engine.values import Id
from skirmish.files.document import FORMAT, Data, Document
from skirmish.files.errors import BadInput
from skirmish.files.library import beside, locate
from skirmish.files.scenarios.loading import is_map
from skirmish.files.scenarios.maps import board_of
from skirmish.generator.missions.lots import Lots
from skirmish.generator.places import KINDS, make_place
from skirmish.generator.places.place import Room
from skirmish.geometry.board import Board


class Site(NamedTuple):
    """`source` is what errors call it. Only a generated place knows its `kind`, its `rooms` and its `arrivals`."""

    source: str
    map: Data
    board: Board
    kind: str = ""
    rooms: Mapping[Id, Room] = {}
    arrivals: tuple[Id, ...] = ()


def generated_site(kind: str | None, seed: int) -> Site:
    """Of any kind, if none is given."""
    place = make_place(kind or Lots("kind", seed).one(KINDS), seed)
    board = board_of(Document(place.name, deepcopy(place.map)), b"")
    return Site(place.name, place.map, board, place.kind, place.rooms, tuple(each.id for each in place.arrivals))


def site_of(given: Data | Path | str) -> Site:
    """From a map's data, path or name."""
    if isinstance(given, dict):
        document = Document(str(given.get("name") or "The map"), {"format": FORMAT} | deepcopy(given))
        return Site(document.source, document.data, board_of(document, b""))
    path = locate(str(given), "maps")
    document = Document.read(path)
    if not is_map(document.data):
        raise BadInput(f"{path}: this is not a map. Give a map’s file, or the name of one.")
    board = board_of(document, path.parent)
    # The scenario holds a copy of the map, and may be written to any folder.
    picture = (
        {"image": beside(path.parent, image).resolve().as_posix()} if (image := document.data.get("image")) else {}
    )
    return Site(str(path), document.data | picture, board)
