"""What a worker does: play a few games of a scenario that arrives as plain data."""

import gc
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from skirmish import __version__
from skirmish.engine.dice import derive
from skirmish.engine.events import Alerted
from skirmish.engine.game import Game
from skirmish.engine.values import Fact
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.recipes import Recipe
from skirmish.lab.stages import Stage, stages_of
from skirmish.play.match import Match
from skirmish.rules.stages import is_getaway

if TYPE_CHECKING:  # Most batches gather no heat, and start sooner without it.
    from skirmish.lab.traces import Trace

_SEEDS = 10**15
"""A spreadsheet keeps fifteen digits."""
_BOARDS_KEPT = 3


def game_seed(seed: int, number: int) -> int:
    """The seed of one game of a batch.

    They count on from a derived start, so that no two games of a batch can share a seed.
    """
    return (derive("batch", seed) + number) % _SEEDS


class Job(NamedTuple):
    """What to play, and what to gather.

    `heat` and `facts` cost time and bytes, so they are gathered only when wanted.
    """

    recipe: Recipe
    seats: Mapping[str, str]
    seed: int
    heat: bool = False
    facts: bool = False


class Played(NamedTuple):
    """One game. If it has an `error`, it has nothing else."""

    error: str = ""
    result: str = ""
    grade: str = ""
    verdict: str = ""
    turns: int = 0
    alarm: tuple[int, str] | None = None
    facts: Mapping[str, Fact] | None = None
    traces: Mapping[str, "Trace"] | None = None
    stage: int = 0
    """The one that it ended in, counted from 0."""
    getaway: bool = False


class Chunk(NamedTuple):
    """Some games as a worker played them.

    `refusal` says why the scenario could not be built, in which case no game was played.
    """

    games: list[Played]
    seconds: float
    refusal: str = ""


class _Built:
    """A recipe's scenario."""

    def __init__(self, recipe: Recipe, loaded: Loaded) -> None:
        self.recipe, self.loaded = recipe, loaded

    @cached_property
    def _stages(self) -> tuple[Stage, ...]:
        return stages_of(self.loaded.scenario)

    def traces_of(self, game: Game) -> Mapping[str, "Trace"]:
        from skirmish.lab.traces import traces_of

        return traces_of(self._stages, game)


class Player:
    """Plays chunks of games. It keeps the last few boards that it built, since their caches are slow to fill."""

    def __init__(self) -> None:
        self.recent: list[_Built] = []
        self._one_at_a_time = threading.Lock()
        """A cluster's worker may have several threads, and a board's prepared shapes are not safe to share."""

    def play(self, job: Job, numbers: range) -> Chunk:
        if (wanted := job.recipe.version) != __version__:
            raise BadInput(f"a worker has Skirmish {__version__}, and this is {wanted}. Install the same on all.")
        with self._one_at_a_time:
            try:
                built = self._build(job.recipe)
            except BadInput as error:
                return Chunk([], 0.0, str(error))
            start = perf_counter()
            with _no_collecting():
                games = [_play(built, job, number) for number in numbers]
            return Chunk(games, perf_counter() - start)

    def _build(self, recipe: Recipe) -> _Built:
        # Compared as text, since to Python 1 equals true.
        if self.recent and ((last := self.recent[-1]).recipe is recipe or repr(last.recipe) == repr(recipe)):
            return last
        loaded = recipe.build(each.loaded for each in self.recent)
        others = [each for each in self.recent if each.loaded.scenario.board is not loaded.scenario.board]
        if len(others) >= _BOARDS_KEPT:
            # The scenario's own map is the one that variants keep coming back to, so another is dropped first.
            others.remove(next((each for each in others if each.loaded.map_document.data != recipe.map), others[0]))
        self.recent = [*others, _Built(recipe, loaded)]
        return self.recent[-1]


_this_process = Player()
"""Used only in a worker's process. Its tasks arrive as plain functions, so nothing else lasts from one to the next."""


def play_chunk(job: Job, numbers: range) -> Chunk:
    """The task that is sent to another process."""
    return _this_process.play(job, numbers)


@contextmanager
def _no_collecting() -> Iterator[None]:
    """A game makes many small records and few cycles, so collecting as it goes only rescans the board's caches."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def replayed(loaded: Loaded, seats: Mapping[str, str], seed: int) -> Match:
    """The one way in which the lab plays a game, whether to count it or to show it."""
    match = Match(loaded, seats, seed)
    match.play()
    return match


def _play(built: _Built, job: Job, number: int) -> Played:
    try:
        scenario = built.loaded.scenario
        game = replayed(built.loaded, job.seats, game_seed(job.seed, number)).game
        world = game.world
        alarms = ((step.world.turn, e.cause) for step in game.journal for e in step.events if isinstance(e, Alerted))
        return Played(
            result=world.result,
            grade=world.grade,
            verdict=scenario.presenter.verdict(world).title,
            turns=world.turn,
            alarm=next(alarms, None),
            facts=scenario.facts(world) if job.facts else None,
            traces=built.traces_of(game) if job.heat else None,
            stage=world.stage,
            getaway=is_getaway(scenario, world.stage),
        )
    except Exception as error:  # One game's fault must not lose the batch. It is counted, with its seed.
        return Played(error=" ".join(f"{type(error).__name__}: {error}".split())[:200])
