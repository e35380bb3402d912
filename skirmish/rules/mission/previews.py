"""The parts of which every system's previews are made.

A verb's preview is a function of a table laid out as the view, the figure, the order and its accepted plan.
"""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from skirmish.engine.events import Alerted, Moved
from skirmish.engine.odds import Decide, always_pass
from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import Rehearsal, chance_that, rehearse
from skirmish.engine.scene import Ghost, Line, Mark, Preview, Ring, Row, Share, Style, Tone
from skirmish.engine.values import Path, Point, Refused, inches, percent
from skirmish.engine.world import AnyWorld, Step
from skirmish.geometry.plane import length
from skirmish.rules.mission.state import Figure, MissionTable
from skirmish.rules.verbs import Plan

F = TypeVar("F", bound=Figure)


WITNESS_RADIUS = 0.8
"""A little wider than a base, so that the ring shows round a token."""


def refused(reason: Refused, marks: Iterable[Mark] = ()) -> Preview:
    return Preview(refusal=str(reason), tag=str(reason), marks=tuple(marks))


def barred_marks(figure: Figure, order: Order, way: Callable[[], Path] | None = None) -> tuple[Mark, ...]:
    """Of a refused order: along its `way`, if it has one that can be found, and otherwise in straight lines."""
    if not order.points:
        return ()
    path = (figure.at, *order.points)
    if way:
        with suppress(Refused):
            path = way()
    return route_marks(path, 0, "barred")


def route_marks(path: Path, facing: float, style: Style = "route") -> tuple[Mark, ...]:
    """A path, and a ghost at its end."""
    return Line(path, style), Ghost(path[-1], facing, style)


def endangered(shown: Preview, chance: Fraction | None) -> Preview:
    """A preview with its chance of being noticed, which colours its way."""
    style: Style = "ruinous" if chance == 1 else "risky"
    marks = (
        mark._replace(style=style) if chance and mark.style in ("route", "hurry") else mark for mark in shown.marks
    )
    return shown._replace(danger=chance, marks=tuple(marks))


def witness_ring(at: Point) -> Ring:
    """Round someone who would notice an order, or be caught by it."""
    return Ring(at, WITNESS_RADIUS, "witness")


def extended(shown: Preview, rows: Iterable[Row] = (), marks: Iterable[Mark] = ()) -> Preview:
    """A preview with more rows and marks after its own."""
    return shown._replace(rows=(*shown.rows, *rows), marks=(*shown.marks, *marks))


def chance_preview(chance: Fraction, caption: str, rows: Iterable[Row] = (), bar: str = "Success") -> Preview:
    """The chance that something works. `caption` goes on from it, as "to pick the lock" does."""
    shown, shares = percent(chance), (Share(bar, chance, "ours"),)
    return Preview(shown, caption, "ours", shares, tuple(rows), tag=f"{shown} {caption}", brief=shown)


def skill_preview(chance: Fraction, skill: str, rows: Iterable[Row], caption: str = "") -> Preview:
    """The chance of passing a check. With no `caption` it names the skill, and the pointer shows only the number."""
    shown = chance_preview(chance, caption or f"to pass the {skill} check", rows, bar="Pass")
    return shown if caption else shown._replace(tag=shown.headline)


def name_for(figure: Figure, side: str) -> str:
    """His name, with a warning if he is one of the side's own."""
    return f"{figure.name} (yours)" if figure.side == side else figure.name


def blast_preview(
    side: str, caught: Collection[Figure], rows: Iterable[Row], marks: Iterable[Mark], caption: str = "in the blast"
) -> Preview:
    """How many a blast would catch, and how many of them are of the `side` that sets it off."""
    friends = sum(figure.side == side for figure in caught)
    if caught:
        caption += f", {friends or 'none'} of them yours"
    tone: Tone = "theirs" if friends else "attention"
    return Preview(str(len(caught)), caption, tone, (), tuple(rows), tuple(marks), f"{len(caught)} {caption}")


def alarmed(world: AnyWorld) -> bool:
    return bool(world.ledger.alarm)


def alarm_risk(table: MissionTable, *steps: Step, decide: Decide = always_pass) -> Fraction:
    """The chance that the Alarm is raised in the course of some steps."""
    return chance_that(alarmed, table, *steps, decide=decide)


def risk_tone(risk: Fraction) -> Tone:
    if risk > Fraction(1, 2):
        return "theirs"
    return "attention" if risk else "ours"


class Exposure(NamedTuple):
    """The enemies with whom a figure could trade shots: a row and a line for each."""

    rows: tuple[Row, ...]
    marks: tuple[Mark, ...]

    def caption(self, clear: str) -> str:
        return f"and {len(self.rows)} in the line of fire" if self.rows else clear

    def headed(self, proviso: str = "If nobody moves") -> tuple[Row, ...]:
        return (Row(f"{proviso}: to hit / be hit", strong=True), *self.rows) if self.rows else ()


def exposure(
    figure: F,
    foes: Iterable[F],
    chance_to_hit: Callable[[F, F], Fraction | None],
    label: Callable[[F], str] = lambda foe: foe.name,
) -> Exposure:
    """`chance_to_hit` takes a shooter and his target, and refuses or gives None where there is no shot."""

    def shot(shooter: F, target: F) -> Fraction | None:
        try:
            return chance_to_hit(shooter, target)
        except Refused:
            return None

    rows, marks = [], []
    for foe in foes:
        chances = (shot(figure, foe), shot(foe, figure))
        if chances != (None, None):
            rows.append(Row(label(foe), " / ".join("–" if chance is None else percent(chance) for chance in chances)))
            marks.append(Line((foe.at, figure.at), "witness" if chances[1] is None else "fire"))
    return Exposure(tuple(rows), tuple(marks))


def out_of_fire(table: MissionTable) -> str:
    """Under fog someone unseen may still have a shot."""
    return "and out of the fire of all whom you can see" if table.setting.fog else "and out of every line of fire"


def move_preview(table: MissionTable, figure: Figure, order: Order, plan: Plan) -> Preview:
    """The route of a move, as far as the rules go without asking for anything."""
    made = rehearse(table, *plan)
    walks = [event.path for event in made.told(Moved) if event.figure == figure.id]
    if not walks:
        return Preview()
    far = inches(round(length(walks[0]), 1))
    return Preview(far, tone="plain", marks=route_marks(walks[0], made.table[figure.id].facing), tag=far)


def what_happens(made: Rehearsal[Any]) -> str:
    """The log of a rehearsal, as a caption."""
    told = (f"{event.text}." for event in made.events if event.text and not isinstance(event, Moved | Alerted))
    return " ".join((*told, *(event.detail for event in made.told(Alerted)))).strip()
