"""Watchers and cameras, as a planner weighs them."""

from collections.abc import Iterator

from skirmish.rules.mission.darkness import shortened
from skirmish.rules.mission.stealth import SURELY, Pace, Risk, Stealth
from .state import Figure, Op
from .watchers import eyes


class PsiStealth(Stealth):
    def heat(self, table: Op) -> float:
        """Only the last notice ends it, so there is always something left to hide for. A battle has no secrecy."""
        if table.setting.battle:
            return 1.0
        return min(1.0, len(table.ledger.notices) / table.setting.rules.notices)

    def risks(self, table: Op, figure: Figure, pace: Pace) -> Iterator[Risk]:
        notices_left = max(1, table.setting.rules.notices - len(table.ledger.notices))
        share = SURELY / notices_left
        for eye in eyes(table):
            finds = share if isinstance(eye, Figure) else 0.0
            risk = Risk(eye.id, eye.at, eye.facing, table.setting.cone, passing=share, standing=share, finding=finds)
            yield from shortened(table, risk)
