"""What an order risks, in words and marks. Every chance comes from running the rules."""

from fractions import Fraction
from functools import cache, partial
from math import prod
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.engine.rehearsal import begin, next_is, outcomes
from skirmish.engine.scene import Area, Ghost, Line, Mark, Preview, Row, Share, Tone
from skirmish.engine.steps import Rules
from skirmish.engine.values import Id, Path, Refused, counted, inches, percent
from skirmish.engine.world import Step, Table
from skirmish.geometry.plane import gap, length
from skirmish.rules.mission.inches import way_to
from skirmish.rules.mission.previews import (
    VerbPreview,
    alarm_risk,
    blast_preview,
    chance_preview,
    exposure,
    extended,
    name_for,
    out_of_fire,
    refused,
    refused_marks,
    witness_ring,
)
from skirmish.rules.mission.state import foes, thing_named
from skirmish.rules.verbs import Plan
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.attacks import Aim, Attack
from skirmish.systems.pointman.checks import chance_to_beat
from skirmish.systems.pointman.damage import wounding
from skirmish.systems.pointman.kit import COVERS, SINGLE, WEAPONS, band_at, band_name
from skirmish.systems.pointman.mission.acting import plan_for
from skirmish.systems.pointman.mission.aiming import BLAST, attack_on, blast_at, cover_from, out_of_shot
from skirmish.systems.pointman.mission.bots import careful
from skirmish.systems.pointman.mission.defending import Defence, hit
from skirmish.systems.pointman.mission.fighting import RATES, guns, with_the_nearest
from skirmish.systems.pointman.mission.firing import is_quiet, witnesses
from skirmish.systems.pointman.mission.hacking import hack_check, host_of, ice_roll, restart_check, wounds_left
from skirmish.systems.pointman.mission.hazards import described, hazards_on
from skirmish.systems.pointman.mission.scene import bands_round
from skirmish.systems.pointman.mission.sneaking import cameras_look, guards, patrol
from skirmish.systems.pointman.mission.state import Job, MissionWorld
from skirmish.systems.pointman.mission.talk import EFFECTS, contest
from skirmish.systems.pointman.mission.tasks import lock_check, task_check
from skirmish.systems.pointman.reactions import Harm, check_shown, harm_of, harm_rows, reacting, reaction_shown
from skirmish.systems.pointman.tables import AGENTS

_WATCHING = ("notice", "film")


def preview(rules: Rules, view: MissionWorld, question: Choose[Any], order: Order) -> Preview:
    table: Job = Table(rules.setting, view)
    try:
        plan = question.plan(order)
    except Refused as reason:

        def way() -> Path:
            return way_to(table, table[question.figure], order.points).points

        return refused(reason, refused_marks(table, question, order, way))
    if isinstance(plan, Defence):
        return check_shown(plan.check, "to succeed", "To reach")
    if question.key not in ("turn", "widen"):
        return reaction_shown(question, plan)
    agent = table[question.figure]
    if not plan:
        staying = question.key == "turn" and agent.side == AGENTS and not table.ledger.alarm
        return _sneak(table, ()) if staying else Preview()
    if plan[0].name == "walk" and order.verb != "move":
        return _after_walking(table, agent, order, plan)
    return PREVIEWS[order.verb](table, agent, order, plan) if order.verb in PREVIEWS else Preview()


