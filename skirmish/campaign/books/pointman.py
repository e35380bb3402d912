"""Pointman Hacker Thief between missions: advancement, kit, a vehicle, and staying out of the public eye."""

from collections.abc import Iterator, Sequence
from functools import partial

from skirmish.campaign.book import Book, Errand, Meter, Outcome, Profile, Resource
from skirmish.campaign.books.agency import exposure, stores, vehicles
from skirmish.campaign.books.agency.growth import advancement, bring_followers, calling_on_a_specialist
from skirmish.campaign.books.agency.sheets import SYSTEM, agent_for, anyone_has, sheet_of, with_agent
from skirmish.campaign.changes import change_member, line, lots_for, note_member, tell, wound
from skirmish.campaign.garage import car_shown, chase_in, chase_notes
from skirmish.campaign.hiring import recruiting
from skirmish.campaign.state import Campaign, Member, Offer
from skirmish.campaign.support import health_lost, leave_out_spare_places, places_in, wounds_from
from skirmish.engine.forms import Draft, amount
from skirmish.files.document import Data
from skirmish.systems.pointman import book
from skirmish.systems.pointman.file import TeamFile
from skirmish.systems.pointman.state import Agent
from skirmish.systems.pointman.team import MOST_GRENADES, template_form

RESERVE = 3000
"""What a bot keeps back, for holidays and trainers."""
RECRUIT = 6000
CAUGHT = 2
"""The Exposure that capture brings. The enemy keeps a prisoner secret, so it never takes him to his most."""
LAPTOP = 2
"""The Rating of the computer that is lent to a party that has none, and would lose at once without."""
MEDICINE = "medical science"
_ROLES = {book.POINTMAN: "Pointman", book.HACKER: "Hacker", book.THIEF: "Thief"}


class Pointman(Book):
    def begin(self, campaign: Campaign, *, kept: bool) -> Campaign:
        """Advancements that a kept agent has still to take become the merit that they would cost."""
        for member in campaign.members:
            agent = agent_for(campaign, member)
            campaign = with_agent(campaign, agent._replace(exposure=_short_of_disavowal(agent, agent.exposure)))
            campaign = change_member(campaign, member.id, merit=sum(self.terms.advance[: agent.dossier.advances]))
        return campaign

    def weekly(self, campaign: Campaign) -> Campaign:
        for member in campaign.team if anyone_has(campaign, MEDICINE) else ():
            campaign = wound(campaign, member.id, -1)
        return campaign

    def errands(self, campaign: Campaign) -> Iterator[Errand]:
        for member in campaign.team:
            agent = agent_for(campaign, member)
            yield from advancement(campaign, member, agent)
            yield from exposure.lying_low(campaign, member, agent)
            if agent.has(book.SPECIALIST):
                yield calling_on_a_specialist(member, stores.COUNTER)
        yield from stores.equipping(campaign, RESERVE)
        yield from vehicles.garage(campaign, RESERVE)
        yield _retraining(campaign)
        yield from recruiting(self, campaign, exposure.COUNTER, RECRUIT, "A new face")

    # A mission.

    def seats(self, offer: Offer) -> int:
        return min(super().seats(offer), len(places_in(offer.scenario)))

    def fielded(self, campaign: Campaign, member: Member) -> Data:
        agent = stores.given(agent_for(campaign, member), stores.lent_to(member))
        if agent.has(book.CRAFTSMAN) and agent.weapons.count(book.GRENADE) < MOST_GRENADES:
            agent = stores.given(agent, [book.GRENADE])
        return sheet_of(member, agent) | {"wounds": health_lost(member, agent.dossier.hp)}

    def prepare(self, campaign: Campaign, offer: Offer, party: Sequence[Member], data: Data) -> None:
        data["rest_days"] = 0
        leave_out_spare_places(data, party)
        causes = sorted({cause for member in party for cause in agent_for(campaign, member).dossier.causes[:1]})
        for entry in data["figures"]:
            if entry["side"] == book.OPPOSITION:
                entry["enemy_of"] = causes
        sheets = data["team"]["members"]
        if _takes_a_hacker(data) and not any(sheet.get("computer") for sheet in sheets):
            max(sheets, key=lambda sheet: sheet[book.HACKER])["computer"] = LAPTOP
        bring_followers(campaign, party, data)
        if chase := chase_in(data):
            vehicles.set_up_chase(campaign, chase)

    def wounds(self, outcome: Outcome, member: Member) -> int:
        piece = outcome.pieces[member.id]
        full = piece.dossier.hp
        return wounds_from(full - health_lost(member, full) - piece.hp, full)

    def returned(self, campaign: Campaign, member: Member, outcome: Outcome) -> Member:
        """At 0 hit points he is dead or dying, and a die says which."""
        piece = outcome.pieces[member.id]
        if piece.status == "dead":
            standing = (each for each in outcome.pieces.values() if each.status != "dead")
            is_tended = outcome.won or any(each.dossier.knows(MEDICINE) for each in standing)
            if lots_for(campaign, "dying", member.id).one(range(1, 7)) > (1 if is_tended else 2):
                outcome = outcome._replace(pieces=outcome.pieces | {member.id: piece._replace(status="unconscious")})
        after = super().returned(campaign, member, outcome)
        agent = _marked(agent_for(campaign, member), piece, outcome, captured=after.status == "captured")
        after = after._replace(sheet=sheet_of(member, agent))
        if after.status == "free" and agent.exposure >= max(1, agent.dossier.most_exposure):
            return after._replace(status="left", fate=line(campaign, "fate_disavowed"))
        return after

    def settle(self, campaign: Campaign, outcome: Outcome) -> Campaign:
        for member in campaign.members:
            campaign = note_member(campaign, member.id, lent=[])
            agent = agent_for(campaign, member)
            room = agent.dossier.most_exposure - agent.exposure
            if member.id in outcome.party and member.status == "free" and agent.exposure and room <= 3:
                told = f"{member.name} is {room} Exposure from being disavowed."
                campaign = tell(campaign, told, "attention")
        return vehicles.bring_home(campaign, outcome)

    # What is shown.

    def profile(self, campaign: Campaign, member: Member) -> Profile:
        agent = agent_for(campaign, member)
        own, lost = agent.dossier, health_lost(member, agent.dossier.hp)
        numbers = {role: own.level(name) for name, role in _ROLES.items()} | {"HP": own.hp, "Fate": agent.fate}
        lent = (f"{book.title(name)}, on loan" for name in stores.lent_to(member))
        return Profile(
            role=_ROLES[max(_ROLES, key=own.level)],
            stats=tuple((label, str(number)) for label, number in numbers.items()),
            traits=tuple(map(book.title, (*own.talents, *own.skills))),
            kit=(*map(book.title, stores.kit_of(agent)), *lent),
            meters=(Meter("Exposure", agent.exposure, own.most_exposure), *self.merit_meter(campaign, member)),
            hurt=f"−{lost} HP" if lost else "",
        )

    def resources(self, campaign: Campaign) -> Iterator[Resource]:
        about = f"What the agency will still lend for the next mission. Each win adds ${stores.FOR_EACH_WIN:,}."
        yield Resource("Requisition", f"${stores.left_to_requisition(campaign):,}", "file-text", about)
        yield from car_shown(campaign)

    def notes(self, campaign: Campaign, offer: Offer) -> Iterator[str]:
        if _takes_a_hacker(offer.scenario):
            yield "Takes a hacker"
        yield from chase_notes(offer)

    def power(self, member: Member) -> float:
        sheet = member.sheet
        levels = sum(sheet.get(name, 0) for name in book.ATTRIBUTES)
        return float(levels + len(sheet.get("skills", ())) + len(sheet.get("talents", ())))


