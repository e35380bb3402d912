"""Objectives, escaping, and the check for victory."""

from skirmish.engine.events import Achieved, Ended, Noted
from skirmish.engine.values import Id
from skirmish.engine.world import DRAW, TIMEOUT
from skirmish.systems.spy_skirmish.alarm import spring
from skirmish.systems.spy_skirmish.model import Objective
from skirmish.systems.spy_skirmish.state import (
    DOWN,
    Figure,
    Spy,
    change,
    opponent,
    record,
    standing,
    thing_named,
)
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS, CIVILIANS

KEPT = ("protect", "quiet")
"""Objectives that hold until they are broken, and so can never win a game by themselves."""


def required(table: Spy, side: str) -> list[Objective]:
    return [goal for goal in table.setting.objectives if goal.side == side and not goal.optional]


def met(table: Spy, goal: Objective) -> bool:
    return not failed(table, goal) if goal.kind in KEPT else goal.id in table.ledger.met


def failed(table: Spy, goal: Objective) -> bool:
    if goal.kind == "quiet":
        return table.ledger.alarm
    target = table.pieces.get(goal.target)
    spoilt_by = {"protect": "dead", "escort": "dead", "defeat": "escaped"}.get(goal.kind)
    return target is not None and target.status == spoilt_by and goal.id not in table.ledger.met


def ready(table: Spy, goal: Objective) -> bool:
    """Whether what must come first is done. An escape that names nothing waits for all the rest."""
    first = [other for other in table.setting.objectives if other.id in goal.after]
    if goal.kind == "escape" and not goal.after:
        first = [other for other in required(table, goal.side) if other.kind != "escape"]
    return all(met(table, other) for other in first)


def _achieved(table: Spy, goal: Objective, turn_ended: bool) -> bool:
    ours = [figure for figure in table.pieces.values() if figure.side == goal.side]
    target = table.pieces.get(goal.target)
    match goal.kind:
        case "take":
            return thing_named(table, goal.target, "item").holder in [figure.id for figure in ours]
        case "use":
            return thing_named(table, goal.target, "terminal").done
        case "reach":
            return any(f.standing and goal.target in table.setting.board.zones_at(f.at) for f in ours)
        case "defeat":
            return target is not None and target.status in DOWN
        case "escort":
            left = target is not None and target.status == "escaped"
            return left and goal.to in table.setting.board.zones_at(table[goal.target].at)
        case "escape":
            got_away = any(f.status == "escaped" and f.rank != "civilian" for f in ours)
            return got_away and not any(f.standing for f in ours)
        case "survive":
            last = goal.turns or table.setting.turn_limit
            return turn_ended and table.turn >= last and any(f.standing for f in ours)
    return False


def review_objectives(table: Spy, turn_ended: bool = False) -> None:
    """An objective stays met once it is, except that an item can be dropped."""
    for goal in table.setting.objectives:
        if goal.id not in table.ledger.met and ready(table, goal) and _achieved(table, goal, turn_ended):
            record(table, met=(*table.ledger.met, goal.id))
            table.emit(Achieved(text="Objective met", detail=f"{goal.text}."))
            spring(table, "objective", goal.id)
            review_objectives(table, turn_ended)


def lose_objective(table: Spy, item: Id) -> None:
    lost = [goal.id for goal in table.setting.objectives if (goal.kind, goal.target) == ("take", item)]
    record(table, met=tuple(goal for goal in table.ledger.met if goal not in lost))


def way_out(table: Spy, figure: Figure) -> Objective | None:
    """The objective by which a figure would leave the table from where he stands."""
    zones = table.setting.board.zones_at(figure.at)
    expected = any((goal.kind, goal.target) == ("escort", figure.id) for goal in required(table, figure.side))
    for goal in table.setting.objectives:
        leaves = goal.kind == "escape" and goal.side == figure.side and goal.target in zones and not expected
        escorted = goal.kind == "escort" and goal.target == figure.id and goal.to in zones
        if (leaves or escorted) and ready(table, goal):
            return goal
    return None


def try_to_escape(table: Spy, who: Id) -> None:
    figure = table[who]
    if figure.status == "active" and way_out(table, figure):
        change(table, who, status="escaped")
        table.emit(Noted(figure=who, text=f"{figure.name} gets away"))
        review_objectives(table)


def _wiped_out(table: Spy, side: str) -> bool:
    """Nobody is active, able to wake, or on the way."""
    coming = {who for _, number in table.ledger.due for who in table.setting.triggers[number].do.arrive}
    return not any(
        figure.side == side and (figure.standing or figure.status == "unconscious" or figure.id in coming)
        for figure in table.pieces.values()
    )


def _has_won(table: Spy, side: str) -> bool:
    goals = required(table, side)
    return any(goal.kind not in KEPT for goal in goals) and all(met(table, goal) for goal in goals)


def _has_held(table: Spy, side: str) -> bool:
    """A side with nothing to do but keep something wins when time runs out, unless the other has just won."""
    goals = required(table, side)
    return table.turn >= table.setting.turn_limit and bool(goals) and all(met(table, goal) for goal in goals)


def _has_lost(table: Spy, side: str) -> bool:
    goals = required(table, side)
    if any(failed(table, goal) for goal in goals):
        return True
    # A side with a mission of its own must still finish it, however few are left to stop it.
    theirs = [goal for goal in required(table, opponent(side)) if goal.kind not in KEPT]
    return _wiped_out(table, side) and (not theirs or bool(goals) or _wiped_out(table, opponent(side)))


def check_victory(table: Spy) -> None:
    review_objectives(table)
    leaving = {goal.side for goal in table.setting.objectives if goal.kind in ("escape", "escort")} | {CIVILIANS}
    for _ in range(2):  # One figure's escape may free another to follow.
        for figure in [f for f in standing(table) if f.side in leaving and table.setting.board.zones_at(f.at)]:
            try_to_escape(table, figure.id)
    review_objectives(table, turn_ended=True)
    sides = (AGENTS, ANTAGONISTS)
    winners = [side for side in sides if _has_won(table, side)] or [side for side in sides if _has_held(table, side)]
    if not winners and (losers := [side for side in sides if _has_lost(table, side)]):
        winners = [opponent(side) for side in ([s for s in losers if required(table, s)] or losers)]
    if winners:
        end_game(table, winners[0] if len(winners) == 1 else DRAW)
    elif table.turn >= table.setting.turn_limit:
        end_game(table, TIMEOUT)


def end_game(table: Spy, result: str, detail: str = "") -> None:
    grade = {AGENTS: "loud" if table.ledger.alarm else "silent", ANTAGONISTS: "loss"}.get(result, result)
    text = {DRAW: "A draw", TIMEOUT: "Out of time"}.get(result, f"The {result.title()} win")
    table.finish(result, grade)
    table.emit(Ended(result=result, grade=grade, text=text, detail=detail))
