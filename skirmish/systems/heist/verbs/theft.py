"""Getting at the loot: locks and terminals, which take several turns to open, and then taking it."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from skirmish.engine.events import Dropped, Taken
from skirmish.engine.forms import Draft, Field, PickForm, Review, picked
from skirmish.engine.questions import Order, Rule
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Id, Point, Refused, counted, listed
from skirmish.rules import homemade
from skirmish.rules.dice import when
from skirmish.rules.kit import without
from skirmish.rules.mission.doors import set_door
from skirmish.rules.mission.keys import copy_keys
from skirmish.rules.mission.objectives import review_losses, review_objectives
from skirmish.rules.mission.previews import extended, witness_ring
from skirmish.rules.mission.state import (
    DOWN,
    Thing,
    carried,
    change_thing,
    distance,
    figure_named,
    friends,
    keys_held,
    space_of,
    thing_named,
    touching,
)
from skirmish.rules.mission.things import finish_terminal, lying_about, take_up
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed, simple_verb
from ..book import AMMO, CREW, GENERAL, GOODS, ITEM, TABLES
from ..checks import Check, attempt, check_of, check_preview, darkness, passing
from ..combat import load, squares_for
from ..state import STEPS, Figure, Heist, Task, acts_freely, change, needs, record, restock
from ..suspicion import din, hearers, tampering
from .parts import check_beside, with_risk

TERMINAL = "terminal"
LEAD = 6
"""How far he may stray from a Code Breaker at work."""


class Method(NamedTuple):
    label: str
    icon: str
    tool: str
    opens: tuple[str, ...]
    turns: int
    skill: str
    doing: str
    purpose: str = ""
    noisy: bool = False
    stationary: bool = True


METHODS = TABLES.read("ways-to-open", dict[str, Method])


class Lock(NamedTuple):
    """A locked door, locked loot or an unused terminal. `door` is its number, if it is one."""

    id: Id
    name: str
    kind: str
    at: Point
    door: int | None = None
    pickable: bool = True

    def yields_to(self, method: Method) -> bool:
        """The noisy ways are force."""
        return self.kind in method.opens and (self.pickable or method.noisy)


def locks(table: Heist) -> dict[Id, Lock]:
    kinds, locked = table.setting.locks, table.ledger.doors.locked
    found = [
        Lock(door.id, door.name, kinds.get(door.id, "manual"), door.at, number, door.pickable)
        for number, door in enumerate(table.setting.board.plan.doors)
        if locked >> number & 1
    ]
    for thing in (thing for thing in table.ledger.things if not thing.done):
        name = f"lock on the {thing.name}" if thing.kind == "item" else thing.name
        found.append(Lock(thing.id, name, kinds.get(thing.id, TERMINAL), thing.at))
    return {lock.id: lock for lock in found}


def at_the_lock(table: Heist, at: Point, lock: Lock) -> bool:
    return touching(table, at, lock.at) if lock.door is None else lock.door in space_of(table).doors_at_hand(at)


def _offers(method: Method, table: Heist, figure: Figure) -> Iterator[Offer]:
    if figure.side == CREW and (figure.has(method.tool) or not method.tool):
        hint = f"{counted(method.turns, 'turn')}, then a {method.skill} check.{' Noisy.' if method.noisy else ''}"
        fitting = placed(lock for lock in locks(table).values() if lock.kind in method.opens)
        none = f"No {method.opens[0]} lock is beside {figure.name}" if method.tool and fitting else ""
        yield Offer(method.label, method.icon, hint, fitting, none=none)


def _accept(table: Heist, figure: Figure, order: Order) -> Plan:
    method, lock = METHODS[order.verb], locks(table).get(first_word(order, "a lock or terminal"))
    if figure.side != CREW:
        raise Refused("Only the crew break into things")
    if method.tool:
        needs(figure, method.tool)
    if lock is None:
        raise Refused("That is not locked" if method.tool else "There is no such terminal to hack")
    if lock.kind not in method.opens:
        tools = [other.tool for other in METHODS.values() if lock.kind in other.opens]
        raise Refused(f"The {lock.name} takes {f'a {tools[0]}' if tools[0] else 'hacking'}")
    if not lock.yields_to(method):
        raise Refused(f"The {lock.name} cannot be picked")
    if not at_the_lock(table, figure.at, lock):
        raise Refused(f"{figure.name} is not beside the {lock.name}")
    return (begin_task(figure.id, order.verb, lock.id),)


@STEPS.add("begin_task")
def begin_task(table: Heist, who: Id, word: str, target: Id) -> None:
    figure, method = change(table, who, task=Task(word, target, METHODS[word].turns)), METHODS[word]
    table.note(who, f"{figure.name} starts {method.doing} the {locks(table)[target].name}")


def lock_check(table: Heist, figure: Figure, word: str, lock: Lock) -> Check:
    method = METHODS[word]
    toolkit = when(word == "drill" and figure.has("Toolkit"), "Toolkit", 2)
    extra = (toolkit, *(darkness(table, figure, figure.at) if method.stationary and word != "hack" else ()))
    extra += homemade.helping(figure, homemade.TERMINALS if word == "hack" else homemade.LOCKS)
    words = (f"needs longer at the {lock.name}", f"{'hacks' if word == 'hack' else 'opens'} the {lock.name}")
    prompt = f"is {method.doing} the {lock.name}"
    return check_of(table, figure, method.skill, prompt, words, extra=extra, purpose=method.purpose)


def holds_to(table: Heist, figure: Figure, task: Task) -> Lock | None:
    """The lock that he is at work on, if he still can be."""
    lock = locks(table).get(task.target)
    if lock is None or not METHODS[task.verb].stationary:
        return lock if lock and distance(table, figure.at, lock.at) <= LEAD else None
    return lock if at_the_lock(table, figure.at, lock) else None


@STEPS.add("work")
def work(table: Heist, who: Id) -> Rule[None]:
    """As his turn ends. After a failed check he tries again each turn."""
    figure = table[who]
    task = figure.task
    lock = task and holds_to(table, figure, task)
    if not task or not lock:
        table.note(who, f"{change(table, who, task=None).name} stops work")
        return
    method = METHODS[task.verb]
    change(table, who, task=task._replace(left=max(1, task.left - 1)))
    if method.noisy:
        din(table, who, figure.at)
    if method.stationary or task.left == method.turns:
        table.then(*tampering(table, figure))
    if task.left == 1 and (yield from attempt(table, lock_check(table, figure, task.verb, lock))):
        change(table, who, task=None)
        unlock(table, who, lock)


def cash_of(machine: Id) -> Id:
    return f"{machine}-cash"


def _pay_out(table: Heist, who: Id, machine: Thing) -> None:
    """The cash is loot of its own, so that it can be dropped and picked up while the machine stays put."""
    name = f"cash from the {machine.name}"
    cash = Thing(cash_of(machine.id), "item", name, "banknote", machine.at, holder=who, done=True, value=machine.value)
    change_thing(table, machine.id, value=0)
    record(table, things=(*table.ledger.things, cash))
    table.emit(Taken(figure=who, item=cash.id, text=f"The {machine.name} pays out ${machine.value:,}"))


def unlock(table: Heist, who: Id, lock: Lock) -> None:
    if lock.door is not None:
        set_door(table, lock.door, "closed", who)
    elif lock.kind != TERMINAL:
        change_thing(table, lock.id, done=True)
    else:
        terminal = thing_named(table, lock.id, "terminal")
        if terminal.value:
            _pay_out(table, who, terminal)
        finish_terminal(table, who, terminal)
        table.setting.switch_off(table, tuple(trap.id for trap in table.ledger.traps if lock.id in trap.wired), who)


def work_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    """Of starting on a lock, or with no plan, of keeping at it."""
    return with_risk(table, figure, plan, _task(table, passing(table, *plan).table[figure.id]))


def _task(table: Heist, figure: Figure) -> Preview:
    task = figure.task
    if not task or not holds_to(table, figure, task):
        return Preview()
    when = "this turn" if task.left == 1 else f"after {counted(task.left, 'turn')}"
    shown = check_preview(lock_check(table, figure, task.verb, locks(table)[task.target]), f"to succeed {when}")
    heard = hearers(table, figure.at, loud=False) if METHODS[task.verb].noisy else []
    rows = [Row("A failure is tried again each turn")]
    if heard:
        rows.append(Row(f"Heard by {listed(npc.name for npc in heard)}"))
    return extended(shown, rows, (witness_ring(npc.at) for npc in heard))


# Giving up.


def _accept_stop(table: Heist, figure: Figure, order: Order) -> Plan:
    if not figure.task:
        raise Refused(f"{figure.name} is not at work on anything")
    return (stop_work(figure.id),)


@STEPS.add("stop_work")
def stop_work(table: Heist, who: Id) -> None:
    table.note(who, f"{change(table, who, task=None).name} stops work")


# Taking loot, searching the fallen, and handing things over or putting them down.

FLOOR, KEYS, ARMS = "the floor", "keys", "guns"


def worth(item: Thing) -> str:
    return f"${item.value:,}, {item.weight:g} lb"


def _take_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    lying = lying_about(table)
    if acts_freely(table, figure) and lying:
        yield Offer("Take", "hand", "Pick up loot on the next square.", placed(lying), none="No loot is within reach")


def _accept_take(table: Heist, figure: Figure, order: Order) -> Plan:
    item = thing_named(table, first_word(order, "the loot"), "item")
    if item.holder or not acts_freely(table, figure):
        raise Refused(f"The {item.name} is not there to take")
    if not touching(table, figure.at, item.at):
        raise Refused(f"The {item.name} is not within reach")
    if not item.done and item.id not in keys_held(table, figure):
        raise Refused(f"The {item.name} is behind a {table.setting.locks[item.id]} lock")
    return (take(figure.id, item.id), *tampering(table, figure))


@STEPS.add("take")
def take(table: Heist, who: Id, which: Id) -> None:
    item = thing_named(table, which, "item")
    change_thing(table, which, done=True)
    take_up(table, who, item, f"{worth(item)}.")
    review_objectives(table)


def _take_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    made = passing(table, *plan)
    before, squares = squares_for(table, figure), squares_for(made.table, figure)
    rows = (
        Row("Load", f"{load(made.table, figure):.1f} of {figure.conditions.carry:g} lb"),
        Row("Squares a turn", f"{squares}, from {before}", strong=squares < before),
    )
    return with_risk(table, figure, plan, Preview(rows=rows, tag=f"then {counted(squares, 'square')} a turn"))


# Frisking.


def _frisk_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    bodies = placed(f for f in table.pieces.values() if f.status in DOWN or f.tied)
    yield Offer("Frisk", "hand", "Take the keys, tools and rounds of someone who is down.", bodies)
    yield Offer("Take guns", "crosshair", "Frisk someone who is down, and take the guns too.", bodies, (ARMS,))


def _accept_frisk(table: Heist, figure: Figure, order: Order) -> Plan:
    body = figure_named(table, first_word(order, "someone to frisk"))
    if body.status not in DOWN and not body.tied:
        raise Refused(f"{body.name} would not stand for it")
    check_beside(table, figure, body)
    if ARMS in order.words[1:]:
        if not body.guns:
            raise Refused(f"{body.name} has no gun")
        return (frisk(figure.id, body.id), disarm(figure.id, body.id))
    if not body.stock and set(body.keys) <= set(figure.keys):
        raise Refused(f"{body.name} has nothing worth taking")
    return (frisk(figure.id, body.id),)


@STEPS.add("frisk")
def frisk(table: Heist, who: Id, body: Id) -> None:
    found = table[body].stock
    for name, count in found:
        restock(table, who, name, count)
    change(table, body, stock=())
    detail = listed(f"{count} × {name}" for name, count in found) + "." if found else ""
    table.note(who, f"{table[who].name} frisks {table[body].name}", detail)
    copy_keys(table, who, body)


def _pass_gun(table: Heist, owner: Id, taker: Id, name: str) -> None:
    """It goes as loaded as it is. Of a pair, one goes."""
    guns, drawn = table[owner].guns, table[owner].drawn
    gun = next(gun for gun in guns if gun[0] == name)
    change(table, owner, guns=without(guns, gun), drawn="" if drawn == name else drawn)
    change(table, taker, guns=(*table[taker].guns, gun))


@STEPS.add("disarm")
def disarm(table: Heist, who: Id, body: Id) -> None:
    names = [name for name, _ in table[body].guns]
    for name in names:
        _pass_gun(table, body, who, name)
    table.note(who, f"{table[who].name} takes {table[body].name}’s {listed(names)}")


# Handing over.


def handover(table: Heist, figure: Figure) -> PickForm:
    """Loot can be put down. Anything else needs a taker."""
    beside = [f for f in friends(table, figure) if touching(table, figure.at, f.at)]
    loot = {item.id: worth(item) for item in carried(table, figure.id)}
    goods = {name: counted(count, "round") if name in AMMO else GOODS[name].effect for name, count in figure.stock}
    goods |= {name: f"It takes {listed(figure.gun(name).calibres, 'or')} rounds." for name, _ in figure.guns}
    if figure.keys:
        goods[KEYS] = "A copy of each."
    held = loot | goods if beside else loot
    takers = tuple((f.id, f.name) for f in beside)
    if loot:
        takers += ((FLOOR, "For anyone to pick up."),)

    def review(draft: Draft) -> Review:
        loose = picked(draft, "to") == (FLOOR,) and not set(picked(draft, "what")) <= set(loot)
        if loose:
            return Review("A free action", ("Only loot can be put down",))
        return Review("A free action", () if picked(draft, "what") else ("Choose something",))

    fields = (Field("to", "To", 1, 1, takers), Field("what", "What", len(held), choices=tuple(held.items())))
    return PickForm(fields, {"to": tuple(name for name, _ in takers[:1]), "what": tuple(held)[:1]}, review)


def _give_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if all((form := handover(table, figure)).draft.values()):
        yield Offer("Hand over", "arrow-left-right", "Hand something over, or put loot down", pick=form)


def _accept_give(table: Heist, figure: Figure, order: Order) -> Plan:
    form = handover(table, figure)
    if not all(form.draft.values()):
        raise Refused(f"{figure.name} has nothing to put down, and nobody near enough to hand anything to")
    draft = form.filled(order.words)
    return (give(figure.id, picked(draft, "to")[0], picked(draft, "what")),)


@STEPS.add("give")
def give(table: Heist, who: Id, taker: Id, what: tuple[str, ...]) -> None:
    figure, loot = table[who], {item.id: item.name for item in carried(table, who)}
    for name in what:
        if name in loot:
            change_thing(table, name, holder="" if taker == FLOOR else taker, at=figure.at)
            table.emit(Dropped(figure=who, item=name) if taker == FLOOR else Taken(figure=taker, item=name))
        elif name == KEYS:
            copy_keys(table, taker, who)
        elif figure.is_gun(name):
            _pass_gun(table, who, taker, name)
        else:
            restock(table, taker, name, figure.has(name))
            restock(table, who, name, -figure.has(name))
    names = listed(loot.get(name, name) for name in what)
    deed = f"puts down the {names}" if taker == FLOOR else f"hands {table[taker].name} the {names}"
    table.note(who, f"{figure.name} {deed}")
    review_losses(table)


def _gifts(table: Heist, figure: Figure) -> Iterator[Order]:
    """Each thing that he has, to each who could take it."""
    form = handover(table, figure)
    takers, things = ([name for name, _ in field.choices] for field in form.fields)
    for taker, thing in product(takers, things):
        yield Order("give", (f"to={taker}", f"what={thing.replace(' ', '-').casefold()}"))


_STOP = Offer("Stop work", "x", "Give up the lock, to attack or use something else.")
VERBS = (
    *(
        Verb(Grammar(f"{word} vault", "id"), partial(_offers, method), _accept, preview=work_preview, rank=ITEM)
        for word, method in METHODS.items()
    ),
    simple_verb(Grammar("stop"), _STOP, _accept_stop, free=True),
    Verb(Grammar("take vault", "id"), _take_offers, _accept_take, preview=_take_preview, rank=GENERAL),
    Verb(Grammar("frisk mark guns", "id", "guns?"), _frisk_offers, _accept_frisk, rank=GENERAL),
    Verb(Grammar("give to=ada what=lockpick", "entries?"), _give_offers, _accept_give, candidates=_gifts, free=True),
)
