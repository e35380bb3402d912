"""Where this book has its say in the shared rules."""

from dataclasses import dataclass

from skirmish.geometry.space import Grid
from skirmish.systems.heist.state import STEPS, Setting


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(Setting):
    steps = STEPS
    measure = Grid
