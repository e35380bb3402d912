"""A turn: the agents' goes, the opposition's, and the check for victory."""

from skirmish.engine.questions import Choose
from skirmish.engine.values import Id, counted
from skirmish.engine.world import NEXT_TURN
from skirmish.rules.mission.activation import Activation, act
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.objectives import end_game, victor
from skirmish.rules.mission.state import active, standing
from skirmish.rules.mission.triggers import spring, spring_due
from skirmish.rules.mission.turns import begin_turn
from skirmish.rules.verbs import Plan, Verb
from skirmish.systems.psirarchy.book import CELL, OPPOSITION
from skirmish.systems.psirarchy.cell import advance, build, win_the_prize
from skirmish.systems.psirarchy.state import STEPS, Figure, Op, agents, change, has_a_will, is_roused, record
from skirmish.systems.psirarchy.stress import feel_for_stalkers, roll_pool
from skirmish.systems.psirarchy.verbs.by_hand import BY_HAND
from skirmish.systems.psirarchy.verbs.calling import CALL, RENEW
from skirmish.systems.psirarchy.verbs.psi import PSI
from skirmish.systems.psirarchy.watchers import cameras, is_looking, keep_watch, look


class Go(Activation[Op, Figure]):
    """One move and one power or blow, in either order. All else is free."""

    keys = ("go",)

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
        if figure.side == CELL:
            return
        if figure.moved or figure.acted or is_roused(table, figure):
            look(table, figure)
        else:
            table.then(keep_watch(who))


GO = Go((*BY_HAND, PSI, CALL, RENEW))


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
    _begin_phase(table, CELL)
    spring_due(table)
    table.then(*(act(agent.id) for agent in agents(table)), oppose())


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
