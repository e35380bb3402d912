"""What a battle keeps in its system's ledger: who has the initiative, and the score. Field names are in saves."""

from typing import Any, NamedTuple

from skirmish.engine.values import Id
from skirmish.rules.mission.state import MissionTable
from skirmish.rules.updates import replaced


class Contest(NamedTuple):
    """Both sides know all of it, even under fog."""

    lead: str = ""
    """The side that has the initiative, once it has been rolled for."""
    held: tuple[tuple[Id, int], ...] = ()
    """Each objective that has scored, with its turns so far."""


def contest_of(table: MissionTable) -> Contest:
    return getattr(table.ledger, "contest", None) or Contest()


def record_contest(table: Any, contest: Contest) -> None:
    table.ledger = replaced(table.ledger, {"contest": contest})


def lead_of(table: MissionTable) -> str:
    """The side that goes first wherever its book does not say. Outside a battle that is always the first."""
    return contest_of(table).lead or str(table.setting.sides[0])


def turns_held(table: MissionTable, goal: Id) -> int:
    return dict(contest_of(table).held).get(goal, 0)
