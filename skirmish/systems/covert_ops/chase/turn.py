"""Laying out the chart, and the turn: the quarry drives, the pursuers follow, guns fire, and gaps are counted."""

from skirmish.engine.events import TurnBegan
from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.geometry.plane import bearing
from skirmish.systems.common.state import change, record
from skirmish.systems.covert_ops.chase.circles import look_ahead
from skirmish.systems.covert_ops.chase.driving import take_wheel
from skirmish.systems.covert_ops.chase.ending import close_in
from skirmish.systems.covert_ops.chase.generator import starts_in
from skirmish.systems.covert_ops.chase.gunfire import draw_guns
from skirmish.systems.covert_ops.chase.state import STEPS, Chase, change_car, city_of, seat_people
from skirmish.systems.covert_ops.operatives.builder import build_operative

build = STEPS.add("build_operative")(build_operative)


def lay_out(table: Chase, seed: int) -> None:
    """The seed makes the chart, if it is not written, and stocks whatever circles the file leaves open."""
    record(table, layout=seed * (table.setting.written is None), revealed=0)
    city, cars = city_of(table), table.ledger.cars
    starts = [car.circle for car in cars] if table.setting.written else starts_in(city, len(cars))
    record(table, holds=city.stocked(starts, seed), start=starts[0])
    for car, circle in zip(cars, starts, strict=True):
        behind = next((other for other in (circle, *starts) if other != starts[0]), None)
        facing = bearing(city.circles[behind].at, city.circles[starts[0]].at) if behind else 90.0
        seat_people(table, car := change_car(table, car.id, circle=circle, facing=facing))
        look_ahead(table, car)


@STEPS.add("roll_city")
def roll_city(table: Chase) -> Rule[None]:
    what = "stocked" if table.setting.written else "drawn"
    seed = yield from roll(
        Roll(
            key="city",
            figure="chart",
            prompt="Six dice, from which the secret key to the city is made",
            dice=(10,) * 6,
            read=lambda _, faces: int("".join(str(face % 10) for face in faces)) or 10**6,
            tell=lambda _: (f"The city is {what}", ""),
        )
    )
    lay_out(table, seed)


@STEPS.add("turn")
def turn(table: Chase) -> None:
    table.turn += 1
    table.emit(TurnBegan(turn=table.turn, text=f"Turn {table.turn}"))
    for person in table.pieces.values():
        if person.actions:
            change(table, person.id, actions=0, traced=False)
    record(table, cars=tuple(car._replace(tried=(), moved=False, smoking=False) for car in table.ledger.cars))
    table.then(*(take_wheel(car.id) for car in table.ledger.cars if car.status == "active"), draw_guns(), close_in())
