"""Choosing a set-up by trial: what to buy, whom to bring, and how to build them. It knows no verb and no item.

It climbs from careful's set-up an order at a time, by the `Yardstick`. A set-up that gives the team new means, which
careful might not use, gets a short search for a way. The best few are then raced in whole games.
"""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import dropwhile
from math import sqrt
from typing import NamedTuple

from skirmish.ai.expert.briefing import Briefing, imagine
from skirmish.ai.expert.drafts import NAMED, Drafting, names_in
from skirmish.ai.expert.jobs import IMPROVISED, Preparation, SetUp, Way
from skirmish.ai.expert.planner import Planner
from skirmish.ai.expert.player import Player
from skirmish.ai.expert.race import Race, Run
from skirmish.ai.expert.search import Search
from skirmish.ai.expert.set_ups import Asked, KindDice, Outfitted, Rehearsed, rehearse_set_up
from skirmish.ai.expert.terrain import TooLarge
from skirmish.ai.expert.yardstick import Means, Script, Yardstick
from skirmish.engine.forms import PickForm
from skirmish.engine.questions import PASS, Option, Order, plain_orders
from skirmish.engine.world import NEXT_TURN
from skirmish.rules.system import Bot

BUDGET = 150_000  # In the units of the search for ways, which the next few turn other work into.
A_STEP = 2.0  # One step of a game, and besides:
A_FIGURE = 0.6  # for each figure in it.
A_FIELD = 0.22  # The review of a form, for each of its fields.
AN_ORDER = 4  # The reviews that giving an order on a form is as much work as.

CLIMBING = 0.75  # The share of the budget that is not kept for the race.
SWEEPING = 0.7  # The share of what is left for climbing that one sweep may take, so that searches can follow it.
A_SEARCH = 6_000  # The budget of a short search for a way.
WAYS_TRIED = 2  # Those that are played, of what a search finds.
LONG_GAME = 600  # Careful is not asked to play each set-up if his game is more work than this.
BETTER = 1.04  # So many times the chance of the luckiest game is a step up.
SURE = 0.97
MOST_OUTLOOKS = 8  # The set-ups of one sweep that are varied further, because they change what is offered next.
MOST_RACED = 5
CHALLENGE = range(1000, 1060)  # The games in which the winner must show a gain,
CLEARLY = 2.0  # of so many standard errors.

Name = tuple[Hashable, ...]
"""That of an idea, such as to buy one thing for one figure, in whatever set-up it is tried."""


class Tried(NamedTuple):
    chance: float
    """Of its luckiest game."""
    set_up: SetUp
    way: Way
    name: Name = ()
    means: Means = frozenset()


class Variation(NamedTuple):
    name: Name
    set_up: SetUp
    place: int
    """That of the order that is new."""
    on_a_form: bool = False


def find_set_up(briefing: Briefing, ways: Sequence[Way], bot_for: Callable[[Way], Bot], budget: float) -> Way | None:
    """A way with a set-up that does clearly better than the best of some `ways`, which have careful's."""
    if not briefing.system.mapped or not briefing.is_first_side or briefing.start.agenda[0] == NEXT_TURN:
        return None
    usual = rehearse_set_up(briefing, ())
    return _Outfitting(briefing, usual, {way: bot_for(way) for way in ways}, budget).run() if usual.asked else None


