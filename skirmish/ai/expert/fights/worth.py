"""What a world in the middle of a fight is worth to a side, from what the core can read in any book.

The unit is a whole side at its full strength, and all of a side's objectives are worth as much again.
"""

from skirmish.ai.expert.briefing import Briefing
from skirmish.ai.expert.practice import AnyTable
from skirmish.ai.goals import carriers
from skirmish.ai.ground import Spots, ground_of
from skirmish.engine.world import NONE, AnyWorld, Table
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.objectives import KEPT, failed, met, required
from skirmish.rules.mission.state import DOWN, NOWHERE, THING_RADIUS, Figure
from skirmish.rules.mission.system import MissionSystem

ON_HIS_FEET = 1.5  # In hits. What a figure is worth for being able to act at all, which makes it pay to finish him.
BLINDED = 0.6  # The share of his worth that he keeps while he cannot see.
LADEN = 1.5  # How much more he counts for carrying something.
WOUNDED = 0.6  # The share of an objective that is at stake in the wounds of the figure whom it names.
A_POINT = 0.1  # The share of an objective that each point of progress at its terminal is taken to be.
SECRECY = 0.15  # About two hits, to a small team.
DECIDED = 3.0  # More than all the rest can come to.


class Scales:
    def __init__(self, briefing: Briefing) -> None:
        assert isinstance(briefing.system, MissionSystem)
        self.side, self.setting, self.stealth = briefing.side, briefing.setting, briefing.system.stealth
        self.opponent = self.setting.opponent(self.side)
        known = {**self.setting.cast, **briefing.start.pieces}
        self._unhurt = {who: self.setting.hits_left(figure) for who, figure in known.items()}
        self._whole = {
            side: sum(ON_HIS_FEET + self._unhurt[who] for who in known if known[who].side == side) or 1.0
            for side in self.setting.sides
        }
        self._goals = {side: required(Table(self.setting, briefing.start), side) for side in self.setting.sides}

    def worth(self, world: AnyWorld) -> float:
        table = Table(self.setting, world)
        if world.result != NONE:
            return {self.side: DECIDED, self.opponent: -DECIDED}.get(world.result, 0.0)
        ours, theirs = (self.strength(table, side) + self.progress(table, side) for side in (self.side, self.opponent))
        return ours - theirs + SECRECY * self.heat(table) * (-1 if self.side == self.setting.sides[0] else 1)

    def heat(self, table: AnyTable) -> float:
        return self.stealth.heat(table)

    def is_hurt(self, figure: Figure) -> bool:
        return self._share_left(figure) < 1

    def strength(self, table: AnyTable, side: str) -> float:
        laden, total = carriers(table), 0.0
        for figure in table.pieces.values():
            if figure.side == side and figure.status not in DOWN:
                own = ON_HIS_FEET + self.setting.hits_left(figure)
                total += own * (BLINDED if figure.status == "blinded" else 1) * (LADEN if figure.id in laden else 1)
        return total / self._whole[side]

    def progress(self, table: AnyTable, side: str) -> float:
        goals = self._goals[side]
        return sum(self._progress(table, goal) for goal in goals) / len(goals) if goals else 0.0

    def _progress(self, table: AnyTable, goal: Objective) -> float:
        if failed(table, goal):
            return -DECIDED
        if goal.kind not in KEPT and met(table, goal):
            return 1.0
        if target := table.pieces.get(goal.target):
            return WOUNDED * (1 - self._share_left(target)) * (1 if goal.kind == "defeat" else -1)
        terminals = (thing for thing in table.ledger.things if thing.id == goal.target and thing.kind == "terminal")
        return min(WOUNDED, A_POINT * sum(thing.value for thing in terminals))

    def _share_left(self, figure: Figure) -> float:
        left: float = 0.0 if figure.status in DOWN else self.setting.hits_left(figure)
        return min(1.0, left / (self._unhurt.get(figure.id) or left or 1))


def spots_of(table: AnyTable, goal: Objective) -> Spots:
    """Where an objective is seen to. There are none if its place is not known, or it has none."""
    target = table.pieces.get(goal.target)
    if goal.kind in ("reach", "escape", "hold") or (goal.kind == "escort" and target and target.side == goal.side):
        return ground_of(table).inside(goal.to or goal.target)
    things = [t for t in table.ledger.things if t.id == goal.target or (goal.value and t.value and not t.holder)]
    at = target.at if target else things[0].at if things else NOWHERE
    return () if at == NOWHERE or goal.kind == "protect" else ground_of(table).beside(at, THING_RADIUS)
