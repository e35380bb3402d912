"""What the expert's search is told of a chase on the track: what it may ignore, and a guess at how things stand."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from skirmish.ai.chase_odds import TURNS_OF_FIRE, evading_all, shot_down
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.values import Refused
from skirmish.engine.world import Table, World
from skirmish.rules.chases import Outlook, in_pursuit, quarry_of
from .. import book
from ..checks import Check
from ..state import Agent
from ..verbs import reveals_left
from .state import LOST, Ledger, Ride, Setting, Track, TrackWorld, aboard
from .turn import AT_ONCE, bands_gained, drive_check
from .verbs import NITRO, SLICK, guns_of, of_use, shot_at

HORIZON = 6  # Turns. Few chases last longer.
MOST_POINTS, MOST_FATE = 12, 3  # More are of little use, and make the tables slow to fill.
MOST_AT_ONCE = 8  # Points on one roll.
SAVED_BY_A_REROLL = 0.3  # The share of bad rolls that a second one makes good.
A_FATE = 8  # In hit points, for it turns one killing shot aside.
A_POINT = 0.04  # What each point that could be added to a shot adds to a vehicle's fire.
RARE = 1e-4
_GAINS = sorted(set(map(bands_gained, range(-AT_ONCE, AT_ONCE + 1))))

Die = bool | None
"""Whether a driver's die explodes; None once it has been rolled."""


class Duel(NamedTuple):
    """One of our vehicles against one of theirs. `edge` is our bonus less theirs."""

    edge: int
    ours: Die
    theirs: Die
    fleeing: bool


class Driver(NamedTuple):
    """What he adds to a roll, speed included: as a rule, and `now`, which may be with the die."""

    ride: Ride
    usual: int
    now: int
    die: Die
    points: int
    fate: int


@lru_cache(1024)
def _bands(duel: Duel, more: int) -> tuple[tuple[int, float], ...]:
    """The bands that we may gain with so many `more` points, and their chances."""
    bare = Check("", "", "", "", "", (Modifier("", 0),), False, 0)
    ours, theirs = (
        {0: 1.0} if die is None else {n: float(p) for n, p in bare._replace(explodes=die).totals().items() if p > RARE}
        for die in (duel.ours, duel.theirs)
    )
    found = defaultdict[int, float](float)
    for our_roll, share in ours.items():
        for their_roll, other in theirs.items():
            found[bands_gained(duel.edge + more + our_roll - their_roll)] += share * other
    return tuple((bands, share) for bands, share in found.items() if share > RARE)


class Means(NamedTuple):
    """What our driver has left."""

    points: int
    fate: int
    turns: int


@lru_cache(10_000)
def _rolling(now: Duel, usual: Duel, gap: int, means: Means, most: int) -> float:
    """Our chance if nobody fires and we spend well, with up to `most` points to be added to this turn's roll."""
    best, (points, fate, turns) = 0.0, means
    for spent in range(min(points, most) + 1):
        after = _rolled(usual, gap, Means(points - spent, fate, turns - 1), now.ours is not None)
        best = max(best, sum([share * after[gained] for gained, share in _bands(now, spent)]))
    return best


@lru_cache(10_000)
def _rolled(usual: Duel, gap: int, means: Means, mendable: bool) -> dict[int, float]:
    """The same, for each number of bands that a roll gains. Fate may yet save one that is `mendable`."""
    held = _between_turns(usual, gap, means._replace(fate=means.fate - 1)) if means.fate and mendable else 0.0
    found = {}
    for gained in _GAINS:
        worth = _between_turns(usual, gap + (gained if usual.fleeing else -gained), means)
        saved = 0.0 if gained >= 0 else 1.0 if gained == -1 else SAVED_BY_A_REROLL
        found[gained] = worth + saved * max(0.0, held - worth)
    return found


def _between_turns(usual: Duel, gap: int, means: Means) -> float:
    if not book.MELEE < gap < LOST:
        return float((gap >= LOST) == usual.fleeing)
    return _rolling(usual, usual, gap, means, MOST_AT_ONCE) if means.turns else 0.0


class _Standing:
    """Each pursuer is set against the quarry alone, and the guns are allowed for afterwards."""

    def __init__(self, setting: Setting, world: TrackWorld) -> None:
        self.table = table = Table(setting, world)
        self.quarry, self.pursuers = quarry_of(table), in_pursuit(table)
        self.to_come = {(step.name, *step.args[:1]) for step in world.agenda}
        self.driving = ("close_up",) in self.to_come
        self.turns = min(HORIZON, setting.turn_limit - table.turn + self.driving)
        """Those in which the gaps are still to change."""

    def worth(self, side: str) -> float:
        quarry, fleeing = self.quarry, side == self.quarry.side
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
        usual = ride.speed + check.bonus - check.borrowed - ride.boost
        now = ride.speed + (check.bonus if ride.rolled is None else ride.rolled)
        return Driver(ride, usual, now, check.explodes, min(MOST_POINTS, points), min(MOST_FATE, fate))

    def _driving(self, ours: Driver, theirs: Driver) -> tuple[float, float]:
        """Our chance of winning by driving alone, and of doing so on the next roll."""
        fleeing, gap = ours.ride is self.quarry, max(ours.ride.gap, theirs.ride.gap)
        # Only our own points are counted one by one.
        usual = Duel(ours.usual - theirs.usual - (theirs.points >= book.FAVOUR), ours.die, theirs.die, fleeing)
        now, most = usual, MOST_AT_ONCE
        if self.driving:
            own, other = (each.die if each.ride.rolled is None else None for each in (ours, theirs))
            now = Duel(ours.now - theirs.now, own, other, fleeing)
            most *= ("take_the_wheel", ours.ride.id) in self.to_come
        if not self.turns:
            return 0.0, 0.0
        wins, at_once = (_rolling(now, usual, gap, Means(ours.points, ours.fate, n), most) for n in (self.turns, 1))
        return wins, at_once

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
                usual = book.WEAPONS[gun.weapon].usual - armor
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


OUTLOOK = Outlook(
    rests=frozenset({"take_the_wheel", "drive", "close_up", "take_aim"}),
    worth=lambda setting, world, side: _Standing(setting, world).worth(side),
    tidy=_tidy,
    gist=_gist,
    span=lambda setting: setting.turn_limit,
)
