"""Loading a scenario with its map."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from skirmish.files import overrides
from skirmish.files.document import FORMAT, Data, Document, key_of
from skirmish.files.errors import BadInput
from skirmish.files.library import locate, shelf
from skirmish.files.maps import MapFile, board_of, map_warnings
from skirmish.files.rosters import is_roster, not_a_scenario, take_roster
from skirmish.files.sequels import NEXT, sequel_of, take_sequel
from skirmish.geometry.board import Board
from skirmish.systems import SYSTEMS, system_named
from skirmish.systems.base import Scenario
from skirmish.systems.operation import Operation
from skirmish.systems.schema import Invalid, Problem, named, title_of

MAP_LISTS = ("doors", "walls", "windows", "cover", "decor", "zones")
UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Loaded:
    """A scenario, with the data that it came from so that a save can carry it."""

    name: str
    scenario: Scenario
    document: Document
    map_document: Document
    sets: tuple[str, ...] = ()
    """The `--set`s that it has had since its file was read."""

    @property
    def title(self) -> str:
        return self.scenario.file.name or title_of(self.name)

    @property
    def sources(self) -> tuple[str, ...]:
        """The files that it was read from."""
        return tuple(part.source for part in (self.document, self.map_document, *self.document.parts.values()))

    def portable(self, changes: Iterable[str]) -> tuple[str, ...]:
        """The same `--set`s with any roster written out, for a process that may not find its file."""
        key = self.scenario.roster.key if self.scenario.roster else None
        return tuple(
            f"{key}={overrides.spelling_of(self.changed([change]).document.data[key])}"
            if key and key_of(change.partition("=")[0]) == key
            else change
            for change in changes
        )

    def changed(self, changes: Iterable[str]) -> "Loaded":
        """The same scenario with some more `--set`s. It keeps its board unless they change the map."""
        document, map_document = deepcopy(self.document), deepcopy(self.map_document)
        changes = tuple(changes)
        loaded = assemble(self.name, document, map_document, self.scenario.board.plan.image, changes, (self,))
        return replace(loaded, sets=self.sets + changes)

    def warnings(self) -> list[str]:
        found = [self.map_document.describe(problem) for problem in map_warnings(self.scenario.board)]
        return found + [self.document.describe(problem) for problem in self.scenario.warnings()]


class Listing(NamedTuple):
    name: str
    title: str
    system: str
    path: str
    blurb: str
    order: int


def is_map(data: Data) -> bool:
    return "system" not in data and "figures" not in data and ("size" in data or any(k in data for k in MAP_LISTS))


def load_scenario(name: str, changes: Iterable[str] = ()) -> Loaded:
    path = locate(name, "scenarios")
    document = Document.read(path)
    if is_roster(document.data):
        raise not_a_scenario(document)
    if is_map(document.data):
        raise BadInput(f'{path}: this is a map, not a scenario. A scenario names it with: map = "{path.name}"')
    document.check_format()
    sets = tuple(changes)
    changes = list(sets)
    for change in [change for change in changes if key_of(change.partition("=")[0]) == "map"]:
        overrides.apply(document, change)
        changes.remove(change)
    try:
        map_document, folder = _take_map(document, path)
    except BadInput as error:
        # The scenario's own faults are told in the same breath.
        messages = error.messages
        try:
            take_roster(document, system := system_of(document))
            document.validated(system.model, without=("map", NEXT, *MAP_LISTS))
        except BadInput as more:
            messages += more.messages
        raise BadInput(*messages) from None
    return replace(assemble(path.stem, document, map_document, folder, changes), sets=sets)


def no_map(document: Document) -> Document:
    return Document(document.source, {"format": FORMAT, "size": [12, 12]})


def _take_map(document: Document, path: Path) -> tuple[Document, Path]:
    """The map that a scenario holds or names, and the folder that its image is looked for in."""
    given, system = document.data.pop("map", None), key_of(str(document.data.get("system")))
    if unmapped := next((n for n in SYSTEMS if key_of(n) == system and not system_named(n).mapped), None):
        if given is not None:
            raise document.error([Problem(("map",), f"{unmapped} is played on its own chart. Remove the map")])
        return no_map(document), path.parent
    if isinstance(given, dict):
        return Document(document.source, {"format": FORMAT} | given, document.text, ("map",)), path.parent
    if not isinstance(given, str):
        raise document.error([Problem(("map",), 'give a [map] table, or name a file with: map = "villa.toml"')])
    try:
        map_path = locate(given, "maps", folder=path.parent, but=path)
    except BadInput as error:
        raise document.error([Problem(("map",), str(error))]) from None
    map_document = Document.read(map_path)
    if "system" in map_document.data:
        raise document.error([Problem(("map",), f"{map_path} is a scenario, not a map")])
    return map_document, map_path.parent


def move_map_changes(document: Document, map_document: Document) -> None:
    """A table such as [doors.vault] changes the map as `--set` would. It is moved, so that it applies only once."""
    for kind in [kind for kind in MAP_LISTS if kind in document.data]:
        items = document.data[kind]
        if not isinstance(items, dict) or not all(isinstance(item, dict) for item in items.values()):
            advice = f"these belong in the map. To change one of the map’s from here, use a table named [{kind}.ID]"
            raise document.error([Problem((kind,), advice)])
        for name, item in items.items():
            map_document.data.setdefault(kind, [])
            for key, value in item.items():
                overrides.put(map_document, (kind, name, key), value, document.where((kind, name, key)))
        del document.data[kind]


def _apply(change: str, document: Document, map_document: Document, system: type[Scenario]) -> None:
    head, *rest = map(key_of, overrides.keys_of(change))
    skip = int(head == "map" and bool(rest))
    if head == "map" and not rest:
        raise BadInput(f"--set {change}: the map cannot be swapped once the scenario is open.")
    target, model = (map_document, MapFile) if skip or head in MAP_LISTS else (document, system.model)
    field = model.model_fields.get(rest[0] if skip else head)
    if field and field.default == ():
        target.data.setdefault(rest[0] if skip else head, [])  # Else a list that was left out would become a table.
    if system.roster and head == system.roster.key:
        if rest:
            take_roster(document, system)
        else:
            document.parts.pop(head, None)
            document.overrides = {place: origin for place, origin in document.overrides.items() if place[0] != head}
    if head == NEXT and rest[1:]:
        take_sequel(document)
    overrides.apply(target, change, skip)


def system_of(document: Document) -> type[Scenario]:
    try:
        return system_named(named(str(document.data.get("system", "")), SYSTEMS, "system"))
    except ValueError as error:
        message = (
            str(error) if "system" in document.data else f'the key is missing. Write: system = "{next(iter(SYSTEMS))}"'
        )
        raise document.error([Problem(("system",), message)]) from None


def assemble(
    name: str,
    document: Document,
    map_document: Document,
    picture: Path | bytes,
    changes: Iterable[str] = (),
    known: Iterable[Loaded] = (),
    board: Board | None = None,
) -> Loaded:
    """A board's caches are slow to fill, so that of the map is shared if it is given, or one of `known` has it."""
    move_map_changes(document, map_document)
    for change in changes:
        _apply(change, document, map_document, system_of(document))
    document.check_format()
    system = system_of(document)
    messages: list[str] = []
    unread: tuple[str, ...] = ()
    try:
        take_roster(document, system)
    except BadInput as error:
        messages += error.messages
        unread = (system.roster.key,) if system.roster else ()
    try:
        file = document.validated(system.model, without=("map", NEXT, *MAP_LISTS, *unread))
    except BadInput as error:
        messages += error.messages
    try:
        # Compared as text, since to Python 1 equals true, which a map may not say in its place.
        twins = (other for other in known if repr(other.map_document.data) == repr(map_document.data))
        board = board or next((twin.scenario.board for twin in twins), None) or board_of(map_document, picture)
    except BadInput as error:
        messages += error.messages
    if messages or board is None:
        raise BadInput(*messages)
    try:
        scenario = system(file, board)
        return Loaded(
            name, _followed(scenario, document) if NEXT in document.data else scenario, document, map_document
        )
    except Invalid as error:
        raise document.error(error.problems) from None


