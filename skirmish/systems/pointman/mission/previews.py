"""What an order risks, in words and marks. Every chance comes from running the rules."""

from fractions import Fraction
from functools import cache
from math import prod
from typing import Any

from skirmish.engine.odds import spread
from skirmish.engine.questions import Choose, Order
from skirmish.engine.rehearsal import next_is, outcomes
from skirmish.engine.scene import Area, Ghost, Line, Mark, Preview, Ring, Row, Share, Tone
from skirmish.engine.steps import Rules, Running
from skirmish.engine.values import Id, Path, Refused, counted, inches, percent
from skirmish.engine.world import Step, Table
from skirmish.geometry.plane import gap, length
from skirmish.rules.mission.previews import out_of_fire, refused_marks
from skirmish.rules.mission.state import Thing, foes, thing_named
from skirmish.rules.mission.walking import way_to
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
from skirmish.systems.pointman.mission.fighting import guns, with_the_nearest
from skirmish.systems.pointman.mission.firing import is_quiet, witnesses
from skirmish.systems.pointman.mission.hacking import hack_check, host_of, ice_roll, restart_check, wounds_left
from skirmish.systems.pointman.mission.hazards import described, hazards_on
from skirmish.systems.pointman.mission.scene import bands_round
from skirmish.systems.pointman.mission.sneaking import cameras_look, guards, patrol
from skirmish.systems.pointman.mission.state import Job, MissionWorld
from skirmish.systems.pointman.mission.talk import EFFECTS, contest
from skirmish.systems.pointman.mission.tasks import lock_check, task_check
from skirmish.systems.pointman.reactions import (
    Harm,
    chance_shown,
    check_shown,
    harm_of,
    harm_rows,
    reacting,
    reaction_shown,
)
from skirmish.systems.pointman.tables import AGENTS

_WATCHING = ("notice", "film")


def preview(rules: Rules, view: MissionWorld, question: Choose[Any], order: Order) -> Preview:
    table: Job = Table(rules.setting, view)
    try:
        plan = question.plan(order)
    except Refused as reason:
        marks = refused_marks(view, question, order, lambda: way_to(table, table[question.figure], order.points).points)
        return Preview(refusal=str(reason), tag=str(reason), marks=marks)
    if isinstance(plan, Defence):
        return check_shown(plan.check, "to succeed", "To reach")
    if question.key not in ("turn", "widen"):
        return reaction_shown(question, plan)
    agent = table[question.figure]
    if not plan:
        staying = question.key == "turn" and agent.side == AGENTS and not table.ledger.alarm
        return _sneak(rules, table, ()) if staying else Preview()
    if plan[0].name != "walk":
        return _deed(table, agent, plan[-1])
    walked = Running(rules, view._replace(agenda=plan[:1]), recording=False).table
    move = _move(rules, table, walked, agent, plan[0])
    if order.verb == "move":
        return move
    deed = _deed(walked, walked[agent.id], plan_for(walked, walked[agent.id], order)[-1])
    risks = (Row("Alarm on the way", move.headline, strong=True),) * bool(move.bar)
    return deed._replace(rows=(*risks, *deed.rows), marks=(*move.marks[:2], *deed.marks)) if deed.caption else move


def _alarmed(world: MissionWorld) -> bool:
    return world.ledger.alarm


def _risk(rules: Rules, world: MissionWorld, *steps: Step) -> Fraction:
    return spread(rules, world._replace(agenda=steps), until=_alarmed).chance(_alarmed)


