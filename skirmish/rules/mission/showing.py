"""What every mission shows on the table.

`mission_scene` lays out the whole scene, and needs only a figure's sheet. The rest are its parts, for a system that
shows more to build on.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar, cast

from skirmish.engine.looks import Look, Mood, Pose
from skirmish.engine.scene import (
    Area,
    Cone,
    Fog,
    Ghost,
    Goal,
    Line,
    Mark,
    Meter,
    Ring,
    Scene,
    Sheet,
    Style,
    Token,
    Tone,
)
from skirmish.engine.values import Fact, Id, Point, counted, inches, sentence
from skirmish.engine.world import AnyWorld
from skirmish.geometry.board import Board
from skirmish.geometry.space import Grid
from skirmish.rules.homemade import Able
from skirmish.rules.mission import darkness, keys
from skirmish.rules.mission.battle_scene import as_a_battle
from skirmish.rules.mission.contest import turns_held
from skirmish.rules.mission.gadget_scene import with_gadgets
from skirmish.rules.mission.memory import eyes_of
from skirmish.rules.mission.objectives import KEPT, failed, met, ready
from skirmish.rules.mission.state import (
    AWAY,
    THING_RADIUS,
    Figure,
    MissionTable,
    TableOf,
    Thing,
    carried,
    shut_in,
    stage_turn,
    thing_named,
    untouched,
)
from skirmish.rules.mission.varying import EXIT, PLACE, doubtful, objectives_of

T = TypeVar("T", bound=TableOf[Any])
F = TypeVar("F", bound=Figure)

Condition = tuple[object, str, str]
"""Whether something is so of a figure, then its badge and its words."""

_MOODS: dict[str, Mood] = {"?": "suspicious", "!": "alerted", "sparkles": "dazed", "venetian-mask": "disguised"}
"""By the badge that goes with each."""
_POSES: dict[str, Pose] = {"dead": "dead", "dying": "dying", "surrendered": "surrendered"}


class State(NamedTuple):
    """The thing most worth knowing of a figure just now: a badge for his token, and words for his sheet."""

    badge: str = ""
    words: str = ""


def mission_scene(
    table: T,
    sheet: Callable[[T, F], Sheet],
    *,
    token: Callable[[T, F], Token | None] | None = None,
    things: Iterable[Token] | None = None,
    ground: Iterable[Mark] = (),
    marks: Iterable[Mark] = (),
    details: Iterable[tuple[Id, Mark]] = (),
    meter: Meter | None = None,
    order: Iterable[Id] = (),
    acting: Id = "",
    phases: Iterable[str] = (),
    phase: str = "",
) -> Scene:
    """The scene of a view. Each keyword replaces a plain default.

    `token` gives a figure's token, or None to leave him off the table. `ground` is painted under the goals' areas, and
    `marks` over them. `order` is this round's order of play, from which the fallen are dropped.
    """
    sheets = {who: sheet(table, figure) for who, figure in table.pieces.items() if figure.status != "reserve"}
    # Bodies come first, so that whoever stands over one is drawn on top.
    present = sorted((f for f in table.pieces.values() if f.status not in AWAY), key=lambda f: f.standing)
    figures = (token(table, f) if token else figure_token(f, sheets[f.id].tone) for f in present)
    if things is None:
        things = map(thing_token, loose_things(table))
    viewer = table.setting.viewer
    scene = Scene(
        tokens=(*things, *_memories(table), *filter(None, figures)),
        marks=(*ground, *_goal_areas(table), *_likely_places(table), *marks),
        details=tuple(details),
        shut=table.ledger.doors.shut,
        locked=table.ledger.doors.locked,
        sheets=tuple(sheets.values()),
        goals=tuple(_goals(table)),
        clock=clock(table),
        phases=tuple(phases),
        phase=phase,
        breaches=table.setting.holes(table.ledger),
        meter=meter or alarm_meter(table),
        squares=isinstance(table.setting.space, Grid),
        order=tuple(who for who in order if table[who].standing),
        acting=acting,
        alarm=table.ledger.alarm,
        time=table.setting.time,
        fog=Fog(viewer, tuple(eyes_of(table, viewer))) if table.setting.fog and viewer else None,
        dark_sight=table.setting.dark_sight,
    )
    if table.setting.abilities:
        scene = scene._replace(sheets=tuple(_with_abilities(cast("Able", table[s.id]), s) for s in scene.sheets))
    if table.setting.battle:
        scene = as_a_battle(table, scene)
    if table.setting.has_switches:
        scene = _with_switches(table, scene)
    if table.setting.has_keys or table.setting.unpickable:
        scene = _with_keys(table, scene)
    return with_gadgets(table, scene) if table.setting.has_gadgets else scene


def _with_abilities(figure: Able, sheet: Sheet) -> Sheet:
    own = (f"{ability.name} ({ability.effect})" for ability in figure.own_abilities)
    return sheet._replace(traits=" · ".join(filter(None, (sheet.traits, *own))))


def _with_switches(table: MissionTable, scene: Scene) -> Scene:
    """A light switch says which rooms it works, and outlines them when it is pointed at."""
    switches = {t.id: table.setting.terminals[t.id] for t in untouched(table, "terminal")}
    rooms = {which: (*does.darken, *does.light) for which, does in switches.items() if does.darken or does.light}

    def marked(token: Token) -> Token:
        note = f"{token.note} {darkness.switch_words(table, token.id)}".strip()
        return token._replace(note=note, icon="lightbulb" if token.icon == "monitor" else token.icon)

    outlines = ((which, table.setting.board.zones[zone].outline) for which in rooms for zone in rooms[which])
    return scene._replace(
        tokens=tuple(marked(token) if token.id in rooms else token for token in scene.tokens),
        details=(*scene.details, *((which, Line((*edge, edge[0]), "patrol")) for which, edge in outlines)),
    )


def _with_keys(table: MissionTable, scene: Scene) -> Scene:
    """Keys show on cards and tokens alike in every book, and so does a door that cannot be picked."""

    def card(sheet: Sheet) -> Sheet:
        words = keys.keys_on_card(table, table[sheet.id])
        return sheet._replace(kit=" · ".join(filter(None, (sheet.kit, words))))

    def marked(token: Token) -> Token:
        if token.shape == "thing":
            return token._replace(note=f"{token.note} {keys.opens_words(table, token.id)}".strip())
        # On a body the keys matter more than how long he will sleep.
        has_room = token.shape == "body" or (token.shape == "figure" and not token.badge)
        return token._replace(badge="key-round") if has_room and keys.has_wanted_keys(table, table[token.id]) else token

    shown = {token.id for token in scene.tokens}
    locks = (token for token in keys.lock_tokens(table) if token.id not in shown)
    return scene._replace(
        tokens=(*locks, *map(marked, scene.tokens)),
        sheets=tuple(map(card, scene.sheets)),
        details=(*scene.details, *keys.key_lines(table)),
    )


def first_state(*conditions: Condition) -> State:
    """That of the first condition that holds."""
    return next((State(badge, words) for holds, badge, words in conditions if holds), State())


def carrying(table: MissionTable, figure: Figure, verb: str = "Has") -> Condition:
    if items := carried(table, figure.id):
        return True, items[0].icon, f"{verb} the {items[0].name}"
    return False, "", ""


def figure_sheet(
    figure: Figure,
    tone: Tone,
    health: tuple[float, float],
    *,
    stats: Iterable[tuple[str, object]] = (),
    traits: Iterable[str] = (),
    kit: str = "",
    state: str = "",
    bars: Iterable[tuple[str, float, float]] = (),
) -> Sheet:
    """Empty `traits` are left out."""
    return Sheet(
        id=figure.id,
        side=figure.side,
        name=figure.name,
        icon=figure.icon,
        tone=tone,
        health=health,
        stats=tuple((label, str(value)) for label, value in stats),
        traits=" · ".join(filter(None, traits)),
        kit=kit,
        state=state,
        out=not figure.standing,
        bars=tuple(bars),
        look=figure.appearance,
    )


def figure_token(figure: Figure, tone: Tone, badge: str = "", cone: Cone | None = None) -> Token:
    """A figure on his feet, or his body."""
    icon = "skull" if figure.status == "dead" else figure.icon
    token = Token(figure.id, figure.at, figure.facing, figure.name, icon, tone, badge=badge, cone=cone)
    if figure.standing:
        return token._replace(look=figure.appearance, mood=_MOODS.get(badge, ""))
    return token._replace(look=figure.appearance, shape="body", pose=_POSES.get(figure.status, "unconscious"))


def loose_things(table: MissionTable) -> list[Thing]:
    """Those that are neither carried nor locked away."""
    return [thing for thing in table.ledger.things if not thing.holder and not shut_in(table, thing)]


def thing_token(thing: Thing, note: str = "", *, tone: Tone | None = None, cone: Cone | None = None) -> Token:
    """Unless it is given a `tone`, it draws the eye until it is dealt with, and is the enemy's while it has a cone."""
    if tone is None:
        tone = "theirs" if cone else "plain" if thing.done else "attention"
    name = sentence(thing.name)
    return Token(thing.id, thing.at, thing.facing, name, thing.icon, tone, "thing", cone=cone, note=note)


