"""Hacking a System, which is a fight of its own: his computer against its ICE and its Programs."""

from collections.abc import Iterator

from skirmish.engine.events import Noted
from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Id, Refused, counted, percent
from skirmish.rules.mission.objectives import required
from skirmish.rules.mission.previews import extended
from skirmish.rules.mission.state import Thing, change_thing, standing, thing_named, things
from skirmish.rules.mission.subjects import within_reach
from skirmish.rules.mission.things import finish_terminal
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed, simple_verb
from skirmish.systems.pointman.book import ADVANCED_COMPUTER, AGENTS, OPPOSITION, ROUTINE
from skirmish.systems.pointman.checks import Check, attempt, check_of, check_preview, passes
from skirmish.systems.pointman.mission.sneaking import in_public, raise_alarm
from skirmish.systems.pointman.mission.state import STEPS, Job, record, refuse_first
from skirmish.systems.pointman.state import Agent, change

WOUNDS_A_RATING = 3  # A System's wounds, for each point of its Rating.
ADVANCED = 3  # What an Advanced Hacking Computer adds.


def net_defense(rating: int) -> int:
    return 4 + rating


def wounds_left(table: Job, system: Thing) -> int:
    return WOUNDS_A_RATING * table.setting.tasks[system.id].rating - system.value


def host_of(table: Job, system: Thing) -> Thing:
    """A Program is reached through the System that it guards."""
    return thing_named(table, table.setting.tasks[system.id].guards or system.id, "terminal")


def awake(table: Job, system: Thing) -> bool:
    """Whether it strikes back."""
    host = host_of(table, system)
    return host.id in table.ledger.ice and not (system.done or host.done)


def systems(table: Job) -> list[Thing]:
    """Those that show: a Program lies low until the ICE comes online."""
    rated = (thing for thing in things(table, "terminal") if table.setting.tasks[thing.id].rating)
    return [thing for thing in rated if awake(table, thing) or not table.setting.tasks[thing.id].guards]


def crashed(agent: Agent) -> bool:
    return 0 < agent.dossier.computer <= agent.computer_wounds


def beyond_hacking(table: Job) -> list[Thing]:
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
    system = thing_named(table, first_word(order, "a System"), "terminal")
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


def hack_check(table: Job, agent: Agent, system: Thing) -> Check:
    need = net_defense(table.setting.tasks[system.id].rating)
    advanced = Modifier("Advanced Hacking Computer", ADVANCED if ADVANCED_COMPUTER in agent.dossier.gear else 0)
    words = (f"is shut out of the {system.name}", f"cuts into the {system.name}")
    breaks = need + wounds_left(table, system) - agent.dossier.computer
    return check_of(table, agent, "hacking", advanced).against(need, *words, breaks)


@STEPS.add("hack")
def hack(table: Job, who: Id, which: Id) -> Rule[None]:
    system = thing_named(table, which, "terminal")
    host, check = host_of(table, system), hack_check(table, table[who], system)
    agent = change(table, who, hacking=host.id)
    in_public(table, who)
    total = yield from attempt(table, check)
    if total >= check.need:
        wounds = min(wounds_left(table, system), agent.dossier.computer + total - check.need)
        change_thing(table, which, value=system.value + wounds)
        left = wounds_left(table, system) - wounds
        news = f"has {counted(left, 'wound')} left" if left else "is broken"
        table.emit(Noted(figure=who, text=f"The {system.name} {news}"))
        if not left:
            finish_terminal(table, who, system)
    elif host.id not in table.ledger.ice:
        record(table, ice=(*table.ledger.ice, host.id))
        table.emit(Noted(figure=who, text=f"The {host.name}’s ICE comes online"))
        if not table.setting.tasks[host.id].silent:
            raise_alarm(table, "A failed hack", who, agent.at, f"The {host.name} warns its administrators.")


def _hack_preview(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    system = thing_named(table, plan[-1].args[1], "terminal")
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


def ice_roll(table: Job, system: Thing, agent: Agent) -> Roll[int]:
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
    system = thing_named(table, which, "terminal")
    agent = next((each for each in standing(table) if each.hacking == host_of(table, system).id), None)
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
    table.emit(Noted(figure=agent.id, text=f"{agent.name}’s computer {text}"))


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
