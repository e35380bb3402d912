"""A job: one thing that is worth doing in a mission, as rehearsing it showed it to be."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from skirmish.ai.expert.practice import AnyTable
from skirmish.engine.questions import PASS, Order
from skirmish.engine.values import Id, Path, Point
from skirmish.rules.mission.doors import doors_in
from skirmish.rules.mission.noises import was_noisy
from skirmish.rules.mission.signs import Sign
from skirmish.rules.mission.state import DOWN, active, keys_held

TOUCH = 0.0
"""The reach of a band from which the subject is touched."""
DROPPED_NEAR = 1.5  # A body that lies within so far of where it was to be put is there.


OPEN, DONE, HELD, FELLED, JOINED, HOLE = "open", "done", "held", "down", "joined", "hole"
KEY = "key"
"""Where there are keys: that someone in the team can pass a door. It is `OPEN` only once it is unlocked for all."""
FREES = "frees"
"""That someone in the team has the key to a locked thing."""
Gain = tuple[str, Hashable]
"""A lasting step forward, in the terms that every book shares: its kind, and the door, thing, figure or panel."""


class Change(NamedTuple):
    """A sign that a job has been done, in a book's own terms: a field of a figure, or with no `owner`, of the ledger.

    A field that is a list has gained `value`. Any other has ceased to be `value`.
    """

    owner: Id
    field: str
    value: Hashable


class Band(NamedTuple):
    """How a job goes from up to `reach` away."""

    reach: float
    chance: float
    noise: float = 0.0
    """The chance of the Alarm if it works."""
    slip: float = 0.0
    """And if it does not."""


class Diversion(NamedTuple):
    """A noise that is meant to draw a watcher."""

    whom: Id
    at: Point
    carries: float


class Job(NamedTuple):
    orders: tuple[tuple[Id, Order], ...]
    """Who does it and how. Several act together. Points are measured from the subject, unless it `puts` him."""
    subject: Id = ""
    """The figure, thing or door that it is done to. With none, it is done at `place` or in `zone`, or anywhere."""
    place: Point | None = None
    zone: Id = ""
    bands: tuple[Band, ...] = (Band(TOUCH, 1.0),)
    blind: bool = False
    """Whether it needs no sight of its subject."""
    covered: float = 1.0
    """What its subject's cover leaves of its chance."""
    turns: int = 1
    after_move: bool = True
    before_move: bool = False
    late: bool = False
    """Whether it is done after the other side has moved."""
    ends_at: Point | None = None
    """Where it takes the doer."""
    puts: Point | None = None
    """Where it leaves its subject's body."""
    hides: bool = False
    gains: frozenset[Gain] = frozenset()
    changes: tuple[Change, ...] = ()
    silences: frozenset[Id] = frozenset()
    goal: Id = ""
    """The objective that it is for, if any."""
    aim: Gain | None = None
    """The one of its gains that the objective asks for."""
    needs: "Job | None" = None
    """The job that makes it possible."""
    diverts: Diversion | None = None
    leaves: tuple[Sign, ...] = ()
    """What a watcher could find amiss once it is done."""
    lets_in: bool = False
    """Whether it is only to turn a key for the others."""

    @property
    def doers(self) -> tuple[Id, ...]:
        return tuple(who for who, _ in self.orders)

    @property
    def verb(self) -> str:
        return self.orders[0][1].verb

    @property
    def means(self) -> tuple[str, ...]:
        """Its verb, after those of the jobs that make it possible."""
        return tuple(job.verb for job in self.with_all_it_needs())

    def gained(self, kind: str) -> list[Any]:
        return sorted((what for each, what in self.gains if each == kind), key=repr)

    def doors_for(self, who: Id) -> set[Id]:
        """Those that it lets a figure through. A key serves only whoever gets it."""
        return {str(door) for kind, door in self.gains if kind == OPEN or (kind == KEY and who in self.doers)}

    @property
    def doors(self) -> set[Id]:
        """Those that it lets its doers through."""
        return self.doors_for(self.orders[0][0])

    @property
    def is_vital(self) -> bool:
        """Whether a way fails without it."""
        return bool(self.goal) or any(kind in (OPEN, KEY, FREES, HOLE) for kind, _ in self.gains)

    @property
    def is_leaving(self) -> bool:
        return bool(self.zone and not self.goal)

    def serves_for(self, other: "Job") -> bool:
        if other.aim:
            return other.aim in self.gains
        return bool(self.gains & other.gains) or (bool(self.zone) and self.zone == other.zone)

    def with_all_it_needs(self) -> tuple["Job", ...]:
        return (*self.needs.with_all_it_needs(), self) if self.needs else (self,)

    def order_for(self, who: Id, subject_at: Point | None) -> Order:
        order = dict(self.orders)[who]
        if not order.points or subject_at is None or self.puts:
            return order
        return order._replace(points=shifted(order.points, subject_at, 1))


