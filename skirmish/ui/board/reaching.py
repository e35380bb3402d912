"""The reach of the chosen move on the board. It is worked out a little in each frame, and never on pointing."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import shapely

from skirmish.draw.items import Item
from skirmish.draw.palette import CREAM
from skirmish.draw.pen import Pen
from skirmish.draw.regions import Key, legend_of, reach_items
from skirmish.engine.questions import Option, PickPath
from skirmish.engine.scene import Line, Mark
from skirmish.engine.slices import FrameClock, Sliced
from skirmish.geometry.plane import length, part_of, point_along, samples
from skirmish.geometry.segments import Floats
from skirmish.play.reach.survey import Reach, survey
from skirmish.ui.board.ordering import Ordering

SURVEYING = 0.008
"""The seconds into a frame after which no step of it is begun. One may take as long again."""
_MOST_PUT_OFF = 3
"""After so many frames with no time to spare, a step is taken anyway."""
_STEP = 0.2
"""A way is looked up on the reach once in so many inches."""


class _Shown(NamedTuple):
    reach: Reach
    items: tuple[Item, ...]
    spots: list[tuple[str, Floats]]
    """Each pace's label, and the places on its curves where that could go, the best first."""


def _shown(ordering: Ordering, option: Option, ticked: tuple[str, ...]) -> Iterator[_Shown | None]:
    for reach in survey(ordering.scenario, ordering.view, ordering.question, option, ticked):
        if reach is None:
            yield None
            continue
        items, spots = (yield from reach_items(reach)), []
        for label, curves in reach.paces if reach.paces[1:] else ():
            points = np.array([p for curve in curves if length(curve) > 2 for p in samples(curve, 1.0)]).reshape(-1, 2)
            # The furthest from him are on the open edge, and not along some wall.
            away = np.hypot(*(points - ordering.origin).T) if ordering.origin else np.zeros(len(points))
            spots.append((label, points[away > away.max(initial=0) - 1.5]))
        yield _Shown(reach, items, spots)


class Reaching:
    def __init__(self) -> None:
        self._ordering: Ordering | None = None
        self._surveys: dict[tuple[str, tuple[str, ...], tuple[str, ...]], Sliced[_Shown]] = {}
        self._current: Sliced[_Shown] | None = None
        self._put_off = 0
        self.settled = True
        """Whether it was finished as this frame began."""

    def follow(self, ordering: Ordering | None) -> None:
        """Call it in each frame, with the question whose reach is to be shown."""
        if ordering and ordering is not self._ordering:
            self._ordering, self._surveys = ordering, {}
        self._current = None
        if ordering and (option := ordering.option) and isinstance(option.pick, PickPath):
            ticked = tuple(word for word, _ in option.pick.flags if word in ordering.flags)
            if (key := (option.verb, option.words, ticked)) not in self._surveys:
                self._surveys[key] = Sliced(_shown(ordering, option, ticked))
            self._current = self._surveys[key]
        self.settled = self._current is None or self._current.done

    def work(self, clock: FrameClock) -> None:
        """Call it once the frame is drawn."""
        self._put_off += 1
        if self._current and ((left := clock.left(SURVEYING)) > 0 or self._put_off > _MOST_PUT_OFF):
            self._put_off = 0
            self._current.advance(left)

    @property
    def _shown(self) -> _Shown | None:
        return self._current.result if self._current else None

    @property
    def reach(self) -> Reach | None:
        return self._shown.reach if self._shown else None

    @property
    def items(self) -> tuple[Item, ...]:
        return self._shown.items if self._shown else ()

    @property
    def legend(self) -> tuple[Key, ...]:
        return legend_of(self.reach) if self.reach else ()

    def label_paces(self, pen: Pen) -> None:
        """Each where it is in view and clear of all else, and otherwise not at all."""
        camera = pen.camera
        # Half a tag in from the panels, lest one of them cut it.
        clear = camera.clear.inflate(-70 * pen.scale, -24 * pen.scale)
        for label, points in self._shown.spots if self._shown else ():
            for x, y in points.tolist():
                if clear.collidepoint(camera.pixel((x, y))) and pen.tag(label, (x, y), CREAM, 10, exactly=True):
                    break

    def shaded(self, marks: Iterable[Mark]) -> Iterator[Mark]:
        """Some marks, with each way that runs a risk shown as safe up to where that begins."""
        for mark in marks:
            if isinstance(mark, Line) and mark.style in ("risky", "ruinous") and self.reach and self.reach.grades:
                along = np.arange(0, whole := length(mark.points), _STEP).tolist()
                x, y = np.array([*(point_along(mark.points, far)[0] for far in along), mark.points[-1]]).T
                risky = np.flatnonzero(sum(shapely.intersects_xy(ground, x, y) for ground in self.reach.grades[1:]))
                if len(risky) and risky[0] > 1:
                    safe = along[int(risky[0]) - 1]
                    yield Line(part_of(mark.points, 0, safe), "route")
                    mark = mark._replace(points=part_of(mark.points, safe, whole))
            yield mark
