"""Using gadgets. Each has a verb of its own name.

A book has its say by a step of its own in place of `fall_asleep` or `swing_across`.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from skirmish.engine.events import GadgetUsed, Moved
from skirmish.engine.questions import Order, PickPoint
from skirmish.engine.scene import Area, Ghost, Line, Mark, Preview, Row
from skirmish.engine.values import Id, Path, Point, Refused, counted, listed, sentence
from skirmish.geometry.paths import Route
from skirmish.geometry.plane import SLACK, ahead, bearing, length, rounded
from skirmish.geometry.space import Grid
from skirmish.rules.mission import gadgets as kit
from skirmish.rules.mission.doors import door_at_hand, doors_in, set_door
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.gadgets import CRICKET, DART, GADGETS, GRAPPLE, LASER, SMOKE, UNIFORM, Deployed
from skirmish.rules.mission.inches import no_room
from skirmish.rules.mission.moving import after_stride, arrive
from skirmish.rules.mission.noises import hearer_of, make_noise, send_to_look, way_to, would_go
from skirmish.rules.mission.previews import extended, witness_ring
from skirmish.rules.mission.squares import check_free
from skirmish.rules.mission.state import (
    CORE,
    Figure,
    MissionTable,
    Thing,
    area_round,
    change,
    distance,
    foes,
    has_sight,
    is_clear,
    sees,
    space_of,
    standing,
    target_of,
    untouched,
    whereabouts,
)
from skirmish.rules.mission.things import put_out
from skirmish.rules.mission.vigil import reacting
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_point, placed, refusal

LATER = "later"
"""The word that sets a cricket's timer."""
_HOPS = (3.0, kit.LINE_REACH - 0.5)
"""The lengths of line that a bot considers."""
_ASIDE = 5.0
"""A bot thinks of throwing a cricket so far from a watcher."""

Risky = Callable[[Any, Any, Order, Plan], Preview]
"""A book's preview of what some steps risk."""
Accept = Callable[[MissionTable, Figure, Order], Plan]
Show = Callable[[MissionTable, Figure, Plan], Preview]


def why_not(table: MissionTable, figure: Figure, kind: str) -> str:
    """Why a figure cannot use a gadget just now; empty if he can."""
    if kind not in kit.gadgets_of(table, figure.id):
        return f"{figure.name} has no {GADGETS[kind].name.lower()}"
    if any((each.owner, each.turn) == (figure.id, table.turn) for each in kit.deployed(table)):
        return f"{figure.name} has used a gadget this turn"
    if kind not in (LASER, GRAPPLE) and not table.setting.is_unwary(table):
        return "It is too late for that: the Alarm is up"
    if kind == CRICKET and not reacting(table):
        return "That needs the house rule by which Guards react"
    return ""


def _deploy(
    table: Any, who: Id, kind: str, at: Point, turns: int = 1, wait: int = 0, caught: tuple[Id, ...] = ()
) -> None:
    begins = table.turn + wait
    used = Deployed(f"{who} {kind}", kind, who, table.turn, begins, begins + turns - 1, at, caught)
    left = tuple(each for each in table.ledger.gadgets if kind == GRAPPLE or each != (who, kind))
    table.ledger = table.ledger._replace(gadgets=left, deployed=(*table.ledger.deployed, used))


def _landing(table: MissionTable, figure: Figure, order: Order, reach: float) -> Point:
    """The place that an order points at, which he must have a clear line to."""
    at, space = first_point(order, "a place"), space_of(table)
    if not all(0 < along < side for along, side in zip(at, space.board.plan.size, strict=True)):
        raise Refused("That is off the table")
    at = space.board.squares.place(at) if isinstance(space, Grid) else rounded(*at)
    if space.distance(figure.at, at) > reach + SLACK:
        raise Refused(f"That is further than {reach:g}″")
    if not is_clear(table, figure.at, at):
        raise Refused("A wall or a shut door is in the way")
    return at


# The dart.


def _accept_dart(table: MissionTable, figure: Figure, order: Order) -> Plan:
    target = target_of(table, figure, order)
    if any(goal.kind == "defeat" and goal.target == target.id for goal in table.setting.objectives):
        raise Refused(f"{target.name} is too wary to be taken by a dart")
    if table.setting.space.gap(figure.at, target.at) > kit.DART_REACH + SLACK:
        raise Refused(f"A dart carries {kit.DART_REACH}″")
    if not sees(table, figure.at, target.at):
        raise Refused(f"{figure.name} cannot see {target.name}")
    return (dart(figure.id, target.id),)


