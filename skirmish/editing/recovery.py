"""Unsaved work, kept on disk so that it outlives a crash."""

import json
import secrets
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from skirmish.editing.draft import Draft, Source
from skirmish.files.errors import BadInput
from skirmish.files.library import home
from skirmish.files.storage import made, write_atomically
from skirmish.files.text import MEGABYTE, read_text

FORMAT = 1


class Claim:
    """Marks a file of unsaved work as an open editor's. The system lets go of it when that editor's process ends."""

    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, FileLock(path.with_suffix(".lock"), thread_local=False)

    def take(self) -> bool:
        """Claim the file. False if another editor has it."""
        try:
            if not self._lock.is_locked:
                made(self.path.parent)
                self._lock.acquire(blocking=False)
        except Timeout:
            return False
        except (BadInput, OSError, NotImplementedError):
            pass  # On a disk that has no locks, the work must still be kept and offered.
        return True

    def release(self) -> None:
        self._lock.release()

    def discard(self) -> None:
        """Remove the work, unless another editor has it."""
        if (self._lock.is_locked or self.path.exists()) and self.take():
            with suppress(OSError):
                self.path.unlink()
            self.release()
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()


def new_path() -> Path:
    """A file for unsaved work. Each editor has a file of its own, so that two windows do not write over each other."""
    return home() / "drafts" / f"unsaved-{secrets.token_hex(4)}.json"


def keep_unsaved(draft: Draft, path: Path) -> None:
    sources = [source and [str(source.path), source.text, source.data] for source in (draft.scenario, draft.plan)]
    made(path.parent)
    write_atomically(path, json.dumps({"format": FORMAT, "tree": draft.tree, "sources": sources}, default=str).encode())


def _abandoned(path: Path) -> bool:
    claim = Claim(path)
    free = claim.take()
    claim.release()
    return free


def unsaved_drafts() -> list[Path]:
    """The work that no open editor has, the newest first."""
    with suppress(OSError):
        paths = filter(_abandoned, (home() / "drafts").glob("unsaved-*.json"))
        return sorted(paths, key=lambda path: -path.stat().st_mtime_ns)
    return []


def recovered(path: Path) -> Draft:
    """The draft in a file of unsaved work."""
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
