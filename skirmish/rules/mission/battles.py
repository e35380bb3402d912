"""Battles, in which both sides fight openly and on equal terms: the initiative, holding ground, and the decision.

All of it is ours.
"""

from fractions import Fraction

from skirmish.engine.questions import Rule, roll
from skirmish.engine.values import Id, Point, counted, sentence
from skirmish.engine.world import DRAW
from skirmish.rules.dice import die_of
from skirmish.rules.mission.contest import contest_of, record_contest, turns_held
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.state import CORE, Figure, MissionTable, thing_named
from skirmish.rules.mission.varying import objectives_of
from skirmish.rules.phrases import the


def side_that(side: str, one_does: str, many_do: str) -> str:
    """Such as "the Agents hold" or "the Crew holds"."""
    return f"the {side.title()} {many_do}" if side.endswith("s") else f"{the(side.title())} {one_does}"


def middle_of(table: MissionTable, zone: Id) -> Point:
    point = table.setting.board.zone_shapes[zone].point_on_surface()
    return point.x, point.y


def camp_of(table: MissionTable, side: str) -> Id:
    """The zone in which a side deploys, if it has one."""
    battle = table.setting.battle
    return battle.deploy.get(side, "") if battle else ""


def standing_in(table: MissionTable, side: str, zone: Id) -> list[Figure]:
    ours = (figure for figure in table.pieces.values() if figure.side == side and figure.standing)
    return [figure for figure in ours if zone in table.setting.board.zones_at(figure.at)]


@CORE.add("roll_for_lead")
def roll_for_lead(table: MissionTable) -> Rule[None]:
    def text(side: str) -> str:
        return sentence(f"{side_that(side, 'has', 'have')} the initiative")

    first, second = table.setting.sides
    prompt = f"Initiative: 1 to 3 for {the(first.title())}"
    detail = "That side goes first wherever the book does not say."
    lead = yield from roll(die_of((first,) * 3 + (second,) * 3, "lead", "", prompt, text, detail=detail))
    record_contest(table, contest_of(table)._replace(lead=lead))


def is_home(table: MissionTable, goal: Objective) -> bool:
    """Whether the item of a `deliver` is in its zone, in the hands of its side."""
    bearer = thing_named(table, goal.target, "item").holder
    return any(figure.id == bearer for figure in standing_in(table, goal.side, goal.to))


def _holding(table: MissionTable, goal: Objective) -> str:
    """What an objective that counts turns would score for now, if anything."""
    if goal.kind == "deliver" and goal.turns and is_home(table, goal):
        return f"the {thing_named(table, goal.target, 'item').name} at home"
    if goal.kind != "hold":
        return ""
    ours, theirs = (len(standing_in(table, s, goal.target)) for s in (goal.side, table.setting.opponent(goal.side)))
    return "the ground" if ours > theirs else ""


def score_the_turn(table: MissionTable) -> None:
    for goal in objectives_of(table):
        if goal.id not in table.ledger.met and (what := _holding(table, goal)):
            contest, turns = contest_of(table), turns_held(table, goal.id) + 1
            record_contest(table, contest._replace(held=tuple(sorted((dict(contest.held) | {goal.id: turns}).items()))))
            text = sentence(f"{side_that(goal.side, 'holds', 'hold')} {what}")
            table.note("", text, f"{turns} of {counted(goal.turns, 'turn')}.")


def score_of(table: MissionTable, side: str) -> int:
    return sum(turns_held(table, goal.id) for goal in objectives_of(table) if goal.side == side)


def share_standing(table: MissionTable, side: str) -> Fraction:
    """Whoever has got away counts as standing."""
    ours = [figure for figure in table.pieces.values() if figure.side == side and figure.status != "reserve"]
    return Fraction(sum(figure.standing or figure.status == "escaped" for figure in ours), len(ours) or 1)


def ahead_on_points(table: MissionTable) -> str:
    """At the turn limit: the side that has scored more turns, or else has lost less of its force, or else a draw."""
    first, second = table.setting.sides
    ours, theirs = ((score_of(table, side), share_standing(table, side)) for side in (first, second))
    return DRAW if ours == theirs else str(first if ours > theirs else second)