class _Outfitting:
    def __init__(self, briefing: Briefing, usual: Rehearsed, ways: Mapping[Way, Bot], budget: float) -> None:
        self.briefing, self.budget, self.careful = briefing, budget, briefing.careful[briefing.side]
        self.yardstick, self.named = Yardstick(usual.briefing), list(dict.fromkeys(names_in(briefing.setting)))
        self._a_step = A_STEP + A_FIGURE * len({**briefing.setting.cast, **briefing.start.pieces})
        self._work = 0.0
        self._bots = {IMPROVISED: self.careful, **ways}
        self._usual_ways = list(self._bots)
        self._scripts: dict[Way, Script] = {}
        self._tried: dict[SetUp, Tried] = {}
        self._searched: set[Hashable] = set()
        self._felt: set[Name] = set()
        self._fields: dict[str, int] = {}
        self._is_short = False

    @property
    def work(self) -> float:
        return self._work + self._a_step * self.yardstick.steps

    def run(self) -> Way | None:
        usual = best = self._usual()
        end, everything = CLIMBING * self.budget, True
        while self.work < end and best.chance < SURE:
            # What has helped once is tried on top of each step up, before everything is tried again.
            found = self._step_up(best, end, everything=everything)
            if found is best and everything:
                break
            best, everything = found, found is best
        return self._winner(usual)

    def _usual(self) -> Tried:
        ready, dice = self._rehearsed(())
        found = []
        for way in self._usual_ways:
            before = self.work
            found.append(Tried(dice.chance * self._learn(ready.briefing, way), (), way))
            self._is_short |= way == IMPROVISED and self.work - before < LONG_GAME
        self._tried[()] = best = max(found, key=lambda each: each.chance)
        return best

    # Climbing.

    def _step_up(self, base: Tried, end: float, *, everything: bool) -> Tried:
        """The best of a set-up's variations, or itself."""
        found = [base, *self._sweep(base, self.work + SWEEPING * (end - self.work), everything=everything)]
        found += self._searches(found, end)
        best = max(found, key=lambda each: each.chance / BETTER ** _size(each.set_up, base.set_up))
        if not best.chance and not base.name:
            # With nothing to climb by, what the scenario names is the likeliest start.
            return next((each for each in found if NAMED in each.name), base)
        return base if best is base else self._pared(best)

    def _sweep(self, base: Tried, until: float, *, everything: bool) -> Iterator[Tried]:
        """The options take turns, so that any budget reaches them all."""
        done: set[Name] = set()

        def is_wanted(name: Name) -> bool:
            return name not in done and (everything or name in self._felt)

        askings, openers = self._rehearsed(base.set_up)[0].asked, list[Preparation]()
        outlooks = set(map(self._outlook, askings))
        most_outlooks = len(outlooks) + MOST_OUTLOOKS
        waiting = deque(self._variations(base.set_up, askings, is_wanted))
        while waiting and self.work < until:
            if not (variation := next(waiting[0], None)):
                waiting.popleft()
                continue
            waiting.rotate(-1)
            name, set_up, place, on_a_form = variation
            done.add(name)
            if set_up in self._tried:
                continue
            rehearsed, tried = self._try(set_up, base.way, name)
            if tried.chance > BETTER * base.chance:
                self._felt.add(name)
            elif rehearsed.is_whole:
                tried = tried._replace(means=self.yardstick.new_means(rehearsed.briefing))
            yield tried
            if tried.chance >= SURE:
                return
            following = _following(rehearsed, place, on_a_form=on_a_form) if len(outlooks) < most_outlooks else []
            if changed := {o: asked for asked in following if (o := self._outlook(asked)) not in outlooks}:
                outlooks.update(changed)
                self._felt.add(name)
                waiting.extend(self._variations(set_up, list(changed.values()), is_wanted))
                if not on_a_form and set_up[1:] == base.set_up:
                    # It may take more than one to afford something.
                    openers.append(set_up[0])
                    waiting.append(iter([Variation((*name, "too"), (*openers, *base.set_up), len(openers) - 1)]))

    def _pared(self, tried: Tried) -> Tried:
        """Without the orders that it does as well without."""
        for place in reversed(range(len(tried.set_up)) if tried.set_up[1:] else ()):
            fewer = (*tried.set_up[:place], *tried.set_up[place + 1 :])
            if fewer and (other := self._try(fewer, tried.way, tried.name)[1]).chance >= tried.chance:
                tried = other
        return tried

    def _rehearsed(self, set_up: SetUp) -> tuple[Rehearsed, KindDice]:
        dice = KindDice(self.briefing.side)
        rehearsed = rehearse_set_up(self.briefing, set_up, dice)
        self._work += self._a_step * rehearsed.steps + self._giving(set_up)
        return rehearsed, dice

    def _giving(self, set_up: SetUp) -> float:
        return sum(AN_ORDER * A_FIELD * self._fields.get(each.order.verb, 0) for each in set_up)

    def _try(self, set_up: SetUp, known: Way, name: Name) -> tuple[Rehearsed, Tried]:
        """By careful's own play, and by the orders of the best way that is `known`."""
        (rehearsed, dice), chances = self._rehearsed(set_up), {}
        if rehearsed.is_whole and self._is_short:
            chances[IMPROVISED] = self.yardstick.luckiest(rehearsed.briefing, self.careful)[0]
        if rehearsed.is_whole and known not in chances and known in self._scripts:
            chances[known] = self.yardstick.replayed(rehearsed.briefing, self._scripts[known])
        way = max(chances, key=chances.__getitem__, default=known)
        self._tried[set_up] = Tried(dice.chance * chances.get(way, 0.0), set_up, way, name)
        return rehearsed, self._tried[set_up]

    def _learn(self, ready: Briefing, way: Way) -> float:
        """Keep the orders of a way's luckiest game, if that is won. Gives its chance."""
        chance, script = self.yardstick.luckiest(ready, self._bots[way])
        if chance:
            self._scripts[way] = script
        return chance

    def _searches(self, found: Sequence[Tried], end: float) -> list[Tried]:
        """Means are searched once each, and first those that the fewest set-ups give."""
        times, better = Counter(each for tried in found for each in tried.means), list[Tried]()
        for tried in sorted(found, key=lambda tried: min((times[each] for each in tried.means), default=0)):
            if self.work >= end or any(each.chance >= SURE for each in (*found[-1:], *better)):
                break
            if tried.means <= self._searched:
                continue
            self._searched |= tried.means
            rehearsed, dice = self._rehearsed(tried.set_up)
            for way in self._ways_from(rehearsed.briefing):
                chance = dice.chance * self._learn(rehearsed.briefing, way)
                if chance > self._tried[tried.set_up].chance:
                    self._tried[tried.set_up] = tried._replace(chance=chance, way=way)
                    self._felt.add(tried.name)
                    better.append(self._tried[tried.set_up])
        return better

    def _ways_from(self, ready: Briefing) -> list[Way]:
        try:
            planner = Planner(ready)
        except TooLarge:
            return []
        ways = Search(planner).entrants(A_SEARCH)[:WAYS_TRIED]
        self._work += planner.work
        self._bots |= {way: Player(planner, way, self.careful) for way in ways if way not in self._bots}
        return ways

    # Variations.

    def _variations(
        self, set_up: SetUp, askings: Sequence[Asked], is_wanted: Callable[[Name], bool]
    ) -> Iterator[Iterator[Variation]]:
        """A series for each form that the set-up fills in, and for each option where it leaves careful to answer."""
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
                    yield self._on_a_form(set_up, asked, option, Drafting(option.pick, draft), is_wanted)
            if not is_own:
                varied.add((question.figure, question.key))
                yield (each for each in _plain_variations(set_up, asked) if is_wanted(each.name))

    def _on_a_form(
        self, set_up: SetUp, asked: Asked, option: Option, drafting: Drafting, is_wanted: Callable[[Name], bool]
    ) -> Iterator[Variation]:
        form, question = drafting.form, asked.question
        place = len(set_up) if asked.place is None else asked.place
        for edit in drafting.edits(self.named):
            name = (question.figure, question.key, option.verb, option.words, *edit.name)
            drafts = list(edit.drafts) if is_wanted(name) else []
            self._work += A_FIELD * len(form.fields) * drafting.reviews
            drafting.reviews = 0
            for draft in drafts:
                order = Order(option.verb, (*option.words, *form.words(draft)))
                new = Preparation(question.figure, question.key, order)
                yield Variation(name, (*set_up[:place], new, *set_up[place + 1 :]), place, on_a_form=True)

    def _outlook(self, asked: Asked) -> Hashable:
        """What a question offers, and at what prices."""
        forms = [option.pick for option in asked.question.options() if isinstance(option.pick, PickForm)]
        self._work += A_FIELD * sum(len(form.fields) for form in forms)
        offered = tuple((form.fields, form.review(form.draft).summary) for form in forms[-1:])
        return asked.question.figure, asked.question.key, offered

    # Racing.

    def _winner(self, usual: Tried) -> Way | None:
        better = (each for each in self._tried.values() if each.chance > BETTER * usual.chance)
        ranked = sorted(better, key=lambda each: -each.chance / BETTER ** _size(each.set_up, ()))
        distinct = {round(each.chance, 9): each for each in reversed(ranked)}
        entrants = [each.way._replace(set_up=each.set_up) for each in ranked if each in distinct.values()][:MOST_RACED]
        if not entrants:
            return None
        left = max(self.budget - self.work, (1 - CLIMBING) * self.budget)
        end = self.work + left
        race = Race([*entrants, *self._usual_ways], int(left / 2))
        while heats := race.heats():
            for heat in heats:
                race.record(heat, [self._run(heat.entrant, game) for game in heat.games])
        winner = race.standings()[0]
        holder = next(way for way in race.standings() if not way.set_up)
        gaps: list[int] = []
        for game in CHALLENGE if winner.set_up else ():
            gaps.append(self._run(winner, game).won - self._run(holder, game).won)
            if sum(gaps) > CLEARLY * sqrt(sum(map(abs, gaps))):
                return winner
            if self.work > end:
                break
        return None

    def _run(self, way: Way, game: int) -> Run:
        """Its cost is given in place of its steps."""
        if way not in self._bots:
            self._bots[way] = Outfitted(self.briefing, way.set_up, self._bots[way._replace(set_up=())])
        side = self.briefing.side
        end, steps = imagine(self.briefing, game, {**self.briefing.careful, side: self._bots[way]})
        work = self._a_step * steps + self._giving(way.set_up)
        self._work += work
        return Run(end.result == side, end.result == side and end.grade == "silent", round(work))


def _plain_variations(set_up: SetUp, asked: Asked) -> Iterator[Variation]:
    """An order with no form comes first, since it may change what the forms offer. A pass stops careful's own."""
    question = asked.question
    for order in (*plain_orders(question.options()), Order(PASS)):
        new = Preparation(question.figure, question.key, order)
        if order != asked.order:
            yield (
                Variation(new, (*set_up, new), len(set_up)) if order.verb == PASS else Variation(new, (new, *set_up), 0)
            )


def _following(rehearsed: Rehearsed, place: int, *, on_a_form: bool) -> list[Asked]:
    """The questions after an order that are left to careful. Filling in a form is taken not to change its own."""
    from_it = list(dropwhile(lambda asked: asked.place != place, rehearsed.asked))
    own = [(asked.question.figure, asked.question.key) for asked in from_it[:1] if on_a_form]
    return [each for each in from_it if each.place is None and (each.question.figure, each.question.key) not in own]


def _size(set_up: SetUp, base: SetUp) -> int:
    """The orders in which a set-up differs from another."""
    return sum(each not in base for each in set_up)
