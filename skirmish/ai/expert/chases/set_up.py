"""Getting ready for a chase: forms are filled in by trying one change after another on the real rules."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from skirmish.ai.choosing import first_legal
from skirmish.ai.expert.briefing import Briefing, imagined_dice
from skirmish.ai.expert.chases.tree import legal_orders
from skirmish.ai.expert.set_up.drafts import Drafting
from skirmish.engine.forms import PickForm
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.steps import Running
from skirmish.engine.world import AnyWorld
from skirmish.rules.chases import Outlook

ROUNDS = 2  # Of every edit to a form, since one may make room for another.
THROWS = 5  # Of a step's dice, to tell whether it is better to keep what is written.
GAIN = 0.002  # A change must be worth so much.

Script = Mapping[str, Order]
"""The answers to one step's questions, by their keys. The rest are passed."""


class Trial(NamedTuple):
    worth: float
    asked: list[Choose[Any]]


class Outfitter:
    def __init__(self, briefing: Briefing, outlook: Outlook) -> None:
        self.briefing, self.outlook = briefing, outlook
        self._scripts: dict[Hashable, Script] = {}

    def order(self, view: AnyWorld, question: Choose[Any]) -> Order:
        """Each person is made ready among the others as they are written, so that one script serves every game."""
        start = self.briefing.start
        pieces = {who: view.pieces[who] if who == question.figure else piece for who, piece in start.pieces.items()}
        world = start._replace(pieces=pieces, agenda=view.agenda)
        if (key := world.key()) not in self._scripts:
            self._scripts[key] = self._script(world)
        return _scripted(self._scripts[key], question)

    def _script(self, world: AnyWorld) -> Script:
        """Answering the first question may lead to others, and only with all of them is it set against passing."""
        script: dict[str, Order] = {}
        while question := next((each for each in self._try(world, script).asked if each.key not in script), None):
            orders = [*legal_orders(question), *self._filled_in(world, script, question)]
            if not script:
                orders = orders[1:] or orders
            script[question.key] = max(orders, key=partial(self._worth, world, script, question))
        gains = (self._try(world, script, key).worth - self._try(world, {}, key).worth for key in range(1, THROWS + 1))
        return script if sum(gains) > THROWS * GAIN else {}

    def _filled_in(self, world: AnyWorld, script: Script, question: Choose[Any]) -> Iterator[Order]:
        for option in question.options():
            if isinstance(option.pick, PickForm) and not option.barred:
                yield _climb(option.verb, option.pick, partial(self._worth, world, script, question))

    def _worth(self, world: AnyWorld, script: Script, question: Choose[Any], order: Order) -> float:
        return self._try(world, {**script, question.key: order}).worth

    def _try(self, world: AnyWorld, script: Script, key: int = 0) -> Trial:
        setting, asked, rolls = self.briefing.setting, [], 0
        running = Running(setting, world, recording=False)
        while question := running.question:
            if isinstance(question, Roll):
                rolls += 1
                running.give(imagined_dice(key, world, question, rolls))
            else:
                asked.append(question)
                running.give(_scripted(script, question))
        return Trial(self.outlook.worth(setting, running.table.frozen(), self.briefing.side), asked)


def _scripted(script: Script, question: Choose[Any]) -> Order:
    """Other dice may leave no room for one of the entries."""
    order = script.get(question.key, Order(PASS))
    less = (order._replace(words=tuple(word for word in order.words if word != out)) for out in order.words)
    return first_legal(question, (order, *less))


def _climb(verb: str, form: PickForm, worth_of: Callable[[Order], float]) -> Order:
    """Each edit is tried on top of those that have helped."""
    drafting, best, most = Drafting(form, form.draft), Order(PASS), -1.0
    for _ in range(ROUNDS):
        tried: set[Hashable] = set()
        edits = drafting.edits(())
        while edit := next((each for each in edits if each.name not in tried), None):
            tried.add(edit.name)
            for draft in edit.drafts:
                order = Order(verb, form.words(draft))
                if (worth := worth_of(order)) > most + GAIN:
                    drafting, best, most = Drafting(form, draft), order, worth
                    edits = drafting.edits(())
    return best
