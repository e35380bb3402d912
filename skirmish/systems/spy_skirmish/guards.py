"""Guards and the Alarm, which witnesses, bodies, cones, cameras and the Disturbed table raise."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from math import dist

from skirmish.engine.events import Moved
from skirmish.engine.questions import Option, Order, Rule, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Path, Point, Refused, inches
from skirmish.engine.world import Step
from skirmish.geometry import plane
from skirmish.geometry.facing import open_facing
from skirmish.rules import homemade
from skirmish.rules.dice import die_of
from skirmish.rules.mission import ruses, triggers
from skirmish.rules.mission.darkness import lost_in_the_dark, makes_out
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.gadgets import is_blinded, is_fooled
from skirmish.rules.mission.noises import UNEASE, add_unease, intention, send_to_look
from skirmish.rules.mission.patrols import Beat, Duty, mobile_beat, straight_on
from skirmish.rules.mission.reacting import furthest_reaction, react, reaction_of
from skirmish.rules.mission.signs import look_for_signs
from skirmish.rules.mission.state import DOWN, Thing, Trail, active, standing_at, things, whereabouts
from skirmish.rules.mission.storeys import trail_by
from skirmish.rules.mission.views import known
from skirmish.rules.mission.vigil import STROLL, Vigilance, reacting, search_of
from skirmish.rules.mission.watching import SPACING, Glimpse, glimpse_by, in_cone, may_touch
from skirmish.rules.verbs import Asked, Grammar, ask, by_word
from . import book
from .book import AGENTS, ANTAGONISTS, CIVILIANS, STEP_ASIDE, STEP_OUT, TETHER
from .state import STEPS, Figure, Setting, Spy, bodies, by_brains, change, lookouts, record, within

EARSHOT = book.HEARING + 2 * plane.BASE + plane.SLACK
"""Hearing, from centre to centre."""


def raise_alarm(table: Spy, cause: str, who: Id, at: Point, detail: str) -> None:
    """It is global and permanent. `at` is the place that the Antagonists will make for."""
    if not triggers.raise_alarm(table, cause, who, at, detail):
        return
    record(table, trouble=at, finders=())
    for figure in table.pieces.values():
        duty = figure.duty and figure.duty._replace(paused=0, listening=False, heard=())
        if figure.charmed or duty != figure.duty:
            change(table, figure.id, charmed=(), duty=duty)
    observe(table)


def give_away(table: Spy, who: Id) -> None:
    """An Agent's noise tells the Antagonists where to look."""
    if table[who].side == AGENTS and table.ledger.alarm:
        record(table, trouble=table[who].at)


# Witnesses and bodies.


def witnesses(table: Spy, at: Point, but: Iterable[Id] = ()) -> list[Figure]:
    """Those who would see a killing or a body: all round, and at any distance unless it is dark."""
    return [figure for figure in lookouts(table) if figure.id not in but and makes_out(table, figure.at, at)]


def check_witnesses(table: Spy, fights: Iterable[tuple[Id, Id]]) -> None:
    """After a batch of simultaneous attacks. Only those still conscious count."""
    for attacker, target in fights:
        if table.ledger.alarm:
            return
        victim = table[target]
        fell = victim.status in DOWN and victim.side == ANTAGONISTS
        for witness in witnesses(table, victim.at):
            if fell or witness.side == CIVILIANS:
                what = f"{victim.name} fall" if fell else "the fight"
                raise_alarm(table, "A witness", witness.id, victim.at, f"{witness.name} sees {what}.")
        for witness in witnesses(table, table[attacker].at):
            if witness.side == CIVILIANS:
                raise_alarm(table, "A witness", witness.id, victim.at, f"{witness.name} sees the fight.")


@STEPS.add("find_bodies")
def find_bodies(table: Spy) -> None:
    """After the Guards move. A civilian screams at once; an Antagonist calls it in next turn."""
    for body in bodies(table):
        if table.ledger.alarm:
            return
        for finder in witnesses(table, body.at):
            if finder.side == CIVILIANS:
                raise_alarm(table, "A body found", finder.id, body.at, f"{finder.name} finds {body.name}.")
            elif not table.ledger.alarm and finder.id not in dict(table.ledger.finders):
                record(table, finders=(*table.ledger.finders, (finder.id, body.id)))
                detail = "The Alarm sounds next turn, unless every finder is silenced first."
                table.note(finder.id, f"{finder.name} finds a body", detail)


