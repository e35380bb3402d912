"""The act that each event becomes. It is made only of what was witnessed, and of the side's own scenes."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist
from typing import NamedTuple

from skirmish.engine import events as told
from skirmish.engine.events import Event
from skirmish.engine.scene import Scene, Token, Tone
from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.plan import Door
from skirmish.geometry.plane import BASE, ahead, bearing, length, runs_of
from skirmish.rules.mission import gadgets
from skirmish.rules.rulings import MASTER
from skirmish.ui.board.drama.cues import (
    Act,
    Banner,
    Callout,
    Effect,
    Focus,
    Gesturing,
    Kind,
    Part,
    Pop,
    Shake,
    Sound,
)
from skirmish.ui.board.drama.motions import Aim, Jolt, Spin, Topple, Walk, bends_in, doorways_on, driven
from skirmish.ui.sound.noises import Noise

PACE, DRIVING = 17.0, 11.0
"""Inches a second, on foot and at the wheel."""
LONGEST_WALK, LONGEST_STROLL, LONGEST_DRIVE = 1.2, 0.75, 1.6
STAGGER = 0.04
"""What a scripted Guard does holds up the next only this long, so that they all move together."""
OVERLAP = 0.3
"""And a foe who is given orders, this long."""
ROLL, QUICKEST_ROLL = 0.45, 0.14
QUICKENING = 0.7
"""Each roll of an unbroken run takes this share of the time of the one before."""
TAKING_AIM = 0.12
FLIGHT = 0.45
"""The seconds that a grenade is in the air."""

_BURSTS: dict[str, tuple[Kind, Noise, float]] = {
    "frag": ("frag", "blast", 0.22),
    "gas": ("gas", "gas", 0),
    "stun": ("stun", "bang", 0.1),
}
"""What is seen and heard of each kind, and how far it shakes the board."""
_PLAIN_LINES = (told.Noted, told.Rolled, told.Thought)

Parts = list[tuple[float, Part]]


class Context(NamedTuple):
    """What is known around an event: the scenes before and after its step, and the step's later events."""

    before: Scene
    after: Scene
    doors: tuple[Door, ...] = ()
    later: Sequence[Event] = ()
    cars: Mapping[Id, Id] = {}
    """The car in which each person rides, who has no token of his own."""
    side: str = ""
    """For whom winning is good news."""
    sides: Sequence[str] = ()
    rolls: int = 0
    """How many have just come in a row."""
    thinker: Id = ""
    """Whose mind was last at work, if nothing but dice has come since."""

    def token(self, who: Id, *, later: bool = False) -> Token | None:
        """As he was before the step, or else as he is after it; the other way about if `later`."""
        scenes = (self.after, self.before) if later else (self.before, self.after)
        return next(filter(None, (token_of(scene, self.cars.get(who, who)) for scene in scenes)), None)


def token_of(scene: Scene, who: Id) -> Token | None:
    """One who is only remembered is not there."""
    return next((token for token in scene.tokens if token.id == who and token.shape != "memory"), None)


def is_shown(event: Event) -> bool:
    """Whether it takes any time. A door that changes with no words is seen to, like any other change of scene."""
    return not isinstance(event, told.TurnBegan) and bool(event.text or not isinstance(event, _PLAIN_LINES))


def act_of(event: Event, context: Context) -> Act:
    match event:
        case told.Moved():
            return _move(event, context)
        case told.Rolled():
            return _roll(event, context)
        case told.Fired():
            return _shot(event, context)
        case told.Fought():
            return _blow(event, context)
        case told.Burst():
            return _burst(event, context)
        case told.Sounded():
            return _sounded(event)
        case told.GadgetUsed():
            return _gadget(event, context)
        case told.Hurt():
            return _wound(event, context)
        case told.Fell():
            return _fall(event, context)
        case told.Suspected():
            return _suspicion(event, context)
        case told.Alerted():
            return _alarm(event, context)
        case told.Breached():
            parts = (Effect("rubble", (event.at,), 1.2), Shake(0.14), Sound("breach"), Focus((event.at,)))
            return Act(0.6, _at_once(*parts, Callout("", event.at, event.text)), waits=True)
        case told.Achieved():
            return Act(0.5, _at_once(Banner(event.text, event.detail, event.icon, "ours", 1.8), Sound("chime")), True)
        case told.Ended():
            return _ending(event, context)
        case told.Overruled():
            return _ruling(event, context)
        case told.Told():
            return Act(0.01, waits=True)
    return _line(event, context)


