"""What missions and chases offer alike: orders, ready agents for the editor, and tuning."""

from typing import Any

from skirmish.engine.values import listed
from skirmish.rules.system import Roster, Tuning
from skirmish.rules.verbs import Grammar
from skirmish.systems.pointman.checks import BOOST, LUCKY, REROLL
from skirmish.systems.pointman.damage import CHEAT
from skirmish.systems.pointman.model import Campaign, TeamFile
from skirmish.systems.pointman.tables import GENRES

TEAM = Roster("team", TeamFile)
STANDING_ORDERS = {"fate": "Spend Fate on checks for me", "death": "Cheat death for me", "press": "Use talents for me"}
FORMS = {
    "borrow": Grammar(("name?",), (0, 0), "borrow 2"),
    "reveal": Grammar(("entries",), (0, 0), "reveal pistol"),
    "build": Grammar(("entries?",), (0, 0), "build pointman=5 hacker=2 thief=3 skills=pistols+drive+stealth"),
    "template": Grammar(("entries?",), (0, 0), "template pointman=1 hacker=8 thief=1"),
    "advance": Grammar(("entries?",), (0, 0), "advance attribute=thief"),
    **{verb: Grammar((), (0, 0), verb) for verb in (REROLL, BOOST, LUCKY, CHEAT, "press")},
}


def _agent(levels: tuple[int, int, int], skills: str, talent: str, icon: str, **kit: Any) -> dict[str, Any]:
    attributes = dict(zip(("pointman", "hacker", "thief"), levels, strict=True))
    return {"side": "agents", "icon": icon, **attributes, "skills": skills.split(), "talents": [talent], **kit}


POINTMAN = _agent(
    (6, 1, 3), "pistols rifles drive", "body of steel", "swords", weapons=["assault rifle"], armor="heavy tactical gear"
)
HACKER = _agent((2, 5, 3), "hacking security pistols", "clever shot", "glasses", weapons=["pistol"], computer=3)
THIEF = _agent((3, 2, 5), "stealth pistols knives", "precise shot", "venetian-mask", weapons=["pistol", "combat knife"])


class TeamTuning(Tuning):
    file: Campaign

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
        return [f"rules.opposition_bonus={max(-10, min(10, self.setting.bonus + level))}"]
