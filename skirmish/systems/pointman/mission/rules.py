"""Where this book has its say in the shared rules."""

from collections import ChainMap
from dataclasses import dataclass
from typing import ClassVar

from skirmish.systems.pointman.mission.state import STEPS, Setting
from skirmish.systems.pointman.state import SHARED


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(Setting):
    steps: ClassVar = ChainMap(STEPS, SHARED)
