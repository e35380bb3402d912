"""A move's reach, as one region in three grades of risk.

Geometry sorts the places into kinds, by what the way to each meets. The grade of a kind is then read from the preview
of a move to one of its places, so it comes from the rules, and from the side's view, as every other number does.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.engine.questions import Choose, Option, Order, PickPath
from skirmish.engine.scene import Line, Preview
from skirmish.engine.slices import Steps
from skirmish.engine.values import Path, Point, inches
from skirmish.engine.world import AnyWorld
from skirmish.geometry.plane import BASE, SLACK, runs_of
from skirmish.geometry.raster import paths_of, polygons_of
from skirmish.geometry.segments import Indices
from skirmish.geometry.space import Grid
from skirmish.play.reach.places import InchPlaces, Places, SquarePlaces
from skirmish.rules.mission.inches import in_the_way, locked_to
from skirmish.rules.mission.moving import SHUT
from skirmish.rules.mission.state import Figure, MissionTable, foes
from skirmish.rules.mission.stealth import Pace, Risk
from skirmish.rules.mission.system import MissionPresenter, MissionSystem
from skirmish.rules.system import Scenario

UNSEEN = ("Safe", "May be noticed", "Will be seen")
UNDER_FIRE = ("Out of fire", "One can shoot", "Crossfire")
UNGRADED = "Within reach"

_MOST_KINDS = 150
"""So many are asked about, the largest first. The rest are graded as their neighbours are."""
_MOST_FOES = 24
"""The nearest are counted."""
_TRIES = 3
"""Of a kind's places, where the rules refuse a move to the first."""


class Reach(NamedTuple):
    """`grades` divide the `whole` between them, the safest first, and each has its words in `legend`.

    Until the risks are known there are none. `paces` has the label and curves of each pace, the fastest last.
    """

    whole: BaseGeometry
    paces: tuple[tuple[str, tuple[Path, ...]], ...]
    grades: tuple[BaseGeometry, ...] = ()
    legend: tuple[str, ...] = (UNGRADED,)


def shooters_in(preview: Preview) -> set[Point]:
    return {mark.points[0] for mark in preview.marks if isinstance(mark, Line) and mark.style == "fire"}


def grade_of(preview: Preview) -> int:
    if preview.danger is None:
        return min(2, len(shooters_in(preview)))
    return (preview.danger > 0) + (preview.danger == 1)


def survey(
    scenario: Scenario, view: AnyWorld, question: Choose[Any], option: Option, ticked: tuple[str, ...] = ()
) -> Iterator[Reach | None]:
    """Work out the reach of an option, for `Sliced`. `ticked` are the words of its flags. Not every option has one."""
    pick, presenter = option.pick, scenario.presenter
    if isinstance(pick, PickPath) and pick.reach and pick.start and isinstance(presenter, MissionPresenter):
        order = Order(option.verb, (*option.words, *ticked))
        table = presenter.table(view)
        found: Reach | None = None
        for start, spent in _starts(table, table[question.figure], pick.reach[-1][0]):
            earlier = found
            for reach in _Survey(presenter, view, question, order, pick.reach, start=start, spent=spent).run():
                if reach:
                    found = _joined(earlier, reach) if earlier else reach
                yield found if reach else None


def _landings(table: MissionTable, figure: Figure, far: float) -> list[tuple[Point, float]]:
    """Where a figure stands, and each end of some stairs that he can get to by taking them, with the cost of that."""
    board, found = table.setting.board_in(table.ledger), {figure.at: 0.0}
    for end in board.storeys.ends:
        if board.storeys.least_walk(figure.at, end.at) + end.stairs.length > far + BASE:
            continue
        if table.setting.measure is Grid:
            found[end.leads_to] = end.stairs.length
            continue
        route = board.paths.route((figure.at, end.leads_to), locked_to(table, figure), in_the_way(table, figure), far)
        if route and runs_of(route.points)[-1][1] == (end.leads_to,):
            found.setdefault(end.leads_to, route.cost)
    return sorted(found.items(), key=lambda landing: landing[1])


