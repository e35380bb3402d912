"""Where a chase by range bands has its say in a game master's rulings."""

from math import dist

from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import AnyWorld
from skirmish.rules.chase_rulings import ChaseRulings
from skirmish.rules.chases import quarry_of
from ..book import BANDS, CLOSE, FAR
from ..rulings import Wounding
from .state import TRACK, Ride, Track, change_ride
from .turn import finish


def _band_near(at: Point) -> int:
    """To be at Melee is to have caught the quarry, which only a roll does."""
    return min(range(CLOSE, FAR + 1), key=lambda band: dist(TRACK.stops[band], at))


class TrackRulings(Wounding, ChaseRulings):
    lulls = frozenset({"turn", "choose_road", "take_the_wheel", "open_fire", "take_aim", "end_turn"})

    def place_near(self, world: AnyWorld, at: Point, who: Id = "") -> Point:
        return TRACK.stops[_band_near(at)]

    def put(self, table: Track, vehicle: Ride, at: Point) -> str:
        band = _band_near(at)
        if vehicle.id == quarry_of(table).id:
            raise Refused("Ranges are counted from the quarry, so move its pursuers")
        if band == vehicle.gap:
            raise Refused(f"{vehicle.name} is there already")
        change_ride(table, vehicle.id, gap=band)
        return f"to {BANDS[band]} range"

    def drop(self, table: Track, which: Id) -> None:
        change_ride(table, which, status="stopped")
        self._see_if_over(table)

    def wound(self, table: Track, who: Id, amount: int) -> None:
        super().wound(table, who, amount)
        self._see_if_over(table)

    def _see_if_over(self, table: Track) -> None:
        """The rest of a turn's driving takes it that both sides still have someone at the wheel."""
        quarry, *pursuers = table.ledger.rides
        if quarry.status == "stopped" or all(ride.status != "active" for ride in pursuers):
            finish(table, escaped=quarry.status != "stopped")
