"""Thinking of schemes: who walks, through which locked doors, and how each door and code is to be had.

Prices are rough, and in points. They only choose the few schemes that are worth racing.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, islice, product
from math import dist, inf
from typing import NamedTuple

from skirmish.ai.goals import unmet
from skirmish.ai.ground import Spots, in_inches
from skirmish.engine.questions import PASS, Order
from skirmish.engine.values import Id, Point
from skirmish.geometry.plan import Door
from skirmish.rules.mission.doors import doors_in
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.schemes import Deed, Scheme
from skirmish.rules.mission.state import active, keys_held, untouched
from skirmish.rules.mission.varying import POSTS
from .. import book
from ..book import CELL, MASS, MOVE, OPPOSITION, Power
from ..errands import nodes_at_door, nodes_of, spots_by
from ..powers import cost_of, lacks_code
from ..state import Figure, Op
from ..stress import feel_for_stalkers
from ..verbs.mundane import means_of

AFAR, IN_VIEW = 3, 2  # The steps of distance that span a table, and a room.
LOCATING = 3.0  # What it may take to bring a mind into view from afar.
A_POINT, A_POINT_SHORT = 0.4, 0.6  # Each that is spent, and besides for each that an ordinary pool would lack.
AN_ASSET, A_TALENT = 1.5, 3.0  # A Talent is spent for the whole mission.
FOR_A_NULL = 2.0  # Besides, if it could have dealt with one of the opposition whom no power would.
A_TURN = 0.5  # That anyone spends in walking.
A_WALKER = 2.5  # Each agent who has to go in.
A_MENDER = 2.0  # Besides, for each point more that it then costs those who stay behind to make a watcher forget.
A_CAMERA, A_LIGHT = 1.5, 0.5  # What it is worth to put one out. Darkness draws watchers too.
NO_MEANS = 8.0  # Of a door for which he knows of nothing.
UNLIKE = 3.0  # What a scheme is marked down by for each better one that is just like it.
MOST_DOORS, MOST_ROUTES, MOST_SWITCHES = 4, 4, 2
MOST_FOR_ONE = 4  # The means that are considered for one door or code.
MOST_PRICED = 150  # For each route and choice of walkers.
MOST_SCHEMES = 6


def first_look(table: Op) -> list[Figure]:
    """Those whom Precognition shows, if someone has it for nothing. Who is on duty may be for the dice to say."""
    feel_for_stalkers(table)
    if all(cost_of(table, agent, book.PRECOGNITION, ()) for agent in active(table, CELL)):
        return []
    in_doubt = {who for each in table.setting.variations if each.kind == POSTS for who in each.among}
    shown = (each for each in active(table, OPPOSITION) if each.role != book.NULL and each.id not in in_doubt)
    return [table.setting.outwardly(each)._replace(duty=each.duty, hidden=True, veiled=True) for each in shown]


class _Means(NamedTuple):
    """One way to get a door open, a code known or a switch thrown. `spends` are agents' points, Assets and Talents."""

    deeds: Scheme
    price: float = 0.0
    points: int = 0
    spends: Hashable = None

    @property
    def kind(self) -> frozenset[Hashable]:
        return frozenset((deed.order.verb, deed.order.words) for deed in self.deeds)


