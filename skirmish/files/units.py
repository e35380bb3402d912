"""Noticing a unit beside a number, where only the number is wanted."""

import re

_SIGNS = r"""''|["″”“'\N{PRIME}’°º˚%]"""
_WORDS = (
    "in|ins|inch|inches|ft|foot|feet|yd|yds|yards?|mm|cm|m|km|meters?|metres?|sq|squares?|cells?|px|"
    "deg|degs|degrees?|mph|kph|kg|lbs?|turns?|rounds?|days?|hours?|min|minutes?|sec|seconds?|pts?|points?|percent"
)
_NUMBER = r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)"
_MEASURE = re.compile(
    rf"(?<![\w.\"'-])(?:(?P<number>{_NUMBER}) ?(?:{_SIGNS}|(?:{_WORDS})(?![\w-]))|[$£€](?P<price>{_NUMBER}))",
    re.IGNORECASE,
)


def unit_advice(text: str, at: int | None = None) -> str:
    """What to say of the first number in `text` that has a unit, or of the one at an index. Empty if there is none."""
    for found in _MEASURE.finditer(text):
        if at is None or found.start() <= at < found.end():
            return (
                f"Leave the unit out: write {found['number'] or found['price']}, not {found[0]}. "
                "Distances on the table are in inches, and angles in degrees."
            )
    return ""
