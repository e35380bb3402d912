"""What is shown of a battle: where the sides deploy, the score, and the verdict."""

from collections.abc import Iterator

from skirmish.engine.scene import Area, Goal, Meter, Row, Scene, Style
from skirmish.engine.values import counted, listed, sentence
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
            style: Style = "goal" if table.setting.viewer in ("", side) else "restricted"
            yield Area(table.setting.board.zones[zone].outline, style, f"{side.title()} start here")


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
    if broken := [goal.text for goal in required(table, loser) if failed(table, goal)]:
        return sentence(f"{side_that(loser, 'has', 'have')} failed: {listed(broken)}.")
    if goals and all(met(table, goal) for goal in goals):
        return f"Done: {listed(goal.text for goal in goals)}."
    ours, theirs = score_of(table, winner), score_of(table, loser)
    if ours > theirs:
        return f"Time ran out, with {counted(ours, 'turn')} scored against {theirs}."
    return "Time ran out, and the winners had lost less of their force."
