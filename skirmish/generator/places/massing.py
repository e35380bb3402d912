"""From a plan's sketch to storeys of empty rooms: it is stretched, loses or gains a wing, and its ranges are cut up."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random

from skirmish.generator.places.catalogue import Plan
from skirmish.generator.places.draft import Role, Space, Storey
from skirmish.generator.places.grid import EAST, WEST, Box, Cell, bounds_of, islands, step

_ROLES: dict[str, Role] = {"H": "hall", "G": "great", "+": "corridor", "O": "courtyard", "T": "balcony"}
_NARROWEST = 5
"""Of a room. A column or row that is narrower is a corridor or a step in the outline, and keeps its size."""
_ROOM_AREA = (38, 58)


def _rows(sketch: str) -> list[list[str]]:
    return [line.split() for line in sketch.strip().splitlines()]


def _stretched(sizes: Sequence[int], chance: Random) -> list[int]:
    return [max(_NARROWEST, size + chance.randint(-1, 1)) if size >= _NARROWEST else size for size in sizes]


def _columns(plan: Plan, symmetrical: bool, chance: Random) -> list[int]:
    across = _stretched(plan.across, chance)
    if symmetrical:
        across = [across[min(n, len(across) - 1 - n)] for n in range(len(across))]
    # The front door is two wide, and can be in the middle only of a hall of even width.
    hall = [n for n in range(len(across)) if any(row[n] == "H" for row in _rows(plan.ground))]
    across[hall[len(hall) // 2]] += sum(across[n] for n in hall) % 2
    return across


def _cut(box: Box, backwards: bool, chance: Random) -> Iterator[Box]:
    """A range, as rooms that each have its whole depth."""
    long = max(box.w, box.h)
    count = max(1, min(long // _NARROWEST, round(box.w * box.h / chance.uniform(*_ROOM_AREA))))
    widths = [_NARROWEST] * count
    for _ in range(long - sum(widths)):
        widths[chance.randrange(count)] += 1
    if backwards and box.w > box.h:
        widths.reverse()
    for start, width in zip(accumulate(widths, initial=0), widths, strict=False):
        yield Box(box.x + start, box.y, width, box.h) if box.w > box.h else Box(box.x, box.y + start, box.w, width)


def _push_out(storey: Storey, symmetrical: bool, chance: Random) -> None:
    """Let some rooms stand forward of the wall, whole or as a bay, so that the outline shows what is inside."""
    whole = bounds_of(storey.owner)
    for room in storey.rooms:
        box = bounds_of(room.cells)
        if room.role not in ("room", "hall", "great") or (symmetrical and box.middle[0] != whole.middle[0]):
            continue
        walls = [run for run in storey.outer_walls(room) if run.length in (box.w, box.h) and run.length >= 6]
        walls = [run for run in walls if not (symmetrical and run.side in (EAST, WEST))]
        if not walls or chance.random() > (0.12 if room.role == "room" else 0.55):
            continue
        run = chance.choice(walls)
        if run.length >= 8 and chance.random() < 0.6:
            inset = 2 if run.length < 12 else 3
            run = run.part(inset, run.length - 2 * inset)
        added = run.reversed().within(2)
        # It must leave a way between itself and anything that it faces or stands beside.
        round_it = {step(cell, run.side, 4) for cell in bounds_of(added).grown(4).cells()}
        if round_it.isdisjoint(storey.owner):
            room.cells |= added
            storey.owner.update(dict.fromkeys(sorted(added), room))


def storeys_of(plan: Plan, formal: bool, chance: Random) -> list[Storey]:
    shape = [[_ROLES.get(letter, letter == ".") for letter in row] for row in _rows(plan.ground)]
    symmetrical = formal and plan.across == plan.across[::-1] and all(row == row[::-1] for row in shape)
    across, down = _columns(plan, symmetrical, chance), _stretched(plan.down, chance)
    xs, ys = list(accumulate(across, initial=0)), list(accumulate(down, initial=0))
    dropped = [letter for letter in plan.optional if chance.random() < 0.4]
    if symmetrical and dropped:
        dropped = list(plan.optional)
    storeys, cuts = [], chance.random()
    for level, sketch in ((0, plan.ground), (1, plan.upstairs), (-1, plan.cellar)):
        blocks: dict[str, set[Cell]] = {}
        for row, letters in enumerate(_rows(sketch)):
            for column, letter in enumerate(letters):
                if letter != "." and letter not in dropped:
                    blocks.setdefault(letter, set()).update(Box(xs[column], ys[row], across[column], down[row]).cells())
        storey = Storey(level)
        for letter, block in blocks.items():
            for cells in islands(block):
                box = bounds_of(cells)
                if letter in _ROLES or len(cells) < box.w * box.h:
                    storey.add(Space(cells, _ROLES.get(letter, "room"), level))
                    continue
                # Ranges that mirror each other are cut alike.
                cutter = Random(f"{cuts} {box.w} {box.h} {level}") if symmetrical else chance
                for room in _cut(box, box.middle[0] > xs[-1] / 2, cutter):
                    storey.add(Space(room.cells(), "room", level))
        if storey.spaces:
            storeys.append(storey)
    _push_out(storeys[0], symmetrical, chance)
    return storeys
