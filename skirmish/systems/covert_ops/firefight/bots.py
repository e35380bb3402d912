"""The careful bot: it moves near its errand, with a shot and out of harm's way, and fights while the odds are good."""

from collections.abc import Iterator
from contextlib import suppress
from math import dist

import numpy as np

from skirmish.ai.choosing import careful_bot
from skirmish.ai.goals import Errand, Goals, carriers
from skirmish.ai.ground import Spots, in_squares
from skirmish.ai.positioning import best_few, corners, nearest_few, within_reach
from skirmish.engine.questions import Order
from skirmish.engine.values import Point, Refused
from skirmish.geometry.segments import Floats, Indices
from skirmish.geometry.squares import apart
from skirmish.rules.mission.darkness import dark_squares
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.squares import taken_by_foes
from skirmish.rules.mission.state import Thing, active, foes, friends, touching
from ..book import BANDS, BURST_ROUNDS, FRAG, through
from ..checks import EXTRA_ACTION, WORTH_A_TRY, needed
from ..combat import HELD, STYLES, TRICK, damage_code, modes, worth_reloading
from ..people import Person
from . import creeping, quiet
from .book import BINDING, BLAST, HINDERED, MOST_ACTIONS, REACHES, SCATTER, THROW
from .state import Fight
from .verbs.attacks import GRENADE_WORDS, blow_check, caught, check_to_hit, chosen_mode, throw_check
from .verbs.moving import furthest
from .verbs.talk import INTERROGATE, INTIMIDATE, contest_checks, is_hopeless
from .verbs.tasks import can_help, pick_check
from .wounds import lost, react

GUARDING = 4  # Squares from a friend: near enough to cover him, and out of one grenade's way.
CAUTION = 0.35  # What a hit taken weighs against a hit given. With more, nobody advances.
ARRIVAL = 0.5  # Being able to get to work is worth half a sure hit.
IN_THE_ZONE = 9  # Entering the zone that he is sent to outweighs any fight.
RESTLESSNESS = 0.002  # The cost of a square walked, so that of two equal squares the nearer wins.
LOCKED_OUT = 1_000  # In place of an infinite walk, which cannot be compared.
TRIES = 4  # The rules may refuse the best square.

WORTH_A_ROUND = 15  # The least score at which a further shot is worth its ammunition.
WORTH_A_BURST = 25  # And a further burst.
WORTH_A_GRENADE = 40  # Below this score a throw too often comes down among friends.
WORTH_AN_AMBUSH = 50  # About the chance in a hundred that a first shot fells its man.
QUIET_URGE = 0.15  # With nobody shooting, even one who only covers the others keeps up.
QUIET_TRIES = 12
CONSIDERED = 3  # Each enemy considered costs a trace of the line to him.


Idea = tuple[float, Order]


def ideas_for(table: Fight, person: Person, key: int) -> Iterator[Order]:
    errand = FightGoals(table, person).errand()
    if not table.ledger.alarm:
        yield from _quiet_ideas(table, person, errand)
        return
    yield from errand.orders
    if person.working:
        errand = errand._replace(orders=())
    if not person.moved and not person.working:
        yield from (Order("move", points=(square,)) for square in better_squares(table, person, errand))
    yield from opening(table, person, errand)
    if person.actions >= MOST_ACTIONS:
        return
    enemies = _in_sight(table, person)
    attacks = sorted((idea for foe in enemies for idea in _attacks(table, person, foe)), key=lambda idea: -idea[0])
    if attacks and not person.moved and attacks[0][1].verb == "shoot":
        yield Order("aim")
    yield from _throws(table, person, enemies)
    yield from (order for _, order in attacks)
    yield from _chores(table, person, errand, quiet=not enemies)


def _quiet_ideas(table: Fight, person: Person, errand: Errand) -> Iterator[Order]:
    """He attacks only whom he must, or a lone guard in his way whom a silenced gun will likely drop."""
    for foe in _in_sight(table, person):
        if creeping.must_fall(table, person, foe):
            yield from (order for _, order in sorted(_attacks(table, person, foe), key=lambda idea: -idea[0]))
        elif person.silencer and not person.actions and _is_in_the_way(table, person, foe, errand):
            shots = ((worth, order) for worth, order in _attacks(table, person, foe) if order.verb == "shoot")
            for worth, order in shots:
                if worth >= WORTH_AN_AMBUSH and quiet.is_silenced(
                    person, chosen_mode(table, person, foe, order.words[1]).gun
                ):
                    yield from (Order("aim"), order)
    yield Order("conceal")
    if creeping.is_better_unarmed(table, person, place_of(table, errand)):
        yield Order("ditch")
    yield from errand.orders
    if not person.moved and not person.working:
        yield from _creep(table, person, errand)
    yield from opening(table, person, errand)
    yield from _chores(table, person, errand, quiet=True)


