"""Starting a campaign: its villain, its team and its first offers."""

from pathlib import Path

from skirmish.campaign.books import SYSTEMS, book_of
from skirmish.campaign.changes import announce, line
from skirmish.campaign.offers import restocked
from skirmish.campaign.parties import picked_afresh
from skirmish.campaign.people import book_recruit, join, member_from, spelt_out
from skirmish.campaign.state import Campaign, Lieutenant, Villain
from skirmish.campaign.terms import terms_of
from skirmish.campaign.weeks import reinforced
from skirmish.files import likenesses
from skirmish.files.document import Data
from skirmish.files.errors import BadInput
from skirmish.generator.missions import Person, draft_foe
from skirmish.generator.missions.books import words_of
from skirmish.generator.missions.drafting import one_of
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.people import Namer, id_for
from skirmish.generator.missions.teams import kept_team

_LIEUTENANTS = 3
_TRIES = 12


def begin(system: str, seed: int, *, team: Data | Path | str | None = None, ironman: bool = False) -> Campaign:
    """The same arguments give the same campaign. `team` is a kept roster's path, name or data."""
    system = one_of(system, SYSTEMS, "system with campaigns")
    campaign = Campaign(system, seed, "", _villain(system, seed), ironman=ironman, money=terms_of(system).money)
    campaign = with_team(campaign._replace(title=line(campaign, "titles")), team)
    return picked_afresh(restocked(reinforced(announce(campaign, "opening", "attention"))))


def dressed_up(person: Person, like: str) -> Person:
    return person._replace(look=spelt_out({"look": person.look}, id_for(person.name), like))


def _villain(system: str, seed: int) -> Villain:
    terms, lots, foe = terms_of(system), Lots("villain", system, seed), draft_foe(system, seed)
    lieutenants: list[Lieutenant] = []
    for trait in lots.about("traits").shuffled(terms.traits)[:_LIEUTENANTS]:
        # No two should be known for the same thing, if the book's words allow.
        taken = (foe.villain.name, *(each.person.name for each in lieutenants))
        people = (Namer(words_of(system), lots.about(trait, n), taken).person("lieutenant") for n in range(_TRIES))
        person = min(people, key=lambda each: any(each.about == other.person.about for other in lieutenants))
        person = dressed_up(person, terms.words["lieutenant_look"])
        lieutenants.append(Lieutenant(id_for(person.name), person, trait, "hidden" if lieutenants else "known"))
    chief = dressed_up(foe.villain, terms.words["villain_look"])
    return Villain(foe.organisation, foe.colour, chief, lots.about("plot").one(terms.plots), tuple(lieutenants))


def with_team(campaign: Campaign, team: Data | Path | str | None) -> Campaign:
    """With a kept roster's people and money, or else the book's recruits."""
    book = book_of(campaign.system)
    if team is None:
        while len(campaign.members) < book.terms.team[1]:
            campaign = join(campaign, book_recruit(campaign))
        return book.begin(campaign, kept=False)
    kept = kept_team(campaign.system, team)
    if len(kept.names) > (most := book.terms.team[2]):
        raise BadInput(f"This {kept.key} has {len(kept.names)} members, and a campaign begins with at most {most}.")
    if twice := [name for name in kept.names if kept.names.count(name) > 1]:
        raise BadInput(f'This {kept.key} has two members called "{twice[0]}". A campaign needs a name for each.')
    for sheet in kept.data["members"]:
        if sheet.get("picture"):
            sheet["picture"] = likenesses.read_likeness(Path(sheet["picture"]))
            campaign = campaign._replace(likenesses=(*campaign.likenesses, likenesses.stored(sheet["picture"])))
        campaign = join(campaign, member_from(campaign, sheet))
    roster = {key: value for key, value in kept.data.items() if key not in ("format", "system", "members", "money")}
    return book.begin(campaign._replace(roster=roster, money=kept.data.get("money", campaign.money)), kept=True)