def _takes_a_hacker(data: Data) -> bool:
    return any(task.get("rating") for task in data.get("terminals", ()))


def _short_of_disavowal(agent: Agent, points: int) -> int:
    return max(0, min(points, agent.dossier.most_exposure - 1))


def _marked(agent: Agent, piece: Agent, outcome: Outcome, *, captured: bool) -> Agent:
    """An agent as he set out, with the Exposure, Fate and weapons that his piece has left. Loans are used up first."""
    points = piece.exposure + outcome.loud
    if captured or piece.status == "surrendered":
        points = _short_of_disavowal(agent, agent.exposure + CAUGHT)
    fate = piece.fate + (outcome.won and piece.fate < agent.dossier.fate)
    for _ in range(agent.weapons.count(book.GRENADE) - piece.weapons.count(book.GRENADE)):
        agent = agent.without(book.GRENADE)
    return agent._replace(exposure=min(points, agent.dossier.most_exposure), fate=fate)


def _retrain(campaign: Campaign, draft: Draft) -> Campaign:
    group = [amount(draft, attribute) for attribute in book.ATTRIBUTES]
    campaign = campaign._replace(roster=campaign.roster | {"group": group})
    return tell(campaign, f"The team has drilled, and its template is now {'/'.join(map(str, group))}.")


def _retraining(campaign: Campaign) -> Errand:
    team = TeamFile.model_validate(campaign.roster | {"members": [{"name": "Anyone"}]})
    group = team.group or book.TEMPLATES["ace"]
    return Errand(
        "template",
        stores.COUNTER,
        "The group template",
        f"Points that anyone may add to a check: {', '.join(map('{} {}'.format, _ROLES.values(), group))}.",
        _retrain,
        price="Free",
        shelf="The whole team",
        icon="users",
        form=partial(template_form, group),
    )


BOOK = Pointman(SYSTEM)
