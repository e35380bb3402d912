"""Concealment: things that an agent turns out to have had on him all along."""

from collections.abc import Mapping

from skirmish.engine.events import Noted
from skirmish.engine.forms import Draft, Field, PickForm, Review, sole
from skirmish.engine.questions import Option, Order
from skirmish.engine.values import Id, Refused, counted
from skirmish.systems.pointman.agents import Agent, change
from skirmish.systems.pointman.kit import WEAPONS
from skirmish.systems.pointman.state import AnyGame
from skirmish.systems.pointman.tables import AGENTS, title


def reveals_left(table: AnyGame, agent: Agent) -> int:
    trained = table.setting.genre.concealment and (agent.side == AGENTS or agent.dossier.major)
    return max(0, agent.dossier.thief - len(agent.revealed)) if trained else 0


def _form(table: AnyGame, agent: Agent, items: Mapping[str, str]) -> PickForm:
    def review(draft: Draft) -> Review:
        return Review(f"{counted(reveals_left(table, agent), 'item')} left to reveal", ())

    return PickForm((Field("item", "Item", 1, 1, tuple(items.items())),), {"item": tuple(items)[:1]}, review)


def reveal_option(table: AnyGame, agent: Agent, items: Mapping[str, str]) -> list[Option]:
    """`items` are those that would be of use to him, with their effects."""
    if not items or not reveals_left(table, agent):
        return []
    return [Option("reveal", "Reveal", "sparkles", "Reveal a concealed item.", _form(table, agent, items))]


def item_revealed(table: AnyGame, agent: Agent, order: Order, items: Mapping[str, str]) -> str:
    if not reveals_left(table, agent) or not items:
        raise Refused(f"{agent.name} has nothing{' more' * bool(agent.revealed)} concealed")
    words = order.words
    if words and "=" not in words[0]:
        words = (f"item={'-'.join(words)}",)
    return sole(_form(table, agent, items).filled(words), "item")


def produce(table: AnyGame, who: Id, item: str) -> None:
    agent = table[who]
    change(table, who, revealed=(*agent.revealed, item), weapons=(*agent.weapons, *[item] * (item in WEAPONS)))
    table.emit(Noted(figure=who, text=f"{agent.name} reveals: {title(item)}"))
