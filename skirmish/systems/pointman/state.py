"""What the shared rules need of a table.

A setting has at least `campaign`, `genre`, `bonus` and `place_of`. A ledger has at least the group `template`, the
points left of it as `group`, and `first`, the side that has the initiative. Each system has a step named `fall`.
"""

from typing import Any, TypedDict, Unpack

from skirmish.engine.steps import Steps
from skirmish.engine.values import Id
from skirmish.engine.world import Table
from skirmish.systems.pointman.agents import Agent, change

AnyGame = Table[Any, Agent, Any]
SHARED = Steps[AnyGame]()

_FOR_ONE_TURN = ("called", "moved", "acted", "lately", "watched_by", "hazards_met")
_FRESH = {name: Agent._field_defaults[name] for name in _FOR_ONE_TURN}


def use_up(table: AnyGame, who: Id, what: str) -> Agent:
    return change(table, who, used=(*table[who].used, what))


def first_time_this_turn(table: AnyGame, who: Id, what: str) -> bool:
    if what in table[who].lately:
        return False
    change(table, who, lately=(*table[who].lately, what))
    return True


def forget_the_turn(table: AnyGame) -> None:
    table.pieces = {who: agent._replace(**_FRESH) for who, agent in table.pieces.items()}


class _TeamFields(TypedDict, total=False):
    template: tuple[int, ...]
    group: tuple[int, ...]
    first: str


def record(table: AnyGame, **fields: Unpack[_TeamFields]) -> None:
    table.ledger = table.ledger._replace(**fields)
