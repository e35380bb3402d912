"""What each side knows under fog."""

from skirmish.engine.values import Id, Path
from skirmish.engine.world import Table, World
from skirmish.systems.common.fog import fogged, track
from skirmish.systems.common.state import active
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
            deck=(),
            hand=(),
        )
    return World(pieces, ledger, (), world.turn, world.result, world.grade)


def known(table: Fight, side: str) -> Fight:
    """The table that a side's orders are judged on, so that a refusal betrays nobody hidden."""
    return Table(table.setting, view(table.setting, table.frozen(), side)) if table.setting.fog else table


def observe(table: Fight, mover: Id = "", path: Path = ()) -> None:
    for side in table.setting.sides if table.setting.fog else ():
        track(table, side, active(table, side), [p for p in table.pieces.values() if p.side != side], mover, path)
