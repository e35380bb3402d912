"""What each waypoint is worth in each turn to a figure who has some jobs to do: his chance of doing them unnoticed.

The values are solved backwards from the last turn. A failed try is a branch of them, so they cope with delay.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, dist
from typing import NamedTuple

import numpy as np

from skirmish.ai.expert.jobs import FELLED, HOLE, JOINED, TOUCH, Job
from skirmish.ai.expert.routes.forecast import Forecast, Go, Turn
from skirmish.ai.expert.routes.moves import Chances, Moves
from skirmish.ai.expert.routes.terrain import Terrain
from skirmish.ai.expert.routes.traces import Traces
from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import Table
from skirmish.geometry.board import Board
from skirmish.geometry.lattice import Flags
from skirmish.geometry.plan import ALL_DOORS
from skirmish.geometry.plane import BASE, CONTACT, SLACK
from skirmish.geometry.sight import OPEN_GROUND
from skirmish.rules.mission.objectives import required
from skirmish.rules.mission.ruses import HIDE, can_hide
from skirmish.rules.mission.state import THING_RADIUS
from skirmish.rules.mission.stealth import Pace

STRETCH = 1.1  # A move to a waypoint may end so far from it, to touch something.
STRETCHED = 0.98  # What that leaves of a plan's worth, since the move may turn out too long.
FORBIDDEN = 0.005  # What the Alarm is taken to leave of a plan's worth, if quiet is an objective.
LOUD = (0.45, 0.2, 0.1)  # And otherwise: if all that remains is to leave, if one vital job does, and if more do.
NO_MATTER = 0.95  # And once the last objective is met.
BODY_TURNS = 6  # For so many turns a body is expected to matter, if it is found.
UNTIL_MOVED = 2  # And for so many, if it is to be dragged away.
MOST_RETRIES = 3  # The most turns that a schedule allows for the failures of one job.


class Effects(NamedTuple):
    """What the earlier jobs of a way will have done, which the forecast does not yet show."""

    opened: int = 0
    holes: Path = ()
    silenced: frozenset[Id] = frozenset()

    def after(self, job: Job, who: Id, board: Board) -> "Effects":
        opened = sum(1 << board.door_index[door] for door in job.doors_for(who) if door in board.door_index)
        # What shows only on the doer, such as a bluff, helps nobody else.
        personal = not job.gains and all(change.owner in job.doers for change in job.changes)
        silenced = frozenset() if personal and who not in job.doers else job.silences
        return Effects(
            self.opened | opened, (*self.holes, *job.gained(HOLE)), self.silenced | silenced | set(job.gained(JOINED))
        )


class Outlook(NamedTuple):
    """How things stand for a figure from some turn on, given what the others will have done by then."""

    turn: int
    before: Effects
    loud: float
    """What the Alarm would leave of his worth."""


@dataclass(frozen=True, eq=False)
class Leg:
    """A part of one figure's mission: a job, or with none, a time to last out. Equal ones are the same object."""

    who: Id
    job: Job | None
    turn: int
    """The first in which the job may be done, or in which the wait is over."""
    patience: float
    outlooks: tuple[Outlook, ...]
    """The one that holds now comes first."""
    next: "Leg | None"
    until: int = 0
    """The last turn in which the job may be done, if there is one."""

    @property
    def before(self) -> Effects:
        return self.outlooks[0].before

    @property
    def loud(self) -> float:
        return self.outlooks[0].loud


class Prospects(NamedTuple):
    """The worth of each waypoint to a figure whose go it is."""

    staying: Chances
    """If he is there and does nothing."""
    working: Chances
    """If he is there and does the job."""
    arriving: Mapping[Pace, Chances]
    """If he moves there, and then does whichever is better of those that he still can."""
    working_on_arrival: Chances


class Course(NamedTuple):
    """How one figure's next stretch of a way should go."""

    leg: Leg | None
    worth: float
    begun: int
    """The turn in which its first job should be tried."""
    finished: tuple[int, ...]
    """The turn in which each of its jobs should be done."""
    visits: tuple[tuple[int, ...], ...]
    """The waypoints on the way to each."""
    end: int
    start: Turn
    """That in which it begins, with the watchers as the jobs of others will have left them."""


