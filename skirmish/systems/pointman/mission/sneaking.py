"""Secrecy and its end: guards' patrols and cones, cameras, being found out, ambushes, and Exposure."""

from fractions import Fraction

from skirmish.engine.events import Moved
from skirmish.engine.odds import never
from skirmish.engine.questions import Rule, roll
from skirmish.engine.rehearsal import next_is, outcomes, table_at
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Point
from skirmish.engine.world import Step
from skirmish.geometry.plane import BASE, SLACK, length, nearest_on
from skirmish.rules import homemade
from skirmish.rules.dice import trial, when
from skirmish.rules.mission import triggers
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.gadgets import is_blinded, is_fooled
from skirmish.rules.mission.patrols import Beat, mobile_beat
from skirmish.rules.mission.previews import alarmed
from skirmish.rules.mission.reacting import react
from skirmish.rules.mission.ruses import is_hidden
from skirmish.rules.mission.signs import look_for_signs
from skirmish.rules.mission.state import Trail, active, sees, standing_at, thing_named, untouched, whereabouts
from skirmish.rules.mission.vigil import Vigilance
from skirmish.rules.mission.watching import Glimpse, best_glimpse, in_cone, may_touch
from .. import book
from ..checks import Check, beats, chance_to_beat, check_of, draw_on_the_group, passes
from ..state import Agent, change
from .hazards import hazards_on, perils
from .state import MOVE, STEPS, Job, band_between, first_time_this_turn, hidden_by_dark, record, strangler_of

CAMERA = Cone(book.REACHES[book.MEDIUM], 45, "camera")
DISGUISE = 4  # What a Disguise Kit adds.
CHARM = 3  # What Devilish Charm adds.
SENSES_ON = 4  # The least roll on which a Sixth Sense works.
PASSIVE = 3
"""What a guard adds in place of his die, by the book's optional rule."""

# The Alarm.


def raise_alarm(table: Job, cause: str, who: Id, at: Point, detail: str, *, ambush: bool = False) -> None:
    """If the agents did not strike first, the turn ends here and initiative is rolled."""
    if not table.ledger.alarm:
        record(table, interrupted=not ambush)
        if ambush:
            spring_ambush(table, book.AGENTS)
        triggers.raise_alarm(table, cause, who, at, detail)


def spring_ambush(table: Job, side: str) -> None:
    record(table, first=side)
    for victim in active(table, table.setting.opponent(side)):
        change(table, victim.id, surprised=True)
        table.then(*sensing(victim))


def sensing(agent: Agent) -> list[Step]:
    return [sixth_sense(agent.id)] if agent.has(book.SIXTH_SENSE) else []


@STEPS.add("sixth_sense")
def sixth_sense(table: Job, who: Id) -> Rule[None]:
    agent = table[who]
    if not agent.standing or not first_time_this_turn(table, who, book.SIXTH_SENSE):
        return
    prompt, words = f"{agent.name}’s Sixth Sense", ("is caught off guard", "senses it coming")
    question = trial(agent, book.SIXTH_SENSE, prompt, words, passes=lambda n: n >= SENSES_ON, detail="Sixth Sense.")
    if (yield from roll(question)):
        raise_alarm(table, "Sixth Sense", who, agent.at, f"{agent.name} senses an attack.", ambush=True)
        table.then(Step("go", (who,)))


# Exposure.


def charm(agent: Agent) -> Modifier:
    return when(agent.has(book.DEVILISH_CHARM), "Devilish Charm", CHARM)


@STEPS.add("disguise")
def disguise(table: Job, who: Id) -> Rule[None]:
    agent = table[who]
    if table.setting.campaign.genre.exposure and book.DISGUISE_KIT in agent.dossier.gear:
        check = check_of(table, agent, "deception", Modifier("Disguise Kit", DISGUISE), charm(agent))
        check = check.against(book.CHALLENGING, "is no good in disguise", "goes in disguise")
        change(table, who, disguised=(yield from passes(table, check)))


def expose(table: Job, who: Id, reason: str) -> None:
    agent = table[who]
    most = agent.dossier.most_exposure
    campaign = table.setting.campaign
    if campaign.genre.exposure and who in campaign.team and not agent.disguised and agent.exposure < most:
        agent = change(table, who, exposure=agent.exposure + 1)
        warning = ": he will be disavowed" if agent.exposure == most else ""
        table.note(who, f"{agent.name} gains Exposure", f"{reason}. That is {agent.exposure} of {most}{warning}.")


