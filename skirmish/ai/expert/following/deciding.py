"""One go of a figure who follows a way: the order that the values like best and the rules bear out."""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import dist, prod
from typing import Any, NamedTuple

import numpy as np

from skirmish.ai.expert.jobs import TOUCH, Job
from skirmish.ai.expert.practice import put_at, rise
from skirmish.ai.expert.routes.forecast import Go, Turn
from skirmish.ai.expert.routes.moves import EFFORT, Chances
from skirmish.ai.expert.routes.planner import Planner
from skirmish.ai.expert.routes.values import Leg, Prospects, jobs_of
from skirmish.ai.expert.searching.trials import try_out, worked
from skirmish.ai.positioning import best_few
from skirmish.engine.odds import TooManyWorlds
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.rehearsal import outcomes
from skirmish.engine.values import Id, Path, Point, Refused
from skirmish.engine.world import AnyWorld
from skirmish.geometry.plane import BASE, nearest_on
from skirmish.rules.mission.moving import SHUT
from skirmish.rules.mission.noises import hearer_of
from skirmish.rules.mission.state import THING_RADIUS, standing, touching
from skirmish.rules.mission.stealth import Pace

MOST_CHECKED = 8  # The moves that are tried against the rules, at each pace.
BY_A_DOOR = 3.0  # A move that comes no nearer than this to a door has none to shut.
MOST_STEPS = 80  # A move whose outcomes take more steps than this to work out keeps its estimate.
ELBOW_ROOM = 2 * BASE + 0.02
UNLIKE = 0.7  # What a form of an order is worth for each key that it lacks.


class Decision(NamedTuple):
    orders: tuple[Order, ...]
    """The best first. With none, the way is given up."""
    job: Job | None = None
    """What the figure is to do next, if he has more to do than wait."""
    path: Path = ()
    worth: float = 0.0
    is_at_work: bool = False
    """Whether he passes because he is in the middle of it."""


class _Idea(NamedTuple):
    worth: float
    arriving: float
    pace: Pace
    end: int
    path: Path
    is_direct: bool


