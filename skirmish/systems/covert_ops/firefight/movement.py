"""Walking and running from square to square."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, takewhile

from skirmish.engine.events import Moved
from skirmish.engine.questions import Order, PickPath
from skirmish.engine.values import Id, Path, Point, Refused, counted
from skirmish.geometry.plane import bearing
from skirmish.geometry.squares import Way, outlines
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.objectives import review_objectives, try_to_escape
from skirmish.rules.mission.squares import check_free, snapped, squares_until_locked, to_free_square, way_by
from skirmish.rules.mission.state import foes, whereabouts
from skirmish.rules.mission.triggers import spring_entered
from skirmish.rules.verbs import Action, Offer, Plan
from skirmish.systems.covert_ops.firefight.state import MOST_ACTIONS, STEPS, Fight, record
from skirmish.systems.covert_ops.people import Person, change


def _in_the_way(table: Fight, person: Person) -> Path:
    return tuple(foe.at for foe in foes(table, person))


def way_through(table: Fight, person: Person, waypoints: Path) -> Way:
    squares = table.setting.board.squares
    return way_by(squares, person.at, waypoints, table.ledger.doors.locked, _in_the_way(table, person))


def furthest(person: Person) -> int:
    """A run is an action, so it takes one to spare."""
    return person.scores["mov"] * (2 if person.actions < MOST_ACTIONS else 1)


def _reachable(table: Fight, person: Person, far: float) -> list[Point]:
    squares = table.setting.board.squares
    costs = squares.spread(person.at, table.ledger.doors.locked, _in_the_way(table, person))[0]
    return [squares.points[n] for n in (costs <= far).nonzero()[0].tolist()]


def _offers(table: Fight, person: Person) -> Iterator[Offer]:
    if person.moved or not person.scores["mov"]:
        return
    mov, most = person.scores["mov"], furthest(person)
    reach = ((mov, "Walk"), *[(most, "Run")] * (most > mov))
    pick = PickPath(
        person.at,
        partial(snapped, table, person, partial(way_through, table, person), most),
        reach,
        frontiers=lambda: [(f"{word} {far}", outlines(_reachable(table, person, far))) for far, word in reach],
    )
    hint = f"Once a turn, before or after acting. {mov} spaces are free; a run of up to {2 * mov} is an action."
    yield Offer("Move", "footprints", hint, pick=pick)


def _accept(table: Fight, person: Person, order: Order) -> Plan:
    if person.moved:
        raise Refused(f"{person.name} has moved this turn")
    if not order.points:
        raise Refused("Name a square")
    way = way_through(table, person, order.points)
    check_free(table, person, way.path[-1])
    if way.cost > furthest(person):
        raise Refused(f"That is {way.cost:g} spaces, and {person.name} can go {furthest(person)}")
    return (walk(person.id, way.path, way.cost > person.scores["mov"]),)


@STEPS.add("walk")
def walk(table: Fight, who: Id, path: Path, running: bool) -> None:
    """He stops short of anyone hidden who turns out to be in the way. Doors that he passes stay open."""
    person, board, doors = table[who], table.setting.board, table.ledger.doors
    path, blocked = squares_until_locked(table, person, path, doors.locked), _in_the_way(table, person)
    path = to_free_square(table, person, tuple(takewhile(lambda square: square not in blocked, path)))
    change(table, who, moved=True)
    if not path[1:]:
        return
    for a, b in pairwise(path if doors.shut else ()):
        doors = doors._replace(shut=doors.shut & ~board.squares.doors_between(a, b))
    record(table, doors=doors)
    change(table, who, at=path[-1], facing=bearing(*path[-2:]), working="", aimed=False)
    change(table, who, ran=running, actions=person.actions + running)
    text = f"{person.name} {'runs' if running else 'moves'} {counted(len(path) - 1, 'step')}"
    table.emit(Moved(figure=who, path=path, text=text + whereabouts(table, path[-1])))
    observe(table, who, path)
    spring_entered(table, who, path)
    spring_entered(table, who)
    if table.setting.objectives:
        review_objectives(table)
        try_to_escape(table, who)


ACTIONS = {"move": Action(_offers, _accept, free=True)}