def check_alarm_status(table: Spy) -> None:
    for finder, body in table.ledger.finders:
        if table[finder].standing:
            detail = f"{table[finder].name} reports finding {table[body].name}."
            raise_alarm(table, "A body found", finder, table[body].at, detail)
    record(table, finders=(), roused=table.ledger.alarm)


# Being seen and heard.


class Reaction(IntEnum):
    ALARM = 1
    YOU_THERE = 2
    WHAT_WAS_THAT = 3
    DEREK = 5
    NOTHING = 6


DISTURBED = book.TABLES.read("disturbed", dict[Reaction, tuple[str, str]])


def cone_of(setting: Setting, figure: Figure) -> Cone | None:
    if figure.side == CIVILIANS and not figure.captive:
        reach = camera_cone(setting).reach if setting.rules.civilians_see_far else book.CIVILIAN_SIGHT
        return Cone(reach, book.CIVILIAN_ARC, "watch")
    if figure.side == ANTAGONISTS and setting.rules.guard_sight:
        return setting.guard_cone if figure.duty else setting.sentry_cone
    return None


def camera_cone(setting: Setting) -> Cone:
    return Cone(dist((0, 0), setting.board.plan.size), book.CAMERA_ARC, "camera")


def glimpse(table: Spy, watcher: Figure, trail: Trail) -> Glimpse | None:
    cone = cone_of(table.setting, watcher)
    return cone and glimpse_by(table, watcher.at, watcher.facing, cone, trail)


def within_earshot(guard: Figure, trail: Trail) -> list[tuple[Path, int]]:
    """The stretches of a move that a Guard hears. Walls do not stop sound."""
    return [
        (plane.part_of(path, start, end), shut)
        for path, shut in trail
        if len(path) > 1
        for start, end in plane.stretches_within(path, guard.at, EARSHOT)
    ]


def exposed(table: Spy, guard: Figure, trail: Trail) -> bool:
    """Whether a Guard who turns round has sight of any of the move that he heard."""
    sight = table.setting.board.sight
    for path, shut in within_earshot(guard, trail):
        places = tuple(p for p in plane.samples(path, SPACING) if not lost_in_the_dark(table, guard.at, p))
        if places and sight.sees_any(guard.at, places, shut):
            return True
    return False


def noise(table: Spy, guard: Figure, agent: Figure) -> tuple[Modifier, ...]:
    def near(ability: str, figure: Figure) -> bool:
        for other in table.pieces.values():
            if ability in other.abilities and other.standing and within(table, other, figure, book.PRESENCE):
                return True
        return False

    found = []
    if agent.moved > book.QUIET_MOVE + plane.SLACK:
        found.append(Modifier("moved over 5″", -1))
    if guard.duty and guard.duty.listening:
        found.append(Modifier("listening", -1))
    if "softly softly" in agent.abilities and not near("knows the playbook", agent):
        found.append(Modifier("Softly Softly", +1))
    if near("paranoid", guard):
        found.append(Modifier("Paranoid Boss", -1))
    return (*found, *homemade.helping(agent, homemade.SNEAKING), *homemade.hindering(guard, homemade.WATCHING))


def disturbed_roll(table: Spy, guard: Figure, agent: Figure) -> Roll[Reaction]:
    return Roll(
        key=f"disturbed:{agent.id}",
        figure=guard.id,
        prompt=f"{guard.name} is Disturbed by {agent.name}",
        modifiers=noise(table, guard, agent),
        read=lambda total, _: Reaction(3 if total == 4 else min(6, max(1, total))),
        tell=lambda reaction: (f"{guard.name}: {DISTURBED[reaction][0]}", DISTURBED[reaction][1]),
        side=AGENTS,
        good=lambda reaction: reaction > Reaction.YOU_THERE,
    )


def notices(table: Spy, agent: Figure, trail: Trail) -> list[Step]:
    """A step for each watcher who might notice a move, in the order met."""
    if table.ledger.alarm or agent.side != AGENTS:
        return []
    path = tuple([p for stretch, _ in trail for p in stretch])
    met = []
    for order, watcher in enumerate(lookouts(table)):
        if watcher.duty and (heard := plane.stretches_within(path, watcher.at, EARSHOT)):
            met.append((heard[0][0], order, watcher.id))
        elif cone := cone_of(table.setting, watcher):
            near, along = plane.nearest_on(path, watcher.at)
            if near <= cone.reach + plane.BASE + plane.SLACK:
                met.append((along, order, watcher.id))
    return [notice(who, agent.id, trail) for *_, who in sorted(met)]


