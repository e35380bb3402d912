"""The set-ups that differ from another by one order, found from the options of its questions."""

from collections import deque
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from skirmish.ai.expert.briefing import Briefing
from skirmish.ai.expert.set_up.drafts import Drafting, Edit, names_in
from skirmish.ai.expert.set_up.set_ups import Asked, Rehearsed, rehearse_set_up
from skirmish.ai.expert.ways import Preparation, SetUp
from skirmish.engine.forms import PickForm
from skirmish.engine.questions import PASS, Option, Order, plain_orders

# Work is counted in the units of the search for ways.
A_STEP = 2.0  # One step of a game, and besides:
A_FIGURE = 0.4  # for each figure in it.
A_FIELD = 0.25  # The review of a form, for each of its fields.
AN_ORDER = 4  # The reviews that giving an order on a form is as much work as.
MOST_OUTLOOKS = 8  # The set-ups of one sweep that are varied further, because they change what is offered next.

Name = tuple[Hashable, ...]
"""That of an idea, such as to buy one thing for one figure, in whatever set-up it is tried."""


class Variation(NamedTuple):
    name: Name
    set_up: SetUp
    place: int
    """That of the order that is new."""
    on_a_form: bool = False


class Varying:
    """Without `trading`, nothing is lowered, sold or swapped."""

    def __init__(self, briefing: Briefing, *, trading: bool) -> None:
        self.briefing, self.trading, self.work = briefing, trading, 0.0
        self.a_step = A_STEP + A_FIGURE * len({**briefing.setting.cast, **briefing.start.pieces})
        self._named = list(dict.fromkeys(names_in(briefing.setting)))
        self._fields: dict[str, int] = {}
        self._openers: set[Name] = set()
        self._dull: set[Name] = set()

    def put_off(self, name: Name) -> None:
        """An idea has done nothing for one figure, so for the others it is left to the last."""
        self._dull.add(for_anyone(name))

    def rehearsed(self, set_up: SetUp) -> Rehearsed:
        rehearsed = rehearse_set_up(self.briefing, set_up)
        # Nobody moves or looks in these steps, so the figures add nothing.
        self.work += A_STEP * rehearsed.steps + self.giving(set_up)
        return rehearsed

    def giving(self, set_up: SetUp) -> float:
        """The work of giving its orders."""
        return sum(AN_ORDER * A_FIELD * self._fields.get(each.order.verb, 0) for each in set_up)

    def sweep(
        self, base: SetUp, only: Container[Name] | None = None, most_outlooks: int = MOST_OUTLOOKS
    ) -> Iterator[tuple[Variation, Rehearsed]]:
        """Each idea once, or `only` some. The options take turns, so that any budget reaches them all."""
        done: set[Name] = set()

        def is_wanted(name: Name) -> bool:
            if only is None or name in only or for_anyone(name) in only:
                return name not in done
            return name not in done and name in self._openers and most_outlooks > 0

        askings, openers, tried = self.rehearsed(base).asked, list[Preparation](), {base}
        outlooks = set(map(self._outlook, askings if most_outlooks else ()))
        most_outlooks += len(outlooks)
        waiting = deque(self._series(base, askings, is_wanted))
        while waiting:
            if not (variation := next(waiting[0], None)):
                waiting.popleft()
                continue
            waiting.rotate(-1)
            done.add(variation.name)
            variation, rehearsed = self._at_its_simplest(variation, base)
            name, set_up, _, on_a_form = variation
            if set_up in tried or not rehearsed.is_whole:
                continue
            tried.add(set_up)
            yield variation, rehearsed
            following = _following(rehearsed, variation) if len(outlooks) < most_outlooks else []
            if changed := {outlook: asked for asked in following if (outlook := self._outlook(asked)) not in outlooks}:
                outlooks.update(changed)
                self._openers.add(name)
                waiting.extend(self._series(set_up, list(changed.values()), is_wanted))
                if not on_a_form and set_up[1:] == base:
                    # It may take more than one to afford something.
                    openers.append(set_up[0])
                    waiting.append(iter([Variation((*name, "too"), (*openers, *base), len(openers) - 1)]))

    def _at_its_simplest(self, variation: Variation, base: SetUp) -> tuple[Variation, Rehearsed]:
        """An order that was found after another, as a purchase after haggling, may not need it."""
        if variation.on_a_form and variation.place > len(base):
            alone = variation._replace(set_up=(*base, variation.set_up[variation.place]), place=len(base))
            if (rehearsed := self.rehearsed(alone.set_up)).is_whole:
                return alone, rehearsed
        return variation, self.rehearsed(variation.set_up)

    def _series(
        self, set_up: SetUp, askings: Sequence[Asked], is_wanted: Callable[[Name], bool]
    ) -> Iterator[Iterator[Variation]]:
        """One for each form that the set-up fills in, and for each option where it leaves careful to answer."""
        varied: set[Hashable] = set()
        for asked in askings:
            question, is_own = asked.question, asked.place is not None
            if (question.figure, question.key) in varied:
                continue
            for option in question.options():
                which = (question.figure, question.key, option.verb, option.words)
                if option.barred or not isinstance(option.pick, PickForm) or (option.words and which in varied):
                    continue
                if draft := asked.draft_on(option) if is_own else option.pick.draft:
                    varied.add(which)
                    self._fields[option.verb] = len(option.pick.fields)
                    drafting = Drafting(option.pick, draft, trading=self.trading)
                    yield self._on_a_form(set_up, asked, option, drafting, is_wanted)
            if not is_own:
                varied.add((question.figure, question.key))
                yield (each for each in _plain_variations(set_up, asked) if is_wanted(each.name))

    def _on_a_form(
        self, set_up: SetUp, asked: Asked, option: Option, drafting: Drafting, is_wanted: Callable[[Name], bool]
    ) -> Iterator[Variation]:
        form, question = drafting.form, asked.question
        place = len(set_up) if asked.place is None else asked.place
        self.work += A_FIELD * len(form.fields)
        named = (
            ((question.figure, option.words, option.verb, *each.name), each) for each in drafting.edits(self._named)
        )
        for name, edit in self._dull_ones_last(named):
            drafts = list(edit.drafts) if is_wanted(name) else []
            self.work += A_FIELD * len(form.fields) * drafting.reviews
            drafting.reviews = 0
            for draft in drafts:
                order = Order(option.verb, (*option.words, *form.words(draft)))
                new = Preparation(question.figure, question.key, order)
                yield Variation(name, (*set_up[:place], new, *set_up[place + 1 :]), place, on_a_form=True)

    def _dull_ones_last(self, edits: Iterator[tuple[Name, Edit]]) -> Iterator[tuple[Name, Edit]]:
        later = []
        for name, edit in edits:
            if for_anyone(name) in self._dull:
                later.append((name, edit))
            else:
                yield name, edit
        yield from later

    def _outlook(self, asked: Asked) -> Hashable:
        """What a question offers, at what prices and with how much to spend. Its last form stands for the rest."""
        forms = [option.pick for option in asked.question.options() if isinstance(option.pick, PickForm)]
        self.work += A_FIELD * sum(len(form.fields) for form in forms)
        offered = tuple((form.fields, form.review(form.draft).summary) for form in forms[-1:])
        return asked.question.figure, asked.question.key, offered


def for_anyone(name: Name) -> Name:
    """Without the first two parts, which say whom it is for."""
    return name[2:]


def _plain_variations(set_up: SetUp, asked: Asked) -> Iterator[Variation]:
    """An order with no form comes first, since it may change what the forms offer. A pass stops careful's own."""
    question = asked.question
    for order in plain_orders(question.options()):
        new = Preparation(question.figure, question.key, order)
        yield Variation(new, (new, *set_up), 0)
    if asked.order.verb != PASS:
        new = Preparation(question.figure, question.key, Order(PASS))
        yield Variation(new, (*set_up, new), len(set_up))


def _following(rehearsed: Rehearsed, variation: Variation) -> list[Asked]:
    """The questions after its new order that are left to careful. Filling in a form is taken not to change its own."""
    from_it = list(dropwhile(lambda asked: asked.place != variation.place, rehearsed.asked))
    own = [(asked.question.figure, asked.question.key) for asked in from_it[:1] if variation.on_a_form]
    return [each for each in from_it if each.place is None and (each.question.figure, each.question.key) not in own]
