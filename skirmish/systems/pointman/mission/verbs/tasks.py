"""Systems, locks, terminals, items and captives, and the concealed items that help with them.

Hacking a System is a fight of its own: his computer against its ICE and its Programs.
"""

from collections.abc import Iterator

from skirmish.engine.events import Breached
from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Id, Refused, counted, percent
from skirmish.geometry.plan import Door
from skirmish.rules import homemade
from skirmish.rules.dice import when
from skirmish.rules.mission import state as mission
from skirmish.rules.mission.doors import door_named, doors_in, set_door
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.inches import locked_to
from skirmish.rules.mission.keys import refuse_if_unpickable
from skirmish.rules.mission.objectives import required
from skirmish.rules.mission.previews import extended
from skirmish.rules.mission.subjects import Unreached, within_reach
from skirmish.rules.mission.things import finish_terminal, unused_terminal
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed, simple_verb
from ...book import ADVANCED_COMPUTER, AGENTS, FAVOUR, OPPOSITION, PISTOL, ROUTINE, SAFE_CRACKER, TABLES, title
from ...checks import Check, attempt, check_of, check_preview, passes
from ...state import Agent, change, use_up
from ...verbs import produce, reveal_verb
from ..fighting import SUPPRESSOR
from ..sneaking import in_public, raise_alarm
from ..state import STEPS, Job, record, refuse_first

WOUNDS_A_RATING = 3  # A System's wounds, for each point of its Rating.
ADVANCED = 3  # What an Advanced Hacking Computer adds.


def net_defense(rating: int) -> int:
    return 4 + rating


def wounds_left(table: Job, system: mission.Thing) -> int:
    return WOUNDS_A_RATING * table.setting.tasks[system.id].rating - system.value


def host_of(table: Job, system: mission.Thing) -> mission.Thing:
    """A Program is reached through the System that it guards."""
    return mission.thing_named(table, table.setting.tasks[system.id].guards or system.id, "terminal")


def awake(table: Job, system: mission.Thing) -> bool:
    """Whether it strikes back."""
    host = host_of(table, system)
    return host.id in table.ledger.ice and not (system.done or host.done)


def systems(table: Job) -> list[mission.Thing]:
    """Those that show: a Program lies low until the ICE comes online."""
    rated = (thing for thing in mission.things(table, "terminal") if table.setting.tasks[thing.id].rating)
    return [thing for thing in rated if awake(table, thing) or not table.setting.tasks[thing.id].guards]


def crashed(agent: Agent) -> bool:
    return 0 < agent.dossier.computer <= agent.computer_wounds


def beyond_hacking(table: Job) -> list[mission.Thing]:
    """The Systems that the agents must break, if none of them is left with the means."""
    team = (agent for agent in table.pieces.values() if agent.side == AGENTS and agent.status in ("active", "reserve"))
    if any(agent.dossier.computer and agent.dossier.hacker for agent in team):
        return []
    wanted = {table.setting.inside.get(goal.target, goal.target) for goal in required(table, AGENTS)}
    return [system for system in systems(table) if system.id in wanted and not system.done]


def _hack_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    hint = "A Hacking check against its Net Defense. A miss brings its ICE online."
    yield Offer("Hack", "laptop", hint, placed(system for system in systems(table) if not system.done))


def _accept_hack(table: Job, agent: Agent, order: Order) -> Plan:
    system = mission.thing_named(table, first_word(order, "a System"), "terminal")
    refuse_first(
        (system not in systems(table), "That is not a System to hack"),
        (system.done, f"The {system.name} is broken already"),
        (agent.side != AGENTS, f"The {system.name} is on his own side"),
        (not agent.dossier.hacker, f"With Hacker 0, {agent.name} cannot use a computer"),
        (not agent.dossier.computer, f"{agent.name} has no computer"),
        (crashed(agent), f"{agent.name}’s computer must be restarted"),
    )
    within_reach(table, agent, host_of(table, system))
    return (hack(agent.id, system.id),)


def hack_check(table: Job, agent: Agent, system: mission.Thing) -> Check:
    need = net_defense(table.setting.tasks[system.id].rating)
    advanced = when(ADVANCED_COMPUTER in agent.dossier.gear, "Advanced Hacking Computer", ADVANCED)
    words = (f"is shut out of the {system.name}", f"cuts into the {system.name}")
    own = homemade.helping(agent, homemade.TERMINALS)
    breaks = need + wounds_left(table, system) - agent.dossier.computer
    return check_of(table, agent, "hacking", advanced, *own).against(need, *words, breaks)


