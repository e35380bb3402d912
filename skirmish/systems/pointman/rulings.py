"""How a game master wounds and heals, in a mission and in a chase alike."""

from skirmish.engine.values import Id
from skirmish.rules.rulings import AnyTable, Rulings
from .state import Agent, change


class Wounding(Rulings):
    def wound(self, table: AnyTable, who: Id, amount: int) -> None:
        """The steps are run here and now, so that the ruling is done with whoever it kills."""
        if amount < table[who].hp:
            table.setting.steps["harm"](table, who, amount)
        else:
            change(table, who, hp=0)
            table.setting.steps["fall"](table, who)

    def healed(self, figure: Agent, amount: int) -> Agent:
        return figure._replace(hp=min(figure.dossier.hp, figure.hp + amount), poison="", hidden=False)
