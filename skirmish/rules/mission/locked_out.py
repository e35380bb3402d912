"""Which doors that cannot be picked a side could never get open, for `check` to warn of."""

from collections.abc import Callable
from typing import Any

from skirmish.engine.values import Point
from skirmish.engine.world import AnyWorld
from skirmish.rules.mission.gadgets import LASER
from skirmish.rules.mission.state import MissionSetting


def never_opened(setting: MissionSetting[Any, Any], world: AnyWorld, gets_to: Callable[[int, Point], bool]) -> int:
    """Their mask. `gets_to` tells whether the side could touch a place, with some doors barred.

    Each key or terminal that can be reached opens more of the map. Any trigger is taken to go off in the end.
    A laser might be spent on any door in reach, so each is taken to open them all.
    """
    barred: int = setting.unpickable & world.ledger.doors.locked
    if not barred:
        return 0
    barred &= ~setting.door_mask(door for trigger in setting.triggers for door in trigger.do.unlock)
    sources = [(figure.at, figure.keys) for figure in world.pieces.values() if setting.has_keys]
    for thing in world.ledger.things:
        effects = setting.terminals.get(thing.id)
        sources.append((thing.at, effects.unlock if effects else setting.item_keys.get(thing.id, ())))
    lasers = sum(kind == LASER for _, kind in world.ledger.gadgets) if setting.has_gadgets else 0
    doors = [(door.at, 1 << number) for number, door in enumerate(setting.board.plan.doors)]
    while True:
        useful = [(at, mask) for at, keys in sources if (mask := setting.door_mask(keys) & barred)]
        opened = next((mask for at, mask in useful if gets_to(barred, at)), 0)
        if lasers and not opened:
            opened, lasers = sum(mask for at, mask in doors if mask & barred and gets_to(barred, at)), lasers - 1
        if not opened:
            return barred
        barred &= ~opened
