"""A turn: extended actions, initiative, everyone's go, and the check for victory."""

from skirmish.engine.events import Noted
from skirmish.engine.questions import Rule, choose
from skirmish.engine.values import Id
from skirmish.engine.world import NEXT_TURN
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.objectives import end_game, victor
from skirmish.rules.mission.state import standing
from skirmish.rules.mission.triggers import spring, spring_due
from skirmish.rules.mission.turns import begin_turn
from skirmish.systems.covert_ops.firefight.acting import turn_question
from skirmish.systems.covert_ops.firefight.drop import face_the_drop, holder_of
from skirmish.systems.covert_ops.firefight.initiative import finding_initiative, order_of_play
from skirmish.systems.covert_ops.firefight.readying import quick_draw
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight, record
from skirmish.systems.covert_ops.firefight.tasks import work
from skirmish.systems.covert_ops.firefight.wounds import bear_the_pain, disabled_limbs
from skirmish.systems.covert_ops.maneuvers import QUICK_DRAW
from skirmish.systems.covert_ops.people import change, refreshed

fight_the_pain = STEPS.add("fight_the_pain")(bear_the_pain)


@STEPS.add("set_up")
def set_up(table: Fight) -> None:
    spring(table, "start")
    observe(table)
    table.then(*(quick_draw(p.id) for p in standing(table) if p.knows(QUICK_DRAW) and p.guns))


@STEPS.add("turn")
def turn(table: Fight) -> None:
    begin_turn(table)
    spring_due(table)
    table.then(*(fight_the_pain(p.id) for p in standing(table) if disabled_limbs(p)))
    table.then(*map(work, dict.fromkeys(p.working for p in standing(table) if p.working)), find_initiative())


@STEPS.add("find_initiative")
def find_initiative(table: Fight) -> None:
    table.then(*finding_initiative(table), line_up())


@STEPS.add("line_up")
def line_up(table: Fight) -> None:
    """The numbers are forgotten, so that the odds can merge all the rolls that give one order."""
    order = order_of_play(table)
    record(table, order=order, initiatives=())
    table.then(*map(go, range(len(order))), end_turn())


@STEPS.add("go")
def go(table: Fight, place: int) -> None:
    person = table[table.ledger.order[place]]
    if person.standing:
        record(table, acting=person.id)
        table.then(*[face_the_drop(person.id)] if holder_of(table, person) else (), gather_wits(person.id))


@STEPS.add("gather_wits")
def gather_wits(table: Fight, who: Id) -> Rule[None]:
    person = table[who]
    if not person.standing or person.swayed:
        return
    if person.stunned:
        table.emit(Noted(figure=who, text=f"{change(table, who, stunned=False).name} loses his go"))
        return
    # For a limb that was disabled since the turn began.
    yield from bear_the_pain(table, who)
    if table[who].pain != "overcome":
        if person.hesitant:
            change(table, who, hesitant=False, actions=person.actions + 1)
        table.then(act(who))


@STEPS.add("act")
def act(table: Fight, who: Id) -> Rule[None]:
    if not table[who].standing:
        return
    plan = yield from choose(turn_question(table, table[who]))
    if plan:
        if table[who].wild:
            change(table, who, wild=False)
        table.then(*plan, act(who))
    elif plan is not None:
        _wait(table, who)


def _wait(table: Fight, who: Id) -> None:
    """He changes places with the next figure. With nobody left to wait for, it is his go after all."""
    order = list(table.ledger.order)
    place = order.index(who)
    if order[place + 1 :]:
        order[place : place + 2] = order[place + 1], who
        record(table, order=tuple(order))
        change(table, who, wild=not table[order[place]].wild)  # Or two Wilds could wait for each other for ever.
        table.then(go(place))
    else:
        change(table, who, wild=False)
        table.then(act(who))


@STEPS.add("end_turn")
def end_turn(table: Fight) -> None:
    record(table, acting="", order=())
    table.pieces = {who: refreshed(person) for who, person in table.pieces.items()}
    if result := victor(table):
        end_game(table, result)
    table.then(NEXT_TURN)
