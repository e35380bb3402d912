"""The changes that the balance lab may try in any scenario played on a map."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from skirmish.engine.values import Id, Path, Point, sentence, signed
from skirmish.engine.world import AnyWorld
from skirmish.geometry.board import Board
from skirmish.rules.mission.file import MissionFile
from skirmish.rules.system import Lever, Tweak


def widened(levers: Iterable[Lever]) -> tuple[Lever, ...]:
    """Each range takes in the scenario's own value."""
    return tuple(v._replace(least=min(v.least, v.value), most=max(v.most, v.value)) for v in levers)


def nudges(levers: Iterable[Lever], sizes: Mapping[str, int]) -> Iterator[Tweak]:
    """`sizes` say how far to move a slider where one step would be too little to show."""
    for lever in levers:
        size = sizes.get(lever.key, 1)
        for nudge in (-size, size):
            if lever.least <= lever.value + nudge <= lever.most:
                yield Tweak(f"{lever.label} {signed(nudge)}{lever.unit}", f"{lever.key}={lever.value + nudge:g}")


def removals(file: MissionFile, start: AnyWorld, figures: Iterable[Id]) -> Iterator[Tweak]:
    needed = {goal.target for goal in file.objectives}
    for who in figures:
        if who not in needed:
            yield Tweak(f"{start.pieces[who].name} removed", f"figures.{who}.present=false")


def unlockings(board: Board) -> Iterator[Tweak]:
    for door in board.plan.doors:
        if door.state == "locked":
            yield Tweak(f"{sentence(door.name)} unlocked", f"doors.{door.id}.state=closed")


def relocation(who: Id, start: Point, end: Point, patrol: Path, stand: Callable[[Point], Point]) -> list[str]:
    """A patrol goes with its figure, each of its points to the nearest place where he can `stand`."""
    points = (stand((round(x + end[0] - start[0], 3), round(y + end[1] - start[1], 3))) for x, y in patrol)
    written = ", ".join(f"[{x:g}, {y:g}]" for x, y in points)
    return [f"figures.{who}.at=[{end[0]:g}, {end[1]:g}]", *[f"figures.{who}.patrol=[{written}]"] * bool(patrol)]
