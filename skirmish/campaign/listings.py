"""The player's campaigns, as the heads of their files tell of them. The menu reads these, so no rules are imported."""

import json
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from skirmish.engine.looks import Look, is_fit, parts_in
from skirmish.files.errors import BadInput
from skirmish.files.library import contents, home
from skirmish.files.text import MEGABYTE

FORMAT = 1
SUFFIX = ".campaign"
HEAD = "campaign.json"
FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, TypeError, LookupError)
"""What reading a spoilt zip, or spoilt JSON within it, may raise."""


class Listing(NamedTuple):
    """One that cannot be read has an `error`, and is listed so that it is not lost."""

    path: Path
    title: str
    system: str = ""
    week: str = ""
    result: str = ""
    ironman: bool = False
    error: str = ""
    look: Look | None = None
    """The villain's."""


def folder() -> Path:
    return home() / "campaigns"


def is_campaign(path: Path) -> bool:
    """Told by its name or else by its contents, since a damaged one may have only the first."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        with zipfile.ZipFile(path) as archive:
            return HEAD in archive.namelist()
    except FAULTS:
        return False


def earlier(path: Path) -> Path:
    return path.with_name(f"{path.name}.last")


def head_of(archive: zipfile.ZipFile, path: Path) -> dict[str, Any]:
    with archive.open(HEAD) as part:
        head: dict[str, Any] = json.loads(part.read(MEGABYTE))
    if head["format"] > FORMAT:
        raise BadInput(
            f"{path}: this campaign is format {head['format']}, and this Skirmish reads up to format {FORMAT}. "
            "Upgrade Skirmish to open it."
        )
    return head


def kept_campaigns() -> list[Listing]:
    """The player's own, the last played first."""
    found = []
    for path in contents(folder()):
        if path.suffix == SUFFIX:
            with suppress(OSError):
                found.append((path.stat().st_mtime_ns, _listing(path)))
    return [listing for _, listing in sorted(found, reverse=True)]


def _listing(path: Path) -> Listing:
    try:
        with zipfile.ZipFile(path) as archive:
            head = head_of(archive, path)
        title, system, week, result = (str(head[key]) for key in ("title", "system", "week", "result"))
        parts = {part: value for part, value in parts_in(str(head.get("look", ""))).items() if is_fit(part, value)}
        return Listing(path, title, system, week, result, bool(head["ironman"]), look=Look(**parts) if parts else None)
    except BadInput:
        error = "It needs a newer Skirmish."
    except FAULTS:
        error = "It is damaged."
    return Listing(path, path.stem.replace("-", " ").title(), error=error)


def discard(path: Path) -> None:
    """The file itself goes last, so that a failure leaves the campaign listed."""
    for each in (earlier(path), path):
        try:
            each.unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(f"{each}: it cannot be removed: {error.strerror or error}.") from None
