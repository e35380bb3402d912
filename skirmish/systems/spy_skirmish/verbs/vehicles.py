"""Boarding and driving. A vehicle earns a turn of 90° for each full 5" driven, and may save them up."""

from collections.abc import Iterator
from math import ceil, dist, floor
from typing import NamedTuple

from skirmish.engine.events import Moved, Noted
from skirmish.engine.questions import Option, Order, PickPath, PickPoint, Rule
from skirmish.engine.values import Id, Path, Refused, counted, inches
from skirmish.geometry.plane import BASE, SLACK, ahead, bearing, last_heading, length, turn_between
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.inches import route_to_touch
from skirmish.rules.mission.moving import MOST_WAYPOINTS, SHUT
from skirmish.rules.mission.state import VEHICLE_RADIUS, Thing, change_thing, standing, thing_named, things, touching
from skirmish.rules.mission.triggers import spring_entered
from skirmish.rules.mission.vehicles import as_driven, check_road, has_room
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, ask, by_word, first_word, placed
from skirmish.systems.spy_skirmish.alarm import give_away, raise_alarm
from skirmish.systems.spy_skirmish.book import DRIVE, DRIVE_PER_TURN, RUN, SEATS
from skirmish.systems.spy_skirmish.risk import walk_preview
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change
from skirmish.systems.spy_skirmish.verbs.moving import WALK_TO_GRAMMAR, arrive, route_to, walk

STRAIGHT = 1.0
"""A change of course under this many degrees is not a turn."""
TURNING_GRAMMAR = by_word(Grammar("face 10,5", points=(1, 1)))


class Drive(NamedTuple):
    """A vehicle's way, its facing at the end, and the turns that it has earned and not spent."""

    path: Path
    facing: float
    banked: int


def riders(table: Spy, vehicle: Id) -> list[Figure]:
    return [figure for figure in standing(table) if figure.riding == vehicle]


def _seat_riders(table: Spy, which: Id) -> None:
    vehicle = thing_named(table, which, "vehicle")
    for rider, (forward, right) in zip(riders(table, which), SEATS, strict=False):
        at = ahead(ahead(vehicle.at, vehicle.facing, forward), vehicle.facing + 90, right)
        # Tight against a wall a seat would overhang it, so the rider is taken to be at the centre.
        fits = not table.setting.board.footing.obstacle(at, table.ledger.doors.shut)
        change(table, rider.id, at=at if fits else vehicle.at, facing=vehicle.facing)


def _offer_board(table: Spy, figure: Figure) -> Iterator[Offer]:
    if not figure.riding and (vehicles := placed(things(table, "vehicle"))):
        hint = "Walk to a vehicle and get in. That ends the move."
        yield Offer("Board", "car", hint, vehicles, none="No vehicle is within reach")


def _accept_board(table: Spy, figure: Figure, order: Order) -> Plan:
    vehicle = thing_named(table, first_word(order, "a vehicle"), "vehicle")
    aboard = riders(table, vehicle.id)
    if figure.riding == vehicle.id:
        raise Refused(f"{figure.name} is already aboard")
    if len(aboard) >= len(SEATS) or any(rider.side != figure.side for rider in aboard):
        raise Refused("There is no seat to be had")
    path = route_to_touch(table, figure, vehicle.at, RUN, VEHICLE_RADIUS, via=order.points, router=route_to).points
    return (walk(figure.id, path, SHUT in order.words[1:]), board(figure.id, vehicle.id), arrive(figure.id))


@STEPS.add("board")
def board(table: Spy, who: Id, which: Id) -> None:
    vehicle, figure = thing_named(table, which, "vehicle"), table[who]
    free = all(rider.side == figure.side for rider in riders(table, which))
    if free and touching(table, figure.at, vehicle.at, VEHICLE_RADIUS):
        change(table, who, riding=which, moved=max(figure.moved, BASE))
        _seat_riders(table, which)
        table.emit(Noted(figure=who, text=f"{figure.name} gets into the {vehicle.name}"))


BOARD = Verb(WALK_TO_GRAMMAR.like("board car"), _offer_board, _accept_board, preview=walk_preview)


def _turns_needed(facing: float, wanted: float) -> int:
    return ceil((abs(turn_between(facing, wanted)) - STRAIGHT) / 90)


def course(vehicle: Thing, waypoints: Path) -> Drive:
    """Before a turn that it has not earned, a vehicle runs straight on until it has."""
    path, facing, spent = [vehicle.at], vehicle.facing, 0
    for point in waypoints:
        while dist(path[-1], point) > 0.05:
            driven = length(tuple(path)) + SLACK
            earned, needed = floor(driven / DRIVE_PER_TURN), _turns_needed(facing, bearing(path[-1], point))
            if spent + needed <= earned:
                facing, spent = bearing(path[-1], point), spent + needed
                path.append(point)
            else:
                path.append(ahead(path[-1], facing, (earned + 1) * DRIVE_PER_TURN - driven + SLACK))
    return Drive(tuple(path), facing, floor((length(tuple(path)) + SLACK) / DRIVE_PER_TURN) - spent)


