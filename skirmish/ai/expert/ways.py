"""A way: one plan for a whole stage, as plain data."""

from typing import NamedTuple

from skirmish.ai.expert.jobs import Job
from skirmish.ai.expert.lines import Line
from skirmish.engine.questions import Order
from skirmish.engine.values import Id
from skirmish.rules.mission.schemes import Scheme
from skirmish.rules.mission.state import Pick

TIMID, STEADY, BOLD = -1, 2, 1000
"""Degrees of a way's nerve."""
SMALL = 8
"""With more figures than this, a search order by order for a line or a drill would get nowhere."""


class Cue(NamedTuple):
    """An order to give at some questions, whenever it is accepted."""

    turn: int | None
    """As its stage counts them, 0 being the set-up. With none, it is for every turn."""
    figure: Id
    """With none, it is for whoever is asked."""
    key: str
    order: Order


Drill = tuple[Cue, ...]
"""Of two cues that fit a question, the earlier is followed."""


class Preparation(NamedTuple):
    """An order to give once before the first turn, at the question that has this figure and key."""

    figure: Id
    key: str
    order: Order


SetUp = tuple[Preparation, ...]


Case = tuple[Pick, ...]
"""One set-up that the dice may make: a pick for each variation, which is empty if he cannot plan for that one."""


class Way(NamedTuple):
    """A plan for a whole mission, as plain data. Leaving the table is understood."""

    jobs: tuple[Job, ...]
    spares: tuple[Job, ...] = ()
    """Other jobs that the mission offers, with which to plan again."""
    nerve: int = STEADY
    """After the Alarm it is kept to if it has no more than so many vital jobs left."""
    denied: str = ""
    """A verb that is never used, even where it improvises."""
    hurried: bool = False
    line: Line = ()
    """In place of jobs, the orders of a game to be followed."""
    planned: bool = True
    """If not, it has no jobs, and each move is chosen as it comes."""
    set_up: SetUp = ()
    """What is bought, built or hired for it, before whatever careful play would do."""
    sharp: bool = False
    """Whether what it leaves open is decided by looking ahead, and not just with ordinary care."""
    drill: Drill = ()
    """In a small fight or a deployment, what is planned in place of jobs."""
    course: str = ""
    """In a chase, the name of a course that he keeps to."""
    scheme: Scheme = ()
    """Under fog, what the book's own bot is to follow. The jobs then only tell of it."""
    cases: "tuple[tuple[Case, Way], ...]" = ()
    """Where the dice vary the mission, a way for each of some cases, in place of all else."""


IMPROVISED = Way((), planned=False)
SHARP = IMPROVISED._replace(sharp=True)
