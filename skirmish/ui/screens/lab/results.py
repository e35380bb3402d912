"""The lab's right-hand panel: the result, the Alarm, what moves the result, and what to do about it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import ceil

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, PANEL, TEAL, VERMILION, mix
from skirmish.engine.values import listed, percent
from skirmish.lab.batch import WON, Batch, Kind, Shift
from skirmish.lab.colours import coloured
from skirmish.lab.session import LabSession
from skirmish.lab.study import Study
from skirmish.ui.screens.lab.rows import Change, Watch, line, note, watchable
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, equal, padded, row

_MOST_BARS = 20
"""With more turns than this, several share a bar."""
_CAUSES_SHOWN = 3
_RANKED_SHOWN = 8
_LEAST_SCALE = 0.2
"""A shift of less than this never fills its bar, so that a list of small ones looks small."""


def result(ui: Ui, session: LabSession, watch: Watch, stack: Stack) -> None:
    base, last, wins = session.study.base, session.last, session.study.base.share()
    side = base.sides[session.study.side]
    ui.section(stack, f"{side} win at least" if session.study.at_least else "Result", 10, 8)
    headline = stack.take(58)
    bound = "This is the best way known. A better one would win more." if session.study.at_least else ""
    watchable(ui, padded(headline, x=-6, y=3), "The result", bound, watch, (base, base.examples.get(WON, base.example)))
    share, words = row(headline, 108, REST, gap=6)
    ui.label(share, wins.text, 46, TEAL, "title")
    winner, interval = column(padded(words, top=8), 20, 20, gap=1)
    ui.label(winner, "by the best way known" if bound else f"{side} win", 15)
    ui.text(f"95% interval {wins.span}" if wins.games else "Waiting for games", interval.x, interval.centery, 13, DIM)
    _bar(ui, base, stack.take(14, gap=4))
    before = {outcome.label: outcome.share.text for outcome in last.outcomes()} if last else {}
    if last:
        _bar(ui, last, stack.take(6, gap=2))
        area, shift = stack.take(22), base.shift_from(last)
        ui.label(area, f"Before: {last.share().text}", 13, GOLD, "bold")
        if shift.games:
            ui.label(padded(area, left=95), f"{shift.text} points ({shift.span})", 13, DIM, anchor="right")
    for outcome, colour in coloured(base):
        tip, game = f"{outcome.share.hits:,} games, {outcome.share.span}.", base.examples[Kind("ending", outcome.label)]
        area = line(ui, stack.take(21), outcome.label, tip, watch, (base, game))
        ui.plate(aligned(area, 10, 10, "start"), colour, 3)
        ui.label(padded(area, left=18, right=107 if last else 42), outcome.label, 13, DIM)
        ui.label(area, outcome.share.text, 13, CREAM, "bold", anchor="right")
        if last:
            ui.label(padded(area, right=50), f"was {before.get(outcome.label, '0%')}", 12, DIM, anchor="right")
    if base.errors:
        seeds = listed(str(fault.seed) for fault in base.faults[:3])
        ui.write(stack, f"Games that met a fault: {base.errors:,}. Seeds include {seeds}.", 12, GOLD)
    stack.skip(10)


def stages(ui: Ui, base: Batch, watch: Watch, stack: Stack) -> None:
    if not (results := base.by_stage()):
        return
    head = stack.take(20, gap=2)
    ui.label(head, "By stage", 12, DIM, "caps")
    ui.label(padded(head, right=58), "reach it", 12, DIM, anchor="right")
    ui.label(head, "win it", 12, DIM, anchor="right")
    for number, (name, reached, won) in enumerate(results):
        tip = f"{reached.hits:,} of {reached.games:,} games reach it, and {won.hits:,} of those are won there."
        area = line(
            ui, stack.take(21), f"Result of {name}", tip, watch, (base, base.examples.get(Kind("stage", number)))
        )
        ui.label(padded(area, right=105), name, 13, DIM)
        ui.label(padded(area, right=58), reached.text, 13, CREAM, "bold", anchor="right")
        ui.label(area, won.text, 13, CREAM, "bold", anchor="right")
    stack.skip(10)


def _bar(ui: Ui, batch: Batch, area: FRect) -> None:
    if not batch.share().games:
        ui.plate(area, CARD, 4)
    outcomes = list(coloured(batch))
    parts = row(area, *(area.width * outcome.share.value for outcome, _ in outcomes))
    for part, (_, colour) in zip(parts, outcomes, strict=True):
        ui.plate(row(part, max(3, part.width - 2))[0], colour, 3)


def alarm(ui: Ui, base: Batch, watch: Watch, stack: Stack) -> None:
    head = stack.take(20)
    ui.label(head, f"{base.turn_word.capitalize()} of {base.alarm_words.first}", 12, DIM, "caps")
    if not base.alarm_turns:
        note(ui, stack, "No game has had one." if base.played else "Waiting for games")
        return
    ui.label(head, f"{base.alarms.text} of games", 12, DIM, anchor="right")
    _alarm_turns(ui, base, watch, padded(stack.take(74, gap=5), top=6))
    causes = [(cause, share.value) for cause, share in base.alarm_causes()]
    rest = causes[_CAUSES_SHOWN:] if len(causes) > _CAUSES_SHOWN + 1 else []
    if rest:
        causes[_CAUSES_SHOWN:] = [("Other causes", sum(share for _, share in rest))]
    for place, (cause, share) in enumerate(causes):
        others = rest if place == _CAUSES_SHOWN else []
        tip = "".join(f"{other}: {percent(part)}\n" for other, part in others)
        game = base.examples[Kind("cause", others[0][0] if others else cause)]
        words, bar, figure = row(line(ui, stack.take(19), cause, tip, watch, (base, game)), 140, REST, 38, gap=6)
        ui.label(words, cause, 13, DIM)
        ui.plate(aligned(bar, max(3, bar.width * share), 8, "start"), mix(GOLD, PANEL, 0.35), 3)
        ui.label(figure, percent(share), 13, CREAM, "bold", anchor="right")
    stack.skip(10)


def _alarm_turns(ui: Ui, base: Batch, watch: Watch, area: FRect) -> None:
    turn, words = base.turn_word.capitalize(), base.alarm_words
    latest = max(8, *base.alarm_turns)
    span = ceil(latest / _MOST_BARS)
    counts = Counter[int]()
    for number, count in base.alarm_turns.items():
        counts[max(0, number - 1) // span] += count
    for place, cell in enumerate(row(area, *equal(ceil(latest / span)))):
        count, first = counts[place], place * span + 1
        turns = f"{turn} {first}" if span == 1 else f"{turn}s {first} to {first + span - 1}"
        tip = f"{turns}: {words.first} {words.comes} then in {percent(count / base.alarms.games)} of games."
        game = next((n for n in base.alarm_turns if max(0, n - 1) // span == place), None)
        watchable(
            ui, cell, turns, tip, watch, (base, None if game is None else base.examples[Kind("alarm turn", game)])
        )
        bar, foot = column(cell, max(2.0, 52 * count / max(counts.values())), 12, gap=4, align="end")
        ui.plate(padded(bar, x=1.5), GOLD if count else CARD, 3)
        if cell.width > 18 or place % 2 == 0:
            ui.text(str(first), *foot.center, 11, DIM, anchor="centre")


def ranking(ui: Ui, study: Study, change: Change, watch: Watch, stack: Stack) -> None:
    ui.section(stack, "What moves the result", 10, 10)
    ranked = [(batch, shift) for batch, shift in study.ranking() if shift.value][:_RANKED_SHOWN]
    if ranked:
        _shifts(ui, study.base, ranked, watch, stack, change)
    elif any(batch.played for batch in study.single_changes):
        note(ui, stack, "No single change has moved it so far.")
    else:
        note(ui, stack, "Single changes are still to be tried.")


def worth(ui: Ui, study: Study, watch: Watch, stack: Stack) -> None:
    if denied := study.worth():
        ui.section(stack, "When it is denied", 10, 10)
        _shifts(ui, study.base, denied, watch, stack)
    if nudged := study.nudged():
        ui.section(stack, "When they are nudged", 10, 10)
        _shifts(ui, study.base, nudged, watch, stack)
        stack.skip(-12)
        note(ui, stack, study.steadiness())


def _shifts(
    ui: Ui, base: Batch, rows: Sequence[tuple[Batch, Shift]], watch: Watch, stack: Stack, change: Change | None = None
) -> None:
    """A click on a row makes its `change`, and then a button at its left shows a game. With none, the row does."""
    stack.skip(3)
    most, lead = max(_LEAST_SCALE, *(abs(shift.value) for _, shift in rows)), 20 if change else 0
    for batch, shift in rows:
        doubt = "" if shift.clear else ": it may be chance"
        tip = f"{batch.label}: {shift.span} points, from {shift.games} games{doubt}."
        lines = ui.lines(batch.label, stack.width - 108 - lead, 12)
        area, game = stack.take(9 + 15 * len(lines)), (batch, batch.unlike(base))
        button, words, worse, better = row(area, lead, REST, 38, 70)
        if change:
            action, rest = partial(change, batch.label, batch.job.recipe.changes), padded(area, left=lead - 3, right=-6)
            if over := ui.hot(rest, batch.label, action, f"{tip} Click to make this change."):
                ui.plate(rest, CARD, 6)
            lit = watchable(ui, padded(button, left=-6, right=3), f"Watch: {batch.label}", "", watch, game)
            ui.icon("play", button.x + 6, button.centery, 12, CREAM if lit else DIM)
        else:
            over = watchable(ui, padded(area, x=-6), batch.label, tip, watch, game)
        for cell, text in zip(column(words, *equal(len(lines), 15), align="centre"), lines, strict=True):
            ui.label(cell, text, 12, CREAM if over else DIM)
        if shift.value:
            wide, colour = max(3.0, 35 * abs(shift.value) / most), TEAL if shift.value > 0 else VERMILION
            bar = aligned(better, wide, 12, "start") if shift.value > 0 else aligned(worse, wide, 12, "end")
            ui.plate(bar, colour if shift.clear else None, 3, None if shift.clear else colour)
        ui.fill(FRect(better.x - 0.5, area.y, 1.3, area.height), FAINT)
        ui.label(better, shift.text, 13, CREAM if shift.clear else DIM, "bold", anchor="right")
    stack.skip(12)


def advice(ui: Ui, session: LabSession, change: Change, stack: Stack) -> None:
    study, tuning, aim = session.study, session.study.tuning, percent(session.study.target.share)
    title, text, remark, action = f"To reach {aim}", "", "", None
    if tuning and tuning.finished and (best := (tuning.found, tuning.found.fresh) if tuning.found else tuning.closest):
        trial, batch = best
        title, text = title if tuning.found else f"The nearest found to {aim}", listed(study.in_words(trial.changes))
        remark = (
            f"{batch.share().text} on {'fresh' if batch is trial.fresh else 'the same'} games ({batch.share().span})"
        )
        action = partial(change, text, trial.changes)
    elif session.finished and tuning:
        text = "None of the single changes helps. Try the sliders" + (
            ", or move a figure." if study.scenario.tuning.movable() else "."
        )
    elif session.finished:
        title, text = "Balanced", f"The result is within {100 * study.target.tolerance:g} points of {aim}."
        remark = f"From {study.base.played:,} games, so the truth may be {study.base.share().span}."
    else:
        remark = "The search follows the games." if not tuning else "Trying changes together…"
    area = stack.take(42 + ui.depth(text, stack.width - 28, 14) + ui.depth(remark, stack.width - 28, 13), gap=8)
    ui.plate(area, CARD, 10, GOLD if text else None)
    inner = Stack(padded(area, x=14, top=7))
    heading, button = row(padded(inner.take(24, gap=2), right=-6), REST, 62, gap=8)
    ui.label(heading, title, 14, GOLD, "bold")
    ui.write(inner, text, 14)
    ui.write(inner, remark, 13, DIM)
    if action:
        ui.button(button, "Try it", action, "on", size=13)


def styles(ui: Ui, study: Study, watch: Watch, stack: Stack) -> None:
    if not (played := [batch for batch in study.styles if batch.played >= min(20, batch.games)]):
        return
    ui.section(stack, "Other styles win", 10, 12)
    for cell, batch in zip(stack.grid(len(played), 2, 21, gap=16, gap_below=0), played, strict=True):
        warning = study.warning_of(batch)
        tip = warning or "Clearly worse than careful play."
        area = line(ui, cell, f"Style: {batch.label}", tip, watch, (batch, batch.example))
        label = batch.label.capitalize() + (" !" if warning else "")
        ui.label(padded(area, right=38), label, 13, GOLD if warning else DIM)
        ui.label(area, batch.share().text, 13, GOLD if warning else CREAM, "bold", anchor="right")
    if any(study.warnings()):
        stack.skip(2)
        ui.write(stack, "A style marked ! may do as well as careful play.", 12, GOLD)
    stack.skip(8)
