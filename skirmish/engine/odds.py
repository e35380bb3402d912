"""Exact odds, by running the rules once for each distinct reading of each roll."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import partial, reduce
from math import prod, sqrt
from operator import sub
from typing import Any, Generic, NamedTuple, TypeVar

from skirmish.engine.questions import PASS, Answer, Choose, Order, Question, Rule
from skirmish.engine.rolls import H, Roll
from skirmish.engine.steps import Rules, Running
from skirmish.engine.world import AnyWorld

SMALLEST_BRANCH = Fraction(1, 10**8)
"""A run of rolls within one step that is rarer than this is left unexplored, so that rerolls end."""

MOST_THROWS = 100_000

Decide = Callable[[AnyWorld, Choose[Any], Any], tuple[Order, Hashable]]
"""Answers a choice, given what it noted at the last one (None at first), and returns its new note."""

Stepped = Callable[[AnyWorld, Any, Fraction], Hashable]
"""Told of each world that a step leads to, with the note and the chance of that branch. It returns the note to keep."""

_Branch = tuple[AnyWorld, Hashable, Fraction]
"""A world, its note and its chance."""
_CERTAIN = Fraction(1)


class TooManyWorlds(Exception):
    """The plan branches past the limit given, and can only be sampled."""


class Spread(NamedTuple):
    """Every world that play can lead to, with its chance."""

    worlds: list[tuple[AnyWorld, Fraction]]
    unexplored: Fraction

    def chance(self, wanted: Callable[[AnyWorld], object]) -> Fraction:
        return sum((chance for world, chance in self.worlds if wanted(world)), Fraction(0))


def always_pass(world: AnyWorld, question: Choose[Any], note: Hashable) -> tuple[Order, Hashable]:
    return Order(PASS), note


def never(world: AnyWorld) -> bool:
    return False


def spread(
    rules: Rules,
    world: AnyWorld,
    decide: Decide = always_pass,
    until: Callable[[AnyWorld], object] = never,
    most_steps: int | None = None,
    stepped: Stepped | None = None,
) -> Spread:
    """Play on from `world` along every branch, until `until` holds or the agenda is empty."""
    waiting: dict[tuple[int, int], list[_Branch]] = {}
    done: list[_Branch] = []

    def reach(after: AnyWorld, note: Hashable, chance: Fraction) -> None:
        if not after.agenda or until(after):
            done.append((after, None, chance))
        else:
            waiting.setdefault((after.turn, -len(after.agenda)), []).append((after, note, chance))

    reach(world, None, _CERTAIN)
    steps = 0
    while waiting:
        # Worlds with the longest agenda are the furthest behind; letting them catch up lets them merge.
        batch = _merged(waiting.pop(min(waiting)))
        steps += len(batch)
        if most_steps is not None and steps > most_steps:
            raise TooManyWorlds
        for before, note, chance in batch:
            start = partial(Running, rules, before, recording=False)
            for running, later_note, share in _branches(start, partial(decide, before), note):
                after, later = running.finished(), chance if share == 1 else chance * share
                reach(after, stepped(after, later_note, later) if stepped else later_note, later)
    worlds = [(after, chance) for after, _, chance in _merged(done)]
    return Spread(worlds, reduce(sub, [chance for _, chance in worlds], _CERTAIN))


def _merged(branches: list[_Branch]) -> list[_Branch]:
    """Equal ones become one. A world is slow to hash, and most steps leave only one."""
    if len(branches) == 1:
        return branches
    places: dict[Hashable, int] = {}
    merged: list[_Branch] = []
    for world, note, chance in branches:
        place = places.setdefault((world.key(), note), len(merged))
        if place == len(merged):
            merged.append((world, note, chance))
        else:
            merged[place] = (world, note, merged[place][2] + chance)
    return merged


class _Dicing(Generic[H]):
    """A rule that asks only for dice, part-way through. It has a `result` once it has no `question`."""

    result: H

    def __init__(self, rule: Callable[[], Rule[H]]) -> None:
        self._rule = rule()
        self._send(None)

    def give(self, answer: Answer) -> None:
        assert isinstance(self.question, Roll)
        assert not isinstance(answer, Order)
        self._send(self.question.reading(answer))

    def _send(self, reading: object) -> None:
        try:
            self.question: Question | None = self._rule.send(reading)
        except StopIteration as end:
            self.question, self.result = None, end.value


R = TypeVar("R", bound=Running | _Dicing[Any])


def _branches(
    start: Callable[[], R], decide: Callable[[Choose[Any], Hashable], tuple[Order, Hashable]], note: Hashable
) -> Iterator[tuple[R, Hashable, Fraction | int]]:
    """The ways one rule can go. A generator cannot be copied, so each fork starts it again and replays the answers."""
    forks: list[tuple[tuple[Answer, ...], Hashable, Fraction | int]] = [((), note, 1)]
    while forks:
        answers, note, share = forks.pop()
        running = start()
        for answer in answers:
            running.give(answer)
        while (question := running.question) and share >= SMALLEST_BRANCH:
            if isinstance(question, Roll):
                throws = prod(question.dice)
                if throws > MOST_THROWS and not (question.summed or question.pooled):
                    raise TooManyWorlds
                first, *others = question.outcomes().values()
                forks += [((*answers, faces), note, share * Fraction(ways, throws)) for faces, ways in others]
                answer, share = first[0], share * Fraction(first[1], throws)
            else:
                answer, note = decide(question, note)
            answers += (answer,)
            running.give(answer)
        if running.question is None:
            yield running, note, share


def outcomes_of(rule: Callable[[], Rule[H]]) -> dict[H, Fraction]:
    """The chance of each result of a rule that asks only for dice."""
    found: dict[H, Fraction] = {}
    for dicing, _, share in _branches(lambda: _Dicing(rule), lambda _, note: (Order(PASS), note), None):
        found[dicing.result] = found.get(dicing.result, Fraction(0)) + share
    return found


def interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share seen `count` times in `total`."""
    if not total:
        return 0.0, 1.0
    z = 1.959964
    share, weight = count / total, z * z / total
    middle = (share + weight / 2) / (1 + weight)
    half = z * sqrt(share * (1 - share) / total + weight / (4 * total)) / (1 + weight)
    return (max(0.0, middle - half) if count else 0.0), (min(1.0, middle + half) if count < total else 1.0)
