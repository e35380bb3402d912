"""What the expert's search of a chase may ignore, and its guess at how things stand."""

from collections.abc import Hashable, Iterator
from functools import lru_cache, partial
from itertools import product
from math import prod
from typing import Any

from skirmish.ai.chase_odds import TURNS_OF_FIRE, evading_all, shot_down
from skirmish.engine.questions import Choose, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.scene import FAST, SLOW
from skirmish.engine.world import Step, Table, World
from skirmish.rules.chases import PUSH, Course, Outlook, in_pursuit, quarry_of, vehicle_named
from skirmish.rules.mission.state import stage_turn
from ..book import BANDS, through
from ..checks import EXTRA_ACTION, Check, Result
from ..combat import damage_code, gun_parts, modes
from ..people import Person
from . import book
from .race import open_roads
from .standing import HORIZON, OnARoute, OnATrail
from .state import Car, Chase, ChaseWorld, Ledger, Setting, bystanders_hurt, city_of, grid_for, held
from .trail import chance
from .verbs import STYLES, shelter

A_GADGET = 1.15  # What one that is still to be used multiplies a side's odds by.
A_BONE = 4  # In BP, for it may turn a hit aside.
UNDODGED = 0.75  # The share of hits that land.
A_SPARE_ROUND = 0.5  # Beside one that is loaded.
DRIVING = frozenset({"take_wheel", "drive", "enter", "offer_push"})
_PLAIN = ("drive", "capture", "evade", "oil", "spikes", "block", "swerve", "dodge", "reload")
NO_CRITICALS = frozenset({*product(_PLAIN, (True, False)), ("hazard", True), ("shot", False)})
"""The kinds of check, and whether passed, in which a critical roll is like any other."""


def _gist(roll: Roll[Any], reading: Hashable) -> Hashable:
    if not (isinstance(roll, Check) and isinstance(reading, Result)) or roll.excusable:
        return reading
    return reading.passed if (roll.kind, reading.passed) in NO_CRITICALS else reading


def _tidy(setting: Setting, world: ChaseWorld) -> ChaseWorld:
    table: Chase = Table(setting, world)
    driving = [step.args[0] for step in world.agenda if step.name in ("drive", "offer_push")]
    cars = []
    for car in world.ledger.cars:
        way_back = car.came_from if held(table, car.circle) in (book.DEAD_END, book.UNKNOWN) else ""
        tried, moved = (tuple(sorted(car.tried)), car.moved) if car.id in driving else ((), False)
        hurt = bystanders_hurt(table, car)
        if (car.facing, car.harmed, car.came_from, car.tried, car.moved) != (0, hurt, way_back, tried, moved):
            car = car._replace(facing=0, harmed=hurt, came_from=way_back, tried=tried, moved=moved)
        cars.append(car)
    pieces, armed = dict(world.pieces), any(each.guns for each in world.pieces.values())
    for car in cars:
        for who in car.crew:
            actions = pieces[who].actions if armed or car.id in driving else 0
            if (pieces[who].at, pieces[who].actions) != ((0, 0), actions):
                pieces[who] = pieces[who]._replace(at=(0, 0), actions=actions)
    ledger = world.ledger._replace(cars=tuple(cars), began=0, phase="", acting="")
    return world._replace(pieces=pieces, ledger=ledger, turn=stage_turn(table))


