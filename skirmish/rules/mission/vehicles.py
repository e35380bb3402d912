"""What a vehicle has room for, and what it runs into. Those `aboard` are never in its way."""

from collections.abc import Container
from math import dist

from skirmish.engine.values import Path, Point, Refused
from skirmish.geometry.plane import BASE, SLACK, length, nearest_on, part_of, stretches_within
from skirmish.rules.mission.inches import BACK_OFF
from skirmish.rules.mission.state import VEHICLE_RADIUS, Figure, MissionTable, Thing, standing, things

OVERHANG = 0.02
"""Points are rounded, so a vehicle that is meant to touch something may overhang it by this much."""


def has_room(table: MissionTable, path: Path) -> bool:
    """Whether a vehicle keeps clear of walls, shut doors and cover along a path."""
    fits: bool = table.setting.board.footing.wide_enough(path, VEHICLE_RADIUS - OVERHANG, table.ledger.doors.shut)
    return fits


def _obstacles(table: MissionTable, vehicle: Thing, aboard: Container[Figure]) -> list[tuple[str, Point, float]]:
    """Each figure and other vehicle: its name, its place, and how near the vehicle's centre may come."""
    found = [(f.name, f.at, VEHICLE_RADIUS + BASE) for f in standing(table) if f not in aboard]
    return found + [(f"The {v.name}", v.at, 2 * VEHICLE_RADIUS) for v in things(table, "vehicle") if v != vehicle]


def _runs_into(path: Path, at: Point, room: float) -> bool:
    """It may always drive away from something."""
    return nearest_on(path, at)[0] < min(room - OVERHANG, dist(path[0], at) - SLACK)


def check_road(table: MissionTable, vehicle: Thing, aboard: Container[Figure], path: Path) -> None:
    """Refuse a drive that would run into someone, or into another vehicle."""
    for name, at, room in _obstacles(table, vehicle, aboard):
        if _runs_into(path, at, room):
            raise Refused(f"{name} is in the way")


def as_driven(table: MissionTable, vehicle: Thing, aboard: Container[Figure], path: Path) -> Path:
    """Under fog it may meet someone unseen, or a door shut since it was last seen, and then it stops."""
    for _, at, room in _obstacles(table, vehicle, aboard):
        if _runs_into(path, at, room):
            path = part_of(path, 0, stretches_within(path, at, room)[0][0])
    while table.setting.fog and length(path) and not has_room(table, path):
        path = part_of(path, 0, max(0.0, length(path) - BACK_OFF))
    return path
