"""A game master's rulings as they are written on the command line."""

import re
from typing import NamedTuple

from skirmish.engine.questions import Order
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.orders import parse_point
from skirmish.rules.rulings import FORMS, SAY, TELL
from skirmish.rules.schema import named


class WrittenRuling(NamedTuple):
    """With a `turn` of 0 it is made as soon as it can be."""

    text: str
    turn: int
    order: Order


def parse_ruling(text: str, flag: str) -> WrittenRuling:
    """Such as "turn 3: wound guard 2". What is said is kept as it was written."""
    timed = re.fullmatch(r"\s*turn\s+([0-9]{1,4})\s*:(.*)", text, re.IGNORECASE | re.DOTALL)
    turn, (word, *rest) = int(timed[1]) if timed else 0, (timed[2] if timed else text).split() or [""]
    try:
        verb = named(word, FORMS, "ruling")
        if verb in (SAY, TELL):
            to = rest[:1] if verb == TELL else []
            return WrittenRuling(text, turn, Order(verb, (*to, " ".join(rest[len(to) :]))))
        points = tuple(parse_point(word) for word in rest if "," in word)
    except ValueError as error:
        raise BadInput(f'{flag} "{text}": {error}') from None
    return WrittenRuling(text, turn, Order(verb, tuple(word.lower() for word in rest if "," not in word), points))
