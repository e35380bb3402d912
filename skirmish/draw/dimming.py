"""A cone as darkness leaves it: whole over lit ground, and cut short over dark."""

from functools import lru_cache

from skirmish.draw.shades import shaded_ground
from skirmish.engine.scene import Area
from skirmish.geometry.raster import polygons_of
from skirmish.geometry.sight import Field


@lru_cache(256)
def dimmed(whole: Field, near: Field, areas: tuple[Area, ...]) -> tuple[Field, ...]:
    """The pieces of a field that are left. `near` is as much of it as is watched even in the dark."""
    dark = shaded_ground(areas, "dark")
    if whole.corners < 3 or near.corners < 3 or not (solid := whole.shape.buffer(0)).intersects(dark):
        return (whole,)
    pieces = []
    for part in polygons_of(solid.difference(dark.difference(near.shape.buffer(0)))):
        pieces.append(Field(tuple((x, y) for x, y in part.exterior.coords[:-1])))
        pieces[-1].shape = part  # A dark zone may lie wholly within it.
    return tuple(pieces)
