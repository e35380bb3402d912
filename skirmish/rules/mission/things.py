"""Items and terminals, and the effects that terminals and triggers have."""

from typing import Any

from skirmish.engine.events import Arrived, Dropped, Fell, Taken, Told, Used
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Point, Refused
from skirmish.rules.mission.darkness import switch_lights
from skirmish.rules.mission.doors import set_door
from skirmish.rules.mission.file import Effects
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.objectives import review_losses, review_objectives, try_to_escape
from skirmish.rules.mission.state import (
    CORE,
    NOWHERE,
    Figure,
    MissionTable,
    Status,
    Thing,
    carried,
    change,
    change_thing,
    doorway_blocked,
    loose_item,
    room_near,
    standing,
    thing_named,
    things,
    untouched,
    whereabouts,
)
from skirmish.rules.mission.subjects import within_reach
from skirmish.rules.mission.triggers import spring
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, simple_verb

# Items.


def lying_about(table: MissionTable) -> list[Thing]:
    return [item for item in things(table, "item") if not item.holder]


def take_up(table: MissionTable, who: Id, item: Thing, detail: str = "") -> None:
    change_thing(table, item.id, holder=who)
    table.emit(Taken(figure=who, item=item.id, text=f"{table[who].name} takes the {item.name}", detail=detail))


def pick_up(table: MissionTable, who: Id, which: Id) -> None:
    """Take an item, and leave with it if this is the way out."""
    take_up(table, who, thing_named(table, which, "item"))
    review_objectives(table)
    try_to_escape(table, who)


take = CORE.add("take")(pick_up)


def let_fall(table: MissionTable, who: Id) -> None:
    """Someone who is out of the fight drops what he carries."""
    for item in carried(table, who):
        change_thing(table, item.id, holder="", at=table[who].at)
        table.emit(Dropped(figure=who, item=item.id, text=f"{table[who].name} drops the {item.name}"))
        review_losses(table)


def put_out(table: MissionTable, who: Id, status: Status, text: str) -> None:
    """A figure is killed, knocked out or taken, with all that follows from that in any book."""
    figure = change(table, who, status=status)
    table.emit(Fell(figure=who, at=figure.at, status=status, side=figure.side, text=text))
    leave_the_fight(table, who)


def leave_the_fight(table: MissionTable, who: Id) -> None:
    let_fall(table, who)
    spring(table, "fall", who)
    review_objectives(table)
    observe(table)


def take_verb(hint: str = "Pick it up.") -> Verb[Any, Any]:
    def accept(table: MissionTable, figure: Figure, order: Order) -> Plan:
        item = loose_item(table, order)
        within_reach(table, figure, item)
        return (take(figure.id, item.id),)

    button = Offer("Take", "briefcase", hint)
    return simple_verb(Grammar("take ledger", "id"), button, accept, targets=lambda table, _: lying_about(table))


TAKE = take_verb()


# Terminals.


def terminals_left(table: MissionTable, figure: Figure) -> list[Thing]:
    """The targets of a verb that works a terminal."""
    return untouched(table, "terminal")


def unused_terminal(table: MissionTable, order: Order) -> Thing:
    """One that an order names, and that is still to be dealt with."""
    terminal = thing_named(table, first_word(order, "a terminal"), "terminal")
    if terminal.done:
        raise Refused(f"The {terminal.name} is dealt with already")
    return terminal


def finish_terminal(table: MissionTable, who: Id, terminal: Thing, text: str = "") -> None:
    """It is dealt with, by whatever check the book asks, and has its effects. With no text it is not logged."""
    change_thing(table, terminal.id, done=True)
    table.emit(Used(figure=who, terminal=terminal.id, text=text))
    take_effect(table, table.setting.terminals[terminal.id], terminal.at, who)
    review_objectives(table)


@CORE.add("use")
def use(table: MissionTable, who: Id, which: Id) -> None:
    terminal = thing_named(table, which, "terminal")
    finish_terminal(table, who, terminal, f"{table[who].name} uses the {terminal.name}")


def _accept_use(table: MissionTable, figure: Figure, order: Order) -> Plan:
    terminal = unused_terminal(table, order)
    within_reach(table, figure, terminal)
    return (use(figure.id, terminal.id),)


_USE = Offer("Use", "monitor", "Use it.")
USE: Verb[Any, Any] = simple_verb(Grammar("use console", "id"), _USE, _accept_use, targets=terminals_left)
"""For a book in which a terminal needs no roll."""


# Effects.


@CORE.add("trigger")
def trigger(table: MissionTable, number: int) -> None:
    intruders = (figure.at for figure in standing(table) if figure.side == table.setting.sides[0])
    take_effect(table, table.setting.triggers[number].do, next(intruders, NOWHERE))


def take_effect(table: MissionTable, effects: Effects, at: Point, who: Id = "") -> None:
    """`at` is where the defenders will think that the trouble is. `who` used the terminal, if it was one."""
    setting = table.setting
    if effects.say:
        table.emit(Told(text=effects.say))
    arrivals = [figure for figure in effects.arrive if bring_on(table, figure)]
    for door in effects.unlock:
        _turn_lock(table, door, locking=False)
    for door in effects.lock:
        _turn_lock(table, door, locking=True)
    if effects.disable:
        setting.switch_off(table, effects.disable, who)
    switch_lights(table, effects.darken, on=False)
    if switch_lights(table, effects.light, on=True):
        setting.door_swung(table, "open")  # Like a door that opens, it may show someone where he stands.
    if effects.alarm:
        setting.set_off_alarm(table, who, at)
    setting.after_effects(table, arrivals)
    observe(table)


def bring_on(table: MissionTable, who: Id) -> bool:
    """Whether a figure was in reserve, and has now arrived."""
    if who not in table.pieces or table[who].status != "reserve":
        return False
    figure = change(table, who, status="active", at=room_near(table, table[who].at))
    table.emit(Arrived(figure=who, text=f"{figure.name} arrives{whereabouts(table, figure.at)}"))
    return True


def _turn_lock(table: MissionTable, which: Id, *, locking: bool) -> None:
    door = table.setting.board.door_index[which]
    if (table.ledger.doors.state(door) == "locked") == locking or table.setting.is_broken(table, door):
        return
    if doorway_blocked(table, door, (figure.at for figure in standing(table))):
        return
    name = table.setting.board.plan.doors[door].name
    if locking:
        set_door(table, door, "locked", text=f"The {name} locks")
    else:
        set_door(table, door, "closed", text=f"The {name} unlocks")
