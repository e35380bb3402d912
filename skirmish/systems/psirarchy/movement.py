"""What is done on foot and by hand: moving, doors, codes, terminals and blows."""

from collections.abc import Iterator

from skirmish.engine.events import Fought
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Refused
from skirmish.geometry.plan import Door
from skirmish.geometry.plane import BASE, bearing
from skirmish.rules.mission.doors import door_verbs
from skirmish.rules.mission.inches import route_to_door, route_to_touch
from skirmish.rules.mission.moving import SHUT, arrive, move_verb, walk
from skirmish.rules.mission.state import THING_RADIUS, Thing, active, figure_named, touching
from skirmish.rules.verbs import Action, Offer, Plan, first_word, placed
from skirmish.systems.psirarchy.hits import hit
from skirmish.systems.psirarchy.noticing import look
from skirmish.systems.psirarchy.obstacles import door_of, lacks_code, locked_doors, loose, operate, unbar
from skirmish.systems.psirarchy.state import STEPS, Figure, Op, change
from skirmish.systems.psirarchy.tables import CELL, MOVE


def _approach(table: Op, figure: Figure, subject: Figure | Thing | Door, order: Order) -> Plan:
    """The move that brings him to something, if he is not there and still has it."""
    board, radius = table.setting.board, THING_RADIUS if isinstance(subject, Thing) else BASE
    if isinstance(subject, Door):
        there = board.door_index[subject.id] in board.doors_touched(figure.at)
    else:
        there = touching(table, figure.at, subject.at, radius)
    if there:
        return ()
    if figure.moved:
        raise Refused(f"{figure.name} has moved this turn, and is not beside it")
    if isinstance(subject, Door):
        route = route_to_door(table, figure, board.door_index[subject.id], MOVE, order.points)
    else:
        route = route_to_touch(table, figure, subject.at, MOVE, radius, order.points)
    return (walk(figure.id, route.points, SHUT in order.words[1:]),)


def _usable(table: Op, figure: Figure) -> list[Thing | Door]:
    coded = [door for door in locked_doors(table) if door.id in table.ledger.codes]
    return [*loose(table, "terminal"), *coded] if figure.side == CELL else []


def _accept_use(table: Op, figure: Figure, order: Order) -> Plan:
    which = first_word(order, "a terminal or a door")
    subject = next((each for each in _usable(table, figure) if each.id == which), None)
    if subject is None:
        raise Refused("Name a terminal that has been found, or a locked door whose code is known")
    if isinstance(subject, Thing) and lacks_code(table, which):
        raise Refused(f"The {subject.name} needs its code")
    return (*_approach(table, figure, subject, order), use(figure.id, which))


def _offer_use(table: Op, figure: Figure) -> list[Offer]:
    return [
        Offer(
            "Use", "keyboard", "Go to a terminal and use it, or key in a door’s code.", placed(_usable(table, figure))
        )
    ]


@STEPS.add("use")
def use(table: Op, who: Id, which: Id) -> None:
    """Under fog the move there may have been cut short."""
    figure = table[who]._replace(moved=True)
    try:
        _accept_use(table, figure, Order("use", (which,)))
    except Refused:
        return
    if figure.standing:
        (unbar if door_of(table, which) else operate)(table, who, which)


def _accept_take(table: Op, figure: Figure, order: Order) -> Plan:
    item = next((item for item in loose(table, "item") if item.id == first_word(order, "an item")), None)
    if item is None or figure.side != CELL:
        raise Refused("There is no such item to take")
    return _approach(table, figure, item, order) or (arrive(figure.id),)


def _offer_take(table: Op, _: Figure) -> list[Offer]:
    return [Offer("Take", "hand", "Go to an item and pick it up.", placed(loose(table, "item")))]


def _accept_strike(table: Op, figure: Figure, order: Order) -> Plan:
    if figure.side == CELL:
        raise Refused("Agents fight with their minds")
    if figure.acted:
        raise Refused(f"{figure.name} has acted this turn")
    agent = figure_named(table, first_word(order, "an agent"))
    if agent.side != CELL or not agent.standing:
        raise Refused(f"{agent.name} is not someone to strike")
    return (*_approach(table, figure, agent, order), strike(figure.id, agent.id))


def _offer_strike(table: Op, figure: Figure) -> Iterator[Offer]:
    if figure.side != CELL:
        hint = "Go to an agent and deal one hit."
        yield Offer("Strike", "swords", hint, placed(active(table, CELL)), none="No agent is within reach")


@STEPS.add("strike")
def strike(table: Op, who: Id, target: Id) -> None:
    figure, agent = table[who], table[target]
    if touching(table, figure.at, agent.at):
        look(table, change(table, who, acted=True, facing=bearing(figure.at, agent.at)))
        table.emit(Fought(figure=who, other=target, at=agent.at, text=f"{figure.name} strikes {agent.name}"))
        hit(table, target)


ACTIONS = {
    **{
        verb.word: Action(verb.offers, verb.accept, verb.free)  # type: ignore[arg-type]
        for verb in [move_verb(MOVE, lambda figure: figure.moved, "once a turn, before or after a power")]
    },
    "strike": Action(_offer_strike, _accept_strike),
    "take": Action(_offer_take, _accept_take),
    "use": Action(_offer_use, _accept_use),
    **{verb.word: Action(verb.offers, verb.accept, verb.free) for verb in door_verbs()},  # type: ignore[arg-type]
}
