"""A bare board on paper, at any scale: by day, pale, and with nothing on it that is a secret."""

from collections.abc import Iterable
from functools import cached_property
from math import ceil, floor, sqrt
from typing import NamedTuple

import pygame
import shapely
from PIL import Image

from skirmish.draw import furniture
from skirmish.draw.floors import floor_drawings
from skirmish.draw.layers import Layer
from skirmish.draw.palette import WHITE, rgb
from skirmish.draw.rooms import plaques_of
from skirmish.draw.stairs import DEPTH, destination, stairs_drawings
from skirmish.draw.vector import rasterise
from skirmish.draw.walls import BUILDS, spoken
from skirmish.engine.scene import FAST, JUNCTION, SLOW, Chart, Scene
from skirmish.engine.values import Path, Point, sentence
from skirmish.files.pictures import as_shown
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Box, Wall
from skirmish.geometry.plane import ahead, length, point_along
from skirmish.geometry.storeys import outline_of, voids_of
from skirmish.sharing.printing.paper import GREY, PALE, POINT, TEXT, Ink, Paper, Type

_DOTS = 150
"""To the inch of paper, for floors and furniture. Walls and words are not made of dots."""
_MOST_DOTS = 50_000_000
"""On all the sheets of one map together, which bounds the time and the file of a vast one."""
_WALL = 0.13
"""How thick one is, in the board's inches."""
_FLOOR_INK, _DECOR_INK, _COVER_INK, _PICTURE_INK = 0.2, 0.33, 0.66, 0.48
"""The share of its colour that each keeps."""
_GLASS, _TIMBER, _ROAD = rgb("#5fb4d1"), rgb("#b9793c"), rgb("#d9dde4")
_COVER = (("hard", Ink(TEXT, 1)), ("soft", Ink(TEXT, 1, dash=(2, 2))))
_ROADS = {FAST: ("Fast road", 1.0, (0, 0)), SLOW: ("Slow road", 0.45, (5, 2))}
"""Each with its width and its dash."""
_CHART_SCALE = 0.5
"""A chase has no distances to measure. At this scale a circle has room for a counter or two."""


class Frame(NamedTuple):
    """Some `part` of a board, with its corner `at` a place on a page, and so many inches to each of its own."""

    part: Box
    at: Point
    scale: float

    @property
    def box(self) -> Box:
        return (*self.at, self.part[2] * self.scale, self.part[3] * self.scale)

    def spot(self, p: Point) -> Point:
        return (self.at[0] + (p[0] - self.part[0]) * self.scale, self.at[1] + (p[1] - self.part[1]) * self.scale)

    def path(self, points: Path) -> list[Point]:
        return [*map(self.spot, points)]

    def near(self, points: Path, margin: float = 1) -> bool:
        (x, y, width, height), (xs, ys) = self.part, zip(*points, strict=True)
        across = min(xs) - margin < x + width and max(xs) + margin > x
        return bool(across and min(ys) - margin < y + height and max(ys) + margin > y)

    def points(self, inches: float, least: float = 0.3) -> float:
        """The width on paper of a line that is so wide on the board."""
        return max(least, inches * self.scale / POINT)


def paled(picture: pygame.Surface, share: float) -> pygame.Surface:
    kept = round(255 * share)
    picture.fill((kept,) * 3, special_flags=pygame.BLEND_RGB_MULT)
    picture.fill((255 - kept,) * 3, special_flags=pygame.BLEND_RGB_ADD)
    return picture


