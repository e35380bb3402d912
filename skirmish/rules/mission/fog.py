"""Keeping each side's knowledge up to date: who is in sight, and where the rest were last seen."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import dist

from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.plane import samples
from skirmish.rules.mission.memory import onlookers, remember
from skirmish.rules.mission.state import (
    AWAY,
    Figure,
    MissionTable,
    Sighting,
    record,
)

SEARCHED = 3.0
"""A place is searched, and forgotten, once someone this near can see that it is empty."""


def in_sight(table: MissionTable, eyes: Sequence[Figure], at: Point) -> bool:
    sight, shut = table.setting.board_in(table.ledger).sight, table.ledger.doors.shut
    return any(sight.sees(figure.at, at, shut) for figure in eyes)


def lookout(table: MissionTable, eyes: Sequence[Figure]) -> Callable[[Point], bool]:
    """`in_sight`, for many places. After a move it traces only the lines that the move has changed."""
    sight = table.setting.board_in(table.ledger).sight
    return partial(sight.seen_from, {figure.at for figure in eyes}, shut=table.ledger.doors.shut)


def searched(table: MissionTable, eyes: Sequence[Figure], at: Point) -> bool:
    return in_sight(table, [figure for figure in eyes if dist(figure.at, at) <= SEARCHED], at)


def observe(table: MissionTable, mover: Id = "", path: Path = ()) -> None:
    """Let each side look about it. `mover` may have been glimpsed on `path`, though he is hidden now."""
    setting = table.setting
    trackers = setting.trackers(table)
    for side in trackers:
        # Without fog only the enemy is worth keeping track of. Under it, bystanders are too.
        enemy = setting.opponent(side)
        others = [f for f in table.pieces.values() if f.side != side and (setting.fog or f.side == enemy)]
        track(table, side, onlookers(table, side), others, mover, path)
    if trackers:
        setting.after_looking(table)


def track(
    table: MissionTable, side: str, eyes: Sequence[Figure], others: Iterable[Figure], mover: Id = "", path: Path = ()
) -> None:
    """Bring a side's sightings of `others` up to date. `mover` may have been glimpsed on `path`, though hidden now."""
    path = table.setting.space.marked(path)
    if table.setting.fog:
        remember(table, side, mover, path)
    leads = {lead.figure: lead for lead in table.ledger.sightings if lead.side == side}
    before, is_seen = dict(leads), lookout(table, eyes)
    for figure in others:
        seen = figure.status not in AWAY and is_seen(figure.at)
        glimpses = samples(path, 3.0)[::-1] if figure.id == mover and not seen and path else ()
        at = figure.at if seen else next((p for p in glimpses if is_seen(p)), None)
        if at and figure.standing:
            leads[figure.id] = Sighting(side, figure.id, at, table.turn, figure.name)
        elif figure.id in leads and (seen or searched(table, eyes, leads[figure.id].at)):
            del leads[figure.id]
    if leads != before:
        theirs = (lead for lead in table.ledger.sightings if lead.side != side)
        record(table, sightings=tuple(sorted((*theirs, *leads.values()))))
