"""What each side knows: who is in sight, and where the rest were last seen."""

from collections.abc import Callable, Container

from skirmish.engine.values import Id, Path
from skirmish.engine.world import Table, World
from skirmish.rules.mission.fog import fogged, knowing, searched, track
from skirmish.rules.mission.state import active
from skirmish.systems.spy_skirmish.state import Figure, Setting, Spy, SpyWorld, record
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS


def view(setting: Setting, world: SpyWorld, side: str) -> SpyWorld:
    """The agenda goes too: it would tell who is still to act. Previews supply their own."""
    ledger, pieces = world.ledger, world.pieces
    if any(owner != side for owner, _ in ledger.declared):
        ledger = ledger._replace(declared=tuple(entry for entry in ledger.declared if entry[0] == side))
    if setting.fog:
        pieces, ledger = fogged(Table(setting, world._replace(ledger=ledger)), side)
        ledger = ledger._replace(
            finders=tuple(pair for pair in ledger.finders if pair[0] in pieces),
            trouble=ledger.trouble if side == ANTAGONISTS else None,
        )
        pieces = {who: _naming_only(figure, pieces) for who, figure in pieces.items()}
    return World(pieces, ledger, (), world.turn, world.result, world.grade)


def _naming_only(figure: Figure, seen: Container[Id]) -> Figure:
    """A Guard does not know whom he heard."""
    if figure.duty and figure.duty.heard:
        return figure._replace(duty=figure.duty._replace(heard=tuple(who for who in figure.duty.heard if who in seen)))
    return figure


known: Callable[[Spy, str], Spy] = knowing(view)


def observe(table: Spy, mover: Id = "", path: Path = ()) -> None:
    """Bring the sightings up to date. `mover` may have been glimpsed on `path` though he is hidden now.

    Without fog only the hunting Antagonists need them.
    """
    fog = table.setting.rules.fog
    for side in (AGENTS, ANTAGONISTS) if fog else (ANTAGONISTS,) if table.ledger.alarm else ():
        eyes = active(table, side)
        others = [f for f in table.pieces.values() if f.side != side and (fog or f.side == AGENTS)]
        track(table, side, eyes, others, mover, path)
        if side == ANTAGONISTS and (trouble := table.ledger.trouble) and searched(table, eyes, trouble):
            record(table, trouble=None)


def give_away(table: Spy, who: Id) -> None:
    """An Agent's noise tells the Antagonists where to look."""
    if table[who].side == AGENTS and table.ledger.alarm:
        record(table, trouble=table[who].at)
