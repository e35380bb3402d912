"""Moving on foot: finding the way, and taking it."""

from skirmish.engine.events import Noted
from skirmish.engine.values import Id, Path, Point, Refused
from skirmish.geometry.paths import Route
from skirmish.geometry.plane import (
    ahead,
    bearing,
    part_of,
    stretches_within,
)
from skirmish.rules.mission.inches import route_within, stride
from skirmish.rules.mission.moving import after_stride
from skirmish.rules.mission.objectives import review_objectives, try_to_escape
from skirmish.rules.mission.state import THING_RADIUS, Thing, standing, things, touching
from skirmish.rules.mission.things import take_up
from skirmish.rules.mission.triggers import spring_entered
from skirmish.systems.spy_skirmish.abilities import smitten
from skirmish.systems.spy_skirmish.noticing import EARSHOT, film
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change
from skirmish.systems.spy_skirmish.tables import AGENTS, RUN, WALK


def has_ridden(figure: Figure) -> bool:
    """Of someone whose own move is still to come."""
    return bool(figure.riding and figure.moved)


def route_to(table: Spy, figure: Figure, waypoints: Path, allowance: float = RUN) -> Route:
    if has_ridden(figure):
        raise Refused(f"{figure.name} has been driven this turn, and cannot move on foot as well")
    route = route_within(table, figure, waypoints, allowance)
    for who, approach in figure.charmed:
        if who in table.pieces and table[who].standing and _passes(route.points, table[who].at, approach):
            raise Refused(f"{table[who].name} will not let her past")
    # Contact is a melee, so no other kind of move may spare her the roll against Debonair.
    for other in standing(table) if figure.female else ():
        if smitten(figure, other) and other.id != figure.charged and touching(table, route.points[-1], other.at):
            raise Refused(f"To reach {other.name} she must charge him")
    return route


def _approaches(path: Path, guard: Point, approach: float) -> list[tuple[Path, float]]:
    """Each stretch of a path within a Guard's hearing, with the bearing from him on which she came that near."""
    stretches = [(start, part_of(path, start, end)) for start, end in stretches_within(path, guard, EARSHOT)]
    return [(stretch, bearing(guard, stretch[0]) if start > 0 else approach) for start, stretch in stretches]


def _passes(path: Path, guard: Point, approach: float) -> bool:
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


@STEPS.add("walk")
def walk(
    table: Spy, who: Id, path: Path, shut_behind: bool, verb: str = "", charged: Id = "", dragged: Id = ""
) -> None:
    """The whole move is made first; then each watcher on the way gets his chance to notice it.

    Only a save from an earlier release has a `verb`.
    """
    if charged or dragged:
        verb = f"charges {table[charged].name}" if charged else f"drags {table[dragged].name}"
    route, trail = stride(table, who, path, lambda far: verb or ("runs" if far > WALK else "moves"), shut=shut_behind)
    after_stride(table, who, route, trail)


@STEPS.add("arrive")
def arrive(table: Spy, who: Id) -> None:
    """What comes of ending a move somewhere, or of staying there."""
    figure = table[who]
    spring_entered(table, who)
    if figure.side == AGENTS:
        for other in list(standing(table)):
            if other.captive and touching(table, figure.at, other.at):
                change(table, other.id, captive=False, side=AGENTS)
                detail = "From next turn they move with the Agents, and can be seen and heard."
                table.emit(Noted(figure=who, text=f"{figure.name} frees {other.name}", detail=detail))
    for item in wanted_items(table, figure):
        if touching(table, figure.at, item.at, THING_RADIUS):
            take_up(table, who, item)
    review_objectives(table)
    table.then(film(who), leave(who))


def wanted_items(table: Spy, figure: Figure) -> list[Thing]:
    """Loose items that a figure would pick up. Antagonists leave alone what they are not sent to fetch."""
    sought = [goal.target for goal in table.setting.objectives if (goal.kind, goal.side) == ("take", figure.side)]
    return [i for i in things(table, "item") if not i.holder and (figure.side == AGENTS or i.id in sought)]


@STEPS.add("leave")
def leave(table: Spy, who: Id) -> None:
    try_to_escape(table, who)
