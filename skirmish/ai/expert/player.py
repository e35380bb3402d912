"""Following a way: at each go, the order that the values like best and the rules bear out.

It remembers nothing of a game. The jobs that are left are read from the view, and the watchers are foreseen afresh, so
it copes with whatever the dice have done. Its answers are kept, since the same positions come up in game after game.
"""

from collections.abc import Hashable, Iterator
from itertools import islice, pairwise
from math import dist, prod
from typing import Any, NamedTuple

import numpy as np

from skirmish.ai.choosing import first_legal
from skirmish.ai.expert.forecast import Go, Turn
from skirmish.ai.expert.jobs import TOUCH, Job, Way, gains_in, is_done
from skirmish.ai.expert.planner import Planner
from skirmish.ai.expert.practice import put_at, rise
from skirmish.ai.expert.progress import Progress
from skirmish.ai.expert.terrain import EFFORT, Chances
from skirmish.ai.expert.timetable import Timetable
from skirmish.ai.expert.trials import try_out, worked
from skirmish.ai.expert.values import Leg, Prospects, jobs_of
from skirmish.ai.positioning import best_few
from skirmish.engine.odds import TooManyWorlds
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.rehearsal import outcomes
from skirmish.engine.values import Id, Path, Point, Refused
from skirmish.engine.world import AnyWorld
from skirmish.geometry.plane import BASE, nearest_on, samples
from skirmish.rules.mission.state import THING_RADIUS, standing, touching
from skirmish.rules.mission.stealth import Pace
from skirmish.rules.mission.watching import may_touch
from skirmish.rules.system import Bot

HOPELESS = 1e-7  # A figure whose prospects are below this has no plan left.
MOST_CHECKED = 8  # The moves that are tried against the rules, at each pace.
MOST_STEPS = 80  # A move whose outcomes take more steps than this to work out keeps its estimate.
ELBOW_ROOM = 2 * BASE + 0.02
STRAYS = 7.0  # Within so many inches of a wanderer, he may come to matter though he never has.
UNLIKE = 0.7  # What a form of an order is worth for each key that it lacks.
MOST_KEPT = 30_000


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


class _Footing(NamedTuple):
    """All that a decision rests on, but for where the wanderers are."""

    leg: Leg | None
    turn: Turn
    here: int
    is_foreseen: bool = True
    """Whether the turn was foreseen from this very position."""


