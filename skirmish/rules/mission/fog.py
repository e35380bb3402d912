"""What each side knows: who is in sight, where the rest were last seen, and which events it is told of."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from math import dist
from typing import Any, TypeVar

from skirmish.engine.events import (
    Achieved,
    Alerted,
    Burst,
    Ended,
    Event,
    Fired,
    Fought,
    Moved,
    Noted,
    Rolled,
    Told,
    TurnBegan,
)
from skirmish.engine.values import Id, Path, Point, sentence
from skirmish.engine.world import NONE, AnyWorld, Table
from skirmish.geometry.plane import BASE, samples
from skirmish.rules.mission.looking import Look
from skirmish.rules.mission.memory import eyes_of, is_seen, is_told, recalled, remember
from skirmish.rules.mission.state import (
    AWAY,
    UNKNOWN,
    MissionSetting,
    MissionTable,
    Sighting,
    active,
    record,
    stage_turn,
)

T = TypeVar("T", bound=Table[Any, Any, Any])
View = Callable[[AnyWorld, str], AnyWorld]

SEARCHED = 3.0
"""A place is searched, and forgotten, once someone this near can see that it is empty."""


def in_sight(table: MissionTable, eyes: Sequence[Any], at: Point) -> bool:
    sight, shut = table.setting.board_in(table.ledger).sight, table.ledger.doors.shut
    return any(sight.sees(figure.at, at, shut) for figure in eyes)


def searched(table: MissionTable, eyes: Sequence[Any], at: Point) -> bool:
    return in_sight(table, [figure for figure in eyes if dist(figure.at, at) <= SEARCHED], at)


def fogged(table: Any, side: str) -> tuple[dict[Id, Any], Any]:
    """The figures that a side has sight of, its own too, and the ledger as it knows it."""
    look, ledger = Look(table, eyes_of(table, side)), table.ledger
    memory = recalled(table, side, look)
    sought = [goal.target for goal in table.setting.objectives if goal.side == side]
    pieces = {}
    for figure in table.pieces.values():
        if figure.side == side:
            pieces[figure.id] = figure
        elif is_seen(figure, look) or (figure.status == "escaped" and (figure.id in sought or table.result != NONE)):
            pieces[figure.id] = table.setting.outwardly(figure)
    for who, at, missing in memory.bodies:
        if at != pieces[who].at:
            pieces[who] = pieces[who]._replace(at=at)
        if missing != pieces[who].hidden and "hidden" in pieces[who]._fields:
            pieces[who] = pieces[who]._replace(hidden=missing)
    return pieces, ledger._replace(
        doors=memory.doors,
        things=tuple(t._replace(holder=UNKNOWN) if t.holder and t.holder not in pieces else t for t in memory.things),
        sightings=tuple(sighting for sighting in ledger.sightings if sighting.side == side),
        memories=(memory,),
        met=memory.met if table.result == NONE else ledger.met,
        sprung=tuple(range(len(table.setting.triggers))),
        due=(),
    )


def knowing(view: Callable[[Any, AnyWorld, str], AnyWorld]) -> Callable[[T, str], T]:
    """From a system's view: the table that a side's orders are judged on, so that a refusal betrays nobody hidden."""

    def known(table: T, side: str) -> T:
        return type(table)(table.setting, view(table.setting, table.frozen(), side)) if table.setting.fog else table

    return known


def observe(table: MissionTable, mover: Id = "", path: Path = ()) -> None:
    """Under fog, bring both sides' sightings up to date."""
    for side in table.setting.sides if table.setting.fog else ():
        track(table, side, active(table, side), [p for p in table.pieces.values() if p.side != side], mover, path)


def track(
    table: MissionTable, side: str, eyes: Sequence[Any], others: Iterable[Any], mover: Id = "", path: Path = ()
) -> None:
    """Bring a side's sightings of `others` up to date. `mover` may have been glimpsed on `path`, though hidden now."""
    if table.setting.fog:
        remember(table, side, mover, path)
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


def witnessed(
    setting: MissionSetting[Any, Any], view: View, before: AnyWorld, after: AnyWorld, event: Event, side: str
) -> Event | None:
    """The second side are the defenders, who always know why the Alarm was raised."""
    if not setting.fog or isinstance(event, Ended | TurnBegan):
        return event
    if event.figure in setting.sides and event.figure not in after.pieces:
        return event if event.figure == side else None
    who = after.pieces.get(event.figure)
    if who is None:
        return _impersonal(setting, view, before, after, event, side)
    if who.side == side:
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
        if any(_is_near(table, side, event) for table in tables):
            return replace(event, figure="", path=event.path[-1:], text="A grenade bursts", detail="")
        return Noted(text="A grenade bursts, out of sight")
    if isinstance(event, Fired | Fought):
        return Noted(text="Sounds of a fight, out of sight") if after.ledger.alarm else None
    if isinstance(event, Rolled) and event.side == side:
        return replace(event, figure="", text="Someone unseen hears you", detail="")
    return None


def _is_near(table: MissionTable, side: str, burst: Burst) -> bool:
    """Whether any of a side can see a burst, or is within its reach."""
    at, eyes = burst.path[-1], active(table, side)
    reach = max((dist(at, corner) for corner in burst.area), default=0.0)
    return in_sight(table, eyes, at) or any(dist(figure.at, at) <= reach + BASE for figure in eyes)


def _glimpsed(table: MissionTable, event: Moved, side: str) -> Moved | None:
    """The last stretch of a move that `side` could see."""
    eyes = active(table, side)
    runs = [tuple(run) for seen, run in groupby(samples(event.path, 0.5), lambda p: in_sight(table, eyes, p)) if seen]
    if not runs:
        return None
    if len(runs) == 1 and (runs[0][0], runs[0][-1]) == (event.path[0], event.path[-1]):
        return event
    names = {thing.id: thing.name for thing in table.ledger.things} | {f.id: f.name for f in table.pieces.values()}
    return Moved(figure=event.figure, path=runs[-1], text=f"{sentence(names[event.figure])} is glimpsed on the move")


def _impersonal(
    setting: MissionSetting[Any, Any], view: View, before: AnyWorld, after: AnyWorld, event: Event, side: str
) -> Event | None:
    """An event that is about a door, a vehicle or the mission is told to those who know of what it reports."""
    table = Table(setting, after)
    if isinstance(event, Moved):
        return _glimpsed(table, event, side)
    if isinstance(event, Alerted) or after.result != NONE:
        return event
    step = before.agenda[0] if before.agenda else None
    if isinstance(event, Told) and step and step.name == "trigger":
        return event if is_told(table, side, step.args[0]) else None
    was, now, known = before.ledger, after.ledger, view(after, side).ledger
    if isinstance(event, Achieved):
        return event if set(now.met) - set(was.met) <= set(known.met) else None
    changed = set(now.things) - set(was.things)
    if isinstance(event, Told):
        return event if {thing for thing in changed if thing.kind == "terminal"} <= set(known.things) else None
    doors = [n for n in range(len(setting.board.plan.doors)) if was.doors.state(n) != now.doors.state(n)]
    knows = changed <= set(known.things) and all(known.doors.state(n) == now.doors.state(n) for n in doors)
    return event if knows else None
