"""What a scenario's triggers and terminals do."""

from skirmish.engine.events import Noted
from skirmish.engine.values import Point, listed
from skirmish.rules.mission.file import Effects
from skirmish.rules.mission.state import Thing, active, change_thing, room_near, things
from skirmish.rules.mission.triggers import stage_effects
from skirmish.systems.spy_skirmish.alarm import raise_alarm
from skirmish.systems.spy_skirmish.fog import observe
from skirmish.systems.spy_skirmish.state import STEPS, Spy
from skirmish.systems.spy_skirmish.tables import AGENTS


@STEPS.add("trigger")
def trigger(table: Spy, number: int) -> None:
    agents = active(table, AGENTS)
    take_effect(table, table.setting.triggers[number].do, agents[0].at if agents else (0.0, 0.0))


def take_effect(table: Spy, effects: Effects, at: Point) -> None:
    stage_effects(table, effects, room_near)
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
