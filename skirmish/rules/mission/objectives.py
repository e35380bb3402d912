"""Objectives, escaping, and the check for victory."""

from skirmish.engine.events import Achieved, Ended, Escaped
from skirmish.engine.values import Id, sentence
from skirmish.engine.world import DRAW, TIMEOUT
from skirmish.rules.mission.battles import ahead_on_points, is_home, score_the_turn, side_that
from skirmish.rules.mission.contest import turns_held
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.state import (
    DOWN,
    Figure,
    MissionTable,
    change,
    record,
    stage_turn,
    standing,
    thing_named,
)
from skirmish.rules.mission.triggers import spring, still_to_come
from skirmish.rules.mission.varying import objectives_of

KEPT = ("protect", "quiet")
"""Objectives that hold until they are broken, and so can never win a game by themselves."""


def required(table: MissionTable, side: str) -> list[Objective]:
    return [goal for goal in objectives_of(table) if goal.side == side and not goal.optional]


def met(table: MissionTable, goal: Objective) -> bool:
    return not failed(table, goal) if goal.kind in KEPT else goal.id in table.ledger.met


def failed(table: MissionTable, goal: Objective) -> bool:
    if goal.kind == "quiet":
        return bool(table.ledger.alarm)
    target = table.pieces.get(goal.target)
    if target is None or goal.id in table.ledger.met:
        return False
    if goal.kind == "defeat":
        return bool(target.status == "escaped")
    return goal.kind in ("protect", "escort") and table.setting.gone(target)


def ready(table: MissionTable, goal: Objective) -> bool:
    """Whether what must come first is done. An escape that names nothing waits for all the rest."""
    if goal.after:
        first = [other for other in objectives_of(table) if other.id in goal.after]
    elif goal.kind == "escape":
        first = [other for other in required(table, goal.side) if other.kind != "escape"]
    else:
        return True
    return all(met(table, other) for other in first)


def haul(table: MissionTable, side: str) -> int:
    """The worth of all that a side carries, or has carried off."""
    holders = {figure.id for figure in table.pieces.values() if figure.side == side}
    return sum(thing.value for thing in table.ledger.things if thing.holder in holders)


def _on_their_feet(table: MissionTable, side: str) -> list[Figure]:
    return [figure for figure in table.pieces.values() if figure.side == side and figure.standing]


def _achieved(table: MissionTable, goal: Objective, turn_ended: bool) -> bool:
    target = table.pieces.get(goal.target)
    match goal.kind:
        case "take" if goal.value:
            return haul(table, goal.side) >= goal.value
        case "take":
            holder = table.pieces.get(thing_named(table, goal.target, "item").holder)
            return holder is not None and holder.side == goal.side
        case "use":
            return thing_named(table, goal.target, "terminal").done
        case "reach":
            return any(goal.target in table.setting.board.zones_at(f.at) for f in _on_their_feet(table, goal.side))
        case "hold":
            return turns_held(table, goal.id) >= goal.turns
        case "deliver":
            return is_home(table, goal) and turns_held(table, goal.id) >= goal.turns
        case "defeat":
            return target is not None and target.status in DOWN
        case "escort":
            left = target is not None and target.status == "escaped"
            return left and goal.to in table.setting.board.zones_at(table[goal.target].at)
        case "escape":
            if _on_their_feet(table, goal.side):
                return False
            charges = [other.target for other in objectives_of(table) if other.kind == "escort"]
            gone = (f for f in table.pieces.values() if f.side == goal.side and f.status == "escaped")
            return any(f.id not in charges and table.setting.leads(f) for f in gone)
        case "survive":
            last = goal.turns or table.setting.turn_limit
            return turn_ended and stage_turn(table) >= last and bool(_on_their_feet(table, goal.side))
    return False


def review_objectives(table: MissionTable, turn_ended: bool = False) -> None:
    """An objective stays met once it is, except that an item can be dropped."""
    for goal in objectives_of(table):
        if goal.id not in table.ledger.met and _achieved(table, goal, turn_ended) and ready(table, goal):
            record(table, met=(*table.ledger.met, goal.id))
            table.emit(Achieved(text="Objective met", detail=f"{goal.text}."))
            spring(table, "objective", goal.id)
            review_objectives(table, turn_ended)


def review_losses(table: MissionTable) -> None:
    """After an item is dropped."""
    lost = [g.id for g in objectives_of(table) if g.kind == "take" and not _achieved(table, g, turn_ended=False)]
    record(table, met=tuple(goal for goal in table.ledger.met if goal not in lost))


