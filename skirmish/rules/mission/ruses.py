"""What an intruder can do about Guards who react: knock, toss something, peek through a door, hide, and lie in wait.

Each function here makes a verb for a book, which says what it costs and how its risk is previewed.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import shapely
from shapely.ops import nearest_points

from skirmish.engine.events import Sounded
from skirmish.engine.questions import Order, PickPath, PickPoint
from skirmish.engine.scene import Ghost, Line, Mark, Preview, Ring, Row
from skirmish.engine.values import Id, Path, Point, Refused, counted
from skirmish.geometry.plane import BASE, SLACK, ahead, bearing, length, nearest_on, part_of, point_along, samples
from skirmish.geometry.space import Grid
from skirmish.rules.mission.doors import door_at_hand, doors_beside
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.gadgets import CHIRP_CARRIES, CRICKET, THROW, gadgets_of
from skirmish.rules.mission.moving import MOST_WAYPOINTS
from skirmish.rules.mission.noises import UNEASE, hearer_of, make_noise, was_noisy, way_to, would_go
from skirmish.rules.mission.previews import extended, witness_ring
from skirmish.rules.mission.state import (
    CORE,
    THING_RADIUS,
    Figure,
    MissionTable,
    Trail,
    active,
    distance,
    is_clear,
    sees,
    space_of,
    target_of,
    things,
    touching,
    whereabouts,
)
from skirmish.rules.mission.vigil import Lure, keep, lurk_of, put_lurk, reacting, vigil_of
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_point, needing, placed, refusal

KNOCK = Lure("knock", (), reach=0.0, carries=8.0)
TOSS = Lure("toss", (), reach=10.0, carries=6.0)
HIDE, PEEK, AMBUSH = "hide", "peek", "ambush"
RUSES = frozenset({KNOCK.verb, TOSS.verb, HIDE, PEEK, AMBUSH})

CREEP = 5.0
"""The longest move that ends in hiding."""
BY_COVER = 1.25
"""From the centre of a base to the cover that hides it."""
FOUND_WITHIN = 2.0
"""Hiding is no use against a watcher who is this near."""
POUNCE = 3.0
"""How near someone must come to whoever lies in wait for him."""
KEYHOLE = 0.55
"""How far beyond a door a peek is taken to be from."""
ASIDE = 4.0
"""A bot thinks of tossing something so far from a watcher."""

AnyVerb = Verb[Any, Any]
Risky = Callable[[Any, Any, Order, Plan], Preview]
"""A book's preview of what some steps risk."""


def _check_able(table: MissionTable, figure: Figure) -> None:
    vigilance = table.setting.vigilance
    if not (vigilance and vigilance.reacts):
        raise Refused("That needs the house rule by which Guards react")
    if figure.side != table.setting.sides[0]:
        raise Refused("That is only for the intruders")
    if not vigilance.is_calm(table):
        raise Refused("It is too late for that: the Alarm is up")


def _lengths(table: MissionTable, far: float) -> str:
    return f"{far:g} squares" if isinstance(table.setting.space, Grid) else f"{far:g}″"


# Knocking and tossing.


def tosses_left(table: MissionTable, figure: Figure) -> int:
    vigil, vigilance = vigil_of(table), table.setting.vigilance
    return vigilance.tosses - (vigil.tossed.count(figure.id) if vigil else 0) if vigilance else 0


def lures_of(table: MissionTable, figure: Figure) -> list[Lure]:
    """For a planner: every way that a figure has of making a noise."""
    if refusal(_check_able, table, figure):
        return []
    crickets = [Lure(CRICKET, (), THROW, CHIRP_CARRIES)] if CRICKET in gadgets_of(table, figure.id) else []
    return [*crickets, *([TOSS] if tosses_left(table, figure) else []), KNOCK]


def _check_quiet_so_far(table: MissionTable, figure: Figure) -> None:
    if (vigil := vigil_of(table)) and figure.id in vigil.noisy:
        raise Refused(f"{figure.name} has made a noise already this turn")


def _accept_knock(table: MissionTable, figure: Figure, order: Order) -> Plan:
    _check_quiet_so_far(table, figure)
    return (lure(figure.id, figure.at, False),)


