"""A figure's go: one question that offers all his verbs, put again after each thing that he does."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from skirmish.engine.questions import Choose, Option, Order, Rule, choose, plain_orders
from skirmish.engine.scene import Preview
from skirmish.engine.values import Id, Refused
from skirmish.engine.world import Table
from skirmish.rules.mission.state import CORE, Figure, MissionTable
from skirmish.rules.mission.views import known
from skirmish.rules.verbs import Grammar, Plan, Verb, grammar_of, options_of

T = TypeVar("T", bound=Table[Any, Any, Any])
F = TypeVar("F", bound=Figure)

LOUD_ATTACKS = "Offer loud attacks before the Alarm"
"""The optional prompt for attacks that are sure to raise it."""


@CORE.add("act")
def act(table: MissionTable, who: Id) -> Rule[None]:
    return table.setting.activation.take(table, who)


class Activation(Generic[T, F]):
    """A book's verbs, and what it lets a figure do in one go. A system overrides the hooks in which its book differs.

    The verbs are in the order of their buttons, which is also the order in which a click finds the obvious thing to do.
    """

    keys: ClassVar[tuple[str, ...]] = ("turn",)
    """Those of the questions that it puts."""
    walks: ClassVar[tuple[str, ...]] = ("move",)
    """The verbs whose points are the waypoints of a walk."""

    def __init__(self, verbs: Iterable[Verb[T, F]]) -> None:
        self.verbs = {verb.word: verb for verb in verbs}
        self.words = frozenset(self.verbs)

    @property
    def grammar(self) -> dict[str, Grammar]:
        return grammar_of(self.verbs)

    # The hooks. Those down to `plan` are given the table as the figure's side knows it.

    def barred(self, table: T, figure: F, verb: Verb[T, F]) -> str:
        """Why he has no time left for a verb; empty if he has."""
        return ""

    def is_offered(self, table: T, figure: F, verb: Verb[T, F]) -> bool:
        return True

    def is_rash(self, table: T, figure: F, verb: Verb[T, F]) -> bool:
        """Whether it must be chosen by its button, so that a stray click on the board never gives it."""
        return False

    def declared(self, table: T) -> Plan:
        """What his side has ordered already that will happen together with whatever he orders now."""
        return ()

    def plan(self, table: T, figure: F, order: Order) -> Plan:
        verb = self.verbs[order.verb]
        if reason := self.barred(table, figure, verb):
            raise Refused(reason)
        return verb.accept(table, figure, order)

    def can_act(self, table: T, figure: F) -> bool:
        return figure.standing

    def ask(self, table: T, figure: F) -> Choose[Plan]:
        question = self.question(table, figure, key="turn", prompt=f"{figure.name}’s go", pass_label="End go")
        question.routine = True
        return question

    def carry_out(self, table: T, who: Id, verb: Verb[T, F], plan: Plan) -> None:
        """Count what he has chosen against his go, and ask him again once it is done."""
        table.then(*plan, act(who))

    def passed(self, table: T, who: Id) -> Rule[None] | None:
        """He has ended his go."""
        return None

    # What they add up to.

    def take(self, table: T, who: Id) -> Rule[None]:
        if not self.can_act(table, table[who]):
            return
        question = self.ask(table, table[who])
        plan = yield from choose(question)
        if plan is None:
            yield from self.passed(table, who) or ()
        else:
            self.carry_out(table, who, self.verbs[question.accepted.verb], plan)

    def question(
        self, table: T, figure: F, *, key: str, prompt: str, pass_label: str, only: frozenset[str] | None = None
    ) -> Choose[Plan]:
        """It is made of the side's view alone, so nothing that it says or holds is a secret."""
        seen, words = known(table, figure.side), only or self.words
        listed: tuple[Option, ...] | None = None

        def options() -> tuple[Option, ...]:
            # Kept by hand, since setting up `functools.cache` takes longer than all the rest of a question.
            nonlocal listed
            if listed is None:
                listed = tuple(self._options(seen, figure, self._open_verbs(seen, figure, words)))
            return listed

        return Choose(
            key=key,
            seat=figure.side,
            figure=figure.id,
            prompt=prompt,
            verbs=words,
            options=options,
            accept=lambda order: self.plan(seen, figure, order),
            suggest=lambda: self._candidates(seen, figure, words),
            pass_label=pass_label,
        )

    def preview(self, table: T, figure: F, order: Order, plan: Plan) -> Preview:
        verb = self.verbs[order.verb]
        return verb.preview(table, figure, order, plan) if verb.preview else Preview()

    def _open_verbs(self, table: T, figure: F, words: frozenset[str]) -> Iterator[Verb[T, F]]:
        return (verb for word, verb in self.verbs.items() if word in words and self.is_offered(table, figure, verb))

    def _options(self, table: T, figure: F, verbs: Iterable[Verb[T, F]]) -> Iterator[Option]:
        accept = partial(self.plan, table, figure)
        for verb in verbs:
            barred, rash = self.barred(table, figure, verb), verb.rash or self.is_rash(table, figure, verb)
            yield from options_of(table, figure, verb, accept, barred, rash=rash)

    def _candidates(self, table: T, figure: F, words: frozenset[str]) -> Iterator[Order]:
        for verb in self._open_verbs(table, figure, words):
            if self.barred(table, figure, verb):
                continue
            if verb.candidates:
                yield from verb.candidates(table, figure)
            else:
                yield from plain_orders(self._options(table, figure, [verb]))
