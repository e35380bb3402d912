"""The rulings that make sense in a chase: moving and removing a vehicle, and wounding and healing those aboard."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import AnyWorld
from skirmish.rules.chases import in_pursuit, quarry_of, vehicle_named, vehicle_of
from skirmish.rules.rulings import HEAL, MOVE, REMOVE, WOUND, AnyTable, Handler, Rulings, meant


class ChaseRulings(Rulings):
    """Neither side of a chase has a secret from the other, so both are told of every ruling."""

    lulls: ClassVar[frozenset[str]]
    """The ids of the steps before which no act is under way."""

    @property
    def handlers(self) -> Mapping[str, Handler]:
        return {MOVE: self._move, WOUND: self._wound, HEAL: self._heal, REMOVE: self._remove, **super().handlers}

    def is_a_lull(self, world: AnyWorld) -> bool:
        return world.turn > world.ledger.began and world.agenda[0].name in self.lulls

    def person_at(self, world: AnyWorld, token: Id) -> Id:
        """A vehicle stands for whoever drives it."""
        crew = next((vehicle.crew for vehicle in world.ledger.vehicles if vehicle.id == token), None)
        if crew is None:
            return super().person_at(world, token)
        driver: Id = next((who for who in crew if world.pieces[who].standing), crew[0])
        return driver

    # What a book has its say in.

    def put(self, table: AnyTable, vehicle: Any, at: Point) -> str:
        """Put a vehicle at the place on the chart that is nearest a point. Gives where, as "to the Docks"."""
        raise NotImplementedError

    def drop(self, table: AnyTable, which: Id) -> None:
        """Take a pursuer out of the chase."""
        raise NotImplementedError

    # The rulings.

    def _vehicle_in(self, table: AnyTable, order: Order) -> Any:
        """The one that an order names, or in which he whom it names rides."""
        name = meant(order.words[0], (*(each.id for each in table.ledger.vehicles), *table.pieces), "vehicle")
        vehicle = vehicle_of(table, name) if name in table.pieces else vehicle_named(table, name)
        if vehicle.status != "active":
            raise Refused(f"{vehicle.name} is out of the chase")
        return vehicle

    def _move(self, table: AnyTable, order: Order) -> None:
        vehicle = self._vehicle_in(table, order)
        self.report(table, order, f"moves {_called(vehicle)} {self.put(table, vehicle, order.points[0])}", to=None)

    def _remove(self, table: AnyTable, order: Order) -> None:
        vehicle = self._vehicle_in(table, order)
        if vehicle.id == quarry_of(table).id:
            raise Refused("There is no chase without its quarry")
        self.drop(table, vehicle.id)
        self._call_off_the_idle(table)
        self.report(table, order, f"takes {_called(vehicle)} out of the chase", to=None)

    def _wound(self, table: AnyTable, order: Order) -> None:
        person, amount = self.harm_in(table, order)
        self._vehicle_in(table, order)
        self.wound(table, person.id, amount)
        self._call_off_the_idle(table)
        self.report(table, order, f"wounds {person.name}", about=person.id, to=None)

    def _heal(self, table: AnyTable, order: Order) -> None:
        person = self.healed_by(table, order)
        self._vehicle_in(table, order)
        table.put(person)
        self.report(table, order, f"heals {person.name}", about=person.id, to=None)

    def _call_off_the_idle(self, table: AnyTable) -> None:
        """A turn's steps were laid out for every vehicle that was in the chase as it began."""
        for vehicle in table.ledger.vehicles[1:]:
            if vehicle not in in_pursuit(table):
                table.call_off(vehicle.id)


def _called(vehicle: Any) -> str:
    """In the middle of a sentence."""
    return re.sub(r"^(The|An?) ", lambda article: article[0].lower(), vehicle.name)
