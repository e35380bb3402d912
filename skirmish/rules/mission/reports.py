"""Which events a side is told of under fog, and how much of each."""

from dataclasses import replace
from itertools import groupby
from math import dist
from typing import Any

from skirmish.engine.events import (
    Achieved,
    Alerted,
    Burst,
    Ended,
    Event,
    Fired,
    Fought,
    Moved,
    Noted,
    Overruled,
    Rolled,
    Told,
    TurnBegan,
)
from skirmish.engine.values import sentence
from skirmish.engine.world import NONE, AnyWorld, Table
from skirmish.geometry.plane import BASE, runs_of, samples
from skirmish.geometry.space import Inches
from skirmish.rules.mission.fog import in_sight
from skirmish.rules.mission.memory import is_told, onlookers
from skirmish.rules.mission.state import (
    MissionSetting,
    MissionTable,
    stage_turn,
)
from skirmish.rules.mission.views import view
from skirmish.rules.rulings import as_told


def witnessed(
    setting: MissionSetting[Any, Any], before: AnyWorld, after: AnyWorld, event: Event, side: str
) -> Event | None:
    """The second side are the defenders, who always know why the Alarm was raised."""
    if isinstance(event, Overruled):
        return as_told(event, side)
    if not setting.fog or isinstance(event, Ended | TurnBegan):
        return event
    if event.figure in setting.sides and event.figure not in after.pieces:
        return event if event.figure == side else None
    who = after.pieces.get(event.figure)
    if who is None:
        return _impersonal(setting, before, after, event, side)
    if who.side == side:
        return event
    tables = [Table(setting, world) for world in (before, after)]
    if not stage_turn(tables[1]):
        return None
    if isinstance(event, Moved):
        return _glimpsed(tables[1], event, side)
    if any(in_sight(table, onlookers(table, side), table[who.id].at) for table in tables if who.id in table.pieces):
        return event
    if isinstance(event, Alerted):
        if side == setting.sides[1]:
            return replace(event, figure="")
        return Alerted(at=(0, 0), cause="Unseen", text=event.text, detail="You did not see why.")
    if isinstance(event, Burst):
        if any(_is_near(table, side, event) for table in tables):
            return replace(event, figure="", path=event.path[-1:], text="A grenade bursts", detail="")
        return Noted(text="A grenade bursts, out of sight")
    if isinstance(event, Fired | Fought):
        return Noted(text="Sounds of a fight, out of sight") if after.ledger.alarm else None
    if isinstance(event, Rolled) and event.side == side:
        return replace(event, figure="", text="Someone unseen hears you", detail="")
    return None


def _is_near(table: MissionTable, side: str, burst: Burst) -> bool:
    """Whether any of a side can see a burst, or is within its reach."""
    at, eyes = burst.path[-1], onlookers(table, side)
    distance = Inches(table.setting.board).distance
    reach = max((dist(at, corner) for corner in burst.area), default=0.0)
    return in_sight(table, eyes, at) or any(distance(figure.at, at) <= reach + BASE for figure in eyes)


def _glimpsed(table: MissionTable, event: Moved, side: str) -> Moved | None:
    """The last stretch of a move that `side` could see."""
    eyes = onlookers(table, side)
    parts = (groupby(samples(part, 0.5), lambda p: in_sight(table, eyes, p)) for _, part in runs_of(event.path))
    stretches = [(seen, tuple(run)) for part in parts for seen, run in part]
    if not (runs := [run for seen, run in stretches if seen]):
        return None
    if len(runs) == len(stretches):
        return event
    names = {thing.id: thing.name for thing in table.ledger.things} | {f.id: f.name for f in table.pieces.values()}
    return Moved(figure=event.figure, path=runs[-1], text=f"{sentence(names[event.figure])} is glimpsed on the move")


def _impersonal(
    setting: MissionSetting[Any, Any], before: AnyWorld, after: AnyWorld, event: Event, side: str
) -> Event | None:
    """An event that is about a door, a vehicle or the mission is told to those who know of what it reports."""
    table = Table(setting, after)
    if isinstance(event, Moved):
        return _glimpsed(table, event, side)
    if isinstance(event, Alerted) or after.result != NONE:
        return event
    step = before.agenda[0] if before.agenda else None
    if step and (step.name == "chance_it" or (step.name == "trigger" and isinstance(event, Told))):
        return event if is_told(table, side, step.args[0]) else None
    was, now, known = before.ledger, after.ledger, view(setting, after, side).ledger
    if isinstance(event, Achieved):
        return event if set(now.met) - set(was.met) <= set(known.met) else None
    changed = set(now.things) - set(was.things)
    if isinstance(event, Told):
        return event if {thing for thing in changed if thing.kind == "terminal"} <= set(known.things) else None
    doors = [n for n in range(len(setting.board.plan.doors)) if was.doors.state(n) != now.doors.state(n)]
    knows = changed <= set(known.things) and all(known.doors.state(n) == now.doors.state(n) for n in doors)
    return event if knows else None
