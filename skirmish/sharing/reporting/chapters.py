"""A game cut into turns, as one viewpoint knows them, and which of them mattered."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from skirmish.engine.events import (
    Achieved,
    Alerted,
    Arrived,
    Breached,
    Burst,
    DoorChanged,
    Ended,
    Escaped,
    Event,
    Fell,
    GadgetUsed,
    Hurt,
    Rolled,
    Taken,
    Told,
    TurnBegan,
    Used,
)
from skirmish.play.story import turning_points
from skirmish.play.viewpoint import Viewpoint

FEWEST_PICTURED, MOST_PICTURED = 5, 8
_WEIGHTS: Mapping[type[Event], float] = {Ended: 20, Alerted: 6, Achieved: 4, Fell: 2, Breached: 2, Hurt: 0.5}
_ANY_WEIGHT = 0.1
_TELLING = (Told, Hurt, Burst, Taken, Used, Escaped, Arrived, GadgetUsed, DoorChanged)
_MOST_LINES = 10


class Chapter(NamedTuple):
    """A turn, or the part of one that is in one stage. `high_points` are those of its events that make the story."""

    turn: int
    heading: str
    stage: int
    steps: range
    events: list[Event]
    high_points: list[Event]

    @property
    def weight(self) -> float:
        return sum(map(_weight, self.high_points))

    @property
    def headline(self) -> str:
        return max(self.high_points, key=_weight).text if self.high_points else ""

    def told(self, side: str) -> list[tuple[Event, bool]]:
        """Its high points, marked as such, among as much as there is room for of what led to them."""
        high = {*map(id, self.high_points)}
        lesser = [e for e in self.events if e.text and id(e) not in high and _is_telling(e, side)]
        shown = high | {*map(id, lesser[: max(0, _MOST_LINES - len(high))])}
        return [(event, id(event) in high) for event in self.events if id(event) in shown]


def _is_telling(event: Event, side: str) -> bool:
    """The other side's rolls are left out, since most are of watchers who hear nothing."""
    return event.side == side if isinstance(event, Rolled) else isinstance(event, _TELLING)


def _weight(event: Event) -> float:
    return _WEIGHTS.get(type(event), _ANY_WEIGHT)


def chapters_of(viewpoint: Viewpoint) -> list[Chapter]:
    """The first is the set-up, even in a game that has none."""
    chapters = [Chapter(0, "Set-up", 0, range(0), [], [])]
    for step in range(viewpoint.steps):
        events, stage, last = viewpoint.events_in(step), viewpoint.stage_after(step + 1), chapters[-1]
        if began := next((event for event in events if isinstance(event, TurnBegan)), None):
            chapters.append(Chapter(began.turn, began.text, stage, range(step, step), [], []))
        elif stage != last.stage:
            chapters.append(
                Chapter(last.turn, viewpoint.scenario.stages[stage].title, stage, range(step, step), [], [])
            )
        chapters[-1].events.extend(events)
        chapters[-1] = chapters[-1]._replace(steps=range(chapters[-1].steps.start, step + 1))
    told = {id(event) for _, event in turning_points(event for chapter in chapters for event in chapter.events)}
    for chapter in chapters:
        chapter.high_points.extend(event for event in chapter.events if id(event) in told)
    return chapters


def that_mattered(chapters: Sequence[Chapter]) -> list[int]:
    """Their places, the weightiest first. The last is always among them, to show how things stand.

    A silent game has few high points, and so its busiest turns are added.
    """
    last = len(chapters) - 1
    others = sorted((n for n in range(last) if chapters[n].weight), key=lambda n: -chapters[n].weight)
    busy = {n: sum(isinstance(e, _TELLING) for e in chapters[n].events) for n in range(1, last)}
    quiet = sorted((n for n in busy if busy[n] and n not in others), key=lambda n: -busy[n])
    return [last, *others, *quiet[: max(0, FEWEST_PICTURED - 1 - len(others))]][:MOST_PICTURED]
