"""Choosing the pressure and the risk at which to try a mission next, from how often it has been won at others."""

from collections.abc import Mapping
from math import log
from typing import TYPE_CHECKING

from skirmish.generator.commissions import NOTCHES, RISKS
from skirmish.generator.difficulties import Band

if TYPE_CHECKING:  # A mission that is not measured is made sooner without the lab being imported.
    from skirmish.lab.batch import Share

_SLOPE = 14 / NOTCHES
"""How far the log odds of a win fall with each notch, where nothing better is known."""
_LEAST_STEP, _MOST_STEP = 2, 8
_A_CREEP = 3
_EASIEST, _HARDER = 0.38, 0.35
"""The first pressure for a mission that is never to be lost, and how much more for one that always is."""
_USUAL_WINS = 0.93
"""The expert's, at the first pressure and with no risk."""
_DEADLY = 0.75
"""The share of his wins that a tripped wire usually takes."""
_A_GUESS = 1.5
"""That figure counts for as much as so many games in which it was tripped."""
_MOST_RISK = 80


def first_notch(band: Band) -> int:
    """It errs on the easy side, since a mission can be made harder without another plan."""
    return round(NOTCHES * (_EASIEST + _HARDER * (1 - band.middle)))


def usual_risk(band: Band) -> int:
    return risk_for(band, _USUAL_WINS, {}) or 0


def risk_for(band: Band, wins: float, tried: "Mapping[int, Share]") -> int | None:
    """The risk that should bring a share of wins down into the band. None if none would that has yet to be `tried`.

    A game goes as it would have unless the wire is tripped, so the wins fall in a straight line as the risk rises.
    """
    lost = sum(risk / 100 * (wins * each.games - each.hits) for risk, each in tried.items())
    tripped = sum((risk / 100) ** 2 * each.games for risk, each in tried.items())
    fall = (lost + _A_GUESS * _DEADLY * wins) / (tripped + _A_GUESS)
    risks = [risk for risk in RISKS if 0 < risk <= _MOST_RISK]
    best = min(risks, key=lambda risk: abs(wins - fall * risk / 100 - band.middle))
    return None if best in tried or band.miss(wins - fall * best / 100) else best


def _log_odds(share: float) -> float:
    return log(share / (1 - share))


class Aim:
    """`notch` is the one to try. It is None once the band has been missed at the dial's end, or between two notches."""

    def __init__(self, band: Band, notch: int) -> None:
        self._band = band
        self.notch: int | None = notch
        self._too_easy, self._too_hard = -1, NOTCHES + 1

    @property
    def may_creep(self) -> bool:
        """Once it has been too hard, a plan at a lower pressure and some risk will do better than to edge back."""
        return self._too_hard > NOTCHES and self.notch != NOTCHES

    def creep(self) -> None:
        """Turn the dial up, since it is too easy even with no plan. The expert may be just short of a cliff."""
        assert self.notch is not None
        self.notch = min(NOTCHES, self.notch + _A_CREEP)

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
