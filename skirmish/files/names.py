"""Turning what people call things into file names that every system takes."""

import re

from skirmish.rules.schema import fold, words_in

_DEVICES = re.compile(r"con|conin\$|conout\$|prn|aux|nul|(com|lpt)\d")
_MOST_LETTERS, _MOST_BYTES = 60, 180


def is_reserved(file_name: str) -> bool:
    """Whether Windows takes it for a device, as it does whatever follows the first dot."""
    return bool(_DEVICES.fullmatch(fold(file_name.partition(".")[0])))


def stem_for(name: str, kind: str) -> str:
    """A file's name, without its suffix. `kind`, such as "crew", makes up for a name that will not do."""
    stem = "-".join(words_in(re.sub("['’]", "", fold(name))))[:_MOST_LETTERS]
    stem = stem.encode()[:_MOST_BYTES].decode(errors="ignore").strip("-") or kind
    return f"{stem}-{kind}" if is_reserved(stem) else stem
