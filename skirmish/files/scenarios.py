"""Loading a scenario with its map."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from skirmish.files import overrides
from skirmish.files.document import Data, Document, key_of
from skirmish.files.errors import BadInput
from skirmish.files.library import locate, shelf
from skirmish.files.maps import board_of, map_warnings
from skirmish.systems import SYSTEMS, system_named
from skirmish.systems.base import Scenario
from skirmish.systems.schema import Invalid, Problem, named, title_of

_MAP_LISTS = ("doors", "walls", "windows", "cover", "decor", "zones")


@dataclass(frozen=True)
class Loaded:
    """A scenario, with the data that it came from so that a save can carry it."""

    name: str
    scenario: Scenario
    document: Document
    map_document: Document

    @property
    def title(self) -> str:
        return self.scenario.file.name or title_of(self.name)

    def changed(self, changes: Iterable[str]) -> "Loaded":
        """The same scenario with some more `--set`s."""
        document, map_document = deepcopy(self.document), deepcopy(self.map_document)
        return assemble(self.name, document, map_document, self.scenario.board.plan.image, changes)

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
    return "system" not in data and "figures" not in data and ("size" in data or any(k in data for k in _MAP_LISTS))


def load_scenario(name: str, changes: Iterable[str] = ()) -> Loaded:
    path = locate(name, "scenarios")
    document = Document.read(path)
    if is_map(document.data):
        raise BadInput(f'{path}: this is a map, not a scenario. A scenario names it with: map = "{path.name}"')
    document.check_format()
    changes = list(changes)
    for change in [change for change in changes if key_of(change.partition("=")[0]) == "map"]:
        overrides.apply(document, change)
        changes.remove(change)
    given, folder = document.data.pop("map", None), path.parent
    if isinstance(given, dict):
        map_document = Document(document.source, given, document.text, ("map",))
    elif isinstance(given, str):
        try:
            map_path = locate(given, "maps", folder=path.parent, but=path)
        except BadInput as error:
            raise document.error([Problem(("map",), str(error))]) from None
        map_document, folder = Document.read(map_path), map_path.parent
    else:
        raise document.error([Problem(("map",), 'give a [map] table, or name a file with: map = "villa.toml"')])
    return assemble(path.stem, document, map_document, folder, changes)


def assemble(
    name: str, document: Document, map_document: Document, picture: Path | bytes, changes: Iterable[str] = ()
) -> Loaded:
    for change in changes:
        head, _, rest = change.partition(".")
        if key_of(head) == "map":
            overrides.apply(map_document, rest)
        else:
            overrides.apply(map_document if key_of(head) in _MAP_LISTS else document, change)
    try:
        system = system_named(named(str(document.data.get("system", "")), SYSTEMS, "system"))
    except ValueError as error:
        message = (
            str(error) if "system" in document.data else f'the key is missing. Write: system = "{next(iter(SYSTEMS))}"'
        )
        raise document.error([Problem(("system",), message)]) from None
    messages: list[str] = []
    try:
        file = document.validated(system.model, without=("map",))
    except BadInput as error:
        messages += error.messages
    try:
        board = board_of(map_document, picture)
    except BadInput as error:
        messages += error.messages
    if messages:
        raise BadInput(*messages)
    try:
        return Loaded(name, system(file, board), document, map_document)
    except Invalid as error:
        raise document.error(error.problems) from None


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
        if not is_map(data):
            title = _printable(data.get("name") or title_of(name))
            system = next((s for s in SYSTEMS if key_of(s) == key_of(str(data.get("system")))), "unreadable")
            order = data["order"] if isinstance(data.get("order"), int) else 1000
            found.append(Listing(name, title, system, str(path), _printable(data.get("blurb", "")), order))
    return found
