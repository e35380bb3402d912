"""HEIST: a crew that works its way up to one rival's vault. Its markets and money are in `underworld`."""

from collections.abc import Iterator, Sequence

from skirmish.campaign.book import Book, Drafter, Errand, Meter, Outcome, Profile, Resource
from skirmish.campaign.books.underworld import takings
from skirmish.campaign.books.underworld.crew import crew_errands, step_costs
from skirmish.campaign.books.underworld.hideout import has, hideout, passes, standing, thrown, unproven
from skirmish.campaign.books.underworld.markets import market_errands, shortages, use_intel
from skirmish.campaign.books.underworld.tables import OWN
from skirmish.campaign.books.underworld.work import finish_work, work_errands
from skirmish.campaign.changes import announce, change_sheet, line, lots_for, note
from skirmish.campaign.home import sheet_from
from skirmish.campaign.preparations import bought, make
from skirmish.campaign.state import FINALE, MOST_WOUNDS, Campaign, Member, Offer
from skirmish.engine.values import counted, listed
from skirmish.files.document import Data
from skirmish.systems.heist import book
from skirmish.systems.heist.crew import loot_kept, member_data, points_for_job, still_free
from skirmish.systems.heist.file import HeistFile
from skirmish.systems.heist.planning import dollars_a_pip
from skirmish.systems.heist.state import Figure, police_came


def _rounded(dollars: float) -> int:
    return round(dollars / 500) * 500


def _kit(figure: Figure) -> Iterator[str]:
    for name, _ in figure.guns:
        yield f"{name}, {counted(sum(map(figure.has, figure.gun(name).calibres)), 'round')}"
    yield from (name if count == 1 else f"{name} ×{count}" for name, count in figure.stock if name not in book.AMMO)
    lost = dict(figure.character.armor_lost)
    yield from (
        f"{worn} (damaged)" if book.style_and_garment(worn)[1] in lost else worn for worn in figure.character.wears
    )


def _sneaks_off(campaign: Campaign, member: Member, figure: Figure) -> bool:
    """From a job that has ended with him still in the place."""
    return figure.standing and passes(campaign, member, "Sneak", "sneaks off", member.id)


