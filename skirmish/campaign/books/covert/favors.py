"""Who can be rung before a mission: strings, backup, and those whom a rank benefit has brought."""

from collections.abc import Iterator
from functools import partial

from skirmish.campaign.book import Errand
from skirmish.campaign.books.covert.outfitting import Outfitter, lack_of_points, spend_allowance
from skirmish.campaign.books.covert.tables import BACKUP, STRINGS, Edge, check, has, rank_of
from skirmish.campaign.changes import add_heat, bench, change_member, earn, lots_for, note, note_member, tell
from skirmish.campaign.effects import bring_about
from skirmish.campaign.state import Campaign, Member
from skirmish.engine.forms import Draft
from skirmish.engine.values import Id, counted
from skirmish.systems.covert_ops.checks import needed

COUNTER = "favors"
DAYS = 2
"""For which a mission is paid."""
CONTRACT = 4
"""The weeks for which backup is hired."""
SMITHS_POINTS = 2
POINT_OFFSHORE = 400
"""In dollars."""
FOUND = 0.05
"""The chance that a safe house is, each time that it is used."""


# Strings.


def score_of(member: Member, string: str) -> int:
    return int(25 + 10 * member.own["strings"][string] + STRINGS[string].adjustment)


def points_to_assure(edge: Edge) -> int:
    return 3 - edge.adjustment // 10


def _about(campaign: Campaign, edge: Edge) -> Id:
    """The captive or lieutenant for whom it would be pulled."""
    if edge.effect.does == "free":
        return next((each.id for each in campaign.members if each.status == "captured"), "")
    return next((each.id for each in campaign.villain.lieutenants if each.status == "hidden"), "")


def _pointless(campaign: Campaign, member: Member, string: str) -> str:
    effect = STRINGS[string].effect
    if string in member.own.get("pulled", ()):
        return "A string is pulled only once a mission"
    if string in campaign.own.get("arranged", ()):
        return "It is arranged already"
    if effect.does and not _about(campaign, STRINGS[string]):
        return "Nobody is being held" if effect.does == "free" else "Every face is known"
    return "There is no heat to lose" if effect.heat and not STRINGS[string].removes and not campaign.heat else ""


def _pull(who: Id, string: str, campaign: Campaign, _: Draft, *, assured: bool) -> Campaign:
    member, edge = campaign.member(who), STRINGS[string]
    campaign = note_member(campaign, who, pulled=[*member.own.get("pulled", ()), string])
    if assured:
        campaign = spend_allowance(campaign, who, points_to_assure(edge))
    elif not (result := check(lots_for(campaign, "string", who, string), score_of(member, string))):
        if result.critical:
            news = f"{member.name} asks the wrong person about {string}, and questions are being asked. Heat +1."
            return tell(add_heat(campaign, 1), news, "theirs")
        return tell(campaign, f"{member.name} rings about {string}, and nobody rings back.", "attention")
    campaign = note(campaign, arranged=[*campaign.own.get("arranged", ()), string])
    campaign = tell(campaign, f"{member.name} makes one call, and has {string}. {edge.about}", "ours")
    return bring_about(campaign, edge.effect, _about(campaign, edge))


def pulling(campaign: Campaign, stores: Outfitter) -> Iterator[Errand]:
    member = stores.member
    for string in member.own.get("strings", ()):
        edge, barred = STRINGS[string], _pointless(campaign, member, string)
        points = points_to_assure(edge)
        chancy = Errand(
            f"pull:{member.id}:{string}",
            COUNTER,
            f"Ask for {string}",
            f"{edge.about} A critical failure adds 1 heat.",
            partial(_pull, member.id, string, assured=False),
            price=f"{needed(score_of(member, string)) + 1}% chance",
            barred=barred,
            member=member.id,
            icon="phone",
            worth=0.3,
        )
        yield chancy
        yield chancy._replace(
            id=f"assure:{member.id}:{string}",
            title=f"Make sure of {string}",
            detail="The same, with no roll, out of the allowance that is left.",
            do=partial(_pull, member.id, string, assured=True),
            price=counted(points, "point"),
            barred=barred or lack_of_points(stores, points),
            worth=2.5 if stores.spare >= points else 0,
        )