def at_an_exit(table: MissionTable, figure: Figure) -> bool:
    """Whether he stands where anyone could ever leave the table."""
    zones = table.setting.board.zones_at(figure.at)
    for goal in objectives_of(table):
        if (goal.kind == "escape" and goal.target in zones) or (goal.kind == "escort" and goal.to in zones):
            return True
    return False


def way_out(table: MissionTable, figure: Figure) -> Objective | None:
    """The objective by which a figure would leave the table from where he stands."""
    zones = table.setting.board.zones_at(figure.at)
    expected = any((goal.kind, goal.target) == ("escort", figure.id) for goal in required(table, figure.side))
    for goal in objectives_of(table):
        leaves = goal.kind == "escape" and goal.side == figure.side and goal.target in zones and not expected
        escorted = goal.kind == "escort" and goal.target == figure.id and goal.to in zones
        if (leaves or escorted) and ready(table, goal):
            return goal
    return None


def try_to_escape(table: MissionTable, who: Id) -> None:
    figure = table[who]
    if figure.status == "active" and at_an_exit(table, figure) and way_out(table, figure):
        change(table, who, status="escaped")
        table.emit(Escaped(figure=who, text=f"{figure.name} gets away"))
        review_objectives(table)


def _wiped_out(table: MissionTable, side: str) -> bool:
    """Nobody is active, able to wake, or on the way. A battle does not wait for anyone to wake."""
    waits = not table.setting.battle
    coming = {who for number in still_to_come(table) for who in table.setting.triggers[number].do.arrive}
    return not any(
        f.standing or (waits and f.status == "unconscious" and not table.setting.gone(f)) or f.id in coming
        for f in table.pieces.values()
        if f.side == side
    )


def _has_won(table: MissionTable, side: str) -> bool:
    goals = required(table, side)
    return any(goal.kind not in KEPT for goal in goals) and all(met(table, goal) for goal in goals)


def _has_held(table: MissionTable, side: str) -> bool:
    """A side with nothing to do but keep something wins when time runs out, unless the other has just won."""
    goals = required(table, side)
    return stage_turn(table) >= table.setting.turn_limit and bool(goals) and all(met(table, goal) for goal in goals)


def _has_lost(table: MissionTable, side: str) -> bool:
    goals = required(table, side)
    if any(failed(table, goal) for goal in goals):
        return True
    if not _wiped_out(table, side):
        return False
    other = table.setting.opponent(side)
    # A side with a mission of its own must still finish it, however few are left to stop it.
    theirs = [goal for goal in required(table, other) if goal.kind not in KEPT]
    return not theirs or bool(goals) or _wiped_out(table, other)


def victor(table: MissionTable) -> str:
    """As a turn ends: those who can escape do, and then the winner, a draw or a time-out, if the game is over."""
    review_objectives(table)
    sides = table.setting.sides
    leaving = {goal.side for goal in objectives_of(table) if goal.kind in ("escape", "escort")}
    for _ in range(2):  # One figure's escape may free another to follow.
        for figure in standing(table):
            if (figure.side in leaving or figure.side not in sides) and table.setting.board.zones_at(figure.at):
                try_to_escape(table, figure.id)
    if table.setting.battle:
        score_the_turn(table)
    review_objectives(table, turn_ended=True)
    winners = [side for side in sides if _has_won(table, side)] or [side for side in sides if _has_held(table, side)]
    if not winners and (losers := [side for side in sides if _has_lost(table, side)]):
        winners = [table.setting.opponent(side) for side in ([s for s in losers if required(table, s)] or losers)]
    if winners:
        return str(winners[0]) if len(winners) == 1 else DRAW
    if stage_turn(table) < table.setting.turn_limit:
        return ""
    return ahead_on_points(table) if table.setting.battle else TIMEOUT


def end_game(table: MissionTable, result: str, detail: str = "") -> None:
    """The grade is from the first side's point of view."""
    first, second = table.setting.sides
    grade = {first: "loud" if table.ledger.alarm else "silent", second: "loss"}.get(result, result)
    won = sentence(side_that(result, "wins", "win"))
    table.finish(result, grade)
    table.emit(
        Ended(result=result, grade=grade, text={DRAW: "A draw", TIMEOUT: "Out of time"}.get(result, won), detail=detail)
    )
