"""What a book supplies for the time between missions: its `Terms`, and whichever of these hooks it needs.

A book is `books/NAME.toml` and `books/NAME.py`, which ends with `BOOK = TheBook("system-id")`. Every hook is a pure
function, built from `changes`, `effects` and `people`, and takes its chance from `changes.lots_for`.
"""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from skirmish.campaign.changes import advance_cost, can_advance, lots_for
from skirmish.campaign.state import MOST_WOUNDS, Campaign, Member, Offer
from skirmish.campaign.terms import Terms, terms_of
from skirmish.engine.forms import Draft, PickForm
from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld
from skirmish.files.document import Data
from skirmish.generator.missions import Mission
from skirmish.rules.mission.state import AWAY
from skirmish.rules.system import Scenario
from skirmish.systems import system_named


class Errand(NamedTuple):
    """One thing that may be done between missions: a purchase, an advance, a holiday.

    The core takes its `cost`, and then calls `do` with the campaign and the form's draft, which is empty if it has no
    form. `do` may `pay` more, may raise `Refused`, and should `tell` what came of it.
    """

    id: str
    counter: str
    """One of the terms' `counters`, or `ADVANCES`."""
    title: str
    detail: str
    do: Callable[[Campaign, Draft], Campaign]
    cost: int = 0
    price: str = ""
    """Shown in place of the cost, for what is paid otherwise: "3 points"."""
    barred: str = ""
    """Why it cannot be done now. The core adds the want of money."""
    member: Id = ""
    offer: Id = ""
    """Whom or what it is for, if any. It is also reached from that card."""
    shelf: str = ""
    """A heading within its counter."""
    icon: str = ""
    form: Callable[[], PickForm] | None = None
    worth: float = 0
    """A bot runs the errand that is worth most, again and again until none is worth more than 0."""
    draft: Callable[[], Draft] | None = None
    """How a bot fills in the form. With none, he leaves it as it is offered."""


ADVANCES = "advances"
"""The counter that every book has. A member's card offers an advance while he has an errand there that is open."""


class Meter(NamedTuple):
    label: str
    value: int
    most: int


class Profile(NamedTuple):
    """A book's part of a member's card. The first few `traits` are on its face, and `kit` on its back."""

    role: str = ""
    stats: tuple[tuple[str, str], ...] = ()
    traits: tuple[str, ...] = ()
    kit: tuple[str, ...] = ()
    meters: tuple[Meter, ...] = ()
    hurt: str = ""
    """What his wounds cost him if he is sent: "−1 Brawn"."""


class Resource(NamedTuple):
    """Something that the campaign has, for the top of the screen."""

    label: str
    value: str
    icon: str
    about: str = ""


class Outcome(NamedTuple):
    """A mission that has just ended."""

    offer: Offer
    party: tuple[Id, ...]
    scenario: Scenario
    last: AnyWorld
    """The whole chain of stages and its last world, from which `prior` leads back through the others."""
    stage: Scenario
    world: AnyWorld
    """The last stage on a map and its end, with any getaway's wounds and captures taken back to it."""
    won: bool
    loud: bool
    pieces: dict[Id, Any]
    """Each of the party's piece in `world`, by his id as a member."""
    kept: Data
    """The roster as the system's own rules leave it; empty if it keeps none, or nobody is left."""

    @property
    def bonus(self) -> bool:
        """Whether it was won with an optional objective, other than keeping quiet."""
        goals = (goal for goal in dict(self.stage.file)["objectives"] if goal.optional and goal.kind != "quiet")
        return self.won and any(goal.id in self.world.ledger.met for goal in goals)

    def kept_sheet(self, member: Member) -> Data | None:
        return next((each for each in self.kept.get("members", ()) if each["name"] == member.name), None)


Drafter = Callable[[int], Mission]
"""Drafts an offer's mission. 0 gives the one that it has, and each other number another place and story."""


