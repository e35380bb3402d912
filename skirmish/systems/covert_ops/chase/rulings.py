"""Where a flowchart chase has its say in a game master's rulings."""

from collections.abc import Mapping
from math import dist

from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.chase_rulings import ChaseRulings
from skirmish.rules.rulings import REVEAL, Handler
from ..combat import healed, hurt
from ..people import Person
from .book import UNKNOWN
from .pursuit import look_ahead, review_drivers, stock
from .state import Car, Chase, bit, change_car, city_of, held, record, seat_people


def _circle_near(table: Chase, at: Point) -> Id:
    return min(city_of(table).circles.values(), key=lambda circle: dist(circle.at, at)).id


class FlowchartRulings(ChaseRulings):
    lulls = frozenset({"turn", "take_wheel", "drive", "offer_push", "draw_guns", "gunplay", "close_in"})

    @property
    def handlers(self) -> Mapping[str, Handler]:
        return {**super().handlers, REVEAL: self._reveal}

    def laid_bare(self, world: AnyWorld) -> AnyWorld:
        """A circle that is still to be rolled for is no more known to him than to anyone."""
        decided = sum(1 << number for number, kind in enumerate(world.ledger.holds) if kind != UNKNOWN)
        return world._replace(ledger=world.ledger._replace(revealed=world.ledger.revealed | decided))

    def place_near(self, world: AnyWorld, at: Point, who: Id = "") -> Point:
        table: Chase = Table(self.scenario.setting, world)
        return city_of(table).circles[_circle_near(table, at)].at

    def put(self, table: Chase, vehicle: Car, at: Point) -> str:
        """It is spared whatever the circle holds."""
        city, circle = city_of(table), _circle_near(table, at)
        if circle == vehicle.circle:
            raise Refused(f"{vehicle.name} is there already")
        if circle in city.destinations and vehicle.side == table.setting.quarry:
            raise Refused("The quarry must drive the last road itself")
        if not city.exits[circle]:
            raise Refused("No road leads out of there")
        car = change_car(table, vehicle.id, circle=circle, came_from="", tried=(), stuck=False, halted=False)
        seat_people(table, car)
        look_ahead(table, car)
        return f"to {city.title(circle)}"

    def drop(self, table: Chase, which: Id) -> None:
        change_car(table, which, status="lost")

    def wound(self, table: Chase, who: Id, amount: int) -> None:
        hurt(table, who, amount)
        review_drivers(table)

    def healed(self, figure: Person, amount: int) -> Person:
        return healed(figure, amount)

    def _reveal(self, table: Chase, order: Order) -> None:
        """The chart is the same for both sides."""
        if order.words[1:]:
            raise Refused("A chart is revealed whole")
        unseen = [circle for circle in city_of(table).circles if not table.ledger.revealed & bit(table, circle)]
        if not unseen:
            raise Refused("The whole chart is known already")
        record(table, revealed=table.ledger.revealed | sum(bit(table, circle) for circle in unseen))
        table.then(*(stock(circle) for circle in unseen if held(table, circle) == UNKNOWN))
        self.report(table, order, "reveals the whole chart", to=None)