def _at_once(*parts: Part, after: float = 0) -> tuple[tuple[float, Part], ...]:
    return tuple((after, part) for part in parts)


def _said(event: Event, token: Token | None, at: Point, tone: Tone = "plain", act: Path = ()) -> Iterator[Callout]:
    if event.text:
        yield Callout(token.id if token else event.figure, at, event.text, tone, act=act)


# Moving.


def _move(event: told.Moved, context: Context) -> Act:
    path, was = event.path, context.token(event.figure)
    mover = context.token(event.figure, later=True) or Token(event.figure, path[0], 0, "", "circle-help", "plain")
    if mover.shape == "car":
        return _drive(mover, driven(path, (was or mover).facing, mover.facing))
    seconds = min(LONGEST_WALK, 0.25 + length(path) / PACE)
    walk = Walk(mover, path, seconds, doorways_on(path, context.doors, context.after.shut))
    if not event.text or (was and was.cone and was.tone != "ours"):
        return Act(STAGGER, _at_once(walk._replace(seconds=min(seconds, LONGEST_STROLL))))
    parts = (*_at_once(walk, Sound("engine" if mover.shape == "vehicle" else "steps")), *_following(walk))
    return Act(seconds if mover.tone == "ours" else min(seconds, OVERLAP), parts)


def _following(walk: Walk) -> Iterator[tuple[float, Focus]]:
    """The camera takes in each part of a walk as he comes to it, and so goes up the stairs with him."""
    for begins, run in runs_of(walk.path):
        yield walk.time_to(begins), Focus((run[-1], run[0]), insistent=begins > 0 and walk.mover.tone == "ours")


def _drive(car: Token, line: Path) -> Act:
    seconds = min(LONGEST_DRIVE, 0.45 + length(line) / DRIVING)
    parts: Parts = [*_at_once(Walk(car, line, seconds), Sound("engine"), Focus((line[-1], line[0])))]
    for along, stretch in bends_in(line):
        # It is slow at either end of its drive, and so is later than its distance would say, and then earlier.
        when = seconds * (0.2 + 0.6 * along / length(line))
        parts += _at_once(Effect("tyres", stretch, 2.5), Sound("skid"), after=when)
    return Act(seconds, tuple(parts))


# Dice, and other lines of the log.


def _roll(event: told.Rolled, context: Context) -> Act:
    token = context.token(event.figure)
    at = token.at if token else None
    tone: Tone = "plain" if not event.side else "ours" if event.good == (event.side == context.side) else "theirs"
    scripted = bool(token and token.cone and not event.side)
    act = next(filter(None, map(_ground_covered, context.later)), ())
    callout = Callout(token.id if token else "", at, "" if scripted else event.text, tone, event, act)
    if scripted:
        return Act(STAGGER, _at_once(callout._replace(seconds=0.9)))
    parts: Parts = [*_at_once(callout, Sound("dice"))]
    if token and event.side:  # A roll with nothing at stake, such as for initiative, is not worth a journey.
        parts.append((0, Focus((token.at, *act[-1:]))))
        parts += _at_once(*_effort(event, token, context))
    seconds = ROLL * (1 if event.side else 0.6) * QUICKENING**context.rolls
    return Act(max(QUICKEST_ROLL, seconds), tuple(parts), waits=bool(token and not token.cone))