def looks(table: Spy, watcher: Figure) -> list[Step]:
    """The same for a watcher who has just had his move, at everyone standing before him."""
    cone = cone_of(table.setting, watcher)
    if table.ledger.alarm or cone is None:
        return []
    return [
        notice(watcher.id, agent.id, standing_at(table, agent.at))
        for agent in table.pieces.values()
        if agent.side == AGENTS and agent.status == "active" and may_touch(watcher.at, watcher.facing, cone, agent.at)
    ]


def is_tricked(table: Spy, watcher: Figure, intruder: Id, trail: Trail) -> bool:
    """By a gadget."""
    return is_blinded(table, watcher.id) or is_fooled(table, watcher.at, intruder, trail)


@STEPS.add("notice")
def notice(table: Spy, who: Id, intruder: Id, trail: Trail) -> Rule[None]:
    watcher, agent = table[who], table[intruder]
    if table.ledger.alarm or who in dict(agent.charmed) or ruses.is_hidden(table, agent, watcher.at, trail):
        return
    if is_tricked(table, watcher, intruder, trail):
        return
    seen = glimpse(table, watcher, trail)
    if seen and ((seen.in_the_open and not agent.riding) or watcher.side == CIVILIANS):
        raise_alarm(table, "Seen", who, seen.at, f"{watcher.name} sees {agent.name}{whereabouts(table, seen.at)}.")
        return
    duty = watcher.duty
    if duty is None or intruder in duty.heard:
        return
    heard = within_earshot(watcher, trail_by(table, watcher.at, trail))
    if not (seen or heard):
        return
    reaction = yield from roll(disturbed_roll(table, watcher, agent))
    if seen:
        source = seen.at
    else:
        _, along, nearest = min((*plane.nearest_on(path, watcher.at), path) for path, _ in heard)
        source = plane.point_along(nearest, along)[0]
    duty = duty._replace(heard=(*duty.heard, intruder), listening=reaction is Reaction.WHAT_WAS_THAT)
    change(table, who, duty=duty)
    if reaction is Reaction.ALARM:
        raise_alarm(table, "Heard", who, source, f"{watcher.name} hears {agent.name}{whereabouts(table, source)}.")
    elif reaction is Reaction.YOU_THERE:
        change(table, who, facing=plane.bearing(watcher.at, source))
        if seen or exposed(table, watcher, trail):
            raise_alarm(table, "Heard, then seen", who, source, f"{watcher.name} turns and sees {agent.name}.")
        else:
            change(table, who, duty=duty._replace(paused=max(duty.paused, table.turn)))
            table.note(who, f"{watcher.name} sees nobody", "He loses this turn’s move.")
            _grow_curious(table, who, source)
    elif reaction is Reaction.WHAT_WAS_THAT and reacting(table):
        change(table, who, duty=duty._replace(paused=max(duty.paused, table.turn)))
        _grow_curious(table, who, source)
    elif reaction is not Reaction.NOTHING:
        change(table, who, duty=duty._replace(paused=table.turn + 1))


def _grow_curious(table: Spy, who: Id, source: Point) -> None:
    """By our house rule, a Guard who has stopped for a sound then goes to where it came from."""
    if search := send_to_look(table, who, source, "noise"):
        add_unease(table, UNEASE["noise"])
        table.note(search.who, f"{table[search.who].name} is not satisfied", intention(search))


def cameras_on(table: Spy, at: Point) -> list[Thing]:
    cone = camera_cone(table.setting)
    return [
        c
        for c in things(table, "camera")
        if not (c.done or is_blinded(table, c.id)) and in_cone(table, c.at, c.facing, cone, at)
    ]


@STEPS.add("film")
def film(table: Spy, who: Id) -> None:
    """Only where an Agent ends his move counts, even if he never moved."""
    agent = table[who]
    watching = cameras_on(table, agent.at) if agent.side == AGENTS and not table.ledger.alarm else ()
    if cameras := [camera for camera in watching if not ruses.is_hidden(table, agent, camera.at)]:
        raise_alarm(table, "On camera", who, agent.at, f"{cameras[0].name} catches {agent.name}.")


# The scripted moves of Guards and civilians, and the ground that a charmed Guard will not give.

STATIC_MOVES = ("out", "out", "left", "right", "still", "still")  # By the face of a die.
_STATIC_WORDS = book.TABLES.read("static-moves", dict[str, str])
HEADINGS = {"north": 0.0, "east": 90.0, "south": 180.0, "west": 270.0}
STEERING_GRAMMAR = by_word(Grammar("go north", "|".join(HEADINGS)))


