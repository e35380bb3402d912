"""The figures and tasks that the editor offers."""

from skirmish.rules.system import Stencil

_TRAINED = {"dex": 65, "primary": "soldier", "secondary": "thief", "levels": {"soldier": 1}, "armor": "vest"}

STENCILS = (
    Stencil("Operative", "glasses", "figures", {"side": "agents", **_TRAINED, "weapons": ["pistol"]}),
    Stencil("Minion", "user", "figures", {"side": "opposition", "score": 50, "weapons": ["pistol"]}),
    Stencil("Villain", "crown", "figures", {"side": "opposition", "icon": "crown", **_TRAINED, "weapons": ["smg"]}),
    Stencil("Safe", "lock", "terminals", {"points": 3, "modifier": -20}),
    Stencil("Console", "monitor", "terminals", {"skill": "technician", "points": 2}),
)
