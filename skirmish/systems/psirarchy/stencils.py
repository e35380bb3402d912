"""The pieces that the editor offers."""

from skirmish.rules.system import Stencil

_TELEPATH = {"tp": 1, "pk": -1, "talents": ["Mental Probe", "Memory Editing", "Diplomat"]}
_SEER = {"esp": 1, "tp": -1, "talents": ["Precognition", "Psychometry", "Hacker"]}
_KINETIC = {"pk": 1, "esp": -1, "talents": ["Psychic Strength", "Remote Manipulation", "Thief"]}
_STALKER = {"role": "stalker", "tp": 1, "esp": -1, "talents": ["Neuro-Location"]}

STENCILS = (
    Stencil("Telepath", "brain", "figures", {"side": "cell", **_TELEPATH}),
    Stencil("Seer", "telescope", "figures", {"side": "cell", **_SEER}),
    Stencil("Kinetic", "dumbbell", "figures", {"side": "cell", **_KINETIC}),
    Stencil("Sentry", "user", "figures", {"side": "opposition"}),
    Stencil("Patrol", "route", "figures", {"side": "opposition"}, draws="patrol"),
    Stencil("Stalker", "radar", "figures", {"side": "opposition", **_STALKER}),
    Stencil("Null", "circle-off", "figures", {"side": "opposition", "role": "null"}),
    Stencil("Camera", "cctv", "cameras", {"facing": 180}),
    Stencil("Terminal", "monitor", "terminals", {}),
    Stencil("Switch", "zap", "terminals", {"grams": 100}),
    Stencil("Object", "package", "props", {}),
)
