"""What can be done to the selected entry as a whole: the buttons under its form."""

from collections.abc import Iterator
from functools import partial

from skirmish.editing.adding import aims_for, converted, walled, with_objective
from skirmish.editing.shapes import LINES, reshaped, shape_at
from skirmish.editing.tree import MAP, get
from skirmish.ui.editor.bench import Workbench
from skirmish.ui.kit import Action

_AIMS = {
    "take": "Goal: take this", "use": "Goal: use this", "reach": "Goal: reach here", "escape": "Goal: leave by here",
    "defeat": "Goal: defeat", "protect": "Goal: keep alive", "escort": "Goal: get out",
}  # fmt: skip
_OUTLINES = {"rect": "Make it square", "circle": "Make it round", "polygon": "Free corners"}


def commands(bench: Workbench) -> Iterator[tuple[str, str, Action]]:
    """Each with its label and icon."""
    system, tree, place = bench.system, bench.tree, bench.selected
    if not place or not isinstance(place[-1], int):
        return

    def aim(kind: str) -> None:
        bench.add(with_objective(system, tree, place, kind))

    def convert(kind: str) -> None:
        bench.add(converted(tree, place, kind))

    for kind in aims_for(system, place):
        yield _AIMS[kind], "flag", partial(aim, kind)
    shape = shape_at(tree, place)
    if shape and place[:-2] == (MAP,) and place[1] in LINES:
        for kind in LINES:
            if kind != place[1] and (kind != "doors" or len(shape.points) == 2):
                yield f"Make it a {kind[:-1]}", "arrow-left-right", partial(convert, kind)
    if shape and shape.closed:
        for key, label in _OUTLINES.items():
            if get(tree, (*place, key)) is None:
                yield label, "square-dashed", partial(bench.draft.change, reshaped(tree, shape, key))
        if place[:2] == (MAP, "zones"):
            yield "Wall it in", "brick-wall", lambda: bench.draft.change(walled(tree, bench.finder, shape))
    if shape:
        yield "Copy (Ctrl+D)", "copy", bench.duplicate
    yield "Delete", "trash-2", bench.delete
