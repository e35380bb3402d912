"""Locks, terminals, items and captives."""

from collections.abc import Iterator
from functools import partial

from skirmish.engine.events import Breached, Noted
from skirmish.engine.questions import Order, Rule
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.doors import door_named, set_door
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.inches import locked_to, route_to_door
from skirmish.rules.mission.state import (
    Thing,
    figure_named,
    loose_item,
    standing,
    thing_named,
    things,
)
from skirmish.rules.mission.things import finish_terminal, take
from skirmish.rules.verbs import Action, Offer, Plan, first_word, placed
from skirmish.systems.pointman.agents import Agent, change
from skirmish.systems.pointman.checks import Check, check_of, passes
from skirmish.systems.pointman.kit import SAFE_CRACKER
from skirmish.systems.pointman.mission.alarm import in_public, raise_alarm
from skirmish.systems.pointman.mission.concealed import CHARGE, LOCKPICKS, charges
from skirmish.systems.pointman.mission.state import MOVE, STEPS, Job, Unreached, beside
from skirmish.systems.pointman.state import use_up
from skirmish.systems.pointman.tables import AGENTS, FAVOUR, title

_LOCK_OFFERS = {
    "pick": ("Pick lock", "key-round", "A Security check. He may try again next turn."),
    "blow": ("Blow lock", "bomb", "Use up a lock charge. It never fails, and everyone hears it."),
}


def _lock_offers(table: Job, agent: Agent, verb: str) -> Iterator[Offer]:
    doors = (door for n, door in enumerate(table.setting.board.plan.doors) if locked_to(table, agent) >> n & 1)
    yield Offer(*_LOCK_OFFERS[verb], placed(doors))


def _accept_lock(table: Job, agent: Agent, order: Order) -> Plan:
    board, number = table.setting.board, door_named(table, order)
    door = board.plan.doors[number]
    if not locked_to(table, agent) >> number & 1:
        raise Refused(f"The {door.name} is not locked to him")
    if order.verb == "blow" and not charges(agent):
        raise Refused(f"{agent.name} has revealed no lock charge")
    if number not in board.doors_touched(agent.at):
        raise Unreached(f"{agent.name} is not at the {door.name}", partial(route_to_door, table, agent, number, MOVE))
    return ((pick if order.verb == "pick" else blow)(agent.id, number),)


def lock_check(table: Job, agent: Agent, number: int) -> Check:
    name = table.setting.board.plan.doors[number].name
    check = check_of(table, agent, "security", Modifier("Lockpicks", FAVOUR * (LOCKPICKS in agent.revealed)))
    return check.against(table.setting.rules.locks, f"cannot unlock the {name}", f"unlocks the {name}")


@STEPS.add("pick")
def pick(table: Job, who: Id, number: int) -> Rule[None]:
    in_public(table, who)
    if (yield from passes(table, lock_check(table, table[who], number))):
        set_door(table, number, "closed", who)


@STEPS.add("blow")
def blow(table: Job, who: Id, number: int) -> None:
    agent, door = use_up(table, who, CHARGE), table.setting.board.plan.doors[number]
    table.emit(Breached(figure=who, at=door.at, text=f"{agent.name} blows the {door.name} open"))
    in_public(table, who)
    set_door(table, number, "open", who)
    observe(table)
    raise_alarm(table, "A lock blown", who, agent.at, f"{agent.name} blows a lock.", ambush=True)


def _use_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    tasks = (
        thing for thing in things(table, "terminal") if not thing.done and not table.setting.tasks[thing.id].rating
    )
    yield Offer("Use", "monitor", "Work at it. He may try again next turn.", placed(tasks))


def _accept_use(table: Job, agent: Agent, order: Order) -> Plan:
    thing = thing_named(table, first_word(order, "what to use"), "terminal")
    task = table.setting.tasks[thing.id]
    reasons = (
        (thing.done, f"The {thing.name} is dealt with"),
        (task.rating, f"The {thing.name} has to be hacked"),
        (task.needs and task.needs not in agent.dossier.gear, f"That takes the {title(task.needs or '')}"),
        (task.skill == "computers" and not agent.dossier.hacker, f"With Hacker 0, {agent.name} cannot use a computer"),
    )
    if reason := next((text for holds, text in reasons if holds), ""):
        raise Refused(reason)
    beside(table, agent, thing)
    return (use(agent.id, thing.id),)


def task_check(table: Job, agent: Agent, thing: Thing) -> Check | None:
    task, own = table.setting.tasks[thing.id], agent.dossier
    if not task.skill:
        return None
    cracker = Modifier("Safe Cracker", FAVOUR * (task.safe and SAFE_CRACKER in own.gear))
    computer = Modifier(
        "His computer", own.computer * (task.skill == "computers" and agent.computer_wounds < own.computer)
    )
    words = (f"gets nowhere with the {thing.name}", f"{'opens' if task.safe else 'deals with'} the {thing.name}")
    return check_of(table, agent, task.skill, cracker, computer).against(task.difficulty, *words)


@STEPS.add("use")
def use(table: Job, who: Id, which: Id) -> Rule[None]:
    thing = thing_named(table, which, "terminal")
    in_public(table, who)
    if (check := task_check(table, table[who], thing)) is None:
        table.emit(Noted(figure=who, text=f"{table[who].name} uses the {thing.name}"))
    if check is None or (yield from passes(table, check)):
        finish_terminal(table, who, thing)


def _take_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    yield Offer("Take", "briefcase", "Pick it up.", placed(item for item in things(table, "item") if not item.holder))


def _accept_take(table: Job, agent: Agent, order: Order) -> Plan:
    beside(table, agent, item := loose_item(table, order))
    return (take(agent.id, item.id),)


def _free_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    yield Offer(
        "Free", "hand", "The captive joins the agents.", placed(each for each in standing(table) if each.captive)
    )


def _accept_free(table: Job, agent: Agent, order: Order) -> Plan:
    captive = figure_named(table, first_word(order, "whom to free"))
    if agent.side != AGENTS or not (captive.captive and captive.standing):
        raise Refused(f"{captive.name} is not his to free")
    beside(table, agent, captive)
    return (free(agent.id, captive.id),)


@STEPS.add("free")
def free(table: Job, who: Id, whom: Id) -> None:
    captive = change(table, whom, captive=False, side=AGENTS)
    detail = "From next turn they move with the agents, and can be seen and shot."
    table.emit(Noted(figure=who, text=f"{table[who].name} frees {captive.name}", detail=detail))
    observe(table)


ACTIONS = {
    "use": Action(_use_offers, _accept_use),
    "take": Action(_take_offers, _accept_take),
    "free": Action(_free_offers, _accept_free),
    **{verb: Action(partial(_lock_offers, verb=verb), _accept_lock) for verb in _LOCK_OFFERS},
}