def _effort(event: told.Rolled, token: Token, context: Context) -> Iterator[Part]:
    """What he is seen to do as he rolls: take aim, or gun the engine."""
    shot = next((each for each in context.later if isinstance(each, told.Fired)), None)
    if shot and shot.figure == event.figure and token.shape == "figure":
        yield Gesturing(token.id, Aim(bearing(shot.start, shot.end), 1))
    elif token.shape == "car" and event.side and not context.later and _is_driving(event, context):
        yield Gesturing(token.id, Jolt(token.facing, 0.45 if event.good else -0.2, 0.5, 0 if event.good else 22))
        yield Effect("dust", (ahead(token.at, token.facing, -0.8),), 0.7)


def _is_driving(event: Event, context: Context) -> bool:
    """The driver is the first of a car's crew."""
    car = context.cars.get(event.figure)
    return next((who for who, his in context.cars.items() if his == car), None) == event.figure


def _ground_covered(event: Event) -> Path:
    if isinstance(event, told.Fired):
        return (event.start, event.end)
    return event.path if isinstance(event, told.Moved | told.Burst) else ()


def _ruling(event: told.Overruled, context: Context) -> Act:
    """What he says is shown as a message instead."""
    if event.detail:
        return Act(0.01, waits=True)
    # Someone who has been revealed is only a mark where he stands.
    token = next((token for token in (*context.after.tokens, *context.before.tokens) if token.id == event.target), None)
    words = f"Ruling: {event.text.removeprefix(MASTER).strip()}" if event.ruling else event.text
    parts: list[Part] = [Callout(token.id if token else "", token and token.at, words, "attention", seconds=2.2)]
    if token:
        parts += [Effect("ripple", (token.at,), 0.8), Focus((token.at,))]
    return Act(0.6, _at_once(*parts, Sound("beep")), waits=True)


def _line(event: Event, context: Context) -> Act:
    """Whatever else has a figure is told beside him."""
    token = context.token(event.figure, later=True)
    if token is None:
        return Act()
    parts: list[Part] = [*_said(event, token, token.at)]
    if type(event) is told.Noted:
        # In a chase it is news of the road, which the next roll would otherwise replace unread.
        return Act(STAGGER if token.cone else 0.6 if token.shape == "car" else 0.25, _at_once(*parts))
    if isinstance(event, told.Thought):
        parts += [Effect("mind", (token.at,), 1.1), Sound("psi")]
    elif isinstance(event, told.Taken):
        item = token_of(context.before, event.item)
        parts += [Effect("prize", (item.at if item else token.at, token.at), 0.9, item.icon if item else "package")]
        parts += [Sound("take")]
    elif isinstance(event, told.Used):
        parts += [Effect("ripple", ((context.token(event.terminal) or token).at,), 0.8), Sound("beep")]
    elif isinstance(event, told.Arrived | told.Escaped):
        parts += [Effect("ripple", (token.at,), 0.8), Sound("steps")]
    return Act(0.45, _at_once(*parts, Focus((token.at,))), waits=True)


# Fighting.


