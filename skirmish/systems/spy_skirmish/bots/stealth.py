"""Cones, ears and cameras, as a planner weighs them."""

from collections.abc import Iterator

from skirmish.rules.mission.state import untouched
from skirmish.rules.mission.stealth import SURELY, Pace, Risk, Stealth, all_round
from ..guards import EARSHOT, camera_cone, cone_of, noise
from ..state import Figure, Spy, lookouts

UNSETTLED = 0.02  # A Guard who hears anything may stop, which spoils the timing of his patrol.


class SpyStealth(Stealth):
    def risks(self, table: Spy, figure: Figure, pace: Pace) -> Iterator[Risk]:
        if table.ledger.alarm:
            return
        film, moving = camera_cone(table.setting), figure._replace(moved=pace.far)
        for camera in untouched(table, "camera"):
            yield Risk(camera.id, camera.at, camera.facing, film, standing=SURELY)
        for watcher in lookouts(table):
            who, at = watcher.id, watcher.at
            yield Risk(who, at, 0, all_round(film.reach), finding=SURELY)
            if who in dict(figure.charmed):
                continue
            if cone := cone_of(table.setting, watcher):
                yield Risk(who, at, watcher.facing, cone, passing=SURELY, standing=SURELY)
            if watcher.duty:
                bonus = sum(modifier.amount for modifier in noise(table, watcher, moving))
                shouts = min(SURELY, max(0, 1 - bonus) / 6 + UNSETTLED)
                yield Risk(who, at, 0, all_round(EARSHOT), passing=shouts, through_walls=True)
                # On one more face he turns to look.
                yield Risk(who, at, 0, all_round(EARSHOT), passing=1 / 6)