def _starts(table: MissionTable, figure: Figure, far: float) -> list[tuple[Point, float]]:
    """In inches the ground round each landing is surveyed by itself. A search of squares takes in the stairs."""
    return [(figure.at, 0.0)] if table.setting.measure is Grid else _landings(table, figure, far)


def _joined(first: Reach, more: Reach) -> Reach:
    """Where they overlap the first stands, since it is the nearer."""
    paces = tuple(
        (label, (*curves, *others)) for (label, curves), (_, others) in zip(first.paces, more.paces, strict=True)
    )
    joined = first._replace(whole=first.whole | more.whole, paces=paces)
    if not (first.grades and more.grades):
        return joined._replace(whole=first.whole) if first.grades else joined
    grades = tuple(one | (other - first.whole) for one, other in zip(first.grades, more.grades, strict=True))
    return joined._replace(grades=grades, legend=max(first.legend, more.legend, key=len))


class _Survey:
    def __init__(
        self,
        presenter: MissionPresenter,
        view: AnyWorld,
        question: Choose[Any],
        order: Order,
        paces: Sequence[tuple[float, str]],
        *,
        start: Point,
        spent: float,
    ) -> None:
        """The ground is measured from `start`, to which he has `spent` so much of his move in coming."""
        self._start, self._spent = start, spent
        self._presenter, self._view, self._question, self._order, self._paces = presenter, view, question, order, paces
        self._table: MissionTable = presenter.table(view)
        self._figure, self._squared = self._table[question.figure], presenter.scenario.system.squared
        kind = SquarePlaces if self._squared else InchPlaces
        there, left = self._figure._replace(at=start), paces[-1][0] - spent
        self._places: Places = kind(self._table, there, left, shutting=SHUT in order.words)

    def run(self) -> Iterator[Reach | None]:
        places = self._places
        yield from places.search()
        if not places.stands.any():
            return
        whole = yield from places.whole()
        reach = Reach(whole, (yield from self._pace_curves(whole)))
        yield reach
        any_place = yield from self._ask_among(np.flatnonzero(places.stands)[places.cost[places.stands].argsort()])
        if any_place and any_place.danger is not None:
            legend = ("No known risk", *UNSEEN[1:]) if self._table.setting.fog else UNSEEN
            yield (yield from self._graded(reach, (yield from self._by_notice()), legend))
            return
        grades = yield from self._by_fire()
        yield (yield from self._graded(reach, grades, UNDER_FIRE if grades.any() else (UNGRADED,)))
        # There are few enough squares to ask about each, which also finds what stops a shot but not sight.
        if self._squared and (exact := (yield from self._one_by_one(grades))).tolist() != grades.tolist():
            yield (yield from self._graded(reach, exact, UNDER_FIRE if exact.any() else (UNGRADED,)))

    def _pace_curves(self, whole: BaseGeometry) -> Steps[tuple[tuple[str, tuple[Path, ...]], ...]]:
        found, inner = [], whole.buffer(-0.15, 2)
        for far, word in self._paces:
            yield
            left = far - self._spent
            edge = whole.boundary if left == self._places.far else self._places.within(left).boundary & inner
            label = f"{word} {far:g}" if self._squared else f"{word} {inches(far)}"
            found.append((label, tuple(paths_of(shapely.line_merge(edge)))))
        return tuple(found)

    def _ask_among(self, places: Indices) -> Steps[Preview | None]:
        """The preview of a move to the first of some places that the rules allow."""
        for place in places[:_TRIES].tolist():
            yield
            order = self._order._replace(points=(self._places.point(place),))
            if not (shown := self._presenter.preview(self._view, self._question, order)).refusal:
                return shown
        return None

    def _risks(self) -> list[Risk]:
        """Each piece of watched ground that is near enough to matter, once."""
        system, far = self._presenter.scenario.system, self._paces[-1][0]
        distance = self._table.setting.space.distance
        starts = _landings(self._table, self._figure, far) if self._squared else [(self._start, self._spent)]
        assert isinstance(system, MissionSystem)
        found: dict[object, Risk] = {}
        for risk in system.stealth.risks(self._table, self._figure, Pace(self._order.verb, self._order.words, far)):
            near = any(distance(risk.at, start) < far - spent + risk.cone.reach + 2 for start, spent in starts)
            near = near or (risk.through_walls and isinstance(risk.only, str))
            if near and (risk.passing or risk.standing or risk.working):
                found.setdefault((risk.at, risk.facing, risk.cone, risk.through_walls, risk.only), risk)
        return list(found.values())

    def _by_notice(self) -> Steps[Indices]:
        places = self._places
        exposures = yield from places.exposures(self._risks())
        # A slower pace may be quieter.
        paces = np.searchsorted([far + SLACK for far, _ in self._paces], places.cost + self._spent)
        paces *= (exposures > 0) | (self._spent > 0)
        kinds = np.unique(exposures, return_inverse=True)[1] * (len(self._paces) + 1) + paces
        yield
        depths, grades = places.depths(kinds), np.full(len(kinds), -1)
        found, counts = np.unique(kinds[depths > 0], return_counts=True)
        for kind in found[(-counts).argsort()][:_MOST_KINDS]:
            members = np.flatnonzero((kinds == kind) & places.stands)
            if shown := (yield from self._ask_among(members[(-depths[members]).argsort()])):
                grades[(kinds == kind) & places.reached] = grade_of(shown)
        return grades

    def _by_fire(self) -> Steps[Indices]:
        """How many enemies could shoot at each place. Each can wherever he has sight, out to some range."""
        places, here = self._places, self._start
        enemies = sorted(
            (foe.at for foe in foes(self._table, self._figure)), key=lambda at: np.hypot(*np.subtract(at, here))
        )
        guns = np.zeros(len(places.at), dtype=np.intp)
        for eye in enemies[:_MOST_FOES]:
            seen, plain = yield from places.seen_from(eye)
            ranges = places.ranges(eye)
            clear = np.flatnonzero(plain & places.stands & (places.depths(plain.astype(np.intp)) > 0))
            clear = clear[ranges[clear].argsort()]
            guns += seen & (ranges <= (yield from self._range_of(eye, clear, ranges[clear].tolist())))
        return np.minimum(guns, 2)

    def _range_of(self, eye: Point, clear: Indices, ranges: list[float]) -> Steps[float]:
        """How far someone shoots, found by halving among places in his sight, which are in order of their `ranges`."""
        low, high, tried = 0, len(clear), len(clear) - 1
        while low < high:
            shown = yield from self._ask_among(clear[tried::-1])
            if shown and eye in shooters_in(shown):
                low = bisect_left(ranges, ranges[tried] + 0.1)
            else:
                high = bisect_left(ranges, ranges[tried] - 0.1)
            tried = (low + high) // 2
        if not low:
            return -1.0
        return np.inf if low >= len(clear) else ranges[low - 1]

    def _one_by_one(self, guesses: Indices) -> Steps[Indices]:
        grades = guesses.copy()
        for place in np.flatnonzero(self._places.stands & (guesses > 0)):
            if shown := (yield from self._ask_among(np.array([place]))):
                grades[place] = grade_of(shown)
        return grades

    def _graded(self, reach: Reach, grades: Indices, legend: tuple[str, ...]) -> Steps[Reach]:
        places = self._places
        known = (grades >= 0) & places.reached
        if not known.any():
            return reach
        grades, rest, grounds = grades[places.nearest(known)], reach.whole, []
        for worst in (2, 1):
            yield
            risky = places.ground_of(grades >= worst) if (grades >= worst).any() else shapely.Polygon()
            grounds.append(shapely.MultiPolygon(polygons_of(rest & risky)))
            rest = rest - risky
        return reach._replace(grades=(rest, *reversed(grounds)), legend=legend)
