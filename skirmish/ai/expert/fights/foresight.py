"""Looking ahead on the real rules: the questions that may follow from a world, and where some way of choosing leads.

Likely outcomes are each followed. Unlikely ones are pooled, and one stands for its pool, so the work is bounded.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache
from math import ceil, prod
from random import Random
from typing import Any, NamedTuple

from skirmish.ai.expert.briefing import Briefing
from skirmish.engine.dice import derive
from skirmish.engine.odds import MOST_THROWS
from skirmish.engine.questions import PASS, Answer, Choose, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.steps import Running
from skirmish.engine.values import Faces
from skirmish.engine.world import AnyWorld
from skirmish.rules.mission import views

LONGEST_LINE = 400  # In questions. Play that goes on for longer is taken to be going round in circles.
A_CHOICE = 3  # The work of a careful bot's order, in steps of the rules.
A_SQUARE_INCH = 0.008  # What each of the map's adds to that, since he weighs all the ground.
A_VISIT = 0.1  # The work of passing a moment that is known already.
MOST_WHIMS = 5  # A bot may toss a coin, so at a likely moment it is asked so many times.
LINES_A_WHIM = 8
STRATA = 8  # So many draws for one roll are spread evenly between the worst luck and the best.

Throws = list[tuple[Faces, int]]
"""For some outcomes of a roll, a throw that gives each and the number of throws that do."""


class Moment:
    """A question, with the world as its step began and the answers since. Where play is over there is no question."""

    __slots__ = ("answers", "careful", "following", "question", "refused", "running", "throws", "world")

    def __init__(self, world: AnyWorld, answers: tuple[Answer, ...] = (), running: Running | None = None) -> None:
        self.world, self.answers, self.running = world, answers, running
        self.question = running.question if running else None
        self.following: dict[Answer, Moment] = {}
        self.refused: set[Order] = set()
        self.careful: dict[int, Order] = {}
        self.throws: tuple[Throws, Throws] | None = None


Policy = Callable[[Moment, Choose[Any], int], Order | None]
"""It is also given a whim, which takes the place of a bot's key. With no order, the look ends there."""


class Grain(NamedTuple):
    """How finely chance is followed."""

    lines: int
    """An outcome is followed by itself if one in so many games would come to it."""
    parts: int = 1000
    """The most pools into which one roll is cut."""
    middling: bool = False
    """Whether a pool's middle outcome stands for it. That is steadier than a drawn one, but is fair only at first."""


