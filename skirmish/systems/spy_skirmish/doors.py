"""Opening and closing a door by hand, which is free."""

from skirmish.engine.events import Noted
from skirmish.engine.questions import Option, Order, Refused
from skirmish.engine.values import Id
from skirmish.systems.common.state import active, first_word, record, standing
from skirmish.systems.spy_skirmish.fog import observe
from skirmish.systems.spy_skirmish.noticing import notices, standing_at
from skirmish.systems.spy_skirmish.state import STEPS, Action, Figure, Plan, Spy
from skirmish.systems.spy_skirmish.tables import AGENTS
from skirmish.systems.spy_skirmish.walking import doorway_blocked, locked_to


def door_touched(table: Spy, figure: Figure, order: Order) -> int:
    board = table.setting.board
    door = board.door_index.get(first_word(order, "a door"))
    if door is None:
        raise Refused("There is no such door")
    if door not in board.doors_touched(figure.at) or figure.riding:
        raise Refused(f"{figure.name} is not touching the {board.plan.doors[door].name}")
    return door


def _accept(table: Spy, figure: Figure, order: Order) -> Plan:
    door = door_touched(table, figure, order)
    is_open = table.ledger.doors.state(door) == "open"
    if is_open == (order.verb == "open"):
        raise Refused(f"It is already {'open' if is_open else 'shut'}")
    if locked_to(table, figure) >> door & 1:
        raise Refused("It is locked")
    if is_open and doorway_blocked(table, door, (other.at for other in standing(table))):
        raise Refused("Someone is in the doorway")
    return (swing(figure.id, order.words[0], "closed" if is_open else "open"),)


def _offers(verb: str) -> Action:
    def offer(table: Spy, figure: Figure) -> list[Option]:
        board, options = table.setting.board, []
        for door in board.doors_touched(figure.at):
            order = Order(verb, (board.plan.doors[door].id,))
            try:
                _accept(table, figure, order)
            except Refused:
                continue
            hint = f"{verb.title()} the {board.plan.doors[door].name}. It costs no movement."
            icon = "door-open" if verb == "open" else "door-closed"
            options.append(Option(verb, f"{verb.title()} door", icon, hint, words=order.words))
        return options

    return Action(offer, _accept)


OPEN, CLOSE = _offers("open"), _offers("close")


@STEPS.add
def swing(table: Spy, who: Id, which: Id, state: str) -> None:
    board = table.setting.board
    door = board.door_index[which]
    record(table, doors=table.ledger.doors.with_state(door, state))
    done = "opens" if state == "open" else "closes"
    table.emit(Noted(figure=who, text=f"{table[who].name} {done} the {board.plan.doors[door].name}"))
    observe(table)
    if state == "open":
        for agent in active(table, AGENTS):
            table.then(*notices(table, agent, standing_at(table, agent.at)))
