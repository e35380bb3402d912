"""The orders that any figure on foot may give, on a board measured in inches. Each system supplies the steps."""

from collections.abc import Callable, Iterator
from functools import partial
from math import dist
from typing import Any

from skirmish.engine.events import Noted
from skirmish.engine.questions import Order, PickPath
from skirmish.engine.values import Id, Path, Refused, inches
from skirmish.engine.world import Step
from skirmish.geometry.paths import Route
from skirmish.geometry.plane import BASE, ahead, bearing
from skirmish.rules.mission.doors import door_named, swing_options, swung_state
from skirmish.rules.mission.state import MissionTable, Thing, change_thing
from skirmish.rules.mission.walking import best_route, locked_to, route_within, snapped
from skirmish.rules.verbs import Action, Offer, Plan

SHUT = "shut"
"""The word in an order that shuts doors behind a move."""


def move_action(walk: Callable[[Id, Path, bool], Step], allowance: float, when: str) -> Action:
    """For a figure who has one move a turn, and a field `moved`. `when` ends the button's hint."""

    def offers(table: MissionTable, figure: Any) -> Iterator[Offer]:
        if not figure.moved:
            flags = ((SHUT, "Shut doors behind"),) * bool(table.setting.board.plan.doors)
            snap = partial(snapped, table, figure, allowance=allowance)
            pick = PickPath(figure.at, snap, ((allowance, "move"),), flags, locked_to(table, figure))
            yield Offer("Move", "footprints", f"Up to {inches(allowance)}, {when}.", pick=pick)

    def accept(table: MissionTable, figure: Any, order: Order) -> Plan:
        if figure.moved:
            raise Refused(f"{figure.name} has moved this turn")
        return (walk(figure.id, route_within(table, figure, order.points, allowance).points, SHUT in order.words),)

    return Action(offers, accept, free=True)


def door_actions(swing: Callable[[Id, int, str], Step]) -> dict[str, Action]:
    def offers(verb: str, table: MissionTable, figure: Any) -> Iterator[Offer]:
        return (
            Offer(each.label, each.icon, each.hint, words=each.words) for each in swing_options(table, figure, verb)
        )

    def accept(table: MissionTable, figure: Any, order: Order) -> Plan:
        return (swing(figure.id, door_named(table, order), swung_state(table, figure, order)),)

    return {verb: Action(partial(offers, verb), accept, free=True) for verb in ("open", "close")}


def route_to_door(table: MissionTable, figure: Any, number: int, allowance: float, via: Path = ()) -> Route:
    """The shortest legal move that ends touching a door, from either side."""
    board = table.setting.board
    door = board.plan.doors[number]
    if dist(figure.at, door.at) > allowance + dist(*door.ends):
        raise Refused(f"The {door.name} is over {inches(allowance)} away")
    along = bearing(*door.ends)
    middles = [ahead(door.at, along, offset) for offset in (0, -0.4, 0.4)]
    spots = [ahead(middle, along + side, BASE + 0.03) for middle in middles for side in (90, -90)]
    return best_route(table, figure, spots, lambda at: number in board.doors_touched(at), allowance, via)


def take_up(table: MissionTable, who: Id, item: Thing) -> None:
    change_thing(table, item.id, holder=who)
    table.emit(Noted(figure=who, text=f"{table[who].name} takes the {item.name}"))
