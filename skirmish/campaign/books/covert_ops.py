"""Covert Ops between missions: operatives who earn points, rank and pay, and sign out their kit from Command."""

from collections.abc import Iterator, Sequence

from skirmish.campaign.book import Book, Errand, Meter, Outcome, Profile, Resource
from skirmish.campaign.books.covert.careers import development
from skirmish.campaign.books.covert.edges import apply_edges, own_edges, team_edges
from skirmish.campaign.books.covert.favors import DAYS, backup_of, hiring, perks, pulling
from skirmish.campaign.books.covert.gunsmith import designing
from skirmish.campaign.books.covert.motor_pool import garage
from skirmish.campaign.books.covert.outfitting import close_the_books, outfitter, outfitting
from skirmish.campaign.books.covert.tables import BACKUP, RANKS, SYSTEM, check, has, person_of, rank_number, rank_of
from skirmish.campaign.changes import change_sheet, earn, lots_for, note, note_member, tell, turn_clock, wound
from skirmish.campaign.garage import car_shown, chase_notes, lose_if_caught
from skirmish.campaign.hiring import recruiting
from skirmish.campaign.state import Campaign, Member, Offer
from skirmish.campaign.support import health_lost, leave_out_spare_places, places_in, wounds_from
from skirmish.files.document import Data
from skirmish.rules.mission.state import DOWN
from skirmish.systems.covert_ops.checks import title
from skirmish.systems.covert_ops.firefight.book import BINDING
from skirmish.systems.covert_ops.firefight.file import OPPOSITION
from skirmish.systems.covert_ops.operatives import PRICES

WILL_TO_LIVE = 30
"""Added to the STR check of someone who was left at 0 BP."""
RECRUIT = 6000
FENCED = 4
"""A fence pays one part in so many."""
_SHOWN = ("soldier", "thief", "technician", "pilot")