class Player:
    """A bot that follows one way, and leaves it to an `improviser` wherever that says nothing."""

    def __init__(self, planner: Planner, way: Way, improviser: Bot) -> None:
        self.planner, self.way = planner, way
        self.practice, self.forecast = planner.practice, planner.forecast
        self.terrain, self.values = planner.terrain, planner.values
        self._improviser = improviser
        self._verbs = {job.verb for job in (*way.jobs, *way.spares)} | set(self.practice.activation.walks)
        subjects = {
            each.subject for job in (*way.jobs, *way.spares) if job.is_vital for each in job.with_all_it_needs()
        }
        others = (f for f in planner.briefing.setting.cast.values() if f.side != self.practice.side)
        self._bystanders = {f.id: f._replace(status="reserve") for f in others if f.id not in subjects}
        self._timetable = Timetable(planner, way) if self.forecast.is_large else None
        self._footings: dict[Hashable, _Footing | None] = {}
        self._decisions: dict[Hashable, Decision] = {}

    def __call__(self, setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        decision = self.decision(view, question)
        if decision is None:
            return self._improviser(setting, view, question, key)
        order = first_legal(question, decision.orders)
        if order.verb == PASS and self.practice.heat(view) >= 1:
            # With the way seen to, he fights with what is left of his go.
            other = order if decision.is_at_work else self._improviser(setting, view, question, key)
            return order if other.verb in self.practice.activation.walks else other
        return order

    def decision(self, view: AnyWorld, question: Choose[Any]) -> Decision | None:
        """None where the way has nothing to say."""
        if not self.practice.is_our_go(question):
            return None
        view = view._replace(prior=None, viewer="")
        decision = self._under_fire(view, question) if self.practice.heat(view) >= 1 else self._unseen(view, question)
        return decision if decision.orders else None

    def _unseen(self, view: AnyWorld, question: Choose[Any]) -> Decision:
        if self._verbs.isdisjoint(question.verbs):
            return Decision((Order(PASS),))
        world = self.forecast.without_wanderers(view)
        decision = self._remembered(world, world, question)
        if self.forecast.wanderers and (decision.job or self.practice.activation.walks[0] in question.verbs):
            near = {who: view.pieces[who] for who in self._wanderers_near(view, question.figure, decision)}
            if near:
                return self._remembered(world, world._replace(pieces={**world.pieces, **near}), question)
        return decision

    def _under_fire(self, view: AnyWorld, question: Choose[Any]) -> Decision:
        """Nobody is worth hiding from now, so at first they are all left out, which makes positions alike."""
        table = self.practice.table(view)
        gains = gains_in(table, self.practice.side)
        if sum(job.is_vital and not is_done(job, table, gains) for job in self.way.jobs) > self.way.nerve:
            return Decision(())
        away = {who: figure for who, figure in self._bystanders.items() if who in view.pieces}
        world = view._replace(pieces={**view.pieces, **away})
        decision = self._remembered(world, world, question)
        if decision.orders and question.refusal(decision.orders[0]):
            return self._remembered(world, view, question)
        return decision

    def _wanderers_near(self, view: AnyWorld, who: Id, decision: Decision) -> Iterator[Id]:
        """Those who might spoil a decision that was made without them, and any that it is about."""
        path = decision.path or (view.pieces[who].at,)
        for other in self.forecast.wanderers:
            figure = view.pieces.get(other)
            about = decision.job is not None and decision.job.subject == other
            if figure and figure.standing and (about or self._might_notice(figure, path)):
                yield other

    def _might_notice(self, wanderer: Any, path: Path) -> bool:
        apart, terrain = nearest_on(path, wanderer.at)[0], self.terrain
        if apart < ELBOW_ROOM:
            return True
        if apart >= STRAYS and not terrain.haunts[wanderer.id][[terrain.ground.spot(at) for at in path]].any():
            return False
        for risk in terrain.dangers[wanderer.id]:
            if (
                risk.passing
                and path[1:]
                and any(may_touch(wanderer.at, wanderer.facing, risk.cone, at) for at in samples(path, 1))
            ):
                return True
            poses = self.forecast.next_poses(wanderer) if risk.standing else ()
            if any(may_touch(at, facing, risk.cone, path[-1]) for at, facing in poses):
                return True
        return False

    def _remembered(self, plain: AnyWorld, world: AnyWorld, question: Choose[Any]) -> Decision:
        """`plain` is the world with fewer in it, for all but this one go."""
        key = (world.key(), question.figure, question.key)
        if (decision := self._decisions.get(key)) is None:
            if len(self._decisions) > MOST_KEPT:
                self._decisions.clear()
                self._footings.clear()
            plain_key = (plain.key(), question.figure)
            if plain_key not in self._footings:
                self._footings[plain_key] = self._footing(plain, question.figure)
            decision = self._decisions[key] = self._decide(self._footings[plain_key], plain, world, question)
        return decision

    def _footing(self, world: AnyWorld, who: Id) -> _Footing | None:
        if self._timetable and self.practice.heat(world) < 1:
            return self._by_the_timetable(self._timetable, world, who)
        turn = self.forecast.turns(world)
        if turn is None or who not in turn.goes:
            return None
        progress = Progress(self.planner, self.way, world, turn, who)
        if (intent := progress.intent()) is None:
            return None
        return _Footing(self.values.current(intent.courses[who].leg, turn), turn, progress.starts[who])

    def _by_the_timetable(self, timetable: Timetable, world: AnyWorld, who: Id) -> _Footing | None:
        turn = timetable.turn_of(world)
        legs = timetable.legs_left(world, who, turn) if turn else None
        if turn is None or legs is None or not (go := turn.goes.get(who)):
            return None
        here = self.terrain.nearest(world.pieces[who].at, go.board, world.ledger.doors.locked)
        return _Footing(self.values.current(next(iter(legs), None), turn), turn, here, is_foreseen=False)

    def _decide(self, footing: _Footing | None, plain: AnyWorld, world: AnyWorld, question: Choose[Any]) -> Decision:
        if footing is None:
            return Decision(())
        (leg, turn, here, is_foreseen), who = footing, question.figure
        if leg is None:
            return Decision((Order(PASS),), worth=1.0)
        paces = turn.goes[who].paces if self.practice.paces(world, question) else ()
        if not paces and not (leg.job and leg.job.verb in question.verbs):
            return Decision((Order(PASS),), leg.job, worth=float(self.values.worth(leg, turn.next)[here]))
        if is_foreseen or world is not plain:
            go = self.forecast.go(world, who, paces)
        else:
            go = turn.goes[who] if paces else turn.goes[who].at_rest
        if leg.job and leg.job.subject in self.forecast.wanderers and leg.job.subject not in go.places:
            go = turn.goes[who]
        decision = _Deciding(self, world, question, leg, turn, go, here).decide()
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
        self.job = leg.job
        self.prospects = self._prospects()

    def _prospects(self) -> Prospects:
        """The forecast knows only where wanderers tend to be. Those on the table are looked at as they are."""
        blurred = frozenset(self.forecast.wanderers)
        found = self.values.prospects(self.leg, self.turn, self.go, blurred)
        calm = np.ones(len(found.staying), np.float32)
        for risk in next(iter(self.go.risks.values())):
            if risk.standing and risk.who in blurred:
                poses = self.forecast.next_poses(self.world.pieces[risk.who])
                calm *= (
                    1
                    - np.float32(risk.standing * (1 - self.leg.loud))
                    * self.terrain.over(self.go, risk, poses)[self.terrain.waypoints]
                )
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
        if best := self._best_form(job, order):
            return Decision((best, Order(PASS)), job, worth=working)
        # A job that takes turns is refused while he is at it.
        return idle._replace(worth=working, is_at_work=True) if job.turns > 1 else idle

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


def _bends(path: Path) -> Path:
    """The points between its ends at which a path turns."""
    bends = list(path[:1])
    for point, following in pairwise(path[1:]):
        if nearest_on((bends[-1], following), point)[0] > 0.01:
            bends.append(point)
    return tuple(bends[1:])
