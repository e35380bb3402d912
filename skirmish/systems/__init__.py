"""The rule systems. Each is a package whose system.py has a `SYSTEM`, and none imports another."""

from importlib import import_module

from skirmish.rules.schema import title_of
from skirmish.rules.system import System

SYSTEMS = {
    "spy-skirmish": "spy_skirmish",
    "heist": "heist",
    "covert-ops": "covert_ops.firefight",
    "covert-ops-chase": "covert_ops.chase",
    "pointman": "pointman.mission",
    "pointman-chase": "pointman.chase",
    "psirarchy": "psirarchy",
}


def short_title(name: str) -> str:
    """Made from a system's id, since its own title would cost an import."""
    return name.upper() if name == "heist" else title_of(name).title()


def system_named(name: str) -> System:
    system: System = import_module(f"{__name__}.{SYSTEMS[name]}.system").SYSTEM
    return system
