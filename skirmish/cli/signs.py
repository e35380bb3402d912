"""Plain spellings for what a terminal's encoding lacks, so that no sign or unit is lost."""

import codecs
import io
import sys

PLAIN = {
    "″": '"',
    "−": "-",
    "–": "-",
    "×": "x",
    "°": " deg",
    "·": "-",
    "…": "...",
    "→": "->",
    "’": "'",
    "‘": "'",
    "“": '"',
    "”": '"',
    "½": " 1/2",
    "¼": " 1/4",
}


def _spelt_plainly(error: UnicodeError) -> tuple[str, int]:
    """Anything else, such as a name in another script, is written as its escape."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(str.maketrans(PLAIN))
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


def spell_plainly_where_needed() -> None:
    codecs.register_error("skirmish-plain", _spelt_plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="skirmish-plain")
