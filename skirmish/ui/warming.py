"""What is got ready while a briefing is read, so that no frame of the game waits for it."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from skirmish.draw.pen import scratch
from skirmish.draw.render_queue import RenderQueue
from skirmish.draw.tokens import sprite_of
from skirmish.engine.scene import Scene
from skirmish.engine.slices import Steps
from skirmish.files.scenarios.listings import listings
from skirmish.geometry.board import Board
from skirmish.geometry.reach import Obstacles
from skirmish.ui.app import App

_FOR_MAPS = ("scipy.sparse", "scipy.sparse.csgraph", "scipy.ndimage", "scipy.spatial", "contourpy")
_FOR_GAMES = (
    "skirmish.play.session",
    "skirmish.ui.screens.table",
    "skirmish.ui.screens.debrief",
    "skirmish.ui.screens.replay",
    "skirmish.files.toml_writer",
)
"""These and those for maps take half a second, and so are not imported before the first screen is shown."""
_MOST_PIECES = 100
_USUAL_ZOOM = 30
"""A piece that has been sculpted at any size is soon drawn at another."""

_queue = RenderQueue[Callable[[], object], object](lambda job: job())


def warm_up(app: App, board: Board, scene: Scene) -> Steps[None]:
    """Take one step in each frame."""
    yield
    imports: list[Callable[[], object]] = [partial(import_module, name) for name in (*_FOR_GAMES, *_FOR_MAPS)]
    # The debrief looks through the library for the next scenario.
    for job in (*imports, listings):
        while job not in dict(_queue.take(1)):
            _queue.want([job])
            yield
    yield from prepare(board, scene)
    yield
    scratch(app.surface.size).fill((0, 0, 0, 0))  # Memory is slow the first time that it is written to.
    yield
    app.ui.prepare_layer()
    for token in scene.tokens[:_MOST_PIECES]:
        yield
        sprite_of(token, _USUAL_ZOOM, wait=False)
    while app.settings.sound and app.sounds.make():
        yield


def stop_importing() -> None:
    """Two threads that import the same package at once can find it half made."""
    _queue.finish()


def prepare(board: Board, scene: Scene) -> Steps[None]:
    """Build what the player's first move of the mouse would otherwise have to."""
    if scene.chart:
        return
    for name in _FOR_MAPS:
        import_module(name)
    if scene.squares:
        board.squares.graph(0)
    else:
        board.paths.prepare()
        yield
        board.cache(Obstacles)
