"""What the mouse does on the editor's board."""

from math import dist

import pygame

from skirmish.draw.palette import CREAM, GOLD, INK, TEAL
from skirmish.draw.pen import Pen
from skirmish.editing.adding import added, links_of, opening, stamped, with_objective
from skirmish.editing.fields import spec_at
from skirmish.editing.groups import Group, boxed, moved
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
from skirmish.editing.standing import FIGURES
from skirmish.editing.tree import MAP, appended, entries, get, number
from skirmish.engine.values import Path, Point, inches
from skirmish.files.document import Data
from skirmish.geometry.facing import open_facing
from skirmish.geometry.plane import ahead, bearing, nearest_on, point_along
from skirmish.rules.schema import LONGEST_SIDE, Place
from skirmish.rules.system import Stencil
from skirmish.ui.dialogs.pickers import Ask
from skirmish.ui.screens.editor.workspace import Workspace

_NEAR_A_WALL = 0.6
_OFF_THE_WALL = 0.3


class Tool:
    """`then` is the tool that takes over once this one's job is done."""

    label, hint = "", ""
    held = False

    def __init__(self, work: Workspace) -> None:
        self.work, self.then = work, self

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
    label = "Select"
    hint = "Click to select, and drag to move · Drag a box round many · Shift adds"

    def __init__(self, work: Workspace) -> None:
        super().__init__(work)
        self._drag: tuple[Data, Point, Handle | None] | None = None
        self._shift: Point = (0, 0)
        self._box: tuple[Point, Group] | None = None
        """Where a box began, and what it adds to."""
        if not lists_of(work.system):
            self.hint = "Click to select · Delete removes it"

    def press(self, p: Point) -> None:
        work, before, self._shift = self.work, self.work.in_hand, (0, 0)
        near = [h for h in handles(work.system, work.tree, entry_of(work.selected)) if dist(h.at, p) <= work.grip]
        place = shape.place if (shape := work.pointed(p)) else ()
        if pygame.key.get_mods() & pygame.KMOD_SHIFT:
            self._box = (p, before)
            if place and shape_at(work.tree, place):
                work.select_all([each for each in before if each != place] if place in before else (*before, place))
        elif near:
            self._drag = (work.tree, p, min(near, key=lambda handle: dist(handle.at, p)))
        elif place in before:
            self._drag = (work.tree, p, None)
        else:
            work.select(place)
            # Rooms cover most of a map, so a drag from the floor of one that is not yet selected makes a box.
            if work.in_hand and place[:2] not in ((MAP, "zones"), (MAP, "storeys")):
                self._drag = (work.tree, p, None)
            else:
                self._box = (p, ())

    def move(self, p: Point) -> None:
        work = self.work
        if self._box and (self.held or dist(p, self._box[0]) > work.grip / 2):
            (corner, before), self.held = self._box, True
            work.select_all((*before, *boxed(work.system, work.tree, work.finder, corner, p)))
        if self._drag is None or not (self.held or dist(p, self._drag[1]) > work.grip / 2):
            return
        (tree, start, handle), group, self.held = self._drag, work.in_hand, True
        if handle and group:
            work.draft.change(dragged(tree, handle, self._snapped(group[0], handle, p)), id(self._drag))
            return
        step = 1 if work.system.squared and any(place[0] != MAP for place in group) else work.step or 0.01
        dx, dy = (round((now - before) / step) * step for now, before in zip(p, start, strict=True))
        if (dx, dy) != self._shift:
            self._shift = (dx, dy)
            work.draft.change(moved(work.system, tree, group, self._shift), id(self._drag))

    def _snapped(self, entry: Place, handle: Handle, p: Point) -> Point:
        if handle.place[-1] == "facing":
            return p
        if entry[-2] in LINES:
            return self.work.for_line(p, but=entry)
        if entry[0] == FIGURES or entry[-2] == "stairs":
            return self.work.for_figure(p, passing=True)
        return self.work.on_grid(p) if entry[0] == MAP else self.work.for_piece(p)

    def release(self, p: Point) -> None:
        work = self.work
        if self._drag and self._drag[2] is None:
            if self.held:
                work.draft.change(work.settled(work.tree, work.in_hand), id(self._drag))
            elif shape := work.pointed(p):
                work.select(shape.place)
        self._drag, self._box, self.held = None, None, False
        work.draft.end_stroke()

    def draw(self, pen: Pen, p: Point) -> None:
        if self.held and self._box:
            corner = self._box[0]
            outline = (corner, (p[0], corner[1]), p, (corner[0], p[1]), corner)
            pen.wash([(outline, TEAL, 36)])
            pen.line(outline, TEAL, 2, (6, 4))
        elif not self.held and (shape := self.work.pointed(p)):
            if shape.points[1:]:
                pen.line((*shape.points, shape.points[0]) if shape.closed else shape.points, CREAM, 2, (5, 4))
            else:
                pen.ring(shape.points[0], 0.72, CREAM, 2, (5, 4))


