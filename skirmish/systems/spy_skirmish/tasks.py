"""What takes a whole turn: locks, terminals, searching bodies and finishing off the unconscious."""

from skirmish.engine.events import Noted
from skirmish.engine.questions import Option, Order, Refused, Roll, Rule, Target, offer, roll
from skirmish.engine.values import Id, Point
from skirmish.geometry.plane import BASE, ahead, bearing, between, nearest_on, point_along
from skirmish.systems.common.objectives import review_objectives
from skirmish.systems.common.state import (
    THING_RADIUS,
    change,
    change_thing,
    figure_named,
    first_word,
    record,
    thing_named,
    things,
    touching,
)
from skirmish.systems.common.triggers import spring
from skirmish.systems.common.walking import best_route, route_to_touch
from skirmish.systems.spy_skirmish.alarm import check_witnesses, raise_alarm
from skirmish.systems.spy_skirmish.doors import door_in_hand
from skirmish.systems.spy_skirmish.loot import spoils, spoils_of
from skirmish.systems.spy_skirmish.state import STEPS, Action, Figure, Plan, Spy
from skirmish.systems.spy_skirmish.tables import AGENTS, RUN
from skirmish.systems.spy_skirmish.triggers import take_effect
from skirmish.systems.spy_skirmish.walking import arrive, route_to, walk, wanted_items
from skirmish.systems.spy_skirmish.wounds import kill

DOING = {"pick": "picking a lock", "use": "at a terminal", "search": "searching", "finish": "finishing off"}


def _check(table: Spy, figure: Figure, order: Order) -> None:
    """Every task starts in contact."""
    if order.verb in ("pick", "use") and figure.rank != "agent":
        raise Refused("Only Agents do that")
    if order.verb == "pick":
        if table.ledger.doors.state(door_in_hand(table, figure, order)) != "locked":
            raise Refused("It is not locked")
    elif order.verb == "use":
        terminal = thing_named(table, first_word(order, "a terminal"), "terminal")
        if terminal.done:
            raise Refused("That is already done")
        if not touching(table, figure.at, terminal.at, THING_RADIUS):
            raise Refused(f"{figure.name} must start the turn at the {terminal.name}")
    else:
        body = figure_named(table, first_word(order, "a figure"))
        if order.verb == "finish" and (body.status != "unconscious" or body.side == figure.side):
            raise Refused("Only an unconscious enemy can be finished off")
        if order.verb == "search" and (body.standing or not spoils_of(figure, body)):
            raise Refused("There is nothing to take")
        if body.moved or not touching(table, figure.at, body.at):
            raise Refused(f"{figure.name} must start the turn touching {body.name}")


def _accept(table: Spy, figure: Figure, order: Order) -> Plan:
    if figure.riding:
        raise Refused(f"{figure.name} is in a vehicle")
    _check(table, figure, order)
    return (set_to_work(figure.id, order.verb, order.words[0]), arrive(figure.id))


def _candidates(table: Spy, figure: Figure, verb: str) -> list[tuple[Id, Point]]:
    if verb == "pick":
        locked = table.ledger.doors.locked if figure.rank == "agent" else 0
        return [(door.id, door.at) for n, door in enumerate(table.setting.board.plan.doors) if locked >> n & 1]
    if verb == "use":
        return [(t.id, t.at) for t in things(table, "terminal") if not t.done and figure.rank == "agent"]
    down = [f for f in table.pieces.values() if f.status in ("dead", "unconscious") and not f.hidden]
    if verb == "search":
        return [(f.id, f.at) for f in down if spoils_of(figure, f)]
    return [(f.id, f.at) for f in down if f.status == "unconscious" and f.side != figure.side]


def _task(verb: str, label: str, icon: str, hint: str, out_of_reach: str) -> Action:
    def options(table: Spy, figure: Figure) -> list[Option]:
        targets = []
        for which, at in _candidates(table, figure, verb):
            try:
                _accept(table, figure, Order(verb, (which,)))
                targets.append(Target(which, at))
            except Refused as reason:
                targets.append(Target(which, at, str(reason)))
        return [offer(verb, label, icon, hint, targets, out_of_reach)] if targets else []

    return Action(options, _accept)


