"""The turn sequence."""

from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.state import active, change_thing, standing, things
from skirmish.rules.mission.triggers import spring, spring_due
from skirmish.rules.mission.turns import begin_turn, judge
from skirmish.systems.spy_skirmish.alarm import check_alarm_status, find_bodies
from skirmish.systems.spy_skirmish.guards import guard_move, wander
from skirmish.systems.spy_skirmish.melee import melee_pairs, melees
from skirmish.systems.spy_skirmish.mounting import order_cameras
from skirmish.systems.spy_skirmish.movement import move
from skirmish.systems.spy_skirmish.noticing import looks
from skirmish.systems.spy_skirmish.posting import muster
from skirmish.systems.spy_skirmish.shooting import shooting_order
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Phase, Spy, record
from skirmish.systems.spy_skirmish.tables import (
    AGENTS,
    ANTAGONISTS,
    CIVILIANS,
)
from skirmish.systems.spy_skirmish.tasks import complete_task
from skirmish.systems.spy_skirmish.team import build
from skirmish.systems.spy_skirmish.wounds import recover

QUIET_PHASES = (Phase.AGENTS, Phase.GUARDS, Phase.SHOOTING, Phase.MELEE, Phase.END)
ROUSED_PHASES = (Phase.EVERYONE, Phase.SHOOTING, Phase.MELEE, Phase.END)


@STEPS.add("set_up")
def set_up(table: Spy) -> None:
    spring(table, "start")
    if table.ledger.alarm:
        spring(table, "alarm")
    observe(table)


@STEPS.add("turn")
def turn(table: Spy) -> None:
    begin_turn(table)
    for figure in table.pieces.values():
        table.put(_rested(figure))
    for vehicle in things(table, "vehicle"):
        change_thing(table, vehicle.id, done=False)
    check_alarm_status(table)
    spring_due(table)
    table.then(movement_phase(), shooting_phase(), melee_phase(), end_phase())


def _rested(figure: Figure) -> Figure:
    """Last turn's fire is remembered for one more; everything else of that turn is forgotten."""
    if figure.duty and figure.duty.heard:
        figure = figure._replace(duty=figure.duty._replace(heard=()))
    if figure.moved or figure.task or figure.charged or figure.shot_by or figure.shot_by_before or figure.nerve:
        return figure._replace(moved=0.0, task=None, charged="", nerve="", shot_by=(), shot_by_before=figure.shot_by)
    return figure


def by_brains(figures: list[Figure]) -> list[Figure]:
    """Highest first. Ties go to the Agents, and then by the order of the scenario."""
    return sorted(figures, key=lambda figure: (-figure.brains, figure.side != AGENTS))


@STEPS.add("movement_phase")
def movement_phase(table: Spy) -> None:
    """An Alarm raised during this phase leaves its order and its restrictions as they were."""
    roused = table.ledger.alarm
    record(table, roused=roused, phase=(ROUSED_PHASES if roused else QUIET_PHASES)[0])
    movers = active(table, AGENTS) + (active(table, ANTAGONISTS) if roused else [])
    table.then(*(move(figure.id) for figure in by_brains(movers)), scripted_moves())


@STEPS.add("scripted_moves")
def scripted_moves(table: Spy) -> None:
    if not table.ledger.roused:
        record(table, phase=QUIET_PHASES[1])
        # A sentry only looks, which comes to nothing unless an Agent is within his cone's reach.
        stirring = [figure for figure in active(table, ANTAGONISTS) if figure.duty or looks(table, figure)]
        table.then(*(guard_move(figure.id) for figure in by_brains(stirring)))
    table.then(*(wander(figure.id) for figure in active(table, CIVILIANS)), find_bodies())


@STEPS.add("shooting_phase")
def shooting_phase(table: Spy) -> None:
    record(table, phase=Phase.SHOOTING)
    table.then(*shooting_order(table))


@STEPS.add("melee_phase")
def melee_phase(table: Spy) -> None:
    record(table, phase=Phase.MELEE)
    table.then(*melees(melee_pairs(table)))


@STEPS.add("end_phase")
def end_phase(table: Spy) -> None:
    record(table, phase=Phase.END)
    table.then(*(complete_task(figure.id) for figure in standing(table) if figure.task), wake_up(), judge())


@STEPS.add("wake_up")
def wake_up(table: Spy) -> None:
    recover(table)


@STEPS.add("deploy")
def deploy(table: Spy) -> None:
    wanted = table.setting.deployment
    if wanted.team:
        table.then(*(build(agent.id) for agent in active(table, AGENTS)))
    table.then(*[muster()] * wanted.guards, *[order_cameras()] * wanted.cameras)
