"""A move's reach must say what the previews say."""

from collections import Counter
from itertools import islice
from math import inf
from random import Random

import pytest
import shapely

from skirmish.engine.questions import Order, PickPath
from skirmish.engine.scene import Line
from skirmish.engine.slices import Sliced
from skirmish.geometry.squares import centre
from skirmish.play.reach.survey import UNDER_FIRE, UNSEEN, grade_of, survey
from tests.games import bots, choices, shipped

TOLERANCE = 0.5
"""How near to a border a point in inches may be graded as the other side is."""


def moves(loaded, seed=1):
    """Each move that the first side is asked for in a game of bots."""
    match, side = bots(loaded, seed), next(iter(loaded.scenario.sides))
    for question in choices(match):
        options = question.options() if question.seat == side else ()
        if option := next((o for o in options if isinstance(o.pick, PickPath) and o.pick.reach and not o.barred), None):
            view = loaded.scenario.view(match.game.world, side)
            yield loaded.scenario.at(view), view, question, option


def sampled(scenario, view, question, option, count=60, ticked=(), tolerance=TOLERANCE):
    """The reach, and at each of some points its grade beside the preview's. That of a refused move is None."""
    reach = Sliced(survey(scenario, view, question, option, ticked)).advance(inf)
    chance, board, pairs = Random(1), scenario.board, []
    borders = shapely.union_all([ground.boundary for ground in reach.grades if not ground.is_empty])
    left, top, right, bottom = reach.whole.buffer(1.5).bounds
    for _ in range(20 * count):
        p = (round(chance.uniform(left, right), 2), round(chance.uniform(top, bottom), 2))
        if scenario.system.squared:
            p = centre(p)
            clear = not board.squares.obstacle(p)
        else:
            clear = not board.footing.obstacle(p, -1) and borders.distance(shapely.Point(p)) > tolerance
        free = all(shapely.Point(p).distance(shapely.Point(each.at)) > 1.05 for each in view.pieces.values())
        if clear and free and len(pairs) < count and reach.whole.distance(shapely.Point(p)) < 1.5:
            shown = scenario.presenter.preview(view, question, Order(option.verb, (*option.words, *ticked), (p,)))
            painted = next((n for n, ground in enumerate(reach.grades) if shapely.intersects_xy(ground, *p)), None)
            pairs.append((p, painted, None if shown.refusal else grade_of(shown)))
    return reach, pairs


@pytest.mark.parametrize(
    ("name", "changes", "skipped", "legend", "grades"),
    [
        ("villa-volkov", (), 0, UNSEEN, {0, 1, 2}),
        ("villa-volkov", ("alarm=true", "figures.okoro.at=[11.5,22.5]"), 0, UNDER_FIRE, {0, 1, 2}),
        ("luckys-loans", (), 3, UNSEEN, {0}),
        ("house-always-wins", ("alarm=true",), 2, UNDER_FIRE, {0, 1}),
        ("northlight", (), 4, UNSEEN, {0, 1}),
        ("kingmaker", (), 3, ("No known risk", *UNSEEN[1:]), {0}),
    ],
)
def test_sampled_points_are_graded_as_their_previews_are(name, changes, skipped, legend, grades):
    reach, pairs = sampled(*next(islice(moves(shipped(name, *changes)), skipped, None)))
    assert [pair for pair in pairs if pair[1] != pair[2]] == []
    assert reach.legend == legend and len(pairs) == 60
    assert grades <= set(Counter(grade for _, grade, _ in pairs))


def test_a_way_is_coloured_by_its_danger():
    scenario, view, question, _ = next(moves(shipped("villa-volkov")))

    def style_to(p):
        shown = scenario.presenter.preview(view, question, Order("move", points=(p,)))
        return shown.danger, next(mark.style for mark in reversed(shown.marks) if isinstance(mark, Line))

    assert style_to((5, 24)) == (0, "route")
    assert style_to((20, 22.5)) == (1, "ruinous")
    danger, style = style_to((12, 22.5))
    assert 0 < danger < 1 and style == "risky"


def test_the_outline_comes_first_and_a_slice_always_gets_on():
    work, seen = Sliced(survey(*next(moves(shipped("first-night"))))), []
    while not work.done:
        if (reach := work.advance(0)) and reach not in seen:
            seen.append(reach)
    assert [len(reach.grades) for reach in seen] == [0, 3]
    assert sum(ground.area for ground in seen[1].grades) == pytest.approx(seen[0].whole.area)
