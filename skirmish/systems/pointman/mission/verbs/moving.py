"""Moving, with a preview of who would see him or have a shot at him."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import begin
from skirmish.engine.scene import Mark, Preview, Row, Share, Tone
from skirmish.engine.values import Path, inches, percent
from skirmish.geometry.plane import length
from skirmish.rules.mission.moving import move_verb
from skirmish.rules.mission.previews import (
    alarm_risk,
    endangered,
    exposure,
    extended,
    out_of_fire,
    route_marks,
    witness_ring,
)
from skirmish.rules.mission.state import foes, thing_named
from skirmish.rules.verbs import Plan
from ...book import AGENTS, COVERS, SINGLE
from ...state import Agent
from ..fighting import attack_on, cover_from, guns, out_of_shot
from ..hazards import described, hazards_on
from ..sneaking import cameras_look, guards, patrol
from ..state import MOVE, Job


def sneak_preview(table: Job, plan: Plan) -> Preview:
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


def _move_preview(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    path: Path = plan[0].args[1]
    walked = begin(table, plan[0])
    after, mover, far = walked.table, walked.table[agent.id], inches(round(length(path), 1))
    marks: list[Mark] = list(route_marks(path, mover.facing))
    rows = [Row(described(table.setting.hazards[n]), strong=True) for n in hazards_on(table, path)]
    if agent.hacking:
        rows.append(Row("He unplugs his computer"))
    if agent.strangling:
        rows.append(Row("He lets go"))
    if agent.side == AGENTS and not table.ledger.alarm:
        for step in walked.held:
            if step.name in ("notice", "film") and (risk := alarm_risk(after, step)):
                watcher = table[step.args[0]] if step.name == "notice" else thing_named(table, step.args[0], "camera")
                rows.append(Row(f"{watcher.name} spots him", percent(risk)))
                marks.append(witness_ring(watcher.at))
        shown = sneak_preview(table, plan[:1])
        return endangered(extended(shown, rows, marks), shown.bar[0].chance)._replace(tag=f"{far} · {shown.tag}")

    def with_cover(foe: Agent) -> str:
        cover = COVERS[cover_from(after, foe.at, mover.at)][0]
        return f"{foe.name} ({cover.lower()})" if cover else foe.name

    shots = exposure(mover, foes(after, mover), partial(_best_shot, after), with_cover)
    shown = Preview(far, shots.caption(out_of_fire(table)), "plain", tag=far)
    return extended(shown, (*rows, *shots.headed()), (*marks, *shots.marks))


WALK = replace(move_verb(MOVE, lambda agent: agent.moved, "before his action or after it"), preview=_move_preview)
