"""The cell's Assets, each small, medium or large, and the agenda that they serve.

They are kept as the cell's roster has them. A line, such as the police, has one Asset at a time, and its worth is from
1 to 3. An Asset of a kept cell's own is in no line, and is never threatened.
"""

from skirmish.campaign.books.conspiracy.tables import OWN, Agenda, Grade
from skirmish.campaign.changes import announce, lots_for
from skirmish.campaign.state import Campaign
from skirmish.files.document import Data
from skirmish.rules.schema import fold
from skirmish.systems.psirarchy.book import DIE

_GUARDIAN = "security"


def name_of(entry: str | Data) -> str:
    return entry if isinstance(entry, str) else str(entry["name"])


def worth_of(campaign: Campaign, line: str) -> int:
    """0 if the cell has nothing in that line."""
    held = {fold(name_of(entry)) for entry in campaign.roster.get("assets", ())}
    return max((worth for worth, grade in enumerate(OWN.assets[line], 1) if fold(grade.name) in held), default=0)


def grade_of(line: str, worth: int) -> Grade:
    return OWN.assets[line][worth - 1]


def holdings(campaign: Campaign) -> dict[str, Grade]:
    return {line: grade_of(line, worth) for line in OWN.assets if (worth := worth_of(campaign, line))}


def with_worth(campaign: Campaign, line: str, worth: int) -> Campaign:
    names = {fold(grade.name) for grade in OWN.assets[line]}
    assets = [entry for entry in campaign.roster.get("assets", ()) if fold(name_of(entry)) not in names]
    if worth:
        grade = grade_of(line, worth)
        assets.append({"name": grade.name, "tags": list(grade.tags)})
    return campaign._replace(roster=campaign.roster | {"assets": assets})


def gain(campaign: Campaign, line: str, worth: int) -> Campaign:
    if worth <= worth_of(campaign, line):
        return campaign
    met = progress(campaign) >= OWN.aim
    campaign = announce(with_worth(campaign, line, worth), "asset", "ours", asset=grade_of(line, worth).name)
    return announce(campaign, "agenda_met", "ours") if not met and progress(campaign) >= OWN.aim else campaign


def strike_at(campaign: Campaign, line: str) -> Campaign:
    """An Asset falls a grade, unless one of the book's dice shows less than the worth of the cell's security."""
    if not (worth := worth_of(campaign, line)):
        return campaign
    asset, guard = grade_of(line, worth).name, worth_of(campaign, _GUARDIAN)
    if lots_for(campaign, "strike", line).one(range(DIE)) < guard:
        return announce(campaign, "protected", "ours", asset=asset, guard=grade_of(_GUARDIAN, guard).name)
    campaign = with_worth(campaign, line, worth - 1)
    if worth == 1:
        return announce(campaign, "asset_lost", "theirs", asset=asset)
    return announce(campaign, "asset_hurt", "theirs", asset=asset, left=grade_of(line, worth - 1).name)


def income(campaign: Campaign) -> int:
    return sum(grade.income for grade in holdings(campaign).values()) // (2 if campaign.faces("audit") else 1)


def agenda_of(campaign: Campaign) -> Agenda:
    return OWN.agendas[campaign.own["agenda"]]


def progress(campaign: Campaign) -> int:
    """The worth of the Assets that serve the agenda, up to its aim."""
    return min(OWN.aim, sum(worth_of(campaign, line) for line in agenda_of(campaign).needs))
