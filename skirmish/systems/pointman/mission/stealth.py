"""Guards, cameras and hazards, as a planner weighs them."""

from collections.abc import Iterator

from skirmish.geometry.plane import ahead
from skirmish.rules.mission.state import untouched
from skirmish.rules.mission.stealth import SURELY, Pace, Risk, Stealth, all_round
from skirmish.rules.mission.watching import Glimpse
from .. import book
from ..state import Agent
from .sneaking import CAMERA, PASSIVE, guard_cone, guards, perception, sneak_check
from .state import Job

EVEN_ODDS = 0.45  # Of being seen, where the two have the same bonus.
EACH_POINT = 0.13  # What a point of advantage takes off that.
LEAST = 0.03
A_HAZARD = 0.5  # It is taken to be as bad as such a chance of the Alarm.


class PointmanStealth(Stealth):
    def risks(self, table: Job, figure: Agent, pace: Pace) -> Iterator[Risk]:
        everywhere = all_round(sum(table.setting.board.plan.size))
        for hazard in table.setting.hazards:
            zone = hazard.zone
            yield Risk(zone, (0, 0), 0, everywhere, passing=A_HAZARD, standing=A_HAZARD, through_walls=True, only=zone)
        if table.ledger.alarm:
            return
        cone = guard_cone(table)
        in_the_open = Glimpse(ahead(figure.at, 0, cone.reach / 2), in_the_open=True)
        sneaks = sneak_check(table, figure, figure.at, in_the_open, dark=False).bonus
        for guard in guards(table):
            seen = 0.0 if guard.id in figure.fooled else _seen(sneaks - perception(table, guard).bonus)
            yield Risk(guard.id, guard.at, guard.facing, cone, finding=SURELY)
            if seen:
                yield Risk(guard.id, guard.at, guard.facing, cone, passing=seen, standing=seen)
        filmed = _seen(sneaks + PASSIVE - book.CHALLENGING)
        for camera in untouched(table, "camera"):
            yield Risk(camera.id, camera.at, camera.facing, CAMERA, passing=filmed, standing=filmed)


def _seen(advantage: int) -> float:
    return min(SURELY, max(LEAST, EVEN_ODDS - EACH_POINT * advantage))
