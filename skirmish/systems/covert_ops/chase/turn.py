"""Laying out the chart, and the turn: the quarry drives, the pursuers follow, guns fire, and gaps are counted."""

from skirmish.engine.questions import Rule, choose, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, signed
from skirmish.geometry.cities import starts_in
from skirmish.geometry.plane import bearing
from skirmish.rules.chases import question_over, vehicle_named, vehicle_of
from skirmish.rules.mission.turns import begin_turn
from ..checks import extra_actions, initiative
from ..combat import worth_reloading
from ..operatives import build_operative
from ..people import change
from .book import MOST_ACTIONS, MOST_LOOKOUTS
from .pursuit import close_in, face_hazard, in_view, stocked
from .state import (
    FLEEING,
    FOLLOWING,
    SHOOTING,
    STEPS,
    Car,
    Chase,
    bit,
    change_car,
    city_of,
    grid_for,
    known,
    record,
    seat_people,
)
from .verbs import (
    DRIVE,
    PUSH_ON,
    RELOAD,
    SHOOT,
    USE_GADGET,
    drive_check,
    gadgets,
    has_a_shot,
    is_past_trying,
    roads,
    roads_to_push,
)

DRIVING = {verb.word: verb for verb in (DRIVE, USE_GADGET)}
PUSHING = {PUSH_ON.word: PUSH_ON}
GUNPLAY = {verb.word: verb for verb in (SHOOT, RELOAD)}


@STEPS.add("build_operative")
def build(table: Chase, who: Id) -> Rule[None]:
    return build_operative(table, who, table.setting.recruiting)


def lay_out(table: Chase, seed: int, *, whole: bool) -> None:
    """The seed makes the chart, if it is not written. It stocks the `whole` of it, or only what the cars can see."""
    record(table, layout=0 if table.setting.written else seed, revealed=0)
    city, cars = city_of(table), table.ledger.cars
    starts = [car.circle for car in cars]
    if not table.setting.written:
        starts = starts_in(city, len(cars), grid_for(table.setting.rules).start)
    seen = {circle.id for circle in city.circles.values() if circle.known or circle.destination}
    for car, circle in zip(cars, starts, strict=True):
        behind = next((other for other in (circle, *starts) if other != starts[0]), None)
        facing = bearing(city.circles[behind].at, city.circles[starts[0]].at) if behind else 90.0
        seat_people(table, car := change_car(table, car.id, circle=circle, facing=facing))
        seen.update(in_view(table, car))
    holds = stocked(city, starts, seed, city.circles if whole else seen, table.setting.written_holds)
    record(table, holds=holds, start=starts[0], revealed=sum(bit(table, circle) for circle in seen))


@STEPS.add("roll_city")
def roll_city(table: Chase, whole: bool = True) -> Rule[None]:
    """Everyone sees these dice, so a new game has them decide only what everyone can see, and not the `whole`."""
    what = "stocked" if table.setting.written else "drawn"
    dice = Roll(
        key="city",
        figure="chart",
        prompt=f"Six dice, from which the city is {what}",
        dice=(10,) * 6,
        read=lambda _, faces: int("".join(str(face % 10) for face in faces)) or 10**6,
        tell=lambda _: ("", ""),  # They only seed the chart, so there is nothing in them to read.
    )
    lay_out(table, (yield from roll(dice)), whole=whole)


def lookouts_in(table: Chase, car: Car) -> int:
    """The passengers who have done nothing else in this turn, and so will help in the next."""
    return min(MOST_LOOKOUTS, sum(table[who].standing and not table[who].actions for who in car.passengers))


@STEPS.add("turn")
def turn(table: Chase) -> None:
    begin_turn(table)
    if table.setting.rules.lookouts:
        record(table, cars=tuple(car._replace(lookouts=lookouts_in(table, car)) for car in table.ledger.cars))
    for person in table.pieces.values():
        if person.actions:
            change(table, person.id, actions=0, traced=False)
    record(table, cars=tuple(car._replace(tried=(), moved=False, smoking=False) for car in table.ledger.cars))
    table.then(*(take_wheel(car.id) for car in table.ledger.cars if car.status == "active"), draw_guns(), close_in())