def caught_on_film(table: Job, who: Id, camera: Id) -> None:
    """Each camera counts once."""
    if camera not in table[who].filmed_by:
        change(table, who, filmed_by=(*table[who].filmed_by, camera))
        expose(table, who, "On camera")


def onlookers(table: Job, at: Point) -> list[Agent]:
    return [each for each in active(table, book.CIVILIANS) if not each.captive and sees(table, each.at, at)]


def in_public(table: Job, who: Id) -> None:
    """An act of espionage, which counts once a turn if a civilian sees it."""
    agent = table[who]
    if agent.side == book.AGENTS and onlookers(table, agent.at) and first_time_this_turn(table, who, "public"):
        expose(table, who, "In the public eye")


# Guards and cameras.


def guards(table: Job) -> list[Agent]:
    """Those who keep watch."""
    watching = [] if table.ledger.alarm or not table.setting.rules.guard_sight else active(table, book.OPPOSITION)
    return [guard for guard in watching if not strangler_of(table, guard.id) and not is_blinded(table, guard.id)]


def guard_cone(table: Job) -> Cone:
    return Cone(table.setting.rules.guard_sight, table.setting.rules.guard_arc, "watch")


class PointmanVigilance(Vigilance):
    def watchers(self, table: Job) -> list[Agent]:
        return guards(table)

    def cone(self, table: Job, watcher: Agent) -> Cone | None:
        return guard_cone(table)

    def holds(self, table: Job, watcher: Agent) -> bool:
        return watcher.id in table.setting.posts


def watches(table: Job, guard: Agent, at: Point) -> bool:
    return in_cone(table, guard.at, guard.facing, guard_cone(table), at)


def _first_look(table: Job, watcher: Id, intruder: Id) -> bool:
    """Each guard and camera has one try at each agent in a turn."""
    if watcher in table[intruder].watched_by:
        return False
    change(table, intruder, watched_by=(*table[intruder].watched_by, watcher))
    return True


def perception(table: Job, guard: Agent) -> Check:
    watchful = homemade.helping(guard, homemade.WATCHING)
    return check_of(table, guard, "perception", *watchful, attribute=book.HACKER).first("keeps watch")


def sneak_check(table: Job, agent: Agent, eye: Point, seen: Glimpse, *, dark: bool) -> Check:
    shelter = Modifier("In the open", -book.FAVOUR) if seen.in_the_open else Modifier("Behind cover", book.FAVOUR)
    near = when(band_between(table, eye, seen.at) <= book.CLOSE, "At Close range", -book.FAVOUR)
    own = homemade.helping(agent, homemade.SNEAKING)
    return check_of(table, agent, "stealth", shelter, near, when(dark, "In the dark", book.FAVOUR), *own)


def notices(table: Job, agent: Agent, trail: Trail) -> list[Step]:
    """A step for each guard and camera that a move comes near, in the order met."""
    if agent.side != book.AGENTS:
        return []
    path = tuple(p for stretch, _ in trail for p in stretch)
    watchers = [(guard.at, guard_cone(table), notice(guard.id, agent.id, trail)) for guard in guards(table)]
    watchers += [(c.at, CAMERA, film(c.id, agent.id, trail)) for c in untouched(table, "camera")]
    met = [(nearest_on(path, eye), cone.reach, step) for eye, cone, step in watchers]
    return [step for (near, _), reach, step in sorted(met, key=lambda each: each[0][1]) if near <= reach + BASE + SLACK]


def _look(table: Job, who: Id, intruder: Id, trail: Trail) -> tuple[Check, Check, Point] | None:
    """The agent's check, the guard's, and where they are made. Each guard gets one chance a turn at each agent."""
    guard, agent = table[who], table[intruder]
    if table.ledger.alarm or not (guard.standing and agent.standing) or who in agent.fooled:
        return None
    if (
        is_hidden(table, agent, guard.at, trail)
        or is_blinded(table, who)
        or is_fooled(table, guard.at, intruder, trail)
    ):
        return None
    seen = best_glimpse(table.setting.board.sight, guard.at, guard.facing, guard_cone(table), trail)
    if not seen or not _first_look(table, who, intruder):
        return None
    check = sneak_check(table, agent, guard.at, seen, dark=hidden_by_dark(table, guard, seen.at))
    return check, perception(table, guard), seen.at


