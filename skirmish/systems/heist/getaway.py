"""The crew as it goes on to a chase."""

from math import ceil

from skirmish.engine.world import Table
from skirmish.rules.system import Survivor
from skirmish.systems.heist.checks import check_of
from skirmish.systems.heist.state import Figure, Heist, HeistWorld, Setting
from skirmish.systems.heist.tables import CREW
from skirmish.systems.heist.weapons import akimbo, gun_modes


def survivors(setting: Setting, world: HeistWorld) -> tuple[Survivor, ...]:
    """A skill becomes the chance in a hundred of passing its check."""
    table: Heist = Table(setting, world)

    def chance(figure: Figure, skill: str, purpose: str = "") -> int:
        return round(100 * check_of(table, figure, skill, "", ("", ""), purpose=purpose).chance(bool))

    away = (f for f in world.pieces.values() if f.side == CREW and (f.standing or f.status == "escaped"))
    return tuple(
        Survivor(
            f.id,
            f.name,
            f.icon,
            chance(f, "Driving"),
            chance(f, "Handgun", akimbo(f)),
            ceil(f.health),
            bool(gun_modes(f)),
        )
        for f in away
    )
