"""The Psirarchy: a cell that gathers Assets for its agenda, while somebody hunts it. The rest is in `conspiracy`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from skirmish.campaign.book import Book, Drafter, Errand, Meter, Outcome, Profile, Resource
from skirmish.campaign.books.conspiracy import assets
from skirmish.campaign.books.conspiracy.errands import cell_errands
from skirmish.campaign.books.conspiracy.tables import OWN
from skirmish.campaign.changes import announce, earn, facts_about, line, lots_for, note
from skirmish.campaign.home import sheet_from
from skirmish.campaign.preparations import Change, bought, make, make_bought, plain_guards, stages_of
from skirmish.campaign.state import FINALE, MOST_WOUNDS, Campaign, Member, Offer
from skirmish.engine.values import counted, listed, signed
from skirmish.files.document import Data
from skirmish.generator.missions.templates import worded
from skirmish.systems.psirarchy import book
from skirmish.systems.psirarchy.cell import ADVANCEMENT, member_data

_STALKER = {"role": book.STALKER, "tp": 1, "esp": -1, "talents": ["Neuro-Location"]}
_NULL = {"role": book.NULL}
_A_WATCHER = 2
"""The worth towards the agenda that takes one watcher off each operation of the finale."""
_LARGE = 3


def _wanted(campaign: Campaign, offer: Offer) -> str:
    """The line in which a mission wins an Asset: one that it would improve, and if possible one for the agenda."""
    on_offer = [other.own.get("line") for other in campaign.offers if "wins" in other.own]
    lines = [
        each for each in OWN.assets if assets.worth_of(campaign, each) < offer.own["wins"] and each not in on_offer
    ]
    needs = assets.agenda_of(campaign).needs
    ranked = lots_for(campaign, "asset", offer.id).ranked(lines, lambda each: each in needs, luck=2)
    return ranked[0] if ranked else ""


def _for_an_asset(campaign: Campaign, offer: Offer, which: str) -> Offer:
    grade = assets.grade_of(which, offer.own["wins"])
    hook = worded(grade.hook, facts_about(campaign), lots_for(campaign, "hook"))
    offer.scenario["briefing"] = f"{hook}\n\n{offer.scenario['briefing']}"
    offer.scenario["blurb"] = f"The {grade.name} {listed((book.TAGS[tag] for tag in grade.tags), 'or')}."
    prize = offer.prize._replace(says=f"A new Asset: {grade.name}")
    return offer._replace(title=grade.title, prize=prize, own=offer.own | {"line": which})


def _threatened(campaign: Campaign, offer: Offer) -> Offer:
    """The greater the Asset that is at stake, the more operations it takes to save it."""
    held = assets.holdings(campaign)
    if not held:
        return offer._replace(price=offer.price._replace(clock=1))
    which = lots_for(campaign, "threat", offer.id).one(list(held))
    worth = assets.worth_of(campaign, which)
    price = offer.price._replace(says=f"The {held[which].name} {'is lost' if worth == 1 else 'falls a grade'}")
    prize = offer.prize._replace(says=f"Keep the {held[which].name} safe")
    own = offer.own | {"line": which, "operations": 2 if worth == _LARGE else 1}
    return offer._replace(prize=prize, price=price, own=own)


def _is_stalked(campaign: Campaign, offer: Offer) -> bool:
    return bool(campaign.own.get("stalked")) or (campaign.faces("stalkers") and offer.kind in (FINALE, "lieutenant"))


def _turn_into(stage: Data, keys: Data) -> None:
    """The innermost of the watchers becomes a Stalker or a Null, unless one is there from the start."""
    if all(figure.get("role") != keys["role"] for figure in stage["figures"] if figure.get("present", True)):
        for guard in plain_guards(stage)[:1]:
            guard.update(keys)


class Psirarchy(Book):
    def begin(self, campaign: Campaign, *, kept: bool) -> Campaign:
        campaign = note(campaign, agenda=lots_for(campaign, "agenda").one(list(OWN.agendas)))
        return campaign if campaign.roster.get("assets") else assets.with_worth(campaign, OWN.first_asset, 1)

    def weekly(self, campaign: Campaign) -> Campaign:
        if not (income := assets.income(campaign)):
            return campaign
        return announce(earn(campaign, income), "income", amount=self.terms.cash(income))

    def errands(self, campaign: Campaign) -> Iterable[Errand]:
        return cell_errands(self, campaign)

    # Offers.

    def offered(self, campaign: Campaign, offer: Offer, draft: Drafter) -> Offer:
        if "wins" in offer.own and (which := _wanted(campaign, offer)):
            offer = _for_an_asset(campaign, offer, which)
        elif "wins" in offer.own:
            # The cell has outgrown every Asset of this worth, so the work is done for its fee.
            offer = offer._replace(prize=offer.prize._replace(money=offer.prize.money + self.terms.fee))
        elif offer.own.get("strikes"):
            offer = _threatened(campaign, offer)
        count = int(offer.own.get("operations") or offer.own.get("wins", 1))
        stages = [offer.scenario, *(draft(number).data for number in range(1, count))]
        for number, (stage, later) in enumerate(pairwise(stages), 2):
            say = line(campaign, "last_operation" if number == count else "next_operation")
            stage["next"] = {"when": "win", "say": say, "scenario": later}
        for stage in stages:
            # A cell has only the Assets that it has won.
            del stage["assets"]
        return offer

    def ignored(self, campaign: Campaign, offer: Offer) -> Campaign:
        if offer.own.get("stalks"):
            return announce(note(campaign, stalked=True), "stalked", "theirs")
        if offer.own.get("strikes") and "line" in offer.own:
            return assets.strike_at(campaign, offer.own["line"])
        return campaign

    # A mission.

    def fielded(self, campaign: Campaign, member: Member) -> Data:
        return member.sheet | {"stress": OWN.stress * member.wounds}

    def prepare(self, campaign: Campaign, offer: Offer, party: Sequence[Member], data: Data) -> None:
        if offer.kind == FINALE and (thins := assets.progress(campaign) // _A_WATCHER):
            make(Change(thins=thins, tells=line(campaign, "called_away", watchers=counted(thins, "watcher"))), data)
        make_bought(OWN.groundwork, offer, data)
        for trait, change in OWN.traits.items():
            if campaign.faces(trait):
                make(change, data)
        stages = list(stages_of(data))
        if _is_stalked(campaign, offer):
            _turn_into(stages[-1], _STALKER)
        if campaign.faces("nulls"):
            _turn_into(stages[-1], _NULL)

    def returned(self, campaign: Campaign, member: Member, outcome: Outcome) -> Member:
        """A third burn-out kills on a blank, and otherwise takes the gift. Any other is a wound, as each hit is."""
        agent = outcome.pieces[member.id]
        if agent.status == "dead":
            dies = lots_for(campaign, "burnt", member.id).one(range(book.DIE)) == 0
            return (
                member._replace(status="dead")
                if dies
                else member._replace(status="left", fate=line(campaign, "fate_burnt"))
            )
        hurt = book.HITS[book.AGENT] - agent.hits + agent.burnouts - member.sheet.get("burnouts", 0)
        taken = not outcome.won and agent.status == "unconscious"
        return member._replace(
            sheet=sheet_from(member_data(agent)),
            wounds=min(MOST_WOUNDS, member.wounds + hurt),
            status="captured" if taken else "free",
            # A written operation that has a prize gives its advance at the table.
            merit=member.merit - (outcome.world.ledger.phase == ADVANCEMENT),
        )

    def settle(self, campaign: Campaign, outcome: Outcome) -> Campaign:
        own = outcome.offer.own
        # A Stalker stays for one mission, unless that was the one to be rid of him and it was lost.
        campaign = note(campaign, stalked=bool(own.get("stalks")) and not outcome.won)
        if outcome.won and "wins" in own and "line" in own:
            campaign = assets.gain(campaign, own["line"], own["wins"])
        if campaign.written and outcome.kept:
            return campaign._replace(roster=campaign.roster | {"assets": outcome.kept["assets"]})
        return campaign

    # What is shown.

    def profile(self, campaign: Campaign, member: Member) -> Profile:
        sheet = member.sheet
        burnouts = sheet.get("burnouts", 0)
        stats = {stat.upper(): sheet.get(stat, 0) - bool(sheet.get("scarred") or burnouts > 1) for stat in book.STATS}
        return Profile(
            role={"TP": "Telepath", "ESP": "Seer", "PK": "Psychokinetic"}[max(stats, key=stats.__getitem__)],
            stats=tuple((stat, signed(value) if value else "0") for stat, value in stats.items()),
            traits=tuple(sheet.get("talents", ())),
            meters=(Meter("Burn-outs", burnouts, book.LAST_BURNOUT),),
            hurt=f"starts with {OWN.stress * member.wounds} stress" if member.wounds else "",
        )

    def resources(self, campaign: Campaign) -> Iterator[Resource]:
        agenda = assets.agenda_of(campaign)
        needs = listed(OWN.assets[each][0].name for each in agenda.needs)
        about = f"{campaign.own['agenda']}. {agenda.about} It counts the worth of {needs} Assets."
        about += f" Every {_A_WATCHER} take a watcher off the finale."
        yield Resource("Agenda", f"{assets.progress(campaign)} of {OWN.aim}", "flag", about)
        names = [assets.name_of(entry) for entry in campaign.roster.get("assets", ())]
        about = f"{listed(names)}. Each may be called on once in an operation." if names else "The cell has none."
        yield Resource("Assets", str(len(names)), "phone", about)

    def notes(self, campaign: Campaign, offer: Offer) -> Iterator[str]:
        yield counted(len(list(stages_of(offer.scenario))), "operation")
        if _is_stalked(campaign, offer):
            yield "A Stalker will be there"
        if "wins" in offer.own and offer.own.get("line") in assets.agenda_of(campaign).needs:
            yield "It serves the agenda"
        yield from (OWN.groundwork[key].note for key in bought(offer))

    def epilogue(self, campaign: Campaign) -> Iterator[str]:
        if campaign.result == "won":
            agenda = assets.agenda_of(campaign)
            yield agenda.met if assets.progress(campaign) >= OWN.aim else agenda.unmet

    def power(self, member: Member) -> float:
        """His Talents, less one for each burn-out."""
        return len(member.sheet.get("talents", ())) - int(member.sheet.get("burnouts", 0))


BOOK = Psirarchy("psirarchy")
