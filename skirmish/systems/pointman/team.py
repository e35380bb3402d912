"""Between a file and a game: who plays, and what a game leaves of the team."""

from collections.abc import Iterable, Mapping
from typing import Any

from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld
from skirmish.rules.rosters import kept_file
from skirmish.rules.schema import Checks
from skirmish.systems.pointman.book import AGENTS, ATTRIBUTES, CHAMPION, GENRES, MONEY, NPCS, TEMPLATES, UNARMED
from skirmish.systems.pointman.file import MOST, CampaignFile, Character, CommonRules, Member
from skirmish.systems.pointman.state import Agent, Campaign, Dossier

MEDICINE = 2
"""The hit points that a day's rest adds when someone in the team knows medical science."""
DAYS_TO_COOL = 182
"""Half a year's rest takes off a point of Exposure."""
MOST_MEMBERS = 20
"""As many as a team's file can hold."""


def agent_of(who: Id, name: str, side: str, given: Character) -> Agent:
    """With no attributes at all he is a typical civilian in those."""
    stock = NPCS.get(given.npc or "", {})

    def told(key: str, otherwise: Any = None) -> Any:
        own = getattr(given, key)
        return own if own is not None else stock.get(key, otherwise)

    pointman, hacker, thief = (told(attribute, NPCS["civilian"][attribute]) for attribute in ATTRIBUTES)
    dossier = Dossier(
        pointman,
        hacker,
        thief,
        skills=tuple(dict.fromkeys(told("skills", ()))),
        talents=tuple(dict.fromkeys(told("talents", ()))),
        causes=tuple(dict.fromkeys(told("causes", ()) if given.causes or CHAMPION in told("talents", ()) else ())),
        enemy_of=given.enemy_of,
        armor=told("armor", "").removesuffix("none"),
        gear=tuple(dict.fromkeys(told("gear", ()))),
        computer=given.computer,
        advances=given.advances,
        missions=given.missions,
        major=given.major,
        npc=given.npc or "",
        days_cooling=given.days_cooling,
    )
    printed = Dossier(*(stock.get(key, 0) for key in ATTRIBUTES))._replace(armor=stock.get("armor", ""))
    extra_hp, extra_defense = (
        getattr(given, key) - getattr(dossier, key)
        if getattr(given, key) is not None
        else stock.get(key, getattr(printed, key)) - getattr(printed, key)
        for key in ("hp", "defense")
    )
    dossier = dossier._replace(extra_hp=extra_hp, extra_defense=extra_defense)
    weapons = tuple(weapon for weapon in told("weapons", ()) if weapon != UNARMED)
    icon = told("icon", "glasses" if side == AGENTS else "user")
    hp = max(1, dossier.hp - given.wounds)
    return Agent(who, name, side, icon, dossier, hp, told("fate", dossier.fate), weapons, given.exposure)


def member_data(agent: Agent) -> dict[str, Any]:
    """What a team's file says of him. Whatever follows from the rest is left out."""
    own = agent.dossier
    data = {"name": agent.name, "icon": agent.icon} | {attribute: own.level(attribute) for attribute in ATTRIBUTES}
    more = {
        "skills": list(own.skills),
        "talents": list(own.talents),
        "causes": list(own.causes),
        "enemy_of": list(own.enemy_of),
        "weapons": list(agent.weapons),
        "armor": own.armor,
        "gear": list(own.gear),
        "computer": own.computer,
        "hp": own.extra_hp and min(999, own.hp),
        "wounds": own.hp - agent.hp,
        "defense": own.extra_defense and min(MOST, max(0, own.defense)),
        "exposure": min(MOST, agent.exposure),
        "days_cooling": own.days_cooling,
        "advances": min(MOST, own.advances),
        "missions": min(MOST, own.missions),
    }
    return data | {key: value for key, value in more.items() if value} | {"fate": agent.fate}


def campaign_of(file: CampaignFile, rules: CommonRules, people: Mapping[Id, Agent]) -> Campaign:
    team = tuple(who for who, agent in people.items() if agent.side == AGENTS)
    return Campaign(GENRES[file.genre], team, rules.opposition_bonus, file.build, MONEY + file.requisition)


