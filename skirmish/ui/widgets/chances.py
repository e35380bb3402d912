"""A review of a game as it is shown: the chance of winning turn by turn, and the decisions that mattered."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil

import pygame
from pygame import FRect

from skirmish.draw import vector
from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, PANEL, RAISED, TEAL, VERMILION, Colour, code
from skirmish.engine.values import Point, counted, signed
from skirmish.play.experts import Reviewing
from skirmish.play.review import MOST_NAMED, Crux, Estimate, Review, Stretch
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, equal, padded, row

DECISIONS = 380
"""The width of their list."""
_AXIS = 38
_WIDEST_BAR = 13
_MOST_LABELS = 20
_HOW = (
    "The share of games that the expert wins if he takes over there, knowing what this side knew. The band is the "
    "margin of error. A bar is hollow if it is within its own."
)


def draw_chances(
    ui: Ui,
    area: FRect,
    reviewing: Reviewing,
    sides: Mapping[str, str],
    turn_word: str,
    *,
    choose: Callable[[str], object],
    replay: Callable[[Crux], object],
) -> None:
    ui.plate(area, PANEL, 12)
    left, right = row(padded(area, x=16, y=10), REST, DECISIONS, gap=22)
    head, chart, legend = column(left, 28, REST, 22, gap=4)
    review = reviewing.review
    if len(sides) > 1:
        head, switch = row(head, REST, 230, gap=10)
        ui.choice(switch, "Review", list(sides.items()), reviewing.side, choose)
    ui.hot(head, "how the chance is found", tip=_HOW)
    wide = ui.label(head, f"Chance of winning, {turn_word} by {turn_word}", 12, DIM, "caps")
    ui.label(padded(head, left=wide + 12), _progress(reviewing), 12, DIM, anchor="right")
    if review:
        _chart(ui, chart, review, turn_word)
        _legend(ui, legend, review, turn_word)
    else:
        ui.write(
            Stack(padded(chart, top=10)), reviewing.fault or "The expert is getting ready to play it over…", 14, DIM
        )
    _decisions(ui, right, reviewing, turn_word, replay)


def _progress(reviewing: Reviewing) -> str:
    if not (review := reviewing.review):
        return ""
    busy = not (review.finished or review.checking or reviewing.fault)
    return f"{counted(review.games, 'game')} each{' so far…' if busy else ''}"


def _points(estimate: Estimate) -> str:
    """A change in the chance, in points of a hundred."""
    margin = f" ± {ceil(100 * estimate.margin)}" if estimate.margin else ""
    return f"{signed(points) if (points := round(100 * estimate.value)) else 0}{margin}"


def _tip(stretch: Stretch, turn_word: str) -> str:
    name = f"{turn_word.capitalize()} {stretch.turn}" if stretch.turn else "The set-up"
    chance = f"{name} began at {stretch.chance.value:.0%} ± {ceil(100 * stretch.chance.margin)}."
    if not stretch.split:
        return f"{chance} Its choices have not been weighed."
    return f"{chance}\nChoices: {_points(stretch.split.choices)}\nLuck: {_points(stretch.split.luck)}"


def _chart(ui: Ui, area: FRect, review: Review, turn_word: str) -> None:
    plot, axis = column(padded(area, left=_AXIS, top=6, right=6), REST, 18, gap=2)
    for share in (0, 0.5, 1):
        y = plot.bottom - share * plot.height
        ui.fill(FRect(plot.x, y, plot.width, 1.2), RAISED)
        ui.text(f"{share:.0%}", plot.x - 8, y, 11, DIM, anchor="right")
    count = len(review.stretches)
    for place, (cell, stretch) in enumerate(zip(row(plot, *equal(count)), review.stretches, strict=True)):
        if ui.hot(cell, f"chance {place}", tip=_tip(stretch, turn_word)):
            ui.plate(cell, CARD, 4)
        if place % ceil(count / _MOST_LABELS) == 0:
            name = str(stretch.turn or "Set-up")
            ui.text(name, cell.centerx, axis.centery, 11, DIM, anchor="centre")
    # The picture is a little larger than the plot, so that a point on its edge is whole.
    box = ui.px(plot.inflate(12, 12))
    key = (review.stretches, review.won, box.size)
    ui.surface.blit(ui.picture("chances", key, partial(_picture, review, plot.size, box.size, ui.scale)), box)


def _picture(review: Review, size: Point, pixels: tuple[int, int], scale: float) -> pygame.Surface:
    """The chance as a line in its band. In each stretch one bar takes it through the choices, and one through luck."""
    pitch = size[0] / len(review.stretches)
    chances = [*(stretch.chance for stretch in review.stretches), Estimate(review.won)]

    def height(chance: float) -> float:
        return size[1] * (1 - min(1, max(0, chance)))

    def along(margins: float) -> list[Point]:
        return [(place * pitch, height(each.value + margins * each.margin)) for place, each in enumerate(chances)]

    body = vector.trace([*along(1), *reversed(along(-1))], vector.paint(code(CREAM), 0.1))
    wide = min(_WIDEST_BAR, pitch * 0.3)
    for place, stretch in enumerate(review.stretches):
        if stretch.split:
            before, middle = stretch.chance.value, (place + 0.5) * pitch
            chosen = before + stretch.split.choices.value
            heights = (height(before), height(chosen), height(chances[place + 1].value))
            body += _bar(middle - wide - 1, wide, heights[:2], stretch.split.choices, TEAL, round_by=0)
            body += _bar(middle + 1, wide, heights[1:], stretch.split.luck, GOLD, round_by=wide / 2)
    body += vector.trace(along(0), vector.paint(stroke=code(CREAM), width=2), closed=False)
    body += "".join(vector.disc(x, y, 3, vector.paint(code(CREAM))) for x, y in along(0))
    return vector.rasterise(body, pixels, (6 * scale, 6 * scale), scale)


def _bar(x: float, wide: float, ends: Point, change: Estimate, colour: Colour, *, round_by: float) -> str:
    if ends[0] == ends[1]:
        return ""
    style = vector.paint(code(colour) if change.is_clear else "none", 1, code(colour), 1.2)
    return vector.box(x, min(ends), wide, abs(ends[1] - ends[0]), style, round_by)


def _legend(ui: Ui, area: FRect, review: Review, turn_word: str) -> None:
    if not review.split:
        ui.label(padded(area, left=_AXIS), "Weighing the choices…", 13, DIM)
        return
    x = area.x + _AXIS
    parts = (("Choices", review.split.choices, TEAL, 1), ("Luck", review.split.luck, GOLD, 5))
    for name, change, colour, radius in parts:
        ui.plate(FRect(x, area.centery - 8, 10, 16), colour, radius)
        x += 16 + ui.text(f"{name} {_points(change)}", x + 16, area.centery, 13, CREAM, face="bold") + 18
    words = _in_part(review, turn_word).strip().capitalize() or _verdict(review.split.choices, review.split.luck)
    ui.label(padded(area, left=x - area.x), words, 13, DIM, anchor="right")


def _in_part(review: Review, turn_word: str) -> str:
    """What must be added to a finding, if not every turn's choices could be weighed."""
    weighed = sum(stretch.split is not None for stretch in review.stretches)
    return f" in the {counted(weighed, turn_word)} weighed" if weighed < len(review.stretches) else ""


