"""Extended and cooperative actions, and picking things up."""

from collections.abc import Iterable, Iterator

from skirmish.engine.events import Noted
from skirmish.engine.questions import Order, Rule
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Refused, counted, sentence, signed
from skirmish.rules.mission.state import Thing, change_thing, loose_item, standing, thing_named, things
from skirmish.rules.mission.things import finish_terminal, pick_up, within_reach
from skirmish.rules.verbs import Action, Offer, Plan, first_word, placed
from skirmish.systems.covert_ops.checks import Check, attempt, check_of, count_action, title
from skirmish.systems.covert_ops.firefight.model import Task
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight
from skirmish.systems.covert_ops.people import Person, change

HELP, NEAR_ENOUGH, SECRET = 10, 20, 20
WORK = "work"
"""The kind of an extended action's check."""


def _able(person: Person) -> bool:
    return not person.stunned and not person.swayed and person.pain != "overcome"


def can_help(helper: Person, leader: Person, skill: str) -> bool:
    return helper.scores[skill] > 0 and leader.scores[skill] - helper.scores[skill] <= NEAR_ENOUGH


def help_from(helpers: Iterable[Person], leader: Person, skill: str) -> list[Modifier]:
    others = (p for p in helpers if p.id != leader.id and _able(p))
    return [Modifier(f"{p.name} helps", HELP) for p in others if can_help(p, leader, skill)]


def described(task: Task) -> str:
    skill = f"{title(task.skill)} {signed(task.modifier) * bool(task.modifier)}".strip()
    return f"{counted(task.points, 'point')} of {skill}" if task.points else "One action to use"


def workers(table: Fight, which: Id) -> list[Person]:
    return [p for p in standing(table) if p.working == which and _able(p)]


def task_check(table: Fight, which: Id, team: list[Person]) -> Check:
    """The best of them rolls."""
    task, name = table.setting.tasks[which], thing_named(table, which, "terminal").name
    leader = max(team, key=lambda person: person.scores[task.skill])
    told = (leader.side, which) in table.ledger.learned
    parts = (Modifier(sentence(name), task.modifier), Modifier("A captive talked", SECRET * told))
    words, helpers = (f"loses ground on the {name}", f"gains on the {name}"), [p for p in team if p.side == leader.side]
    helped = help_from(helpers, leader, task.skill)
    return check_of(leader, task.skill, f"works on the {name}", words, *parts, *helped, kind=WORK, against=which)


def _work_offers(table: Fight, person: Person) -> Iterator[Offer]:
    hint = "Start on it, or help. The check comes as each turn begins, and moving ends the work."
    yield Offer("Work", "drill", hint, placed(thing for thing in things(table, "terminal") if not thing.done))


def _accept_work(table: Fight, person: Person, order: Order) -> Plan:
    thing = thing_named(table, first_word(order, "what to work on"), "terminal")
    task = table.setting.tasks[thing.id]
    within_reach(table, person, thing)
    reasons = (
        (thing.done, f"The {thing.name} is dealt with"),
        (person.working == thing.id, f"{person.name} is at it already"),
        (thing.id in person.botched, f"The {thing.name} has beaten {person.name}"),
        (task.points and not person.scores[task.skill], f"{title(task.skill)} cannot be used untrained"),
    )
    if reason := next((text for holds, text in reasons if holds), ""):
        raise Refused(reason)
    return (start_work(person.id, thing.id),)


@STEPS.add("start_work")
def start_work(table: Fight, who: Id, which: Id) -> None:
    person, thing = count_action(table, who), thing_named(table, which, "terminal")
    if table.setting.tasks[which].points:
        change(table, who, working=which)
        table.emit(Noted(figure=who, text=f"{person.name} sets to work on the {thing.name}"))
    else:
        _finish(table, person, thing)


@STEPS.add("work")
def work(table: Fight, which: Id) -> Rule[None]:
    """As a turn begins. It is the first action of everyone who takes part."""
    if not (team := workers(table, which)):
        return
    check, wanted = task_check(table, which, team), table.setting.tasks[which].points
    for person in team:
        count_action(table, person.id)
    result, thing = (yield from attempt(table, check)), thing_named(table, which, "terminal")
    leader = table[check.figure]
    points = thing.value + 1 + result.critical if result else 0 if result.critical else max(0, thing.value - 1)
    change_thing(table, which, value=min(points, wanted))
    if points >= wanted:
        _finish(table, leader, thing)
    elif result.critical and not result:
        change(table, leader.id, working="", botched=(*leader.botched, which))
        text = f"The {thing.name} has beaten {leader.name}"
        table.emit(Noted(figure=leader.id, text=text, detail="Every point is lost, and someone else must try."))
    else:
        table.emit(Noted(figure=leader.id, text=f"{sentence(thing.name)}: {points} of {counted(wanted, 'point')}"))


def _finish(table: Fight, person: Person, thing: Thing) -> None:
    for worker in [p for p in table.pieces.values() if p.working == thing.id]:
        change(table, worker.id, working="")
    finish_terminal(table, person.id, thing, f"{person.name} is done with the {thing.name}")


def _take_offers(table: Fight, person: Person) -> Iterator[Offer]:
    loose = (item for item in things(table, "item") if not item.holder)
    yield Offer("Take", "briefcase", "Pick it up. An action, with no roll.", placed(loose))


def _accept_take(table: Fight, person: Person, order: Order) -> Plan:
    item = loose_item(table, order)
    within_reach(table, person, item)
    return (take(person.id, item.id),)


@STEPS.add("take")
def take(table: Fight, who: Id, which: Id) -> None:
    count_action(table, who)
    pick_up(table, who, which)


ACTIONS = {"work": Action(_work_offers, _accept_work), "take": Action(_take_offers, _accept_take)}
