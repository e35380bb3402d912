"""What circles hold, and who knows it.

A circle that is left to the table is rolled for only as it comes into view. So no die is ever secret, and players can
roll them all in the open.
"""

from functools import lru_cache

from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id
from skirmish.systems.covert_ops.chase.city import FAR
from skirmish.systems.covert_ops.chase.state import STEPS, Car, Chase, bit, city_of, held, record
from skirmish.systems.covert_ops.chase.tables import DEAD_END, KINDS, SENSORS, SIGHT, UNKNOWN


@lru_cache(64)
def masked(holds: tuple[str, ...], revealed: int) -> tuple[str, ...]:
    return tuple(kind if revealed >> n & 1 else UNKNOWN for n, kind in enumerate(holds))


def in_view(table: Chase, car: Car) -> list[Id]:
    city, reveal = city_of(table), table.setting.file.rules.chase_reveal
    far = {"all": FAR, "sight": SIGHT}.get(reveal, int(SENSORS in car.upgrades))
    return [c for c in city.circles if city.gap(car.circle, c) <= far] if far else [car.circle]


def look_ahead(table: Chase, car: Car) -> None:
    seen = in_view(table, car)
    record(table, revealed=table.ledger.revealed | sum(bit(table, circle) for circle in seen))
    table.then(*(stock(circle) for circle in seen if held(table, circle) == UNKNOWN))


def table_for(table: Chase, circle: Id) -> tuple[str, ...]:
    """The results that would stand for a circle, going only by what everyone has seen."""
    city, ledger = city_of(table), table.ledger
    may_end = city.may_end(circle, masked(ledger.holds, ledger.revealed))
    return tuple(kind for kind in city.faces(circle, ledger.start) if kind != DEAD_END or may_end)


def roll_for(table: Chase, circle: Id) -> Rule[None]:
    """The die has a face for each result that would stand, so that the odds are exact."""
    city, faces, holds = city_of(table), table_for(table, circle), list(table.ledger.holds)
    kind = yield from roll(_die(table, circle, faces))
    if kind == DEAD_END and not city.may_end(circle, holds):
        # With one that the file has written and nobody has seen, it would split the chart after all.
        kind = yield from roll(_die(table, circle, faces[1:]))
    holds[city.index[circle]] = kind
    record(table, holds=tuple(holds))


stock = STEPS.add("stock")(roll_for)


def _die(table: Chase, circle: Id, faces: tuple[str, ...]) -> Roll[str]:
    place, sides = city_of(table).title(circle), len(faces)
    return Roll(
        key="stock",
        figure=circle,
        prompt=f"What {place} holds" + (f": a d10, rolled again if over {sides}" if sides < 10 else ""),
        dice=(sides,),
        read=lambda face, _: faces[face - 1],
        tell=lambda kind: (f"The table stocks {place}", f"{KINDS[kind].title}."),
    )


def might_hold(table: Chase, circle: Id, kind: str) -> bool:
    """Goes by the file and by what has been seen, so a secret stocking makes no difference to the answer."""
    city = city_of(table)
    if table.ledger.revealed & bit(table, circle):
        return held(table, circle) == kind
    if written := city.circles[circle].holds:
        return written == kind
    return kind in city.faces(circle, table.ledger.start)


def within_a_drive(table: Chase, car: Car) -> list[Id]:
    """The circles that a car might yet come to. A Dead End sends it back, even against an arrow."""
    city = city_of(table)
    starts = [car.circle]
    if car.came_from and held(table, car.circle) == DEAD_END:
        starts.append(car.came_from)
    return [circle for circle in city.circles if any(city.drive(start, circle) < FAR for start in starts)]
