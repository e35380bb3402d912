"""Playing on from a position of a finished game, with the expert in one side's place."""

from collections.abc import Hashable, Mapping, Sequence

from skirmish.ai.expert.advice import Adviser
from skirmish.ai.expert.expert import Plan
from skirmish.engine.dice import derive
from skirmish.engine.game import Game
from skirmish.engine.questions import Choose, Order
from skirmish.engine.values import Refused
from skirmish.engine.world import NEXT_TURN, AnyWorld
from skirmish.files.scenarios.loading import Loaded
from skirmish.play.match import Match
from skirmish.play.moments import Moment
from skirmish.play.seats import DEFAULT_BOT, HUMAN, ORDERS
from skirmish.rules.system import EXPERT

A_LOOK_AHEAD = 25
"""The steps that an order is counted as, where an expert looks ahead for it."""


class Playouts:
    """Each game starts from a world that is made up to fit the side's view.

    Games of the same number have the same dice, wherever they start, so that most of the luck in a comparison cancels.
    The other side is played as it was, or by the careful bot if a person played it.
    """

    def __init__(
        self, loaded: Loaded, seats: Mapping[str, str], advisers: Sequence[Adviser], plans: Mapping[str, Plan]
    ) -> None:
        self.loaded, self.scenario, self.advisers = loaded, loaded.scenario, advisers
        self.side = advisers[0].briefing.side
        self.seats = {side: DEFAULT_BOT if seat in (HUMAN, ORDERS) else seat for side, seat in seats.items()}
        self.seats[self.side] = EXPERT
        self.plan, self.opposing = (plans.get(side, ()) for side in self.scenario.sides)
        self.work = 0
        """The steps that have been run, or their like."""
        self._number = 0
        self._results: dict[Hashable, bool] = {}
        """Of the latest number: how a game ends from each start of a turn that one has come to."""

    def wins(self, world: AnyWorld, number: int) -> bool:
        """From between two steps."""
        return self._play(Game(self.scenario, self._imagined(world, number)), number)

    def wins_after(self, moment: Moment, orders: Sequence[Order], number: int) -> list[bool] | None:
        """For each of some answers to a question. None if the made-up world does not come to that question."""
        imagined, games = moment._replace(world=self._imagined(moment.world, number)), []
        try:
            for order in orders:
                games.append(game := imagined.game(self.scenario))
                if not moment.is_of(game.question):
                    return None
                game.answer(order)
        except Refused:
            return None
        return [self._play(game, number) for game in games]

    def _imagined(self, world: AnyWorld, number: int) -> AnyWorld:
        return self.scenario.sample(self.scenario.view(world, self.side), number)

    def _play(self, game: Game, number: int) -> bool:
        if number != self._number:
            self._number, self._results = number, {}
        match = Match(self.loaded, self.seats, derive("review", number), game=game)
        match.plan, match.opposing_plan = self.plan, self.opposing
        stage, chosen, passed = game.world.stage, False, []
        while True:
            world, question = game.world, game.question
            if question is None and world.agenda[:1] == (NEXT_TURN,):
                passed.append(place := (world.key(), chosen, match.plan))
                if place in self._results:
                    won = self._results[place]
                    break
            if not chosen and world.stage == stage and (plan := self._plan_from(world, question)):
                match.plan, chosen = plan, True
            self.work += A_LOOK_AHEAD * self._looks_ahead(match)
            if not match.tick():
                won = self.advisers[0].briefing.is_won(world)
                break
        self.work += len(game.journal)
        self._results |= dict.fromkeys(passed, won)
        return won

    def _looks_ahead(self, match: Match) -> bool:
        """Whether the next order is an expert's in a chase, or in a fight that he takes pains over."""
        if not (question := match.for_the_expert):
            return False
        world = match.game.world
        plan = self.plan if question.seat == next(iter(self.scenario.sides)) else self.opposing
        return not self.scenario.at(world).system.mapped or bool(plan[world.stage].sharp and world.ledger.alarm)

    def _plan_from(self, world: AnyWorld, question: object) -> Plan | None:
        """With the way that is best from here, if this is a question at which that can be told."""
        adviser = self.advisers[world.stage]
        if not (isinstance(question, Choose) and adviser.can_choose(question)):
            return None
        way = adviser.way_from(self.scenario.view(world, self.side), question)
        return (*self.plan[: world.stage], way, *self.plan[world.stage + 1 :])
