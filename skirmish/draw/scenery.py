"""What a city is made of, gathered as it is laid out."""

from dataclasses import dataclass, field
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.draw.floors import Drawing
from skirmish.draw.palette import Colour, rgb
from skirmish.draw.vector import trace
from skirmish.engine.values import Point

LAMP = rgb("#ffb95e")


class Light(NamedTuple):
    """It fades to nothing at `radius` inches."""

    at: Point
    radius: float
    colour: Colour
    strength: float


@dataclass
class Scenery:
    """The `ground` is in its daylight colours, and is lit by the `lamps`.

    What stands `above` is out of their reach, and has its night colours. `halos` are added over it all.
    """

    ground: list[Drawing] = field(default_factory=list)
    lamps: list[Light] = field(default_factory=list)
    above: list[Drawing] = field(default_factory=list)
    halos: list[Light] = field(default_factory=list)


def near(at: Point, reach: float) -> BaseGeometry:
    return shapely.box(at[0] - reach, at[1] - reach, at[0] + reach, at[1] + reach)


def polygons_of(shape: BaseGeometry) -> list[shapely.Polygon]:
    """Slivers are left out."""
    parts = (shape,) if isinstance(shape, shapely.Polygon) else shapely.get_parts(shape)
    return [part for part in parts if isinstance(part, shapely.Polygon) and part.area > 0.3]


def filled(shape: BaseGeometry, style: str) -> str:
    return "".join(trace(shapely.get_coordinates(part.exterior).tolist(), style) for part in polygons_of(shape))
