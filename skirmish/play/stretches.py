"""What is played between one roll of the dice and the next, remembered from game to game.

The games of a batch keep coming to the same positions. From there the rules always do the same, and so does a bot who
has no use for his key.
"""

from collections.abc import Hashable
from typing import NamedTuple

from skirmish.engine.game import Entry, Game
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.play.match import Match
from skirmish.play.seats import settled_order
from skirmish.rules.system import MOST_ASKED

MOST_STEPS = 80_000  # That is about 40 MB.
MOST_MET = 100_000


class _Stretch(NamedTuple):
    start: Hashable
    entries: list[Entry]
    repeats: int
    """The most times that any question had been answered in one turn, by its end."""


class Stretches:
    """Those of one scenario, with the same bots and plans in every game."""

    def __init__(self) -> None:
        self._known: dict[int, _Stretch | None] = {}
        """By the hash of the world at the start. Most are never met again, so at first only the hash is kept."""
        self._steps = 0

    def play_out(self, match: Match) -> None:
        """To the end of a game that is all left to bots."""
        game = match.game
        while game.question or game.world.agenda:
            while question := game.question:
                game.answer(match.answer_to(question))
            self._cross(match, game)

    def _cross(self, match: Match, game: Game) -> None:
        """Go on from between two steps, to the next question whose answer may differ from game to game."""
        start, steps = game.world.key(), len(game.journal)
        stretch = self._known.get(name := hash(start))
        # A bot who goes round in circles is cut short, and the world does not show how near that he is.
        if stretch and stretch.start == start and game.repeats + stretch.repeats < MOST_ASKED:
            game.extend(stretch.entries)
        while game.world.agenda and game.question is None:
            game.advance()
            while isinstance(game.question, Choose) and (order := _settled(match, game.question)):
                game.answer(order)
        if stretch:
            return
        if self._steps > MOST_STEPS or len(self._known) > MOST_MET:
            self._known.clear()
            self._steps = 0
        if name in self._known:
            self._known[name] = _Stretch(start, game.journal[steps:], game.repeats)
            self._steps += 1 + len(game.journal) - steps
        else:
            self._known[name] = None


def _settled(match: Match, question: Choose[object]) -> Order | None:
    if question.forced:
        return Order(PASS)
    if match.game.times_asked(question) >= MOST_ASKED:
        return None
    return settled_order(match.scenario, match.seats, match.game.world, question, match.plan)
