"""What the editor's tools and panels share: the draft, what is selected, and snapping."""

from math import dist
from pathlib import Path

from skirmish.draw.camera import Camera
from skirmish.editing.adding import copied, placeless_lists
from skirmish.editing.draft import Draft
from skirmish.editing.live_build import LiveBuild
from skirmish.editing.references import place_of, removed
from skirmish.editing.shapes import Finder, Shape, shape_at, transformed
from skirmish.editing.tree import MAP, get, put
from skirmish.engine.scene import JUNCTION
from skirmish.engine.values import Point
from skirmish.files.document import Data
from skirmish.geometry.plane import nearest_on
from skirmish.geometry.squares import centre
from skirmish.rules.schema import Place, fold
from skirmish.ui.app import App

GRIP = 9
"""How near the pointer must be to a line or a handle, in the interface's units."""
_RIDER = 0.8


class Workspace:
    """`selected` is the place whose form is shown; the scenario's own is the empty one."""

    def __init__(self, app: App, draft: Draft) -> None:
        self.app, self.draft, self.system = app, draft, draft.system
        self.build = LiveBuild(draft.tree, draft.scenario.path.parent if draft.scenario else Path())
        self.finder, self.camera = Finder(), Camera(self.size, app.surface.get_rect())
        self.selected: Place = ()
        self.step = 0.5

    @property
    def tree(self) -> Data:
        return self.draft.tree

    @property
    def size(self) -> Point:
        built = self.build.built
        return built.scene.chart.size if built.scene.chart else built.ground.board.plan.size

    @property
    def grip(self) -> float:
        return GRIP * self.app.ui.scale / self.camera.zoom

    def set(self, place: Place, value: object, stroke: object = None) -> None:
        self.draft.change(put(self.tree, place, value), stroke)

    @property
    def time(self) -> str:
        """Day or night: the scenario's own if it has one, and else its map's."""
        return fold(str(self.tree.get("time") or get(self.tree, (MAP, "time")) or "day"))

    def set_time(self, time: str) -> None:
        self.set(("time",) if "time" in self.tree else (MAP, "time"), time)

    def add(self, made: tuple[Data, Place], stroke: object = None) -> None:
        self.draft.change(made[0], stroke)
        self.selected = made[1]

    def select(self, place: Place) -> None:
        self.selected = place

    def delete(self) -> None:
        if self.selected and isinstance(self.selected[-1], int):
            self.draft.change(removed(self.system, self.tree, self.selected))
            on_the_board = len(self.selected) == (3 if self.selected[0] == MAP else 2)
            self.selected = () if on_the_board else self.selected[:-1]

    def duplicate(self) -> None:
        """Beside the selected thing, if that is on the board."""
        if self.selected and shape_at(self.tree, self.selected):
            tree, place = copied(self.tree, self.selected)
            self.add((transformed(self.system, tree, place, (2, 0) if self.system.mapped else (5, 0)), place))

    def forget_what_has_gone(self) -> None:
        """After an undo, the selected entry may be no more."""
        entries = [self.selected[: n + 1] for n, key in enumerate(self.selected) if isinstance(key, int)]
        if entries and get(self.tree, entries[-1]) is None:
            self.selected = ()

    def pick(self, p: Point) -> Shape | None:
        piece = max(self.grip, 0.55) if self.system.mapped else JUNCTION
        return self.finder.pick(self.system, self.tree, p, self.grip if self.system.mapped else 0.8, piece)

    def riders(self) -> list[Shape]:
        """Entries with no point of their own, such as cars, where the scene shows them."""
        lists = placeless_lists(self.system)
        found = ((place_of(self.tree, token.id), token.at) for token in self.build.built.scene.tokens if lists)
        return [Shape(place, (at,)) for place, at in found if place and place[0] in lists]

    def pointed(self, p: Point) -> Shape | None:
        """What a click would select."""
        near = [shape for shape in self.riders() if dist(shape.points[0], p) <= _RIDER]
        return min(near, key=lambda shape: dist(shape.points[0], p)) if near else self.pick(p)

    def on_grid(self, p: Point) -> Point:
        """Kept on the table, unless it is a chart, which grows."""
        step, limits = self.step or 0.01, self.size if self.system.mapped else (400, 400)
        x, y = (min(limit, max(0, round(along / step) * step)) for along, limit in zip(p, limits, strict=True))
        return (round(x, 3), round(y, 3))

    def for_piece(self, p: Point) -> Point:
        return centre(p) if self.system.squared else self.on_grid(p)

    def for_line(self, p: Point, but: Place = ()) -> Point:
        """A corner comes first, and then a wall, so that no hairline gap is left."""
        if not self.step or not self.system.mapped:
            return self.on_grid(p)
        if joint := self.finder.joint(self.tree, p, self.grip, but):
            return joint
        grid = self.on_grid(p)
        for wall in self.finder.near(self.tree, (MAP, "walls"), p, self.grip):
            if wall.place != but and nearest_on(wall.points, grid)[0] > 1e-3:
                on = wall.geometry.interpolate(wall.geometry.project(Shape((), (p,)).geometry))
                return (round(on.x, 3), round(on.y, 3)) if dist((on.x, on.y), p) < dist(grid, p) else grid
            break
        return grid
