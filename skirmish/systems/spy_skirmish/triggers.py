"""What a scenario's triggers and terminals do."""

from skirmish.engine.events import Noted, Told
from skirmish.engine.values import Point, listed
from skirmish.systems.spy_skirmish.alarm import raise_alarm, spring
from skirmish.systems.spy_skirmish.fog import observe
from skirmish.systems.spy_skirmish.model import Effects
from skirmish.systems.spy_skirmish.state import (
    STEPS,
    Spy,
    Thing,
    active,
    change,
    change_thing,
    record,
    standing,
    things,
    whereabouts,
)
from skirmish.systems.spy_skirmish.tables import AGENTS


@STEPS.add
def trigger(table: Spy, number: int) -> None:
    agents = active(table, AGENTS)
    take_effect(table, table.setting.triggers[number].do, agents[0].at if agents else (0.0, 0.0))


def take_effect(table: Spy, effects: Effects, at: Point) -> None:
    board = table.setting.board
    if effects.say:
        table.emit(Told(text=effects.say))
    for who in effects.arrive:
        if who in table.pieces and table[who].status == "reserve":
            figure = change(table, who, status="active", at=room_near(table, table[who].at))
            table.emit(Noted(figure=who, text=f"{figure.name} arrives{whereabouts(table, figure.at)}"))
    for names, state, done in ((effects.unlock, "closed", "unlocks"), (effects.lock, "locked", "locks")):
        for door in map(board.door_index.__getitem__, names):
            in_the_way = any(board.footing.obstacle(f.at, 1 << door) == "in a shut doorway" for f in standing(table))
            if (table.ledger.doors.state(door) == "locked") != (state == "locked") and not in_the_way:
                record(table, doors=table.ledger.doors.with_state(door, state))
                table.emit(Noted(text=f"The {board.plan.doors[door].name} {done}"))
                if state != "locked":
                    spring(table, "unlock", board.plan.doors[door].id)
    cameras = _wired(table, effects)
    for camera in cameras:
        change_thing(table, camera.id, done=True)
    if cameras:
        table.emit(Noted(text=f"{listed(c.name for c in cameras)} {'go' if cameras[1:] else 'goes'} dark"))
    if effects.alarm:
        raise_alarm(table, "The scenario", "", at, "It could not be helped.")
    observe(table)


def _wired(table: Spy, effects: Effects) -> list[Thing]:
    """The cameras that an effect puts out. One placed freely has no id in the scenario, and goes with any that has."""
    own = {camera.id for camera in table.setting.suggested_cameras}
    return [
        camera
        for camera in things(table, "camera")
        if not camera.done and (camera.id in effects.disable or (own and effects.disable and camera.id not in own))
    ]


def room_near(table: Spy, at: Point) -> Point:
    """Where a figure who appears at `at` stands, if someone is already there."""
    others = tuple(figure.at for figure in standing(table))
    return table.setting.board.footing.nearest_stand(at, table.ledger.doors.shut, others)
