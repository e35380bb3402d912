"""A watcher's move when he is off his round: going to look, searching, coming back, or following his partner.

No die is rolled for any of it, so it can be drawn beforehand and planned on.
"""

from typing import NamedTuple

from skirmish.engine.rehearsal import table_at
from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.facing import glance, open_facing
from skirmish.geometry.plane import bearing, last_heading, length
from skirmish.geometry.space import Grid
from skirmish.geometry.squares import Way
from skirmish.rules.mission.noises import LOOKS, way_to
from skirmish.rules.mission.patrols import Duty, mobile_beat, walk_along
from skirmish.rules.mission.squares import as_far_as
from skirmish.rules.mission.state import Figure, MissionTable, change, distance, is_clear, space_of, whereabouts
from skirmish.rules.mission.vigil import TURN, Search, in_force, leader_of, put_search, search_of, vigil_of

STAND_OFF = 1.5
"""He stops so far short of what he has come to look at, or of the one whom he follows."""
HOME = 0.05
A_SEARCHING_LOOK = 100.0
"""How far to each side he turns his head when he searches, in degrees."""
SWEEP = (0, -90, 0, 90)
"""A sentry's turn from his usual facing, in each of four turns."""
CATCHING_UP = 2.0
"""How much further than others one of a pair walks."""


class Reaction(NamedTuple):
    """A move that is worked out and not yet made. `search` is what is then left of his."""

    path: Path
    facing: float
    search: Search | None = None
    text: str = ""


def reaction_of(table: MissionTable, watcher: Figure, turn: int | None = None) -> Reaction | None:
    """His move in this turn or another. None if he keeps to his book's own routine."""
    vigil, vigilance = vigil_of(table), table.setting.vigilance
    if vigil is None or vigilance is None:
        return None
    if search := search_of(table, watcher.id):
        return _STAGES[search.stage](table, watcher, search)
    if leader := table.pieces.get(leader_of(table, watcher.id)):
        return _follow(table, watcher, leader)
    sweeps = watcher.id in vigilance.sweepers or (in_force(table, TURN) and vigilance.is_sentry(watcher))
    post = next((post for post in vigil.posts if post.who == watcher.id), None) if sweeps else None
    if post is None or distance(table, post.at, watcher.at) > STAND_OFF:
        return None
    aside = SWEEP[((turn or table.turn) - table.ledger.began) % len(SWEEP)]
    facing = glance(space_of(table).board, watcher.at, post.facing, aside) if aside else post.facing
    return Reaction((watcher.at,), facing)


def react(table: MissionTable, who: Id) -> Reaction | None:
    """Move his search on. The caller makes the move, since books differ in what comes of one."""
    reaction = reaction_of(table, table[who])
    if reaction and search_of(table, who):
        put_search(table, who, reaction.search)
        if reaction.text:
            table.note(who, f"{table[who].name} {reaction.text}")
    return reaction


def poses_ahead(table: MissionTable, watcher: Figure, duty: Duty | None, speed: float) -> list[tuple[Point, float]]:
    """For a bot: where a watcher will stand and face after each of his next two moves, as far as that is sure.

    It is empty for someone on a plain patrol in a scenario without these rules, whom there is a quicker way to foresee.
    """
    if not (table.setting.vigilance or (duty and (duty.loop or duty.halts))):
        return []
    future, poses = table_at(table, table.frozen()), []
    for turn in (table.turn, table.turn + 1):
        future.turn = turn
        if duty and duty.paused >= turn:
            pass
        elif reaction := react(future, watcher.id):
            watcher = change(future, watcher.id, at=reaction.path[-1], facing=reaction.facing)
        elif duty and duty.patrol:
            path, facing, duty = mobile_beat(future, watcher, duty, speed)
            watcher = change(future, watcher.id, at=path[-1], facing=facing)
        elif duty:
            break
        poses.append((watcher.at, watcher.facing))
    return poses