class Deciding:
    def __init__(
        self, planner: Planner, world: AnyWorld, question: Choose[Any], *, leg: Leg, turn: Turn, go: Go, here: int
    ) -> None:
        self.practice, self.forecast = planner.practice, planner.forecast
        self.terrain, self.values = planner.terrain, planner.values
        self.world, self.question, self.leg, self.turn, self.go, self.here = world, question, leg, turn, go, here
        self.who, self.table = question.figure, self.practice.table(world)
        self.at = world.pieces[self.who].at
        self.job = leg.job
        self.prospects = self._prospects()

    def _prospects(self) -> Prospects:
        """The forecast knows only where wanderers tend to be. Those on the table are looked at as they are."""
        blurred = self.forecast.wandering(self.world)
        found = self.values.prospects(self.leg, self.turn, self.go, blurred)
        calm = np.ones(len(found.staying), np.float32)
        for risk in next(iter(self.go.risks.values())):
            if risk.standing and risk.who in blurred:
                poses = self.forecast.next_poses(self.world.pieces[risk.who])
                covered = self.terrain.over(self.go, risk, poses)[self.terrain.waypoints]
                calm *= 1 - np.float32(risk.standing * (1 - self.leg.loud)) * covered
        # A job that is done after they have moved has nothing more to fear from them.
        work = calm if self.go.paces else 1
        arriving = {pace: worth * calm for pace, worth in found.arriving.items()}
        return Prospects(found.staying * work, found.working * work, arriving, found.working_on_arrival * calm)

    def decide(self) -> Decision:
        best = self._in_place()
        ranked: list[tuple[float, Order, Path]] = []
        for idea in sorted(self._ideas(), key=lambda idea: -idea.worth):
            if idea.worth <= max(best.worth, *(worth for worth, *_ in ranked), 0):
                break
            ranked += self._checked(idea)
        ranked = sorted((each for each in ranked if each[0] > best.worth), key=lambda each: -each[0])
        if not ranked:
            return best
        return Decision((*(order for _, order, _ in ranked), *best.orders), self.job, ranked[0][2], ranked[0][0])

    def _in_place(self) -> Decision:
        """The better of doing the job from where he is, and doing nothing."""
        staying, working = float(self.prospects.staying[self.here]), float(self.prospects.working[self.here])
        idle, job = Decision((Order(PASS),), self.job, worth=staying), self.job
        if job is None:
            return idle
        order = job.order_for(self.who, self.values.subject_at(job, self.go))
        if job.doers[1:] and job.verb in self.question.verbs:
            # Once one of them has acted the rest must, so all go by the same test.
            return Decision((order, Order(PASS)), job, worth=1.0) if self._all_are_ready(job) else idle
        if working < staying or not working:
            return idle
        if job.verb == PASS:
            return idle._replace(worth=working if self._touches(job) else 0.0)
        if job.verb not in self.question.verbs:
            return idle._replace(worth=working if job.late and self._could_work_at(self.at) else staying)
        if job.diverts and not hearer_of(self.table, *job.diverts[1:]):
            return idle
        if best := self._best_form(job, order):
            return Decision((best, Order(PASS)), job, worth=working)
        # A job that takes turns is refused while he is at it, but also if he has stopped just short of its place.
        waypoint = self.terrain.point(self.here)
        if job.turns == 1 or (waypoint != self.at and self._could_work_at(waypoint)):
            return idle
        return idle._replace(worth=working, is_at_work=True)

    def _best_form(self, job: Job, order: Order) -> Order | None:
        """An order may come in forms that differ in what they spend, and the best depends on what he has left."""
        forms = self.practice.forms_of(self.world, self.who, order)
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
        return bool(self.practice.forms_of(put_at(world, self.who, spot), self.who, job.order_for(self.who, at)))

    def _ideas(self) -> Iterator[_Idea]:
        """The best few moves at each pace, by the estimates."""
        free = np.ones(len(self.terrain.waypoints), bool)
        for other in standing(self.table):
            if other.id != self.who and other.id not in self._to_be_touched():
                free &= self.terrain.apart(other.at) >= (1 if self.terrain.squared else ELBOW_ROOM)
        setting = self.table.setting
        board, barred = setting.board_in(self.world.ledger), setting.barred_doors(self.table, self.table[self.who])
        for pace, arriving in self.prospects.arriving.items():
            moves = self.terrain.moves(board, pace.far)
            mine = slice(moves.first[self.here], moves.first[self.here + 1])
            ends = moves.ends[mine]
            passing = self.terrain.passing_from(
                self.here, moves, self.go, pace, silenced=self.leg.before.silenced, barred=barred, loud=self.leg.loud
            )
            # He may be a little off his waypoint, and have to step onto it or up to someone.
            passing = np.where(ends == self.here, np.float32(0.999), passing)
            # An inch now is cheaper than an inch later, since time in hand makes up for errors in the estimates.
            worths: Chances = passing * arriving[ends] * free[ends] * (1 + EFFORT / 2 * moves.lengths[mine])
            for number in best_few(worths.astype(float), MOST_CHECKED, above=0):
                move, end = mine.start + number, int(ends[number])
                yield _Idea(
                    worth=float(worths[number]),
                    arriving=float(arriving[end] * (1 - EFFORT / 2 * moves.lengths[move])),
                    pace=pace,
                    end=end,
                    path=self.terrain.path(moves, move),
                    is_direct=bool(moves.is_direct[move]),
                )

    def _to_be_touched(self) -> dict[Id, Job]:
        """Whatever one of his next two jobs may be done touching."""
        touched = (job for job in islice(jobs_of(self.leg), 2) if _calls_for_contact(job))
        return {job.subject: job for job in touched if job.subject in self.go.places and not self.terrain.squared}

    def _checked(self, idea: _Idea) -> Iterator[tuple[float, Order, Path]]:
        """A move's worth, with the rules' own chance of its being noticed in place of the estimate."""
        end, arriving = idea.path[-1], idea.arriving
        for job in self._to_be_touched().values():
            if self.values.must_touch(job, self.go, idea.end):
                end = self.values.stand_for(job, self.go.places[job.subject], end)
        if dist(end, self.at) < 0.01:
            return
        resting = float(self.prospects.staying[idea.end])
        if self.prospects.working_on_arrival[idea.end] > resting and not self._could_work_at(end):
            arriving = resting
        bends = (*_bends(idea.path), end)
        is_by_a_door = any(nearest_on(idea.path, door.at)[0] < BY_A_DOOR for door in self.go.board.plan.doors)
        words = tuple(word for word in idea.pace.words if is_by_a_door or word != SHUT)
        for points in dict.fromkeys(((end,), bends) if idea.is_direct else (bends,)):
            order = Order(idea.pace.verb, words, points)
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


def _calls_for_contact(job: Job) -> bool:
    """Not if it must wait for his next go and is as sure from further off, since a foe whom he touches may fight."""
    close, *further = job.bands
    if close.reach != TOUCH or not close.chance:
        return False
    return job.after_move or all(band.chance < close.chance for band in further)


def _bends(path: Path) -> Path:
    """The points between its ends at which a path turns."""
    bends = list(path[:1])
    for point, following in pairwise(path[1:]):
        if nearest_on((bends[-1], following), point)[0] > 0.01:
            bends.append(point)
    return tuple(bends[1:])
