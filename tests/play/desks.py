"""A person at a small table, without a window."""

from skirmish.engine.questions import PASS, Order
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, seating
from skirmish.play.session import Session
from skirmish.ui.board.ordering import Ordering


class Desk:
    """`ordering` is the question that he is being asked, and `notices` all that he has been told."""

    def __init__(self, tabletop, *sides, prompts=(), seed=0):
        scenario = tabletop.scenario
        seats = seating(scenario) | dict.fromkeys(sides or list(scenario.sides)[:1], HUMAN)
        self.match = Match(tabletop.loaded, seats, seed)
        self.match.prompts |= set(prompts)
        self.session, self.notices = Session(self.match), []
        self.wait()

    def wait(self):
        session = self.session
        while session.tick():
            pass
        self.question = session.next_question()
        self.notices += session.take_notices()
        view = self.question and session.view_for(self.question)
        self.ordering = view and Ordering(session.scenario.at(view), view, self.question, set())
        return self

    @property
    def world(self):
        return self.match.game.world

    @property
    def asked(self):
        """The turn, the figure and the kind of question."""
        return self.question and (self.world.turn, self.question.figure, self.question.key)

    def at(self, who):
        return self.world.pieces[who].at

    def choose(self, label):
        self.ordering.select(next(option for option in self.ordering.options if option.label.startswith(label)))

    def give(self, verb=PASS, *words, points=()):
        self.session.give(self.question, Order(verb, words, points))
        return self.wait()

    def click(self, p):
        """Whether that gave an order."""
        order = self.ordering.click(p)
        if not self.ordering.confirms(order):
            return False
        self.session.give(self.question, order, self.ordering.journey)
        return bool(self.wait())
