"""The terms on which operatives are built: a scenario's `[build]` table, and what is on offer."""

from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from skirmish.rules.names import called
from skirmish.rules.parameters import Tunable
from skirmish.rules.schema import Model, Whole, one_of
from skirmish.rules.verbs import Grammar
from skirmish.systems.covert_ops.dossier import ABILITIES, SKILLS, TALENTS
from skirmish.systems.covert_ops.kit import AMMUNITION, GRENADES, HAND_WEAPONS
from skirmish.systems.covert_ops.maneuvers import MANEUVERS
from skirmish.systems.covert_ops.operatives.rolls import BACKGROUNDS

WRITTEN, ROLLED, PRIORITIZED, FIXED = "written", "rolled", "prioritized", "fixed"
ALLOWANCE, MONEY = "allowance", "money"

BUILD_FORMS = {
    "build": Grammar(("entries?",), (0, 0), "build primary=dex secondary=log"),
    "train": Grammar(("entries?",), (0, 0), "train primary=soldier secondary=thief soldier=1"),
    "outfit": Grammar(("entries?",), (0, 0), "outfit guns=m1911 armor=leather-jacket"),
}


def _method(name: str) -> str:
    return called(name, (WRITTEN, ROLLED, PRIORITIZED, FIXED), "way of finding abilities", {"prioritised": PRIORITIZED})


class Building(Model):
    abilities: Annotated[
        str,
        AfterValidator(_method),
        Tunable("Operatives", {WRITTEN: "Ready", ROLLED: "Roll", PRIORITIZED: "Prioritize", FIXED: "Fixed"}),
    ] = WRITTEN
    kit: Annotated[
        str,
        one_of("way of paying for kit", (ALLOWANCE, MONEY)),
        Tunable("Their kit is bought with", {ALLOWANCE: "Allowance", MONEY: "Money"}),
    ] = ALLOWANCE
    allowance: Annotated[Whole, Field(ge=0, le=99)] = 6
    levels: Annotated[Whole, Field(ge=1, le=60)] = 1

    @property
    def wanted(self) -> bool:
        return self.abilities != WRITTEN


class Wares(NamedTuple):
    """What a builder offers, which is only what has an effect in the game that follows. By default, everything.

    `abilities` are those that may be raised, and `skills` those that may have levels.
    """

    abilities: tuple[str, ...] = ABILITIES
    skills: tuple[str, ...] = tuple(SKILLS)
    backgrounds: tuple[str, ...] = tuple(BACKGROUNDS)
    talents: tuple[str, ...] = TALENTS
    maneuvers: tuple[str, ...] = tuple(MANEUVERS)
    ammunition: tuple[str, ...] = AMMUNITION
    grenades: tuple[str, ...] = GRENADES
    hand_weapons: tuple[str, ...] = HAND_WEAPONS
    lifestyle: bool = True
