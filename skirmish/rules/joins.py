"""How one stage of a game leads to the next: a mission goes on, or ends in a getaway."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import Field

from skirmish.engine.events import Achieved, Event, Noted, Told
from skirmish.engine.values import Fact
from skirmish.engine.world import NONE, AnyWorld
from skirmish.rules.schema import Checks, Invalid, Model, Problem, Text, one_of
from skirmish.rules.system import Dial, Scenario, Verdict

NEXT = "next"
LATER = (NEXT, "scenario")
"""Where a scenario holds the stage after it."""
NEVER = "never"


def in_stage(number: int, change: str) -> str:
    """A stage's own `--set` or key, as the whole chain spells it."""
    return ".".join((*LATER * number, change))


class Next(Model):
    """`scenario` is a file's name, which the loader replaces with its data. `sides` maps this stage's to that one's."""

    when: Annotated[str, one_of("kind of win", ("loud", "silent", "win", NEVER))] = "loud"
    scenario: dict[str, Any]
    sides: dict[str, str] = Field(default_factory=dict)
    say: Text = ""


@dataclass(frozen=True)
class Join:
    """The mission goes on, and the later stage speaks for all of it. `begin` takes the earlier stage's last world."""

    usual: ClassVar[str] = "win"
    """When it is taken, if a player switches on one that the file has switched off."""

    earlier: Scenario
    later: Scenario
    terms: Next
    begin: Callable[[AnyWorld], AnyWorld]

    @property
    def side(self) -> str:
        return next(iter(self.earlier.sides))

    @property
    def label(self) -> str:
        return f"Then: {self.later.title}"

    @property
    def without(self) -> str:
        return f"Stop before {self.later.title}"

    def dial(self, key: str) -> Dial:
        when = self.terms.when
        return Dial(key, self.label, when, ((NEVER, "Skip it"), (self.usual if when == NEVER else when, "Play it")))

    def is_taken(self, end: AnyWorld) -> bool:
        return end.result == self.side and self.terms.when in ("win", end.grade)

    def interval(self, end: AnyWorld) -> Event:
        """What the log has in place of the earlier stage's end."""
        return Achieved(text=f"{self.earlier.title} is won")

    def opening(self) -> list[Event]:
        return [Noted(text=f"{self.later.title} begins"), *[Told(text=self.terms.say)] * bool(self.terms.say)]

    def settled(self, world: AnyWorld) -> AnyWorld:
        """The earlier stage's end, in the light of a world of the later one."""
        prior: AnyWorld = world.prior
        return prior

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        return self.later.facts(world)

    def verdict(self, world: AnyWorld) -> Verdict:
        return self.later.verdict(world)

    def kept(self, world: AnyWorld) -> dict[str, Any] | None:
        return self.later.kept(world)


class Getaway(Join):
    """Those who got out are chased. The job keeps its own grade, take and roster, unless they are caught."""

    usual = "loud"
    label = "The getaway"
    without = "No getaway"

    def is_taken(self, end: AnyWorld) -> bool:
        return super().is_taken(end) and bool(self.earlier.survivors(end))

    def interval(self, end: AnyWorld) -> Event:
        return Noted(text="Out, but not yet away")

    def opening(self) -> list[Event]:
        return [Told(text=self.terms.say or self.later.file.blurb or "They are coming after you.")]

    def settled(self, world: AnyWorld) -> AnyWorld:
        """The chase's wounds go back to the job, and those who did not get clear have not escaped after all."""
        prior: AnyWorld = world.prior
        survivors = self.earlier.survivors(prior)
        for who, lost in self.later.wounds_of(world, survivors).items():
            prior = self.earlier.wounded(prior, who, lost)
        if world.result in (self.side, NONE):
            return prior
        caught = {s.id: prior.pieces[s.id]._replace(status="unconscious") for s in survivors}
        return prior._replace(pieces={**prior.pieces, **caught}, result=world.result, grade=world.grade)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        return self.later.facts(world) | {"grade": world.prior.grade if world.result == self.side else world.grade}

    def verdict(self, world: AnyWorld) -> Verdict:
        job, chase = self.earlier.verdict(self.settled(world)), self.later.verdict(world)
        told = job if job.rows else chase
        if world.result == self.side:
            return Verdict(job.title, f"{job.detail} {chase.detail}", chase.tone, told.account, told.rows)
        return Verdict(f"{chase.title} in the getaway", chase.detail, chase.tone, told.account, told.rows)

    def kept(self, world: AnyWorld) -> dict[str, Any] | None:
        return self.earlier.kept(self.settled(world))


def is_chase(system: type[Scenario]) -> bool:
    return system.following is not Scenario.following


def is_getaway(scenario: Scenario, number: int) -> bool:
    """Whether a scenario has a stage of that number, counted from 0, in which those who got out are chased."""
    return 0 < number < len(scenario.stages) and is_chase(type(scenario.stages[number]))


def is_mission(scenario: Scenario) -> bool:
    """Whether it has several stages, besides any getaway."""
    return len(scenario.stages) > 1 and not is_getaway(scenario, 1)


def may_follow(earlier: type[Scenario], later: type[Scenario]) -> bool:
    """What can be told from the systems alone. A scenario may still refuse."""
    if is_chase(later):
        return earlier.survivors is not Scenario.survivors
    return later is earlier and later.continuing is not Scenario.continuing


def _seats(earlier: Scenario, later: Scenario, given: Mapping[str, str]) -> dict[str, str]:
    """The earlier stage's name for each of the later one's sides. Whatever is not given is paired in order."""
    checks, pairs = Checks(), {}
    for ours, theirs in given.items():
        place = (NEXT, "sides", ours)
        pairs[checks.find(place, ours, earlier.sides, "side")] = checks.find(place, theirs, later.sides, "side")
    if not checks.problems and len(set(pairs.values())) < len(pairs):
        checks.add((NEXT, "sides"), "both sides are given the same part. Give each its own")
    checks.close()
    spare = (side for side in later.sides if side not in pairs.values())
    return {pairs.get(side) or next(spare): side for side in earlier.sides}


def joined(earlier: Scenario, later: Scenario, terms: Next) -> Join:
    """Raises `Invalid`, with places in the earlier stage's file, if the two do not fit."""
    if begin := later.continuing(earlier):
        if any(theirs != ours for theirs, ours in _seats(earlier, later, terms.sides).items()):
            raise Invalid([Problem((NEXT, "sides"), "the mission goes on with the same sides. Remove the key")])
        return Join(earlier, later, terms, begin)
    if may_follow(type(earlier), type(later)) and (chase := later.following(_seats(earlier, later, terms.sides))):
        return Getaway(earlier, later, terms, lambda end: chase(earlier.survivors(end), end.turn))
    kind = type(earlier)
    fits = [f"a scenario of {kind.system_title} that is written to follow this one"] * may_follow(kind, kind)
    fits += ["a chase that can be a getaway"] * (kind.survivors is not Scenario.survivors)
    if not fits:
        raise Invalid([Problem((NEXT,), f"nothing can follow a scenario of {kind.system_title}")])
    other = "another" if later.system == earlier.system else f"one of {kind.system_title}"
    message = f"a scenario of {later.system_title} cannot follow {other}. Name {', or '.join(fits)}"
    raise Invalid([Problem(LATER, message)])
