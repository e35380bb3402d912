"""A turn: the agents' goes, the opposition's, and the check for victory."""

from skirmish.engine.questions import Rule, choose
from skirmish.engine.values import Id, counted
from skirmish.engine.world import NEXT_TURN
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.objectives import end_game, victor
from skirmish.rules.mission.state import active, standing
from skirmish.rules.mission.triggers import spring, spring_due
from skirmish.rules.mission.turns import begin_turn
from skirmish.systems.psirarchy.acting import go_question
from skirmish.systems.psirarchy.cell import advance, build, win_the_prize
from skirmish.systems.psirarchy.hits import feel_for_stalkers
from skirmish.systems.psirarchy.noticing import cameras, is_looking, look
from skirmish.systems.psirarchy.state import STEPS, Op, agents, change, has_a_will, is_roused, record
from skirmish.systems.psirarchy.stress import roll_pool
from skirmish.systems.psirarchy.tables import CELL, OPPOSITION
from skirmish.systems.psirarchy.watchers import keep_watch


@STEPS.add("recruit")
def recruit(table: Op) -> None:
    if table.setting.file.build and not table.setting.file.cell:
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


@STEPS.add("act")
def act(table: Op, who: Id) -> Rule[None]:
    figure = table[who]
    if not figure.standing:
        return
    if plan := (yield from choose(go_question(table, figure))):
        table.then(*plan, act(who))
    elif figure.side == OPPOSITION and not (figure.moved or figure.acted or is_roused(table, figure)):
        table.then(keep_watch(who))
    elif figure.side == OPPOSITION:
        look(table, figure)


@STEPS.add("oppose")
def oppose(table: Op) -> None:
    _begin_phase(table, OPPOSITION)
    for camera in cameras(table):
        look(table, camera)
    watchers = (figure for figure in table.pieces.values() if is_looking(table, figure))
    table.then(*((act if has_a_will(table, each) else keep_watch)(each.id) for each in watchers), end_turn())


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