def group_of(file: CampaignFile) -> tuple[int, ...]:
    usual = GENRES[file.genre].template
    if not usual:
        return (0, 0, 0)
    return (file.team and file.team.group) or file.group or TEMPLATES[usual]


def check_characters(checks: Checks, file: CampaignFile, figures: Iterable[Character]) -> None:
    members = file.team.members if file.team else ()
    for key, listed in ((("figures",), figures), (("team", "members"), members)):
        for number, given in enumerate(listed):
            own = agent_of("", "", AGENTS, given).dossier
            if given.wounds >= own.hp:
                checks.add((*key, number, "wounds"), f"he has {own.hp} hit points, so that would kill him")
            if bool(own.causes) != (CHAMPION in own.talents):
                checks.add((*key, number), 'the talent "champion" and causes = ["justice"] go together')


def _rested(file: CampaignFile, who: Id, member: Member) -> Agent:
    agent, team = agent_of(who, member.name, AGENTS, member), file.team.members if file.team else ()
    treated = any(agent_of("", "", AGENTS, each).dossier.knows("medical science") for each in team)
    healed = file.rest_days * (agent.dossier.highest + (MEDICINE if treated else 0))
    cooled, days_over = divmod(agent.dossier.days_cooling + file.rest_days, DAYS_TO_COOL)
    exposure = max(0, agent.exposure - cooled)
    # Days with no Exposure to lose are not saved up against the future.
    dossier = agent.dossier._replace(days_cooling=days_over if exposure else 0)
    return agent._replace(dossier=dossier, hp=min(dossier.hp, agent.hp + healed), exposure=exposure)


def fielded(file: CampaignFile, people: Mapping[Id, Agent]) -> dict[Id, Agent]:
    """A kept team's members take the places of a scenario's agents, in order. Any places left keep their own."""
    members, found = list(file.team.members if file.team else ()), {}
    for agent in people.values():
        if agent.side != AGENTS:
            continue
        agent = _rested(file, agent.id, members.pop(0)) if members else agent
        own = agent.dossier
        more = 0 if own.missions else GENRES[file.genre].advances
        found[agent.id] = agent._replace(dossier=own._replace(advances=own.advances + more))
    return found


def fate_of(file: CampaignFile, agent: Agent) -> str:
    """Why an agent leaves the team; empty if he stays."""
    if agent.status == "dead":
        return "Dead"
    if agent.status == "surrendered":
        return "Captured"
    exposed = GENRES[file.genre].exposure and agent.exposure >= max(1, agent.dossier.most_exposure)
    return "Disavowed" if exposed else ""


def _after(agent: Agent, *, won: bool) -> Agent:
    """Success earns an advancement and a point of Fate. What was revealed is handed back."""
    own = agent.dossier
    for item in agent.revealed:
        agent = agent.without(item)
    agent = agent._replace(dossier=own._replace(missions=own.missions + 1))
    if not won:
        return agent
    fate = agent.fate + 1 if agent.fate < own.fate else agent.fate
    return agent._replace(dossier=agent.dossier._replace(advances=own.advances + 1), fate=fate)


def kept(file: CampaignFile, world: AnyWorld, team: tuple[Id, ...]) -> dict[str, Any] | None:
    """Members for whom the scenario had no place are in the team still."""
    staying = [world.pieces[who] for who in team if not fate_of(file, world.pieces[who])]
    at_home = file.team.members[len(team) :] if file.team else ()
    members = [member_data(_after(agent, won=world.result == AGENTS)) for agent in staying]
    members += [member_data(_rested(file, "", member)) for member in at_home]
    name = file.team.name if file.team else ""
    # A genre with no group template leaves the team's own as it was.
    template = world.ledger.template if any(world.ledger.template) else file.team and file.team.group
    group = {"group": list(template)} if template else {}
    return kept_file(world, members[:MOST_MEMBERS], system="pointman", kind="team", name=name, **group)
