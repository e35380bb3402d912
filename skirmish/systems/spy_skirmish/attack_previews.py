"""What a charge, a shot or a throw risks, in words and marks."""

from collections.abc import Iterable
from fractions import Fraction

from skirmish.engine.odds import Spread
from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import Rehearsal, outcomes, table_at
from skirmish.engine.scene import Area, Line, Mark, Preview, Ring, Row, Share
from skirmish.engine.values import Id, Point, in_words, inches, listed, percent, sentence, signed
from skirmish.engine.world import Step
from skirmish.geometry.plane import BASE, gap
from skirmish.rules.mission.previews import (
    alarmed,
    blast_preview,
    chance_preview,
    extended,
    name_for,
    route_marks,
    witness_ring,
)
from skirmish.rules.mission.state import DOWN, sees, touching
from skirmish.rules.verbs import Plan
from skirmish.systems.spy_skirmish.abilities import nerve_roll, smitten
from skirmish.systems.spy_skirmish.aiming import Aim, aim, ranges, to_hit_roll
from skirmish.systems.spy_skirmish.alarm import witnesses
from skirmish.systems.spy_skirmish.grenades import EFFECTS, blast, saving_roll, spared
from skirmish.systems.spy_skirmish.melee import melee_modifiers, melee_pairs, melees
from skirmish.systems.spy_skirmish.risk import party_moves, party_of
from skirmish.systems.spy_skirmish.shooting import volley
from skirmish.systems.spy_skirmish.state import Figure, Spy
from skirmish.systems.spy_skirmish.tables import AGENTS, BANDS, CIVILIANS, kit_name
from skirmish.systems.spy_skirmish.wounds import shield_of, shield_roll

LARGEST_BRAWL = 3
"""Past this many figures a preview shows the charge's own pair, so that it stays quick."""


def nerve(attacker: Figure, target: Figure | None) -> tuple[Fraction, list[Row]]:
    """The chance that an attack is made at all."""
    if target is None or not smitten(attacker, target):
        return Fraction(1), []
    chance = Fraction(0) if attacker.nerve == "lost" else nerve_roll(attacker, target).chance(bool)
    return chance, [Row(f"She resists {target.name}’s Debonair", percent(chance))]


def _unshielded(table: Spy, target: Figure | None) -> tuple[Fraction, list[Row]]:
    """The chance that a hit stays with the one who was hit."""
    if target is None or (goon := shield_of(table, target)) is None:
        return Fraction(1), []
    ducks = shield_roll(target, goon).chance(bool)
    return 1 - ducks, [Row(f"{goon.name} takes a hit in his place", percent(ducks))]


def chance_to_hit(table: Spy, shooter: Figure, shot: Aim) -> Fraction:
    """With all that could come between the order and the wound."""
    target = table.pieces.get(shot.target)
    hits = to_hit_roll(shooter, shot.target, shot.name, shot.need, "").chance(bool)
    return nerve(shooter, target)[0] * hits * _unshielded(table, target)[0]


def _witnessing(table: Spy, at: Point, but: list[Id]) -> tuple[list[Row], list[Mark]]:
    if table.ledger.alarm:
        return [], []
    found = witnesses(table, at, but)
    marks: list[Mark] = [mark for f in found for mark in (Line((f.at, at), "witness"), witness_ring(f.at))]
    nobody = "Seen by nobody whom you can see" if table.setting.fog else "Nobody would see it or the body"
    return [Row(f"Seen by {listed(f.name for f in found)}" if found else nobody)], marks


def as_known(table: Spy) -> str:
    """Under fog a chance of the Alarm counts only the watchers in view."""
    return ", from what you know" if table.setting.fog else ""


def _staying(made: Rehearsal[Spy], attacker: Figure, target: Figure) -> tuple[Fraction, list[Row], str]:
    """The chance that someone who is charged is still there to fight. If it cannot be known, a proviso instead."""
    table = made.table
    if table.ledger.roused and target.side != CIVILIANS:
        later = (-target.brains, target.side != AGENTS) > (-attacker.brains, attacker.side != AGENTS)
        if later and target.status == "active":
            return Fraction(1), [Row("He moves later, and may walk away")], ", if he stays"
    elif target.side == CIVILIANS and target.status == "active":
        return Fraction(1), [Row("He wanders first, and may walk away")], ", if he stays"
    elif target.duty and target.duty.veiled:
        if target.duty.paused < table.turn and target.status == "active":
            return Fraction(1), [Row("He stays to be fought", "unknown", True)], ", if he stays"
    elif target.duty and target.status == "active":
        moves = outcomes(table, *party_moves(made, party_of(table, target.id)))
        stays = moves.chance(lambda w: touching(table, w.pieces[target.id].at, attacker.at))
        return stays, [Row("He stays to be fought", percent(stays), stays < 1)], ""
    return Fraction(1), [], ""


