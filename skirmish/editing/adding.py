"""Adding things: pieces from stencils, doors that cut their walls, exits and objectives."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import cache
from math import dist
from typing import Any

import shapely
from shapely.ops import substring

from skirmish.editing.fields import Spec, blank, fields_of, spec_at, top_fields
from skirmish.editing.references import fresh_id
from skirmish.editing.shapes import LINES, Finder, Shape, written
from skirmish.editing.tree import MAP, appended, entries, get, put
from skirmish.engine.values import Point, sentence
from skirmish.files.document import Data
from skirmish.rules.mission.battle_setup import OF_BATTLES
from skirmish.rules.mission.setup import TARGETS
from skirmish.rules.schema import Place
from skirmish.rules.system import Stencil, System

_ICONS = {
    "figures": "user",
    "items": "briefcase",
    "terminals": "monitor",
    "cameras": "cctv",
    "vehicles": "car",
    "traps": "zap",
    "containers": "archive",
}
IN_LINE = 0.15
"""A door is in a wall if both its ends are this near to it."""


@cache
def stencils_of(system: System) -> tuple[Stencil, ...]:
    """What can be placed: the system's own stencils, and then some for each other list of things with a place."""
    found = list(system.authoring.stencils)
    covered = {stencil.key for stencil in found}
    for key in top_fields(system):
        spec = spec_at(system, (key, 0))
        if key not in covered and spec and spec.model and "at" in fields_of(spec.model):
            found += _usual_stencils(key, fields_of(spec.model))
    return tuple(found)


def _usual_stencils(key: str, fields: Mapping[str, Spec]) -> list[Stencil]:
    """One for each kind of a list's entries, or just one if they have no kinds."""
    icon = _ICONS.get(key, "map-pin")
    for name, field in fields.items():
        if field.required and field.choices:
            return [Stencil(sentence(kind), icon, key, {name: kind}) for kind in field.choices]
    return [Stencil(sentence(key.removesuffix("s")), icon, key, {})]


def links_of(system: System) -> list[str]:
    """The lists whose entries join two others, as roads do."""
    return [key for key in top_fields(system) if spec_at(system, (key, 0, "between"))]


def placeless_lists(system: System) -> list[str]:
    """The lists that stencils add to, but whose entries have no point of their own."""
    keys = (key for each in system.authoring.stencils for key in (each.key, *(where for _, where, _ in each.brings)))
    return [key for key in dict.fromkeys(keys) if not (at := spec_at(system, (key, 0, "at"))) or at.kind != "spot"]


def added(system: System, tree: Data, where: Place, stem: str, given: Mapping[str, Any]) -> tuple[Data, Place]:
    """A new entry, with an id if it can have one, and whatever else its model needs."""
    spec = spec_at(system, (*where, 0))
    assert spec
    named = {"id": fresh_id(tree, stem)} if spec.model and "id" in fields_of(spec.model) else {}
    return appended(tree, where, named | blank(spec) | deepcopy(dict(given)) if spec.model else blank(spec))


def stamped(system: System, tree: Data, stencil: Stencil, at: Point | str = "") -> tuple[Data, Place]:
    """A tree with a new entry from a stencil. `at` is a point, the id of a place, or nothing for what has no place."""
    entry = dict(stencil.entry) | ({"at": at if isinstance(at, str) else written(at)} if at else {})
    for key, where, brought in stencil.brings:
        tree, place = added(system, tree, (where,), key, brought)
        entry[key] = get(tree, (*place, "id"))
    # What links join is numbered, as the circles of a flowchart are.
    numbered = bool(links_of(system)) and not isinstance(at, str)
    return added(system, tree, (stencil.key,), "" if numbered else stencil.label, entry)


