"""What comes of a car's move: the circle that it enters, and capture, escape or dropping out."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random

from skirmish.engine.events import Ended
from skirmish.engine.questions import Option, Rule, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.values import Id, signed
from skirmish.engine.world import NEXT_TURN, NONE, TIMEOUT
from skirmish.geometry.cities import FAR, City
from skirmish.rules.chases import finish_chase, in_pursuit, quarry_of, vehicle_named
from skirmish.rules.dice import die_of, total_of, when
from skirmish.rules.mission.state import stage_turn
from skirmish.rules.verbs import Grammar, ask, by_word
from ..checks import Check, action, attempt, contest, extra_actions
from ..combat import hurt
from . import book
from .book import DEAD_END, SIGHT
from .state import (
    CLOSING,
    STEPS,
    Car,
    CarStatus,
    Chase,
    bit,
    change_car,
    city_of,
    held,
    masked,
    pilot_check,
    record,
)


def harmed(table: Chase, side: str) -> int:
    return sum(car.harmed for car in table.ledger.cars if car.side == side)


def end_chase(table: Chase, result: str, detail: str) -> None:
    """The grade is from the point of view of the side that is played."""
    setting, quarry = table.setting, quarry_of(table)
    if table.result != NONE:
        return
    grade = {TIMEOUT: TIMEOUT, setting.ours: "reckless" if harmed(table, result) else "clean"}.get(result, "loss")
    record(table, acting="")
    finish_chase(table, Ended(result=result, grade=grade, detail=detail, at=city_of(table).circles[quarry.circle].at))


def drop_out(table: Chase, which: Id, status: CarStatus, words: str) -> None:
    table.note(which, f"{change_car(table, which, status=status).name} {words}")


def review_drivers(table: Chase) -> None:
    """After damage."""
    for car in in_pursuit(table):
        if not table[car.driver].standing:
            drop_out(table, car.id, "stopped", "rolls to a stop")
    if not table[quarry_of(table).driver].standing:
        end_chase(table, table.setting.pursuers, "Its driver is out.")


@STEPS.add("close_in")
def close_in(table: Chase) -> None:
    record(table, phase=CLOSING, acting="")
    table.then(*(capture(car.id) for car in in_pursuit(table) if car.circle == quarry_of(table).circle), count_gaps())


def capture_checks(table: Chase, car: Car) -> tuple[Check, Check]:
    quarry = quarry_of(table)
    cornered = when(held(table, quarry.circle) == DEAD_END, "Dead End", -20)
    stopping, fending = ("cannot get alongside", "cuts in"), ("leaves an opening", "holds the road")
    return (
        pilot_check(table, car, f"tries to stop {quarry.called}", stopping, kind="capture"),
        pilot_check(table, quarry, f"fends off {car.called}", fending, cornered, kind="evade", against=car.id),
    )


@STEPS.add("capture")
def capture(table: Chase, which: Id) -> Rule[None]:
    car = vehicle_named(table, which)
    if (yield from contest(table, *capture_checks(table, car))) > 0:
        end_chase(table, table.setting.pursuers, f"{car.name} forces it off the road.")


@STEPS.add("count_gaps")
def count_gaps(table: Chase) -> None:
    """Where the quarry has somewhere to get to, the radio keeps every pursuer in the chase."""
    for car in () if city_of(table).destinations else in_pursuit(table):
        if city_of(table).gap(quarry_of(table).circle, car.circle) > SIGHT:
            drop_out(table, car.id, "lost", "is left behind")
    if not in_pursuit(table):
        end_chase(table, table.setting.quarry, "Nobody is left on its tail.")
    elif stage_turn(table) >= table.setting.turn_limit:
        end_chase(table, TIMEOUT, "")
    table.then(NEXT_TURN)


# What circles hold, who knows it, and what comes of entering one.
#
# A circle that is left to the table is rolled for only as it comes into view. So no die is ever secret, and players can
# roll them all in the open.


def in_view(table: Chase, car: Car) -> list[Id]:
    city = city_of(table)
    far = {"all": FAR, "sight": book.SIGHT}.get(table.setting.reveal, 1 if book.SENSORS in car.upgrades else 0)
    return [c for c in city.circles if city.gap(car.circle, c) <= far] if far else [car.circle]


def look_ahead(table: Chase, car: Car) -> None:
    seen = in_view(table, car)
    record(table, revealed=table.ledger.revealed | sum(bit(table, circle) for circle in seen))
    table.then(*(stock(circle) for circle in seen if held(table, circle) == book.UNKNOWN))


def may_end(city: City, circle: Id, holds: Iterable[str]) -> bool:
    """Whether a Dead End there would leave the chart whole, given what each circle holds so far."""
    ends = (other for other, kind in zip(city.circles, holds, strict=True) if kind == book.DEAD_END)
    return city.stays_whole(frozenset({circle, *ends}))


def faces_at(city: City, circle: Id, start: Id) -> tuple[str, ...]:
    """The stocking table, less the result that is rolled again so near the start."""
    if city.destinations:
        return book.ON_A_ROUTE
    return tuple(kind for kind in book.STOCKING if kind != book.LOST_EM or city.gap(start, circle) > book.NO_EARLY_END)


def stocked(
    city: City, starts: Sequence[Id], seed: int, wanted: Collection[Id], written: Mapping[Id, str]
) -> tuple[str, ...]:
    """What each circle holds, with those that are `wanted` stocked from a seed. The quarry's start comes first."""
    dice = Random(f"stock {seed}")
    clear = (*starts, *city.destinations)
    found = {circle: written.get(circle, book.CLEAR if circle in clear else book.UNKNOWN) for circle in city.circles}
    for circle in city.circles:
        while circle in wanted and found[circle] == book.UNKNOWN:
            faces = faces_at(city, circle, starts[0])
            kind = faces[int(dice.random() * len(faces))]
            if kind != book.DEAD_END or may_end(city, circle, found.values()):
                found[circle] = kind
    return tuple(found.values())


