"""What is shown and told of a character, in a mission or a chase."""

from collections import Counter

from skirmish.engine.scene import Sheet, Tone
from skirmish.engine.values import Fact
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.concealment import reveals_left
from skirmish.systems.pointman.kit import WEAPONS
from skirmish.systems.pointman.state import AnyGame
from skirmish.systems.pointman.tables import AGENTS, ATTRIBUTES, CHAMPION, CIVILIANS, title


def tone_of(agent: Agent) -> Tone:
    if agent.side in (AGENTS, CIVILIANS):
        return "ours" if agent.side == AGENTS else "neutral"
    return "chief" if agent.dossier.major or agent.dossier.npc == "special forces" else "theirs"


def _group(table: AnyGame) -> str:
    left = (f"{title(attribute)} {points}" for attribute, points in zip(ATTRIBUTES, table.ledger.group, strict=True))
    return f"Group: {', '.join(left)}" * any(table.ledger.template)


def sheet_of(table: AnyGame, agent: Agent, state: str) -> Sheet:
    own = agent.dossier
    kit = [title(weapon) + f" ×{count}" * (count > 1) for weapon, count in Counter(agent.weapons).items()]
    kit += map(title, filter(None, (own.armor, *own.gear, *(item for item in agent.revealed if item not in WEAPONS))))
    kit += [f"Computer {own.computer}"] * bool(own.computer)
    talents = (title(t) + f" of {', '.join(own.causes)}" * (t == CHAMPION and bool(own.causes)) for t in own.talents)
    traits = [*map(title, own.skills), *talents, *(f"Enemy of {cause}" for cause in own.enemy_of)]
    bars = [("Fate", agent.fate, max(agent.fate, own.fate))] * (agent.fate > 0 or agent.side == AGENTS)
    bars += [("Concealed", reveals_left(table, agent), own.thief)] * bool(reveals_left(table, agent) or agent.revealed)
    bars += [("Exposure", agent.exposure, own.most_exposure)] * bool(agent.exposure)
    return Sheet(
        agent.id,
        agent.side,
        agent.name,
        agent.icon,
        tone_of(agent),
        (agent.hp, own.hp),
        (*((title(attribute), str(own.level(attribute))) for attribute in ATTRIBUTES), ("Defense", str(own.defense))),
        " · ".join(traits),
        " · ".join(kit) or "Unarmed",
        "\n".join(filter(None, (state, _group(table) * (agent.side == AGENTS)))),
        not agent.standing,
        tuple(bars),
    )


def agent_facts(agent: Agent) -> dict[str, Fact]:
    own: dict[str, Fact] = {"status": agent.status, "hp": agent.hp, "defense": agent.dossier.defense}
    own |= {"fate": agent.fate, "exposure": agent.exposure}
    return {f"{agent.id}.{name}": value for name, value in own.items()}


def group_facts(group: tuple[int, ...]) -> dict[str, Fact]:
    return {f"group.{attribute}": points for attribute, points in zip(ATTRIBUTES, group, strict=True)}
