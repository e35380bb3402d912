"""An attack: whom it takes in, its roll, the parries and dodges that may stop it, and whether it stays a secret."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from math import dist
from typing import NamedTuple

from skirmish.engine.events import Burst, Fired, Fought
from skirmish.engine.questions import Choose, Option, Order, Rule
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Preview
from skirmish.engine.values import Id, Path, Point, Refused
from skirmish.engine.world import Step
from skirmish.geometry.plane import BASE, bearing, turn_between
from skirmish.rules import homemade
from skirmish.rules.dice import when
from skirmish.rules.mission.inches import until_shut
from skirmish.rules.mission.state import Status, active, area_round, distance, foes, sees, space_of, standing, touching
from skirmish.rules.mission.things import put_out
from skirmish.rules.mission.views import known
from skirmish.rules.reactions import Reaction
from skirmish.rules.verbs import ask
from .. import book
from ..attacks import REACTIONS, Aim, Attack, aim_at, attack_with, land, wounding
from ..checks import Check, attempt, beats, best_check, check_of, check_preview, passes
from ..state import Agent, change
from .sneaking import guards, in_public, onlookers, raise_alarm, sensing, watches
from .state import STEPS, Job, aware, band_between, first_time_this_turn, hidden_by_dark, strangler_of

BLAST = book.REACHES[book.CLOSE]
SPRAY_ARC = 45  # In degrees. A house value.
TOGETHER = 1.0  # How near to a shotgun's target others must stand to be hit too. A house value.
PELLETS = 3  # The most whom a shotgun hits.
HAND = "hand"
"""In place of a rate of fire, for a blow."""
SUPPRESSOR = "suppressor"
PARRY, DODGE, SHIELD = "parry", "dodge", "shield"
LEAP = 2.0
"""How far someone will jump to take a hit for a friend. A house value."""
WORTH_AN_ACTION = 0.3  # The least chance for which a careful player gives up his next action to defend.
_BUTTONS = {PARRY: ("Parry", "swords"), DODGE: ("Dodge", "wind"), SHIELD: ("Look out!", "shield")}

# Aiming.


def guns(agent: Agent) -> list[str]:
    """Whatever is fired or thrown at one person. A knife comes last, since throwing it loses it."""
    ranged = (w for w in dict.fromkeys(agent.weapons) if agent.weapon(w).band > book.MELEE and w != book.GRENADE)
    return sorted(ranged, key=lambda weapon: weapon == book.KNIFE)


def hand_weapons(agent: Agent) -> list[str]:
    return [weapon for weapon in dict.fromkeys(agent.weapons) if agent.weapon(weapon).held]


def cover_from(table: Job, eye: Point, at: Point) -> int:
    """Soft cover is Light and hard is Medium. Both, or a wall that hides over half the base, are Heavy."""
    vantages = table.setting.board.sight.vantages(eye, at, table.ledger.doors.shut)
    grades = (book.MEDIUM_COVER * cover.hard + cover.soft for cover, hidden in vantages if hidden <= 0.5)
    return min(grades, default=book.HEAVY_COVER)


def out_of_shot(table: Job, agent: Agent, target: Agent, weapon: str) -> str:
    """Why a weapon cannot be fired at someone; empty if it can."""
    band, reach = band_between(table, agent.at, target.at), agent.weapon(weapon).band
    if band > reach:
        short = f"the {book.title(weapon)} reaches {book.BANDS[reach]}"
        return f"{target.name} is at {book.band_name(band)} range, and {short}"
    return "" if sees(table, agent.at, target.at) else f"{target.name} is out of sight"


def others_in_shot(table: Job, agent: Agent, weapon: str, chosen: tuple[Id, ...]) -> list[Agent]:
    """Further enemies that a split attack could take, the nearest to its first target first."""
    return list(_each_in_shot(table, agent, weapon, chosen))


def _each_in_shot(table: Job, agent: Agent, weapon: str, chosen: tuple[Id, ...]) -> Iterator[Agent]:
    first = table[chosen[0]].at
    rest = sorted(foes(table, agent), key=lambda foe: dist(foe.at, first))
    return (foe for foe in rest if foe.id not in chosen and not out_of_shot(table, agent, foe, weapon))


def with_the_nearest(table: Job, agent: Agent, weapon: str, rate: str, chosen: tuple[Id, ...]) -> tuple[Id, ...]:
    others = _each_in_shot(table, agent, weapon, chosen) if rate in book.SPLITS else ()
    return tuple(islice(chain(chosen, (other.id for other in others)), book.SPLITS.get(rate, (1, 0))[0]))


def _in_arc(table: Job, agent: Agent, weapon: str, ahead: float, left: float, right: float) -> list[Agent]:
    """Everyone whose centre lies between two turns from a bearing, the nearest first."""
    others = (other for other in standing(table) if other.id != agent.id)
    within = (other for other in others if left <= turn_between(ahead, bearing(agent.at, other.at)) <= right)
    in_shot = (other for other in within if not out_of_shot(table, agent, other, weapon))
    return sorted(in_shot, key=lambda other: distance(table, agent.at, other.at))


def _victims(table: Job, agent: Agent, weapon: str, rate: str, targets: list[Agent]) -> list[Agent]:
    space, first, ahead = space_of(table), targets[0], bearing(agent.at, targets[0].at)
    if rate == book.AUTO:
        return _in_arc(table, agent, weapon, ahead, -SPRAY_ARC / 2, SPRAY_ARC / 2)
    if rate == book.BURST:
        turns = [turn_between(ahead, bearing(agent.at, target.at)) for target in targets]
        furthest = max(space.distance(agent.at, target.at) for target in targets)
        swept = _in_arc(table, agent, weapon, ahead, min(turns), max(turns))
        return targets + [o for o in swept if o.side != first.side and space.distance(agent.at, o.at) < furthest]
    if agent.like(weapon) == book.SHOTGUN:
        near = (foe for foe in foes(table, agent) if foe != first and space.gap(foe.at, first.at) <= TOGETHER)
        return [first, *(foe for foe in near if not out_of_shot(table, agent, foe, weapon))][:PELLETS]
    return targets


def _aim(table: Job, agent: Agent, victim: Agent, eye: Point, *more: Modifier) -> Aim:
    cover = book.NO_COVER if touching(table, eye, victim.at) else cover_from(table, eye, victim.at)
    return aim_at(agent, victim, cover, *more)


def _darkness(table: Job, agent: Agent, victim: Agent) -> Modifier:
    return when(hidden_by_dark(table, agent, victim.at), "Darkness", book.FAVOUR)


def is_dodgeable(table: Job, weapon: str) -> bool:
    """From a distance."""
    return weapon in book.THROWN or table.setting.rules.dodge_bullets


def attack_on(table: Job, agent: Agent, weapon: str, rate: str, ids: Iterable[Id]) -> Attack:
    """Refuses if a target is out of range or sight."""
    targets = [table[who] for who in ids]
    if rate == HAND:
        aim = aim_at(agent, targets[0], book.NO_COVER, _darkness(table, agent, targets[0]))
        return attack_with(table, agent, weapon, [aim], ranged=False)
    for target in targets:
        if reason := out_of_shot(table, agent, target, weapon):
            raise Refused(reason)
    aims = []
    for place, victim in enumerate(_victims(table, agent, weapon, rate, targets)):
        spray = when(rate == book.AUTO, "Further into the spray", -book.SPRAY_STEP * place)
        evading = homemade.helping(victim, homemade.EVASION)
        aims.append(_aim(table, agent, victim, agent.at, _darkness(table, agent, victim), spray, *evading))
    label = {book.SEMI: "Two targets", book.BURST: "Burst"}.get(rate, book.SINGLE)
    split = Modifier(label, book.SPLITS[rate][1] if rate in book.SPLITS else 0)
    contested = is_dodgeable(table, weapon) or any(each.has(book.LOOK_OUT) for each in table.pieces.values())
    return attack_with(table, agent, weapon, aims, split, contested=contested)


def throw_to(table: Job, agent: Agent, at: Point) -> tuple[Point, ...]:
    if path := table.setting.board.sight.throw(agent.at, at, table.ledger.doors.shut, BLAST + BASE):
        return path
    too_far = distance(table, agent.at, at) > BLAST + BASE
    raise Refused("That is beyond Close range" if too_far else "It cannot be thrown there")


def blast_at(table: Job, agent: Agent, at: Point) -> Attack:
    sight, shut = table.setting.board.sight, table.ledger.doors.shut
    near = (each for each in standing(table) if distance(table, each.at, at) <= BLAST + 1)
    caught = (each for each in near if sight.blasts(at, BLAST, each.at, shut))
    return attack_with(table, agent, book.GRENADE, (_aim(table, agent, victim, at) for victim in caught))


# The roll to hit.


def is_quiet(agent: Agent, weapon: str) -> bool:
    kind = agent.weapon(weapon)
    return kind.held or kind.quiet or (SUPPRESSOR in agent.revealed and agent.like(weapon) == book.PISTOL)


@STEPS.add("open_fire")
def open_fire(table: Job, who: Id, weapon: str, rate: str, targets: tuple[Id, ...]) -> None:
    """Before the Alarm it is an ambush, which a Sixth Sense may forestall."""
    agent = table[who]
    if not is_quiet(agent, weapon):
        raise_alarm(table, "Gunfire", who, agent.at, f"{agent.name} opens fire.", ambush=True)
    elif not table.ledger.alarm:
        table.then(*(step for whom in targets for step in sensing(table[whom])))
    table.then(fire(who, weapon, rate, targets))


def still_on(table: Job, agent: Agent, weapon: str, rate: str, targets: tuple[Id, ...]) -> Attack | None:
    """Someone who sensed it coming may have changed everything."""
    first = table[targets[0]]
    wary = weapon == book.GARROTTE and aware(table, first)
    spoilt = rate == HAND and (wary or not touching(table, agent.at, first.at))
    with suppress(Refused):
        if agent.standing and not spoilt and all(table[whom].standing for whom in targets):
            return attack_on(table, agent, weapon, rate, targets)
    return None


def _roll_to_hit(table: Job, agent: Agent, attack: Attack) -> Rule[int]:
    if attack.weapon in book.THROWN and attack.ranged:
        table.put(table[agent.id].without(attack.weapon))
    in_public(table, agent.id)
    total = (yield from attempt(table, attack.check)) if attack.aims or table.setting.fog else 0
    table.then(*(hit_by(attack, aim, total) for aim in attack.aims if total >= aim.need))
    return total


def hit_by(attack: Attack, aim: Aim, total: int) -> Step:
    return hit(attack.check.figure, aim.whom, attack.weapon, attack.ranged, total + aim.edge, aim.need + aim.edge)


@STEPS.add("fire")
def fire(table: Job, who: Id, weapon: str, rate: str, targets: tuple[Id, ...]) -> Rule[None]:
    agent = table[who]
    if (attack := still_on(table, agent, weapon, rate, targets)) is None:
        table.note(who, f"{agent.name} has lost his chance")
        return
    change(table, who, facing=bearing(agent.at, table[targets[0]].at))
    total = yield from _roll_to_hit(table, agent, attack)
    for aim in attack.aims:
        end, struck = table[aim.whom].at, total >= aim.need
        shot = Fired(figure=who, target=aim.whom, start=agent.at, end=end, hit=struck)
        table.emit(shot if attack.ranged else Fought(figure=who, other=aim.whom, at=end))
    if not table.ledger.alarm:
        table.then(hush(who, tuple(aim.whom for aim in attack.aims)))


def witnesses(table: Job, agent: Agent, victims: tuple[Id, ...]) -> list[Agent]:
    """Those who would see a quiet attack: guards by their cones, and civilians anywhere in sight."""
    places = [agent.at, *(table[whom].at for whom in victims)]
    seeing = [g for g in guards(table) if g.id not in victims and any(watches(table, g, at) for at in places)]
    return [*seeing, *{each.id: each for at in places for each in onlookers(table, at)}.values()]


@STEPS.add("hush")
def hush(table: Job, who: Id, victims: tuple[Id, ...]) -> None:
    """A quiet attack stays a secret only if nobody saw it, and nobody is left to cry out."""
    agent = table[who]
    if criers := [table[whom] for whom in victims if table[whom].standing and not strangler_of(table, whom)]:
        raise_alarm(table, "A failed takedown", who, agent.at, f"{criers[0].name} cries out.", ambush=True)
    elif seen := witnesses(table, agent, victims):
        raise_alarm(table, "A takedown seen", who, agent.at, f"{seen[0].name} sees it.", ambush=True)


@STEPS.add("throw")
def throw(table: Job, who: Id, path: Path) -> None:
    raise_alarm(table, "Grenade", who, table[who].at, f"{table[who].name} throws a grenade.", ambush=True)
    table.then(burst(who, until_shut(table, path)))


@STEPS.add("burst")
def burst(table: Job, who: Id, path: Path) -> Rule[None]:
    agent = table[who]
    if agent.standing:
        area = area_round(table, path[-1], BLAST)
        table.emit(Burst(figure=who, kind="frag", path=path, area=area, text=f"{agent.name} throws a grenade"))
        attack = blast_at(table, agent, path[-1])
        # The number that he is told to reach must not betray someone unseen, or that person's Defense.
        seen = known(table, agent.side).pieces
        check = attack_with(table, agent, book.GRENADE, (aim for aim in attack.aims if aim.whom in seen)).check
        if not any(aim.whom in seen for aim in attack.aims):
            check = check._replace(need=0).first("throws blind")
        yield from _roll_to_hit(table, agent, attack._replace(check=check))


# Defending.


class Defence(NamedTuple):
    verb: str
    check: Check
    free: bool


def _dodge(table: Job, agent: Agent, verb: str, total: int, words: tuple[str, str], *, ranged: bool) -> Defence:
    """It must beat the attack."""
    skill, attribute = ("perception", book.HACKER) if ranged else ("acrobatics", book.THIEF)
    check = check_of(table, agent, skill, attribute=attribute)
    return Defence(verb, check.against(total + 1, *words), agent.has(book.NIMBLE) and book.NIMBLE not in agent.lately)


def _possible(table: Job, agent: Agent, ways: list[Defence]) -> list[Defence]:
    able = agent.standing and agent.seated and aware(table, agent) and not strangler_of(table, agent.id)
    return [way for way in ways if able and (way.free or not agent.forfeited) and way.check.chance()]


def _defences(table: Job, victim: Agent, weapon: str, total: int, *, ranged: bool) -> list[Defence]:
    ways = []
    held = [each for each in victim.weapons if victim.weapon(each).held and each != book.GARROTTE]
    if held and not ranged:
        skills = tuple(skill for each in held for skill in victim.weapon(each).skills)
        check = best_check(table, victim, skills, attribute=book.POINTMAN)
        free = victim.has(book.DUAL_WIELDING) and len([each for each in victim.weapons if each != book.GRENADE]) > 1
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

    def accept(order: Order) -> Defence:
        return next(way for way in ways if way.verb == order.verb)

    options = map(option, ways)
    way = yield from ask(agent, prompt, *options, accept=accept, otherwise="Let it come", key="defend", weighty=True)
    if way is None:
        return False
    if not way.free:
        change(table, agent.id, forfeited=True)
    elif way.verb != PARRY:
        first_time_this_turn(table, agent.id, book.NIMBLE)
    return (yield from passes(table, way.check))


def _careful_defences(agent: Agent, question: Choose[Defence]) -> Iterator[Order]:
    ways = (question.accept(Order(verb)) for verb in sorted(question.verbs))
    for way in sorted(ways, key=lambda way: -way.check.chance()):
        if (way.free or way.check.chance() >= WORTH_AN_ACTION) and (way.verb != SHIELD or agent.hp == agent.dossier.hp):
            yield Order(way.verb)


def _defence_preview(question: Choose[Defence], way: Defence | None) -> Preview:
    return check_preview(way.check, "to succeed", "To reach") if way else Preview()


DEFENDING = REACTIONS | {
    "defend": Reaction(tuple(_BUTTONS), "Parry and dodge for me", _careful_defences, _defence_preview)
}
"""All of a mission's reactions."""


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
    for friend in active(table, victim.side) if weapon not in (book.GRENADE, book.GARROTTE) else ():
        willing = friend.id not in (who, whom) and friend.has(book.LOOK_OUT)
        if willing and table.setting.space.gap(friend.at, victim.at) <= LEAP and sees(table, friend.at, victim.at):
            words = ("leaps too late", f"takes it for {victim.name}")
            ways = _possible(table, friend, [_dodge(table, friend, SHIELD, total, words, ranged=ranged)])
            if (yield from _defend(table, friend, ways, f"{friend.name} could take the hit for {victim.name}")):
                whom, need = friend.id, need - victim.dossier.defense + friend.dossier.defense
                break
    table.then(land(who, whom, weapon, min(max(0, total - need), table[who].weapon(weapon).most), ranged))
    if weapon == book.GARROTTE:
        table.then(take_hold(who, whom, victim.fate))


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
    grip, heave = (check_of(table, each, "", attribute=book.POINTMAN) for each in (strangler, victim))
    if (yield from beats(table, heave, grip.first("pulls the garrotte tight"), "chokes", "breaks free")):
        change(table, strangler.id, strangling="")
        raise_alarm(table, "A failed takedown", who, victim.at, f"{victim.name} cries out.")
    else:
        table.then(wounding(strangler, victim, book.GARROTTE, 0))


def take_out(table: Job, who: Id, status: Status, text: str) -> None:
    """He is killed or gives up, which ends all that he was doing or suffering."""
    agent = change(table, who, strangling="", hacking="", poison="")
    if strangler := strangler_of(table, who):
        change(table, strangler.id, strangling="")
    if status == "surrendered" and agent.side == book.AGENTS and table.setting.campaign.genre.exposure:
        change(table, who, exposure=agent.dossier.most_exposure)
    put_out(table, who, status, text)


@STEPS.add("fall")
def fall(table: Job, who: Id) -> None:
    take_out(table, who, "dead", f"{table[who].name} is killed")
