"""The missions that have lately been made in the window. They are not on the menu unless they are kept."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from skirmish.files.document import Document
from skirmish.files.errors import BadInput
from skirmish.files.library import contents, home, library_files
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.storage import made, stem_for, write_atomically
from skirmish.files.text import read_text
from skirmish.play.autosaves import kept_saves, unfinished
from skirmish.rules.schema import fold

MOST_RECENT = 10


def _folder() -> Path:
    return home() / "cache" / "recent"


def _newest_first(folder: Path) -> list[Path]:
    found = []
    for path in contents(folder):
        with suppress(OSError):  # Another window may be removing them.
            if path.suffix == ".toml":
                found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]


def remove_all_but(most: int, folder: Path, sparing: frozenset[str] = frozenset()) -> None:
    """Leave the newest files of a folder, and any whose stems are to be spared."""
    for path in _newest_first(folder)[most:]:
        if path.stem not in sparing:
            with suppress(OSError):
                path.unlink()


def recent_missions() -> list[Path]:
    """The newest first."""
    return _newest_first(_folder())


def recent_named(name: str) -> Path | None:
    """A game that is resumed knows only its scenario's name. One in the library comes first."""
    path = next((path for path in recent_missions() if path.stem == name), None)
    return path if path and fold(name) not in library_files("scenarios") else None


def recent_of(loaded: Loaded) -> Path | None:
    """The file of a scenario, if that is a mission which has not been kept."""
    path = recent_named(loaded.name)
    return path if path and (not loaded.document.text or Path(loaded.document.source) == path) else None


def add_recent(text: str) -> Path:
    """Give a mission a file, unless it has one. Its name is no other's, so that games and medals are not mixed up."""
    library, recent = library_files("scenarios"), recent_missions()
    stem = stem_for(str(Document.parse(text, Path("The mission")).data.get("name", "")), "mission")
    for path in (*recent, *library.values()):
        with suppress(BadInput):
            if path.stem.startswith(stem) and read_text(path) == text:
                return path
    saves = kept_saves()
    taken = {*library, *(path.stem for path in recent), *(kept.scenario for kept in saves)}
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    path = made(_folder()) / f"{next(each for each in stems if each not in taken)}.toml"
    write_atomically(path, text.encode())
    remove_all_but(MOST_RECENT, _folder(), frozenset((path.stem, *(kept.scenario for kept in unfinished(saves)))))
    return path


def keep_mission(path: Path) -> Path:
    """Move one among the user's own scenarios, with any pictures that it needs. Gives its new file."""
    from skirmish.editing.draft import open_draft  # The menu must open without the editor being imported.
    from skirmish.editing.saving import own_path, save

    save(open_draft(str(path)), kept := own_path("scenarios", path.stem))
    with suppress(OSError):
        path.unlink()
    return kept
