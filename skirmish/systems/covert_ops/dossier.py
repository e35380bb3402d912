"""An operative's dossier or a minor NPC's one score, and the values that follow from it."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

ABILITIES = ("str", "dex", "log", "wil")
SKILLS = {
    "academic": "log", "detective": "log", "leader": "wil", "martial arts": "str", "medic": "log", "pilot": "dex",
    "scout": "log", "soldier": "dex", "technician": "log", "thief": "dex",
}  # fmt: skip
TRAINED_ONLY = ("leader", "medic", "technician")
DODGING, INTIMIDATING, RESISTING = TALENTS = ("dodging", "intimidating", "resisting")
BONES, MINOR_BP, MINOR_INITIATIVE, HIGH = 3, 10, 5, 65


def half(value: int) -> int:
    """Halves round up throughout."""
    return (value + 1) // 2


def dex_bonus(dex: int) -> int:
    """+1 damage for each 5, or part of 5, over 60. The formula is ours: the manual shows only +3 for DEX 71."""
    return max(0, ceil((dex - 60) / 5))


class Dossier(NamedTuple):
    """A minor NPC has one `score` for everything. `given` scores stand in place of those that would be worked out."""

    abilities: tuple[int, int, int, int] = (50, 50, 50, 50)
    primary: str = ""
    secondary: str = ""
    levels: tuple[tuple[str, int], ...] = ()
    score: int | None = None
    damage_bonus: int = 0
    given: tuple[tuple[str, int], ...] = ()
    maneuvers: tuple[str, ...] = ()
    backgrounds: tuple[str, ...] = ()
    talent: str = ""

    @property
    def minor(self) -> bool:
        return self.score is not None

    def level(self, skill: str) -> int:
        return dict(self.levels).get(skill, 0)


@lru_cache(2_000)
def scores(dossier: Dossier) -> dict[str, int]:
    """Every ability and skill, with "bp", "init" and "mov"."""
    if dossier.score is not None:
        found = dict.fromkeys((*ABILITIES, *SKILLS), dossier.score) | {"bp": MINOR_BP, "init": 1, "mov": 8}
        return found | dict(dossier.given)
    found, levels = dict(zip(ABILITIES, dossier.abilities, strict=True)), dict(dossier.levels)
    for skill, ability in SKILLS.items():
        level, rank = levels.get(skill, 0), 20 if skill == dossier.primary else 10 * (skill == dossier.secondary)
        found[skill] = half(found[ability]) + 10 * level + rank if level or skill not in TRAINED_ONLY else 0
    strong, deft, sharp = (found[ability] >= HIGH for ability in ("str", "dex", "log"))
    return found | {"bp": half(found["str"]), "init": 1 + deft + sharp, "mov": 8 + deft + strong} | dict(dossier.given)
