"""Whom to shoot, where to throw and what to take, for either side."""

from collections.abc import Iterator
from contextlib import suppress
from math import dist

from skirmish.ai.scouting import gaze, watched
from skirmish.engine.questions import Order
from skirmish.engine.values import Path, Point, Refused
from skirmish.geometry.lattice import lattice_of
from skirmish.geometry.plane import BASE, between, samples
from skirmish.rules.mission.state import sees, standing
from skirmish.rules.schema import fold
from skirmish.systems.spy_skirmish.aiming import aim, guns, ranges
from skirmish.systems.spy_skirmish.alarm import witnesses
from skirmish.systems.spy_skirmish.bots.estimates import chance_of
from skirmish.systems.spy_skirmish.bots.missions import distances_to, mission, way_ahead
from skirmish.systems.spy_skirmish.bots.styles import Style
from skirmish.systems.spy_skirmish.grenades import blast
from skirmish.systems.spy_skirmish.noticing import cone_of
from skirmish.systems.spy_skirmish.state import Figure, Spy, hostile, lookouts
from skirmish.systems.spy_skirmish.tables import AGENTS, CIVILIANS, HEARING, THROW, WEAPONS


def attacks(table: Spy, figure: Figure, style: Style) -> Iterator[Order]:
    sneaking = not table.ledger.alarm and style.shoots == "carefully"
    if figure.grenades and not sneaking:
        yield from _throws(table, figure, style.throw_at if figure.side == AGENTS else 0.9)
    if "monologue" in figure.abilities:
        yield Order("monologue")
    aimed_at = [step.args[1] for _, step in table.ledger.declared if step.name == "fire"]
    carried = [gun for gun in guns(figure) if style.shoots != "never" and (WEAPONS[gun].silenced or not sneaking)]
    shots = []
    for gun in carried:
        reach = ranges(figure, gun)[-1] + 1.01
        for target in standing(table):
            if not (
                hostile(figure, target) and dist(figure.at, target.at) <= reach and sees(table, figure.at, target.at)
            ):
                continue
            if sneaking and (target.id in aimed_at or not _must_be_silenced(table, figure, target)):
                continue
            with suppress(Refused):
                chance = chance_of(aim(table, figure, target.id, gun).need, figure.cool)
                if chance > 0.8 or not sneaking or target.id in dict(table.ledger.finders):
                    # Even a hopeless shot puts its target under fire, so it is still worth taking.
                    worth = (chance + 0.01) * _worth(table, target, aimed_at.count(target.id))
                    shots.append((-worth, target.id, fold(gun)))
    yield from (Order("shoot", (target, gun)) for _, target, gun in sorted(shots))


def _worth(table: Spy, target: Figure, shots_coming: int) -> float:
    hits_left = 1 if target.rank == "goon" else 2 - target.wounded if target.rank == "henchman" else target.brawn
    carries = any(thing.holder == target.id for thing in table.ledger.things)
    wanted = any((goal.kind, goal.target) == ("defeat", target.id) for goal in table.setting.objectives)
    threat = 1.0 + 0.5 * any(WEAPONS[gun].kind != "pistol" for gun in guns(target)) + carries + 3 * wanted
    return threat * (0.2 if shots_coming >= hits_left else 0.5 + 0.5 / (hits_left - shots_coming))


def _must_be_silenced(table: Spy, agent: Figure, target: Figure) -> bool:
    """Before the Alarm, a shot is worth its risk only against a lone Goon who is likelier still to raise it."""
    if target.rank != "goon" or witnesses(table, target.at, but=[target.id]):
        return False
    if target.id in dict(table.ledger.finders):
        return True
    guards = [other.duty for other in lookouts(table) if other.duty and other.id != target.id]
    if any(sees(table, p, target.at) for duty in guards for p in _rounds(duty.patrol or (duty.post,))):
        return False
    lattice, cone = lattice_of(table.setting.board), cone_of(table.setting, target)
    heading = mission(table, lattice, agent, 0, wary=True).heading
    way = way_ahead(lattice, agent.at, heading)
    if target.duty is None:
        looking = cone and gaze(lattice, target.at, target.facing, cone, table.ledger.doors.shut)
        to_go, board = distances_to(lattice, heading)[0], table.setting.board
        locks = [lattice.within(door.at, 1.0) for n, door in enumerate(board.plan.doors) if heading.locked >> n & 1]
        wanted = way + [node for near in locks if to_go[near].min() < to_go[way[0]] for node in near.tolist()]
        return bool(looking and watched(lattice, looking)[wanted].any())
    # A Guard who is merely passed can be timed. One whose beat is never out of earshot of the way cannot.
    beat = _rounds(target.duty.patrol or (target.duty.post,))
    return sum(bool(lattice.apart(p)[way].min() < HEARING) for p in beat) > 0.7 * len(beat)


def _rounds(patrol: Path) -> Path:
    return samples(patrol, 2.5)


def _throws(table: Spy, figure: Figure, least_harm: float) -> Iterator[Order]:
    foes = [
        f.at
        for f in standing(table)
        if hostile(figure, f)
        and dist(f.at, figure.at) < 2 * THROW
        and (figure.side == AGENTS or sees(table, figure.at, f.at))
    ]
    if len(foes) < least_harm:
        return
    points = [
        between(figure.at, at, min(1.0, (THROW + BASE - 0.01) / dist(figure.at, at)))
        for at in sorted(foes, key=lambda at: dist(figure.at, at))[:3]
    ]
    throws = [(_harm(table, figure, kind, p), kind, p) for kind in dict.fromkeys(figure.grenades) for p in points]
    for harm, kind, point in sorted(throws, reverse=True):
        if harm >= least_harm:
            yield Order("throw", (kind,), (point,))


def _harm(table: Spy, thrower: Figure, kind: str, at: Point) -> float:
    harm = 0.0
    for victim in blast(table, kind, at)[1]:
        if victim.side == CIVILIANS or victim.rank == "civilian":
            harm -= 99 if kind == "frag" else 0
        elif victim.side == thrower.side:
            harm -= 0.8 if kind == "frag" and victim.brawn > 2 else 5
        elif victim.status == "active":
            harm += 1
    return harm


def looting(figure: Figure) -> Iterator[Order]:
    yield Order("loot", ("grenades",))
    if all(WEAPONS[gun].kind == "pistol" for gun in guns(figure)):
        spare = [fold(weapon) for weapon in figure.weapons if not WEAPONS[weapon].silenced]
        for better in ("smg", "rifle"):
            yield Order("loot", (better,))
            yield from (Order("loot", (better, weapon)) for weapon in spare)
