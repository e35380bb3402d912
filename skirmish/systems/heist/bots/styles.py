"""The three ways to do a job. The careful bot takes from each whatever is quiet."""

from typing import NamedTuple


class Style(NamedTuple):
    sneaks: bool = True
    talks: bool = True
    loud: bool = False


CAREFUL = Style()
STYLES = {
    "guile": Style(sneaks=False),
    "stealth": Style(talks=False),
    "force": Style(sneaks=False, talks=False, loud=True),
}
