"""Setting off a scenario's triggers, and the Alarm."""

from skirmish.engine.events import Alerted
from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import Step
from skirmish.rules.mission.file import ALWAYS
from skirmish.rules.mission.state import CORE, MissionTable, record, stage_turn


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
        table.then(_going_off(table, number))


def _going_off(table: MissionTable, number: int) -> Step:
    return Step("trigger" if table.setting.triggers[number].when.chance == ALWAYS else "chance_it", (number,))


@CORE.add("chance_it")
def chance_it(table: MissionTable, number: int) -> Rule[None]:
    chance = table.setting.triggers[number].when.chance
    holds = Roll(
        key=f"trigger {number}",
        figure="",
        prompt="Does their luck hold?",
        dice=(ALWAYS,),
        read=lambda face, _: face > chance,
        tell=lambda held: ("Their luck holds" if held else "Their luck runs out", f"It fails on {chance} or less."),
        side=table.setting.sides[0],
    )
    if not (yield from roll(holds)):
        table.then(Step("trigger", (number,)))


def spring_due(table: MissionTable) -> None:
    """As a turn begins."""
    if due := table.ledger.due:
        record(table, due=tuple(entry for entry in due if entry[0] > table.turn))
        table.then(*(_going_off(table, number) for when, number in due if when <= table.turn))
    for number, trigger in enumerate(table.setting.triggers):
        if trigger.when.event == "turn" and trigger.when.turn == stage_turn(table):
            _set_off(table, number)


def still_to_come(table: MissionTable) -> list[int]:
    """The triggers that wait for nothing but time."""
    triggers, last = table.setting.triggers, table.setting.turn_limit
    timed = (number for number, trigger in enumerate(triggers) if stage_turn(table) < trigger.when.turn <= last)
    return [*(number for _, number in table.ledger.due), *timed]


def raise_alarm(table: MissionTable, cause: str, who: Id, at: Point, detail: str) -> bool:
    """Whether this is what raised it. It stays up for the rest of the game."""
    if table.ledger.alarm:
        return False
    record(table, alarm=True)
    table.emit(Alerted(figure=who, at=at, cause=cause, text="The Alarm is raised!", detail=detail))
    spring(table, "alarm")
    return True
