"""Building a draft as the game would, to show it live and to find its problems."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from skirmish.editing.shapes import numbers_in, shape_at
from skirmish.editing.tree import MAP, entries, get, put
from skirmish.engine.scene import Scene
from skirmish.engine.values import Point, sentence
from skirmish.files.document import FORMAT, MAP_LISTS, Data, Document
from skirmish.files.errors import BadInput
from skirmish.files.pictures import read_picture
from skirmish.files.scenarios.loading import assemble, move_map_changes, no_map
from skirmish.files.scenarios.maps import board_of, gap_words
from skirmish.files.scenarios.storeys import storey_warnings
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Plan
from skirmish.rules.schema import LONGEST_SIDE, Place, Problem, title_of
from skirmish.rules.stages import NEXT
from skirmish.rules.system import Scenario

_TRIES = 4
"""How often building is tried again without the entries that have faults."""


class Fault(NamedTuple):
    """A problem with a draft, and where it is on the board. A `fatal` one stops the scenario from being played."""

    place: Place
    text: str
    at: Point | None
    fatal: bool = True
    gap: bool = False
    """Whether it is a gap between walls, which can be joined or ignored."""


_NOBODY = Fault((), "Nobody is here yet. Choose someone under Place.", None)


class Ground(NamedTuple):
    """A map as built. `source` is what it was built from, to tell whether it must be built again."""

    source: tuple[object, ...]
    board: Board
    faults: tuple[Fault, ...]


class Built(NamedTuple):
    """A draft as built. Entries with faults are left out of the scenario, so that the rest still show their cones."""

    tree: Data
    ground: Ground
    scenario: Scenario | None
    scene: Scene
    faults: tuple[Fault, ...]
    partial: bool = False
    """Whether its later stages are still to be checked."""


@dataclass
class _Listening(Document):
    """A document that collects its problems, with their places."""

    heard: list[Problem] = field(default_factory=list)

    def describe(self, problem: Problem) -> str:
        self.heard.append(problem)
        return problem.message


def entry_of(place: Place) -> Place:
    """The outermost entry of a list that holds a place; or nothing."""
    return next((place[: n + 1] for n, key in enumerate(place) if isinstance(key, int)), ())


def _fault(tree: Data, place: Place, message: str, *, fatal: bool = True) -> Fault:
    entry = entry_of(place)
    shape = shape_at(tree, entry) if entry else None
    label = _label(tree, place).replace("_", " ")
    text = sentence(f"{label}: {message}" if label else message).removesuffix(".")
    if not text.endswith("?"):
        text += "."
    return Fault(place, text, shape.middle if shape else None, fatal)


def _label(tree: Data, place: Place) -> str:
    """A place in a designer's words: the name of its entry and its key, such as "Gate Guard, facing"."""
    keys, entry = [key for key in place if isinstance(key, str)], entry_of(place)
    key = keys[-1] if keys else ""
    if not entry:
        return key
    name = str(get(tree, (*entry, "name")) or title_of(str(get(tree, (*entry, "id"), ""))))
    if not name:
        return key
    if name.isdigit():
        name = f"{keys[0].removesuffix('s')} {name}"
    return name if place == entry else f"{name}, {key}"


def _without(tree: Data, faults: list[Fault]) -> Data:
    """A tree without the entries that have faults. Later entries go first, so that the places of the rest hold."""
    for entry in sorted(
        {entry_of(fault.place) or fault.place for fault in faults if fault.place},
        key=lambda p: (p[:-1], str(p[-1]).zfill(9)),
        reverse=True,
    ):
        tree = put(tree, entry, None)
    return tree


def _picture(path: str, earlier: Ground | None) -> bytes:
    """Its file is read again only if the map now names another."""
    if earlier and earlier.board.plan.image and get(earlier.source[0], ("image",)) == path:
        return earlier.board.plan.image
    return read_picture(Path(path))


def ground_source(tree: Data) -> tuple[object, ...]:
    return (tree.get(MAP), *(tree.get(key) for key in MAP_LISTS))