class Book:
    def __init__(self, system: str) -> None:
        self.system = system

    @property
    def terms(self) -> Terms:
        return terms_of(self.system)

    # The start, and each week.

    def begin(self, campaign: Campaign, *, kept: bool) -> Campaign:
        """The team has joined, and no offer is made yet. If it was `kept`, `campaign.roster` has its other keys."""
        return campaign

    def cast_of(self, data: Data) -> list[Data]:
        """The sheets of a written scenario's own people, who join the team as its chapter is offered.

        With none, the team is a kept one or the book's `recruits`.
        """
        return []

    def weekly(self, campaign: Campaign) -> Campaign:
        """As a week ends, with or without a mission: before anyone heals or comes back, and before the new offers."""
        return campaign

    def errands(self, campaign: Campaign) -> Iterable[Errand]:
        """All that may be done now, with what is barred for the moment. It is asked after every choice."""
        return ()

    # Offers.

    def offered(self, campaign: Campaign, offer: Offer, draft: Drafter) -> Offer:
        """A new offer as the book would have it. Its `scenario` is fresh, so this hook may change that in place.

        It is not asked about a written campaign's chapters, whose `own` is empty.
        """
        return offer

    def barred(self, campaign: Campaign, offer: Offer) -> str:
        """Why an offer cannot be taken as things stand."""
        return ""

    def ignored(self, campaign: Campaign, offer: Offer) -> Campaign:
        """An offer has lapsed or been lost, and its price is paid."""
        return campaign

    # A mission.

    def fielded(self, campaign: Campaign, member: Member) -> Data:
        """His sheet as he goes on a mission, with whatever his wounds cost him."""
        return member.sheet

    def seat(self, campaign: Campaign, party: Sequence[Member], data: Data) -> None:
        """Put the party into a scenario's data, in place. This serves any system that has a roster."""
        roster = system_named(self.system).carry_over.roster
        assert roster
        stage = data
        data[roster.key] = deepcopy(campaign.roster | {"members": [self.fielded(campaign, each) for each in party]})
        while stage := stage.get("next", {}).get("scenario"):
            stage.pop(roster.key, None)

    def seats(self, offer: Offer) -> int:
        """The most who can go on it."""
        return self.terms.party[1]

    def prepare(self, campaign: Campaign, offer: Offer, party: Sequence[Member], data: Data) -> None:
        """Change a scenario's data in place, once the party is in it: for intel, backup or a lieutenant's trait."""

    def returned(self, campaign: Campaign, member: Member, outcome: Outcome) -> Member:
        """One of the party as the mission leaves him: his `status`, `wounds` and `sheet`.

        The core then counts his mission and merit, words any `fate` that is left empty, and tells the news.
        Whoever is down is carried out after a win, and taken after a loss. Whoever is still on his feet after a loud
        loss is taken unless he `slips_away`.
        """
        piece = outcome.pieces[member.id]
        member = member._replace(sheet=outcome.kept_sheet(member) or member.sheet)
        if piece.status == "dead":
            return member._replace(status="dead")
        down = not piece.standing and piece.status not in AWAY
        cornered = piece.standing and outcome.loud and not self.slips_away(campaign, member)
        wounds = min(MOST_WOUNDS, member.wounds + max(int(down), self.wounds(outcome, member)))
        return member._replace(wounds=wounds, status="captured" if (down or cornered) and not outcome.won else "free")

    def slips_away(self, campaign: Campaign, member: Member) -> bool:
        return lots_for(campaign, "slips away", member.id).chance(0.5)

    def wounds(self, outcome: Outcome, member: Member) -> int:
        """How many he has taken on this mission, from 0 to `MOST_WOUNDS`."""
        return 0

    def settle(self, campaign: Campaign, outcome: Outcome) -> Campaign:
        """After the party has `returned` and any prize is won: the take, pay, and what of `outcome.kept` to keep."""
        return campaign

    # What is shown.

    def profile(self, campaign: Campaign, member: Member) -> Profile:
        return Profile(meters=self.merit_meter(campaign, member))

    def merit_meter(self, campaign: Campaign, member: Member) -> tuple[Meter, ...]:
        cost = advance_cost(campaign, member)
        return (Meter("Advance", cost if can_advance(campaign, member) else member.merit, cost),) if cost else ()

    def resources(self, campaign: Campaign) -> Iterable[Resource]:
        """Besides money, heat and stock."""
        return ()

    def notes(self, campaign: Campaign, offer: Offer) -> Iterable[str]:
        """More lines for an offer's card, such as "Patrols known"."""
        return ()

    def villain_stats(self, campaign: Campaign) -> tuple[tuple[str, str], ...]:
        return ()

    def epilogue(self, campaign: Campaign) -> Iterable[str]:
        """More paragraphs for a campaign that has its result, after the one about the plot."""
        return ()

    def power(self, member: Member) -> float:
        """How strong he is, in any unit. Bots send the strongest, and the benchmark follows its growth."""
        return 1 + member.advances
