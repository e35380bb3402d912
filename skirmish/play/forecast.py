"""The odds of a plan: exact where it can be enumerated, and sampled where it cannot."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from skirmish.engine.dice import derive
from skirmish.engine.odds import TooManyWorlds, spread
from skirmish.engine.questions import Choose, Order
from skirmish.engine.values import Fact
from skirmish.engine.world import AnyWorld
from skirmish.files.scenarios import Loaded
from skirmish.play.match import Match
from skirmish.play.seats import ORDERS, Orders, bot_order

MOST_STEPS = 100_000
MOST_STEPS_WITH_BOTS = 5_000
SAMPLES = 2_000
SAMPLES_WITH_BOTS = 200


class Forecast(NamedTuple):
    """`games` is how many were sampled, and 0 where the odds are exact."""

    facts: dict[str, dict[Fact, Fraction]]
    unexplored: Fraction
    games: int


def forecast(loaded: Loaded, seats: Mapping[str, str], orders: Orders, turns: int, seed: int) -> Forecast:
    scenario = loaded.scenario
    bots = any(seat != ORDERS for seat in seats.values())

    def decide(world: AnyWorld, question: Choose[Any], note: Any) -> tuple[Order, Hashable]:
        # What was spent in an earlier turn is forgotten, so that it does not keep equal worlds apart.
        turn, used, asked = note if note and note[0] == world.turn else (world.turn, frozenset(), ())
        if seats[question.seat] == ORDERS:
            order, used, _ = orders.answer(turn, question, used)
        else:
            order = bot_order(scenario, seats, seed, world, question, asked.count((question.figure, question.key)))
            asked = (*asked, (question.figure, question.key))
        return order, (turn, used, asked)

    try:
        limit = MOST_STEPS_WITH_BOTS if bots else MOST_STEPS
        exact = spread(scenario, scenario.start, decide, lambda world: world.has_ended(turns), limit)
        return Forecast(_tally((scenario.facts(w), chance) for w, chance in exact.worlds), exact.unexplored, 0)
    except TooManyWorlds:
        games = SAMPLES_WITH_BOTS if bots else SAMPLES
    ends: Counter[tuple[tuple[str, Fact], ...]] = Counter()
    for number in range(games):
        match = Match(loaded, seats, derive("sample", seed, number), orders)
        match.play(turns)
        ends[tuple(scenario.facts(match.game.world).items())] += 1
    return Forecast(_tally((dict(facts), Fraction(count, games)) for facts, count in ends.items()), Fraction(0), games)


def _tally(ends: Iterable[tuple[dict[str, Fact], Fraction]]) -> dict[str, dict[Fact, Fraction]]:
    facts: dict[str, dict[Fact, Fraction]] = {}
    for values, chance in ends:
        for name, value in values.items():
            chances = facts.setdefault(name, {})
            chances[value] = chances.get(value, 0) + chance
    return facts
