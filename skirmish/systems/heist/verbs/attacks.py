"""Attacks on people and on walls: with explosives, guns, tools and fists."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from skirmish.engine.events import Burst, Fired, Fought
from skirmish.engine.questions import Order, PickPoint, Rule, roll
from skirmish.engine.rehearsal import outcomes, table_at
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Area, Line, Mark, Peril, Preview, Row
from skirmish.engine.values import Id, Point, Refused, counted, listed, percent
from skirmish.engine.world import Step
from skirmish.geometry.plane import bearing, between
from skirmish.geometry.sight import Field
from skirmish.geometry.squares import centre, outlines
from skirmish.rules import homemade
from skirmish.rules.dice import when
from skirmish.rules.mission.darkness import dark_squares
from skirmish.rules.mission.previews import RAISES_THE_ALARM, blast_preview, extended, name_for, witness_ring
from skirmish.rules.mission.state import AWAY, distance, figure_named, foes, sees, standing
from skirmish.rules.names import squashed
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_point, first_word, placed, refusal, simple_verb
from .. import book, combat
from ..checks import (
    FLARE_LIGHT,
    Check,
    attempt,
    check_of,
    check_preview,
    checks_in,
    damage_roll,
    damage_words,
    darkness,
    first_check_preview,
    passing,
    rerolling,
)
from ..combat import Mode
from ..state import STEPS, Charge, Figure, Heist, HeistWorld, board_of, change, record, restock
from ..structures import (
    SIDE_WORDS,
    batter,
    chance_to_breach,
    shielded,
    strength_left,
    structure_at,
    structure_named,
    structure_targets,
    structures_round,
)
from ..suspicion import din, hearers, observe, onlookers, outrage, tampering
from .parts import aimed, check_beside, with_risk, with_tool

THROW = 6
"""The squares that anything can be thrown."""
SHORT = 3
"""How far short a miss falls: enough to leave its mark outside the blast."""


class Blast(NamedTuple):
    damage: book.Damage
    reach: int = 2
    arc: int = 360


BLASTS = {
    book.FRAG: Blast(book.Damage((10,) * 3)),
    book.ROCKET: Blast(book.AMMO[book.ROCKET].damage),
    book.CLAYMORE: Blast(book.Damage((10,) * 4), 4, 90),
    book.C4: Blast(book.Damage((10,) * 4)),
}
CUTTING_CHARGE = book.Damage((10,) * 10)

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
    squares, name = blasted(table, kind, at, facing), kind if kind == book.C4 else kind.lower()
    area = _field(table, kind, at, facing).outline
    table.emit(Burst(figure=who, kind="frag", path=(start, at), area=area, text=f"The {name} explodes"))
    victims = [f.id for f in table.pieces.values() if f.at in squares and f.status not in (*AWAY, "dead")]
    walls = list(structures_round(table, at).values()) if kind != book.CLAYMORE else []
    if victims or any(wall.panel != panel for wall in walls):
        trained = combat.damage_of(table[who], Mode("", book.ROCKET))[1] if kind == book.ROCKET else 0
        damage = yield from roll(damage_roll(who, "blast", BLASTS[kind].damage, _skill(table, who) + trained))
        for victim in victims:
            combat.hurt(table, victim, damage, who)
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
    shown = blast_preview(figure.side, caught, rows, (Area(edge, "blast") for edge in outlines(squares)))
    if not heard or table.ledger.alarm:
        return shown
    told = Row(f"{counted(len(heard), 'NPC')} would see or hear it, and call the police", strong=True)
    return extended(shown, [told], perils=[Peril(RAISES_THE_ALARM)])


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


def _aim_point(table: Heist, figure: Figure, order: Order) -> Point:
    end = centre(first_point(order, "a square"))
    if board_of(table).squares.index(end) < 0 or distance(table, figure.at, end) > THROW:
        raise Refused(f"A throw reaches {THROW} squares, on the table")
    if not board_of(table).sight.clear(figure.at, end, table.ledger.doors.shut) or shielded(table, figure.at, end):
        raise Refused("A wall, a door or bulletproof glass is in the way")
    return end


def _accept_throw(table: Heist, figure: Figure, order: Order) -> Plan:
    return (throw(figure.id, _aim_point(table, figure, order)),)


@STEPS.add("throw")
def throw(table: Heist, who: Id, end: Point) -> Rule[None]:
    purpose = combat.akimbo(table[who])
    restock(table, who, book.FRAG, -1)
    figure, words = change(table, who, sneaking=False), ("throws short", "throws true")
    dark = darkness(table, figure, end)
    check = check_of(table, figure, "Impromptu", "throws a grenade", words, extra=dark, purpose=purpose)
    if not (yield from attempt(table, check)):
        far = distance(table, figure.at, end)
        end = centre(between(figure.at, end, (far - SHORT) / far)) if far > SHORT else figure.at
    table.then(explode(who, book.FRAG, figure.at, end, 0, None))


def _throw_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    return launch_preview(table, figure, plan[0], book.FRAG, centre(order.points[0]))


def _at_foes(table: Heist, figure: Figure) -> list[Point]:
    return [foe.at for foe in foes(table, figure)]


_HURL = Offer("Grenade", "bomb", f"Impromptu check, up to {THROW} squares: 3d10 within 2. A miss falls {SHORT} short.")
_THROW = simple_verb(aimed("throw"), _HURL, _accept_throw, aims=_at_foes, preview=_throw_preview, rank=book.ATTACK)


def _flare_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if dark_squares(table):
        hint = f"Light Tool check: thrown up to {THROW} squares, it lights {FLARE_LIGHT} around it."
        yield Offer("Flare", "flame", hint, pick=PickPoint())


def _flares(table: Heist, figure: Figure) -> list[Order]:
    return [Order("flare", points=(at,)) for at in _at_foes(table, figure)]


def _accept_flare(table: Heist, figure: Figure, order: Order) -> Plan:
    return (light_flare(figure.id, _aim_point(table, figure, order)), *tampering(table, figure))


@STEPS.add("light_flare")
def light_flare(table: Heist, who: Id, at: Point) -> Rule[None]:
    words = ("cannot get the flare to light", "lights a flare")
    if (yield from attempt(table, check_of(table, table[who], "Light Tool", "strikes a flare", words))):
        restock(table, who, "Flare", -1)
        record(table, flares=(*table.ledger.flares, at))


# Laying charges and setting them off.


def _plant_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    walls, hint = structure_targets(table, figure), "Fix it to a wall or door. Get 3 squares clear, and then detonate."
    yield Offer("Plant C4", "bomb", hint, walls, none="No wall or shut door is beside this square")


def _accept_plant(table: Heist, figure: Figure, order: Order) -> Plan:
    return (lay(figure.id, book.C4, 0, structure_named(table, figure, order).panel), *tampering(table, figure))


def _accept_mine(table: Heist, figure: Figure, order: Order) -> Plan:
    if not order.points or centre(order.points[0]) == figure.at:
        raise Refused("Name another square for it to face")
    return (lay(figure.id, book.CLAYMORE, bearing(figure.at, centre(order.points[0])), None), *tampering(table, figure))


@STEPS.add("lay")
def lay(table: Heist, who: Id, kind: str, facing: float, panel: Point | None) -> None:
    figure = table[who]
    restock(table, who, kind, -1)
    record(table, charges=(*table.ledger.charges, Charge(kind, figure.side, who, figure.at, facing, panel)))
    table.note(who, f"{figure.name} sets a {kind}")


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


# Shooting, striking, aiming and reloading, and attacking a wall, window or door.


def _victim(table: Heist, figure: Figure, order: Order) -> Figure:
    target = figure_named(table, first_word(order, "a target"))
    if target.side == figure.side or target.status == "dead":
        raise Refused(f"{target.name} is no target")
    return target


def _shoot_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    modes = combat.gun_modes(figure)
    for mode in modes:
        several = sum(m.weapon == mode.weapon and m.is_usual(figure) for m in modes) > 1
        short = mode.calibre if several else mode.weapon.split()[0] if figure.guns[1:] else "Shoot"
        label = ("Burst" if short == "Shoot" else f"{short} ×3") if mode.burst else short
        rate = "three shots at −2" if mode.burst else "one shot"
        damage = figure.gun(mode.weapon).damage or book.AMMO[mode.calibre].damage
        hint = f"{mode.weapon}, {mode.calibre}: {rate}, for {damage}."
        none = "Nobody is in sight and range" if combat.loaded(figure, mode) else "It must be reloaded"
        none = refusal(combat.check_rate, figure, mode) or none
        yield Offer(label, "crosshair", hint, placed(foes(table, figure)), (mode.word,), none=none)


def _accept_shoot(table: Heist, figure: Figure, order: Order) -> Plan:
    target, modes = _victim(table, figure, order), combat.modes_named(combat.gun_modes(figure), order, figure)
    if not sees(table, figure.at, target.at):
        raise Refused(f"{target.name} is out of sight")
    if shielded(table, figure.at, target.at):
        raise Refused(f"{target.name} is behind bulletproof glass")
    reaching = [mode for mode in modes if combat.in_range(table, figure, target, mode)]
    if not reaching:
        raise Refused(f"{target.name} is {distance(table, figure.at, target.at):g} squares away, out of range")
    mode = next((mode for mode in reaching if combat.loaded(figure, mode)), None)
    if mode is None:
        raise Refused(f"The {reaching[0].weapon} must be reloaded")
    combat.check_rate(figure, mode)
    shots = (attack(figure.id, target.id, *mode) for _ in range(combat.shots_of(figure, mode)))
    return (*shots, be_seen_fighting(figure.id, target.id, mode.weapon))


def _strike_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    for mode in combat.hand_modes(figure):
        label = "Punch" if mode.weapon == combat.FISTS else mode.weapon
        hint = f"Hit someone on the next square for {damage_words(*combat.damage_of(figure, mode))}."
        yield Offer(label, "swords", hint, placed(foes(table, figure)), (mode.word,))


def _accept_strike(table: Heist, figure: Figure, order: Order) -> Plan:
    target, mode = _victim(table, figure, order), combat.modes_named(combat.hand_modes(figure), order, figure)[0]
    check_beside(table, figure, target)
    return (attack(figure.id, target.id, *mode), be_seen_fighting(figure.id, target.id, mode.weapon))


def attack_check(table: Heist, figure: Figure, target: Figure, mode: Mode) -> Check:
    dark, words = darkness(table, figure, target.at), (f"misses {target.name}", f"hits {target.name}")
    if mode.calibre:
        skill, purpose, extra = combat.gunnery(figure, mode)
        cover = board_of(table).sight.cover(figure.at, target.at, table.ledger.doors.shut)
        extra += (
            when(cover and (cover.hard or cover.soft), "Partial cover", -2),
            Modifier(f"Target {target.stance}", book.STANCES[target.stance].to_be_shot),
            *homemade.hindering(target, homemade.EVASION),
        )
    else:
        purpose = "" if mode.weapon == combat.FISTS else combat.akimbo(figure)
        skill, extra = combat.HANDS[mode.weapon].skill, homemade.helping(figure, homemade.MELEE)
    prompt = f"attacks {target.name}"
    return check_of(table, figure, skill, prompt, words, extra=(*extra, *dark), purpose=purpose, against=target.id)


@STEPS.add("attack")
def attack(table: Heist, who: Id, whom: Id, weapon: str, calibre: str, burst: bool) -> Rule[None]:
    mode, target = Mode(weapon, calibre, burst), table[whom]
    if table[who].at != target.at:
        change(table, who, facing=bearing(table[who].at, target.at))
    figure = combat.spend_round(table, who, mode)
    hit = yield from attempt(table, attack_check(table, figure, target, mode))
    if calibre == book.ROCKET and hit:
        table.then(explode(who, book.ROCKET, figure.at, target.at, 0, None))
        return
    if calibre:
        table.emit(Fired(figure=who, target=whom, start=figure.at, end=target.at, hit=hit))
    elif hit:
        table.emit(Fought(figure=who, other=whom, at=target.at))
    if hit:
        combat.hurt(table, whom, (yield from combat.roll_damage(figure, mode)), who)


@STEPS.add("be_seen_fighting")
def be_seen_fighting(table: Heist, who: Id, whom: Id, weapon: str) -> None:
    """Only after the damage, so that whoever is felled at once calls nobody."""
    outrage(table, who, (table[who].at, table[whom].at), loud=table[who].is_gun(weapon))
    if weapon == "Chainsaw":
        din(table, who, table[who].at)
    observe(table)


def _attack_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    *shots, aftermath = plan
    _, whom, *how = shots[0].args
    target, mode = table[whom], Mode(*how)
    if mode.calibre == book.ROCKET:
        return launch_preview(table, figure, shots[0], book.ROCKET, target.at)

    def felled(world: HeistWorld) -> bool:
        return world.pieces[whom].status != target.status

    def fate(world: HeistWorld) -> tuple[bool, bool]:
        """All that the dice decide of who can call the police."""
        return felled(world), world.pieces[whom].stunned

    after = outcomes(table, *shots, decide=rerolling, until=felled)
    caption, damage = f"to hit {target.name}", "Damage"
    if len(shots) > 1:
        caption, damage = f"{caption} at least once", f"Damage, each of {len(shots)} shots"
    down, shown = percent(after.chance(felled)), check_preview(checks_in(passing(table, *plan))[0], caption, len(shots))
    rows = [
        Row(damage, damage_words(*combat.damage_of(figure, mode))),
        Row(f"Health {target.health:g}, Armor {target.armor:g}: falls", down, True),
    ]
    marks: list[Mark] = [Line((figure.at, target.at), "shot")]
    tag = f"{shown.headline} to hit · {down} to fell"
    alarm = Fraction(0)
    if not table.ledger.alarm:
        examples = {fate(world): table_at(table, world) for world, _ in after.worlds}
        loud = {case: passing(example, aftermath).table.ledger.alarm for case, example in examples.items()}
        alarm = after.chance(lambda world: loud[fate(world)])
        if seen := [npc for npc in onlookers(table, figure.at, target.at) if npc.id not in (figure.id, whom)]:
            rows.append(Row(f"Seen by {listed(npc.name for npc in seen)}"))
            marks += [witness_ring(npc.at) for npc in seen]
        elif heard := [npc for npc in hearers(table, figure.at, loud=True) if mode.calibre and npc.id != whom]:
            rows.append(Row(f"Heard by {listed(npc.name for npc in heard)}"))
        elif alarm:
            rows.append(Row(f"{target.name} calls the police, if able to"))
        rows.append(Row("The Alarm, as far as you know" if table.setting.fog else "The Alarm", percent(alarm), True))
        if alarm:
            tag += f" · Alarm {percent(alarm)}"
    return extended(shown, rows, marks, [Peril(RAISES_THE_ALARM, alarm)])._replace(tag=tag)


# Aiming and reloading.


def _aim_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if combat.gun_modes(figure) and not figure.moved and any(sees(table, figure.at, f.at) for f in foes(table, figure)):
        yield Offer("Aim", "locate-fixed", "+2 to shoot this turn, for a figure that has not moved.")


def _accept_aim(table: Heist, figure: Figure, order: Order) -> Plan:
    if figure.moved:
        raise Refused(f"{figure.name} has moved, and cannot aim")
    return (aim(figure.id),)


@STEPS.add("aim")
def aim(table: Heist, who: Id) -> None:
    table.note(who, f"{change(table, who, aimed=True).name} takes aim")


def _accept_reload(table: Heist, figure: Figure, order: Order) -> Plan:
    name = squashed("".join(order.words))
    guns = [gun for gun in combat.reloadable(figure) if name in ("", squashed(gun))]
    if not guns:
        raise Refused(f"{figure.name} has nothing to reload, or no rounds for it")
    return (reload(figure.id, min((left, gun) for gun, left in figure.guns if gun in guns)[1]),)


@STEPS.add("reload")
def reload(table: Heist, who: Id, gun: str) -> None:
    emptiest = min(held for held in table[who].guns if held[0] == gun)
    guns = combat.with_load(table[who], emptiest, table[who].gun(gun).magazine)
    table.note(who, f"{change(table, who, guns=guns, step=book.END).name} reloads the {gun}")


# Breaching.


def _wreckers(figure: Figure) -> list[Mode]:
    """Tools first, then guns, then fists."""
    *tools, fists = combat.hand_modes(figure)
    return [*tools, *(m for m in combat.gun_modes(figure) if m.calibre != book.ROCKET), fists]


def _breach_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    # A gun that is set for bursts stays so, since changing it may no longer be allowed.
    rates = dict(figure.rates)
    mode = next(m for m in _wreckers(figure) if combat.loaded(figure, m) and rates.get(m.weapon, m.burst) == m.burst)
    hint = f"Attack the wall, window or door beside {figure.name}, with the {mode.weapon}. Noisy."
    yield Offer("Breach", "hammer", hint, structure_targets(table, figure), (mode.word,) if mode.burst else ())


def _accept_breach(table: Heist, figure: Figure, order: Order) -> Plan:
    wall = structure_named(table, figure, order)
    modes = [mode for mode in combat.modes_named(_wreckers(figure), order, figure) if combat.loaded(figure, mode)]
    if not modes:
        raise Refused("It must be reloaded")
    if wall.material in book.PROOF_AGAINST_SHOT and (modes[0].calibre or modes[0].weapon == combat.FISTS):
        raise Refused(f"Only explosives and tools harm {wall.material}")
    combat.check_rate(figure, modes[0])
    blows = (wreck(figure.id, order.words[0], *modes[0]) for _ in range(combat.shots_of(figure, modes[0])))
    return (*blows, *tampering(table, figure))


@STEPS.add("wreck")
def wreck(table: Heist, who: Id, side: str, weapon: str, calibre: str, burst: bool = False) -> Rule[None]:
    mode, wall = Mode(weapon, calibre, burst), structure_at(table, table[who].at, side)
    if wall is None:
        return
    figure = combat.spend_round(table, who, mode)
    words = (f"makes no mark on the {wall.name}", f"damages the {wall.name}")
    skill, purpose, extra = combat.gunnery(figure, mode) if calibre else (combat.HANDS[weapon].wrecking, "", ())
    extra += darkness(table, figure, figure.at)
    prompt = f"attacks the {wall.name}"
    check = check_of(table, figure, skill, prompt, words, extra=extra, purpose=f"{purpose} destruction")
    if (yield from attempt(table, check)):
        batter(table, who, wall, (yield from combat.roll_damage(figure, mode)))
    if calibre:
        outrage(table, who, (figure.at,), loud=True)
    else:
        din(table, who, figure.at)


def _breach_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    made, wall = passing(table, *plan), structure_named(table, figure, order)
    blows = [step for step in plan if step == plan[0]]
    rows = (
        Row(f"{plan[0].args[2]}: {damage_words(*combat.damage_of(figure, Mode(*plan[0].args[2:])))}"),
        Row(f"The {wall.name} can take", str(strength_left(table, wall))),
        Row("It gives way now", percent(chance_to_breach(table, *blows)), True),
    )
    shown = check_preview(checks_in(made)[0], f"to damage the {wall.name}", len(blows))
    return with_risk(table, figure, plan, extended(shown, rows))


_RELOAD = Offer("Reload", "rotate-cw", "Fill the emptiest gun. It takes the rest of the turn.")
_MINE = Offer("Claymore", "triangle", "Leave it on this square, facing where you click.")
_DETONATE = Offer("Detonate", "zap", "Set off every charge and claymore that this figure has laid.")
_SHOOT, _BREACH = Grammar("shoot mark", "id", "kit?"), Grammar("breach north chainsaw", SIDE_WORDS, "kit?")
VERBS = (
    simple_verb(Grammar("reload", "kit?"), _RELOAD, _accept_reload, rank=book.ITEM),
    Verb(Grammar("aim"), _aim_offers, _accept_aim, rank=book.GENERAL),
    Verb(_SHOOT, _shoot_offers, _accept_shoot, preview=_attack_preview, rank=book.ATTACK),
    Verb(_SHOOT.like("strike mark"), _strike_offers, _accept_strike, preview=_attack_preview, rank=book.ATTACK),
    Verb(_BREACH, _breach_offers, _accept_breach, preview=_breach_preview, rank=book.ATTACK),
    with_tool(book.FRAG, _THROW),
    with_tool("Flare", Verb(aimed("flare"), _flare_offers, _accept_flare, candidates=_flares, rank=book.ITEM)),
    with_tool(book.C4, Verb(Grammar("plant north", SIDE_WORDS), _plant_offers, _accept_plant, rank=book.ITEM)),
    with_tool(book.CLAYMORE, simple_verb(aimed("mine"), _MINE, _accept_mine, aims=_at_foes, rank=book.ITEM)),
    simple_verb(Grammar("detonate"), _DETONATE, _accept_detonate, preview=_detonate_preview, rank=book.GENERAL),
)
