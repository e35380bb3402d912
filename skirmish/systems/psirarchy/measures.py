"""What a power is measured in. Each step is ten times the last, and costs a point."""

from typing import NamedTuple

from skirmish.engine.values import Refused
from skirmish.geometry.plane import CONTACT, SLACK


class Measure(NamedTuple):
    """`base` is in `unit`s, as orders and files give it. `labels` name its steps."""

    name: str
    base: float
    unit: str
    labels: tuple[str, ...]

    def amount(self, steps: int) -> float:
        return float(self.base * 10**steps)

    def steps_for(self, amount: float) -> int:
        """An amount is rounded up to the next step."""
        for steps in range(len(self.labels)):
            if amount <= self.amount(steps) * (1 + 1e-9):
                return steps
        raise Refused(f"The most {self.name} is {self.labels[-1]}")


DISTANCE = Measure("distance", 0.1, "metres", ("10 cm", "1 m", "10 m", "100 m", "1 km"))
TIME = Measure("time", 10, "seconds", ("10 s", "100 s", "1,000 s"))
PAST = Measure("time", 10, "seconds", (*TIME.labels, "3 hours", "28 hours"))
MASS = Measure("mass", 10, "grams", ("10 g", "100 g", "1 kg", "10 kg", "100 kg", "1 t"))
TEMPERATURE = Measure("temperature", 10, "degrees", ("10°", "100°", "1,000°"))

REACH = (CONTACT, 0.5, 5.5, 55.0, 550.0)
"""The steps of distance on the table, in inches from the edge of a base."""

SECONDS_A_TURN = 10


def steps_to_reach(gap: float) -> int:
    return next((steps for steps, far in enumerate(REACH) if gap <= far + SLACK), len(REACH) - 1)


def turns_of(steps: int) -> int:
    return round(TIME.amount(steps) / SECONDS_A_TURN)


def dice_in_words(dice: int) -> str:
    return "1 die" if dice == 1 else f"{dice} dice"
