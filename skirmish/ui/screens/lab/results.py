"""The lab's right-hand panel: the result, the Alarm, what moves the result, and what to do about it."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, PANEL, TEAL, VERMILION, mix
from skirmish.engine.values import listed, percent
from skirmish.lab.batch import Batch
from skirmish.lab.colours import coloured
from skirmish.lab.session import LabSession
from skirmish.lab.study import Study
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, equal, padded, row

Change = Callable[[str, Sequence[str]], None]

_MOST_BARS = 20
"""With more turns than this, several share a bar."""
_CAUSES_SHOWN = 3
_RANKED_SHOWN = 6


def result(ui: Ui, session: LabSession, stack: Stack) -> None:
    base, last, wins = session.study.base, session.last, session.study.base.share()
    ui.section(stack, "Result", 10, 8)
    share, words = row(stack.take(58), 108, REST, gap=6)
    ui.label(share, wins.text, 46, TEAL, "title")
    winner, interval = column(padded(words, top=8), 20, 20, gap=1)
    ui.label(winner, f"{base.sides[session.study.side]} win", 15)
    ui.text(f"95% interval {wins.span}" if wins.games else "Waiting for games", interval.x, interval.centery, 13, DIM)
    _bar(ui, base, stack.take(14, gap=4))
    before = {outcome.label: outcome.share.text for outcome in last.outcomes()} if last else {}
    if last:
        _bar(ui, last, stack.take(6, gap=2))
        line, shift = stack.take(22), base.shift_from(last)
        ui.label(line, f"Before: {last.share().text}", 13, GOLD, "bold")
        if shift.games:
            ui.label(padded(line, left=95), f"{shift.text} points ({shift.span})", 13, DIM, anchor="right")
    for outcome, colour in coloured(base):
        line = _line(ui, stack.take(21), outcome.label, f"{outcome.share.hits:,} games, {outcome.share.span}")
        ui.plate(aligned(line, 10, 10, "start"), colour, 3)
        ui.label(padded(line, left=18, right=107 if last else 42), outcome.label, 13, DIM)
        ui.label(line, outcome.share.text, 13, CREAM, "bold", anchor="right")
        if last:
            ui.label(padded(line, right=50), f"was {before.get(outcome.label, '0%')}", 12, DIM, anchor="right")
    if base.errors:
        seeds = listed(str(fault.seed) for fault in base.faults[:3])
        ui.write(stack, f"Games that met a fault: {base.errors:,}. Seeds include {seeds}.", 12, GOLD)
    stack.skip(10)


def _line(ui: Ui, area: FRect, name: str, tip: str) -> FRect:
    """A line of a table, with a tip. Gives the room for its words."""
    ui.hot(area, name, tip=tip)
    return padded(area, top=1)


def _note(ui: Ui, stack: Stack, words: str) -> None:
    """In place of figures that there are none of."""
    stack.skip(4)
    ui.write(stack, words, 13, DIM)
    stack.skip(10)


def stages(ui: Ui, base: Batch, stack: Stack) -> None:
    if not (results := base.by_stage()):
        return
    head = stack.take(20, gap=2)
    ui.label(head, "By stage", 12, DIM, "caps")
    ui.label(padded(head, right=58), "reach it", 12, DIM, anchor="right")
    ui.label(head, "win it", 12, DIM, anchor="right")
    for name, reached, won in results:
        tip = f"{reached.hits:,} of {reached.games:,} games reach it, and {won.hits:,} of those are won there."
        line = _line(ui, stack.take(21), f"Result of {name}", tip)
        ui.label(padded(line, right=105), name, 13, DIM)
        ui.label(padded(line, right=58), reached.text, 13, CREAM, "bold", anchor="right")
        ui.label(line, won.text, 13, CREAM, "bold", anchor="right")
    stack.skip(10)


def _bar(ui: Ui, batch: Batch, area: FRect) -> None:
    if not batch.share().games:
        ui.plate(area, CARD, 4)
    outcomes = list(coloured(batch))
    parts = row(area, *(area.width * outcome.share.value for outcome, _ in outcomes))
    for part, (_, colour) in zip(parts, outcomes, strict=True):
        ui.plate(row(part, max(3, part.width - 2))[0], colour, 3)


def alarm(ui: Ui, base: Batch, stack: Stack) -> None:
    head = stack.take(20)
    ui.label(head, f"{base.turn_word.capitalize()} of {base.alarm_words.first}", 12, DIM, "caps")
    if not base.alarm_turns:
        _note(ui, stack, "No game has had one." if base.played else "Waiting for games")
        return
    ui.label(head, f"{base.alarms.text} of games", 12, DIM, anchor="right")
    _alarm_turns(ui, base, padded(stack.take(74, gap=5), top=6))
    causes = [(cause, share.value) for cause, share in base.alarm_causes()]
    rest = causes[_CAUSES_SHOWN:] if len(causes) > _CAUSES_SHOWN + 1 else []
    if rest:
        causes[_CAUSES_SHOWN:] = [("Other causes", sum(share for _, share in rest))]
    for place, (cause, share) in enumerate(causes):
        line = stack.take(19)
        if rest and place == _CAUSES_SHOWN:
            ui.hot(line, cause, tip="\n".join(f"{other}: {percent(part)}" for other, part in rest))
        words, bar, figure = row(padded(line, top=1), 140, REST, 38, gap=6)
        ui.label(words, cause, 13, DIM)
        ui.plate(aligned(bar, max(3, bar.width * share), 8, "start"), mix(GOLD, PANEL, 0.35), 3)
        ui.label(figure, percent(share), 13, CREAM, "bold", anchor="right")
    stack.skip(10)


def _alarm_turns(ui: Ui, base: Batch, area: FRect) -> None:
    turn, words = base.turn_word.capitalize(), base.alarm_words
    latest = max(8, *base.alarm_turns)
    span = ceil(latest / _MOST_BARS)
    counts = Counter[int]()
    for number, count in base.alarm_turns.items():
        counts[max(0, number - 1) // span] += count
    for place, cell in enumerate(row(area, *equal(ceil(latest / span)))):
        count, first = counts[place], place * span + 1
        turns = f"{turn} {first}" if span == 1 else f"{turn}s {first} to {first + span - 1}"
        tip = f"{turns}: {words.first} {words.comes} then in {percent(count / base.alarms.games)} of games"
        ui.hot(cell, turns, tip=tip)
        bar, foot = column(cell, max(2.0, 52 * count / max(counts.values())), 12, gap=4, align="end")
        ui.plate(padded(bar, x=1.5), GOLD if count else CARD, 3)
        if cell.width > 18 or place % 2 == 0:
            ui.text(str(first), *foot.center, 11, DIM, anchor="centre")


def ranking(ui: Ui, study: Study, change: Change, stack: Stack) -> None:
    ui.section(stack, "What moves the result", 10, 10)
    ranked = [(batch, shift) for batch, shift in study.ranking() if shift.value][:_RANKED_SHOWN]
    if not ranked:
        tried = any(batch.played for batch in study.single_changes)
        _note(ui, stack, "No single change has moved it so far." if tried else "Single changes are tried next.")
        return
    stack.skip(3)
    most = max(abs(shift.value) for _, shift in ranked)
    for batch, shift in ranked:
        tip = f"{shift.span} points, from {shift.games} games{'' if shift.clear else ': it may be chance'}."
        lines = ui.lines(batch.label, stack.width - 108, 12)
        area, action = stack.take(9 + 15 * len(lines)), partial(change, batch.label, batch.job.recipe.changes)
        over = ui.hot(padded(area, x=-6), batch.label, action, f"{batch.label}: {tip} Click to make this change.")
        if over:
            ui.plate(padded(area, x=-6), CARD, 6)
        words, worse, better = row(area, REST, 38, 70)
        for cell, line in zip(column(words, *equal(len(lines), 15), align="centre"), lines, strict=True):
            ui.label(cell, line, 12, CREAM if over else DIM)
        wide, colour = max(3.0, 35 * abs(shift.value) / most), TEAL if shift.value > 0 else VERMILION
        bar = aligned(better, wide, 12, "start") if shift.value > 0 else aligned(worse, wide, 12, "end")
        ui.plate(bar, colour if shift.clear else None, 3, None if shift.clear else colour)
        ui.fill(FRect(better.x - 0.5, area.y, 1.3, area.height), FAINT)
        ui.label(better, shift.text, 13, CREAM if shift.clear else DIM, "bold", anchor="right")
    stack.skip(12)


def advice(ui: Ui, session: LabSession, change: Change, stack: Stack) -> None:
    study, tuning, aim = session.study, session.study.tuning, percent(session.study.target.share)
    title, text, note, action = f"To reach {aim}", "", "", None
    if tuning and tuning.finished and (best := (tuning.found, tuning.found.fresh) if tuning.found else tuning.closest):
        trial, batch = best
        title, text = title if tuning.found else f"The nearest found to {aim}", listed(study.in_words(trial.changes))
        note = f"{batch.share().text} on {'fresh' if batch is trial.fresh else 'the same'} games ({batch.share().span})"
        action = partial(change, text, trial.changes)
    elif session.finished and tuning:
        text = "None of the single changes helps. Try the sliders" + (
            ", or move a figure." if study.scenario.tuning.movable() else "."
        )
    elif session.finished:
        title, text = "Balanced", f"The result is within {100 * study.target.tolerance:g} points of {aim}."
        note = f"From {study.base.played:,} games, so the truth may be {study.base.share().span}."
    else:
        note = "The search follows the games." if not tuning else "Trying changes together…"
    area = stack.take(42 + ui.depth(text, stack.width - 28, 14) + ui.depth(note, stack.width - 28, 13), gap=8)
    ui.plate(area, CARD, 10, GOLD if text else None)
    inner = Stack(padded(area, x=14, top=7))
    heading, button = row(padded(inner.take(24, gap=2), right=-6), REST, 62, gap=8)
    ui.label(heading, title, 14, GOLD, "bold")
    ui.write(inner, text, 14)
    ui.write(inner, note, 13, DIM)
    if action:
        ui.button(button, "Try it", action, "on", size=13)


def styles(ui: Ui, study: Study, stack: Stack) -> None:
    if not (played := [batch for batch in study.styles if batch.played >= min(20, batch.games)]):
        return
    ui.section(stack, "Other styles win", 10, 12)
    for cell, batch in zip(stack.grid(len(played), 2, 21, gap=16, gap_below=0), played, strict=True):
        warning = study.warning_of(batch)
        line = _line(ui, cell, f"Style: {batch.label}", warning or "Clearly worse than careful play.")
        label = batch.label.capitalize() + (" !" if warning else "")
        ui.label(padded(line, right=38), label, 13, GOLD if warning else DIM)
        ui.label(line, batch.share().text, 13, GOLD if warning else CREAM, "bold", anchor="right")
    if any(study.warnings()):
        stack.skip(2)
        ui.write(stack, "A style marked ! may do as well as careful play.", 12, GOLD)
    stack.skip(8)
