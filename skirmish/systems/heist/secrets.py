"""What each side knows. Traps and patrols are secret with or without fog."""

from collections.abc import Callable

from skirmish.engine.world import Table, World
from skirmish.systems.common.fog import fogged, knowing
from skirmish.systems.heist.state import Heist, HeistWorld, Setting
from skirmish.systems.heist.tables import CREW


def view(setting: Setting, world: HeistWorld, side: str) -> HeistWorld:
    """The agenda goes too. Previews supply their own."""
    pieces, ledger = world.pieces, world.ledger
    if setting.fog:
        pieces, ledger = fogged(Table(setting, world), side)
        ledger = ledger._replace(
            order=tuple(who for who in ledger.order if who in pieces),
            acting=ledger.acting if ledger.acting in pieces else "",
            charges=tuple(charge for charge in ledger.charges if charge.side == side),
            trouble=None if side == CREW else ledger.trouble,
        )
    if ledger.traps:
        traps = (t._replace(located=True) if t.side == side else t for t in ledger.traps)
        ledger = ledger._replace(traps=tuple(trap for trap in traps if trap.located))
    if side != CREW:
        ledger = ledger._replace(cased=True)
    elif not ledger.cased:
        pieces = {who: f._replace(beat=None) if f.beat else f for who, f in pieces.items()}
    return World(pieces, ledger, (), world.turn, world.result, world.grade)


known: Callable[[Heist, str], Heist] = knowing(view)
