"""A side's chance of winning through a game.

The debrief's review rests on the expert, whose plans take him up to a minute. So unless there is one to hand, careful
bots play on from a few turns, as often as there is time for.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import current_process
from time import monotonic, process_time
from typing import NamedTuple

from skirmish.engine.dice import derive
from skirmish.engine.game import Game
from skirmish.engine.world import AnyWorld
from skirmish.files.saves.file import Save
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.recipes import Recipe
from skirmish.play.executors import Local
from skirmish.play.match import Match
from skirmish.play.mind import Mind
from skirmish.play.review import Estimate, Played, Review, reviewing
from skirmish.play.seats import DEFAULT_BOT
from skirmish.rules.system import EXPERT
from skirmish.sharing.reporting.chapters import Chapter, that_mattered

_FEWEST_GAMES, _MOST_GAMES = 2, 100
_FEWEST_POINTS, _MOST_POINTS = 3, 14
_LEAST_SECONDS = 1.5
"""The bots have so long, however slow all else was."""
_GRACE = 0.6
"""The seconds for which the other process's games are waited for."""


class Point(NamedTuple):
    """The chance once so many turns had been played. It is certain, with no `games`, if the game was then over."""

    turn: int
    chance: Estimate
    games: int


class Chances(NamedTuple):
    side: str
    points: list[Point]
    review: Review | None = None
    """If they are the expert's."""


def reviewed(save: Save, side: str, review: Review) -> Chances:
    # A stretch is named for its last turn, and begins where the one before it ended.
    turns = [0, *(stretch.turn for stretch in review.stretches)]
    points = {turn: Point(turn, each.chance, review.games) for turn, each in zip(turns, review.stretches, strict=False)}
    return Chances(side, [*points.values(), Point(save.game.world.turn, Estimate(float(review.won)), 0)], review)


def expert_reviews(save: Save, side: str) -> Iterator[Review]:
    """Those that the debrief would show, one after another."""
    mind, stages = Mind(save.loaded), range(len(save.loaded.scenario.stages))
    sides = [each for each, seat in save.seats.items() if each == side or seat == EXPERT]
    ways = {each: tuple(mind.best_ways(each, stage) for stage in stages) for each in sides}
    return reviewing(save.loaded, Played.of(Match(save.loaded, save.seats, save.seed, game=save.game), side, ways))


class Trial(NamedTuple):
    """Games that careful bots are to play on from some worlds. Of the same number, they have the same dice."""

    side: str
    worlds: Sequence[AnyWorld]
    """The most wanted first."""
    blind: bool
    """Whether each is to be made up afresh, to fit the side's view."""

    def is_won(self, loaded: Loaded, world: AnyWorld, number: int, is_late: Callable[[], bool]) -> bool | None:
        """None if time ran out."""
        scenario = loaded.scenario
        if self.blind:
            world = scenario.sample(scenario.view(world, self.side), number)
        seats = dict.fromkeys(scenario.sides, DEFAULT_BOT)
        match = Match(loaded, seats, derive("report", number), game=Game(scenario, world))
        while not is_late():
            if not match.tick():
                return bool(match.game.world.result == self.side)
        return None


def _played_for(loaded: Loaded, trial: Trial, numbers: range, seconds: float) -> list[list[int]]:
    """A further world is taken in as the games add up, so that wherever it stops, there are enough from each.

    On a busy machine it takes longer, sooner than have too few to show.
    """
    wins, began, used = [list[int]() for _ in trial.worlds], monotonic(), process_time()

    def is_late() -> bool:
        has_enough = all(len(found) >= _FEWEST_GAMES for found in wins[:_FEWEST_POINTS])
        return (monotonic() - began if has_enough else process_time() - used) > seconds

    for games in range(1, len(numbers) + 1):
        for world, found in zip(trial.worlds[: _FEWEST_POINTS + games // 2], wins, strict=False):
            for number in numbers[len(found) : games]:
                if (won := trial.is_won(loaded, world, number, is_late)) is None:
                    return wins
                found.append(won)
    return wins


def _helped(recipe: Recipe, trial: Trial, deadline: float) -> list[list[int]]:
    """That clock is the same in every process."""
    return _played_for(recipe.build(), trial, range(1, _MOST_GAMES, 2), deadline - monotonic())


class Estimating:
    """A side's chances, by careful bots."""

    def __init__(self, save: Save, chapters: Sequence[Chapter], side: str, *, blind: bool) -> None:
        charted = [chapters[place] for place in _charted(chapters, over=save.game.world.over)]
        self._save, self._turns = save, [chapter.turn for chapter in charted]
        self._trial = Trial(side, [save.game.world_after(chapter.steps.stop) for chapter in charted], blind)

    def from_games(self, games: int, tell: Callable[[int], object]) -> Chances:
        """So many from each turn, which is the same on any machine."""
        trial, wins = self._trial, [list[int]() for _ in self._turns]
        for number in range(games):
            for world, found in zip(trial.worlds, wins, strict=True):
                found.append(bool(trial.is_won(self._save.loaded, world, number, lambda: False)))
            tell(number + 1)
        return self._chances(wins, 1)

    @contextmanager
    def within(self, seconds: float) -> Iterator[Callable[[], Chances]]:
        """Another process begins at once, if one can. What is yielded joins in for the time that is left."""
        deadline, loaded, trial = monotonic() + seconds, self._save.loaded, self._trial
        helping: list[Future[list[list[int]]]] = []

        def finish() -> Chances:
            wins = _played_for(loaded, trial, range(0, _MOST_GAMES, 2), max(_LEAST_SECONDS, deadline - monotonic()))
            for future in helping:
                with suppress(BrokenExecutor, TimeoutError):
                    wins = [ours + theirs for ours, theirs in zip(wins, future.result(_GRACE), strict=True)]
            return self._chances(wins, _FEWEST_GAMES)

        with ExitStack() as stack:
            if not current_process().daemon:  # Such a one may start no other.
                with suppress(BrokenExecutor):
                    helper = stack.enter_context(Local(1, polite=False))
                    helping.append(helper.submit(_helped, Recipe.of(loaded), trial, deadline))
            yield finish

    def _chances(self, wins: list[list[int]], fewest: int) -> Chances:
        world, side = self._save.game.world, self._trial.side
        found = zip(self._turns, wins, strict=True)
        points = sorted(Point(turn, Estimate.of(each), len(each)) for turn, each in found if len(each) >= fewest)
        if points and world.over:
            points.append(Point(world.turn, Estimate(float(world.result == side)), 0))
        return Chances(side, points)


def _charted(chapters: Sequence[Chapter], *, over: bool) -> list[int]:
    """The chapters after which the chance is wanted, in order of need.

    After the first, one that is next to a turn that mattered takes turns with the middle of the widest gap.
    """
    last = len(chapters) - 1
    left = {*{chapter.turn: place for place, chapter in enumerate(chapters[: max(1, last + (not over))])}.values()}
    chosen = [min(left)] if over else [*{min(left), last}]
    telling = [place for each in that_mattered(chapters) for place in (each - 1, each)]
    while (left := left.difference(chosen)) and len(chosen) < _MOST_POINTS:
        widest = max(left, key=lambda place: min(abs(place - other) for other in (*chosen, last)))
        chosen.append(widest if len(chosen) % 2 else next((place for place in telling if place in left), widest))
    return chosen
