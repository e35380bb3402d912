"""NPCs who go to look, by the core's house rule. Suspicion stays the book's own, and there is no Unease."""

from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Point
from skirmish.rules.mission.state import active
from skirmish.rules.mission.vigil import Cause, Vigilance
from . import book
from .book import SECURITY
from .combat import squares_for
from .state import Figure, Heist
from .suspicion import attentive, cone_of, suspect

SLOWEST_SEARCH = 3.0
_GRAVE: dict[Cause, str] = {"prize": "Loot found missing", "colleague": "A colleague missing"}


class HeistVigilance(Vigilance):
    def watchers(self, table: Heist) -> list[Figure]:
        """The public mind their own business."""
        npcs = active(table, SECURITY) if table.setting.objectives else []
        return [npc for npc in npcs if npc.role != "civilian" and attentive(table, npc)]

    def cone(self, table: Heist, watcher: Figure) -> Cone | None:
        return cone_of(table.setting)

    def pace(self, table: Heist, watcher: Figure) -> float:
        return min(squares_for(table, watcher), max(SLOWEST_SEARCH, table.setting.rules.patrol_speed))

    def patrols(self, watcher: Figure) -> bool:
        return bool(watcher.beat and watcher.beat.corners[1:])

    def unsettle(self, table: Heist, who: Id, cause: Cause, at: Point) -> None:
        if cause in _GRAVE:
            suspect(table, who, "", book.CONCERNED, _GRAVE[cause], at)
