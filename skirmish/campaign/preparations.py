"""Changes to a mission that a book keeps as data, and those that are bought for one offer, such as intel."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from math import dist

from skirmish.campaign.book import Errand
from skirmish.campaign.changes import note_offer, tell
from skirmish.campaign.state import FINALE, Campaign, Offer
from skirmish.campaign.terms import terms_of
from skirmish.engine.forms import Draft
from skirmish.files.document import Data
from skirmish.generator.missions.templates import merge

_RESERVE = 0.25
"""The share of a fee that a bot keeps in hand for trouble, until the finale."""


@dataclass(frozen=True, kw_only=True)
class Change:
    """What is done to every stage of a mission that is on a map. The first stage's briefing `tells` of it."""

    tells: str = ""
    merges: Data = field(default_factory=dict)
    """Keys of the scenario. Lists are joined."""
    adds: dict[str, int] = field(default_factory=dict)
    """To numbers that it has, by their dotted keys. None goes below 0."""
    thins: int = 0
    """The guards who do not come to work."""


@dataclass(frozen=True, kw_only=True)
class Preparation(Change):
    """`note` goes on the offer's card once it is bought. `worth` is to a bot, and `standing` what the seller asks."""

    title: str
    detail: str
    note: str
    icon: str
    cost: int
    worth: float = 0
    standing: int = 0


def stages_of(data: Data) -> Iterator[Data]:
    """A scenario's data and that of its later stages by the same book."""
    stage = data
    while stage.get("system") == data["system"]:
        yield stage
        stage = stage.get("next", {}).get("scenario", {})


def plain_guards(stage: Data) -> list[Data]:
    """Those of a generated mission who are on watch from the start and are nobody special, the innermost first."""
    late = {who for trigger in stage.get("triggers", ()) for who in trigger["do"].get("arrive", ())}
    guards = [
        figure
        for figure in stage["figures"]
        if ("patrol" in figure or "look_about" in figure)
        and figure.get("role", "guard") in ("guard", "watcher")
        and figure.get("present", True)
        and "icon" not in figure
        and figure["id"] not in late
    ]
    start = stage["figures"][0]["at"]
    return sorted(guards, key=lambda figure: -dist(figure["at"], start))


def make(change: Change, data: Data) -> None:
    for stage in stages_of(data):
        merge(stage, deepcopy(change.merges))
        for dotted, amount in change.adds.items():
            *tables, key = dotted.split(".")
            table = stage
            for name in tables:
                table = table[name]
            table[key] = max(0, table[key] + amount)
        for guard in plain_guards(stage)[: change.thins]:
            guard["present"] = False
    if change.tells:
        data["briefing"] = f"{data['briefing'].rstrip()}\n\n{change.tells}\n"


def bought(offer: Offer) -> list[str]:
    return list(offer.own.get("bought", ()))


def make_bought(known: Mapping[str, Preparation], offer: Offer, data: Data) -> None:
    for key in bought(offer):
        make(known[key], data)


def preparing(
    campaign: Campaign, offer: Offer, key: str, what: Preparation, *, counter: str, rate: float, barred: str = ""
) -> Errand:
    """The errand that buys one, at `rate` times its cost. A bot buys only for the offer that he has chosen."""

    def buy(campaign: Campaign, draft: Draft) -> Campaign:
        campaign = note_offer(campaign, offer.id, bought=[*bought(offer), key])
        return tell(campaign, f"{offer.title}: {what.note[0].lower()}{what.note[1:]}.", "ours")

    cost = round(what.cost * rate / 50) * 50
    spare = offer.kind == FINALE or campaign.money - cost >= terms_of(campaign.system).fee * _RESERVE
    return Errand(
        f"{key} {offer.id}",
        counter,
        what.title,
        what.detail,
        buy,
        cost=cost,
        barred="You have it" if key in bought(offer) else barred,
        offer=offer.id,
        shelf=offer.title,
        icon=what.icon,
        worth=what.worth if offer.id == campaign.chosen and spare else 0,
    )
