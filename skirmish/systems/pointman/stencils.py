"""Ready agents, each within the limits of a new one, for the editor to place."""

from typing import Any

from skirmish.rules.system import Stencil


def _agent(levels: tuple[int, int, int], skills: str, talent: str, icon: str, **kit: Any) -> dict[str, Any]:
    attributes = dict(zip(("pointman", "hacker", "thief"), levels, strict=True))
    return {"side": "agents", "icon": icon, **attributes, "skills": skills.split(), "talents": [talent], **kit}


POINTMAN = _agent(
    (6, 1, 3), "pistols rifles drive", "body of steel", "swords", weapons=["assault rifle"], armor="heavy tactical gear"
)
HACKER = _agent((2, 5, 3), "hacking security pistols", "clever shot", "glasses", weapons=["pistol"], computer=3)
THIEF = _agent((3, 2, 5), "stealth pistols knives", "precise shot", "venetian-mask", weapons=["pistol", "combat knife"])

CHASE = {
    "figures": [{"id": "driver", **POINTMAN}, {"id": "thug", "side": "opposition", "npc": "thug"}],
    "vehicles": [{"id": "getaway", "driver": "driver"}, {"id": "tail", "driver": "thug"}],
}
"""What a new chase holds."""
PURSUERS = tuple(
    Stencil(
        kind.capitalize(),
        icon,
        "vehicles",
        {"kind": kind},
        brings=(("driver", "figures", {"side": "opposition", "npc": "thug"}),),
    )
    for kind, icon in (("sedan", "car"), ("motorcycle", "bike"), ("heavy truck", "truck"))
)
