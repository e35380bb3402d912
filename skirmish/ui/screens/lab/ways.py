"""The lab's page on how the scenario is won: the ways in, cheap tricks, the ladder, and what goes unused."""

from typing import NamedTuple

from skirmish.draw.heat import route_colour
from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, TEAL
from skirmish.engine.values import sentence
from skirmish.lab import findings
from skirmish.lab.findings import Caution, Rung, Trick, WayIn
from skirmish.lab.footprints import Feature
from skirmish.lab.study import Study
from skirmish.rules.system import Scenario
from skirmish.ui.screens.lab.rows import Watch, line, note, watchable
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, equal, padded, row

_STEPS_IN_A_TIP = 12


class Found(NamedTuple):
    """A study's findings, which are too slow to work out in every frame."""

    ways: list[WayIn]
    tricks: list[Trick]
    ladder: list[Rung]
    unused: list[Feature]
    cautions: list[Caution]

    @classmethod
    def of(cls, study: Study) -> "Found":
        return cls(study.ways(), study.tricks(), study.ladder(), study.unused(), list(study.cautions()))


def ways(ui: Ui, found: Found, watch: Watch, stack: Stack, *, stealthy: bool) -> WayIn | None:
    """Gives the one that is pointed at."""
    head, pointed = stack.take(20, gap=2), None
    ui.label(head, "Ways in", 12, DIM, "caps")
    if not found.ways:
        note(ui, stack, "They are being looked for.")
        return None
    ui.label(padded(head, right=50 if stealthy else 0), "wins", 12, DIM, anchor="right")
    if stealthy:
        ui.label(head, "silent", 12, DIM, anchor="right")
    for number, way in enumerate(found.ways):
        wins, wide = way.batch.share(), 84 if stealthy else 38
        name = f"{way.name} (yours)" if way.written else way.name
        lines = ui.lines(name, stack.width - wide - 28, 12)
        area = stack.take(11 + 15 * len(lines))
        steps = (*way.steps[:_STEPS_IN_A_TIP], *(["…"] if way.steps[_STEPS_IN_A_TIP:] else []))
        tip = "\n".join((*steps, f"Won in {wins.span} of games, to judge from {wins.games:,}."))
        if watchable(ui, padded(area, x=-6), f"Way {number + 1}", tip, watch, (way.batch, way.shown)):
            pointed = way
        badge, words, figures = row(area, 26, REST, wide)
        ui.plate(disc := aligned(badge, 19, 19, "start"), route_colour(number), 9)
        ui.label(disc, str(number + 1), 12, INK, "bold", anchor="centre")
        for cell, text in zip(column(words, *equal(len(lines), 15), align="centre"), lines, strict=True):
            ui.label(cell, text, 12, DIM if number else CREAM)
        ui.label(padded(figures, right=50 if stealthy else 0), wins.text, 13, CREAM, "bold", anchor="right")
        if stealthy:
            ui.label(figures, way.batch.silent.text, 13, DIM, anchor="right")
    stack.skip(10)
    return pointed


def notices(ui: Ui, title: str, cautions: list[Caution], watch: Watch, stack: Stack) -> None:
    for number, (words, batch, game) in enumerate(cautions, 1):
        area = stack.take(34 + ui.depth(words, stack.width - 24, 12), gap=8)
        watchable(ui, area, f"{title} {number}", "", watch, (batch, game))
        ui.plate(area, None, 10, GOLD)
        inner = Stack(padded(area, x=12, top=6))
        head = inner.take(20)
        ui.icon("triangle-alert", head.x + 7, head.centery, 14, GOLD)
        ui.label(padded(head, left=20), title, 13, GOLD, "bold")
        ui.write(inner, words, 12)


def tricks(ui: Ui, found: Found, watch: Watch, stack: Stack) -> None:
    cautions = [Caution(trick.words, trick.way.batch, trick.game) for trick in found.tricks]
    notices(ui, "A cheap trick", cautions, watch, stack)


def ladder(ui: Ui, found: Found, watch: Watch, stack: Stack) -> None:
    ui.section(stack, "How much skill matters", 10, 12)
    for rung in found.ladder:
        wins, best = rung.wins, max(rung.batches, key=lambda batch: batch.share().value)
        each = "".join(f"{sentence(b.label)}: {b.share().text}\n" for b in rung.batches if rung.batches[1:])
        tip = f"{each}{wins.span}, from {wins.games:,} games." if wins.games else "No game is in yet."
        area = line(ui, stack.take(21), f"Player: {rung.name}", tip, watch, (best, best.example))
        words, bar, figure = row(area, 62, REST, 40, gap=6)
        ui.label(words, sentence(rung.name), 13, DIM)
        ui.plate(aligned(bar, bar.width, 10, "start"), CARD, 3)
        if wins.hits:
            ui.plate(aligned(bar, max(3, bar.width * wins.value), 10, "start"), TEAL, 3)
        ui.label(figure, wins.text, 13, CREAM, "bold", anchor="right")
    note(ui, stack, findings.skill(found.ladder))


def unused(ui: Ui, scenario: Scenario, found: Found, stack: Stack) -> bool:
    """Gives whether it is pointed at."""
    if not found.unused:
        return False
    ui.section(stack, "What no good plan uses", 10, 12)
    words = "\n".join(f"{kind}: {names}." for kind, names in findings.by_kind(scenario, found.unused))
    area = stack.take(ui.depth(words, stack.width, 13), gap=10)
    over = ui.hot(area, "What no good plan uses", tip="They are ringed on the board.")
    ui.write(Stack(area), words, 13, CREAM if over else DIM)
    return over
