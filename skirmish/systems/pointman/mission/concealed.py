"""What can be revealed on a mission. The list is ours; the book leaves it to the game master."""

from collections.abc import Iterator

from skirmish.engine.questions import Order
from skirmish.engine.values import Id
from skirmish.rules.verbs import Action, Offer, Plan
from skirmish.systems.pointman.agents import Agent, change
from skirmish.systems.pointman.concealment import item_revealed, produce, reveal_option
from skirmish.systems.pointman.kit import GARROTTE, KNIFE, PISTOL
from skirmish.systems.pointman.mission.state import STEPS, Job

SUPPRESSOR, LOCKPICKS, CHARGE, ANTIDOTE = "suppressor", "lockpicks", "lock charge", "antidote"
ITEMS = {
    ANTIDOTE: "Ends his poisoning at once.",
    SUPPRESSOR: "His pistol is as quiet as a knife.",
    LOCKPICKS: "+2 to pick a lock.",
    CHARGE: "Blows one lock with no roll, and loudly.",
    PISTOL: "2d6, out to Medium range.",
    GARROTTE: "1d6 to someone unaware, and again each turn until he breaks free.",
    KNIFE: "1d6−1, held or thrown. It can parry.",
}


def charges(agent: Agent) -> int:
    return agent.revealed.count(CHARGE) - agent.used.count(CHARGE)


def _of_use(table: Job, agent: Agent) -> dict[str, str]:
    locks, quiet = bool(table.ledger.doors.locked), not table.ledger.alarm
    wanted = {
        ANTIDOTE: agent.poison,
        SUPPRESSOR: quiet and PISTOL in agent.weapons and SUPPRESSOR not in agent.revealed,
        LOCKPICKS: locks and LOCKPICKS not in agent.revealed,
        CHARGE: locks and not charges(agent),
    }
    return {item: effect for item, effect in ITEMS.items() if wanted.get(item, item not in agent.weapons)}


def _offers(table: Job, agent: Agent) -> Iterator[Offer]:
    return (Offer(o.label, o.icon, o.hint, pick=o.pick) for o in reveal_option(table, agent, _of_use(table, agent)))


def _accept(table: Job, agent: Agent, order: Order) -> Plan:
    return (reveal(agent.id, item_revealed(table, agent, order, _of_use(table, agent))),)


@STEPS.add("reveal")
def reveal(table: Job, who: Id, item: str) -> None:
    produce(table, who, item)
    if item == ANTIDOTE:
        change(table, who, poison="")


ACTIONS = {"reveal": Action(_offers, _accept, free=True)}
