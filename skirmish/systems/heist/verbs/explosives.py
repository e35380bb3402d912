"""Grenades, C4, claymores and flares."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from skirmish.engine.events import Burst, Noted
from skirmish.engine.questions import Order, PickPoint, Rule, roll
from skirmish.engine.rehearsal import outcomes
from skirmish.engine.scene import Area, Preview, Row
from skirmish.engine.values import Id, Point, Refused, counted, percent
from skirmish.engine.world import Step
from skirmish.geometry.plane import bearing, between
from skirmish.geometry.sight import Field
from skirmish.geometry.squares import centre, outlines
from skirmish.rules.mission.previews import blast_preview, name_for
from skirmish.rules.mission.state import AWAY, distance, foes, standing
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_point, simple_verb
from skirmish.systems.heist.book.kit import AMMO, C4, CLAYMORE, FRAG, ROCKET, Damage
from skirmish.systems.heist.book.tables import ATTACK, GENERAL, ITEM
from skirmish.systems.heist.checks import (
    FLARE_LIGHT,
    attempt,
    check_of,
    damage_roll,
    darkness,
    first_check_preview,
    passing,
    rerolling,
)
from skirmish.systems.heist.state import STEPS, Charge, Figure, Heist, board_of, change, needs, record, restock
from skirmish.systems.heist.structures import (
    SIDE_WORDS,
    batter,
    chance_to_breach,
    shielded,
    structure_at,
    structure_named,
    structure_targets,
    structures_round,
)
from skirmish.systems.heist.suspicion import hearers, onlookers, outrage, tampering
from skirmish.systems.heist.verbs.parts import aimed
from skirmish.systems.heist.weapons import Mode, akimbo, damage_of
from skirmish.systems.heist.wounds import hurt

THROW = 6
"""The squares that anything can be thrown."""
SHORT = 3
"""How far short a miss falls: enough to leave its mark outside the blast."""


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

_BLASTING = ("throw", "detonate", "attack", "explode")
"""The steps that lead up to a blast's damage. A preview looks no further."""

# Blasts.


def _field(table: Heist, kind: str, at: Point, facing: float) -> Field:
    blast = BLASTS[kind]
    return board_of(table).sight.field(at, facing, blast.arc, blast.reach + 0.5, table.ledger.doors.shut)


def blasted(table: Heist, kind: str, at: Point, facing: float = 0) -> list[Point]:
    """The squares that a blast reaches. Walls, shut doors and bulletproof glass stop it."""
    covered = board_of(table).squares.covered_by(_field(table, kind, at, facing))
    return sorted(p for p in covered if distance(table, at, p) <= BLASTS[kind].reach and not shielded(table, at, p))


def _skill(table: Heist, who: Id) -> int:
    """The percentage that he adds to a blast's damage."""
    return 20 if "Demolition Training" in table[who].character.perks else 0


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


def _blast(table: Heist, figure: Figure, step: Step, bursts: list[Charge], walls: Iterable[Row] = ()) -> Preview:
    """Who falls is worked out only for a single burst, since several would multiply each other's dice."""
    squares = {square for burst in bursts for square in blasted(table, burst.kind, burst.at, burst.facing)}
    caught = [victim for victim in standing(table) if victim.at in squares]
    if len(bursts) == 1:
        rows = list(_falls(table, figure.side, step, caught))
    else:
        rows = [Row(f"{name_for(victim, figure.side)} is caught") for victim in caught]
    rows += walls
    places = [burst.at for burst in bursts]
    heard = {npc.id for at in places for npc in (*hearers(table, at, loud=True), *onlookers(table, at))}
    if heard and not table.ledger.alarm:
        rows.append(Row(f"{counted(len(heard), 'NPC')} would see or hear it"))
    return blast_preview(figure.side, caught, rows, (Area(edge, "blast") for edge in outlines(squares)))


def _falls(table: Heist, side: str, step: Step, caught: list[Figure]) -> Iterator[Row]:
    after = outcomes(table, step, decide=rerolling, until=lambda world: world.agenda[0].name not in _BLASTING)
    for victim in standing(table):
        falls = sum(chance for world, chance in after.worlds if not world.pieces[victim.id].standing)
        if falls or victim in caught:
            yield Row(f"{name_for(victim, side)} falls", percent(falls), strong=victim.side == side)


def launch_preview(table: Heist, figure: Figure, step: Step, kind: str, at: Point) -> Preview:
    """Of a step that throws or fires something which bursts."""
    shown = _blast(table, figure, step, [Charge(kind, figure.side, figure.id, at)])
    return shown._replace(rows=(*first_check_preview(passing(table, step)).rows, *shown.rows))


# Throwing.


