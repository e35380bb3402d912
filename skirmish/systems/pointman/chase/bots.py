"""The careful bot of a chase, and the outlook that the expert has on one."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple

from skirmish.ai.chase_odds import TURNS_OF_FIRE, evading_all, shot_down
from skirmish.ai.choosing import careful_bot
from skirmish.engine.questions import Order
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.values import Refused
from skirmish.engine.world import Table, World
from skirmish.rules.chases import Outlook, in_pursuit, quarry_of, rivals, vehicle_of
from skirmish.rules.reactions import react
from skirmish.rules.schema import fold
from .. import book
from ..attacks import REACTIONS
from ..book import CLOSE, FAR, PISTOL, WEAPONS
from ..checks import Check
from ..state import Agent
from ..verbs import reveals_left
from .state import LOST, Ledger, Ride, Setting, Track, TrackWorld, aboard
from .turn import AT_ONCE, bands_gained, drive_check
from .verbs import NITRO, SHIELD, SLICK, guns_of, of_use, shot_at


def _driving(table: Track, agent: Agent, key: int) -> Iterator[Order]:
    """Gadgets and the group's points are kept for a roll that could end the chase."""
    ride = vehicle_of(table, agent.id)
    gap = min(other.gap for other in rivals(table, ride)) if ride.id == quarry_of(table).id else ride.gap
    if (gap <= CLOSE or gap == FAR) and not ride.boost and not agent.borrowed:
        yield from (Order("reveal", (fold(item),)) for item in (SLICK, NITRO))
        if points := min(2, table.ledger.group[0]):
            yield Order("borrow", (str(points),))


def _shooting(table: Track, agent: Agent, key: int) -> Iterator[Order]:
    """Each shot is worth its chance, times the share that it should take of what keeps a vehicle going."""
    ride, ideas = vehicle_of(table, agent.id), []
    if any(each.hp < each.dossier.hp for each in aboard(table, ride)):
        yield Order("reveal", (fold(SHIELD),))
    for other in rivals(table, ride):
        crew = aboard(table, other)
        for gun, target in ((gun, target) for gun in guns_of(table, agent) for target in (other.id, crew[0].id)):
            with suppress(Refused):
                attack, kind = shot_at(table, agent, gun, target), WEAPONS[gun.weapon]
                usual = kind.usual + max(1, attack.check.bonus + 3.5 - attack.aims[0].need)
                whole = attack.aims[0].whom == other.id
                share = (usual - other.make.armor) / other.body if whole else usual / sum(each.hp for each in crew)
                worth = float(attack.check.chance()) * min(1, share) / (1 + other.gap)
                ideas.append((-worth, Order("shoot", (target, fold(gun.weapon)))))
    yield from (order for worth, order in sorted(ideas) if worth < 0)
    if not guns_of(table, agent):
        yield Order("reveal", (PISTOL,))


careful = careful_bot({"drive": _driving, "shoot": _shooting}, otherwise=partial(react, REACTIONS))


# What the expert's search may ignore, and its guess at how things stand.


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
