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
from skirmish.ai.expert.drills import drilled
from skirmish.ai.expert.fighting import CLEAR_GAIN, Glance
from skirmish.ai.expert.foresight import Foresight, Grain, Moment
from skirmish.ai.expert.jobs import Cue, Drill
from skirmish.ai.expert.practice import AnyTable, Practice
from skirmish.ai.expert.worth import Scales, spots_of
from skirmish.ai.goals import pressing
from skirmish.ai.ground import ground_of
from skirmish.ai.positioning import within_reach
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.values import Point
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.segments import Floats
from skirmish.rules.mission import views
from skirmish.rules.mission.state import Figure, active, distance, foes, stage_turn

BUDGET = 60_000  # In steps of the rules, or their like.
MOST_FIGURES = 8
LONGEST_GAME = 600  # A fight is not small if one game of it is more work than this.
SAMPLES = 4  # The worlds that are made up, where there are secrets.
ONE_GAME = Grain(lines=1, middling=True)
HEATS = ((Grain(5), 10), (Grain(20), 4), (Grain(80), 1))
"""How finely the dice are followed in each, and how many drills go on from it."""
RARE = 0.08  # A question that comes up less often than this gets no cue.
SURE = 0.985  # Nothing is tried once a drill is worth so much.
WORTH_A_CUE = 0.012
CONSOLATION = 0.1  # What a lost game counts for each whole unit on the scales, so that a near miss shows.
AN_INCH = 0.01  # On the scales, of the way still to go.
FAR = 50.0  # The most of that way that counts.
PROMISE = 0.1  # In the first heat, which is rough, what an order's gain at a glance adds to its drill's worth.
MOST_LINES = 14  # At one question, of those that are ranked by that gain. Places that differ in kind come besides.
MOST_PLACES = 8
MOST_FOES = 3  # Those whose sight and fire tell one place from another.
LOCK = 14.0  # The inches of detour that are worth making to avoid a lock.

Line = tuple[Cue, ...]


def find_drill(briefing: Briefing, budget: float = BUDGET) -> Drill:
    """It is empty if the fight is too large, or nothing was found to beat careful play."""
    known = {**briefing.setting.cast, **briefing.start.pieces}
    if sum(figure.standing for figure in known.values()) > MOST_FIGURES:
        return ()
    return _Drilling(briefing, budget).run()


