"""Finding lines, and giving the best a branch wherever the dice have been seen to take a game off it."""

from typing import Any, NamedTuple

from skirmish.ai.expert.briefing import imagine
from skirmish.ai.expert.lines import Follower, Line
from skirmish.ai.expert.race import Run
from skirmish.ai.expert.routes.planner import Planner
from skirmish.ai.expert.searching.exploring import Exploration
from skirmish.engine.questions import Choose, Order
from skirmish.engine.world import AnyWorld
from skirmish.rules.mission import views

GAMES = range(-16, 0)  # Those in which a line is tried. No race plays them.
MOST_BRANCHES = 2
A_BRANCH = 0.15  # The share of the budget that goes on each.


class _Trial(NamedTuple):
    runs: list[Run]
    astray: list[AnyWorld]
    """For each lost game that left the line, the side's view where it did."""

    @property
    def wins(self) -> int:
        return sum(run.won for run in self.runs)


def find_lines(planner: Planner, budget: int) -> list[Line]:
    """The likeliest first."""
    briefing = planner.briefing
    start = imagine(briefing, -1, briefing.careful, planner.practice.is_our_go).world
    lines = Exploration(planner, lambda line: _tried(planner, line).runs).lines(start, budget)
    if not lines:
        return []
    best, trial = lines[0], _tried(planner, lines[0])
    for view in trial.astray[:MOST_BRANCHES]:
        if view in trial.astray:
            best, trial = _branched(planner, best, trial, view, round(A_BRANCH * budget))
    return list(dict.fromkeys((best, *lines)))


def _branched(planner: Planner, line: Line, trial: _Trial, view: AnyWorld, budget: int) -> tuple[Line, _Trial]:
    """The line is left as it was unless a branch from the view wins more games."""
    start = views.sample(planner.briefing.setting, view, -1)
    for branch in Exploration(planner, lambda branch: _tried(planner, line + branch).runs).lines(start, budget)[:1]:
        if (branched := _tried(planner, line + branch)).wins > trial.wins:
            return line + branch, branched
    return line, trial


def _tried(planner: Planner, line: Line) -> _Trial:
    briefing, trial = planner.briefing, _Trial([], [])
    follower = Follower(line, briefing.start, briefing.careful[briefing.side])
    strays: list[AnyWorld] = []

    def watched(setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        if not strays and planner.practice.is_our_go(question) and follower.is_astray(view, question):
            strays.append(view)
        return follower(setting, view, question, key)

    for game in GAMES:
        trial.runs.append(briefing.run(watched, game))
        if not trial.runs[-1].won:
            trial.astray.extend(view for view in strays if view.ledger.alarm == briefing.start.ledger.alarm)
        strays.clear()
    return trial
