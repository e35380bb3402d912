"""What the table shows of a view."""

from collections.abc import Iterator

from skirmish.engine.scene import Area, Ghost, Line, Mark, Meter, Ring, Scene, Sheet, Token, Tone
from skirmish.engine.values import Id, counted, sentence
from skirmish.geometry.plane import BASE
from skirmish.rules.mission.patrols import mobile_beat
from skirmish.rules.mission.scene import clock, goal_areas, goals, memories
from skirmish.rules.mission.state import AWAY, Thing, active, carried
from skirmish.systems.spy_skirmish.guards import static_beat
from skirmish.systems.spy_skirmish.noticing import camera_cone, cone_of
from skirmish.systems.spy_skirmish.state import Figure, Phase, Spy
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS, HEARING, kit_name
from skirmish.systems.spy_skirmish.tasks import DOING
from skirmish.systems.spy_skirmish.turn import QUIET_PHASES, ROUSED_PHASES

_THING_NOTES = {
    "camera": ("An Agent who ends a move in its view raises the Alarm.", "Disabled."),
    "terminal": ("An Agent can work it in a full turn, on a Brains roll.", "Already used."),
    "item": ("End a move beside it to pick it up.",) * 2,
    "container": ("A body dragged here is never found.",) * 2,
    "vehicle": ("Seats four. Driving it raises the Alarm.",) * 2,
}
_PHASE_NAMES = {
    Phase.AGENTS: "Agents move",
    Phase.GUARDS: "Guards move",
    Phase.EVERYONE: "Everyone moves",
    Phase.SHOOTING: "Shooting",
    Phase.MELEE: "Melee",
    Phase.END: "End",
}


def scene(table: Spy) -> Scene:
    ledger, figures = table.ledger, list(table.pieces.values())
    shown = [f for f in figures if f.status not in AWAY and not f.hidden]
    tokens = [_thing_token(table, thing) for thing in ledger.things if not thing.holder]
    tokens += list(memories(table)) + [_token(table, figure) for figure in sorted(shown, key=lambda f: f.standing)]
    phases = ROUSED_PHASES if ledger.roused else QUIET_PHASES
    return Scene(
        tokens=tuple(tokens),
        marks=(*goal_areas(table), *_deployment_areas(table), *_guard_marks(table), *_declarations(table)),
        details=tuple(_guard_details(table)),
        shut=ledger.doors.shut,
        locked=ledger.doors.locked,
        sheets=tuple(_sheet(table, figure) for figure in figures if figure.status != "reserve"),
        goals=tuple(goals(table)),
        clock=clock(table),
        phases=tuple(_PHASE_NAMES[phase] for phase in phases),
        phase=_PHASE_NAMES.get(ledger.phase, ""),
        meter=_meter(table),
        measuring=table.setting.rules.premeasure,
    )


def _tone(figure: Figure) -> Tone:
    if figure.side == ANTAGONISTS:
        return "theirs" if figure.rank == "goon" else "chief"
    return "ours" if figure.side == AGENTS else "neutral"


def _state(table: Spy, figure: Figure) -> tuple[str, str]:
    """A badge, and the same in words."""
    left = counted(max(1, figure.until - table.turn + 1), "turn")
    loot = carried(table, figure.id)
    duty, quiet = figure.duty, not table.ledger.alarm
    states = (
        (figure.status == "dead", "", "Dead"),
        (figure.status == "escaped", "", "Escaped"),
        (figure.status == "unconscious", "moon", f"Unconscious: {left}"),
        (figure.status == "blinded", "eye-off", f"Blinded: {left}"),
        (figure.id in dict(table.ledger.finders), "!", "Has found a body"),
        (figure.captive, "lock", "Captive: touch to free"),
        (figure.spellbound >= max(1, table.turn), "message-circle", "Spellbound"),
        (figure.task, "hourglass", sentence(DOING[figure.task[0]]) if figure.task else ""),
        (loot, loot[0].icon if loot else "", f"Carrying the {loot[0].name}" if loot else ""),
        (any(figure.id in dict(f.charmed) for f in table.pieces.values()), "heart", "Charmed"),
        (quiet and duty and duty.listening, "?", "Listening: −1 on his next roll"),
        (quiet and duty and duty.paused >= max(1, table.turn), "pause", "Standing still"),
        (figure.riding, "", "In a vehicle"),
        (figure.running, "", "Running"),
        (figure.shot_by or figure.shot_by_before, "", "Under fire"),
    )
    return next(((badge, words) for holds, badge, words in states if holds), ("", ""))