class _Devising:
    def __init__(self, table: Op) -> None:
        self.table, self.setting, self.ground = table, table.setting, in_inches(table.setting.board)
        self.team, self.locked = active(table, CELL), table.ledger.doors.locked
        goals = [goal for goal in unmet(table, CELL) if goal.kind in ("use", "take", "reach")]
        self.goals = sorted(goals, key=lambda goal: len(goal.after))
        self.places = [nodes_of(table, self.ground, goal) for goal in self.goals]
        self.home, self.route = self.team[0].at, 0
        """The route is the mask of doors for which schemes are being priced."""

    def _walk(self, start: Point, spots: Spots, opened: int) -> float:
        return float(self.ground.walk(start, self.locked & ~opened)[list(spots)].min(initial=inf))

    def routes(self) -> list[int]:
        """The shortest few sets of doors that lead to every objective, none with a door to spare."""
        found: list[int] = []
        sets = [0]
        for _ in range(MOST_DOORS + 1):
            sets = [each for each in sets if not any(each & known == known for known in found)]
            found += [each for each in sets if self._length(each) < inf]
            if len(found) >= 2 * MOST_ROUTES:
                break
            sets = sorted({each | 1 << door for each in sets for door in self._doors_ahead(each)})[: MOST_PRICED // 2]
        return sorted(found, key=self._length)[:MOST_ROUTES]

    def _length(self, opened: int) -> float:
        return sum(self._walk(self.home, spots, opened) for spots in self.places)

    def _doors_ahead(self, opened: int) -> list[int]:
        """The locked ones that can be walked up to."""
        doors = doors_in(self.table, self.locked & ~opened)
        near = (door for door in doors if self._walk(self.home, nodes_at_door(self.ground, door), opened) < inf)
        return [self.setting.board.door_index[door.id] for door in near]

    def _in_order(self, opened: int) -> list[Door]:
        order, passed = [], 0
        while ahead := [door for door in self._doors_ahead(passed) if opened >> door & 1]:
            order.append(self.setting.board.plan.doors[ahead[0]])
            passed |= 1 << ahead[0]
        return order

    # The means to one end. `walker` is the agent who needs it.

    def _detour(self, agent: Figure, walker: Figure, spots: Spots, opened: int) -> float:
        there = self._walk(agent.at, spots, opened)
        if agent != walker or there == inf:
            return A_WALKER + 2 * A_TURN * there / MOVE
        onward = min(self._walk(self.ground.point(spots[0]), each, self.route) for each in self.places)
        direct = min(self._walk(agent.at, each, self.route) for each in self.places)
        return A_TURN * max(0.0, there + onward - direct) / MOVE

    def _by_power(
        self, power: Power, subject: Id, serves: Id, steps: int, walker: Figure, opened: int
    ) -> Iterator[_Means]:
        """Close to, and from afar if it needs no line of sight."""
        order, spots = Order("psi", (power.word, subject)), spots_by(self.table, self.ground, subject)
        is_mind = power == book.MENTAL_PROBE
        for agent in self.team:
            deed = Deed(agent.id, order, subject, serves)
            if spots:
                cost = cost_of(self.table, agent, power, (steps, IN_VIEW if is_mind else 0))
                yield _Means((deed,), self._detour(agent, walker, spots, opened), cost)
            if power != book.PSYCHIC_STRENGTH:
                cost = cost_of(self.table, agent, power, (steps, AFAR))
                yield _Means((deed._replace(afar=True),), LOCATING * A_POINT * is_mind, cost)

    def _by_calling(self, subject: Id, walker: Figure) -> Iterator[_Means]:
        feared = {book.NULL, book.STALKER} & {each.role for each in self.setting.cast.values()}
        for means in means_of(self.table, walker):
            if not set(means.tags).isdisjoint(self.setting.tags[subject]):
                price = (AN_ASSET if means.asset else A_TALENT) + FOR_A_NULL * bool(feared & set(means.tags))
                deed = Deed(walker.id, Order("call", (subject, means.word)), subject, subject)
                yield _Means((deed,), price, spends=(means.name, means.asset or walker.id))

    def _reading(self, code: Id, walker: Figure, opened: int) -> Iterator[_Means]:
        for prop in untouched(self.table, "prop"):
            if code in self.setting.codes[prop.id]:
                steps = book.PAST.steps_for(self.setting.props[prop.id].ago)
                yield from self._by_power(book.PSYCHOMETRY, prop.id, code, steps, walker, opened)
        for who, _ in self.setting.staff:
            if code in self.setting.codes[who]:
                steps = book.TIME.steps_for(book.PROBE_SECONDS)
                yield from self._by_power(book.MENTAL_PROBE, who, code, steps, walker, opened)

    def _throwing(self, switch: Id, serves: Id, walker: Figure, opened: int) -> Iterator[_Means]:
        if switch in self.setting.coded:
            return
        if grams := self.setting.switches.get(switch):
            yield from self._by_power(book.REMOTE_MANIPULATION, switch, serves, MASS.steps_for(grams), walker, opened)
        for agent in self.team:
            detour = self._detour(agent, walker, spots_by(self.table, self.ground, switch), opened)
            yield _Means((Deed(agent.id, Order("use", (switch,)), switch, serves),), detour)

    def _opening(self, door: Door, walker: Figure, opened: int) -> Iterator[_Means]:
        barrier, unlocking = (
            self.setting.barriers[door.id],
            Deed(walker.id, Order("open", (door.id,)), door.id, door.id),
        )
        for agent in self.team:
            if door.id in keys_held(self.table, agent):
                detour = self._detour(agent, walker, nodes_at_door(self.ground, door), opened)
                yield _Means((unlocking._replace(who=agent.id),), detour)
        if barrier.kind != book.LOCK or door.pickable:
            power = book.REMOTE_MANIPULATION if barrier.kind == book.LOCK else book.PSYCHIC_STRENGTH
            yield from self._by_power(power, door.id, door.id, MASS.steps_for(barrier.grams), walker, opened)
        yield from self._by_calling(door.id, walker)
        keying = unlocking._replace(order=Order("use", (door.id,)))
        yield from (each._replace(deeds=(*each.deeds, keying)) for each in self._reading(door.id, walker, opened))
        for item, doors in self.setting.item_keys.items():
            if door.id in doors:
                detour = self._detour(walker, walker, spots_by(self.table, self.ground, item), opened)
                yield _Means((Deed(walker.id, Order("take", (item,)), item, door.id), unlocking), detour)
        for terminal, does in self.setting.terminals.items():
            if door.id in does.unlock:
                yield from self._throwing(terminal, door.id, walker, opened)

    def _best(self, every: Iterator[_Means]) -> list[_Means]:
        """The cheapest of each kind. With none, it is left to play."""
        kinds: dict[Hashable, _Means] = {}
        for means in sorted((each for each in every if each.price < inf), key=lambda each: self._price([each])):
            kinds.setdefault(means.kind, means)
        return list(kinds.values())[:MOST_FOR_ONE] or [_Means((), NO_MEANS)]

    # Whole schemes.

    def _price(self, chosen: Sequence[_Means]) -> float:
        spent, points = [each.spends for each in chosen if each.spends], Counter[Id]()
        if len(set(spent)) < len(spent):
            return inf
        for each in chosen:
            points.update({deed.who: each.points for deed in each.deeds[:1]})
        short = sum(max(0, own - self.setting.rules.pool_dice) for own in points.values())
        return sum(each.price for each in chosen) + A_POINT * points.total() + A_POINT_SHORT * short

    def walkers(self) -> Iterator[tuple[Figure, ...]]:
        """For each objective: all by one agent, or each by the next."""
        for first, step in product(range(len(self.team)), (0, 1) if self.goals[1:] and self.team[1:] else (0,)):
            yield tuple(self.team[(first + step * n) % len(self.team)] for n in range(len(self.goals)))

    def _for_goal(self, goal: Objective, walker: Figure, opened: int) -> Iterator[list[_Means]]:
        if goal.kind == "use" and lacks_code(self.table, goal.target):
            yield self._best(chain(self._reading(goal.target, walker, opened), self._by_calling(goal.target, walker)))
        order = Order(PASS) if goal.kind == "reach" else Order(goal.kind, (goal.target,))
        yield [_Means((Deed(walker.id, order, goal.target, goal=goal.id),))]

    def _switches(self, walker: Figure) -> Iterator[list[_Means]]:
        sought = {goal.target for goal in self.goals}
        effects = self.setting.terminals.items()
        helps = {name: A_CAMERA * len(does.disable) + A_LIGHT * len(does.darken) for name, does in effects}
        for name in islice((name for name in helps if helps[name] and name not in sought), MOST_SWITCHES):
            best = self._best(self._throwing(name, "", walker, 0))[:2]
            yield [_Means(()), *(each._replace(price=each.price - helps[name]) for each in best if each.deeds)]

    def _forgetting(self, agents: Sequence[Figure]) -> int:
        """The least that any of some agents would pay for Memory Editing. With none, it is the most that any would."""
        costs = {each.id: cost_of(self.table, each, book.MEMORY_EDITING, (AFAR,)) for each in self.team}
        return min((costs[each.id] for each in agents), default=max(costs.values()))

    def priced(self, route: int, walkers: Sequence[Figure]) -> Iterator[tuple[float, Sequence[_Means]]]:
        self.route = route
        steps, doors, opened = list(self._switches(walkers[0])), self._in_order(route), 0
        places = {walker.id: walker.at for walker in walkers}
        behind = [agent for agent in self.team if agent.id not in places]
        walking = A_WALKER * len(places) + A_MENDER * (self._forgetting(behind) - self._forgetting(self.team))
        for goal, spots, walker in zip(self.goals, self.places, walkers, strict=True):
            own, before = [], opened
            while doors and self._walk(walker.at, spots, opened) == inf:
                door = doors.pop(0)
                own.append(self._best(self._opening(door, walker, opened)))
                opened |= 1 << self.setting.board.door_index[door.id]
            *code, deed = self._for_goal(goal, walker, before)
            steps += [*code, *own, deed]
            walking += A_TURN * self._walk(places[walker.id], spots, opened) / MOVE
            places[walker.id] = self.ground.point(spots[0])
        walking += sum(A_TURN * dist(at, self.home) / MOVE for at in places.values())
        for chosen in islice(product(*steps), MOST_PRICED):
            yield walking + self._price(chosen), chosen


def schemes(table: Op) -> Iterator[Scheme]:
    """The cheapest, and then each time the cheapest for its unlikeness to those before."""
    if not active(table, CELL):
        return
    feel_for_stalkers(table)
    devising, kinds = _Devising(table), dict[frozenset[tuple[Id, Order]], tuple[float, Scheme]]()
    if not (devising.goals and all(devising.places)):
        return
    for route, walkers in product(devising.routes(), devising.walkers()):
        for price, chosen in devising.priced(route, walkers):
            scheme = tuple(deed for means in chosen for deed in means.deeds)
            kind = frozenset((deed.who if deed.goal else "", deed.order) for deed in scheme)
            if price < kinds.get(kind, (inf,))[0]:
                kinds[kind] = (price, scheme)
    shared = Counter[Hashable]()
    for _ in range(min(MOST_SCHEMES, len(kinds))):
        kind = min(kinds, key=lambda kind: kinds[kind][0] + UNLIKE * sum(shared[each] for each in kind) / len(kind))
        shared.update(kind)
        yield kinds.pop(kind)[1]
