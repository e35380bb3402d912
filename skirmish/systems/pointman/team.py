"""The agents as a team: who plays, how they are made ready, and what a game leaves of them."""

from collections.abc import Iterable, Mapping
from typing import Any

from skirmish.engine.forms import Draft, PickForm, amount
from skirmish.engine.questions import Option, Rule
from skirmish.engine.scene import Row
from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld
from skirmish.rules.builders import fill_in
from skirmish.rules.mission.state import active
from skirmish.rules.rosters import kept_file
from skirmish.rules.schema import Checks
from skirmish.systems.pointman.advancement import advance
from skirmish.systems.pointman.agents import Agent, agent_of, member_data
from skirmish.systems.pointman.builder import builder, built, cost_of, template_form
from skirmish.systems.pointman.kit import MONEY, WEAPONS
from skirmish.systems.pointman.model import Campaign, Character, Member
from skirmish.systems.pointman.state import SHARED, AnyGame, record
from skirmish.systems.pointman.tables import AGENTS, ATTRIBUTES, CHAMPION, GENRES, TEMPLATES

MEDICINE = 2
"""The hit points that a day's rest adds when someone in the team knows medical science."""
DAYS_TO_COOL = 182
"""Half a year's rest takes off a point of Exposure."""
MOST_MEMBERS = 20
"""As many as a team's file can hold."""


def group_of(campaign: Campaign) -> tuple[int, ...]:
    usual = GENRES[campaign.genre].template
    return (campaign.team and campaign.team.group) or campaign.group or TEMPLATES[usual] if usual else (0, 0, 0)


def check_characters(checks: Checks, campaign: Campaign, figures: Iterable[Character]) -> None:
    members = campaign.team.members if campaign.team else ()
    for key, listed in ((("figures",), figures), (("team", "members"), members)):
        for number, given in enumerate(listed):
            own = agent_of("", "", AGENTS, given).dossier
            if given.wounds >= own.hp:
                checks.add((*key, number, "wounds"), f"he has {own.hp} hit points, so that would kill him")
            if bool(own.causes) != (CHAMPION in own.talents):
                checks.add((*key, number), 'the talent "champion" and causes = ["justice"] go together')


def _rested(campaign: Campaign, who: Id, member: Member) -> Agent:
    agent, team = agent_of(who, member.name, AGENTS, member), campaign.team.members if campaign.team else ()
    treated = any(agent_of("", "", AGENTS, each).dossier.knows("medical science") for each in team)
    healed = campaign.rest_days * (agent.dossier.highest + (MEDICINE if treated else 0))
    cooled, days_over = divmod(agent.dossier.days_cooling + campaign.rest_days, DAYS_TO_COOL)
    exposure = max(0, agent.exposure - cooled)
    # Days with no Exposure to lose are not saved up against the future.
    dossier = agent.dossier._replace(days_cooling=days_over if exposure else 0)
    return agent._replace(dossier=dossier, hp=min(dossier.hp, agent.hp + healed), exposure=exposure)


def fielded(campaign: Campaign, people: Mapping[Id, Agent]) -> dict[Id, Agent]:
    """A kept team's members take the places of a scenario's agents, in order. Any places left keep their own."""
    members, found = list(campaign.team.members if campaign.team else ()), {}
    for agent in people.values():
        if agent.side != AGENTS:
            continue
        agent = _rested(campaign, agent.id, members.pop(0)) if members else agent
        own = agent.dossier
        more = 0 if own.missions else GENRES[campaign.genre].advances
        found[agent.id] = agent._replace(dossier=own._replace(advances=own.advances + more))
    return found


@SHARED.add("make_ready")
def make_ready(table: AnyGame) -> None:
    team, campaign = active(table, AGENTS), table.setting.campaign
    if campaign.build:
        table.then(*(build(agent.id) for agent in team))
        if table.setting.genre.template:
            table.then(choose_template())
    table.then(*(advance(agent.id) for agent in team if agent.dossier.advances))


def _ask(verb: str, who: Id, prompt: str, form: PickForm, icon: str) -> Rule[Draft | None]:
    option = Option(verb, prompt, icon, prompt, form)
    return fill_in(option, seat=AGENTS, figure=who, prompt=prompt, pass_label="As written")


@SHARED.add("build")
def build(table: AnyGame, who: Id) -> Rule[None]:
    """A veteran may always keep what he has."""
    agent = table[who]
    money = max(MONEY + table.setting.campaign.requisition, cost_of(agent) if agent.dossier.missions else 0)
    prompt = f"{'Equip' if agent.dossier.missions else 'Initiation:'} {agent.name}"
    if draft := (yield from _ask("build", who, prompt, builder(agent, money), "user-plus")):
        table.put(built(agent, draft))


@SHARED.add("choose_template")
def choose_template(table: AnyGame) -> Rule[None]:
    form = template_form(table.ledger.group)
    if draft := (yield from _ask("template", AGENTS, "The group template", form, "users")):
        group = tuple(amount(draft, attribute) for attribute in ATTRIBUTES)
        record(table, group=group, template=group)


def fate_of(campaign: Campaign, agent: Agent) -> str:
    """Why an agent leaves the team; empty if he stays."""
    if agent.status == "dead":
        return "Dead"
    if agent.status == "surrendered":
        return "Captured"
    exposed = GENRES[campaign.genre].exposure and agent.exposure >= max(1, agent.dossier.most_exposure)
    return "Disavowed" if exposed else ""


def team_rows(campaign: Campaign, world: AnyWorld, team: Iterable[Id]) -> tuple[Row, ...]:
    rows = []
    for agent in map(world.pieces.__getitem__, team):
        rows.append(Row(agent.name, fate_of(campaign, agent) or f"{agent.hp} of {agent.dossier.hp} HP"))
        if agent.exposure:
            rows.append(Row("Exposure", f"{agent.exposure} of {agent.dossier.most_exposure}"))
    if world.result == AGENTS:
        rows.append(Row("Keep the team, and each advances before the next mission."))
    return tuple(rows)


def _after(agent: Agent, *, won: bool) -> Agent:
    """Success earns an advancement and a point of Fate. What was revealed is handed back."""
    own, weapons = agent.dossier, list(agent.weapons)
    for item in agent.revealed:
        if item in WEAPONS and item in weapons:
            weapons.remove(item)
    agent = agent._replace(dossier=own._replace(missions=own.missions + 1), weapons=tuple(weapons))
    if not won:
        return agent
    fate = agent.fate + 1 if agent.fate < own.fate else agent.fate
    return agent._replace(dossier=agent.dossier._replace(advances=own.advances + 1), fate=fate)


def kept(campaign: Campaign, world: AnyWorld, team: tuple[Id, ...]) -> dict[str, Any] | None:
    """Members for whom the scenario had no place are in the team still."""
    staying = [world.pieces[who] for who in team if not fate_of(campaign, world.pieces[who])]
    at_home = campaign.team.members[len(team) :] if campaign.team else ()
    members = [member_data(_after(agent, won=world.result == AGENTS)) for agent in staying]
    members += [member_data(_rested(campaign, "", member)) for member in at_home]
    name = campaign.team.name if campaign.team else ""
    # A genre with no group template leaves the team's own as it was.
    template = world.ledger.template if any(world.ledger.template) else campaign.team and campaign.team.group
    group = {"group": list(template)} if template else {}
    return kept_file(world, members[:MOST_MEMBERS], system="pointman", kind="team", name=name, **group)