def _role(figure: Figure) -> str:
    if figure.side != ANTAGONISTS:
        return figure.rank.title()
    if figure.duty and figure.duty.veiled:
        return f"{figure.rank.title()} · Guard"
    post = "sentry" if figure.duty is None else "Mobile Guard" if figure.duty.patrol else "Static Guard"
    return f"{figure.rank.title()} · {post}"


def _token(table: Spy, figure: Figure) -> Token:
    watching = figure.status == "active" and not table.ledger.alarm
    return Token(
        figure.id,
        figure.at,
        figure.facing,
        figure.name,
        "skull" if figure.status == "dead" else figure.icon,
        _tone(figure),
        "figure" if figure.standing else "body",
        _state(table, figure)[0],
        cone_of(table.setting, figure) if watching else None,
    )


def _thing_token(table: Spy, thing: Thing) -> Token:
    filming = thing.kind == "camera" and not thing.done and not table.ledger.alarm
    live = thing.kind in ("item", "terminal", "vehicle") and (not thing.done or thing.kind == "vehicle")
    return Token(
        thing.id,
        thing.at,
        thing.facing,
        sentence(thing.name),
        thing.icon,
        "theirs" if filming else "attention" if live else "plain",
        "vehicle" if thing.kind == "vehicle" else "thing",
        cone=camera_cone(table.setting) if filming else None,
        note=_THING_NOTES[thing.kind][thing.done],
    )


def _sheet(table: Spy, figure: Figure) -> Sheet:
    kit = [kit_name(weapon) for weapon in figure.weapons]
    kit += [f"{kind} ×{figure.grenades.count(kind)}" for kind in dict.fromkeys(figure.grenades)]
    hits = {"goon": 1, "civilian": 1, "henchman": 2}.get(figure.rank)
    health = (hits - figure.wounded, hits) if hits else (figure.brawn, figure.full_brawn)
    traits = [_role(figure)] * (figure.rank != "agent") + [ability.title() for ability in figure.abilities]
    return Sheet(
        figure.id,
        figure.side,
        figure.name,
        figure.icon,
        _tone(figure),
        (0 if figure.status == "dead" else health[0], health[1]),
        (("Cool", str(figure.cool)), ("Brains", str(figure.brains)), ("Brawn", str(figure.brawn))),
        " · ".join(traits),
        sentence(" · ".join(kit)) or "Unarmed",
        _state(table, figure)[1],
        not figure.standing,
    )


def _deployment_areas(table: Spy) -> list[Mark]:
    free = table.setting.deployment
    zones = free.zones if not table.turn and (free.guards or free.cameras) else ()
    return [Area(table.setting.board.zones[zone].outline, "goal", "Deploy") for zone in zones]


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
    return max(1, table.turn + (table.ledger.phase not in QUIET_PHASES[:2]))


def _guard_marks(table: Spy) -> Iterator[Mark]:
    for guard in _scripted(table):
        yield Ring(guard.at, HEARING + BASE, "hearing")
        if guard.duty and guard.duty.patrol:
            yield Line(guard.duty.patrol, "patrol")
            if guard.duty.paused < _next_move_turn(table):
                beat = mobile_beat(table, guard, guard.duty, table.setting.rules.patrol_speed)
                cone = cone_of(table.setting, guard)
                yield Ghost(beat.path[-1], beat.facing, "next", cone=cone and cone._replace(style="next"))


def _guard_details(table: Spy) -> Iterator[tuple[Id, Mark]]:
    for guard in _scripted(table):
        yield guard.id, Ring(guard.at, HEARING + BASE, "heard", "Hears 5″")
        if guard.duty and not (guard.duty.patrol or guard.duty.veiled) and guard.duty.paused < _next_move_turn(table):
            cone = cone_of(table.setting, guard)
            for move, faces in (("out", "1–2"), ("left", "3"), ("right", "4")):
                beat = static_beat(table, guard, guard.duty, move)
                yield guard.id, Ghost(beat.path[-1], beat.facing, "next", faces, cone and cone._replace(style="next"))


def _meter(table: Spy) -> Meter:
    if table.ledger.alarm:
        return Meter("Alarm", "The hunt is on" if table.ledger.roused else "They move next turn", "siren", "theirs")
    if table.ledger.finders:
        return Meter("Body found", "Alarm next turn", "siren", "attention")
    listening = sum(1 for guard in _scripted(table) if guard.duty and guard.duty.listening)
    return Meter("All quiet", f"{counted(listening, 'Guard')} listening" if listening else "", "siren", "ours")