def fixture_token(which: Id, at: Point, name: str, icon: str, *, tone: Tone, note: str = "") -> Token:
    """For something that is shown like a thing and is none, such as a lock."""
    return Token(which, at, 0, sentence(name), icon, tone, "thing", note=note)


def next_stand(at: Point, facing: float, cone: Cone | None = None, label: str = "") -> Ghost:
    """Where a watcher's next move ends, and what he will see from there."""
    return Ghost(at, facing, "next", label, cone._replace(style="next") if cone else None)


def zone_areas(table: MissionTable, zones: Iterable[Id], style: Style, label: str = "") -> list[Area]:
    return [Area(table.setting.board.zones[zone].outline, style, label) for zone in zones]


def dark_areas(table: MissionTable, *effects: str) -> list[Area]:
    """`effects` are what the book makes of darkness, besides any limit on sight."""
    if reach := table.setting.dark_sight:
        effects = (f"seen only within {inches(reach)}", *effects)
    return zone_areas(table, darkness.dark_zones(table), "dark", f"Dark: {', '.join(effects)}" if effects else "")


def alarm_meter(table: MissionTable, detail: str = "") -> Meter:
    if table.ledger.alarm:
        return Meter("Alarm", detail, "siren", "theirs")
    return Meter("All quiet", detail, "siren", "ours")


