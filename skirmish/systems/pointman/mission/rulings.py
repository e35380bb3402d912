"""Where a mission has its say in a game master's rulings."""

from skirmish.engine.values import Point
from skirmish.rules.mission.rulings import MissionRulings
from ..rulings import Wounding
from ..state import change
from .state import Job, record


class PointmanRulings(Wounding, MissionRulings):
    ties = ("strangling", "hacking", "hidden")

    def sentry(self, at: Point, facing: float) -> None:
        """Only a patrol is a duty here."""

    def calm(self, table: Job) -> None:
        """The initiative goes with the fight."""
        record(table, first="", interrupted=False)
        for agent in table.pieces.values():
            change(table, agent.id, surprised=False)
