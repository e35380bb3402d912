"""The twelve powers on the table: what each can be aimed at, and the least that it takes."""

from collections.abc import Callable, Iterable, Mapping
from math import dist
from typing import NamedTuple

from skirmish.engine.values import Id, Point, Refused
from skirmish.geometry.plan import Door
from skirmish.geometry.plane import BASE, CONTACT, SLACK, gap, nearest_on
from skirmish.rules.mission.state import THING_RADIUS, Thing, figure_named, sees
from skirmish.systems.psirarchy import tables
from skirmish.systems.psirarchy.hits import is_shielded
from skirmish.systems.psirarchy.measures import (
    DISTANCE,
    MASS,
    PAST,
    SECONDS_A_TURN,
    TEMPERATURE,
    TIME,
    Measure,
    steps_to_reach,
)
from skirmish.systems.psirarchy.obstacles import (
    codes_in,
    codes_named,
    door_of,
    lacks_code,
    locked_doors,
    loose,
    thing_of,
)
from skirmish.systems.psirarchy.secrets import has_sight
from skirmish.systems.psirarchy.state import Figure, Notice, Op
from skirmish.systems.psirarchy.tables import CAMERA, CELL, LOCK, NULL, WEIGHT, Power

Subject = Figure | Thing | Door


class Aim(NamedTuple):
    """The `least` steps of each measure that will do, and what will come of it in words.

    Where the user cannot know how far he must reach, `usual` is the distance dialled unless he says otherwise.
    """

    least: Mapping[Measure, int]
    says: str
    usual: int = 0


class Aiming(NamedTuple):
    """`aim` refuses a subject that will not do. One with no `subjects` is given None. `none` greys its button."""

    aim: Callable[[Op, Figure, Id, Point | None], Aim]
    subjects: Callable[[Op, Figure], Iterable[Subject]] | None = None
    none: str = ""


def gap_to(user: Figure, subject: Subject) -> float:
    if isinstance(subject, Door):
        return nearest_on(subject.ends, user.at)[0] - BASE
    at_hand = isinstance(subject, Thing) and dist(user.at, subject.at) <= BASE + THING_RADIUS + CONTACT + SLACK
    return 0.0 if at_hand else gap(user.at, subject.at)


def _reaching(user: Figure, subject: Subject, says: str, *needs: tuple[Measure, float]) -> Aim:
    least = {DISTANCE: steps_to_reach(gap_to(user, subject))}
    return Aim(least | {measure: measure.steps_for(amount) for measure, amount in needs}, says)


def _foes(table: Op, user: Figure) -> list[Figure]:
    return [other for other in table.pieces.values() if other.side != user.side and other.standing and not other.hidden]


def _foe(table: Op, user: Figure, who: Id) -> Figure:
    if not who:
        raise Refused("Name someone")
    other = figure_named(table, who)
    if other.side == user.side:
        raise Refused(f"{other.name} is on the same side")
    if other.role == NULL:
        raise Refused(f"{other.name} is a Null, whom no power touches")
    if not other.standing:
        raise Refused(f"{other.name} is out of the operation")
    return other


def _one_of(subjects: Iterable[Subject], which: Id, wanted: str) -> Subject:
    found = next((subject for subject in subjects if subject.id == which), None)
    if found is None:
        raise Refused(f"Name {wanted}")
    return found


def _in_sight(table: Op, user: Figure, subject: Subject) -> None:
    if not (sees(table, user.at, subject.at) if isinstance(subject, Figure) else has_sight(table, user, subject.at)):
        raise Refused(f"{user.name} needs a line of sight")


def _aim_scan(table: Op, user: Figure, who: Id, _: Point | None) -> Aim:
    other = _foe(table, user, who)
    shown = "points and stress" if other.psychic else "next moves"
    return _reaching(user, other, f"Keeps {other.name} in view, and shows {other.name}’s {shown}.")


def _aim_probe(table: Op, user: Figure, who: Id, _: Point | None) -> Aim:
    other = _foe(table, user, who)
    if not codes_in(table, who):
        raise Refused(f"{other.name} knows no code that the cell lacks")
    return _reaching(user, other, f"Learns the code of {codes_named(table, who)}.", (TIME, tables.PROBE_SECONDS))


def minds(table: Op, user: Figure) -> list[tuple[Id, str]]:
    """Those whom he could look for, the ones out of view first."""
    every = table.setting.staff if user.side == CELL else table.ledger.members
    shown = {other.id: other for other in table.pieces.values() if not other.hidden}
    return sorted(
        ((who, name) for who, name in every if who not in shown or shown[who].standing), key=lambda m: m[0] in shown
    )


def _aim_location(table: Op, user: Figure, who: Id, _: Point | None) -> Aim:
    if who in table.pieces and not table[who].hidden:
        other = _foe(table, user, who)
        return _reaching(user, other, f"Shows {other.name} while within reach.")
    if (name := dict(minds(table, user)).get(who)) is None:
        raise Refused(f"{user.name} knows of no such mind")
    across = steps_to_reach(max(table.setting.board.plan.size))
    return Aim({}, f"Shows {name} while within reach.", across)


def seconds_since(table: Op, notice: Notice) -> int:
    return max(1, table.turn - notice.turn) * SECONDS_A_TURN


