"""The editor's tools for storeys and stairs."""

from skirmish.editing.shapes import rect_between
from skirmish.editing.storeys import with_stairs, with_storey, with_storey_beside
from skirmish.engine.values import Path, Point, Refused
from skirmish.ui.screens.editor.tools import Box, Span
from skirmish.ui.screens.editor.workspace import Workspace


class Stairs(Span):
    label, hint = "Stairs", "Click where they begin, and then where they come out on another storey"

    def snap(self, p: Point) -> Point:
        return self.work.for_figure(p, passing=True)

    def outline(self, a: Point, b: Point) -> tuple[Path, str]:
        storeys = self.work.build.built.ground.board.storeys
        storey = storeys.of(b) if storeys.part(a, b) else None
        return (a, b), f"{storeys.way_word(a, b).title()} to {storey.name}" if storey else "On the same storey"

    def span(self, a: Point, b: Point) -> None:
        self.work.add(with_stairs(self.work.system, self.work.tree, a, b))


class MarkStorey(Box):
    hint = "Drag round a part of the table that is a storey of its own"

    def __init__(self, work: Workspace) -> None:
        super().__init__(work, "Mark a storey", "storeys", {})

    def span(self, a: Point, b: Point) -> None:
        x, y, width, height = rect_between(a, b)
        self.work.add(with_storey(self.work.tree, (x, y, width, height)))


def add_a_storey(work: Workspace) -> None:
    try:
        work.add(with_storey_beside(work.tree, work.build.built.ground.board))
    except Refused as reason:
        work.app.toast(f"{reason}.")
    else:
        work.camera.fitted = True
