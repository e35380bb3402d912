"""The drivers' rolls, and what they do to the gap."""

from collections.abc import Iterator, Mapping

from skirmish.engine.events import Moved, Noted
from skirmish.engine.questions import Rule
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, counted
from skirmish.systems.pointman.chase.state import (
    STEPS,
    Ride,
    Track,
    aboard,
    change_ride,
    pursuers,
    quarry_of,
    ride_named,
    rivals,
)
from skirmish.systems.pointman.chase.track import LOST, way_between
from skirmish.systems.pointman.checks import UNBOUNDED, Check, attempt, check_of
from skirmish.systems.pointman.kit import BANDS, FOOT, MELEE

HOLDS, AT_ONCE = 2, 7
"""A difference of up to the first changes nothing. One of the second ends it."""


def bands_gained(lead: int) -> int:
    """By the quarry, for its roll less a pursuer's."""
    size = LOST if abs(lead) >= AT_ONCE else max(0, (abs(lead) - 1) // 2)
    return size if lead > 0 else -size


def gap_after(pursuer: Ride, lead: int) -> int:
    return max(MELEE, min(LOST, pursuer.gap + bands_gained(lead)))


def drive_check(table: Track, ride: Ride) -> Check:
    """Speed is left out, since it is between one vehicle and another."""
    parts = (
        Modifier("Maneuver", ride.make.maneuver),
        Modifier("Severe damage", ride.maneuver - ride.make.maneuver),
        Modifier("A gadget", ride.boost),
    )
    skill = "athletics" if ride.kind == FOOT else "drive"
    return check_of(table, aboard(table, ride)[0], skill, *parts).first("runs" if ride.kind == FOOT else "drives")


def lead_over(quarry: Ride, pursuer: Ride, totals: Mapping[Id, int]) -> int:
    return totals[quarry.id] - totals[pursuer.id] + quarry.speed - pursuer.speed


def _to_hold(ride: Ride, others: list[Ride]) -> Iterator[int]:
    """The totals at which it would lose no ground to those who have rolled."""
    return (other.rolled + other.speed - ride.speed - HOLDS for other in others if other.rolled is not None)


@STEPS.add("drive")
def drive(table: Track, which: Id) -> Rule[None]:
    """Whoever rolls second knows the number, and so can spend Fate on it."""
    ride = ride_named(table, which)
    check = drive_check(table, ride)
    if (need := max(_to_hold(ride, rivals(table, ride)), default=0)) > 0:
        check = check.against(need, "loses ground", "holds the pace", UNBOUNDED)
    change_ride(table, which, rolled=(yield from attempt(table, check)))


@STEPS.add("close_up")
def close_up(table: Track) -> None:
    quarry, rides = quarry_of(table), table.ledger.rides
    totals = {ride.id: ride.rolled for ride in rides if ride.rolled is not None}
    for ride in pursuers(table):
        lead = lead_over(quarry, ride, totals)
        gap = gap_after(ride, lead)
        change_ride(table, ride.id, gap=gap, status="lost" if gap == LOST else "active")
        detail = f"{quarry.name if lead > 0 else ride.name} wins the roll by {abs(lead)}." if lead else "The rolls tie."
        if gap == ride.gap:
            table.emit(Noted(figure=ride.id, text=f"{ride.name} stays at {BANDS[gap]} range", detail=detail))
            continue
        how = f"{'drops back' if gap > ride.gap else 'closes'} {counted(abs(gap - ride.gap), 'band')}"
        text = f"{ride.name} is left behind" if gap == LOST else f"{ride.name} {how}, to {BANDS[gap]}"
        path = way_between(ride.gap, gap, rides.index(ride) - 1, len(rides) - 1)
        table.emit(Moved(figure=ride.id, path=path, text=text, detail=detail))
    for ride in rides:
        change_ride(table, ride.id, rolled=None, boost=0)