class Foresight:
    """Equal moments are one object, so lines that meet are followed once. `work` counts the steps that were run."""

    def __init__(self, briefing: Briefing) -> None:
        self.briefing, self.setting = briefing, briefing.setting
        self.work = 0.0
        self._moments: dict[Hashable, Moment] = {}

    def at(self, world: AnyWorld) -> Moment:
        """The first question that a world comes to."""
        while world.agenda:
            running = self._start(world)
            answers = _pass_what_is_forced(running)
            if running.question:
                return self._moments.setdefault(world.key(), Moment(world, answers, running))
            world = running.table.frozen()
        return self._moments.setdefault(world.key(), Moment(world))

    def after(self, moment: Moment, answer: Answer) -> Moment:
        if answer not in moment.following:
            # A rule cannot be copied, so only the first answer can go on from where it stopped.
            running, moment.running = moment.running, None
            if running is None:
                running = self._start(moment.world)
                for earlier in moment.answers:
                    running.give(earlier)
            running.give(answer)
            answers = (*moment.answers, answer, *_pass_what_is_forced(running))
            is_done = running.question is None
            following = self.at(running.table.frozen()) if is_done else Moment(moment.world, answers, running)
            moment.following[answer] = following
        return moment.following[answer]

    def allows(self, moment: Moment, question: Choose[Any], order: Order) -> bool:
        if order not in moment.following and order not in moment.refused:
            self.work += 1
            if question.refusal(order):
                moment.refused.add(order)
        return order not in moment.refused

    def _start(self, world: AnyWorld) -> Running:
        self.work += 1
        return Running(self.setting, world, recording=False)

    def carefully(self, moment: Moment, question: Choose[Any], whim: int = 0) -> Order:
        """What the ordinary player of either side would order."""
        if whim not in moment.careful:
            seat, is_a_go = question.seat, question.key in self.setting.activation.keys
            self.work += A_CHOICE + is_a_go * A_SQUARE_INCH * prod(self.setting.board.plan.size)
            view = views.view(self.setting, moment.world, seat)
            bot = self.briefing.careful[seat]
            moment.careful[whim] = bot(self.setting.known_to(seat), view, question, derive(self.work))
        return moment.careful[whim]

    def ends(self, starts: Iterable[Moment], policy: Policy, grain: Grain) -> dict[Moment, float]:
        """Where play stops, with the chance of each. Any start is as likely as another."""
        return {moment: chance for moment, chance, is_end in self.lines(starts, policy, grain) if is_end}

    def lines(self, starts: Iterable[Moment], policy: Policy, grain: Grain) -> Iterator[tuple[Moment, float, bool]]:
        """Each choice on the way with its chance, and then each end. The flag tells which it is."""
        waiting: defaultdict[tuple[int, ...], defaultdict[Moment, float]] = defaultdict(lambda: defaultdict(float))
        ends: defaultdict[Moment, float] = defaultdict(float)
        drawn: Counter[Hashable] = Counter()

        def reach(moment: Moment, chance: float) -> None:
            # Those with the longest agenda are the furthest behind, and letting them catch up lets lines meet.
            waiting[moment.world.turn, -len(moment.world.agenda), len(moment.answers)][moment] += chance

        starts = list(starts)
        for start in starts:
            reach(start, 1 / len(starts))
        left = LONGEST_LINE * grain.lines
        while waiting:
            for moment, chance in waiting.pop(min(waiting)).items():
                question, left = moment.question, left - 1
                self.work += A_VISIT
                if isinstance(question, Roll) and left > 0:
                    which = (moment.world.turn, question.figure, question.key)
                    luck = 0.5 if grain.middling else _luck(which, drawn[which])
                    drawn[which] += 1
                    for faces, share in _throws(moment, question, chance * grain.lines, grain, luck):
                        reach(self.after(moment, faces), chance * share)
                elif isinstance(question, Choose) and left > 0 and policy(moment, question, 0):
                    yield moment, chance, False
                    whims = 1 if grain.middling else min(MOST_WHIMS, ceil(chance * grain.lines / LINES_A_WHIM))
                    for order in filter(None, (policy(moment, question, whim) for whim in range(whims))):
                        reach(self.after(moment, order), chance / whims)
                else:
                    ends[moment] += chance
        yield from ((moment, chance, True) for moment, chance in ends.items())


def _pass_what_is_forced(running: Running) -> tuple[Answer, ...]:
    passes: tuple[Answer, ...] = ()
    while isinstance(running.question, Choose) and running.question.forced:
        running.give(Order(PASS))
        passes += (Order(PASS),)
    return passes


@lru_cache(4096)
def _luck(which: Hashable, times: int) -> float:
    """From 0 to 1. It is the same for every policy, so that their luck cancels when they are compared."""
    stratum = Random(derive(which, times // STRATA)).sample(range(STRATA), STRATA)[times % STRATA]
    return (stratum + Random(derive(which, times)).random()) / STRATA


def _throws(moment: Moment, roll: Roll[Any], lines: float, grain: Grain, luck: float) -> Iterator[tuple[Faces, float]]:
    """One throw for each pool of a roll's outcomes, with the pool's share. `lines` is how many have come to it."""
    total = prod(roll.dice)
    if total > MOST_THROWS and not (roll.summed or roll.pooled):
        chance = Random(luck)
        yield tuple(chance.choice(roll.faces(sides)) for sides in roll.dice), 1.0
        return
    if moment.throws is None:
        moment.throws = ([], [])
        for reading, throw in roll.outcomes().items():
            moment.throws[bool(roll.side and roll.good(reading))].append(throw)
    failures, successes = moment.throws
    # Success is never pooled with failure while there are lines to spare, however unlikely either is.
    for kind in (failures, successes) if lines > (1 if grain.middling else 2) else (failures + successes,):
        for pool in _pools(kind, total / min(lines, grain.parts)):
            ways = sum(ways for _, ways in pool)
            yield _drawn(pool, luck * ways), ways / total


def _pools(throws: Throws, least: float) -> list[Throws]:
    """Neighbouring throws, put together until they have `least` ways. What is left over joins the last pool."""
    pools: list[Throws] = []
    pool, ways = [], 0
    for throw in throws:
        pool.append(throw)
        if (ways := ways + throw[1]) >= least:
            pools.append(pool)
            pool, ways = [], 0
    if pools:
        pools[-1] += pool
    return pools or ([pool] if pool else [])


def _drawn(pool: Throws, place: float) -> Faces:
    for faces, ways in pool:
        if (place := place - ways) < 0:
            return faces
    return pool[-1][0]
