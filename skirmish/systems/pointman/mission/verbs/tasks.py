"""Locks, terminals, items and captives, and the concealed items that help with them."""

from collections.abc import Iterator

from skirmish.engine.events import Breached, Noted
from skirmish.engine.questions import Order, Rule
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Preview
from skirmish.engine.values import Id, Refused
from skirmish.geometry.plan import Door
from skirmish.rules.mission.doors import door_named, doors_in, set_door
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.inches import locked_to
from skirmish.rules.mission.state import Thing, figure_named, space_of, standing, thing_named, untouched
from skirmish.rules.mission.subjects import Unreached, within_reach
from skirmish.rules.mission.things import finish_terminal, unused_terminal
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed, simple_verb
from skirmish.systems.pointman.book import AGENTS, FAVOUR, GARROTTE, KNIFE, PISTOL, SAFE_CRACKER, title
from skirmish.systems.pointman.checks import Check, check_of, check_preview, passes
from skirmish.systems.pointman.mission.fighting import SUPPRESSOR
from skirmish.systems.pointman.mission.sneaking import in_public, raise_alarm
from skirmish.systems.pointman.mission.state import STEPS, Job, refuse_first
from skirmish.systems.pointman.mission.verbs.hacking import crashed
from skirmish.systems.pointman.state import Agent, change, use_up
from skirmish.systems.pointman.verbs import produce, reveal_verb

# Concealed items. The list is ours; the book leaves it to the game master.

LOCKPICKS, CHARGE, ANTIDOTE = "lockpicks", "lock charge", "antidote"
ITEMS = {
    ANTIDOTE: "Ends his poisoning at once.",
    SUPPRESSOR: "His pistol is as quiet as a knife.",
    LOCKPICKS: "+2 to pick a lock.",
    CHARGE: "Blows one lock with no roll, and loudly.",
    PISTOL: "2d6, out to Medium range.",
    GARROTTE: "1d6 to someone unaware, and again each turn until he breaks free.",
    KNIFE: "1d6−1, held or thrown. It can parry.",
}


def charges(agent: Agent) -> int:
    return agent.revealed.count(CHARGE) - agent.used.count(CHARGE)


def _of_use(table: Job, agent: Agent) -> dict[str, str]:
    locks, quiet = bool(table.ledger.doors.locked), not table.ledger.alarm
    wanted = {
        ANTIDOTE: agent.poison,
        SUPPRESSOR: quiet and PISTOL in agent.weapons and SUPPRESSOR not in agent.revealed,
        LOCKPICKS: locks and LOCKPICKS not in agent.revealed,
        CHARGE: locks and not charges(agent),
    }
    return {item: effect for item, effect in ITEMS.items() if wanted.get(item, item not in agent.weapons)}


@STEPS.add("reveal")
def reveal(table: Job, who: Id, item: str) -> None:
    produce(table, who, item)
    if item == ANTIDOTE:
        change(table, who, poison="")


REVEAL = reveal_verb(_of_use, reveal)

# Locks.


def _locks(table: Job, agent: Agent) -> list[Door]:
    return doors_in(table, locked_to(table, agent))


def _accept_lock(table: Job, agent: Agent, order: Order) -> Plan:
    number = door_named(table, order)
    door = table.setting.board.plan.doors[number]
    if not locked_to(table, agent) >> number & 1:
        raise Refused(f"The {door.name} is not locked to him")
    if order.verb == "blow" and not charges(agent):
        raise Refused(f"{agent.name} has revealed no lock charge")
    if number not in space_of(table).doors_at_hand(agent.at):
        raise Unreached(f"{agent.name} is not at the {door.name}", door)
    return ((pick if order.verb == "pick" else blow)(agent.id, number),)


def lock_check(table: Job, agent: Agent, number: int) -> Check:
    name = table.setting.board.plan.doors[number].name
    check = check_of(table, agent, "security", Modifier("Lockpicks", FAVOUR if LOCKPICKS in agent.revealed else 0))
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


def _pick_preview(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    return check_preview(lock_check(table, agent, plan[-1].args[1]), "to unlock it")


_PICK = Offer("Pick lock", "key-round", "A Security check. He may try again next turn.")
_BLOW = Offer("Blow lock", "bomb", "Use up a lock charge. It never fails, and everyone hears it.")
PICK = simple_verb(Grammar("pick gate", "id"), _PICK, _accept_lock, targets=_locks, preview=_pick_preview)
BLOW = simple_verb(Grammar("blow gate", "id"), _BLOW, _accept_lock, targets=_locks)

# Terminals, items and captives.


def _use_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    tasks = (thing for thing in untouched(table, "terminal") if not table.setting.tasks[thing.id].rating)
    yield Offer("Use", "monitor", "Work at it. He may try again next turn.", placed(tasks))


def _accept_use(table: Job, agent: Agent, order: Order) -> Plan:
    thing = unused_terminal(table, order)
    task = table.setting.tasks[thing.id]
    refuse_first(
        (task.rating, f"The {thing.name} has to be hacked"),
        (task.needs and task.needs not in agent.dossier.gear, f"That takes the {title(task.needs or '')}"),
        (task.skill == "computers" and not agent.dossier.hacker, f"With Hacker 0, {agent.name} cannot use a computer"),
    )
    within_reach(table, agent, thing)
    return (use(agent.id, thing.id),)


def task_check(table: Job, agent: Agent, thing: Thing) -> Check | None:
    task, own = table.setting.tasks[thing.id], agent.dossier
    if not task.skill:
        return None
    cracker = Modifier("Safe Cracker", FAVOUR if task.safe and SAFE_CRACKER in own.gear else 0)
    computer = Modifier("His computer", own.computer if task.skill == "computers" and not crashed(agent) else 0)
    words = (f"gets nowhere with the {thing.name}", f"{'opens' if task.safe else 'deals with'} the {thing.name}")
    return check_of(table, agent, task.skill, cracker, computer).against(task.difficulty, *words)


@STEPS.add("use")
def use(table: Job, who: Id, which: Id) -> Rule[None]:
    thing = thing_named(table, which, "terminal")
    in_public(table, who)
    if (check := task_check(table, table[who], thing)) is None:
        finish_terminal(table, who, thing, f"{table[who].name} uses the {thing.name}")
    elif (yield from passes(table, check)):
        finish_terminal(table, who, thing)


def _use_preview(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    check = task_check(table, agent, thing_named(table, order.words[0], "terminal"))
    return check_preview(check, "to succeed") if check else Preview()


def _free_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    captives = (each for each in standing(table) if each.captive)
    yield Offer("Free", "hand", "The captive joins the agents.", placed(captives))


def _accept_free(table: Job, agent: Agent, order: Order) -> Plan:
    captive = figure_named(table, first_word(order, "whom to free"))
    if agent.side != AGENTS or not (captive.captive and captive.standing):
        raise Refused(f"{captive.name} is not his to free")
    within_reach(table, agent, captive)
    return (free(agent.id, captive.id),)


@STEPS.add("free")
def free(table: Job, who: Id, whom: Id) -> None:
    captive = change(table, whom, captive=False, side=AGENTS)
    detail = "From next turn they move with the agents, and can be seen and shot."
    table.emit(Noted(figure=who, text=f"{table[who].name} frees {captive.name}", detail=detail))
    observe(table)


USE = Verb(Grammar("use mainframe", "id"), _use_offers, _accept_use, preview=_use_preview)
FREE = Verb(Grammar("free guard", "id"), _free_offers, _accept_free)
