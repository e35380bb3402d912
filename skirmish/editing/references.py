"""Ids: making new ones, offering those that a key may name, and following one that is changed."""

import re
from collections.abc import Iterator
from itertools import count

from skirmish.editing.fields import spec_at, top_fields, values_in
from skirmish.editing.tree import MAP, entries, get, put
from skirmish.files.document import Data, Document, key_of
from skirmish.files.scenarios.listings import UNREADABLE, listings
from skirmish.files.scenarios.loading import system_of
from skirmish.rules import homemade
from skirmish.rules.mission.setup import CONDITION_TARGETS, TARGETS
from skirmish.rules.mission.varying_setup import ABOUT, AMONG
from skirmish.rules.schema import Place, fold
from skirmish.rules.stages import NEXT, is_chase, may_follow
from skirmish.rules.system import System
from skirmish.systems import system_named

_REFERENTS = {
    "public": "zone", "checkpoint": "zone",
    "among": "figure door zone", "darken": "zone", "light": "zone",
    "zones": "zone", "dark": "zone", "to": "zone", "start": "zone", "arrive": "figure", "driver": "figure",
    "passengers": "figure", "unlock": "door", "lock": "door", "locks": "door", "keys": "door item",
    "after": "objective", "between": "circle", "at": "circle", "disable": "camera trap", "inside": "terminal",
    "guards": "terminal", "zone": "zone", "door": "door", "knows": "door terminal", "recalls": "door terminal",
}  # fmt: skip
"""What keys of these names refer to, in any system. Any other may name anything."""
_SIDED = ("side", "deploy", "wins")
"""A side, or a table with an entry for each."""
_NEVER_ORDERED = ("objective", "trigger", "zone", "variation")
"""No order names one of these, and they may share an id with something that orders do name."""


def ids_of(tree: Data) -> Iterator[tuple[str, str]]:
    """Each id, with the kind of thing that has it. A door or zone that has none is known by its number."""
    for holder in (tree, tree.get(MAP)):
        if not isinstance(holder, dict):
            continue
        for key in holder:
            kind = key.removesuffix("s")
            for number, entry in enumerate(entries(holder, (key,)), 1):
                numbered = f"{kind}-{number}" if kind in ("door", "zone") else ""
                if isinstance(entry, dict) and (name := entry.get("id", numbered)):
                    yield kind, str(name)


def place_of(tree: Data, name: object) -> Place:
    """The scenario's own entry with an id; or nothing."""
    places = ((key, n) for key in tree for n in range(len(entries(tree, (key,)))))
    named = (place for place in places if get(tree, (*place, "id")) is not None)
    return next((place for place in named if fold(str(get(tree, (*place, "id")))) == fold(str(name))), ())


def fresh_id(tree: Data, stem: str) -> str:
    """An id that nothing has yet. With no stem, a number."""
    taken, stem = {fold(name) for _, name in ids_of(tree)}, fold(stem)
    # Orders use the names of the sides, so even the first of such a name is numbered.
    numbered = not stem or stem in system_of(Document("", tree)).sides
    names = (f"{stem}-{n}".lstrip("-") if n > 1 or numbered else stem for n in count(1))
    return next(name for name in names if name not in taken)


def referents(system: System, tree: Data, place: Place) -> list[tuple[str, str]]:
    """The names that the reference at a place may take, each with its kind."""
    key = next(str(part) for part in reversed(place) if isinstance(part, str))
    if key in homemade.TABLES:
        own = tree.get(key)
        return [(homemade.spelt(name), "your own") for name in (own if isinstance(own, dict) else ())]
    if place[:2] == ("battle", "deploy") and place[2:]:
        key = "zone"
    if key in _SIDED:
        return [(side, "side") for side in system.sides]
    if place[0] == NEXT:
        return [(side, "side") for side in system.sides] if place == (NEXT, "sides") else _sequels(system, tree, key)
    kinds = _REFERENTS.get(key, "").split()
    if place[0] == "variations":
        kinds = [(AMONG if key == "among" else ABOUT).get(fold(str(get(tree, (*place[:2], "kind")))), "nothing")]
    elif key == "target":
        kind, event = (fold(str(get(tree, (*place[:-1], other)))) for other in ("kind", "event"))
        kinds = [TARGETS.get(kind) or CONDITION_TARGETS.get(event) or "nothing"]
    return [(name, kind) for kind, name in ids_of(tree) if kind in kinds or not kinds]


