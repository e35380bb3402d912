"""Choosing a set-up by trial: what to buy, whom to bring, and how to build them. It knows no verb and no item.

In a short mission it climbs from careful's set-up an order at a time, by the `Yardstick`. A set-up that gives the team
new means, which careful might not use, gets a short search for a way. The best few are then raced in whole games.

In a long mission no budget would cover those games, so it takes only what is sure: whatever makes some of careful's
rolls likelier and none less likely.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from math import prod, sqrt
from typing import NamedTuple, Protocol

from skirmish.ai.expert.briefing import Briefing, imagine
from skirmish.ai.expert.race import Race, Run
from skirmish.ai.expert.routes.planner import Planner
from skirmish.ai.expert.searching.search import find_ways
from skirmish.ai.expert.set_up.drafts import ALL_IN, NAMED
from skirmish.ai.expert.set_up.set_ups import Outfitted, Rehearsed
from skirmish.ai.expert.set_up.variations import Name, Varying, for_anyone
from skirmish.ai.expert.set_up.yardstick import Deed, Means, Rolls, Script, Yardstick
from skirmish.ai.expert.ways import IMPROVISED, SetUp, Way
from skirmish.engine.world import NEXT_TURN
from skirmish.rules.system import Bot

BUDGET = 140_000  # In the units of the search for ways.
LONG_GAME = 700  # A mission is long if one game of it is more work than this.
BETTER = 1.04  # So many times the chance of the luckiest game is a step up.
SURE = 0.97  # Nothing is tried once that chance is so high.

CLIMBING = 0.75  # The share of the budget that is not kept for the race.
SWEEPING = 0.7  # The share of what is left that one sweep may take, so that what it finds can be followed up.
A_SEARCH = 6_000  # The budget of a short search for jobs.
A_FULL_SEARCH = 10_000  # That of a short search of every kind.
POOR = 0.6  # The second is made only while the luckiest game has no better chance than this.
MOST_BUNDLED = 4
WAYS_TRIED = 2  # Those that are played, of what a search finds.
TRIAL_GAMES = range(2000, 2012)
MOST_LOSSES = 4  # Those of the games that are lost, which other set-ups then play again.
SAVING = 0.08  # The least share of the budget that goes on that.
MOST_RACED = 4  # By the yardstick, and as many again by the games that they saved.
CHALLENGE = range(1000, 1060)  # The games in which the winner must show a gain,
CLEARLY = 2.0  # of so many standard errors.
FEWEST_GAMES = 10  # So many of them are played whatever the budget, for in fewer hardly any gain could show.

LONG_BUDGET = 1.6  # A long mission has so many times the budget.
WORTH_IT = 1.25  # How much likelier, in all, its rolls must become.


class Scout(Protocol):
    """What is needed of the expert of a stage."""

    @property
    def planner(self) -> Planner | None: ...

    def find_ways(self, *, budget: int) -> Sequence[Way]: ...

    def bot(self, way: Way) -> Bot: ...


def outfitter_of(briefing: Briefing, effort: float = 1.0) -> "Outfitter | None":
    """None where the side has nothing to choose. `effort` is a share of the usual budget."""
    if not briefing.system.mapped or not briefing.is_first_side or briefing.start.agenda[0] == NEXT_TURN:
        return None
    varying = Varying(briefing, trading=True)
    usual = varying.rehearsed(())
    return Outfitter(varying, usual, effort * BUDGET) if usual.asked else None


class Outfitter:
    def __init__(self, varying: Varying, usual: Rehearsed, budget: float) -> None:
        self.briefing, self.varying, self.usual, self.budget = varying.briefing, varying, usual, budget
        self.careful = self.briefing.careful[self.briefing.side]
        self.yardstick = Yardstick(usual.briefing)
        self.planners: list[Planner] = []
        self._is_feasible = self.yardstick.luckiest(usual.briefing, self.careful)[0] > 0
        self.is_long = self.yardstick.played * varying.a_step > LONG_GAME

    @property
    def work(self) -> float:
        planning = sum(planner.work for planner in self.planners)
        return self.varying.work + planning + self.varying.a_step * self.yardstick.steps

    def best_way(self, ways: Sequence[Way], scout: Callable[[Briefing], Scout]) -> Way | None:
        """For a short mission: a way whose set-up does clearly better than the likeliest `ways` do with careful's."""
        return _Trial(self, [way for way in ways if way.planned][: WAYS_TRIED + 1], scout).run()

    def sure_set_up(self) -> SetUp:
        """For a long mission. It is empty if nothing makes a clear difference."""
        self.varying.trading, end = False, LONG_BUDGET * self.budget
        set_up = needed = () if self._is_feasible else self._needed(SWEEPING * end)
        start = self.varying.rehearsed(set_up)
        rolls = Rolls(self.yardstick, start.briefing, self.careful)

        def gain(rehearsed: Rehearsed) -> float:
            ratios = rolls.ratios(rehearsed.briefing)
            return prod(ratios) if min(ratios, default=1) >= 1 and rehearsed.chance >= start.chance else 0.0

        gains, until = dict[Name, float](), self.work + SWEEPING * (end - self.work)
        for variation, rehearsed in self.varying.sweep(set_up, most_outlooks=0):
            gains[variation.name] = gain(rehearsed)
            if self.work >= until:
                break
        best = 1.0
        for name in sorted(gains, key=lambda name: -gains[name]):
            if gains[name] <= BETTER or self.work >= end:
                break
            for variation, rehearsed in self.varying.sweep(set_up, {name}, most_outlooks=0):
                if (more := gain(rehearsed)) > BETTER * best:
                    set_up, best = variation.set_up, more
        return set_up if best >= WORTH_IT else needed

    def _needed(self, until: float) -> SetUp:
        """The first set-up whose new means let careful win at all."""
        seen: set[Deed] = set()
        for variation, rehearsed in self.varying.sweep(()):
            if not (means := self.yardstick.new_means(rehearsed.briefing)) <= seen:
                seen |= means
                if self.yardstick.luckiest(rehearsed.briefing, self.careful)[0]:
                    return variation.set_up
            if self.work >= until:
                break
        return ()


