"""What the editor's tools and panels share: the draft, what is selected, and snapping."""

from collections.abc import Iterable
from math import dist
from pathlib import Path

from skirmish.draw.camera import Camera
from skirmish.editing.adding import placeless_lists
from skirmish.editing.draft import Draft
from skirmish.editing.groups import Group, bounds, duplicated, moved, without
from skirmish.editing.live_build import LiveBuild
from skirmish.editing.references import place_of, removed
from skirmish.editing.review import entry_of
from skirmish.editing.shapes import Finder, Shape, shape_at
from skirmish.editing.standing import free_spot, places_taken, settled
from skirmish.editing.tree import MAP, entries, get, put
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
    """`selected` is the place whose form is shown; the scenario's own is the empty one.

    `group` is the entries that are selected together, if there are two or more.
    """

    def __init__(self, app: App, draft: Draft) -> None:
        self.app, self.draft, self.system = app, draft, draft.system
        self.build = LiveBuild(draft.tree, draft.scenario.path.parent if draft.scenario else Path())
        self.finder, self.camera = Finder(), Camera(self.size, app.surface.get_rect())
        self.selected: Place = ()
        self.group: Group = ()
        self._lengths: dict[Place, int] = {}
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
        self.select(made[1])

    def select(self, place: Place) -> None:
        self.selected, self.group = place, ()

    def select_all(self, places: Iterable[Place]) -> None:
        group = tuple(dict.fromkeys(places))
        self.select(group[0] if len(group) == 1 else ())
        if len(group) > 1:
            self.group = group
            self._lengths = {place[:-1]: len(entries(self.tree, place[:-1])) for place in group}

    @property
    def in_hand(self) -> Group:
        """What is selected on the board, whether one thing or many."""
        entry = entry_of(self.selected)
        return self.group or ((entry,) if entry and shape_at(self.tree, entry) else ())

    def settled(self, tree: Data, group: Group) -> Data:
        """With a group's figures on free spots. Those who come with their own walls are left as they stand."""
        if any(place[0] == MAP for place in group):
            return tree
        return settled(self.system, tree, self.build.built.ground.board, group)

    def delete(self) -> None:
        if self.group:
            self.draft.change(without(self.system, self.tree, self.group))
            self.select(())
        elif self.selected and isinstance(self.selected[-1], int):
            self.draft.change(removed(self.system, self.tree, self.selected))
            on_the_board = len(self.selected) == (3 if self.selected[0] == MAP else 2)
            self.selected = () if on_the_board else self.selected[:-1]

    def duplicate(self) -> None:
        """Beside what is selected, if that is on the board."""
        if group := self.in_hand:
            tree, copies = duplicated(self.system, self.tree, group)
            self.draft.change(self.settled(moved(self.system, tree, copies, self._aside()), copies))
            self.select_all(copies)

    def _aside(self) -> Point:
        """How far a copy goes. That of a group goes clear of it, on whichever side has room."""
        usual = 2 if self.system.mapped else 5
        if not self.group:
            return (usual, 0)
        (left, top), (right, bottom) = bounds(self.tree, self.group)
        across, down = round(right - left + usual), round(bottom - top + usual)
        wide, deep = self.size if self.system.mapped else (400, 400)
        for dx, dy in ((across, 0), (0, down), (-across, 0), (0, -down)):
            if left + dx >= 0 and right + dx <= wide and top + dy >= 0 and bottom + dy <= deep:
                return (dx, dy)
        return (usual, usual)

    def forget_what_has_gone(self) -> None:
        """After an undo, the selected entry may be no more, and the places of a group may be those of others."""
        if self.group and any(len(entries(self.tree, where)) != count for where, count in self._lengths.items()):
            self.group = ()
        items = [self.selected[: n + 1] for n, key in enumerate(self.selected) if isinstance(key, int)]
        if items and get(self.tree, items[-1]) is None:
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

    def for_figure(self, p: Point, *, passing: bool = False) -> Point:
        """The nearest free spot. One who is only `passing`, on a patrol, may go where another starts."""
        if not self.system.mapped:
            return self.on_grid(p)
        taken = [] if passing else places_taken(self.tree)
        spot = self.for_piece(p)
        board = self.build.built.ground.board
        # The pointer, not the grid, says which side of a wall is meant.
        return spot if free_spot(self.system, board, spot, taken) == spot else self._beside(p, taken)

    def _beside(self, p: Point, taken: list[Point]) -> Point:
        x, y = free_spot(self.system, self.build.built.ground.board, p, taken)
        return (round(x, 3), round(y, 3))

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
