"""A turn: the agents' goes, the opposition's, and the check for victory.

It ends with the hooks by which this book has its say in the shared rules.
"""

from skirmish.engine.questions import Choose
from skirmish.engine.values import Id, Point, counted
from skirmish.engine.world import NEXT_TURN
from skirmish.geometry.paths import Route
from skirmish.rules.mission.activation import Activation, act
from skirmish.rules.mission.any_order import after_verb
from skirmish.rules.mission.contest import lead_of
from skirmish.rules.mission.darkness import DARK_SIGHT
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.memory import onlookers
from skirmish.rules.mission.objectives import end_game, victor
from skirmish.rules.mission.ruses import HIDE
from skirmish.rules.mission.state import (
    DOWN,
    THING_RADIUS,
    MissionTable,
    Trail,
    active,
    has_sight,
    standing,
    touching,
    untouched,
)
from skirmish.rules.mission.things import take_up
from skirmish.rules.mission.triggers import spring, spring_due
from skirmish.rules.mission.turns import begin_turn
from skirmish.rules.mission.unease import keep_vigil
from skirmish.rules.verbs import Plan, Verb
from .book import CELL, OPPOSITION
from .cell import advance, build, win_the_prize
from .state import STEPS, Figure, Notice, Op, agents, change, has_a_will, is_roused, record
from .stress import feel_for_stalkers, roll_pool, take_out
from .verbs.mundane import BY_HAND, CALL, GADGET_VERBS, RENEW, RUSES
from .verbs.psi import PSI
from .watchers import Secrets, add_notice, all_look, cameras, find, is_looking, keep_watch, look, unfound, watch_move


class Go(Activation[Op, Figure]):
    """One move and one power or blow, in either order. All else is free."""

    keys = ("go",)
    walks = ("move", HIDE)

    def is_rash(self, table: Op, figure: Figure, verb: Verb[Op, Figure]) -> bool:
        return verb in (CALL, RENEW)

    def ask(self, table: Op, figure: Figure) -> Choose[Plan]:
        points = f": {counted(figure.points, 'point')}" if figure.psychic else ""
        question = self.question(table, figure, key="go", prompt=f"{figure.name}’s go{points}", pass_label="End go")
        question.routine = True
        question.forced = figure.moved and figure.acted and all(option.barred for option in question.options())
        return question

    def passed(self, table: Op, who: Id) -> None:
        """A Stalker who does nothing keeps to his rounds. Any other of the opposition looks before him."""
        figure = table[who]
        if figure.side == CELL or table.setting.battle:
            return
        if figure.moved or figure.acted or is_roused(table, figure):
            look(table, figure)
        else:
            table.then(keep_watch(who))


GO = Go((*BY_HAND, PSI, CALL, RENEW, *RUSES, *GADGET_VERBS, after_verb(lambda figure: figure.moved or figure.acted)))


@STEPS.add("fall_asleep")
def fall_asleep(table: Op, who: Id, whom: Id) -> None:
    take_out(table, whom, "unconscious", f"{table[whom].name} falls asleep")
    all_look(table)


@STEPS.add("recruit")
def recruit(table: Op) -> None:
    if table.setting.builds:
        table.then(*(build(agent.id) for agent in active(table, CELL)))


@STEPS.add("set_up")
def set_up(table: Op) -> None:
    record(table, members=tuple((agent.id, agent.name) for agent in agents(table)))
    feel_for_stalkers(table)
    observe(table)
    table.then(*(roll_pool(figure.id) for figure in standing(table) if figure.psychic))
    spring(table, "start")


def _begin_phase(table: Op, side: str) -> None:
    lasting = tuple(each for each in table.ledger.lasting if each.side != side or each.until > table.turn)
    record(table, phase=side, lasting=lasting)


@STEPS.add("turn")
def turn(table: Op) -> None:
    begin_turn(table)
    keep_vigil(table)
    if table.setting.battle:
        spring_due(table)
        table.then(lead_off(), follow_on(), end_turn())
        return
    _begin_phase(table, CELL)
    spring_due(table)
    table.then(*(act(agent.id) for agent in agents(table)), oppose())


def _take_phase(table: Op, side: str) -> None:
    _begin_phase(table, side)
    table.then(*(act(figure.id) for figure in active(table, side)))


@STEPS.add("lead_off")
def lead_off(table: Op) -> None:
    _take_phase(table, lead_of(table))


@STEPS.add("follow_on")
def follow_on(table: Op) -> None:
    _take_phase(table, table.setting.opponent(lead_of(table)))


@STEPS.add("oppose")
def oppose(table: Op) -> None:
    _begin_phase(table, OPPOSITION)
    for camera in cameras(table):
        look(table, camera)
    watchers = (figure for figure in table.pieces.values() if is_looking(table, figure))
    table.then(*(act(each.id) if has_a_will(table, each) else keep_watch(each.id) for each in watchers), end_turn())


@STEPS.add("end_turn")
def end_turn(table: Op) -> None:
    for figure in table.pieces.values():
        if figure.moved or figure.acted:
            change(table, figure.id, moved=False, acted=False)
    if (notices := len(table.ledger.notices)) >= table.setting.rules.notices:
        end_game(table, OPPOSITION, f"The cell was noticed {counted(notices, 'time')}.")
    elif not (result := victor(table)):
        table.then(NEXT_TURN)
    elif result == CELL and table.setting.prize:
        table.then(win_the_prize(), *(advance(agent.id) for agent in agents(table)), conclude())
    else:
        end_game(table, result)


@STEPS.add("conclude")
def conclude(table: Op) -> None:
    end_game(table, CELL)


# Where this book has its say in the shared rules.


class Rules(Secrets):
    own_steps = (STEPS,)
    activation = GO
    dark_sight = DARK_SIGHT
    for_good = DOWN
    open_steps = frozenset(
        {"turn", "act", "oppose", "lead_off", "follow_on", "keep_watch", "end_turn", "recruit", "set_up", "vary"}
    )

    def hits_left(self, figure: Figure) -> float:
        return figure.hits

    def moved(self, table: Op, who: Id, route: Route) -> None:
        change(table, who, moved=True)

    def watch(self, table: Op, who: Id, trail: Trail) -> None:
        """A door that is opened or shut on the way may show anyone to anyone."""
        if self.battle:
            return
        if table[who].side == CELL:
            watch_move(table, who, trail)
        else:
            look(table, table[who])
        if len({table.ledger.doors.shut, *(shut for _, shut in trail)}) > 1:
            all_look(table)

    def is_unwary(self, table: MissionTable) -> bool:
        """A notice rouses only the one who made it."""
        return True

    def stopped(self, table: Op, who: Id) -> None:
        """An agent picks up whatever he stands by."""
        for item in untouched(table, "item") if table[who].side == CELL or self.battle else ():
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
        for agent in onlookers(table, CELL):
            find(table, agent.id, [thing for thing in unfound(table) if has_sight(table, agent, thing.at)])
