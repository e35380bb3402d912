"""A campaign as plain data. Field names here are stored in its file.

Nothing is changed in place, not even a `Data`: every choice makes a new campaign from the old.
"""

from typing import Literal, NamedTuple

from skirmish.engine.scene import Tone
from skirmish.engine.values import Id, Point
from skirmish.files.document import Data
from skirmish.generator.missions import Person

HOURS = 12
"""Of the plot's clock."""
MOST_HEAT = 6
MOST_WOUNDS = 4
BEDRIDDEN = 3
"""With so many wounds, nobody can be sent."""
FINALE, CHAPTER = "finale", "chapter"
"""The kind of the offer that can end a campaign, and that of every offer in a written one."""
FINALE_WEEKS = (9, 13)
"""The first week in which the finale is on offer, and that in which nothing else is."""


class Member(NamedTuple):
    """One of the team, now or once. No two have the same name, by which a mission's piece is told to be his."""

    id: Id
    name: str
    sheet: Data
    """His entry as a roster of his book has it, with `name` and `look`. A `picture` is a likeness's key."""
    own: Data = {}  # noqa: RUF012 - never changed in place
    """Whatever else his book keeps about him, as JSON data."""
    status: Literal["free", "captured", "dead", "left"] = "free"
    fate: str = ""
    """For one who is not free, how that came about: "Killed at Pier Four in week 3"."""
    wounds: int = 0
    """One heals in each week that he stays behind."""
    away: int = 0
    away_for: str = ""
    """The weeks for which he cannot be sent, counting this one, and why: "On holiday"."""
    merit: int = 0
    """What he has earned towards advances and not yet spent."""
    advances: int = 0
    missions: int = 0
    wins: int = 0
    joined: int = 1

    @property
    def available(self) -> bool:
        return self.status == "free" and not self.away and self.wounds < BEDRIDDEN


class Lieutenant(NamedTuple):
    """While he is at large, his `trait` makes the missions harder. `escapes` counts the tries at him that failed."""

    id: Id
    person: Person
    trait: str
    status: Literal["hidden", "known", "taken", "dead"] = "hidden"
    since: int = 0
    escapes: int = 0

    @property
    def at_large(self) -> bool:
        return self.status in ("hidden", "known")


class Plot(NamedTuple):
    """The villain's plan, with a step for each quarter of the clock, and the epilogue's first words either way."""

    name: str
    steps: tuple[str, ...]
    foiled: str
    done: str


class Villain(NamedTuple):
    organisation: str
    colour: str
    person: Person
    plot: Plot
    lieutenants: tuple[Lieutenant, ...] = ()
    escapes: int = 0
    """The finales that he has won and fled from."""


class Effect(NamedTuple):
    """What a mission brings, or what it costs to ignore. Each number is added."""

    money: int = 0
    clock: int = 0
    heat: int = 0
    stock: dict[str, int] = {}  # noqa: RUF012
    does: Literal["", "unmask", "take", "free", "lose", "recruit"] = ""
    """To whom the offer is `about`: a lieutenant is unmasked or taken, or a captive is freed or lost for good."""
    says: str = ""
    """A line for the card, about something that the book's own hooks see to."""


class Measure(NamedTuple):
    """Games that bots played of the offer that has this `mark`.

    `digest` is that of the scenario played, with its party and their kit. Unless `thorough`, the plan was a hasty one.
    """

    mark: str
    digest: str
    thorough: bool
    party: tuple[Id, ...]
    wins: int
    games: int
    careful_wins: int
    careful_games: int


class Offer(NamedTuple):
    """A mission that may be taken. `scenario` is a whole file's data, before the party has been put in it."""

    id: Id
    kind: str
    title: str
    place: str
    scenario: Data
    prize: Effect
    price: Effect
    last_week: int
    pressure: float = 0.5
    about: Id = ""
    """A lieutenant or a captive."""
    at: Point = (0.5, 0.5)
    """Where its pin goes on the campaign's chart, each from 0 to 1."""
    premise: str = ""
    """Tells its story from others, so that one is not soon told again."""
    own: Data = {}  # noqa: RUF012
    """Whatever its book keeps about it, such as what has been found out."""
    measure: Measure | None = None

    @property
    def mark(self) -> str:
        """The same for two drafts that differ only in their pressure."""
        return f"{self.id} {self.place} {self.premise}"


class News(NamedTuple):
    week: int
    text: str
    tone: Tone = "plain"


class Report(NamedTuple):
    """A mission that is over. `result` and `grade` are its game's, and `news` is all that came of it and its week."""

    week: int
    kind: str
    title: str
    place: str
    party: tuple[Id, ...]
    won: bool
    result: str
    grade: str
    verdict: str
    rows: tuple[tuple[str, str, bool], ...] = ()
    """Its verdict's account, such as a robbery's take: the first three fields of each `Row`."""
    news: tuple[News, ...] = ()


class Sortie(NamedTuple):
    """The mission under way. `scenario` is the offer's with the party in it."""

    offer: Id
    party: tuple[Id, ...]
    scenario: Data
    seed: int


class Campaign(NamedTuple):
    system: str
    seed: int
    title: str
    villain: Villain
    members: tuple[Member, ...] = ()
    ironman: bool = False
    week: int = 1
    money: int = 0
    clock: int = 0
    steps: int = 0
    """Those of the plot that have been carried out, and one for each time that the clock has struck too soon."""
    heat: int = 0
    stock: dict[str, int] = {}  # noqa: RUF012
    """Whatever else is counted, such as advantages for the finale. The book's terms name each."""
    roster: Data = {}  # noqa: RUF012
    """The keys that the book's roster has besides `members`, such as the team's own weapons."""
    own: Data = {}  # noqa: RUF012
    """Whatever else the book keeps, as JSON data."""
    offers: tuple[Offer, ...] = ()
    chosen: Id = ""
    party: tuple[Id, ...] = ()
    """The offer and the members who are picked for this week, so far."""
    sortie: Sortie | None = None
    reports: tuple[Report, ...] = ()
    news: tuple[News, ...] = ()
    told: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    """The premise and the place of every offer so far, but for the finale."""
    result: Literal["", "won", "lost"] = ""
    ending: str = ""
    """The epilogue's first words, if they are not the plot's."""
    written: Data = {}  # noqa: RUF012
    """For a written campaign, all its chapters with their scenarios."""
    likenesses: tuple[str, ...] = ()
    """The pictures that its people have, as a save holds them."""
    foreseen: dict[int, Measure] = {}  # noqa: RUF012
    """Measures of the offers that would follow the mission under way if it were won, by their order."""

    @property
    def team(self) -> tuple[Member, ...]:
        """Those who are free, whether or not they can be sent."""
        return tuple(member for member in self.members if member.status == "free")

    def member(self, who: Id) -> Member:
        return {member.id: member for member in self.members}[who]

    def offer(self, which: Id) -> Offer:
        return {offer.id: offer for offer in self.offers}[which]

    def lieutenant(self, who: Id) -> Lieutenant:
        return {each.id: each for each in self.villain.lieutenants}[who]

    def faces(self, trait: str) -> bool:
        """Whether a lieutenant with some trait is at large."""
        return any(each.at_large and each.trait == trait for each in self.villain.lieutenants)