class _Drilling:
    def __init__(self, briefing: Briefing, budget: float) -> None:
        self.briefing, self.setting, self.side, self.budget = briefing, briefing.setting, briefing.side, budget
        self.foresight, self.scales, self.practice = Foresight(briefing), Scales(briefing), Practice(briefing)
        samples = (views.sample(self.setting, briefing.start, key) for key in range(SAMPLES))
        self.starts = list(dict.fromkeys(map(self.foresight.at, samples)))
        self._worths: dict[tuple[Drill, Grain], float] = {}
        self._ends: dict[Moment, float] = {}

    def run(self) -> Drill:
        drill: Drill = ()
        self.foresight.ends(self.starts[:1], partial(self._order, drill), ONE_GAME)
        if self.foresight.work > LONGEST_GAME:
            return drill
        # A question is taken up again only if the drill has changed since.
        tried: dict[Hashable, Drill] = {}
        while self.foresight.work < self.budget and self.worth(drill, HEATS[-1][0]) < SURE:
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
        left = list(versions)
        for grain, most in HEATS:
            promise = PROMISE if grain is HEATS[0][0] else 0.0
            ranked = {each: self.worth(each, grain) + promise * versions[each] - 1e-6 * len(each) for each in left}
            # Versions that come to just the same are one, and any that comes to the same as the drill is no change.
            distinct = {round(self.worth(each, grain), 9): each for each in sorted(left, key=ranked.__getitem__)}
            if grain is not HEATS[0][0]:
                distinct.pop(round(self.worth(drill, grain), 9), None)
                left = list(distinct.values())
            left = sorted(left, key=lambda each: -ranked[each])[:most]
        finest = HEATS[-1][0]
        return left[0] if left and self.worth(left[0], finest) > self.worth(drill, finest) + WORTH_A_CUE else drill

    # Versions of a drill.

    def _asked(self, drill: Drill) -> dict[Hashable, tuple[Moment, Choose[Any]]]:
        """The side's questions, by turn, figure and kind, each with the likeliest moment at which it is put."""
        chances: defaultdict[Hashable, dict[Moment, float]] = defaultdict(dict)
        for moment, chance, _ in self.foresight.lines(self.starts, partial(self._order, drill), HEATS[1][0]):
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
            if habits := tuple(cue if cue.order.points else cue._replace(turn=None) for cue in line):
                yield (*habits, *(cue for cue in rest if cue not in habits)), gain
            if any(cue[1:3] == line[0][1:3] for cue in rest):
                yield (*rest, *line), gain
        for cue in drill:
            if cue.figure == question.figure:
                yield tuple(other for other in drill if other != cue), 0.0

    def _lines(self, drill: Drill, moment: Moment, question: Choose[Any]) -> dict[Line, float]:
        """What might be ordered at a moment and next, with its gain at a glance."""
        table, gains = Table(self.setting, moment.world), self._gains(moment, question)
        usual = self._order(drill, moment, question)
        kinds, others = self._places(table, moment, question)
        walks = [order for order in question.candidates() if order.verb in self.setting.activation.walks]
        cue = partial(self._cue, moment, question)
        ranked: dict[Line, float] = {(cue(order),): gain for order, gain in gains.items() if gain > CLEAR_GAIN}
        lines: dict[Line, float] = {}
        readying = [order for order, gain in gains.items() if gain <= CLEAR_GAIN]
        for order in dict.fromkeys((usual, Order(PASS), *kinds, *readying, *others, *walks)):
            if (cue(order),) in ranked or not self.foresight.allows(moment, question, order):
                continue
            is_a_mere_walk = order in others or (order in walks and order.points and not order.words)
            if order != usual and not is_a_mere_walk:
                lines[cue(order),] = 0.0
            for number, (following, gain) in enumerate(self._next_best(drill, moment, cue(order))):
                (lines if order in kinds and not number else ranked)[cue(order), following] = gain
        if gains and (best := max(gains, key=gains.__getitem__)) and gains[best] > CLEAR_GAIN:
            # He may strike first, and get out of the way afterwards.
            lines |= {(cue(best), cue(order)): gains[best] for order in kinds[:2]}
        return {line: ranked[line] for line in sorted(ranked, key=lambda line: -ranked[line])[:MOST_LINES]} | lines

    def _cue(self, moment: Moment, question: Choose[Any], order: Order) -> Cue:
        return Cue(stage_turn(Table(self.setting, moment.world)), question.figure, question.key, order)

    def _gains(self, moment: Moment, question: Choose[Any]) -> dict[Order, float]:
        glance = Glance(self.foresight, self.scales, moment.world, question, moment)
        return {order: glance.gain(order) for order in glance.candidates() if not question.refusal(order)}

    def _next_best(self, drill: Drill, start: Moment, cue: Cue) -> list[tuple[Cue, float]]:
        """The two best things that the side could do at its next go, if a cue were followed and the dice were fair."""

        def until_our_go(moment: Moment, question: Choose[Any], whim: int) -> Order | None:
            return None if self.practice.is_our_go(question) else self._order(drill, moment, question)

        moment, question = self.foresight.after(start, cue.order), None
        for _ in range(2):
            (moment,) = self.foresight.ends([moment], until_our_go, ONE_GAME)
            if not isinstance(question := moment.question, Choose) or moment is start:
                return []
            gains = {order: gain for order, gain in self._gains(moment, question).items() if gain > CLEAR_GAIN}
            if gains:
                best = sorted(gains, key=lambda order: -gains[order])[:2]
                return [(self._cue(moment, question, order), gains[order]) for order in best]
            moment = self.foresight.after(moment, self._order(drill, moment, question))
        return []

    def _places(self, table: AnyTable, moment: Moment, question: Choose[Any]) -> tuple[list[Order], list[Order]]:
        """Moves to places that differ in kind, the safest first; and a few more that are only somewhere else."""
        if not self.practice.is_our_go(question):
            return [], []
        figure, ground = table[question.figure], ground_of(table)
        barred, to_go = self.setting.barred_doors(table, figure), self._way_to_go(table)
        enemies = sorted(foes(table, figure), key=lambda foe: distance(table, figure.at, foe.at))[:MOST_FOES]
        kinds: dict[Order, float] = {}
        others: list[Order] = []
        for pace in self.practice.paces(moment.world, question):
            spots = np.flatnonzero(within_reach(table, ground, figure, pace.far, barred))
            if not len(spots):
                continue
            points = [ground.point(spot) for spot in spots.tolist()]
            exposure = _exposure(table, enemies)[:, spots]
            walk, away = ground.walk(figure.at, barred, pace.far)[spots], _away(points, enemies)
            ahead = np.minimum(to_go[spots], 2 * FAR) + 0.01 * walk
            for kind in np.unique(exposure, axis=1).T:
                alike = np.flatnonzero((kind == exposure.T).all(axis=1))
                for costs in (ahead, -away):
                    best = points[alike[costs[alike].argmin()]]
                    kinds[Order(pace.verb, points=(best,))] = float(kind.sum())
            chosen = [int(ahead.argmin()), int(away.argmin()), *_spread_out(points, MOST_PLACES)]
            others += [Order(pace.verb, points=(points[n],)) for n in chosen]
        ranked = sorted(kinds, key=kinds.__getitem__)
        ranked = list(dict.fromkeys((*ranked[: MOST_PLACES - 2], *ranked[-2:])))
        return ranked, [order for order in others if order not in ranked]


def _exposure(table: AnyTable, enemies: list[Figure]) -> Floats:
    """A row for each enemy, and one of noughts: 1 for a spot in his sight, or a half if it has cover from him."""
    ground, shut = ground_of(table), table.ledger.doors.shut
    rows = [ground.seen(foe.at, shut) * (1 - ground.sheltered(foe.at, shut) / 2) for foe in enemies]
    return np.array([*rows, np.zeros(len(ground.stops))])


def _away(points: list[Point], enemies: list[Figure]) -> Floats:
    """How far each point is from the nearest enemy."""
    gaps = [np.hypot(*(np.array(points) - foe.at).T) for foe in enemies]
    return np.array(np.min(gaps, axis=0)) if gaps else np.zeros(len(points))


def _spread_out(points: list[Point], most: int) -> Iterator[int]:
    """Each is the furthest from those before it."""
    at = np.array(points)
    gaps = np.hypot(*(at - at.mean(axis=0)).T)
    for _ in range(most):
        furthest = int(gaps.argmax())
        yield furthest
        gaps = np.minimum(gaps, np.hypot(*(at - at[furthest]).T))
