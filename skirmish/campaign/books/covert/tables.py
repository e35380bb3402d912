"""The tables of `covert_ops.toml`, and an operative as a campaign keeps him."""

from typing import Literal, NamedTuple

from skirmish.campaign.state import Campaign, Effect, Member
from skirmish.campaign.terms import terms_of
from skirmish.generator.missions.lots import Lots
from skirmish.rules import homemade
from skirmish.systems.covert_ops.checks import Result, needed
from skirmish.systems.covert_ops.firefight.file import TeamFile
from skirmish.systems.covert_ops.firefight.team import arsenal_of, operative_of
from skirmish.systems.covert_ops.people import Person

SYSTEM = "covert-ops"
table = terms_of(SYSTEM).table


class Edge(NamedTuple):
    """What a rank benefit, a string, a gadget or some backup does. The table's head explains the fields."""

    about: str
    everyone: bool = False
    bonuses: dict[str, int] = {}  # noqa: RUF012
    lifestyle: str = ""
    slips: bool = False
    turns: int = 0
    opposition: int = 0
    handling: int = 0
    removes: Literal["", "getaway", "pursuer", "reinforcements", "patrol"] = ""
    gunmen: tuple[int, int] = (0, 0)
    effect: Effect = Effect()
    adjustment: int = 0
    cost: int = 0


class Rank(NamedTuple):
    """`cost` is in development points, and `rate` in dollars a day."""

    cost: int
    missions: int
    allowance: int
    bones: int
    rate: int


RANKS = table("ranks", tuple[Rank, ...])
BENEFITS, STRINGS, GADGETS, BACKUP = (table(n, dict[str, Edge]) for n in ("benefits", "strings", "gadgets", "backup"))


def rank_number(member: Member) -> int:
    number: int = member.own.get("rank", 1)
    return number


def rank_of(member: Member) -> Rank:
    return RANKS[rank_number(member) - 1]


def has(member: Member, benefit: str) -> bool:
    return benefit in member.own.get("benefits", ())


def person_of(campaign: Campaign, member: Member) -> Person:
    """With no wounds, and none of what his benefits lend him."""
    team = TeamFile.model_validate(campaign.roster | {"members": [member.sheet]})
    return operative_of(member.id, team.members[0], arsenal_of(homemade.defined(team, homemade.WEAPONS)))


def check(lots: Lots, score: int) -> Result:
    tens, ones = divmod(rolled := int(lots.share() * 100), 10)
    return Result(rolled <= needed(score), tens == ones)
