"""What a book tells the expert, where a mission turns on finding things out and he could not rehearse it beforehand."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from skirmish.engine.questions import Order
from skirmish.engine.values import Id
from skirmish.rules.system import Bot


class Deed(NamedTuple):
    """An order that someone means to give when he can, to `subject`: a figure, thing, door or zone."""

    who: Id
    order: Order
    subject: Id
    serves: Id = ""
    """The door or terminal that it opens up, if that is its purpose."""
    goal: Id = ""
    """The objective that it meets, if it does."""
    afar: bool = False
    """Whether he is to do it from wherever he is."""


Scheme = tuple[Deed, ...]
"""What is to be done, in order. When, and by what route, is left to play. Leaving the table is understood."""


class Scheming(NamedTuple):
    """All of it is for the first side."""

    first_look: Callable[[Any], Iterable[Any]]
    """From the table as it starts: the figures that the side can learn of for nothing before anyone moves."""
    schemes: Callable[[Any], Iterable[Scheme]]
    """From the table as the side then knows it: some that are unlike each other, the likeliest first."""
    bot: Callable[[Scheme], Bot]
    """One that follows a scheme, and mends it where it cannot."""
