"""Where a firefight has its say in a game master's rulings."""

from skirmish.engine.values import Id
from skirmish.rules.mission.rulings import MissionRulings
from ..book import CHEST, VITAL
from ..combat import healed
from ..people import Person
from .state import Fight
from .wounds import wound


class FirefightRulings(MissionRulings):
    ties = ("working", "drop")
    ailments = ("stunned", "swayed", "hesitant", "pain")

    def wound(self, table: Fight, who: Id, amount: int) -> None:
        """With hit locations it lands where it counts, which is in the weakest vital area."""
        body = table[who].body
        wound(table, who, amount, min(VITAL, key=body.__getitem__) if body else CHEST)

    def healed(self, figure: Person, amount: int) -> Person:
        return healed(figure, amount)
