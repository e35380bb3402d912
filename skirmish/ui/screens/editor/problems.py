"""The list of a draft's problems, under the form, with the buttons that deal with gaps."""

from functools import partial

from pygame import FRect

from skirmish.draw.palette import CARD, GOLD, RAISED, TEAL, VERMILION
from skirmish.editing.gaps import with_gaps_ignored, with_gaps_joined
from skirmish.editing.review import Fault, entry_of
from skirmish.engine.values import Point, counted
from skirmish.ui.screens.editor.workspace import Workspace
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, equal, padded, row

_BUTTONS = 32
"""The height of a row of buttons."""
_CLOSE_UP = 60
"""The zoom at which a gap can be made out, in the interface's units to an inch."""


def _depth(ui: Ui, fault: Fault, width: float) -> float:
    return ui.depth(fault.text, width - 44, 13) + 12 + (_BUTTONS if fault.gap else 0)


def _gaps(work: Workspace) -> int:
    return sum(fault.gap for fault in work.build.faults)


def height_of_problems(ui: Ui, work: Workspace, width: float) -> float:
    listed = sum(_depth(ui, fault, width) + 4 for fault in work.build.faults[:8])
    return 40 + min(250, listed + (_BUTTONS + 4 if _gaps(work) > 1 else 0))


def _go_to(work: Workspace, fault: Fault) -> None:
    camera = work.camera
    work.select(entry_of(fault.place) or fault.place[:-1])
    if fault.at and fault.gap:
        camera.zoom_by(max(1, _CLOSE_UP * work.app.ui.scale / camera.zoom), camera.viewport.center)
        camera.look_at(fault.at)
    elif fault.at:
        camera.keep_in_view(fault.at)


def _join(work: Workspace, at: Point | None) -> None:
    work.draft.change(with_gaps_joined(work.tree, work.finder, at))


def _ignore(work: Workspace, at: Point | None) -> None:
    work.draft.change(with_gaps_ignored(work.tree, work.finder, at))


def _gap_buttons(ui: Ui, work: Workspace, area: FRect, at: Point | None, which: str = "") -> None:
    join, ignore = row(area, *equal(2), gap=6)
    ui.button(join, f"Join {which}".strip(), partial(_join, work, at), tip="Carry the wall across", size=13)
    tip = "It is meant, as a loophole is. The map remembers that."
    ui.button(ignore, f"Ignore {which}".strip(), partial(_ignore, work, at), tip=tip, size=13)


def draw_problems(ui: Ui, work: Workspace, area: FRect) -> None:
    build, gaps = work.build, _gaps(work)
    head, for_all, problems = column(area, 36, _BUTTONS + 4 if gaps > 1 else 0, REST)
    colour = VERMILION if build.built.faults else GOLD if build.faults else TEAL
    ui.label(head, counted(len(build.faults), "problem") if build.faults else "No problems", 12, colour, "caps")
    if gaps > 1:
        _gap_buttons(ui, work, padded(for_all, bottom=6), None, f"all {gaps} gaps")
    with ui.scrolling("editor problems", problems, gutter=12) as stack:
        for number, fault in enumerate(build.faults[:100], 1):
            cell = stack.take(_depth(ui, fault, stack.width), gap=4)
            words, buttons = column(cell, REST, _BUTTONS if fault.gap else 0)
            ui.plate(words, RAISED if ui.hot(words, f"Problem {number}", partial(_go_to, work, fault)) else CARD, 7)
            ui.icon("triangle-alert", cell.x + 17, cell.y + 15, 15, VERMILION if fault.fatal else GOLD)
            ui.write(Stack(padded(words, left=34, top=6, right=10)), fault.text, 13)
            if fault.gap:
                _gap_buttons(ui, work, padded(buttons, left=34, y=3), fault.at)
