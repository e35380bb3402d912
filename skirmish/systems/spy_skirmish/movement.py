"""A figure's turn to move: everything that he may do with it."""

from collections.abc import Iterator
from functools import partial

from skirmish.engine.questions import Choose, Option, Order, PickPath, Rule, choose
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.inches import locked_to, route_to_touch, snapped
from skirmish.rules.mission.state import figure_named, standing
from skirmish.rules.mission.views import known
from skirmish.rules.verbs import Action, Offer, Plan, first_word, offered, placed
from skirmish.systems.spy_skirmish.abilities import CHARM, keeps_nerve, refuse_if_smitten
from skirmish.systems.spy_skirmish.approaching import APPROACH
from skirmish.systems.spy_skirmish.doors import CLOSE, OPEN
from skirmish.systems.spy_skirmish.dragging import DRAG_BODY
from skirmish.systems.spy_skirmish.loot import DROP
from skirmish.systems.spy_skirmish.noticing import film
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change
from skirmish.systems.spy_skirmish.tables import AGENTS, QUIET_MOVE, RUN, WALK
from skirmish.systems.spy_skirmish.tasks import DOING, FINISH, PICK, SEARCH, USE
from skirmish.systems.spy_skirmish.vehicles import BOARD, DRIVE_VEHICLE
from skirmish.systems.spy_skirmish.walking import arrive, has_ridden, route_to, walk


def _accept_move(table: Spy, figure: Figure, order: Order) -> Plan:
    route = route_to(table, figure, order.points)
    return (walk(figure.id, route.points, "shut" in order.words, ""), arrive(figure.id))


def _offer_move(table: Spy, figure: Figure) -> Iterator[Offer]:
    if has_ridden(figure):
        yield Offer("Get out", "footprints", "Walk 15″, or run 20″.", (), none="Not in a turn in which he was driven")
        return
    quiet = ((QUIET_MOVE, "quiet"),) if figure.side == AGENTS and not table.ledger.alarm else ()
    pick = PickPath(
        figure.at,
        lambda waypoints: snapped(table, figure, waypoints, RUN),
        (*quiet, (WALK, "walk"), (RUN, "run")),
        (("shut", "Shut doors behind"),) if table.setting.board.plan.doors else (),
        locked_to(table, figure),
    )
    yield Offer("Get out" if figure.riding else "Move", "footprints", "Walk 15″, or run 20″.", pick=pick)


def _accept_charge(table: Spy, figure: Figure, order: Order) -> Plan:
    target = figure_named(table, first_word(order, "whom to charge"))
    if target.side == figure.side or not target.standing or target.captive:
        raise Refused(f"{target.name} is not someone to fight")
    if target.riding:
        raise Refused(f"{target.name} is in a vehicle")
    refuse_if_smitten(figure, target)
    path = route_to_touch(
        table, figure._replace(charged=target.id), target.at, RUN, via=order.points, router=route_to
    ).points
    shut = "shut" in order.words[1:]
    return (walk(figure.id, path, shut, "", target.id), engage(figure.id, target.id), arrive(figure.id))


def _offer_charge(table: Spy, figure: Figure) -> Iterator[Offer]:
    foes = placed(other for other in standing(table) if other.side != figure.side and not other.captive)
    hint = "Move into contact, and fight in the Melee Phase."
    yield Offer("Charge", "swords", hint, foes, none="Nobody is within reach")


@STEPS.add("engage")
def engage(table: Spy, who: Id, target: Id) -> None:
    change(table, who, charged=target)


ACTIONS = {
    "drive": DRIVE_VEHICLE,
    "move": Action(_offer_move, _accept_move),
    "charge": Action(_offer_charge, _accept_charge),
    "pick": PICK,
    "use": USE,
    "finish": FINISH,
    "search": SEARCH,
    "drag": DRAG_BODY,
    "approach": APPROACH,
    "board": BOARD,
    "charm": CHARM,
    "open": OPEN,
    "close": CLOSE,
    "drop": DROP,
}
_ALL = frozenset(ACTIONS)
_ON_THE_SPOT = frozenset(verb for verb, action in ACTIONS.items() if action.free or verb in DOING)


def _options(table: Spy, figure: Figure, verbs: frozenset[str]) -> Iterator[Option]:
    for verb, action in ACTIONS.items():
        for offer in action.offers(table, figure) if verb in verbs else ():
            yield from offered(verb, offer, partial(action.accept, table, figure))


def _question(
    table: Spy, figure: Figure, verbs: frozenset[str], key: str, prompt: str, pass_label: str
) -> Choose[tuple[Order, Plan]]:
    seen = known(table, figure.side)
    return Choose(
        key=key,
        seat=figure.side,
        figure=figure.id,
        prompt=prompt,
        verbs=verbs,
        options=lambda: tuple(_options(seen, figure, verbs)),
        accept=lambda order: (order, ACTIONS[order.verb].accept(seen, figure, order)),
        pass_label=pass_label,
    )


def move_question(table: Spy, figure: Figure) -> Choose[tuple[Order, Plan]]:
    rest = "Stay aboard" if figure.riding else "Stand still"
    return _question(table, figure, _ALL, key="move", prompt=f"{figure.name} moves", pass_label=rest)


def _spellbound_question(table: Spy, figure: Figure) -> Choose[tuple[Order, Plan]]:
    """A Monologue holds his feet, not his hands."""
    prompt = f"{figure.name} is spellbound, and cannot move"
    question = _question(table, figure, _ON_THE_SPOT, key="spellbound", prompt=prompt, pass_label="Stand still")
    question.forced = all(option.barred for option in question.options())
    return question


@STEPS.add("move")
def move(table: Spy, who: Id) -> Rule[None]:
    figure = table[who]
    if figure.status != "active":
        return
    ask = _spellbound_question if figure.spellbound == table.turn else move_question
    answer = yield from choose(ask(table, figure))
    if answer is None:
        table.then(arrive(who))
        return
    order, plan = answer
    if order.verb in ("charge", "finish") and not (yield from keeps_nerve(table, who, order.words[0])):
        table.then(move(who))
    elif ACTIONS[order.verb].free:
        table.then(*plan, move(who))
    else:
        table.then(*plan, *([at_the_door(who)] if order.verb == "move" else []))


@STEPS.add("at_the_door")
def at_the_door(table: Spy, who: Id) -> Rule[None]:
    """A figure who stops against a door may open or close it without going through."""
    figure = table[who]
    if figure.status == "active" and table.setting.board.doors_touched(figure.at):
        verbs, prompt = frozenset({"open", "close"}), f"{figure.name} is at a door"
        question = _question(table, figure, verbs, key="door", prompt=prompt, pass_label="Leave it")
        question.forced = not question.options()
        if answer := (yield from choose(question)):
            table.then(*answer[1], film(who))
