"""Finding the pictures that a scenario's figures and members name."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel

from skirmish.files.document import Data, Document
from skirmish.files.errors import BadInput
from skirmish.files.library import beside
from skirmish.files.likenesses import packed_likeness, read_likeness
from skirmish.rules.schema import Place, Problem

M = TypeVar("M", bound=BaseModel)


class Sitting(NamedTuple):
    """A picture's key, and the file that it was read from, unless a save or a pack brought it."""

    key: str
    file: str = ""


def pictures_named(data: Data, roster: str = "") -> Iterator[tuple[Place, str]]:
    """Where a scenario or a roster names a figure's picture, and by what. `roster` is the key of a scenario's own."""
    lists: dict[Place, Any] = {("figures",): data.get("figures"), ("members",): data.get("members")}
    if isinstance(kept := data.get(roster), dict):
        lists[roster, "members"] = kept.get("members")
    for place, entries in lists.items():
        for number, entry in enumerate(entries if isinstance(entries, list) else ()):
            if isinstance(entry, dict) and isinstance(name := entry.get("picture"), str) and name:
                yield (*place, number, "picture"), name


def slot_of(stage: int, place: Place, name: str) -> str:
    """What a picture's name is filed under. Two stages, or a stage and its roster, may be in different folders."""
    return f"{stage} {place[0]} {name}"


def sittings_of(document: Document, stage: int, roster: str, carried: Mapping[str, Sitting]) -> dict[str, Sitting]:
    """Read one stage's pictures. Those that are `carried` serve where no file may be opened, or one has since gone."""
    found, problems = {}, []
    for place, name in pictures_named(document.data, roster):
        slot, owner = slot_of(stage, place, name), document.parts.get(str(place[0]), document)
        found[slot] = carried.get(slot, Sitting(""))
        if not (owner.text or document.may_open(place)):
            continue
        try:
            found[slot] = _sitting(name, owner, typed=bool(document.origin_of(place)))
        except BadInput as error:
            if not found[slot].key:
                problems.append(Problem(place, str(error)))
    if problems:
        raise document.error(problems)
    return found


def _sitting(name: str, owner: Document, *, typed: bool) -> Sitting:
    if owner.enclosed is not None and not typed:
        return Sitting(packed_likeness(owner.enclosed_picture(name), name))
    path = beside(Path(owner.source).parent, name)
    # A name that was typed on the command line is sought first in the folder where it was typed.
    if typed and os.path.isfile(here := beside(Path(), name)):  # noqa: PTH113 - it never raises
        path = here
    return Sitting(read_likeness(path), str(path.absolute()))


def with_keys(file: M, document: Document, stage: int, roster: str, sittings: Mapping[str, Sitting]) -> M:
    """A stage's file, with each picture's key in place of its name."""
    for place, name in pictures_named(document.data, roster):
        file = _put(file, place, sittings[slot_of(stage, place, name)].key)
    return file


def _put(whole: Any, place: Place, value: str) -> Any:
    if not place:
        return value
    first, rest = place[0], place[1:]
    if isinstance(first, int):
        return (*whole[:first], _put(whole[first], rest, value), *whole[first + 1 :])
    return whole.model_copy(update={first: _put(getattr(whole, first), rest, value)})