class Walls(Tool):
    label, hint = "Wall", "Click each corner · Click the last again, or right-click, to end the wall"

    def __init__(self, work: Workspace) -> None:
        super().__init__(work)
        self._points: Path = ()
        self._place: Place = ()

    def press(self, p: Point) -> None:
        work, p = self.work, self.work.for_line(p)
        if self._place and get(work.tree, (*self._place, "points")) != [written(q) for q in self._points]:
            self.finish()  # An undo has been here.
        if p in self._points[-1:]:
            self.finish()
            return
        self._points += (p,)
        if self._place:
            work.set((*self._place, "points"), [written(q) for q in self._points])
        elif self._points[1:]:
            like = _like(work, "walls", "material")
            work.add(appended(work.tree, (MAP, "walls"), {"points": [written(q) for q in self._points]} | like))
            self._place = work.selected
        if self._points[2:] and p == self._points[0]:
            self.finish()

    def finish(self) -> bool:
        busy, self._points, self._place = bool(self._points), (), ()
        return busy

    def draw(self, pen: Pen, p: Point) -> None:
        leg = (*self._points[-1:], self.work.for_line(p))
        trace(pen, leg, inches(round(dist(*leg), 2)) if leg[1:] else "")


class Lamps(Tool):
    label, hint = "Lamp", "Click to place it · Beside a wall it hangs there · Its form has its colour and reach"

    def _snapped(self, p: Point) -> Point:
        """One that is exactly on a wall would light both sides, so it goes just off it, on the pointer's side."""
        work = self.work
        for wall in work.finder.near(work.tree, (MAP, "walls"), p, _NEAR_A_WALL)[:1]:
            on = point_along(wall.points, nearest_on(wall.points, p)[1])[0]
            return ahead(on, bearing(on, p), _OFF_THE_WALL)
        return work.on_grid(p)

    def press(self, p: Point) -> None:
        like = _like(self.work, "lamps", "radius", "colour", "brightness", "fitting")
        self.work.add(appended(self.work.tree, (MAP, "lamps"), {"at": written(self._snapped(p))} | like))

    def draw(self, pen: Pen, p: Point) -> None:
        pen.ring(self._snapped(p), 0.3, GOLD, 3)


def _like(work: Workspace, kind: str, *keys: str) -> Data:
    """A new thing takes after the selected one of its kind, so that a row of them is set up once."""
    entry = get(work.tree, work.selected[:3]) if work.selected[:2] == (MAP, kind) and work.selected[2:] else {}
    return {key: entry[key] for key in keys if key in entry}


class Span(Tool):
    """Two points, by a drag or by two clicks."""

    def __init__(self, work: Workspace) -> None:
        super().__init__(work)
        self._start: Point | None = None
        self._pressed: Point = (0, 0)

    def snap(self, p: Point) -> Point | None:
        return self.work.for_line(p)

    def span(self, a: Point, b: Point) -> None:
        raise NotImplementedError

    def outline(self, a: Point, b: Point) -> tuple[Path, str]:
        return (a, b), inches(round(dist(a, b), 2))

    def press(self, p: Point) -> None:
        self._start, self._pressed = self._start or self.snap(p), self._pressed if self._start else p

    def release(self, p: Point) -> None:
        end = self.snap(p)
        if self._start and end and end != self._start and dist(p, self._pressed) > self.work.grip:
            start, self._start = self._start, None
            self.span(start, end)

    def finish(self) -> bool:
        busy, self._start = self._start is not None, None
        return busy

    def draw(self, pen: Pen, p: Point) -> None:
        end = self.snap(p) or p
        if self._start:
            trace(pen, *self.outline(self._start, end))
        else:
            trace(pen, (end,))


