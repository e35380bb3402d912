"""Opening a file whose kind is told from its contents."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from skirmish.engine.world import AnyWorld
from skirmish.files import overrides
from skirmish.files.document import Document, key_of
from skirmish.files.errors import BadInput
from skirmish.files.library import locate
from skirmish.files.maps import MapFile, board_of, map_warnings
from skirmish.files.rosters import check_roster, every_shelf, is_roster
from skirmish.files.saves import is_save, read_save
from skirmish.files.scenarios import is_map, load_scenario
from skirmish.geometry.board import Board
from skirmish.systems.base import Scenario


class Opened(NamedTuple):
    """A map has no scenario and no world."""

    sources: tuple[str, ...]
    board: Board
    warnings: Callable[[], list[str]]
    scenario: Scenario | None = None
    world: AnyWorld | None = None


def check_any(name: str) -> list[str]:
    """The warnings about a file of any kind. Its errors are raised."""
    try:
        path = locate(name, "scenarios", "maps")
    except BadInput as missing:
        # Only now, since learning the rosters' shelves imports every system.
        try:
            path = locate(name, *every_shelf())
        except BadInput:
            raise missing from None
    if not is_save(path) and is_roster((document := Document.read(path)).data):
        check_roster(document)
        return []
    return open_any(str(path)).warnings()


def open_any(name: str, changes: Sequence[str] = (), *, maps_first: bool = False) -> Opened:
    path = locate(name, *(("maps", "scenarios") if maps_first else ("scenarios", "maps")))
    if is_save(path):
        if changes:
            raise BadInput(f"{path}: --set changes a scenario, and this is a game already begun.")
        save = read_save(path)
        stage = save.loaded.scenario.at(save.game.world)
        return Opened((str(path),), stage.board, lambda: [save.notice] * bool(save.notice), stage, save.game.world)
    document = Document.read(path)
    if not is_map(document.data):
        loaded = load_scenario(str(path), changes)
        return Opened(loaded.sources, loaded.scenario.board, loaded.warnings, loaded.scenario, loaded.scenario.start)
    for change in changes:
        head, *rest = map(key_of, overrides.keys_of(change))
        overrides.apply(document, change, MapFile, skip=int(head == "map" and bool(rest)))
    board = board_of(document, path.parent)
    return Opened((str(path),), board, lambda: [document.describe(problem) for problem in map_warnings(board)])
