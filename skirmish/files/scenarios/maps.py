"""The map file."""

import re
from math import cos, sin, tau
from pathlib import Path
from typing import Annotated

import shapely
from pydantic import AfterValidator, Field

from skirmish.engine import values
from skirmish.files.document import Document
from skirmish.files.errors import BadInput
from skirmish.files.library import beside
from skirmish.files.limits import MOST, MOST_SEGMENTS
from skirmish.files.pictures import checked_picture, read_picture
from skirmish.files.scenarios.storeys import (
    StairsEntry,
    StoreyEntry,
    check_landings,
    stairs_of,
    storey_warnings,
    storeys_of,
)
from skirmish.geometry.board import Board
from skirmish.geometry.plan import COLOURS, Door, Furniture, Lamp, Plan, Wall, Zone
from skirmish.geometry.plane import rounded
from skirmish.rules.mission.file import TimeOfDay
from skirmish.rules.phrases import door_name
from skirmish.rules.schema import (
    LONGEST_SIDE,
    Bearing,
    Checks,
    Coordinate,
    Label,
    Model,
    Name,
    Number,
    Place,
    Problem,
    Spot,
    Whole,
    named,
    numbers,
    one_of,
)

FLOORS = (
    "baize", "grass", "gravel", "sand", "snow", "asphalt", "paving", "wood", "parquet", "tile", "marble",
    "concrete", "metal", "carpet", "stone", "water",
)  # fmt: skip
LOOKS = (
    "block", "desk", "table", "counter", "sofa", "chair", "bed", "bookcase", "cabinet", "console", "safe",
    "piano", "crate", "barrel", "tank", "machine", "statue", "fountain", "low wall", "sandbags", "hedge",
    "bush", "tree", "plant", "flowers", "car", "truck", "boat", "lounger", "parasol", "rug", "stairs", "stripe",
    "display case", "bullion", "painting",
)  # fmt: skip
LIGHTS = {
    "warm": "#ffb454", "white": "#fff0cf", "cool": "#a8e0e6", "fire": "#ff8428", "red": "#ff4030", "green": "#58f08c",
    "aqua": "#38e0c8", "blue": "#4890ff", "violet": "#c060ff", "pink": "#ff60a8",
}  # fmt: skip
WIDEST_LAMP = 40

Side = Annotated[Number, Field(ge=1, le=LONGEST_SIDE)]
Extent = Annotated[Number, Field(ge=0.01, le=LONGEST_SIDE)]
Floor = Annotated[str, one_of("floor", FLOORS)]
MANY = Field(max_length=MOST_SEGMENTS)


class WallEntry(Model):
    points: Annotated[tuple[Spot, ...], Field(min_length=2)]
    id: Name | None = None
    material: Label = ""


class DoorEntry(WallEntry):
    points: Annotated[tuple[Spot, ...], Field(min_length=2, max_length=2)]
    name: Label = ""
    state: Annotated[str, one_of("door state", ("open", "closed", "locked"))] = "closed"
    pickable: bool = True


class Shape(Model):
    """An area, given in one of three ways."""

    rect: Annotated[tuple[Coordinate, Coordinate, Extent, Extent], numbers("x", "y", "width", "height")] | None = None
    circle: Annotated[tuple[Coordinate, Coordinate, Extent], numbers("x", "y", "radius")] | None = None
    polygon: Annotated[tuple[Spot, ...], Field(min_length=3, max_length=5000)] | None = None

    def outline(self) -> values.Path:
        if sum(shape is not None for shape in (self.rect, self.circle, self.polygon)) != 1:
            raise ValueError("give exactly one of rect, circle and polygon")
        if self.rect:
            x, y, width, height = self.rect
            return tuple(rounded(x + dx, y + dy) for dx, dy in ((0, 0), (width, 0), (width, height), (0, height)))
        if self.circle:
            x, y, radius = self.circle
            return tuple((x + radius * cos(n * tau / 16), y + radius * sin(n * tau / 16)) for n in range(16))
        points = self.polygon or ()
        if not shapely.Polygon(points).is_valid:
            raise ValueError("the polygon crosses itself or has no area. List its corners in order round the edge.")
        return points


class DecorEntry(Shape):
    id: Name | None = None
    look: Annotated[str, one_of("look", LOOKS)] = "block"
    facing: Bearing = 0
    colour: Annotated[str, one_of("colour", COLOURS)] | None = None


class CoverEntry(DecorEntry):
    kind: Annotated[str, one_of("kind of cover", ("hard", "soft"))] = "hard"


class ZoneEntry(Shape):
    id: Name | None = None
    name: Label = ""
    label: Spot | None = None
    floor: Floor | None = None
    passable: bool = True


def _light(given: str) -> str:
    if not given.startswith("#"):
        return named(given, LIGHTS, "colour of light")
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", given):
        raise ValueError('write # and six hexadecimal digits, such as "#ffb454", or a name such as "warm"')
    return given.lower()


class LampEntry(Model):
    at: Spot
    id: Name | None = None
    radius: Annotated[Number, Field(ge=0.5, le=WIDEST_LAMP)] = 6
    colour: Annotated[str, AfterValidator(_light)] = "warm"
    brightness: Annotated[Whole, Field(ge=1, le=10)] = 6
    fitting: bool = True


