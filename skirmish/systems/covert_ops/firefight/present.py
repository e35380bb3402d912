"""What people are shown of a firefight: the table, the previews of reactions, and the verdict."""

from collections.abc import Iterator
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Line, Mark, Meter, Preview, Row, Scene, Sheet, Token, Tone
from skirmish.engine.values import Id, counted, sentence
from skirmish.engine.world import DRAW, TIMEOUT, AnyWorld
from skirmish.rules.mission import showing
from skirmish.rules.mission.circuits import circuit_lines
from skirmish.rules.mission.intents import Branch, vigil_states, with_vigil
from skirmish.rules.mission.showing import State
from skirmish.rules.mission.state import Thing, active, things
from skirmish.rules.mission.system import VERDICTS, MissionPresenter
from skirmish.rules.system import Verdict
from ..book import AREAS
from ..checks import Check
from ..people import Person
from ..present import sheet_of
from . import quiet
from .file import AGENTS, OPPOSITION
from .state import Fight
from .stealth import risk_preview
from .verbs.attacks import GRENADE_WORDS
from .verbs.tasks import described

_VERDICTS = {
    AGENTS: Verdict("Mission accomplished", "The agents have done what they came for.", "ours"),
    OPPOSITION: Verdict("Disavowed", "The opposition has won.", "theirs"),
    TIMEOUT: Verdict("Out of time", "The last turn ended with the fight undecided.", "attention"),
    DRAW: VERDICTS["draw"],
}
"""By the result."""


class FirefightPresenter(MissionPresenter):
    def scene(self, view: AnyWorld) -> Scene:
        table = self.table(view)
        shown = showing.mission_scene(
            table,
            _sheet,
            token=_token,
            things=(_thing_token(table, thing) for thing in showing.loose_things(table)),
            marks=_marks(table),
            details=_rounds(table),
            meter=_meter(table),
            order=table.ledger.order,
            acting=table.ledger.acting,
        )._replace(alarm=table.ledger.alarm and table.setting.opens_quietly)  # Or there was no secrecy to lose.
        return with_vigil(shown, table, _routine)

    def preview_of_answer(self, table: Fight, question: Choose[Any], order: Order, plan: object) -> Preview:
        if isinstance(plan, Check):
            return plan.preview()
        if question.key == "turn" and not table.ledger.alarm:
            return risk_preview(table, table[question.figure], ())
        return Preview("100%", "to dodge, for a bone", "ours") if order.verb == "bone" else Preview()

    def mission_verdict(self, world: AnyWorld) -> Verdict:
        fates = {"unconscious": "Out", "surrendered": "Surrendered", "reserve": "Never came"}
        team = (person for person in world.pieces.values() if person.side == AGENTS)
        rows = tuple(Row(p.name, fates.get(p.status, f"{p.bp} of {p.scores['bp']} BP")) for p in team)
        verdict = VERDICTS["silent"] if world.grade == "silent" else _VERDICTS[world.result]
        return verdict._replace(account="The team", rows=rows)


def _tone(person: Person) -> Tone:
    return "ours" if person.side == AGENTS else "theirs" if person.dossier.minor else "chief"


def _state(table: Fight, person: Person) -> State:
    return showing.first_state(
        (not person.standing, "flag" if person.status == "surrendered" else "", ""),
        (person.startled, "!", "About to shout"),
        (person.stunned, "sparkles", "Loses his next go"),
        (person.swayed, "handshake", "Staying out of it"),
        (person.working, "drill", "At work"),
        showing.carrying(table, person),
        (person.drop, "hand", "Has the drop"),
        (person.hesitant, "hourglass", "Hesitating"),
        (person.wild, "star", "Holds the Wild"),
        (person.called, "locate-fixed", f"Calls the {person.called}"),
        (person.aimed, "eye", "Aiming"),
        *vigil_states(table, person),
        (person.concealed, "eye-off", "Weapons concealed"),
        (person.actions, "", f"{counted(person.actions, 'action')} taken"),
    )


def _token(table: Fight, person: Person) -> Token:
    badge = _state(table, person).badge
    watching = table.setting.rules.guard_sight and person in quiet.watchers(table)
    token = showing.figure_token(person, _tone(person), badge, quiet.cone_of(table) if watching else None)
    return token if person.standing else token._replace(icon=badge or person.icon)


def _thing_token(table: Fight, thing: Thing) -> Token:
    if thing.kind == "item":
        return showing.thing_token(thing, "One action to take, from beside it.")
    if thing.done:
        return showing.thing_token(thing, "Dealt with.")
    task = table.setting.tasks[thing.id]
    token = showing.thing_token(thing, f"{described(task)}.")
    return token._replace(gauge=(thing.value, task.points)) if task.points else token


def _sheet(table: Fight, person: Person) -> Sheet:
    grenades = [f"{word} ×{count}" for word, kind in GRENADE_WORDS.items() if (count := person.grenades.count(kind))]
    kit = [*filter(None, [person.hand_weapon, "Silencer" if person.silencer else ""]), *grenades]
    shown = ("soldier",) if person.dossier.minor else ("soldier", "thief", "dex", "wil")
    sheet = sheet_of(person, _tone(person), shown, _state(table, person).words, kit)
    own = person.scores
    pace = [f"MOV {own['mov']}"]
    if not person.dossier.minor:
        pace.append(f"INIT {own['init']}")
    return sheet._replace(
        traits=" · ".join((sheet.traits, *pace, *person.dossier.maneuvers)),
        bars=tuple((AREAS[n].capitalize(), left, own["bp"]) for n, left in enumerate(person.body) if left < own["bp"]),
    )


def _marks(table: Fight) -> Iterator[Mark]:
    yield from showing.dark_areas(table)
    if not table.ledger.alarm:
        yield from showing.zone_areas(table, table.setting.public_zones, "band", "Public")
        yield from showing.zone_areas(table, table.setting.checkpoint_zones, "heard", "Checkpoint")
    for person in table.pieces.values():
        if person.drop and (held := table.pieces.get(person.drop[0])) and held.standing:
            yield Line((person.at, held.at), "shot")


def _routine(table: Fight, guard: Person) -> list[Branch] | None:
    return [Branch(*quiet.usual_move(table, guard)[:2])] if guard.beat else None


def _rounds(table: Fight) -> Iterator[tuple[Id, Mark]]:
    for guard in quiet.watchers(table):
        if guard.beat:
            yield from ((guard.id, line) for line in circuit_lines(table, guard.beat))
        if (pose := quiet.next_pose(table, guard)) != guard:
            yield guard.id, showing.next_stand(pose.at, pose.facing, quiet.cone_of(table))


def _meter(table: Fight) -> Meter:
    if not table.ledger.alarm:
        if any(guard.startled for guard in quiet.watchers(table)):
            return Meter("About to shout", "Alarm as his go comes", "siren", "attention")
        return showing.alarm_meter(table)
    wanted = {goal.target for goal in table.setting.objectives}
    for thing in things(table, "terminal"):
        if (points := table.setting.tasks[thing.id].points) and not thing.done and (thing.value or thing.id in wanted):
            return Meter(sentence(thing.name), f"{thing.value} of {counted(points, 'point')}", thing.icon, "attention")
    odds = f"{len(active(table, AGENTS))} against {len(active(table, OPPOSITION))}"
    return Meter(odds, "in sight" if table.setting.fog else "", "crosshair", "plain")
