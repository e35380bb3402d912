"""The short code that gives a friend the same mission.

It holds what the search arrived at, so the mission is drafted again at once, and is not measured again.
"""

import re
from typing import NamedTuple

from skirmish import __version__
from skirmish.engine.dice import derive
from skirmish.files.document import Data
from skirmish.files.errors import BadInput
from skirmish.generator.commissions import DRAFT_SEEDS, NOTCHES, RISKS, Ticket
from skirmish.generator.difficulties import BANDS, Claim

_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's. The letters that are left out are read as the digits that they look like."""
_LOOK_ALIKES = str.maketrans("OIL", "011")
_GROUP, _LENGTH = 4, 16
_CHECKS = 32_749
"""A prime, so that no single wrong sign, and no two that are swapped, leave the same remainder."""
_MARKS = 4096
_SIZES = (_MARKS, 6, 16, DRAFT_SEEDS, NOTCHES + 1, len(RISKS), len(BANDS) + 1, 201, 81)
"""How many values each part of a code has room for."""
_CODE = re.compile(rf"Its code is ((?:[{_SIGNS}]{{{_GROUP}}}-){{3}}[{_SIGNS}]{{{_GROUP}}})\.")
ANOTHER_RELEASE = (
    f"That code is from another release of Skirmish, and would not give the same mission in this one ({__version__}). "
    "Ask for the mission’s file."
)


class Decoded(NamedTuple):
    """`mark` is that of the mission which the ticket gave to whoever made the code."""

    ticket: Ticket
    mark: int


def mark_of(drafted: Data) -> int:
    """It tells whether this release has drafted the same mission as another."""
    return derive(repr(drafted)) % _MARKS


def code_of(ticket: Ticket, drafted: Data) -> str:
    systems, kinds = _names()
    claim = ticket.claim
    measures = (list(BANDS).index(claim.difficulty) + 1, claim.wins, claim.careful_wins) if claim else (0, 0, 0)
    parts = (mark_of(drafted), systems.index(ticket.system), kinds.index(ticket.kind), ticket.seed)
    dials = (ticket.notch, RISKS.index(ticket.risk))
    number = 0
    for part, size in zip((*parts, *dials, *measures), _SIZES, strict=True):
        assert part < size
        number = number * size + part
    number = number * _CHECKS + 1
    signs = "".join(_SIGNS[number >> 5 * place & 31] for place in reversed(range(_LENGTH)))
    return "-".join(signs[start : start + _GROUP] for start in range(0, _LENGTH, _GROUP))


def decoded(code: str) -> Decoded:
    """Case, spaces and hyphens do not count. A whole line that was copied from a briefing will do too."""
    signs = "".join(filter(str.isalnum, code_in(code) or code)).upper().translate(_LOOK_ALIKES)
    if len(signs) != _LENGTH:
        raise BadInput(f"A mission’s code has {_LENGTH} letters and digits, and that has {len(signs)}.")
    if stray := next((sign for sign in signs if sign not in _SIGNS), ""):
        raise BadInput(f"That code has been mistyped: no code has “{stray}” in it.")
    number, check = divmod(sum(_SIGNS.index(sign) << 5 * place for place, sign in enumerate(signs[::-1])), _CHECKS)
    if check != 1:
        raise BadInput("That code has been mistyped. Check each letter and digit.")
    parts = []
    for size in reversed(_SIZES):
        number, part = divmod(number, size)
        parts.append(part)
    mark, system, kind, seed, notch, risk, band, wins, careful_wins = reversed(parts)
    systems, kinds = _names()
    claim = Claim(list(BANDS)[band - 1], wins, careful_wins) if band else None
    if number or system >= len(systems) or kind >= len(kinds) or (claim and claim.wins > claim.games):
        raise BadInput(ANOTHER_RELEASE)
    return Decoded(Ticket(systems[system], kinds[kind], seed, notch, RISKS[risk], claim), mark)


def code_words(code: str) -> str:
    return f"Its code is {code}."


def code_in(briefing: str) -> str:
    """Empty if it gives none."""
    return found[1] if (found := _CODE.search(briefing)) else ""


def _names() -> tuple[tuple[str, ...], tuple[str | None, ...]]:
    """Those of the systems and the kinds of place. Every briefing looks for a code, and need not import these."""
    from skirmish.generator.missions import SYSTEMS
    from skirmish.generator.places import KINDS

    return SYSTEMS, (None, *KINDS)
