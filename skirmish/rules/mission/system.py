"""What every system that is played on a map offers alike."""

from skirmish.engine.events import Event, Rolled
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Point
from skirmish.engine.world import AnyWorld
from skirmish.rules.mission.fog import witnessed
from skirmish.rules.mission.levers import relocation
from skirmish.rules.mission.reachable import unreachable_goals
from skirmish.rules.schema import Problem
from skirmish.rules.system import Scenario


class MissionScenario(Scenario):
    """`moved` and `warnings` are for a board measured in inches."""

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        seen = witnessed(self.setting, self.view, before, after, event, side)
        # A roll made out of sight is someone making up his mind, which shows nothing.
        return None if isinstance(seen, Rolled) and seen is not event else seen

    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        piece = world.pieces.get(figure)
        if piece and not piece.standing:
            return f"{piece.name} is {'in reserve' if piece.status == 'reserve' else piece.status}"
        return super().excuse(world, figure, order)

    def movable(self) -> tuple[Id, ...]:
        return tuple(f.id for f in self.start.pieces.values() if f.side == self.setting.sides[1] and f.standing)

    def moved(self, piece: Id, to: Point) -> list[str]:
        footing, shut = self.board.footing, self.board.doors.shut
        entry = next(entry for entry in dict(self.file)["figures"] if entry.id == piece)
        others = tuple(f.at for f in self.start.pieces.values() if f.id != piece and f.standing)
        at = footing.nearest_stand((round(to[0], 1), round(to[1], 1)), shut, others)
        return relocation(piece, entry.at, at, entry.patrol, lambda point: footing.nearest_stand(point, shut))

    def warnings(self) -> list[Problem]:
        return unreachable_goals(self.setting, self.start)
