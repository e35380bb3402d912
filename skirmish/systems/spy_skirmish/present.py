"""What people are shown of a view: the scene, the sheets, and the previews that belong to no verb."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Area, Ghost, Line, Mark, Meter, Preview, Ring, Scene, Sheet, Token, Tone
from skirmish.engine.values import Id, counted, sentence
from skirmish.engine.world import AnyWorld
from skirmish.geometry.plane import BASE
from skirmish.rules.mission import showing
from skirmish.rules.mission.intents import Branch, vigil_states, with_vigil
from skirmish.rules.mission.patrols import Duty, mobile_beat
from skirmish.rules.mission.previews import route_marks
from skirmish.rules.mission.showing import State
from skirmish.rules.mission.state import Thing, active, thing_named
from skirmish.rules.mission.system import VERDICTS, MissionPresenter
from skirmish.rules.system import Verdict
from .book import AGENTS, ANTAGONISTS, HEARING, RANKS, TABLES, THROW, kit_name
from .deployment import camera_preview, post_preview
from .guards import STATIC_MOVES, camera_cone, cone_of, static_beat
from .risk import walk_preview
from .state import Figure, Phase, Spy
from .turn import QUIET_PHASES, ROUSED_PHASES
from .verbs.moving import arrive, course
from .verbs.tasks import DOING

_THING_NOTES = TABLES.read("things", dict[str, tuple[str, ...]])
_PHASE_NAMES = {
    Phase.AGENTS: "Agents move",
    Phase.GUARDS: "Guards move",
    Phase.EVERYONE: "Everyone moves",
    Phase.SHOOTING: "Shooting",
    Phase.MELEE: "Melee",
    Phase.END: "End",
}


class SpyPresenter(MissionPresenter):
    verdicts = VERDICTS | {"loss": Verdict("Mission failed", "The Antagonists have won.", "theirs")}

    def scene(self, view: AnyWorld) -> Scene:
        table: Spy = self.table(view)
        shown = showing.mission_scene(
            table,
            _sheet,
            token=_token,
            things=(_thing_token(table, thing) for thing in table.ledger.things if not thing.holder),
            ground=showing.dark_areas(table, "2 harder to hit"),
            marks=(*_deployment_areas(table), *_declarations(table)),
            details=_guard_details(table),
            meter=_meter(table),
            phases=(_PHASE_NAMES[phase] for phase in (ROUSED_PHASES if table.ledger.roused else QUIET_PHASES)),
            phase=_PHASE_NAMES.get(table.ledger.phase, ""),
        )
        shown = with_vigil(shown, table, _routine, table.pieces if _next_move_turn(table) > table.turn else ())
        return shown._replace(measuring=table.setting.rules.premeasure)

    def preview_of_answer(self, table: Spy, question: Choose[Any], order: Order, plan: object) -> Preview:
        if question.key in ("move", "spellbound", "door"):
            return walk_preview(table, table[question.figure], order, (arrive(question.figure),))
        if isinstance(plan, Duty):
            return post_preview(table, table[question.figure], plan)
        return camera_preview(table, plan) if isinstance(plan, Thing) else Preview()

    def barred_marks(self, table: Spy, question: Choose[Any], order: Order) -> Iterable[Mark]:
        figure = table.pieces.get(question.figure)
        if figure is None or not order.points:
            return ()
        if order.verb in ("post", "patrol"):
            return (Line(order.points, "barred"), Ghost(order.points[0], 0, "barred"))
        if order.verb == "throw":
            return (Ring(figure.at, THROW + BASE, "band", "Throw 10″"), Line((figure.at, *order.points), "barred"))
        if order.verb == "drive" and figure.riding:
            return route_marks(course(thing_named(table, figure.riding, "vehicle"), order.points).path, 0, "barred")
        return super().barred_marks(table, question, order)


def _tone(figure: Figure) -> Tone:
    if figure.side == ANTAGONISTS:
        return "theirs" if figure.rank == "goon" else "chief"
    return "ours" if figure.side == AGENTS else "neutral"


def _state(table: Spy, figure: Figure) -> State:
    left = counted(max(1, figure.until - table.turn + 1), "turn")
    duty, quiet = figure.duty, not table.ledger.alarm
    return showing.first_state(
        (figure.status == "dead", "", "Dead"),
        (figure.status == "escaped", "", "Escaped"),
        (figure.status == "unconscious", "moon", f"Unconscious: {left}"),
        (figure.status == "blinded", "eye-off", f"Blinded: {left}"),
        (figure.id in dict(table.ledger.finders), "!", "Has found a body"),
        (figure.captive, "lock", "Captive: touch to free"),
        (figure.spellbound >= max(1, table.turn), "message-circle", "Spellbound"),
        (figure.task, "hourglass", sentence(DOING[figure.task[0]]) if figure.task else ""),
        showing.carrying(table, figure, "Carrying"),
        (any(figure.id in dict(f.charmed) for f in table.pieces.values()), "heart", "Charmed"),
        *vigil_states(table, figure),
        (quiet and duty and duty.listening, "?", "Listening: −1 on his next roll"),
        (quiet and duty and duty.paused >= max(1, table.turn), "pause", "Standing still"),
        (figure.riding, "", "In a vehicle"),
        (figure.running, "", "Running"),
        (figure.shot_by or figure.shot_by_before, "", "Under fire"),
    )


def _role(table: Spy, figure: Figure) -> str:
    if figure.side != ANTAGONISTS or table.setting.battle:
        return figure.rank.title()
    if figure.duty and figure.duty.veiled:
        return f"{figure.rank.title()} · Guard"
    post = "sentry" if figure.duty is None else "Mobile Guard" if figure.duty.patrol else "Static Guard"
    return f"{figure.rank.title()} · {post}"


def _token(table: Spy, figure: Figure) -> Token | None:
    if figure.hidden:
        return None
    watching = figure.status == "active" and not table.ledger.alarm
    cone = cone_of(table.setting, figure) if watching else None
    return showing.figure_token(figure, _tone(figure), _state(table, figure).badge, cone)


def _thing_token(table: Spy, thing: Thing) -> Token:
    note = _THING_NOTES[thing.kind][-1 if thing.done else 0]
    if thing.kind == "vehicle":
        return showing.thing_token(thing, note, tone="attention")._replace(shape="vehicle")
    if thing.kind == "camera" and not thing.done and not table.ledger.alarm:
        return showing.thing_token(thing, note, cone=camera_cone(table.setting))
    return showing.thing_token(thing, note, tone="plain" if thing.kind in ("camera", "container") else None)


def _sheet(table: Spy, figure: Figure) -> Sheet:
    kit = [kit_name(weapon) for weapon in figure.weapons]
    kit += [f"{kind} ×{figure.grenades.count(kind)}" for kind in dict.fromkeys(figure.grenades)]
    return showing.figure_sheet(
        figure,
        _tone(figure),
        (0 if figure.status == "dead" else figure.hits_left, RANKS[figure.rank].hits or figure.full_brawn),
        stats=(("Cool", figure.cool), ("Brains", figure.brains), ("Brawn", figure.brawn)),
        traits=(
            "" if figure.rank == "agent" else _role(table, figure),
            *(ability.title() for ability in figure.abilities),
        ),
        kit=sentence(" · ".join(kit)) or "Unarmed",
        state=_state(table, figure).words,
    )


def _deployment_areas(table: Spy) -> list[Area]:
    free = table.setting.deployment
    zones = free.zones if not table.turn and (free.guards or free.cameras) else ()
    return showing.zone_areas(table, zones, "goal", "Deploy")


def _declarations(table: Spy) -> Iterator[Mark]:
    """Shots and throws that wait for the others of equal Cool."""
    for _, (name, args) in table.ledger.declared:
        target = table.pieces.get(args[1]) if name == "fire" else None
        path = args[2] if name == "burst" else (table[args[0]].at, target.at) if target else ()
        if path:
            yield Line(path, "shot")
            yield Ring(path[-1], 0.85, "heard", "Declared")


def _scripted(table: Spy) -> list[Figure]:
    return [] if table.ledger.alarm else [figure for figure in active(table, ANTAGONISTS) if figure.duty]


def _next_move_turn(table: Spy) -> int:
    """The turn in which the Guards next move."""
    return table.turn if table.ledger.phase in (Phase.AGENTS, Phase.GUARDS) else table.turn + 1


def _routine(table: Spy, guard: Figure) -> list[Branch] | None:
    duty = guard.duty
    if duty and duty.paused >= _next_move_turn(table):
        return []
    if duty is None or duty.veiled:
        return None
    if duty.patrol:
        return [Branch(*mobile_beat(table, guard, duty, table.setting.rules.patrol_speed)[:2])]
    beats = Counter(static_beat(table, guard, duty, move)[:2] for move in STATIC_MOVES)
    return [Branch(*beat, Fraction(faces, len(STATIC_MOVES))) for beat, faces in beats.items()]


def _guard_details(table: Spy) -> Iterator[tuple[Id, Mark]]:
    for guard in _scripted(table):
        yield guard.id, Ring(guard.at, HEARING + BASE, "hearing", "Hears 5″")
        if guard.duty and guard.duty.patrol:
            yield guard.id, Line(guard.duty.patrol, "patrol")
            if guard.duty.paused < _next_move_turn(table):
                beat = mobile_beat(table, guard, guard.duty, table.setting.rules.patrol_speed)
                yield guard.id, showing.next_stand(beat.path[-1], beat.facing, cone_of(table.setting, guard))
        elif table.setting.vigilance:
            continue
        elif guard.duty and not guard.duty.veiled and guard.duty.paused < _next_move_turn(table):
            cone = cone_of(table.setting, guard)
            for move, faces in (("out", "1–2"), ("left", "3"), ("right", "4")):
                beat = static_beat(table, guard, guard.duty, move)
                yield guard.id, showing.next_stand(beat.path[-1], beat.facing, cone, faces)


def _meter(table: Spy) -> Meter:
    if table.ledger.alarm:
        return showing.alarm_meter(table, "The hunt is on" if table.ledger.roused else "They move next turn")
    if table.ledger.finders:
        return Meter("Body found", "Alarm next turn", "siren", "attention")
    listening = sum(1 for guard in _scripted(table) if guard.duty and guard.duty.listening)
    return showing.alarm_meter(table, f"{counted(listening, 'Guard')} listening" if listening else "")
