"""Drawing lots that fall the same way for a seed on every machine."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Lots:
    """Each topic has a stream of its own, so that drawing more for one leaves every other alone.

    Only `random()` is used, since Python promises to keep nothing else the same between its releases.
    """

    def __init__(self, *topic: object) -> None:
        self._topic = " ".join(map(str, topic))
        self.share = Random(self._topic).random

    def about(self, *topic: object) -> "Lots":
        return Lots(self._topic, *topic)

    def chance(self, odds: float) -> bool:
        return self.share() < odds

    def one(self, choices: Sequence[T]) -> T:
        return choices[int(self.share() * len(choices))]

    def shuffled(self, choices: Iterable[T]) -> list[T]:
        return self.ranked(choices, lambda _: 0, luck=1)

    def ranked(self, choices: Iterable[T], worth: Callable[[T], float], *, luck: float) -> list[T]:
        """The best first, after up to `luck` has been added to the worth of each."""
        return sorted(choices, key=lambda choice: -(worth(choice) + luck * self.share()))
