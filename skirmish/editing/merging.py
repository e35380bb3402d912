"""Joining the changes made in the editor with those made meanwhile to the file."""

from collections import Counter
from difflib import SequenceMatcher
from typing import Any

from skirmish.files.document import Data


def merged(base: Data, ours: Data, theirs: Data) -> tuple[Data, bool]:
    """Both sets of changes to `base`, and whether any clashed. Where they did, ours stands."""
    clashes: list[object] = []
    return _joined(base, ours, theirs, clashes), bool(clashes)


def _same(one: Any, other: Any) -> bool:
    """Compared as text, since to Python 1 equals true."""
    return one is other or repr(one) == repr(other)


def _is_entries(value: Any) -> bool:
    return value is None or (isinstance(value, list) and all(isinstance(item, dict) for item in value))


def _joined(base: Any, ours: Any, theirs: Any, clashes: list[object]) -> Any:
    """One value with both sets of changes. None stands for a key or an entry that is not there."""
    if _same(base, ours):
        return theirs
    if _same(base, theirs) or _same(ours, theirs):
        return ours
    if isinstance(ours, dict) and isinstance(theirs, dict):
        before = base if isinstance(base, dict) else {}
        table = {key: _joined(before.get(key), ours.get(key), theirs.get(key), clashes) for key in theirs | ours}
        return {key: value for key, value in table.items() if value is not None}
    if all(map(_is_entries, (base, ours, theirs))):
        before, mine, other = (_keyed(base or [], each or []) for each in (base, ours, theirs))
        return list(_joined(before, mine, other, clashes).values()) or None
    clashes.append(theirs)
    return ours


def _keyed(base: list[Data], entries: list[Data]) -> dict[object, Data]:
    """Each entry under a key that tells which of `base` it is: its id, or else what that one was before."""
    before, labels = ([str(entry.get("id") or entry) for entry in each] for each in (base, entries))
    for tag, start, end, first, last in SequenceMatcher(None, before, labels, autojunk=False).get_opcodes():
        if tag == "replace" and end - start == last - first:
            for old, new in zip(range(start, end), range(first, last), strict=True):
                if "id" not in base[old] and "id" not in entries[new]:
                    labels[new] = before[old]
    keyed, seen = dict[object, Data](), Counter[str]()
    for label, entry in zip(labels, entries, strict=True):
        seen[label] += 1
        keyed[label, seen[label]] = entry
    return keyed