def _accept_toss(table: MissionTable, figure: Figure, order: Order) -> Plan:
    _check_quiet_so_far(table, figure)
    at, space = first_point(order, "where it is to land"), space_of(table)
    at = space.board.squares.place(at) if isinstance(space, Grid) else at
    if not tosses_left(table, figure):
        raise Refused(f"{figure.name} has nothing left to toss")
    if not all(0 < along < side for along, side in zip(at, space.board.plan.size, strict=True)):
        raise Refused("That is off the table")
    if space.distance(figure.at, at) > TOSS.reach + SLACK:
        raise Refused(f"A toss goes {_lengths(table, TOSS.reach)} at most")
    if not is_clear(table, figure.at, at):
        raise Refused("A wall or a shut door is in the way")
    return (lure(figure.id, at, True),)


@CORE.add("lure")
def lure(table: MissionTable, who: Id, at: Point, tossed: bool) -> None:
    if vigil := vigil_of(table):
        spent = tuple(sorted((*vigil.tossed, who))) if tossed else vigil.tossed
        keep(table, vigil._replace(tossed=spent, noisy=(*vigil.noisy, who)))
    text = f"{table[who].name} {'tosses a coin' if tossed else 'knocks'}{whereabouts(table, at)}"
    table.emit(Sounded(figure=who, path=(table[who].at, at) if tossed else (at,), text=text))
    make_noise(table, at, (TOSS if tossed else KNOCK).carries)


def noise_preview(table: MissionTable, at: Point, carries: float, shown: Preview) -> Preview:
    """Who would answer a noise, and by what way, ahead of what is `shown` of its risk."""
    hearer, vigilance = hearer_of(table, at, carries), table.setting.vigilance
    reach = carries + (0.0 if isinstance(table.setting.space, Grid) else BASE)
    marks: list[Mark] = [Ring(at, reach, "hearing"), Ghost(at, 0, "shot")]
    words = "Nobody whom you can see would hear it" if table.setting.fog else "Nobody would hear it"
    rows = []
    if hearer and vigilance:
        way = way_to(table, hearer, at) if would_go(table, hearer, at) else None
        words = f"{hearer.name} {'comes' if way else 'only turns'} to look"
        marks += [witness_ring(hearer.at), Line(way.points if way else (hearer.at, at), "heard")]
        if vigilance.rise:
            again = was_noisy(table, at)
            added = UNEASE["noise"] * (2 if again else 1)
            rows.append(Row("Unease, for the same place again" if again else "Unease", f"+{added}"))
    rows = [Row(words, strong=True), *rows, *shown.rows]
    tag = f"{words} · {shown.tag}" if shown.tag else words
    shown = shown._replace(rows=tuple(rows), tag=tag, caption=shown.caption or words)
    return extended(shown, marks=marks)


def _lure_preview(risky: Risky, table: MissionTable, figure: Figure, order: Order, plan: Plan) -> Preview:
    _, at, tossed = next(step for step in plan if step.name == "lure").args
    shown = noise_preview(table, at, (TOSS if tossed else KNOCK).carries, risky(table, figure, order, plan))
    return extended(shown, marks=[Line((figure.at, at), "shot")] if tossed else ())


def _offer_knock(cost: str, table: MissionTable, figure: Figure) -> Iterator[Offer]:
    hint = f"The nearest watcher within {_lengths(table, KNOCK.carries)} comes to look, walls or no walls. {cost}"
    reason = refusal(_check_quiet_so_far, table, figure)
    yield Offer("Knock", "volume-2", hint, () if reason else None, none=reason)


def _offer_toss(cost: str, table: MissionTable, figure: Figure) -> Iterator[Offer]:
    left, far, near = tosses_left(table, figure), _lengths(table, TOSS.reach), _lengths(table, TOSS.carries)
    hint = f"Toss a coin up to {far}. The nearest watcher within {near} of it goes to look."
    offer = Offer("Toss", "coins", f"{hint} {cost} {counted(left, 'coin')} left.")
    if reason := refusal(_check_quiet_so_far, table, figure) or ("" if left else "Nothing is left to toss"):
        yield offer._replace(targets=(), none=reason)
    else:
        yield offer._replace(pick=PickPoint())


def _tosses(table: MissionTable, figure: Figure) -> Iterator[Order]:
    """To each side of every watcher who is near enough."""
    vigilance = table.setting.vigilance
    for watcher in vigilance.watchers(table) if vigilance and tosses_left(table, figure) else ():
        aims = (ahead(watcher.at, way, ASIDE) for way in range(0, 360, 90))
        yield from (Order(TOSS.verb, points=(at,)) for at in aims if distance(table, figure.at, at) <= TOSS.reach)


