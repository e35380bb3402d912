"""What the mission's system and the chase's have in common."""

from typing import Any

from skirmish.engine.values import listed
from skirmish.rules.help import read_help
from skirmish.rules.system import CarryOver, Roster, Tuning
from .book import AGENTS, ATTRIBUTES, GENRES, HACKER, OPPOSITION, POINTMAN, TALENTS, THIEF, title
from .file import CampaignFile, TeamFile
from .team import kept

CHECKS, SNEAKING, FIGHTING, HACKING, CHARACTERS, CHASES = read_help(
    __file__, talents={title(name): effect for name, effect in TALENTS.items()}
)

SIDE_NAMES = {AGENTS: "Agents", OPPOSITION: "Opposition"}
KEEPS_THE_TEAM = CarryOver[Any](
    roster=Roster("team", TeamFile),
    kept=lambda scenario, world: kept(scenario.file, world, scenario.setting.campaign.team),
)


def _agent(levels: tuple[int, int, int], skills: str, talent: str, icon: str, **kit: object) -> dict[str, object]:
    attributes = dict(zip(ATTRIBUTES, levels, strict=True))
    return {"side": "agents", "icon": icon, **attributes, "skills": skills.split(), "talents": [talent], **kit}


READY_MADE = {
    POINTMAN: _agent(
        (6, 1, 3),
        "pistols rifles drive",
        "body of steel",
        "swords",
        weapons=["assault rifle"],
        armor="heavy tactical gear",
    ),
    HACKER: _agent((2, 5, 3), "hacking security pistols", "clever shot", "glasses", weapons=["pistol"], computer=3),
    THIEF: _agent(
        (3, 2, 5), "stealth pistols knives", "precise shot", "venetian-mask", weapons=["pistol", "combat knife"]
    ),
}
"""The agents whom the editor offers."""


class TeamTuning(Tuning):
    file: CampaignFile

    def house_rules(self) -> tuple[str, ...]:
        """The genre comes first, with the optional rules that it brings."""
        genre = GENRES[self.file.genre]
        uses: dict[str, object] = {
            "a group template": genre.template,
            "Concealment": genre.concealment,
            "Exposure": genre.exposure,
            f"{genre.advances} advancements to start with": genre.advances,
        }
        return (f"{genre.title}: {listed(rule for rule, used in uses.items() if used)}", *super().house_rules())

    def harder(self, level: int) -> list[str]:
        """Each level against the agents is +1 on every check of the opposition's."""
        return [f"rules.opposition_bonus={max(-10, min(10, self.setting.campaign.bonus + level))}"]