def _after_walking(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    """Of an order for which he must first walk over."""
    move = _move(table, agent, order, plan)
    if order.verb not in PREVIEWS:
        return move
    there = begin(table, plan[0]).table
    deed = PREVIEWS[order.verb](there, there[agent.id], order, plan_for(there, there[agent.id], order))
    if not deed.caption:
        return move
    risks = [Row("Alarm on the way", move.headline, strong=True)] if move.bar else []
    return deed._replace(rows=(*risks, *deed.rows), marks=(*move.marks[:2], *deed.marks))


def _sneak(table: Job, plan: Plan) -> Preview:
    """Nobody spends Fate, and the other agents stay where they are."""
    watch = (*(patrol(guard.id) for guard in guards(table)), cameras_look())
    now, later = alarm_risk(table, *plan), alarm_risk(table, *plan, *watch)
    bar = (Share("Now", now, "theirs"), Share("After the guards move", later - now, "attention"))
    tone: Tone = "theirs" if now else "attention" if later else "ours"
    if table.setting.fog:
        rows = (Row("If the guards stay as they are", percent(later), strong=True), Row("Their next moves are unknown"))
        caption, tag = "chance of the Alarm, from what you know", f"{percent(now)} known risk"
        bar = (bar[0], bar[1]._replace(label="If the guards stay"))
        return Preview(percent(now), caption, "theirs" if now else "attention", bar, rows, tag=tag)
    after = (Row("After the guards move", percent(later), strong=True),)
    return Preview(percent(now), "chance of the Alarm", tone, bar, after, tag=f"{percent(now)} · then {percent(later)}")


def _best_shot(table: Job, agent: Agent, target: Agent) -> Fraction | None:
    weapons = (weapon for weapon in guns(agent) if not out_of_shot(table, agent, target, weapon))
    return max((attack_on(table, agent, gun, SINGLE, [target.id]).check.chance() for gun in weapons), default=None)


def _move(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    path: Path = plan[0].args[1]
    walked = begin(table, plan[0])
    after, mover, far = walked.table, walked.table[agent.id], inches(round(length(path), 1))
    marks: list[Mark] = [Line(path, "route"), Ghost(mover.at, mover.facing, "route")]
    rows = [Row(described(table.setting.hazards[n]), strong=True) for n in hazards_on(table, path)]
    if agent.hacking:
        rows.append(Row("He unplugs his computer"))
    if agent.strangling:
        rows.append(Row("He lets go"))
    if agent.side == AGENTS and not table.ledger.alarm:
        for step in walked.held:
            if step.name in _WATCHING and (risk := alarm_risk(after, step)):
                watcher = table[step.args[0]] if step.name == "notice" else thing_named(table, step.args[0], "camera")
                rows.append(Row(f"{watcher.name} spots him", percent(risk)))
                marks.append(witness_ring(watcher.at))
        shown = _sneak(table, plan[:1])
        return extended(shown, rows, marks)._replace(tag=f"{far} · {shown.tag}")

    def with_cover(foe: Agent) -> str:
        cover = COVERS[cover_from(after, foe.at, mover.at)][0]
        return f"{foe.name} ({cover.lower()})" if cover else foe.name

    shots = exposure(mover, foes(after, mover), partial(_best_shot, after), with_cover)
    shown = Preview(far, shots.caption(out_of_fire(table)), "plain", tag=far)
    return extended(shown, (*rows, *shots.headed()), (*marks, *shots.marks))


def _pick(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    return check_shown(lock_check(table, agent, plan[-1].args[1]), "to unlock it")


def _restart(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    return check_shown(restart_check(table, agent), "to restart it")


def _use(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    check = task_check(table, agent, thing_named(table, order.words[0], "terminal"))
    return check_shown(check, "to succeed") if check else Preview()


def _talk(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    ours, theirs = contest(table, agent, table[plan[-1].args[1]], order.verb)
    against = Row(f"To beat {theirs.name}’s", f"d6 + {theirs.bonus}", strong=True)
    rows = (*ours.itemised(), against, Row(EFFECTS[order.verb]))
    return chance_preview(chance_to_beat(ours, theirs), f"to {order.verb} him", rows)


def _harm_by_total(table: Job, agent: Agent, attack: Attack, aim: Aim) -> dict[int, Harm]:
    """What each total that reaches a target does to him, if he and his friends react as the careful bot would."""
    victim, decide, landing = table[aim.whom], reacting(table, careful), next_is("land")

    @cache
    def landed(step: Step) -> Harm:
        _, whom, weapon, margin, _ = step.args
        if whom != victim.id:
            return Harm(Fraction(0), Fraction(0))
        return harm_of(table, wounding(agent, victim, weapon, margin), victim, decide)

    def reached(total: int) -> Harm:
        step = hit(agent.id, victim.id, attack.weapon, attack.ranged, total + aim.edge, aim.need + aim.edge)
        after = outcomes(table, step, decide=decide, until=landing)
        return Harm.over((landed(world.agenda[0]), share) for world, share in after.worlds if landing(world))

    return {total: reached(total) for total in attack.check.totals() if total >= aim.need}


def _harms(table: Job, agent: Agent, attack: Attack) -> tuple[list[Harm], Fraction]:
    """The harm to each target, and the chance that any of them is hit."""
    totals = attack.check.totals()
    targets = [_harm_by_total(table, agent, attack, aim) for aim in attack.aims]
    harms = [Harm.over((harm, totals[total]) for total, harm in each.items()) for each in targets]
    missed = (share * prod(1 - each[total].hit for each in targets if total in each) for total, share in totals.items())
    return harms, 1 - sum(missed, Fraction(0))


def _victim_rows(table: Job, agent: Agent, attack: Attack, harms: list[Harm]) -> list[Row]:
    rows = [Row("To hit / to kill", strong=True)] if harms else []
    for aim, harm in zip(attack.aims, harms, strict=True):
        victim = table[aim.whom]
        rows.append(Row(name_for(victim, agent.side), " / ".join(map(percent, harm))))
    return rows


def _secrecy(table: Job, agent: Agent, attack: Attack, victims: tuple[Id, ...]) -> tuple[list[Row], list[Mark]]:
    if table.ledger.alarm:
        return [], []
    if not is_quiet(agent, attack.weapon):
        return [Row("It raises the Alarm, and you have surprise")], []
    seeing = witnesses(table, agent, victims)
    quiet = "Nobody whom you can see would notice" if table.setting.fog else "It stays quiet if he cannot cry out"
    words = f"{seeing[0].name} would see it, and raise the Alarm" if seeing else quiet
    return [Row(words)], [witness_ring(each.at) for each in seeing]


def _attack(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    _, weapon, rate, targets = plan[-1].args
    if plan[-1].name == "widen":
        targets = with_the_nearest(table, agent, weapon, rate, targets)
    attack = attack_on(table, agent, weapon, rate, targets)
    kind, (first, *others) = WEAPONS[attack.weapon], attack.aims
    rows, marks = _secrecy(table, agent, attack, tuple(aim.whom for aim in attack.aims))
    marks += (Line((agent.at, table[aim.whom].at), "shot") for aim in attack.aims)
    marks += bands_round(table, agent, kind.band) if attack.ranged else ()
    harms, hits = _harms(table, agent, attack)
    if others:
        shown = chance_preview(hits, "to hit someone", attack.check.itemised())
        return extended(shown, (*_victim_rows(table, agent, attack, harms), *rows), marks)
    victim = table[first.whom]
    kills, band = percent(harms[0].kill), band_at(gap(agent.at, victim.at))
    rows[:0] = [
        *attack.check.itemised(),
        *first.itemised(),
        Row(f"Damage, at {band_name(band)} range", f"{kind.code} + margin"),
        *harm_rows(victim, harms[0], attack.check.chance()),
    ]
    shown = chance_preview(hits, f"to hit {victim.name}", rows)
    return shown._replace(marks=tuple(marks), tag=f"{shown.headline} to hit · {kills} to kill")


def _throw(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    path: Path = plan[-1].args[1]
    attack = blast_at(table, agent, path[-1])
    area = table.setting.board.sight.field(path[-1], 0, 360, BLAST, table.ledger.doors.shut).outline
    rows = (*attack.check.itemised(), *_victim_rows(table, agent, attack, _harms(table, agent, attack)[0]))
    caught = [table[aim.whom] for aim in attack.aims]
    return blast_preview(agent.side, caught, rows, (Line(path, "shot"), Area(area, "blast")))


def _hack(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    system = thing_named(table, plan[-1].args[1], "terminal")
    check, own, host = hack_check(table, agent, system), agent.dossier, host_of(table, system)
    left = counted(wounds_left(table, system), "wound")
    rows = [
        Row("Wounds dealt", f"{own.computer} + margin"),
        Row(f"It breaks, with {left} left", percent(check.chance(check.enough)), strong=True),
    ]
    if host.id not in table.ledger.ice:
        quiet = table.ledger.alarm or table.setting.tasks[host.id].silent
        rows.append(Row("A miss brings ICE" if quiet else "A miss brings ICE and the Alarm"))
    crashes = ice_roll(table, host, agent).chance(lambda wounds: wounds >= own.computer - agent.computer_wounds)
    rows.append(Row("An attack by ICE crashes his computer", percent(crashes)))
    return extended(check_shown(check, "to wound it", "Net Defense"), rows)


PREVIEWS: dict[str, VerbPreview[Job, Agent]] = {
    "move": _move,
    **dict.fromkeys(("shoot", "strike", "add", *RATES), _attack),
    "throw": _throw,
    "hack": _hack,
    "restart": _restart,
    "pick": _pick,
    "use": _use,
    **dict.fromkeys(EFFECTS, _talk),
}
