"""What may come between a hit and its damage, and what comes after: parries, dodges, the garrotte and falling."""

from typing import NamedTuple

from skirmish.engine.events import Fell
from skirmish.engine.questions import Choose, Option, Rule, choose
from skirmish.engine.values import Id
from skirmish.geometry.plane import gap
from skirmish.rules.mission.state import Status, active, sees
from skirmish.rules.mission.things import leave_the_fight
from skirmish.systems.pointman.agents import Agent, change
from skirmish.systems.pointman.checks import Check, beats, best_check, check_of, passes
from skirmish.systems.pointman.damage import land, wounding
from skirmish.systems.pointman.kit import GARROTTE, GRENADE, WEAPONS
from skirmish.systems.pointman.mission.aiming import is_dodgeable
from skirmish.systems.pointman.mission.alarm import raise_alarm
from skirmish.systems.pointman.mission.state import STEPS, Job, aware, strangler_of
from skirmish.systems.pointman.state import first_time_this_turn
from skirmish.systems.pointman.tables import AGENTS, DUAL_WIELDING, HACKER, LOOK_OUT, NIMBLE, POINTMAN

PARRY, DODGE, SHIELD = "parry", "dodge", "shield"
LEAP = 2.0
"""How far someone will jump to take a hit for a friend. A house value."""
_BUTTONS = {PARRY: ("Parry", "swords"), DODGE: ("Dodge", "wind"), SHIELD: ("Look out!", "shield")}


class Defence(NamedTuple):
    verb: str
    check: Check
    free: bool


def _dodge(table: Job, agent: Agent, verb: str, total: int, words: tuple[str, str], *, ranged: bool) -> Defence:
    """It must beat the attack."""
    check = check_of(table, agent, "perception", attribute=HACKER) if ranged else check_of(table, agent, "acrobatics")
    return Defence(verb, check.against(total + 1, *words), agent.has(NIMBLE) and NIMBLE not in agent.lately)


def _possible(table: Job, agent: Agent, ways: list[Defence]) -> list[Defence]:
    able = agent.standing and agent.seated and aware(table, agent) and not strangler_of(table, agent.id)
    return [way for way in ways if able and (way.free or not agent.forfeited) and way.check.chance()]


def _defences(table: Job, victim: Agent, weapon: str, total: int, *, ranged: bool) -> list[Defence]:
    ways = []
    if held := [each for each in victim.weapons if WEAPONS[each].held and each != GARROTTE] * (not ranged):
        check = best_check(table, victim, tuple(s for each in held for s in WEAPONS[each].skills), attribute=POINTMAN)
        free = victim.has(DUAL_WIELDING) and len([each for each in victim.weapons if each != GRENADE]) > 1
        ways.append(Defence(PARRY, check.against(total, "fails to parry", "parries"), free))
    if not ranged or is_dodgeable(table, weapon):
        ways.append(_dodge(table, victim, DODGE, total, ("fails to dodge", "dodges"), ranged=ranged))
    return _possible(table, victim, ways)


def _defend(table: Job, agent: Agent, ways: list[Defence], prompt: str) -> Rule[bool]:
    if not ways:
        return False

    def option(way: Defence) -> Option:
        cost = "It costs him nothing." if way.free else "It costs his next action."
        return Option(way.verb, *_BUTTONS[way.verb], f"He needs {way.check.need}. {cost}")

    question = Choose(
        key="defend",
        seat=agent.side,
        figure=agent.id,
        prompt=prompt,
        verbs=frozenset(way.verb for way in ways),
        options=lambda: tuple(map(option, ways)),
        accept=lambda order: next(way for way in ways if way.verb == order.verb),
        pass_label="Let it come",
        weighty=True,
    )
    if (way := (yield from choose(question))) is None:
        return False
    if not way.free:
        change(table, agent.id, forfeited=True)
    elif way.verb != PARRY:
        first_time_this_turn(table, agent.id, NIMBLE)
    return (yield from passes(table, way.check))


@STEPS.add("hit")
def hit(table: Job, who: Id, whom: Id, weapon: str, ranged: bool, total: int, need: int) -> Rule[None]:
    """`total` and `need` take in all that helps or hinders the attack against this victim."""
    victim = table[whom]
    if not victim.standing:
        return
    # Under fog the attacker may be unseen, so he is not named.
    ways = _defences(table, victim, weapon, total, ranged=ranged)
    if (yield from _defend(table, victim, ways, f"{victim.name} is about to be hit, by a roll of {total}")):
        return
    for friend in active(table, victim.side) if weapon not in (GRENADE, GARROTTE) else ():
        near = friend.id not in (who, whom) and friend.has(LOOK_OUT) and gap(friend.at, victim.at) <= LEAP
        if near and sees(table, friend.at, victim.at):
            words = ("leaps too late", f"takes it for {victim.name}")
            ways = _possible(table, friend, [_dodge(table, friend, SHIELD, total, words, ranged=ranged)])
            if (yield from _defend(table, friend, ways, f"{friend.name} could take the hit for {victim.name}")):
                whom, need = friend.id, need - victim.dossier.defense + friend.dossier.defense
                break
    table.then(land(who, whom, weapon, min(max(0, total - need), WEAPONS[weapon].most), ranged))
    table.then(*[take_hold(who, whom, victim.fate)] * (weapon == GARROTTE))


@STEPS.add("take_hold")
def take_hold(table: Job, who: Id, whom: Id, fate: int) -> None:
    """If the victim has spent some of the `fate` that he had, the garrotte missed him after all."""
    if table[whom].standing and table[whom].fate == fate:
        change(table, who, strangling=whom)


@STEPS.add("struggle")
def struggle(table: Job, who: Id) -> Rule[None]:
    """It is the whole go of someone in a garrotte."""
    victim, strangler = table[who], strangler_of(table, who)
    if strangler is None or not victim.standing:
        return
    grip, heave = (check_of(table, each, "", attribute=POINTMAN) for each in (strangler, victim))
    if (yield from beats(table, heave, grip.first("pulls the garrotte tight"), "chokes", "breaks free")):
        change(table, strangler.id, strangling="")
        raise_alarm(table, "A failed takedown", who, victim.at, f"{victim.name} cries out.")
    else:
        table.then(wounding(strangler, victim, GARROTTE, 0))


def put_out(table: Job, who: Id, status: Status, text: str) -> None:
    agent = change(table, who, status=status, strangling="", hacking="", poison="")
    if strangler := strangler_of(table, who):
        change(table, strangler.id, strangling="")
    table.emit(Fell(figure=who, at=agent.at, status=status, side=agent.side, text=text))
    if status == "surrendered" and agent.side == AGENTS and table.setting.genre.exposure:
        change(table, who, exposure=agent.dossier.most_exposure)
    leave_the_fight(table, who)


@STEPS.add("fall")
def fall(table: Job, who: Id) -> None:
    put_out(table, who, "dead", f"{table[who].name} is killed")