class CovertOps(Book):
    def begin(self, campaign: Campaign, *, kept: bool) -> Campaign:
        """A veteran's rank is the manual's estimate, and his allowance stretches to the kit that he brings."""
        for member in campaign.members if kept else ():
            own = person_of(campaign, member).dossier
            rank = max(1, *(level for _, level in own.levels), 0) + (max(own.abilities) >= 100)
            campaign = note_member(change_sheet(campaign, member.id, wounds=0), member.id, rank=min(len(RANKS), rank))
            brought = -outfitter(campaign, campaign.member(member.id)).spare
            campaign = note_member(campaign, member.id, brought=max(0, brought))
        return campaign

    def weekly(self, campaign: Campaign) -> Campaign:
        """Command's hospital heals a second wound for whoever stayed behind."""
        for member in campaign.team:
            if member.id not in campaign.own.get("went", ()):
                campaign = wound(campaign, member.id, -1)
        return note(campaign, went=[])

    def errands(self, campaign: Campaign) -> Iterator[Errand]:
        for member in campaign.team:
            stores = outfitter(campaign, member)
            yield from development(member, stores.person)
            yield from outfitting(stores)
            yield from pulling(campaign, stores)
            yield from perks(campaign, member)
        yield designing(campaign)
        yield from hiring(campaign)
        yield from recruiting(self, campaign, "favors", RECRUIT, "The training center")
        yield from garage(campaign)

    # A mission.

    def seats(self, offer: Offer) -> int:
        return min(super().seats(offer), len(places_in(offer.scenario)))

    def fielded(self, campaign: Campaign, member: Member) -> Data:
        person = person_of(campaign, member)
        reloads = member.sheet.get("reloads", 1) + (len(person.guns) if has(member, "Munitions Contract") else 0)
        lent = {"bones": max(person.bones, rank_of(member).bones), "reloads": min(99, reloads)}
        return member.sheet | lent | {"wounds": health_lost(member, person.bp)}

    def prepare(self, campaign: Campaign, offer: Offer, party: Sequence[Member], data: Data) -> None:
        leave_out_spare_places(data, party)
        apply_edges(campaign, party, data)

    def wounds(self, outcome: Outcome, member: Member) -> int:
        """Whoever is on his feet binds them after the fight."""
        piece = outcome.pieces[member.id]
        full = piece.scores["bp"]
        return wounds_from(full - health_lost(member, full) - piece.bp - (BINDING if piece.bp else 0), full)

    def slips_away(self, campaign: Campaign, member: Member) -> bool:
        thief = person_of(campaign, campaign.member(member.id)).scores["thief"]
        return bool(check(lots_for(campaign, "slips away", member.id), thief))

    def returned(self, campaign: Campaign, member: Member, outcome: Outcome) -> Member:
        """Command issues his kit afresh, so his sheet is as it was."""
        after = super().returned(campaign, member, outcome)._replace(sheet=member.sheet)
        piece, lots = outcome.pieces[member.id], lots_for(campaign, "fate", member.id)
        if piece.bp == 0:
            medics = [each.scores["medic"] for each in outcome.pieces.values() if each.bp and each.scores["medic"]]
            if not any(check(lots, score) for score in (piece.scores["str"] + WILL_TO_LIVE, *medics)):
                return after._replace(status="dead")
        if after.status != "captured":
            return after
        edges = team_edges(campaign, [campaign.member(who) for who in outcome.party]) | own_edges(member)
        if any(edge.slips for edge in edges.values()) or check(lots, piece.scores["scout"]):
            return after._replace(status="free")
        return after._replace(own=after.own | {"owned": []})

    def settle(self, campaign: Campaign, outcome: Outcome) -> Campaign:
        home = [member for member in campaign.team if member.id in outcome.party]
        if pay := sum(DAYS * rank_of(member).rate for member in home):
            campaign = tell(earn(campaign, pay), f"Mission pay comes to ${pay:,}.")
        if outcome.won:
            campaign = _spoils(campaign, outcome, home)
        for member in campaign.members:
            if member.id in outcome.party:
                campaign = close_the_books(campaign, member.id)
            campaign = note_member(campaign, member.id, pulled=[], spent=0)
        return lose_if_caught(note(campaign, arranged=[], went=list(outcome.party)), outcome)

    # What is shown.

    def profile(self, campaign: Campaign, member: Member) -> Profile:
        stores = outfitter(campaign, member)
        person, number = stores.person, rank_number(member)
        strings = (f"{name} {level}" for name, level in member.own.get("strings", {}).items())
        lost = health_lost(member, person.bp)
        next_rank = RANKS[min(number, len(RANKS) - 1)].cost
        return Profile(
            role=f"Rank {number} {title(person.dossier.primary) or 'operative'}",
            stats=(*((title(skill), str(person.scores[skill])) for skill in _SHOWN), ("BP", str(person.bp))),
            traits=(*dict.fromkeys(member.own.get("benefits", ())), *strings, *person.dossier.maneuvers),
            kit=tuple(name for name, _ in stores.bill(stores.signed_out)),
            meters=(Meter("DP", member.merit, max(member.merit, next_rank)),),
            hurt=f"−{lost} BP" if lost else "",
        )

    def resources(self, campaign: Campaign) -> Iterator[Resource]:
        yield from car_shown(campaign)
        if hired := backup_of(campaign):
            until = f" Until the end of week {campaign.own['backup_ends'] - 1}."
            yield Resource("Backup", hired, "radio", BACKUP[hired].about + until)

    def notes(self, campaign: Campaign, offer: Offer) -> Iterator[str]:
        if any(task.get("skill") == "technician" for task in _required_tasks(offer.scenario)):
            yield "Takes a Technician"
        if "Armed Extraction" not in campaign.own.get("arranged", ()):
            yield from chase_notes(offer)

    def power(self, member: Member) -> float:
        levels = sum(member.sheet.get("levels", {}).values())
        abilities = sum(member.sheet.get(name, 50) for name in ("str", "dex", "log", "wil"))
        return float(abilities / 20 + levels + rank_number(member))


def _required_tasks(data: Data) -> list[Data]:
    wanted = {goal.get("target") for goal in data.get("objectives", ()) if not goal.get("optional")}
    return [task for task in data.get("terminals", ()) if task["id"] in wanted]


def _spoils(campaign: Campaign, outcome: Outcome, home: Sequence[Member]) -> Campaign:
    """What a fence and a lab make of a win."""
    if any(has(member, "Fence") for member in home):
        fallen = (each for each in outcome.world.pieces.values() if each.side == OPPOSITION and each.status in DOWN)
        if worth := sum(PRICES[each.like(gun)].dollars for each in fallen for gun, _ in each.guns) // FENCED:
            campaign = tell(earn(campaign, worth), f"The fence gives ${worth:,} for the guards’ guns.", "ours")
    analyst = next((member for member in home if has(member, "The Lab")), None)
    if analyst and campaign.clock and check(lots_for(campaign, "lab"), person_of(campaign, analyst).scores["academic"]):
        news = f"{analyst.name}’s lab finds something that Command’s had missed. The clock goes back an hour."
        campaign = tell(turn_clock(campaign, -1), news, "ours")
    return campaign


BOOK = CovertOps(SYSTEM)
