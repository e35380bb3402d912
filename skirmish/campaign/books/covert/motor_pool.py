"""The cars that may be bought, what may be fitted to them, and putting one into a getaway."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from skirmish.campaign.book import Errand
from skirmish.campaign.books.covert.tables import table
from skirmish.campaign.changes import tell
from skirmish.campaign.garage import GARAGE, Car, Model, car_of, park, showroom
from skirmish.campaign.state import Campaign
from skirmish.engine.forms import Draft
from skirmish.engine.values import signed
from skirmish.files.document import Data
from skirmish.systems.covert_ops.chase.book import ARMOR, BOOST, GADGETS, OIL, PURSUERS, QUARRY, SMOKE, SPIKES

MOST_OF_A_GADGET = 2
SHOOTING_HEAT = 3
"""With so much heat, the lead pursuer has a gunman beside him."""


class Make(NamedTuple):
    price: int
    handling: int


class Upgrade(NamedTuple):
    """It costs its `price`, and a `share` of the car's."""

    about: str = ""
    price: int = 0
    share: float = 0


MAKES, UPGRADES = table("cars", dict[str, Make]), table("upgrades", dict[str, Upgrade])
_GUNMAN = table("pursuing_gunman", Data)
_MODELS = {
    kind: Model(
        price, f"{signed(handling)} to Pilot." if handling else "It drives like the pool car, and is yours to fit out."
    )
    for kind, (price, handling) in MAKES.items()
}


def _fit(car: Car, upgrade: str, campaign: Campaign, _: Draft) -> Campaign:
    kept = (each for each in car.fitted if not (each in ARMOR and upgrade in ARMOR))
    campaign = park(campaign, car._replace(fitted=(*kept, upgrade)))
    return tell(campaign, f"The {car.kind.lower()} is back from the workshop: {upgrade}.")


def garage(campaign: Campaign) -> Iterator[Errand]:
    yield from showroom(campaign, _MODELS, "Compact car", reserve=2000)
    if not (car := car_of(campaign)):
        return
    for name, upgrade in UPGRADES.items():
        cost = upgrade.price + int(upgrade.share * MAKES[car.kind].price)
        most = MOST_OF_A_GADGET if name in GADGETS else 1
        yield Errand(
            f"fit:{name}",
            GARAGE,
            name,
            upgrade.about or f"{GADGETS[name]} It works once in each chase.",
            partial(_fit, car, name),
            cost=cost,
            barred="It is fitted" if car.fitted.count(name) >= most else "",
            shelf=f"For the {car.kind.lower()}",
            icon="wrench",
            worth=1 if name in (OIL, SMOKE, SPIKES, BOOST) and name not in car.fitted else 0,
        )


def cars_of(chase: Data, side: str) -> list[Data]:
    return [car for car in chase["cars"] if car["side"] == side and car.get("present", True)]


def set_up_chase(campaign: Campaign, chase: Data, handling: int) -> None:
    """`handling` is added whichever car it is."""
    ours = cars_of(chase, QUARRY)[0]
    if car := car_of(campaign):
        ours |= {"name": f"Your {car.kind.lower()}", "upgrades": list(car.fitted)}
        handling += MAKES[car.kind].handling
    ours["handling"] = handling
    if campaign.heat >= SHOOTING_HEAT:
        chase["figures"].append(dict(_GUNMAN))
        lead = cars_of(chase, PURSUERS)[0]
        lead["passengers"] = [*lead.get("passengers", ()), _GUNMAN["id"]]
