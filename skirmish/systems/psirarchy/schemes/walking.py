"""Where an agent who follows a scheme should move, and which eyes hold him up."""

from collections.abc import Mapping
from functools import cached_property
from math import dist

import numpy as np

from skirmish.ai.caching import kept
from skirmish.ai.cones import MARGIN, Pose
from skirmish.ai.goals import ways_out
from skirmish.ai.ground import LatticeGround, Spots, in_inches
from skirmish.ai.lookahead import LOCK, Forecast, distances_to, unseen_moves
from skirmish.ai.timing import Leg, Timing, timed
from skirmish.engine.values import Id, Path
from skirmish.engine.world import Table, World
from skirmish.geometry.plan import ALL_DOORS, Door, Doors
from skirmish.geometry.plane import BASE, length, point_along
from skirmish.rules.mission.doors import doors_beside, doors_in
from skirmish.rules.mission.ruses import FOUND_WITHIN, can_hide
from skirmish.rules.mission.schemes import Scheme
from skirmish.rules.mission.state import Thing, active, carried, friends, stage_turn
from skirmish.rules.mission.subjects import door_of
from skirmish.rules.mission.vigil import reacting
from skirmish.rules.mission.watching import in_cone
from .. import book
from ..book import CELL, MOVE, OPPOSITION
from ..bots import where_to
from ..errands import Job, nodes_at_door
from ..powers import lacks_code
from ..rounds import gloom_of, never_moves, poses_of
from ..state import Figure, Ledger, Op, Setting, has_a_will, is_roused
from ..watchers import Eye, cameras, is_lured
from .progress import Left, to_be_opened

HORIZON = 7
FEARS = (30.0, 6.0, 4.0)  # The turns that it is worth to go unseen by one eye, with no notice to spare, one, or more.
HASTE = 1.5  # The same, if he would otherwise run out of time.
IDLE_FEAR = 60.0  # In inches, for someone who only waits.
HUNTING = 16.0  # A hunter who has so far to walk is expected to come.
A_HINDRANCE, WORTH_A_NOTICE = 2, 4  # The turns that an eye must cost him.
LURKING = 7.0  # He hides within so many inches of the way out.
WITHIN_SIGHT = 13.0


