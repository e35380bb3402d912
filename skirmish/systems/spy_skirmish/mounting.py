"""Placing cameras."""

from collections.abc import Iterable
from math import dist

import shapely

from skirmish.engine.questions import Choose, Option, Order, PickPoint, Rule, choose, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Point, Refused, counted
from skirmish.geometry.plane import bearing
from skirmish.rules.mission.state import Thing, active, things
from skirmish.rules.schema import fold, title_of
from skirmish.systems.spy_skirmish.noticing import camera_cone
from skirmish.systems.spy_skirmish.posting import check_ground
from skirmish.systems.spy_skirmish.state import STEPS, Spy, record
from skirmish.systems.spy_skirmish.tables import (
    AGENTS,
    ANTAGONISTS,
)

MOST_CAMERAS = 4


@STEPS.add("order_cameras")
def order_cameras(table: Spy) -> Rule[None]:
    count = yield from roll(
        Roll(
            key="cameras",
            figure=ANTAGONISTS,
            prompt="How many cameras: d3 + 1",
            dice=(3,),
            read=lambda total, _: total + 1,
            tell=lambda count: (f"The Antagonists have up to {counted(count, 'camera')}", "d3 + 1."),
        )
    )
    table.then(mount(count))


def camera_ids(taken: Iterable[Id]) -> list[Id]:
    """Ids for as many cameras as can be placed freely, unlike any that the scenario uses."""
    folded = {fold(name) for name in taken}
    names = (f"camera-{number}" for number in range(1, len(folded) + MOST_CAMERAS + 1))
    return [name for name in names if name not in folded][:MOST_CAMERAS]


def _covers_start(table: Spy, at: Point, facing: float) -> bool:
    """Whichever doors are open."""
    board, cone, start = table.setting.board, camera_cone(table.setting), table.setting.deployment.start
    field = board.sight.field(at, facing, cone.arc, cone.reach, 0)
    agents = [agent.at for agent in active(table, AGENTS)]
    return any(board.sight.touches(field, (p,), 0) for p in agents) or bool(
        start and shapely.intersects(field.shape, board.zone_shapes[start])
    )


def _camera(table: Spy, at: Point, facing: float) -> Thing:
    if _covers_start(table, at, facing):
        raise Refused("No camera may cover where the Agents start")
    others = (thing.id for thing in (*table.ledger.things, *table.setting.suggested_cameras))
    which = camera_ids((*table.pieces, *table.setting.board.door_index, *others))[0]
    return Thing(which, "camera", title_of(which), "cctv", at, facing)


@STEPS.add("mount")
def mount(table: Spy, left: int) -> Rule[None]:
    mounted = things(table, "camera")
    spare = [
        camera
        for camera in table.setting.suggested_cameras
        if all(dist(camera.at, other.at) > 0.5 for other in mounted)
        and not _covers_start(table, camera.at, camera.facing)
    ]

    def accept(order: Order) -> Thing:
        if order.verb == "suggested":
            if not spare:
                raise Refused("The scenario suggests no more")
            return spare[0]
        if len(order.points) != 2 or order.points[0] == order.points[1]:
            raise Refused("Give a second point, for it to face")
        check_ground(table, order.points[:1])
        return _camera(table, order.points[0], bearing(*order.points))

    camera = yield from choose(
        Choose(
            key="camera",
            seat=ANTAGONISTS,
            figure=ANTAGONISTS,
            prompt=f"Place a camera: {left} left",
            verbs=frozenset({"camera", "suggested"}),
            options=lambda: (
                Option(
                    "camera", "Camera", "cctv", "Click where it hangs, then where it points.", PickPoint(facing=True)
                ),
                *[Option("suggested", "Suggested", "check", "Put it where the scenario suggests.")] * bool(spare),
            ),
            accept=accept,
            pass_label="Place no more cameras",
        )
    )
    if camera:
        record(table, things=(*table.ledger.things, camera))
        table.then(*[mount(left - 1)] * (left > 1))