def _aim_editing(table: Op, user: Figure, who: Id, _: Point | None) -> Aim:
    other = _foe(table, user, who)
    ages = [seconds_since(table, notice) for notice in table.ledger.notices if notice.by == who]
    if not ages:
        raise Refused(f"{other.name} has noticed nothing")
    says = f"{other.name} forgets what was noticed in that time, and is dazed for this turn."
    return _reaching(user, other, says, (TIME, min(ages)))


def _aim_viewing(table: Op, user: Figure, _: Id, at: Point | None) -> Aim:
    if at is None or not all(0 <= along <= side for along, side in zip(at, table.setting.board.plan.size, strict=True)):
        raise Refused("Name a point on the table")
    says = f"Shows all within {tables.VIEWED:g}″ of the point, through any wall, except a Null."
    return Aim({DISTANCE: steps_to_reach(dist(user.at, at) - BASE)}, says)


def _aim_psychometry(table: Op, user: Figure, which: Id, _: Point | None) -> Aim:
    prop = _one_of(loose(table, "prop"), which, "an object")
    if not codes_in(table, which):
        raise Refused(f"The {prop.name} recalls no code that the cell lacks")
    return _reaching(
        user, prop, f"Learns the code of {codes_named(table, which)}.", (PAST, table.setting.props[which].ago)
    )


def _movable(table: Op, user: Figure) -> list[Subject]:
    objects: list[Subject] = [*locked_doors(table, WEIGHT), *loose(table, "prop")]
    return [*_foes(table, user), *objects * (user.side == CELL)]


def _aim_strength(table: Op, user: Figure, which: Id, _: Point | None) -> Aim:
    subject: Subject
    if door_of(table, which) or thing_of(table, which):
        subject = _one_of(_movable(table, user), which, "someone, an object or a blocked doorway")
    else:
        subject = _foe(table, user, which)
    _in_sight(table, user, subject)
    if isinstance(subject, Figure):
        says = "A Psychic Shield will stop the hit." if is_shielded(table, subject) else f"One hit to {subject.name}."
        return _reaching(user, subject, says, (MASS, tables.HEART_GRAMS))
    if isinstance(subject, Door):
        barrier = table.setting.barriers[which]
        return _reaching(user, subject, f"Shifts the {barrier.name} for good.", (MASS, barrier.grams))
    says = f"The noise draws watchers within {tables.EARSHOT:g}″ for as long as it lasts."
    return _reaching(user, subject, says, (MASS, table.setting.props[which].grams))


def _flammable(table: Op, _: Figure) -> list[Thing]:
    return loose(table, CAMERA, "prop")


def _aim_fire(table: Op, user: Figure, which: Id, _: Point | None) -> Aim:
    thing = _one_of(_flammable(table, user), which, "a camera or an object")
    _in_sight(table, user, thing)
    if which not in table.setting.props:
        return _reaching(user, thing, f"Burns out the {thing.name}.", (TEMPERATURE, tables.CAMERA_DEGREES))
    says = f"Destroys it. The fire draws watchers within {tables.FIRELIGHT:g}″ for {tables.FIRE_TURNS} turns."
    return _reaching(user, thing, says, (TEMPERATURE, tables.FIRE_DEGREES))


def _mechanisms(table: Op, _: Figure) -> list[Subject]:
    return [*locked_doors(table, LOCK), *(t for t in loose(table, "terminal") if table.setting.machines[t.id].grams)]


def _aim_manipulation(table: Op, user: Figure, which: Id, _: Point | None) -> Aim:
    subject = _one_of(_mechanisms(table, user), which, "a locked door or a switch")
    if isinstance(subject, Door):
        return _reaching(user, subject, f"Unlocks the {subject.name}.", (MASS, table.setting.barriers[which].grams))
    if lacks_code(table, which):
        raise Refused(f"The {subject.name} needs its code")
    return _reaching(user, subject, f"Throws the {subject.name}.", (MASS, table.setting.machines[which].grams or 0))


def _unaimed(says: str, usual: int = 0) -> Callable[[Op, Figure, Id, Point | None], Aim]:
    return lambda *_: Aim({}, says, usual)


AIMING: dict[Power, Aiming] = {
    tables.MIND_SCAN: Aiming(_aim_scan, _foes, "No mind is in view"),
    tables.MENTAL_PROBE: Aiming(_aim_probe, _foes, "Nobody in view knows a code that the cell lacks"),
    tables.NEURO_LOCATION: Aiming(_aim_location),
    tables.MEMORY_EDITING: Aiming(_aim_editing, _foes, "Nobody in view has anything to forget"),
    tables.REMOTE_VIEWING: Aiming(_aim_viewing),
    tables.PRECOGNITION: Aiming(_unaimed("Shows where every watcher but a Null will be, while it lasts.")),
    tables.PSYCHOMETRY: Aiming(
        _aim_psychometry, lambda table, _: loose(table, "prop"), "No object recalls a code that the cell lacks"
    ),
    tables.DOWSING: Aiming(_unaimed("Finds the cameras and the goal within reach, through any wall.", 2)),
    tables.PSYCHIC_STRENGTH: Aiming(_aim_strength, _movable, "Nothing to move is in sight"),
    tables.PSYCHIC_SHIELD: Aiming(_unaimed("Stops every hit while it lasts.")),
    tables.PYROKINESIS: Aiming(_aim_fire, _flammable, "No camera or object is in sight"),
    tables.REMOTE_MANIPULATION: Aiming(_aim_manipulation, _mechanisms, "There is no lock or switch"),
}
