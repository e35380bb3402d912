"""What is shown and told of a character and of the team, in a mission or a chase."""

from collections import Counter
from collections.abc import Iterable, Iterator

from skirmish.engine.scene import Row, Sheet, Tone
from skirmish.engine.values import Fact, Id
from skirmish.engine.world import AnyWorld
from skirmish.rules.help import read_help
from skirmish.rules.mission.showing import figure_sheet
from skirmish.rules.system import facts_of
from .book import AGENTS, ATTRIBUTES, CHAMPION, CIVILIANS, OPPOSITION, TALENTS, WEAPONS, title
from .file import CampaignFile
from .state import Agent, Game
from .team import fate_of
from .verbs import reveals_left

SIDE_NAMES = {AGENTS: "Agents", OPPOSITION: "Opposition"}
_TALENTS = {title(name): effect for name, effect in TALENTS.items()}
CHECKS, SNEAKING, FIGHTING, HACKING, CHARACTERS, CHASES = read_help(__file__, talents=_TALENTS)


def tone_of(agent: Agent) -> Tone:
    if agent.side in (AGENTS, CIVILIANS):
        return "ours" if agent.side == AGENTS else "neutral"
    return "chief" if agent.dossier.major or agent.dossier.npc == "special forces" else "theirs"


def _group(table: Game, agent: Agent) -> str:
    if agent.side != AGENTS or not any(table.ledger.template):
        return ""
    left = (f"{title(attribute)} {points}" for attribute, points in zip(ATTRIBUTES, table.ledger.group, strict=True))
    return f"Group: {', '.join(left)}"


def _kit(agent: Agent) -> Iterator[str]:
    own = agent.dossier
    for weapon, count in Counter(agent.weapons).items():
        yield f"{title(weapon)} ×{count}" if count > 1 else title(weapon)
    yield from (title(item) for item in (own.armor, *own.gear) if item)
    yield from (title(item) for item in agent.revealed if item not in WEAPONS)
    if own.computer:
        yield f"Computer {own.computer}"


def _traits(agent: Agent) -> Iterator[str]:
    own = agent.dossier
    yield from map(title, own.skills)
    for talent in own.talents:
        yield f"{title(talent)} of {', '.join(own.causes)}" if talent == CHAMPION and own.causes else title(talent)
    yield from (f"Enemy of {cause}" for cause in own.enemy_of)


def _bars(table: Game, agent: Agent) -> Iterator[tuple[str, float, float]]:
    own = agent.dossier
    if agent.fate > 0 or agent.side == AGENTS:
        yield "Fate", agent.fate, max(agent.fate, own.fate)
    if reveals_left(table, agent) or agent.revealed:
        yield "Concealed", reveals_left(table, agent), own.thief
    if agent.exposure:
        yield "Exposure", agent.exposure, own.most_exposure


def sheet_of(table: Game, agent: Agent, state: str) -> Sheet:
    own = agent.dossier
    return figure_sheet(
        agent,
        tone_of(agent),
        (agent.hp, own.hp),
        stats=(*((title(attribute), own.level(attribute)) for attribute in ATTRIBUTES), ("Defense", own.defense)),
        traits=_traits(agent),
        kit=" · ".join(filter(None, (" · ".join(_kit(agent)) or "Unarmed", _group(table, agent)))),
        state=state,
        bars=_bars(table, agent),
    )


def agent_facts(agent: Agent) -> dict[str, Fact]:
    own: dict[str, Fact] = {"status": agent.status, "hp": agent.hp, "defense": agent.dossier.defense}
    own |= {"fate": agent.fate, "exposure": agent.exposure}
    return facts_of(agent.id, own)


def group_facts(group: tuple[int, ...]) -> dict[str, Fact]:
    return facts_of("group", dict(zip(ATTRIBUTES, group, strict=True)))


def team_rows(file: CampaignFile, world: AnyWorld, team: Iterable[Id]) -> tuple[Row, ...]:
    rows = []
    for agent in map(world.pieces.__getitem__, team):
        rows.append(Row(agent.name, fate_of(file, agent) or f"{agent.hp} of {agent.dossier.hp} HP"))
        if agent.exposure:
            rows.append(Row("Exposure", f"{agent.exposure} of {agent.dossier.most_exposure}"))
    if world.result == AGENTS:
        rows.append(Row("Keep the team, and each advances before the next mission."))
    return tuple(rows)
