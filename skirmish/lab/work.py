"""What a worker does: a task, such as a few games, on a scenario that arrives as plain data."""

import gc
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from skirmish import __version__
from skirmish.engine.dice import derive
from skirmish.engine.events import Alerted
from skirmish.engine.game import Game
from skirmish.engine.values import Fact
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.recipes import Recipe
from skirmish.lab.footprints import Feature, Footprint, features_of, footprints_of, has_stalled
from skirmish.lab.stages import Stage, stages_of
from skirmish.play.plans import Strategy, played
from skirmish.rules.stages import is_getaway

if TYPE_CHECKING:  # Most batches gather no heat, and start sooner without it.
    from skirmish.lab.traces import Trace

_SEEDS = 10**15
"""A spreadsheet keeps fifteen digits."""
_BOARDS_KEPT = 3
_LONG_SECONDS = 3.0
"""So much work on one scenario may leave hundreds of megabytes behind, so that no other board is kept after it."""
_COLLECTING_SECONDS = 30.0
"""Garbage is looked for only after so much work."""
_GAMES_LITTER = 0.2
"""What a second of games counts for in that. They leave hardly any, where planning leaves whole planners."""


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
    tracked: int = 0
    """So many of its first games leave their footprints."""
    strategy: Strategy = Strategy()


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
    stalled: bool = False
    footprints: tuple[Footprint, ...] = ()


class Built:
    """A recipe's scenario. The expert's plans and all that he has learnt last as long as it does."""

    def __init__(self, recipe: Recipe, loaded: Loaded) -> None:
        self.recipe, self.loaded = recipe, loaded
        self.seconds = 0.0
        """Those that have been spent on it."""

    @cached_property
    def _stages(self) -> tuple[Stage, ...]:
        return stages_of(self.loaded.scenario)

    @cached_property
    def _features(self) -> list[list[Feature]]:
        scenario = self.loaded.scenario
        return [features_of(scenario, number) for number in range(len(scenario.stages))]

    def traces_of(self, game: Game) -> Mapping[str, "Trace"]:
        from skirmish.lab.traces import traces_of

        return traces_of(self._stages, game)

    def footprints_of(self, game: Game) -> tuple[Footprint, ...]:
        return footprints_of(self.loaded.scenario, self._features, game)


class Task(NamedTuple):
    """`work` must be able to travel to another process. Tasks of one `kin` are quickest in the same worker."""

    work: Callable[[Built], Any]
    kin: int | None = None
    words: str = ""
    """What to tell someone who waits for it."""


class Done(NamedTuple):
    """What came of a task. `refusal` says why the scenario could not be built, in which case nothing was done."""

    result: Any
    seconds: float
    refusal: str = ""


class Worker:
    """Does tasks. It keeps the last few boards that it built, since their caches are slow to fill."""

    _uncollected: ClassVar[float] = 0.0
    """The seconds of work, by any in this process, since garbage was last collected."""
    _litter: ClassVar[float] = 0.0
    """The same, with games counting for less."""

    def __init__(self) -> None:
        self.recent: list[Built] = []
        self._one_at_a_time = threading.Lock()
        """A cluster's worker may have several threads, and a board's prepared shapes are not safe to share."""

    def do(self, recipe: Recipe, work: Callable[[Built], Any]) -> Done:
        if recipe.version != __version__:
            raise BadInput(
                f"a worker has Skirmish {__version__}, and this is {recipe.version}. Install the same on all."
            )
        with self._one_at_a_time:
            try:
                built = self._build(recipe)
            except BadInput as error:
                return Done(None, 0.0, str(error))
            start = perf_counter()
            with _no_collecting():
                result = work(built)
            built.seconds += (seconds := perf_counter() - start)
            Worker._uncollected += seconds
            Worker._litter += seconds * (_GAMES_LITTER if getattr(work, "func", None) is play_games else 1)
            if Worker._litter > _COLLECTING_SECONDS:
                self._collect()
            return Done(result, seconds)

    def _build(self, recipe: Recipe) -> Built:
        # Compared as text, since to Python 1 equals true.
        if self.recent and (self.recent[-1].recipe is recipe or repr(self.recent[-1].recipe) == repr(recipe)):
            self.recent[-1].recipe = recipe  # The next task is likely to bring this very one.
            return self.recent[-1]
        loaded = recipe.build(each.loaded for each in self.recent)
        others = [each for each in self.recent if each.loaded.scenario.board is not loaded.scenario.board]
        if len(others) >= _BOARDS_KEPT:
            # The scenario's own map is the one that variants keep coming back to, so another is dropped first.
            others.remove(next((each for each in others if each.loaded.map_document.data != recipe.map), others[0]))
        # A new worker clears up after those who came before it.
        was_long = max((each.seconds for each in self.recent), default=Worker._uncollected) > _LONG_SECONDS
        if was_long:
            others = []
        self.recent = [*others, Built(recipe, loaded)]
        if was_long:
            self._collect()  # What an expert has learnt is full of cycles.
        return self.recent[-1]

    def _collect(self) -> None:
        Worker._uncollected = Worker._litter = 0.0
        gc.collect()


_this_process = Worker()
"""Used only in a worker's process. Its tasks arrive as plain functions, so nothing else lasts from one to the next."""


def do_elsewhere(recipe: Recipe, work: Callable[[Built], Any]) -> Done:
    """What is sent to another process."""
    return _this_process.do(recipe, work)


@contextmanager
def _no_collecting() -> Iterator[None]:
    """A game makes many small records and few cycles, so collecting as it goes only rescans the board's caches."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # This makes all that is new old, without the scan that would otherwise come at once.
        gc.freeze()
        gc.unfreeze()
        if was_on:
            gc.enable()


def fault_of(error: Exception) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())[:200]


def play_games(job: Job, numbers: range, built: Built) -> list[Played]:
    return [_play(built, job, number) for number in numbers]


def game_of(job: Job, number: int, built: Built) -> Game:
    """The one way in which a batch's game is played, whether to count it or to show it."""
    return played(built.loaded, job.seats, game_seed(job.seed, number), job.strategy).game


def _play(built: Built, job: Job, number: int) -> Played:
    try:
        scenario, game = built.loaded.scenario, game_of(job, number, built)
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
            stalled=has_stalled(scenario, game),
            footprints=built.footprints_of(game) if number < job.tracked else (),
        )
    except Exception as error:  # One game's fault must not lose the batch. It is counted, with its seed.
        return Played(error=fault_of(error))
