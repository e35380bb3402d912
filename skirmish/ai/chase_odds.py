"""Rules of thumb that the estimates of every chase share."""

from collections.abc import Iterable
from math import prod

SHARED_LUCK = 0.6  # The quarry's dice count against every pursuer, so each after the worst adds only so much risk.
TURNS_OF_FIRE = 3  # About how many more turns a chase lasts.


def evading_all(chances: Iterable[float]) -> float:
    """From the quarry's chance against each pursuer alone."""
    worst, *others = sorted(chances) or [1.0]
    return float(worst * prod(others) ** SHARED_LUCK)


def shot_down(damage: float, health: float) -> float:
    """The chance that fire which does so much on average takes all of someone's health, and does so in time."""
    return 0.8 * damage**2 / (damage**2 + health**2) if damage else 0.0
