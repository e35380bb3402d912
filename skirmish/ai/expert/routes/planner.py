"""The parts with which one mission is planned and played, built once and shared by all its games."""

from skirmish.ai.expert.briefing import Briefing
from skirmish.ai.expert.practice import Practice
from skirmish.ai.expert.routes.completion import Routes
from skirmish.ai.expert.routes.forecast import Forecast, Go, Turn
from skirmish.ai.expert.routes.terrain import Terrain, TooLarge
from skirmish.ai.expert.routes.values import Values
from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld

MOST_FIGURES = 60


class Planner:
    """Raises `TooLarge` for a mission that it does not take on."""

    def __init__(self, briefing: Briefing) -> None:
        if len(briefing.start.pieces) > MOST_FIGURES:
            raise TooLarge
        self.briefing = briefing
        self.practice = Practice(briefing)
        self.start = self.practice.first_go()
        self.forecast = Forecast(self.practice, self.start)
        goes: list[Go] = []
        turn = self.forecast.turns(self.start)
        while turn:
            goes += turn.goes.values()
            turn = turn.next
        self.terrain = Terrain(self.practice.table(self.start), goes, self.forecast.wanderers)
        self.values = Values(self.forecast, self.terrain)
        self.routes = Routes(self.values)

    @property
    def work(self) -> int:
        """All that it has done, in steps of the rules or their like."""
        return self.practice.work + self.terrain.work

    def waypoints(self, world: AnyWorld, turn: Turn) -> dict[Id, int]:
        """Where each of the team is, of those who will have a go."""
        goes = ((who, turn.go_of(who)) for who in self.practice.team(world))
        return {who: self.terrain.nearest(world.pieces[who].at, go.board, go.barred) for who, go in goes if go}