def going_to(who: Id, zone: Id, goal: Id = "") -> Job:
    return Job(((who, Order(PASS)),), zone=zone, goal=goal)


def letting_in(holder: Id, door: Id) -> Job:
    order = Order("open", (door,))
    return Job(((holder, order),), door, before_move=True, gains=frozenset({(OPEN, door)}), lets_in=True)


def shifted(points: Path, origin: Point, sign: int) -> Path:
    return tuple((round(x + sign * origin[0], 3), round(y + sign * origin[1], 3)) for x, y in points)


def gains_in(table: AnyTable, side: str) -> frozenset[Gain]:
    return frozenset(_gains(table, side))


def _gains(table: AnyTable, side: str) -> Iterator[Gain]:
    setting, ledger = table.setting, table.ledger
    yield from ((OPEN, door.id) for door in doors_in(table, ~ledger.doors.locked))
    if setting.has_keys:
        barred = ledger.doors.locked
        for figure in active(table, side):
            barred &= setting.barred_doors(table, figure)
        yield from ((KEY, door.id) for door in doors_in(table, ~barred))
        held = {key for figure in active(table, side) for key in keys_held(table, figure)}
        yield from ((FREES, thing.id) for thing in ledger.things if thing.id in held)
    if setting.board_in(ledger) is not setting.board:
        yield from ((HOLE, panel) for panel in setting.holes(ledger))
    for thing in ledger.things:
        if thing.done and thing.kind != "vehicle":
            yield DONE, thing.id
        if thing.holder in table.pieces and table[thing.holder].side == side:
            yield HELD, thing.id
    for figure in table.pieces.values():
        if figure.side == side:
            yield JOINED, figure.id
        elif figure.status in DOWN:
            yield FELLED, figure.id


def key_of(entry: Any) -> Hashable:
    """What an entry of a list is known by: the id or kind that it begins with, since the rest may vary."""
    named: Hashable = entry[0] if isinstance(entry, tuple) and entry and isinstance(entry[0], str) else entry
    return named


def is_list(value: object) -> bool:
    return type(value) is tuple


def shows(table: AnyTable, change: Change) -> bool:
    record = table.pieces.get(change.owner) if change.owner else table.ledger
    if record is None:
        return False
    value = getattr(record, change.field)
    if is_list(value) and change.value is not None:
        return change.value in map(key_of, value)
    return bool(value != change.value)


def is_done(job: Job, table: AnyTable, gains: frozenset[Gain]) -> bool:
    if job.goal in table.ledger.met:
        return True
    if job.diverts:
        return was_noisy(table, job.diverts.at)
    if job.puts and (body := table.pieces.get(job.subject)):
        return bool(body.hidden or table.setting.space.distance(body.at, job.puts) <= DROPPED_NEAR)
    if job.aim:
        return job.aim in gains
    if job.gains:
        direct = {gain for gain in job.gains if gain[1] == job.subject}
        # One of a bunch of keys may be for a door that someone else has opened.
        telling = direct or {gain for gain in job.gains if gain[0] in (KEY, FREES)}
        return telling <= gains if telling else not gains.isdisjoint(job.gains)
    return any(shows(table, change) for change in job.changes)


def undone(jobs: Sequence[Job], table: AnyTable, side: str) -> list[Job]:
    """What only clears the way to something is not wanted once that is done."""
    gains, passed, left = gains_in(table, side), False, list[Job]()
    for job in reversed(jobs):
        done = is_done(job, table, gains)
        passed = done if job.is_vital else passed or (done and any(job == each.needs for each in jobs))
        if not (done or (passed and not job.is_vital)):
            left.insert(0, job)
    return left
