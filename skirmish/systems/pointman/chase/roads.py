"""The numbers of our house rules for a chase: the roads, pushing a vehicle, bystanders and lookouts."""

from typing import NamedTuple

from skirmish.engine.scene import FAST, SLOW, STREET


class Way(NamedTuple):
    """A road that the quarry may take for one turn."""

    title: str
    drawn_as: str
    miles: int
    bonus: int
    """To the quarry's roll."""
    sure: bool = False
    """Whether no gap changes by more than one band on it."""
    crowded: bool = False


CROWDED = "market"
ROADS = {
    FAST: Way("Highway", FAST, miles=3, bonus=0),
    CROWDED: Way("Market", STREET, miles=3, bonus=1, crowded=True),
    SLOW: Way("Back streets", SLOW, miles=2, bonus=-1, sure=True),
}
"""By the word that orders have for each."""
HURTING_FACES = 2
"""Of the d6 that is rolled in a crowd."""
SHAKEN = -1
"""To a vehicle's rolls, for each bystander that it has hurt."""
PUSHED, STRAIN = 2, 4
"""What a push adds to one roll, and the Body that it costs."""
MOST_LOOKOUTS = 2
"""Each adds 1 to the driver's roll."""


def roads_open(*, bystanders: bool) -> dict[str, Way]:
    return {word: road for word, road in ROADS.items() if bystanders or not road.crowded}