def copied(tree: Data, place: Place, stem: str = "") -> tuple[Data, Place]:
    """Another like it, with no name, and an id of its own after `stem` or the old one."""
    entry = {key: value for key, value in get(tree, place).items() if key != "name"}
    if "id" in entry:
        entry["id"] = fresh_id(tree, stem or re.sub(r"-?\d+$", "", str(entry["id"])))
    return appended(tree, place[:-1], entry)


def walled(tree: Data, finder: Finder, area: Shape) -> Data:
    """With walls round an area, wherever there is no wall, door or window yet."""
    edge = shapely.LineString((*area.points, area.points[0]))
    built = [
        line.geometry for key in LINES for line in finder.shapes(tree, (MAP, key))[0] if line.geometry.intersects(edge)
    ]
    for part in shapely.get_parts(shapely.line_merge(edge.difference(shapely.union_all(built)))):
        tree = appended(tree, (MAP, "walls"), {"points": [written(p) for p in part.simplify(1e-6).coords]})[0]
    return tree


def opening(tree: Data, finder: Finder, kind: str, a: Point, b: Point) -> tuple[Data, Place]:
    """A door or window. The stretch of any wall that it lies along is taken out."""
    ends = shapely.points([a, b])
    for shape in sorted(finder.near(tree, (MAP, "walls"), a, IN_LINE), reverse=True):
        line = shape.geometry
        first, last = sorted(shapely.line_locate_point(line, ends).tolist())
        if line.distance(shapely.Point(b)) <= IN_LINE and abs(last - first - dist(a, b)) <= 2 * IN_LINE:
            a, b = ((q.x, q.y) for q in (line.interpolate(first), line.interpolate(last)))
            parts = [
                part for span in ((0, first), (last, line.length)) if (part := substring(line, *span)).length > 1e-3
            ]
            wall, walls, n = get(tree, shape.place), entries(tree, (MAP, "walls")), int(shape.place[-1])
            pieces = [
                {k: v for k, v in wall.items() if k != "id" or not rank}
                | {"points": [written((x, y)) for x, y in part.coords]}
                for rank, part in enumerate(parts)
            ]
            tree = put(tree, (MAP, "walls"), [*walls[:n], *pieces, *walls[n + 1 :]] or None)
    named = {"id": fresh_id(tree, "door")} if kind == "doors" else {}
    return appended(tree, (MAP, kind), named | {"points": [written(a), written(b)]})


def converted(tree: Data, place: Place, kind: str) -> tuple[Data, Place]:
    """A wall, window or door as one of the others, which is how an import's guess is put right."""
    entry = {key: value for key, value in get(tree, place).items() if key in ("id", "points", "material")}
    named = {"id": fresh_id(tree, "door")} if kind == "doors" else {}
    return appended(put(tree, place, None), (MAP, kind), named | entry)


def aims_for(system: System, tree: Data, place: Place) -> Iterator[str]:
    """The kinds of objective that an entry could be the target of."""
    if "objectives" in top_fields(system) and place[1:]:
        kinds = (kind for kind, target in TARGETS.items() if f"{target}s" == place[-2])
        yield from (kind for kind in kinds if "battle" in tree or kind not in OF_BATTLES)


def with_objective(system: System, tree: Data, place: Place, kind: str) -> tuple[Data, Place]:
    """A tree with a new objective that aims at an entry. The way out stays last in the list, as it is in play."""
    if not get(tree, (*place, "id")):
        tree = put(tree, (*place, "id"), f"zone-{int(place[-1]) + 1}")
    target = get(tree, (*place, "id"))
    entry = {"kind": kind, "target": target} | ({"turns": 3} if kind == "hold" else {})
    tree, _ = added(system, tree, ("objectives",), f"{kind}-{target}"[:36], entry)
    *goals, new = entries(tree, ("objectives",))
    n = len(goals)
    if kind != "escape" and goals and get(goals[-1], ("kind",)) == "escape":
        n -= 1
    return put(tree, ("objectives",), [*goals[:n], new, *goals[n:]]), ("objectives", n)
