"""The scripted moves of Guards and civilians, and the ground that a charmed Guard will not give."""

from skirmish.engine.events import Moved, Noted
from skirmish.engine.questions import Choose, Option, Order, Rule, choose, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Path, Point, Refused, inches
from skirmish.geometry.plane import SLACK, ahead, bearing, compass, length, part_of, point_along, stretches_within
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.patrols import Beat, Duty, mobile_beat, straight_on
from skirmish.rules.mission.state import active, standing_at
from skirmish.rules.mission.views import known
from skirmish.rules.verbs import Grammar, by_word
from skirmish.systems.spy_skirmish.alarm import EARSHOT, looks, notice
from skirmish.systems.spy_skirmish.book import AGENTS, ANTAGONISTS, STEP_ASIDE, STEP_OUT, TETHER
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change

STATIC_MOVES = {1: "out", 2: "out", 3: "left", 4: "right", 5: "still", 6: "still"}
_STATIC_WORDS = {"out": "steps out from his post", "left": "turns left", "right": "turns right"}
HEADINGS = {"north": 0.0, "east": 90.0, "south": 180.0, "west": 270.0}
STEERING_GRAMMAR = by_word(Grammar("go north", "|".join(HEADINGS)))


def stride_of(table: Spy, figure: Figure) -> float:
    """The furthest that a figure's script can take him in a turn."""
    if figure.duty is None:
        return 0.0
    return table.setting.rules.patrol_speed if figure.duty.patrol else STEP_ASIDE


def static_beat(table: Spy, guard: Figure, duty: Duty, move: str) -> Beat:
    """A Static Guard's move. At the end of his tether he turns back towards his post."""
    distance = table.setting.space.distance
    if move == "still":
        return Beat((guard.at,), guard.facing, duty)
    if move == "out":
        facing = duty.outward if distance(guard.at, duty.post) < 0.01 else bearing(duty.post, guard.at)
        far = STEP_OUT
    else:
        facing, far = (guard.facing + (90 if move == "right" else -90)) % 360, STEP_ASIDE
    allowed = stretches_within((guard.at, ahead(guard.at, facing, far)), duty.post, TETHER)
    first = allowed[0][1] if allowed and allowed[0][0] < 0.2 else 0.0
    turning_point = straight_on(table, guard, guard.at, facing, first)
    if far - first <= SLACK or distance(guard.at, turning_point) < first - 2 * SLACK:
        return Beat((guard.at, turning_point), facing, duty)
    facing = bearing(turning_point, duty.post)
    return Beat((guard.at, turning_point, straight_on(table, guard, turning_point, facing, far - first)), facing, duty)


def _make(table: Spy, who: Id, beat: Beat, text: str = "") -> None:
    _meet_charmers(table, who, beat.path)
    far = length(beat.path)
    change(table, who, at=beat.path[-1], facing=beat.facing, duty=beat.duty, moved=round(far, 3))
    if far:
        detail = f"{inches(round(far, 1))}, now facing {compass(beat.facing)}." if text else ""
        table.emit(Moved(figure=who, path=beat.path, text=text, detail=detail))
    elif text:
        table.emit(Noted(figure=who, text=f"{table[who].name} finds his way blocked"))
    observe(table, who, beat.path)


@STEPS.add("guard_move")
def guard_move(table: Spy, who: Id) -> Rule[None]:
    """A Guard makes his move. Then he, or a sentry who never moves, looks before him."""
    guard = table[who]
    if guard.status != "active":
        return
    duty = guard.duty
    if duty and duty.paused < table.turn:
        if duty.patrol:
            beat = mobile_beat(table, guard, duty, table.setting.rules.patrol_speed)
            _make(table, who, beat, f"{guard.name} walks his patrol")
        else:
            move = yield from roll(
                Roll(
                    key="static_guard",
                    figure=who,
                    prompt=f"{guard.name} moves about his post",
                    read=lambda total, _: STATIC_MOVES[total],
                    tell=lambda move: (f"{guard.name} {_STATIC_WORDS.get(move, 'stands still')}", ""),
                )
            )
            _make(table, who, static_beat(table, guard, duty, move))
    table.then(*looks(table, table[who]))


