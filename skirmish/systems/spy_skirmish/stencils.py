"""The figures that the editor offers."""

from skirmish.rules.system import Stencil

_PISTOL = {"weapons": ["pistol"]}

STENCILS = (
    Stencil("Agent", "glasses", "figures", {"rank": "agent", "weapons": ["silenced pistol"]}),
    Stencil("Guard", "shield", "figures", {"rank": "goon", "guard": "static", **_PISTOL}),
    Stencil("Patrol", "route", "figures", {"rank": "goon", "guard": "mobile", **_PISTOL}, draws="patrol"),
    Stencil("Sentry", "eye", "figures", {"rank": "goon", **_PISTOL}),
    Stencil("Boss", "crown", "figures", {"rank": "boss", **_PISTOL}),
    Stencil("Civilian", "user", "figures", {"rank": "civilian"}),
)
