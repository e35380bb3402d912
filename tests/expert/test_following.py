"""Keeping to a way, where it once went unfollowed."""

import numpy as np

from skirmish.ai.expert.expert import expert_of
from skirmish.ai.expert.following.progress import Progress
from skirmish.ai.expert.following.timetable import Timetable
from skirmish.ai.expert.routes.moves import Moves
from skirmish.geometry.lattice import lattice_of
from tests.parts.tables import COVERT_OPS, POINTMAN, SPY, guard, hero, table


def test_a_way_is_not_given_up_because_its_doer_is_at_work():
    safe = {"id": "safe", "at": [3.5, 3.5], "points": 4}
    goals = [{"id": "crack", "kind": "use", "target": "safe"}]
    tabletop = table(COVERT_OPS, hero(COVERT_OPS), guard(COVERT_OPS), alarm=False, terminals=[safe], objectives=goals)
    stage = expert_of(tabletop.scenario, "agents").stages[0]
    way, planner = next(way for way in stage.find_ways(budget=2000) if way.jobs), stage.planner
    start = planner.start
    world = start._replace(pieces={**start.pieces, "vale": start.pieces["vale"]._replace(working="safe")})
    assert Progress(planner, way, world, planner.forecast.turns(world), "vale").jobs_left() == list(way.jobs)


def test_a_timetable_lets_the_jobless_wait_and_lapses_when_someone_joins():
    captive = {"id": "doc", "side": "civilians", "captive": True, "at": [8, 2]}
    figures = hero(POINTMAN), hero(POINTMAN, 2.5, 5.5, id="spare"), captive, guard(POINTMAN)
    goals = [{"id": "rob", "kind": "take", "target": "deeds"}]
    tabletop = table(POINTMAN, *figures, items=[{"id": "deeds", "at": [5, 2]}], objectives=goals)
    stage = expert_of(tabletop.scenario, "agents").stages[0]
    way = next(way for way in stage.find_ways(budget=2000) if way.jobs)
    timetable, start = Timetable(stage.planner, way), stage.planner.start
    (jobless,) = {"vale", "spare"}.difference(*(job.doers for job in way.jobs))
    assert timetable.holds_for(start) and timetable.legs_left(start, jobless, timetable.turn_of(start)) == []
    freed = start.pieces["doc"]._replace(side="agents", captive=False)
    assert not timetable.holds_for(start._replace(pieces={**start.pieces, "doc": freed}))


def test_no_move_steps_over_a_watched_spot():
    lattice = lattice_of(table(SPY, hero(SPY)).scenario.setting.board)
    spots = np.flatnonzero(lattice.standable)
    moves = Moves(lattice.graph, spots, 5, np.ones(len(lattice.at)), 0, strides=lattice.strides)
    start, end = (lattice.entry(at)[0] for at in ((1.5, 1.5), (3.5, 2.5)))
    [knights_move] = (n for n in range(*moves.first[start : start + 2]) if moves.spots(n) == [start, end])
    touched = [at for at in map(lattice.point, spots) if moves.touching(lattice.apart(at) == 0)[knights_move]]
    assert sorted(touched) == [(1.5, 1.5), (2.5, 1.5), (2.5, 2.5), (3.5, 2.5)]
