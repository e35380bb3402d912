"""The lab's right-hand panel: the result, the Alarm, what moves the result, and what to do about it."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, PANEL, TEAL, VERMILION, mix
from skirmish.engine.values import listed, percent
from skirmish.lab.batch import Batch
from skirmish.lab.colours import coloured
from skirmish.lab.session import LabSession
from skirmish.lab.study import Study
from skirmish.ui.kit import Ui

Change = Callable[[str, Sequence[str]], None]

_MOST_BARS, _CAUSES_SHOWN, _RANKED_SHOWN = 20, 3, 6


def result(ui: Ui, bench: LabSession, x: float, y: float, width: float) -> float:
    base, last, wins = bench.study.base, bench.last, bench.study.base.share()
    ui.heading("Result", x, y + 10)
    ui.text(wins.text, x, y + 47, 46, TEAL, "title", room=108)
    ui.text(f"{base.sides[bench.study.side]} win", x + 114, y + 36, 15, room=width - 114)
    ui.text(f"95% interval {wins.span}" if wins.games else "Waiting for games", x + 114, y + 57, 13, DIM)
    y += 76
    _bar(ui, base, FRect(x, y, width, 14))
    y += 18
    before = {outcome.label: outcome.share.text for outcome in last.outcomes()} if last else {}
    if last:
        _bar(ui, last, FRect(x, y, width, 6))
        shift = base.shift_from(last)
        ui.text(f"Before: {last.share().text}", x, y + 19, 13, GOLD, "bold")
        if shift.games:
            ui.text(f"{shift.text} points ({shift.span})", x + width, y + 19, 13, DIM, anchor="right", room=width - 95)
        y += 30
    for outcome, colour in coloured(base):
        ui.hot(FRect(x, y, width, 21), outcome.label, tip=f"{outcome.share.hits:,} games, {outcome.share.span}")
        ui.plate(FRect(x, y + 6, 10, 10), colour, 3)
        ui.text(outcome.label, x + 18, y + 11, 13, DIM, room=width - (125 if last else 60))
        ui.text(outcome.share.text, x + width, y + 11, 13, CREAM, "bold", "right")
        if last:
            ui.text(f"was {before.get(outcome.label, '0%')}", x + width - 50, y + 11, 12, DIM, anchor="right")
        y += 21
    if base.errors:
        seeds = listed(str(fault.seed) for fault in base.faults[:3])
        y = ui.paragraph(f"Games that met a fault: {base.errors:,}. Seeds include {seeds}.", x, y, width, 12, GOLD)
    return y + 10


def stages(ui: Ui, base: Batch, x: float, y: float, width: float) -> float:
    if not (results := base.by_stage()):
        return y
    ui.heading("By stage", x, y + 10)
    ui.text("reach it", x + width - 58, y + 10, 12, DIM, anchor="right")
    ui.text("win it", x + width, y + 10, 12, DIM, anchor="right")
    y += 22
    for name, reached, won in results:
        tip = f"{reached.hits:,} of {reached.games:,} games reach it, and {won.hits:,} of those are won there."
        ui.hot(FRect(x, y, width, 21), f"Result of {name}", tip=tip)
        ui.text(name, x, y + 11, 13, DIM, room=width - 105)
        ui.text(reached.text, x + width - 58, y + 11, 13, CREAM, "bold", "right")
        ui.text(won.text, x + width, y + 11, 13, CREAM, "bold", "right")
        y += 21
    return y + 10


def _bar(ui: Ui, batch: Batch, area: FRect) -> None:
    if not batch.share().games:
        ui.plate(area, CARD, 4)
    x = area.x
    for outcome, colour in coloured(batch):
        wide = area.width * outcome.share.value
        ui.plate(FRect(x, area.y, max(3, wide - 2), area.height), colour, 3)
        x += wide


def alarm(ui: Ui, base: Batch, x: float, y: float, width: float) -> float:
    turn, first_alarm = base.turn_word.capitalize(), base.alarm_words.first
    ui.heading(f"{turn} of {first_alarm}", x, y + 10)
    if not base.alarm_turns:
        words = "No game has had one." if base.played else "Waiting for games"
        return ui.paragraph(words, x, y + 24, width, 13, DIM) + 10
    ui.text(f"{base.alarms.text} of games", x + width, y + 10, 12, DIM, anchor="right")
    latest = max(8, *base.alarm_turns)
    span = -(-latest // _MOST_BARS)
    counts = [0] * -(-latest // span)
    for number, count in base.alarm_turns.items():
        counts[max(0, number - 1) // span] += count
    each = width / len(counts)
    for place, count in enumerate(counts):
        left, tall, first = x + place * each, max(2.0, 52 * count / max(counts)), place * span + 1
        turns = f"{turn} {first}" if span == 1 else f"{turn}s {first} to {first + span - 1}"
        tip = f"{turns}: {first_alarm} {base.alarm_words.comes} then in {percent(count / base.alarms.games)} of games"
        ui.hot(FRect(left, y + 26, each, 68), turns, tip=tip)
        ui.plate(FRect(left + 1.5, y + 78 - tall, each - 3, tall), GOLD if count else CARD, 3)
        if each > 18 or place % 2 == 0:
            ui.text(str(first), left + each / 2, y + 88, 11, DIM, anchor="centre")
    y += 99
    causes = [(cause, share.value) for cause, share in base.alarm_causes()]
    rest = causes[_CAUSES_SHOWN:] if len(causes) > _CAUSES_SHOWN + 1 else []
    if rest:
        causes[_CAUSES_SHOWN:] = [("Other causes", sum(share for _, share in rest))]
        tip = "\n".join(f"{cause}: {percent(share)}" for cause, share in rest)
        ui.hot(FRect(x, y + 19 * _CAUSES_SHOWN, width, 19), "Other causes", tip=tip)
    for cause, share in causes:
        ui.text(cause, x, y + 10, 13, DIM, room=140)
        ui.plate(FRect(x + 146, y + 6, max(3, (width - 190) * share), 8), mix(GOLD, PANEL, 0.35), 3)
        ui.text(percent(share), x + width, y + 10, 13, CREAM, "bold", "right")
        y += 19
    return y + 10


def ranking(ui: Ui, study: Study, change: Change, x: float, y: float, width: float) -> float:
    ui.heading("What moves the result", x, y + 10)
    ranked = [(batch, shift) for batch, shift in study.ranking() if shift.value][:_RANKED_SHOWN]
    if not ranked:
        tried = any(batch.played for batch in study.single_changes)
        words = "No single change has moved it so far." if tried else "Single changes are tried next."
        return ui.paragraph(words, x, y + 24, width, 13, DIM) + 10
    y, middle, most = y + 23, x + width - 70, max(abs(shift.value) for _, shift in ranked)
    for batch, shift in ranked:
        tip = f"{shift.span} points, from {shift.games} games{'' if shift.clear else ': it may be chance'}."
        lines = ui.lines(batch.label, width - 108, 12)
        row, action = (
            FRect(x - 6, y, width + 12, 9 + 15 * len(lines)),
            partial(change, batch.label, batch.job.recipe.changes),
        )
        over = ui.hot(row, batch.label, action, f"{batch.label}: {tip} Click to make this change.")
        if over:
            ui.plate(row, CARD, 6)
        for n, line in enumerate(lines):
            ui.text(line, x, y + 12 + 15 * n, 12, CREAM if over else DIM, room=width - 108)
        wide, colour = max(3.0, 35 * abs(shift.value) / most), TEAL if shift.value > 0 else VERMILION
        bar = FRect(middle - wide * (shift.value < 0), row.centery - 6, wide, 12)
        ui.plate(bar, colour if shift.clear else None, 3, None if shift.clear else colour)
        ui.fill(FRect(middle - 0.5, y, 1.3, row.height), FAINT)
        ui.text(shift.text, x + width, row.centery, 13, CREAM if shift.clear else DIM, "bold", "right")
        y = row.bottom
    return y + 12


def advice(ui: Ui, bench: LabSession, change: Change, x: float, y: float, width: float) -> float:
    study, tuning, aim = bench.study, bench.study.tuning, percent(bench.study.target.share)
    title, text, note, action = f"To reach {aim}", "", "", None
    if tuning and tuning.finished and (best := (tuning.found, tuning.found.fresh) if tuning.found else tuning.closest):
        trial, batch = best
        title, text = title if tuning.found else f"The nearest found to {aim}", listed(study.in_words(trial.changes))
        note = f"{batch.share().text} on {'fresh' if batch is trial.fresh else 'the same'} games ({batch.share().span})"
        action = partial(change, text, trial.changes)
    elif bench.finished and tuning:
        text = "None of the single changes helps. Try the sliders" + (
            ", or move a figure." if study.scenario.tuning.movable() else "."
        )
    elif bench.finished:
        title, text = "Balanced", f"The result is within {100 * study.target.tolerance:g} points of {aim}."
        note = f"From {study.base.played:,} games, so the truth may be {study.base.share().span}."
    else:
        note = "The search follows the games." if not tuning else "Trying changes together…"
    depth = 42 + ui.depth(text, width - 28, 14) + ui.depth(note, width - 28, 13)
    ui.plate(FRect(x, y, width, depth), CARD, 10, GOLD if text else None)
    ui.text(title, x + 14, y + 19, 14, GOLD, "bold", room=width - 92)
    ui.paragraph(note, x + 14, ui.paragraph(text, x + 14, y + 33, width - 28, 14), width - 28, 13, DIM)
    if action:
        ui.button(FRect(x + width - 70, y + 7, 62, 24), "Try it", action, "on", size=13)
    return y + depth + 8


def styles(ui: Ui, study: Study, x: float, y: float, width: float) -> float:
    if not (played := [batch for batch in study.styles if batch.played >= min(20, batch.games)]):
        return y
    ui.heading("Other styles win", x, y + 10)
    y += 22
    for place, batch in enumerate(played):
        left, top, half = x + place % 2 * (width / 2 + 8), y + place // 2 * 21, width / 2 - 8
        warning = study.warning_of(batch)
        ui.hot(FRect(left, top, half, 21), f"Style: {batch.label}", tip=warning or "Clearly worse than careful play.")
        label = batch.label.capitalize() + (" !" if warning else "")
        ui.text(label, left, top + 11, 13, GOLD if warning else DIM, room=half - 38)
        ui.text(batch.share().text, left + half, top + 11, 13, GOLD if warning else CREAM, "bold", "right")
    y += 21 * -(-len(played) // 2)
    if any(study.warnings()):
        y = ui.paragraph("A style marked ! may do as well as careful play.", x, y + 2, width, 12, GOLD)
    return y + 8