def _sneak(rules: Rules, table: Job, plan: Plan) -> Preview:
    """Nobody spends Fate, and the other agents stay where they are."""
    world = table.frozen()
    watch = (*(patrol(guard.id) for guard in guards(table)), cameras_look())
    now, later = _risk(rules, world, *plan), _risk(rules, world, *plan, *watch)
    bar = (Share("Now", now, "theirs"), Share("After the guards move", later - now, "attention"))
    tone: Tone = "theirs" if now else "attention" if later else "ours"
    if table.setting.fog:
        rows = (Row("If the guards stay as they are", percent(later), strong=True), Row("Their next moves are unknown"))
        caption, tag = "chance of the Alarm, from what you know", f"{percent(now)} known risk"
        bar = (bar[0], bar[1]._replace(label="If the guards stay"))
        return Preview(percent(now), caption, "theirs" if now else "attention", bar, rows, tag=tag)
    after = (Row("After the guards move", percent(later), strong=True),)
    return Preview(percent(now), "chance of the Alarm", tone, bar, after, tag=f"{percent(now)} · then {percent(later)}")


def _best_shot(table: Job, agent: Agent, target: Agent) -> str:
    weapons = (weapon for weapon in guns(agent) if not out_of_shot(table, agent, target, weapon))
    chances = [attack_on(table, agent, weapon, SINGLE, [target.id]).check.chance() for weapon in weapons]
    return percent(max(chances)) if chances else "–"


def _move(rules: Rules, table: Job, walked: Job, agent: Agent, walk: Step) -> Preview:
    path: Path = walk.args[1]
    mover, far = walked[agent.id], inches(round(length(path), 1))
    marks: list[Mark] = [Line(path, "route"), Ghost(mover.at, mover.facing, "route")]
    rows = [Row(described(table.setting.hazards[n]), strong=True) for n in hazards_on(table, path)]
    rows += [Row("He unplugs his computer")] * bool(agent.hacking) + [Row("He lets go")] * bool(agent.strangling)
    if agent.side == AGENTS and not table.ledger.alarm:
        after, shown = walked.frozen(), _sneak(rules, table, (walk,))
        for step in (step for step in after.agenda if step.name in _WATCHING):
            if risk := _risk(rules, after, step):
                watcher = table[step.args[0]] if step.name == "notice" else thing_named(table, step.args[0], "camera")
                rows.append(Row(f"{watcher.name} spots him", percent(risk)))
                marks.append(Ring(watcher.at, 0.8, "witness"))
        return shown._replace(rows=(*shown.rows, *rows), marks=tuple(marks), tag=f"{far} · {shown.tag}")
    shots = []
    for foe in foes(walked, mover):
        if (chances := [_best_shot(walked, mover, foe), _best_shot(walked, foe, mover)]) != ["–", "–"]:
            cover = COVERS[cover_from(walked, foe.at, mover.at)][0].lower()
            shots.append(Row(foe.name + f" ({cover})" * bool(cover), " / ".join(chances)))
            marks.append(Line((foe.at, mover.at), "witness"))
    caption = f"and {len(shots)} in the line of fire" if shots else out_of_fire(table)
    rows += [Row("If nobody moves: to hit / be hit", strong=True), *shots] * bool(shots)
    return Preview(far, caption, "plain", (), tuple(rows), tuple(marks), far)


def _deed(table: Job, agent: Agent, step: Step) -> Preview:
    match step.name, step.args[1:]:
        case "open_fire" | "widen", (weapon, rate, chosen):
            targets = with_the_nearest(table, agent, weapon, rate, chosen) if step.name == "widen" else chosen
            return _attack(table, agent, attack_on(table, agent, weapon, rate, targets))
        case "throw", (path,):
            return _throw(table, agent, path)
        case "hack", (which,):
            return _hack(table, agent, thing_named(table, which, "terminal"))
        case "pick", (door,):
            return check_shown(lock_check(table, agent, door), "to unlock it")
        case "restart", ():
            return check_shown(restart_check(table, agent), "to restart it")
        case "use", (which,) if check := task_check(table, agent, thing_named(table, which, "terminal")):
            return check_shown(check, "to succeed")
        case "talk", (whom, verb):
            ours, theirs = contest(table, agent, table[whom], verb)
            against = Row(f"To beat {theirs.name}’s", f"d6 + {theirs.bonus}", strong=True)
            return chance_shown(
                chance_to_beat(ours, theirs), f"to {verb} him", *ours.itemised(), against, Row(EFFECTS[verb])
            )
    return Preview()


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
        rows.append(Row(victim.name + " (yours)" * (victim.side == agent.side), " / ".join(map(percent, harm))))
    return rows