@CORE.add("dart")
def dart(table: MissionTable, who: Id, whom: Id) -> None:
    target = table[whom]
    figure = change(table, who, facing=bearing(table[who].at, target.at))
    _deploy(table, who, DART, target.at)
    table.emit(
        GadgetUsed(figure=who, gadget=DART, path=(figure.at, target.at), text=f"{figure.name} lights a cigarette")
    )
    table.then(fall_asleep(who, whom))


def put_to_sleep(table: MissionTable, who: Id, whom: Id) -> None:
    """`who` blew the dart."""
    put_out(table, whom, "unconscious", f"{table[whom].name} falls asleep")


fall_asleep = CORE.add("fall_asleep")(put_to_sleep)


def _show_dart(table: MissionTable, figure: Figure, plan: Plan) -> Preview:
    target = table[plan[0].args[1]]
    return Preview(
        caption=f"{target.name} sleeps for the rest of the game", marks=(Line((figure.at, target.at), "shot"),)
    )


# The laser.


def _accept_laser(table: MissionTable, figure: Figure, order: Order) -> Plan:
    door = door_at_hand(table, figure, order)
    if table.ledger.doors.state(door) != "locked":
        raise Refused("It is not locked")
    return (laser(figure.id, door),)


@CORE.add("laser")
def laser(table: MissionTable, who: Id, number: int) -> None:
    figure, door = table[who], table.setting.board.plan.doors[number]
    _deploy(table, who, LASER, door.at)
    text = f"{figure.name} cuts the lock of the {door.name}"
    table.emit(GadgetUsed(figure=who, gadget=LASER, path=(figure.at, door.at), text=text))
    if table.ledger.doors.state(number) == "locked":
        set_door(table, number, "closed", who)
    observe(table)


def _show_laser(table: MissionTable, figure: Figure, plan: Plan) -> Preview:
    return Preview(caption=f"The {table.setting.board.plan.doors[plan[0].args[1]].name} is unlocked")


# The grapple.


def _accept_grapple(table: MissionTable, figure: Figure, order: Order) -> Plan:
    at, board = _landing(table, figure, order, kit.LINE_REACH), space_of(table).board
    glazed = not board.in_contact(figure.at, at, table.ledger.doors.shut, kit.LINE_REACH)
    drops = (zone.id for zone in board.plan.zones if not zone.passable)
    if not glazed and not any(board.passes_through(drop, (figure.at, at)) for drop in drops):
        raise Refused("The line must go through a window, or over water or a drop")
    _check_room(table, figure, at)
    return (grapple(figure.id, at),)


def _check_room(table: MissionTable, figure: Figure, at: Point) -> None:
    if isinstance(table.setting.space, Grid):
        check_free(table, figure, at)
    elif reason := no_room(table, figure, at):
        raise Refused(reason)


@CORE.add("fire_grapple")
def grapple(table: MissionTable, who: Id, at: Point) -> None:
    """Under fog someone unseen may turn out to be there."""
    figure = table[who]
    _deploy(table, who, GRAPPLE, at)
    table.emit(GadgetUsed(figure=who, gadget=GRAPPLE, path=(figure.at, at), text=f"{figure.name} fires a grapple line"))
    if refusal(_check_room, table, figure, at):
        table.note(who, f"{figure.name} finds no room to land")
        table.then(arrive(who))
    else:
        table.then(swing_across(who, (figure.at, at)))


def cross_by_line(table: MissionTable, who: Id, path: Path) -> None:
    figure = change(table, who, at=path[-1], facing=bearing(*path))
    table.emit(Moved(figure=who, path=path, text=f"{figure.name} swings across"))
    after_stride(table, who, Route(path, length(path), 0), ((path, table.ledger.doors.shut),))
    table.then(arrive(who))


swing_across = CORE.add("swing_across")(cross_by_line)


def _show_grapple(table: MissionTable, figure: Figure, plan: Plan) -> Preview:
    at = plan[0].args[1]
    marks = (Line((figure.at, at), "route"), Ghost(at, bearing(figure.at, at), "route"))
    return Preview(caption=f"He lands{whereabouts(table, at) or ' there'}, and his move is over", marks=marks)


def _hops(table: MissionTable, figure: Figure) -> Iterator[Order]:
    orders = (
        Order(GRAPPLE, points=(rounded(*ahead(figure.at, way, far)),)) for far in _HOPS for way in range(0, 360, 30)
    )
    return (order for order in orders if not refusal(_accept_grapple, table, figure, order))