@STEPS.add("wander")
def wander(table: Spy, who: Id) -> Rule[None]:
    """One die for a civilian's distance, and one for his direction."""
    civilian = table[who]
    if civilian.status != "active" or civilian.captive or civilian.side == AGENTS:
        return
    ways = (*HEADINGS, AGENTS, ANTAGONISTS)
    far, way = yield from roll(
        Roll(
            key="wander",
            figure=who,
            prompt=f"{civilian.name} wanders: distance, then direction",
            dice=(6, 6),
            read=lambda _, faces: (faces[0], ways[faces[1] - 1]),
            tell=lambda move: (
                f"{civilian.name} wanders {move[0]}″" + (f" {move[1]}" if move[1] in HEADINGS else ""),
                "" if move[1] in HEADINGS else f"The {move[1].title()} choose which way.",
            ),
        )
    )
    if way not in HEADINGS:
        question = _steering(civilian, way, far)
        # Being asked would tell a side of someone whom it cannot see.
        question.forced = who not in known(table, way).pieces
        way = (yield from choose(question)) or "north"
    facing = HEADINGS[way]
    _make(table, who, Beat((civilian.at, straight_on(table, civilian, civilian.at, facing, far)), facing, None))
    if not table.ledger.alarm:
        table.then(*(notice(who, agent.id, standing_at(table, agent.at)) for agent in active(table, AGENTS)))


def _steering(civilian: Figure, side: str, far: int) -> Choose[str]:
    def accept(order: Order) -> str:
        if not order.words or order.words[0] not in HEADINGS:
            raise Refused("Name north, east, south or west")
        return order.words[0]

    arrows = dict(zip(HEADINGS, ("arrow-up", "arrow-right", "arrow-down", "arrow-left"), strict=True))
    return Choose(
        key="steer",
        seat=side,
        figure=civilian.id,
        prompt=f"{civilian.name} wanders {far}″: which way?",
        verbs=frozenset({"go"}),
        options=lambda: tuple(Option("go", way.title(), arrows[way], words=(way,)) for way in HEADINGS),
        accept=accept,
        pass_label="North",
    )


# Sex Appeal: a charmed Guard ignores her, but will not let her past.


def _approaches(path: Path, guard: Point, approach: float) -> list[tuple[Path, float]]:
    """Each stretch of a path within a Guard's hearing, with the bearing from him on which she came that near."""
    stretches = [(start, part_of(path, start, end)) for start, end in stretches_within(path, guard, EARSHOT)]
    return [(stretch, bearing(guard, stretch[0]) if start > 0 else approach) for start, stretch in stretches]


def gets_past(path: Path, guard: Point, approach: float) -> bool:
    """Whether a path crosses, within his hearing, the line through a Guard that is square to her approach."""
    for stretch, came in _approaches(path, guard, approach):
        dx, dy = ahead((0, 0), came, 1)
        sides = [(x - guard[0]) * dx + (y - guard[1]) * dy for x, y in stretch]
        if min(sides) < 0 <= max(sides):
            return True
    return False


def charmed_after(table: Spy, figure: Figure, path: Path) -> tuple[tuple[Id, float], ...]:
    """A fresh approach replaces the last, or she could charm from one side and stroll by from another."""
    charmed = dict(figure.charmed)
    for who, approach in figure.charmed:
        if who in table.pieces:
            for _, came in _approaches(path, table[who].at, approach):
                charmed[who] = came
    return tuple(charmed.items())


def _meet_charmers(table: Spy, who: Id, path: Path) -> None:
    """Where a charmed Guard walks up to her, that is the side of him on which she must stay."""
    for agent in active(table, AGENTS):
        if who in dict(agent.charmed):
            for start, _ in stretches_within(path, agent.at, EARSHOT):
                if start > 0:
                    came = bearing(point_along(path, start)[0], agent.at)
                    change(table, agent.id, charmed=tuple((dict(agent.charmed) | {who: came}).items()))