def _secrecy(table: Job, agent: Agent, attack: Attack, victims: tuple[Id, ...]) -> tuple[list[Row], list[Mark]]:
    if table.ledger.alarm:
        return [], []
    if not is_quiet(agent, attack.weapon):
        return [Row("It raises the Alarm, and you have surprise")], []
    seeing = witnesses(table, agent, victims)
    quiet = "Nobody whom you can see would notice" if table.setting.fog else "It stays quiet if he cannot cry out"
    words = f"{seeing[0].name} would see it, and raise the Alarm" if seeing else quiet
    return [Row(words)], [Ring(each.at, 0.8, "witness") for each in seeing]


def _attack(table: Job, agent: Agent, attack: Attack) -> Preview:
    kind, (first, *others) = WEAPONS[attack.weapon], attack.aims
    rows, marks = _secrecy(table, agent, attack, tuple(aim.whom for aim in attack.aims))
    marks += (Line((agent.at, table[aim.whom].at), "shot") for aim in attack.aims)
    marks += bands_round(table, agent, kind.band * attack.ranged)
    harms, hits = _harms(table, agent, attack)
    if others:
        shown = chance_shown(hits, "to hit someone", *attack.check.itemised())
        return shown._replace(rows=(*shown.rows, *_victim_rows(table, agent, attack, harms), *rows), marks=tuple(marks))
    victim = table[first.whom]
    kills, band = percent(harms[0].kill), band_at(gap(agent.at, victim.at))
    rows[:0] = [
        *attack.check.itemised(),
        *first.itemised(),
        Row(f"Damage, at {band_name(band)} range", f"{kind.code} + margin"),
        *harm_rows(victim, harms[0], attack.check.chance()),
    ]
    shown = chance_shown(hits, f"to hit {victim.name}", *rows)
    return shown._replace(marks=tuple(marks), tag=f"{shown.headline} to hit · {kills} to kill")


def _throw(table: Job, agent: Agent, path: Path) -> Preview:
    attack = blast_at(table, agent, path[-1])
    ours = sum(table[aim.whom].side == agent.side for aim in attack.aims)
    caption = f"in the blast, {ours or 'none'} of them yours" if attack.aims else "in the blast"
    area = table.setting.board.sight.field(path[-1], 0, 360, BLAST, table.ledger.doors.shut).outline
    rows = (*attack.check.itemised(), *_victim_rows(table, agent, attack, _harms(table, agent, attack)[0]))
    tone: Tone = "theirs" if ours else "attention"
    marks = (Line(path, "shot"), Area(area, "blast"))
    return Preview(str(len(attack.aims)), caption, tone, (), rows, marks, f"{len(attack.aims)} {caption}")


def _hack(table: Job, agent: Agent, system: Thing) -> Preview:
    check, own, host = hack_check(table, agent, system), agent.dossier, host_of(table, system)
    shown = check_shown(check, "to wound it", "Net Defense")
    crashes = ice_roll(table, host, agent).chance(lambda wounds: wounds >= own.computer - agent.computer_wounds)
    loud = not (table.ledger.alarm or table.setting.tasks[host.id].silent)
    rows = (
        Row("Wounds dealt", f"{own.computer} + margin"),
        Row(
            f"It breaks, with {counted(wounds_left(table, system), 'wound')} left",
            percent(check.chance(check.enough)),
            True,
        ),
        *[Row(f"A miss brings ICE{' and the Alarm' * loud}")] * (host.id not in table.ledger.ice),
        Row("An attack by ICE crashes his computer", percent(crashes)),
    )
    return shown._replace(rows=(*shown.rows, *rows))
