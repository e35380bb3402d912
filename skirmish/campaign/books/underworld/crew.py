"""The crew's own affairs: points to spend, hiring and paying off, the doctor, the lawyer and bail."""

from collections.abc import Iterator
from functools import partial

from skirmish.campaign.book import ADVANCES, Book, Errand
from skirmish.campaign.books.underworld.hideout import hideout, keep, unproven
from skirmish.campaign.books.underworld.tables import CREW, OWN
from skirmish.campaign.books.underworld.takings import cut_of, cuts, put_by, saved
from skirmish.campaign.changes import announce, change_member, line, tell
from skirmish.campaign.effects import free
from skirmish.campaign.favours import doctor, hushing
from skirmish.campaign.hiring import recruiting
from skirmish.campaign.people import book_recruit
from skirmish.campaign.state import Campaign, Member
from skirmish.campaign.terms import terms_of
from skirmish.engine.forms import Draft, PickForm
from skirmish.engine.values import counted, listed
from skirmish.rules.builders import choice_form
from skirmish.systems.heist import book
from skirmish.systems.heist.crew import builder, built

_ON_OFFER = 2
"""The people who are looking for work in any week, of whom one may be hired."""
_BAIL_A_HEAT = 500
_MOST_CUTS = 75


# Points.


def _builder(campaign: Campaign, member: Member) -> PickForm:
    return builder(*hideout(campaign, member))


def _build(member: Member, campaign: Campaign, draft: Draft) -> Campaign:
    before = hideout(campaign, member)[1]
    after = built(before, draft)
    campaign = keep(campaign, member.id, after)
    now = {stat: getattr(after.character, stat) for stat in book.STATS}
    raised = [f"{stat.title()} {value}" for stat, value in now.items() if value > getattr(before.character, stat)]
    if not (raised and before.character.jobs):
        return campaign
    campaign = change_member(campaign, member.id, advances=member.advances + len(raised))
    return tell(campaign, f"{after.name} now has {listed(raised)}.", "ours")


def step_costs(who: book.Character) -> dict[str, int]:
    """The points that one more in each stat would take."""
    stats = {stat: value for stat in book.STATS if (value := getattr(who, stat)) < book.HIGHEST_STAT}
    return {stat: book.points_for(value + 1) - book.points_for(value) for stat, value in stats.items()}


def _bots_choice(campaign: Campaign, member: Member, stat: str) -> Draft:
    draft = _builder(campaign, member).draft
    return {**draft, stat: int(member.sheet.get(stat, book.BASE_STAT)) + 1}


def _building(campaign: Campaign, member: Member) -> Iterator[Errand]:
    who = hideout(campaign, member)[1].character
    errand = Errand(f"build {member.id}", CREW, "", "", partial(_build, member), member=member.id)
    errand = errand._replace(form=partial(_builder, campaign, member))
    if not who.jobs:
        detail = "Until a first job, anything may be changed: name, look, stats and perks."
        yield errand._replace(title=f"Rebuild {member.name}", detail=detail, shelf="New to the trade", icon="pencil")
    elif costs := step_costs(who):
        # Body is every lock and every sneak, so a bot will pay twice as much for it.
        stat = min(costs, key=lambda stat: costs[stat] / (2 if stat == "body" else 1) + 3 * (stat == "mind"))
        least = min(costs.values())
        yield errand._replace(
            counter=ADVANCES,
            title=f"Spend {member.name}’s points",
            detail=f"The next step costs {listed(f'{cost} in {stat.title()}' for stat, cost in costs.items())}.",
            price=f"Has {who.points}",
            barred=f"The cheapest step takes {counted(least, 'point')}" if least > who.points else "",
            icon="star",
            worth=25 if costs[stat] <= who.points else 0,
            draft=partial(_bots_choice, campaign, member, stat),
        )


# Who is in the crew.


def _hiring(heist: Book, campaign: Campaign) -> Iterator[Errand]:
    if any("fee" in member.own and member.joined == campaign.week for member in campaign.members):
        return
    for number in range(_ON_OFFER):
        template = OWN.hires[(campaign.seed + campaign.week * _ON_OFFER + number) % len(OWN.hires)]
        recruit = book_recruit(campaign, f"hire {number}", template)
        sheet, own = recruit.sheet, recruit.own
        stats = ", ".join(f"{stat.title()} {sheet.get(stat, book.BASE_STAT)}" for stat in book.STATS)
        kit = listed([*sheet.get("weapons", ()), *sheet["tools"]])
        detail = f"Wants {cut_of(recruit)}% of everything. {stats}. {listed(sheet['perks'])}. Brings: {kit}."
        title, barred = f"Hire {recruit.name}, {own['role'].lower()}", unproven(campaign, own["standing"])
        if cuts(campaign) + cut_of(recruit) > _MOST_CUTS:
            barred = f"The cuts would come to more than {_MOST_CUTS}%"
        for errand in recruiting(heist, campaign, CREW, own["fee"], "Looking for work", candidate=recruit):
            yield errand._replace(id=f"hire {number}", title=title, detail=detail, barred=barred)


def _pay_off(member: Member, campaign: Campaign, draft: Draft) -> Campaign:
    fate = line(campaign, "fate_paid_off", amount=f"${saved(member):,}")
    return announce(change_member(campaign, member.id, status="left", fate=fate), "paid_off", name=member.name)


def _paying_off(campaign: Campaign, member: Member) -> Errand:
    fewest = terms_of(campaign.system).team[0]
    others = [each for each in campaign.team if each is not member]
    needed = len(others) < fewest or not any(each.available for each in others)
    return Errand(
        f"pay off {member.id}",
        CREW,
        f"Pay off {member.name}",
        f"Saves a cut of {cut_of(member)}%. Whoever is paid off goes for good, kit and all.",
        partial(_pay_off, member),
        cost=100 * cut_of(member),
        barred="The crew would be too few" if needed else "",
        member=member.id,
        shelf="Parting",
        icon="user-minus",
        # It cannot be undone, so it takes a second click.
        form=partial(choice_form, "who", "Who goes for good", [(member.name, "")], "There is no coming back"),
    )


# Trouble.


def _bail(campaign: Campaign, member: Member) -> Errand:
    bail = OWN.bail + _BAIL_A_HEAT * campaign.heat
    own = min(bail, saved(member))
    return Errand(
        f"bail {member.id}",
        CREW,
        f"Bail out {member.name}",
        f"It is set at ${bail:,}, and rises with the heat. {member.name} has ${own:,} of that put by.",
        lambda after, _: free(put_by(after, member, -own), member.id),
        cost=bail - own,
        member=member.id,
        shelf="Trouble",
        icon="key-round",
        worth=12,
    )


def _troubles(campaign: Campaign) -> Iterator[Errand]:
    for member in campaign.members:
        if member.status == "captured":
            yield _bail(campaign, member)
        elif member.status == "free" and member.wounds:
            yield doctor(campaign, member, CREW, f"A doctor for {member.name}", OWN.doctor)
    yield hushing(campaign, CREW, "A lawyer", OWN.lawyer)


def crew_errands(heist: Book, campaign: Campaign) -> Iterator[Errand]:
    yield from _troubles(campaign)
    yield from _hiring(heist, campaign)
    for member in campaign.team:
        yield from _building(campaign, member)
    yield from (_paying_off(campaign, member) for member in campaign.team)
