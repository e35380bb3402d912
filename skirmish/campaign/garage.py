"""A car of the team's own, for getaways. Without one it drives whatever a mission's file gives it."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from skirmish.campaign.book import Errand, Outcome, Resource
from skirmish.campaign.changes import note, tell
from skirmish.campaign.state import Campaign, Offer
from skirmish.campaign.terms import terms_of
from skirmish.engine.forms import Draft
from skirmish.engine.values import listed
from skirmish.files.document import Data

GARAGE = "garage"
"""The counter."""


class Model(NamedTuple):
    price: int
    about: str
    icon: str = "car"


class Car(NamedTuple):
    kind: str
    fitted: tuple[str, ...] = ()
    damage: int = 0


def car_of(campaign: Campaign) -> Car | None:
    own = campaign.own.get("car")
    return Car(own["kind"], tuple(own["fitted"]), own["damage"]) if own else None


def park(campaign: Campaign, car: Car | None) -> Campaign:
    """In place of any other."""
    return note(campaign, car={"kind": car.kind, "fitted": list(car.fitted), "damage": car.damage} if car else {})


def showroom(campaign: Campaign, models: Mapping[str, Model], wanted: str, reserve: int) -> Iterator[Errand]:
    """The old car goes for half its price. A bot who has none buys the one `wanted`, if it leaves him a `reserve`."""
    car = car_of(campaign)
    trade_in = models[car.kind].price // 2 if car else 0
    for kind, model in models.items():
        cost, about = max(0, model.price - trade_in), model.about
        if car and car.kind != kind:
            allowed = terms_of(campaign.system).cash(model.price - cost)
            about += f" Your {car.kind.lower()} goes in part exchange, for {allowed}."
        yield Errand(
            f"car:{kind}",
            GARAGE,
            kind,
            about,
            partial(_buy, kind),
            cost=cost,
            barred="It is in the garage" if car and car.kind == kind else "",
            shelf="Cars",
            icon=model.icon,
            worth=1 if kind == wanted and not car and campaign.money >= cost + reserve else 0,
        )


def _buy(kind: str, campaign: Campaign, _: Draft) -> Campaign:
    return tell(park(campaign, Car(kind)), f"The new {kind.lower()} is in the garage.")


def chase_in(data: Data) -> Data | None:
    """Of a mission's data."""
    chase: Data | None = data.get("next", {}).get("scenario")
    return chase


def chase_notes(offer: Offer) -> list[str]:
    return ["A car chase if it goes loud"] if chase_in(offer.scenario) else []


def chase_ledger(outcome: Outcome) -> Any:
    """As the getaway ended; None if there was none."""
    return outcome.last.ledger if outcome.last.prior else None


def lose_if_caught(campaign: Campaign, outcome: Outcome) -> Campaign:
    car = car_of(campaign)
    if car is None or outcome.won or chase_ledger(outcome) is None:
        return campaign
    return tell(park(campaign, None), f"The {car.kind.lower()} was left in the road with its doors open.", "theirs")


def car_shown(campaign: Campaign) -> Iterator[Resource]:
    if car := car_of(campaign):
        fitted = f", with {listed(car.fitted)}" if car.fitted else ""
        yield Resource("Car", car.kind, "car", f"It is driven in every getaway{fitted}.")
