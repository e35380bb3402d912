"""From a side's objectives to each figure's errand: where he is needed, and what he is to do there."""

from math import dist
from typing import Any, Generic, NamedTuple, TypeVar

from skirmish.ai import keys
from skirmish.ai.ground import Spots, ground_of
from skirmish.ai.searching import search_spot
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.plane import BASE
from skirmish.rules.mission.battles import camp_of, middle_of
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.objectives import KEPT, met, ready, required
from skirmish.rules.mission.state import (
    THING_RADIUS,
    F,
    MissionTable,
    TableOf,
    Thing,
    active,
    foes,
    friends,
    shut_in,
    stage_turn,
    thing_named,
    things,
)
from skirmish.rules.mission.varying import objectives_of

T = TypeVar("T", bound=TableOf[Any])

LAST_DASH = 4.0  # The inches beyond a move from which one who is escorted through a battle makes for the way out.
TURNS_IN_HAND = 3  # And the turns that he keeps to spare for that.


class Errand(NamedTuple):
    """To come within `near` of some spots, and give some orders there.

    `urge` is the worth of each inch or square gained, against that of a sure hit.
    """

    near: float
    urge: float
    spots: Spots = ()
    orders: tuple[Order, ...] = ()
    zone: Id = ""
    """One that he is to enter."""
    vital: bool = False
    """Whether the mission falls with him."""

    def to(self, spots: Spots, *orders: Order) -> "Errand":
        return self._replace(spots=spots, orders=orders)


def unmet(table: MissionTable, side: str) -> list[Objective]:
    """What a side has still to go and do."""
    return [goal for goal in required(table, side) if goal.kind not in KEPT and not met(table, goal)]


def pressing(table: MissionTable, side: str) -> list[Objective]:
    """Of that, what can be done now."""
    return [goal for goal in unmet(table, side) if ready(table, goal)]


def ways_out(table: MissionTable, side: str) -> list[Id]:
    return [goal.target for goal in objectives_of(table) if (goal.kind, goal.side) == ("escape", side)]


def leads_of(table: MissionTable, side: str) -> list[Point]:
    """Where a side last saw its enemies."""
    return [lead.at for lead in table.ledger.sightings if lead.side == side]


def last_known(table: MissionTable, who: Id) -> Point | None:
    """Where a figure is, or else where he was last seen."""
    if who in table.pieces:
        return table[who].at
    return next((lead.at for lead in table.ledger.sightings if lead.figure == who), None)


def carriers(table: MissionTable) -> set[Id]:
    return {thing.holder for thing in table.ledger.things if thing.holder}


def nearest(places: Path | list[Point], at: Point) -> Point:
    return min(places, key=lambda place: dist(place, at))


