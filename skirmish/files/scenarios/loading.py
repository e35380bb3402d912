"""Loading a scenario with its map."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from skirmish.files.document import FORMAT, MAP_LISTS, Data, Document, key_of
from skirmish.files.errors import BadInput
from skirmish.files.library import library_files, locate
from skirmish.files.scenarios import overrides
from skirmish.files.scenarios.lessons import coach_problems
from skirmish.files.scenarios.maps import MapFile, board_of, map_warnings
from skirmish.files.scenarios.orders import plan_problems
from skirmish.files.scenarios.rosters import is_roster, not_a_scenario, take_roster
from skirmish.files.scenarios.sitters import Sitting, sittings_of, with_keys
from skirmish.files.scenarios.stages import chain_of, terms_of
from skirmish.geometry.board import Board
from skirmish.rules.schema import Invalid, Problem, fold, named, title_of
from skirmish.rules.stages import LATER, NEXT, Operation, joined
from skirmish.rules.system import Scenario, System
from skirmish.systems import SYSTEMS, system_named

_MAP = ("map",)


class Source(NamedTuple):
    """What one stage is built from."""

    document: Document
    map_document: Document

    @property
    def files(self) -> tuple[str, ...]:
        return tuple(part.source for part in (*self, *self.document.parts.values()))


@dataclass(frozen=True)
class Loaded:
    """A scenario, with the data that it came from so that a save can carry it."""

    name: str
    scenario: Scenario
    document: Document
    map_document: Document
    later: tuple[Source, ...] = ()
    """Their data is also within that of `document`."""
    sets: tuple[str, ...] = ()
    """The `--set`s that it has had since its file was read."""
    sittings: Mapping[str, Sitting] = field(default_factory=dict)
    """The figures' own pictures, by where each is named."""

    @property
    def title(self) -> str:
        return self.scenario.file.name or title_of(self.name)

    @property
    def sources(self) -> tuple[str, ...]:
        """The files that it was read from."""
        pictures = (sitting.file for sitting in self.sittings.values() if sitting.file)
        return (*(file for stage in self.stages for file in stage.files), *pictures)

    @property
    def stages(self) -> tuple[Source, ...]:
        return (Source(self.document, self.map_document), *self.later)

    @property
    def pictures(self) -> tuple[bytes, ...]:
        """Each stage's backdrop, which is empty if it has none."""
        return tuple(stage.board.plan.image for stage in self.scenario.stages)

    def portable(self, changes: Sequence[str]) -> tuple[str, ...]:
        """The same `--set`s with any roster, stage or map written out, for a process that may not find its file."""
        naming = {
            "map",
            *LATER,
            *(stage.system.carry_over.roster.key for stage in self.scenario.stages if stage.system.carry_over.roster),
        }
        found = []
        for number, change in enumerate(changes, 1):
            keys = [key_of(key) for key in overrides.keys_of(change)]
            if naming.issuperset(keys):
                table = self.changed(changes[:number]).document.within(tuple(keys)).data
                found.append(f"{'.'.join(keys)}={overrides.spelling_of(table)}")
            else:
                found.append(change)
        return tuple(found)

    def changed(self, changes: Iterable[str]) -> "Loaded":
        """The same scenario with some more `--set`s. It keeps its board unless they change the map."""
        document, map_document = deepcopy(self.document), deepcopy(self.map_document)
        changes = tuple(changes)
        first, *later = self.pictures
        # With its files to hand, a later stage may be swapped for one that has another picture.
        carried = () if document.text else later
        loaded = assemble(
            self.name,
            document,
            map_document,
            first,
            changes=changes,
            known=(self,),
            later_pictures=carried,
            sittings=self.sittings,
        )
        return replace(loaded, sets=self.sets + changes)

    def warnings(self) -> list[str]:
        found: list[str] = []
        for (document, map_document), stage in zip(self.stages, self.scenario.stages, strict=True):
            found += map(map_document.describe, map_warnings(stage.board))
            found += map(document.describe, stage.warnings())
        return found


def is_map(data: Data) -> bool:
    return "system" not in data and "figures" not in data and ("size" in data or any(k in data for k in MAP_LISTS))


