"""Buying, arming and repairing a vehicle, and putting it into a getaway."""

from collections.abc import Iterator
from functools import partial

from skirmish.campaign.book import Errand, Outcome
from skirmish.campaign.books.agency.sheets import anyone_has, table
from skirmish.campaign.changes import tell
from skirmish.campaign.garage import GARAGE, Car, Model, car_of, chase_ledger, lose_if_caught, park, showroom
from skirmish.campaign.state import Campaign
from skirmish.engine.forms import Draft
from skirmish.engine.values import signed
from skirmish.files.document import Data
from skirmish.systems.pointman import book
from skirmish.systems.pointman.chase.state import Ledger
from skirmish.systems.pointman.chase.system import LIGHT_MOUNTS

REPAIR = 200
"""For each point of Body."""
_MOUNTED = table("mounts", list[str])


def _model(make: book.Vehicle) -> Model:
    flies = " It is faster than any car, by 2." if make.speed > book.SPEEDS["wheels"] else ""
    return Model(
        make.cost, f"Maneuver {signed(make.maneuver)}, Armor {make.armor}, Body {make.body}.{flies}", make.icon
    )


_MODELS = {book.title(kind): _model(book.VEHICLES[kind]) for kind in table("vehicles", list[str])}


def _refit(car: Car, news: str, campaign: Campaign, _: Draft) -> Campaign:
    return tell(park(campaign, car), news)


def _has_room(car: Car, weapon: str) -> bool:
    heavy = weapon in book.GUNNERY
    alike = sum((each.lower() in book.GUNNERY) == heavy for each in car.fitted)
    return alike < (book.VEHICLES[car.kind.lower()].shift if heavy else LIGHT_MOUNTS)


def garage(campaign: Campaign, reserve: int) -> Iterator[Errand]:
    """A garage charges as much again as a Mechanic's parts cost."""
    yield from showroom(campaign, _MODELS, "Sports Car", reserve)
    if not (car := car_of(campaign)):
        return
    name, markup = car.kind.lower(), 1 if anyone_has(campaign, "mechanics") else 2
    errand = partial(Errand, shelf=f"For the {name}", icon="wrench")
    if car.damage:
        repaired = partial(_refit, car._replace(damage=0), f"The {name} is as good as new.")
        detail = f"It has lost {car.damage} Body. At half, its Maneuver is 2 less."
        yield errand("repair", GARAGE, "Repairs", detail, repaired, cost=REPAIR * car.damage * markup // 2, worth=2)
    for weapon in _MOUNTED:
        make, title = book.WEAPONS[weapon], book.title(weapon)
        yield errand(
            f"mount:{weapon}",
            GARAGE,
            f"Mount: {title}",
            f"{make.code}, out to {book.BANDS[make.band]} range between the vehicles.",
            partial(_refit, car._replace(fitted=(*car.fitted, title)), f"The {name} is no longer street legal."),
            cost=make.cost * markup,
            barred="" if _has_room(car, weapon) else "There is no room for it",
        )


def set_up_chase(campaign: Campaign, chase: Data) -> None:
    """A flowchart chase has no place for it."""
    agents = {entry["id"] for entry in chase["figures"] if entry.get("side") == book.AGENTS}
    ours = (vehicle for vehicle in chase.get("vehicles", ()) if vehicle["driver"] in agents)
    if (car := car_of(campaign)) and (vehicle := next(ours, None)):
        own = {"name": f"Your {car.kind.lower()}", "kind": car.kind, "mounts": list(car.fitted), "damage": car.damage}
        vehicle |= own


def bring_home(campaign: Campaign, outcome: Outcome) -> Campaign:
    """With whatever the getaway did to it."""
    campaign, ledger = lose_if_caught(campaign, outcome), chase_ledger(outcome)
    if not isinstance(ledger, Ledger) or not (car := car_of(campaign)):
        return campaign
    ride = next(each for each in ledger.rides if each.side == book.AGENTS)
    return park(campaign, car._replace(damage=ride.make.body - max(1, ride.body)))
