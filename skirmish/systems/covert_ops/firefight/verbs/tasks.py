"""Work for the hands: extended and cooperative actions, taking things, locks and binding wounds."""

from collections.abc import Iterable, Iterator

from skirmish.engine.questions import Order, Rule
from skirmish.engine.rehearsal import begin
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Id, Refused, counted, percent, sentence, signed
from skirmish.rules import homemade
from skirmish.rules.dice import when
from skirmish.rules.mission.doors import door_at_hand, doors_beside, set_door
from skirmish.rules.mission.keys import refuse_if_unpickable, take_keys
from skirmish.rules.mission.previews import extended
from skirmish.rules.mission.state import (
    Thing,
    change_thing,
    figure_named,
    foes,
    friends,
    sees,
    standing,
    thing_named,
    touching,
)
from skirmish.rules.mission.subjects import within_reach
from skirmish.rules.mission.things import finish_terminal, pick_up, take_verb, terminals_left, unused_terminal
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, placed, simple_verb
from ...book import MANEUVERS, MASTER_KEY, SHORT, adjusted, vitality
from ...checks import Check, action, attempt, check_of, count_action, extra_actions, title
from ...combat import gun_parts, mode_for, spend_rounds
from ...people import Person, change
from .. import quiet
from ..book import BINDING, HELP, NEAR_ENOUGH, SECRET, WORK
from ..state import STEPS, Fight, Task, record
from ..wounds import lost


def _able(person: Person) -> bool:
    return not person.stunned and not person.swayed and person.pain != "overcome"


def can_help(helper: Person, leader: Person, skill: str) -> bool:
    return helper.scores[skill] > 0 and leader.scores[skill] - helper.scores[skill] <= NEAR_ENOUGH


def help_from(helpers: Iterable[Person], leader: Person, skill: str) -> list[Modifier]:
    others = (p for p in helpers if p.id != leader.id and _able(p))
    return [Modifier(f"{p.name} helps", HELP) for p in others if can_help(p, leader, skill)]


def described(task: Task) -> str:
    skill = f"{title(task.skill)} {signed(task.modifier)}" if task.modifier else title(task.skill)
    return f"{counted(task.points, 'point')} of {skill}" if task.points else "One action to use"


def workers(table: Fight, which: Id) -> list[Person]:
    return [p for p in standing(table) if p.working == which and _able(p)]


def task_check(table: Fight, which: Id, team: list[Person]) -> Check:
    """The best of them rolls."""
    task, name = table.setting.tasks[which], thing_named(table, which, "terminal").name
    leader = max(team, key=lambda person: person.scores[task.skill])
    told = (leader.side, which) in table.ledger.learned
    parts = (Modifier(sentence(name), task.modifier), when(told, "A captive talked", SECRET))
    words, helpers = (f"loses ground on the {name}", f"gains on the {name}"), [p for p in team if p.side == leader.side]
    helped = (*help_from(helpers, leader, task.skill), *homemade.helping(leader, homemade.TERMINALS))
    return check_of(leader, task.skill, f"works on the {name}", words, *parts, *helped, kind=WORK, against=which)


def _accept_work(table: Fight, person: Person, order: Order) -> Plan:
    thing = unused_terminal(table, order)
    task = table.setting.tasks[thing.id]
    within_reach(table, person, thing)
    if person.working == thing.id:
        raise Refused(f"{person.name} is at it already")
    if thing.id in person.botched:
        raise Refused(f"The {thing.name} has beaten {person.name}")
    if task.points and not person.scores[task.skill]:
        raise Refused(f"{title(task.skill)} cannot be used untrained")
    return (start_work(person.id, thing.id),)


@STEPS.add("start_work")
def start_work(table: Fight, who: Id, which: Id) -> None:
    person, thing = count_action(table, who), thing_named(table, which, "terminal")
    if table.setting.tasks[which].points:
        change(table, who, working=which)
        table.note(who, f"{person.name} sets to work on the {thing.name}")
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
    if result:
        points = thing.value + (2 if result.critical else 1)
    else:
        points = 0 if result.critical else max(0, thing.value - 1)
    change_thing(table, which, value=min(points, wanted))
    if points >= wanted:
        _finish(table, leader, thing)
    elif result.critical and not result:
        change(table, leader.id, working="", botched=(*leader.botched, which))
        text = f"The {thing.name} has beaten {leader.name}"
        table.note(leader.id, text, "Every point is lost, and someone else must try.")
    else:
        table.note(leader.id, f"{sentence(thing.name)}: {points} of {counted(wanted, 'point')}")


def _finish(table: Fight, person: Person, thing: Thing) -> None:
    for worker in [p for p in table.pieces.values() if p.working == thing.id]:
        change(table, worker.id, working="")
    finish_terminal(table, person.id, thing, f"{person.name} is done with the {thing.name}")