class Heist(Book):
    def begin(self, campaign: Campaign, *, kept: bool) -> Campaign:
        """Each who is new to the trade rolls his starting money, and stakes a share of it."""
        money = campaign.money if kept else 0
        for member in campaign.team:
            figure = hideout(campaign, member)[1]
            if not figure.character.jobs:
                money += sum(thrown(campaign, "money", member.id)) * dollars_a_pip(figure) * OWN.stake // 100
            campaign = change_sheet(campaign, member.id, wounds=0)
        if money > OWN.most_stake:
            campaign = announce(campaign, "stake", amount=f"${OWN.most_stake:,}")
        return campaign._replace(money=min(money, OWN.most_stake))

    def weekly(self, campaign: Campaign) -> Campaign:
        return note(takings.mind_the_stash(finish_work(campaign)), prices={})

    def errands(self, campaign: Campaign) -> Iterator[Errand]:
        yield from market_errands(campaign)
        yield from takings.contract_errands(campaign)
        yield from work_errands(campaign)
        yield from takings.fence_errands(campaign)
        yield from crew_errands(self, campaign)

    # Offers.

    def offered(self, campaign: Campaign, offer: Offer, draft: Drafter) -> Offer:
        """Only loot that the crew may keep has a value. The better its name, the better the jobs that come to it."""
        job, lots = offer.scenario, lots_for(campaign, "values", offer.id)
        fame = 1 + OWN.fame * standing(campaign) / 100
        values = {"main": _rounded(offer.own.get("loot", 0) * fame * (0.8 + 0.4 * lots.share()))}
        values["bonus"] = lots.one(OWN.bonus)
        worth = {goal.get("target"): values.get(goal["id"], 0) for goal in job["objectives"]}
        for item in job.get("items", ()):
            item["value"] = worth.get(item["id"], 0)
        for trap in job.get("traps", ()):
            trap["located"] = False
        job["points"] = OWN.points
        job["plan"] = {"days": OWN.days, "knows": [] if job.get("traps") else ["traps"]}
        prize = offer.prize._replace(money=_rounded(offer.prize.money * fame))
        if values["main"] and offer.kind != FINALE:
            prize = prize._replace(says=f"Loot worth ${values['main']:,}, to be fenced")
        return offer._replace(prize=prize)

    def barred(self, campaign: Campaign, offer: Offer) -> str:
        return unproven(campaign, offer.own.get("standing", 0))

    # A job.

    def fielded(self, campaign: Campaign, member: Member) -> Data:
        health = hideout(campaign, member)[1].conditions.health
        return member.sheet | {"wounds": book.to_half(health * OWN.wound * member.wounds)}

    def prepare(self, campaign: Campaign, offer: Offer, party: Sequence[Member], data: Data) -> None:
        for trait, change in OWN.traits.items():
            if campaign.faces(trait):
                make(change, data)
        if campaign.faces("armoury"):
            data["roles"]["guard"]["wears"] = ["Cap", "Bulletproof Vest"]
        use_intel(offer, data)

    def returned(self, campaign: Campaign, member: Member, outcome: Outcome) -> Member:
        """The dying die, unless the police are there to call an ambulance.

        Anyone else who is left behind is arrested and disarmed, unless he can sneak off. With luck no charge sticks.
        """
        figure, world, file = outcome.pieces[member.id], outcome.world, outcome.stage.file
        assert isinstance(file, HeistFile)
        if figure.status == "dead" or (figure.status == "dying" and not police_came(world.pieces.values())):
            return member._replace(status="dead")
        lost = 1 - figure.health / figure.conditions.health
        member = member._replace(wounds=max(member.wounds, min(MOST_WOUNDS, round(lost / OWN.wound))))
        if figure in still_free(world):
            return member._replace(sheet=sheet_from(member_data(figure, points_for_job(file, world, figure))))
        sheet = sheet_from(member_data(figure, 0))
        if _sneaks_off(campaign, member, figure):
            return member._replace(sheet=sheet)
        charged = not passes(campaign, member, "Luck", "charged", member.id)
        return member._replace(sheet=sheet | {"weapons": [], "ammo": {}}, status="captured" if charged else "free")

    def settle(self, campaign: Campaign, outcome: Outcome) -> Campaign:
        offer, campaign = outcome.offer, note(campaign, wins=campaign.own.get("wins", 0) + outcome.won)
        for who, figure in outcome.pieces.items():
            if campaign.member(who).status == "free" and figure not in still_free(outcome.world):
                topic = "slipped" if _sneaks_off(campaign, campaign.member(who), figure) else "let_go"
                campaign = announce(campaign, topic, "attention", name=figure.name)
        if outcome.won and offer.kind == FINALE:
            share = sum(thing.value for thing in loot_kept(outcome.world)) // max(1, len(campaign.team))
            for member in campaign.team:
                campaign = takings.put_by(campaign, member, share)
            return announce(campaign, "split", "ours", amount=f"${share:,}")
        if outcome.won and offer.prize.money:
            left = takings.after_cuts(campaign, offer.prize.money)
            campaign = announce(takings.take_cuts(campaign, offer.prize.money), "cuts", left=f"${left:,}")
        return takings.stow(campaign, outcome)

    # What is shown.

    def profile(self, campaign: Campaign, member: Member) -> Profile:
        figure = hideout(campaign, member)[1]
        who, state = figure.character, figure.conditions
        meters = [Meter("Points", min(who.points, cost), cost) for cost in sorted(step_costs(who).values())[:1]]
        if state.armor:
            meters.append(Meter("Armor", int(figure.armor), int(state.armor)))
        wants = ["Short of rounds"] if shortages(figure) else []
        return Profile(
            role=f"{member.own.get('role', 'Old hand')} · {takings.cut_of(member)}% cut",
            stats=tuple((stat.title(), str(value)) for stat, value in state.stats.items()),
            traits=(*wants, *who.perks),
            kit=(*_kit(figure), f"${takings.saved(member):,} put by"),
            meters=tuple(meters),
            hurt=f"−{OWN.wound * member.wounds:.0%} Health" if member.wounds else "",
        )

    def resources(self, campaign: Campaign) -> Iterator[Resource]:
        about = f"Jobs won, and 1 for I Know a Guy. Each adds {OWN.fame}% to new offers, and opens the black market."
        yield Resource("Standing", str(standing(campaign)), "star", about)
        if stash := takings.stash(campaign):
            about = f"For the fence: the {listed(piece['name'] for piece in stash)}."
            yield Resource("Loot", f"${sum(piece['value'] for piece in stash):,}", "gem", about)

    def notes(self, campaign: Campaign, offer: Offer) -> Iterator[str]:
        job, party = offer.scenario, [campaign.member(who) for who in campaign.party]
        if any(item.get("lock") for item in job.get("items", ())) and not has(party, "Lockpick"):
            yield "Nobody who is going has a Lockpick"
        if (traps := len(job.get("traps", ()))) and "wiring" not in bought(offer) and not campaign.written:
            yield counted(traps, "hidden laser")
        if offer.own.get("signed"):
            yield "Signed, and the advance paid"
        yield from (OWN.intel[key].note for key in bought(offer))

    def epilogue(self, campaign: Campaign) -> Iterator[str]:
        if richest := max(campaign.team, key=takings.saved, default=None):
            topic = "end_richest" if campaign.result == "won" else "end_richest_lost"
            yield line(campaign, topic, name=richest.name, amount=f"${takings.saved(richest):,}")

    def power(self, member: Member) -> float:
        """The mean of his stats."""
        return sum(int(member.sheet.get(stat, book.BASE_STAT)) for stat in book.STATS) / len(book.STATS)


BOOK = Heist("heist")
