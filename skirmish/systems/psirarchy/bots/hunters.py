"""The careful opposition: roused watchers give chase, and a Stalker seeks out a mind and hunts it down."""

from collections.abc import Iterator
from math import dist

import numpy as np

from skirmish.ai.jams import closing_in, jam_on
from skirmish.engine.questions import Order
from skirmish.engine.values import Point
from skirmish.geometry.lattice import lattice_of
from skirmish.rules.mission.state import active
from skirmish.systems.psirarchy import tables
from skirmish.systems.psirarchy.bots.footwork import IDEAS, moves_from
from skirmish.systems.psirarchy.bots.spending import using
from skirmish.systems.psirarchy.hits import is_shielded
from skirmish.systems.psirarchy.state import Figure, Op, at_work, is_roused
from skirmish.systems.psirarchy.tables import CELL, OPPOSITION


def _chasing(table: Op, hunter: Figure, quarry: Point) -> Iterator[Order]:
    lattice = lattice_of(table.setting.board)
    holding = [agent for agent in active(table, CELL) if lattice.board.doors_touched(agent.at)]
    route = lattice.board.paths.route((hunter.at, quarry)) if holding else None
    if route and (jam := jam_on(table, hunter, route.points, holding)):
        yield from closing_in(table, hunter, jam, tables.MOVE)
    spots = moves_from(lattice, hunter.at, 0)[0]
    to_go = lattice.walk(quarry)[spots]
    to_go[lattice.apart(quarry)[spots] < 1] = np.inf
    for place in np.argsort(to_go, kind="stable")[: 2 * IDEAS].tolist():
        if to_go[place] < to_go[0]:
            yield Order("move", (), (lattice.point(spots[place]),))


def hunter_ideas(table: Op, hunter: Figure, key: int) -> Iterator[Order]:
    """A Stalker keeps to his rounds until he has found a mind or seen a face."""
    cell = sorted(active(table, CELL), key=lambda agent: dist(agent.at, hunter.at))
    sought = [each.use.target for each in at_work(table, OPPOSITION, tables.NEURO_LOCATION)]
    if not is_roused(table, hunter):
        cell = [agent for agent in cell if agent.id in sought]
    for agent in (agent for agent in cell if not is_shielded(table, agent)):
        yield Order("strike", (agent.id,))
        if hunter.psychic:
            yield from using(table, hunter, tables.PSYCHIC_STRENGTH, agent.id)
    if hunter.psychic and not sought and (minds := table.ledger.members):
        yield from using(table, hunter, tables.NEURO_LOCATION, minds[key % len(minds)][0], "distance=100", "time=100")
    leads = [lead.at for lead in table.ledger.sightings if lead.side == OPPOSITION] * is_roused(table, hunter)
    places = [agent.at for agent in cell] or sorted(leads, key=lambda at: dist(at, hunter.at))
    if places and not hunter.moved:
        yield from _chasing(table, hunter, places[0])
