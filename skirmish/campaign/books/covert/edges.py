"""What a party's benefits, gadgets, strings and backup do to its mission."""

from collections.abc import Iterator, Sequence

from skirmish.campaign.books.covert.favors import backup_of
from skirmish.campaign.books.covert.motor_pool import cars_of, set_up_chase
from skirmish.campaign.books.covert.outfitting import TRICKS
from skirmish.campaign.books.covert.tables import BACKUP, BENEFITS, GADGETS, STRINGS, Edge, has, rank_number, table
from skirmish.campaign.garage import chase_in
from skirmish.campaign.state import Campaign, Member
from skirmish.campaign.support import AFTER_THE_ALARM, latecomers, places_in, send_help
from skirmish.files.document import Data
from skirmish.generator.missions.people import id_for
from skirmish.rules.homemade import ABILITIES
from skirmish.systems.covert_ops.book import LIFESTYLES
from skirmish.systems.covert_ops.chase.book import PURSUERS
from skirmish.systems.covert_ops.firefight.file import FirefightFile

MOST_HELPERS = 4
"""The way out has room for no more."""
_GUNMAN, _BODYGUARD = table("gunman", Data), table("bodyguard", Data)
_CALLSIGNS = ("Backup One", "Backup Two", "Backup Three", "Backup Four")


def own_edges(member: Member) -> dict[str, Edge]:
    benefits = member.own.get("benefits", [])
    edges = {name: BENEFITS[name] for name in benefits}
    if benefits.count("False Identity") > 1:
        cover = edges["False Identity"]
        edges["False Identity"] = cover._replace(bonuses={key: 2 * bonus for key, bonus in cover.bonuses.items()})
    return edges | {name: GADGETS[name] for name in member.own.get("gadgets", ()) if name in GADGETS}


def team_edges(campaign: Campaign, party: Sequence[Member]) -> dict[str, Edge]:
    """Those that serve everyone. Two of a kind are no better than one."""
    edges = {name: edge for member in party for name, edge in own_edges(member).items() if edge.everyone}
    edges |= {name: STRINGS[name] for name in campaign.own.get("arranged", ())}
    return edges | ({hired: BACKUP[hired]} if (hired := backup_of(campaign)) else {})


def _lend(data: Data, sheet: Data, edges: dict[str, Edge]) -> Data:
    """His sheet with some edges. A bonus is an ability of the team's own, so that previews name it."""
    bonuses = {id_for(name): edge.bonuses for name, edge in edges.items() if edge.bonuses}
    if "False Identity" in edges and edges["False Identity"] != BENEFITS["False Identity"]:
        bonuses["complex-cover"] = bonuses.pop("false-identity")
    data["team"][ABILITIES] = data["team"].get(ABILITIES, {}) | bonuses
    sheet = sheet | {ABILITIES: [*sheet.get(ABILITIES, ()), *bonuses]}
    if lifestyles := [edge.lifestyle for edge in edges.values() if edge.lifestyle]:
        sheet["lifestyle"] = max(lifestyles, key=LIFESTYLES.__getitem__)
    return sheet


def _remove(data: Data, what: str) -> None:
    gone, chase = [], chase_in(data)
    if what == "getaway":
        data.pop("next", None)
    elif what == "pursuer" and chase and (others := cars_of(chase, PURSUERS)[1:]):
        others[-1]["present"] = False
    elif what == "reinforcements":
        called = [each for each in data.get("triggers", ()) if each.get("id") == "reinforcements"]
        gone = [who for each in called for who in each["do"]["arrive"]]
        data["triggers"] = [each for each in data.get("triggers", ()) if each not in called]
    elif what == "patrol":
        late = latecomers(data)
        gone = [e["id"] for e in data["figures"] if e.get("patrol") and not e.get("keys") and e["id"] not in late][:1]
    data["figures"] = [entry for entry in data["figures"] if entry["id"] not in gone]


def _helpers(party: Sequence[Member], edges: dict[str, Edge]) -> Iterator[Data]:
    """Bodyguards first, and then the best shots."""
    for member in party:
        if has(member, "Bodyguard"):
            levels = {"soldier": 1 + (rank_number(member) - 1) // 2}
            yield _BODYGUARD | {"name": f"{member.name.split()[-1][:100]}’s bodyguard", "levels": levels}
    commander = max((rank_number(member) for member in party if has(member, "Command")), default=0)
    squads = ((edge.gunmen, 5 * commander if name == "Command" else 0) for name, edge in edges.items())
    scores = sorted((score + more for (count, score), more in squads for _ in range(count)), reverse=True)
    for name, score in zip(_CALLSIGNS, scores, strict=False):
        yield _GUNMAN | {"name": name, "score": score}


def apply_edges(campaign: Campaign, party: Sequence[Member], data: Data) -> None:
    shared, sheets = team_edges(campaign, party), data["team"]["members"]
    for number, (member, place) in enumerate(zip(party, places_in(data), strict=True)):
        sheets[number] = _lend(data, sheets[number], shared | own_edges(member))
        place["gadgets"] = [TRICKS[name] for name in member.own.get("gadgets", ()) if name in TRICKS]
    rules = data.setdefault("rules", {})
    for edge in shared.values():
        data["turn_limit"] = data.get("turn_limit", FirefightFile.model_fields["turn_limit"].default) + edge.turns
        rules["opposition_bonus"] = rules.get("opposition_bonus", 0) + edge.opposition
        _remove(data, edge.removes)
    if chase := chase_in(data):
        set_up_chase(campaign, chase, sum(edge.handling for edge in shared.values()))
    helpers = list(_helpers(party, shared))[:MOST_HELPERS]
    send_help(data, helpers, AFTER_THE_ALARM, "Your backup is here, at the insertion point.")
