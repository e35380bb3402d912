"""Where this book has its say in a game master's rulings."""

from collections.abc import Iterable

from skirmish.engine.events import Hurt
from skirmish.engine.values import Id, counted
from skirmish.rules.mission.rulings import MissionRulings
from .book import CELL, HITS
from .state import Figure, Op, change, record
from .stress import take_out


class PsiRulings(MissionRulings):
    ties = ("lure",)
    ailments = ("burnt_out", "dazed")

    def wound(self, table: Op, who: Id, amount: int) -> None:
        figure = change(table, who, hits=table[who].hits - amount)
        if figure.hits:
            table.emit(Hurt(figure=who, at=figure.at, text=f"{figure.name} takes {counted(amount, 'hit')}"))
        else:
            take_out(table, who, "unconscious", f"{figure.name} is out cold")

    def healed(self, figure: Figure, amount: int) -> Figure:
        return figure._replace(hits=min(HITS[figure.role], figure.hits + amount))

    def calm(self, table: Op) -> None:
        """Every notice is forgotten."""
        record(table, notices=())
        for figure in table.pieces.values():
            change(table, figure.id, roused=0)

    def disclose(self, table: Op, side: str, which: Iterable[Id]) -> None:
        if side == CELL:
            things = {thing.id for thing in table.ledger.things}.intersection(which)
            record(table, found=tuple(sorted(things.union(table.ledger.found))))
