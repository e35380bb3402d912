"""What every mission shows on the table: its goals, exits, and where figures were last seen."""

from collections.abc import Iterator

from skirmish.engine.scene import Area, Goal, Token, Tone
from skirmish.engine.values import Fact
from skirmish.engine.world import AnyWorld
from skirmish.geometry.board import Board
from skirmish.rules.mission.objectives import KEPT, failed, met
from skirmish.rules.mission.state import MissionTable, stage_turn


def goals(table: MissionTable) -> Iterator[Goal]:
    for goal in table.setting.objectives:
        done = met(table, goal) and (goal.kind not in KEPT or table.result == goal.side)
        text = f"Bonus: {goal.text[:1].lower()}{goal.text[1:]}" if goal.optional else goal.text
        yield Goal(goal.side, text, "failed" if failed(table, goal) else "met" if done else "open")


def goal_areas(table: MissionTable) -> Iterator[Area]:
    zones, objectives = table.setting.board.zones, table.setting.objectives
    # A room is already named on its floor, so it needs no outline as well.
    labels = {g.target: "Goal" for g in objectives if g.kind == "reach" and not met(table, g)}
    labels = {zone: label for zone, label in labels.items() if not zones[zone].floor}
    labels |= {g.to or g.target: "Exit" for g in objectives if g.kind in ("escape", "escort")}
    return (Area(zones[zone].outline, "goal", label) for zone, label in labels.items())


def memories(table: MissionTable) -> Iterator[Token]:
    for lead in table.ledger.sightings:
        if lead.figure not in table.pieces:
            tone: Tone = "theirs" if lead.side == table.setting.sides[0] else "ours"
            note = f"Last seen here in turn {max(lead.turn, table.turn - stage_turn(table) + 1)}."
            yield Token(lead.figure, lead.at, 0, lead.name, "circle-help", tone, "memory", note=note)


def clock(table: MissionTable, word: str = "Turn") -> str:
    """Turns count on through the stages of a game, so a later stage's limit is added to those played before it."""
    played = stage_turn(table)
    return f"{word} {table.turn} of {table.turn - played + table.setting.turn_limit}" if played else "Set-up"


def mission_facts(board: Board, world: AnyWorld) -> dict[str, Fact]:
    """The facts that every system on a map has."""
    facts: dict[str, Fact] = {"turn": world.turn, "result": world.result, "grade": world.grade}
    facts["alarm"] = world.ledger.alarm
    for f in world.pieces.values():
        facts |= {f"{f.id}.status": f.status, f"{f.id}.x": f.at[0], f"{f.id}.y": f.at[1], f"{f.id}.facing": f.facing}
    for number, door in enumerate(board.plan.doors):
        facts[f"{door.id}.state"] = world.ledger.doors.state(number)
    for thing in world.ledger.things:
        if thing.kind == "item":
            facts[f"{thing.id}.holder"] = thing.holder or "none"
        elif thing.kind == "terminal":
            facts[f"{thing.id}.used"] = thing.done
    return facts
