"""Dragging bodies, and hiding them."""

from collections.abc import Iterator

from skirmish.engine.events import Noted
from skirmish.engine.questions import Order, PickPath
from skirmish.engine.values import Id, Path, Refused
from skirmish.geometry.plane import length, nearest_on, point_along
from skirmish.rules.mission.inches import locked_to, snapped
from skirmish.rules.mission.state import THING_RADIUS, figure_named, things, touching
from skirmish.rules.verbs import Action, Offer, Plan, first_word
from skirmish.systems.spy_skirmish.alarm import bodies
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change
from skirmish.systems.spy_skirmish.tables import DRAG
from skirmish.systems.spy_skirmish.walking import arrive, route_to, walk

TRAILING = 0.8


def _accept(table: Spy, figure: Figure, order: Order) -> Plan:
    body = figure_named(table, first_word(order, "a body"))
    if body.standing:
        raise Refused(f"{body.name} is on his feet")
    if body.moved:
        raise Refused(f"{body.name} has already been dragged this turn")
    if figure.riding or not touching(table, figure.at, body.at):
        raise Refused(f"{figure.name} must start the turn touching {body.name}")
    path = route_to(table, figure, order.points, DRAG).points
    shut = "shut" in order.words[1:]
    return (walk(figure.id, path, shut, "", "", body.id), dump(figure.id, body.id, path), arrive(figure.id))


def _offer(table: Spy, figure: Figure) -> Iterator[Offer]:
    near = [b for b in bodies(table) if not (figure.riding or b.moved) and touching(table, figure.at, b.at)]
    hint = "Drag the body up to 5″. End at a hiding place to put it out of sight."
    pick = PickPath(
        figure.at,
        lambda waypoints: snapped(table, figure, waypoints, DRAG),
        ((DRAG, "drag"),),
        (("shut", "Shut doors behind"),),
        locked_to(table, figure),
    )
    if not near and bodies(table):
        yield Offer("Drag", "hand", hint, (), none="Start the turn touching a body")
    for body in near:
        yield Offer("Drag" if len(near) == 1 else body.name, "hand", hint, words=(body.id,), pick=pick)


DRAG_BODY = Action(_offer, _accept)


@STEPS.add("dump")
def dump(table: Spy, who: Id, which: Id, path: Path) -> None:
    """The body ends just behind whoever dragged it, on his side of any door that he shut."""
    figure = table[who]
    walked = length(path) if figure.at == path[-1] else nearest_on(path, figure.at)[1]
    behind = point_along(path, max(0.0, walked - TRAILING))[0]
    clear = not table.setting.board.footing.obstacle(behind, table.ledger.doors.shut)
    change(table, which, at=behind if clear and touching(table, figure.at, behind) else figure.at, moved=walked)
    for container in things(table, "container"):
        if touching(table, figure.at, container.at, THING_RADIUS):
            body = change(table, which, hidden=True, at=figure.at)
            table.emit(Noted(figure=who, text=f"{figure.name} hides {body.name} in the {container.name}"))
            return
