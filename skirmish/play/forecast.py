"""The odds of a plan: exact where it can be enumerated, and sampled where it cannot."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple

from skirmish.engine.dice import derive
from skirmish.engine.odds import TooManyWorlds, spread
from skirmish.engine.questions import Choose, Order
from skirmish.engine.values import Fact, Id
from skirmish.engine.world import AnyWorld
from skirmish.files.scenarios.loading import Loaded
from skirmish.play.match import Match
from skirmish.play.seats import ORDERS, Dropped, Orders, bot_order

MOST_STEPS = 100_000
MOST_STEPS_WITH_BOTS = 5_000
SAMPLES = 2_000
SAMPLES_WITH_BOTS = 200


Progress = Callable[[str, int, int | None], None]


class DroppedOrder(NamedTuple):
    """A written order, a reason why it may not be carried out, and the chance of that."""

    line: int
    turn: int
    figure: Id
    order: str
    reason: str
    chance: Fraction


class Forecast(NamedTuple):
    """`games` is how many were sampled, and 0 where the odds are exact."""

    facts: dict[str, dict[Fact, Fraction]]
    unexplored: Fraction
    games: int
    dropped: list[DroppedOrder]


class _Branch(NamedTuple):
    """What one branch remembers of its turn. Earlier turns are forgotten, lest they keep equal worlds apart."""

    turn: int
    used: frozenset[int] = frozenset()
    asked: tuple[tuple[Id, str], ...] = ()
    dropped: tuple[Dropped, ...] = ()
    """In the step under way."""


def _this_turn(branch: _Branch | None, world: AnyWorld) -> _Branch:
    return branch if branch and branch.turn == world.turn else _Branch(world.turn)


def forecast(
    loaded: Loaded,
    seats: Mapping[str, str],
    orders: Orders,
    turns: int,
    seed: int,
    *,
    progress: Progress = lambda words, done, total: None,
) -> Forecast:
    scenario = loaded.scenario
    bots = any(seat != ORDERS for seat in seats.values())
    dropped: dict[Dropped, Fraction] = defaultdict(Fraction)
    branches = count(1)

    def decide(world: AnyWorld, question: Choose[Any], note: _Branch | None) -> tuple[Order, _Branch]:
        branch = _this_turn(note, world)
        if seats[question.seat] == ORDERS:
            order, used, refused = orders.answer(world.turn, question, branch.used)
            return order, branch._replace(used=used, dropped=(*branch.dropped, *refused))
        asked = (question.figure, question.key)
        order = bot_order(scenario, seats, seed, world, question, branch.asked.count(asked))
        return order, branch._replace(asked=(*branch.asked, asked))

    def stepped(world: AnyWorld, note: _Branch | None, chance: Fraction) -> _Branch:
        progress(f"Counting the branches of turn {world.turn}", next(branches), None)
        branch = _this_turn(note, world)
        used, lapsed = orders.lapsed(scenario, world, branch.used)
        for order in (*branch.dropped, *lapsed):
            dropped[order] += chance
        return _Branch(branch.turn, used, branch.asked)

    stepped(scenario.start, None, Fraction(1))
    try:
        limit = MOST_STEPS_WITH_BOTS if bots else MOST_STEPS
        exact = spread(scenario, scenario.start, decide, lambda world: world.has_ended(turns), limit, stepped)
        facts = _tally((scenario.facts(world), chance) for world, chance in exact.worlds)
        return Forecast(facts, exact.unexplored, 0, _listed(dropped))
    except TooManyWorlds:
        games = SAMPLES_WITH_BOTS if bots else SAMPLES
    dropped.clear()
    ends: Counter[tuple[tuple[str, Fact], ...]] = Counter()
    for number in range(games):
        progress("Too many branches to count: sampling games", number, games)
        match = Match(loaded, seats, derive("sample", seed, number), orders)
        match.play(turns)
        ends[tuple(scenario.facts(match.game.world).items())] += 1
        for order in match.dropped:
            dropped[order] += Fraction(1, games)
    facts = _tally((dict(end), Fraction(times, games)) for end, times in ends.items())
    return Forecast(facts, Fraction(0), games, _listed(dropped))


def _listed(dropped: Mapping[Dropped, Fraction]) -> list[DroppedOrder]:
    found = [
        DroppedOrder(written.line, written.turn, written.figure, str(written.order), reason, chance)
        for (written, reason), chance in dropped.items()
    ]
    return sorted(found, key=lambda order: (order.line, -order.chance, order.reason))


def _tally(ends: Iterable[tuple[dict[str, Fact], Fraction]]) -> dict[str, dict[Fact, Fraction]]:
    facts: dict[str, dict[Fact, Fraction]] = {}
    for values, chance in ends:
        for name, value in values.items():
            chances = facts.setdefault(name, {})
            chances[value] = chances.get(value, 0) + chance
    return facts
