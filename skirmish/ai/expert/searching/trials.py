"""Rehearsing one order with kind dice, or unkind ones, to see what it does and how likely that is."""

from collections.abc import Mapping
from math import dist, prod
from typing import Any, NamedTuple

from skirmish.ai.expert.briefing import imagined_dice
from skirmish.ai.expert.jobs import Gain, Job, gains_in, shows
from skirmish.ai.expert.practice import Practice, kind_dice, rise
from skirmish.engine.events import Event, Hurt
from skirmish.engine.questions import PASS, Answer, Choose, Order, Question
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Faces, Id
from skirmish.engine.world import AnyWorld

MOST_TURNS = 5  # An order that has gained nothing after so many turns of trying is taken to gain nothing.
LONGEST_TASK = 15  # Unless it is wearing down a thing.
A_STRIDE = 2.0  # An order that takes its doer further than this is a way of moving.

RollName = tuple[Id, str]


class Trial(NamedTuple):
    first: AnyWorld
    """As the doer's next turn begins."""
    last: AnyWorld
    """The same, once something was gained. If nothing was, it is `first`."""
    at_once: AnyWorld | None
    """As he was next asked in the same turn, if he could then still move."""
    gains: frozenset[Gain]
    chances: tuple[float, ...]
    """Of the dice being so kind, in each turn."""
    rolls: frozenset[RollName]
    given: bool
    hurt: bool
    is_rough: bool
    """Whether it turned on dice that favour nobody in themselves, so that its chances are only a guess."""


class Sampling(NamedTuple):
    """In place of kind dice, any dice, for so many turns."""

    key: int
    turns: int


class _Trying:
    """Answers for one trial. Each doer gives his order once in a turn, if he can. Everyone else is idle."""

    def __init__(
        self, practice: Practice, orders: Mapping[Id, Order], about: set[Id], usual: frozenset[RollName], *, kind: bool
    ) -> None:
        self.practice, self.orders, self.doer = practice, orders, next(iter(orders))
        self.about, self.usual, self.kind = about, usual, kind
        self.chances: list[float] = []
        self.rolls: set[RollName] = set()
        self.given: set[tuple[Id, int]] = set()
        self.at_once: AnyWorld | None = None
        self.events: list[Event] = []
        self.turn = self._thrown = 0
        self.is_rough = False
        self.sampling: Sampling | None = None

    def play_a_turn(self, world: AnyWorld) -> AnyWorld:
        self.turn = world.turn
        return self.practice.play(world, self.answer, world.turn + 1, self.events)

    def answer(self, world: AnyWorld, question: Question) -> Answer | None:
        if isinstance(question, Roll):
            return self._throw(world, question)
        if not self.practice.is_our_go(question) or question.figure not in self.orders:
            return self.practice.idly(world, question)
        if world.turn > self.turn:
            return None if question.figure == self.doer else Order(PASS)
        return self._order(world, question)

    def _throw(self, world: AnyWorld, roll: Roll[Any]) -> Faces:
        """Only the rolls that the order itself brings about are counted, or made unkind."""
        name = (roll.figure, roll.key)
        # An order that is aimed at a place is about whoever it makes roll.
        counts = (roll.figure in self.about or "" in self.about) and name not in self.usual
        if counts and self.sampling:
            self._thrown += 1
            return imagined_dice(self.sampling.key, world, roll, self._thrown)
        self.is_rough |= counts and not roll.side
        faces, chance = kind_dice(roll, self.practice.side, kind=self.kind or not counts)
        self.rolls.add(name)
        if counts and chance < 1:
            self.chances.append(chance)
        return faces

    def _order(self, world: AnyWorld, question: Choose[Any]) -> Order:
        order, now = self.orders[question.figure], (question.figure, world.turn)
        if now in self.given:
            if question.figure == self.doer and not self.at_once and self.practice.paces(world, question):
                self.at_once = world
            return Order(PASS)
        if question.refusal(order):
            return Order(PASS)
        self.given.add(now)
        return order


