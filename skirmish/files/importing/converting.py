"""Importing a Universal VTT export as a map, with its picture beside it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import isfinite
from pathlib import Path
from typing import NamedTuple

import numpy as np

from skirmish.engine.values import Point
from skirmish.files.document import FORMAT, Data
from skirmish.files.errors import BadInput
from skirmish.files.importing.uvtt import Backdrop, Export, backdrop_of, read_export
from skirmish.files.limits import MOST, MOST_SEGMENTS
from skirmish.files.pictures import size_of, suffix_of
from skirmish.files.scenarios.maps import WIDEST_LAMP
from skirmish.files.storage import check_destination, unused, write_atomically, write_with_backup
from skirmish.files.toml_writer import fresh_text
from skirmish.geometry.jambs import DOOR_WIDTH, NARROWEST_DOOR
from skirmish.geometry.plane import rounded
from skirmish.geometry.segments import lengths
from skirmish.geometry.tracing import TOLERANCE, Tracing, separate_walls, traced
from skirmish.rules.schema import LONGEST_SIDE, title_of

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt", ".json")

_USUAL_BRIGHTNESS = 6
"""That of a light whose intensity is 1."""
_REPAIRS = {
    "segment outside": "Dropped {} wall segment{s} outside the picture.",
    "segment cut": "Clipped {} wall segment{s} at the picture’s edge.",
    "segment empty": "Dropped {} zero-length or repeated wall segment{s}.",
    "portal outside": "Dropped {} portal{s} outside the picture.",
    "portal cut": "Clipped {} portal{s} at the picture’s edge.",
    "portal empty": "Dropped {} zero-length or repeated portal{s}.",
    "bridged": "Joined {} hairline gap{s} between the ends of walls.",
    "ring": "Joined {} ring{s} of four portals, each into one.",
    "opened": "Cut away the wall that ran through {} portal{s}.",
    "hung": "Joined {} portal end{s} to the nearest wall.",
    "widened": f"Widened {{}} door{{s}} to {DOOR_WIDTH:g}″, so that a base fits.",
    "frame": "Kept the door in {} frame{s}.",
    "way in": "Made a door of {} portal{s} that would have sealed ground off as a window.",
    "narrow": "Guessed {} window{s} from being narrower than a door.",
    "clear": "Guessed {} window{s} from letting light through.",
}


class Imported(NamedTuple):
    """A map that has been written.

    `notes` say what was clipped, joined and guessed. `backup` is where the map that it replaced is kept.
    """

    path: Path
    notes: tuple[str, ...]
    backup: Path | None


def import_map(source: Path, target: Path, cell: float = 1.0) -> Imported:
    """Write the map that an export describes. `cell` is the inches to one of the export's squares."""
    _check_request(source, target, cell)
    export = read_export(source)
    size = _table_size(export, source, cell)
    # Only Arkenforge puts every wall among the objects, and there a portal that is not closed is an open door.
    open_are_doors = len(export.objects) > 0 and not len(export.walls)
    walls, closed = np.concatenate([export.walls, export.objects]), np.array(export.closed, dtype=bool)
    _check_count(source, separate_walls(walls * cell, size), MOST_SEGMENTS, "separate walls")
    tracing = traced(walls * cell, export.portals * cell, closed, size, cell=cell, open_are_doors=open_are_doors)
    segments = sum(len(wall) - 1 for wall in tracing.walls) + len(tracing.windows)
    _check_count(source, segments, MOST_SEGMENTS, "wall segments")
    _check_count(source, len(tracing.doors), MOST["doors"], "doors")
    backdrop = backdrop_of(export, source)
    picture = place_for_picture(backdrop.picture, target) if backdrop.picture else None
    lamps = list(_lamps(export, size, cell))
    lighting = {"time": "night" if export.dark and lamps else None, "lamps": lamps[: MOST["lamps"]] or None}
    text = fresh_text(_map_data(tracing, size, title_of(target.stem), picture) | lighting)
    fresh = picture if picture and not picture.exists() else None
    try:
        if fresh:
            write_atomically(fresh, backdrop.picture)
        backup = write_with_backup(target, text.encode(errors="replace"))
    except BaseException:
        if fresh:
            with suppress(OSError):
                fresh.unlink()
        raise
    return Imported(target, (*_notes(export, backdrop, tracing, size), *_notes_on_lights(export, len(lamps))), backup)


def _check_request(source: Path, target: Path, cell: float) -> None:
    if not isfinite(cell) or cell <= 0:
        raise BadInput(f"a cell cannot be {cell:g} inches. Give a size above 0, such as 1.")
    with suppress(OSError, ValueError):
        if target.samefile(source):
            raise BadInput(f"{target}: this is the file being imported. Name another.")
    check_destination(target)
    if target.suffix.lower() != ".toml":
        raise BadInput(f"{target}: a map is a TOML file, so its name must end in .toml")


