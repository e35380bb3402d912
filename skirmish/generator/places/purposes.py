"""Which room is which. Purposes are swapped about until each has a room of its size, among the right neighbours."""

from typing import NamedTuple

from skirmish.generator.places.catalogue import PURPOSES
from skirmish.generator.places.draft import Draft, Misfit, Space
from skirmish.generator.places.grid import blocks_apart

_WRONG = 100.0
"""The cost of what no architect would do. Lesser costs are matters of taste."""
_SWAPS = 900
_DEPTH = {"public": 0.08, "staff": -0.02, "secure": -0.12}
"""The cost of each inch from the hall."""


class _Slot(NamedTuple):
    """`costs` are those of each purpose here, whatever the neighbours are."""

    room: Space
    neighbours: list[Space]
    costs: dict[str, float]


def _cost(purpose: str, room: Space, daylight: int, far: float) -> float:
    use = PURPOSES[purpose]
    least, most = use.area
    off = max(least / len(room.cells), len(room.cells) / most, 1) - 1
    return (
        (_WRONG if off > 0.25 else 20 * off)
        + (2 * use.storeys.index(room.level) if room.level in use.storeys else _WRONG)
        + (4 if (use.windows or use.exit) and room.level >= 0 and daylight < 4 else 0)
        + _DEPTH[use.access] * far
    )


def _slots(draft: Draft, purposes: list[str]) -> list[_Slot]:
    hall = next(room for room in draft.ground.rooms if room.role == "hall").middle
    slots = []
    for storey in draft.storeys:
        for room in (room for room in storey.rooms if room.role == "room"):
            daylight = max((run.length for run in storey.outer_walls(room)), default=0)
            far = blocks_apart(room.middle, hall) + 8 * abs(room.level)
            # A little whim, or the same extras would win every time.
            costs = {each: _cost(each, room, daylight, far) + draft.chance.uniform(0, 2) for each in purposes}
            slots.append(_Slot(room, [other for run, other in storey.party_walls(room) if run.length >= 4], costs))
    return slots


def _total(slots: list[_Slot], purposes: list[str], needs: tuple[str, ...]) -> float:
    for slot, purpose in zip(slots, purposes, strict=False):
        slot.room.purpose = purpose
    housed = purposes[: len(slots)]
    total = _WRONG * sum(need not in housed for need in needs)
    for room, neighbours, costs in slots:
        use = PURPOSES[room.purpose]
        total += costs[room.purpose]
        if use.beside and not any(other.purpose in use.beside for other in neighbours):
            total += _WRONG
        total -= 0.4 * sum(PURPOSES[other.purpose].access == use.access for other in neighbours)
    return total


def give_purposes(draft: Draft) -> None:
    kind, chance = draft.kind, draft.chance
    for room in draft.spaces:
        hall = kind.landing if room.level else kind.hall
        fixed = {"hall": hall, "great": chance.choice(kind.great), "corridor": kind.corridor}
        if room.role != "room":
            draft.appoint(room, fixed.get(room.role, room.role))
    purposes = [*kind.needs, *kind.extras]
    slots = _slots(draft, purposes)
    if not len(kind.needs) <= len(slots) <= len(purposes):
        raise Misfit
    best = _total(slots, purposes, kind.needs)
    for number in range(_SWAPS):
        tried, a, b = purposes.copy(), chance.randrange(len(slots)), chance.randrange(len(purposes))
        tried[a], tried[b] = tried[b], tried[a]
        # Early on it takes a step for the worse, so as not to be stuck with its first idea.
        if (cost := _total(slots, tried, kind.needs)) <= best + 12 * max(0, 0.6 - number / _SWAPS):
            purposes, best = tried, cost
    if best > _WRONG * 0.6:
        raise Misfit
    for slot, purpose in zip(slots, purposes, strict=False):
        draft.appoint(slot.room, purpose)