class MapFile(Model):
    format: Whole
    size: Annotated[tuple[Side, Side], numbers("width", "height")]
    name: Label = ""
    image: str = ""
    floor: Floor = "baize"
    time: TimeOfDay = "day"
    walls: Annotated[tuple[WallEntry, ...], MANY] = ()
    doors: Annotated[tuple[DoorEntry, ...], Field(max_length=MOST["doors"])] = ()
    windows: Annotated[tuple[WallEntry, ...], MANY] = ()
    cover: Annotated[tuple[CoverEntry, ...], Field(max_length=MOST["cover"])] = ()
    decor: Annotated[tuple[DecorEntry, ...], Field(max_length=MOST["decor"])] = ()
    zones: Annotated[tuple[ZoneEntry, ...], Field(max_length=MOST["zones"])] = ()
    lamps: Annotated[tuple[LampEntry, ...], Field(max_length=MOST["lamps"])] = ()
    storeys: Annotated[tuple[StoreyEntry, ...], Field(max_length=MOST["storeys"])] = ()
    stairs: Annotated[tuple[StairsEntry, ...], Field(max_length=MOST["stairs"])] = ()
    ignored_gaps: Annotated[tuple[Spot, ...], Field(max_length=5000)] = ()


def board_of(document: Document, picture: Path | bytes) -> Board:
    """Check a map's file and build its board.

    `picture` is the folder that holds the map's image, or the image itself.
    """
    document.check_format()
    _check_size(document)
    file, checks = document.validated(MapFile), Checks()

    def outline(place: Place, entry: Shape) -> values.Path:
        try:
            return entry.outline()
        except ValueError as error:
            checks.add(place, str(error))
            return ()

    doors = []
    for number, entry in enumerate(file.doors):
        name = entry.name or door_name(entry.id or "")
        ends = (entry.points[0], entry.points[1])
        doors.append(Door(entry.id or f"door-{number + 1}", name, ends, entry.state, entry.material, entry.pickable))
        if entry.points[0] == entry.points[1]:
            checks.add(("doors", number, "points"), "its two ends are the same point")
    zones = [
        Zone(
            z.id or f"zone-{n + 1}",
            z.name,
            outline(("zones", n), z),
            floor=z.floor or "",
            passable=z.passable,
            label=z.label,
        )
        for n, z in enumerate(file.zones)
    ]
    checks.distinct((("doors", n, "id"), door.id) for n, door in enumerate(doors))
    checks.distinct((("zones", n, "id"), zone.id) for n, zone in enumerate(zones))
    for number, lamp in enumerate(file.lamps):
        if not all(0 <= along <= side for along, side in zip(lamp.at, file.size, strict=True)):
            checks.add(("lamps", number, "at"), f"it is off the table, which is {file.size[0]:g} by {file.size[1]:g}")
    for key in ("walls", "windows", "cover", "decor", "lamps"):
        checks.distinct(((key, n, "id"), entry.id) for n, entry in enumerate(getattr(file, key)) if entry.id)
    cover, decor = (
        tuple(
            Furniture(
                outline((key, n), entry), getattr(entry, "kind", ""), entry.look, entry.facing, entry.colour or ""
            )
            for n, entry in enumerate(getattr(file, key))
        )
        for key in ("cover", "decor")
    )
    storeys, stairs = storeys_of(file.storeys, file.size, checks), stairs_of(file.stairs, file.size, checks)
    image = picture if isinstance(picture, bytes) else b""
    if file.image and isinstance(picture, Path):
        try:
            if document.is_packed(("image",)):
                image = checked_picture(document.enclosed_picture(file.image), file.image)
            else:
                image = read_picture(beside(picture, file.image))
        except BadInput as error:
            checks.add(("image",), str(error))
    if checks.problems:
        raise document.error(checks.problems)
    walls, windows = (tuple(Wall(w.points, w.material) for w in entries) for entries in (file.walls, file.windows))
    plan = Plan(
        file.size,
        name=file.name,
        floor=file.floor,
        image=image,
        walls=walls,
        doors=tuple(doors),
        windows=windows,
        cover=cover,
        decor=decor,
        zones=tuple(zones),
        time=file.time,
        ignored_gaps=file.ignored_gaps,
        lamps=tuple(
            Lamp(lamp.at, lamp.radius, LIGHTS.get(lamp.colour, lamp.colour), lamp.brightness / 10, not lamp.fitting)
            for lamp in file.lamps
        ),
        storeys=storeys,
        stairs=stairs,
    )
    board = Board(plan)
    check_landings(board, checks)
    if checks.problems:
        raise document.error(checks.problems)
    return board


def _check_size(document: Document) -> None:
    """Refuse too many segments. They are counted before anything is built, so that an absurd map is refused quickly."""
    lists = [found for key in ("walls", "windows") if isinstance(found := document.data.get(key), list)]
    lines = [entry.get("points") for entries in lists for entry in entries if isinstance(entry, dict)]
    count = sum(len(points) - 1 for points in lines if isinstance(points, list))
    if count > MOST_SEGMENTS:
        raise document.error([Problem(("walls",), f"there are {count:,} segments, and the limit is {MOST_SEGMENTS:,}")])


def gap_words(at: values.Point, width: float) -> str:
    return f"a gap of {values.inches(width)} at {at[0]:g},{at[1]:g} lets sight through but no figure"


def map_warnings(board: Board) -> list[Problem]:
    advice = "Join the ends, or add [{:g}, {:g}] to ignored_gaps."
    gaps = [Problem(("walls",), f"{gap_words(at, width)}. {advice.format(*at)}") for at, width in board.gaps()]
    return [*gaps, *storey_warnings(board)]
