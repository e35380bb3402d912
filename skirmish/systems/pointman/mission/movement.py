"""Moving, and opening and closing doors."""

from skirmish.engine.values import Id, Path
from skirmish.rules.mission.doors import swing_door
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.legwork import door_actions, move_action
from skirmish.rules.mission.objectives import review_objectives, try_to_escape
from skirmish.rules.mission.state import active
from skirmish.rules.mission.triggers import spring_entered
from skirmish.rules.mission.walking import stride
from skirmish.rules.mission.watching import standing_at
from skirmish.systems.pointman.agents import change
from skirmish.systems.pointman.mission.hazards import hazards_on, perils
from skirmish.systems.pointman.mission.sneaking import notices
from skirmish.systems.pointman.mission.state import MOVE, STEPS, Job
from skirmish.systems.pointman.tables import AGENTS


@STEPS.add("walk")
def walk(table: Job, who: Id, path: Path, shut_behind: bool) -> None:
    """The whole move is made first; then come its hazards, and each watcher's chance to notice it."""
    route, trail = stride(table, who, path, lambda _: "moves", shut=shut_behind)
    agent = change(table, who, moved=True)
    if route.cost:
        agent = change(table, who, hacking="", strangling="")
        observe(table, who, route.points)
        table.then(*perils(who, hazards_on(table, route.points)), *notices(table, agent, trail), arrive(who))


@STEPS.add("arrive")
def arrive(table: Job, who: Id) -> None:
    if table[who].standing:
        spring_entered(table, who)
    review_objectives(table)
    try_to_escape(table, who)


@STEPS.add("swing")
def swing(table: Job, who: Id, door: int, state: str) -> None:
    swing_door(table, who, door, state)
    observe(table)
    for agent in active(table, AGENTS) if state == "open" else ():
        table.then(*notices(table, agent, standing_at(table, agent.at)))


MOVES = {"move": move_action(walk, MOVE, "before his action or after it")}
DOORS = door_actions(swing)