def load_scenario(name: str, changes: Iterable[str] = ()) -> Loaded:
    """A scenario by its path or name, with `changes` made as by `--set`."""
    path = locate(name, "scenarios")
    document = Document.read(path)
    _check_kind(document)
    sets = tuple(changes)
    changes = list(sets)
    for change in [change for change in changes if key_of(change.partition("=")[0]) == "map"]:
        overrides.apply(document, change)
        changes.remove(change)
    try:
        map_document = _map_of(document)
    except BadInput as error:
        # The scenario's own faults are told in the same breath.
        messages = error.messages
        try:
            take_roster(document, system := system_of(document))
            document.validated(system.authoring.model, without=("map", NEXT, *MAP_LISTS))
        except BadInput as more:
            messages += more.messages
        raise BadInput(*messages) from None
    document.data.pop("map", None)
    document.inner.pop(_MAP, None)
    loaded = assemble(path.stem, document, map_document, Path(map_document.source).parent, changes=changes)
    return replace(loaded, sets=sets)


def _check_kind(document: Document) -> None:
    path = Path(document.source)
    if not document.prefix and is_roster(document.data):
        raise not_a_scenario(document)
    if not document.prefix and "chapters" in document.data:
        raise BadInput(f"{path}: this is a campaign, not a scenario. Play it with: skirmish campaign {path}")
    if not document.prefix and is_map(document.data):
        raise BadInput(f'{path}: this is a map, not a scenario. A scenario names it with: map = "{path.name}"')
    document.check_format()


def no_map(document: Document) -> Document:
    """A bare table, for a system that is played on a chart."""
    return Document(document.source, {"format": FORMAT, "size": [12, 12]})


def find_map(given: str, scenario: Path) -> Path:
    """The file of a scenario's map.

    It is beside the scenario, or else in the library. Another scenario that has the map's name does not hide it.
    """
    path = locate(given, "maps", folder=scenario.parent, but=scenario)
    kept = library_files("maps").get(fold(given).removesuffix(".toml"), path)
    return kept if kept != path and "system" in Document.read(path).data else path


def _map_of(document: Document) -> Document:
    """The map that a scenario holds or names. A named one's data is put in place, so that it is carried too."""
    given, system, path = document.data.get("map"), key_of(str(document.data.get("system"))), Path(document.source)
    if unmapped := next((n for n in SYSTEMS if key_of(n) == system and not system_named(n).mapped), None):
        if given is not None:
            raise document.error([Problem(_MAP, f"{unmapped} is played on its own chart. Remove the map")])
        return no_map(document)
    if isinstance(given, dict):
        given.setdefault("format", FORMAT)
        return document.within(_MAP)
    if not isinstance(given, str) or not document.may_open(_MAP):
        raise document.error([Problem(_MAP, 'give a [map] table, or name a file with: map = "villa.toml"')])
    try:
        map_path = find_map(given, path)
    except BadInput as error:
        raise document.error([Problem(_MAP, str(error))]) from None
    map_document = Document.read(map_path)
    if "system" in map_document.data:
        raise document.error([Problem(_MAP, f"{map_path} is a scenario, not a map")])
    map_document.check_format()
    return document.adopt(_MAP, map_document)


def move_map_changes(document: Document, map_document: Document) -> None:
    """Apply a scenario's changes to its map.

    A table such as [doors.vault] changes the map as `--set` would. It is moved, so that it applies only once.
    """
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


def _apply(change: str, document: Document, map_document: Document) -> None:
    """Make one `--set`.

    A change under next.scenario is made by the stage that it is meant for, as if that stood alone.
    """
    keys, depth = [key_of(key) for key in overrides.keys_of(change)], 0
    while tuple(keys[2 * depth : 2 * depth + 2]) == LATER and keys[2 * depth + 2 :]:
        depth += 1
    *earlier, document = islice(chain_of(document), depth + 1)
    skip = 2 * len(earlier)
    head, *rest = keys[skip:]
    if head == "map" and not rest and not earlier:
        raise BadInput(f"--set {change}: the map cannot be swapped once the scenario is open.")
    if head in MAP_LISTS or (head == "map" and rest):
        if not (system := system_of(document)).mapped:
            raise BadInput(f"--set {change}: {system.id} is played on its own chart, and has no map to change.")
        if earlier:
            move_map_changes(document, map_document := _map_of(document))
        overrides.apply(map_document, change, MapFile, skip + 1 if head == "map" else skip)
    elif head == "system":
        overrides.apply(document, change, skip=skip)
    else:
        system = system_of(document)
        if system.carry_over.roster and head == system.carry_over.roster.key:
            if rest:
                take_roster(document, system)
            else:
                document.parts.pop(head, None)
                document.overrides = {at: origin for at, origin in document.overrides.items() if at[:1] != (head,)}
        overrides.apply(document, change, system.authoring.model, skip)


