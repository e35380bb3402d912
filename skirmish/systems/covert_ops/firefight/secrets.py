"""What each side knows under fog."""

from collections.abc import Callable

from skirmish.engine.world import Table, World
from skirmish.rules.mission.fog import fogged, knowing
from skirmish.systems.covert_ops.firefight.state import Fight, FightWorld, Setting


def view(setting: Setting, world: FightWorld, side: str) -> FightWorld:
    """The agenda goes too. Previews supply their own."""
    pieces, ledger = world.pieces, world.ledger
    if setting.fog:
        pieces, ledger = fogged(Table(setting, world), side)
        ledger = ledger._replace(
            order=tuple(who for who in ledger.order if who in pieces),
            initiatives=tuple(entry for entry in ledger.initiatives if entry[0] in pieces),
            acting=ledger.acting if ledger.acting in pieces else "",
            jammed=ledger.memories[0].jammed,
            learned=tuple(entry for entry in ledger.learned if entry[0] == side),
            deck=(),
            hand=(),
        )
    return World(pieces, ledger, (), world.turn, world.result, world.grade)


known: Callable[[Fight, str], Fight] = knowing(view)
