"""What each side knows. Traps and patrols are secret with or without fog."""

from collections.abc import Callable

from skirmish.engine.world import Table, World
from skirmish.rules.mission.fog import fogged, knowing
from skirmish.rules.mission.looking import Look
from skirmish.rules.mission.memory import eyes_of
from skirmish.systems.heist.state import Heist, HeistWorld, Setting, Trap
from skirmish.systems.heist.tables import CREW


def view(setting: Setting, world: HeistWorld, side: str) -> HeistWorld:
    """The agenda goes too. Previews supply their own."""
    pieces, ledger = world.pieces, world.ledger
    if setting.fog:
        table = Table(setting, world)
        pieces, ledger = fogged(table, side)
        look, holes = Look(table, eyes_of(table, side)), ledger.memories[0].holes
        ledger = ledger._replace(
            breaches=tuple(panel for panel in ledger.breaches if panel in holes),
            broken=tuple(panel for panel in ledger.broken if panel in holes),
            damage=tuple(mark for mark in ledger.damage if look.point(mark[0])),
            traps=tuple(_as_left(trap, side, look) for trap in ledger.traps),
            order=tuple(who for who in ledger.order if who in pieces),
            acting=ledger.acting if ledger.acting in pieces else "",
            charges=tuple(charge for charge in ledger.charges if charge.side == side),
            trouble=None if side == CREW else ledger.trouble,
            # With no days in which to case the place, the crew has had no way to learn the patrols.
            cased=ledger.cased and setting.file.plan.days > 0,
        )
        if side != CREW:
            flares = tuple(filter(look.base, ledger.flares))
            ledger = ledger._replace(flares=flares, money=0, prices=(), gambled=False, days=0, ditched=False)
    if ledger.traps:
        traps = (t._replace(located=True) if t.side == side else t for t in ledger.traps)
        ledger = ledger._replace(traps=tuple(trap for trap in traps if trap.located))
    if side != CREW:
        ledger = ledger._replace(cased=True)
    elif not ledger.cased:
        pieces = {who: f._replace(beat=None) if f.beat else f for who, f in pieces.items()}
    return World(pieces, ledger, (), world.turn, world.result, world.grade)


def _as_left(trap: Trap, side: str, look: Look) -> Trap:
    """A side takes its own traps to be armed, unless it can see that they are not."""
    return trap._replace(armed=True) if trap.side == side and not any(map(look.base, trap.squares)) else trap


known: Callable[[Heist, str], Heist] = knowing(view)
