"""What people are shown of a mission."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Area, Line, Mark, Meter, Preview, Scene, Sheet, Token, Tone
from skirmish.engine.values import Id, counted, listed
from skirmish.engine.world import AnyWorld
from skirmish.rules.mission import showing
from skirmish.rules.mission.intents import Branch, vigil_states, with_vigil
from skirmish.rules.mission.patrols import mobile_beat
from skirmish.rules.mission.showing import State
from skirmish.rules.mission.state import Thing, standing, thing_named, things
from skirmish.rules.mission.system import VERDICTS, MissionPresenter
from skirmish.rules.reactions import reaction_preview
from skirmish.rules.system import Verdict
from ..book import AGENTS, CIVILIANS, title
from ..present import sheet_of, team_rows, tone_of
from ..state import Agent
from .fighting import DEFENDING
from .file import PointmanFile
from .hazards import described
from .sneaking import CAMERA, guard_cone, guards
from .state import MOVE, Job, strangler_of
from .verbs.attacks import attack_preview, bands_round
from .verbs.moving import sneak_preview
from .verbs.tasks import WOUNDS_A_RATING, awake, crashed, net_defense, systems, wounds_left


class PointmanPresenter(MissionPresenter):
    file: PointmanFile
    verdicts = VERDICTS | {
        "silent": VERDICTS["silent"]._replace(title="Never there"),
        "loud": Verdict("Mission accomplished", "The job is done, though not quietly.", "ours"),
    }

    def scene(self, view: AnyWorld) -> Scene:
        table: Job = self.table(view)
        ledger, watching = table.ledger, {guard.id for guard in guards(table)}
        rated = {thing.id for thing in things(table, "terminal") if table.setting.tasks[thing.id].rating}
        hidden = rated - {system.id for system in systems(table)}
        shown = showing.mission_scene(
            table,
            _sheet,
            token=partial(_token, watching=watching),
            things=(_thing_token(table, thing) for thing in showing.loose_things(table) if thing.id not in hidden),
            marks=_marks(table),
            details=_details(table),
            meter=_meter(table),
            order=ledger.order if ledger.alarm else (),
            acting=ledger.acting,
        )
        return with_vigil(shown, table, _routine)

    def preview_of_answer(self, table: Job, question: Choose[Any], order: Order, plan: Any) -> Preview:
        if question.key == "turn" and question.seat == AGENTS and not table.ledger.alarm:
            return sneak_preview(table, ())
        if question.key == "widen" and plan:
            return attack_preview(table, table[question.figure], order, plan)
        return reaction_preview(DEFENDING, question, plan)

    def mission_verdict(self, world: AnyWorld) -> Verdict:
        rows = team_rows(self.file, world, self.setting.campaign.team)
        return super().mission_verdict(world)._replace(account="The team", rows=rows)


def _sheet(table: Job, agent: Agent) -> Sheet:
    return sheet_of(table, agent, _state(table, agent).words)


def _longest(agent: Agent) -> int:
    return max((agent.weapon(weapon).band for weapon in agent.weapons if not agent.weapon(weapon).held), default=0)


def _state(table: Job, agent: Agent) -> State:
    own = agent.dossier
    return showing.first_state(
        (not agent.standing, "flag" if agent.status == "surrendered" else "", agent.status.title()),
        (agent.captive, "lock", "A captive"),
        (strangler_of(table, agent.id), "link", "In a garrotte"),
        (agent.borrowed, "users", f"Will add {agent.borrowed} from the group to his next check"),
        (agent.poison, "biohazard", title(agent.poison)),
        (agent.surprised, "!", "Surprised: he cannot parry or dodge"),
        (agent.forfeited, "hourglass", "Has lost his next action"),
        (crashed(agent), "circle-x", "His computer has crashed"),
        (agent.seriously_wounded, "heart-crack", "Seriously wounded: −3 on every check"),
        (agent.hacking, "laptop", f"Plugged in, with {counted(own.computer - agent.computer_wounds, 'wound')} left"),
        showing.carrying(table, agent),
        (agent.called, "scan-eye", f"Calls the {agent.called}"),
        *vigil_states(table, agent),
        (agent.disguised, "venetian-mask", "In disguise"),
    )


def _token(table: Job, agent: Agent, watching: set[Id]) -> Token:
    badge = _state(table, agent).badge
    if not agent.standing:
        return showing.figure_token(agent, tone_of(agent))._replace(icon=badge or "skull")
    token = showing.figure_token(agent, tone_of(agent), badge, guard_cone(table) if agent.id in watching else None)
    if agent.side == CIVILIANS and not agent.captive:
        return token._replace(note="A witness. Espionage in his sight brings Exposure.")
    return token


def _thing_token(table: Job, thing: Thing) -> Token:
    if thing.done:
        return showing.thing_token(thing, "Dealt with.")
    if thing.kind == "item":
        return showing.thing_token(thing, "An action to take, from beside it.")
    if thing.kind == "camera":
        note = "Each turn in its cone takes Stealth 9. Being filmed raises the Alarm, and brings Exposure."
        return showing.thing_token(thing, note, tone="theirs", cone=None if table.ledger.alarm else CAMERA)
    task = table.setting.tasks[thing.id]
    if task.rating:
        wounds = counted(wounds_left(table, thing), "wound")
        note = f"Rating {task.rating}, Net Defense {net_defense(task.rating)}, {wounds}."
        if awake(table, thing):
            return showing.thing_token(thing, f"{note} It is fighting back.", tone="theirs")
        return showing.thing_token(thing, note)
    note = f"{listed(map(title, task.skills), 'or')} {task.difficulty}." if task.skill else "An action to use."
    return showing.thing_token(thing, f"{note} It takes the {title(task.needs)}." if task.needs else note)


def _marks(table: Job) -> Iterator[Mark]:
    zones = table.setting.board.zones
    yield from showing.dark_areas(table, "+2 to hide", "−2 to be hit")
    yield from (Area(zones[hazard.zone].outline, "restricted", described(hazard)) for hazard in table.setting.hazards)
    for agent in standing(table):
        if agent.hacking:
            yield Line((agent.at, thing_named(table, agent.hacking, "terminal").at), "route")


def _routine(table: Job, guard: Agent) -> list[Branch] | None:
    return [Branch(*mobile_beat(table, guard, guard.duty, MOVE)[:2])] if guard.duty else None


def _details(table: Job) -> Iterator[tuple[Id, Mark]]:
    for guard in guards(table):
        if guard.duty:
            beat = mobile_beat(table, guard, guard.duty, MOVE)
            yield guard.id, Line(guard.duty.patrol, "patrol")
            yield guard.id, showing.next_stand(beat.path[-1], beat.facing, guard_cone(table))
    for agent in standing(table) if table.ledger.alarm else ():
        yield from ((agent.id, ring) for ring in bands_round(table, agent, _longest(agent)))


def _meter(table: Job) -> Meter:
    for system in systems(table):
        if not system.done and (system.value or awake(table, system)):
            whole = WOUNDS_A_RATING * table.setting.tasks[system.id].rating
            label = "ICE online" if awake(table, system) else "Hacking"
            tone: Tone = "theirs" if table.ledger.alarm else "attention"
            return Meter(label, f"{wounds_left(table, system)} of {whole} wounds left", "laptop", tone)
    if table.ledger.alarm and table.ledger.first:
        return showing.alarm_meter(table, "Agents act first" if table.ledger.first == AGENTS else "They act first")
    return showing.alarm_meter(table)
