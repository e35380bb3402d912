"""A car's move: one circle a turn, and another road to try after each failure."""

from skirmish.engine.events import Moved, Noted
from skirmish.engine.questions import Choose, Option, Order, PickTarget, Rule, Target, choose
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import JUNCTION
from skirmish.engine.values import Id, Path, Refused
from skirmish.geometry.plane import bearing, length, part_of, rounded
from skirmish.rules.names import squashed
from skirmish.rules.verbs import Plan, first_word
from skirmish.systems.covert_ops.chase.circles import enter, face_hazard
from skirmish.systems.covert_ops.chase.piloting import pilot_check
from skirmish.systems.covert_ops.chase.state import (
    FLEEING,
    FOLLOWING,
    STEPS,
    Car,
    Chase,
    Drop,
    car_named,
    change_car,
    city_of,
    enemies,
    held,
    record,
    seat_people,
    spot,
)
from skirmish.systems.covert_ops.chase.tables import DEAD_END, GADGETS, OIL, SMOKE, SPIKES
from skirmish.systems.covert_ops.checks import Check, action, extra_actions

ICONS = {OIL: "droplets", SMOKE: "wind", SPIKES: "spline"}
_VERBS = frozenset({"drive", "use"})


def roads(table: Chase, car: Car) -> list[Id]:
    """A car turns round in a Dead End, even against the arrows."""
    cornered = car.came_from and held(table, car.circle) == DEAD_END
    return [c for c in ([car.came_from] if cornered else city_of(table).exits[car.circle]) if c not in car.tried]


def _barred(table: Chase, car: Car, circle: Id) -> str:
    city = city_of(table)
    if circle in roads(table, car):
        return ""
    if circle not in city.neighbours[car.circle]:
        return (
            f"No road leads from {city.title(car.circle)} to {city.title(circle) if circle in city.circles else circle}"
        )
    if circle in car.tried:
        return "That road has been tried this turn"
    return "A Dead End is left by the way in" if held(table, car.circle) == DEAD_END else "That road is one-way"


def drive_check(table: Chase, car: Car, circle: Id) -> Check:
    city = city_of(table)
    smoke = any(other.smoking and city.gap(other.circle, car.circle) <= 1 for other in enemies(table, car))
    words = (f"cannot make {city.title(circle)}", "has a clear run")
    parts = (Modifier("Smoke", -20 * smoke), extra_actions(table[car.driver]))
    return pilot_check(table, car, f"drives for {city.title(circle)}", words, *parts, kind="drive", against=circle)


def is_past_trying(table: Chase, car: Car) -> bool:
    """Whether it has failed at one road this turn, and the rest are hopeless."""
    return bool(car.tried) and all(drive_check(table, car, circle).hopeless for circle in roads(table, car))


def _question(table: Chase, car: Car) -> Choose[Plan]:
    city = city_of(table)
    gadgets = [gadget for gadget in GADGETS if gadget in car.upgrades and not (gadget == SMOKE and car.smoking)]

    def accept(order: Order) -> Plan:
        word = first_word(order, "a circle" if order.verb == "drive" else "an upgrade")
        if order.verb == "use":
            if gadget := next((g for g in gadgets if squashed(word) and squashed(g).startswith(squashed(word))), ""):
                return (use(car.id, gadget),)
            raise Refused(f"{car.name} has no such upgrade left")
        for circle in order.words:
            if reason := _barred(table, car, circle) or "Each road can be tried once" * (order.words.count(circle) > 1):
                raise Refused(reason)
        return tuple(try_road(car.id, circle) for circle in order.words)

    def options() -> tuple[Option, ...]:
        ends = tuple(
            Target(c, city.circles[c].at, _barred(table, car, c), JUNCTION) for c in city.neighbours[car.circle]
        )
        hint = "Click the next circle. If the Pilot check fails, another road can be tried at −20."
        uses = (Option("use", g.split()[0], ICONS[g], GADGETS[g], words=(squashed(g),)) for g in gadgets)
        return (Option("drive", "Drive", "car", hint, PickTarget(ends)), *uses)

    return Choose(
        key="drive",
        seat=car.side,
        figure=car.id,
        prompt=f"{car.name}: {'try another road?' if car.tried else 'which road?'}",
        verbs=_VERBS,
        options=options,
        accept=accept,
        pass_label="Stay put",
        idle=lambda: not gadgets and is_past_trying(table, car),
    )


@STEPS.add("take_wheel")
def take_wheel(table: Chase, which: Id) -> None:
    car = car_named(table, which)
    if car.status != "active":
        return
    record(table, acting=which, phase=FLEEING if car.side == table.setting.quarry else FOLLOWING)
    if car.halted:
        change_car(table, which, halted=False)
        table.emit(Noted(figure=which, text=f"{car.name} waits for the road to clear"))
    table.then(*[face_hazard(which, True)] * car.stuck, *[drive(which)] * (not car.halted and not car.stuck))


@STEPS.add("drive")
def drive(table: Chase, which: Id) -> Rule[None]:
    car = car_named(table, which)
    if not car.moved and roads(table, car) and (plan := (yield from choose(_question(table, car)))):
        table.then(*plan, drive(which))


@STEPS.add("try_road")
def try_road(table: Chase, which: Id, circle: Id) -> Rule[None]:
    car = car_named(table, which)
    if car.moved:
        return
    if not (yield from action(table, car.driver, lambda _: drive_check(table, car, circle))):
        change_car(table, which, tried=(*car.tried, circle))
        return
    course = city_of(table).course(car.circle, circle)
    after = change_car(
        table, which, circle=circle, came_from=car.circle, moved=True, tried=(), facing=bearing(*course[-2:])
    )
    seat_people(table, after)
    table.emit(
        Moved(
            figure=which,
            path=(spot(table, car), *_lane(course), spot(table, after)),
            text=f"{car.name} reaches {city_of(table).title(circle)}",
        )
    )
    table.then(enter(which))


def _lane(course: Path) -> Path:
    """The road between the rims of its two circles."""
    whole = length(course)
    return tuple(rounded(*p) for p in part_of(course, JUNCTION, whole - JUNCTION)) if whole > 2 * JUNCTION else ()


@STEPS.add("use")
def use(table: Chase, which: Id, gadget: str) -> None:
    """A switch on the dashboard, and no action."""
    car = car_named(table, which)
    left = list(car.upgrades)
    left.remove(gadget)
    change_car(table, which, upgrades=tuple(left), smoking=car.smoking or gadget == SMOKE)
    if gadget != SMOKE and (drop := Drop(car.circle, gadget, car.side)) not in table.ledger.drops:
        record(table, drops=(*table.ledger.drops, drop))
    table.emit(Noted(figure=which, text=f"{car.name} uses its {gadget}"))
