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
from skirmish.engine.scene import Ghost, Line, Mark, Peril, Preview, Ring, Row, Share, Style, Tone
from skirmish.engine.values import Path, Point, Refused, inches, listed, percent, sentence
from skirmish.engine.world import AnyWorld, Step
from skirmish.geometry.plane import length
from skirmish.rules.mission.objectives import KEPT, failed, met, way_out
from skirmish.rules.mission.state import Figure, MissionTable, friends
from skirmish.rules.mission.varying import objectives_of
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


def extended(
    shown: Preview, rows: Iterable[Row] = (), marks: Iterable[Mark] = (), perils: Iterable[Peril] = ()
) -> Preview:
    """A preview with more rows, marks and perils after its own. A peril with no chance is left out."""
    possible = (*shown.perils, *(peril for peril in perils if peril.chance))
    return shown._replace(rows=(*shown.rows, *rows), marks=(*shown.marks, *marks), perils=possible)


def success_tone(chance: Fraction) -> Tone:
    if chance < Fraction(1, 4):
        return "theirs"
    return "attention" if chance < Fraction(1, 2) else "ours"


def chance_preview(
    chance: Fraction, caption: str, rows: Iterable[Row] = (), bar: str | tuple[Share, ...] = "Success"
) -> Preview:
    """The chance that something works. `caption` goes on from it, as "to pick the lock" does.

    `bar` is the label of its one share, or else all the shares.
    """
    shown, shares = percent(chance), (Share(bar, chance, "ours"),) if isinstance(bar, str) else bar
    tag = f"{shown} {caption}"
    return Preview(shown, caption, success_tone(chance), shares, tuple(rows), tag=tag, brief=shown, chance=chance)


def skill_preview(chance: Fraction, skill: str, rows: Iterable[Row], caption: str = "") -> Preview:
    """The chance of passing a check. With no `caption` it names the skill."""
    return chance_preview(chance, caption or f"to pass the {skill} check", rows, bar="Pass")


def name_for(figure: Figure, side: str) -> str:
    """His name, with a warning if he is one of the side's own."""
    return f"{figure.name} (yours)" if figure.side == side else figure.name


def blast_preview(
    side: str, caught: Collection[Figure], rows: Iterable[Row], marks: Iterable[Mark], caption: str = "in the blast"
) -> Preview:
    """How many a blast would catch, and how many of them are of the `side` that sets it off."""
    own = [figure for figure in caught if figure.side == side]
    if caught:
        caption += f", {len(own) or 'none'} of them yours"
    tone: Tone = "theirs" if own else "attention"
    shown = Preview(str(len(caught)), caption, tone, (), tuple(rows), tuple(marks), f"{len(caught)} {caption}")
    return extended(shown, perils=catching(own, "in the blast"))


def catching(own: Collection[Figure], where: str) -> list[Peril]:
    return [Peril(f"catches {listed(figure.name for figure in own)} {where}")] if own else []


RAISES_THE_ALARM = "raises the Alarm"


def alarmed(world: AnyWorld) -> bool:
    return bool(world.ledger.alarm)


def alarm_risk(table: MissionTable, *steps: Step, decide: Decide = always_pass) -> Fraction:
    """The chance that the Alarm is raised in the course of some steps."""
    return chance_that(alarmed, table, *steps, decide=decide)


def risk_tone(risk: Fraction) -> Tone:
    if risk > Fraction(1, 2):
        return "theirs"
    return "attention" if risk else "ours"


class Danger(NamedTuple):
    """How a book speaks of being noticed: in a tag, under a headline, as a `Peril`, and of when its watchers act."""

    noun: str = "Alarm"
    caption: str = "chance of the Alarm"
    does: str = RAISES_THE_ALARM
    when: str = "after the Guards move"

    def words(self, now: Fraction, later: Fraction) -> str:
        """For a tag, such as "Alarm 33% now, 44% after the Guards move". Empty if there is no risk."""
        if now == 1:
            return f"{self.noun}!"
        if later <= now:
            return f"{self.noun} {percent(now)}" if now else ""
        return f"{self.noun} {f'{percent(now)} now, ' if now else ''}{percent(later)} {self.when}"

    def perils(self, now: Fraction, later: Fraction) -> list[Peril]:
        return [Peril(self.does, now), Peril(f"{self.does} {self.when}", later if later > now else Fraction(0))]

    def preview(self, now: Fraction, later: Fraction, *, sure: bool = True) -> Preview:
        """`later` includes `now`, and heads the card if all the risk is then. Unless `sure`, nothing is called safe."""
        chance, caption = (now, self.caption) if now or not later else (later, f"{self.caption} {self.when}")
        words = self.words(now, later) or ("safe" if sure else "no known risk")
        shown = Preview(
            percent(chance),
            caption if sure else f"{caption}, from what you know",
            risk_tone(chance),
            (Share("At once", now, "theirs"), Share(sentence(self.when), later - now, "attention")),
            tag=words,
            brief=words if later <= now else f"{self.noun} {percent(later)}",
            danger=now,
        )
        return extended(shown, perils=self.perils(now, later))


