"""The track of range bands, laid out as a road through a city."""

from itertools import pairwise

from skirmish.engine.scene import Chart, Junction, Road
from skirmish.engine.values import Path, Point
from skirmish.geometry.plane import ahead, bearing
from skirmish.systems.pointman.kit import BANDS, FAR

LOST = FAR + 1
_QUARRY: Point = (29.0, 16.0)
_STOPS: Path = ((22.5, 16.0), (15.0, 16.0), (7.5, 13.0), (10.5, 5.5), (19.5, 5.0), (29.0, 5.0))
"""Where a pursuer is at each band, and then where it is lost."""
_LANE = 1.0

CHART = Chart(
    (35.0, 21.0),
    (
        Junction(_QUARRY, "", "The quarry"),
        *(Junction(at, "", name) for at, name in zip(_STOPS, (*BANDS, "Lost"), strict=True)),
    ),
    tuple(Road((behind, before), one_way=True) for before, behind in pairwise((_QUARRY, *_STOPS))),
)


def heading(band: int | None) -> float:
    """None is the quarry's own place."""
    return 90.0 if band is None else bearing(_STOPS[band], (_QUARRY, *_STOPS)[band])


def place_on_track(band: int | None, lane: int = 0, lanes: int = 1) -> Point:
    if band is None:
        return _QUARRY
    across = min(3, lanes)
    row, column = divmod(lane, across)
    abreast = ahead(_STOPS[band], heading(band) + 90, _LANE * (column - (across - 1) / 2))
    return ahead(abreast, heading(band), 1.7 * ((lanes > across) / 2 - row))


def way_between(start: int, end: int, lane: int, lanes: int) -> Path:
    step = 1 if end > start else -1
    return tuple(place_on_track(band, lane, lanes) for band in range(start, end + step, step))