def _work_preview(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    after, which = begin(table, plan[0]).table, order.words[0]
    if not after[person.id].working:
        return Preview()
    check, task = task_check(after, which, workers(after, which)), thing_named(after, which, "terminal")
    shown = check.preview("to gain a point each turn")
    rows = (
        Row("Points so far", f"{task.value} of {table.setting.tasks[which].points}"),
        Row("Two points at once", percent(check.chance(lambda result: result.critical and result.passed))),
        Row("Beaten for good", percent(check.chance(lambda result: result.critical and not result.passed))),
    )
    return extended(shown, rows)


_WORK = Offer("Work", "drill", "Start on it, or help. The check comes as each turn begins, and moving ends the work.")
WORK_ON = simple_verb(Grammar("work safe", "id"), _WORK, _accept_work, targets=terminals_left, preview=_work_preview)

# Items.


@STEPS.add("take")
def take(table: Fight, who: Id, which: Id) -> None:
    count_action(table, who)
    pick_up(table, who, which)


@STEPS.add("search")
def search(table: Fight, who: Id, body: Id) -> None:
    count_action(table, who)
    take_keys(table, who, body)


TAKE_ITEM = take_verb("Pick it up. An action, with no roll.")

# Locks.


def _lock_named(table: Fight, person: Person, order: Order) -> int:
    number = door_at_hand(table, person, order)
    name, state = table.setting.board.plan.doors[number].name, table.ledger.doors.state(number)
    if state != "locked":
        raise Refused(f"The {name} is {state}")
    if table.ledger.jammed >> number & 1:
        raise Refused(f"The lock of the {name} is ruined")
    return number


def _first_check(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    """Of the check that a plan begins with, if it does."""
    checks = (asked.preview() for asked in begin(table, plan[0]).asked if isinstance(asked, Check))
    return next(checks, Preview())


def pick_check(table: Fight, person: Person, name: str = "door") -> Check:
    helped = help_from((p for p in friends(table, person) if touching(table, p.at, person.at)), person, "thief")
    helped += homemade.helping(person, homemade.LOCKS)
    words = (f"cannot unlock the {name}", f"unlocks the {name}")
    return check_of(person, "thief", "picks a lock", words, *helped, extra_actions(person), kind="pick")


def _pick_offers(table: Fight, person: Person) -> Iterator[Offer]:
    if not (person.actions and pick_check(table, person).hopeless):
        hint = "A Thief check. A friend beside you whose Thief is within 20 adds +10."
        yield Offer("Pick", "key-round", hint, placed(doors_beside(table, person)))


def _accept_pick(table: Fight, person: Person, order: Order) -> Plan:
    number = _lock_named(table, person, order)
    refuse_if_unpickable(table.setting.board.plan.doors[number])
    return (pick(person.id, number),)


@STEPS.add("pick")
def pick(table: Fight, who: Id, number: int) -> Rule[None]:
    check = pick_check(table, table[who], table.setting.board.plan.doors[number].name)
    if (yield from action(table, check)):
        set_door(table, number, "closed", who)


def _accept_blast(table: Fight, person: Person, order: Order) -> Plan:
    number = _lock_named(table, person, order)
    if not person.knows(MASTER_KEY):
        raise Refused(f"That takes the maneuver {MASTER_KEY}")
    mode_for(person, "", SHORT)
    return (shoot_lock(person.id, number),)


@STEPS.add("shoot_lock")
def shoot_lock(table: Fight, who: Id, number: int) -> Rule[None]:
    person, name = table[who], table.setting.board.plan.doors[number].name
    mode, words = mode_for(person, "", SHORT), (f"jams the {name}", f"blows the lock of the {name}")
    parts = (*gun_parts(person, mode), extra_actions(person))
    check = check_of(person, "soldier", "shoots a lock", words, *parts, kind="blast")
    spend_rounds(table, who, mode)
    quiet.bang(table, who, "Gunfire", person.at)
    if (yield from action(table, check)):
        set_door(table, number, "closed", who)
    else:
        record(table, jammed=table.ledger.jammed | 1 << number)


PICK = Verb(Grammar("pick gate", "id"), _pick_offers, _accept_pick, preview=_first_check)
_BLAST = Offer("Blast", "lock", MANEUVERS[MASTER_KEY])
BLAST_LOCK = simple_verb(Grammar("blast gate", "id"), _BLAST, _accept_blast, targets=doors_beside, preview=_first_check)

# Binding wounds.


def under_fire(table: Fight, person: Person) -> bool:
    return any(sees(table, foe.at, person.at) for foe in foes(table, person))


def _bind_check(person: Person) -> Check:
    words = ("fumbles the dressing", "gets the dressing on")
    return check_of(person, "medic", "binds a wound", words, extra_actions(person), kind="bind")


def _bind_offers(table: Fight, person: Person) -> Iterator[Offer]:
    if person.actions and _bind_check(person).hopeless and under_fire(table, person):
        return
    hint = f"Restore {BINDING} BP, once for each person. In an enemy’s sight it takes a Medic check."
    yield Offer("Bind", "heart-pulse", hint, placed(p for p in (person, *friends(table, person)) if lost(p)))


def _accept_bind(table: Fight, person: Person, order: Order) -> Plan:
    patient = figure_named(table, order.words[0]) if order.words else person
    if patient.side != person.side or not patient.standing:
        raise Refused("Only a friend who is still on his feet can be bound up")
    within_reach(table, person, patient)
    if patient.bound or not lost(patient):
        raise Refused(f"{patient.name} {'has been bound up already' if patient.bound else 'is not hurt'}")
    if under_fire(table, person) and not person.scores["medic"]:
        raise Refused("Only a Medic can bind wounds in an enemy’s sight")
    return (bind(person.id, patient.id),)


@STEPS.add("bind")
def bind(table: Fight, who: Id, whom: Id) -> Rule[None]:
    if under_fire(table, table[who]):
        if not (yield from action(table, _bind_check(table[who]))):
            return
    else:
        count_action(table, who)
    patient = table[whom]
    gain, body = min(BINDING, lost(patient)), patient.body
    body = body and adjusted(body, body.index(min(body)), gain)
    change(table, whom, bound=True, body=body, bp=vitality(body) if body else patient.bp + gain)
    table.note(whom, f"{patient.name} is bound up, and regains {gain} BP")


BIND = Verb(Grammar("bind", "id?"), _bind_offers, _accept_bind, preview=_first_check)
