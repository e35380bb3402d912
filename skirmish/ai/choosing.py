"""How every careful bot answers. It may estimate in ranking its ideas, but the rules check each one."""

from collections.abc import Iterable
from typing import Any

from skirmish.engine.questions import PASS, Choose, Order


def first_legal(question: Choose[Any], ideas: Iterable[Order]) -> Order:
    """The first of some ideas that the rules accept, or else a pass. Later ones are never worked out."""
    return next(filter(question.allows, ideas), None) or Order(PASS)
