"""The verbs of missions and chases alike: borrowing the group's points, and revealing a concealed item."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from skirmish.engine.forms import PickForm, sole
from skirmish.engine.questions import Option, Order
from skirmish.engine.values import Id, Refused, counted
from skirmish.engine.world import Step
from skirmish.rules.builders import choice_form
from skirmish.rules.schema import fold
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb
from .book import AGENTS, WEAPONS, title
from .state import SHARED, Agent, Game, change

G = TypeVar("G", bound=Game)


def _borrow_offers(table: Game, agent: Agent) -> Iterator[Option]:
    if agent.side == AGENTS and any(table.ledger.group):
        hint = "Add one of the group’s points to his next check, from that check’s attribute."
        barred = "The group has no more to lend" if agent.borrowed >= max(table.ledger.group) else ""
        yield Option("borrow", f"Group +{agent.borrowed + 1}", "users", hint, barred=barred)


def _accept_borrow(table: Game, agent: Agent, order: Order) -> Plan:
    if order.words and not (order.words[0].isdecimal() and len(order.words[0]) < 4):
        raise Refused("Say how many points, such as 2")
    wanted = agent.borrowed + (int(order.words[0]) if order.words else 1)
    most = max(table.ledger.group) if agent.side == AGENTS else 0
    if wanted > most:
        raise Refused(f"The group can lend {counted(most, 'point')} at most")
    return (borrow(agent.id, wanted),)


@SHARED.add("borrow")
def borrow(table: Game, who: Id, points: int) -> None:
    change(table, who, borrowed=points)


BORROW: Verb[Any, Agent] = Verb(Grammar("borrow 2", "name?"), _borrow_offers, _accept_borrow, free=True)


def reveals_left(table: Game, agent: Agent) -> int:
    trained = table.setting.campaign.genre.concealment and (agent.side == AGENTS or agent.dossier.major)
    return max(0, agent.dossier.thief - len(agent.revealed)) if trained else 0


def reveal_verb(of_use: Callable[[G, Agent], Mapping[str, str]], step: Callable[[Id, str], Step]) -> Verb[G, Agent]:
    """`of_use` gives the items that an agent could do with, and their effects. `step` reveals one."""

    def form(table: G, agent: Agent) -> PickForm | None:
        left = reveals_left(table, agent)
        if not left or not (items := of_use(table, agent)):
            return None
        return choice_form("item", "Item", items.items(), f"{counted(left, 'item')} left to reveal")

    def offers(table: G, agent: Agent) -> Iterator[Offer]:
        if pick := form(table, agent):
            yield Offer("Reveal", "sparkles", "Reveal a concealed item.", pick=pick)

    def accept(table: G, agent: Agent, order: Order) -> Plan:
        if not (pick := form(table, agent)):
            raise Refused(f"{agent.name} has nothing{' more' if agent.revealed else ''} concealed")
        words = order.words
        if words and "=" not in words[0]:
            words = (f"item={'-'.join(words)}",)
        return (step(agent.id, sole(pick.filled(words), "item")),)

    def candidates(table: G, agent: Agent) -> Iterator[Order]:
        if reveals_left(table, agent):
            yield from (Order("reveal", (fold(item),)) for item in of_use(table, agent))

    grammar = Grammar("reveal pistol", "entries")
    return Verb(grammar, offers, accept, candidates=candidates, free=True)


def produce(table: Game, who: Id, item: str) -> None:
    """He turns out to have had it on him all along."""
    agent = table[who]
    weapons = (*agent.weapons, item) if item in WEAPONS else agent.weapons
    change(table, who, revealed=(*agent.revealed, item), weapons=weapons)
    table.note(who, f"{agent.name} reveals the {title(item)}")