def _goals(table: MissionTable) -> Iterator[Goal]:
    for goal in objectives_of(table):
        done = met(table, goal) and (goal.kind not in KEPT or table.result == goal.side)
        text = f"Bonus: {goal.text[:1].lower()}{goal.text[1:]}" if goal.optional else goal.text
        target = goal.target if goal.kind not in KEPT and ready(table, goal) else ""
        if goal.turns and goal.kind != "survive":
            text += f" ({turns_held(table, goal.id)} of {counted(goal.turns, 'turn')})"
        yield Goal(goal.side, text, "failed" if failed(table, goal) else "met" if done else "open", target)


def _goal_areas(table: MissionTable) -> Iterator[Area]:
    zones, objectives = table.setting.board.zones, objectives_of(table)
    # A room is already named on its floor, so it needs no outline as well.
    labels = {g.target: "Goal" for g in objectives if g.kind == "reach" and not met(table, g)}
    labels = {zone: label for zone, label in labels.items() if not zones[zone].floor}
    labels |= {g.target: "Hold" for g in objectives if g.kind == "hold"}
    # While the sides deploy, their zones have labels already.
    labels |= {g.to: f"Home: {g.side.title()}" for g in objectives if g.kind == "deliver" and stage_turn(table)}
    labels |= {g.to or g.target: "Exit" for g in objectives if g.kind in ("escape", "escort")}
    labels |= {variation.among[number]: "Exit?" for variation, number in doubtful(table, EXIT)}
    return (Area(zones[zone].outline, "goal", label) for zone, label in labels.items())


def _likely_places(table: MissionTable) -> Iterator[Ring]:
    """Where an item may lie, until it is known."""
    for variation, number in doubtful(table, PLACE):
        name = thing_named(table, variation.target, "item").name
        yield Ring(variation.places[number], THING_RADIUS, "goal", f"{sentence(name)}?")


def _memories(table: MissionTable) -> Iterator[Token]:
    for lead in table.ledger.sightings:
        if lead.figure not in table.pieces:
            tone: Tone = "theirs" if lead.side == table.setting.sides[0] else "ours"
            note = f"Last seen here in turn {max(lead.turn, table.turn - stage_turn(table) + 1)}."
            look = table.setting.cast[lead.figure].appearance if lead.figure in table.setting.cast else Look()
            yield Token(lead.figure, lead.at, 0, lead.name, "circle-help", tone, "memory", note=note, look=look)


def clock(table: MissionTable, word: str = "Turn") -> str:
    """Turns count on through the stages of a game, so a later stage's limit is added to those played before it."""
    played = stage_turn(table)
    return f"{word} {table.turn} of {table.turn - played + table.setting.turn_limit}" if played else "Set-up"


def mission_facts(board: Board, world: AnyWorld) -> dict[str, Fact]:
    """The facts that every system on a map has."""
    facts: dict[str, Fact] = {"turn": world.turn, "result": world.result, "grade": world.grade}
    facts["alarm"] = world.ledger.alarm
    for f in world.pieces.values():
        facts |= {f"{f.id}.status": f.status, f"{f.id}.x": f.at[0], f"{f.id}.y": f.at[1], f"{f.id}.facing": f.facing}
    for number, door in enumerate(board.plan.doors):
        facts[f"{door.id}.state"] = world.ledger.doors.state(number)
    for thing in world.ledger.things:
        if thing.kind == "item":
            facts[f"{thing.id}.holder"] = thing.holder or "none"
        elif thing.kind == "terminal":
            facts[f"{thing.id}.used"] = thing.done
    return facts