@STEPS.add("hack")
def hack(table: Job, who: Id, which: Id) -> Rule[None]:
    system = mission.thing_named(table, which, "terminal")
    host, check = host_of(table, system), hack_check(table, table[who], system)
    agent = change(table, who, hacking=host.id)
    in_public(table, who)
    total = yield from attempt(table, check)
    if total >= check.need:
        wounds = min(wounds_left(table, system), agent.dossier.computer + total - check.need)
        mission.change_thing(table, which, value=system.value + wounds)
        left = wounds_left(table, system) - wounds
        news = f"has {counted(left, 'wound')} left" if left else "is broken"
        table.note(who, f"The {system.name} {news}")
        if not left:
            finish_terminal(table, who, system)
    elif host.id not in table.ledger.ice:
        record(table, ice=(*table.ledger.ice, host.id))
        table.note(who, f"The {host.name}’s ICE comes online")
        if not table.setting.tasks[host.id].silent:
            raise_alarm(table, "A failed hack", who, agent.at, f"The {host.name} warns its administrators.")


def _hack_preview(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    system = mission.thing_named(table, plan[-1].args[1], "terminal")
    check, own, host = hack_check(table, agent, system), agent.dossier, host_of(table, system)
    left = counted(wounds_left(table, system), "wound")
    rows = [
        Row("Wounds dealt", f"{own.computer} + margin"),
        Row(f"It breaks, with {left} left", percent(check.chance(check.enough)), strong=True),
    ]
    if host.id not in table.ledger.ice:
        quiet = table.ledger.alarm or table.setting.tasks[host.id].silent
        rows.append(Row("A miss brings ICE" if quiet else "A miss brings ICE and the Alarm"))
    crashes = ice_roll(table, host, agent).chance(lambda wounds: wounds >= own.computer - agent.computer_wounds)
    rows.append(Row("An attack by ICE crashes his computer", percent(crashes)))
    return extended(check_preview(check, "to wound it", "Net Defense"), rows)


HACK = Verb(Grammar("hack mainframe", "id"), _hack_offers, _accept_hack, preview=_hack_preview)


@STEPS.add("countermeasures")
def countermeasures(table: Job) -> None:
    """ICE and Programs act with the opposition."""
    if not table.ledger.interrupted:
        table.then(*(strike_back(system.id) for system in systems(table) if awake(table, system)))


def ice_roll(table: Job, system: mission.Thing, agent: Agent) -> Roll[int]:
    """It reads as the wounds done to his computer."""
    rating, need = table.setting.tasks[system.id].rating, net_defense(agent.dossier.computer)
    name = f"The {system.name}" if table.setting.tasks[system.id].guards else f"The {system.name}’s ICE"
    target = f"{agent.name}’s computer"
    return Roll(
        key=f"ice {system.id}",
        figure=agent.id,
        prompt=f"{name} attacks {target}",
        modifiers=(Modifier("Rating", rating),),
        read=lambda total, _: rating + total - need if total >= need else 0,
        tell=lambda wounds: (f"{name} {'hits' if wounds else 'misses'} {target}", f"Net Defense {need}."),
        side=OPPOSITION,
    )


@STEPS.add("strike_back")
def strike_back(table: Job, which: Id) -> Rule[None]:
    system = mission.thing_named(table, which, "terminal")
    agent = next((each for each in mission.standing(table) if each.hacking == host_of(table, system).id), None)
    if agent is None or not (wounds := (yield from roll(ice_roll(table, system, agent)))):
        return
    own = agent.dossier
    agent = change(table, agent.id, computer_wounds=min(own.computer, agent.computer_wounds + wounds))
    if not crashed(agent):
        text = f"has {counted(own.computer - agent.computer_wounds, 'wound')} left"
    elif table.setting.tasks[which].guards:
        text = "is fried for good"
        change(table, agent.id, hacking="", computer_wounds=0, dossier=own._replace(computer=0))
    else:
        text = "crashes"
        change(table, agent.id, hacking="")
    table.note(agent.id, f"{agent.name}’s computer {text}")


def _accept_restart(table: Job, agent: Agent, order: Order) -> Plan:
    if not agent.computer_wounds:
        raise Refused(f"{agent.name} has no wounded computer")
    return (restart(agent.id),)


def restart_check(table: Job, agent: Agent) -> Check:
    return check_of(table, agent, "computers").against(ROUTINE, "cannot restart his computer", "restarts his computer")


@STEPS.add("restart")
def restart(table: Job, who: Id) -> Rule[None]:
    if (yield from passes(table, restart_check(table, table[who]))):
        change(table, who, computer_wounds=0, hacking="")


def _restart_preview(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    return check_preview(restart_check(table, agent), "to restart it")


_RESTART = Offer("Restart", "rotate-cw", "A Computers check, which clears his computer’s wounds.")
RESTART = simple_verb(Grammar("restart"), _RESTART, _accept_restart, preview=_restart_preview)


# Concealed items. The list is ours; the book leaves it to the game master.

LOCKPICKS, CHARGE, ANTIDOTE = "lockpicks", "lock charge", "antidote"
ITEMS = TABLES.read("concealed-on-a-mission", dict[str, str])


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
    if order.verb == "pick":
        refuse_if_unpickable(door)
    if order.verb == "blow" and not charges(agent):
        raise Refused(f"{agent.name} has revealed no lock charge")
    if number not in mission.space_of(table).doors_at_hand(agent.at):
        raise Unreached(f"{agent.name} is not at the {door.name}", door)
    return ((pick if order.verb == "pick" else blow)(agent.id, number),)


def lock_check(table: Job, agent: Agent, number: int) -> Check:
    name = table.setting.board.plan.doors[number].name
    lockpicks = when(LOCKPICKS in agent.revealed, "Lockpicks", FAVOUR)
    check = check_of(table, agent, "security", lockpicks, *homemade.helping(agent, homemade.LOCKS))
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
    tasks = (thing for thing in mission.untouched(table, "terminal") if not table.setting.tasks[thing.id].rating)
    yield Offer("Use", "monitor", "Work at it. He may try again next turn.", placed(tasks))


def _accept_use(table: Job, agent: Agent, order: Order) -> Plan:
    thing = unused_terminal(table, order)
    task = table.setting.tasks[thing.id]
    locked_out = task.skills == ("computers",) and not agent.dossier.hacker
    refuse_first(
        (task.rating, f"The {thing.name} has to be hacked"),
        (task.needs and task.needs not in agent.dossier.gear, f"That takes the {title(task.needs or '')}"),
        (locked_out, f"With Hacker 0, {agent.name} cannot use a computer"),
    )
    within_reach(table, agent, thing)
    return (use(agent.id, thing.id),)


def task_check(table: Job, agent: Agent, thing: mission.Thing) -> Check | None:
    task, own = table.setting.tasks[thing.id], agent.dossier
    if not task.skill:
        return None
    cracker = when(task.safe and SAFE_CRACKER in own.gear, "Safe Cracker", FAVOUR)
    computer = when(not crashed(agent), "His computer", own.computer)
    words = (f"gets nowhere with the {thing.name}", f"{'opens' if task.safe else 'deals with'} the {thing.name}")
    knacks = homemade.helping(agent, homemade.TERMINALS)
    checks = (
        check_of(table, agent, skill, cracker, *([computer] if skill == "computers" else []), *knacks)
        for skill in task.skills
    )
    return max(checks, key=lambda check: (check.bonus, check.explodes)).against(task.difficulty, *words)


@STEPS.add("use")
def use(table: Job, who: Id, which: Id) -> Rule[None]:
    thing = mission.thing_named(table, which, "terminal")
    in_public(table, who)
    if (check := task_check(table, table[who], thing)) is None:
        finish_terminal(table, who, thing, f"{table[who].name} uses the {thing.name}")
    elif (yield from passes(table, check)):
        finish_terminal(table, who, thing)


def _use_preview(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    check = task_check(table, agent, mission.thing_named(table, order.words[0], "terminal"))
    return check_preview(check, "to succeed") if check else Preview()


def _free_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    captives = (each for each in mission.standing(table) if each.captive)
    yield Offer("Free", "hand", "The captive joins the agents.", placed(captives))


def _accept_free(table: Job, agent: Agent, order: Order) -> Plan:
    captive = mission.figure_named(table, first_word(order, "whom to free"))
    if agent.side != AGENTS or not (captive.captive and captive.standing):
        raise Refused(f"{captive.name} is not his to free")
    within_reach(table, agent, captive)
    return (free(agent.id, captive.id),)


@STEPS.add("free")
def free(table: Job, who: Id, whom: Id) -> None:
    captive = change(table, whom, captive=False, side=AGENTS)
    detail = "From next turn they move with the agents, and can be seen and shot."
    table.note(who, f"{table[who].name} frees {captive.name}", detail)
    observe(table)


USE = Verb(Grammar("use mainframe", "id"), _use_offers, _accept_use, preview=_use_preview)
FREE = Verb(Grammar("free guard", "id"), _free_offers, _accept_free)
