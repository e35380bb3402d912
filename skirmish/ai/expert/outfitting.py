"""Choosing a set-up by trial: what to buy, whom to bring, and how to build them. It knows no verb and no item.

In a short mission it climbs from careful's set-up an order at a time, by the `Yardstick`. A set-up that gives the team
new means, which careful might not use, gets a short search for a way. The best few are then raced in whole games.

In a long mission no budget would cover those games, so it takes only what is sure: whatever makes some of careful's
rolls likelier and none less likely.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from math import prod, sqrt
from typing import NamedTuple, Protocol

from skirmish.ai.expert.briefing import Briefing, imagine
from skirmish.ai.expert.drafts import NAMED
from skirmish.ai.expert.jobs import IMPROVISED, SetUp, Way
from skirmish.ai.expert.planner import Planner
from skirmish.ai.expert.race import Race, Run
from skirmish.ai.expert.search import Search
from skirmish.ai.expert.set_ups import Outfitted, Rehearsed
from skirmish.ai.expert.variations import Name, Varying
from skirmish.ai.expert.yardstick import Means, Rolls, Script, Yardstick
from skirmish.engine.world import NEXT_TURN
from skirmish.rules.system import Bot

BUDGET = 140_000  # In the units of the search for ways.
LONG_GAME = 700  # A mission is long if one game of it is more work than this.
BETTER = 1.04  # So many times the chance of the luckiest game is a step up.
SURE = 0.97  # Nothing is tried once that chance is so high.

CLIMBING = 0.75  # The share of the budget that is not kept for the race.
SWEEPING = 0.7  # The share of what is left that one sweep may take, so that what it finds can be followed up.
A_SEARCH = 6_000  # The budget of a short search for a way.
WAYS_TRIED = 2  # Those that are played, of what a search finds.
TRIAL_GAMES = range(2000, 2012)
MOST_LOSSES = 4  # Those of the games that are lost, which other set-ups then play again.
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
        seen: set[Hashable] = set()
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

    @property
    def entrant(self) -> Way:
        return self.way._replace(set_up=self.set_up)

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
        self._searched: set[Hashable] = set()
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
        """The best of a set-up's variations, or itself."""
        work = self.outfitter.work
        found = [base, *self._sweep(base, work + SWEEPING * (end - work), everything=everything)]
        found += self._searches(found, end)
        best = max(found, key=lambda each: each.merit(base.set_up))
        if not best.chance and not base.name:
            # With nothing to climb by, what the scenario names is the likeliest start.
            return next((each for each in found if NAMED in each.name), base)
        return base if best is base else self._pared(best)

    def _sweep(self, base: _Tried, until: float, *, everything: bool) -> Iterator[_Tried]:
        for (name, set_up, *_), rehearsed in self.varying.sweep(base.set_up, None if everything else self._felt):
            if set_up not in self._tried:
                tried = self._try(set_up, rehearsed, base.way, name)
                if tried.chance > BETTER * base.chance:
                    self._felt.add(name)
                    yield tried
                else:
                    yield tried._replace(means=self.yardstick.new_means(rehearsed.briefing))
            if self._tried[set_up].chance >= SURE or self.outfitter.work >= until:
                return

    def _try(self, set_up: SetUp, rehearsed: Rehearsed, known: Way, name: Name) -> _Tried:
        """By careful's own play, and by the orders of the best way that is `known`."""
        chances = {IMPROVISED: self.yardstick.luckiest(rehearsed.briefing, self.outfitter.careful)[0]}
        if known != IMPROVISED and known in self._scripts:
            chances[known] = self.yardstick.replayed(rehearsed.briefing, self._scripts[known])
        way = max(chances, key=chances.__getitem__)
        self._tried[set_up] = _Tried(rehearsed.chance * chances[way], set_up, way, name)
        return self._tried[set_up]

    def _pared(self, tried: _Tried) -> _Tried:
        """Without the orders that it does as well without."""
        for place in reversed(range(len(tried.set_up))):
            fewer = (*tried.set_up[:place], *tried.set_up[place + 1 :])
            if fewer and (rehearsed := self.varying.rehearsed(fewer)).is_whole:
                other = self._try(fewer, rehearsed, tried.way, tried.name)
                tried = other if other.chance >= tried.chance else tried
        return tried

    def _searches(self, found: Sequence[_Tried], end: float) -> list[_Tried]:
        """Means are searched once each, and first those that the fewest set-ups give."""
        times, better = Counter(each for tried in found for each in tried.means), list[_Tried]()
        for tried in sorted(found, key=lambda tried: min((times[each] for each in tried.means), default=0)):
            if self.outfitter.work >= end or any(each.chance >= SURE for each in (found[-1], *better)):
                break
            if tried.means <= self._searched:
                continue
            self._searched |= tried.means
            rehearsed = self.varying.rehearsed(tried.set_up)
            scout = self._counted(rehearsed.briefing)
            for way in Search(scout.planner).entrants(A_SEARCH)[:WAYS_TRIED] if scout.planner else ():
                self._bots.setdefault(way, scout.bot(way))
                if (chance := self._learn(rehearsed, way)) > self._tried[tried.set_up].chance:
                    self._tried[tried.set_up] = tried._replace(chance=chance, way=way)
                    self._felt.add(tried.name)
                    better.append(self._tried[tried.set_up])
        return better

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
        saved: dict[Way, int] = {}
        for variation, rehearsed in self.varying.sweep(best.set_up) if lost[1:] and self.outfitter.work < end else ():
            tried = self._tried.get(variation.set_up)
            if not tried or tried.chance * BETTER >= best.chance:
                bot = self._bots[best.way]
                wins = (self._play(rehearsed.briefing, bot, game).won for game in lost)
                # Most change nothing, and are let go after two games.
                if early := sum(islice(wins, 2)):
                    saved[best.way._replace(set_up=variation.set_up)] = early + sum(wins)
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
        if way not in self._bots:
            self._bots[way] = Outfitted(self.briefing, way.set_up, self._bots[way._replace(set_up=())])
        return self._play(self.briefing, self._bots[way], game, self.varying.giving(way.set_up))

    def _play(self, briefing: Briefing, bot: Bot, game: int, besides: float = 0.0) -> Run:
        """Its work is given in place of its steps."""
        before = self.outfitter.work
        end, steps = imagine(briefing, game, {**briefing.careful, briefing.side: bot})
        self.varying.work += self.varying.a_step * steps + besides
        return Run(briefing.is_won(end), end.grade == "silent", round(self.outfitter.work - before))
