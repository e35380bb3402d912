"""Setting off a scenario's triggers, and the effects that are alike in every system.

Each system has a step named `trigger`, which takes a trigger's number and carries out its effects.
"""

from collections.abc import Callable

from skirmish.engine.events import Noted, Told
from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import Step
from skirmish.rules.mission.file import Effects
from skirmish.rules.mission.state import MissionTable, change, doorway_blocked, record, standing, whereabouts


def spring(table: MissionTable, event: str, target: Id = "") -> None:
    """Set off the triggers that wait for `event`."""
    for number, trigger in enumerate(table.setting.triggers):
        if (trigger.when.event, trigger.when.target) == (event, target):
            _set_off(table, number)


def spring_entered(table: MissionTable, who: Id, path: Path = ()) -> None:
    """Set off the `enter` triggers of the zones that a figure passes through on `path`, or with none, stops in."""
    figure, board = table[who], table.setting.board
    if figure.side != table.setting.sides[0]:
        return
    for number, trigger in enumerate(table.setting.triggers):
        when = trigger.when
        if when.event != "enter":
            continue
        if path:
            entered = when.passing and board.passes_through(when.target, path)
        else:
            entered = when.target in board.zones_at(figure.at)
        if entered:
            _set_off(table, number)


def _set_off(table: MissionTable, number: int) -> None:
    """Each goes off once."""
    if number in table.ledger.sprung:
        return
    record(table, sprung=(*table.ledger.sprung, number))
    if delay := table.setting.triggers[number].when.delay:
        record(table, due=(*table.ledger.due, (table.turn + delay, number)))
    else:
        table.then(Step("trigger", (number,)))


def spring_due(table: MissionTable) -> None:
    """As a turn begins."""
    if due := table.ledger.due:
        record(table, due=tuple(entry for entry in due if entry[0] > table.turn))
        table.then(*(Step("trigger", (number,)) for when, number in due if when <= table.turn))


def arrive(table: MissionTable, who: Id, room_near: Callable[[MissionTable, Point], Point]) -> None:
    if who in table.pieces and table[who].status == "reserve":
        figure = change(table, who, status="active", at=room_near(table, table[who].at))
        table.emit(Noted(figure=who, text=f"{figure.name} arrives{whereabouts(table, figure.at)}"))


def stage_effects(table: MissionTable, effects: Effects, room_near: Callable[[MissionTable, Point], Point]) -> None:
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
