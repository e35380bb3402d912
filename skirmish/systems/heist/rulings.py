"""Where this book has its say in a game master's rulings."""

from collections.abc import Iterable

from skirmish.engine.values import Id
from skirmish.rules.mission.rulings import MissionRulings
from .book import AWAKE, SECURITY
from .combat import hurt
from .state import Figure, Heist, change, police_came, record
from .verbs.traps import put_trap


class HeistRulings(MissionRulings):
    ties = ("task",)
    ailments = ("until", "stunned", "tied", "fatigue")

    def wound(self, table: Heist, who: Id, amount: int) -> None:
        armor = table[who].armor
        change(table, who, armor=0)
        hurt(table, who, amount)
        change(table, who, armor=armor)

    def healed(self, figure: Figure, amount: int) -> Figure:
        return figure._replace(health=max(AWAKE, min(figure.conditions.health, max(0, figure.health) + amount)))

    def calm(self, table: Heist) -> None:
        """Police who have come are not sent home."""
        record(table, trouble=None, police=table.ledger.police if police_came(table.pieces.values()) else 0)
        for npc in table.pieces.values():
            if npc.side == SECURITY and npc.role != "police":
                change(table, npc.id, suspicion=0, suspect="")

    def secrets(self, table: Heist) -> dict[Id, str]:
        return super().secrets(table) | {trap.id: f"the {trap.name}" for trap in table.ledger.traps}

    def disclose(self, table: Heist, side: str, which: Iterable[Id]) -> None:
        named = set(which)
        for trap in table.ledger.traps:
            if trap.id in named and trap.side != side:
                put_trap(table, trap._replace(located=True))
