"""The stages of a scenario as the lab maps them, each on a board of its own."""

from functools import cached_property, lru_cache
from math import dist

from skirmish.engine.values import Path, Point
from skirmish.engine.world import AnyWorld
from skirmish.geometry.plane import length, nearest_on, point_along
from skirmish.rules.stages import is_getaway
from skirmish.rules.system import Scenario

ELSEWHERE = "elsewhere"
"""The trace of a game that was played on a chart of its own, and so cannot be mapped."""


def stage_name(scenario: Scenario, number: int) -> str:
    if is_getaway(scenario, number):
        return "The getaway"
    return "The mission" if is_getaway(scenario, 1) else scenario.stages[number].title


class Stage:
    """One stage of a scenario, with the board or chart on which its heat is counted.

    On a chart, heat is counted by parts: first its junctions, and then its roads.
    """

    def __init__(self, whole: Scenario, number: int) -> None:
        scenario = whole.stages[number]
        self.scenario, self.number, self.name = scenario, number, stage_name(whole, number)
        self.getaway, self._chased = is_getaway(whole, number), is_getaway(whole, number + 1)
        self.scene = scenario.presenter.scene(scenario.presenter.revealed(scenario.start))
        self.chart = self.scene.chart
        self.size = self.chart.size if self.chart else scenario.board.plan.size
        self.parts_of = lru_cache(2048)(self._parts_of)

    def key(self, layer: str) -> str:
        """The key of one of this stage's heat maps."""
        return "next-" * self.number + layer

    def won_in(self, end: AnyWorld) -> bool:
        """Whether the first side won it, in a finished game that came to it. A job is not won until its getaway is."""
        last = self.number + 1 if self._chased else self.number
        return end.stage > last or end.result == next(iter(self.scenario.sides))

    @cached_property
    def places(self) -> list[Point]:
        """The middle of each part."""
        junctions, roads = (self.chart.junctions, self.chart.roads) if self.chart else ((), ())
        middles = (point_along(road.points, length(road.points) / 2)[0] for road in roads)
        return [*(junction.at for junction in junctions), *middles]

    def junction_near(self, p: Point) -> int:
        return min(range(len(self.chart.junctions) if self.chart else 0), key=lambda n: dist(self.places[n], p))

    def _parts_of(self, path: Path) -> tuple[int, ...]:
        """The junctions at the ends of a move, and the road between them."""
        ends = (self.junction_near(path[0]), self.junction_near(path[-1]))
        if not self.chart or ends[0] == ends[1]:
            return ends[:1]
        joined, middle = {self.places[end] for end in ends}, point_along(path, length(path) / 2)[0]
        # The ends decide, since two roads may cross just at the middle.
        roads = [
            ({road.points[0], road.points[-1]} != joined, nearest_on(road.points, middle)[0], part)
            for part, road in enumerate(self.chart.roads, len(self.chart.junctions))
        ]
        return (*ends, min(roads)[2]) if roads else ends

    def place_name(self, p: Point) -> str:
        if not self.chart:
            return self.scenario.board.place_name(p) or "{:.0f}″ across, {:.0f}″ down".format(*p)
        junction = self.chart.junctions[self.junction_near(p)]
        return junction.name or f"Circle {junction.label}"


def stages_of(scenario: Scenario) -> tuple[Stage, ...]:
    return tuple(Stage(scenario, number) for number in range(len(scenario.stages)))