class Opening(Span):
    def __init__(self, work: Workspace, kind: str) -> None:
        super().__init__(work)
        self.kind, self.label = kind, kind.removesuffix("s").title()
        self.hint = "Drag along a wall, or click both ends · The wall is cut to fit · A figure needs 1″"

    def span(self, a: Point, b: Point) -> None:
        self.work.add(opening(self.work.tree, self.work.finder, self.kind, a, b))


class Box(Span):
    hint = "Drag from corner to corner, or click both"

    def __init__(self, work: Workspace, label: str, kind: str, given: Data, aim: str = "") -> None:
        super().__init__(work)
        self.label, self.kind, self.given, self.aim = label, kind, given, aim

    def snap(self, p: Point) -> Point:
        return self.work.on_grid(p)

    def outline(self, a: Point, b: Point) -> tuple[Path, str]:
        _, _, wide, deep = rect_between(a, b)
        return (b, (a[0], b[1]), a, (b[0], a[1]), b), f"{wide:g} × {deep:g}″"

    def span(self, a: Point, b: Point) -> None:
        work = self.work
        entry = {**self.given, **_like(work, self.kind, "kind", "look", "colour"), "rect": rect_between(a, b)}
        named = self.kind == "zones"
        tree, place = (
            added(work.system, work.tree, (MAP, self.kind), self.label, entry)
            if named
            else appended(work.tree, (MAP, self.kind), entry)
        )
        work.add((with_objective(work.system, tree, place, self.aim)[0] if self.aim else tree, place))


class Link(Span):
    hint = "Drag from one circle to another, or click both"

    def __init__(self, work: Workspace, key: str) -> None:
        super().__init__(work)
        self.key, self.label = key, key.removesuffix("s").title()

    def snap(self, p: Point) -> Point | None:
        shape = self.work.pick(p)
        return shape.points[0] if shape and not shape.points[1:] else None

    def span(self, a: Point, b: Point) -> None:
        ends = [_id_at(self.work, p) for p in (a, b)]
        if all({*map(str, get(link, ("between",), ()))} != {*ends} for link in entries(self.work.tree, (self.key,))):
            self.work.add(appended(self.work.tree, (self.key,), {"between": ends}))


def _id_at(work: Workspace, p: Point) -> str:
    shape = work.pick(p)
    return str(get(work.tree, (*shape.place, "id"), "")) if shape else ""


class Scale(Span):
    label, hint = "Scale", "Click two points whose distance you know, such as the two sides of ten squares"

    def snap(self, p: Point) -> Point:
        return p

    def span(self, a: Point, b: Point) -> None:
        work = self.work

        def scale(text: str) -> None:
            try:
                factor = float(text.replace(",", ".").strip(' "″')) / dist(a, b)
            except ValueError:
                raise ValueError("Type a number of inches, such as 10") from None
            if not all(1 <= side * factor <= LONGEST_SIDE for side in work.size):
                raise ValueError(f"The table must stay between 1″ and {LONGEST_SIDE}″ a side")
            work.draft.change(transformed(work.system, work.tree, (), scale=factor))
            work.camera.fitted = True

        about = "A figure’s base is 1″ across, and so is a square on most battle maps. All that is drawn is scaled too."
        work.app.open(Ask(work.app, "How many inches is that?", about, f"{number(round(dist(a, b), 1))}", scale))
        self.then = Select(work)


