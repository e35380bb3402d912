"""The figures and loot that the editor offers."""

from skirmish.rules.system import Stencil

_ARMED = {"weapons": ["Glock 17"]}
_CROOK = {"side": "crew", "body": 13, "sense": 13, "con": 13, "tools": ["Lockpick"]}

STENCILS = (
    Stencil("Crew", "venetian-mask", "figures", _CROOK),
    Stencil("Guard", "shield", "figures", {"role": "guard", **_ARMED}),
    Stencil("Patrol", "route", "figures", {"role": "guard", **_ARMED}, draws="patrol"),
    Stencil("Employee", "briefcase", "figures", {"role": "employee"}),
    Stencil("Civilian", "user", "figures", {"role": "civilian"}),
    Stencil("Police", "siren", "figures", {"role": "police", **_ARMED}),
    Stencil("Loot", "banknote", "items", {"icon": "banknote", "value": 10_000, "weight": 10}),
)