class PrintedMap:
    scale = 1.0
    """At which it is played on."""

    def __init__(self, board: Board, *, squares: bool) -> None:
        self.board, self.squares, self.size = board, squares, board.plan.size
        plan = self._plan = board.plan
        grounds = [(zone.floor or "water", zone.outline) for zone in plan.zones if zone.floor or not zone.passable]
        grounds[:0] = [] if plan.image else [(plan.floor, outline_of((0, 0, *plan.size)))]
        floors = Layer(drawing for kind, outline in grounds for drawing in floor_drawings(kind, outline))
        decor, cover = (
            [(shapely.Polygon(piece.outline), furniture.drawn(piece)) for piece in pieces]
            for pieces in (plan.decor, plan.cover)
        )
        self._layers = (
            (floors, _FLOOR_INK),
            (Layer(decor), _DECOR_INK),
            (Layer((*cover, *stairs_drawings(plan))), _COVER_INK),
        )
        self._voids, self._doors = voids_of(plan), [Wall(door.ends, door.material) for door in plan.doors]

    def is_blank(self, part: Box) -> bool:
        """Whether it is all between storeys."""
        voids = shapely.union_all([shapely.Polygon(outline_of(void)) for void in self._voids])
        return bool(shapely.Polygon(outline_of(part)).difference(voids).area < 0.01)

    def legend(self) -> list[tuple[str, Ink]]:
        plan, thick = self._plan, 4.0
        materials = dict.fromkeys(spoken(each.material) for each in (*plan.walls, *plan.windows, *self._doors))
        keys = [
            (plan.walls, "Wall", Ink(TEXT, thick)),
            (plan.windows, "Window", Ink(_GLASS, thick)),
            (plan.doors, "Door", Ink(_TIMBER, thick, dash=(3, 1))),
            *((True, sentence(name), Ink(rgb(BUILDS[name].core), thick)) for name in materials if name in BUILDS),
            *((any(piece.kind == kind for piece in plan.cover), f"{kind.title()} cover", ink) for kind, ink in _COVER),
        ]
        return [(name, ink) for present, name, ink in keys if present]

    def draw(self, paper: Paper, frame: Frame) -> None:
        plan = self._plan
        with paper.within(frame.box):
            self._ground(paper, frame)
            if self.squares:
                self._grid(paper, frame)
            for kind, ink in _COVER:
                pieces = [frame.path(p.outline) for p in plan.cover if p.kind == kind and frame.near(p.outline)]
                paper.lines(pieces, ink._replace(width=frame.points(0.022)), closed=True)
            paper.lines([frame.path(outline_of(void)) for void in self._voids], Ink(None, fill=WHITE), closed=True)
            paper.lines([frame.path(outline_of(storey.box)) for storey in plan.storeys], Ink(GREY), closed=True)
            self._walls(paper, frame)
            self._names(paper, frame)

    @cached_property
    def _backdrop(self) -> Image.Image:
        picture = as_shown(self._plan.image, "The map’s picture")
        picture.thumbnail((ceil(self.size[0] * _DOTS), ceil(self.size[1] * _DOTS)), reducing_gap=1)
        return picture

    def _ground(self, paper: Paper, frame: Frame) -> None:
        zoom = min(
            _DOTS * frame.scale * (1 if frame.scale >= 1 else 1.5), sqrt(_MOST_DOTS / self.size[0] / self.size[1])
        )
        x, y, width, height = frame.part
        left, top = floor(x * zoom), floor(y * zoom)
        area = pygame.Rect(left, top, ceil((x + width) * zoom) - left, ceil((y + height) * zoom) - top)
        part = (area.x / zoom, area.y / zoom, area.width / zoom, area.height / zoom)
        ground = pygame.Surface(area.size, depth=32)
        ground.fill(WHITE)
        if self._plan.image:
            whole = self._backdrop
            across, down = whole.width / self.size[0], whole.height / self.size[1]
            right, bottom = min(whole.width, area.right / zoom * across), min(whole.height, area.bottom / zoom * down)
            cut = whole.resize(area.size, Image.Resampling.BILINEAR, (part[0] * across, part[1] * down, right, bottom))
            ground.blit(paled(pygame.image.frombytes(cut.convert("RGBA").tobytes(), cut.size, "RGBA"), _PICTURE_INK))
        for layer, share in self._layers:
            if body := layer.within(zoom, area):
                ground.blit(paled(rasterise(body, area.size, (-area.x, -area.y), zoom), share))
        paper.photograph(ground, Frame(part, frame.spot(part[:2]), frame.scale).box)

    def _grid(self, paper: Paper, frame: Frame) -> None:
        x, y, width, height = frame.part
        lines: list[Path] = [((n, y), (n, y + height)) for n in range(ceil(x), floor(x + width) + 1)]
        lines += [((x, n), (x + width, n)) for n in range(ceil(y), floor(y + height) + 1)]
        paper.lines([*map(frame.path, lines)], Ink(rgb("#98a0ae"), frame.points(0.008, least=0.12)))

    def _walls(self, paper: Paper, frame: Frame) -> None:
        def strokes(walls: Iterable[Wall], ink: Ink) -> None:
            near = [wall for wall in walls if frame.near(wall.points)]
            paper.lines([frame.path(wall.points) for wall in near], ink)
            for name, build in BUILDS.items():
                if built := [frame.path(wall.points) for wall in near if spoken(wall.material) == name]:
                    paper.lines(built, Ink(rgb(build.core), ink.width * 0.6))

        plan, thick = self._plan, frame.points(_WALL * (0.5 if self._plan.image else 1), least=1.5)
        strokes(plan.windows, Ink(_GLASS, thick))
        strokes(self._doors, Ink(_TIMBER, thick * 1.5, dash=(thick, thick / 3)))
        strokes(plan.walls, Ink(TEXT, thick))

    def _names(self, paper: Paper, frame: Frame) -> None:
        board, style = self.board, Type(frame.points(0.26, least=5.5), "bold", GREY)
        names = [(plaque.name.upper(), plaque.at, plaque.room[0]) for plaque in board.cache(plaques_of)]
        for end in board.storeys.ends:
            at = ahead(end.at, end.stairs.facing, -DEPTH * 0.62)
            names.append((f"Stairs: {destination(board, end)}", at, 5))
        for name, (x, y, width, _), _ in board.storeys.all:
            names.append((name.upper(), (x + width / 2, y + 0.5), width))
        for name, at, room in names:
            if frame.near((at,), room):
                fitted = style.shrunk(name, room * frame.scale, max(3.6, style.size / 2.5))
                x, y = frame.spot(at)
                paper.text(name, x, y + 0.36 * fitted.size * POINT, fitted, "centre")


