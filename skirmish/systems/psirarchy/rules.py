"""Where this book has its say in the shared rules."""

from dataclasses import dataclass
from random import Random

from skirmish.engine.values import Id, Point
from skirmish.engine.world import AnyWorld
from skirmish.geometry.paths import Route
from skirmish.rules.mission.state import DOWN, THING_RADIUS, Trail, active, has_sight, touching, untouched
from skirmish.rules.mission.things import take_up
from skirmish.systems.psirarchy.book import CELL
from skirmish.systems.psirarchy.secrets import conceal, find, imagine, outwardly, unfound, would_show
from skirmish.systems.psirarchy.state import STEPS, Figure, Notice, Op, Setting, change
from skirmish.systems.psirarchy.stress import feel_for_stalkers, roll_pool
from skirmish.systems.psirarchy.turn import GO
from skirmish.systems.psirarchy.watchers import add_notice, all_look, look, watch_move


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(Setting):
    own_steps = (STEPS,)
    activation = GO
    for_good = DOWN
    open_steps = frozenset({"turn", "act", "oppose", "keep_watch", "end_turn", "recruit", "set_up"})

    def moved(self, table: Op, who: Id, route: Route) -> None:
        change(table, who, moved=True)

    def watch(self, table: Op, who: Id, trail: Trail) -> None:
        """A door that is opened or shut on the way may show anyone to anyone."""
        if table[who].side == CELL:
            watch_move(table, who, trail)
        else:
            look(table, table[who])
        if len({table.ledger.doors.shut, *(shut for _, shut in trail)}) > 1:
            all_look(table)

    def stopped(self, table: Op, who: Id) -> None:
        """An agent picks up whatever he stands by."""
        for item in untouched(table, "item") if table[who].side == CELL else ():
            if touching(table, table[who].at, item.at, THING_RADIUS):
                take_up(table, who, item)

    def door_swung(self, table: Op, state: str) -> None:
        all_look(table)

    def set_off_alarm(self, table: Op, who: Id, at: Point) -> None:
        add_notice(table, Notice("", "", table.turn), at, "Set off", "Something has given the cell away.")

    def after_effects(self, table: Op, arrivals: list[Id]) -> None:
        feel_for_stalkers(table)
        table.then(*(roll_pool(who) for who in table.pieces if who in arrivals and table[who].psychic))

    def after_looking(self, table: Op) -> None:
        for agent in active(table, CELL):
            find(table, agent.id, [thing for thing in unfound(table) if has_sight(table, agent, thing.at)])

    def senses(self, table: Op, side: str, figure: Figure) -> bool:
        return would_show(table, side, figure)

    def outwardly(self, figure: Figure) -> Figure:
        return outwardly(figure)

    def conceal(self, table: Op, side: str, view: AnyWorld) -> AnyWorld:
        return conceal(table, side, view) if self.fog else view

    def imagine(self, table: Op, side: str, chance: Random) -> None:
        imagine(table, side, chance)
