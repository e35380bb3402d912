"""A game in progress: the journal of finished steps, and the step that waits for an answer."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from skirmish.engine.events import Event
from skirmish.engine.questions import Answer, Order, Question
from skirmish.engine.steps import Rules, Running
from skirmish.engine.values import Id, Refused, packed
from skirmish.engine.world import AnyWorld, Step, Table

RULING = "a ruling"
"""In a journal it stands for the key of a question, where a game master gave an order that none had asked for."""


class Given(NamedTuple):
    """An answer, keyed by its question so that a save can tell whether it still fits. An empty key fits any."""

    figure: Id
    key: str
    answer: Answer


class Entry(NamedTuple):
    """A finished step: its answers, what happened, and the world that it left."""

    answers: tuple[Given, ...]
    events: tuple[Event, ...]
    world: AnyWorld

    @property
    def ruling(self) -> Order | None:
        """The game master's order, if this step is one of his."""
        _, key, answer = self.answers[0] if self.answers else ("", "", None)
        return answer if key == RULING and isinstance(answer, Order) else None


class Position(NamedTuple):
    """A place in a game: so many finished steps, and the answers given since."""

    steps: int
    answers: tuple[Given, ...] = ()


class Game:
    """Steps run one at a time, so that whoever drives the game can stop between any two."""

    def __init__(self, rules: Rules, start: AnyWorld, journal: Sequence[Entry] = ()) -> None:
        self.rules = rules
        self.start = start
        self.journal = list(journal)
        self.world = journal[-1].world if journal else start
        self._answers: tuple[Given, ...] = ()
        self._running: Running | None = None
        self.question: Question | None = None
        """What the running step asks; None between steps."""
        self._asked: dict[tuple[int, Id, str], int] = {}
        self.repeats = 0
        """The most times that a figure has answered the same question in any one turn."""
        self.rulings: list[int] = []
        """The places in the journal of a game master's rulings."""
        self._recount()

    @property
    def position(self) -> Position:
        return Position(len(self.journal), self._answers)

    @property
    def so_far(self) -> Sequence[Event]:
        """What has happened in the running step."""
        return self._running.table.events if self._running else ()

    @property
    def now(self) -> AnyWorld:
        """The world as the running step has left it so far."""
        return self._running.table.frozen() if self._running else self.world

    def advance(self) -> None:
        """Start the next step, which finishes at once if it asks nothing."""
        if self._running is None and self.world.agenda:
            running = Running(self.rules, self.world)
            if running.question is None:
                self.world = running.finished()
                self.journal.append(packed(Entry, ((), tuple(running.table.events), self.world)))
            else:
                self._running, self.question = running, running.question

    def extend(self, entries: Sequence[Entry]) -> None:
        """Between steps, take over those that another game has played from the same world."""
        self.journal += entries
        for answers, _, world in entries:
            for given in answers:
                self._count(self.world.turn, given)
            self.world = world

    def answer(self, answer: Answer) -> None:
        running, question = self._running, self.question
        if running is None or question is None:
            raise Refused("Nothing is being asked")
        running.give(answer)
        given = packed(Given, (question.figure, question.key, answer))
        self._answers += (given,)
        self._count(self.world.turn, given)
        self.question = running.question
        if running.question is None:
            self.world = running.finished()
            self.journal.append(packed(Entry, (self._answers, tuple(running.table.events), self.world)))
            self._running, self._answers = None, ()

    def ruled(self, ruling: Order, carry_out: Callable[[Table[Any, Any, Any]], None]) -> Entry:
        """The step that a ruling would be, ahead of the one that is running. Nothing is changed."""
        if self._answers:
            raise Refused("An act is under way, and must be finished first")
        before = self.world._replace(agenda=(Step(RULING), *self.world.agenda))
        table = Table(self.rules.at(before).setting, before)
        carry_out(table)
        after = table.frozen()
        after = after if after.agenda else self.rules.onward(before, after, table.events)
        return Entry((Given("", RULING, ruling),), tuple(table.events), after)

    def overrule(self, entry: Entry) -> None:
        """Take a step that `ruled` has just given. Any question is put again, as things then stand."""
        self.rulings.append(len(self.journal))
        self.journal.append(entry)
        self.world, self._running, self.question = entry.world, None, None

    def note(self, event: Event) -> None:
        """Add to the log something that no rule did, such as a dropped order."""
        if self._running:
            self._running.table.emit(event)
        elif self.journal:
            last = self.journal[-1]
            self.journal[-1] = last._replace(events=(*last.events, event))

    def go_to(self, position: Position) -> None:
        """Return to an earlier position. If an answer no longer fits, its step restarts and this refuses."""
        del self.journal[position.steps :]
        self.world = self.world_after(position.steps)
        self._running, self.question, self._answers = None, None, ()
        self._recount()
        try:
            for figure, key, answer in position.answers:
                self.advance()
                asked = self.question
                if asked is None or asked.figure != figure or key not in (asked.key, ""):
                    raise Refused("The rules now ask something else here")
                self.answer(answer)
        except Refused:
            self.go_to(Position(position.steps))
            raise

    def fork(self) -> "Game":
        twin = Game(self.rules, self.start, self.journal)
        twin.go_to(self.position)
        if self._running:
            twin.advance()
        return twin

    def world_after(self, steps: int) -> AnyWorld:
        return self.journal[steps - 1].world if steps else self.start

    def events(self) -> Iterator[Event]:
        return (event for entry in self.journal for event in entry.events)

    def times_asked(self, question: Question) -> int:
        """How often this turn the same figure has answered the same question."""
        return self._asked.get((self.world.turn, question.figure, question.key), 0)

    def _count(self, turn: int, given: Given) -> None:
        key = (turn, given.figure, given.key)
        self._asked[key] = times = self._asked.get(key, 0) + 1
        if times > self.repeats:
            self.repeats = times

    def _recount(self) -> None:
        self._asked, self.repeats, self.rulings = {}, 0, []
        for place, (answers, _, world) in enumerate(self.journal):
            for given in answers:
                if given.key == RULING:
                    self.rulings.append(place)
                else:
                    self._count(world.turn, given)
