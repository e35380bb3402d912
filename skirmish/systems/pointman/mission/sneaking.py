"""Before the Alarm: guards' patrols and cones, cameras, and slipping past them."""

from math import dist

from skirmish.engine.events import Moved
from skirmish.engine.questions import Rule
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Point
from skirmish.engine.world import Step
from skirmish.geometry.plane import BASE, SLACK, gap, length, nearest_on
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.patrols import mobile_beat
from skirmish.rules.mission.state import Trail, active, standing_at, thing_named, things, whereabouts
from skirmish.rules.mission.watching import Glimpse, best_glimpse, in_cone, may_touch
from skirmish.systems.pointman.agents import Agent, change
from skirmish.systems.pointman.checks import Check, beats, check_of, passes
from skirmish.systems.pointman.kit import CLOSE, band_at
from skirmish.systems.pointman.mission.alarm import CAMERA, caught_on_film, raise_alarm
from skirmish.systems.pointman.mission.hazards import hazards_on, perils
from skirmish.systems.pointman.mission.state import MOVE, STEPS, Job, hidden_by_dark, strangler_of
from skirmish.systems.pointman.tables import AGENTS, CHALLENGING, FAVOUR, HACKER, OPPOSITION

PASSIVE = 3
"""What a guard adds in place of his die, by the book's optional rule."""


def guards(table: Job) -> list[Agent]:
    """Those who keep watch."""
    watching = [] if table.ledger.alarm or not table.setting.rules.guard_sight else active(table, OPPOSITION)
    return [guard for guard in watching if not strangler_of(table, guard.id)]


def guard_cone(table: Job) -> Cone:
    return Cone(table.setting.rules.guard_sight, table.setting.rules.guard_arc, "watch")


def watches(table: Job, guard: Agent, at: Point) -> bool:
    return in_cone(table, guard.at, guard.facing, guard_cone(table), at)


def fooled(agent: Agent, guard: Id) -> bool:
    return guard in agent.fooled


def _first_look(table: Job, watcher: Id, intruder: Id) -> bool:
    """Each guard and camera has one try at each agent in a turn."""
    if watcher in table[intruder].watched_by:
        return False
    change(table, intruder, watched_by=(*table[intruder].watched_by, watcher))
    return True


def perception(table: Job, guard: Agent) -> Check:
    return check_of(table, guard, "perception", attribute=HACKER).first("keeps watch")


def sneak_check(table: Job, agent: Agent, eye: Point, seen: Glimpse, *, dark: bool) -> Check:
    shelter = Modifier("In the open", -FAVOUR) if seen.in_the_open else Modifier("Behind cover", FAVOUR)
    near = Modifier("At Close range", -FAVOUR * (band_at(gap(eye, seen.at)) <= CLOSE))
    return check_of(table, agent, "stealth", shelter, near, Modifier("In the dark", FAVOUR * dark))


def notices(table: Job, agent: Agent, trail: Trail) -> list[Step]:
    """A step for each guard and camera that a move comes near, in the order met."""
    if agent.side != AGENTS:
        return []
    path = tuple(p for stretch, _ in trail for p in stretch)
    watchers = [(guard.at, guard_cone(table), notice(guard.id, agent.id, trail)) for guard in guards(table)]
    watchers += [(c.at, CAMERA, film(c.id, agent.id, trail)) for c in things(table, "camera") if not c.done]
    met = [(nearest_on(path, eye), cone.reach, step) for eye, cone, step in watchers]
    return [step for (near, _), reach, step in sorted(met, key=lambda each: each[0][1]) if near <= reach + BASE + SLACK]


@STEPS.add("notice")
def notice(table: Job, who: Id, intruder: Id, trail: Trail) -> Rule[None]:
    """Each guard gets one chance a turn at each agent."""
    guard, agent = table[who], table[intruder]
    if table.ledger.alarm or not (guard.standing and agent.standing) or fooled(agent, who):
        return
    seen = best_glimpse(table.setting.board.sight, guard.at, guard.facing, guard_cone(table), trail)
    if not seen or not _first_look(table, who, intruder):
        return
    check = sneak_check(table, agent, guard.at, seen, dark=hidden_by_dark(table, guard, seen.at))
    words, watch = (f"is spotted by {guard.name}", f"slips past {guard.name}"), perception(table, guard)
    if table.setting.rules.passive_guards:
        unseen = yield from passes(table, check.against(watch.bonus + PASSIVE, *words))
    else:
        unseen = yield from beats(table, check, watch, *words)
    if not unseen:
        raise_alarm(table, "Seen", who, seen.at, f"{guard.name} sees {agent.name}{whereabouts(table, seen.at)}.")


@STEPS.add("film")
def film(table: Job, which: Id, intruder: Id, trail: Trail) -> Rule[None]:
    """Once the Alarm is up nobody is creeping, and a camera needs no roll."""
    camera, agent = thing_named(table, which, "camera"), table[intruder]
    seen = agent.standing and best_glimpse(table.setting.board.sight, camera.at, camera.facing, CAMERA, trail)
    if not seen or not _first_look(table, which, intruder):
        return
    check = sneak_check(table, agent, camera.at, seen, dark=False)
    words = (f"is caught by {camera.name}", f"slips past {camera.name}")
    if table.ledger.alarm or not (yield from passes(table, check.against(CHALLENGING, *words))):
        caught_on_film(table, intruder, which)
        raise_alarm(table, "On camera", intruder, seen.at, f"{camera.name} catches {agent.name}.")


@STEPS.add("cameras_look")
def cameras_look(table: Job) -> None:
    """With the opposition, at whoever has stayed before them."""
    for camera in () if table.ledger.interrupted else things(table, "camera"):
        for agent in () if camera.done else active(table, AGENTS):
            if may_touch(camera.at, camera.facing, CAMERA, agent.at):
                table.then(film(camera.id, agent.id, standing_at(table, agent.at)))


def looks(table: Job, guard: Agent) -> list[Step]:
    near = (agent for agent in active(table, AGENTS) if may_touch(guard.at, guard.facing, guard_cone(table), agent.at))
    return [notice(guard.id, agent.id, standing_at(table, agent.at)) for agent in near]


@STEPS.add("patrol")
def patrol(table: Job, who: Id) -> None:
    """A guard's go before the Alarm. Whether he walks or not, he then looks before him."""
    guard = table[who]
    if guard.duty:
        beat = mobile_beat(table, guard, guard.duty, MOVE)
        guard = change(table, who, at=beat.path[-1], facing=beat.facing, duty=beat.duty)
        if length(beat.path):
            table.emit(Moved(figure=who, path=beat.path))
            observe(table, who, beat.path)
            table.then(*perils(who, hazards_on(table, beat.path)))
    if not table.setting.rules.guard_sight:
        return
    for body in table.pieces.values():
        if (
            body.status == "dead"
            and dist(body.at, guard.at) < guard_cone(table).reach + 1
            and watches(table, guard, body.at)
        ):
            raise_alarm(
                table, "Found a body", who, body.at, f"{guard.name} finds {body.name}{whereabouts(table, body.at)}."
            )
    table.then(*looks(table, guard))
