"""Laying out the chart, and the turn: the quarry drives, the pursuers follow, guns fire, and gaps are counted."""

from skirmish.engine.events import TurnBegan
from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id
from skirmish.geometry.plane import bearing
from skirmish.systems.covert_ops.chase.driving import take_wheel
from skirmish.systems.covert_ops.chase.ending import close_in
from skirmish.systems.covert_ops.chase.generator import starts_in
from skirmish.systems.covert_ops.chase.gunfire import draw_guns
from skirmish.systems.covert_ops.chase.state import STEPS, Chase, bit, change_car, city_of, record, seat_people
from skirmish.systems.covert_ops.chase.stocking import in_view
from skirmish.systems.covert_ops.people import change


def lay_out(table: Chase, seed: int, *, whole: bool) -> None:
    """The seed makes the chart, if it is not written. It stocks the `whole` of it, or only what the cars can see."""
    record(table, layout=seed * (table.setting.written is None), revealed=0)
    city, cars = city_of(table), table.ledger.cars
    starts = [car.circle for car in cars] if table.setting.written else starts_in(city, len(cars))
    seen: set[Id] = set()
    for car, circle in zip(cars, starts, strict=True):
        behind = next((other for other in (circle, *starts) if other != starts[0]), None)
        facing = bearing(city.circles[behind].at, city.circles[starts[0]].at) if behind else 90.0
        seat_people(table, car := change_car(table, car.id, circle=circle, facing=facing))
        seen.update(in_view(table, car))
    holds = city.stocked(starts, seed, city.circles if whole else seen)
    record(table, holds=holds, start=starts[0], revealed=sum(bit(table, circle) for circle in seen))


@STEPS.add("roll_city")
def roll_city(table: Chase, whole: bool = True) -> Rule[None]:
    """Everyone sees these dice, so a new game has them decide only what everyone can see, and not the `whole`."""
    what = "stocked" if table.setting.written else "drawn"
    seed = yield from roll(
        Roll(
            key="city",
            figure="chart",
            prompt=f"Six dice, from which the city is {what}",
            dice=(10,) * 6,
            read=lambda _, faces: int("".join(str(face % 10) for face in faces)) or 10**6,
            tell=lambda _: (f"The city is {what}", ""),
        )
    )
    lay_out(table, seed, whole=whole)


@STEPS.add("turn")
def turn(table: Chase) -> None:
    table.turn += 1
    table.emit(TurnBegan(turn=table.turn, text=f"Turn {table.turn}"))
    for person in table.pieces.values():
        if person.actions:
            change(table, person.id, actions=0, traced=False)
    record(table, cars=tuple(car._replace(tried=(), moved=False, smoking=False) for car in table.ledger.cars))
    table.then(*(take_wheel(car.id) for car in table.ledger.cars if car.status == "active"), draw_guns(), close_in())