def _verdict(choices: Estimate, luck: Estimate) -> str:
    said = []
    if choices.is_clear:
        said.append("better play than the expert’s" if choices.value > 0 else "costly choices")
    if luck.is_clear:
        said.append("good luck" if luck.value > 0 else "bad luck")
    return " and ".join(said).capitalize() or "Neither is clear of the noise"


def _decisions(ui: Ui, area: FRect, reviewing: Reviewing, turn_word: str, replay: Callable[[Crux], object]) -> None:
    head, body = column(area, 28, REST, gap=4)
    ui.label(head, "The decisions that mattered", 12, DIM, "caps")
    review = reviewing.review
    if not (review and review.cruxes):
        ui.write(Stack(padded(body, top=4)), _why_none(reviewing, turn_word), 14, DIM)
        return
    for place, (cell, crux) in enumerate(zip(column(body, *equal(MOST_NAMED), gap=6), review.cruxes, strict=False), 1):
        when = f"{turn_word.capitalize()} {crux.turn}" if crux.turn else "Set-up"
        tip = f"Played: {crux.given}\nExpert: {crux.advised}\nClick to play on from here, with his advice."
        over = ui.hot(cell, f"Replay decision {place}", partial(replay, crux), tip)
        ui.plate(cell, RAISED if over else CARD, 9)
        words, button = row(padded(cell, left=12, y=6), REST, 56, gap=2)
        title, given, advised = column(words, *equal(3))
        colour = TEAL if crux.effect.value > 0 else VERMILION
        wide = ui.label(title, _points(crux.effect), 14, colour, "bold", anchor="right")
        ui.label(padded(title, right=wide + 8), f"{when} · {crux.who}", 14, CREAM, "bold")
        for line, label, order in ((given, "Played", crux.given), (advised, "Expert", crux.advised)):
            ui.label(line, label, 12, DIM)
            ui.label(padded(line, left=48), order, 12, CREAM)
        ui.icon("history", button.centerx, button.centery - 8, 20, CREAM if over else DIM)
        ui.text("Replay", button.centerx, button.centery + 14, 11, CREAM if over else DIM, face="bold", anchor="centre")


def _why_none(reviewing: Reviewing, turn_word: str) -> str:
    review = reviewing.review
    if review is None:
        return ""
    if not review.finished:
        doing = (
            "Trying those that stand out again, on fresh dice…"
            if review.checking
            else "They are picked out once the chart is finished."
        )
        return reviewing.fault or doing
    where = _in_part(review, turn_word)
    if not review.departures:
        return f"Every order{where} was the one that the expert would have given."
    orders = counted(review.departures, "order")
    return f"{orders}{where} differed from the expert’s, but by too little to tell from the noise."
