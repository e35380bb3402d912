"""The agents as a team: who plays, how they are made ready, and what a game leaves of them."""

from collections.abc import Iterable
from typing import Any

from skirmish.engine.forms import Draft, PickForm, amount
from skirmish.engine.questions import Choose, Option, Rule, choose
from skirmish.engine.scene import Row
from skirmish.engine.values import Id
from skirmish.engine.world import NONE, AnyWorld
from skirmish.rules.mission.state import active
from skirmish.rules.schema import Checks
from skirmish.systems.pointman.advancement import advance
from skirmish.systems.pointman.agents import Agent, agent_of, member_data
from skirmish.systems.pointman.builder import builder, built, cost_of, template_form
from skirmish.systems.pointman.kit import MONEY, WEAPONS
from skirmish.systems.pointman.model import Campaign, Character, Member
from skirmish.systems.pointman.state import SHARED, AnyGame, record
from skirmish.systems.pointman.tables import AGENTS, ATTRIBUTES, CHAMPION, GENRES, TEMPLATES

MEDICINE, DAYS_TO_COOL = 2, 182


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
    healed = campaign.rest_days * (agent.dossier.highest + MEDICINE * treated)
    cooled, days_over = divmod(agent.dossier.days_cooling + campaign.rest_days, DAYS_TO_COOL)
    exposure = max(0, agent.exposure - cooled)
    # Days with no Exposure to lose are not saved up against the future.
    dossier = agent.dossier._replace(days_cooling=days_over if exposure else 0)
    return agent._replace(dossier=dossier, hp=min(dossier.hp, agent.hp + healed), exposure=exposure)


def fielded(campaign: Campaign, ready: Iterable[Agent]) -> dict[Id, Agent]:
    """A kept team's members take the places of a scenario's agents, in order. Any places left keep their own."""
    members, found = list(campaign.team.members if campaign.team else ()), {}
    for agent in ready:
        agent = _rested(campaign, agent.id, members.pop(0)) if members else agent
        own = agent.dossier
        more = GENRES[campaign.genre].advances * (not own.missions)
        found[agent.id] = agent._replace(dossier=own._replace(advances=own.advances + more))
    return found


@SHARED.add("make_ready")
def make_ready(table: AnyGame) -> None:
    team, campaign = active(table, AGENTS), table.setting.campaign
    if campaign.build:
        table.then(*(build(agent.id) for agent in team), *[choose_template()] * bool(table.setting.genre.template))
    table.then(*(advance(agent.id) for agent in team if agent.dossier.advances))


def _asking(verb: str, who: Id, prompt: str, form: PickForm, icon: str) -> Choose[Draft]:
    return Choose(
        key=verb,
        seat=AGENTS,
        figure=who,
        prompt=prompt,
        verbs=frozenset({verb}),
        options=lambda: (Option(verb, prompt, icon, prompt, form),),
        accept=lambda order: form.filled(order.words),
        pass_label="As written",
    )


@SHARED.add("build")
def build(table: AnyGame, who: Id) -> Rule[None]:
    """A veteran may always keep what he has."""
    agent = table[who]
    money = max(MONEY + table.setting.campaign.requisition, cost_of(agent) * bool(agent.dossier.missions))
    prompt = f"{'Equip' if agent.dossier.missions else 'Initiation:'} {agent.name}"
    if draft := (yield from choose(_asking("build", who, prompt, builder(agent, money), "user-plus"))):
        table.put(built(agent, draft))


@SHARED.add("choose_template")
def choose_template(table: AnyGame) -> Rule[None]:
    form = template_form(table.ledger.group)
    if draft := (yield from choose(_asking("template", AGENTS, "The group template", form, "users"))):
        group = tuple(amount(draft, attribute) for attribute in ATTRIBUTES)
        record(table, group=group, template=group)


def fate_of(campaign: Campaign, agent: Agent) -> str:
    """Why an agent leaves the team; empty if he stays."""
    if agent.status == "dead":
        return "Dead"
    if agent.status == "surrendered":
        return "Captured"
    exposed = GENRES[campaign.genre].exposure and agent.exposure >= max(1, agent.dossier.most_exposure)
    return "Disavowed" * exposed


def team_rows(campaign: Campaign, world: AnyWorld, team: Iterable[Id]) -> tuple[Row, ...]:
    rows = []
    for agent in map(world.pieces.__getitem__, team):
        rows.append(Row(agent.name, fate_of(campaign, agent) or f"{agent.hp} of {agent.dossier.hp} HP"))
        if agent.exposure:
            rows.append(Row("Exposure", f"{agent.exposure} of {agent.dossier.most_exposure}"))
    return (*rows, *[Row("Keep the team, and each advances before the next mission.")] * (world.result == AGENTS))


def _after(agent: Agent, *, won: bool) -> Agent:
    """Success earns an advancement and a point of Fate. What was revealed is handed back."""
    own, weapons = agent.dossier, list(agent.weapons)
    for item in agent.revealed:
        if item in WEAPONS and item in weapons:
            weapons.remove(item)
    own = own._replace(advances=own.advances + won, missions=own.missions + 1)
    return agent._replace(dossier=own, weapons=tuple(weapons), fate=agent.fate + (won and agent.fate < own.fate))


def kept(campaign: Campaign, world: AnyWorld, team: tuple[Id, ...]) -> dict[str, Any] | None:
    """Members for whom the scenario had no place are in the team still."""
    staying = [world.pieces[who] for who in team if not fate_of(campaign, world.pieces[who])]
    at_home = campaign.team.members[len(team) :] if campaign.team else ()
    members = [member_data(_after(agent, won=world.result == AGENTS)) for agent in staying]
    members += [member_data(_rested(campaign, "", member)) for member in at_home]
    if world.result == NONE or not members:
        return None
    name = (campaign.team and campaign.team.name) or f"{members[0]['name'][:100]}’s team"
    # A genre with no group template leaves the team's own as it was.
    template = world.ledger.template if any(world.ledger.template) else campaign.team and campaign.team.group
    group = {"group": list(template)} if template else {}
    return {"format": 1, "system": "pointman", "name": name, **group, "members": members[:20]}