@STEPS.add("notice")
def notice(table: Job, who: Id, intruder: Id, trail: Trail) -> Rule[None]:
    if not (look := _look(table, who, intruder, trail)):
        return
    guard, agent, (check, watch, at) = table[who], table[intruder], look
    words = (f"is spotted by {guard.name}", f"slips past {guard.name}")
    if table.setting.rules.passive_guards:
        unseen = yield from passes(table, check.against(watch.bonus + PASSIVE, *words))
    else:
        unseen = yield from beats(table, check, watch, *words)
    if not unseen:
        raise_alarm(table, "Seen", who, at, f"{guard.name} sees {agent.name}{whereabouts(table, at)}.")


def sneaking_risk(table: Job, *steps: Step) -> Fraction:
    """The chance of the Alarm in the course of some steps, if nobody spends Fate.

    Two exploding dice fall in thousands of ways, so an opposed check is counted by its totals, and not forked.
    """
    opposed, risk = never if table.setting.rules.passive_guards else next_is("notice"), Fraction(0)
    for world, share in outcomes(table, *steps, until=lambda world: alarmed(world) or opposed(world)).worlds:
        if alarmed(world):
            risk += share
        elif not world.over:
            after, slips = table_at(table, world), Fraction(1)
            if look := _look(after, *world.agenda[0].args):
                draw_on_the_group(after, look[0])
                slips = chance_to_beat(*look[:2])
            risk += share * (1 - slips + slips * sneaking_risk(after, *world.agenda[1:]))
    return risk


@STEPS.add("film")
def film(table: Job, which: Id, intruder: Id, trail: Trail) -> Rule[None]:
    """Once the Alarm is up nobody is creeping, and a camera needs no roll."""
    camera, agent = thing_named(table, which, "camera"), table[intruder]
    able = agent.standing and not is_blinded(table, which)
    seen = able and best_glimpse(table.setting.board.sight, camera.at, camera.facing, CAMERA, trail)
    if not seen or is_hidden(table, agent, camera.at, trail) or not _first_look(table, which, intruder):
        return
    check = sneak_check(table, agent, camera.at, seen, dark=False)
    words = (f"is caught by {camera.name}", f"slips past {camera.name}")
    if table.ledger.alarm or not (yield from passes(table, check.against(book.CHALLENGING, *words))):
        caught_on_film(table, intruder, which)
        raise_alarm(table, "On camera", intruder, seen.at, f"{camera.name} catches {agent.name}.")


@STEPS.add("cameras_look")
def cameras_look(table: Job) -> None:
    """With the opposition, at whoever has stayed before them."""
    if table.ledger.interrupted:
        return
    for camera in untouched(table, "camera"):
        for agent in active(table, book.AGENTS):
            if may_touch(camera.at, camera.facing, CAMERA, agent.at):
                table.then(film(camera.id, agent.id, standing_at(table, agent.at)))


@STEPS.add("patrol")
def patrol(table: Job, who: Id) -> None:
    """A guard's go before the Alarm. Whether he walks or not, he then looks before him."""
    guard = table[who]
    if reaction := react(table, who):
        beat: Beat | None = Beat(reaction.path, reaction.facing, guard.duty)
    else:
        beat = guard.duty and mobile_beat(table, guard, guard.duty, MOVE)
    if beat:
        guard = change(table, who, at=beat.path[-1], facing=beat.facing, duty=beat.duty)
        if length(beat.path):
            table.emit(Moved(figure=who, path=beat.path))
            observe(table, who, beat.path)
            table.then(*perils(who, hazards_on(table, beat.path)))
    if not table.setting.rules.guard_sight or is_blinded(table, who):
        return
    look_for_signs(table, who)
    for body in table.pieces.values():
        if body.status in ("dead", "unconscious") and watches(table, guard, body.at):
            detail = f"{guard.name} finds {body.name}{whereabouts(table, body.at)}."
            raise_alarm(table, "Found a body", who, body.at, detail)
    for agent in active(table, book.AGENTS):
        if may_touch(guard.at, guard.facing, guard_cone(table), agent.at):
            table.then(notice(who, agent.id, standing_at(table, agent.at)))
