"""The twelve powers, and the doors, codes, terminals and cameras that they overcome."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from skirmish.engine.events import Fired, Thought
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Point, Refused, counted, listed
from skirmish.geometry.plan import Door
from skirmish.geometry.plane import BASE, SLACK
from skirmish.rules import homemade
from skirmish.rules.mission.doors import doors_in, set_door
from skirmish.rules.mission.keys import refuse_if_unpickable
from skirmish.rules.mission.state import (
    Thing,
    change_thing,
    distance,
    foe_named,
    has_sight,
    sees,
    standing,
    thing_named,
    untouched,
)
from skirmish.rules.mission.storeys import check_storey
from skirmish.rules.mission.subjects import Subject, door_of, gap_to, thing_of
from skirmish.rules.mission.things import finish_terminal
from skirmish.rules.verbs import one_named
from . import book
from .book import CELL, DISTANCE, MASS, POWERS, TIME, WEIGHT, Measure, Power
from .state import STEPS, Figure, Lasting, Notice, Op, Use, change, is_shielded, record
from .stress import hit
from .watchers import find, forget, is_sensed, is_viewed, lure, unfound


def locked_doors(table: Op, kind: str = "") -> list[Door]:
    locked = doors_in(table, table.ledger.doors.locked)
    return [door for door in locked if kind in ("", table.setting.barriers[door.id].kind)]


def foes_in_view(table: Op, side: str) -> list[Figure]:
    """Those who are only foreseen cannot be named in an order."""
    return [other for other in standing(table) if other.side != side and not other.hidden]


def codes_in(table: Op, source: Id) -> list[Id]:
    """Those that a mind or an object holds, and the cell lacks."""
    return [code for code in table.setting.codes.get(source, ()) if code not in table.ledger.codes]


def codes_named(table: Op, source: Id) -> str:
    return listed(f"the {table.setting.names[code]}" for code in codes_in(table, source))


def lacks_code(table: Op, terminal: Id) -> bool:
    return terminal in table.setting.coded and terminal not in table.ledger.codes


def learn(table: Op, who: Id, codes: Iterable[Id]) -> None:
    for code in codes:
        record(table, codes=tuple(sorted((*table.ledger.codes, code))))
        table.emit(Thought(figure=who, text=f"{table[who].name} learns the code of the {table.setting.names[code]}"))


def unbar(table: Op, who: Id, door: Id) -> None:
    """It is left shut, so that opening it from afar shows nobody to anybody."""
    barrier, name = table.setting.barriers[door], table.setting.names[door]
    done = f"The {barrier.name} is shifted from the {name}" if barrier.kind == WEIGHT else f"The {name} unlocks"
    set_door(table, table.setting.board.door_index[door], "closed", who, done)


def disable(table: Op, who: Id, camera: Id) -> None:
    change_thing(table, camera, done=True)
    table.note(who, f"The {thing_named(table, camera, 'camera').name} goes dead")


def work(table: Op, who: Id, which: Id) -> None:
    """Unlock a door, or use a terminal."""
    if door_of(table, which):
        unbar(table, who, which)
    else:
        terminal = thing_named(table, which, "terminal")
        finish_terminal(table, who, terminal, f"{table[who].name} uses the {terminal.name}")


# The twelve powers: what each costs, what it can be aimed at, the least that it takes, and what it does.


class Aim(NamedTuple):
    """The `least` steps of each measure that will do, and what will come of it in words.

    Where the user cannot know how far he must reach, `usual` is the distance dialled unless he says otherwise.
    """

    least: Mapping[Measure, int]
    says: str
    usual: int = 0


class Working(NamedTuple):
    """How a power works. `aim` refuses a target that will not do, and `effect` follows once it is paid for.

    One that is aimed by a click has `subjects`, and `none` says why its button is grey if not one will do.
    """

    aim: Callable[[Op, Figure, Id, Point | None], Aim]
    effect: Callable[[Op, Use], None]
    subjects: Callable[[Op, Figure], Iterable[Subject]] | None = None
    none: str = ""


def penalties(table: Op, figure: Figure) -> Iterator[Modifier]:
    if figure.scarred:
        yield Modifier("Second burn-out", -1)
    if figure.side == CELL and table.ledger.stalked:
        yield Modifier("A Stalker at work", -1)


def stat_of(table: Op, figure: Figure, stat: str) -> int:
    own = figure.stats[book.STATS.index(stat)] + homemade.bonus_of(figure, stat)
    return own + sum(penalty.amount for penalty in penalties(table, figure))


def cost_of(table: Op, figure: Figure, power: Power, steps: tuple[int, ...]) -> int:
    talent = 1 if power.name in figure.talents else 0
    return max(0, 1 + sum(steps) - stat_of(table, figure, power.stat) - talent)


def price_tag(cost: int) -> str:
    return counted(cost, "pt") if cost else "free"


def _reaching(table: Op, user: Figure, subject: Subject, says: str, *needs: tuple[Measure, float]) -> Aim:
    check_storey(table, user.at, subject.at)
    least = {DISTANCE: book.steps_to_reach(gap_to(table, user, subject))}
    return Aim(least | {measure: measure.steps_for(amount) for measure, amount in needs}, says)


def _foes(table: Op, user: Figure) -> list[Figure]:
    return foes_in_view(table, user.side)


def _foe(table: Op, user: Figure, who: Id) -> Figure:
    if not who:
        raise Refused("Name someone")
    other = foe_named(table, user, who)
    if other.role == book.NULL:
        raise Refused(f"{other.name} is a Null, whom no power touches")
    return other


def _in_sight(table: Op, user: Figure, subject: Subject) -> None:
    if not (sees(table, user.at, subject.at) if isinstance(subject, Figure) else has_sight(table, user, subject.at)):
        raise Refused(f"{user.name} needs a line of sight")


def _last(table: Op, use: Use) -> None:
    """Time is the last measure of every power that lasts. A fresh use replaces the same one that it would outlast."""
    fresh = Lasting(table[use.user].side, use, table.turn + book.turns_of(use.steps[-1]))
    others = (each for each in table.ledger.lasting if each.use != use)
    record(table, lasting=(*others, fresh))


def _read(table: Op, use: Use) -> None:
    learn(table, use.user, codes_in(table, use.target))


# Telepathy.


def _aim_scan(table: Op, user: Figure, who: Id, _: Point | None) -> Aim:
    other = _foe(table, user, who)
    shown = "points and stress" if other.psychic else "next moves"
    return _reaching(table, user, other, f"Keeps {other.name} in view, and shows {other.name}’s {shown}.")


def _aim_probe(table: Op, user: Figure, who: Id, _: Point | None) -> Aim:
    other = _foe(table, user, who)
    if not codes_in(table, who):
        raise Refused(f"{other.name} knows no code that the cell lacks")
    return _reaching(table, user, other, f"Learns the code of {codes_named(table, who)}.", (TIME, book.PROBE_SECONDS))


def minds(table: Op, user: Figure) -> list[tuple[Id, str]]:
    """Those whom he could look for, the ones out of view first."""
    every = table.setting.staff if user.side == CELL else table.ledger.members
    shown = {other.id: other for other in table.pieces.values() if not other.hidden}
    awake = ((who, name) for who, name in every if who not in shown or shown[who].standing)
    return sorted(awake, key=lambda mind: mind[0] in shown)


def _aim_location(table: Op, user: Figure, who: Id, _: Point | None) -> Aim:
    if who in table.pieces and not table[who].hidden:
        other = _foe(table, user, who)
        return _reaching(table, user, other, f"Shows {other.name} while within reach.")
    if (name := dict(minds(table, user)).get(who)) is None:
        raise Refused(f"{user.name} knows of no such mind")
    across = book.steps_to_reach(max(table.setting.board.plan.size))
    return Aim({}, f"Shows {name} while within reach.", across)


def _locate(table: Op, use: Use) -> None:
    """In a view that is played on, the mind that is sought may not be on the table at all."""
    _last(table, use)
    if use.target not in table.pieces or not is_sensed(table, table[use.user].side, table[use.target]):
        table.emit(Thought(figure=use.user, text="That mind is not within reach"))


def seconds_since(table: Op, notice: Notice) -> int:
    return max(1, table.turn - notice.turn) * book.SECONDS_A_TURN


def _aim_editing(table: Op, user: Figure, who: Id, _: Point | None) -> Aim:
    other = _foe(table, user, who)
    ages = [seconds_since(table, notice) for notice in table.ledger.notices if notice.by == who]
    if not ages:
        raise Refused(f"{other.name} has noticed nothing")
    says = f"{other.name} forgets what was noticed in that time, and is dazed for this turn."
    return _reaching(table, user, other, says, (TIME, min(ages)))


def _edit(table: Op, use: Use) -> None:
    span = TIME.amount(use.steps[-1])
    forget(table, (n for n in table.ledger.notices if n.by == use.target and seconds_since(table, n) <= span))
    calm = all(notice.by != use.target for notice in table.ledger.notices)
    watcher = change(table, use.target, dazed=table.turn, roused=0 if calm else table[use.target].roused)
    detail = f"Noticed: {len(table.ledger.notices)} of {table.setting.rules.notices}."
    table.note(use.user, f"{watcher.name} forgets", detail)


# Extra-sensory perception.


def _aim_viewing(table: Op, user: Figure, _: Id, at: Point | None) -> Aim:
    if at is None or not all(0 <= along <= side for along, side in zip(at, table.setting.board.plan.size, strict=True)):
        raise Refused("Name a point on the table")
    check_storey(table, user.at, at)
    says = f"Shows all within {book.VIEWED:g}″ of the point, through any wall, except a Null."
    return Aim({DISTANCE: book.steps_to_reach(distance(table, user.at, at) - BASE)}, says)


def _view(table: Op, use: Use) -> None:
    _last(table, use)
    if table[use.user].side == CELL:
        find(table, use.user, [thing for thing in unfound(table) if is_viewed(table, use, thing.at)])


def _props(table: Op, _: Figure) -> list[Thing]:
    return untouched(table, "prop")


def _aim_psychometry(table: Op, user: Figure, which: Id, _: Point | None) -> Aim:
    prop = one_named(untouched(table, "prop"), which, "Name an object")
    if not codes_in(table, which):
        raise Refused(f"The {prop.name} recalls no code that the cell lacks")
    says = f"Learns the code of {codes_named(table, which)}."
    return _reaching(table, user, prop, says, (book.PAST, table.setting.props[which].ago))


def _dowse(table: Op, use: Use) -> None:
    user = table[use.user]
    things = [thing for thing in unfound(table) if gap_to(table, user, thing) <= book.REACH[use.steps[0]] + SLACK]
    find(table, use.user, things)
    if not things:
        table.emit(Thought(figure=use.user, text=f"{user.name} finds nothing new"))


# Psychokinesis.


def _movable(table: Op, user: Figure) -> Sequence[Subject]:
    if user.side != CELL:
        return _foes(table, user)
    return [*_foes(table, user), *locked_doors(table, book.WEIGHT), *_props(table, user)]


def _aim_strength(table: Op, user: Figure, which: Id, _: Point | None) -> Aim:
    subject: Subject
    if door_of(table, which) or thing_of(table, which):
        subject = one_named(_movable(table, user), which, "Name someone, an object or a blocked doorway")
    else:
        subject = _foe(table, user, which)
    _in_sight(table, user, subject)
    if isinstance(subject, Figure):
        says = "A Psychic Shield will stop the hit." if is_shielded(table, subject) else f"One hit to {subject.name}."
        return _reaching(table, user, subject, says, (MASS, book.HEART_GRAMS))
    if isinstance(subject, Door):
        barrier = table.setting.barriers[which]
        return _reaching(table, user, subject, f"Shifts the {barrier.name} for good.", (MASS, barrier.grams))
    says = f"The noise draws watchers within {book.EARSHOT:g}″ for as long as it lasts."
    return _reaching(table, user, subject, says, (MASS, table.setting.props[which].grams))


def _shove(table: Op, use: Use) -> None:
    if foe := table.pieces.get(use.target):
        table.emit(Fired(figure=use.user, target=foe.id, start=table[use.user].at, end=foe.at, hit=True))
        hit(table, foe.id)
    elif prop := thing_of(table, use.target):
        lure(table, prop.at, book.EARSHOT, book.turns_of(use.steps[-1]))
    else:
        unbar(table, use.user, use.target)


def _flammable(table: Op, _: Figure) -> list[Thing]:
    return untouched(table, book.CAMERA, "prop")


def _aim_fire(table: Op, user: Figure, which: Id, _: Point | None) -> Aim:
    thing = one_named(_flammable(table, user), which, "Name a camera or an object")
    _in_sight(table, user, thing)
    if which not in table.setting.props:
        return _reaching(table, user, thing, f"Burns out the {thing.name}.", (book.TEMPERATURE, book.CAMERA_DEGREES))
    says = f"Destroys it. The fire draws watchers within {book.FIRELIGHT:g}″ for {book.FIRE_TURNS} turns."
    return _reaching(table, user, thing, says, (book.TEMPERATURE, book.FIRE_DEGREES))


def _burn(table: Op, use: Use) -> None:
    if use.target not in table.setting.props:
        disable(table, use.user, use.target)
        return
    prop = thing_named(table, use.target, "prop")
    change_thing(table, prop.id, done=True)
    table.note(use.user, f"The {prop.name} bursts into flame")
    lure(table, prop.at, book.FIRELIGHT, book.FIRE_TURNS)


def _mechanisms(table: Op, _: Figure) -> list[Subject]:
    switches = (thing for thing in untouched(table, "terminal") if thing.id in table.setting.switches)
    return [*locked_doors(table, book.LOCK), *switches]


def _aim_manipulation(table: Op, user: Figure, which: Id, _: Point | None) -> Aim:
    subject = one_named(_mechanisms(table, user), which, "Name a locked door or a switch")
    if isinstance(subject, Door):
        refuse_if_unpickable(subject)
        grams = table.setting.barriers[which].grams
        return _reaching(table, user, subject, f"Unlocks the {subject.name}.", (MASS, grams))
    if lacks_code(table, which):
        raise Refused(f"The {subject.name} needs its code")
    return _reaching(table, user, subject, f"Throws the {subject.name}.", (MASS, table.setting.switches[which]))


def _manipulate(table: Op, use: Use) -> None:
    work(table, use.user, use.target)


def _unaimed(says: str, usual: int = 0) -> Callable[[Op, Figure, Id, Point | None], Aim]:
    return lambda *_: Aim({}, says, usual)


WORKINGS = {
    book.MIND_SCAN: Working(_aim_scan, _last, _foes, "No mind is in view"),
    book.MENTAL_PROBE: Working(_aim_probe, _read, _foes, "Nobody in view knows a code that the cell lacks"),
    book.NEURO_LOCATION: Working(_aim_location, _locate),
    book.MEMORY_EDITING: Working(_aim_editing, _edit, _foes, "Nobody in view has anything to forget"),
    book.REMOTE_VIEWING: Working(_aim_viewing, _view),
    book.PRECOGNITION: Working(_unaimed("Shows where every watcher but a Null will be, while it lasts."), _last),
    book.PSYCHOMETRY: Working(_aim_psychometry, _read, _props, "No object recalls a code that the cell lacks"),
    book.DOWSING: Working(_unaimed("Finds the cameras and the goal within reach, through any wall.", usual=2), _dowse),
    book.PSYCHIC_STRENGTH: Working(_aim_strength, _shove, _movable, "Nothing to move is in sight"),
    book.PSYCHIC_SHIELD: Working(_unaimed("Stops every hit while it lasts."), _last),
    book.PYROKINESIS: Working(_aim_fire, _burn, _flammable, "No camera or object is in sight"),
    book.REMOTE_MANIPULATION: Working(_aim_manipulation, _manipulate, _mechanisms, "There is no lock or switch"),
}


@STEPS.add("take_effect")
def take_effect(table: Op, who: Id, power: str, target: Id, at: Point | None, steps: tuple[int, ...]) -> None:
    WORKINGS[POWERS[power]].effect(table, Use(who, power, target, at, steps))