class Walk:
    def __init__(self, table: Op, agent: Figure, scheme: Scheme, left: Left) -> None:
        self.table, self.agent, self.scheme, self.left = table, agent, scheme, left
        self.ground, self.locked = in_inches(table.setting.board), table.ledger.doors.locked
        self.own = [job for job in left.jobs if job.who == agent.id]

    # The eyes.

    @cached_property
    def _eyes(self) -> list[Eye]:
        """A camera that remembers him has no more harm to do. A watcher may be made to forget."""
        remembering = {notice.by for notice in self.table.ledger.notices if notice.of == self.agent.id}
        staff = (
            each for each in active(self.table, OPPOSITION) if each.role != book.NULL or each.id not in remembering
        )
        return [*staff, *(camera for camera in cameras(self.table) if camera.id not in remembering)]

    @cached_property
    def _hunters(self) -> dict[Id, Figure]:
        """Those near him who go where their side chooses."""
        return {f.id: f for f in active(self.table, OPPOSITION) if has_a_will(self.table, f) and self.is_near(f)}

    def _poses_of(self, eye: Eye) -> tuple[Pose, ...]:
        """One alone is for every turn."""
        table, pose = self.table, (eye.at, eye.facing)
        if not isinstance(eye, Figure):
            return (pose,)
        if has_a_will(table, eye):
            way = self.ground.towards((self.ground.spot(self.agent.at),), 0, 0)
            if eye.dazed >= table.turn or way.cost(eye.at) > HUNTING:
                return (pose, pose)
            path = (eye.at, *way.path(eye.at))
            return (pose, point_along(path, max(0.0, min(MOVE, length(path) - 1))))
        if eye.role == book.NULL and eye.duty is None:
            return (pose,)
        poses = poses_of(table, self.ground, eye, HORIZON)
        return (pose,) if len(set(poses)) == 1 and never_moves(table, eye) and eye.dazed < table.turn else poses

    @cached_property
    def _poses(self) -> dict[Id, tuple[Pose, ...]]:
        """A Stalker may come for him, or keep to her rounds, so she is there twice."""
        table = self.table
        calm = (f for f in active(table, OPPOSITION) if f.role == book.STALKER and f.duty and not is_roused(table, f))
        rounds = {
            f"{f.id} on rounds": poses_of(table, self.ground, f._replace(role=book.WATCHER), HORIZON) for f in calm
        }
        return {eye.id: self._poses_of(eye) for eye in self._eyes} | rounds

    def _forecast(self, poses: Mapping[Id, tuple[Pose, ...]]) -> Forecast:
        table = self.table
        dazed = {each.id for each in active(table, OPPOSITION) if each.dazed >= table.turn}
        moving = [(each, who in dazed) for who, each in poses.items() if each[1:]]
        turns = range(max((2, *map(len, self._poses.values()))) if moving else HORIZON + 1)
        return Forecast(
            MOVE,
            table.setting.cone,
            table.ledger.doors,
            tuple(each[0] for each in poses.values() if not each[1:]),
            tuple(tuple(each[t] for each, is_dazed in moving if each[t:] and (t or not is_dazed)) for t in turns),
            tuple(each.at for each in self._hunters.values()),
            gloom_of(table),
        )

    def is_near(self, eye: Eye) -> bool:
        return dist(eye.at, self.agent.at) < WITHIN_SIGHT

    # Where he is going.

    @cached_property
    def _awaited(self) -> Spots:
        """Where he is to wait, if he cannot go on until a friend has opened a door or learnt a code."""
        job, table = self.own[0], self.table
        if not job.power and not job.means:
            is_keying = (
                door_of(table, job.target) and job.target not in table.ledger.codes and self._is_read(job.target)
            )
            if is_keying or lacks_code(table, job.target):
                return job.nodes
        others = [each for each in (*self.left.jobs, *self.left.afar) if each != job]
        opened = to_be_opened(table, self.scheme, others) & self.locked
        ways = self.ground.towards(job.nodes, self.locked & ~opened, HUNTING * 10) if opened else None
        for before, _ in ways.doors(self.agent.at, opened) if ways else ():
            return tuple(self.ground.in_view_of(before, MOVE / 2))
        return ()

    def _is_read(self, door: Id) -> bool:
        return any(deed.order.verb == "use" and deed.subject == door for deed in self.scheme)

    @cached_property
    def _hideouts(self) -> Spots:
        exits = ways_out(self.table, CELL) if reacting(self.table) else ()
        return _hideouts(self.ground, self.table.setting, exits[0], self.locked) if exits else ()

    @cached_property
    def goals(self) -> Spots:
        job = self.own[0] if self.own else None
        if job and job.target:
            return self._awaited or job.nodes
        if job and (self._hunters or carried(self.table, self.agent.id)):
            return job.nodes
        usual = where_to(self.table, self.ground, self.agent, job)
        return usual if job and usual == job.nodes else self._hideouts or usual

    def _keyhole(self, job: Job) -> Spots:
        """The last door before an objective's room, if he can peek through it and is not there yet."""
        table, room = self.table, self.table.setting.rooms.get(job.target)
        is_sought = any(deed.goal and deed.subject == job.target for deed in self.scheme)
        if not (is_sought and reacting(table) and room) or room in table.setting.board.zones_at(self.agent.at):
            return ()
        door = _last_door(self.ground, self.ground.spot(self.agent.at), job.nodes, self.locked)
        if (
            door is None
            or door in doors_beside(table, self.agent)
            or door not in doors_in(table, table.ledger.doors.shut)
        ):
            return ()
        return tuple(node for node in nodes_at_door(self.ground, door) if node not in self.ground.inside(room))

    @cached_property
    def _legs(self) -> tuple[Leg, ...]:
        """None, if he only waits."""
        if not self.own or self.goals != self.own[0].nodes or (self.own[0].target and self._awaited):
            return ()
        legs, locked = [Leg(self._keyhole(self.own[0]), self.locked)], self.locked
        exits = [Job(self.agent.id, "", self.ground.inside(zone)) for zone in ways_out(self.table, CELL)[:1]]
        for job in (*self.own, *exits):
            legs.append(Leg(job.nodes, locked, leaves=not job.target))
            if not job.target:
                break
            locked &= ~to_be_opened(self.table, self.scheme, [*self.left.jobs, *self.left.afar])
        return tuple(leg for leg in legs if leg.goals)[:2]

    @cached_property
    def _spare(self) -> int:
        """The notices that the cell can take without losing."""
        return self.table.setting.rules.notices - 1 - len(self.table.ledger.notices)

    @cached_property
    def _taken(self) -> Path:
        near = (each.at for each in self.table.pieces.values() if each.standing)
        return tuple(at for at in near if 0 < dist(at, self.agent.at) < MOVE + 1)

    @cached_property
    def _fear(self) -> float:
        table = self.table
        spare = self._spare
        inches, at = 0.0, self.ground.spot(self.agent.at)
        exits = [self.ground.inside(zone) for zone in ways_out(table, CELL)[:1]]
        for nodes in filter(None, (*(job.nodes for job in self.own), *exits)):
            inches, at = inches + distances_to(self.ground, nodes, 0)[at], nodes[0]
        turns_in_hand = table.setting.turn_limit - stage_turn(table) - 1.3 * inches / MOVE - len(self.own)
        if turns_in_hand < (0 if spare <= 0 else 2):
            return HASTE
        return FEARS[min(max(0, spare), len(FEARS) - 1)]

    def _timed(self, poses: Mapping[Id, tuple[Pose, ...]]) -> Timing:
        return timed(self.ground, self.agent.at, self._legs, self._forecast(poses), self._fear, self._taken)

    @cached_property
    def _timing(self) -> Timing:
        return self._timed(self._poses)

    def places(self) -> Path:
        """The best few that beat standing still."""
        if self._legs:
            return self._boldly().places
        if self._is_snug():
            return ()
        doorways = (job for job in self.left.jobs if job.who != self.agent.id and door_of(self.table, job.target))
        needed = tuple(self.ground.point(node) for job in doorways for node in job.nodes)
        forecast = self._forecast(self._poses)
        return unseen_moves(self.ground, self.agent.at, self.goals, forecast, IDLE_FEAR, self._taken + needed)

    def dares(self) -> Path:
        """Better places, which the lattice takes to be seen on the way to. It errs on the safe side."""
        return self._boldly().dares if self._legs else ()

    def _is_snug(self) -> bool:
        """Whether he has only to stay in hiding."""
        if self.goals != self._hideouts or self.ground.spot(self.agent.at) not in self.goals:
            return False
        coming = (at for poses in self._poses.values() for at, _ in poses[:2])
        return all(dist(at, self.agent.at) > FOUND_WITHIN + 2 * BASE + MARGIN for at in coming)

    def _boldly(self) -> Timing:
        """With a notice to spare, he walks past an eye that would hold him up for long, and mends it after."""
        for eye, saved in self.hindrances[:1] if self._spare > 0 else ():
            if saved >= WORTH_A_NOTICE:
                return self._without(eye)
        return self._timing

    # What could be done about them.

    def _without(self, eye: Eye) -> Timing:
        return self._timed({who: poses for who, poses in self._poses.items() if who != eye.id})

    @cached_property
    def hindrances(self) -> list[tuple[Eye, int]]:
        """The eyes that hold him up, each with the turns that he would save without it, the most first."""
        near = [eye for eye in self._eyes if self.is_near(eye) and eye.id not in self._hunters]
        if not (self._legs and near):
            return []
        unwatched = Forecast(MOVE, self.table.setting.cone, Doors(self.locked, self.locked), (), ((),) * (HORIZON + 1))
        if self._timing.turns - timed(self.ground, self.agent.at, self._legs, unwatched, 0, ()).turns < A_HINDRANCE:
            return []
        savings = ((eye, round(self._timing.turns - self._without(eye).turns)) for eye in near)
        return sorted((each for each in savings if each[1] >= A_HINDRANCE), key=lambda each: -each[1])

    def drawn_by(self, prop: Thing) -> list[Eye]:
        plain = (each for each in active(self.table, OPPOSITION) if each.role == book.WATCHER and each.duty)
        free = (each for each in plain if not (has_a_will(self.table, each) or is_lured(self.table, each)))
        return [each for each in free if dist(each.at, prop.at) <= book.EARSHOT]

    def saved_by_luring(self, prop: Thing) -> int:
        """Nothing, if it would bring anyone in sight of his friends."""
        table = self.table
        lure = (prop.at, table.turn + book.turns_of(1) - 1)
        drawn = {each.id: self._poses_of(self.table[each.id]._replace(lure=lure)) for each in self.drawn_by(prop)}
        coming = {pose for poses in drawn.values() for pose in poses}
        if any(in_cone(table, *pose, table.setting.cone, f.at) for f in friends(table, self.agent) for pose in coming):
            return 0
        return round(self._timing.turns - self._timed(self._poses | drawn).turns)


@kept(8)
def _hideouts(ground: LatticeGround, setting: Setting, zone: Id, locked: int) -> Spots:
    """The spots against cover that are a short walk from a way out."""
    table: Op = Table(setting, World({}, Ledger(ground.board.doors), (), 1))
    distances = distances_to(ground, ground.inside(zone), locked)
    near = np.flatnonzero(ground.stops & (distances > 2 * BASE) & (distances < LURKING)).tolist()
    return tuple(spot for spot in near if can_hide(table, ground.point(spot)))


@kept(2048)
def _last_door(ground: LatticeGround, spot: int, goals: Spots, locked: int) -> Door | None:
    doors = [door for _, door in ground.towards(goals, locked, LOCK).doors(ground.point(spot), ALL_DOORS)]
    return ground.board.plan.doors[doors[-1]] if doors else None