def table_for(table: Chase, circle: Id) -> tuple[str, ...]:
    """The results that would stand for a circle, going only by what everyone has seen."""
    city, ledger = city_of(table), table.ledger
    if city.destinations:
        return faces_at(city, circle, ledger.start)
    could_end = may_end(city, circle, masked(ledger.holds, ledger.revealed))
    return tuple(kind for kind in faces_at(city, circle, ledger.start) if kind != book.DEAD_END or could_end)


def roll_for(table: Chase, circle: Id) -> Rule[None]:
    """The die has a face for each result that would stand, so that the odds are exact."""
    city, faces, holds = city_of(table), table_for(table, circle), list(table.ledger.holds)
    kind = yield from roll(_die(table, circle, faces))
    if kind == book.DEAD_END and not may_end(city, circle, holds):
        # With one that the file has written and nobody has seen, it would split the chart after all.
        kind = yield from roll(_die(table, circle, faces[1:]))
    holds[city.index[circle]] = kind
    record(table, holds=tuple(holds))


stock = STEPS.add("stock")(roll_for)


def _die(table: Chase, circle: Id, faces: tuple[str, ...]) -> Roll[str]:
    place, sides = city_of(table).title(circle), len(faces)
    prompt = f"What {place} holds" + (f": a d10, rolled again if over {sides}" if sides < 10 else "")
    text = f"{place} comes into view"
    return die_of(faces, "stock", circle, prompt, lambda _: text, detail=lambda kind: f"{book.KINDS[kind].title}.")


# Entering.

CIRCLE_FORMS = by_word(Grammar("block"), Grammar("swerve"))


def colour_of(table: Chase, circle: Id, kind: str) -> str:
    lines = book.KINDS[kind].colour
    return lines[city_of(table).index[circle] % len(lines)]


@STEPS.add("enter")
def enter(table: Chase, which: Id) -> Rule[None]:
    car = vehicle_named(table, which)
    if held(table, car.circle) == book.UNKNOWN:
        yield from roll_for(table, car.circle)
    kind, ledger, mask = held(table, car.circle), table.ledger, bit(table, car.circle)
    fleeing = car.side == table.setting.quarry
    if fleeing and car.circle in city_of(table).destinations:
        end_chase(table, table.setting.quarry, f"It has reached {city_of(table).title(car.circle)}.")
        return
    if kind != book.CLEAR and (not ledger.revealed & mask or kind == book.LOST_EM):
        text = f"{book.KINDS[kind].title} at {city_of(table).title(car.circle)}"
        table.note(which, text, colour_of(table, car.circle, kind))
    look_ahead(table, car)
    if kind == book.LOST_EM:
        if fleeing:
            end_chase(table, table.setting.quarry, "Lost ’em.")
        else:
            drop_out(table, which, "lost", "loses the trail")
        return
    for drop in ledger.drops:
        if drop.circle == car.circle and drop.side != car.side:
            record(table, drops=tuple(other for other in table.ledger.drops if other != drop))
            table.then(skid(which) if drop.kind == book.OIL else puncture(which))
    if kind == book.HAZARD or (ledger.rigged & mask and not fleeing):
        table.then(face_hazard(which))
    elif kind == book.POTENTIAL and fleeing and not (ledger.rigged | ledger.fumbled) & mask:
        table.then(rig(which))
    elif kind == book.INNOCENTS and not car.villains and not ledger.scattered & mask:
        table.then(meet_innocents(which))


