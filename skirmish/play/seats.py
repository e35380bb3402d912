"""The answerers of a side's choices: a bot, or written orders."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from skirmish.ai.caching import kept
from skirmish.engine.dice import derive
from skirmish.engine.events import Noted
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.world import AnyWorld
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.orders import Written
from skirmish.rules.schema import named
from skirmish.rules.system import EXPERT, MOST_ASKED, Bot, Scenario

if TYPE_CHECKING:  # Most games have no expert, and start sooner without him.
    from skirmish.ai.expert.expert import Expert, Plan

HUMAN = "human"
ORDERS = "orders"
DEFAULT_BOT = "careful"


def bot_names(scenario: Scenario, side: str) -> tuple[str, ...]:
    return (*scenario.bots(side), EXPERT)


def side_named(scenario: Scenario, name: str, flag: str) -> str:
    try:
        return named(name, scenario.sides, "side")
    except ValueError as error:
        raise BadInput(f"{flag} {name}: {error}") from None


def seating(
    scenario: Scenario, bots: Iterable[str] = (), others: str | Mapping[str, str] = DEFAULT_BOT
) -> dict[str, str]:
    """Who plays each side, given some `SIDE=NAME`s."""
    seats = dict.fromkeys(scenario.sides, others) if isinstance(others, str) else dict(others)
    for given in bots:
        side, equals, name = given.partition("=")
        try:
            if not equals:
                raise ValueError(f"write SIDE=NAME, such as {next(iter(seats))}=random")
            side = named(side, scenario.sides, "side")
            seats[side] = named(name, bot_names(scenario, side), "bot")
        except ValueError as error:
            raise BadInput(f"--bot {given}: {error}") from None
    return seats


def bot_order(
    scenario: Scenario,
    seats: Mapping[str, str],
    seed: int,
    world: AnyWorld,
    question: Choose[Any],
    asked: int = 0,
    *,
    plan: "Plan | None" = None,
    opposing: "Plan | None" = None,
    overruled: bool = False,
) -> Order:
    """A bot is given its side's view and a key of its own, never the seed that the dice come from.

    An expert on the first side follows `plan`, and one on the second `opposing`. With none, he makes his own.
    """
    if question.forced or asked >= MOST_ASKED:
        return Order(PASS)
    key = derive("bot", seed, world.turn, question.figure, question.key, asked)
    view = scenario.view(world, question.seat)
    own = plan if question.seat == next(iter(scenario.sides)) else opposing
    if overruled and seats[question.seat] == EXPERT:
        own = _after_a_ruling(_expert(scenario, question.seat).following(own), world.stage)
    return _bot(scenario, question.seat, seats[question.seat], own)(scenario.setting_for(view), view, question, key)


def settled_order(
    scenario: Scenario, seats: Mapping[str, str], world: AnyWorld, question: Choose[Any], plan: "Plan | None"
) -> Order | None:
    """What `bot_order` would give with any seed, where that can be told: from an expert who is following his plan."""
    if seats[question.seat] != EXPERT or question.seat != next(iter(scenario.sides)):
        return None
    view = scenario.view(world, question.seat)
    return _expert(scenario, question.seat).following(plan).settled(scenario.setting_for(view), view, question)


def _after_a_ruling(expert: "Expert", stage: int) -> "Plan":
    """He looks at the table afresh in following a way, but a line is only the orders that won before it was changed."""
    way = expert.way_in(stage)
    return (way._replace(line=(), sharp=True) if way.line else way,) * (stage + 1)


def _bot(scenario: Scenario, side: str, name: str, plan: "Plan | None") -> Bot:
    return _expert(scenario, side).following(plan) if name == EXPERT else scenario.bots(side)[name]


@kept(2)
def _expert(scenario: Scenario, side: str) -> "Expert":
    from skirmish.ai.expert.expert import expert_of

    return expert_of(scenario, side)


class Dropped(NamedTuple):
    """A written order that could not be carried out."""

    written: Written
    reason: str

    def __str__(self) -> str:
        return f"Order dropped (line {self.written.line}): {self.written.figure} {self.written.order}"

    @property
    def note(self) -> Noted:
        return Noted(text=str(self), detail=f"{self.reason}.")


def _in_sequence(entries: list[Written], question: Choose[Any]) -> list[Written]:
    """By the rank of their verbs. A verb with no rank is free, and follows every order written before it."""
    ranks, latest = question.sequence or {}, 0
    ranked: list[tuple[float, Written]] = []
    for entry in entries:
        latest = max(latest, ranks.get(entry.order.verb, 0))
        ranked.append((inf if entry.order.verb == PASS else ranks.get(entry.order.verb, latest), entry))
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]


class Orders:
    """`used` holds the lines already spent. The caller keeps it, so that the odds can fork it."""

    def __init__(self, written: Iterable[Written] = ()) -> None:
        self.written = tuple(written)
        self._by_turn: dict[int, list[Written]] = {}
        for entry in self.written:
            self._by_turn.setdefault(entry.turn, []).append(entry)

    def answer(
        self, turn: int, question: Choose[Any], used: frozenset[int]
    ) -> tuple[Order, frozenset[int], list[Dropped]]:
        """The first of a figure's orders that answers the question, and any before it that had to be dropped."""
        dropped: list[Dropped] = []
        entries = self._by_turn.get(turn, [])
        if question.sequence:
            entries = _in_sequence([entry for entry in entries if entry.figure == question.figure], question)
        for entry in entries:
            fits = entry.order.verb in question.verbs or entry.order.verb == PASS
            if fits and entry.figure == question.figure and entry.line not in used:
                used |= {entry.line}
                if not (reason := question.refusal(entry.order)):
                    return entry.order, used, dropped
                dropped.append(Dropped(entry, reason))
        return Order(PASS), used, dropped

    def lapsed(self, scenario: Scenario, world: AnyWorld, used: frozenset[int]) -> tuple[frozenset[int], list[Dropped]]:
        """If a turn has just ended, its orders that found no question to answer."""
        if not world.has_ended(world.turn):
            return used, []
        left = [entry for entry in self._by_turn.get(world.turn, ()) if entry.line not in used]
        dropped = [Dropped(entry, scenario.commands.excuse(world, entry.figure, entry.order)) for entry in left]
        return used.union(entry.line for entry in left), dropped
