"""The builder before a chase, with what is of use in a car."""

from skirmish.engine.questions import Rule
from skirmish.engine.values import Id
from skirmish.systems.covert_ops.chase.state import STEPS, Chase
from skirmish.systems.covert_ops.dossier import DODGING
from skirmish.systems.covert_ops.kit import AMMUNITION, GLASER
from skirmish.systems.covert_ops.maneuvers import (
    AKIMBO,
    CASTING,
    RAPID_FIRE,
    SHOULDER,
    SIGNATURE,
    SWIFT_LOAD,
    WELL_MAINTAINED,
)
from skirmish.systems.covert_ops.operatives.builder import build_operative
from skirmish.systems.covert_ops.operatives.building import Wares
from skirmish.systems.covert_ops.operatives.rolls import BACKGROUNDS, QUICK

IN_A_CAR = Wares(
    abilities=("str", "dex", "log"),
    skills=("pilot", "soldier"),
    backgrounds=tuple(name for name in BACKGROUNDS if name != QUICK),
    talents=(DODGING,),
    maneuvers=(CASTING, AKIMBO, RAPID_FIRE, SIGNATURE, SWIFT_LOAD, SHOULDER, WELL_MAINTAINED),
    ammunition=tuple(name for name in AMMUNITION if name != GLASER),  # It spares bystanders, and a chase has no strays.
    grenades=(),
    hand_weapons=(),
    lifestyle=False,
)


@STEPS.add("build_operative")
def build(table: Chase, who: Id) -> Rule[None]:
    return build_operative(table, who, IN_A_CAR)