def _aim_point(table: Heist, figure: Figure, order: Order, tool: str) -> Point:
    needs(figure, tool)
    end = centre(first_point(order, "a square"))
    if board_of(table).squares.index(end) < 0 or distance(table, figure.at, end) > THROW:
        raise Refused(f"A throw reaches {THROW} squares, on the table")
    if not board_of(table).sight.clear(figure.at, end, table.ledger.doors.shut) or shielded(table, figure.at, end):
        raise Refused("A wall, a door or bulletproof glass is in the way")
    return end


def _throw_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if figure.has(FRAG):
        hint = f"Impromptu check, up to {THROW} squares: 3d10 within 2. A miss falls {SHORT} short."
        yield Offer("Grenade", "bomb", hint, pick=PickPoint())


def _accept_throw(table: Heist, figure: Figure, order: Order) -> Plan:
    return (throw(figure.id, _aim_point(table, figure, order, FRAG)),)


@STEPS.add("throw")
def throw(table: Heist, who: Id, end: Point) -> Rule[None]:
    purpose = akimbo(table[who])
    restock(table, who, FRAG, -1)
    figure, words = change(table, who, sneaking=False), ("throws short", "throws true")
    dark = darkness(table, figure, end)
    check = check_of(table, figure, "Impromptu", "throws a grenade", words, extra=dark, purpose=purpose)
    if not (yield from attempt(table, check)):
        far = distance(table, figure.at, end)
        end = centre(between(figure.at, end, (far - SHORT) / far)) if far > SHORT else figure.at
    table.then(explode(who, FRAG, figure.at, end, 0, None))


def _throw_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    return launch_preview(table, figure, plan[0], FRAG, centre(order.points[0]))


def _at_foes(word: str, tool: str, table: Heist, figure: Figure) -> list[Order]:
    """A bot's candidates, for a tool that is aimed at a square."""
    return [Order(word, points=(foe.at,)) for foe in foes(table, figure) if figure.has(tool)]


def _flare_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if figure.has("Flare") and table.setting.dark:
        hint = f"Light Tool check: thrown up to {THROW} squares, it lights {FLARE_LIGHT} around it."
        yield Offer("Flare", "flame", hint, pick=PickPoint())


def _accept_flare(table: Heist, figure: Figure, order: Order) -> Plan:
    return (light_flare(figure.id, _aim_point(table, figure, order, "Flare")), *tampering(table, figure))


@STEPS.add("light_flare")
def light_flare(table: Heist, who: Id, at: Point) -> Rule[None]:
    words = ("cannot get the flare to light", "lights a flare")
    if (yield from attempt(table, check_of(table, table[who], "Light Tool", "strikes a flare", words))):
        restock(table, who, "Flare", -1)
        record(table, flares=(*table.ledger.flares, at))


# Laying charges and setting them off.


def _plant_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if figure.has(C4):
        walls = structure_targets(table, figure)
        hint = "Fix it to a wall or door. Get 3 squares clear, and then detonate."
        yield Offer("Plant C4", "bomb", hint, walls, none="No wall or shut door is beside this square")


def _accept_plant(table: Heist, figure: Figure, order: Order) -> Plan:
    needs(figure, C4)
    return (lay(figure.id, C4, 0, structure_named(table, figure, order).panel), *tampering(table, figure))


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


def _accept_detonate(table: Heist, figure: Figure, order: Order) -> Plan:
    if not charges_of(table, figure):
        raise Refused(f"{figure.name} has laid no charge")
    return (detonate(figure.id),)


@STEPS.add("detonate")
def detonate(table: Heist, who: Id) -> None:
    laid = charges_of(table, table[who])
    record(table, charges=tuple(charge for charge in table.ledger.charges if charge.owner != who))
    table.then(*(explode(who, c.kind, c.at, c.at, c.facing, c.panel) for c in laid))


def _detonate_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    charges, walls = charges_of(table, figure), []
    for charge in charges:
        for side, wall in structures_round(table, charge.at).items():
            if wall.panel == charge.panel:
                opens = chance_to_breach(table, cut(figure.id, charge.at, side))
                walls.append(Row(f"The {wall.name} gives way", percent(opens), True))
    return _blast(table, figure, plan[0], charges, walls)


_DETONATE = Offer("Detonate", "zap", "Set off every charge and claymore that this figure has laid.")

_THROWS = partial(_at_foes, "throw", FRAG)

VERBS = (
    Verb(aimed("throw"), _throw_offers, _accept_throw, preview=_throw_preview, candidates=_THROWS, rank=ATTACK),
    Verb(aimed("flare"), _flare_offers, _accept_flare, candidates=partial(_at_foes, "flare", "Flare"), rank=ITEM),
    Verb(Grammar("plant north", SIDE_WORDS), _plant_offers, _accept_plant, rank=ITEM),
    Verb(aimed("mine"), _mine_offers, _accept_mine, candidates=partial(_at_foes, "mine", CLAYMORE), rank=ITEM),
    simple_verb(Grammar("detonate"), _DETONATE, _accept_detonate, preview=_detonate_preview, rank=GENERAL),
)
