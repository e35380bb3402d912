"""Two flights between the ground floor and each other storey, each at the same spot on both."""

from collections.abc import Iterator

from skirmish.generator.places.draft import Draft, Flight, Misfit, Space, Storey
from skirmish.generator.places.grid import NORTH, Cell, Run, blocks_apart, opposite, runs_of, step

_DEPTH = 3
_LEAST_APART = 6


def _could_have_stairs(room: Space) -> bool:
    return room.use.access != "secure" and not room.use.outdoors and room.role != "corridor" and len(room.cells) >= 30


def _spots(ground: Storey, other: Storey) -> Iterator[tuple[Run, Space, Space]]:
    """The head of each flight that would fit against a wall, with room to step off it."""
    for room in filter(_could_have_stairs, other.rooms):
        for below in filter(_could_have_stairs, ground.rooms):
            shared = (room.cells & below.cells) - ground.clear - other.clear
            for run in runs_of(shared):
                for start in sorted({0, (run.length - 2) // 2, run.length - 2}) if run.length >= 2 else ():
                    if (head := run.part(start, 2)).within(_DEPTH + 2) <= shared:
                        yield head, below, room


def _walled(cells: set[Cell], room: Space) -> int:
    """How much of a flight lies along the walls of a room."""
    return sum(step(cell, side) not in room.cells for cell in cells for side in range(4))


def _merit(draft: Draft, head: Run, below: Space, room: Space) -> float:
    cells = head.within(_DEPTH)
    snug = min(_walled(cells, below), _walled(cells, room))
    # The main stairs face whoever comes in at the front door.
    grand = 10 + 4 * (head.side == NORTH) - 9 * (head.side == opposite(NORTH)) if room.role == "hall" else 0
    fitting = sum(5 * each.use.stairs + (each.use.access == "staff") for each in (below, room))
    return 1.5 * snug + grand + fitting + draft.chance.random()


def add_stairs(draft: Draft) -> None:
    for other in draft.storeys[1:]:
        for _ in range(2):
            built = [flight for flight in draft.flights if flight.rooms[1].level == other.level]
            spots = [
                (head, below, room)
                for head, below, room in _spots(draft.ground, other)
                if all(room not in f.rooms and blocks_apart(f.at, head.middle) >= _LEAST_APART for f in built)
            ]
            if not spots:
                raise Misfit
            head, below, room = max(spots, key=lambda spot: _merit(draft, *spot))
            draft.flights.append(Flight(head.point(1, _DEPTH / 2 + 0.1), head.side * 90, (below, room)))
            for storey in (draft.ground, other):
                storey.clear |= head.within(_DEPTH + 1)
                storey.taken |= head.within(_DEPTH)
                storey.stairs |= head.within(_DEPTH)
