"""A scenario being edited: its data with every earlier state, and the files that it came from."""

from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from skirmish.editing.tree import MAP, get, put
from skirmish.files.document import FORMAT, Data, Document
from skirmish.files.errors import BadInput
from skirmish.files.library import beside, locate
from skirmish.files.packs import is_pack
from skirmish.files.scenarios.loading import find_map, is_map, system_of
from skirmish.files.scenarios.packing import unpacked
from skirmish.files.scenarios.rosters import is_roster, not_a_scenario
from skirmish.rules.schema import Place, Problem
from skirmish.rules.system import System
from skirmish.systems import SYSTEMS, system_named

NEW_SIZE = (36, 24)
MOST_UNDONE = 1_000


class Source(NamedTuple):
    """A file as it was last read or written."""

    path: Path
    text: str
    data: Data


class Draft:
    """A scenario being edited. The map's `image` is held as a whole path, and is made relative again in saving."""

    def __init__(self, tree: Data, scenario: Source | None = None, plan: Source | None = None) -> None:
        self.tree, self.scenario, self.plan = tree, scenario, plan
        self.saved: Data | None = tree
        self.game_assumed = False
        """Whether it is a map that was opened without its game being said."""
        self._before: list[Data] = []
        self._undone: list[Data] = []
        self._stroke: object = None

    @property
    def system(self) -> System:
        return system_of(Document("", self.tree))

    @property
    def bare(self) -> bool:
        """Whether it is a map with nothing on it, which would do for any game."""
        blank = {"format", "system", MAP, *self.system.authoring.starter}
        return self.system.mapped and self.scenario is None and set(self.tree) <= blank

    @property
    def dirty(self) -> bool:
        return self.tree is not self.saved

    @property
    def can_undo(self) -> bool:
        return bool(self._before)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def change(self, tree: Data, stroke: object = None) -> None:
        """Go on to a new tree. Changes of one `stroke`, such as a drag or a word typed, are undone together."""
        if tree != self.tree:
            if stroke is None or stroke != self._stroke:
                self._before = [*self._before[-MOST_UNDONE:], self.tree]
            self.tree, self._undone, self._stroke = tree, [], stroke

    def relink(self, place: Place, old: object, new: str) -> None:
        """A file that it names is now found by another name. That is no change to undo: every state takes it."""

        def moved(tree: Data) -> Data:
            return put(tree, place, new) if get(tree, place) == old else tree

        self.tree, self._before, self._undone = (
            moved(self.tree),
            [*map(moved, self._before)],
            [*map(moved, self._undone)],
        )

    def end_stroke(self) -> None:
        self._stroke = None

    def undo(self) -> None:
        if self._before:
            self._undone.append(self.tree)
            self.tree, self._stroke = self._before.pop(), None

    def redo(self) -> None:
        if self._undone:
            self._before.append(self.tree)
            self.tree, self._stroke = self._undone.pop(), None


def starter(system: str, plan: Data | None = None) -> Data:
    """The tree of a new scenario."""
    rules = system_named(system)
    tree = {"format": FORMAT, "system": system, **deepcopy(dict(rules.authoring.starter))}
    return tree | (
        {MAP: plan or {"format": FORMAT, "size": list(NEW_SIZE), "floor": "concrete"}} if rules.mapped else {}
    )


def new_draft(system: str) -> Draft:
    return Draft(starter(system))


def in_game(draft: Draft, system: str) -> Draft:
    """A bare map, with its unsaved changes, as the start of a scenario of another game."""
    other = Draft(starter(system, draft.tree[MAP]), plan=draft.plan)
    if draft.dirty:
        other.saved = None
    return other


def pictured(plan: Data, folder: Path) -> Data:
    """A map with the whole path of its picture."""
    image = plan.get("image")
    return plan | {"image": str(beside(folder, image).absolute())} if image and isinstance(image, str) else plan


def tree_of(scenario: Source, plan: Source | None) -> Data:
    """A scenario's data with its map's within it."""
    if plan:
        return scenario.data | {MAP: pictured(plan.data, plan.path.parent)}
    given = scenario.data.get(MAP)
    return scenario.data | {MAP: pictured(given, scenario.path.parent)} if isinstance(given, dict) else scenario.data


def read_source(path: Path) -> Source:
    return _read(path)[1]


def map_named_in(scenario: Source) -> Source:
    return read_source(find_map(str(scenario.data.get(MAP)), scenario.path))


def _read(path: Path) -> tuple[Document, Source]:
    document = Document.read(path)
    return document, Source(path.absolute(), document.text, document.data)


def open_draft(name: str, system: str = "") -> Draft:
    """Open a scenario or map for editing.

    A file with faults opens too, so that they can be mended. A map opens as a scenario of `system`, with
    nobody on it.
    """
    path = locate(name, *(("maps", "scenarios") if system else ("scenarios", "maps")))
    document, source = _read(unpacked(path) if is_pack(path) else path)
    if is_roster(document.data):
        raise not_a_scenario(document)
    document.check_format()
    if is_map(document.data):
        if system and not system_named(system).mapped:
            raise BadInput(f"{source.path}: this is a map, and {system} is played without one.")
        draft = Draft(starter(system or next(iter(SYSTEMS)), pictured(document.data, source.path.parent)), plan=source)
        draft.game_assumed = not system
        return draft
    if system and system_named(system) is not system_of(document):
        raise BadInput(f"{source.path}: this is a scenario of {system_of(document).title}. Only a map takes any game.")
    given = document.data.get(MAP)
    if not system_of(document).mapped:
        return Draft(document.data, source)
    if isinstance(given, dict):
        return Draft(tree_of(source, None), source)
    try:
        plan = map_named_in(source)
    except BadInput as error:
        raise document.error([Problem((MAP,), str(error) if given else "the key is missing")]) from None
    return Draft(tree_of(source, plan), source, plan)
