"""What each side knows: who is in sight, and where the rest were last seen."""

from dataclasses import replace
from itertools import groupby
from math import dist

from skirmish.engine.events import Alerted, Burst, Ended, Event, Fired, Fought, Moved, Noted, Rolled
from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import Table, World
from skirmish.geometry.plane import samples
from skirmish.systems.spy_skirmish.state import Figure, Setting, Sighting, Spy, SpyWorld, active, record
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS

SEARCHED = 3.0
"""A place is searched, and forgotten, once someone this near can see that it is empty."""


def in_sight(table: Spy, eyes: list[Figure], at: Point) -> bool:
    sight, shut = table.setting.board.sight, table.ledger.doors.shut
    return any(sight.sees(figure.at, at, shut) for figure in eyes)


def visible(table: Spy, side: str) -> dict[Id, Figure]:
    """A side's own figures, and the others that they have sight of. Set-up is done in secret."""
    eyes = active(table, side) if table.turn else []
    return {
        figure.id: figure
        for figure in table.pieces.values()
        if figure.side == side
        or figure.status == "escaped"
        or (figure.status != "reserve" and not figure.hidden and in_sight(table, eyes, figure.at))
    }


def view(setting: Setting, world: SpyWorld, side: str, *, fog: bool) -> SpyWorld:
    """The agenda goes too: it would tell who is still to act. Previews supply their own."""
    ledger, pieces = world.ledger, world.pieces
    if any(owner != side for owner, _ in ledger.declared):
        ledger = ledger._replace(declared=tuple(entry for entry in ledger.declared if entry[0] == side))
    if fog:
        pieces = visible(Table(setting, world), side)
        ledger = ledger._replace(
            sightings=tuple(sighting for sighting in ledger.sightings if sighting.side == side),
            finders=tuple(pair for pair in ledger.finders if pair[0] in pieces),
            trouble=ledger.trouble if side == ANTAGONISTS else None,
            things=tuple(t._replace(holder="?") if t.holder and t.holder not in pieces else t for t in ledger.things),
            sprung=tuple(range(len(setting.triggers))),
            due=(),
        )
    return World(pieces, ledger, (), world.turn, world.result, world.grade)


def known(table: Spy, side: str) -> Spy:
    """The table that a side's orders are judged on, so that a refusal betrays nothing."""
    if not table.setting.rules.fog:
        return table
    return Table(table.setting, view(table.setting, table.frozen(), side, fog=True))


def observe(table: Spy, mover: Id = "", path: Path = ()) -> None:
    """Bring the sightings up to date. `mover` may have been glimpsed on `path` though he is hidden now.

    Without fog only the hunting Antagonists need them.
    """
    fog = table.setting.rules.fog
    for side in (AGENTS, ANTAGONISTS) if fog else (ANTAGONISTS,) if table.ledger.alarm else ():
        eyes = active(table, side)
        leads = {lead.figure: lead for lead in table.ledger.sightings if lead.side == side}
        before = dict(leads)
        for figure in table.pieces.values():
            if figure.side == side or not (fog or figure.side == AGENTS):
                continue
            seen = figure.status not in ("escaped", "reserve") and in_sight(table, eyes, figure.at)
            glimpses = samples(path, 3.0)[::-1] if figure.id == mover and not seen and path else ()
            at = figure.at if seen else next((p for p in glimpses if in_sight(table, eyes, p)), None)
            if at and figure.standing:
                leads[figure.id] = Sighting(side, figure.id, at, table.turn, figure.name)
            elif figure.id in leads and (seen or _searched(table, eyes, leads[figure.id].at)):
                del leads[figure.id]
        if leads != before:
            others = (lead for lead in table.ledger.sightings if lead.side != side)
            record(table, sightings=tuple(sorted((*others, *leads.values()))))
        if side == ANTAGONISTS and (trouble := table.ledger.trouble) and _searched(table, eyes, trouble):
            record(table, trouble=None)


def give_away(table: Spy, who: Id) -> None:
    """An Agent's noise tells the Antagonists where to look."""
    if table[who].side == AGENTS and table.ledger.alarm:
        record(table, trouble=table[who].at)


def _searched(table: Spy, eyes: list[Figure], at: Point) -> bool:
    return in_sight(table, [figure for figure in eyes if dist(figure.at, at) <= SEARCHED], at)


def witnessed(setting: Setting, before: SpyWorld, after: SpyWorld, event: Event, side: str) -> Event | None:
    who = after.pieces.get(event.figure)
    if not setting.rules.fog or who is None or who.side == side or isinstance(event, Ended):
        return event
    if not after.turn:
        return None
    tables = [Table(setting, world) for world in (before, after)]
    if isinstance(event, Moved):
        return _glimpsed(tables[1], event, side)
    if any(in_sight(table, active(table, side), table[who.id].at) for table in tables):
        return event
    if isinstance(event, Alerted):
        if side == ANTAGONISTS:
            return replace(event, figure="")
        return Alerted(at=(0, 0), cause="Unseen", text=event.text, detail="You did not see why.")
    if isinstance(event, Burst):
        return replace(event, figure="", path=event.path[-1:], text="A grenade bursts", detail="")
    if isinstance(event, Fired | Fought):
        return Noted(text="Sounds of a fight, out of sight") if after.ledger.alarm else None
    if isinstance(event, Rolled) and event.side == side:
        return replace(event, figure="", text="Someone unseen hears you", detail="")
    return None


def _glimpsed(table: Spy, event: Moved, side: str) -> Moved | None:
    """The last stretch of a move that `side` could see."""
    eyes = active(table, side)
    runs = [tuple(run) for seen, run in groupby(samples(event.path, 0.5), lambda p: in_sight(table, eyes, p)) if seen]
    if not runs:
        return None
    if len(runs) == 1 and (runs[0][0], runs[0][-1]) == (event.path[0], event.path[-1]):
        return event
    return Moved(figure=event.figure, path=runs[-1], text=f"{table[event.figure].name} is glimpsed on the move")
