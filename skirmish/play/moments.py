"""A question as plain data, so that it can be put again in another process."""

from typing import Any, NamedTuple

from skirmish.engine.game import Game, Given, Position
from skirmish.engine.questions import Choose
from skirmish.engine.values import Id, Refused
from skirmish.engine.world import AnyWorld
from skirmish.play.overruling import is_reshaped
from skirmish.rules.system import Scenario


class Moment(NamedTuple):
    """The world as a step began, the answers since, and which question is meant. It holds nothing of the dice.

    The world is whole, for a step that someone unseen began cannot be run on a view. So it is for the rules alone:
    whoever answers is handed a view, as at the table.
    """

    world: AnyWorld
    answers: tuple[Given, ...]
    seat: str
    figure: Id
    key: str
    overruled: bool = False
    """Whether a game master has changed the stage."""

    @classmethod
    def of(cls, game: Game, question: Choose[Any]) -> "Moment":
        return cls(game.world, game.position.answers, question.seat, question.figure, question.key, is_reshaped(game))

    def game(self, scenario: Scenario) -> Game:
        """A game that stands at it. Refused if the answers do not fit its world."""
        game = Game(scenario, self.world)
        game.go_to(Position(0, self.answers))
        game.advance()
        return game

    def is_of(self, question: object) -> bool:
        if not isinstance(question, Choose):
            return False
        return (question.seat, question.figure, question.key) == (self.seat, self.figure, self.key)

    def question(self, scenario: Scenario) -> Choose[Any]:
        """The game may have yet to come to it, if it is being answered ahead."""
        asked = self.game(scenario).question
        if isinstance(asked, Choose) and self.is_of(asked):
            return asked
        for question in scenario.commands.questions_ahead(self.world, self.seat):
            if self.is_of(question):
                return question
        raise Refused("The rules now ask something else here")