def build_ground(tree: Data, earlier: Ground | None = None) -> Ground:
    """Build the map, without any entries that have faults. `earlier` is the one built before it."""
    faults, image, plan = list[Fault](), b"", tree.get(MAP)
    if not isinstance(plan, dict):
        return Ground(ground_source(tree), Board(Plan((42, 30))), ())
    try:
        image = _picture(plan["image"], earlier) if plan.get("image") else b""
    except (BadInput, TypeError) as error:
        faults.append(_fault(tree, (MAP, "image"), str(error)))
    changes = {key: deepcopy(tree[key]) for key in MAP_LISTS if key in tree}
    whole = {MAP: {"format": FORMAT} | (deepcopy(plan) if changes else plan)}
    with suppress(BadInput):  # `assemble` tells of it.
        move_map_changes(Document("", changes), Document("", whole[MAP]))
    for attempt in range(_TRIES):
        document = _Listening("", whole[MAP])
        try:
            return Ground(ground_source(tree), board_of(document, image), tuple(faults))
        except BadInput:
            found = [_fault(whole, (MAP, *problem.place), problem.message) for problem in document.heard]
            if attempt == 0:  # Later faults may be only for lack of what was left out.
                faults += found
            whole = {MAP: {}} | _without(whole, [fault for fault in found if fault.place[1:]])
    wide, deep = (min(LONGEST_SIDE, max(1, side)) for side in numbers_in(plan.get("size"), 2) or (36, 24))
    return Ground(ground_source(tree), Board(Plan((wide, deep))), tuple(faults))


def _assembled(tree: Data, board: Board, folder: Path) -> tuple[Scenario | None, list[Fault]]:
    """A tree's scenario, or else its faults.

    The scenario's text is not needed, but one with none would not be let open the files that it names.
    """
    document = _Listening(str(folder / "draft.toml"), deepcopy({k: v for k, v in tree.items() if k != MAP}), "\n")
    lists = {
        key: [{"id": get(entry, ("id",))} for entry in entries(tree, (MAP, key))] for key in MAP_LISTS if key in tree
    }
    plan = no_map(document)
    plan.data |= lists
    try:
        return assemble("draft", document, plan, b"", board=board).scenario, []
    except BadInput as error:
        problems = document.heard or [Problem((), message) for message in error.messages]
        return None, [_fault(tree, *problem) for problem in problems]


def build(tree: Data, ground: Ground, folder: Path, *, hasty: bool = False) -> Built:
    """Build a draft on its map.

    If `hasty`, later stages are left out: reading their files again is too slow for every change.
    """
    board, rest = ground.board, {key: value for key, value in tree.items() if not (hasty and key == NEXT)}
    scenario, faults = _assembled({"figures": []} | rest, board, folder)
    found = faults
    for _ in range(_TRIES):
        # A fault that has no place here may be in a later stage, without which this one can still be shown.
        elsewhere = (NEXT,) if NEXT in rest else ()
        placed = [fault._replace(place=fault.place or elsewhere) for fault in found]
        if scenario or (smaller := _without(rest, placed)) == rest:
            break
        scenario, found = _assembled(rest := smaller, board, folder)
    if not tree.get("figures"):
        faults = [_NOBODY, *(fault for fault in faults if fault.place[:1] != ("figures",))]
    bare = Scene(shut=board.doors.shut, locked=board.doors.locked)
    scene = scenario.presenter.scene(scenario.presenter.revealed(scenario.start)) if scenario else bare
    return Built(tree, ground, scenario, scene, (*ground.faults, *faults), partial=hasty and NEXT in tree)


def doubts(tree: Data, board: Board, folder: Path) -> tuple[Fault, ...]:
    """What is allowed but probably not meant. It searches for paths, which is slow on a new board."""
    scenario = _assembled(tree, board, folder)[0]
    gaps = (Fault((), f"{sentence(gap_words(at, width))}.", at, fatal=False, gap=True) for at, width in board.gaps())
    warnings = [_fault(tree, *problem, fatal=False) for problem in scenario.warnings()] if scenario else []
    warnings += [_fault(tree, (MAP, *place), message, fatal=False) for place, message in storey_warnings(board)]
    return (*(fault._replace(at=fault.at or _target_of(tree, fault.place)) for fault in warnings), *gaps)


def _target_of(tree: Data, place: Place) -> Point | None:
    name = get(tree, (*entry_of(place), "target"))
    for where in ((MAP, "zones"), *((key,) for key in tree if key != "objectives")):
        for n, entry in enumerate(entries(tree, where)):
            if name and get(entry, ("id",)) == name and (shape := shape_at(tree, (*where, n))):
                return shape.middle
    return None
