"""Where this book has its say in the shared rules."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from skirmish.engine.events import Noted
from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import AnyWorld
from skirmish.geometry.plane import nearest_on
from skirmish.geometry.space import Grid
from skirmish.rules.mission.memory import Look, eyes_of
from skirmish.rules.mission.state import MissionTable
from skirmish.rules.mission.views import free_places
from skirmish.systems.heist.book.tables import CREW
from skirmish.systems.heist.state import STEPS, Figure, Heist, Ledger, Setting, Trap, record
from skirmish.systems.heist.suspicion import raise_alarm
from skirmish.systems.heist.turn import TURN
from skirmish.systems.heist.verbs.traps import put_trap, threats, unaccounted


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(Setting):
    own_steps = (STEPS,)
    activation = TURN
    measure = Grid
    open_steps = frozenset({"turn", "line_up", "pre_turn", "act", "end_round", "prepare", "set_up"})

    def barred_doors(self, table: MissionTable, figure: Figure) -> int:
        """The locked doors to which he has no key. The police get through all but a safe's."""
        locked, index = table.ledger.doors.locked, self.board.door_index
        if figure.role == "police":
            return locked & sum(1 << number for door, number in index.items() if self.locks.get(door) == "safe")
        return locked & ~sum(1 << index[key] for key in figure.keys if key in index)

    def blocks(self, other: Figure, mover: Figure) -> bool:
        """People pass one another, unless one of them is hostile."""
        return other.side != mover.side and (other.hostile or mover.hostile)

    def shunned(self, table: Heist, figure: Figure) -> Path:
        return tuple(square for trap in threats(table, figure) if trap.located for square in trap.squares)

    def is_broken(self, table: Heist, door: int) -> bool:
        return any(nearest_on(self.board.plan.doors[door].ends, panel)[0] < 0.5 for panel in table.ledger.broken)

    def set_off_alarm(self, table: Heist, who: Id, at: Point) -> None:
        raise_alarm(table, "The scenario", "", at, "The police are called.")

    def switch_off(self, table: Heist, names: tuple[Id, ...], who: Id) -> None:
        """A hacker sees what he switches off. A trigger tells of no trap that is still hidden."""
        for trap in table.ledger.traps:
            if trap.id in names and trap.armed:
                located = trap.located or bool(who)
                put_trap(table, trap._replace(armed=False, located=located))
                if located:
                    table.emit(Noted(text=f"The {trap.name} is switched off"))

    def holes(self, ledger: Ledger) -> Path:
        return (*ledger.breaches, *ledger.broken)

    def conceal(self, table: Heist, side: str, view: AnyWorld) -> AnyWorld:
        """Traps and patrols are secret with or without fog."""
        pieces, ledger = view.pieces, view.ledger
        if self.fog:
            ledger = _in_fog(table, side, ledger)
        if ledger.traps:
            traps = (trap._replace(located=True) if trap.side == side else trap for trap in ledger.traps)
            ledger = ledger._replace(traps=tuple(trap for trap in traps if trap.located))
        if side != CREW:
            ledger = ledger._replace(cased=True)
        elif not ledger.cased:
            pieces = {who: f._replace(beat=None) if f.beat else f for who, f in pieces.items()}
        return view._replace(pieces=pieces, ledger=ledger)

    def imagine(self, table: Heist, side: str, chance: Random) -> None:
        """The crew imagines a trap of a kind that it has not ruled out. Neither side's own traps are located."""
        traps = [trap._replace(located=False) if trap.side == side else trap for trap in table.ledger.traps]
        if side == CREW and (kinds := unaccounted(table)) and (at := next(free_places(table, chance), None)):
            kind = chance.choice(kinds)
            traps.append(Trap("imagined trap", kind, kind, (at,)))
        record(table, traps=tuple(traps))

    def without_secrets(self, side: str) -> Self:
        """Posts and patrols leave the cast here and not in `outwardly`, for a crew that has cased them keeps them."""
        told = super().without_secrets(side)
        cast = {who: figure._replace(beat=None) for who, figure in told.cast.items()}
        return replace(told, cast=cast)


def _in_fog(table: Heist, side: str, ledger: Ledger) -> Ledger:
    look, holes = Look(table, eyes_of(table, side)), ledger.memories[0].holes
    ledger = ledger._replace(
        breaches=tuple(panel for panel in ledger.breaches if panel in holes),
        broken=tuple(panel for panel in ledger.broken if panel in holes),
        damage=tuple(mark for mark in ledger.damage if look.point(mark[0])),
        traps=tuple(_as_left(trap, side, look) for trap in ledger.traps),
        charges=tuple(charge for charge in ledger.charges if charge.side == side),
        trouble=None if side == CREW else ledger.trouble,
        # With no days in which to case the place, the crew has had no way to learn the patrols.
        cased=ledger.cased and table.setting.plan.days > 0,
    )
    if side == CREW:
        return ledger
    flares = tuple(filter(look.base, ledger.flares))
    return ledger._replace(flares=flares, money=0, prices=(), gambled=False, days=0, ditched=False)


def _as_left(trap: Trap, side: str, look: Look) -> Trap:
    """A side takes its own traps to be armed, unless it can see that they are not."""
    return trap._replace(armed=True) if trap.side == side and not any(map(look.base, trap.squares)) else trap
