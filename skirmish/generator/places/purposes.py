"""Which room is which. Purposes are swapped about until each has a room of its size, among the right neighbours."""

from typing import NamedTuple

from skirmish.generator.places.catalogue import PURPOSES, Purpose
from skirmish.generator.places.draft import Draft, Misfit, Space, Storey
from skirmish.generator.places.grid import SOUTH, blocks_apart, flood

_FAULT = 15
"""The cost of what no architect would do. It is low enough to pass through on the way, but none may be left."""
_SWAPS = 900
_DEPTH = {"public": 0.08, "staff": -0.02, "secure": -0.12}
"""The cost of each inch from the hall."""


class _Slot(NamedTuple):
    """`costs` and `unfit` are of each purpose here, whatever the neighbours are."""

    room: Space
    neighbours: list[Space]
    costs: dict[str, float]
    unfit: list[str]


def _wrong_size(use: Purpose, room: Space) -> float:
    least, most = use.area
    return max(least / len(room.cells), len(room.cells) / most, 1) - 1


def _can_be_locked(storey: Storey, room: Space, neighbours: list[Space]) -> bool:
    """Whether it could have two doors, and would not cut the ground floor in two. Other storeys have two stairs."""
    if len(neighbours) < 2 or storey.level:
        return len(neighbours) >= 2
    rest = {cell for other in storey.rooms if other is not room for cell in other.cells}
    joined = flood(min(neighbours[0].cells), rest)
    return all(other.cells <= joined for other in neighbours)


def _slot(draft: Draft, storey: Storey, room: Space) -> _Slot:
    hall = next(each for each in draft.ground.rooms if each.role == "hall")
    far = blocks_apart(room.middle, hall.middle) + 8 * abs(room.level)
    daylight = storey.level < 0 or any(run.length >= 4 for run in storey.outer_walls(room))
    on_the_front = room.level == 0 and any(run.side == SOUTH for run in storey.outer_walls(room))
    stacked = any(
        not room.cells.isdisjoint(above.cells) for each in draft.storeys if each is not storey for above in each.rooms
    )
    slot = _Slot(room, list(dict.fromkeys(other for run, other in storey.party_walls(room) if run.length >= 3)), {}, [])
    lockable = _can_be_locked(storey, room, slot.neighbours)
    for purpose in dict.fromkeys((*draft.kind.needs, *draft.kind.extras)):
        use = PURPOSES[purpose]
        if (use.access == "secure" and not lockable) or room.level not in use.storeys or _wrong_size(use, room) > 0.25:
            slot.unfit.append(purpose)
        slot.costs[purpose] = (
            20 * min(0.25, _wrong_size(use, room))
            + 2 * (use.storeys.index(room.level) if room.level in use.storeys else 0)
            + 4 * (not daylight and (use.windows or bool(use.exit)))
            - 1.5 * (stacked and use.stairs)
            - 1.5 * (daylight and room.level == 0 and use.exit == "service")
            + 3 * (on_the_front and use.access == "secure")
            + _DEPTH[use.access] * far
            # A little whim, or the same extras would win every time.
            + draft.chance.uniform(0, 4)
        )
    return slot


def _judged(slots: list[_Slot], purposes: list[str], needs: tuple[str, ...]) -> tuple[float, int]:
    """The cost and the faults, if each slot takes the purpose at its place in the list."""
    for slot, purpose in zip(slots, purposes, strict=False):
        slot.room.purpose = purpose
    housed = purposes[: len(slots)]
    cost, faults = 2.0 * (len(housed) - len(set(housed))), sum(need not in housed for need in needs)
    for room, neighbours, costs, unfit in slots:
        use = PURPOSES[room.purpose]
        access = [PURPOSES[other.purpose].access for other in neighbours]
        cost += costs[room.purpose] - 0.4 * access.count(use.access)
        if use.access == "secure":
            # Neither of its two doors should have to open off a public room.
            cost += 3 * max(0, 2 - len(access) + access.count("public"))
        faults += room.purpose in unfit
        faults += bool(use.beside) and not any(other.purpose in use.beside for other in neighbours)
    return cost + _FAULT * faults, faults


def give_purposes(draft: Draft) -> None:
    kind, chance = draft.kind, draft.chance
    for room in draft.spaces:
        hall = kind.landing if room.level else kind.hall
        fixed = {"hall": hall, "great": chance.choice(kind.great), "corridor": kind.corridor}
        if room.built and room.role != "room":
            draft.appoint(room, fixed.get(room.role, room.role))
    purposes = [*kind.needs, *chance.sample(kind.extras, len(kind.extras))]
    slots = [_slot(draft, storey, room) for storey in draft.storeys for room in storey.rooms if not room.purpose]
    homeless = any(all(need in slot.unfit for slot in slots) for need in kind.needs)
    if homeless or not len(kind.needs) <= len(slots) <= len(purposes):
        raise Misfit
    cost, faults = _judged(slots, purposes, kind.needs)
    for number in range(_SWAPS):
        tried, a, b = purposes.copy(), chance.randrange(len(slots)), chance.randrange(len(purposes))
        tried[a], tried[b] = tried[b], tried[a]
        # Early on it may take a step for the worse, so as not to be stuck with its first idea.
        leeway = 2 * _FAULT * max(0, 0.7 - number / _SWAPS) * chance.random()
        if (judged := _judged(slots, tried, kind.needs))[0] <= cost + leeway:
            purposes, (cost, faults) = tried, judged
    if faults:
        raise Misfit
    for slot, purpose in zip(slots, purposes, strict=False):
        draft.appoint(slot.room, purpose)
