"""What a job's triggers and terminals do."""

from skirmish.engine.events import Noted
from skirmish.engine.values import Point
from skirmish.rules.mission.file import Effects
from skirmish.rules.mission.state import room_near, standing
from skirmish.rules.mission.triggers import stage_effects
from skirmish.systems.heist.doors import broken_doors
from skirmish.systems.heist.noticing import observe
from skirmish.systems.heist.state import STEPS, Heist
from skirmish.systems.heist.suspicion import raise_alarm
from skirmish.systems.heist.tables import CREW
from skirmish.systems.heist.traps import change_trap


def take_effect(table: Heist, effects: Effects, at: Point, *, hacked: bool = False) -> None:
    """A hacker sees what he switches off. A trigger tells of no trap that is still hidden."""
    gone = [table.setting.board.plan.doors[number].id for number in broken_doors(table)]
    lockable = tuple(door for door in effects.lock if door not in gone)
    stage_effects(table, effects.model_copy(update={"lock": lockable}), room_near)
    for trap in table.ledger.traps:
        if trap.id in effects.disable and trap.armed:
            change_trap(table, trap.id, armed=False, located=trap.located or hacked)
            if trap.located or hacked:
                table.emit(Noted(text=f"The {trap.name} is switched off"))
    if effects.alarm:
        raise_alarm(table, "The scenario", "", at, "The police are called.")
    observe(table)


@STEPS.add("trigger")
def trigger(table: Heist, number: int) -> None:
    crew = [figure.at for figure in standing(table) if figure.side == CREW]
    take_effect(table, table.setting.triggers[number].do, crew[0] if crew else (0.0, 0.0))
