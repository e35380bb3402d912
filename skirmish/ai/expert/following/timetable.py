"""A way that is timed once, from the start, in a mission too large to be foreseen afresh at every go.

The watchers are taken to keep to their rounds, and the others of the team to their times. Each move is still checked
against the rules. If the team falls far behind, the way is given up.
"""

from skirmish.ai.expert.jobs import Job, undone
from skirmish.ai.expert.routes.forecast import Turn
from skirmish.ai.expert.routes.planner import Planner
from skirmish.ai.expert.routes.schedule import Schedule
from skirmish.ai.expert.routes.values import Leg
from skirmish.ai.expert.ways import Way
from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld

FAR_BEHIND = 7  # The turns by which a vital job may be late.
NOT_WORTH_IT = 2  # Any other is left undone once it is so late.


class Timetable:
    def __init__(self, planner: Planner, way: Way) -> None:
        self.planner, self.way = planner, way
        self._team = set(planner.practice.team(planner.start))
        self._turns: dict[int, Turn] = {}
        self._legs: dict[Id, list[Leg]] = {}
        self._due: dict[Job, int] = {}
        turn = first = planner.forecast.turns(planner.start)
        while turn:
            self._turns[turn.number], turn = turn, turn.next
        starts = planner.waypoints(planner.start, first) if first else {}
        jobs = undone(way.jobs, planner.practice.table(planner.start), planner.practice.side)
        if first is None or not all(set(job.doers) <= set(starts) for job in jobs):
            return
        for who, course in Schedule(planner.values, jobs, first, starts, hurried=way.hurried).courses():
            leg, times, legs = course.leg, iter(course.finished), self._legs.setdefault(who, [])
            while leg:
                legs.append(leg)
                if leg.job:
                    self._due[leg.job] = next(times, len(self._turns))
                leg = leg.next

    def turn_of(self, world: AnyWorld) -> Turn | None:
        """A later stage begins in a later turn than it was planned for."""
        return self._turns.get(world.turn - world.ledger.began + self.planner.start.ledger.began)

    def holds_for(self, world: AnyWorld) -> bool:
        """It takes it that nobody has joined the team, no watcher has left his round, and Unease is not early."""
        if not set(self.planner.practice.team(world)) <= self._team:
            return False
        vigil = world.ledger.vigil if self.planner.briefing.setting.vigilance else None
        if vigil is None:
            return True
        on_time = vigil.unease <= world.turn - world.ledger.began - 1
        return on_time and not (vigil.searches or vigil.noticed)

    def legs_left(self, world: AnyWorld, who: Id, turn: Turn) -> list[Leg] | None:
        """None if the way is given up."""
        practice = self.planner.practice
        team, left = practice.team(world), []
        for job in undone(self.way.jobs, practice.table(world), practice.side):
            late = turn.number - self._due.get(job, 0)
            if set(job.doers) <= set(team) and late <= (FAR_BEHIND if job.is_vital else NOT_WORTH_IT):
                left.append(job)
            elif job.is_vital:
                return None
        if who not in self._legs:
            return None
        return [leg for leg in self._legs[who] if leg.job is None or leg.job.is_leaving or leg.job in left]
