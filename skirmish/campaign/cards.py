"""What the window shows of a campaign, in no system's terms. `showing` makes these."""

from typing import Literal, NamedTuple

from skirmish.campaign.book import Errand, Profile, Resource
from skirmish.engine.looks import Look
from skirmish.engine.scene import Tone
from skirmish.engine.values import Id, Point


class MemberCard(NamedTuple):
    """`condition` is such as "Fit" or "Out for 2 weeks". `barred` says why he cannot be sent."""

    id: Id
    name: str
    look: Look
    status: str
    health: tuple[int, int]
    condition: str
    tone: Tone
    going: bool
    barred: str
    may_advance: bool
    profile: Profile
    record: str


class Difficulty(NamedTuple):
    """The shares are None until it is measured. `words` always says how far they can be trusted."""

    state: Literal["unmeasured", "stale", "measured"]
    """It is "stale" if it was measured with another party, or before something that bears on it changed."""
    band: str
    expert: float | None
    careful: float | None
    words: str


class OfferCard(NamedTuple):
    """The first line of `prize` is its headline. `price` is paid if it lapses or is lost."""

    id: Id
    letter: str
    title: str
    blurb: str
    place: str
    at: Point
    icon: str
    prize: tuple[str, ...]
    price: tuple[str, ...]
    notes: tuple[str, ...]
    hours: int
    """What a win adds to the clock."""
    last_chance: bool
    finale: bool
    chosen: bool
    barred: str
    difficulty: Difficulty


class LieutenantCard(NamedTuple):
    """One who is hidden has no `look`. `stamp` is such as "Captured", for one who is no longer at large."""

    name: str
    look: Look | None
    stamp: str
    whereabouts: str
    trait: str


class PlotStep(NamedTuple):
    hour: int
    text: str
    done: bool


class Dossier(NamedTuple):
    """The headings are such as "His plot" and "Her lieutenants". A written campaign may have no steps and no clock."""

    name: str
    organisation: str
    colour: str
    look: Look
    about: str
    stats: tuple[tuple[str, str], ...]
    plot_heading: str
    plot: str
    clock: int
    hours: int
    clock_words: str
    steps: tuple[PlotStep, ...]
    lieutenants_heading: str
    lieutenants: tuple[LieutenantCard, ...]


class CounterCard(NamedTuple):
    id: str
    title: str
    icon: str
    blurb: str
    errands: tuple[Errand, ...]


class Overview(NamedTuple):
    """The whole of the campaign's screen. `barred` says why the party cannot set out, and `go` labels that button."""

    title: str
    week: str
    resources: tuple[Resource, ...]
    counters: tuple[CounterCard, ...]
    offers: tuple[OfferCard, ...]
    team_heading: str
    team_hint: str
    members: tuple[MemberCard, ...]
    """Those who are free or captured."""
    dossier: Dossier
    go: str
    barred: str
    lie_low: str
    """What a week without a mission would do; empty if that is not allowed."""
    home: str
    regions: tuple[str, ...]
    """Names for the chart: the team's base, and two lands and a sea."""


class Honour(NamedTuple):
    name: str
    look: Look
    status: str
    record: str
    fate: str


class Epilogue(NamedTuple):
    title: str
    won: bool
    paragraphs: tuple[str, ...]
    roll: tuple[Honour, ...]
