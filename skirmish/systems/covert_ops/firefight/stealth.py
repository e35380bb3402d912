"""The quiet opening as it is weighed beforehand: exactly in a preview, and roughly by a planner."""

from collections.abc import Iterator
from fractions import Fraction

from skirmish.engine.rehearsal import outcomes, rehearse, table_at
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import percent
from skirmish.rules.mission.previews import Danger, alarmed, extended, witness_ring
from skirmish.rules.mission.stealth import SURELY, Pace, Risk, Stealth, all_round
from skirmish.rules.verbs import Plan
from ..checks import needed
from ..people import Person
from ..present import allowing_for
from . import quiet
from .book import EXPOSED, HINDERED
from .state import Fight
from .wounds import react

DANGER = Danger(when="after the guards move")


def alarm_chances(table: Fight, person: Person, plan: Plan) -> tuple[Fraction, Fraction]:
    """In the course of a plan, and by the time that the guards have had their goes. His own rerolls are left out."""
    decide = allowing_for(react, table.setting, person.side)
    rounds = [quiet.keep_watch(guard.id) for guard in quiet.watchers(table)]
    done = outcomes(table, *plan, decide=decide, until=alarmed)
    now = later = done.chance(alarmed)
    for world, share in done.worlds:
        if not alarmed(world) and world.result == table.result and rounds:
            later += share * outcomes(table_at(table, world), *rounds, until=alarmed).chance(alarmed)
    return now, later


def _looks(table: Fight, plan: Plan) -> Iterator[tuple[Person, Row]]:
    """Each roll that a plan would give a guard, as a row."""
    made = rehearse(table, *plan, holding=("notice", "frisk"))
    for name, (who, whom, at) in made.held:
        guard, person = made.table[who], made.table[whom]
        if name == "frisk":
            yield guard, Row(f"{guard.name}’s search finds a weapon", percent(quiet.chance_found(person, guard)))
        else:
            looks, hides = quiet.look_checks(made.table, guard, person, at)
            chance = quiet.chance_noticed(made.table, guard, person, at)
            yield guard, Row(f"{guard.name}: LOG {looks.target} against Thief {hides.target}", percent(chance))


def risk_preview(table: Fight, person: Person, plan: Plan) -> Preview:
    """For a move, or anything else of which being noticed is all that there is to say."""
    now, later = alarm_chances(table, person, plan)
    looks = list(_looks(table, plan))
    shown = DANGER.preview(now, later, sure=not table.setting.fog)
    return extended(shown, (row for _, row in looks), (witness_ring(guard.at) for guard, _ in looks))


def with_alarm(table: Fight, person: Person, plan: Plan, shown: Preview) -> Preview:
    """The preview of a deed, with the chance that it ends the quiet."""
    if not shown.headline:
        return extended(risk_preview(table, person, plan), shown.rows, shown.marks)
    now, later = alarm_chances(table, person, plan)
    rows = [Row("Alarm at once", percent(now), strong=True)]
    if later > now:
        rows.append(Row(f"Alarm {DANGER.when}", percent(later), strong=True))
    shown = shown._replace(tag=" · ".join(filter(None, (shown.tag, DANGER.words(now, later)))))
    return extended(shown, rows, perils=DANGER.perils(now, later))


class CovertStealth(Stealth):
    def risks(self, table: Fight, figure: Person, pace: Pace) -> Iterator[Risk]:
        setting, cone = table.setting, quiet.cone_of(table)
        hides = _passes(figure, "thief", -EXPOSED + (HINDERED if pace.far > figure.scores["mov"] else 0))
        private = None if quiet.shows_arms(figure) or not setting.public else setting.private
        everywhere = all_round(sum(setting.board.plan.size))
        for guard in quiet.watchers(table):
            eye, seen = (guard.id, guard.at, guard.facing), _passes(guard, "log", EXPOSED) * (1 - hides)
            if cone.reach:
                yield Risk(*eye, cone, working=seen, finding=SURELY)
            if cone.reach and private != frozenset():
                yield Risk(*eye, cone, passing=seen, standing=seen, only=private)
            squares = quiet.checkpoint_of(table, guard)
            if squares and figure.id not in guard.searched and (found := quiet.chance_found(figure, guard)):
                yield Risk(guard.id, guard.at, 0, everywhere, passing=min(SURELY, float(found)), only=squares)


def _passes(person: Person, skill: str, modifier: int) -> float:
    return (needed(person.scores[skill] + modifier) + 1) / 100
