"""Bringing an older save up to today's format, one format at a time.

An upgrade changes the save's plain data in place, before any of it is read. It runs no rule and imports none,
so it goes on working however the rules change.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any

Data = dict[str, Any]


def _worlds(stage: Data) -> Iterator[Data]:
    """The start, and what each step made of it."""
    yield stage["start"]
    for entry in stage["journal"]:
        yield entry["snapshot"] if "snapshot" in entry else entry["changes"]


def _split_off(piece: Data, field: str, prefixes: dict[str, str]) -> None:
    """Move the phrases of a list that begin with each prefix to a field of their own, without it."""
    for prefix, new_field in prefixes.items():
        piece[new_field] = [phrase.removeprefix(prefix) for phrase in piece[field] if phrase.startswith(prefix)]
    piece[field] = [phrase for phrase in piece[field] if not phrase.startswith(tuple(prefixes))]


def _from_format_1(stage: Data) -> None:
    _forget_dice_keys(stage)
    _hide_stocking_dice(stage)
    _pin_members_ids(stage["scenario"])
    system = stage["scenario"]["system"].strip().casefold()
    if system.startswith("pointman"):
        _split_pointman_phrases(stage)
    elif system.startswith("heist"):
        _rename_steps(stage, {"swing": "grapple", "swing_door": "swing"})
    elif system.startswith("spy"):
        _number_swung_doors(stage)


def _forget_dice_keys(stage: Data) -> None:
    """Some rolls were keyed by their wording. Dice with no key answer whatever their figure rolls at that point."""
    for answers in (stage["answers"], *(answers for _, answers in stage["marks"])):
        for given in answers:
            if isinstance(given[2], list):
                given[1] = ""


def _hide_stocking_dice(stage: Data) -> None:
    """The log had the dice from which every circle of a chase could be worked out."""
    for entry in stage["journal"]:
        for event in entry.get("events", ()):
            if (event["event"], event.get("figure"), len(event.get("faces", ()))) == ("Rolled", "chart", 6):
                event["event"] = "Noted"


def _pin_members_ids(scenario: Data) -> None:
    """An id made from a member's name lost the vowels that some scripts write as marks. He keeps that id."""
    for key, unwanted, stand_in in (("crew", r"[^\w-]", ""), ("cell", r"\W+", "-")):
        roster = scenario.get(key)
        if not isinstance(roster, dict):
            continue
        for member in roster.get("members", ()):
            name = _folded(str(member.get("name", "")))
            if not member.get("id") and any(unicodedata.category(letter).startswith("M") for letter in name):
                member["id"] = re.sub(unwanted, stand_in, name).strip("-")[:36]


def _steps(stage: Data) -> Iterator[list[Any]]:
    """The steps on every agenda. Each is an id and its arguments."""
    return (step for world in _worlds(stage) for step in world.get("agenda", ()))


def _rename_steps(stage: Data, new_ids: dict[str, str]) -> None:
    for step in _steps(stage):
        step[0] = new_ids.get(step[0], step[0])


def _number_swung_doors(stage: Data) -> None:
    """The spy game named the door that was to be swung, where the other systems gave its number."""
    doors = next((listed for key, listed in stage["map"].items() if _folded(key) == "doors"), ())
    ids = [
        next((str(value) for key, value in door.items() if _folded(key) == "id"), f"door-{number}")
        for number, door in enumerate(doors, 1)
    ]
    numbers = {_folded(door_id): number for number, door_id in enumerate(ids)}
    for step in _steps(stage):
        if step[0] == "swing":
            step[2] = numbers[_folded(step[2])]


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", name).strip().casefold())


def _split_pointman_phrases(stage: Data) -> None:
    """Some of an agent's state was kept as phrases."""
    for world in _worlds(stage):
        for _, piece in world.get("pieces", ()):
            if "used" in piece:
                _split_off(piece, "used", {"fooled ": "fooled", "threatened ": "threatened", "filmed by ": "filmed_by"})
            if "lately" in piece:
                _split_off(piece, "lately", {"watched by ": "watched_by", "hazard ": "hazards_met"})
                piece["hazards_met"] = [int(number) for number in piece["hazards_met"]]
                piece["lately"] = ["public" if phrase == "in public" else phrase for phrase in piece["lately"]]


UPGRADES: dict[int, Callable[[Data], None]] = {1: _from_format_1}
"""For each older format, what turns it into the next."""

FORMAT = max(UPGRADES) + 1


def upgrade(stage: Data, version: int) -> None:
    for older in range(version, FORMAT):
        UPGRADES[older](stage)
