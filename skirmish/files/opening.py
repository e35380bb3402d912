"""Opening a file whose kind is told from its contents."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from skirmish.engine.world import AnyWorld
from skirmish.files.document import Document, key_of
from skirmish.files.errors import BadInput
from skirmish.files.library import locate
from skirmish.files.saves.file import is_save, read_save
from skirmish.files.scenarios import overrides
from skirmish.files.scenarios.loading import Loaded, is_map, load_scenario
from skirmish.files.scenarios.maps import MapFile, board_of, map_warnings
from skirmish.files.scenarios.rosters import check_roster, is_roster, library_kinds
from skirmish.geometry.board import Board
from skirmish.rules.system import Scenario


class Opened(NamedTuple):
    """A scenario, map or save. A map has no scenario and no world."""

    sources: tuple[str, ...]
    board: Board
    warnings: Callable[[], list[str]]
    scenario: Scenario | None = None
    world: AnyWorld | None = None
    data: object = None
    """What its files hold."""


def check_any(name: str, also: Callable[[str, object], list[str]]) -> list[str]:
    """The warnings about a file of any kind. Its errors are raised. `also` adds its own about the file's data."""
    try:
        path = locate(name, "scenarios", "maps")
    except BadInput as missing:
        # Only now, since learning where rosters are kept imports every system.
        try:
            path = locate(name, *library_kinds())
        except BadInput:
            raise missing from None
    if not is_save(path) and is_roster((document := Document.read(path)).data):
        check_roster(document)
        return also(str(path), document.data)
    opened = open_any(str(path))
    return opened.warnings() + also(str(path), opened.data)


def _data_of(loaded: Loaded) -> object:
    return [(stage.document.data, stage.map_document.data) for stage in loaded.stages]


def open_any(name: str, changes: Sequence[str] = (), *, maps_first: bool = False) -> Opened:
    """Open a scenario, map or save, by its path or name."""
    path = locate(name, *(("maps", "scenarios") if maps_first else ("scenarios", "maps")))
    if is_save(path):
        if changes:
            raise BadInput(f"{path}: --set changes a scenario, and this is a game already begun.")
        save = read_save(path)
        stage = save.loaded.scenario.at(save.game.world)
        notices = [save.notice] if save.notice else []
        return Opened((str(path),), stage.board, lambda: notices, stage, save.game.world, data=_data_of(save.loaded))
    document = Document.read(path)
    if not is_map(document.data):
        loaded = load_scenario(str(path), changes)
        return Opened(
            loaded.sources,
            loaded.scenario.board,
            loaded.warnings,
            loaded.scenario,
            loaded.scenario.start,
            data=_data_of(loaded),
        )
    for change in changes:
        head, *rest = map(key_of, overrides.keys_of(change))
        overrides.apply(document, change, MapFile, skip=1 if head == "map" and rest else 0)
    board = board_of(document, path.parent)
    return Opened(
        (str(path),), board, lambda: [document.describe(problem) for problem in map_warnings(board)], data=document.data
    )
