"""Mercenary work, for those who stay behind: a passive turn that lasts the week, and is settled by one check."""

from collections.abc import Iterator
from functools import partial

from skirmish.campaign.book import Errand
from skirmish.campaign.books.underworld.hideout import chance_of, hideout, keep, passes, thrown, unproven
from skirmish.campaign.books.underworld.tables import BLACK_MARKET, OWN, Work
from skirmish.campaign.books.underworld.takings import bring_in
from skirmish.campaign.changes import add_heat, bench, earn, note_member, tell, wound
from skirmish.campaign.state import Campaign, Member
from skirmish.engine.forms import Draft, PickForm, sole
from skirmish.engine.values import counted, percent
from skirmish.rules.builders import choice_form
from skirmish.systems.heist.state import Figure, restock

_MEAN_SHARE = 0.11
"""Of 2d10 per cent."""
_A_WOUND = 1500
_A_HEAT = 2500
"""What a bot reckons that each costs."""


def _calibre(figure: Figure, rounds: int) -> str:
    """One for a gun of his, of which he has so many rounds."""
    calibres = (calibre for gun, _ in figure.guns for calibre in figure.gun(gun).calibres)
    return next((calibre for calibre in calibres if figure.has(calibre) >= rounds), "")


def _open_to(campaign: Campaign, member: Member) -> dict[str, Work]:
    """Each piece of work is for one person a week."""
    figure, taken = hideout(campaign, member)[1], [each.own.get("work") for each in campaign.team]
    return {
        name: work
        for name, work in OWN.work.items()
        if name not in taken
        and not unproven(campaign, work.standing)
        and (not work.needs or figure.has(work.needs))
        and (not work.rounds or _calibre(figure, work.rounds))
    }


def _terms(campaign: Campaign, member: Member, work: Work) -> str:
    pay = f"2d10% of ${work.pay:,}" if work.share else f"${work.pay:,}"
    risks = {counted(work.wounds, "wound"): work.wounds, f"heat +{work.heat}": work.heat, f"−${work.loses}": work.loses}
    words = f"{work.skill} {percent(chance_of(campaign, member, work.skill))}: {pay}"
    words += f", or {' and '.join(risk for risk, amount in risks.items() if amount)}."
    return f"{words} Uses {work.rounds} rounds." if work.rounds else words


def _expected(campaign: Campaign, member: Member, work: Work) -> float:
    chance = float(chance_of(campaign, member, work.skill))
    loss = work.loses + work.wounds * _A_WOUND + work.heat * _A_HEAT
    return chance * work.pay * (_MEAN_SHARE if work.share else 1) - (1 - chance) * loss


def _form(campaign: Campaign, member: Member, best: str) -> PickForm:
    choices = ((name, _terms(campaign, member, work)) for name, work in _open_to(campaign, member).items())
    return choice_form("work", "This week’s work", choices, f"{member.name} cannot go on this week’s job", best)


def _hire_out(member: Member, campaign: Campaign, draft: Draft) -> Campaign:
    name = sole(draft, "work")
    return note_member(bench(campaign, member.id, 1, name), member.id, work=name)


def work_errands(campaign: Campaign) -> Iterator[Errand]:
    for member in campaign.team:
        worths = {name: _expected(campaign, member, work) for name, work in _open_to(campaign, member).items()}
        best = max(worths, key=worths.__getitem__, default="")
        reasons = (
            ("Already at work this week", member.away),
            ("Nobody hires the wounded", member.wounds),
            ("Nobody would be left for the job", not any(each.available for each in campaign.team if each != member)),
            ("There is no more work this week", not best),
        )
        yield Errand(
            f"work {member.id}",
            BLACK_MARKET,
            f"Hire out {member.name}",
            "A week’s work for somebody else, in place of the job. One check settles it, as the week ends.",
            partial(_hire_out, member),
            barred=next((reason for reason, holds in reasons if holds), ""),
            member=member.id,
            shelf="Mercenary work",
            icon="crosshair",
            form=partial(_form, campaign, member, best),
            worth=0.5 if member.id not in campaign.party and worths.get(best, 0) > 0 else 0,
        )


def _finish(campaign: Campaign, member: Member, work: Work) -> Campaign:
    table, figure = hideout(campaign, member)
    if work.rounds and (calibre := _calibre(figure, work.rounds)):
        restock(table, figure.id, calibre, -work.rounds)
        campaign = keep(campaign, member.id, table[figure.id])
    if not passes(campaign, member, work.skill, "work", member.id):
        # Whoever stays behind is about to heal one, but this week has been no rest.
        wounds = work.wounds + 1 if work.wounds else 0
        campaign = wound(add_heat(earn(campaign, -work.loses), work.heat), member.id, wounds)
        return tell(campaign, work.failed.format(name=member.name), "theirs")
    pay = work.pay * sum(thrown(campaign, "share", member.id)) // 100 if work.share else work.pay
    return tell(bring_in(campaign, pay), work.done.format(name=member.name, amount=f"${pay:,}"), "ours")


def finish_work(campaign: Campaign) -> Campaign:
    for member in campaign.team:
        if name := member.own.get("work"):
            campaign = _finish(note_member(campaign, member.id, work=""), member, OWN.work[name])
    return campaign