def _is_in_the_way(table: Fight, person: Person, foe: Person, errand: Errand) -> bool:
    way = table.setting.board.squares.way(person.at, place_of(table, errand), 0)
    watched = (at for at in way.path if at in quiet.watched(table, foe)) if way else ()
    return any(not quiet.blends_in(table, person, at) for at in watched) and creeping.is_alone(table, person, foe)


def _creep(table: Fight, person: Person, errand: Errand) -> Iterator[Order]:
    """The moves that beat standing still, once the risk of each is counted. They go round the cones if they can."""
    squares, locked = table.setting.board.squares, table.ledger.doors.locked
    now, to_come, dread = (
        creeping.cones_now(table, person),
        creeping.cones_to_come(table, person),
        creeping.dread(table),
    )
    near, _, worth = _errand_worth(table, person, errand._replace(urge=max(errand.urge, QUIET_URGE)))
    places = [squares.points[n] for n in near.tolist()]
    ends = worth - dread * np.array([creeping.risk_of((at,), now, to_come | now) for at in places])
    staying = worth[near == squares.index(person.at)].max(initial=-np.inf)
    staying -= dread * creeping.risk_of((person.at,), now, to_come)
    moves, blocked = [], taken_by_foes(table, person)
    for n in best_few(ends, QUIET_TRIES):
        ways = (squares.way(person.at, places[n], locked, blocked, shunned) for shunned in (tuple(sorted(now)), ()))
        if way := next((way for way in ways if way and way.path[1:] and way.cost <= furthest(person)), None):
            moves.append((worth[n] - dread * creeping.risk_of(way.path, now, to_come), way.path))
    moves.sort(key=lambda move: -move[0])
    yield from (Order("move", points=corners(path)) for value, path in moves if value > staying + 1e-6)


careful = careful_bot({"turn": ideas_for}, otherwise=react)


def _in_sight(table: Fight, person: Person) -> list[Person]:
    """The nearest few. The estimate spares tracing the lines to those who are plainly hidden."""
    board, shut = table.setting.board, table.ledger.doors.shut
    ground, here = in_squares(board), board.squares.index(person.at)
    seen = [foe for foe in nearest_few(foes(table, person), person.at) if ground.seen(foe.at, shut)[here]]
    return sorted(seen, key=lambda foe: (foe.swayed, apart(person.at, foe.at)))[:CONSIDERED]