def _check_count(source: Path, count: int, most: int, kind: str) -> None:
    if count > most:
        raise BadInput(f"{source}: there are {count:,} {kind}, and the limit is {most:,}. Export a smaller part.")


def _table_size(export: Export, source: Path, cell: float) -> Point:
    width, height = size = rounded(export.size[0] * cell, export.size[1] * cell)
    if min(size) < 1 or max(size) > LONGEST_SIDE:
        raise BadInput(
            f"{source}: the table would be {width:g} by {height:g} inches, and a side must be from 1 to "
            f"{LONGEST_SIDE}. Make a cell {'smaller' if max(size) > LONGEST_SIDE else 'larger'} than {cell:g}″."
        )
    return size


def place_for_picture(picture: bytes, target: Path) -> Path:
    """Where a picture is to go.

    Beside the map, and never over another picture. Importing twice uses the same one again.
    """
    stem, suffix = target.stem.strip().replace("\\", "-") or "map", suffix_of(picture)
    with suppress(OSError):
        for path in sorted(target.parent.iterdir()):
            ours = re.fullmatch(rf"{re.escape(stem)}(-\d+)?\{suffix}", path.name) and path.is_file()
            if ours and path.stat().st_size == len(picture) and path.read_bytes() == picture:
                return path
    return unused(target.parent, stem, suffix)


def _map_data(tracing: Tracing, size: Point, name: str, picture: Path | None) -> Data:
    doors = [
        {"id": f"door-{number}", "points": _points(ends), "state": None if closed else "open"}
        for number, (ends, closed) in enumerate(zip(tracing.doors, tracing.closed, strict=True), 1)
    ]
    return {
        "format": FORMAT,
        "name": name[:60],
        "size": [_number(side) for side in size],
        "image": picture.name if picture else None,
        "floor": None if picture else "stone",
        "walls": [{"points": _points(wall)} for wall in tracing.walls] or None,
        "doors": doors or None,
        "windows": [{"points": _points(ends)} for ends in tracing.windows] or None,
    }


def _lamps(export: Export, size: Point, cell: float) -> Iterator[Data]:
    """They have no fittings, which a picture would have of its own."""
    for at, reach, intensity, colour in filter(None, export.lights):
        at = rounded(at[0] * cell, at[1] * cell)
        if all(0 <= along <= side for along, side in zip(at, size, strict=True)):
            yield {
                "at": _points([at])[0],
                "radius": _number(round(min(max(reach * cell, 0.5), WIDEST_LAMP), 2)),
                "colour": colour or "warm",
                "brightness": min(max(round(intensity * _USUAL_BRIGHTNESS), 1), 10),
                "fitting": False,
            }


def _notes_on_lights(export: Export, lamps: int) -> Iterator[str]:
    unread, kept = export.lights.count(None), min(lamps, MOST["lamps"])
    time = "It is night." if export.dark else 'For them to show, set time = "night".'
    yield from _counted(f"Made lamps of {{}} light{{s}}. {time}", kept)
    yield from _counted("Dropped {} light{s} outside the picture.", len(export.lights) - unread - lamps)
    yield from _counted("Dropped {} light{s} with no place, range or strength.", unread)
    yield from _counted(f"Dropped {{}} light{{s}} over the limit of {MOST['lamps']}.", lamps - kept)


def _points(path: Iterable[Iterable[float]]) -> list[list[float]]:
    return [[_number(along) for along in point] for point in path]


def _number(value: float) -> float:
    """To six figures, and with no point if it is whole."""
    short = float(f"{value:g}")
    return int(short) if short.is_integer() else short


def _counted(sentence: str, count: int) -> list[str]:
    return [sentence.format(f"{count:,}", s="" if count == 1 else "s")] if count else []


def _notes(export: Export, backdrop: Backdrop, tracing: Tracing, size: Point) -> Iterator[str]:
    done = tracing.done
    yield from _counted("Made walls of {} segment{s} that outline objects.", len(export.objects))
    if done["simple"] < done["dense"]:
        yield f"Simplified {done['dense']:,} wall segments to {done['simple']:,}, moving none by over {TOLERANCE:g}″."
    for repair, sentence in _REPAIRS.items():
        yield from _counted(sentence, done[repair])
    yield from _counted("Guessed {} door{s}. The format does not tell doors from windows.", len(tracing.doors))
    tight = lengths(tracing.doors) < NARROWEST_DOOR
    yield from _counted("No 1″ base fits through {} door{s}. Import it with larger cells.", int(tight.sum()))
    if not tracing.walls:
        yield "There are no walls. Draw them in the editor."
    if backdrop.lost:
        yield f"There is no picture {backdrop.lost!r} beside the export, so the floor is plain."
    elif not backdrop.picture:
        yield "The export has no picture, so the floor is plain."
    elif (pixels := size_of(backdrop.picture)) and abs(pixels[0] * size[1] / (pixels[1] * size[0]) - 1) > 0.02:
        yield f"Stretched the picture, of {pixels[0]} by {pixels[1]} pixels, to fit. The walls may not lie on it."