class SpyVigilance(Vigilance):
    def watchers(self, table: Spy) -> list[Figure]:
        return [] if table.ledger.alarm else by_brains(active(table, ANTAGONISTS))

    def cone(self, table: Spy, watcher: Figure) -> Cone | None:
        return cone_of(table.setting, watcher)

    def pace(self, table: Spy, watcher: Figure) -> float:
        return max(STROLL, table.setting.rules.patrol_speed)

    def holds(self, table: Spy, watcher: Figure) -> bool:
        """Looking into noises is for the rank and file."""
        return watcher.holds or not (watcher.duty or watcher.rank in ("goon", "henchman"))

    def is_sentry(self, watcher: Figure) -> bool:
        return watcher.duty is None


def stride_of(table: Spy, figure: Figure) -> float:
    """The furthest that a figure's script can take him in a turn."""
    if table.setting.vigilance and figure.side == ANTAGONISTS and (figure.duty or search_of(table, figure.id)):
        return furthest_reaction(table, figure)
    if figure.duty is None:
        return 0.0
    return table.setting.rules.patrol_speed if figure.duty.patrol else STEP_ASIDE


def static_beat(table: Spy, guard: Figure, duty: Duty, move: str) -> Beat:
    """A Static Guard's move."""
    beat = _about_his_post(table, guard, duty, move)
    if reacting(table):
        return beat._replace(facing=open_facing(table.setting.board, beat.path[-1], beat.facing))
    return beat


def _about_his_post(table: Spy, guard: Figure, duty: Duty, move: str) -> Beat:
    """At the end of his tether he turns back towards it."""
    distance = table.setting.space.distance
    if move == "still":
        return Beat((guard.at,), guard.facing, duty)
    if move == "out":
        facing = duty.outward if distance(guard.at, duty.post) < 0.01 else plane.bearing(duty.post, guard.at)
        far = STEP_OUT
    else:
        facing, far = (guard.facing + (90 if move == "right" else -90)) % 360, STEP_ASIDE
    allowed = plane.stretches_within((guard.at, plane.ahead(guard.at, facing, far)), duty.post, TETHER)
    first = allowed[0][1] if allowed and allowed[0][0] < 0.2 else 0.0
    turning_point = straight_on(table, guard, guard.at, facing, first)
    if far - first <= plane.SLACK or distance(guard.at, turning_point) < first - 2 * plane.SLACK:
        return Beat((guard.at, turning_point), facing, duty)
    facing = plane.bearing(turning_point, duty.post)
    return Beat((guard.at, turning_point, straight_on(table, guard, turning_point, facing, far - first)), facing, duty)


def _make(table: Spy, who: Id, beat: Beat, text: str = "") -> None:
    _meet_charmers(table, who, beat.path)
    far = plane.length(beat.path)
    change(table, who, at=beat.path[-1], facing=beat.facing, duty=beat.duty, moved=round(far, 3))
    if far:
        detail = f"{inches(round(far, 1))}, now facing {plane.compass(beat.facing)}." if text else ""
        table.emit(Moved(figure=who, path=beat.path, text=text, detail=detail))
    elif text:
        table.note(who, f"{table[who].name} finds his way blocked")
    observe(table, who, beat.path)


def may_stir(table: Spy, figure: Figure) -> bool:
    """An undisturbed sentry only looks, which comes to nothing unless an Agent is within his cone's reach."""
    if figure.duty or looks(table, figure):
        return True
    return bool(table.setting.vigilance and (reaction_of(table, figure) or ruses.waiting_for(table, figure)))


@STEPS.add("guard_move")
def guard_move(table: Spy, who: Id) -> Rule[None]:
    """A Guard makes his move. Then he, or a sentry who never moves, looks before him."""
    guard = table[who]
    if guard.status != "active":
        return
    duty, beat, text = guard.duty, None, ""
    if duty and duty.paused >= table.turn:
        pass
    elif reaction := react(table, who):
        beat = Beat(reaction.path, reaction.facing, duty)
    elif duty and duty.patrol:
        beat = mobile_beat(table, guard, duty, table.setting.rules.patrol_speed)
        text = "" if duty.waiting else f"{guard.name} walks his patrol"
    elif duty:
        prompt = f"{guard.name} moves about his post"
        die = die_of(STATIC_MOVES, "static_guard", who, prompt, lambda move: f"{guard.name} {_STATIC_WORDS[move]}")
        beat = static_beat(table, guard, duty, (yield from roll(die)))
    if table.setting.vigilance and _is_waylaid(table, guard, beat.path if beat else (guard.at,)):
        return
    if beat:
        _make(table, who, beat, text)
    look_for_signs(table, who)
    table.then(*looks(table, table[who]))


