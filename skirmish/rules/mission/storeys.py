"""What the rules ask about storeys, where a distance will not answer."""

from skirmish.engine.values import Path, Point, Refused
from skirmish.geometry.plane import runs_of
from skirmish.rules.mission.state import MissionTable, Trail


def check_storey(table: MissionTable, start: Point, aim: Point) -> None:
    """Refuse something that is aimed from one storey at another."""
    if table.setting.board.storeys.part(start, aim):
        raise Refused("That is on another storey")


def runs_by(table: MissionTable, at: Point, path: Path) -> list[Path]:
    """The parts of a path that are on the same storey as a place. Coming down onto one spot is such a part."""
    storeys = table.setting.board.storeys
    if not storeys.all:
        return [path]
    runs = (run for _, run in runs_of(path) if not storeys.part(at, run[0]))
    return [run * 2 if path[1:] and not run[1:] else run for run in runs]


def trail_by(table: MissionTable, at: Point, trail: Trail) -> Trail:
    """As much of a move as could be heard from a place: that which is on its storey."""
    if not table.setting.board.storeys.all:
        return trail
    return tuple((run, shut) for path, shut in trail for run in runs_by(table, at, path))
