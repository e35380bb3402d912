"""What a roll or a shot risks. Every chance comes from the rules' own checks."""

from collections import defaultdict
from fractions import Fraction
from functools import partial
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.engine.rehearsal import begin
from skirmish.engine.scene import Line, Preview, Row, Share
from skirmish.engine.steps import Rules
from skirmish.engine.values import Refused, percent
from skirmish.engine.world import Table
from skirmish.rules.mission.previews import chance_preview, refused
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.attacks import Attack, chance_by
from skirmish.systems.pointman.chase.bots import careful
from skirmish.systems.pointman.chase.driving import drive_check, gap_after, lead_over
from skirmish.systems.pointman.chase.gunfire import Gun, denting, ride_aimed_at, shot_at
from skirmish.systems.pointman.chase.state import Ride, Track, TrackWorld, quarry_of, ride_of, rivals, spot
from skirmish.systems.pointman.chase.track import LOST
from skirmish.systems.pointman.damage import wounding
from skirmish.systems.pointman.kit import BANDS, MELEE, WEAPONS
from skirmish.systems.pointman.reactions import Harm, harm_of, harm_rows, reacting, reaction_shown


def preview(rules: Rules, view: TrackWorld, question: Choose[Any], order: Order) -> Preview:
    try:
        plan = question.plan(order)
    except Refused as reason:
        return refused(reason)
    table: Track = Table(rules.setting, view)
    if question.key == "drive":
        table = begin(table, plan[0], rules).table if plan else table
        return _drive(table, ride_of(table, question.figure))
    if question.key != "shoot":
        return reaction_shown(question, plan)
    if not plan or plan[0].name != "fire":
        return Preview()
    _, weapon, mounted, target = plan[0].args
    return _shot(rules, table, table[question.figure], Gun(weapon, mounted), target)


def gaps_after(table: Track, pursuer: Ride) -> dict[int, Fraction]:
    """The chance of each band that the coming rolls may leave it at, if nobody spends Fate."""
    quarry, found = quarry_of(table), defaultdict[int, Fraction](Fraction)
    theirs = drive_check(table, pursuer).totals()
    for fleeing, share in drive_check(table, quarry).totals().items():
        gaps = defaultdict[int, Fraction](Fraction)
        for chasing, other in theirs.items():
            gaps[gap_after(pursuer, lead_over(quarry, pursuer, {quarry.id: fleeing, pursuer.id: chasing}))] += other
        for gap, other in gaps.items():
            found[gap] += share * other
    return found


def _drive(table: Track, ride: Ride) -> Preview:
    """The headline is for the nearest pursuer."""
    fleeing = ride.id == quarry_of(table).id
    chasers = sorted(rivals(table, ride), key=lambda r: r.gap) if fleeing else [ride]
    rows = drive_check(table, ride).itemised()
    spreads = [gaps_after(table, chaser) for chaser in chasers]
    for chaser, gaps in zip(chasers, spreads, strict=True):
        rows.append(Row(f"{chaser.name}, at {BANDS[chaser.gap]}", strong=True))
        if faster := quarry_of(table).speed - chaser.speed:
            rows.append(Row(f"The {'quarry' if faster > 0 else 'pursuer'} is faster", f"+{abs(faster)}"))
        rows.append(Row("Catches / is lost", f"{percent(gaps[MELEE])} / {percent(gaps[LOST])}"))
    wider, nearer = (
        sum((s for gap, s in spreads[0].items() if way * (gap - chasers[0].gap) > 0), Fraction(0)) for way in (1, -1)
    )
    gain, loss = (wider, nearer) if fleeing else (nearer, wider)
    bar = (Share("Gains", gain, "ours"), Share("Holds", 1 - gain - loss, "plain"), Share("Loses", loss, "theirs"))
    return Preview(percent(gain), f"to gain ground, and {percent(loss)} to lose it", "ours", bar, tuple(rows))


def _harm(rules: Rules, table: Track, agent: Agent, attack: Attack) -> Harm:
    """To someone aboard, who cannot dodge there, but cheats death as the careful bot would."""
    aim, decide = attack.aims[0], reacting(table, careful)
    victim = table[aim.whom]
    return Harm.over(
        (harm_of(table, wounding(agent, victim, attack.weapon, total - aim.need), victim, decide, rules), share)
        for total, share in attack.check.totals().items()
        if total >= aim.need
    )


def _shot(rules: Rules, table: Track, agent: Agent, gun: Gun, target: str) -> Preview:
    attack, other = shot_at(table, agent, gun, target), ride_aimed_at(table, agent, target)
    aim, code = attack.aims[0], f"{WEAPONS[gun.weapon].code} + margin"
    hits = attack.check.chance()
    if aim.whom == other.id:
        ends, what = chance_by(attack, aim.need, partial(denting, agent.id, other, gun.weapon)), "wreck"
        rows = [
            Row(f"Damage, less Armor {other.make.armor}", code),
            Row(f"It wrecks it, with {other.body} Body", percent(ends), True),
        ]
    else:
        victim = table[aim.whom]
        harm = _harm(rules, table, agent, attack)
        rows = [Row("Damage", code), *harm_rows(victim, harm, hits)]
        hits, ends, what = harm.hit, harm.kill, "kill"
    shown = chance_preview(hits, f"to hit {aim.name}", (*attack.check.itemised(), *aim.itemised(), *rows))
    line = Line((spot(table, ride_of(table, agent.id)), spot(table, other)), "shot")
    return shown._replace(marks=(line,), tag=f"{shown.headline} to hit · {percent(ends)} to {what}")
