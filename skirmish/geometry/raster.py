"""A patch of the board as a grid of cells, for asking one thing of many points at once."""

from collections.abc import Iterable
from math import ceil
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.engine.values import Path, Point
from skirmish.geometry.segments import Floats, Indices

Flags = NDArray[np.bool_]


def polygons_of(shape: BaseGeometry, least: float = 0) -> list[shapely.Polygon]:
    """The parts of a shape that have more than some area."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, shapely.Polygon) and part.area > least]


def paths_of(shape: BaseGeometry) -> list[Path]:
    """The lines of a shape that is made of them."""
    parts = (part for part in shapely.get_parts(shape) if part.length)
    return [tuple(map(tuple, shapely.get_coordinates(part).tolist())) for part in parts]


class Raster:
    """The cells within `far` of a point, on a table of some `size`. Arrays over it have a row for each y."""

    def __init__(self, middle: Point, far: float, size: Point, cell: float) -> None:
        self.cell = cell
        self.corner = np.maximum(np.array(middle) - far, 0)
        columns, rows = (ceil(side / cell) + 1 for side in np.minimum(np.array(middle) + far, size) - self.corner)
        self.shape = (rows, columns)

    @property
    def centres(self) -> Floats:
        """Row by row."""
        row, column = np.divmod(np.arange(self.shape[0] * self.shape[1]), self.shape[1])
        centres: Floats = (np.stack([column, row], axis=1) + 0.5) * self.cell + self.corner
        return centres

    def index(self, points: Floats) -> Indices:
        """The number of the cell that each point is in, or is nearest to."""
        column, row = np.clip((points - self.corner) / self.cell, 0, np.array(self.shape[::-1]) - 1).astype(np.intp).T
        found: Indices = row * self.shape[1] + column
        return found

    def along(self, starts: Floats, ends: Floats, count: int) -> NDArray[np.int32]:
        """For each of some lines within the raster, a column of the cells at `count` even steps along it."""
        first, last = (((each - self.corner) / self.cell).astype(np.float32).T for each in (starts, ends))
        shares = np.linspace(0, 1, count, dtype=np.float32)[:, None]
        column, row = ((first[n] + (last[n] - first[n]) * shares).astype(np.int32) for n in (0, 1))
        cells: NDArray[np.int32] = row * self.shape[1] + column
        return cells

    def covered(self, shapes: Iterable[BaseGeometry]) -> Flags:
        """The cells that some areas touch, row by row."""
        from PIL import Image, ImageDraw

        image = Image.new("1", self.shape[::-1])
        draw = ImageDraw.Draw(image)
        for shape in shapes:
            parts = [shape] if isinstance(shape, shapely.Polygon) else polygons_of(shape)
            # An island is smaller than the part in whose hole it lies, and so is drawn after that hole.
            for part in sorted(parts, key=lambda part: -shapely.area(part.envelope)) if parts[1:] else parts:
                for place, ring in enumerate(shapely.get_rings(part)):
                    corners = (shapely.get_coordinates(ring) - self.corner) / self.cell
                    draw.polygon(corners.ravel().tolist(), fill=not place)
        return np.asarray(image).ravel()

    def nearest(self, among: Flags) -> Indices:
        """For each cell, the number of the nearest of some."""
        from scipy.ndimage import distance_transform_edt

        row, column = distance_transform_edt(~among.reshape(self.shape), return_distances=False, return_indices=True)
        found: Indices = (row * self.shape[1] + column).ravel()
        return found

    def depth(self, labels: NDArray[Any]) -> Floats:
        """How many cells it is from each to the nearest that borders on another label."""
        from scipy.ndimage import distance_transform_edt

        grid = np.pad(labels.reshape(self.shape), 1, constant_values=-1)
        inner = grid[1:-1, 1:-1]
        same = (inner == grid[:-2, 1:-1]) & (inner == grid[2:, 1:-1])
        same &= (inner == grid[1:-1, :-2]) & (inner == grid[1:-1, 2:])
        return np.asarray(distance_transform_edt(same), dtype=float).ravel()

    def above_zero(self, values: Floats, blur: float) -> BaseGeometry:
        """The ground on which some values are positive, once they are blurred over so many cells."""
        from contourpy import contour_generator
        from scipy.ndimage import gaussian_filter

        grid = gaussian_filter(np.pad(values.reshape(self.shape), 1, mode="edge"), blur)
        rows, columns = ((np.arange(count + 2) - 0.5) * self.cell for count in self.shape)
        contours = contour_generator(columns + self.corner[0], rows + self.corner[1], grid, fill_type="OuterOffset")
        found: Any = contours.filled(0, np.inf)
        rings = (np.split(points, offsets[1:-1]) for points, offsets in zip(*found, strict=True))
        whole = shapely.MultiPolygon([shapely.Polygon(outer, holes) for outer, *holes in rings]).simplify(self.cell / 9)
        return whole if whole.is_valid else whole.buffer(0)
