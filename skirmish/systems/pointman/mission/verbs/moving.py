"""Moving, with a preview of who would see him or have a shot at him."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import begin
from skirmish.engine.scene import Mark, Peril, Preview, Row
from skirmish.engine.values import Path, inches, percent, sentence
from skirmish.geometry.plane import length
from skirmish.rules.mission import ruses
from skirmish.rules.mission.moving import move_pick, move_verb
from skirmish.rules.mission.previews import (
    Danger,
    endangered,
    exposure,
    extended,
    out_of_fire,
    route_marks,
    tagged,
    witness_ring,
)
from skirmish.rules.mission.state import foes, thing_named
from skirmish.rules.verbs import Plan
from ...book import AGENTS, COVERS, SINGLE
from ...state import Agent
from ..fighting import attack_on, cover_from, guns, out_of_shot
from ..hazards import described, hazards_on
from ..sneaking import cameras_look, guards, patrol, sneaking_risk
from ..state import MOVE, Job


def sneak_preview(table: Job, plan: Plan) -> Preview:
    """Nobody spends Fate, and the other agents stay where they are."""
    watch = (*(patrol(guard.id) for guard in guards(table)), cameras_look())
    now, later, fog = sneaking_risk(table, *plan), sneaking_risk(table, *plan, *watch), table.setting.fog
    danger = Danger(when="if the guards stay as they are" if fog else "after the guards move")
    rows = []
    if later > now:
        after = begin(table, plan[0]).table if plan else table
        for name, step in zip((*(guard.name for guard in guards(table)), "A camera"), watch, strict=True):
            if risk := sneaking_risk(after, step):
                rows.append(Row(f"{name} spots someone next", percent(risk)))
    rows.append(Row(sentence(danger.when), percent(later), strong=True))
    if fog:
        rows.append(Row("Their next moves are unknown"))
    return extended(danger.preview(now, later, sure=not fog), rows)


def _best_shot(table: Job, agent: Agent, target: Agent) -> Fraction | None:
    weapons = (weapon for weapon in guns(agent) if not out_of_shot(table, agent, target, weapon))
    return max((attack_on(table, agent, gun, SINGLE, [target.id]).check.chance() for gun in weapons), default=None)


def _move_preview(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    path: Path = plan[0].args[1]
    walked = begin(table, plan[0])
    after, mover, far = walked.table, walked.table[agent.id], inches(round(length(path), 1))
    marks: list[Mark] = list(route_marks(path, mover.facing))
    rows = [Row(described(table.setting.hazards[n]), strong=True) for n in hazards_on(table, path)]
    perils = [Peril(f"runs into a hazard ({row.label})") for row in rows]
    if agent.hacking or agent.strangling:
        perils.append(Peril(f"takes {agent.name} from the work", ruinous_from=None))
    if agent.hacking:
        rows.append(Row("He unplugs his computer"))
    if agent.strangling:
        rows.append(Row("He lets go"))
    if agent.side == AGENTS and not table.ledger.alarm:
        shown = sneak_preview(table, plan[: 2 if order.verb == ruses.HIDE else 1])
        looks = [step for step in walked.held if step.name in ("notice", "film") and begin(after, step).asked]
        for step in looks:
            if risk := sneaking_risk(after, step) if looks[1:] else shown.danger:
                watcher = table[step.args[0]] if step.name == "notice" else thing_named(table, step.args[0], "camera")
                rows.append(Row(f"{watcher.name} spots him", percent(risk)))
                marks.append(witness_ring(watcher.at))
        shown = extended(shown._replace(rows=()), (*rows, *shown.rows), marks, perils)
        return tagged(endangered(shown, shown.danger), far)

    def with_cover(foe: Agent) -> str:
        cover = COVERS[cover_from(after, foe.at, mover.at)][0]
        return f"{foe.name} ({cover.lower()})" if cover else foe.name

    shots = exposure(mover, foes(after, mover), partial(_best_shot, after), with_cover)
    return shots.onto(extended(Preview(far, tone="plain", tag=far), rows, marks, perils), out_of_fire(table))


WALK = replace(move_verb(MOVE, lambda agent: agent.moved, "before his action or after it"), preview=_move_preview)
RUSES = (
    *ruses.lure_verbs(lambda table, agent, order, plan: sneak_preview(table, plan), "It takes his action."),
    ruses.hide_verb(WALK, move_pick),
    ruses.PEEK_VERB,
)
