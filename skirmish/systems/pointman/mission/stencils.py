"""The figures and things that the editor offers."""

from skirmish.rules.system import Stencil
from skirmish.systems.pointman.stencils import HACKER, POINTMAN, THIEF
from skirmish.systems.pointman.tables import NPCS, title

STENCILS = (
    Stencil("Pointman", "swords", "figures", POINTMAN),
    Stencil("Hacker", "glasses", "figures", HACKER),
    Stencil("Thief", "venetian-mask", "figures", THIEF),
    Stencil("Patrol", "route", "figures", {"side": "opposition", "npc": "thug"}, draws="patrol"),
    *(
        Stencil(
            title(npc),
            stock["icon"],
            "figures",
            {"side": "civilians" if npc == "civilian" else "opposition", "npc": npc},
        )
        for npc, stock in NPCS.items()
    ),
    Stencil("System", "server", "terminals", {"rating": 3}),
    Stencil("Safe", "lock", "terminals", {"skill": "security", "difficulty": "hard", "safe": True}),
    Stencil("Console", "monitor", "terminals", {"skill": "computers"}),
)
