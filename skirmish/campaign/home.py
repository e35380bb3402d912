"""A member between missions, on a table of his own, so that his book's own forms and checks serve there too."""

import json
from functools import cache, lru_cache
from typing import Any

from skirmish.campaign.changes import change_member
from skirmish.campaign.state import Campaign, Member
from skirmish.engine.values import Id, Refused
from skirmish.engine.world import Table
from skirmish.files.document import FORMAT, Data, Document
from skirmish.files.scenarios.maps import board_of
from skirmish.geometry.board import Board
from skirmish.rules.schema import fold
from skirmish.rules.system import Scenario
from skirmish.systems import system_named

ROOM = "home"
"""The zone that covers the table."""


@cache
def _board() -> Board:
    data = {"format": FORMAT, "size": [4, 4], "zones": [{"id": ROOM, "rect": [0, 0, 4, 4]}]}
    return board_of(Document(ROOM, data), b"")


@lru_cache(64)
def _bound(text: str) -> Scenario:
    """Every errand asks, after every choice, and a member seldom changes."""
    data = json.loads(text)
    system = system_named(data["system"])
    return system.bind(system.authoring.model.model_validate(data), _board())


def at_home(campaign: Campaign, member: Member, **keys: Any) -> tuple[Table[Any, Any, Any], Any]:
    """The table and his piece, for a system that has a roster. `keys` are more of the scenario's."""
    system = system_named(campaign.system)
    side, roster = next(iter(system.sides)), system.carry_over.roster
    assert roster
    data = {"format": FORMAT, "system": system.id, "name": ROOM, "figures": [{"id": "one", "side": side, "at": [2, 2]}]}
    data[roster.key] = campaign.roster | {"members": [member.sheet]}
    scenario = _bound(json.dumps(data | keys))
    (piece,) = scenario.start.pieces.values()
    return Table(scenario.setting, scenario.start), piece


def sheet_from(entry: Data) -> Data:
    """From a roster's entry for a piece. Its id was only that of one scenario."""
    return {key: value for key, value in entry.items() if key != "id"}


def with_sheet(campaign: Campaign, who: Id, entry: Data) -> Campaign:
    """A member as a form has left him, perhaps under a new name."""
    if any(fold(each.name) == fold(entry["name"]) for each in campaign.members if each.id != who):
        raise Refused(f"Somebody else is called {entry['name']}")
    return change_member(campaign, who, name=entry["name"], sheet=sheet_from(entry))
