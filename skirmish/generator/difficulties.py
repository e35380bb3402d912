"""The bands of difficulty, and what a briefing says of the games that put a mission in one."""

import re
from typing import NamedTuple

from skirmish.engine.values import percent


class Band(NamedTuple):
    """The shares of wins between which the expert's must lie, and the `games` in which that is confirmed.

    They are enough for a 95% interval of 7 points to each side, so that other seeds seldom differ by 10.
    """

    low: float
    high: float
    games: int

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def span(self) -> str:
        return f"{percent(self.low)} to {percent(self.high)}"

    def miss(self, share: float) -> float:
        """How far a share lies outside it."""
        return max(self.low - share, share - self.high, 0)


BANDS = {"easy": Band(0.80, 0.95, 130), "fair": Band(0.60, 0.80, 190), "hard": Band(0.35, 0.60, 200)}
USUAL = "fair"
CAREFUL_GAMES = 80
UNMEASURED = "Its difficulty has not been measured."
_CLAIM = re.compile(rf"Measured when it was made: ({'|'.join(BANDS)})\. The expert won (\d+%) of")


class Claim(NamedTuple):
    """The games that the expert won of his band's, and that careful play won of `CAREFUL_GAMES`."""

    difficulty: str
    wins: int
    careful_wins: int

    @property
    def games(self) -> int:
        return BANDS[self.difficulty].games

    @property
    def expert(self) -> float:
        return self.wins / self.games

    @property
    def careful(self) -> float:
        return self.careful_wins / CAREFUL_GAMES

    @property
    def words(self) -> str:
        """The scenario may be edited afterwards, so this says when it was true."""
        return (
            f"Measured when it was made: {self.difficulty}. The expert won {percent(self.expert)} of {self.games} "
            f"games with this team, and careful play without a plan {percent(self.careful)} of {CAREFUL_GAMES}."
        )


def claim_in(briefing: str) -> str:
    """The gist of a briefing's claim, such as "Fair: the expert won 71%". Empty if it makes none."""
    found = _CLAIM.search(briefing)
    return f"{found[1].capitalize()}: the expert won {found[2]}" if found else ""