def charge_preview(made: Rehearsal[Spy], who: Id, foe: Id, approach: Preview) -> Preview:
    table = made.table
    attacker, target = table[who], table[foe]
    pairs = tuple(pair for pair in melee_pairs(table) if who in pair or foe in pair)
    rows = []
    if len(set(sum(pairs, ()))) > LARGEST_BRAWL:
        pairs = tuple(pair for pair in pairs if who in pair and foe in pair)
        rows.append(Row("These two alone; others join in"))
    dares, steeling = nerve(attacker, target)
    stays, leaving, proviso = _staying(made, attacker, target)
    fight, fought = outcomes(table, *melees(pairs)), dares * stays
    down = fought * fight.chance(lambda w: w.pieces[foe].status in DOWN)
    killed = fought * fight.chance(lambda w: w.pieces[foe].status == "dead")
    hurt = fought * fight.chance(lambda w: w.pieces[who].status in DOWN or w.pieces[who].brawn < attacker.brawn)
    for fighter in (attacker, target):
        modifiers = melee_modifiers(fighter)
        reasons, bonus = ", ".join(m.reason for m in modifiers), sum(m.amount for m in modifiers)
        rows.append(Row(f"{fighter.name}: {reasons}", f"d6{signed(bonus)}"))
    rows += [
        *steeling,
        *leaving,
        Row("Killed / knocked out", f"{percent(killed)} / {percent(down - killed)}"),
        Row(f"{attacker.name} is hurt", percent(hurt)),
    ]
    seen, marks = _witnessing(table, target.at, [foe])
    tag = f"{percent(down)} to put down{proviso}"
    if not table.ledger.alarm:
        noisy = fought * fight.chance(alarmed)
        rows += [
            *seen,
            Row("Alarm on the way", approach.headline, True),
            Row("Alarm from the fight", percent(noisy), True),
        ]
        tag += f" · Alarm {approach.headline}, then {percent(noisy)}{as_known(table)}"
    bar = (Share("Killed", killed, "ours"), Share("Knocked out", down - killed, "attention"))
    return Preview(
        percent(down), f"to put {target.name} down{proviso}", "ours", bar, tuple(rows), (*approach.marks, *marks), tag
    )


def _volley(table: Spy, declared: Iterable[tuple[str, Step]]) -> Spread:
    """What comes of some shots that land together."""
    firing = table_at(table, table.frozen())
    firing.ledger = table.ledger._replace(declared=tuple(declared))
    return outcomes(firing, volley())


def shot_preview(table: Spy, shooter: Figure, order: Order, plan: Plan) -> Preview:
    _, which, weapon, need, *_ = plan[0].args
    shot = aim(table, shooter, which, weapon)
    hits, target = chance_to_hit(table, shooter, shot), table.pieces.get(which)
    dares, steeling = nerve(shooter, target)
    rows = [Row(f"{sentence(kit_name(weapon))}, {shot.band} ({inches(gap(shooter.at, shot.at))})", str(shot.score))]
    rows += [Row(sentence(m.reason), signed(m.amount)) for m in shot.modifiers]
    face = max(2, need - shooter.cool)
    rows.append(Row(f"Needs {need}, less Cool {shooter.cool}", f"{face}+ on a d6" if face <= 6 else "impossible", True))
    if need - shooter.cool < 2:
        rows.append(Row("A 1 always misses"))
    rows += [*steeling, *_unshielded(table, target)[1]]
    marks: list[Mark] = [
        Ring(shooter.at, reach + BASE, "band", band) for band, reach in zip(BANDS, ranges(shooter, weapon), strict=True)
    ]
    marks.append(Line((shooter.at, shot.at), "shot"))
    warning = ""
    # Shots that friends have already declared land together with this one.
    others = [
        d for d in table.ledger.declared if d[1].name == "fire" and (not table.ledger.alarm or d[1].args[1] == which)
    ]
    after = _volley(table, (*others, (shooter.side, plan[0])))
    if which in table.pieces:
        dies = dares * after.chance(lambda w: w.pieces[which].status == "dead")
        if dares < 1:
            without = _volley(table, others)
            dies += (1 - dares) * without.chance(lambda w: w.pieces[which].status == "dead")
        rows.append(Row("Dies, with the others’ shots" if others else "Dies of it", percent(dies)))
        seen, lines = _witnessing(table, shot.at, [which])
        rows, marks = rows + seen, marks + lines
    if not table.ledger.alarm:
        thrown = any(declared.name == "burst" for _, declared in table.ledger.declared)
        risk = Fraction(1) if thrown else after.chance(alarmed)
        rows.append(Row(f"Chance of the Alarm{as_known(table)}", percent(risk), True))
        warning = " · Alarm!" if risk == 1 else f" · Alarm {in_words(risk)}"
        if table.setting.fog and risk < 1:
            warning = f"{warning} or more" if risk else " · no known risk"
    shown = extended(chance_preview(hits, f"to hit {shot.name}", rows, bar="Hit"), marks=marks)
    return shown._replace(tag=f"{shown.headline} to hit{warning}", brief=shown.headline + warning)


def grenade_preview(table: Spy, thrower: Figure, order: Order, plan: Plan) -> Preview:
    _, kind, path = plan[0].args
    area, caught = blast(table, kind, path[-1])
    rows = [Row(f"Each {EFFECTS[kind]}", strong=True)] if caught else []
    dares, steeling = nerve(thrower, spared(table, thrower, kind, path[-1]))
    rows += steeling
    marks: list[Mark] = [Area(area, "blast"), *route_marks(path, 0, "shot")]
    for victim in caught:
        chance = dares * (1 - saving_roll(victim, kind).chance(bool))
        if kind == "frag":
            chance *= _unshielded(table, victim)[0]
        rows.append(Row(name_for(victim, thrower.side), percent(chance), strong=victim.side == thrower.side))
        marks.append(witness_ring(victim.at))
    innocents = [f for f in caught if f.rank == "civilian" and sees(table, thrower.at, f.at)]
    if innocents and kind == "frag" and thrower.side == AGENTS:
        rows.append(Row("A civilian’s death loses the game", strong=True))
    if not table.ledger.alarm:
        rows.append(Row("Chance of the Alarm", "100%", True))
    return blast_preview(
        thrower.side, caught, rows, marks, "seen in the blast" if table.setting.fog else "in the blast"
    )
