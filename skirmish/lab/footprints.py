"""What the first side touched in one game, and whether it stalled. Workers make these."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

import shapely

from skirmish.engine import events
from skirmish.engine.game import Entry, Game, Given
from skirmish.engine.questions import PASS, Order
from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import TIMEOUT, AnyWorld
from skirmish.geometry.plane import runs_of
from skirmish.rules.system import Scenario

ROOM, DOOR, TERMINAL, ITEM, WATCHER, MEMBER = "room", "door", "terminal", "item", "watcher", "team member"
_THINGS = {"terminal": TERMINAL, "item": ITEM, "camera": WATCHER}
MEETING = 8.0
"""A watcher has been met if a move ends within so many inches of him, with nothing between."""
STALL = 5
"""A game has stalled if its time runs out after so many turns of nothing."""
_SHUFFLING = 3.0
"""A figure who ends those turns within so many inches of where he began them has got nowhere."""
_HAPPENINGS = (
    events.Fired, events.Fought, events.Burst, events.Fell, events.Breached, events.Taken, events.Used, events.Achieved,
    events.Escaped,
)  # fmt: skip


class Feature(NamedTuple):
    """A part of a stage that the first side may use, or pass by."""

    stage: int
    kind: str
    id: Id
    name: str
    at: Point
    locked: bool = False


class Footprint(NamedTuple):
    """The first side's part in one stage of one game."""

    turns: int
    met: frozenset[Feature]
    routes: tuple[Path, ...]


def features_of(scenario: Scenario, number: int) -> list[Feature]:
    """Those of one stage. A chart has none."""
    stage = scenario.stages[number]
    if not stage.system.mapped:
        return []
    plan, (intruders, defenders) = stage.board.plan, scenario.sides
    rooms = (zone for zone in plan.zones if zone.name and zone.passable)
    things = (thing for thing in stage.start.ledger.things if thing.kind in _THINGS and not thing.holder)
    watchers = (figure for figure in stage.start.pieces.values() if figure.side == defenders and figure.standing)
    team = (figure for figure in stage.start.pieces.values() if figure.side == intruders and figure.standing)
    return [
        *(Feature(number, MEMBER, figure.id, figure.name, figure.at) for figure in team),
        *(Feature(number, DOOR, door.id, door.name, door.at, door.state == "locked") for door in plan.doors),
        *(Feature(number, _THINGS[thing.kind], thing.id, thing.name, thing.at) for thing in things),
        *(Feature(number, ROOM, zone.id, zone.name, zone.label or _middle(stage, zone.id)) for zone in rooms),
        *(Feature(number, WATCHER, figure.id, figure.name, figure.at) for figure in watchers),
    ]


def _middle(stage: Scenario, zone: Id) -> Point:
    inside = stage.board.zone_shapes[zone].representative_point()
    return inside.x, inside.y


def footprints_of(scenario: Scenario, features: Sequence[Sequence[Feature]], game: Game) -> tuple[Footprint, ...]:
    """One for each stage that a finished game came to."""
    found, began = [], 0
    for number, end in enumerate(game.world.stage_ends()):
        steps = [entry for entry in game.journal if entry.world.stage == number]
        stage = scenario.stages[number]
        paths = (move.path for entry in steps for move in _our_moves(stage, entry))
        routes = tuple(run for path in paths for _, run in runs_of(path) if run[1:])
        met = _met(stage, features[number], steps, routes) if features[number] else frozenset()
        found.append(Footprint(end.turn - began, met, routes))
        began = end.turn
    return tuple(found)


def _is_ours(stage: Scenario, world: AnyWorld, who: Id) -> bool:
    """Whatever is no figure, such as a getaway car, is taken for the first side's."""
    side = next(iter(stage.sides))
    return bool(who) and getattr(world.pieces.get(who), "side", side) == side


def _our_moves(stage: Scenario, entry: Entry) -> Iterator[events.Moved]:
    moves = (event for event in entry.events if isinstance(event, events.Moved) and event.path[1:])
    return (move for move in moves if _is_ours(stage, entry.world, move.figure))


def _is_work(stage: Scenario, given: Given) -> bool:
    """Whether a figure spent his go on more than walking or waiting."""
    goes, order = stage.setting.activation, given.answer
    return isinstance(order, Order) and given.key in goes.keys and order.verb not in (PASS, *goes.walks)


def _met(
    stage: Scenario, features: Sequence[Feature], steps: Sequence[Entry], routes: Sequence[Path]
) -> frozenset[Feature]:
    board, walked = stage.board, shapely.MultiLineString(list(routes))
    met = {(ROOM, zone) for zone, shape in board.zone_shapes.items() if shape.intersects(walked)}
    met |= {(DOOR, door.id) for door in board.plan.doors if shapely.LineString(door.ends).intersects(walked)}
    watchers = [feature for feature in features if feature.kind == WATCHER]
    for entry in steps:
        world = entry.world
        met |= {(MEMBER, given.figure) for given in entry.answers if _is_work(stage, given)}
        for event in entry.events:
            if isinstance(event, events.Fell):
                met.add((WATCHER, event.figure))
            elif isinstance(event, events.Used):
                met.add((TERMINAL, event.terminal))
            elif isinstance(event, events.Taken) and _is_ours(stage, world, event.figure):
                met |= {(ITEM, event.item), (MEMBER, event.figure)}
        for move in _our_moves(stage, entry):
            for watcher in watchers:
                at, end = getattr(world.pieces.get(watcher.id), "at", watcher.at), move.path[-1]
                if dist(at, end) <= MEETING and board.sight.sees(at, end, world.ledger.doors.shut):
                    met.add((WATCHER, watcher.id))
    return frozenset(feature for feature in features if (feature.kind, feature.id) in met)


def has_stalled(scenario: Scenario, game: Game) -> bool:
    """Whether the time ran out on a first side that had long been getting nowhere."""
    end, stage = game.world, scenario.at(game.world)
    if TIMEOUT not in (end.result, end.grade) or end.turn < STALL or not stage.system.mapped:
        return False
    began: dict[Id, Point] = {}
    ended: dict[Id, Point] = {}
    for entry in game.journal:
        if entry.world.turn <= end.turn - STALL:
            continue
        for event in entry.events:
            tried = isinstance(event, events.Rolled) and _is_ours(stage, entry.world, event.figure)
            if tried or isinstance(event, _HAPPENINGS):
                return False
        for move in _our_moves(stage, entry):
            began.setdefault(move.figure, move.path[0])
            ended[move.figure] = move.path[-1]
    return all(dist(began[who], at) <= _SHUFFLING for who, at in ended.items())
