"""The Python API. `skirmish` exports these names, and the manual lists them."""

import os
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from skirmish.engine.values import Fact
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import Loaded, load_scenario
from skirmish.files.scenarios.orders import parse_orders, plan_of
from skirmish.files.scenarios.overrides import spelling_of
from skirmish.lab.lineup import Lineup, lab_seating
from skirmish.lab.solving import Solution
from skirmish.lab.study import Study
from skirmish.lab.variants import axes_of, every_combination
from skirmish.lab.workers import Work, Workers
from skirmish.play.forecast import DroppedOrder, forecast
from skirmish.play.match import Match, fresh_seed
from skirmish.play.seats import DEFAULT_BOT, ORDERS, Orders, seating
from skirmish.play.story import log_lines

__all__ = ["BadInput", "balance", "load", "odds", "play", "solve"]

Source = Loaded | str | os.PathLike[str]


class Result(NamedTuple):
    """How one game ended."""

    facts: dict[str, Fact]
    log: list[str]
    seed: int


class Odds(NamedTuple):
    """The chances of what a plan may lead to. `games` is how many were sampled, if the odds are not exact."""

    facts: dict[str, dict[Fact, Fraction]]
    exact: bool
    unexplored: Fraction
    games: int
    dropped: list[DroppedOrder]


def load(scenario: Source, changes: Mapping[str, Any] | None = None) -> Loaded:
    """A scenario by its path or name, with `changes` as `--set` would make them."""
    sets = [f"{key}={spelling_of(value)}" for key, value in (changes or {}).items()]
    if isinstance(scenario, Loaded):
        return scenario.changed(sets) if sets else scenario
    return load_scenario(os.fspath(scenario), sets)


def play(
    scenario: Source,
    *,
    seed: int | None = None,
    bots: Mapping[str, str] | None = None,
    orders: str | None = None,
    turns: int | None = None,
) -> Result:
    """Play one game, as `skirmish run` does. `orders` is the text of an orders file."""
    _check_turns(turns)
    loaded = load(scenario)
    seats = _seats(loaded, bots, DEFAULT_BOT if orders is None else ORDERS)
    written = Orders(parse_orders(orders or "", loaded.scenario))
    match = Match(loaded, seats, fresh_seed() if seed is None else seed, written)
    match.play(turns)
    return Result(loaded.scenario.facts(match.game.world), log_lines(match.game.events()), match.seed)


def odds(
    scenario: Source, orders: str = "", *, turns: int = 1, bots: Mapping[str, str] | None = None, seed: int = 0
) -> Odds:
    """The chance of each value of each fact after a plan, as `skirmish odds` gives it."""
    _check_turns(turns)
    loaded = load(scenario)
    found = forecast(loaded, _seats(loaded, bots, ORDERS), Orders(parse_orders(orders, loaded.scenario)), turns, seed)
    return Odds(found.facts, not found.games, found.unexplored, found.games, found.dropped)


def balance(
    scenario: Source,
    games: int = 200,
    *,
    seed: int = 0,
    bots: Mapping[str, str] | None = None,
    vary: Mapping[str, Sequence[Any]] | None = None,
    styles: bool = False,
    rank: bool = False,
    probe: bool = False,
    orders: str | None = None,
    jobs: int = 1,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Play many games, and give the document that `skirmish balance --json` prints."""
    _check_counts(games, jobs)
    loaded = load(scenario)
    plans = [] if orders is None else [plan_of("Your orders", orders, loaded.scenario)]
    study = Study(loaded, lab_seating(loaded.scenario, _flags(bots)), seed, games, plans=plans)
    axes = axes_of(f"{key}={','.join(map(spelling_of, values))}" for key, values in (vary or {}).items())
    study.add_variants(every_combination(loaded, axes))
    if styles:
        study.add_styles(games)
    if rank:
        study.add_single_changes(games)
    if probe:
        study.add_probes(games)
    _finish(study.work, Workers(jobs, cluster))
    return study.document()


def solve(
    scenario: Source,
    games: int = 200,
    *,
    seed: int = 0,
    bots: Mapping[str, str] | None = None,
    jobs: int = 1,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Find the best plan, and give the document that `skirmish solve --json` prints."""
    _check_counts(games, jobs)
    loaded = load(scenario)
    solution = Solution(Lineup(loaded, lab_seating(loaded.scenario, _flags(bots)), seed), games)
    _finish(solution.work, Workers(jobs, cluster))
    return solution.document()


def _finish(work: Callable[[Workers], Work], workers: Workers) -> None:
    with workers:
        for _ in work(workers):
            pass


def _check_counts(games: int, jobs: int) -> None:
    if games < 1 or jobs < 1:
        raise BadInput("games and jobs must each be at least 1.")


def _check_turns(turns: int | None) -> None:
    if turns is not None and turns < 0:
        raise BadInput(f"turns must be at least 0, not {turns}.")


def _seats(loaded: Loaded, bots: Mapping[str, str] | None, others: str) -> dict[str, str]:
    return seating(loaded.scenario, _flags(bots), others)


def _flags(bots: Mapping[str, str] | None) -> list[str]:
    return [f"{side}={bot}" for side, bot in (bots or {}).items()]
