"""Setting off a scenario's triggers, and the effects that are alike in every system.

Each system has a step named `trigger`, which takes a trigger's number and carries out its effects.
"""

from collections.abc import Callable

from skirmish.engine.events import Noted, Told
from skirmish.engine.values import Id, Point
from skirmish.engine.world import Step
from skirmish.systems.common.model import Effects
from skirmish.systems.common.state import AnyTable, change, record, standing, whereabouts
from skirmish.systems.common.walking import doorway_blocked


def spring(table: AnyTable, event: str, target: Id = "") -> None:
    """Set off the triggers that wait for `event`. Each goes off once."""
    for number, trigger in enumerate(table.setting.triggers):
        when = trigger.when
        if (when.event, when.target) == (event, target) and number not in table.ledger.sprung:
            record(table, sprung=(*table.ledger.sprung, number))
            if when.delay:
                record(table, due=(*table.ledger.due, (table.turn + when.delay, number)))
            else:
                table.then(Step("trigger", (number,)))


def spring_due(table: AnyTable) -> None:
    """As a turn begins."""
    if due := table.ledger.due:
        record(table, due=tuple(entry for entry in due if entry[0] > table.turn))
        table.then(*(Step("trigger", (number,)) for when, number in due if when <= table.turn))


def arrive(table: AnyTable, who: Id, room_near: Callable[[AnyTable, Point], Point]) -> None:
    if who in table.pieces and table[who].status == "reserve":
        figure = change(table, who, status="active", at=room_near(table, table[who].at))
        table.emit(Noted(figure=who, text=f"{figure.name} arrives{whereabouts(table, figure.at)}"))


def stage_effects(table: AnyTable, effects: Effects, room_near: Callable[[AnyTable, Point], Point]) -> None:
    """All but `alarm` and `disable`, which mean something different in each system."""
    board = table.setting.board
    if effects.say:
        table.emit(Told(text=effects.say))
    for who in effects.arrive:
        arrive(table, who, room_near)
    for names, state, done in ((effects.unlock, "closed", "unlocks"), (effects.lock, "locked", "locks")):
        for door in map(board.door_index.__getitem__, names):
            in_the_way = doorway_blocked(table, door, (figure.at for figure in standing(table)))
            if (table.ledger.doors.state(door) == "locked") != (state == "locked") and not in_the_way:
                record(table, doors=table.ledger.doors.with_state(door, state))
                table.emit(Noted(text=f"The {board.plan.doors[door].name} {done}"))
                if state != "locked":
                    spring(table, "unlock", board.plan.doors[door].id)


def room_near(table: AnyTable, at: Point) -> Point:
    """Where a base that appears at `at` stands, if someone is already there."""
    others = tuple(figure.at for figure in standing(table))
    stand: Point = table.setting.board.footing.nearest_stand(at, table.ledger.doors.shut, others)
    return stand