def _worth(setting: Setting, world: ChaseWorld, side: str, shuns: str = "") -> float:
    """Each pursuer is set against the quarry alone, and the guns are allowed for afterwards."""
    table: Chase = Table(setting, world)
    quarry, pursuers, turn = quarry_of(table), in_pursuit(table), stage_turn(table)
    fleeing, turns = side == quarry.side, min(HORIZON, setting.turn_limit - max(1, turn) + 1)
    agenda = world.agenda if turn else (*(Step("take_wheel", (c.id,)) for c in world.ledger.cars), Step("draw_guns"))
    goes = tuple(step for step in agenda if step.name in DRIVING)
    if city_of(table).destinations:
        duels = list(map(OnARoute(table, goes, fleeing=fleeing, shuns=shuns).against, pursuers))
        turns = min(turns, 1 + city_of(table).to_go(quarry.circle) // 2)
    else:
        at_the_wheel = [table[car.driver] for car in (quarry, *pursuers)]
        drivers = tuple(each._replace(bp=1, guns=(), actions=each.actions if goes else 0) for each in at_the_wheel)
        duels = _driving(setting, world.ledger, drivers, goes, turns=turns, fleeing=fleeing)
    chances, danger = [], 0.0
    for car, (evades, lead) in zip(pursuers, duels, strict=True):
        danger += _fire(table, car, quarry, agenda, turns, lead=lead)
        # Were the quarry's fire to go by the lead too, either side would see gain in losing ground.
        answer = _fire(table, quarry, car, agenda, turns, lead=1) / len(pursuers)
        chances.append(evades + (1 - evades) * shot_down(answer, _health(table[car.driver])))
    away = evading_all(chances) * (1 - shot_down(danger, _health(table[quarry.driver])))
    edge = A_GADGET ** (_gadgets(quarry) - sum(map(_gadgets, pursuers)) / 2) if turns > 1 else 1.0
    away = away * edge / (away * edge + 1 - away)
    return away if fleeing else 1 - away


def _gadgets(car: Car) -> int:
    return sum(upgrade in book.GADGETS for upgrade in car.upgrades)


@lru_cache(2048)
def _driving(
    setting: Setting, ledger: Ledger, drivers: tuple[Person, ...], goes: tuple[Step, ...], *, turns: int, fleeing: bool
) -> list[tuple[float, int]]:
    """It is given only what driving depends on, so that one answer serves a whole exchange of fire."""
    table: Chase = Table(setting, World({driver.id: driver for driver in drivers}, ledger, ()))
    return list(map(OnATrail(table, goes, turns, fleeing=fleeing).against, in_pursuit(table)))


# Guns.


def _health(person: Person) -> int:
    return person.bp + A_BONE * person.bones


def _fire(table: Chase, car: Car, other: Car, agenda: tuple[Step, ...], turns: int, *, lead: int) -> float:
    """The damage that a car's guns may yet do to another's driver."""
    total = 0.0
    for who in car.crew:
        if (person := table[who]).guns and person.standing and lead <= book.SIGHT:
            driving, (resistance, hardened) = int(who == car.driver), shelter(other)
            waiting = ("draw_guns", ()) in agenda or ("gunplay", (who,)) in agenda
            # Smoke is as bad as two actions.
            done = max(person.actions, driving) + 2 * (car.smoking or other.smoking) if waiting else book.MOST_ACTIONS
            goes = (done, *(driving,) * min(turns - 1, TURNS_OF_FIRE))
            hits, each = _hits(person, goes, max(1, lead), (table[other.driver].dr + resistance, hardened))
            total += hits * min(each, _health(table[other.driver]))
    return total


@lru_cache(4096)
def _hits(person: Person, goes: tuple[int, ...], gap: int, armor: tuple[int, int]) -> tuple[float, float]:
    """How many his best gun lands, and their damage. `goes` has the actions taken before he fires, turn by turn."""
    found = []
    for mode in modes(person, STYLES):
        dice, plus = damage_code(person, mode)
        spread = round(3.5 * dice**0.5)  # Three throws that are so far apart stand for them all.
        hurts = sum(through(11 * dice // 2 + plus + luck, person.ammunition, *armor) for luck in (-spread, 0, spread))
        target = person.scores["soldier"] + sum(part.amount for part in gun_parts(person, mode))
        hits = [chance(target + EXTRA_ACTION * n) for done in goes for n in range(done, book.MOST_ACTIONS)]
        rounds = dict(person.guns)[mode.gun] + A_SPARE_ROUND * person.reloads * person.magazine(mode.gun)
        landed = sum(hit * min(1, max(0, rounds / mode.rounds - n)) for n, hit in enumerate(sorted(hits, reverse=True)))
        beyond = max(0, gap - BANDS.index(person.gun(mode.gun).reach))
        found.append((UNDODGED * landed / 2**beyond, hurts / 3))
    return max(found, key=prod)


def _span(setting: Setting) -> int:
    return min(setting.turn_limit, len(setting.written.circles if setting.written else grid_for(setting.rules).ids))


# The ways that the lab sets beside his free play.


def _keeps_off(shuns: str, setting: Setting, world: ChaseWorld, question: Choose[Any], order: Order) -> bool:
    if order.verb not in ("drive", PUSH):
        return True
    table: Chase = Table(setting, world)
    circle = vehicle_named(table, question.figure).circle
    return held(table, circle) == book.DEAD_END or order.words[0] in open_roads(city_of(table), shuns)[circle]


def _holds_fire(setting: Setting, world: ChaseWorld, question: Choose[Any], order: Order) -> bool:
    return order.verb not in ("shoot", "reload")


def _courses(setting: Setting, start: ChaseWorld, side: str) -> Iterator[Course]:
    city = city_of(Table(setting, start))
    if not city.destinations:
        return
    if side == setting.pursuers and any(person.guns for person in start.pieces.values() if person.side == side):
        words = "Never fire, and get into the quarry’s circle for the Pilot contest"
        yield Course("Force it off the road", words, OUTLOOK._replace(allows=_holds_fire))
    if {FAST, SLOW} <= set(city.kinds.values()):
        for kind, shuns in ((SLOW, FAST), (FAST, SLOW)):
            words = f"Drive by {kind} roads and streets, and take a {shuns} road only where there is no other way"
            outlook = OUTLOOK._replace(worth=partial(_worth, shuns=shuns), allows=partial(_keeps_off, shuns))
            yield Course(f"Keep to the {kind} roads", words, outlook)


RESTS = DRIVING | {"draw_guns", "gunplay", "close_in"}
OUTLOOK: Outlook = Outlook(
    rests=RESTS, worth=_worth, tidy=_tidy, gist=_gist, span=_span, courses=lambda *known: tuple(_courses(*known))
)
