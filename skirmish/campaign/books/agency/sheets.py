"""A member's sheet as the system's own `Agent`, and back again."""

from skirmish.campaign.changes import change_member
from skirmish.campaign.state import Campaign, Member
from skirmish.campaign.terms import terms_of
from skirmish.files.document import Data
from skirmish.systems.pointman.book import AGENTS
from skirmish.systems.pointman.file import TeamFile
from skirmish.systems.pointman.state import Agent
from skirmish.systems.pointman.team import agent_of, member_data

SYSTEM = "pointman"
table = terms_of(SYSTEM).table
_AS_THEY_WERE = ("look", "picture", "abilities")


def agent_for(campaign: Campaign, member: Member) -> Agent:
    """With no wounds, and nothing that he has on loan."""
    team = TeamFile.model_validate(campaign.roster | {"members": [member.sheet]})
    return agent_of(member.id, member.name, AGENTS, team.members[0])


def sheet_of(member: Member, agent: Agent) -> Data:
    """The campaign counts wounds and advancements itself."""
    data = {k: v for k, v in member_data(agent).items() if k not in (*_AS_THEY_WERE, "wounds", "advances")}
    return data | {key: member.sheet[key] for key in _AS_THEY_WERE if key in member.sheet}


def with_agent(campaign: Campaign, agent: Agent) -> Campaign:
    return change_member(campaign, agent.id, sheet=sheet_of(campaign.member(agent.id), agent))


def anyone_has(campaign: Campaign, gift: str) -> bool:
    """Whether somebody who is with the team has a talent or a skill."""
    agents = (agent_for(campaign, member) for member in campaign.team)
    return any(agent.has(gift) or gift in agent.dossier.skills for agent in agents)