class _Tried(NamedTuple):
    chance: float
    """Of its luckiest game."""
    set_up: SetUp
    way: Way
    name: Name = ()
    means: Means = frozenset()
    hits: float = 0.0
    """Those that the whole side can take."""

    @property
    def entrant(self) -> Way:
        return self.way._replace(set_up=self.set_up)

    @property
    def is_at_hand(self) -> bool:
        return any(deed.is_at_hand for deed in self.means)

    def merit(self, base: SetUp) -> float:
        """Each order that the `base` lacks must earn its place."""
        return self.chance / BETTER ** sum(each not in base for each in self.set_up)


class _Trial:
    def __init__(self, outfitter: Outfitter, ways: Sequence[Way], scout: Callable[[Briefing], Scout]) -> None:
        self.outfitter, self.briefing, self._scout = outfitter, outfitter.briefing, scout
        self.varying, self.yardstick = outfitter.varying, outfitter.yardstick
        self._usual_ways = [*ways, IMPROVISED]
        self._bots = {IMPROVISED: outfitter.careful}
        if ways:
            usual = self._counted(self.briefing)
            self._bots |= {way: usual.bot(way) for way in ways}
        self._scripts: dict[Way, Script] = {}
        self._tried: dict[SetUp, _Tried] = {}
        self._searched: set[Deed] = set()
        self._felt: set[Name] = set()

    def _counted(self, briefing: Briefing) -> Scout:
        """A new expert, since the work of one who remembers anything would depend on what he was asked before."""
        scout = self._scout(briefing)
        self.outfitter.planners += filter(None, [scout.planner])
        return scout

    def run(self) -> Way | None:
        found = (_Tried(self._learn(self.outfitter.usual, way), (), way) for way in reversed(self._usual_ways))
        self._tried[()] = usual = best = max(found, key=lambda each: each.chance)
        end, everything = CLIMBING * self.outfitter.budget, True
        while self.outfitter.work < end and best.chance < SURE:
            # What has helped once is tried on top of each step up, before everything is tried again.
            higher = self._step_up(best, end, everything=everything)
            if higher is best and everything:
                break
            best, everything = higher, higher is best
        better = (each for each in self._tried.values() if each.chance > BETTER * usual.chance)
        distinct: dict[float, Way] = {}
        for each in sorted(better, key=lambda each: -each.merit(())):
            distinct.setdefault(round(each.chance, 9), each.entrant)
        return self._winner([*list(distinct.values())[:MOST_RACED], *self._saviours(best, end)])

    # Climbing.

    def _step_up(self, base: _Tried, end: float, *, everything: bool) -> _Tried:
        """The best of a set-up's variations, or itself. Each slower way of judging them waits for the last to fail."""
        work = self.outfitter.work
        found = [base, *self._sweep(base, work + SWEEPING * (end - work), everything=everything)]
        novel, rest = _by_novelty(found, self._searched)

        def is_stuck() -> bool:
            return all(each.chance <= BETTER * base.chance for each in found)

        if is_stuck():
            found += self._searches(novel, end)
        if is_stuck() and everything and base.chance <= POOR:
            found += self._bundles(base, [*sorted(novel, key=lambda each: each.is_at_hand), *rest])
        if is_stuck():
            found += self._searches(rest, end)
        best = max(found, key=lambda each: each.merit(base.set_up))
        if not best.chance and not base.name:
            # With nothing to climb by, what the scenario names is the likeliest start.
            return next((each for each in found if NAMED in each.name), base)
        return base if best is base else self._pared(best)

    def _sweep(self, base: _Tried, until: float, *, everything: bool) -> Iterator[_Tried]:
        for (name, set_up, *_), rehearsed in self.varying.sweep(base.set_up, None if everything else self._felt):
            if set_up not in self._tried:
                tried = self._try(set_up, rehearsed, base.way, name)
                if tried.chance > BETTER * base.chance or ALL_IN in name:
                    self._felt.add(for_anyone(name))
                if tried.chance > BETTER * base.chance:
                    yield tried
                    if not base.chance:
                        return  # From a game that can be won there is far more to be told.
                else:
                    # A high score may be something to spend, which nothing but a search can show.
                    untold = [Deed("", "", name, is_at_hand=False)] if ALL_IN in name else []
                    yield (tried := tried._replace(means=self.yardstick.new_means(rehearsed.briefing).union(untold)))
                    if not tried.is_at_hand:
                        self.varying.put_off(name)
            if self._tried[set_up].chance >= SURE or self.outfitter.work >= until:
                return

    def _try(self, set_up: SetUp, rehearsed: Rehearsed, known: Way, name: Name) -> _Tried:
        """By careful's own play, and by the orders of the best way that is `known`."""
        chances = {IMPROVISED: self.yardstick.luckiest(rehearsed.briefing, self.outfitter.careful)[0]}
        if known != IMPROVISED and known in self._scripts:
            chances[known] = self.yardstick.replayed(rehearsed.briefing, self._scripts[known])
        way = max(chances, key=chances.__getitem__)
        ours = (figure for figure in rehearsed.briefing.start.pieces.values() if figure.side == self.briefing.side)
        hits = sum(map(self.briefing.setting.hits_left, ours))
        self._tried[set_up] = _Tried(rehearsed.chance * chances[way], set_up, way, name, hits=hits)
        return self._tried[set_up]

    def _pared(self, tried: _Tried) -> _Tried:
        """Without the orders that it does as well without."""
        for place in reversed(range(len(tried.set_up))):
            fewer = (*tried.set_up[:place], *tried.set_up[place + 1 :])
            if fewer and (rehearsed := self.varying.rehearsed(fewer)).is_whole:
                other = self._try(fewer, rehearsed, tried.way, tried.name)
                tried = other if other.chance >= tried.chance else tried
        return tried

    # Following up new means.

    def _searches(self, found: Sequence[_Tried], end: float) -> list[_Tried]:
        """A search for jobs, for each kind of deed that is at hand."""
        better: list[_Tried] = []
        for tried in found:
            if self.outfitter.work >= end or any(each.chance >= SURE for each in better):
                break
            if not tried._replace(means=tried.means - self._searched).is_at_hand:
                continue
            self._searched |= tried.means
            rehearsed = self.varying.rehearsed(tried.set_up)
            scout = self._counted(rehearsed.briefing)
            ways = find_ways(scout.planner, A_SEARCH) if scout.planner else []
            if (best := self._best_of(ways, scout, rehearsed, tried)) is not tried:
                self._felt.add(for_anyone(tried.name))
                better.append(best)
        return better

    def _bundles(self, base: _Tried, waiting: list[_Tried]) -> Iterator[_Tried]:
        """Some means tell only in a line of play, which is slow to find. So several are taken along at once."""
        while waiting and self.outfitter.work < self.outfitter.budget:
            bundle, taken = base, list[_Tried]()
            for tried in waiting[: 2 * MOST_BUNDLED]:
                if len(taken) < MOST_BUNDLED and (more := self._along_with(bundle, tried) if taken else tried):
                    bundle = more
                    taken.append(tried)
            waiting = [tried for tried in waiting if not tried.means <= bundle.means]
            rehearsed = self.varying.rehearsed(bundle.set_up)
            scout = self._scout(rehearsed.briefing)
            ways = scout.find_ways(budget=A_FULL_SEARCH)
            self.outfitter.planners += filter(None, [scout.planner])
            self.varying.work += A_FULL_SEARCH  # For the searches whose work is not the planner's.
            best = self._best_of(ways, scout, rehearsed, bundle)
            if best.chance > BETTER * base.chance:
                # The way that was found may need only one of them.
                yield from (
                    self._try(one.set_up, self.varying.rehearsed(one.set_up), best.way, one.name) for one in taken
                )
                yield best
                return

    def _along_with(self, bundle: _Tried, other: _Tried) -> _Tried | None:
        """A bundle with another's idea too, if that takes none of its means away."""
        for (name, set_up, *_), rehearsed in self.varying.sweep(bundle.set_up, {other.name}, most_outlooks=0):
            means = self.yardstick.new_means(rehearsed.briefing)
            if means > bundle.means and not self.yardstick.is_slower(rehearsed.briefing, self.outfitter.usual.briefing):
                return _Tried(0.0, set_up, bundle.way, name, means)
        return None

    def _best_of(self, ways: Sequence[Way], scout: Scout, rehearsed: Rehearsed, tried: _Tried) -> _Tried:
        """A set-up with whichever is best, of the way that it has and some that were found for it."""
        for way in [way for way in ways if way.planned][:WAYS_TRIED]:
            self._bots.setdefault(way, scout.bot(way))
            if (chance := self._learn(rehearsed, way)) > tried.chance:
                self._tried[tried.set_up] = tried = tried._replace(chance=chance, way=way)
        return tried

    def _learn(self, rehearsed: Rehearsed, way: Way) -> float:
        """Keep the orders of a way's luckiest game, if that is won. Gives its chance."""
        chance, script = self.yardstick.luckiest(rehearsed.briefing, self._bots[way])
        if chance:
            self._scripts[way] = script
        return rehearsed.chance * chance

    # Whole games.

    def _saviours(self, best: _Tried, end: float) -> list[Way]:
        """What helps only when the dice are unkind, as armour does, shows in the games that the best so far loses."""
        lost = list(islice((game for game in TRIAL_GAMES if not self._run(best.entrant, game).won), MOST_LOSSES))
        end, saved = max(end, self.outfitter.work + SAVING * self.outfitter.budget), dict[Way, int]()
        # A step up that leaves the luckiest game a poor one may count for less than they do.
        bar = (best.chance <= POOR and self._tried[()].chance) or best.chance
        alike = [each for each in self._tried.values() if each.set_up and each.chance * BETTER >= bar]
        for tried in sorted(alike, key=lambda each: -each.hits) if lost[1:] else ():
            wins = (self._run(tried.entrant, game).won for game in lost)
            # Most change nothing, and are let go after two games.
            if early := sum(islice(wins, 2)):
                saved[tried.entrant] = early + sum(wins)
            if self.outfitter.work >= end:
                break
        return sorted(saved, key=lambda way: (-saved[way], len(way.set_up)))[:MOST_RACED]

    def _winner(self, entrants: list[Way]) -> Way | None:
        if not entrants:
            return None
        work, budget = self.outfitter.work, self.outfitter.budget
        left = max(budget - work, (1 - CLIMBING) * budget)
        race = Race([*entrants, *self._usual_ways], int(left / 2))
        while heats := race.heats():
            for heat in heats:
                race.record(heat, [self._run(heat.entrant, game) for game in heat.games])
        winner, holder = race.standings()[0], next(way for way in race.standings() if not way.set_up)
        gaps: list[int] = []
        for game in CHALLENGE if winner.set_up else ():
            gaps.append(self._run(winner, game).won - self._run(holder, game).won)
            if sum(gaps) > CLEARLY * sqrt(sum(map(abs, gaps))):
                return winner
            if self.outfitter.work > work + left and len(gaps) >= FEWEST_GAMES:
                break
        return None

    def _run(self, way: Way, game: int) -> Run:
        """Its work is given in place of its steps."""
        if way not in self._bots:
            self.varying.work += 2 * self.varying.giving(way.set_up)
            self._bots[way] = Outfitted(self.briefing, way.set_up, self._bots[way._replace(set_up=())])
        briefing, before = self.briefing, self.outfitter.work
        end, steps = imagine(briefing, game, {**briefing.careful, briefing.side: self._bots[way]})
        self.varying.work += self.varying.a_step * steps + self.varying.giving(way.set_up)
        return Run(briefing.is_won(end), end.grade == "silent", round(self.outfitter.work - before))


def _by_novelty(found: Sequence[_Tried], known: Iterable[Deed]) -> tuple[list[_Tried], list[_Tried]]:
    """Those with new means: one for each verb of each figure's, lest ten guns crowd out a rope, and the rest."""
    seen, first, rest = {deed[:2] for deed in known}, list[_Tried](), list[_Tried]()
    for tried in (each for each in found if each.means):
        verbs = {deed[:2] for deed in tried.means}
        (rest if verbs <= seen else first).append(tried)
        seen |= verbs
    # A verb that few of them give is likelier to be what the mission is about.
    times = Counter(deed.verb for tried in found for deed in tried.means)
    return sorted(first, key=lambda tried: min(times[deed.verb] for deed in tried.means)), rest
