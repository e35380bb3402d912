"""Following a way: at each go, the order that the values like best and the rules bear out.

It remembers nothing of a game. The jobs that are left are read from the view, and the watchers are foreseen afresh, so
it copes with whatever the dice have done. Its answers are kept, since the same positions come up in game after game.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice, pairwise
from math import dist, prod
from typing import Any, NamedTuple

import numpy as np

from skirmish.ai.choosing import first_legal
from skirmish.ai.expert.forecast import Go, Turn
from skirmish.ai.expert.jobs import TOUCH, Job, Way, gains_in, is_done
from skirmish.ai.expert.planner import Planner
from skirmish.ai.expert.practice import Practice, put_at, rise
from skirmish.ai.expert.terrain import EFFORT, Chances
from skirmish.ai.expert.trials import try_out, worked
from skirmish.ai.expert.values import Leg, Prospects, current, jobs_of
from skirmish.ai.positioning import best_few
from skirmish.engine.odds import TooManyWorlds
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.rehearsal import outcomes
from skirmish.engine.values import Id, Path, Point, Refused
from skirmish.engine.world import AnyWorld
from skirmish.geometry.plane import BASE, nearest_on
from skirmish.rules.mission.state import THING_RADIUS, standing, touching
from skirmish.rules.mission.stealth import Pace
from skirmish.rules.system import Bot

HOPELESS = 1e-7  # A figure whose prospects are below this has no plan left.
MOST_CHECKED = 8  # The moves that are tried against the rules, at each pace.
MOST_STEPS = 80  # A move whose outcomes take more steps than this to work out keeps its estimate.
ELBOW_ROOM = 2 * BASE + 0.02
STRAYS = 7.0  # Within so many inches of a wanderer, he may come to matter though he never has.
PLACES_TRIED = 4  # A job that is refused from so many of its places can no longer be done.
UNLIKE = 0.7  # What a form of an order is worth for each key that it lacks.
MOST_KEPT = 30_000


class Decision(NamedTuple):
    orders: tuple[Order, ...]
    """The best first. With none, the way is given up."""
    job: Job | None = None
    """What the figure is to do next, if he has more to do than wait."""
    path: Path = ()
    worth: float = 0.0


class _Idea(NamedTuple):
    worth: float
    arriving: float
    pace: Pace
    end: int
    path: Path
    is_direct: bool


class Player:
    """A bot that follows one way, and leaves it to an `improviser` wherever that says nothing."""

    def __init__(self, planner: Planner, way: Way, improviser: Bot) -> None:
        self.planner, self.way = planner, way
        self.practice, self.forecast = planner.practice, planner.forecast
        self.terrain, self.values = planner.terrain, planner.values
        self._improviser = improviser
        self._verbs = {job.verb for job in way.jobs} | set(self.practice.activation.walks)
        self._decisions: dict[Hashable, Decision] = {}

    def __call__(self, setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        decision = self.decision(view, question)
        if decision is None:
            return self._improviser(setting, view, question, key)
        order = first_legal(question, decision.orders)
        if order.verb == PASS and self.practice.heat(view) >= 1:
            # With the way seen to, he fights with what is left of his go.
            other = self._improviser(setting, view, question, key)
            walked = not self.practice.paces(view, question) and not (decision.job and decision.job.turns > 1)
            return other if walked and other.verb not in self.practice.activation.walks else order
        return order

    def decision(self, view: AnyWorld, question: Choose[Any]) -> Decision | None:
        """None where the way has nothing to say."""
        if not self.practice.is_our_go(question) or (not self.way.bold and self.practice.heat(view) >= 1):
            return None
        if self._verbs.isdisjoint(question.verbs):
            return Decision((Order(PASS),))
        view = view._replace(prior=None, viewer="")
        world = self.forecast.without_wanderers(view)
        decision = self._remembered(world, question)
        if near := {who: view.pieces[who] for who in self._wanderers_near(view, question.figure, decision)}:
            decision = self._remembered(world._replace(pieces={**world.pieces, **near}), question)
        return decision if decision.orders else None

    def _wanderers_near(self, view: AnyWorld, who: Id, decision: Decision) -> Iterator[Id]:
        """Those who might spoil a decision that was made without them, and any that it is about."""
        path = decision.path or (view.pieces[who].at,)
        spots = [self.terrain.ground.spot(at) for at in path]
        for other in self.forecast.wanderers:
            figure = view.pieces.get(other)
            if figure and figure.standing:
                about = decision.job is not None and decision.job.subject == other
                if about or nearest_on(path, figure.at)[0] < STRAYS or self.terrain.haunts[other][spots].any():
                    yield other

    def _remembered(self, world: AnyWorld, question: Choose[Any]) -> Decision:
        key = (world.key(), question.figure, question.key)
        if key not in self._decisions:
            if len(self._decisions) > MOST_KEPT:
                self._decisions.clear()
            self._decisions[key] = self._decide(world, question)
        return self._decisions[key]

    # What is left to do.

    def jobs_left(self, world: AnyWorld, asked: Id) -> list[Job] | None:
        """None if the way cannot be finished."""
        table, team = self.practice.table(world), self.practice.team(world)
        gains = gains_in(table, self.practice.side)
        left: list[Job] = []
        passed = False
        for job in reversed(self.way.jobs):
            done = is_done(job, table, gains)
            # What only clears the way to something is not wanted once that is done.
            passed = done if job.is_vital else passed or (done and any(job == each.needs for each in self.way.jobs))
            if not (done or (passed and not job.is_vital)):
                left.insert(0, job)
        for job in list(left):
            is_first = job is left[0]
            if is_first and (self._is_under_way(world, job, asked) or self._is_across(world, job)):
                left.remove(job)
            elif not set(job.doers) <= set(team) or (is_first and not self._is_possible(world, job)):
                if job.is_vital:
                    return None
                left.remove(job)
        return left

    def _is_under_way(self, world: AnyWorld, job: Job, asked: Id) -> bool:
        """Whether it has been begun, and with kind dice will be done by the next turn."""
        fresh = self.forecast.next_go(world, asked)
        if fresh is None or not job.gains:
            return False
        table = self.practice.table(fresh)
        return is_done(job, table, gains_in(table, self.practice.side))

    def _is_across(self, world: AnyWorld, job: Job) -> bool:
        """Whether a job is a leap or a climb, and its doer is on the far side already."""
        if not (job.ends_at and job.place):
            return False
        ground = self.terrain.ground
        walk = ground.walk(world.pieces[job.doers[0]].at, world.ledger.doors.locked)
        return bool(walk[ground.spot(job.ends_at)] < walk[ground.spot(job.place)])

    def _is_possible(self, world: AnyWorld, job: Job) -> bool:
        """Whether it would be accepted from somewhere, with a fresh go."""
        who = job.doers[0]
        fresh = self.forecast.next_go(world, who)
        if job.verb == PASS or fresh is None:
            return True
        go = self.forecast.go(fresh, who, ())
        if (at := self.values.subject_at(job, go)) is None:
            return not job.subject
        for band in (band for band in job.bands if band.chance):
            places = np.flatnonzero(self.values.within(job, at, band.reach, go.board, go.shut))
            for place in places[np.argsort(-self.terrain.apart(at)[places], kind="stable")][:PLACES_TRIED].tolist():
                spot = self.terrain.point(place)
                spot = self.values.stand_for(job, at, spot) if band.reach == TOUCH else spot
                if forms_of(self.practice, put_at(fresh, who, spot), who, job.order_for(who, at)):
                    return True
        return False

    # One decision.

    def _decide(self, world: AnyWorld, question: Choose[Any]) -> Decision:
        who, jobs, turn = question.figure, self.jobs_left(world, question.figure), self.forecast.turns(world)
        starts = self.planner.waypoints(world, turn) if turn else {}
        if jobs is None or turn is None or who not in turn.goes or not all(set(j.doers) <= set(starts) for j in jobs):
            return Decision(())
        courses = self.values.courses(jobs, turn, starts, hurried=self.way.hurried)
        first = next(course for each, course in courses if each == who).leg
        if (leg := current(first, turn)) is None:
            return Decision((Order(PASS),), worth=1.0)
        go = self.forecast.go(world, who, turn.goes[who].paces)
        if leg.job and leg.job.subject in self.forecast.wanderers:
            go = go if leg.job.subject in go.places else turn.goes[who]
        decision = _Deciding(self, world, question, leg, turn, go, starts[who]).decide(jobs)
        return decision if decision.worth > HOPELESS else Decision(())


class _Deciding:
    def __init__(
        self, player: Player, world: AnyWorld, question: Choose[Any], leg: Leg, turn: Turn, go: Go, here: int
    ) -> None:
        self.practice, self.forecast = player.practice, player.forecast
        self.terrain, self.values = player.terrain, player.values
        self.world, self.question, self.leg, self.turn, self.go, self.here = world, question, leg, turn, go, here
        self.who, self.table = question.figure, self.practice.table(world)
        self.at = world.pieces[self.who].at
        self.job = next(jobs_of(leg), None)
        self.prospects = self._prospects()

    def _prospects(self) -> Prospects:
        """The forecast knows only where wanderers tend to be. Those on the table are looked at as they are."""
        blurred = frozenset(self.forecast.wanderers)
        found = self.values.prospects(self.leg, self.turn, self.go, blurred)
        calm = np.ones(len(found.staying), np.float32)
        for risk in next(iter(self.go.risks.values())):
            if risk.standing and risk.who in blurred:
                poses = self.forecast.next_poses(self.world.pieces[risk.who], self.turn.number)
                calm *= (
                    1
                    - np.float32(risk.standing * (1 - self.leg.loud))
                    * self.terrain.over(self.go, risk, poses)[self.terrain.waypoints]
                )
        # A job that is done after they have moved has nothing more to fear from them.
        work = calm if self.go.paces else 1
        arriving = {pace: worth * calm for pace, worth in found.arriving.items()}
        return Prospects(found.staying * work, found.working * work, arriving, found.working_on_arrival * calm)

    def decide(self, jobs: Sequence[Job]) -> Decision:
        best = self._in_place(jobs)
        ranked: list[tuple[float, Order, Path]] = []
        for idea in sorted(self._ideas(), key=lambda idea: -idea.worth):
            if idea.worth <= max(best.worth, *(worth for worth, *_ in ranked), 0):
                break
            ranked += self._checked(idea)
        ranked = sorted((each for each in ranked if each[0] > best.worth), key=lambda each: -each[0])
        if not ranked:
            return best
        return Decision((*(order for _, order, _ in ranked), *best.orders), self.job, ranked[0][2], ranked[0][0])

    def _in_place(self, jobs: Sequence[Job]) -> Decision:
        """The better of doing the job from where he is, and doing nothing."""
        staying, working = float(self.prospects.staying[self.here]), float(self.prospects.working[self.here])
        idle, job = Decision((Order(PASS),), self.job, worth=staying), self.job
        if job is None:
            return idle
        order = job.order_for(self.who, self.values.subject_at(job, self.go))
        if self.leg.job is None:
            # He need not wait his turn for a job that is wanted whenever it is done, and needs no other.
            is_free = job.is_vital and not job.silences and not job.doers[1:] and not any(job.needs == j for j in jobs)
            is_next = self.go.paces and self.values.at_hand(job, self.go, self.here)
            early = (
                is_free and job.verb != PASS and is_next and self.practice.does_something(self.world, self.who, order)
            )
            return idle._replace(orders=(order,)) if early else idle
        if job.doers[1:] and job.verb in self.question.verbs:
            # Once one of them has acted the rest must, so all go by the same test.
            return Decision((order, Order(PASS)), job, worth=1.0) if self._all_are_ready(job) else idle
        if working < staying or not working:
            return idle
        if job.verb == PASS:
            return idle._replace(worth=working if self._touches(job) else 0.0)
        if job.verb not in self.question.verbs:
            return idle._replace(worth=working if job.late and self._could_work_at(self.at) else staying)
        if best := self._best_form(job, order):
            return Decision((best, Order(PASS)), job, worth=working)
        # A job that takes turns is refused while he is at it.
        return idle._replace(worth=working) if job.turns > 1 else idle

    def _best_form(self, job: Job, order: Order) -> Order | None:
        """An order may come in forms that differ in what they spend, and the best depends on what he has left."""
        forms = forms_of(self.practice, self.world, self.who, order)
        if len(forms) < 2:
            return next(iter(forms), None)

        def merit(form: Order) -> float:
            trial = try_out(self.practice, self.world, {self.who: form}, job.subject)
            # A longer lure is no likelier to work, so the form should have every key that the planned order has.
            keys = {word.partition("=")[0] for word in form.words}
            lacking = sum(word.partition("=")[0] not in keys for word in order.words)
            return worked(self.practice, job, trial) * prod(trial.chances) * UNLIKE**lacking

        return max(forms, key=merit)

    def _all_are_ready(self, job: Job) -> bool:
        fresh, subject = self.forecast.next_go(self.world, self.who), self.world.pieces[job.subject]
        if fresh is None:
            return False
        fresh = fresh._replace(pieces={**fresh.pieces, job.subject: subject})
        for who in job.doers:
            at = self.world.pieces[who].at
            if not self.values.at_hand(job, self.go, self.terrain.nearest(at, self.go.board, self.go.barred)):
                return False
            if not self.practice.accepts(put_at(fresh, who, at), who, job.order_for(who, subject.at)):
                return False
        return True

    def _touches(self, job: Job) -> bool:
        at, radius = self.go.places.get(job.subject), BASE if job.subject in self.world.pieces else THING_RADIUS
        return at is None or touching(self.table, self.at, at, radius)

    def _could_work_at(self, spot: Point) -> bool:
        job, world = self.job, self.world
        if job is None or job.verb == PASS or job.subject in self.forecast.wanderers:
            return True
        if job.late:
            world = self.forecast.next_go(world, self.who) or world
        at = world.pieces[job.subject].at if job.subject in world.pieces else self.values.subject_at(job, self.go)
        return bool(forms_of(self.practice, put_at(world, self.who, spot), self.who, job.order_for(self.who, at)))

    def _ideas(self) -> Iterator[_Idea]:
        """The best few moves at each pace, by the estimates."""
        free = np.ones(len(self.terrain.waypoints), bool)
        for other in standing(self.table):
            if other.id != self.who and other.id not in self._to_be_touched():
                free &= self.terrain.apart(other.at) >= (1 if self.terrain.squared else ELBOW_ROOM)
        for pace, arriving in self.prospects.arriving.items():
            moves = self.terrain.moves(self.go.board, pace.far)
            mine = slice(moves.first[self.here], moves.first[self.here + 1])
            ends = moves.ends[mine]
            passing = self.terrain.passing_from(self.here, moves, self.go, pace, self.leg.loud)
            # He may be a little off his waypoint, and have to step onto it or up to someone.
            passing = np.where(ends == self.here, np.float32(0.999), passing)
            # An inch now is cheaper than an inch later, since time in hand makes up for errors in the estimates.
            worths: Chances = passing * arriving[ends] * free[ends] * (1 + EFFORT / 2 * moves.lengths[mine])
            for number in best_few(worths.astype(float), MOST_CHECKED, above=0):
                move, end = mine.start + number, int(ends[number])
                path, is_direct = self.terrain.path(moves, move), bool(moves.is_direct[move])
                yield _Idea(
                    float(worths[number]),
                    float(arriving[end] * (1 - EFFORT / 2 * moves.lengths[move])),
                    pace,
                    end,
                    path,
                    is_direct,
                )

    def _to_be_touched(self) -> dict[Id, Job]:
        """Whatever one of his next two jobs may be done touching."""
        touched = (job for job in islice(jobs_of(self.leg), 2) if job.bands[0].reach == TOUCH and job.bands[0].chance)
        return {job.subject: job for job in touched if job.subject in self.go.places and not self.terrain.squared}

    def _checked(self, idea: _Idea) -> Iterator[tuple[float, Order, Path]]:
        """A move's worth, with the rules' own chance of its being noticed in place of the estimate."""
        end, arriving = idea.path[-1], idea.arriving
        for job in self._to_be_touched().values():
            if self.values.must_touch(job, self.go, idea.end):
                end = self.values.stand_for(job, self.go.places[job.subject], end)
        if dist(end, self.at) < 0.01:
            return
        if self.prospects.working_on_arrival[idea.end] > self.prospects.staying[idea.end] and not self._could_work_at(
            end
        ):
            arriving = float(self.prospects.staying[idea.end])
        bends = (*_bends(idea.path), end)
        for points in dict.fromkeys(((end,), bends) if idea.is_direct else (bends,)):
            order = Order(idea.pace.verb, idea.pace.words, points)
            try:
                steps = self.practice.activation.plan(self.table, self.table[self.who], order)
                worth = arriving * self._unnoticed(steps)
            except Refused:
                continue
            except TooManyWorlds:
                worth = idea.worth
            yield worth, order, idea.path
            if worth >= idea.worth:
                return

    def _unnoticed(self, steps: tuple[Any, ...]) -> float:
        calm = self.practice.heat(self.world)
        if calm >= 1:
            return 1.0
        after = outcomes(self.table, *steps, most_steps=MOST_STEPS).worlds
        noticed = sum(float(chance) * rise(calm, self.practice.heat(world)) for world, chance in after)
        return 1 - noticed * (1 - self.leg.loud)


def forms_of(practice: Practice, world: AnyWorld, who: Id, order: Order) -> list[Order]:
    """An order, and the candidates that differ from it only in their `key=value`s: those that would do something."""
    table, verb, forms = practice.table(world), practice.activation.verbs[order.verb], [order]
    if verb.candidates and "entries?" in verb.grammar.words:
        plain = [word for word in order.words if "=" not in word]
        forms += [
            each for each in verb.candidates(table, table[who]) if [w for w in each.words if "=" not in w] == plain
        ]
    return [form for form in dict.fromkeys(forms) if practice.does_something(world, who, form)]


def _bends(path: Path) -> Path:
    """The points between its ends at which a path turns."""
    bends = list(path[:1])
    for point, following in pairwise(path[1:]):
        if nearest_on((bends[-1], following), point)[0] > 0.01:
            bends.append(point)
    return tuple(bends[1:])
