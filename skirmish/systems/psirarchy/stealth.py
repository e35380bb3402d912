"""Watchers and cameras, as a planner weighs them."""

from collections.abc import Iterator

from skirmish.rules.mission.stealth import SURELY, Pace, Risk, Stealth
from .state import Figure, Op
from .watchers import eyes


class PsiStealth(Stealth):
    is_vital = True

    def risks(self, table: Op, figure: Figure, pace: Pace) -> Iterator[Risk]:
        notices_left = max(1, table.setting.rules.notices - len(table.ledger.notices))
        share = SURELY / notices_left
        for eye in eyes(table):
            finds = share if isinstance(eye, Figure) else 0.0
            yield Risk(eye.id, eye.at, eye.facing, table.setting.cone, passing=share, standing=share, finding=finds)