def _shot(event: told.Fired, context: Context) -> Act:
    shooter, target = context.token(event.figure), context.token(event.target)
    heading, far = bearing(event.start, event.end), dist(event.start, event.end)
    held = shooter.look.held if shooter and shooter.look else ""
    parts: Parts = [(0, Focus((event.end, event.start)))]
    parts += _at_once(*_said(event, shooter, event.start, act=(event.start, event.end)))
    if shooter and shooter.shape == "figure":
        parts.append((0, Gesturing(shooter.id, Aim(heading, 0.9))))
        parts.append((TAKING_AIM, Gesturing(shooter.id, Jolt(heading, -0.12, 0.2))))
    if context.thinker and context.thinker == event.figure:
        parts += _at_once(Effect("bolt", (event.start, event.end), 0.55), Sound("blow"), after=TAKING_AIM)
        return Act(0.55, tuple(parts), waits=True)
    kit = next((sheet.kit.lower() for sheet in context.before.sheets if sheet.id == event.figure), "")
    quiet = "silenced" in f"{held} {kit}" and not any(isinstance(each, told.Alerted) for each in context.later)
    rounds = 3 if held == "smg" else 1
    parts.append((TAKING_AIM, Sound("silenced" if quiet else "volley" if rounds > 1 else "shot")))
    muzzle, flight = ahead(event.start, heading, min(0.75, far / 2)), min(0.22, 0.08 + far / 120)
    # A miss goes by to one side, by the same width at any range, and strikes the ground beyond.
    wide = 90 if round(far * 10) % 2 else -90
    for n in range(rounds):
        end = ahead(event.end, heading + wide, 0.12 * n)
        end = end if event.hit else ahead(ahead(end, heading + wide, BASE + 0.3), heading, 0.7 + 0.2 * n)
        when = TAKING_AIM + 0.08 * n
        parts.append((when, Effect("tracer", (muzzle, end), 2 * flight)))
        parts.append((when, Effect("flash", (muzzle, end), 0.05 if quiet else 0.12)))
        parts.append((when + flight, Effect("impact" if event.hit else "sparks", (end, muzzle), 0.35)))
    struck = TAKING_AIM + flight
    if not event.hit:
        parts += _at_once(Sound("ricochet"), Pop(event.target, event.end, "Miss", "plain", 0.7), after=struck)
    if target:
        flinch = Jolt(heading, 0.2, 0.3) if event.hit else Jolt(heading - wide, 0.15, 0.3, 14)
        parts.append((struck, Gesturing(target.id, flinch)))
    return Act(struck + 0.08 * rounds + 0.1, tuple(parts), waits=True)


def _blow(event: told.Fought, context: Context) -> Act:
    striker, other = context.token(event.figure), context.token(event.other)
    start = striker.at if striker else event.at
    heading, word = bearing(start, event.at), event.text.partition(" ")[0]
    parts: Parts = [*_at_once(Sound("blow"), Focus((event.at,)))]
    if striker:
        lunge = Jolt(heading, max(0.3, min(0.6, dist(start, event.at) - 0.7)), 0.38, 30)
        parts += _at_once(Gesturing(striker.id, Aim(heading, 0.9)), Gesturing(striker.id, lunge))
    landed: list[Part] = [Effect("impact", (ahead(event.at, heading, -0.3), start), 0.4), Shake(0.04, 0.2)]
    if other:
        landed.append(Gesturing(other.id, Jolt(heading, 0.28, 0.35, -25)))
    if word.endswith("!"):
        landed.append(Pop(event.other, event.at, word, "attention"))
    else:
        landed += _said(event, striker, start, act=(start, event.at))
    return Act(0.5, (*parts, *_at_once(*landed, after=0.12)), waits=True)


def _burst(event: told.Burst, context: Context) -> Act:
    kind, noise, shake = _BURSTS.get(event.kind, _BURSTS["frag"])
    at, thrower = event.path[-1], context.token(event.figure)
    flight = FLIGHT if length(event.path) > BASE else 0.0
    parts: Parts = [(0, Focus((at, event.path[0])))]
    if flight:
        parts += _at_once(Effect("grenade", event.path, flight), Sound("throw"))
    if flight and thrower:
        parts.append((0, Gesturing(thrower.id, Aim(bearing(event.path[0], event.path[1]), 0.9))))
    cloud = Effect(kind, (at, *event.area), 2.4 if kind == "gas" else 1.4)
    parts += _at_once(cloud, Sound(noise), Shake(shake, 0.5), after=flight)
    return Act(flight + 0.65, tuple(parts), waits=True)


def _sounded(event: told.Sounded) -> Act:
    start, at = event.path[0], event.path[-1]
    if start == at:
        return Act(0.5, _at_once(Effect("ripple", (at,), 0.8), Sound("shut")))
    thrown = _at_once(Focus((at, start)), Effect("prize", (start, at), FLIGHT + 0.2, "coins"), Sound("throw"))
    return Act(0.9, (*thrown, *_at_once(Effect("ripple", (at,), 0.8), Sound("ricochet"), after=FLIGHT)))