def system_of(document: Document) -> System:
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
    *,
    changes: Sequence[str] = (),
    known: Iterable[Loaded] = (),
    board: Board | None = None,
    later_pictures: Sequence[bytes] = (),
    sittings: Mapping[str, Sitting] | None = None,
) -> Loaded:
    """Build a scenario and its later stages from their data, with `changes` made as by `--set`.

    A board's caches are slow to fill, so that of a map is shared if it is given, or one of `known` has it.

    A later stage's picture is looked for beside its map, or is among `later_pictures` if that came from no file.
    So too are the figures' pictures among `sittings`.
    """
    move_map_changes(document, map_document)
    for change in changes:
        _apply(change, document, map_document)
    # Compared as text, since to Python 1 equals true, which a map may not say in its place.
    boards = {
        repr(source.map_document.data): stage.board
        for other in known
        for source, stage in zip(other.stages, other.scenario.stages, strict=True)
    }
    sources, stages, messages = list[Source](), list[Scenario](), list[str]()
    sat = dict(sittings or {})
    try:
        for number, each in enumerate(chain_of(document)):
            try:
                if number:
                    _check_kind(each)
                    move_map_changes(each, map_document := _map_of(each))
                    carried = later_pictures[number - 1] if number <= len(later_pictures) else b""
                    picture = Path(map_document.source).parent if map_document.text else carried
                    board = None
                sources.append(Source(each, map_document))
                twin = boards.get(repr(map_document.data)) if boards else None
                stages.append(_stage_of(sources[-1], picture, board or twin, number, sat))
            except BadInput as error:
                messages += error.messages
    except BadInput as error:
        messages += error.messages
    if messages:
        raise BadInput(*messages)
    whole = _chained(sources, stages)
    # What has no text has come from a save or to a worker, perhaps with its changes already made.
    changed = not document.text or any(key_of(overrides.keys_of(change)[0]) != "plans" for change in changes)
    if problems := list(plan_problems(whole, changed=changed)):
        raise document.error(problems)
    for source, stage in zip(sources, stages, strict=True):
        if problems := coach_problems(stage, changed=changed):
            raise source.document.error(problems)
    return Loaded(name, whole, *sources[0], tuple(sources[1:]), sittings=sat)


def _stage_of(
    source: Source, picture: Path | bytes, board: Board | None, number: int, sat: dict[str, Sitting]
) -> Scenario:
    """Build one stage, and add its figures' pictures to `sat`. Its roster's, own and map's faults are told together."""
    document = source.document
    document.check_format()
    system = system_of(document)
    messages: list[str] = []
    unread: tuple[str, ...] = ()
    try:
        take_roster(document, system)
    except BadInput as error:
        messages += error.messages
        if system.carry_over.roster:
            unread = (system.carry_over.roster.key,)
    try:
        file = document.validated(system.authoring.model, without=("map", NEXT, *MAP_LISTS, *unread))
    except BadInput as error:
        messages += error.messages
    roster = system.carry_over.roster.key if system.carry_over.roster else ""
    try:
        sat |= sittings_of(document, number, roster, sat)
    except BadInput as error:
        messages += error.messages
    try:
        board = board or board_of(source.map_document, picture)
    except BadInput as error:
        messages += error.messages
    if messages or board is None:
        raise BadInput(*messages)
    try:
        return system.bind(with_keys(file, document, number, roster, sat), board)
    except Invalid as error:
        raise document.error(error.problems) from None


def _chained(sources: Sequence[Source], stages: Sequence[Scenario]) -> Scenario:
    """The stages joined into one scenario."""
    joins = []
    for number, (document, _) in enumerate(sources):
        if NEXT in document.data:
            terms = terms_of(document)  # It refuses a [next] that led to no stage.
            try:
                joins.append(joined(stages[number], stages[number + 1], terms))
            except Invalid as error:
                raise document.error(error.problems) from None
    return Operation(joins) if joins else stages[0]