@STEPS.add("take_wheel")
def take_wheel(table: Chase, which: Id) -> None:
    car = vehicle_named(table, which)
    if car.status != "active":
        return
    record(table, acting=which, phase=FLEEING if car.side == table.setting.quarry else FOLLOWING)
    if car.halted:
        change_car(table, which, halted=False)
        table.note(which, f"{car.name} waits for the road to clear")
    if car.stuck:
        table.then(face_hazard(which, True))
    elif not car.halted:
        table.then(drive(which))


@STEPS.add("drive")
def drive(table: Chase, which: Id) -> Rule[None]:
    car = vehicle_named(table, which)
    if car.onward:
        table.then(drive_on(which))
    if car.moved or not roads(seen := known(table), car):
        return
    prompt = f"{car.name}: {'try another road?' if car.tried else 'which road?'}"
    question = question_over(seen, car, DRIVING, key="drive", prompt=prompt, pass_label="Stay put")
    question.idle = lambda: not gadgets(car) and is_past_trying(seen, car)
    if plan := (yield from choose(question)):
        table.then(*plan, drive(which))


@STEPS.add("drive_on")
def drive_on(table: Chase, which: Id) -> None:
    """Unless what it has met there holds it up."""
    car = vehicle_named(table, which)
    change_car(table, which, onward="")
    if car.status != "active" or car.stuck or car.halted:
        return
    if car.onward == "free":
        change_car(table, which, moved=False)
        table.then(drive(which))
    else:
        table.then(offer_push(which))


@STEPS.add("offer_push")
def offer_push(table: Chase, which: Id) -> Rule[None]:
    car, seen = vehicle_named(table, which), known(table)
    if not (ends := roads_to_push(seen, car)):
        return
    prompt = f"{car.name}: push on to a second circle?"
    question = question_over(seen, car, PUSHING, key=PUSH_ON.word, prompt=prompt, pass_label="Ease off")
    question.idle = lambda: all(drive_check(seen, car, circle).hopeless for circle in ends)
    if plan := (yield from choose(question)):
        table.then(*plan)


@STEPS.add("draw_guns")
def draw_guns(table: Chase) -> None:
    """Initiative is rolled only by those who have a shot, since it orders nothing else."""
    cars = [car for car in table.ledger.cars if car.status == "active"]
    armed = tuple(who for car in cars for who in car.crew if has_a_shot(table, car, table[who]))
    if armed:
        record(table, phase=SHOOTING, acting="")
        table.then(line_up(armed, ()) if armed[1:] else gunplay(armed[0]))


@STEPS.add("line_up")
def line_up(table: Chase, waiting: tuple[Id, ...], rolled: tuple[tuple[Id, int], ...]) -> Rule[None]:
    """Operatives win ties, and then the quarry."""
    rolled += ((waiting[0], (yield from initiative(table[waiting[0]]))),)
    if waiting[1:]:
        table.then(line_up(waiting[1:], rolled))
    else:
        order = sorted(rolled, key=lambda pair: (-pair[1], table[pair[0]].dossier.minor))
        table.then(*(gunplay(who) for who, _ in order))


@STEPS.add("gunplay")
def gunplay(table: Chase, who: Id) -> Rule[None]:
    car, person = vehicle_of(table, who), table[who]
    if car.status != "active" or person.actions >= MOST_ACTIONS or not has_a_shot(table, car, person):
        return
    penalty = f", at {signed(extra_actions(person).amount)}" if person.actions else ""
    prompt = f"{person.name}: shoot{penalty}?"
    question = question_over(known(table), person, GUNPLAY, key="shoot", prompt=prompt, pass_label="Hold fire")
    question.idle = lambda: not any(left for _, left in person.guns) and not worth_reloading(person)
    if plan := (yield from choose(question)):
        table.then(*plan, gunplay(who))
