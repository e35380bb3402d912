"""The table on which a planner tries things out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from skirmish.ai.expert.briefing import Briefing, imagine, imagined_dice
from skirmish.engine.events import Event
from skirmish.engine.questions import PASS, Answer, Choose, Order, PickPath, Question
from skirmish.engine.rolls import Roll
from skirmish.engine.steps import Running
from skirmish.engine.values import Faces, Id, Point, Refused
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.mission import views
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.state import AWAY
from skirmish.rules.mission.stealth import Pace
from skirmish.rules.mission.system import MissionSystem
from skirmish.rules.verbs import Offer, refusal

OFF_THE_TABLE = -500.0
"""Figures wait here while the planner watches the others, for nobody sees or hears so far."""
ENDLESS = 1000

AnyTable = Table[Any, Any, Any]
Answerer = Callable[[AnyWorld, Question], Answer | None]
"""With no answer, play stops before the step that asked."""


def kind_dice(roll: Roll[Any], side: str, *, kind: bool) -> tuple[Faces, float]:
    """The middling throw of those that favour a side, or of those that do not, and the chance of any of them.

    If the roll favours nobody, or can go only one way, it is the middling throw of all.
    """
    outcomes = roll.outcomes()
    wanted = (roll.side == side) == kind
    fitting = [throw for reading, throw in outcomes.items() if roll.side and bool(roll.good(reading)) == wanted]
    throws = sorted(fitting or outcomes.values(), key=lambda throw: sum(throw[0]))
    total = left = sum(ways for _, ways in throws)
    chance = total / sum(ways for _, ways in outcomes.values())
    for faces, ways in throws:
        left -= ways
        if 2 * left < total:
            return faces, chance
    raise AssertionError("a roll has no outcome")


class Practice:
    """The rules with no fog, no objectives and no last turn, so that whatever is tried can be followed up."""

    def __init__(self, briefing: Briefing) -> None:
        assert isinstance(briefing.system, MissionSystem)
        self.briefing, self.side, self.stealth = briefing, briefing.side, briefing.system.stealth
        self.activation = briefing.setting.activation
        # Some books play differently with no objectives at all, so there is one that is never met.
        endless = Objective(id="practice", side=self.side, kind="survive", turns=ENDLESS)
        self.setting = replace(briefing.setting, fog=False, objectives=(endless,), turn_limit=2 * ENDLESS)
        self.work = 0
        """The steps that have been run, which is what a planner's budget is counted in."""

    def first_go(self) -> AnyWorld:
        """The side's view as play might stand when the first of its figures is to act."""
        world = imagine(self.briefing, 0, self.briefing.careful, self.is_our_go).world
        return views.view(self.briefing.setting, world, self.side)

    def table(self, world: AnyWorld) -> AnyTable:
        return Table(self.setting, world)

    def team(self, world: AnyWorld) -> list[Id]:
        return [figure.id for figure in world.pieces.values() if figure.side == self.side and figure.standing]

    def heat(self, world: AnyWorld) -> float:
        return self.stealth.heat(self.table(world))

    def is_our_go(self, question: Question) -> bool:
        return isinstance(question, Choose) and question.seat == self.side and question.key in self.activation.keys

    def paces(self, world: AnyWorld, question: Choose[Any]) -> tuple[Pace, ...]:
        """The ways in which a question lets its figure move."""
        table, figure, found = self.table(world), world.pieces[question.figure], []
        for word in self.activation.walks:
            verb = self.activation.verbs[word]
            if word not in question.verbs or "id" in verb.grammar.words or self.activation.barred(table, figure, verb):
                continue
            for offer in verb.offers(table, figure):
                if isinstance(offer, Offer) and isinstance(offer.pick, PickPath):
                    flags = tuple(flag for flag, _ in offer.pick.flags)
                    found += [Pace(word, flags, far) for far, _ in offer.pick.reach if far]
        return tuple(found)

    def accepts(self, world: AnyWorld, who: Id, order: Order) -> bool:
        """Whether an order could be given, if it were the moment for its verb."""
        if order.verb == self.briefing.denied:
            return False
        table = self.table(world)
        return order.verb == PASS or not refusal(self.activation.plan, table, table[who], order)

    def does_something(self, world: AnyWorld, who: Id, order: Order) -> bool:
        """Whether an order is accepted, and is not let go with nothing spent, as one that costs too much may be."""
        table = self.table(world)
        try:
            steps = self.activation.plan(table, table[who], order)
        except Refused:
            return False
        rolled = False

        def answer(before: AnyWorld, question: Question) -> Answer | None:
            nonlocal rolled
            rolled = isinstance(question, Roll)
            return None if rolled else self.idly(before, question)

        after = self.play(world._replace(agenda=steps), answer, world.turn)
        return rolled or (after.pieces, after.ledger) != (world.pieces, world.ledger)

    def forms_of(self, world: AnyWorld, who: Id, order: Order) -> list[Order]:
        """An order, and the candidates that differ from it only in `key=value`s: those that would do something."""
        table, verb, forms = self.table(world), self.activation.verbs[order.verb], [order]
        if verb.candidates and "entries?" in verb.grammar.words:
            forms += [each for each in verb.candidates(table, table[who]) if _plain(each) == _plain(order)]
        return [form for form in dict.fromkeys(forms) if self.does_something(world, who, form)]

    def without_team(self, world: AnyWorld) -> AnyWorld:
        """The side's own figures are taken off the table, though they keep their goes."""
        pieces = dict(world.pieces)
        for number, figure in enumerate(world.pieces.values()):
            if figure.side == self.side and (figure.standing or figure.status in AWAY):
                pieces[figure.id] = figure._replace(at=(OFF_THE_TABLE - 5 * number, OFF_THE_TABLE), facing=0.0)
        ledger = world.ledger._replace(sightings=(), memories=())
        return world._replace(pieces=pieces, ledger=ledger, prior=None, viewer="")

    def idly(self, world: AnyWorld, question: Question, key: object = 0) -> Answer:
        """Nobody does more than he must, and the dice are kind. A lesser choice, like a reroll, is made with care."""
        if isinstance(question, Roll):
            return (
                kind_dice(question, self.side, kind=True)[0] if question.side else imagined_dice(key, world, question)
            )
        if question.forced or question.seat != self.side or self.is_our_go(question):
            return Order(PASS)
        return self.briefing.careful[self.side](self.setting, world, question, 0)

    def play(self, world: AnyWorld, answer: Answerer, last_turn: int, events: list[Event] | None = None) -> AnyWorld:
        """Play on until a turn has ended, or a question gets no answer. What happens is added to `events`."""
        while not world.has_ended(last_turn):
            running = Running(self.setting, world, recording=False)
            while question := running.question:
                if (given := answer(world, question)) is None:
                    return world
                running.give(given)
            world = running.table.frozen()
            self.work += 1
            if events is not None:
                events += running.table.events
        return world

    def goes(
        self, world: AnyWorld, key: object = 0, events: list[Event] | None = None
    ) -> tuple[list[tuple[AnyWorld, Choose[Any]]], AnyWorld]:
        """Play out a turn idly. Gives each go that the side was offered, and the world as the turn ends."""
        found: list[tuple[AnyWorld, Choose[Any]]] = []

        def answer(before: AnyWorld, question: Question) -> Answer:
            if isinstance(question, Choose) and self.is_our_go(question):
                found.append((before, question))
            return self.idly(before, question, key)

        return found, self.play(world, answer, world.turn + 1 if world.has_ended(world.turn) else world.turn, events)


def _plain(order: Order) -> list[str]:
    return [word for word in order.words if "=" not in word]


def put_at(world: AnyWorld, who: Id, at: Point) -> AnyWorld:
    return world._replace(pieces={**world.pieces, who: world.pieces[who]._replace(at=at)})


def rise(before: float, after: float) -> float:
    """The share of what was left of a side's secrecy that has gone between two readings of the heat."""
    return (after - before) / (1 - before) if after > before else 0.0
