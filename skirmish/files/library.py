"""The library: where shipped and user-made files are, and finding one by its name."""

import os
from difflib import get_close_matches
from pathlib import Path

from platformdirs import user_data_path

from skirmish.files.errors import BadInput
from skirmish.files.packs import SUFFIX as PACK
from skirmish.rules.schema import fold, suggestion

_PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent
"""A wheel carries the maps, assets and scenarios inside the package; a checkout has them beside it."""

ASSETS = SHIPPED / "assets"


def home() -> Path:
    """The folder for the user's own files."""
    return Path(os.environ.get("SKIRMISH_HOME") or user_data_path("skirmish", appauthor=False))


def library_files(kind: str) -> dict[str, Path]:
    """The "maps", "scenarios" or rosters that can be given by name. A user's own hides a shipped one."""
    found: dict[str, Path] = {}
    for folder in (SHIPPED / kind, home() / kind):
        found |= _files(folder, (".toml", PACK) if kind == "scenarios" else (".toml",))
    return found


def contents(folder: Path) -> list[Path]:
    """What is in a folder; nothing, if it cannot be read."""
    try:
        return sorted(folder.iterdir())
    except (OSError, ValueError):
        return []


def stamp_of(path: Path) -> str:
    """Something that changes whenever a file does, or what a folder lists. It is empty if there is none."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _files(folder: Path, suffixes: tuple[str, ...]) -> dict[str, Path]:
    """A folder's files of some kinds, by name.

    Editors and macOS leave hidden twins beside a file, which are nobody's scenario.
    """
    files = [path for path in contents(folder) if path.suffix.lower() in suffixes and path.name[0] != "."]
    return {fold(path.stem): path for path in files}


def beside(folder: Path, name: str) -> Path:
    """A path as someone on any system might have written it: with backslashes, or in another letter case."""
    path = folder
    for part in Path(name.strip().replace("\\", "/")).parts:
        exact = path / part
        if not os.path.exists(exact):  # noqa: PTH110 - it never raises
            exact = next((other for other in contents(path) if fold(other.name) == fold(part)), exact)
        path = exact
    return path


def locate(name: str, *kinds: str, folder: Path = Path(), but: Path | None = None) -> Path:
    """A file given by its path, or by its name among the library's `kinds`. It is never `but`."""
    for path in (folder / name, beside(folder, name), beside(folder, f"{name.strip()}.toml")):
        if os.path.isfile(path) and path != but:  # noqa: PTH113 - it never raises, even on an absurd name
            return path
    names = {key: path for kind in reversed(kinds) for key, path in library_files(kind).items()}
    if (key := fold(name).removesuffix(".toml")) in names:
        return names[key]
    if name.strip() and os.path.isdir(folder / name):  # noqa: PTH112
        raise BadInput(f"{name}: this is a folder, not a file.")
    what = " or ".join(kind.removesuffix("s") for kind in kinds)
    meant = beside(folder, name)
    near = {stem: path for stem, path in _files(meant.parent, (".toml", PACK)).items() if path != but}
    close = get_close_matches(fold(meant.stem), near, n=1, cutoff=0.7)
    advice = f'Did you mean "{near[close[0]]}"?' if close else suggestion(key, names)
    raise BadInput(f'There is no file "{name}", and no {what} of that name. {advice}')