def lure_verbs(risky: Risky, cost: str, *, free: bool = False, rank: int = 0) -> tuple[AnyVerb, AnyVerb]:
    """`knock` and `toss`. `cost` is a sentence for their hints."""
    preview = partial(_lure_preview, risky)
    knock = Verb(Grammar("knock"), partial(_offer_knock, cost), _accept_knock, preview=preview, free=free, rank=rank)
    grammar, offers = Grammar("toss 12,8", points=(1, 1)), partial(_offer_toss, cost)
    toss = replace(knock, grammar=grammar, offers=offers, accept=_accept_toss, candidates=_tosses)
    return needing(_check_able, knock), needing(_check_able, toss)


# Peeking.


def _beyond(table: MissionTable, figure: Figure, door: int) -> Point:
    leaf = table.setting.board.plan.doors[door]
    sides = (ahead(leaf.at, bearing(*leaf.ends) + turn, KEYHOLE) for turn in (90, -90))
    return max(sides, key=lambda at: length((figure.at, at)))


def _accept_peek(table: MissionTable, figure: Figure, order: Order) -> Plan:
    door = door_at_hand(table, figure, order)
    if not table.setting.fog:
        raise Refused("Without fog there is nothing to learn")
    if table.ledger.doors.state(door) == "open":
        raise Refused("It is open")
    if lurk_of(table, figure).peephole == _beyond(table, figure, door):
        raise Refused(f"{figure.name} is looking through it already")
    return (peek(figure.id, door),)


@CORE.add("peek")
def peek(table: MissionTable, who: Id, door: int) -> None:
    figure = table[who]
    put_lurk(table, lurk_of(table, figure)._replace(peephole=_beyond(table, figure, door)))
    table.note(who, f"{figure.name} peeks through the {table.setting.board.plan.doors[door].name}")
    observe(table)


def _offer_peek(table: MissionTable, figure: Figure) -> Iterator[Offer]:
    for door in doors_beside(table, figure) if table.setting.fog else ():
        if not refusal(_accept_peek, table, figure, Order(PEEK, (door.id,))):
            hint = f"See what is beyond the {door.name}, unseen, until he moves. It is free."
            yield Offer("Peek", "scan-eye", hint, words=(door.id,))


PEEK_VERB: AnyVerb = needing(_check_able, Verb(Grammar("peek gate", "id"), _offer_peek, _accept_peek, free=True))


def peeks(table: MissionTable, figure: Figure) -> Iterator[Order]:
    """For a bot, who loses nothing by looking. He keeps to one door, or he would turn from one to another for ever."""
    if table.setting.fog and reacting(table) and not lurk_of(table, figure).peephole:
        yield from (Order(PEEK, (door.id,)) for door in doors_beside(table, figure))


# Hiding.


def can_hide(table: MissionTable, at: Point) -> bool:
    """Against a piece of cover, or at a hiding place."""
    if any(touching(table, at, place.at, THING_RADIUS) for place in things(table, "container")):
        return True
    nearest = _nearest_cover(table, at)
    return nearest is not None and length((at, nearest)) <= BY_COVER and is_clear(table, at, nearest)


def _nearest_cover(table: MissionTable, at: Point) -> Point | None:
    board = table.setting.board
    if not board.plan.cover:
        return None
    nearest = nearest_points(board.low_cover, shapely.Point(at))[0]
    return (nearest.x, nearest.y)


def is_hidden(table: MissionTable, figure: Figure, eye: Point, trail: Trail = ()) -> bool:
    """From a cone or a camera at `eye`. Nobody is, along the `trail` of a move."""
    if not table.setting.vigilance or any(path[1:] for path, _ in trail) or not lurk_of(table, figure).hiding:
        return False
    return table.setting.space.gap(eye, figure.at) > FOUND_WITHIN + SLACK


@CORE.add("duck")
def duck(table: MissionTable, who: Id) -> None:
    """Under fog his move may have been cut short."""
    figure = table[who]
    if figure.status == "active" and can_hide(table, figure.at):
        put_lurk(table, lurk_of(table, figure)._replace(hiding=True))
        table.note(who, f"{figure.name} hides")


def _into_hiding(table: MissionTable, snap: Callable[[Path], Path], waypoints: Path) -> Path:
    """A click that is near cover means against it."""
    snapped = snap(waypoints)
    cover = None if can_hide(table, snapped[-1]) else _nearest_cover(table, snapped[-1])
    if cover is None:
        return snapped
    nearer = snap((*snapped[:-1], ahead(cover, bearing(cover, snapped[-1]), BASE + 0.1)))
    return nearer if can_hide(table, nearer[-1]) else snapped


