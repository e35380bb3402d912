"""What is shown of a battle: where the sides deploy, the score, and the verdict."""

from collections.abc import Iterator

from skirmish.engine.scene import Area, Goal, Meter, Row, Scene, Style
from skirmish.engine.values import counted, sentence
from skirmish.engine.world import DRAW
from skirmish.rules.mission.battles import camp_of, score_of, share_standing, side_that
from skirmish.rules.mission.contest import contest_of
from skirmish.rules.mission.objectives import failed, met, required
from skirmish.rules.mission.state import MissionTable, stage_turn
from skirmish.rules.system import Verdict


def as_a_battle(table: MissionTable, scene: Scene) -> Scene:
    """The Alarm means nothing here, so the lamps keep their colours and its meter gives way to the score."""
    camps = () if stage_turn(table) else tuple(_camps(table))
    goals = (*scene.goals, *_plain_goals(table))
    return scene._replace(marks=(*scene.marks, *camps), goals=goals, meter=_meter(table, scene.meter), alarm=False)


def _camps(table: MissionTable) -> Iterator[Area]:
    for side in table.setting.sides:
        if zone := camp_of(table, side):
            # A side's own has no label, which would hide the figures that it is placing.
            label = "" if side == table.setting.viewer else sentence(f"{side_that(side, 'starts', 'start')} here")
            style: Style = "goal" if side == (table.setting.viewer or table.setting.sides[0]) else "watch"
            yield Area(table.setting.board.zones[zone].outline, style, label)


def _plain_goals(table: MissionTable) -> Iterator[Goal]:
    sides = table.setting.sides
    for side in sides if not any(required(table, each) for each in sides) else ():
        has_lost = table.result == table.setting.opponent(side)
        yield Goal(
            side, "Be the last side standing", "met" if table.result == side else "failed" if has_lost else "open"
        )


def _meter(table: MissionTable, usual: Meter | None) -> Meter:
    lead = contest_of(table).lead
    detail = f"Initiative: {lead.title()}" if lead and stage_turn(table) else ""
    if table.setting.rolls_initiative and usual:
        detail = usual.detail
    if all(
        any(goal.turns and goal.kind != "survive" for goal in required(table, side)) for side in table.setting.sides
    ):
        score = " · ".join(f"{side.title()} {score_of(table, side)}" for side in table.setting.sides)
        return Meter(score, detail, "flag", "attention")
    return Meter("Battle", detail, "swords", "attention")


def battle_verdict(table: MissionTable) -> Verdict:
    sides, rows = table.setting.sides, []
    for side in sides:
        ours = [figure for figure in table.pieces.values() if figure.side == side and figure.status != "reserve"]
        rows.append(Row(side.title(), f"{share_standing(table, side) * len(ours)} of {len(ours)}"))
    if table.result == DRAW:
        return Verdict("A draw", "Neither side came out ahead.", "attention", "Left standing", tuple(rows))
    title, why = sentence(side_that(table.result, "wins", "win")), _why(table, table.result)
    return Verdict(title, why, "ours" if table.result == sides[0] else "theirs", "Left standing", tuple(rows))


def _why(table: MissionTable, winner: str) -> str:
    loser, goals = table.setting.opponent(winner), required(table, winner)
    if not share_standing(table, loser):
        return sentence(f"{side_that(loser, 'has', 'have')} nobody left standing.")
    if any(failed(table, goal) for goal in required(table, loser)):
        return sentence(f"{side_that(loser, 'has', 'have')} failed in the mission.")
    ours, theirs = score_of(table, winner), score_of(table, loser)
    score = f"{counted(ours, 'turn')} scored against {theirs}"
    if not (goals and all(met(table, goal) for goal in goals)):
        return f"Time ran out, with {score if ours > theirs else 'the winners less badly mauled'}."
    if all(goal.kind == "survive" for goal in goals):
        return "They have held out until the end."
    return f"The objective is met, with {score}." if ours else "The objective is met."
