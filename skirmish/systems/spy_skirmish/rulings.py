"""Where this book has its say in the Criminal Mastermind's rulings."""

from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld
from skirmish.rules.mission.rulings import MissionRulings
from .book import RANKS
from .combat import take_hit
from .state import Figure, Spy, record


class SpyRulings(MissionRulings):
    ties = ("task", "charged", "charmed", "riding", "hidden")
    ailments = ("until", "hidden")

    def is_a_lull(self, world: AnyWorld) -> bool:
        """A shot that is declared is as good as fired."""
        return super().is_a_lull(world) and not world.ledger.declared

    def wound(self, table: Spy, who: Id, amount: int) -> None:
        for _ in range(amount):
            take_hit(table, who)

    def healed(self, figure: Figure, amount: int) -> Figure:
        brawn = figure.full_brawn if RANKS[figure.rank].hits else min(figure.full_brawn, figure.brawn + amount)
        return figure._replace(brawn=brawn, wounded=brawn < figure.full_brawn)

    def calm(self, table: Spy) -> None:
        """The Antagonists who are still to move this turn were roused as it began, and so they do."""
        record(table, trouble=None, finders=())

    def roster_changed(self, table: Spy, arrivals: list[Id]) -> None:
        """A body that has got up or gone cannot be reported."""
        finders = (pair for pair in table.ledger.finders if table[pair[1]].status in ("unconscious", "dead"))
        record(table, finders=tuple(finders))