def try_out(
    practice: Practice,
    world: AnyWorld,
    orders: Mapping[Id, Order],
    subject: Id,
    control: Trial | None = None,
    sampling: Sampling | None = None,
) -> Trial:
    """Give some orders with kind dice, turn after turn, until they gain something. `control` is the same with none."""
    before = gains_in(practice.table(world), practice.side) | (control.gains if control else set())
    trying = _Trying(practice, orders, {*orders, subject}, control.rolls if control else frozenset(), kind=True)
    trying.sampling, most_turns = sampling, sampling.turns if sampling else MOST_TURNS
    is_idle = all(order.verb == PASS for order in orders.values())
    worlds, chances, at_once = [world], [], None
    while True:
        worlds.append(trying.play_a_turn(worlds[-1]))
        chances.append(prod(trying.chances))
        trying.chances = []
        at_once = at_once if worlds[2:] else trying.at_once
        gains = gains_in(practice.table(worlds[-1]), practice.side) - before
        is_wearing = not sampling and worlds[-1].ledger.things != worlds[-2].ledger.things
        is_spent = len(chances) >= (LONGEST_TASK if is_wearing else most_turns)
        if gains or is_idle or is_spent or not trying.given or not _moving_on(worlds, trying.about):
            break
    hurt = any(isinstance(event, Hurt) and event.figure in orders for event in trying.events)
    return Trial(
        first=worlds[1],
        last=worlds[-1] if gains else worlds[1],
        at_once=at_once,
        gains=gains,
        chances=tuple(chances if gains else chances[:1]),
        rolls=frozenset(trying.rolls),
        is_rough=trying.is_rough,
        given=bool(trying.given),
        hurt=hurt or not all(worlds[-1].pieces[who].standing for who in orders),
    )


def _moving_on(worlds: list[AnyWorld], about: set[Id]) -> bool:
    """Whether the last turn changed anything that further turns might add to."""
    before, after = worlds[-2:]
    if after.over or any(dist(after.pieces[w].at, before.pieces[w].at) > A_STRIDE for w in about if w in after.pieces):
        return False
    # Unease rises whatever is done.
    ledger = after.ledger._replace(vigil=before.ledger.vigil) if hasattr(after.ledger, "vigil") else after.ledger
    return bool(before.ledger != ledger or any(before.pieces.get(w) != after.pieces.get(w) for w in about))


def go_wrong(
    practice: Practice, world: AnyWorld, orders: Mapping[Id, Order], subject: Id, control: Trial | None, turns: int
) -> tuple[AnyWorld, float]:
    """Give some orders with unkind dice. Gives the world after, and the chance that a failure raises the Alarm."""
    trying = _Trying(practice, orders, {*orders, subject}, control.rolls if control else frozenset(), kind=False)
    calm, after = usual_heat(practice, world, control), world
    for _ in range(turns):
        after = trying.play_a_turn(after)
        if trying.chances or after.over:
            break
    return after, rise(calm, practice.heat(after)) * prod(trying.chances[1:])


def worked(practice: Practice, job: Job, trial: Trial) -> bool:
    """Whether a trial did what a job is known to do."""
    if job.gains:
        direct = {gain for gain in job.gains if gain[1] == job.subject}
        return direct <= trial.gains if direct else bool(job.gains & trial.gains)
    table = practice.table(trial.first)
    return trial.given and (not job.changes or any(shows(table, change) for change in job.changes))


def usual_heat(practice: Practice, world: AnyWorld, control: Trial | None) -> float:
    """What it would come to with no order given, unless that is the Alarm, which would hide what the order risks."""
    idle = practice.heat(control.first) if control else 1
    return idle if idle < 1 else practice.heat(world)


def can_follow_a_move(practice: Practice, world: AnyWorld, who: Id, order: Order) -> bool:
    """Whether a figure who has spent his move may still give an order in the same turn."""
    moved = accepted = False

    def answer(now: AnyWorld, question: Question) -> Answer | None:
        nonlocal moved, accepted
        if not isinstance(question, Choose) or not practice.is_our_go(question) or question.figure != who:
            return practice.idly(now, question)
        if not moved and (paces := practice.paces(now, question)):
            moved = True
            stay = Order(paces[0].verb, points=(now.pieces[who].at,))
            return None if question.refusal(stay) else stay
        accepted = not question.refusal(order)
        return None if accepted else Order(PASS)

    practice.play(world, answer, world.turn)
    return accepted
