"""What the mouse does on the editor's board."""

from functools import partial
from math import dist

from skirmish.draw.palette import CREAM, GOLD, INK, TEAL
from skirmish.draw.pen import Pen
from skirmish.editing.adding import added, links_of, opening, stamped, with_objective
from skirmish.editing.fields import spec_at
from skirmish.editing.review import entry_of
from skirmish.editing.shapes import (
    LINES,
    Handle,
    dragged,
    handles,
    lists_of,
    point_in,
    rect_between,
    shape_at,
    transformed,
    written,
)
from skirmish.editing.tree import MAP, appended, entries, get, number
from skirmish.engine.values import Path, Point, inches
from skirmish.files.document import Data
from skirmish.rules.schema import LONGEST_SIDE, Place
from skirmish.rules.system import Stencil
from skirmish.ui.editor.bench import Workbench
from skirmish.ui.editor.pickers import Ask


class Tool:
    """`then` is the tool that takes over once this one's job is done."""

    label, hint = "", ""
    held = False

    def __init__(self, bench: Workbench) -> None:
        self.bench, self.then = bench, self

    def press(self, p: Point) -> None:
        """The left button went down."""

    def move(self, p: Point) -> None:
        """The pointer moved."""

    def release(self, p: Point) -> None:
        """The left button came up."""

    def finish(self) -> bool:
        """Ends whatever is half drawn. False if nothing was."""
        return False

    def draw(self, pen: Pen, p: Point) -> None:
        """Show what a click here would do."""


def trace(pen: Pen, points: Path, words: str = "") -> None:
    pen.line(points, INK, 5)
    pen.line(points, TEAL, 3)
    pen.ring(points[-1], 5 * pen.scale / pen.camera.zoom, CREAM, 2)
    if words:
        pen.label(words, points[-1], CREAM, 12, 14 * pen.scale / pen.camera.zoom)


class Select(Tool):
    label, hint = "Select", "Click to select · Drag it, or one of its handles · Delete removes it"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._drag: tuple[Data, Point, Handle | None] | None = None
        if not lists_of(bench.system):
            self.hint = "Click to select · Delete removes it"

    def press(self, p: Point) -> None:
        bench = self.bench
        near = [h for h in handles(bench.system, bench.tree, entry_of(bench.selected)) if dist(h.at, p) <= bench.grip]
        if not near:
            bench.select(shape.place if (shape := bench.pointed(p)) else ())
        handle = min(near, key=lambda handle: dist(handle.at, p), default=None)
        self._drag = (bench.tree, p, handle) if shape_at(bench.tree, entry_of(bench.selected)) else None

    def move(self, p: Point) -> None:
        if self._drag is None or not (self.held or dist(p, self._drag[1]) > self.bench.grip / 2):
            return
        (tree, start, handle), bench, self.held = self._drag, self.bench, True
        entry = entry_of(bench.selected)
        if handle:
            snap = (
                partial(bench.for_line, but=entry)
                if entry[-2] in LINES
                else bench.on_grid
                if entry[0] == MAP
                else bench.for_piece
            )
            bench.draft.change(dragged(tree, handle, p if handle.place[-1] == "facing" else snap(p)), id(self._drag))
            return
        step = 1 if bench.system.squared and entry[0] != MAP else bench.step or 0.01
        dx, dy = (round((now - before) / step) * step for now, before in zip(p, start, strict=True))
        bench.draft.change(transformed(bench.system, tree, entry, (dx, dy)), id(self._drag))

    def release(self, p: Point) -> None:
        self._drag, self.held = None, False
        self.bench.draft.end_stroke()

    def draw(self, pen: Pen, p: Point) -> None:
        if not self.held and (shape := self.bench.pointed(p)):
            if shape.points[1:]:
                pen.line((*shape.points, *shape.points[: shape.closed]), CREAM, 2, (5, 4))
            else:
                pen.ring(shape.points[0], 0.72, CREAM, 2, (5, 4))


class Walls(Tool):
    label, hint = "Wall", "Click each corner · Click the last again, or right-click, to end the wall"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._points: Path = ()
        self._place: Place = ()

    def press(self, p: Point) -> None:
        bench, p = self.bench, self.bench.for_line(p)
        if self._place and get(bench.tree, (*self._place, "points")) != [written(q) for q in self._points]:
            self.finish()  # An undo has been here.
        if p in self._points[-1:]:
            self.finish()
            return
        self._points += (p,)
        if self._place:
            bench.set((*self._place, "points"), [written(q) for q in self._points])
        elif self._points[1:]:
            like = _like(bench, "walls", "material")
            bench.add(appended(bench.tree, (MAP, "walls"), {"points": [written(q) for q in self._points]} | like))
            self._place = bench.selected
        if self._points[2:] and p == self._points[0]:
            self.finish()

    def finish(self) -> bool:
        busy, self._points, self._place = bool(self._points), (), ()
        return busy

    def draw(self, pen: Pen, p: Point) -> None:
        leg = (*self._points[-1:], self.bench.for_line(p))
        trace(pen, leg, inches(round(dist(*leg), 2)) if leg[1:] else "")


