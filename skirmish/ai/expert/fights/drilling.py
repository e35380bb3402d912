"""Working out a drill for a small fight, once, by rehearsing whole games against careful play.

The drill grows a cue or two at a time. At each question of the side, the earliest first, every order is tried by
itself and with the best that can follow it, and the versions are raced on ever finer dice.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import partial
from math import inf
from typing import Any

import numpy as np

from skirmish.ai.expert.briefing import Briefing
from skirmish.ai.expert.fights.drills import drilled
from skirmish.ai.expert.fights.fighting import CLEAR_GAIN, Glance
from skirmish.ai.expert.fights.foresight import Foresight, Grain, Moment
from skirmish.ai.expert.fights.places import places_for
from skirmish.ai.expert.fights.worth import Scales, spots_of
from skirmish.ai.expert.practice import AnyTable, Practice
from skirmish.ai.expert.routes.completion import LOCK
from skirmish.ai.expert.ways import SMALL, Cue, Drill
from skirmish.ai.goals import pressing
from skirmish.ai.ground import ground_of
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.segments import Floats
from skirmish.rules.mission import views
from skirmish.rules.mission.state import active, stage_turn

BUDGET = 60_000  # In steps of the rules, or their like.
MOST_QUIET_TURNS = 10  # A longer mission that begins in secrecy is no fight, and is left to the planner.
LONGEST_GAME = 900  # A fight is not small if one game of it is more work than this.
SAMPLES = 4  # The worlds that are made up, where there are secrets.
ONE_GAME = Grain(lines=1, middling=True)
ROUGH, FINE, FINEST = Grain(5), Grain(20), Grain(80)
HEATS = ((ROUGH, 10), (FINE, 4), (FINEST, 1))
"""How finely the dice are followed in each, and how many drills go on from it."""
RARE = 0.08  # A question that comes up less often than this gets no cue.
SURE = 0.985  # Nothing is tried once a drill is worth so much.
CLEAR_LEAD = 0.012  # By so much must a version beat the drill, since both are measured on some drawn dice.
A_CUE = 1e-6  # What each costs, so that of two equal versions the shorter goes on.
CONSOLATION = 0.1  # What a lost game counts for each whole unit on the scales, so that a near miss shows.
AN_INCH = 0.01  # On the scales, of the way still to go.
FAR = 50.0  # The most of that way that counts.
PROMISE = 0.1  # In the first heat, which is rough, what an order's gain at a glance adds to its drill's worth.
MOST_TELLING = 8  # Of the orders at one question that gain something at once.
MOST_LONGER = 14  # And of the lines of several orders. Those that begin with a place of its own kind come besides.

Line = tuple[Cue, ...]


def find_drill(briefing: Briefing, budget: float = BUDGET) -> Drill:
    """It is empty if the fight is too large, or nothing was found to beat careful play."""
    known = {**briefing.setting.cast, **briefing.start.pieces}
    if sum(figure.standing for figure in known.values()) > SMALL:
        return ()
    return _Drilling(briefing, budget).run()


class _Drilling:
    def __init__(self, briefing: Briefing, budget: float) -> None:
        self.briefing, self.setting, self.side, self.budget = briefing, briefing.setting, briefing.side, budget
        self.foresight, self.scales, self.practice = Foresight(briefing), Scales(briefing), Practice(briefing)
        samples = (views.sample(self.setting, briefing.start, key) for key in range(SAMPLES))
        self.starts = list(dict.fromkeys(map(self.foresight.at, samples)))
        self._worths: dict[tuple[Drill, Grain], float] = {}
        self._glances: dict[Moment, dict[Order, float]] = {}
        self._ends: dict[Moment, float] = {}

    def run(self) -> Drill:
        drill: Drill = ()
        if self.setting.turn_limit > MOST_QUIET_TURNS and self.practice.heat(self.briefing.start) < 1:
            return drill
        self.foresight.ends(self.starts[:1], partial(self._order, drill), ONE_GAME)
        if self.foresight.work > LONGEST_GAME:
            return drill
        # A question is taken up again only if the drill has changed since.
        tried: dict[Hashable, Drill] = {}
        while self.foresight.work < self.budget and self.worth(drill, FINEST) < SURE:
            asked = self._asked(drill)
            due = [kind for kind in asked if kind not in tried] or [kind for kind in asked if tried[kind] != drill]
            if not due:
                break
            tried[due[0]] = drill
            drill = self._best_of(drill, dict(self._versions(drill, *asked[due[0]])))
        return drill

    # Judging drills.

    def _order(self, drill: Drill, moment: Moment, question: Choose[Any], whim: int = 0) -> Order:
        order = drilled(self.foresight, drill, moment, question) if question.seat == self.side else None
        return order or self.foresight.carefully(moment, question, whim)

    def worth(self, drill: Drill, grain: Grain) -> float:
        if (drill, grain) not in self._worths:
            ends = self.foresight.ends(self.starts, partial(self._order, drill), grain)
            self._worths[drill, grain] = sum(chance * self._worth_of(end) for end, chance in ends.items())
        return self._worths[drill, grain]

    def _worth_of(self, end: Moment) -> float:
        if end not in self._ends:
            self._ends[end] = 1.0 if self.briefing.is_won(end.world) else CONSOLATION * self._nearness(end.world)
        return self._ends[end]

    def _nearness(self, world: AnyWorld) -> float:
        """How near a lost game came to being won. Those who are left standing count for nothing, or all would hide."""
        table = Table(self.setting, world)
        done = max(0.0, self.scales.progress(table, self.side)) - self.scales.strength(table, self.scales.opponent) / 2
        costs, ground = self._way_to_go(table), ground_of(table)
        left = min((costs[ground.spot(figure.at)] for figure in active(table, self.side)), default=inf)
        return done - AN_INCH * min(FAR, float(left))

    def _way_to_go(self, table: AnyTable) -> Floats:
        """From each spot to the nearest objective that can be seen to now."""
        ground = ground_of(table)
        spots = tuple(spot for goal in pressing(table, self.side) for spot in spots_of(table, goal))
        return ground.towards(spots, table.ledger.doors.locked, LOCK).costs if spots else np.zeros(len(ground.stops))

    def _best_of(self, drill: Drill, versions: dict[Drill, float]) -> Drill:
        """Each version comes with its promise."""
        _, most = HEATS[0]
        rough: dict[Drill, float] = {}
        for version, promise in versions.items():
            if self.foresight.work < self.budget:
                rough[version] = self.worth(version, ROUGH) + PROMISE * promise - A_CUE * len(version)
        left = sorted(rough, key=lambda version: -rough[version])[:most]
        for grain, most in HEATS[1:]:
            # Of versions that come to just the same the shortest is kept, unless the drill itself does so too.
            distinct = {round(self.worth(each, grain), 9): each for each in sorted(left, key=len, reverse=True)}
            distinct.pop(round(self.worth(drill, grain), 9), None)
            left = [distinct[worth] for worth in sorted(distinct, reverse=True)[:most]]
        return left[0] if left and self.worth(left[0], FINEST) > self.worth(drill, FINEST) + CLEAR_LEAD else drill

    # Versions of a drill.

    def _asked(self, drill: Drill) -> dict[Hashable, tuple[Moment, Choose[Any]]]:
        """The side's questions, by turn, figure and kind, each with the likeliest moment at which it is put."""
        chances: defaultdict[Hashable, dict[Moment, float]] = defaultdict(dict)
        for moment, chance, _ in self.foresight.lines(self.starts, partial(self._order, drill), FINE):
            question = moment.question
            if isinstance(question, Choose) and question.seat == self.side and question.figure in moment.world.pieces:
                chances[moment.world.turn, question.figure, question.key, question.verbs].setdefault(moment, chance)
        found = {}
        for kind, moments in chances.items():
            likeliest = max(moments, key=moments.__getitem__)
            if sum(moments.values()) >= RARE and stage_turn(Table(self.setting, likeliest.world)):
                assert isinstance(likeliest.question, Choose)
                found[kind] = (likeliest, likeliest.question)
        return found

    def _versions(self, drill: Drill, moment: Moment, question: Choose[Any]) -> Iterator[tuple[Drill, float]]:
        for line, gain in self._lines(drill, moment, question).items():
            rest = tuple(cue for cue in drill if cue not in line)
            yield (*line, *rest), gain
            habits = tuple(cue if cue.order.points else cue._replace(turn=None) for cue in line)
            yield (*habits, *(cue for cue in rest if cue not in habits)), gain
            if any((cue.figure, cue.key) == (question.figure, question.key) for cue in rest):
                yield (*rest, *line), gain
        for cue in drill:
            if cue.figure == question.figure:
                yield tuple(other for other in drill if other != cue), 0.0

    def _lines(self, drill: Drill, moment: Moment, question: Choose[Any]) -> dict[Line, float]:
        """What might be ordered at a moment and soon after, with its gain at a glance."""
        gains, cue = self._gains(moment, question), partial(_cue, moment, question)
        telling = _telling(gains)[:MOST_TELLING]
        to_go = self._way_to_go(Table(self.setting, moment.world))
        kinds, others = places_for(self.practice, moment.world, question, to_go)
        walks = [order for order in question.candidates() if order.verb in self.setting.activation.walks]
        others += [order for order in walks if order.points and not order.words]
        lines: dict[Line, float] = {}
        longer: dict[Line, float] = {}
        readying = [order for order, gain in gains.items() if gain <= CLEAR_GAIN]
        usual = self._order(drill, moment, question)
        for order in dict.fromkeys((*telling, usual, Order(PASS), *kinds, *readying, *others, *walks)):
            if not self.foresight.allows(moment, question, order):
                continue
            gain, after = gains.get(order, 0.0), self.foresight.after(moment, order)
            if order not in others:
                lines[cue(order),] = gain
            sequels = self._sequels(drill, after, set(gains), 0 if order in telling else 2) if after != moment else {}
            for number, sequel in enumerate(sorted(sequels, key=lambda line: -sequels[line])[:2]):
                (lines if order in kinds and not number else longer)[cue(order), *sequel] = gain + sequels[sequel]
        # He may strike first, and get out of the way afterwards.
        lines |= {(cue(blow), cue(order)): gains[blow] for blow in telling[:1] for order in kinds[:2]}
        return lines | {line: longer[line] for line in sorted(longer, key=lambda line: -longer[line])[:MOST_LONGER]}

    def _gains(self, moment: Moment, question: Choose[Any]) -> dict[Order, float]:
        if moment not in self._glances:
            glance = Glance(self.foresight, self.scales, moment.world, question, moment)
            legal = (order for order in glance.candidates() if self.foresight.allows(moment, question, order))
            self._glances[moment] = {order: glance.gain(order) for order in legal}
        return self._glances[moment]

    def _sequels(self, drill: Drill, start: Moment, known: set[Order], depth: int) -> dict[Line, float]:
        """The side's next orders that would tell, if the dice were middling.

        Until one would, it waits, or does what was not open to it before, such as opening the door that it has come to.
        """

        def until_asked(moment: Moment, question: Choose[Any], whim: int) -> Order | None:
            return None if question.seat == self.side else self.foresight.carefully(moment, question)

        (moment,) = self.foresight.ends([start], until_asked, ONE_GAME)
        if not isinstance(question := moment.question, Choose) or self.foresight.work > self.budget:
            return {}
        gains, cue = self._gains(moment, question), partial(_cue, moment, question)
        found: dict[Line, float] = {(cue(order),): gains[order] for order in _telling(gains)}
        if found or not depth:
            return found
        usual = self._order(drill, moment, question)
        for order in dict.fromkeys((usual, Order(PASS), *(order for order in gains if order not in known))):
            sequels = self._sequels(drill, self.foresight.after(moment, order), known | set(gains), depth - 1)
            found |= {line if order == usual else (cue(order), *line): gain for line, gain in sequels.items()}
        return found


def _cue(moment: Moment, question: Choose[Any], order: Order) -> Cue:
    return Cue(moment.world.turn - moment.world.ledger.began, question.figure, question.key, order)


def _telling(gains: dict[Order, float]) -> list[Order]:
    """The orders that gain something at once, the best first."""
    return sorted((order for order in gains if gains[order] > CLEAR_GAIN), key=lambda order: -gains[order])
