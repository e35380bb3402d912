"""A turn: one side's goes, then the other's, and the check for victory."""

from skirmish.engine.events import Noted
from skirmish.engine.values import Id
from skirmish.engine.world import NEXT_TURN, Step
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.objectives import end_game, victor
from skirmish.rules.mission.state import active
from skirmish.rules.mission.triggers import spring, spring_due
from skirmish.rules.mission.turns import begin_turn
from skirmish.systems.pointman.agents import change
from skirmish.systems.pointman.initiative import initiative
from skirmish.systems.pointman.mission.acting import act
from skirmish.systems.pointman.mission.alarm import disguise, spring_ambush
from skirmish.systems.pointman.mission.defending import struggle
from skirmish.systems.pointman.mission.hacking import beyond_hacking, countermeasures
from skirmish.systems.pointman.mission.hazards import hazards_on, perils, sicken
from skirmish.systems.pointman.mission.sneaking import cameras_look, patrol
from skirmish.systems.pointman.mission.state import STEPS, Job, record, strangler_of
from skirmish.systems.pointman.state import first_time_this_turn, forget_the_turn
from skirmish.systems.pointman.tables import AGENTS, OPPOSITION


@STEPS.add("set_up")
def set_up(table: Job) -> None:
    table.then(*(disguise(agent.id) for agent in active(table, AGENTS)))
    spring(table, "start")
    observe(table)


@STEPS.add("turn")
def turn(table: Job) -> None:
    begin_turn(table)
    spring_due(table)
    table.then(find_first(), line_up())


@STEPS.add("find_first")
def find_first(table: Job) -> None:
    record(table, interrupted=False)
    if table.ledger.alarm and not table.ledger.first:
        if side := table.setting.campaign.ambush:
            spring_ambush(table, side)
        else:
            table.then(initiative())


@STEPS.add("line_up")
def line_up(table: Job) -> None:
    first, steps = table.ledger.first or AGENTS, list[Step]()
    sides = {side: [agent.id for agent in active(table, side)] for side in (first, table.setting.opponent(first))}
    machines = [countermeasures()] * bool(table.setting.tasks) + [cameras_look()] * bool(table.setting.campaign.cameras)
    for side, order in sides.items():
        steps += [*map(go, order), *machines * (side == OPPOSITION)]
    record(table, order=tuple(who for order in sides.values() for who in order))
    table.then(*steps, end_turn())


@STEPS.add("go")
def go(table: Job, who: Id) -> None:
    """A Sixth Sense may have brought it forward, and then he has had it."""
    if not table[who].standing or table.ledger.interrupted or not first_time_this_turn(table, who, "go"):
        return
    agent = change(table, who, surprised=False, borrowed=0)
    record(table, acting=who)
    table.then(*[sicken(who)] * bool(agent.poison))
    if strangler_of(table, who):
        table.then(struggle(who))
    elif agent.side == OPPOSITION and not table.ledger.alarm:
        table.then(patrol(who))
    else:
        if agent.forfeited:
            change(table, who, forfeited=False, acted=True)
            table.emit(Noted(figure=who, text=f"{agent.name} can only move this turn"))
        table.then(act(who))
    table.then(*[linger(who)] * bool(table.setting.hazards))


@STEPS.add("linger")
def linger(table: Job, who: Id) -> None:
    table.then(*perils(who, hazards_on(table, (table[who].at,))))


@STEPS.add("end_turn")
def end_turn(table: Job) -> None:
    record(table, acting="", order=())
    forget_the_turn(table)
    if result := victor(table):
        end_game(table, result)
    elif unbroken := beyond_hacking(table):
        end_game(table, OPPOSITION, f"Nobody is left who can hack the {unbroken[0].name}.")
    table.then(NEXT_TURN)
