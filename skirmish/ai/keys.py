"""What a careful bot does about a door that cannot be picked: he goes for whatever opens it.

That is put as a stand-in for his objective. Beside `use`, `take` and `defeat`, its kind may be `search`, for a body;
`open`, for a door to which he has the key or a laser; or `wait`, while a friend has.
"""

from collections.abc import Iterator

import numpy as np

from skirmish.ai.ground import Ground, Spots, ground_of
from skirmish.engine.values import Id, Point
from skirmish.geometry.plan import Door
from skirmish.rules.mission.doors import doors_in
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.gadgets import LASER, gadgets_of
from skirmish.rules.mission.state import (
    AWAY,
    DOWN,
    THING_RADIUS,
    Figure,
    MissionTable,
    active,
    keys_held,
    shut_in,
    space_of,
    untouched,
)
from skirmish.rules.mission.varying import KEY, named_in, possibilities

FOR_A_KEY = "for a key"
"""The id of a stand-in."""
SEARCH, OPEN, WAIT = "search", "open", "wait"
BY_A_DOOR = 4.0  # The walk from a door's middle within which he looks for a place to work from.
TOLL = 1.0  # Any will do, since the ground itself makes such a door dear.


def before_the_lock(table: MissionTable, figure: Figure, goal: Objective) -> Objective:
    """An objective, or what must be done first if every way to it is through a door that cannot be picked."""
    if not table.setting.unpickable & table.ledger.doors.locked:
        return goal
    return stand_in(table, figure, spots_of(table, figure, goal)) or goal


def stand_in(table: MissionTable, figure: Figure, spots: Spots) -> Objective | None:
    """None if he can get to one of some spots, or knows of nothing that would help."""
    sealed, ground = table.setting.unpickable & table.ledger.doors.locked, ground_of(table)
    walks = ground.walk(figure.at, sealed)
    if not spots or np.isfinite(walks[list(spots)]).any():
        return None
    # What opens the first door on the way may itself be behind another.
    ahead = [ground.board.plan.doors[n] for _, n in ground.towards(spots, sealed, TOLL).doors(figure.at, sealed)]
    for door in (*ahead, *doors_in(table, sealed)):
        for kind, target in _openers(table, figure, door) if at_door(table, figure, door.id) else ():
            goal = Objective.model_construct(id=FOR_A_KEY, side=figure.side, kind=kind, target=target)
            places = spots_of(table, figure, goal)
            if not places or np.isfinite(walks[list(places)]).any():
                return goal
    return None


def able_to_open(table: MissionTable, side: str, door: Door) -> list[Id]:
    """Those who have its key. A laser serves only once, so it is kept for a door that cannot be picked."""
    team = active(table, side)
    with_keys = [each.id for each in team if door.id in keys_held(table, each)]
    return with_keys or [each.id for each in team if not door.pickable and LASER in gadgets_of(table, each.id)]


def _openers(table: MissionTable, figure: Figure, door: Door) -> Iterator[tuple[str, Id]]:
    """The least trouble first."""
    setting = table.setting
    able = able_to_open(table, figure.side, door)
    if figure.id in able:
        yield OPEN, door.id
    yield from ((WAIT, who) for who in able)
    everyone, suspects = {**setting.cast, **table.pieces}.values(), _suspects(table, door)
    holders = [f for f in everyone if (door.id in f.keys or f.id in suspects) and f.status not in AWAY]
    fallen = {who for memory in table.ledger.memories for who, _, _ in memory.fallen}
    yield from ((SEARCH, f.id) for f in holders if (f.status in DOWN or f.id in fallen) and not f.hidden)
    for item in table.ledger.things:
        if not item.holder and door.id in setting.item_keys.get(item.id, ()):
            yield ("use", safe.id) if (safe := shut_in(table, item)) else ("take", item.id)
    yield from (("use", t.id) for t in untouched(table, "terminal") if door.id in setting.terminals[t.id].unlock)
    yield from (("defeat", f.id) for f in holders if f.standing and f.side == setting.opponent(figure.side))


def _suspects(table: MissionTable, door: Door) -> set[Id]:
    """Those out of sight to whom the dice may have given a door's key."""
    given = ((each, picks) for each, picks in possibilities(table) if (each.kind, each.target) == (KEY, door.id))
    return {who for each, picks in given for pick in picks for who in named_in(each, pick)} - table.pieces.keys()


def place_of(table: MissionTable, which: Id) -> Point | None:
    """Where a figure, a body or a thing is, or else was last seen."""
    if which in table.pieces:
        return table[which].at
    ledger = table.ledger
    places = {who: at for memory in ledger.memories for who, _, at in memory.fallen}
    places |= {lead.figure: lead.at for lead in ledger.sightings}
    return (places | {thing.id: thing.at for thing in ledger.things if not thing.holder}).get(which)


def spots_of(table: MissionTable, figure: Figure, goal: Objective) -> Spots:
    """Where he must get to for an objective or a stand-in, if he knows."""
    ground = ground_of(table)
    target = table.pieces.get(goal.target)
    if goal.kind == OPEN:
        return at_door(table, figure, goal.target)
    if goal.kind == WAIT:
        return (ground.spot(figure.at),)
    if goal.kind in ("reach", "escape") or (goal.kind == "escort" and target and target.side == figure.side):
        return ground.inside(goal.to or goal.target)
    if not (at := place_of(table, goal.target)):
        return ()
    # With every door shut, or someone who stands against one would seem to be within reach.
    beside = ground.beside(at, THING_RADIUS)
    return tuple(spot for spot in beside if ground.board.sight.clear(ground.point(spot), at, -1)) or beside


def at_door(table: MissionTable, figure: Figure, door: Id) -> Spots:
    """The spots on his side of a door from which it is worked, the nearest first."""
    ground: Ground = ground_of(table)
    number, space = ground.board.door_index[door], space_of(table)
    walks = ground.walk(figure.at, table.setting.unpickable & table.ledger.doors.locked)
    near = ground.walk(ground.board.plan.doors[number].at) < BY_A_DOOR
    spots = np.flatnonzero(near & ground.stops & np.isfinite(walks)).tolist()
    return tuple(sorted((n for n in spots if number in space.doors_at_hand(ground.point(n))), key=walks.item))
