"""Making the team's members, and how anyone in a campaign looks."""

from skirmish.campaign.changes import lots_for
from skirmish.campaign.state import Campaign, Member
from skirmish.campaign.terms import terms_of
from skirmish.engine.looks import Look, settled
from skirmish.engine.values import Id
from skirmish.files.document import Data
from skirmish.generator.missions import Person
from skirmish.generator.missions.books import words_of
from skirmish.generator.missions.people import Namer, id_for
from skirmish.generator.missions.templates import filled
from skirmish.rules.looks import Dressed, dressed, look_data
from skirmish.rules.rosters import unused_id


def _dress(entry: Data) -> str:
    return Dressed.model_validate({key: entry[key] for key in ("look", "picture") if key in entry}).dress


def look_of(entry: Data, who: Id = "", like: str = "agent") -> Look:
    """From the `look` and `picture` of a member's sheet or a figure's entry."""
    return dressed(_dress(entry), who, like)


def spelt_out(entry: Data, who: Id, like: str) -> Data:
    """An entry's look with every part given, so that he looks the same under any id and rank."""
    look: Data = look_data(settled(_dress(entry), look_of(entry, who, like)))["look"]
    return look


def namer_for(campaign: Campaign, *topic: object) -> Namer:
    """It gives no name that is already in the campaign."""
    foes = (campaign.villain.person, *(each.person for each in campaign.villain.lieutenants))
    taken = [*(member.name for member in campaign.members), *(person.name for person in foes)]
    return Namer(words_of(campaign.system), lots_for(campaign, "names", *topic), taken)


def book_recruit(campaign: Campaign, topic: str = "", template: Data | None = None) -> Member:
    """Someone who might `join`, made from a template or else the next of the book's `recruits`.

    He is the same all week for one `topic`, until somebody joins. The template's `own` becomes his.
    """
    number, templates = len(campaign.members), terms_of(campaign.system).recruits
    person: Person = namer_for(campaign, topic, number).person("team")
    if template is None:
        template = templates[(number + sum(topic.encode())) % len(templates)]
    sheet = filled(template, {"female": person.female}, 0, lots_for(campaign, "recruit", topic, number))
    own = sheet.pop("own", {})
    member = member_from(campaign, {"name": person.name} | sheet | {"look": sheet.get("look", {}) | person.look}, own)
    return member._replace(merit=terms_of(campaign.system).catching_up * (campaign.week - 1))


def member_from(campaign: Campaign, sheet: Data, own: Data | None = None) -> Member:
    who = unused_id(id_for(sheet["name"]) or "someone", [member.id for member in campaign.members], first=2)
    look = spelt_out(sheet, who, terms_of(campaign.system).words["look"])
    return Member(who, sheet["name"], sheet | {"look": look}, own or {}, joined=campaign.week)


def join(campaign: Campaign, member: Member) -> Campaign:
    return campaign._replace(members=(*campaign.members, member))
