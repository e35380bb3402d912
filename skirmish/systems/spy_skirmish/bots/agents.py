"""The Agents: make for the next objective, by the quietest way before the Alarm and the safest after it."""

from collections.abc import Iterator
from math import dist

import numpy as np

from skirmish.engine.questions import PASS, Order
from skirmish.geometry.lattice import Lattice, lattice_of
from skirmish.geometry.plane import BASE, CONTACT, between
from skirmish.geometry.segments import Floats
from skirmish.systems.spy_skirmish.aiming import guns
from skirmish.systems.spy_skirmish.bots.estimates import brawl_edge, free_spots, hit_chances, moves_to_best
from skirmish.systems.spy_skirmish.bots.stealth import lasting_dread, quiet_moves
from skirmish.systems.spy_skirmish.model import Objective
from skirmish.systems.spy_skirmish.objectives import KEPT, met, ready, required
from skirmish.systems.spy_skirmish.state import Figure, Spy, active, hostile, standing, things, touching
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS, RUN, THING_RADIUS, WALK

LOCK = 14.0
"""A lock is worth walking this much further to avoid."""


def agent_move(table: Spy, figure: Figure, key: int) -> Iterator[Order]:
    lattice = lattice_of(table.setting.board)
    goal = _next_goal(table, figure)
    nodes = _goal_nodes(table, lattice, figure, goal, key)
    if not nodes:
        return
    dread = None if table.ledger.alarm else lasting_dread(table, lattice)
    to_go = lattice.towards(nodes, table.ledger.doors.locked, LOCK, dread)
    if goal and goal.kind == "escape":
        yield from _getaway(table, lattice, figure, goal)
    if goal and goal.kind == "use":
        yield Order("use", (goal.target,))
    yield from _locks(table, lattice, figure, to_go)
    if goal and goal.kind == "defeat" and not table.ledger.alarm and to_go[lattice.entry(figure.at)[0]] < RUN:
        yield Order("charge", (goal.target,))
    for foe in standing(table):
        sought = goal is None or goal.target == foe.id
        fights = touching(table, figure.at, foe.at) or (sought and not guns(figure))
        if hostile(figure, foe) and fights and (brawl_edge(figure, foe) >= 2 or not guns(figure)):
            yield Order("charge", (foe.id,))
    if goal and goal.kind in ("take", "use", "escort") and to_go[lattice.entry(figure.at)[0]] < 5:
        yield Order("approach", (goal.target,))
    if table.ledger.alarm:
        yield from _fighting_moves(table, lattice, figure, to_go)
    else:
        yield from quiet_moves(table, lattice, figure, to_go)


def _next_goal(table: Spy, figure: Figure) -> Objective | None:
    goals = [g for g in required(table, AGENTS) if g.kind not in KEPT and not met(table, g)]
    for goal in goals:
        freed = goal.kind == "escort" and goal.target in table.pieces and not table[goal.target].captive
        mine = goal.target == figure.id or (figure.rank == "agent" and not freed)
        if ready(table, goal) and mine and goal.kind != "survive":
            return goal
        if freed and figure.rank == "agent":
            return next((g for g in goals if g.kind == "escape"), goal)
    return next((goal for goal in goals if goal.kind in ("escape", "survive")), None)


def _goal_nodes(table: Spy, lattice: Lattice, figure: Figure, goal: Objective | None, key: int) -> tuple[int, ...]:
    board = table.setting.board
    if goal and goal.kind == "survive":
        return (lattice.entry(figure.at)[0],)
    if goal and (goal.kind in ("reach", "escape") or goal.target == figure.id):
        return lattice.inside(goal.to or goal.target)
    thing = next((t for t in table.ledger.things if goal and t.id == goal.target), None)
    quarry = [f for f in standing(table) if (f.id == goal.target if goal else hostile(figure, f))]
    if thing:
        at, radius = thing.at, THING_RADIUS
    elif quarry:
        at, radius = min(quarry, key=lambda f: dist(f.at, figure.at)).at, BASE if quarry[0].captive else 2.0
    else:
        return (key % lattice.spots,)
    near = lattice.within(at, radius + BASE + CONTACT).tolist()
    found = [n for n in near if n < lattice.spots and board.in_contact(lattice.point(n), at, 0, radius)]
    return tuple(n for n in found if dist(lattice.point(n), at) > 1 or thing) or (lattice.entry(at)[0],)


def _getaway(table: Spy, lattice: Lattice, figure: Figure, goal: Objective) -> Iterator[Order]:
    """Take a vehicle that is nearer than the exit, and drive once everyone is aboard."""
    exits = table.setting.board.stands_in(goal.target)
    walk = lattice.walk(figure.at, table.ledger.doors.locked)
    for vehicle in things(table, "vehicle") if exits and ready(table, goal) else ():
        if figure.riding == vehicle.id:
            if all(f.riding or dist(f.at, vehicle.at) > RUN for f in active(table, AGENTS)):
                yield from (Order("drive", points=(p,)) for p in exits)
                yield Order("drive", points=(between(vehicle.at, exits[0], 0.7),))
            if not vehicle.done and any(not f.riding for f in active(table, AGENTS)):
                yield Order(PASS)
        elif dist(figure.at, exits[0]) > RUN and walk[lattice.entry(vehicle.at)[0]] < 2 * RUN:
            yield Order("board", (vehicle.id,))


def _locks(table: Spy, lattice: Lattice, figure: Figure, to_go: Floats) -> Iterator[Order]:
    """Pick a lock that he touches, if the way on lies through it."""
    board, locked = table.setting.board, table.ledger.doors.locked
    for door in board.doors_touched(figure.at):
        beside = lattice.within(board.plan.doors[door].at, 1.0)
        if locked >> door & 1 and to_go[beside].min() < to_go[lattice.entry(figure.at)[0]] - LOCK / 2:
            yield Order("pick", (board.plan.doors[door].id,))


def _fighting_moves(table: Spy, lattice: Lattice, figure: Figure, to_go: Floats) -> Iterator[Order]:
    shut, walk = table.ledger.doors.shut, lattice.walk(figure.at, table.ledger.doors.locked)
    danger, shot = np.zeros(len(walk)), np.zeros(len(walk))
    for foe in active(table, ANTAGONISTS):
        apart, seen = lattice.apart(foe.at), lattice.seen(foe.at, shut)
        # One who has yet to move can come to wherever he likes within a walk.
        coming = table.ledger.roused and foe.brains <= figure.brains
        danger += 0.4 * (lattice.walk(foe.at) < WALK + 3) if coming else hit_chances(foe, apart) * seen
        shot = np.maximum(shot, hit_chances(figure, apart) * seen)
    friends = [f for f in active(table, AGENTS) if f.id != figure.id]
    alone = np.minimum(lattice.walk(friends[0].at), RUN) if friends else 0
    scores = -to_go - 4 * danger + 2 * shot - 0.1 * alone + 30 * (to_go == 0)
    yield from moves_to_best(
        lattice, figure, np.where(free_spots(table, lattice, figure) & (walk <= RUN), scores, -np.inf)
    )
