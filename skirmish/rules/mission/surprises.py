"""Under fog an order is judged on what a side remembers. These cut it short where the table has changed since."""

from itertools import pairwise
from typing import Any

from skirmish.engine.events import Noted
from skirmish.engine.values import Path
from skirmish.geometry.plane import length, part_of
from skirmish.rules.mission.state import MissionTable

BACK_OFF = 0.1


def _finds_locked(table: MissionTable, figure: Any, door: int) -> None:
    name = table.setting.board.plan.doors[door].name
    table.emit(Noted(figure=figure.id, text=f"{figure.name} finds the {name} locked"))


def until_locked(table: MissionTable, figure: Any, path: Path, locked: int) -> Path:
    """A walk in inches, as far as the first of the `locked` doors."""
    board = table.setting.board
    route = board.paths.along(path) if table.setting.fog and locked else None
    barred = route.doors & locked if route else 0
    if not barred:
        return path
    doors = (number for number in range(barred.bit_length()) if barred >> number & 1)
    far, door = min((board.footing.doorway_stretch(path, number)[0], number) for number in doors)
    _finds_locked(table, figure, door)
    far -= BACK_OFF / 4
    while far > 0 and _is_taken(table, figure, part_of(path, 0, far), locked):
        far -= BACK_OFF
    return part_of(path, 0, max(0.0, far))


def _is_taken(table: MissionTable, figure: Any, path: Path, locked: int) -> bool:
    others = (f.at for f in table.pieces.values() if f.standing and f.id != figure.id)
    return bool(table.setting.board.footing.obstacle(path[-1], locked)) or any(
        length((at, path[-1])) < 0.98 for at in others
    )


def squares_until_locked(table: MissionTable, figure: Any, path: Path, locked: int) -> Path:
    """A walk on squares, as far as the first of the `locked` doors."""
    squares = table.setting.board_in(table.ledger).squares
    for steps, (a, b) in enumerate(pairwise(path if table.setting.fog and locked else ()), 1):
        if barred := squares.doors_between(a, b) & locked:
            _finds_locked(table, figure, barred.bit_length() - 1)
            return path[:steps]
    return path


def until_shut(table: MissionTable, path: Path) -> Path:
    """A throw, as far as the first shut door."""
    if not table.setting.fog:
        return path
    sight, shut, far = table.setting.board.sight, table.ledger.doors.shut, length(path)
    while far > 0 and not all(sight.clear(a, b, shut) for a, b in pairwise(path)):
        far -= BACK_OFF
        path = part_of(path, 0, max(0.0, far))
    return path
