"""The Agents: make for the next objective, by the quietest way before the Alarm and the safest after it."""

from collections.abc import Iterator
from math import dist

import numpy as np

from skirmish.ai.jams import closing_in, going_round, jam_on, stays
from skirmish.ai.scouting import watched
from skirmish.engine.questions import PASS, Order
from skirmish.geometry.lattice import Lattice, lattice_of
from skirmish.geometry.plane import between
from skirmish.geometry.segments import Floats
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.state import active, sees, standing, thing_named, touching
from skirmish.systems.spy_skirmish.aiming import guns
from skirmish.systems.spy_skirmish.bots.estimates import IDEAS, brawl_edge, free_spots, hit_chances, moves_to_best
from skirmish.systems.spy_skirmish.bots.hazards import Hazards, hazards
from skirmish.systems.spy_skirmish.bots.missions import LOCK, Heading, distances_to, getaway_car, mission, way_ahead
from skirmish.systems.spy_skirmish.bots.stealth import quiet_moves
from skirmish.systems.spy_skirmish.bots.styles import Style
from skirmish.systems.spy_skirmish.state import Figure, Spy, hostile
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS, RUN, WALK

FEAR = 45.0
"""Inches of progress that a certain Alarm is worth, for each turn there is to spare."""

MOST_SPARE, BOLD = 4, 1
PACE, WAY_OUT = 18.0, 4
"""Inches a turn when he is pressed, and the turns to keep in hand for leaving."""

FOLLOWING = 6.0
"""How much more an Agent fears the Alarm when he has no job of his own."""


def agent_move(table: Spy, figure: Figure, key: int, style: Style) -> Iterator[Order]:
    lattice = lattice_of(table.setting.board)
    goal, heading, leads = mission(table, lattice, figure, key, wary=style.patience > 0)
    to_go = distances_to(lattice, heading)[0]
    left, quiet = to_go[lattice.entry(figure.at)[0]], bool(style.patience) and not table.ledger.alarm
    if goal and goal.kind == "escape" and figure.riding:
        yield from _drive_off(table, figure, goal)
    if goal and (car := getaway_car(table, figure, goal)) and (left < 3 or not quiet):
        yield Order("board", (car.id,))
    near = hazards(table, lattice, figure) if quiet else Hazards((), (), (), ())
    here = lattice.entry(figure.at)[0]
    about_to_be_seen = any(chance == 1 and watched(lattice, looking)[here] for looking, chance in near.later)
    if goal and goal.kind == "use" and left < 5 and not about_to_be_seen:
        yield Order("use", (goal.target,))
    if not quiet or (leads and not about_to_be_seen):
        yield from _locks(table, lattice, figure, to_go)
        if goal and goal.kind in ("take", "use", "escort") and left < (3 if quiet else 5):
            yield Order("approach", (goal.target, "shut"))
    for foe in standing(table):
        if hostile(figure, foe) and dist(figure.at, foe.at) <= RUN:
            sought = goal is None or goal.target == foe.id
            fights = touching(table, figure.at, foe.at) or (sought and (left < 5 or not guns(figure)))
            if fights and (brawl_edge(figure, foe) >= 2 or not guns(figure)):
                yield Order("charge", (foe.id,))
    yield from _past_a_blocker(table, lattice, figure, heading, leads=leads)
    if quiet:
        needed = min(left, 90) / PACE + (1 if goal and goal.kind == "escape" else WAY_OUT)
        spare = max(0.1, round(table.setting.turn_limit - table.turn - needed))
        # Some risks never go away, so every few turns he is bolder, and takes the least of them.
        nerve = BOLD if key % 3 == 0 else MOST_SPARE
        fear = FEAR * style.patience * min(spare, nerve) * (1 if leads else FOLLOWING)
        taken = tuple(f.at for f in standing(table) if f.id != figure.id and dist(f.at, figure.at) < RUN and not f.duty)
        yield from quiet_moves(lattice, figure.at, near, heading, fear, taken)
    elif style.patience:
        yield from _fighting_moves(table, lattice, figure, to_go)
    else:
        reach = lattice.walk(figure.at, heading.locked) <= (RUN if style.shoots == "never" else WALK)
        yield from moves_to_best(lattice, figure, np.where(free_spots(table, lattice, figure) & reach, -to_go, -np.inf))


def _past_a_blocker(table: Spy, lattice: Lattice, figure: Figure, heading: Heading, *, leads: bool) -> Iterator[Order]:
    """Before the Alarm he goes round anyone who will never step aside. Failing that, or after it, he fights."""
    alarm = table.ledger.alarm
    others = [f for f in standing(table) if f.side != figure.side and (alarm or stays(f))]
    way = tuple(map(lattice.point, way_ahead(lattice, figure.at, heading)))
    if not leads or not (jam := jam_on(table, figure, way, others)):
        return
    foe, armed = hostile(figure, jam.blocker), bool(guns(figure))
    if not (alarm and foe and armed):
        yield from going_round(table, figure, jam, RUN)
    if foe and not (alarm and armed and sees(table, figure.at, jam.blocker.at)):
        if not (alarm and armed):
            yield Order("charge", (jam.blocker.id,))
        yield from closing_in(table, figure, jam, WALK if alarm else RUN)


def _drive_off(table: Spy, figure: Figure, goal: Objective) -> Iterator[Order]:
    """Drive for the exit once everyone near enough is aboard. If it cannot be done, he gets out and walks."""
    car, exits = thing_named(table, figure.riding, "vehicle"), table.setting.board.stands_in(goal.target)
    coming = [f for f in active(table, AGENTS) if not f.riding and dist(f.at, car.at) < RUN]
    if car.done or (coming and table.turn < table.setting.turn_limit - 1 and figure.brawn > 2):
        yield Order(PASS)
    yield from (Order("drive", points=(p,)) for p in exits[:IDEAS])
    yield from (Order("drive", points=(between(car.at, p, 0.7),)) for p in exits[:1])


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
        seen = lattice.seen(foe.at, shut)
        # One who has yet to move can come to wherever he likes within a walk.
        coming = table.ledger.roused and foe.brains <= figure.brains
        danger += 0.4 * (lattice.walk(foe.at) < WALK + 3) if coming else hit_chances(lattice, foe, foe.at) * seen
        shot = np.maximum(shot, hit_chances(lattice, figure, foe.at) * seen)
    friends = [f for f in active(table, AGENTS) if f.id != figure.id]
    alone = np.minimum(lattice.walk(friends[0].at), RUN) if friends else 0
    scores = -to_go - 4 * danger + 2 * shot - 0.1 * alone + 30 * (to_go == 0)
    yield from moves_to_best(
        lattice, figure, np.where(free_spots(table, lattice, figure) & (walk <= RUN), scores, -np.inf)
    )
