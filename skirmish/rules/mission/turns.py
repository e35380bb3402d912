"""How every turn begins and ends, and the plainest order of play: each side's figures, one after another."""

from typing import Any

from skirmish.engine.events import TurnBegan
from skirmish.engine.world import NEXT_TURN, Table
from skirmish.rules.mission import (  # noqa: F401 - they add their steps to CORE
    any_order,
    keys,
    moving,
    ruses,
    things,
)
from skirmish.rules.mission.activation import act
from skirmish.rules.mission.battles import roll_for_lead
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.gadget_verbs import wind_on
from skirmish.rules.mission.gadgets import deployed
from skirmish.rules.mission.objectives import end_game, victor
from skirmish.rules.mission.state import CORE, MissionSetting, MissionTable, active, record
from skirmish.rules.mission.triggers import spring, spring_due
from skirmish.rules.mission.unease import keep_vigil


def start_mission(table: MissionTable) -> None:
    spring(table, "start")
    observe(table)


set_up = CORE.add("set_up")(start_mission)


def begin_turn(table: MissionTable | Table[Any, Any, Any], word: str = "Turn") -> None:
    table.turn += 1
    table.emit(TurnBegan(turn=table.turn, text=f"{word} {table.turn}"))
    if not isinstance(table.setting, MissionSetting):
        return
    if deployed(table):
        table.then(wind_on())
    if table.setting.battle and not table.setting.rolls_initiative:
        table.then(roll_for_lead())


def take_turns(table: MissionTable) -> None:
    """A whole turn, for a book that has no order of play of its own."""
    begin_turn(table)
    keep_vigil(table)
    spring_due(table)
    order = tuple(figure.id for side in table.setting.sides for figure in active(table, side))
    record(table, order=order)
    table.then(*map(act, order), judge())


CORE.add("turn")(take_turns)


def judge_the_turn(table: MissionTable) -> None:
    """End the game if it is decided, and else go on to the next turn."""
    record(table, order=(), acting="")
    if result := victor(table):
        end_game(table, result)
    table.then(NEXT_TURN)


judge = CORE.add("judge")(judge_the_turn)
