"""The user's settings, which last from one run to the next."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import Field

from skirmish.files.document import FORMAT, Document
from skirmish.files.errors import BadInput
from skirmish.files.library import home
from skirmish.files.saves.stakes import UNLIMITED, Rewinds
from skirmish.files.storage import made, write_atomically, write_with_backup
from skirmish.rules.schema import Model, Number, Whole, one_of

USUAL = "usual"
COLOUR_BLIND = "colour-blind"
PALETTES = (USUAL, COLOUR_BLIND)


class Settings(Model):
    format: Whole = FORMAT
    scale: Annotated[Number, Field(ge=0.5, le=1.1)] = 1
    speed: Annotated[Number, Field(ge=0.25, le=10)] = 1
    sound: bool = True
    music: Annotated[Number, Field(ge=0, le=1)] = 0.5
    reduced_motion: bool = False
    palette: Annotated[str, one_of("palette", PALETTES)] = USUAL
    rewinds: Rewinds = UNLIMITED


def settings_path() -> Path:
    return home() / "settings.toml"


def read_settings() -> tuple[Settings, str]:
    """The settings, and what is wrong with their file, if anything. A bad one never keeps the window from opening."""
    if not os.path.exists(settings_path()):  # noqa: PTH110 - it never raises
        return Settings(), ""
    try:
        document = Document.read(settings_path())
        document.check_format()
        return document.validated(Settings), ""
    except BadInput as error:
        return Settings(), f"{error.messages[0]} The usual settings are in use."


def write_settings(settings: Settings) -> None:
    """Keep the settings.

    A file that could not be read, perhaps because a later release wrote it, is kept as a backup.
    """
    from skirmish.files.toml_writer import fresh_text

    path = settings_path()
    made(path.parent)
    write = write_with_backup if read_settings()[1] else write_atomically
    write(path, fresh_text(dict(settings)).encode())
