"""What each of the twelve powers does, once it is paid for."""

from collections.abc import Callable

from skirmish.engine.events import Fired, Noted, Thought
from skirmish.engine.values import Id, Point
from skirmish.geometry.plane import SLACK
from skirmish.rules.mission.state import change_thing
from skirmish.systems.psirarchy import tables
from skirmish.systems.psirarchy.aiming import gap_to, seconds_since
from skirmish.systems.psirarchy.hits import hit
from skirmish.systems.psirarchy.measures import (
    REACH,
    TIME,
    turns_of,
)
from skirmish.systems.psirarchy.noticing import forget
from skirmish.systems.psirarchy.obstacles import (
    codes_in,
    disable,
    door_of,
    learn,
    operate,
    place_of,
    unbar,
)
from skirmish.systems.psirarchy.secrets import find, is_sensed, is_viewed, unfound
from skirmish.systems.psirarchy.state import STEPS, Lasting, Op, Use, change, record
from skirmish.systems.psirarchy.tables import CELL, POWERS, Power
from skirmish.systems.psirarchy.watchers import lure


def _last(table: Op, use: Use) -> None:
    """Time is the last measure of every power that lasts. A fresh use replaces the same one that it would outlast."""
    fresh = Lasting(table[use.user].side, use, table.turn + turns_of(use.steps[-1]))
    others = (each for each in table.ledger.lasting if each.use != use)
    record(table, lasting=(*others, fresh))


def _read(table: Op, use: Use) -> None:
    learn(table, use.user, codes_in(table, use.target))


def _locate(table: Op, use: Use) -> None:
    _last(table, use)
    if not is_sensed(table, table[use.user].side, table[use.target]):
        table.emit(Thought(figure=use.user, text="That mind is not within reach"))


def _edit(table: Op, use: Use) -> None:
    span = TIME.amount(use.steps[-1])
    forget(table, (n for n in table.ledger.notices if n.by == use.target and seconds_since(table, n) <= span))
    calm = all(notice.by != use.target for notice in table.ledger.notices)
    watcher = change(table, use.target, dazed=table.turn, roused=0 if calm else table[use.target].roused)
    detail = f"Noticed: {len(table.ledger.notices)} of {table.setting.rules.notices}."
    table.emit(Noted(figure=use.user, text=f"{watcher.name} forgets", detail=detail))


def _view(table: Op, use: Use) -> None:
    _last(table, use)
    if table[use.user].side == CELL:
        find(table, use.user, [thing for thing in unfound(table) if is_viewed(use, thing.at)])


def _dowse(table: Op, use: Use) -> None:
    user = table[use.user]
    things = [thing for thing in unfound(table) if gap_to(user, thing) <= REACH[use.steps[0]] + SLACK]
    find(table, use.user, things)
    if not things:
        table.emit(Thought(figure=use.user, text=f"{user.name} finds nothing new"))


def _shove(table: Op, use: Use) -> None:
    at = place_of(table, use.target)
    if use.target in table.pieces:
        table.emit(Fired(figure=use.user, target=use.target, start=table[use.user].at, end=at, hit=True))
        hit(table, use.target)
    elif door_of(table, use.target):
        unbar(table, use.user, use.target)
    else:
        lure(table, at, tables.EARSHOT, turns_of(use.steps[-1]))


def _burn(table: Op, use: Use) -> None:
    if use.target not in table.setting.props:
        disable(table, use.user, use.target)
        return
    change_thing(table, use.target, done=True)
    table.emit(Noted(figure=use.user, text=f"The {table.setting.names[use.target]} bursts into flame"))
    lure(table, place_of(table, use.target), tables.FIRELIGHT, tables.FIRE_TURNS)


def _manipulate(table: Op, use: Use) -> None:
    (unbar if door_of(table, use.target) else operate)(table, use.user, use.target)


_EFFECTS: dict[Power, Callable[[Op, Use], None]] = {
    tables.MIND_SCAN: _last,
    tables.MENTAL_PROBE: _read,
    tables.NEURO_LOCATION: _locate,
    tables.MEMORY_EDITING: _edit,
    tables.REMOTE_VIEWING: _view,
    tables.PRECOGNITION: _last,
    tables.PSYCHOMETRY: _read,
    tables.DOWSING: _dowse,
    tables.PSYCHIC_STRENGTH: _shove,
    tables.PSYCHIC_SHIELD: _last,
    tables.PYROKINESIS: _burn,
    tables.REMOTE_MANIPULATION: _manipulate,
}


@STEPS.add("take_effect")
def take_effect(table: Op, who: Id, power: str, target: Id, at: Point | None, steps: tuple[int, ...]) -> None:
    _EFFECTS[POWERS[power]](table, Use(who, power, target, at, steps))