class Goals(Generic[T, F]):
    """Finds one figure's errand. A system overrides the kinds of errand, and the methods, in which its book differs."""

    move = 5.0  # How far a figure gets in a turn, in most books.
    working = Errand(near=0, urge=0.15)
    fetching = Errand(near=0, urge=0.15)
    entering = Errand(near=0, urge=0.15)
    holding = Errand(near=3, urge=0.15)
    finding = Errand(near=0, urge=0.12)
    stalking = Errand(near=3, urge=0.12)
    escorting = Errand(near=3, urge=0.12)
    covering = Errand(near=3, urge=0.08)  # Those who only stand by look to their own safety first.
    hunting = Errand(near=0, urge=0.3)  # With no gun, he is of no use until he gets there.
    searching = Errand(near=2, urge=0.06)

    def __init__(self, table: T, figure: F) -> None:
        self.table, self.figure, self.ground = table, figure, ground_of(table)

    def errand(self) -> Errand:
        """The first objective that he can help with. With none, he holds his post, hunts, or searches."""
        battle, enemy = self.table.setting.battle, self.table.setting.opponent(self.figure.side)
        for goal in unmet(self.table, self.figure.side) if battle else ():
            if (goal.kind, goal.target) == ("escort", self.figure.id) and (errand := self.hang_back(goal)):
                return errand
        goals = pressing(self.table, self.figure.side)
        # One who is being escorted has nothing else to do.
        goals.sort(key=lambda goal: (goal.kind, goal.target) != ("escort", self.figure.id))
        for goal in goals:
            if errand := self.towards(keys.before_the_lock(self.table, self.figure, goal)):
                return errand
        for goal in pressing(self.table, enemy) if battle else ():
            if errand := self.against(goal):
                return errand
        if post := self.post():
            return self.holding.to((self.ground.spot(post),))
        if places := self.quarry():
            return self.hunt(nearest(places, self.figure.at))
        return self.meet(camp_of(self.table, enemy)) or self.search(self.searching)

    def towards(self, goal: Objective) -> Errand | None:
        match goal.kind:
            case "use":
                return self.work(thing_named(self.table, goal.target, "terminal"))
            case "take":
                item = self.loot(goal)
                task = item and shut_in(self.table, item)
                return self.work(task) if task else item and self.fetch(item)
            case "defeat" if goal.id == keys.FOR_A_KEY:
                at = last_known(self.table, goal.target)
                return self.hunt(at) if at else self.search(self.finding)
            case "defeat":
                return self.seek(goal.target, self.stalking)
            case keys.SEARCH if at := keys.place_of(self.table, goal.target):
                return self.fetching.to(self.beside(at), Order("search", (goal.target,)))
            case keys.OPEN:
                door = keys.at_door(self.table, self.figure, goal.target)
                return self.entering.to(door[:1], Order("open", (goal.target,)))
            case keys.WAIT:
                return self.seek(goal.target, self.covering)
            case "escort" if goal.target not in self.table.pieces:
                return self.seek(goal.target, self.finding) or self.search(self.finding)
            case "escort" if goal.target != self.figure.id:
                return self.escort(goal)
            case "reach" | "escape" | "escort" | "hold":
                return self.enter(goal)
            case "deliver":
                return self.deliver(goal)
        return None

    # In a battle.

    def against(self, goal: Objective) -> Errand | None:
        """What keeps the enemy from an objective of theirs."""
        match goal.kind:
            case "hold" | "reach":
                return self.enter(goal)
            case "escort" if goal.target in self.table.pieces:
                return self.hunt(self.table[goal.target].at)
            case "escort" | "escape":
                return self.guard(goal.to or goal.target)
            case "deliver":
                item = thing_named(self.table, goal.target, "item")
                return self.intercept(item) if item.holder else self.holding.to(self.beside(item.at))
            case "take" | "use" | "defeat" if at := keys.place_of(self.table, goal.target):
                return self.holding.to(self.beside(at))
        return None

    def guard(self, zone: Id) -> Errand:
        return self.holding.to(self.beside(middle_of(self.table, zone)))

    def deliver(self, goal: Objective) -> Errand | None:
        item = thing_named(self.table, goal.target, "item")
        bearer = self.table.pieces.get(item.holder)
        if not item.holder:
            return self.fetch(item)
        if item.holder == self.figure.id:
            return self.enter(goal)
        if bearer and bearer.side == self.figure.side:
            return self.covering.to(self.beside(bearer.at))
        return self.intercept(item)

    def intercept(self, item: Thing) -> Errand | None:
        """An enemy has it. He is chased while he is in view, and else headed off."""
        if bearer := self.table.pieces.get(item.holder):
            return self.hunt(bearer.at)._replace(urge=self.fetching.urge)
        goals = pressing(self.table, self.table.setting.opponent(self.figure.side))
        return next((self.guard(goal.to) for goal in goals if goal.target == item.id and goal.to), None)

    def hang_back(self, goal: Objective) -> Errand | None:
        """One who is escorted keeps behind his friends, until the way out is open and near, or time is short."""
        way_out, others = self.ground.inside(goal.to), friends(self.table, self.figure)
        if not (way_out and others):
            return None
        ways = self.ground.towards(way_out, 0, 0)
        left, turns = ways.cost(self.figure.at), self.table.setting.turn_limit - stage_turn(self.table)
        is_near = left <= self.move + LAST_DASH and ready(self.table, goal)
        if is_near or left / self.move + TURNS_IN_HAND >= turns:
            return None
        hindmost = max(others, key=lambda friend: ways.cost(friend.at))
        return self.covering._replace(near=LAST_DASH, urge=self.entering.urge, vital=True).to(self.beside(hindmost.at))

    def meet(self, camp: Id) -> Errand | None:
        """With no enemy seen, they make for where he deployed, for as long as it takes to get there."""
        own = camp_of(self.table, self.figure.side)
        if not (camp and own):
            return None
        spots, start = self.beside(middle_of(self.table, camp)), self.beside(middle_of(self.table, own))[0]
        is_early = stage_turn(self.table) <= 1 + self.ground.towards(spots, 0, 0).costs[start] / self.move
        return self.searching.to(spots) if is_early else None

    # In any mission.

    def beside(self, at: Point, radius: float = BASE) -> Spots:
        """The spots to make for, to get at something."""
        return self.ground.beside(at, radius)

    def loot(self, goal: Objective) -> Thing | None:
        """The item that an objective names. For a sum of money, the dearest that is left."""
        if goal.target:
            return thing_named(self.table, goal.target, "item")
        loose = (item for item in things(self.table, "item") if not item.holder)
        return max(loose, key=lambda item: item.value, default=None)

    def work(self, thing: Thing) -> Errand | None:
        """The best at it goes, and the rest keep near him."""
        best = max(active(self.table, self.figure.side), key=lambda each: self.aptitude(each, thing))
        if self.aptitude(self.figure, thing) < self.aptitude(best, thing):
            return self.covering.to((self.ground.spot(best.at),))
        return self.operate(thing)

    def aptitude(self, figure: F, thing: Thing) -> float:
        return 0

    def operate(self, thing: Thing) -> Errand:
        return self.working.to(self.beside(thing.at, THING_RADIUS), Order("use", (thing.id,)))

    def fetch(self, item: Thing) -> Errand | None:
        at = self.table[item.holder].at if item.holder in self.table.pieces else item.at
        return self.fetching.to(self.beside(at, THING_RADIUS), Order("take", (item.id,)))

    def seek(self, who: Id, errand: Errand) -> Errand | None:
        at = last_known(self.table, who)
        return errand.to(self.beside(at)) if at else None

    def escort(self, goal: Objective) -> Errand:
        """They go ahead of their charge, and wait for him at the way out."""
        return self.escorting.to(self.ground.inside(goal.to))

    def enter(self, goal: Objective) -> Errand | None:
        zone = goal.to or goal.target
        spots = self.ground.inside(zone)
        return self.entering._replace(spots=spots, zone=zone, vital=goal.kind == "escort") if spots else None

    def post(self) -> Point | None:
        """Where he is to stay for now, if anywhere."""
        return None

    def quarry(self) -> list[Point]:
        """Where there are enemies to hunt."""
        return [foe.at for foe in foes(self.table, self.figure)] or leads_of(self.table, self.figure.side)

    def hunt(self, at: Point) -> Errand:
        return self.hunting.to(self.beside(at))

    def search(self, errand: Errand) -> Errand:
        return errand.to((search_spot(self.table, self.figure.side, self.move),))