def _like(bench: Workbench, kind: str, *keys: str) -> Data:
    """A new thing takes after the selected one of its kind, so that a row of them is set up once."""
    entry = get(bench.tree, bench.selected[:3]) if bench.selected[:2] == (MAP, kind) and bench.selected[2:] else {}
    return {key: entry[key] for key in keys if key in entry}


class Span(Tool):
    """Two points, by a drag or by two clicks."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._start: Point | None = None
        self._pressed: Point = (0, 0)

    def snap(self, p: Point) -> Point | None:
        return self.bench.for_line(p)

    def span(self, a: Point, b: Point) -> None:
        raise NotImplementedError

    def outline(self, a: Point, b: Point) -> tuple[Path, str]:
        return (a, b), inches(round(dist(a, b), 2))

    def press(self, p: Point) -> None:
        self._start, self._pressed = self._start or self.snap(p), self._pressed if self._start else p

    def release(self, p: Point) -> None:
        end = self.snap(p)
        if self._start and end and end != self._start and dist(p, self._pressed) > self.bench.grip:
            start, self._start = self._start, None
            self.span(start, end)

    def finish(self) -> bool:
        busy, self._start = self._start is not None, None
        return busy

    def draw(self, pen: Pen, p: Point) -> None:
        end = self.snap(p) or p
        trace(pen, *self.outline(self._start, end)) if self._start else trace(pen, (end,))


class Opening(Span):
    def __init__(self, bench: Workbench, kind: str) -> None:
        super().__init__(bench)
        self.kind, self.label = kind, kind.removesuffix("s").title()
        self.hint = "Drag along a wall, or click both ends · The wall is cut to fit · A figure needs 1″"

    def span(self, a: Point, b: Point) -> None:
        self.bench.add(opening(self.bench.tree, self.bench.finder, self.kind, a, b))


class Box(Span):
    hint = "Drag from corner to corner, or click both"

    def __init__(self, bench: Workbench, label: str, kind: str, given: Data, aim: str = "") -> None:
        super().__init__(bench)
        self.label, self.kind, self.given, self.aim = label, kind, given, aim

    def snap(self, p: Point) -> Point:
        return self.bench.on_grid(p)

    def outline(self, a: Point, b: Point) -> tuple[Path, str]:
        _, _, wide, deep = rect_between(a, b)
        return (b, (a[0], b[1]), a, (b[0], a[1]), b), f"{wide:g} × {deep:g}″"

    def span(self, a: Point, b: Point) -> None:
        bench = self.bench
        entry = {**self.given, **_like(bench, self.kind, "kind", "look", "colour"), "rect": rect_between(a, b)}
        named = self.kind == "zones"
        tree, place = (
            added(bench.system, bench.tree, (MAP, self.kind), self.label, entry)
            if named
            else appended(bench.tree, (MAP, self.kind), entry)
        )
        bench.add((with_objective(bench.system, tree, place, self.aim)[0] if self.aim else tree, place))


class Link(Span):
    hint = "Drag from one circle to another, or click both"

    def __init__(self, bench: Workbench, key: str) -> None:
        super().__init__(bench)
        self.key, self.label = key, key.removesuffix("s").title()

    def snap(self, p: Point) -> Point | None:
        shape = self.bench.pick(p)
        return shape.points[0] if shape and not shape.points[1:] else None

    def span(self, a: Point, b: Point) -> None:
        ends = [_id_at(self.bench, p) for p in (a, b)]
        if all({*map(str, get(link, ("between",), ()))} != {*ends} for link in entries(self.bench.tree, (self.key,))):
            self.bench.add(appended(self.bench.tree, (self.key,), {"between": ends}))


def _id_at(bench: Workbench, p: Point) -> str:
    shape = bench.pick(p)
    return str(get(bench.tree, (*shape.place, "id"), "")) if shape else ""


class Scale(Span):
    label, hint = "Scale", "Click two points whose distance you know, such as the two sides of ten squares"

    def snap(self, p: Point) -> Point:
        return p

    def span(self, a: Point, b: Point) -> None:
        bench = self.bench

        def scale(text: str) -> None:
            try:
                factor = float(text.replace(",", ".").strip(' "″')) / dist(a, b)
            except ValueError:
                raise ValueError("Type a number of inches, such as 10") from None
            if not all(1 <= side * factor <= LONGEST_SIDE for side in bench.size):
                raise ValueError(f"The table must stay between 1″ and {LONGEST_SIDE}″ a side")
            bench.draft.change(transformed(bench.system, bench.tree, (), scale=factor))
            bench.camera.fitted = True

        about = "A figure’s base is 1″ across, and so is a square on most battle maps. All that is drawn is scaled too."
        bench.app.open(Ask(bench.app, "How many inches is that?", about, f"{number(round(dist(a, b), 1))}", scale))
        self.then = Select(bench)


class Stamp(Tool):
    def __init__(self, bench: Workbench, stencil: Stencil) -> None:
        super().__init__(bench)
        spec = spec_at(bench.system, (stencil.key, 0, "at"))
        self.stencil, self.label, self._by_name = stencil, stencil.label, spec is not None and spec.kind != "spot"
        turning = (
            " · Keep the button down and drag to turn it" if spec_at(bench.system, (stencil.key, 0, "facing")) else ""
        )
        self.hint = "Click a circle" if self._by_name else f"Click to place it{turning}"
        self._stroke: object = None

    def press(self, p: Point) -> None:
        bench, self.then = self.bench, self
        if at := _id_at(bench, p) if self._by_name else bench.for_piece(p):
            self._stroke = object()
            bench.add(stamped(bench.system, bench.tree, self.stencil, at), self._stroke)

    def move(self, p: Point) -> None:
        bench, place = self.bench, (*self.bench.selected, "facing")
        at = self._stroke and point_in(get(bench.tree, (*bench.selected, "at")))
        if isinstance(at, tuple) and dist(at, p) > 0.8 and spec_at(bench.system, place):
            bench.draft.change(dragged(bench.tree, Handle(place, at), p), self._stroke)

    def release(self, p: Point) -> None:
        if self._stroke and self.stencil.draws:
            place = (*self.bench.selected, self.stencil.draws)
            self.bench.set(place, [get(self.bench.tree, (*self.bench.selected, "at"))], self._stroke)
            self.then = Points(self.bench, place, self)
        self._stroke = None

    def draw(self, pen: Pen, p: Point) -> None:
        if not self._stroke:
            pen.ring(p if self._by_name else self.bench.for_piece(p), 0.5, TEAL, 3)


class Points(Tool):
    """Adds to a list of points, or sets a single one."""

    def __init__(self, bench: Workbench, place: Place, back: Tool) -> None:
        super().__init__(bench)
        spec = spec_at(bench.system, place)
        self.place, self.back, self._single = place, back, spec is not None and spec.kind == "spot"
        self.label, self.hint = (
            back.label,
            "Click the place" if self._single else "Click each point · Click the last again, or right-click, to end",
        )

    def _so_far(self) -> Path:
        return tuple(filter(None, map(point_in, entries(self.bench.tree, self.place)))) if not self._single else ()

    def _snap(self, p: Point) -> Point:
        return self.bench.for_line(p) if self.place[0] == MAP else self.bench.for_piece(p)

    def press(self, p: Point) -> None:
        bench, p = self.bench, self._snap(p)
        if get(bench.tree, entry_of(self.place)) is not None and p not in self._so_far()[-1:]:
            stroke, before = object(), self._so_far()
            bench.set(self.place, written(p) if self._single else [*map(written, before), written(p)], stroke)
            facing = (*self.place[:-1], "facing")
            unturned = spec_at(bench.system, facing) and get(bench.tree, facing) is None
            # Whoever has not been turned looks the way that he will walk.
            if before == (point_in(get(bench.tree, (*self.place[:-1], "at"))),) and unturned:
                bench.draft.change(dragged(bench.tree, Handle(facing, p), p), stroke)
            if not self._single:
                return
        self.finish()

    def finish(self) -> bool:
        self.then = self.back.then = self.back
        return True

    def draw(self, pen: Pen, p: Point) -> None:
        points = (*self._so_far(), self._snap(p))
        pen.line(points, GOLD, 2, (6, 4))
        trace(pen, points[-2:], inches(round(sum(map(dist, points, points[1:])), 1)) if points[1:] else "")


def map_tools(bench: Workbench) -> list[tuple[str, Tool]]:
    """Each with its icon."""
    if not bench.system.mapped:
        return [("route", Link(bench, key)) for key in links_of(bench.system)]
    tools: list[tuple[str, Tool]] = [
        ("brick-wall", Walls(bench)),
        ("door-closed", Opening(bench, "doors")),
        ("app-window", Opening(bench, "windows")),
        ("package", Box(bench, "Cover", "cover", {"kind": "hard", "look": "crate"})),
        ("armchair", Box(bench, "Decor", "decor", {"look": "rug"})),
        ("square-dashed", Box(bench, "Room", "zones", {"floor": "wood"})),
    ]
    return tools + [("flag", Box(bench, "Exit", "zones", {}, "escape"))] * bool(spec_at(bench.system, ("objectives",)))
