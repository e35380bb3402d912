"""What a charge, a shot or a throw risks, in words and marks."""

from fractions import Fraction

from skirmish.engine.scene import Area, Ghost, Line, Mark, Preview, Ring, Row, Share, Tone
from skirmish.engine.steps import Rules
from skirmish.engine.values import Id, Path, Point, in_words, inches, listed, percent, sentence, signed
from skirmish.engine.world import Step, Table
from skirmish.geometry.plane import BASE, gap
from skirmish.systems.common.state import DOWN, sees, touching
from skirmish.systems.spy_skirmish.aiming import aim, ranges, to_hit_roll
from skirmish.systems.spy_skirmish.alarm import witnesses
from skirmish.systems.spy_skirmish.grenades import EFFECTS, blast, saving_roll
from skirmish.systems.spy_skirmish.melee import melee_modifiers, melee_pairs, melees
from skirmish.systems.spy_skirmish.risk import (
    Made,
    alarmed,
    outcomes,
    party_moves,
    party_of,
)
from skirmish.systems.spy_skirmish.shooting import volley
from skirmish.systems.spy_skirmish.state import Spy, SpyWorld
from skirmish.systems.spy_skirmish.tables import (
    AGENTS,
    BANDS,
    kit_name,
)

LARGEST_BRAWL = 3
"""Past this many figures a preview shows the charge's own pair, so that it stays quick."""


def _witnessing(table: Spy, at: Point, but: list[Id]) -> tuple[list[Row], list[Mark]]:
    if table.ledger.alarm:
        return [], []
    found = witnesses(table, at, but)
    marks: list[Mark] = [mark for f in found for mark in (Line((f.at, at), "witness"), Ring(f.at, 0.8, "witness"))]
    return [Row(f"Seen by {listed(f.name for f in found)}" if found else "Nobody would see it or the body")], marks


def charge_preview(rules: Rules, made: Made, who: Id, foe: Id, approach: Preview) -> Preview:
    table = Table(rules.setting, made.world)
    attacker, target = table[who], table[foe]
    pairs = tuple(pair for pair in melee_pairs(table) if who in pair or foe in pair)
    rows = []
    if len(set(sum(pairs, ()))) > LARGEST_BRAWL:
        pairs = tuple(pair for pair in pairs if who in pair and foe in pair)
        rows.append(Row("These two alone; others join in"))
    fight = outcomes(rules, made.world, *melees(pairs))
    down = fight.chance(lambda w: w.pieces[foe].status in DOWN)
    killed = fight.chance(lambda w: w.pieces[foe].status == "dead")
    hurt = fight.chance(lambda w: w.pieces[who].status in DOWN or w.pieces[who].brawn < attacker.brawn)
    for fighter in (attacker, target):
        modifiers = melee_modifiers(fighter)
        rows.append(
            Row(
                f"{fighter.name}: {', '.join(m.reason for m in modifiers)}",
                f"d6{signed(sum(m.amount for m in modifiers))}",
            )
        )
    rows += [
        Row("Killed / knocked out", f"{percent(killed)} / {percent(down - killed)}"),
        Row(f"{attacker.name} is hurt", percent(hurt)),
    ]
    if target.duty and not table.ledger.roused:
        moves = party_moves(rules, made, party_of(rules, made, foe), to_the_end=True)
        stays = moves.chance(lambda w: touching(table, w.pieces[foe].at, attacker.at))
        rows.append(Row("He stays to be fought", percent(stays), stays < 1))
    elif table.ledger.roused and (-target.brains, target.side != AGENTS) > (-attacker.brains, attacker.side != AGENTS):
        rows.append(Row("He moves later, and may walk away"))
    seen, marks = _witnessing(table, target.at, [foe])
    tag = f"{percent(down)} to put down"
    if not table.ledger.alarm:
        noisy = fight.chance(alarmed)
        rows += [
            *seen,
            Row("Alarm on the way", approach.headline, True),
            Row("Alarm from the fight", percent(noisy), True),
        ]
        tag += f" · Alarm {approach.headline}, then {percent(noisy)}"
    bar = (Share("Killed", killed, "ours"), Share("Knocked out", down - killed, "attention"))
    return Preview(
        percent(down), f"to put {target.name} down", "ours", bar, tuple(rows), (*approach.marks, *marks), tag
    )