class Stamp(Tool):
    def __init__(self, work: Workspace, stencil: Stencil) -> None:
        super().__init__(work)
        spec = spec_at(work.system, (stencil.key, 0, "at"))
        self.stencil, self.label, self._by_name = stencil, stencil.label, spec is not None and spec.kind != "spot"
        turning = (
            " · Keep the button down and drag to turn it" if spec_at(work.system, (stencil.key, 0, "facing")) else ""
        )
        self.hint = "Click a circle" if self._by_name else f"Click to place it{turning}"
        self._stroke: object = None
        self._pressed: Point = (0, 0)

    def _spot(self, p: Point) -> Point:
        return self.work.for_figure(p) if self.stencil.key == FIGURES else self.work.for_piece(p)

    def press(self, p: Point) -> None:
        work, self.then = self.work, self
        if at := _id_at(work, p) if self._by_name else self._spot(p):
            self._stroke, self._pressed = object(), p
            work.add(stamped(work.system, work.tree, self._facing_outwards(at), at), self._stroke)

    def _facing_outwards(self, at: Point | str) -> Stencil:
        """The stencil, turned so that a figure who is stamped at a place does not stare at a wall."""
        stencil = self.stencil
        if isinstance(at, str) or stencil.key != FIGURES or not self.work.system.mapped:
            return stencil
        facing = open_facing(self.work.build.built.ground.board, at, 0)
        return stencil._replace(entry={"facing": round(facing), **stencil.entry}) if facing else stencil

    def move(self, p: Point) -> None:
        work, place = self.work, (*self.work.selected, "facing")
        at = self._stroke and point_in(get(work.tree, (*work.selected, "at")))
        if isinstance(at, tuple) and min(dist(at, p), dist(self._pressed, p) * 2) > 0.8 and spec_at(work.system, place):
            work.draft.change(dragged(work.tree, Handle(place, at), p), self._stroke)

    def release(self, p: Point) -> None:
        if self._stroke and self.stencil.draws:
            place = (*self.work.selected, self.stencil.draws)
            self.work.set(place, [get(self.work.tree, (*self.work.selected, "at"))], self._stroke)
            self.then = Points(self.work, place, self)
        self._stroke = None

    def draw(self, pen: Pen, p: Point) -> None:
        if not self._stroke:
            pen.ring(p if self._by_name else self._spot(p), 0.5, TEAL, 3)


class Points(Tool):
    """Adds to a list of points, or sets a single one."""

    def __init__(self, work: Workspace, place: Place, back: Tool) -> None:
        super().__init__(work)
        spec = spec_at(work.system, place)
        self.place, self.back, self._single = place, back, spec is not None and spec.kind == "spot"
        self.label, self.hint = (
            back.label,
            "Click the place" if self._single else "Click each point · Click the last again, or right-click, to end",
        )

    def _so_far(self) -> Path:
        return tuple(filter(None, map(point_in, entries(self.work.tree, self.place)))) if not self._single else ()

    def _snap(self, p: Point) -> Point:
        if self.place[0] == FIGURES:
            return self.work.for_figure(p, passing=True)
        return self.work.for_line(p) if self.place[0] == MAP else self.work.for_piece(p)

    def press(self, p: Point) -> None:
        work, p = self.work, self._snap(p)
        if get(work.tree, entry_of(self.place)) is not None and p not in self._so_far()[-1:]:
            stroke, before = object(), self._so_far()
            work.set(self.place, written(p) if self._single else [*map(written, before), written(p)], stroke)
            facing = (*self.place[:-1], "facing")
            unturned = spec_at(work.system, facing) and get(work.tree, facing) is None
            # Whoever has not been turned looks the way that he will walk.
            if before == (point_in(get(work.tree, (*self.place[:-1], "at"))),) and unturned:
                work.draft.change(dragged(work.tree, Handle(facing, p), p), stroke)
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


def map_tools(work: Workspace) -> list[tuple[str, Tool]]:
    """Each with its icon."""
    if not work.system.mapped:
        return [("route", Link(work, key)) for key in links_of(work.system)]
    tools: list[tuple[str, Tool]] = [
        ("brick-wall", Walls(work)),
        ("door-closed", Opening(work, "doors")),
        ("app-window", Opening(work, "windows")),
        ("package", Box(work, "Cover", "cover", {"kind": "hard", "look": "crate"})),
        ("armchair", Box(work, "Decor", "decor", {"look": "rug"})),
        ("square-dashed", Box(work, "Room", "zones", {"floor": "wood"})),
        ("lightbulb", Lamps(work)),
    ]
    if spec_at(work.system, ("objectives",)):
        tools.append(("flag", Box(work, "Exit", "zones", {}, "escape")))
    return tools