def _gadget(event: told.GadgetUsed, context: Context) -> Act:
    start, at = event.path[0], event.path[-1]
    if not event.text:
        return Act(0.3, _at_once(Effect("ripple", (at,), 0.8), Sound("chirp")))
    user, icon = context.token(event.figure), gadgets.GADGETS[event.gadget].icon
    parts: Parts = [*_at_once(Focus((at, start)), *_said(event, user, start, act=event.path))]
    if user and at != start:
        parts.append((0, Gesturing(user.id, Aim(bearing(start, at), 0.9))))
    thrown = _at_once(Effect("prize", (start, at), FLIGHT + 0.2, icon), Sound("throw"))
    match event.gadget:
        case gadgets.DART:
            parts += _at_once(Effect("dust", (start,), 0.8), Effect("tracer", (start, at), 0.5), Sound("puff"))
        case gadgets.LASER:
            parts += _at_once(Effect("laser", (start, at), 1.0), Sound("laser"))
        case gadgets.GRAPPLE:
            parts += _at_once(Effect("rope", (start, at), 1.5), Sound("zip"))
        case gadgets.SMOKE:
            parts += (*thrown, *_at_once(Effect("fog", (at, *event.area), 2.2), Sound("gas"), after=FLIGHT))
        case gadgets.CRICKET:
            parts += (*thrown, *_at_once(Effect("ripple", (at,), 0.8), Sound("chirp"), after=FLIGHT))
        case _:
            parts += _at_once(Effect("smoke", (at,), 0.9), Pop(event.figure, at, icon, "ours"), Sound("rustle"))
    return Act(0.9, tuple(parts), waits=True)


def _wound(event: told.Hurt, context: Context) -> Act:
    token = context.token(event.figure)
    at = token.at if token else event.at
    parts: list[Part] = [Effect("wound", (at,), 0.6), Sound("wound"), Focus((at,))]
    if token:
        parts.append(Gesturing(token.id, Jolt(token.facing, -0.12, 0.3, 20)))
    return Act(0.35, _at_once(*parts, *_said(event, token, at, _bad_for(token))), waits=True)


def _fall(event: told.Fell, context: Context) -> Act:
    token = context.token(event.figure)
    parts: Parts = [*_at_once(Focus((event.at,)), *_said(event, token, event.at, _bad_for(token)))]
    if token and token.shape == "car" and token.id == event.figure:
        return Act(0.9, (*parts, *_at_once(*_crash(token), Effect("frag", (token.at,), 1.2))), waits=True)
    if token and token.shape == "figure":
        parts.append((0, Gesturing(token.id, Topple(token, 0.5))))
    return Act(0.6, (*parts, *_at_once(Effect("dust", (event.at,), 0.7), Sound("fall"), after=0.25)), waits=True)


def _bad_for(token: Token | None) -> Tone:
    return "theirs" if token and token.tone == "ours" else "plain"


def _crash(car: Token) -> Iterator[Part]:
    yield from (Gesturing(car.id, Spin(0.8)), Sound("crash"), Shake(0.12))
    yield Effect("sparks", (ahead(car.at, car.facing, 0.7), car.at), 0.5)
    yield from _skid_marks(car)


def _skid_marks(car: Token) -> Iterator[Part]:
    yield Effect("tyres", tuple(ahead(car.at, car.facing + 180 + 40 * n, 0.9 - 0.08 * n) for n in range(9)), 2.5)
    yield Effect("smoke", (car.at,), 1.4)


# Being noticed, and the end.


def _suspicion(event: told.Suspected, context: Context) -> Act:
    watcher = context.token(event.figure, later=True)
    if watcher is None:
        return Act()
    sure = bool(watcher.gauge and event.level >= watcher.gauge[1])
    gaze = Effect("gaze", (watcher.at, event.at), 0.8)
    return Act(0.45, _at_once(gaze, *_startled(watcher, sure=sure), Focus((watcher.at, event.at))), waits=True)