def shot_preview(rules: Rules, view: SpyWorld, step: Step) -> Preview:
    table = Table(rules.setting, view)
    who, which, weapon, need, _ = step.args
    shooter = table[who]
    shot = aim(table, shooter, which, weapon)
    hits = to_hit_roll(shooter, which, shot.name, need, "").chance(bool)
    rows = [Row(f"{sentence(kit_name(weapon))}, {shot.band} ({inches(gap(shooter.at, shot.at))})", str(shot.score))]
    rows += [Row(sentence(m.reason), signed(m.amount)) for m in shot.modifiers]
    face = max(2, need - shooter.cool)
    rows.append(Row(f"Needs {need}, less Cool {shooter.cool}", f"{face}+ on a d6" if face <= 6 else "impossible", True))
    rows += [Row("A 1 always misses")] * (need - shooter.cool < 2)
    marks: list[Mark] = [
        Ring(shooter.at, reach + BASE, "band", band) for band, reach in zip(BANDS, ranges(shooter, weapon), strict=True)
    ]
    marks.append(Line((shooter.at, shot.at), "shot"))
    warning = ""
    # Shots that friends have already declared land together with this one.
    others = [
        d for d in view.ledger.declared if d[1].name == "fire" and (not view.ledger.alarm or d[1].args[1] == which)
    ]
    ledger = view.ledger._replace(declared=(*others, (shooter.side, step)))
    after = outcomes(rules, view._replace(ledger=ledger), volley())
    if which in table.pieces:
        dies = after.chance(lambda w: w.pieces[which].status == "dead")
        rows.append(Row("Dies, with the others’ shots" if others else "Dies of it", percent(dies)))
        seen, lines = _witnessing(table, shot.at, [which])
        rows, marks = rows + seen, marks + lines
    if not view.ledger.alarm:
        thrown = any(declared.name == "burst" for _, declared in view.ledger.declared)
        risk = Fraction(1) if thrown else after.chance(alarmed)
        rows.append(Row("Chance of the Alarm", percent(risk), True))
        warning = " · Alarm!" if risk == 1 else f" · Alarm {in_words(risk)}"
    chance, bar = percent(hits), (Share("Hit", hits, "ours"),)
    shown = Preview(chance, f"to hit {shot.name}", "ours", bar, tuple(rows), tuple(marks))
    return shown._replace(tag=f"{chance} to hit{warning}", brief=chance + warning)


def grenade_preview(table: Spy, who: Id, kind: str, path: Path) -> Preview:
    thrower = table[who]
    area, caught = blast(table, kind, path[-1])
    rows = [Row(f"Each {EFFECTS[kind]}", strong=True)] if caught else []
    marks: list[Mark] = [Area(area, "blast"), Line(path, "shot"), Ghost(path[-1], 0, "shot")]
    for victim in caught:
        ours = victim.side == thrower.side
        rows.append(Row(victim.name + " (yours)" * ours, percent(1 - saving_roll(victim, kind).chance(bool)), ours))
        marks.append(Ring(victim.at, 0.8, "witness"))
    innocents = [f for f in caught if f.rank == "civilian" and sees(table, thrower.at, f.at)]
    if innocents and kind == "frag" and thrower.side == AGENTS:
        rows.append(Row("A civilian’s death loses the game", strong=True))
    if not table.ledger.alarm:
        rows.append(Row("Chance of the Alarm", "100%", True))
    friends = sum(victim.side == thrower.side for victim in caught)
    caption = f"in the blast, {friends or 'none'} of them yours" if caught else "in the blast"
    tone: Tone = "theirs" if friends else "attention"
    return Preview(str(len(caught)), caption, tone, (), tuple(rows), tuple(marks), f"{len(caught)} {caption}")