def hide_verb(move: AnyVerb, pointing: Callable[[Any, Any, tuple[tuple[float, str], ...]], PickPath]) -> AnyVerb:
    """A short form of a book's `move`, whose plan begins with the walk. With no points he hides where he is."""

    def offers(table: MissionTable, figure: Figure) -> Iterator[Offer]:
        far, near = _lengths(table, CREEP), _lengths(table, FOUND_WITHIN)
        hint = f"Move up to {far} to cover, and duck. Until he moves, he is seen only from within {near}."
        if any(offer.pick for offer in move.offers(table, figure)):
            pick = pointing(table, figure, ((CREEP, "creep"),))
            yield Offer("Hide", "eye-off", hint, pick=pick._replace(snap=partial(_into_hiding, table, pick.snap)))

    def accept(table: MissionTable, figure: Figure, order: Order) -> Plan:
        points = order.points or (figure.at,)
        walk, *rest = move.accept(table, figure, order._replace(points=points))
        if length(walk.args[1]) > CREEP + SLACK:
            raise Refused(f"A move into hiding is {_lengths(table, CREEP)} at most")
        if not can_hide(table, walk.args[1][-1]):
            raise Refused("There is no cover there to hide behind")
        return (walk, duck(figure.id), *rest)

    grammar = Grammar("hide 10,5", "shut?", points=(0, MOST_WAYPOINTS))
    return needing(_check_able, replace(move, grammar=grammar, offers=offers, accept=accept, candidates=hides))


def hides(table: MissionTable, figure: Figure) -> Iterator[Order]:
    """For a bot who means to stay where he is, and so loses nothing by ducking."""
    if reacting(table) and not lurk_of(table, figure).hiding and can_hide(table, figure.at):
        yield Order(HIDE)


# Lying in wait.


@CORE.add("lie_in_wait")
def lie_in_wait(table: MissionTable, who: Id, quarry: Id) -> None:
    """He hides too, if there is cover."""
    figure = table[who]
    put_lurk(table, lurk_of(table, figure)._replace(quarry=quarry, hiding=can_hide(table, figure.at)))
    table.note(who, f"{figure.name} lies in wait for {table[quarry].name}")


def ambush_verb(hint: str, steps: Callable[[Any, Any, Any], Plan], preview: Risky) -> AnyVerb:
    """`steps` refuses, or gives what else a book does when a figure lies in wait for another."""

    def offers(table: MissionTable, figure: Figure) -> Iterator[Offer]:
        vigilance = table.setting.vigilance
        yield Offer("Lie in wait", "crosshair", hint, placed(vigilance.watchers(table) if vigilance else ()))

    def accept(table: MissionTable, figure: Figure, order: Order) -> Plan:
        quarry = target_of(table, figure, order)
        return (lie_in_wait(figure.id, quarry.id), *steps(table, figure, quarry))

    return needing(_check_able, Verb(Grammar("ambush gate", "id"), offers, accept, preview=preview))


def waiting_for(table: MissionTable, watcher: Figure) -> list[Figure]:
    vigil = vigil_of(table)
    intruders = active(table, table.setting.sides[0]) if vigil and vigil.lurks else []
    return [figure for figure in intruders if lurk_of(table, figure).quarry == watcher.id]


def waylaid(table: MissionTable, watcher: Figure, path: Path) -> tuple[Figure, Path] | None:
    """Who would spring on a watcher along a path, and the path as it then goes: he is dragged into contact."""
    lurkers, space, shut = waiting_for(table, watcher), space_of(table), table.ledger.doors.shut
    for at in samples(path, 0.25) if lurkers else ():
        for lurker in lurkers:
            if space.gap(at, lurker.at) > POUNCE + SLACK or not sees(table, lurker.at, at):
                continue
            way = space.route((at, lurker.at), shut)
            if way is None or way.cost > POUNCE + 4 * BASE:
                continue
            short = max(0.0, length(way.points) - 2 * BASE - 0.01)
            end = point_along(way.points, short)[0]
            if touching(table, end, lurker.at) and not space.board.footing.obstacle(end, shut):
                walked = part_of(path, 0, nearest_on(path, at)[1]) if length(path) else path[:1]
                return lurker, (*walked, *part_of(way.points, 0, short)[1:])
    return None


def sprung(table: MissionTable, lurker: Figure, watcher: Figure) -> None:
    put_lurk(table, lurk_of(table, lurker)._replace(quarry=""))
    table.note(lurker.id, f"{lurker.name} springs on {watcher.name}")
