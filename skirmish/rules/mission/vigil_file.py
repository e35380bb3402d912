"""The keys of a scenario file for Guards who react: the house rules, and how a figure keeps his post or his patrol."""

from collections.abc import Iterable
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field

from skirmish.engine.values import counted, listed
from skirmish.rules.mission.vigil import ALARM, HOLD, LENGTHEN, PAIR, TURN, Vigilance
from skirmish.rules.parameters import SWITCH, Offered, Says
from skirmish.rules.schema import Model, Whole, once_each, one_of

V = TypeVar("V", bound=Vigilance)

UneaseStep = Annotated[str, one_of("step of Unease", (LENGTHEN, TURN, PAIR, HOLD, ALARM))]
A_LOOK_EACH_WAY = 2


class ReactingRules(Model):
    guards_react: Annotated[
        bool, Offered("Guards react", SWITCH, row=6), Says("Guards go to look at what they hear or find amiss")
    ] = False
    things_to_toss: Annotated[
        Whole, Field(ge=0, le=20), Says(lambda count: f"Each intruder has {counted(count, 'thing')} to toss")
    ] = 2


class UneaseRules(ReactingRules):
    unease: Annotated[
        Whole,
        Field(ge=0, le=100),
        Offered("Unease", {0: "Off", 7: "Slow", 5: "Steady", 3: "Fast"}, row=7, reading="Every {}".format),
        Says(lambda rise: f"Unease rises a step every {counted(rise, 'turn')}, or sooner"),
    ] = 0
    unease_steps: Annotated[
        tuple[UneaseStep, ...],
        Field(min_length=1),
        AfterValidator(once_each),
        Says(lambda steps: f"The steps of Unease: {listed(steps)}"),
    ] = (LENGTHEN, TURN, PAIR, HOLD)


class Watchful(Model):
    """The keys of a figure who may have a post or a patrol."""

    pause: Annotated[Whole, Field(ge=0, le=10)] = 0
    look_about: bool = False

    @property
    def turns_paused(self) -> int:
        return self.pause or (A_LOOK_EACH_WAY if self.look_about else 0)


class Looping(Watchful):
    """On squares every patrol is a loop already."""

    loop: bool = False


def vigilance_of(kind: type[V], rules: ReactingRules, figures: Iterable[Any]) -> V | None:
    """None for a scenario that names none of these rules."""
    sweepers = frozenset(entry.id for entry in figures if entry.look_about and not entry.patrol)
    rise, steps = (rules.unease, rules.unease_steps) if isinstance(rules, UneaseRules) else (0, ())
    if not (rules.guards_react or rise or sweepers):
        return None
    tosses = rules.things_to_toss
    return kind(reacts=rules.guards_react, tosses=tosses, rise=rise, steps=steps if rise else (), sweepers=sweepers)
