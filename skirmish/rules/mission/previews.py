"""What the previews of every system on a map show alike."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Ghost, Line, Mark
from skirmish.engine.values import Path, Refused
from skirmish.engine.world import AnyWorld
from skirmish.rules.mission.state import MissionTable


def out_of_fire(table: MissionTable) -> str:
    """Under fog someone unseen may still have a shot."""
    return "and out of the fire of all whom you can see" if table.setting.fog else "and out of every line of fire"


def refused_marks(
    world: AnyWorld, question: Choose[Any], order: Order, way: Callable[[], Path], walks: tuple[str, ...] = ("move",)
) -> tuple[Mark, ...]:
    """An order to walk is barred along its `way`, if there is one. Any other is barred in straight lines."""
    if question.key != "turn" or not order.points:
        return ()
    path = (world.pieces[question.figure].at, *order.points)
    if order.verb in walks:
        with suppress(Refused):
            path = way()
    return (Line(path, "barred"), Ghost(path[-1], 0, "barred"))