def _is_waylaid(table: Spy, guard: Figure, path: Path) -> bool:
    """Someone who is sprung on has no time to look."""
    caught = ruses.waylaid(table, guard, path)
    if caught is None:
        return False
    agent, path = caught
    _make(table, guard.id, Beat(path, guard.facing, guard.duty))
    change(table, agent.id, pounced=True)
    ruses.sprung(table, agent, guard)
    return True


@STEPS.add("wander")
def wander(table: Spy, who: Id) -> Rule[None]:
    """One die for a civilian's distance, and one for his direction."""
    civilian = table[who]
    if civilian.status != "active" or civilian.captive or civilian.side == AGENTS:
        return
    ways = (*HEADINGS, AGENTS, ANTAGONISTS)
    dice = Roll(
        key="wander",
        figure=who,
        prompt=f"{civilian.name} wanders: distance, then direction",
        dice=(6, 6),
        read=lambda _, faces: (faces[0], ways[faces[1] - 1]),
        tell=lambda move: (
            f"{civilian.name} wanders {move[0]}″" + (f" {move[1]}" if move[1] in HEADINGS else ""),
            "" if move[1] in HEADINGS else f"The {move[1].title()} choose which way.",
        ),
    )
    far, way = yield from roll(dice)
    if way not in HEADINGS:
        way = (yield from _steering(table, civilian, way, far)) or "north"
    facing = HEADINGS[way]
    _make(table, who, Beat((civilian.at, straight_on(table, civilian, civilian.at, facing, far)), facing, None))
    if not table.ledger.alarm:
        table.then(*(notice(who, agent.id, standing_at(table, agent.at)) for agent in active(table, AGENTS)))


def _steering(table: Spy, civilian: Figure, side: str, far: int) -> Rule[str | None]:
    def accept(order: Order) -> str:
        if not order.words or order.words[0] not in HEADINGS:
            raise Refused("Name north, east, south or west")
        return order.words[0]

    arrows = zip(HEADINGS, ("arrow-up", "arrow-right", "arrow-down", "arrow-left"), strict=True)
    options = (Option("go", way.title(), arrow, words=(way,)) for way, arrow in arrows)
    prompt = f"{civilian.name} wanders {far}″: which way?"
    # Being asked would tell a side of someone whom it cannot see.
    unseen = civilian.id not in known(table, side).pieces
    return ask(Asked(civilian.id, side), prompt, *options, accept=accept, otherwise="North", key="steer", forced=unseen)


# Sex Appeal: a charmed Guard ignores her, but will not let her past.


def _approaches(path: Path, guard: Point, approach: float) -> Iterator[tuple[Path, float]]:
    """Each stretch of a path within a Guard's hearing, with the bearing from him on which she came that near."""
    for start, end in plane.stretches_within(path, guard, EARSHOT):
        stretch = plane.part_of(path, start, end)
        yield stretch, plane.bearing(guard, stretch[0]) if start > 0 else approach


def gets_past(path: Path, guard: Point, approach: float) -> bool:
    """Whether a path crosses, within his hearing, the line through a Guard that is square to her approach."""
    for stretch, came in _approaches(path, guard, approach):
        dx, dy = plane.ahead((0, 0), came, 1)
        sides = [(x - guard[0]) * dx + (y - guard[1]) * dy for x, y in stretch]
        if min(sides) < 0 <= max(sides):
            return True
    return False


def charmed_after(table: Spy, figure: Figure, path: Path) -> tuple[tuple[Id, float], ...]:
    """A fresh approach replaces the last, or she could charm from one side and stroll by from another."""
    charmed = dict(figure.charmed)
    for who, approach in figure.charmed:
        if who in table.pieces:
            for _, came in _approaches(path, table[who].at, approach):
                charmed[who] = came
    return tuple(charmed.items())


def _meet_charmers(table: Spy, who: Id, path: Path) -> None:
    """Where a charmed Guard walks up to her, that is the side of him on which she must stay."""
    for agent in table.pieces.values():
        if agent.charmed and agent.status == "active" and who in dict(agent.charmed):
            for start, _ in plane.stretches_within(path, agent.at, EARSHOT):
                if start > 0:
                    came = plane.bearing(plane.point_along(path, start)[0], agent.at)
                    change(table, agent.id, charmed=tuple((dict(agent.charmed) | {who: came}).items()))
