"""What is done in a thinker's process: planning, an expert's orders, advice, and reviewing a game."""

from collections.abc import Iterator, Mapping

from skirmish.ai.expert.advice import Advice, adviser_for, shortlist
from skirmish.ai.expert.expert import Plan, expert_of
from skirmish.ai.expert.ways import Way
from skirmish.engine.questions import Order
from skirmish.files.scenarios.loading import Loaded
from skirmish.play.moments import Moment
from skirmish.play.review import Played, Review, reviewing
from skirmish.play.seats import bot_order

Ways = tuple[Way, ...]


class Mind:
    def __init__(self, loaded: Loaded) -> None:
        self.loaded, self.scenario = loaded, loaded.scenario
        self._reviews: dict[str, Iterator[Review]] = {}

    def first_way(self, side: str, stage: int) -> Ways:
        """The likeliest that the search finds, before any has been tried."""
        return expert_of(self.scenario, side).stages[stage].entrants[:1]

    def best_ways(self, side: str, stage: int) -> Ways:
        return shortlist(expert_of(self.scenario, side).stages[stage].race)

    def warm_up(self, side: str, stage: int, ways: Ways) -> None:
        adviser_for(self.scenario, side, stage, ways).warm_up()

    def order(self, moment: Moment, seats: Mapping[str, str], seed: int, asked: int, *, plan: Plan) -> Order:
        """`plan` is for whichever side is asked."""
        question = moment.question(self.scenario)
        return bot_order(
            self.scenario,
            seats,
            seed,
            moment.world,
            question,
            asked,
            plan=plan,
            opposing=plan,
            overruled=moment.overruled,
        )

    def advice(self, moment: Moment, ways: Ways) -> Advice:
        view = self.scenario.view(moment.world, moment.seat)
        adviser = adviser_for(self.scenario, moment.seat, view.stage, ways)
        return adviser.advise(self.scenario.setting_for(view), view, moment.question(self.scenario))

    def begin_review(self, played: Played) -> Review:
        self._reviews[played.side] = reviewing(self.loaded, played)
        return next(self._reviews[played.side])

    def review_further(self, side: str) -> Review | None:
        """None if it was begun by a process that has since died."""
        return next(self._reviews[side]) if side in self._reviews else None
