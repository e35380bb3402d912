"""Keys, and doors that cannot be picked. A key is known by the id of what it opens."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from skirmish.engine.questions import Order
from skirmish.engine.scene import Line, Mark, Token
from skirmish.engine.values import Id, Refused, listed, sentence
from skirmish.geometry.plan import Door
from skirmish.rules.mission.doors import doors_in
from skirmish.rules.mission.state import (
    CORE,
    DOWN,
    F,
    Figure,
    MissionTable,
    change,
    figure_named,
    keys_held,
    things,
)
from skirmish.rules.mission.subjects import within_reach
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed, simple_verb


def refuse_if_unpickable(door: Door) -> None:
    if not door.pickable:
        raise Refused(f"The {door.name} cannot be picked")


def keys_to_take(taker: Figure, owner: Figure) -> tuple[Id, ...]:
    return tuple(key for key in owner.keys if key not in taker.keys)


def copy_keys(table: MissionTable, who: Id, owner: Id) -> None:
    """For keys that are lent, or that a book lets both keep."""
    if keys := keys_to_take(table[who], table[owner]):
        change(table, who, keys=(*table[who].keys, *keys))
        table.note(who, f"{table[who].name} has {table[owner].name}’s keys")


def take_keys(table: MissionTable, who: Id, body: Id) -> None:
    if keys := keys_to_take(table[who], table[body]):
        change(table, who, keys=(*table[who].keys, *keys))
        change(table, body, keys=())
        table.note(who, f"{table[who].name} takes {table[body].name}’s keys", f"They open {_opened(table, keys)}.")


def with_keys_of(before: Iterable[Figure], figures: Mapping[Id, F], side: str) -> dict[Id, F]:
    """Some figures, of whom a side's first has the keys that were held `before` by those whom he and his replace."""
    ours = [figure for figure in figures.values() if figure.side == side and figure.standing]
    held = {key for figure in ours for key in figure.keys}
    lost = tuple(dict.fromkeys(key for f in before if f.side == side for key in f.keys if key not in held))
    if not (lost and ours):
        return dict(figures)
    return {**figures, ours[0].id: ours[0]._replace(keys=(*ours[0].keys, *lost))}


# The verb `search`, for a book that has no way of its own to take things from the fallen.


def bodies_with_keys(table: MissionTable, figure: Figure) -> list[Figure]:
    others = table.pieces.values() if table.setting.has_keys else ()
    return [body for body in others if body.status in DOWN and not body.hidden and keys_to_take(figure, body)]


search = CORE.add("search")(take_keys)


def _accept_search(table: MissionTable, figure: Figure, order: Order) -> Plan:
    body = figure_named(table, first_word(order, "a body"))
    if body.status not in DOWN:
        raise Refused(f"{body.name} would not stand for it")
    if not keys_to_take(figure, body):
        raise Refused(f"{body.name} has no key that {figure.name} lacks")
    within_reach(table, figure, body)
    return (search(figure.id, body.id),)


TAKE_KEYS = Offer("Take keys", "key-round", "Take the keys of someone who is down. There is no roll.")
_GRAMMAR = Grammar("search jailer", "id")
SEARCH: Verb[Any, Any] = simple_verb(_GRAMMAR, TAKE_KEYS, _accept_search, targets=bodies_with_keys)


# What the table shows of them.


def _names(table: MissionTable, keys: Iterable[Id]) -> list[str]:
    names = {door.id: door.name for door in table.setting.board.plan.doors}
    names |= {thing.id: thing.name for thing in table.ledger.things}
    return [names[key] for key in keys if key in names]


def _opened(table: MissionTable, keys: Iterable[Id]) -> str:
    return listed(f"the {name}" for name in _names(table, keys))


def keys_on_card(table: MissionTable, figure: Figure) -> str:
    names = _names(table, keys_held(table, figure))
    return f"Keys: {', '.join(names)}" if names else ""


def opens_words(table: MissionTable, item: Id) -> str:
    """For the note of an item that is a key. Empty for any other."""
    keys = table.setting.item_keys.get(item)
    return f"It opens {_opened(table, keys)}." if keys else ""


def has_wanted_keys(table: MissionTable, figure: Figure) -> bool:
    """Whether he has a key to a locked door, which nobody else among the intruders has."""
    intruders = (f for f in table.pieces.values() if f.side == table.setting.sides[0] and f.id != figure.id)
    own = set(figure.keys).difference(*(other.keys for other in intruders))
    return bool(table.setting.door_mask(own) & table.ledger.doors.locked)


def key_lines(table: MissionTable) -> Iterator[tuple[Id, Mark]]:
    """From whoever or whatever has its key to each locked door that cannot be picked. They show for either end."""
    for door in doors_in(table, table.setting.unpickable & table.ledger.doors.locked):
        holders = [f for f in table.pieces.values() if door.id in f.keys and (f.standing or f.status in DOWN)]
        lying = [t for t in things(table, "item") if not t.holder and door.id in table.setting.item_keys.get(t.id, ())]
        for source, at in (*placed(holders), *placed(lying)):
            if not table.setting.board.storeys.part(at, door.at):
                yield from ((end, Line((at, door.at), "patrol")) for end in (source, door.id))


def unpickable_note(table: MissionTable, door: Door) -> str:
    """What opens it, as far as the view tells."""
    setting, ways = table.setting, ["It cannot be picked."]
    everyone = {**setting.cast, **table.pieces}.values()
    if holders := [figure.name for figure in everyone if door.id in figure.keys]:
        ways.append(f"{listed(holders)} {'have' if holders[1:] else 'has'} its key.")
    for thing in table.ledger.things:
        switch = setting.terminals.get(thing.id)
        if door.id in setting.item_keys.get(thing.id, ()) or (switch and door.id in switch.unlock and not thing.done):
            ways.append(f"The {thing.name} opens it.")
    return " ".join(ways)


def lock_tokens(table: MissionTable) -> Iterator[Token]:
    for door in doors_in(table, table.setting.unpickable & table.ledger.doors.locked):
        name, note = sentence(door.name), unpickable_note(table, door)
        yield Token(door.id, door.at, 0, name, "key-round", "theirs", "thing", note=note)
