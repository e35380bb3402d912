"""Walking up to a lock, terminal, item, body or captive."""

from collections.abc import Iterator

from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Point, Refused
from skirmish.geometry.plane import BASE, ahead, bearing, between, nearest_on, point_along
from skirmish.rules.mission.inches import best_route, route_to_touch
from skirmish.rules.mission.state import THING_RADIUS
from skirmish.rules.verbs import Action, Offer, Plan, first_word
from skirmish.systems.spy_skirmish.state import Figure, Spy
from skirmish.systems.spy_skirmish.tables import AGENTS, RUN
from skirmish.systems.spy_skirmish.tasks import task_targets
from skirmish.systems.spy_skirmish.walking import arrive, route_to, walk, wanted_items


def _destinations(table: Spy, figure: Figure) -> dict[Id, tuple[Point, float]]:
    """What is worth walking up to, with its radius. A door has none: it is touched along its length."""
    found = {which: (at, 0.0) for which, at in task_targets(table, figure, "pick")}
    found |= {which: (at, THING_RADIUS) for which, at in task_targets(table, figure, "use")}
    found |= {item.id: (item.at, THING_RADIUS) for item in wanted_items(table, figure)}
    return found | {
        other.id: (other.at, BASE)
        for other in table.pieces.values()
        if (other.status in ("dead", "unconscious") and not other.hidden)
        or (other.captive and other.standing and figure.side == AGENTS)
    }


def _accept_approach(table: Spy, figure: Figure, order: Order) -> Plan:
    which, board = first_word(order, "what to approach"), table.setting.board
    if which not in (destinations := _destinations(table, figure)):
        raise Refused("There is nothing to do there")
    at, radius = destinations[which]
    if radius:
        route = route_to_touch(table, figure, at, RUN, radius, order.points, route_to)
    else:
        door = board.door_index[which]
        ends = board.plan.doors[door].ends
        points = [point_along(ends, nearest_on(ends, figure.at)[1])[0], *(between(*ends, n / 4) for n in (1, 2, 3))]
        spots = [ahead(p, bearing(*ends) + side, BASE) for p in points for side in (90, -90)]
        route = best_route(table, figure, spots, lambda p: door in board.doors_touched(p), RUN, order.points, route_to)
    return (walk(figure.id, route.points, "shut" in order.words[1:], ""), arrive(figure.id))


def _offer_approach(table: Spy, figure: Figure) -> Iterator[Offer]:
    if targets := [(which, at) for which, (at, _) in _destinations(table, figure).items()]:
        hint = "Walk up to a lock, terminal, item or body. An item is picked up at once."
        yield Offer("Go to", "locate-fixed", hint, targets, none="Nothing is within reach")


APPROACH = Action(_offer_approach, _accept_approach)
