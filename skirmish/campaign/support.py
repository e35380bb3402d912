"""Who is on the table with a party: help that comes later, and nobody in the places that it does not fill."""

from collections.abc import Sequence
from copy import deepcopy
from math import ceil

from skirmish.campaign.state import BEDRIDDEN, Member
from skirmish.files.document import Data
from skirmish.generator.missions.templates import merge
from skirmish.rules.rosters import numbered_ids

AGENTS = "agents"
AT_ONCE: Data = {"event": "start"}
AFTER_THE_ALARM: Data = {"event": "alarm", "delay": 1}
_SHARES = 6
"""A wound that has not healed takes off one such share of full health."""


def latecomers(data: Data) -> set[str]:
    causes = (*data.get("triggers", ()), *data.get("terminals", ()))
    return {who for each in causes for who in each.get("do", {}).get("arrive", ())}


def places_in(data: Data) -> list[Data]:
    """The entries of a scenario's own agents, whose places a party takes in order. A minor NPC keeps his."""
    late = latecomers(data)
    ours = (entry for entry in data["figures"] if entry["side"] == AGENTS and entry.get("present", True))
    return [entry for entry in ours if entry["id"] not in late and "score" not in entry]


def leave_out_spare_places(data: Data, party: Sequence[Member]) -> None:
    """For a book in which a ready agent would otherwise make up the number."""
    spare = places_in(data)[len(party) :]
    data["figures"] = [entry for entry in data["figures"] if entry not in spare]


def send_help(data: Data, helpers: Sequence[Data], when: Data, say: str = "") -> None:
    """Figures who come on where the party began."""
    if not helpers:
        return
    first = places_in(data)[0]
    taken = (entry["id"] for key in ("figures", "items", "terminals") for entry in data.get(key, ()))
    ids = numbered_ids("helper", taken, first=1)
    entries = [{"id": next(ids), "side": AGENTS, "at": list(first["at"])} | deepcopy(each) for each in helpers]
    arrival = {"when": dict(when), "do": {"arrive": [entry["id"] for entry in entries], "say": say}}
    merge(data, {"figures": entries, "triggers": [arrival]})


def wounds_from(lost: int, full: int) -> int:
    """In a book that counts health in points. A scratch is no wound, and only a fall is sure to put him to bed."""
    return min(BEDRIDDEN, max(0, ceil(BEDRIDDEN * lost / full - 0.5)))


def health_lost(member: Member, full: int) -> int:
    """What his wounds cost him if he is sent before they heal."""
    return full * member.wounds // _SHARES