class Values:
    def __init__(self, forecast: Forecast, terrain: Terrain) -> None:
        self.forecast, practice = forecast, forecast.practice
        self.terrain, self.setting, self.side = terrain, practice.briefing.setting, practice.side
        self.goals = required(Table(self.setting, practice.briefing.start), self.side)
        self.traces = Traces(forecast)
        self._nothing = np.zeros(len(terrain.waypoints), np.float32)
        self._everything = self._nothing + 1
        self.leg = lru_cache(40_000)(Leg)
        self._as_of = lru_cache(40_000)(self._find_as_of)
        self.worth = lru_cache(12_000_000 // len(terrain.waypoints) // 2)(self._worth)
        self.prospects = lru_cache(1000)(self._prospects)
        self._calm_until = lru_cache(2000)(self._find_calm_until)
        self._bands = lru_cache(2000)(self._find_bands)
        self._stands = lru_cache(2000)(self._find_stands)
        self.course = lru_cache(5000)(self._follow)

    # The values.

    def current(self, leg: Leg | None, turn: Turn) -> Leg | None:
        """The first leg that is not over, with nothing left in it of earlier turns, so that it shares its values."""
        while leg and leg.job is None and turn.number >= leg.turn:
            leg = leg.next
        return leg and self._as_of(leg, turn.number)

    def _find_as_of(self, leg: Leg, turn: int) -> Leg:
        begun = [outlook for outlook in leg.outlooks if outlook.turn <= turn]
        outlooks = (begun[-1]._replace(turn=0), *leg.outlooks[len(begun) :])
        following = leg.next and self._as_of(leg.next, turn)
        first = leg.turn if leg.turn > turn else 0
        return self.leg(leg.who, leg.job, first, leg.patience, outlooks, following, leg.until)

    def _worth(self, leg: Leg | None, turn: Turn | None) -> Chances:
        """Of each waypoint, as a turn begins."""
        if turn is None:
            return self._nothing
        now = self.current(leg, turn)
        if leg is None or now is None:
            return self._everything
        if 0 < leg.until < turn.number:
            return self._nothing
        if now is not leg:
            return self.worth(now, turn)
        go = turn.goes.get(leg.who)
        if go is None:
            return self.worth(leg, turn.next)
        prospects = self.prospects(leg, turn, go)
        best = np.maximum(prospects.staying, prospects.working)
        for pace, arriving in prospects.arriving.items():
            if arriving.any():
                moves, passing = self.moves(leg, go, pace)
                reached = arriving.take(moves.ends, mode="wrap")  # None does wrap, but that spares a check of each.
                reached *= passing
                best = np.maximum(best, np.maximum.reduceat(reached, moves.first[:-1]))
                self.terrain.work += 2 + len(reached) // 5000
        return best * np.float32(turn.worth)

    def moves(self, leg: Leg, go: Go, pace: Pace) -> tuple[Moves, Chances]:
        """Every move at a pace, and the chance of making each unnoticed."""
        before = leg.before
        if pace.verb == HIDE:  # On the way it is like any other move, whose chances may be known already.
            pace = next((other for other in go.paces if other.far == pace.far), pace)
        moves = self.terrain.moves(go.board.breached(before.holes), pace.far)
        return moves, self.terrain.passing(moves, go, pace, before.silenced, go.barred & ~before.opened, leg.loud)

    def _prospects(self, leg: Leg, turn: Turn, go: Go, ignored: frozenset[Id] = frozenset()) -> Prospects:
        """Those who are `ignored` are left out of this turn's risks, for the caller knows better where they are."""
        later = self.worth(leg, turn.next) * self.terrain.room * np.float32(leg.patience)
        silenced = leg.before.silenced | ignored
        staying = self._calm(leg, turn, silenced) * later
        working = on_arrival = self._nothing
        if leg.job and turn.number >= leg.turn:
            working, on_arrival = self._working(leg, leg.job, turn, go, staying, ignored)
        calm = {pace: self._calm(leg, turn, silenced, pace.verb) for pace in go.paces}
        return Prospects(staying, working, {p: np.maximum(c * later, on_arrival) for p, c in calm.items()}, on_arrival)

    def _calm(self, leg: Leg, turn: Turn, silenced: frozenset[Id], verb: str = "") -> Chances:
        """What standing at each waypoint until his next go leaves of his worth, having moved by a verb or by any."""
        go = turn.next and turn.next.go_of(leg.who)
        return self._calm_until(go, turn.walks, silenced, verb, leg.loud) if go else self._everything

    def _find_calm_until(
        self, go: Go, walks: tuple[tuple[Id, Path], ...], silenced: frozenset[Id], verb: str, loud: float
    ) -> Chances:
        paces = [pace for pace in go.risks if pace.verb == verb] or list(go.risks)
        calm = self._unseen(go, paces[0], silenced)
        for pace in paces[1:]:
            if pace.verb != paces[0].verb:
                calm = np.maximum(calm, self._unseen(go, pace, silenced))
        for who, walk in walks:
            if who not in silenced:
                calm = calm * self.terrain.clear_of(walk)
        return calm + (1 - calm) * np.float32(loud)

    def _unseen(self, go: Go, pace: Pace, silenced: frozenset[Id]) -> Chances:
        calm = self.terrain.unnoticed(go, pace, "standing", silenced)
        return calm * self._hiding_places if pace.verb == HIDE else calm

    @cached_property
    def _hiding_places(self) -> Flags:
        practice = self.forecast.practice
        table = practice.table(practice.briefing.start)
        return np.array([can_hide(table, self.terrain.point(n)) for n in range(len(self._nothing))])

    def after_doing(self, job: Job, who: Id, turn: Turn) -> Turn:
        """A turn, with the watchers as they will be if a job is done in it."""
        return self.forecast.diverted(turn, who, job.diverts) if job.diverts and turn.world else turn

    def _working(
        self, leg: Leg, job: Job, turn: Turn, go: Go, staying: Chances, ignored: frozenset[Id]
    ) -> tuple[Chances, Chances]:
        """The worth of doing a job from each waypoint: as his go begins, and after his move."""
        scene = (job.late and turn.next and turn.next.go_of(leg.who)) or go
        at = self.subject_at(job, scene)
        if job.subject and at is None:
            return self._nothing, self._nothing
        works, fails = self._bands(job, at, scene.board, scene.shut, self._loud_after(leg))
        if job.is_leaving:  # He is off the table as he arrives.
            return works, works
        after, turn = leg.before.after(job, leg.who, go.board), self.after_doing(job, leg.who, turn)
        silenced, last = leg.before.silenced | ignored, turn
        unseen = self._everything if job.zone else self._at_work(go, after.silenced | ignored)
        for _ in range(job.turns - 1):
            if last.next is None:
                return self._nothing, self._nothing
            unseen = unseen * self._calm(leg, last, silenced) * np.float32(leg.patience * last.next.worth)
            last = last.next
            unseen = unseen * self._at_work(last.goes.get(leg.who, go), after.silenced)
        if at and job.gained(FELLED):
            works = works * np.float32(self._unfound(leg, job, last, at, after.silenced))
        for sign in job.leaves:
            works = works * np.float32(1 - self.traces.cost(sign, last, after.silenced) * (1 - self._loud_after(leg)))
        calm = self._calm(leg, last, silenced if job.late else after.silenced | ignored)
        done = calm * self.worth(leg.next, last.next) * np.float32(leg.patience)
        if job.ends_at:
            done = self._everything * done[self.terrain.nearest(job.ends_at, go.board, go.barred)]
        in_place = unseen * (works * done + fails * staying)
        first = in_place
        if job.before_move and go.paces and leg.next:
            first = np.maximum(first, unseen * (works * self.worth(leg.next, turn) + fails * staying))
        return first, in_place if job.after_move else self._nothing

    def _at_work(self, go: Go, silenced: frozenset[Id]) -> Chances:
        return self.terrain.unnoticed(go, next(iter(go.risks)), "working", silenced)

    def _unfound(self, leg: Leg, job: Job, turn: Turn, at: Point, silenced: frozenset[Id]) -> float:
        """The chance that nobody finds the body that a job leaves."""
        moved = next((later for later in jobs_of(leg.next) if later.puts and later.subject == job.subject), None)
        least, following = 1.0, turn.next
        for waited in range(BODY_TURNS):
            if following is None or following.is_late or not (go := following.go_of(leg.who)):
                break
            if moved and moved.puts and waited >= UNTIL_MOVED - 1:
                if moved.hides:
                    break
                at = moved.puts
            least = min(least, self.terrain.unfound(go, at, silenced))
            following = following.next
        return least + (1 - least) * self._loud_after(leg)

    # Where a job can be done.

    def subject_at(self, job: Job, go: Go) -> Point | None:
        if (door := go.board.door_index.get(job.subject)) is not None:
            return go.board.plan.doors[door].at
        return go.places.get(job.subject) if job.subject else job.place

    def _find_bands(self, job: Job, at: Point | None, board: Board, shut: int, loud: float) -> tuple[Chances, Chances]:
        """At each waypoint, the chances that a job works quietly, and that it fails quietly."""
        works, fails = self._nothing.copy(), self._nothing.copy()
        for band in reversed(job.bands):
            within = self.within(job, at, band.reach, board, shut)
            chance = band.chance * (1 - band.noise * (1 - loud))
            if band.reach == TOUCH:
                within = within & (works < chance)
            works[within] = chance
            if band.reach == TOUCH and at:
                places = np.flatnonzero(within).tolist()
                works[places] *= [1 if self._is_at_it(job, at, place) else STRETCHED for place in places]
            fails[within] = (1 - band.chance) * (1 - band.slip) if band.chance else 0
        if at and job.covered < 1:
            works[self.with_cover(np.flatnonzero(works).tolist(), at, board, shut)] *= job.covered
        return works, fails

    def with_cover(self, waypoints: list[int], at: Point, board: Board, shut: int) -> list[int]:
        """Those from which someone at a place would have cover. From any that is a step away, he is walked up to."""
        far = (n for n in waypoints if self.terrain.apart(at)[n] > 2 * BASE + STRETCH)
        return [n for n in far if board.sight.cover(self.terrain.point(n), at, shut) != OPEN_GROUND]

    def within(self, job: Job, at: Point | None, reach: float, board: Board, shut: int) -> Flags:
        """The waypoints that are within some reach of a job's subject or place."""
        terrain, door = self.terrain, board.door_index.get(job.subject)
        ground = terrain.ground_on(board)
        if job.zone:
            return terrain.among(ground.inside(job.zone))
        if at is None:
            return self._everything > 0
        apart = terrain.apart(at)
        if reach != TOUCH:
            near: Flags = apart <= reach + SLACK
            through = 0 if door is None else 1 << door
            return near if job.blind else near & ground.seen(at, shut & ~through)[terrain.waypoints]
        if door is not None:
            space, width = self.setting.measure(board), np.hypot(*np.subtract(*board.plan.doors[door].ends))
            close = np.flatnonzero(apart < width + 1).tolist()
            return terrain.among(terrain.waypoints[n] for n in close if door in space.doors_at_hand(terrain.point(n)))
        if not job.subject:
            return terrain.among(terrain.waypoints[[apart.argmin()]])
        if terrain.squared:
            return terrain.among(ground.beside(at)) & ((apart > 0) | (job.subject not in terrain.figures))
        stands = self._stands(at, job.subject in terrain.figures)
        close = np.flatnonzero((apart <= THING_RADIUS + BASE + STRETCH) & (apart > SLACK)).tolist()
        return terrain.among(terrain.waypoints[n] for n in close if self._stand_near(stands, terrain.point(n)))

    def at_hand(self, job: Job, go: Go, waypoint: int) -> bool:
        """Whether a job could be done from a waypoint."""
        return bool(self._bands(job, self.subject_at(job, go), go.board, go.shut, LOUD[0])[0][waypoint])

    def must_touch(self, job: Job, go: Go, waypoint: int) -> bool:
        """Whether someone who comes to a waypoint to do a job should step up to its subject."""
        at, touch = self.subject_at(job, go), job._replace(bands=job.bands[:1])
        if at is None or job.bands[0].reach != TOUCH:
            return False
        close, best = (self._bands(each, at, go.board, go.shut, LOUD[0])[0][waypoint] for each in (touch, job))
        return bool(close and close == best)

    def _is_at_it(self, job: Job, at: Point, waypoint: int) -> bool:
        near = self.terrain.point(waypoint)
        return job.subject in self.terrain.figures or self.stand_for(job, at, near) == near

    def stand_for(self, job: Job, at: Point, near: Point) -> Point:
        """Where to stand to touch a job's subject, coming to a waypoint. In inches that may be a little way off it."""
        board, is_figure = self.terrain.ground.board, job.subject in self.terrain.figures
        if self.terrain.squared or not job.subject or job.subject in board.door_index:
            return near
        if not is_figure and board.in_contact(near, at, 0, THING_RADIUS):
            return near
        return self._stand_near(self._stands(at, is_figure), near) or near

    def _find_stands(self, at: Point, is_figure: bool) -> Path:
        return tuple(self.terrain.ground.board.stands_near(at, (BASE if is_figure else THING_RADIUS) + CONTACT / 2))

    def _stand_near(self, stands: Path, near: Point) -> Point | None:
        stand = min(stands, key=lambda stand: dist(stand, near), default=None)
        sight = self.terrain.ground.board.sight
        return stand if stand and dist(stand, near) <= STRETCH and sight.clear(stand, near, ALL_DOORS) else None

    def way_out(self, who: Id) -> Id:
        """The zone by which a figure is to leave, if he is to."""
        escorts = (goal.to for goal in self.goals if (goal.kind, goal.target) == ("escort", who))
        return next(escorts, "") or next((goal.target for goal in self.goals if goal.kind == "escape"), "")

    def loud(self, vital_jobs_left: int) -> float:
        if any(goal.kind == "quiet" for goal in self.goals):
            return FORBIDDEN
        return LOUD[min(vital_jobs_left, len(LOUD) - 1)]

    def _loud_after(self, leg: Leg) -> float:
        """What is left if a job raises the Alarm in being done."""
        if leg.next:
            return leg.next.loud
        if leg.loud == FORBIDDEN or leg.loud < LOUD[1]:
            return leg.loud
        return LOUD[0] if any(goal.kind in ("escape", "escort", "survive") for goal in self.goals) else NO_MATTER

    def _follow(self, first: Leg | None, start: Turn, here: int) -> Course:
        """Follow the values from a waypoint, allowing each job the turns that it is likely to take."""
        worth = float(self.worth(first, start)[here])
        leg, finished, visits, way = first, [], [], [here]
        turn: Turn | None = start
        begun = 0
        while turn and (leg := self.current(leg, turn)):
            number, following = turn.number, turn.next
            if go := turn.goes.get(leg.who):
                here, works = self._best_go(leg, turn, go, here, way)
                if works and leg.job:
                    begun = begun or number
                    chance = max(band.chance for band in leg.job.bands)
                    finished.append(number + leg.job.turns - 1 + min(MOST_RETRIES, ceil(1 / chance - 1.3)))
                    visits.append(tuple(way))
                    moves_on = works == "first" and leg.job.before_move
                    turn = self.after_doing(leg.job, leg.who, turn)
                    following = turn if moves_on else turn_after(turn, finished[-1])
                    leg, way = leg.next, [here]
            turn = following
        for _ in jobs_of(leg):  # There was no time for these.
            finished.append(turn_after(start, 10_000).number)
            visits.append(tuple(way))
        return Course(first, worth, begun, tuple(finished), tuple(visits), here, start)

    def _best_go(self, leg: Leg, turn: Turn, go: Go, here: int, way: list[int]) -> tuple[int, str]:
        """Where his go ends, and whether he does the job "first" or "last" in it. His path is added to `way`."""
        prospects = self.prospects(leg, turn, go)
        best, end, works = float(prospects.staying[here]), here, ""
        if prospects.working[here] >= best and prospects.working[here] > 0:
            best, works = float(prospects.working[here]), "first"
        for pace, arriving in prospects.arriving.items():
            moves, passing = self.moves(leg, go, pace)
            mine = slice(moves.first[here], moves.first[here + 1])
            worths = passing[mine] * arriving[moves.ends[mine]]
            if worths.max() > best:
                best, end = float(worths.max()), int(moves.ends[mine][worths.argmax()])
                works = "last" if prospects.working_on_arrival[end] >= arriving[end] else ""
        way.append(end)
        return end, works


def jobs_of(leg: Leg | None) -> Iterator[Job]:
    while leg:
        if leg.job:
            yield leg.job
        leg = leg.next


def turn_after(turn: Turn, number: int) -> Turn:
    """Or the last that is foreseen."""
    while turn.number <= number and turn.next:
        turn = turn.next
    return turn