PICK = _task("pick", "Pick lock", "key-round", "Spend the turn on the lock.", "Start the turn touching a locked door")
USE = _task("use", "Use", "monitor", "Spend the turn at the terminal.", "Start the turn touching a terminal")
SEARCH = _task("search", "Search", "search", "Spend the turn taking weapons.", "Start the turn touching a body")
FINISH = _task("finish", "Finish off", "skull", "Spend the turn: a silent kill.", "Start the turn touching a sleeper")


def _destinations(table: Spy, figure: Figure) -> dict[Id, tuple[Point, float]]:
    """What is worth walking up to, with its radius. A door has none: it is touched along its length."""
    found = {which: (at, 0.0) for which, at in _candidates(table, figure, "pick")}
    found |= {which: (at, THING_RADIUS) for which, at in _candidates(table, figure, "use")}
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


def _offer_approach(table: Spy, figure: Figure) -> list[Option]:
    targets = []
    for which, (at, _) in _destinations(table, figure).items():
        try:
            _accept_approach(table, figure, Order("approach", (which,)))
            targets.append(Target(which, at))
        except Refused as reason:
            targets.append(Target(which, at, str(reason)))
    hint = "Walk up to a lock, terminal, item or body. An item is picked up at once."
    return [offer("approach", "Go to", "locate-fixed", hint, targets, "Nothing is within reach")] if targets else []


APPROACH = Action(_offer_approach, _accept_approach)


@STEPS.add
def set_to_work(table: Spy, who: Id, verb: str, target: Id) -> None:
    figure = change(table, who, task=(verb, target))
    table.emit(Noted(figure=who, text=f"{figure.name} spends the turn {DOING[verb]}"))


def brains_roll(figure: Figure, verb: str, name: str) -> Roll[bool]:
    need = min(5, figure.brains)
    return Roll(
        key=verb,
        figure=figure.id,
        prompt=f"{figure.name} works on the {name}",
        read=lambda total, _: total <= need,
        tell=lambda did: (
            f"{figure.name} {('picks' if verb == 'pick' else 'works') if did else 'fails at'} the {name}",
            f"Needed {need} or less.",
        ),
        side=figure.side,
    )


@STEPS.add
def complete_task(table: Spy, who: Id) -> Rule[None]:
    """In the End Phase, if no melee broke in."""
    figure, board = table[who], table.setting.board
    if figure.task is None or figure.status != "active":
        return
    verb, target = figure.task
    if verb in ("search", "finish") and (table[target].hidden or not touching(table, figure.at, table[target].at)):
        return
    if verb == "search":
        table.then(spoils(who, target))
    elif verb == "finish":
        if table[target].status == "unconscious":
            kill(table, target, deliberate=figure.side == AGENTS)
            check_witnesses(table, [(who, target)])
    elif verb == "pick":
        door = board.door_index[target]
        if table.ledger.doors.state(door) == "locked" and (
            yield from _work(table, figure, board.plan.doors[door].name)
        ):
            record(table, doors=table.ledger.doors.with_state(door, "closed"))
            spring(table, "unlock", target)
    elif not (terminal := thing_named(table, target, "terminal")).done and (
        yield from _work(table, figure, terminal.name)
    ):
        change_thing(table, target, done=True)
        take_effect(table, table.setting.terminals[target], terminal.at)
        review_objectives(table)


def _work(table: Spy, figure: Figure, name: str) -> Rule[bool]:
    if (yield from roll(brains_roll(figure, figure.task[0] if figure.task else "", name))):
        return True
    if not table.ledger.alarm:
        tripped = yield from roll(
            Roll(
                key="fumble",
                figure=figure.id,
                prompt=f"Does {figure.name}’s slip trip the Alarm?",
                read=lambda total, _: total == 1,
                tell=lambda did: ("A bell rings" if did else "Nobody notices", "A 1 raises the Alarm."),
                side=figure.side,
                good=lambda did: not did,
            )
        )
        if tripped:
            raise_alarm(table, "A fumble", figure.id, figure.at, f"{figure.name} trips the {name}.")
    return False