def _offer_drive(table: Spy, figure: Figure) -> Iterator[Offer]:
    if not figure.riding:
        return
    vehicle = thing_named(table, figure.riding, "vehicle")
    offer = Offer("Drive", "car", "Up to 40″, with a turn of 90° earned by each 5″. It raises the Alarm.")
    if vehicle.done:
        yield offer._replace(targets=(), none="It has already been driven this turn")
    else:
        yield offer._replace(pick=PickPath(vehicle.at, lambda waypoints: waypoints))


def _accept_drive(table: Spy, figure: Figure, order: Order) -> Plan:
    if not figure.riding:
        raise Refused(f"{figure.name} is not in a vehicle")
    vehicle = thing_named(table, figure.riding, "vehicle")
    if vehicle.done:
        raise Refused(f"The {vehicle.name} has already been driven this turn")
    path = course(vehicle, order.points).path
    if len(path) < 2:
        raise Refused("Say where to drive")
    if length(path) > DRIVE + 2 * SLACK:
        raise Refused(f"That is {inches(length(path))}, and the most is {inches(DRIVE)}")
    if not has_room(table, path):
        raise Refused("There is no room for it there. It runs 5″ straight to earn each turn")
    check_road(table, vehicle, riders(table, vehicle.id), path)
    return (drive(figure.id, order.points),)


def _drives(table: Spy, figure: Figure) -> Iterator[Order]:
    """Half the longest drive, towards each of eight points of the compass, which leaves room for turning."""
    if figure.riding:
        yield from (Order("drive", points=(ahead(figure.at, way, DRIVE / 2),)) for way in range(0, 360, 45))


DRIVE_VEHICLE = Verb(
    Grammar("drive 30,5 30,20", points=(1, MOST_WAYPOINTS)),
    _offer_drive,
    _accept_drive,
    preview=walk_preview,
    candidates=_drives,
)


def _as_driven(table: Spy, vehicle: Thing, meant: Drive) -> Drive:
    """There is no ramming. One that is stopped short loses the turns in its bank."""
    path = as_driven(table, vehicle, riders(table, vehicle.id), meant.path)
    return meant if path == meant.path else Drive(path, last_heading(path, vehicle.facing), 0)


@STEPS.add("drive")
def drive(table: Spy, who: Id, waypoints: Path) -> None:
    driver = table[who]
    vehicle = thing_named(table, driver.riding, "vehicle")
    path, facing, banked = _as_driven(table, vehicle, course(vehicle, waypoints))
    change_thing(table, vehicle.id, at=path[-1], facing=facing, done=True)
    _seat_riders(table, vehicle.id)
    for rider in riders(table, vehicle.id):
        change(table, rider.id, moved=RUN)
        spring_entered(table, rider.id, path)
    text = f"{driver.name} drives the {vehicle.name}"
    table.emit(Moved(figure=vehicle.id, path=path, text=text, detail=f"{inches(round(length(path), 1))}."))
    raise_alarm(table, "A vehicle", who, vehicle.at, f"The {vehicle.name}’s engine roars.")
    give_away(table, who)
    observe(table, who, path if table.setting.fog else ())
    table.then(*(arrive(rider.id) for rider in riders(table, vehicle.id)))
    if banked:
        table.then(steer(who, banked))


@STEPS.add("steer")
def steer(table: Spy, who: Id, banked: int) -> Rule[None]:
    """Turns left in the bank may be spent at the end of the drive. The rest are lost."""
    driver = table[who]
    if driver.status != "active":
        return
    vehicle = thing_named(table, driver.riding, "vehicle")

    def accept(order: Order) -> float:
        if not order.points or order.points[0] == vehicle.at:
            raise Refused("Point where it should face")
        wanted = bearing(vehicle.at, order.points[0])
        if _turns_needed(vehicle.facing, wanted) > banked:
            raise Refused("Only one turn of 90° is banked")
        return wanted

    option = Option("face", "Turn", "rotate-cw", "Point where it should face.", PickPoint())
    prompt = f"The {vehicle.name} has {counted(banked, 'turn')} banked"
    facing = yield from ask(driver.side, who, prompt, option, accept=accept, pass_label="Keep straight")
    if facing is not None:
        change_thing(table, vehicle.id, facing=facing)
        _seat_riders(table, vehicle.id)
        table.emit(Noted(figure=who, text=f"{driver.name} swings the {vehicle.name} round"))