# Smoke.


def _eyes(table: MissionTable, figure: Figure) -> list[Figure | Thing]:
    return [*(other for other in standing(table) if other.side != figure.side), *untouched(table, "camera")]


def _in_cloud(table: MissionTable, figure: Figure, at: Point) -> list[Figure | Thing]:
    middle = figure._replace(at=at)
    near = (eye for eye in _eyes(table, figure) if distance(table, at, eye.at) <= kit.CLOUD + SLACK)
    return [eye for eye in near if has_sight(table, middle, eye.at)]


def _accept_smoke(table: MissionTable, figure: Figure, order: Order) -> Plan:
    return (smoke(figure.id, _landing(table, figure, order, kit.THROW)),)


@CORE.add("smoke")
def smoke(table: MissionTable, who: Id, at: Point) -> None:
    figure = table[who]
    _deploy(table, who, SMOKE, at, kit.SMOKE_TURNS, caught=tuple(eye.id for eye in _in_cloud(table, figure, at)))
    area, text = area_round(table, at, kit.CLOUD), f"{figure.name} throws a smoke pen"
    table.emit(GadgetUsed(figure=who, gadget=SMOKE, path=(figure.at, at), area=area, text=text))


def _show_smoke(table: MissionTable, figure: Figure, plan: Plan) -> Preview:
    at = plan[0].args[1]
    eyes = _in_cloud(table, figure, at)
    marks = (Line((figure.at, at), "shot"), Area(area_round(table, at, kit.CLOUD), "smoke"))
    words = f"It blinds {listed(eye.name for eye in eyes)}" if eyes else "It blinds nobody whom you can see"
    rows = (Row("It lasts until the end of turn", str(table.turn + kit.SMOKE_TURNS - 1)),)
    return Preview(caption=words, rows=rows, marks=(*marks, *(witness_ring(eye.at) for eye in eyes)))


def _at_each_eye(table: MissionTable, figure: Figure) -> Iterator[Order]:
    """Just short of him, since a camera hangs on a wall."""
    for eye in _eyes(table, figure):
        yield Order(SMOKE, points=(rounded(*ahead(eye.at, bearing(eye.at, figure.at), 0.4)),))


# The uniform.


@CORE.add("change_clothes")
def change_clothes(table: MissionTable, who: Id) -> None:
    figure = table[who]
    _deploy(table, who, UNIFORM, figure.at, kit.UNIFORM_TURNS)
    table.emit(GadgetUsed(figure=who, gadget=UNIFORM, path=(figure.at,), text=f"{figure.name} slips into a uniform"))


def _show_uniform(table: MissionTable, figure: Figure, plan: Plan) -> Preview:
    rows = (Row("It lasts until the end of turn", str(table.turn + kit.UNIFORM_TURNS - 1)),)
    return Preview(caption=f"He passes for staff from further than {kit.CLOSE_LOOK:g}″", rows=rows)


# The cricket.


def _accept_cricket(table: MissionTable, figure: Figure, order: Order) -> Plan:
    return (cricket(figure.id, _landing(table, figure, order, kit.THROW), kit.TIMER if LATER in order.words else 0),)


@CORE.add("cricket")
def cricket(table: MissionTable, who: Id, at: Point, wait: int) -> None:
    figure = table[who]
    _deploy(table, who, CRICKET, at, kit.CHIRP_TURNS, wait)
    text = f"{figure.name} {'sets' if wait else 'throws'} a clockwork cricket"
    table.emit(GadgetUsed(figure=who, gadget=CRICKET, path=(figure.at, at), text=text))
    if not wait:
        make_noise(table, at, kit.CHIRP_CARRIES)


@CORE.add("wind_on")
def wind_on(table: Any) -> None:
    """As a turn begins. Only a cricket's first chirp is news, and the rest keep its hearer looking."""
    table.ledger = table.ledger._replace(deployed=tuple(each for each in kit.deployed(table) if each.kind != GRAPPLE))
    for each in kit.at_work(table, CRICKET) if table.setting.is_unwary(table) else ():
        table.emit(GadgetUsed(figure=each.owner, gadget=CRICKET, path=(each.at,)))
        if each.begins == table.turn:
            make_noise(table, each.at, kit.CHIRP_CARRIES)
        elif hearer := hearer_of(table, each.at, kit.CHIRP_CARRIES):
            send_to_look(table, hearer.id, each.at, "noise")