# Backup.


def backup_of(campaign: Campaign) -> str:
    """Empty if none is under contract."""
    return str(campaign.own["backup"]) if campaign.week < campaign.own.get("backup_ends", 0) else ""


def _hire(kind: str, campaign: Campaign, _: Draft) -> Campaign:
    campaign = note(campaign, backup=kind, backup_ends=campaign.week + CONTRACT)
    return tell(campaign, f"Backup is on call until the end of week {campaign.week + CONTRACT - 1}: {kind}.")


def hiring(campaign: Campaign) -> Iterator[Errand]:
    hired = backup_of(campaign)
    for kind, edge in BACKUP.items():
        yield Errand(
            f"backup:{kind}",
            COUNTER,
            kind,
            edge.about + (f" It takes the place of your {hired}." if hired and hired != kind else ""),
            partial(_hire, kind),
            cost=edge.cost,
            barred="It is under contract" if hired == kind else "",
            shelf=f"Backup, for {CONTRACT} weeks",
            icon="radio",
            worth=edge.cost / 20_000 if not hired and campaign.money >= 2 * edge.cost + 12_000 else 0,
        )


# Rank benefits that are put to use between missions.


def _work_for_smith(who: Id, campaign: Campaign, _: Draft) -> Campaign:
    member = campaign.member(who)
    campaign = change_member(bench(campaign, who, 1, "With Mr. Smith"), who, merit=member.merit + SMITHS_POINTS)
    return tell(earn(campaign, DAYS * rank_of(member).rate), f"{member.name} is doing something for Mr. Smith.")


def _go_to_ground(who: Id, campaign: Campaign, _: Draft) -> Campaign:
    member = campaign.member(who)
    campaign = bench(campaign, who, 1, "At the safe house")
    if lots_for(campaign, "safe house", who).chance(FOUND):
        campaign = note_member(campaign, who, benefits=[n for n in member.own["benefits"] if n != "Safe House"])
        return tell(campaign, f"There is a van parked outside {member.name}’s safe house. It is blown.", "theirs")
    return tell(add_heat(campaign, -1), f"{member.name} goes to ground, and the trail cools.", "ours")


def _empty_the_account(who: Id, campaign: Campaign, _: Draft) -> Campaign:
    member = campaign.member(who)
    amount = POINT_OFFSHORE * member.own["offshore"]
    campaign = earn(note_member(campaign, who, offshore=0), amount)
    return tell(campaign, f"{member.name} comes back from the islands with ${amount:,}.", "ours")


def perks(campaign: Campaign, member: Member) -> Iterator[Errand]:
    errand = partial(Errand, member=member.id)
    busy, idle = member.away_for if member.away else "", member.id not in campaign.party
    if has(member, "Mr. Smith"):
        yield errand(
            f"smith:{member.id}",
            COUNTER,
            "A job for Mr. Smith",
            f"It pays ${DAYS * rank_of(member).rate:,} and {SMITHS_POINTS} DP.",
            partial(_work_for_smith, member.id),
            price="This week",
            barred=busy or ("He has no use for the wounded" if member.wounds else ""),
            icon="handshake",
            worth=0.1 if idle else 0,
        )
    if has(member, "Safe House"):
        yield errand(
            f"safe-house:{member.id}",
            COUNTER,
            "Go to ground",
            f"Heat −1. There is a {FOUND:.0%} chance that the safe house is found instead, and lost.",
            partial(_go_to_ground, member.id),
            price="This week",
            barred=busy or ("" if campaign.heat else "There is no heat to lose"),
            icon="door-closed",
            worth=0.2 if idle else 0,
        )
    if saved := member.own.get("offshore"):
        yield errand(
            f"offshore:{member.id}",
            COUNTER,
            "Empty the offshore account",
            f"It holds {counted(saved, 'point')} of unspent allowance, worth ${POINT_OFFSHORE * saved:,}.",
            partial(_empty_the_account, member.id),
            price="Free",
            icon="banknote",
            worth=1,
        )