def furthest_reaction(table: MissionTable, watcher: Figure) -> float:
    """How far something could take him from his place in one move."""
    vigilance = table.setting.vigilance
    if vigilance is None:
        return 0.0
    return vigilance.pace(table, watcher) + (CATCHING_UP if leader_of(table, watcher.id) else 0)


def _towards(table: MissionTable, watcher: Figure, goal: Point, short: float = 0.0) -> tuple[Path, bool]:
    """His walk to within `short` of a place, and whether that gets him there."""
    way, far = way_to(table, watcher, goal), furthest_reaction(table, watcher)
    if way is None:
        return (watcher.at,), False
    on_squares = isinstance(table.setting.space, Grid)
    left = (way.cost if on_squares else length(way.points)) - short
    path = _walked(table, watcher, Way(way.points, way.cost), min(far, left))
    if short and left <= far and not is_clear(table, path[-1], goal):
        # From there a corner or a door would hide it, so he goes right up to it.
        return _towards(table, watcher, goal)
    return path, left <= far


def _walked(table: MissionTable, watcher: Figure, way: Way, far: float) -> Path:
    if far <= 0:
        return (watcher.at,)
    if isinstance(table.setting.space, Grid):
        return as_far_as(table, watcher, way, far)
    return walk_along(table, watcher, way.path, far)


def _facing(table: MissionTable, watcher: Figure, path: Path, at: Point) -> float:
    if length((path[-1], at)) > HOME and not table.setting.board.storeys.part(path[-1], at):
        return bearing(path[-1], at)
    return last_heading(table.setting.space.marked(path), watcher.facing)


def _go(table: MissionTable, watcher: Figure, search: Search) -> Reaction:
    path, arrives = _towards(table, watcher, search.at, STAND_OFF)
    if arrives or not length(path):
        text = f"takes a look{whereabouts(table, search.at)}"
        return Reaction(path, _facing(table, watcher, path, search.at), search._replace(stage="searching"), text)
    return Reaction(path, last_heading(path), search, "goes to look")


def _search(table: MissionTable, watcher: Figure, search: Search) -> Reaction:
    """He looks to his left, and then to his right."""
    turn = -A_SEARCHING_LOOK if search.looks == LOOKS else 2 * A_SEARCHING_LOOK
    facing = open_facing(space_of(table).board, watcher.at, (watcher.facing + turn) % 360)
    return Reaction((watcher.at,), facing, _after_a_look(search), "searches")


def _stare(table: MissionTable, watcher: Figure, search: Search) -> Reaction:
    text = "turns to look" if search.looks == LOOKS else ""
    return Reaction((watcher.at,), _facing(table, watcher, (watcher.at,), search.at), _after_a_look(search), text)


def _after_a_look(search: Search) -> Search:
    return search._replace(looks=search.looks - 1, stage=search.stage if search.looks > 1 else "returning")


def _return(table: MissionTable, watcher: Figure, search: Search) -> Reaction:
    path, _ = _towards(table, watcher, search.home)
    left, vigilance = distance(table, path[-1], search.home), table.setting.vigilance
    # A patrol is taken up just where it was left. Beside his post will do, if someone is standing on it.
    near_enough = left <= STAND_OFF and not length(path) and not (vigilance and vigilance.patrols(watcher))
    if left <= HOME or near_enough:
        return Reaction(path, search.outward, None, "is back in his place" if length(path) else "")
    return Reaction(path, last_heading(path, watcher.facing), search, "goes back" if length(path) else "")


_STAGES = {"going": _go, "searching": _search, "staring": _stare, "returning": _return}


def _follow(table: MissionTable, watcher: Figure, leader: Figure) -> Reaction:
    """Once he has caught up, he watches his partner's back."""
    path, arrives = _towards(table, watcher, leader.at, STAND_OFF)
    if not arrives:
        return Reaction(path, last_heading(path, watcher.facing))
    return Reaction(path, open_facing(space_of(table).board, path[-1], (leader.facing + 180) % 360))
