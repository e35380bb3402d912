"""Grenades, C4, claymores and flares."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from skirmish.engine.events import Burst, Noted
from skirmish.engine.questions import Order, PickPoint, Rule, roll
from skirmish.engine.values import Id, Point, Refused
from skirmish.geometry.plane import bearing, between
from skirmish.geometry.sight import Field
from skirmish.geometry.squares import SIDES, apart, centre
from skirmish.rules.mission.state import AWAY
from skirmish.rules.verbs import Offer, Plan, first_word
from skirmish.systems.heist.checks import attempt, check_of, damage_roll, darkness
from skirmish.systems.heist.kit import AMMO, C4, CLAYMORE, FRAG, ROCKET, Damage
from skirmish.systems.heist.noticing import tampering
from skirmish.systems.heist.state import STEPS, Action, Charge, Figure, Heist, board_of, change, needs, record, restock
from skirmish.systems.heist.structures import batter, shielded, structure_at, structures_round
from skirmish.systems.heist.suspicion import outrage
from skirmish.systems.heist.tables import ATTACK, GENERAL, ITEM
from skirmish.systems.heist.weapons import Mode, akimbo, damage_of
from skirmish.systems.heist.wounds import hurt

THROW, SHORT = 6, 3
"""How far anything can be thrown, and how far short a miss falls: enough to leave its mark outside the blast."""


class Blast(NamedTuple):
    damage: Damage
    reach: int = 2
    arc: int = 360


BLASTS = {
    FRAG: Blast(Damage((10,) * 3)),
    ROCKET: Blast(AMMO[ROCKET].damage),
    CLAYMORE: Blast(Damage((10,) * 4), 4, 90),
    C4: Blast(Damage((10,) * 4)),
}
CUTTING_CHARGE = Damage((10,) * 10)


def _field(table: Heist, kind: str, at: Point, facing: float) -> Field:
    blast = BLASTS[kind]
    return board_of(table).sight.field(at, facing, blast.arc, blast.reach + 0.5, table.ledger.doors.shut)


def blasted(table: Heist, kind: str, at: Point, facing: float = 0) -> list[Point]:
    """The squares that a blast reaches. Walls, shut doors and bulletproof glass stop it."""
    covered = board_of(table).squares.covered_by(_field(table, kind, at, facing))
    return sorted(p for p in covered if apart(at, p) <= BLASTS[kind].reach and not shielded(table, at, p))


def _skill(table: Heist, who: Id) -> int:
    return 20 * ("Demolition Training" in table[who].character.perks)


@STEPS.add("explode")
def explode(
    table: Heist, who: Id, kind: str, start: Point, at: Point, facing: float, panel: Point | None
) -> Rule[None]:
    """One roll serves for everyone in the blast, and for the walls round the square where it bursts."""
    squares, name = blasted(table, kind, at, facing), kind if kind == C4 else kind.lower()
    area = _field(table, kind, at, facing).outline
    table.emit(Burst(figure=who, kind="frag", path=(start, at), area=area, text=f"The {name} explodes"))
    victims = [f.id for f in table.pieces.values() if f.at in squares and f.status not in (*AWAY, "dead")]
    walls = list(structures_round(table, at).values()) if kind != CLAYMORE else []
    if victims or any(wall.panel != panel for wall in walls):
        trained = damage_of(table[who], Mode("", ROCKET))[1] if kind == ROCKET else 0
        damage = yield from roll(damage_roll(who, "blast", BLASTS[kind].damage, _skill(table, who) + trained))
        for victim in victims:
            hurt(table, victim, damage, who)
        for wall in walls:
            if wall.panel != panel:
                batter(table, who, wall, damage)
    table.then(*(cut(who, at, side) for side, wall in structures_round(table, at).items() if wall.panel == panel))
    table.then(stir(who, at))


@STEPS.add("cut")
def cut(table: Heist, who: Id, at: Point, side: str) -> Rule[None]:
    if wall := structure_at(table, at, side):
        batter(table, who, wall, (yield from roll(damage_roll(who, "charge", CUTTING_CHARGE, _skill(table, who)))))


@STEPS.add("stir")
def stir(table: Heist, who: Id, at: Point) -> None:
    outrage(table, who, (at,), loud=True)


def fallen_short(start: Point, end: Point) -> Point:
    far = apart(start, end)
    return centre(between(start, end, (far - SHORT) / far)) if far > SHORT else start


def _throw_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if figure.has(FRAG):
        hint = f"Impromptu check, up to {THROW} squares: 3d10 within 2. A miss falls {SHORT} short."
        yield Offer("Grenade", "bomb", hint, pick=PickPoint())


def _aim_point(table: Heist, figure: Figure, order: Order, tool: str) -> Point:
    needs(figure, tool)
    if not order.points:
        raise Refused("Name a square")
    board, end = board_of(table), centre(order.points[0])
    if board.squares.index(end) < 0 or apart(figure.at, end) > THROW:
        raise Refused(f"A throw reaches {THROW} squares, on the table")
    if not board.sight.clear(figure.at, end, table.ledger.doors.shut) or shielded(table, figure.at, end):
        raise Refused("A wall, a door or bulletproof glass is in the way")
    return end


@STEPS.add("throw")
def throw(table: Heist, who: Id, end: Point) -> Rule[None]:
    purpose = akimbo(table[who])
    restock(table, who, FRAG, -1)
    figure, words = change(table, who, sneaking=False), ("throws short", "throws true")
    check = check_of(table, figure, "Impromptu", "throws a grenade", words, darkness(table, figure, end), purpose)
    at = end if (yield from attempt(table, check)) else fallen_short(figure.at, end)
    table.then(explode(who, FRAG, figure.at, at, 0, None))


def _flare_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if figure.has("Flare") and table.setting.dark:
        yield Offer(
            "Flare",
            "flame",
            f"Light Tool check: thrown up to {THROW} squares, it lights 4 around it.",
            pick=PickPoint(),
        )


@STEPS.add("light_flare")
def light_flare(table: Heist, who: Id, at: Point) -> Rule[None]:
    words = ("cannot get the flare to light", "lights a flare")
    if (yield from attempt(table, check_of(table, table[who], "Light Tool", "strikes a flare", words))):
        restock(table, who, "Flare", -1)
        record(table, flares=(*table.ledger.flares, at))


def _plant_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if figure.has(C4):
        walls = [(side, wall.panel) for side, wall in structures_round(table, figure.at).items()]
        hint = "Fix it to a wall or door. Get 3 squares clear, and then detonate."
        yield Offer("Plant C4", "bomb", hint, walls, none="No wall or shut door is beside this square")


def _accept_plant(table: Heist, figure: Figure, order: Order) -> Plan:
    needs(figure, C4)
    side = first_word(order, "north, east, south or west")
    if side not in SIDES or not (wall := structure_at(table, figure.at, side)):
        raise Refused("No wall or shut door is on that side")
    return (lay(figure.id, C4, 0, wall.panel), *tampering(table, figure))


def _mine_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if figure.has(CLAYMORE):
        yield Offer("Claymore", "triangle", "Leave it on this square, facing where you click.", pick=PickPoint())


def _accept_mine(table: Heist, figure: Figure, order: Order) -> Plan:
    needs(figure, CLAYMORE)
    if not order.points or centre(order.points[0]) == figure.at:
        raise Refused("Name another square for it to face")
    return (lay(figure.id, CLAYMORE, bearing(figure.at, centre(order.points[0])), None), *tampering(table, figure))


@STEPS.add("lay")
def lay(table: Heist, who: Id, kind: str, facing: float, panel: Point | None) -> None:
    figure = table[who]
    restock(table, who, kind, -1)
    record(table, charges=(*table.ledger.charges, Charge(kind, figure.side, who, figure.at, facing, panel)))
    table.emit(Noted(figure=who, text=f"{figure.name} sets a {kind}"))


def charges_of(table: Heist, figure: Figure) -> list[Charge]:
    return [charge for charge in table.ledger.charges if charge.owner == figure.id]


def _detonate_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if charges_of(table, figure):
        yield Offer("Detonate", "zap", "Set off every charge and claymore that this figure has laid.")


def _accept_detonate(table: Heist, figure: Figure, order: Order) -> Plan:
    if not charges_of(table, figure):
        raise Refused(f"{figure.name} has laid no charge")
    return (detonate(figure.id),)


@STEPS.add("detonate")
def detonate(table: Heist, who: Id) -> None:
    laid = charges_of(table, table[who])
    record(table, charges=tuple(charge for charge in table.ledger.charges if charge.owner != who))
    table.then(*(explode(who, c.kind, c.at, c.at, c.facing, c.panel) for c in laid))


def _accept_thrown(tool: str, table: Heist, figure: Figure, order: Order) -> Plan:
    end = _aim_point(table, figure, order, tool)
    return (throw(figure.id, end),) if tool == FRAG else (light_flare(figure.id, end), *tampering(table, figure))


ACTIONS = {
    "throw": Action(ATTACK, _throw_offers, partial(_accept_thrown, FRAG)),
    "flare": Action(ITEM, _flare_offers, partial(_accept_thrown, "Flare")),
    "plant": Action(ITEM, _plant_offers, _accept_plant),
    "mine": Action(ITEM, _mine_offers, _accept_mine),
    "detonate": Action(GENERAL, _detonate_offers, _accept_detonate),
}
