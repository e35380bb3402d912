"""Showing the vigil: what each watcher means to do next, with the odds of each branch, and the track of Unease."""

from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from skirmish.engine.rehearsal import table_at
from skirmish.engine.scene import Ghost, Line, Mark, Ring, Scene, Track
from skirmish.engine.values import Id, Path, counted, percent
from skirmish.geometry.plane import ahead, length, turn_between
from skirmish.rules.help import read_help
from skirmish.rules.mission.noises import way_to
from skirmish.rules.mission.reacting import reaction_of
from skirmish.rules.mission.ruses import FOUND_WITHIN, POUNCE
from skirmish.rules.mission.showing import Condition, next_stand
from skirmish.rules.mission.state import Figure, MissionTable, active, change
from skirmish.rules.mission.unease import STEP_WORDS
from skirmish.rules.mission.vigil import leader_of, lurk_of, search_of, vigil_of

REACTING_HELP = read_help(__file__)

A_PLACE = 0.6
"""The radius of the ring round what someone is going to look at."""
BEFORE_HIM = 1.3
"""A turn on the spot is drawn so far ahead, since he would hide it."""

_CAUSES = {"noise": "A noise", "door": "An open door", "dark": "No light", "prize": "Gone", "colleague": "Nobody here"}
_STAGES = {
    "going": "Going to look",
    "searching": "Looking about",
    "staring": "Turned to look",
    "returning": "Going back",
}


class Branch(NamedTuple):
    """One thing that a watcher's next move may be."""

    path: Path
    facing: float
    chance: Fraction = Fraction(1)


Routine = Callable[[Any, Any], list[Branch] | None]
"""A book's own next move for a watcher. None if it is not known, and no branch if he is held where he is."""


def with_vigil(shown: Scene, table: MissionTable, routine: Routine, moved: Collection[Id] = ()) -> Scene:
    """A scene with the track, and with what every watcher will do next. Some may have `moved` in this turn."""
    if not table.setting.vigilance:
        return shown
    moves = _branches(table, routine, moved) if vigil_of(table) else {}
    # A book's own picture of a next move knows nothing of what may take its place.
    details = (each for each in shown.details if not (moves.get(each[0]) and _is_next_move(each[1])))
    return shown._replace(
        marks=(*shown.marks, *_intent_marks(table, moves)),
        details=(*details, *_next_views(table, moves)),
        track=_unease_track(table),
    )


def _is_next_move(mark: Mark) -> bool:
    return isinstance(mark, Ghost) and mark.style == "next" and not mark.label


def _branches(table: MissionTable, routine: Routine, moved: Collection[Id]) -> dict[Id, list[Branch]]:
    """Every watcher's next move. Each is worked out after the sure moves of those who go before him."""
    vigilance, found = table.setting.vigilance, {}
    future = table_at(table, table.frozen())
    for watcher in vigilance.watchers(table) if vigilance else ():
        usual = routine(future, watcher)
        reaction = reaction_of(future, watcher, table.turn + (watcher.id in moved)) if usual != [] else None
        moves = [Branch(reaction.path, reaction.facing)] if reaction else usual or []
        if len(moves) == 1:
            change(future, watcher.id, at=moves[0].path[-1], facing=moves[0].facing)
        found[watcher.id] = moves
    return found


def _changes(watcher: Figure, branch: Branch) -> bool:
    return bool(length(branch.path)) or abs(turn_between(watcher.facing, branch.facing)) > 1


def _intent_marks(table: MissionTable, moves: dict[Id, list[Branch]]) -> Iterator[Mark]:
    """Those that are always drawn. A move that is sure has no odds on it."""
    for who, own in moves.items():
        watcher, search = table[who], search_of(table, who)
        if search and search.stage != "returning":
            way = way_to(table, watcher, search.at) if search.stage == "going" else None
            yield from [Line(way.points, "heard")] if way else ()
            yield Ring(search.at, A_PLACE, "heard", _CAUSES[search.cause] if search.stage != "searching" else "")
        for branch in (branch for branch in own if _changes(watcher, branch)):
            end = (
                branch.path[-1]
                if length(branch.path) > BEFORE_HIM / 2
                else ahead(watcher.at, branch.facing, BEFORE_HIM)
            )
            yield from [Line(branch.path, "next")] if length(branch.path) else ()
            yield Ghost(end, branch.facing, "next", percent(branch.chance) if own[1:] else "")
    for figure in active(table, table.setting.sides[0]) if moves else ():
        lurk = lurk_of(table, figure)
        if lurk.quarry or lurk.hiding:
            yield Ring(figure.at, (POUNCE if lurk.quarry else FOUND_WITHIN) + 0.5, "band")


def _next_views(table: MissionTable, moves: dict[Id, list[Branch]]) -> Iterator[tuple[Id, Mark]]:
    """For whoever is pointed at: what he would see after each branch."""
    vigilance = table.setting.vigilance
    for who, own in moves.items():
        watcher = table[who]
        cone = vigilance.cone(table, watcher) if vigilance else None
        for branch in (branch for branch in own if _changes(watcher, branch)):
            yield who, next_stand(branch.path[-1], branch.facing, cone)


def vigil_states(table: MissionTable, figure: Figure) -> Iterable[Condition]:
    """For a figure's badge and card."""
    vigilance = table.setting.vigilance
    if not (vigilance and figure.status == "active" and vigilance.is_calm(table)):
        return ()
    search, lurk = search_of(table, figure.id), lurk_of(table, figure)
    badge = "?" if search and search.stage != "returning" else "undo-2"
    return (
        (search, badge, _STAGES[search.stage] if search else ""),
        (leader_of(table, figure.id), "users", "Paired up"),
        (lurk.quarry, "crosshair", "Lying in wait"),
        (lurk.hiding, "eye-off", "In hiding"),
        (lurk.peephole, "scan-eye", "Peeking"),
    )


def _unease_track(table: MissionTable) -> Track | None:
    vigil, vigilance = vigil_of(table), table.setting.vigilance
    if not (vigilance and vigilance.rise and vigilance.is_calm(table)):
        return None
    unease, level = (vigil.unease, vigil.level) if vigil else (0, 0)
    steps = tuple(STEP_WORDS[step] for step in vigilance.steps)
    if level == len(steps):
        return Track("Unease", steps, level, vigilance.rise, vigilance.rise, "At its height")
    gathered = min(vigilance.rise, unease - level * vigilance.rise)
    turns = max(1, vigilance.rise - gathered)
    when = "next turn" if turns == 1 else f"in {counted(turns, 'turn')}"
    return Track("Unease", steps, level, gathered, vigilance.rise, f"{steps[level][0]} {when}")