def _sequels(system: System, tree: Data, key: str) -> list[tuple[str, str]]:
    """The other scenarios that may follow this one, or their sides."""
    known = ((each, system_named(each.system)) for each in listings() if each.system != UNREADABLE)
    fits = [(each.name, later) for each, later in known if may_follow(system, later) and each.title != tree.get("name")]
    if key == "scenario":
        return [(name, "chase" if is_chase(later) else "scenario") for name, later in fits]
    return [(side, "side") for side in sorted({side for _, later in fits for side in later.sides})]


def renamed(system: System, tree: Data, place: Place, name: str) -> Data:
    """An entry's id is changed, and every reference to it. A zone and an objective may share one, so kinds count."""
    old, kind = get(tree, place), str(place[-3]).removesuffix("s")
    named = [
        at
        for at, value in values_in(system, tree, "reference")
        if old is not None and fold(str(value)) == fold(str(old))
    ]
    for at in [at for at in named if (str(old), kind) in referents(system, tree, at)]:
        tree = put(tree, at, name)
    for key, spec in top_fields(system).items():
        table = tree.get(key)
        if spec.kind == "table" and isinstance(table, dict) and (str(old), kind) in referents(system, tree, (key,)):
            tree = put(
                tree,
                (key,),
                {key_of(name) if each == key_of(str(old)) else each: value for each, value in table.items()},
            )
    if old is not None and kind not in _NEVER_ORDERED:
        for number, plan in enumerate(entries(tree, ("plans",))):
            if isinstance(orders := get(plan, ("orders",)), str):
                tree = put(tree, ("plans", number, "orders"), _respelt(orders, str(old), name))
    if old is not None:
        for at, text in list(values_in(system, tree, "line")):
            if at[0] == "coach" and at[-1] == "order" and kind not in _NEVER_ORDERED:
                tree = put(tree, at, _respelt(str(text), str(old), name))
            elif at[0] == "coach" and at[-2] in ("when", "until") and kind not in ("objective", "trigger"):
                tree = put(tree, at, _respelt_condition(str(text), str(old), name, zone=kind == "zone"))
    changed: Data = put(tree, place, name)
    return changed


def _respelt(orders: str, old: str, new: str) -> str:
    """Some orders with an id changed. The second word of a line is no id, but a verb or the number of a turn."""
    lines = []
    for line in orders.split("\n"):
        order, mark, comment = line.partition("#")
        parts = re.split(r"(\S+)", order)
        for number, word in enumerate(parts[1::2]):
            if number != 1 and fold(word) == fold(old):
                parts[2 * number + 1] = new
        lines.append("".join((*parts, mark, comment)))
    return "\n".join(lines)


def _respelt_condition(condition: str, old: str, new: str, *, zone: bool) -> str:
    """One of a coach's. A zone is named only after "in", and may share its id with a door."""
    where = r"(?<= in )({})$" if zone else r"(?:^|(?<=^not )|(?<== ))({})(?=$|\.| in | is )"
    return re.sub(where.format(re.escape(old)), lambda _: new, condition, flags=re.IGNORECASE)


def removed(system: System, tree: Data, place: Place) -> Data:
    """A tree without an entry.

    Links such as roads go with either end. Whatever else named it is left to show as a problem.
    """
    name = get(tree, (*place, "id"))
    tree = dict(put(tree, place, None))
    if name is None:
        return tree
    for key in top_fields(system):
        if spec_at(system, (key, 0, "between")):
            kept = [link for link in entries(tree, (key,)) if str(name) not in map(str, get(link, ("between",), ()))]
            tree = put(tree, (key,), kept or None)
    return tree
