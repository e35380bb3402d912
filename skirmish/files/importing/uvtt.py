"""Reading a Universal VTT export. The format has no specification, so only what is needed is checked."""

import json
import re
from itertools import pairwise
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

import numpy as np

from skirmish.engine.values import Point
from skirmish.files.errors import BadInput
from skirmish.files.library import beside
from skirmish.files.pictures import check_head, decoded_picture, read_picture
from skirmish.files.text import MOST_BYTES, read_text
from skirmish.geometry.segments import Floats

MOST_VALUES = 1_000_000
MOST_PORTALS = 20_000
_FARTHEST = 1e6
"""A point further out than this, in cells, is a sign of damage."""
_DUSK = 160
"""An ambient light with no channel as bright as this, of 255, is night."""
_LONGEST_PATH = 1000
"""An `image` that is longer than this is a picture, and not the name of one."""


class Light(NamedTuple):
    """Its `reach` is in cells, and its `colour` is #rrggbb, or empty if it has none that can be read."""

    at: Point
    reach: float
    intensity: float
    colour: str


class Export(NamedTuple):
    """What an export holds.

    Its places are in cells from the picture's top left. `image` is still encoded, so that a refusal need not wait for
    it.
    """

    size: Point
    walls: Floats
    objects: Floats
    portals: Floats
    closed: list[bool]
    image: str
    lights: tuple[Light | None, ...] = ()
    """None for each that could not be read. A map is of use without them."""
    dark: bool = False
    """Whether it is meant to be seen by its lights alone, and they are not already painted into its picture."""


class Backdrop(NamedTuple):
    """An export's picture. `lost` is a picture that the file names but that is not there."""

    picture: bytes = b""
    lost: str = ""


class _Fault(Exception):
    pass


def read_export(path: Path) -> Export:
    try:
        return _export(_parsed(read_text(path, MOST_BYTES)), path)
    except _Fault as fault:
        raise BadInput(f"{path}: {fault}") from None


def _parsed(text: str) -> Any:
    # Counted first, because a file of nothing but points would take gigabytes to parse. The bounds skip the picture.
    if max(text.count(mark, text.find(mark), text.rfind(mark) + 1) for mark in ",[{") > MOST_VALUES:
        raise _Fault(f"it holds over {MOST_VALUES:,} values, which is the limit. Export a smaller part of the map.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith("{"):
            raise _Fault("this is not a Universal VTT file. Export the map as .dd2vtt, .uvtt or .df2vtt.") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise _Fault(f"{place}: it is damaged or cut short ({error.msg}). Export it again.") from None
    except (RecursionError, ValueError):
        raise _Fault("it is nested too deeply, or has an endless number. Export it again.") from None


def _export(data: Any, path: Path) -> Export:
    if not isinstance(data, dict) or not isinstance(resolution := data.get("resolution"), dict):
        raise _Fault('there is no "resolution", so this is not a Universal VTT file. Export the map as one.')
    size = _point(resolution.get("map_size"), "resolution.map_size")
    if min(size) <= 0:
        raise _Fault(f"resolution.map_size: the map is {size[0]:g} by {size[1]:g} cells. Export it again.")
    origin = _point(resolution.get("map_origin") or {"x": 0, "y": 0}, "resolution.map_origin")
    walls, objects = (_segments(data.get(key), key) - origin for key in ("line_of_sight", "objects_line_of_sight"))
    portals, ends = _listed(data.get("portals"), "portals"), []
    if len(portals) > MOST_PORTALS:
        raise _Fault(f"there are {len(portals):,} portals, and the limit is {MOST_PORTALS:,}.")
    for number, portal in enumerate(portals):
        bounds = portal.get("bounds") if isinstance(portal, dict) else None
        if not isinstance(bounds, list) or len(bounds) != 2:
            raise _Fault(f"portals[{number}].bounds: expected the portal’s two ends. Export it again.")
        ends.append([_point(end, f"portals[{number}].bounds") for end in bounds])
    closed = [str(portal.get("closed")).lower() not in ("false", "0") for portal in portals]
    if not isinstance(image := data.get("image") or "", str):
        raise _Fault("image: expected a picture in base64. Export it again.")
    if image.startswith("data:"):
        image = image.partition(",")[2]
    check_head(image, f"{path}: its image")
    lights = data["lights"] if isinstance(data.get("lights"), list) else []
    return Export(
        size,
        walls,
        objects,
        portals=np.array(ends).reshape(-1, 2, 2) - origin,
        closed=closed,
        image=image,
        lights=tuple(_light(light, origin) for light in lights),
        dark=_is_dark(data.get("environment"), pictured=bool(image)),
    )


def _colour(value: Any) -> str:
    """The format writes an opacity first, which is dropped."""
    digits = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", str(value).lower())
    return f"#{digits[1]}" if digits else ""


def _light(value: Any, origin: Point) -> Light | None:
    try:
        x, y = _point(value["position"], "")
        reach, intensity = float(value["range"]), float(value.get("intensity", 1))
    except (_Fault, TypeError, KeyError, ValueError, OverflowError):
        return None
    usable = 0 < reach < _FARTHEST and 0 < intensity < _FARTHEST
    return Light((x - origin[0], y - origin[1]), reach, intensity, _colour(value.get("color"))) if usable else None


def _is_dark(environment: Any, *, pictured: bool) -> bool:
    if not isinstance(environment, dict) or (pictured and environment.get("baked_lighting")):
        return False
    ambient = _colour(environment.get("ambient_light"))
    return bool(ambient) and max(bytes.fromhex(ambient[1:])) < _DUSK


def _listed(value: Any, place: str) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise _Fault(f"{place}: expected a list. Export it again.")
    return value or []


def _point(value: Any, place: str) -> Point:
    try:
        x, y = float(value["x"]), float(value["y"])
    except (TypeError, KeyError, ValueError, OverflowError):
        raise _Fault(f'{place}: expected a point such as {{"x": 2, "y": 3}}. Export it again.') from None
    if not (abs(x) < _FARTHEST and abs(y) < _FARTHEST):
        raise _Fault(f"{place}: {x:g},{y:g} is not a place on any map. Export it again.")
    return x, y


def _segments(lines: Any, key: str) -> Floats:
    pairs: list[tuple[Point, Point]] = []
    for number, line in enumerate(_listed(lines, key)):
        place = f"{key}[{number}]"
        points = [_point(point, place) for point in _listed(line, place)]
        pairs += pairwise(points)
    return np.array(pairs, dtype=float).reshape(-1, 2, 2)


def backdrop_of(export: Export, path: Path) -> Backdrop:
    image = export.image
    if not image.strip():
        return Backdrop()
    if len(image) < _LONGEST_PATH and "." in image:
        # The folders are those of the author's computer, and a stranger's file has no business in ours.
        name = PureWindowsPath(image.strip()).name
        try:
            return Backdrop(read_picture(beside(path.parent, name)))
        except BadInput:
            return Backdrop(lost=name or image)
    return Backdrop(decoded_picture(image, f"{path}: its image"))
