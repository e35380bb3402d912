"""Windows, evenly spaced along each room's outer walls."""

from collections.abc import Iterator

from skirmish.generator.places.draft import Draft, Space, Storey
from skirmish.generator.places.grid import Run, edge_of, runs_of, step


def _spaced(run: Run, pitch: int) -> Iterator[Run]:
    """Symmetrical about the middle of the wall, with an inch or more at each end."""
    if run.length < 4:
        return
    count = max(1, run.length // pitch)
    if count == 1:
        width = 2 + run.length % 2 if run.length < 8 else 4 - run.length % 2
        yield run.part((run.length - width) // 2, width)
        return
    for number in range(count // 2):
        start = max(1, round((number + 0.5) * run.length / count - 1))
        yield run.part(start, 2)
        yield run.part(run.length - start - 2, 2)
    if count % 2:
        yield run.part((run.length - 2) // 2, 2 + run.length % 2)


def _blank_walls(storey: Storey, room: Space, *, outer: bool) -> list[Run]:
    """The stretches with no opening: those that look on the open air, or those that look into a neighbour."""

    def wanted(cell: tuple[int, int], side: int) -> object:
        beyond = storey.owner.get(step(cell, side))
        if edge_of(cell, side) in storey.openings or cell in storey.stairs:
            return False
        if beyond is None or beyond.use.outdoors:
            return outer
        return not outer and (beyond.purpose in room.use.beside or beyond.role in ("hall", "great")) and beyond

    return runs_of(room.cells, wanted)


def add_windows(draft: Draft) -> None:
    pitch = draft.chance.choice((4, 5))
    for storey in draft.storeys:
        for room in storey.rooms:
            windows: list[Run] = []
            if room.role == "balcony":
                # Its railing stops a figure but not his sight, as a window does.
                windows = storey.outer_walls(room)
            elif room.use.windows and storey.level >= 0 and not room.use.outdoors:
                walls = _blank_walls(storey, room, outer=True)
                sides = sorted({run.side for run in walls if run.length >= 4}, key=lambda side: (side % 2, side))
                # A small room keeps its end wall for furniture.
                if room.role == "room":
                    sides = sides[: 1 if len(room.cells) < 50 else 2]
                windows = [window for run in walls if run.side in sides for window in _spaced(run, pitch)]
            if room.use.glazed and (inner := _blank_walls(storey, room, outer=False)):
                windows += _spaced(max(inner, key=lambda run: run.length), 8)
            storey.windows += windows
            storey.openings.update(edge for window in windows for edge in window.edges)
