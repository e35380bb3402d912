"""The careful bot before the Alarm: which squares it dreads, and whom it dares attack."""

from skirmish.engine.values import Path, Point
from skirmish.rules.mission.objectives import required
from skirmish.rules.mission.state import stage_turn
from ..people import Person
from . import quiet
from .state import Fight

DREAD = 6.0  # What the Alarm weighs against the squares of his errand, as the game begins.
PATIENCE = 0.7  # The share of the turns after which he no longer waits for a better moment.
TOO_LIKELY = 0.1  # The chance of failing a search, bones and all, at which he gives up his weapons.
A_GLANCE = 0.4  # About the chance of being noticed in a cone.


def dread(table: Fight) -> float:
    return DREAD * max(0.02, 1 - stage_turn(table) / (PATIENCE * table.setting.turn_limit)) ** 2


def cones_to_come(table: Fight, person: Person) -> frozenset[Point]:
    """The squares on which he should not end his go."""
    cones = (quiet.watched(table, quiet.next_pose(table, guard)) for guard in quiet.watchers(table))
    return frozenset(at for cone in cones for at in cone if not quiet.blends_in(table, person, at))


def cones_now(table: Fight, person: Person) -> frozenset[Point]:
    cones = (quiet.watched(table, guard) for guard in quiet.watchers(table))
    return frozenset(at for cone in cones for at in cone if not quiet.blends_in(table, person, at))


def risk_of(path: Path, now: frozenset[Point], to_come: frozenset[Point]) -> float:
    return A_GLANCE * (path[-1] in to_come or (len(path) > 1 and not now.isdisjoint(path)))


def must_fall(table: Fight, person: Person, foe: Person) -> bool:
    """Whether an enemy is worth the Alarm, or is about to raise it."""
    goals = required(table, person.side)
    return foe.startled or not goals or any(goal.kind == "defeat" and goal.target == foe.id for goal in goals)


def is_better_unarmed(table: Fight, person: Person, goal: Point) -> bool:
    """Whether the Alarm would lose the game, nobody has to be shot, and a search on his way would likely raise it."""
    kinds = {each.kind for each in required(table, person.side)}
    if "quiet" not in kinds or "defeat" in kinds or not (way := table.setting.board.squares.way(person.at, goal, 0)):
        return False
    guards = (guard for guard in quiet.watchers(table) if person.id not in guard.searched)
    ahead = (guard for guard in guards if not quiet.checkpoint_of(table, guard).isdisjoint(way.path))
    return any(quiet.chance_found(person, guard) ** (1 + person.bones) > TOO_LIKELY for guard in ahead)


def is_alone(table: Fight, person: Person, foe: Person) -> bool:
    """Whether nobody else would see or hear a silenced shot at him, or find him as their next go ends."""
    others = [guard for guard in quiet.watchers(table) if guard.id != foe.id]
    poses = (*others, *(quiet.next_pose(table, guard) for guard in others))
    unseen = all(quiet.watched(table, guard).isdisjoint((person.at, foe.at)) for guard in poses)
    return unseen and not any(quiet.in_earshot(table, others, person.at))
