"""What the expert's search of a chase may ignore, and its guess at how things stand."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import lru_cache, partial, reduce
from typing import Any, NamedTuple

import numpy as np

from skirmish.ai.chase_odds import TURNS_OF_FIRE, evading_all, shot_down
from skirmish.engine.questions import Choose, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.scene import FAST, SLOW
from skirmish.engine.values import Refused
from skirmish.engine.world import Table, World
from skirmish.rules.chases import Course, Outlook, in_pursuit, quarry_of, vehicle_of
from skirmish.rules.mission.state import stage_turn
from skirmish.rules.schema import fold
from .. import book
from ..state import Agent
from ..verbs import reveals_left
from .duels import (
    MOST_AT_ONCE,
    MOST_FATE,
    MOST_ON_A_ROUTE,
    MOST_POINTS,
    Chances,
    Die,
    Duel,
    Means,
    ahead,
    on_a_road,
    rolling,
)
from .roads import PUSHED, ROADS, roads_open
from .state import Ledger, Ride, Setting, Track, TrackWorld, aboard, road_of
from .turn import drive_check, lookouts_in
from .verbs import NITRO, SHIELD, SLICK, guns_of, of_use, pushes_left, shot_at

HORIZON = 6  # Turns. Few chases last longer.
A_FATE = 8  # In hit points, for it turns one killing shot aside.
A_POINT = 0.04  # What each point that could be added to a shot adds to a vehicle's fire.


class Driver(NamedTuple):
    """What he adds to a roll, speed included: as a rule, and `now`, which may be with the die."""

    ride: Ride
    usual: int
    now: int
    die: Die
    points: int
    fate: int
    busy: int
    """The lookouts that he will lack in his next roll, since they have fired."""


class _Standing:
    """Each pursuer is set against the quarry alone, and the guns are allowed for afterwards."""

    def __init__(self, setting: Setting, world: TrackWorld, side: str, only: str) -> None:
        """`only` is the one road that the quarry takes, if it keeps to one."""
        self.side = side
        self.roads = (only,) if only else tuple(roads_open(bystanders=setting.rules.bystanders))
        self.table = table = Table(setting, world)
        self.quarry, self.pursuers = quarry_of(table), in_pursuit(table)
        self.to_come = {(step.name, *step.args[:1]) for step in world.agenda}
        self.driving = ("close_up",) in self.to_come
        self.turns_left = setting.turn_limit - stage_turn(table) + self.driving
        self.turns = min(HORIZON, self.turns_left)
        """Those in which the gaps are still to change."""

    def worth(self) -> float:
        quarry, fleeing = self.quarry, self.side == self.quarry.side
        if quarry.status != "active":
            return float(not fleeing)
        chances, danger, fled = [], 0.0, self._driver(quarry)
        for ride in self.pursuers:
            chasing = self._driver(ride)
            wins, at_once = self._driving(fled, chasing) if fleeing else self._driving(chasing, fled)
            later = sum((1 - at_once) ** (turn + 1) for turn in range(min(self.turns, TURNS_OF_FIRE - 1)))
            evades = wins if fleeing else 1 - wins
            danger += self._fire(ride, quarry, later)
            chances.append(evades + (1 - evades) * shot_down(self._fire(quarry, ride, later) / len(self.pursuers), 1))
        away = evading_all(chances) * (1 - shot_down(danger, 1))
        return away if fleeing else 1 - away

    def _driver(self, ride: Ride) -> Driver:
        table, agent, check = self.table, aboard(self.table, ride)[0], drive_check(self.table, ride)
        points = fate = 0
        if ride.side == book.AGENTS:  # The opposition has no group, and rolls first, with no number to spend Fate on.
            points = table.ledger.group[book.ATTRIBUTES.index(book.POINTMAN)] - check.borrowed
            fate = agent.fate + agent.may_use(book.LUCKY_DEVIL)
        if reveals := reveals_left(table, agent):
            points += book.FAVOUR * min(reveals, len(of_use(table, agent, driving=True).keys() & {SLICK, NITRO}))
        if ride.side == self.side:
            points += PUSHED * pushes_left(table, ride)
        road = road_of(table) if ride is self.quarry else None
        bonus = check.bonus - (road.bonus if road else 0)
        # In the long run it is best for passengers to look out, and so they are taken to.
        busy = lookouts_in(table, ride._replace(gunners=())) - lookouts_in(table, ride)
        usual = ride.speed + bonus - check.borrowed - ride.boost - PUSHED * ride.pushed + busy
        now = ride.speed + (bonus if ride.rolled is None else ride.rolled)
        return Driver(ride, usual, now, check.explodes, points, min(MOST_FATE, fate), busy)

    def _driving(self, ours: Driver, theirs: Driver) -> tuple[float, float]:
        """Our chance of winning by driving alone, and of doing so on the next roll."""
        fleeing, gap = ours.ride is self.quarry, max(ours.ride.gap, theirs.ride.gap)
        # Only our own points are counted one by one.
        usual = Duel(ours.usual - theirs.usual - (theirs.points >= book.FAVOUR), ours.die, theirs.die, fleeing)
        now, most = usual._replace(edge=usual.edge - ours.busy + theirs.busy), MOST_AT_ONCE
        if self.driving:
            own, other = (each.die if each.ride.rolled is None else None for each in (ours, theirs))
            now = Duel(ours.now - theirs.now, own, other, fleeing)
            most *= ("take_the_wheel", ours.ride.id) in self.to_come
        if not self.turns:
            return 0.0, 0.0
        if self.table.setting.rules.routes:
            return float(self._on_a_route(now, usual, most)[gap, min(MOST_ON_A_ROUTE, ours.points), ours.fate]), 0.0
        points = min(MOST_POINTS, ours.points)
        wins, at_once = (rolling(now, usual, gap, Means(points, ours.fate, n), most) for n in (self.turns, 1))
        return wins, at_once

    def _on_a_route(self, now: Duel, usual: Duel, most: int) -> Chances:
        ledger = self.table.ledger
        chosen = self.driving and ("choose_road",) not in self.to_come
        covered = {word: ROADS[word].miles for word in ((ledger.road,) if chosen else self.roads)}
        later = (self.turns_left - 1) * max(ROADS[word].miles for word in self.roads)
        in_time = [word for word, miles in covered.items() if miles + later >= ledger.miles]
        if usual.fleeing and not in_time:
            return 0 * ahead(usual, 0, self.roads)
        each = [on_a_road(now, usual, ledger.miles, self.roads, word, most) for word in in_time or covered]
        best: Chances = reduce(np.maximum if usual.fleeing else np.minimum, each)
        return best

    def _fire(self, ride: Ride, other: Ride, later: float) -> float:
        """The share that a vehicle's guns may take of what keeps another going, in this turn and so many `later`."""
        table, total = self.table, 0.0
        riders, crew = aboard(table, ride), aboard(table, other)
        health = sum(each.hp + A_FATE * each.fate for each in crew)
        for agent in riders:
            mounts = ride.mounts if agent is riders[-1] else ()
            if agent.weapons or mounts:
                seat = Ride(ride.id, "", ride.side, ride.kind, (riders[0].id, agent.id), 1, 0, mounts, ride.gap)
                mark = Ride(other.id, "", other.side, other.kind, (crew[0].id,), 1, 0, (), other.gap)
                dents, wounds = _damage(table.setting, agent, seat, crew[0], mark._replace(shielded=other.shielded))
                shots = later + (("take_aim", agent.id) in self.to_come)
                total += shots * max(dents / max(1, other.body), wounds / health)
        return total * (1 + A_POINT * max(table.ledger.group)) if ride.side == book.AGENTS else total