class PrintedChart:
    scale = _CHART_SCALE

    def __init__(self, chart: Chart) -> None:
        self._chart, self.size = chart, chart.size

    def is_blank(self, part: Box) -> bool:
        return False

    def legend(self) -> list[tuple[str, Ink]]:
        kinds = {road.kind for road in self._chart.roads}
        return [(name, Ink(_ROAD, 7 * wide, dash=dash)) for kind, (name, wide, dash) in _ROADS.items() if kind in kinds]

    def draw(self, paper: Paper, frame: Frame) -> None:
        with paper.within(frame.box):
            for road in sorted(self._chart.roads, key=lambda road: road.over):
                _, wide, dash = _ROADS.get(road.kind, ("", 0.65, (0, 0)))
                paper.lines([frame.path(road.points)], Ink(WHITE, frame.points(wide + 0.3)))
                paper.lines([frame.path(road.points)], Ink(_ROAD, frame.points(wide), dash=dash))
                if road.one_way:
                    at, heading = point_along(road.points, length(road.points) / 2)
                    arrow = tuple(ahead(at, heading + turn, 0.5) for turn in (0, 135, 225))
                    paper.lines([frame.path(arrow)], Ink(None, fill=GREY), closed=True)
            for junction in self._chart.junctions:
                (x, y), radius = frame.spot(junction.at), JUNCTION * frame.scale
                paper.disc((x, y), radius, Ink(TEXT, frame.points(0.05), WHITE))
                label = Type(frame.points(1.3), "bold", GREY).shrunk(junction.label, 1.6 * radius, 4)
                paper.text(junction.label, x, y + 0.36 * label.size * POINT, label, "centre")
                name = Type(frame.points(0.36, least=5), "bold")
                paper.text(junction.name, x, y + radius + name.leading, name, "centre", 3.4 * radius)
        paper.boxes([frame.box], Ink(PALE))


Printed = PrintedMap | PrintedChart


def printed(board: Board, scene: Scene) -> Printed:
    return PrintedChart(scene.chart) if scene.chart else PrintedMap(board, squares=scene.squares)


def draw_legend(paper: Paper, keys: Iterable[tuple[str, Ink]], y: float, left: float, right: float) -> float:
    """In as many rows as it takes. Gives the bottom."""
    x, style = left, Type(7)
    for name, ink in keys:
        if x + 0.3 + style.width(name) > right:
            x, y = left, y + 0.16
        if ink.fill:
            paper.boxes([(x, y + 0.01, 0.22, 0.11)], ink)
        else:
            paper.lines([((x, y + 0.065), (x + 0.22, y + 0.065))], ink)
        x += 0.42 + paper.text(name, x + 0.27, y + 0.1, style)
    return y + 0.16


def draw_rulers(paper: Paper, frame: Frame) -> None:
    """The board's own inches, along the top and the left, as a scenario gives places."""
    (left, top), style = frame.at, Type(5.5, colour=GREY)
    every, ticks = next(n for n in (1, 2, 5, 10, 20, 50) if n * frame.scale > 0.25), []
    for axis in (0, 1):
        start = frame.part[axis]
        for n in range(ceil(start / every) * every, floor(start + frame.part[axis + 2]) + 1, every):
            x, y = frame.spot((n, n))
            if axis:
                ticks.append(((left - 0.04, y), (left, y)))
                paper.text(str(n), left - 0.05, y + 0.025, style, "right")
            else:
                ticks.append(((x, top - 0.04), (x, top)))
                paper.text(str(n), x, top - 0.055, style, "centre")
    paper.lines(ticks, Ink(GREY, 0.4))