def tagged(shown: Preview, *first: str) -> Preview:
    """With some words, such as the length of a move, ahead of its tag."""
    return shown._replace(tag=sentence(" · ".join(filter(None, (*first, shown.tag)))))


class Exposure(NamedTuple):
    """The enemies with whom a figure could trade shots: a row and a line for each, and each side's best chance."""

    rows: tuple[Row, ...]
    marks: tuple[Mark, ...]
    worst: Fraction
    best: Fraction

    def onto(self, shown: Preview, clear: str, proviso: str = "If nobody moves") -> Preview:
        """The preview of a move, with these. `clear` is its caption if none of them could shoot."""
        if not self.rows:
            return shown._replace(caption=clear)
        shooters = sum(mark.style == "fire" for mark in self.marks)
        caption = f"ends under fire from {shooters} {'enemies' if shooters > 1 else 'enemy'}" if shooters else clear
        shown = shown._replace(caption=caption, tone="attention" if self.worst else "plain")
        totals = {"Your best shot from there": self.best, "Their best shot at you": self.worst}
        rows = [Row(label, percent(chance), strong=True) for label, chance in totals.items() if chance]
        rows += [Row(f"{proviso}: to hit / be hit", strong=True), *self.rows]
        return extended(shown, rows, self.marks, [Peril("ends under fire", self.worst, None)])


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

    rows, marks, worst, best = [], [], Fraction(0), Fraction(0)
    for foe in foes:
        chances = (shot(figure, foe), shot(foe, figure))
        if chances != (None, None):
            rows.append(Row(label(foe), " / ".join("–" if chance is None else percent(chance) for chance in chances)))
            marks.append(Line((foe.at, figure.at), "witness" if chances[1] is None else "fire"))
            best, worst = max(best, chances[0] or best), max(worst, chances[1] or worst)
    return Exposure(tuple(rows), tuple(marks), worst, best)


def out_of_fire(table: MissionTable) -> str:
    """Under fog someone unseen may still have a shot."""
    return "ends out of every known line of fire" if table.setting.fog else "ends out of every line of fire"


def move_preview(table: MissionTable, figure: Figure, order: Order, plan: Plan) -> Preview:
    """The route of a move, as far as the rules go without asking for anything."""
    made = rehearse(table, *plan)
    walks = [event.path for event in made.told(Moved) if event.figure == figure.id]
    if not walks:
        return Preview()
    far = inches(round(length(walks[0]), 1))
    return Preview(far, tone="plain", marks=route_marks(walks[0], made.table[figure.id].facing), tag=far)


def leaving_perils(table: MissionTable, figure: Figure, at: Point) -> list[Peril]:
    """What would be left undone, if ending a move somewhere takes him off the table.

    A bonus counts only for the last to go, since until then someone else may see to it.
    """
    if figure.status != "active" or not way_out(table, figure._replace(at=at)):
        return []
    last = not friends(table, figure)
    goals = (goal for goal in objectives_of(table) if goal.side == figure.side and (last or not goal.optional))
    undone = (goal for goal in goals if goal.kind not in ("escape", "escort", "survive", *KEPT))
    open_ones = (goal for goal in undone if not met(table, goal) and not failed(table, goal))
    return [Peril(f"takes {figure.name} off the table, with “{goal.text}” undone") for goal in open_ones][:1]


def what_happens(made: Rehearsal[Any]) -> str:
    """The log of a rehearsal, as a caption."""
    told = (f"{event.text}." for event in made.events if event.text and not isinstance(event, Moved | Alerted))
    return " ".join((*told, *(event.detail for event in made.told(Alerted)))).strip()