@lru_cache(4096)
def _damage(setting: Setting, agent: Agent, own: Ride, driver: Agent, other: Ride) -> tuple[float, float]:
    """What his best shot does on average to a vehicle, and to its driver."""
    pieces = dict.fromkeys(own.crew, agent._replace(id="")) | {agent.id: agent, driver.id: driver}
    table: Track = Table(setting, World(pieces, Ledger((own, other)), ()))

    def shots(target: str, armor: int) -> Iterator[float]:
        for gun in guns_of(table, agent):
            with suppress(Refused):
                attack = shot_at(table, agent, gun, target)
                margins = ((total - attack.aims[0].need, share) for total, share in attack.check.totals().items())
                usual = agent.weapon(gun.weapon).usual - armor
                yield sum(float(share) * max(0, usual + margin) for margin, share in margins if margin >= 0)

    dents = max(shots(other.id, other.make.armor), default=0.0) if other.make.body else 0.0
    return dents, max(shots(driver.id, 0), default=0.0)


def _gist(roll: Roll[Any], reading: Hashable) -> Hashable:
    return None if roll.key == "location" else reading


def _tidy(setting: Setting, world: TrackWorld) -> TrackWorld:
    """The order in which gadgets were revealed does not matter."""
    pieces = {
        who: agent._replace(revealed=tuple(sorted(agent.revealed))) if agent.revealed[1:] else agent
        for who, agent in world.pieces.items()
    }
    return world._replace(pieces=pieces)


def _worth(setting: Setting, world: TrackWorld, side: str, only: str = "") -> float:
    return _Standing(setting, world, side, only).worth()


def _is_worth_a_thought(setting: Setting, world: TrackWorld, question: Choose[Any], order: Order) -> bool:
    """On a route the group's points and concealed items are worth more at the wheel than on a shot."""
    if not setting.rules.routes or question.key != "shoot" or order.verb not in ("borrow", "reveal"):
        return True
    table: Track = Table(setting, world)
    agent = table[question.figure]
    if order.words == (fold(SHIELD),):
        return any(each.hp < each.dossier.hp for each in aboard(table, vehicle_of(table, agent.id)))
    return order.verb == "reveal" and not guns_of(table, agent)


def _keeps_to(word: str, setting: Setting, world: TrackWorld, question: Choose[Any], order: Order) -> bool:
    if question.key != "road":
        return _is_worth_a_thought(setting, world, question, order)
    return (order.words[0] if order.words else world.ledger.road) == word


def _courses(setting: Setting, start: TrackWorld, side: str) -> tuple[Course, ...]:
    if not setting.rules.routes or side != start.ledger.rides[0].side:
        return ()
    return tuple(
        Course(
            f"Keep to the {ROADS[word].title.lower()}",
            f"Take the {ROADS[word].title.lower()} in every turn",
            OUTLOOK._replace(worth=partial(_worth, only=word), allows=partial(_keeps_to, word)),
        )
        for word in (FAST, SLOW)
    )


OUTLOOK: Outlook = Outlook(
    courses=_courses,
    allows=_is_worth_a_thought,
    foresees_spending=lambda setting: setting.rules.routes,
    rests=frozenset({"choose_road", "take_the_wheel", "drive", "close_up", "take_aim"}),
    worth=_worth,
    tidy=_tidy,
    gist=_gist,
    span=lambda setting: setting.turn_limit,
)
