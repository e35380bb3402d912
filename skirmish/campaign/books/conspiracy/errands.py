"""What a cell does between missions: its agents' advances, its agenda, groundwork, and finding the newly awakened."""

from collections.abc import Iterator
from functools import partial

from skirmish.campaign.book import ADVANCES, Book, Errand
from skirmish.campaign.books.conspiracy.tables import CELL, GROUNDWORK, OWN
from skirmish.campaign.changes import can_advance, note, spend_advance, tell
from skirmish.campaign.favours import doctor, hushing
from skirmish.campaign.hiring import recruiting
from skirmish.campaign.home import at_home, with_sheet
from skirmish.campaign.preparations import preparing, stages_of
from skirmish.campaign.state import Campaign, Member
from skirmish.engine.forms import Draft, PickForm, sole
from skirmish.engine.questions import Option
from skirmish.engine.values import listed
from skirmish.rules.builders import choice_form
from skirmish.systems.psirarchy.cell import advanced, builder, built, gains, member_data

_WANTED = ("Memory Editing", "Precognition", "Remote Manipulation", "Journalist", "Thief", "Dowsing", "Diplomat")
"""The Talents that a bot takes first."""


# Agents.


def _advance(member: Member, verb: str, campaign: Campaign, draft: Draft) -> Campaign:
    grown = advanced(at_home(campaign, member)[1], verb, draft)
    campaign = with_sheet(spend_advance(campaign, member.id), member.id, member_data(grown))
    gain = "sheds a burn-out" if verb == "recover" else f"gains the Talent {grown.talents[-1]}"
    return tell(campaign, f"{member.name} {gain}.", "ours")


def _advancing(member: Member, option: Option) -> Errand:
    """A bot sheds a burn-out first."""
    errand = Errand(
        f"{option.verb} {member.id}",
        ADVANCES,
        option.label,
        option.hint,
        partial(_advance, member, option.verb),
        barred=option.barred,
        member=member.id,
        shelf=member.name,
        icon=option.icon,
        worth=30,
    )
    form = option.pick
    if not isinstance(form, PickForm):
        return errand
    offered = [name for name, _ in form.fields[0].choices]
    rank, talent = next((each for each in enumerate(_WANTED) if each[1] in offered), (len(_WANTED), offered[0]))
    return errand._replace(form=lambda: form, draft=lambda: {"talent": (talent,)}, worth=29 - rank)


def _rebuild(member: Member, campaign: Campaign, draft: Draft) -> Campaign:
    return with_sheet(campaign, member.id, member_data(built(at_home(campaign, member)[1], draft)))


def _rebuilding(campaign: Campaign, member: Member) -> Errand:
    return Errand(
        f"build {member.id}",
        CELL,
        f"Rebuild {member.name}",
        "Until a first mission, anything may be changed: name, look, stats and Talents.",
        partial(_rebuild, member),
        member=member.id,
        shelf="Newcomers",
        icon="pencil",
        form=lambda: builder(*at_home(campaign, member)),
    )


# The cell.


def _agendas(campaign: Campaign) -> PickForm:
    choices = (
        (name, f"{agenda.about} It takes {listed(OWN.assets[line][0].name for line in agenda.needs)} Assets.")
        for name, agenda in OWN.agendas.items()
    )
    return choice_form(
        "agenda", "The cell’s agenda", choices, f"Its aim is a worth of {OWN.aim}", campaign.own["agenda"]
    )


def cell_errands(psirarchy: Book, campaign: Campaign) -> Iterator[Errand]:
    if not campaign.reports:
        yield Errand(
            "agenda",
            CELL,
            "Choose the agenda",
            "What the cell is for, and so which Assets it needs. It is fixed once a mission has been played.",
            lambda campaign, draft: note(campaign, agenda=sole(draft, "agenda")),
            icon="flag",
            form=partial(_agendas, campaign),
        )
    yield hushing(campaign, CELL, "Visit the witnesses", OWN.hush)
    for member in campaign.team:
        if member.wounds:
            yield doctor(campaign, member, CELL, f"A quiet clinic for {member.name}", OWN.clinic)
    yield from recruiting(psirarchy, campaign, CELL, OWN.recruit, "Newcomers")
    for member in campaign.team:
        if can_advance(campaign, member):
            yield from (_advancing(member, option) for option in gains(*at_home(campaign, member)))
        if member.own.get("new") and not member.missions:
            yield _rebuilding(campaign, member)
    for offer in () if campaign.written else campaign.offers:
        # Groundwork serves in every operation, so each after the first adds half to its cost.
        rate = (1 + len(list(stages_of(offer.scenario)))) / 2
        for key, what in OWN.groundwork.items():
            yield preparing(campaign, offer, key, what, counter=GROUNDWORK, rate=rate)
