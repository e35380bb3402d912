"""Whom an attack takes in, by its weapon's range and rate of fire, and what shields each of them."""

from collections.abc import Iterable
from math import dist

from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Point, Refused
from skirmish.geometry.plane import BASE, bearing, gap, turn_between
from skirmish.rules.mission.state import foes, sees, standing, touching
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.attacks import Aim, Attack, aim_at, attack_with
from skirmish.systems.pointman.kit import (
    AUTO,
    BANDS,
    BURST,
    CLOSE,
    GRENADE,
    REACHES,
    SEMI,
    SHOTGUN,
    SINGLE,
    SPLITS,
    SPRAY_STEP,
    THROWN,
    WEAPONS,
    band_at,
    band_name,
)
from skirmish.systems.pointman.mission.state import Job, hidden_by_dark
from skirmish.systems.pointman.tables import FAVOUR, LOOK_OUT, title

BLAST = REACHES[CLOSE]
SPRAY_ARC, TOGETHER, PELLETS = 45, 1.0, 3
"""House values: the width of a spray, and how near to a shotgun's target others must stand."""
HAND = "hand"
"""In place of a rate of fire, for a blow."""
HEAVY = 3


def cover_from(table: Job, eye: Point, at: Point) -> int:
    """Soft cover is Light and hard is Medium. Both, or a wall that hides over half the base, are Heavy."""
    vantages = table.setting.board.sight.vantages(eye, at, table.ledger.doors.shut)
    return min((HEAVY if hidden > 0.5 else 2 * cover.hard + cover.soft for cover, hidden in vantages), default=HEAVY)


def out_of_shot(table: Job, agent: Agent, target: Agent, weapon: str) -> str:
    """Why a weapon cannot be fired at someone; empty if it can."""
    band, reach = band_at(gap(agent.at, target.at)), WEAPONS[weapon].band
    if band > reach:
        return f"{target.name} is at {band_name(band)} range, and the {title(weapon)} reaches {BANDS[reach]}"
    return "" if sees(table, agent.at, target.at) else f"{target.name} is out of sight"


def others_in_shot(table: Job, agent: Agent, weapon: str, chosen: tuple[Id, ...]) -> list[Agent]:
    """Further enemies that a split attack could take, the nearest to its first target first."""
    rest = (foe for foe in foes(table, agent) if foe.id not in chosen and not out_of_shot(table, agent, foe, weapon))
    return sorted(rest, key=lambda foe: dist(foe.at, table[chosen[0]].at))


def _in_arc(table: Job, agent: Agent, weapon: str, ahead: float, left: float, right: float) -> list[Agent]:
    """Everyone whose centre lies between two turns from a bearing, the nearest first."""
    others = (other for other in standing(table) if other.id != agent.id)
    within = (other for other in others if left <= turn_between(ahead, bearing(agent.at, other.at)) <= right)
    return sorted((o for o in within if not out_of_shot(table, agent, o, weapon)), key=lambda o: dist(agent.at, o.at))


def _victims(table: Job, agent: Agent, weapon: str, rate: str, targets: list[Agent]) -> list[Agent]:
    first, ahead = targets[0], bearing(agent.at, targets[0].at)
    if rate == AUTO:
        return _in_arc(table, agent, weapon, ahead, -SPRAY_ARC / 2, SPRAY_ARC / 2)
    if rate == BURST:
        turns, furthest = (
            [turn_between(ahead, bearing(agent.at, t.at)) for t in targets],
            max(dist(agent.at, t.at) for t in targets),
        )
        swept = _in_arc(table, agent, weapon, ahead, min(turns), max(turns))
        return targets + [o for o in swept if o.side != first.side and dist(agent.at, o.at) < furthest]
    if weapon == SHOTGUN:
        near = (foe for foe in foes(table, agent) if foe != first and gap(foe.at, first.at) <= TOGETHER)
        return [first, *(foe for foe in near if not out_of_shot(table, agent, foe, weapon))][:PELLETS]
    return targets


def _aim(table: Job, agent: Agent, victim: Agent, eye: Point, *more: Modifier) -> Aim:
    cover = 0 if touching(table, eye, victim.at) else cover_from(table, eye, victim.at)
    return aim_at(agent, victim, cover, *more)


def is_dodgeable(table: Job, weapon: str) -> bool:
    """From a distance."""
    return weapon in THROWN or table.setting.rules.dodge_bullets


def attack_on(table: Job, agent: Agent, weapon: str, rate: str, ids: Iterable[Id]) -> Attack:
    """Refuses if a target is out of range or sight."""
    targets = [table[who] for who in ids]
    if rate == HAND:
        dark = Modifier("Darkness", FAVOUR * hidden_by_dark(table, agent, targets[0].at))
        return attack_with(table, agent, weapon, [aim_at(agent, targets[0], 0, dark)], ranged=False)
    for target in targets:
        if reason := out_of_shot(table, agent, target, weapon):
            raise Refused(reason)
    aims = [
        _aim(
            table,
            agent,
            victim,
            agent.at,
            Modifier("Darkness", FAVOUR * hidden_by_dark(table, agent, victim.at)),
            Modifier("Further into the spray", -SPRAY_STEP * place * (rate == AUTO)),
        )
        for place, victim in enumerate(_victims(table, agent, weapon, rate, targets))
    ]
    label = {SEMI: "Two targets", BURST: "Burst"}.get(rate, SINGLE)
    contested = is_dodgeable(table, weapon) or any(LOOK_OUT in each.dossier.talents for each in table.pieces.values())
    return attack_with(table, agent, weapon, aims, Modifier(label, SPLITS.get(rate, (1, 0))[1]), contested=contested)


def throw_to(table: Job, agent: Agent, at: Point) -> tuple[Point, ...]:
    if path := table.setting.board.sight.throw(agent.at, at, table.ledger.doors.shut, BLAST + BASE):
        return path
    raise Refused("That is beyond Close range" if dist(agent.at, at) > BLAST + BASE else "It cannot be thrown there")


def blast_at(table: Job, agent: Agent, at: Point) -> Attack:
    sight, shut = table.setting.board.sight, table.ledger.doors.shut
    caught = (
        each for each in standing(table) if dist(each.at, at) <= BLAST + 1 and sight.blasts(at, BLAST, each.at, shut)
    )
    return attack_with(table, agent, GRENADE, (_aim(table, agent, victim, at) for victim in caught))