@STEPS.add("face_hazard")
def face_hazard(table: Chase, which: Id, freeing: bool = False) -> Rule[None]:
    """A car that has just skidded stays stuck, however well it takes the hazard beyond."""
    car = vehicle_named(table, which)
    if car.status == "active":
        check = pilot_check(table, car, "takes on the hazard", ("is stuck", "gets through"), kind="hazard")
        result = yield from attempt(table, check)
        change_car(table, which, stuck=not result or (car.stuck and not freeing))
        if result.critical and not result:
            table.then(*(crash(who) for who in car.crew if table[who].standing))


@STEPS.add("crash")
def crash(table: Chase, who: Id) -> Rule[None]:
    name = table[who].name
    prompt = f"The crash’s damage to {name}"
    jolt = total_of((10,), "crash", who, prompt, lambda damage: f"The crash does {damage} to {name}", detail="1D.")
    hurt(table, who, (yield from roll(jolt)))
    review_drivers(table)


@STEPS.add("skid")
def skid(table: Chase, which: Id) -> Rule[None]:
    words, oil = ("spins on the oil", "holds it on the oil"), Modifier("Oil", -20)
    check = pilot_check(table, vehicle_named(table, which), "hits the oil", words, oil, kind="oil")
    if not (yield from attempt(table, check)):
        change_car(table, which, stuck=True)


@STEPS.add("puncture")
def puncture(table: Chase, which: Id) -> Rule[None]:
    car, words = vehicle_named(table, which), ("shreds the tires", "misses the spikes")
    if book.TIRE_REPAIR in car.upgrades:
        table.note(which, f"{car.name} shrugs off the spikes")
    elif not (yield from attempt(table, pilot_check(table, car, "meets the spikes", words, kind="spikes"))):
        change_car(table, which, flat=True)


def _offered(table: Chase, car: Car, check: Check, option: Option, prompt: str, otherwise: str) -> Rule[bool | None]:
    """An extra action that the driver may take: whether it works, or None if he declines."""
    if car.status != "active":
        return None
    chosen = yield from ask(car, prompt, option, accept=lambda _: check, otherwise=otherwise, weighty=True)
    return bool((yield from action(table, check))) if chosen else None


@STEPS.add("rig")
def rig(table: Chase, which: Id) -> Rule[None]:
    car, words = vehicle_named(table, which), ("leaves the road clear", "leaves a Hazard behind")
    check = pilot_check(table, car, "tries to block the road", words, extra_actions(table[car.driver]), kind="block")
    option = Option("block", "Block road", "package", "One try. Success makes this a Hazard for every pursuer.")
    prompt = f"{colour_of(table, car.circle, book.POTENTIAL)} Block the road with it?"
    done = yield from _offered(table, car, check, option, prompt, "Drive on")
    if done:
        record(table, rigged=table.ledger.rigged | bit(table, car.circle))
    elif done is not None:
        record(table, fumbled=table.ledger.fumbled | bit(table, car.circle))


@STEPS.add("meet_innocents")
def meet_innocents(table: Chase, which: Id) -> Rule[None]:
    car, words = vehicle_named(table, which), ("hits a bystander", "threads through the crowd")
    check = pilot_check(table, car, "swerves", words, extra_actions(table[car.driver]), kind="swerve")
    price = "costs mission score, and does not stop the car"
    if table.setting.rules.bystanders:
        price = f"costs mission score, and leaves the driver shaken: {signed(book.SHAKEN)} to Pilot from now on"
    go_on = Option("swerve", "Swerve", "users", f"Keep going. A failure {price}.")
    prompt = f"People are in the road at {city_of(table).title(car.circle)}. Swerve, or stop and lose a move?"
    missed = yield from _offered(table, car, check, go_on, prompt, "Stop for them")
    if table.setting.rules.bystanders:
        record(table, scattered=table.ledger.scattered | bit(table, car.circle))
    if missed is None:
        change_car(table, which, halted=True)
        table.note(which, f"{car.name} stops for the innocents", "It loses its next move.")
    elif not missed:
        change_car(table, which, harmed=car.harmed + 1)
        if table.setting.rules.bystanders:
            table.note(which, f"{table[car.driver].name} is shaken", f"{signed(book.SHAKEN)} to Pilot from now on.")
