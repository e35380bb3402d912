"""An NPC who is left to himself keeps to his patrol or his post."""

from skirmish.engine.questions import Rule
from skirmish.engine.values import Id, Path
from skirmish.geometry.plane import bearing
from skirmish.rules.mission.squares import as_far_as
from skirmish.systems.heist.burden import squares_for
from skirmish.systems.heist.movement import barred_doors, follow
from skirmish.systems.heist.state import Figure, Heist, board_of, change


def next_round(table: Heist, npc: Figure) -> tuple[Path, float, int]:
    """What an NPC left to himself does next: his path, his facing after it, and the corner he then makes for."""
    beat = npc.beat
    # In a plain fight there is nothing to guard, so no post to go back to.
    if beat is None or (not beat.corners[1:] and (npc.at == beat.corners[0] or not table.setting.objectives)):
        return (npc.at,), beat.outward if beat else npc.facing, 0
    goal = beat.corners[beat.next]
    way = board_of(table).squares.way(npc.at, goal, barred_doors(table, npc))
    far = min(squares_for(table, npc), table.setting.rules.patrol_speed)
    path = as_far_as(table, npc, way, far) if way else (npc.at,)
    # He gives up on a corner that he cannot reach, or that someone is standing on.
    done = path[-1] == goal or way is None or (way.cost <= far)
    facing = bearing(*path[-2:]) if path[1:] else npc.facing
    if path[-1] == goal and not beat.corners[1:]:
        facing = beat.outward
    return path, facing, (beat.next + done) % len(beat.corners)


def keep_beat(table: Heist, who: Id) -> Rule[None]:
    npc = table[who]
    path, facing, corner = next_round(table, npc)
    if path[1:]:
        yield from follow(table, who, path, sneaking=False, shut=True)
    if npc.beat and table[who].at == path[-1] and (facing, corner) != (table[who].facing, npc.beat.next):
        change(table, who, facing=facing, beat=npc.beat._replace(next=corner))
