"""The rule systems. Each is a package whose system.py has a `SYSTEM`, and none imports another."""

from importlib import import_module

from skirmish.rules.schema import title_of
from skirmish.rules.system import System

SYSTEMS = {
    "spy-skirmish": "skirmish.systems.spy_skirmish.system",
    "heist": "skirmish.systems.heist.system",
    "covert-ops": "skirmish.systems.covert_ops.firefight.system",
    "covert-ops-chase": "skirmish.systems.covert_ops.chase.system",
    "pointman": "skirmish.systems.pointman.mission.system",
    "pointman-chase": "skirmish.systems.pointman.chase.system",
    "psirarchy": "skirmish.systems.psirarchy.system",
}
"""Each system's id, and the module that has its `SYSTEM`. None is imported until it is wanted."""


def short_title(name: str) -> str:
    """Made from a system's id, since its own title would cost an import."""
    return name.upper() if name == "heist" else title_of(name).title()


def system_named(name: str) -> System:
    system: System = import_module(SYSTEMS[name]).SYSTEM
    return system
