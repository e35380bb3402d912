"""What each side knows: who is in sight, and where the rest were last seen."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from math import dist
from typing import Any, TypeVar

from skirmish.engine.events import Alerted, Burst, Ended, Event, Fired, Fought, Moved, Noted, Rolled
from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.plane import samples
from skirmish.systems.common.state import AWAY, AnyTable, Mission, Sighting, active, record, stage_turn

T = TypeVar("T", bound=AnyTable)

SEARCHED = 3.0
"""A place is searched, and forgotten, once someone this near can see that it is empty."""


def in_sight(table: AnyTable, eyes: Sequence[Any], at: Point) -> bool:
    sight, shut = table.setting.board_in(table.ledger).sight, table.ledger.doors.shut
    return any(sight.sees(figure.at, at, shut) for figure in eyes)


def searched(table: AnyTable, eyes: Sequence[Any], at: Point) -> bool:
    return in_sight(table, [figure for figure in eyes if dist(figure.at, at) <= SEARCHED], at)


def fogged(table: AnyTable, side: str) -> tuple[dict[Id, Any], Any]:
    """The figures that a side has sight of, its own too, and the ledger as it knows it. Set-up is done in secret."""
    eyes, ledger = active(table, side) if stage_turn(table) else [], table.ledger
    pieces = {
        figure.id: figure
        for figure in table.pieces.values()
        if figure.side == side
        or figure.status == "escaped"
        or (figure.status != "reserve" and not figure.hidden and in_sight(table, eyes, figure.at))
    }
    return pieces, ledger._replace(
        sightings=tuple(sighting for sighting in ledger.sightings if sighting.side == side),
        things=tuple(t._replace(holder="?") if t.holder and t.holder not in pieces else t for t in ledger.things),
        sprung=tuple(range(len(table.setting.triggers))),
        due=(),
    )


def knowing(view: Callable[[Any, AnyWorld, str], AnyWorld]) -> Callable[[T, str], T]:
    """From a system's view: the table that a side's orders are judged on, so that a refusal betrays nobody hidden."""

    def known(table: T, side: str) -> T:
        return type(table)(table.setting, view(table.setting, table.frozen(), side)) if table.setting.fog else table

    return known


def observe(table: AnyTable, mover: Id = "", path: Path = ()) -> None:
    """Under fog, bring both sides' sightings up to date."""
    for side in table.setting.sides if table.setting.fog else ():
        track(table, side, active(table, side), [p for p in table.pieces.values() if p.side != side], mover, path)


def track(
    table: AnyTable, side: str, eyes: Sequence[Any], others: Iterable[Any], mover: Id = "", path: Path = ()
) -> None:
    """Bring a side's sightings of `others` up to date. `mover` may have been glimpsed on `path`, though hidden now."""
    leads = {lead.figure: lead for lead in table.ledger.sightings if lead.side == side}
    before = dict(leads)
    for figure in others:
        seen = figure.status not in AWAY and in_sight(table, eyes, figure.at)
        glimpses = samples(path, 3.0)[::-1] if figure.id == mover and not seen and path else ()
        at = figure.at if seen else next((p for p in glimpses if in_sight(table, eyes, p)), None)
        if at and figure.standing:
            leads[figure.id] = Sighting(side, figure.id, at, table.turn, figure.name)
        elif figure.id in leads and (seen or searched(table, eyes, leads[figure.id].at)):
            del leads[figure.id]
    if leads != before:
        theirs = (lead for lead in table.ledger.sightings if lead.side != side)
        record(table, sightings=tuple(sorted((*theirs, *leads.values()))))


def witnessed(setting: Mission, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
    """The second side are the defenders, who always know why the Alarm was raised."""
    who = after.pieces.get(event.figure)
    if not setting.fog or who is None or who.side == side or isinstance(event, Ended):
        return event
    tables = [Table(setting, world) for world in (before, after)]
    if not stage_turn(tables[1]):
        return None
    if isinstance(event, Moved):
        return _glimpsed(tables[1], event, side)
    if any(in_sight(table, active(table, side), table[who.id].at) for table in tables if who.id in table.pieces):
        return event
    if isinstance(event, Alerted):
        if side == setting.sides[1]:
            return replace(event, figure="")
        return Alerted(at=(0, 0), cause="Unseen", text=event.text, detail="You did not see why.")
    if isinstance(event, Burst):
        return replace(event, figure="", path=event.path[-1:], text="A grenade bursts", detail="")
    if isinstance(event, Fired | Fought):
        return Noted(text="Sounds of a fight, out of sight") if after.ledger.alarm else None
    if isinstance(event, Rolled) and event.side == side:
        return replace(event, figure="", text="Someone unseen hears you", detail="")
    return None


def _glimpsed(table: AnyTable, event: Moved, side: str) -> Moved | None:
    """The last stretch of a move that `side` could see."""
    eyes = active(table, side)
    runs = [tuple(run) for seen, run in groupby(samples(event.path, 0.5), lambda p: in_sight(table, eyes, p)) if seen]
    if not runs:
        return None
    if len(runs) == 1 and (runs[0][0], runs[0][-1]) == (event.path[0], event.path[-1]):
        return event
    return Moved(figure=event.figure, path=runs[-1], text=f"{table[event.figure].name} is glimpsed on the move")