def _startled(token: Token, *, sure: bool) -> tuple[Part, ...]:
    if sure:
        return (Pop(token.id, token.at, "!", "theirs"), Sound("startle"))
    return (Pop(token.id, token.at, "?", "attention"), Sound("doubt"))


def _alarm(event: told.Alerted, context: Context) -> Act:
    """It spreads from where it was raised, unless the side does not know where that was."""
    figures = [token for token in context.after.tokens if token.shape == "figure"]
    raiser = context.token(event.figure, later=True)
    origin = next((t.at for t in (*figures, raiser) if t and dist(t.at, event.at) < 1), raiser.at if raiser else None)
    whole = context.after.alarm and not context.before.alarm
    parts: Parts = [(0, Banner(event.text, event.detail, event.icon, "theirs", 2.2 if whole else 1.8))]
    if origin:
        parts.append((0, Focus((origin,))))
    if not whole:
        parts += _at_once(*(_startled(raiser, sure=True) if raiser else (Sound("startle"),)))
        return Act(1.0, tuple(parts), waits=True)
    parts += _at_once(Effect("sweep", (origin,) if origin else (), 1.8), Sound("alarm"), Shake(0.07))
    for foe in (token for token in figures if token.tone in ("theirs", "chief")):
        parts.append((min(0.7, dist(foe.at, origin or foe.at) / 40), Pop(foe.id, foe.at, "!", "theirs", 1.1)))
    return Act(1.5, tuple(parts), waits=True)


def _ending(event: told.Ended, context: Context) -> Act:
    won = event.result == context.side
    tone: Tone = "ours" if won else "theirs" if event.result in context.sides else "attention"
    banner = Banner(event.text, event.detail, "star" if won else event.icon, tone, 2.0, grand=True)
    parts: Parts = [*_at_once(banner, Sound("won" if won else "lost"))]
    if event.at:
        parts.append((0, Focus((event.at,))))
    return Act(banner.seconds, tuple(parts), waits=True)


# What no event tells of.


def changes_between(before: Scene, after: Scene, doors: tuple[Door, ...]) -> Iterator[Part]:
    """What is seen only by comparing two scenes: a Guard's doubt, a lock that opens, a car in trouble."""
    were = {token.id: token for token in before.tokens if token.shape != "memory"}
    for token in after.tokens:
        was = were.get(token.id)
        if was is None and token.shape == "sign" and token.tone != "plain":
            yield Effect("ripple", (token.at,), 0.8)
        elif was and token.shape == "car" and token.badge != was.badge:
            yield from _badged(token)
        elif was and token.shape == "figure" and token.mood != was.mood and before.alarm == after.alarm:
            yield from _startled(token, sure=token.mood == "alerted") if token.mood in ("suspicious", "alerted") else ()
    for number, door in enumerate(doors):
        if (before.locked & ~after.locked) >> number & 1 and before.breaches == after.breaches:
            yield from (Effect("prize", (door.at, door.at), 0.9, "key-round"), Sound("lock"))


def _badged(car: Token) -> Iterator[Part]:
    """What is seen of a car as it comes by each badge."""
    if car.badge == "triangle-alert":
        yield from _crash(car)
    elif car.badge == "circle-x":
        yield from (Gesturing(car.id, Jolt(car.facing, 0.2, 0.6, 35)), Sound("skid"), *_skid_marks(car))
    elif car.badge == "pause":
        yield from (Gesturing(car.id, Jolt(car.facing, 0.2, 0.3)), Sound("skid"))
    elif car.badge == "zap":
        yield from (Gesturing(car.id, Jolt(car.facing, 0.6, 0.6)), Sound("engine"))
        yield Effect("flash", (ahead(car.at, car.facing, -0.9), ahead(car.at, car.facing, -2)), 0.3)
    elif car.badge == "wind":
        yield from (Effect("smoke", (ahead(car.at, car.facing, -1),), 2), Sound("gas"))
