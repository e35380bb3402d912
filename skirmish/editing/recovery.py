"""Unsaved work, kept on disk so that it outlives a crash."""

import json
import secrets
from contextlib import suppress
from pathlib import Path

from skirmish.editing.draft import Draft, Source
from skirmish.files.errors import BadInput
from skirmish.files.library import home
from skirmish.files.storage import made, write_atomically
from skirmish.files.text import MEGABYTE, read_text

FORMAT = 1


def new_shelter() -> Path:
    """Each editor has a file of its own, so that two windows do not write over each other."""
    return home() / "drafts" / f"unsaved-{secrets.token_hex(4)}.json"


def shelter(draft: Draft, path: Path) -> None:
    sources = [source and [str(source.path), source.text, source.data] for source in (draft.scenario, draft.plan)]
    made(path.parent)
    write_atomically(path, json.dumps({"format": FORMAT, "tree": draft.tree, "sources": sources}, default=str).encode())


def discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def sheltered() -> list[Path]:
    """The newest first."""
    with suppress(OSError):
        return sorted((home() / "drafts").glob("unsaved-*.json"), key=lambda path: -path.stat().st_mtime_ns)
    return []


def recovered(path: Path) -> Draft:
    try:
        kept = json.loads(read_text(path, 200 * MEGABYTE))
        if kept["format"] != FORMAT:
            raise ValueError(f"it is format {kept['format']}, and this Skirmish reads format {FORMAT}")
        draft = Draft(
            dict(kept["tree"]), *(each and Source(Path(each[0]), each[1], each[2]) for each in kept["sources"])
        )
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise BadInput(f"{path}: this unsaved work cannot be read: {error}.") from None
    draft.saved = None
    return draft
