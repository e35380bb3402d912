"""The rule systems. Each is a package that offers a `Scenario` class, and none imports another."""

from importlib import import_module

from skirmish.rules.schema import title_of
from skirmish.rules.system import Scenario

SYSTEMS = {
    "spy-skirmish": "spy_skirmish.system:SpySkirmish",
    "heist": "heist.system:HeistJob",
    "covert-ops": "covert_ops.firefight.system:Firefight",
    "covert-ops-chase": "covert_ops.chase.system:FlowchartChase",
    "pointman": "pointman.mission.system:PointmanMission",
    "pointman-chase": "pointman.chase.system:TrackChase",
    "psirarchy": "psirarchy.system:Psirarchy",
}


def short_title(name: str) -> str:
    """Made from a system's id, since its own title would cost an import."""
    return name.upper() if name == "heist" else title_of(name).title()


def system_named(name: str) -> type[Scenario]:
    module, _, attribute = SYSTEMS[name].partition(":")
    system: type[Scenario] = getattr(import_module(f"{__name__}.{module}"), attribute)
    return system
