"""A scenario as one tree of plain data, with its map under "map".

A change copies only the tables on the way to it. So every state can be kept for undo, and what has not changed is
the same object as before.
"""

from typing import Any

from skirmish.files.document import Data
from skirmish.rules.schema import Place

MAP = "map"


def get(tree: Any, place: Place, otherwise: Any = None) -> Any:
    """The value at a place."""
    for key in place:
        there = (
            key in tree
            if isinstance(tree, dict)
            else isinstance(tree, list) and isinstance(key, int) and key < len(tree)
        )
        if not there:
            return otherwise
        tree = tree[key]
    return tree


def put(tree: Any, place: Place, value: Any) -> Any:
    """A tree with a value at a place.

    None removes a key or an item, and with it any list or table that it leaves empty.
    """
    if not place:
        return value
    key, inner = place[0], put(get(tree, place[:1]), place[1:], value)
    if isinstance(key, int):
        items = tree if isinstance(tree, list) else []
        return [*items[:key], *([] if inner is None else [inner]), *items[key + 1 :]]
    table = tree if isinstance(tree, dict) else {}
    if inner is None or (value is None and inner in ([], {})):
        return {other: item for other, item in table.items() if other != key}
    return {**table, key: inner}


def entries(tree: Data, place: Place) -> list[Any]:
    """The list at a place; empty if there is none."""
    found = get(tree, place)
    return found if isinstance(found, list) else []


def appended(tree: Data, place: Place, entry: Any) -> tuple[Data, Place]:
    """A tree with one more entry in a list. Gives the new entry's place too."""
    end = (*place, len(entries(tree, place)))
    return put(tree, end, entry), end


def number(value: float) -> float:
    """A number as a person would write it."""
    value = round(value, 3)
    return int(value) if value == int(value) else value
