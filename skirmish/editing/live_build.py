"""Keeping a draft's build up to date, without holding up the window."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from skirmish.editing.review import Built, Fault, Ground, build, build_ground, doubts, ground_source
from skirmish.editing.tree import MAP, entries, get
from skirmish.files.document import MAP_LISTS, Data
from skirmish.geometry.board import Board

SMALL = 300
"""A map of fewer points than this is built at once. A larger one is built in the background."""
PAUSE = 0.25
"""Seconds without a change before slow work begins."""


def _points(tree: Data) -> int:
    return sum(
        len(get(entry, ("points",)) or "1")
        for key in MAP_LISTS
        for entry in entries(tree, (MAP, key))
        if isinstance(entry, dict)
    )


class LiveBuild:
    """The latest build of a draft, with its faults and doubts.

    A board's prepared shapes are not safe to share between threads, so the search for doubts has its own.
    """

    def __init__(self, tree: Data, folder: Path) -> None:
        """`folder` is where the files that the scenario names are sought."""
        self.folder, self._worker = folder, ThreadPoolExecutor(1, "review")
        self.built = build(tree, build_ground(tree), folder)
        self.doubts: tuple[Fault, ...] = ()
        self._seen, self._quiet = tree, PAUSE
        self._doubted: Data | None = None
        self._building: Future[Built] | None = None
        self._doubting: Future[tuple[Fault, ...]] | None = None
        self._twin = Board(self.built.ground.board.plan)

    @property
    def faults(self) -> tuple[Fault, ...]:
        return (*self.built.faults, *self.doubts)

    def settled(self, tree: Data) -> bool:
        return self.built.tree is tree and not self.built.partial and self._doubted is tree and self._doubting is None

    def update(self, tree: Data, seconds: float, *, held: bool = False) -> None:
        """Catch up with a tree, so many `seconds` after the last call.

        While something is `held` by the mouse, its map is not built again.
        """
        self._quiet, self._seen = self._quiet + seconds if tree is self._seen else 0, tree
        if self._building and self._building.done():
            self.built, self._building = self._building.result(), None
        if self._doubting and self._doubting.done():
            self.doubts, self._doubting = self._doubting.result(), None
        resting = self._quiet >= PAUSE and not held
        if self.built.tree is not tree:
            self._rebuild(tree, self.built.ground, held=held)
        elif resting and self.built.partial:
            self.built = build(tree, self.built.ground, self.folder)
        elif resting and self._doubted is not tree and self._doubting is None:
            if self._twin.plan is not self.built.ground.board.plan:
                self._twin = Board(self.built.ground.board.plan)
            self._doubted, self._doubting = tree, self._worker.submit(doubts, tree, self._twin, self.folder)

    def _rebuild(self, tree: Data, ground: Ground, *, held: bool) -> None:
        if self._building:
            return
        if all(old is new for old, new in zip(ground.source, ground_source(tree), strict=True)):
            self.built = build(tree, ground, self.folder, hasty=True)
        elif not held and _points(tree) < SMALL:
            self.built = build(tree, build_ground(tree, ground), self.folder, hasty=True)
        elif not held and self._quiet >= PAUSE:
            self._building = self._worker.submit(lambda: build(tree, build_ground(tree, ground), self.folder))
