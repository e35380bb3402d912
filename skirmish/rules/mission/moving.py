"""The verb `move`, in inches or on squares, and all that follows a move."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from skirmish.engine.questions import Order, PickPath
from skirmish.engine.scene import Preview
from skirmish.engine.values import Id, Path, Point, Refused, counted, inches
from skirmish.geometry.paths import Route
from skirmish.geometry.plane import ahead
from skirmish.geometry.space import Grid
from skirmish.rules.mission import inches as in_inches
from skirmish.rules.mission import squares as on_squares
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.objectives import review_objectives, try_to_escape
from skirmish.rules.mission.previews import move_preview
from skirmish.rules.mission.state import CORE, Figure, MissionTable, Trail, heading
from skirmish.rules.mission.triggers import spring_entered
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb

T = TypeVar("T")
F = TypeVar("F")

SHUT = "shut"
"""The word in an order that shuts doors behind a move."""
SHUT_FLAG = (SHUT, "Shut doors behind")
MOST_WAYPOINTS = 100
MOVE_GRAMMAR = Grammar("move 10,5 12,8", "shut?", points=(1, MOST_WAYPOINTS))


@CORE.add("walk")
def walk(table: MissionTable, who: Id, path: Path, shut_behind: bool) -> None:
    """The whole move is made first. Then each watcher on the way gets his chance to notice it."""
    if table.setting.measure is Grid:
        route, trail = _stride_on_squares(table, who, path, shut=shut_behind)
    else:
        route, trail = in_inches.stride(table, who, path, lambda _: "moves", shut=shut_behind)
    after_stride(table, who, route, trail)
    table.then(arrive(who))


def after_stride(table: MissionTable, who: Id, route: Route, trail: Trail) -> None:
    """The move is spent, both sides look about them, and the watchers have their chance."""
    table.setting.moved(table, who, route)
    if route.cost:
        observe(table, who, route.points)
        table.setting.watch(table, who, trail)


def _stride_on_squares(table: MissionTable, who: Id, path: Path, *, shut: bool) -> tuple[Route, Trail]:
    figure = table[who]
    path = on_squares.to_free_square(table, figure, on_squares.still_open(table, figure, path))
    if len(path) > 1:
        on_squares.pass_doors(table, figure, path, shut=shut)
        text = f"{figure.name} moves {counted(len(path) - 1, 'step')} {heading(table, path)}"
        on_squares.step_along(table, who, path, text)
    cost = sum(map(on_squares.squares_of(table).step_cost, path, path[1:]))
    return Route(path, cost, 0), ((path, table.ledger.doors.shut),)


def come_to_rest(table: MissionTable, who: Id) -> None:
    """What comes of ending a move somewhere."""
    if table[who].standing:
        spring_entered(table, who)
        table.setting.stopped(table, who)
    review_objectives(table)
    try_to_escape(table, who)


arrive = CORE.add("arrive")(come_to_rest)


def path_within(table: MissionTable, figure: Figure, waypoints: Path, allowance: float) -> Path:
    """The shortest legal way through some waypoints, or a refusal if that is further than he may go."""
    if table.setting.measure is not Grid:
        return in_inches.route_within(table, figure, waypoints, allowance).points
    way = on_squares.way_to_stop(table, figure, waypoints)
    if way.cost > allowance:
        raise Refused(f"That is {way.cost:g} squares, and the most is {allowance:g}")
    return way.path


def way_however_long(table: MissionTable, figure: Figure, waypoints: Path) -> Path:
    if table.setting.measure is Grid:
        return on_squares.way_through(table, figure, waypoints).path
    return in_inches.route_within(table, figure, waypoints).points


def move_pick(table: MissionTable, figure: Figure, reach: tuple[tuple[float, str], ...]) -> PickPath:
    """The pointing of a move. `reach` gives each pace and its name, the fastest last."""
    flags = (SHUT_FLAG,) if table.setting.board.plan.doors else ()
    if table.setting.measure is Grid:
        return on_squares.squares_pick(table, figure, reach, flags)
    snap = partial(in_inches.snapped, table, figure, allowance=reach[-1][0])
    return PickPath(figure.at, snap, reach, flags)


def moves_about(pick: PickPath) -> Iterator[Point]:
    """For a bot with nowhere in mind: as far as he can go towards each of eight points of the compass."""
    assert pick.start
    ends = (pick.snap((ahead(pick.start, bearing, pick.reach[-1][0]),))[-1] for bearing in range(0, 360, 45))
    return (end for end in dict.fromkeys(ends) if end != pick.start)


def walking_verb(
    grammar: Grammar,
    offers: Callable[[T, F], Iterable[Offer]],
    accept: Callable[[T, F, Order], Plan],
    preview: Callable[[T, F, Order, Plan], Preview],
    *,
    free: bool = False,
    rank: int = 0,
) -> Verb[T, F]:
    """One whose buttons point a path. A bot's candidates are the `moves_about` of each."""

    def candidates(table: T, figure: F) -> Iterator[Order]:
        for offer in offers(table, figure):
            if isinstance(offer.pick, PickPath):
                yield from (Order(grammar.verb, offer.words, (end,)) for end in moves_about(offer.pick))

    return Verb(grammar, offers, accept, preview=preview, candidates=candidates, free=free, rank=rank)


def move_verb(allowance: float, has_moved: Callable[[Any], bool], when: str) -> Verb[Any, Any]:
    """For a book that gives a figure one move a turn, beside his actions. `when` ends the button's hint."""

    def offers(table: MissionTable, figure: Figure) -> Iterator[Offer]:
        if not has_moved(figure):
            far = f"{allowance:g} squares" if table.setting.measure is Grid else inches(allowance)
            pick = move_pick(table, figure, ((allowance, "move"),))
            yield Offer("Move", "footprints", f"Up to {far}, {when}.", pick=pick)

    def accept(table: MissionTable, figure: Figure, order: Order) -> Plan:
        if has_moved(figure):
            raise Refused(f"{figure.name} has moved this turn")
        return (walk(figure.id, path_within(table, figure, order.points, allowance), SHUT in order.words),)

    return walking_verb(MOVE_GRAMMAR, offers, accept, move_preview, free=True)