def _show_cricket(table: MissionTable, figure: Figure, plan: Plan) -> Preview:
    _, at, wait = plan[0].args
    marks: list[Mark] = [Line((figure.at, at), "shot"), Ghost(at, 0, "shot")]
    words = "Nobody whom you can see would hear it"
    if hearer := hearer_of(table, at, kit.CHIRP_CARRIES):
        way = way_to(table, hearer, at) if would_go(table, hearer, at) else None
        words = f"{hearer.name} {'comes' if way else 'only turns'} to look"
        marks += [witness_ring(hearer.at), Line(way.points if way else (hearer.at, at), "heard")]
    first = table.turn + wait
    rows = (Row("It chirps in turns", f"{first} to {first + kit.CHIRP_TURNS - 1}"),)
    return Preview(caption=f"{words}, as things stand" if wait else words, rows=rows, marks=tuple(marks))


def _beside_each_foe(table: MissionTable, figure: Figure) -> Iterator[Order]:
    for foe in foes(table, figure):
        yield from (Order(CRICKET, points=(rounded(*ahead(foe.at, way, _ASIDE)),)) for way in range(0, 360, 90))


# The verbs.


def _buttons(kind: str, table: MissionTable, figure: Figure) -> Iterator[Offer]:
    if not table.setting.has_gadgets or kind not in kit.gadgets_of(table, figure.id):
        return
    name, icon, does = GADGETS[kind]
    button = Offer(name, icon, does)
    if reason := why_not(table, figure, kind):
        yield button._replace(targets=(), none=reason)
    elif kind == DART:
        none = f"Nobody whom it would work on is in sight within {kit.DART_REACH}″"
        yield button._replace(targets=placed(foes(table, figure)), none=none)
    elif kind == LASER:
        yield button._replace(
            targets=placed(doors_in(table, table.ledger.doors.locked)), none="No locked door is at hand"
        )
    elif kind == UNIFORM:
        yield button
    else:
        yield button._replace(pick=PickPoint())
        if kind == CRICKET:
            yield button._replace(label=f"Cricket, in {counted(kit.TIMER, 'turn')}", words=(LATER,), pick=PickPoint())


def _verb(
    grammar: Grammar,
    accept: Accept,
    show: Show,
    risky: Risky,
    aims: Callable[[MissionTable, Figure], Iterator[Order]] | None = None,
) -> Verb[Any, Any]:
    kind = grammar.verb

    def if_able(table: MissionTable, figure: Figure, order: Order) -> Plan:
        if reason := why_not(table, figure, kind):
            raise Refused(reason)
        return accept(table, figure, order)

    def candidates(table: MissionTable, figure: Figure) -> Iterator[Order]:
        if aims and table.setting.has_gadgets and not why_not(table, figure, kind):
            yield from aims(table, figure)

    def preview(table: MissionTable, figure: Figure, order: Order, plan: Plan) -> Preview:
        """What it does is certain, so the headline is the book's own chance of being found out."""
        does = show(table, figure, plan)
        if not table.setting.is_unwary(table):
            return does._replace(headline="100%", tone="ours", tag=does.caption)
        risk = risky(table, figure, order, plan)
        rows = (Row(does.caption, strong=True), *does.rows, *risk.rows)
        tag = sentence(" · ".join(filter(None, (does.caption, risk.tag))))
        # Some books draw the way of any move, and colour it by its risk.
        is_drawn = any(isinstance(mark, Ghost) for mark in risk.marks)
        return extended(risk._replace(rows=rows, tag=tag), marks=() if is_drawn else does.marks)

    offers = partial(_buttons, kind)
    return Verb(grammar, offers, if_able, preview=preview, candidates=aims and candidates, free=True, rash=True)


def gadget_verbs(risky: Risky) -> tuple[Verb[Any, Any], ...]:
    return (
        _verb(Grammar("dart guard", "id"), _accept_dart, _show_dart, risky),
        _verb(Grammar("laser vault", "id"), _accept_laser, _show_laser, risky),
        _verb(Grammar("grapple 12,8", points=(1, 1)), _accept_grapple, _show_grapple, risky, _hops),
        _verb(Grammar("smoke 12,8", points=(1, 1)), _accept_smoke, _show_smoke, risky, _at_each_eye),
        _verb(Grammar("uniform"), lambda _, figure, __: (change_clothes(figure.id),), _show_uniform, risky),
        _verb(
            Grammar("cricket 12,8 later", "later?", points=(1, 1)),
            _accept_cricket,
            _show_cricket,
            risky,
            _beside_each_foe,
        ),
    )
