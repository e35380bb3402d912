"""Choosing the pressure at which to try a mission next, from how often it has been won at others."""

from math import log

from skirmish.generator.commissions import NOTCHES
from skirmish.generator.difficulties import Band

_SLOPE = 8 / NOTCHES
"""How far the log odds of a win fall with each notch, where nothing better is known."""
_LEAST_STEP, _MOST_STEP = 2, 12


def first_notch(band: Band) -> int:
    """The expert wins a typical mission about seven times in ten at half the pressure."""
    return round(NOTCHES / 2 + (_log_odds(0.7) - _log_odds(band.middle)) / _SLOPE)


def _log_odds(share: float) -> float:
    return log(share / (1 - share))


class Aim:
    """`notch` is the one to try. It is None once the band has been missed at the dial's end, or between two notches."""

    def __init__(self, band: Band, notch: int) -> None:
        self._band = band
        self.notch: int | None = notch
        self._too_easy, self._too_hard = -1, NOTCHES + 1

    def missed(self, wins: int, games: int) -> None:
        """Turn the dial, since it gave so many wins where it is."""
        assert self.notch is not None
        # Half a game each way keeps a clean sweep finite.
        gap = _log_odds((wins + 0.5) / (games + 1)) - _log_odds(self._band.middle)
        step = min(_MOST_STEP, max(_LEAST_STEP, round(abs(gap) / _SLOPE)))
        if gap > 0:
            self._too_easy, wanted = self.notch, min(NOTCHES, self.notch + step)
        else:
            self._too_hard, wanted = self.notch, max(0, self.notch - step)
        low, high = self._too_easy, self._too_hard
        if high - low <= 1:
            self.notch = None
        elif low >= 0 and high <= NOTCHES:
            margin = max(1, (high - low) // 3)
            self.notch = min(high - margin, max(low + margin, wanted))
        else:
            self.notch = wanted
