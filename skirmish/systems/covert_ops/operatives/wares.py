"""What a builder has on offer, which is only what has an effect in the game that follows."""

from typing import NamedTuple

from skirmish.systems.covert_ops.dossier import ABILITIES, SKILLS, TALENTS
from skirmish.systems.covert_ops.kit import AMMUNITION, GRENADES, HAND_WEAPONS
from skirmish.systems.covert_ops.maneuvers import MANEUVERS
from skirmish.systems.covert_ops.operatives.rolls import BACKGROUNDS


class Wares(NamedTuple):
    """By default, everything. `abilities` are those that may be raised, and `skills` those that may have levels."""

    abilities: tuple[str, ...] = ABILITIES
    skills: tuple[str, ...] = tuple(SKILLS)
    backgrounds: tuple[str, ...] = tuple(BACKGROUNDS)
    talents: tuple[str, ...] = TALENTS
    maneuvers: tuple[str, ...] = tuple(MANEUVERS)
    ammunition: tuple[str, ...] = AMMUNITION
    grenades: tuple[str, ...] = GRENADES
    hand_weapons: tuple[str, ...] = HAND_WEAPONS
    lifestyle: bool = True