def _followed(first: Scenario, document: Document) -> Scenario:
    terms, later = sequel_of(document)
    later.check_format()
    if (system := system_of(later)).mapped or NEXT in later.data:
        what = "a stage that has a [next] of its own" if NEXT in later.data else f"a scenario of {system.system_title}"
        # The fault is in naming it, so it is told of where the name stands.
        raise replace(document, parts={}).error(
            [Problem((NEXT, "scenario"), f"{what} cannot follow another. Name a chase")]
        )
    return Operation(first, assemble(NEXT, later, no_map(later), b"").scenario, terms)


def _printable(value: object) -> str:
    return "".join(c for c in str(value)[:120] if c.isprintable())


def listings() -> list[Listing]:
    """Every scenario that can be given by name. One that cannot be read is listed, so that it is not lost."""
    found = []
    for name, path in shelf("scenarios").items():
        try:
            data = Document.read(path).data
        except BadInput:
            data = {}
        if not is_map(data) and not is_roster(data):
            title = _printable(data.get("name") or title_of(name))
            system = next((s for s in SYSTEMS if key_of(s) == key_of(str(data.get("system")))), UNREADABLE)
            order = int(rank) if isinstance(rank := data.get("order"), int | float) and abs(rank) < 1e9 else 1000
            found.append(Listing(_printable(name), title, system, str(path), _printable(data.get("blurb", "")), order))
    return found
