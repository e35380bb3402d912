"""Whom to shoot, where to throw and what to take, for either side."""

from collections.abc import Iterator
from contextlib import suppress
from math import dist

from skirmish.engine.questions import Order, Refused
from skirmish.engine.values import Point
from skirmish.geometry.plane import BASE, between, gap
from skirmish.systems.schema import fold
from skirmish.systems.spy_skirmish.aiming import aim, guns, ranges
from skirmish.systems.spy_skirmish.alarm import witnesses
from skirmish.systems.spy_skirmish.bots.estimates import chance_of
from skirmish.systems.spy_skirmish.grenades import blast
from skirmish.systems.spy_skirmish.noticing import cone_of
from skirmish.systems.spy_skirmish.state import Figure, Spy, hostile, sees, standing
from skirmish.systems.spy_skirmish.tables import AGENTS, CIVILIANS, HEARING, THROW, WEAPONS


def attacks(table: Spy, figure: Figure, key: int) -> Iterator[Order]:
    if table.ledger.alarm:
        yield from _throws(table, figure)
        if "monologue" in figure.abilities:
            yield Order("monologue")
    aimed_at = [step.args[1] for _, step in table.ledger.declared if step.name == "fire"]
    shots = []
    for target in standing(table):
        for gun in guns(figure) if hostile(figure, target) else ():
            quiet = not table.ledger.alarm
            if gap(figure.at, target.at) > ranges(figure, gun)[-1] + 0.01 or (quiet and not WEAPONS[gun].silenced):
                continue
            with suppress(Refused):
                chance = chance_of(aim(table, figure, target.id, gun).need, figure.cool)
                if not quiet or _must_be_silenced(table, figure, target, chance):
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


def _must_be_silenced(table: Spy, agent: Figure, target: Figure, chance: float) -> bool:
    """Before the Alarm, a shot is worth its risk only against a lone Goon who is likelier still to raise it."""
    board, cone = table.setting.board, cone_of(table.setting, target)
    dangerous = target.duty is not None and gap(agent.at, target.at) <= HEARING
    if cone and not target.duty:
        field = board.sight.field(target.at, target.facing, cone.arc, cone.reach, table.ledger.doors.shut)
        wanted = [t.at for t in table.ledger.things if t.kind in ("item", "terminal") and not (t.holder or t.done)]
        wanted += [door.at for n, door in enumerate(board.plan.doors) if table.ledger.doors.locked >> n & 1]
        dangerous = any(board.sight.touches(field, (at,), 0) for at in wanted)
    found_body = target.id in dict(table.ledger.finders)
    lone = target.rank == "goon" and not witnesses(table, target.at, but=[target.id])
    return lone and (found_body or (dangerous and chance > 0.8))


def _throws(table: Spy, figure: Figure) -> Iterator[Order]:
    foes = [
        f.at
        for f in standing(table)
        if hostile(figure, f)
        and dist(f.at, figure.at) < 2 * THROW
        and (figure.side == AGENTS or sees(table, figure.at, f.at))
    ]
    points = [between(figure.at, at, min(1.0, (THROW + BASE - 0.01) / dist(figure.at, at))) for at in foes[:4]]
    throws = [(_harm(table, figure, kind, p), kind, p) for kind in dict.fromkeys(figure.grenades) for p in points]
    for harm, kind, point in sorted(throws, reverse=True):
        if harm >= (1.9 if figure.side == AGENTS else 0.9):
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


def looting(table: Spy, figure: Figure, key: int) -> Iterator[Order]:
    yield Order("loot", ("grenades",))
    if all(WEAPONS[gun].kind == "pistol" for gun in guns(figure)):
        spare = [fold(weapon) for weapon in figure.weapons if not WEAPONS[weapon].silenced]
        for better in ("smg", "rifle"):
            yield Order("loot", (better,))
            yield from (Order("loot", (better, weapon)) for weapon in spare)