def _attacks(table: Fight, person: Person, foe: Person) -> Iterator[Idea]:
    """Each is worth its chance, times the share of the enemy's BP that it should take."""
    for mode in modes(person, STYLES):
        if mode.style != HELD and dict(person.guns)[mode.gun] >= mode.rounds:
            with suppress(Refused):
                target = check_to_hit(table, person, foe, chosen_mode(table, person, foe, mode.word)).target
                dice, plus = damage_code(person, mode)
                damage = through(dice * 11 // 2 + plus, person.ammunition, foe.dr, halvings=mode.style == TRICK)
                if target >= (WORTH_A_BURST if mode.burst else WORTH_A_ROUND) or not person.actions:
                    share = min(1.2, max(1, damage) / foe.bp)
                    yield needed(target) * share - mode.rounds, Order("shoot", (foe.id, mode.word))
    if touching(table, person.at, foe.at) and (target := blow_check(person, foe).target) > 0:
        damage = max(1, (5 if person.hand_weapon else 3) - foe.dr)
        yield target * min(1, damage / foe.bp), Order("strike", (foe.id,))
    if foe.dossier.minor and INTIMIDATE not in foe.heard and apart(person.at, foe.at) <= REACHES[0]:
        ours, theirs = contest_checks(person, foe, INTIMIDATE)
        if ours.target >= 2 * WORTH_A_ROUND:
            yield needed(ours.target) * (1 - needed(theirs.target) / 100), Order(INTIMIDATE, (foe.id,))


def _throws(table: Fight, person: Person, enemies: list[Person]) -> Iterator[Order]:
    if not person.grenades or throw_check(person).target < WORTH_A_GRENADE:
        return
    for foe in enemies:
        if BLAST + SCATTER <= apart(person.at, foe.at) <= THROW:
            victims = caught(table, foe.at)
            worth = sum(1 if victim.dossier.minor else 2 for victim in victims)
            if worth > 1 and all(victim.side != person.side for victim in victims):
                kind = FRAG if FRAG in person.grenades else person.grenades[0]
                yield Order("throw", (next(word for word in GRENADE_WORDS if GRENADE_WORDS[word] == kind),), (foe.at,))


def _chores(table: Fight, person: Person, errand: Errand, *, quiet: bool) -> Iterator[Order]:
    board, doors = table.setting.board, table.ledger.doors
    if person.actions > 2:
        return
    if worth_reloading(person, WORTH_A_TRY) and person.guns[0][1] < (BURST_ROUNDS - 2 if quiet else 1):
        yield Order("reload")
    if quiet and lost(person) >= BINDING:
        yield Order("bind")
    locks = [board.plan.doors[n].id for n in table.setting.space.doors_at_hand(person.at) if doors.locked >> n & 1]
    hopeful = locks and (not person.actions or pick_check(table, person).target >= WORTH_A_TRY)
    if hopeful and not board.squares.way(person.at, place_of(table, errand), doors.locked):
        yield from (Order(verb, (door,)) for verb in ("open", "pick") for door in locks)
    if any(order.verb == "work" for order in errand.orders):
        captives = (p for p in table.pieces.values() if p.status == "surrendered")
        yield from (Order(INTERROGATE, (p.id,)) for p in captives if not is_hopeless(person, p, INTERROGATE))


# Where he is needed, and which square he takes.


class FightGoals(Goals[Fight, Person]):
    """Each errand is to one square."""

    move = 8.0  # A usual MOV.
    working = Errand(near=1.5, urge=0.09)
    fetching = Errand(near=1.5, urge=0.2)
    entering = Errand(near=0, urge=0.2)
    holding = Errand(near=3, urge=0.1)
    stalking = Errand(near=3, urge=0.04)
    following = Errand(near=3, urge=0.05)
    escorting = Errand(near=GUARDING, urge=0.05)
    covering = Errand(near=GUARDING + 2, urge=0.06)
    shooting = Errand(near=3, urge=0.03)  # A gun does its work from afar, so cover comes first.
    hunting = Errand(near=1.5, urge=0.5)
    searching = Errand(near=2, urge=0.05)

    def beside(self, at: Point, radius: float = 0) -> Spots:
        return (self.ground.spot(at),)

    def work(self, thing: Thing) -> Errand | None:
        """The best man for it goes, with whoever is good enough to help him. The rest keep guard."""
        task, person = self.table.setting.tasks[thing.id], self.figure
        able = [p for p in active(self.table, person.side) if thing.id not in p.botched]
        able = [p for p in able if p.scores[task.skill] or not task.points]
        if not able:
            return None
        best = max(able, key=lambda p: p.scores[task.skill] if task.points else -dist(p.at, thing.at))
        if person.id == best.id or (task.points and person in able and can_help(person, best, task.skill)):
            return self.working.to(self.beside(thing.at), Order("work", (thing.id,)))
        return self.covering.to(self.beside(thing.at))

    def fetch(self, item: Thing) -> Errand | None:
        return self.seek(item.holder, self.following) if item.holder else super().fetch(item)

    def escort(self, goal: Objective) -> Errand:
        if self.table.setting.battle:
            return self.guard(goal.to)
        return self.escorting.to(self.beside(self.table[goal.target].at))

    def enter(self, goal: Objective) -> Errand:
        board, zone, holders = self.ground.board, goal.to or goal.target, carriers(self.table)
        middle = board.zone_shapes[zone].point_on_surface()
        at = board.squares.nearest_stand((middle.x, middle.y))
        carrier = next((friend for friend in friends(self.table, self.figure) if friend.id in holders), None)
        # Nobody leaves before the prize does, in case it has to be picked up again.
        if goal.kind == "escape" and carrier and self.figure.id not in holders:
            return self.holding._replace(near=max(GUARDING, dist(at, carrier.at) - 2 * GUARDING)).to(self.beside(at))
        return self.entering._replace(zone=zone).to(self.beside(at))

    def post(self) -> Point | None:
        return None if carriers(self.table) else self.table.setting.posts.get(self.figure.id)

    def quarry(self) -> list[Point]:
        holders = carriers(self.table)
        return [foe.at for foe in foes(self.table, self.figure) if foe.id in holders] or super().quarry()

    def hunt(self, at: Point) -> Errand:
        person = self.figure
        can_shoot = any(left for _, left in person.guns) or (person.guns and person.reloads)
        return (self.shooting if can_shoot else self.hunting).to(self.beside(at))


def place_of(table: Fight, errand: Errand) -> Point:
    return table.setting.board.squares.points[errand.spots[0]]


def _reach(person: Person) -> float:
    return max((REACHES[BANDS.index(person.gun(gun).reach)] for gun, left in person.guns if left), default=0)


def _distances(table: Fight, person: Person, goal: Point) -> Floats:
    """The walk from each square to a goal. If locks bar every way, it leads up to one of them."""
    ground = in_squares(table.setting.board)
    walks = ground.walk(goal, table.ledger.doors.locked)
    if np.isfinite(walks[ground.spot(person.at)]):
        return walks
    return ground.walk(goal, table.ledger.jammed | table.setting.unpickable & table.ledger.doors.locked)


def opening(table: Fight, person: Person, errand: Errand) -> Iterator[Order]:
    """Two who block each other at a shut door would wait for ever, unless one opens it. Fog may hide the other."""
    board, doors = table.setting.board, table.ledger.doors
    for door in (door for door in table.setting.space.doors_at_hand(person.at) if doors.shut >> door & 1):
        way = board.squares.way(place_of(table, errand), person.at, doors.locked) if table.setting.fog else None
        ahead = way and way.path[1:] and board.squares.doors_between(*way.path[-2:]) >> door & 1
        if ahead or any(door in table.setting.space.doors_at_hand(foe.at) for foe in foes(table, person)):
            yield Order("open", (board.plan.doors[door].id,))


def _under_fire(table: Fight, person: Person, near: Indices, costs: Floats) -> Floats:
    """His best shot from each of some squares, less the shots that he invites there."""
    ground, dark = in_squares(table.setting.board), dark_squares(table)
    skill = person.scores["soldier"] + EXTRA_ACTION * (person.actions + (costs > person.scores["mov"]))
    unlit = np.array([ground.point(n) in dark for n in near.tolist()]) if dark else 0
    best, danger, reach = np.zeros(len(near)), np.zeros(len(near)), _reach(person)
    for foe in nearest_few(foes(table, person), person.at):
        if foe.swayed or not (seen := ground.seen(foe.at, table.ledger.doors.shut)[near]).any():
            continue
        spaces, covered, covering = ground.outlook(foe.at, near)
        ours = skill + HINDERED * (covering * 1 + (spaces < 2) + (foe.at in dark))
        best = np.maximum(best, ours * (seen & (spaces <= reach)))
        theirs = foe.scores["soldier"] + HINDERED * (covered * 1 + unlit)
        danger += np.maximum(theirs, 5) * (seen & (spaces <= _reach(foe)))
    return (best - CAUTION * danger) / 100


def _errand_worth(table: Fight, person: Person, errand: Errand) -> tuple[Indices, Floats, Floats]:
    """The squares within his reach, the walk to each, and what each is worth to his errand."""
    board, doors, goal = table.setting.board, table.ledger.doors, place_of(table, errand)
    ground, squares = in_squares(board), board.squares
    near = np.flatnonzero(within_reach(table, ground, person, furthest(person), doors.locked))
    costs = ground.walk(person.at, doors.locked, furthest(person))[near]
    away = np.minimum(_distances(table, person, goal)[near], LOCKED_OUT)
    worth = -errand.urge * np.maximum(0, away - errand.near) - RESTLESSNESS * costs
    if errand.orders:
        worth[away <= 2.5] += [ARRIVAL * squares.touching(ground.point(n), goal, doors.shut) for n in near[away <= 2.5]]
    if errand.zone:
        worth[away < 4] += [IN_THE_ZONE * (errand.zone in board.zones_at(ground.point(n))) for n in near[away < 4]]
    return near, costs, worth


def better_squares(table: Fight, person: Person, errand: Errand) -> Iterator[Point]:
    """The best few that beat standing still."""
    board, doors = table.setting.board, table.ledger.doors
    ground, squares = in_squares(board), board.squares
    near, costs, worth = _errand_worth(table, person, errand)
    worth += _under_fire(table, person, near, costs)
    staying = worth[near == ground.spot(person.at)].max(initial=-np.inf)
    worth = np.where(worth > staying + 1e-6, worth.round(6), -np.inf)
    yield from (ground.point(near[n]) for n in best_few(worth, TRIES))
    if np.isfinite(worth).sum() > TRIES:
        # Those were refused, so an enemy stops the way up. He goes as far as he can.
        blocked = tuple(foe.at for foe in foes(table, person))
        walks = squares.spread(person.at, doors.locked, blocked, limit=furthest(person))[0][near]
        yield from (ground.point(near[n]) for n in best_few(np.where(walks <= furthest(person), worth, -np.inf), 1))
